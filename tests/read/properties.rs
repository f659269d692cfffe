//! Random boards written in every text format, and random damage to them.

use fastrand::Rng;
use gridleap::read::{Cause, Format, Reader};
use gridleap::{Board, Grid, Point};
use itertools::Itertools;

use crate::writings::pick;

/// A board with sides from `least` up to a few words of cells.
pub fn random_board(rng: &mut Rng, least: usize) -> Grid {
    let mut side = || if rng.bool() { rng.usize(least..least + 4) } else { rng.usize(least..40) };
    let (rows, cols, density) = (side(), side(), rng.u8(0..=4));
    Grid::from_fn(rows, cols, |_, _| rng.u8(0..4) < density).unwrap()
}

/// Each row, with `symbols[1]` for a blocked cell.
fn rows(grid: &Grid, symbols: [&str; 2], separator: &str) -> Vec<String> {
    let cell = |row, col| symbols[usize::from(!grid.is_open(Point::new(row, col)))];
    let row = |row| (0..grid.cols() as i64).map(|col| cell(row, col)).join(separator);
    (0..grid.rows() as i64).map(row).collect()
}

const CHARACTERS: [[&str; 2]; 5] = [["0", "1"], [".", "#"], [".", "X"], [".", "@"], ["0", "x"]];
const WORDS: [[&str; 2]; 7] = [
    ["0", "1"],
    [".", "#"],
    ["false", "true"],
    ["False", "True"],
    ["0.000e+00", "1.000e+00"],
    ["\"0\"", "\"1\""],
    ["'.'", "'#'"],
];

fn list(rng: &mut Rng, grid: &Grid) -> String {
    let (open, close) = pick(rng, &[("[", "]"), ("{", "}"), ("vec![", "]"), ("[\n", ",\n]")]);
    let rows = if rng.u8(..4) == 0 {
        rows(grid, pick(rng, &CHARACTERS), "").iter().map(|row| format!("\"{row}\"")).collect_vec()
    } else {
        let rows = rows(grid, pick(rng, &WORDS), pick(rng, &[",", ", ", " ", ",\n  "]));
        rows.iter().map(|row| format!("{open}{row}{close}")).collect()
    };
    let (before, after) = pick(rng, &[("", ""), ("grid = ", ";"), ("array(", ", dtype=uint8)")]);
    format!("{before}{open}{}{close}{after}", rows.join(pick(rng, &[",", ",\n ", "\n "])))
}

fn table(rng: &mut Rng, grid: &Grid) -> String {
    let separator = pick(rng, &[",", ", ", ";", "\t", " ", "  "]);
    let mut lines = rows(grid, pick(rng, &WORDS), separator);
    // Below that size a heading is one slip away from a row.
    if grid.rows() > 3 && grid.cols() > 3 {
        let names = (0..grid.cols()).join(separator);
        match rng.u8(..6) {
            0 => lines.insert(0, names),
            1 => lines.insert(0, (1..=grid.cols()).map(|col| format!("c{col}")).join(separator)),
            2 => lines.insert(0, format!("{} {}", grid.cols(), grid.rows())),
            3 => {
                lines =
                    (0..).zip(lines).map(|(row, line)| format!("{row}{separator}{line}")).collect();
                lines.splice(..0, rng.bool().then(|| format!("{separator}{names}")));
            }
            _ => {}
        }
    }
    lines.join("\n")
}

fn packed(rng: &mut Rng, grid: &Grid) -> String {
    let (before, after) = pick(rng, &[("", ""), ("    ", ""), ("\t", " "), ("\"", "\"")]);
    let rows = rows(grid, pick(rng, &CHARACTERS), "");
    let size = format!("{} {}\n", grid.rows(), grid.cols());
    let heading = pick(rng, &["", "", "Level one\n\n", &size]);
    heading.to_owned() + &rows.iter().map(|row| format!("{before}{row}{after}")).join("\n")
}

fn map(_: &mut Rng, grid: &Grid) -> String {
    let rows = rows(grid, [".", "T"], "").join("\n");
    format!("type octile\nheight {}\nwidth {}\nmap\n{rows}", grid.rows(), grid.cols())
}

fn maze(_: &mut Rng, grid: &Grid) -> String {
    rows(grid, [" ", "#"], "").join("\n")
}

type Writer = fn(&mut Rng, &Grid) -> String;
const WRITERS: [(Format, Writer); 4] =
    [(Format::List, list), (Format::Table, table), (Format::Packed, packed), (Format::Map, map)];

fn encoded(rng: &mut Rng, text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{text}{}", pick(rng, &["", "\n", "\n\n"]));
    let text = text.replace('\n', pick(rng, &["\n", "\r\n", "\r"]));
    match rng.u8(..4) {
        0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => text.into_bytes(),
        _ => text.replace('\u{feff}', "").into_bytes(),
    }
}

#[test]
fn every_format_reads_back() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let grid = random_board(rng, 1);
        for (format, write) in WRITERS {
            let text = write(rng, &grid);
            let bytes = encoded(rng, &text);
            let file = match Reader::new().read(&bytes) {
                Err(error) if error.cause() == Cause::Ambiguous => {
                    // Only `#` and spaces, or a first row that gives the size, leave a doubt.
                    assert!(!text.contains('.') || text.starts_with('1'), "{text}\n{error}");
                    Reader::new().format(format).skip_lines(0).read(&bytes)
                }
                file => file,
            };
            let file = file.unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(file.grid(), &grid, "{text}");
        }
    }
}

