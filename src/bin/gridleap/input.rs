//! The files that a run reads.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gridleap::read::{self, BoardFile, Cause, Reader, Topic};
use same_file::Handle;

use crate::failure::{Failure, Result, refuse};
use crate::output::{self, harmless};
use crate::progress;

/// A file by its path, where `-` is standard input.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a>(pub &'a Path);

impl Input<'_> {
    pub fn is_piped(self) -> bool {
        self.0 == Path::new("-")
    }

    /// Reads a board, and passes on what the reader skipped or guessed.
    pub fn board(self, reader: &Reader) -> Result<BoardFile> {
        if self.is_terminal() {
            refuse!(
                "no board was given; name a file, pipe one in, or use --size, as in --size 8x8"
            );
        }
        let piped = self.is_piped().then(|| self.bytes()).transpose()?;
        let read = || piped.map_or_else(|| reader.read_path(self.0), |bytes| reader.read(&bytes));
        let file = progress::spin("reading", read).map_err(|error| self.unreadable(&error))?;
        for note in file.notes() {
            let hint =
                if note.topic() == Topic::BlankLines { " (for layers, add --3d)" } else { "" };
            output::note(format_args!("{self}: {note}{hint}"));
        }
        Ok(file)
    }

    pub fn text(self) -> Result<String> {
        if self.is_terminal() {
            refuse!("{self} is a terminal; name a file, or pipe one in");
        }
        Ok(read::decode(&self.bytes()?).map_err(|error| self.unreadable(&error))?.into_owned())
    }

    /// Whether a path leads to this very file, by whatever links or spelling.
    pub fn is_at(self, path: &Path) -> bool {
        // Opening anything but a plain file may wait for ever.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let own = if self.is_piped() { Handle::stdin().ok() } else { open(self.0) };
        own.is_some() && own == open(path)
    }

    fn is_terminal(self) -> bool {
        #[cfg(unix)]
        if self
            .0
            .metadata()
            .is_ok_and(|meta| std::os::unix::fs::FileTypeExt::is_char_device(&meta.file_type()))
        {
            return std::fs::File::open(self.0).is_ok_and(|file| file.is_terminal());
        }
        self.is_piped() && io::stdin().is_terminal()
    }

    fn bytes(self) -> Result<Vec<u8>> {
        let mut piped = Vec::new();
        let bytes = match self.is_piped() {
            true => io::stdin().read_to_end(&mut piped).map(|_| piped),
            false => std::fs::read(self.0),
        };
        bytes.map_err(|error| Failure::Refused(format!("{self}: cannot read the file: {error}")))
    }

    fn unreadable(self, error: &read::Error) -> Failure {
        let hint = match error.cause() {
            Cause::UnknownSymbol => " (--blocked CHARS or --open CHARS)",
            Cause::Ambiguous => " (--format)",
            Cause::Layered => " (--3d)",
            Cause::Empty if self.is_piped() => "; name a file, pipe one in, or use --size",
            _ => "",
        };
        let place =
            error.line().zip(error.column()).map(|(line, column)| format!(":{line}:{column}"));
        let excerpt = error.excerpt().map(|excerpt| format!("\n{excerpt}"));
        let [place, excerpt] = [place, excerpt].map(Option::unwrap_or_default);
        Failure::Refused(format!("{self}{place}: {}{hint}{excerpt}", error.message()))
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_piped() {
            true => f.write_str("standard input"),
            false => f.write_str(&harmless(&self.0.to_string_lossy())),
        }
    }
}
