//! Any board, in any format and with any legend, is read as that board or refused; and the options
//! that a refusal names lead to that board.

use fastrand::Rng;
use gridleap::read::{BoardFile, Fix, Reader};
use gridleap::{Board, Grid, Point};
use itertools::Itertools;

use crate::properties::{pick, random_board, rows};

/// An open and a blocked symbol, and two ways to list the blocked one.
const LEGENDS: [([&str; 2], [&str; 2]); 9] = [
    (["0", "1"], ["1", "1,2"]),
    ([".", "#"], ["#", "#~"]),
    (["a", "~"], ["~", "~,^"]),
    (["⬜\u{fe0f}", "⬛\u{fe0f}"], ["⬛", "⬛\u{fe0f}"]),
    (["0", "7"], ["7", "78"]),
    (["10", "37"], ["37", "37,38"]),
    (["-1", "212"], ["212", "5 212"]),
    (["1", "-1"], ["-1", "-1,-2"]),
    (["21", "2"], ["2", "2,3"]),
];

/// The board's lines, and whether a heading may stand above them.
fn write(rng: &mut Rng, grid: &Grid, symbols: [&str; 2]) -> (String, bool) {
    let joined = |separator, [before, between, after]: [&str; 3]| {
        format!("{before}{}{after}", rows(grid, symbols, separator).join(between))
    };
    let is_short = |symbol: &&str| symbol.len() == 1 || !symbol.is_ascii();
    match rng.u8(..7) {
        0 => (joined(", ", ["[[", "],\n [", "]]"]), false),
        1 => (joined(pick(rng, &[" ", ","]), ["A = [", pick(rng, &["; ", ";\n"]), "];"]), false),
        2 => (joined(" | ", ["| ", " |\n| ", " |"]), true),
        3 | 4 if symbols.iter().all(is_short) => (joined("", ["", "\n", ""]), true),
        _ => (joined(pick(rng, &[",", ";", "\t", "|", " "]), ["", "\n", ""]), true),
    }
}

fn heading(rng: &mut Rng, grid: &Grid) -> String {
    let (rows, cols) = (grid.rows(), grid.cols());
    let mut cell = || format!("{} {}\n", rng.usize(..rows), rng.usize(..cols));
    let contest = format!("{rows} {cols}\n{}{}", cell(), cell());
    pick(rng, &["", "Level one\n\n", &format!("{rows} {cols}\n"), &contest]).into()
}

/// Reads a text, and follows every option that is named until one gives a board with no doubt.
fn outcomes(reader: Reader, text: &str, list: &str) -> Vec<BoardFile> {
    let result = reader.read(text.as_bytes());
    let fixes = match &result {
        Ok(file) => file.notes().iter().filter_map(|note| note.fix()).collect(),
        Err(error) => error.fixes().to_vec(),
    };
    if fixes.is_empty() {
        return result.into_iter().collect();
    }
    let follow = |fix| {
        let reader = match fix {
            Fix::SkipLines(lines) => reader.clone().skip_lines(lines),
            Fix::Format(format) => reader.clone().format(format),
            Fix::Symbols => reader.clone().blocked(list),
            // That is another board, so it only has to be one.
            Fix::Costs => {
                let read = reader.clone().numbers_as_costs().read(text.as_bytes());
                assert!(read.err().is_none_or(|it| it.fixes().contains(&Fix::Symbols)), "{text}");
                return Vec::new();
            }
            _ => panic!("{fix:?} for\n{text}"),
        };
        let files = outcomes(reader, text, list);
        assert!(!files.is_empty(), "{fix:?} leads to no board:\n{text}");
        files
    };
    fixes.into_iter().flat_map(follow).collect()
}

#[test]
fn every_legend_and_every_fix_gives_the_board() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..4000 {
        // A narrower board is one slip away from its heading.
        let grid = random_board(rng, 4);
        let (symbols, lists) = pick(rng, &LEGENDS);
        let (list, (body, has_heading)) = (pick(rng, &lists), write(rng, &grid, symbols));
        let text = if has_heading { heading(rng, &grid) + &body } else { body };
        // Such a board does not show that its symbols are not the usual ones, or are words.
        if !symbols.iter().all(|symbol| rows(&grid, symbols, " ").concat().contains(symbol)) {
            continue;
        }
        let reader = if rng.bool() { Reader::new() } else { Reader::new().blocked(list) };
        let files = outcomes(reader, &text, list);
        let is_right = files.iter().map(|file| file.grid() == &grid).all_equal_value();
        assert!(is_right == Ok(true), "with {list:?}: {is_right:?}\n{text}");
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