#[test]
fn positions_and_trimmed_mazes_read_back() {
    let rng = &mut Rng::with_seed(8);
    for _ in 0..1000 {
        let grid = random_board(rng, 4);
        let run = |(len, cell)| if cell == '.' { format!("{len}") } else { "p".repeat(len) };
        let rank = |row: &String| row.chars().dedup_with_count().map(run).join("");
        let fen = rows(&grid, [".", "p"], "").iter().map(rank).join("/");
        assert_eq!(format!("{fen} w - - 0 1").parse(), Ok(grid.clone()), "{fen}");

        let is_wall = |row, col| row == 0 || col == 0 || !grid.is_open(Point::new(row, col));
        let walled =
            Grid::from_fn(grid.rows(), grid.cols(), |row, col| is_wall(row as i64, col as i64));
        let walled = walled.unwrap();
        let maze = rows(&walled, [" ", "#"], "").iter().map(|row| row.trim_end()).join("\n");
        if maze.contains(' ') {
            assert_eq!(maze.parse(), Ok(walled), "{maze}");
        }
    }
}

#[test]
fn a_maze_reads_back_or_says_what_it_skipped() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..3000 {
        let grid = random_board(rng, 2);
        let text = maze(rng, &grid);
        // Without a space beside a wall, these are packed rows and blank lines.
        if !text.contains("# ") && !text.contains(" #") {
            continue;
        }
        let named = Reader::new().format(Format::Maze).read(text.as_bytes());
        assert_eq!(named.unwrap().grid(), &grid, "{text}");
        match Reader::new().read(text.as_bytes()) {
            Ok(file) => assert!(file.grid() == &grid || !file.notes().is_empty(), "{text}"),
            Err(error) => assert_eq!(error.cause(), Cause::Ambiguous, "{text}\n{error}"),
        }
    }
}

/// One wrong, missing or extra character anywhere must not cost the board a row or a column.
#[test]
fn a_slip_never_changes_the_size() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..20_000 {
        let grid = random_board(rng, 3);
        let separator = pick(rng, &["", ",", " ", "\t"]);
        let mut lines = rows(&grid, pick(rng, &CHARACTERS[..2]), separator);
        let line = &mut lines[pick(rng, &[0, 0, 1, grid.rows() - 1])];
        let at = rng.usize(..line.len());
        let slip = pick(rng, &["", "O", "l", "2", "3", "~", " ", ",", "#", "0", "1", "\"", "["]);
        line.replace_range(at..at + rng.usize(0..2), slip);
        let text = lines.join("\n");
        // Walls and spaces alone make a maze, whatever the slip.
        if let Ok(file) = Reader::new().read(text.as_bytes())
            && file.format() != Format::Maze
        {
            let found = (file.grid().rows(), file.grid().cols());
            assert_eq!(found, (grid.rows(), grid.cols()), "{text}");
        }
    }
}

#[test]
fn arbitrary_bytes_give_a_board_or_a_harmless_error() {
    let rng = &mut Rng::with_seed(4);
    let pieces = ["[", "]", "\"", "#", " ", "\n", "\r", ",", "\t", "é", "\u{1b}", "source=[", "//"];
    for _ in 0..20_000 {
        let grid = Grid::from_fn(rng.usize(1..5), rng.usize(1..5), |_, _| rng.bool()).unwrap();
        let mut bytes = pick(rng, &WRITERS).1(rng, &grid).into_bytes();
        for _ in 0..rng.usize(1..20) {
            let (at, byte) = (rng.usize(..=bytes.len()), [rng.u8(..)]);
            let piece = if rng.bool() { pick(rng, &pieces).as_bytes() } else { &byte };
            bytes.splice(at..bytes.len().min(at + rng.usize(..3)), piece.iter().copied());
        }
        let mut reader = Reader::new().layered(rng.bool());
        if rng.bool() {
            reader = reader.blocked("#,");
        }
        if rng.bool() {
            reader = reader.format(pick(rng, Format::ALL));
        }
        let said = match reader.read(&bytes) {
            Ok(file) => file.notes().iter().join("\n"),
            Err(error) => error.to_string(),
        };
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
    }
}

/// A large file takes a short cut, which must give what the usual way gives or stand aside.
#[test]
fn a_file_reads_as_its_bytes_do() {
    let rng = &mut Rng::with_seed(6);
    let clean =
        Grid::from_fn(400, 401, |_, _| rng.bool()).unwrap().to_string().replacen('.', "S", 2);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("read-large.txt");
    for text in [
        clean.clone(),
        clean.replace('\n', "\r\n") + "\r\n",
        clean.replace('\n', "\r"),
        clean.replacen('\n', "\n\n", 1),
        format!("400 401\n{clean}"),
        format!("{clean}source = [1, 2]"),
        format!("{clean}."),
    ] {
        std::fs::write(&path, &text).unwrap();
        let [direct, whole] = [Reader::new().read_path(&path), Reader::new().read(text.as_bytes())]
            .map(|file| {
                file.map(|f| (f.format(), f.starts().to_vec(), f.notes().to_vec(), f.into_grid()))
            });
        assert_eq!(direct, whole);
    }
}
