//! Whole processes: the command line, and memory. These need Linux and `md5sum`.

use std::path::PathBuf;
use std::process::Command;

use gridleap::{Piece, Search};

use crate::common::workloads::{random_grid, random_pairs};
use crate::report::{Report, header, race, show};

/// Set for a child process that measures its own memory: the question and the density.
const CHILD: &str = "GRIDLEAP_MEMORY_CHILD";
const MEMORY_SIDE: usize = 32_768;

fn scratch(name: &str, content: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn distance(board: &PathBuf) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridleap"));
    command.arg("distance").arg(board);
    command
}

pub fn batch(report: &mut Report) {
    let grid = random_grid(1024, 40);
    let pairs = random_pairs(&grid, 2000).into_iter();
    let lines: String = pairs.map(|((a, b), (c, d))| format!("{a} {b} {c} {d}\n")).collect();
    let (board, queries) =
        (scratch("batch.txt", &grid.to_string()), scratch("queries.txt", &lines));
    let run = |threads| {
        output(distance(&board).arg("--queries").arg(&queries).env("RAYON_NUM_THREADS", threads))
    };
    let [(one, expected), (two, answers)] = race(["1", "2"].map(|threads| move || run(threads)));
    assert_eq!(answers, expected);
    println!("2000 pairs on 1024², 40%: {} on one core, {} on two", show(one), show(two));
    report.at_least("`--queries` on two cores, times one", one / two, 1.6);
}

pub fn whole_run(report: &mut Report) {
    let mut grid = random_grid(8192, 20);
    grid.unblock((9, 9)).unwrap();
    let board = scratch("packed.txt", &grid.to_string());
    let mut commands = [distance(&board), Command::new("md5sum")];
    commands[0].args(["--from", "0,0", "--to", "9,9"]);
    commands[1].arg(&board);
    let [(mine, answer), (md5sum, _)] = race(commands.each_mut().map(|command| || output(command)));
    let expected = Search::new(&grid, Piece::knight()).distance((0, 0), (9, 9)).unwrap();
    assert_eq!(answer.trim().parse().ok(), expected);
    println!("gridleap {}, md5sum {}", show(mine), show(md5sum));
    report.at_most("A run on a packed 8192² file, time over `md5sum`", mine / md5sum, 1.5);
}

pub fn memory(report: &mut Report) {
    header(&["Question", "Blocked", "Peak bytes a cell"]);
    for (question, target) in [("distance", 1.0), ("path", 2.0)] {
        let peak = |percent| {
            let mut child = Command::new(std::env::current_exe().unwrap());
            let bytes: f64 =
                output(child.env(CHILD, format!("{question} {percent}"))).parse().unwrap();
            println!("| `{question}` | {percent}% | {bytes:.2} |");
            bytes
        };
        let worst = [20, 60].into_iter().map(peak).fold(0.0, f64::max);
        report.at_most(&format!("Bytes a cell for `{question}` on 32768²: worst"), worst, target);
    }
}

/// In a child, answers a question from corner to corner and prints the process's peak memory.
pub fn serve_as_child() -> bool {
    let Ok(job) = std::env::var(CHILD) else { return false };
    let (question, percent) = job.split_once(' ').unwrap();
    let mut grid = random_grid(MEMORY_SIDE, percent.parse().unwrap());
    let (from, to) = ((8, 8), (MEMORY_SIDE - 9, MEMORY_SIDE - 9));
    for (row, col) in itertools::iproduct!(0..16, 0..16) {
        grid.unblock((row, col)).unwrap();
        grid.unblock((MEMORY_SIDE - 1 - row, MEMORY_SIDE - 1 - col)).unwrap();
    }
    let mut search = Search::new(&grid, Piece::knight());
    assert!(match question {
        "distance" => search.distance(from, to).unwrap().is_some(),
        _ => search.path(from, to).unwrap().is_some(),
    });
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    print!("{}", kilobytes * 1024.0 / (MEMORY_SIDE * MEMORY_SIDE) as f64);
    true
}
