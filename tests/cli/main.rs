//! The binary, run as a user runs it.

#![cfg(feature = "cli")]

mod answers;
#[allow(dead_code)]
#[path = "../../src/bin/gridleap/cell.rs"]
mod cell;
mod cell_laws;
mod cells;
mod costs;
mod files;
mod footprints;
mod refusals;
mod walks;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

/// A folder of its own for one test, in which commands run.
struct Folder(PathBuf);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        files.iter().for_each(|(name, text)| fs::write(path.join(name), text).unwrap());
        Self(path)
    }

    /// Runs a line of arguments apart by spaces. An underscore is a space within one.
    fn pipe(&self, input: &str, line: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridleap"));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").write_stdin(input);
        let output =
            command.args(line.split(' ').map(|word| word.replace('_', " "))).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn answer(&self, line: &str) -> Run {
        let run = self.pipe("", line);
        assert_eq!(run.code, 0, "{line}: {}", run.err);
        run
    }

    /// Checks the whole of standard output for each line of arguments.
    #[track_caller]
    fn prints(&self, cases: &[(&str, &str)]) {
        for (line, expected) in cases {
            let out = self.answer(line).out;
            assert_eq!(out.trim_end(), *expected, "{line}");
            for object in out.lines().filter(|_| line.contains("--json")) {
                assert!(serde_json::from_str::<serde_json::Value>(object).unwrap().is_object());
            }
        }
    }

    /// Checks that each line of arguments exits with a code, prints no result, and says something.
    #[track_caller]
    fn fails(&self, code: i32, cases: &[(&str, &str)]) {
        for (line, said) in cases {
            let run = self.pipe("", line);
            assert_eq!((run.code, run.out.as_str()), (code, ""), "{line}: {}", run.err);
            assert!(run.err.contains(said), "{line}: {}", run.err);
        }
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }
}
