//! Random boards of every small size, in any format, with any legend and under any heading.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;

/// The symbols of open cells, and those of obstacles.
pub type Legend = [&'static [&'static str]; 2];

const LEGENDS: &[Legend] = &[
    [&["0"], &["1"]],
    [&["."], &["#"]],
    [&[" "], &["#"]],
    [&[" "], &["█"]],
    [&[" ", "."], &["#", "$"]],
    [&[" "], &["+", "-", "|"]],
    [&["."], &["|", "-"]],
    [&["."], &["/", "\\"]],
    [&["-"], &["*"]],
    [&["a", "b"], &["~"]],
    [&["g", "r", "o"], &["W", "T"]],
    [&["⬜\u{fe0f}"], &["⬛\u{fe0f}"]],
    [&["0"], &["7"]],
    [&["0", "2", "3"], &["1"]],
    [&["0"], &["255"]],
    [&["10", "21"], &["37", "38"]],
    [&["-1"], &["212", "1"]],
    [&["21"], &["2"]],
    [&["floor"], &["wall"]],
];

const SEPARATORS: [&str; 7] = [",", ", ", ";", "\t", "|", " ", "  "];

#[derive(Clone, Debug)]
pub struct Writing {
    pub text: String,
    /// The lines above the first row.
    pub heading_lines: u32,
    /// The text without its index column, if it has one.
    pub without_index: Option<String>,
    /// Whether the format must be named: one column of `37` is also two of packed digits.
    pub is_column: bool,
    /// The board as `..#/...`.
    pub board: String,
    pub legend: Legend,
    /// The side of the legend that the writer would list, and how.
    pub lists_open: bool,
    pub list: String,
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn random(rng: &mut Rng) -> Writing {
    let mut side = || if rng.u8(..8) == 0 { rng.usize(1..20) } else { rng.usize(1..7) };
    let (rows, cols, density) = (side(), side(), rng.u8(1..4));
    let legend = pick(rng, LEGENDS);
    let mut row = |_| (0..cols).map(|_| usize::from(rng.u8(..4) < density)).collect_vec();
    let walls = (0..rows).map(&mut row).collect_vec();
    let board = walls.iter().map(|row| row.iter().map(|&wall| [".", "#"][wall]).join("")).join("/");
    let symbols = |row: &Vec<usize>| row.iter().map(|&wall| pick(rng, legend[wall])).collect();
    let cells: Vec<Vec<&str>> = walls.iter().map(symbols).collect();

    let is_short = |symbol: &&str| symbol.len() == 1 || !symbol.is_ascii();
    let are_short = legend.concat().iter().all(is_short);
    let has_punctuation = legend.concat().iter().any(|symbol| " |/".contains(symbol));
    let (heading, body, without_index) = match rng.u8(..8) {
        kind if has_punctuation || are_short && kind < 3 => {
            (heading(rng, &cells), drawing(rng, &cells), None)
        }
        3 => (String::new(), code(rng, &cells), None),
        _ => {
            let (has_index, without) = (rng.u8(..6) == 0, table(&mut rng.clone(), &cells, false));
            let body = table(rng, &cells, has_index);
            (heading(rng, &cells), body, has_index.then_some(without))
        }
    };
    // Where no cell has several characters, `21` lists `2` and `1`.
    let lists_open = rng.bool() && (are_short || !cells.concat().iter().all(is_short));
    let between = if are_short { "" } else { pick(rng, &[",", " "]) };
    let has_header = !body.contains(['[', '{']) && body.split('\n').count() > rows;
    Writing {
        heading_lines: heading.matches('\n').count() as u32 + u32::from(has_header),
        is_column: cols == 1
            && !are_short
            && !["[[", " = ", ";\n "].iter().any(|code| body.contains(code)),
        without_index: without_index.map(|body| heading.clone() + &body),
        text: heading + &body,
        board,
        legend,
        lists_open,
        list: legend[usize::from(!lists_open)].join(between),
    }
}

/// Packed rows, or a maze that may have lost the spaces at the ends of its lines.
fn drawing(rng: &mut Rng, cells: &[Vec<&str>]) -> String {
    let mut rows = cells.iter().map(|row| row.concat());
    // Spaces alone are an empty file, unless they are in quotes.
    let is_blank = cells.concat().iter().all(|&cell| cell == " ");
    match if is_blank { 0 } else { rng.u8(..8) } {
        0 if !cells.concat().contains(&"\\") => format!("[\"{}\"]", rows.join("\",\n \"")),
        1..4 => rows.map(|row| row.trim_end().to_owned()).join("\n"),
        _ => rows.join("\n"),
    }
}

fn code(rng: &mut Rng, cells: &[Vec<&str>]) -> String {
    let [before, separator, between, after] = pick(
        rng,
        &[
            ["[[", ", ", "],\n [", "]]"],
            ["grid = {{", ",", "}, {", "}};"],
            ["A = [", " ", "; ", "];"],
            ["[", ", ", ";\n ", "]"],
            ["[", ", ", "]\n[", "]"],
        ],
    );
    format!("{before}{}{after}", cells.iter().map(|row| row.join(separator)).join(between))
}

fn table(rng: &mut Rng, cells: &[Vec<&str>], has_index: bool) -> String {
    let labels =
        |stem: &str, range: Range<usize>| range.map(|n| format!("{stem}{n}")).collect_vec();
    let (len, first) = (cells[0].len(), rng.usize(..2));
    let header = match rng.u8(..10) {
        0 | 1 => Some(labels("", first..first + len)),
        2 => Some(labels("c", first..first + len)),
        3 => Some(('A'..).take(len).map(String::from).collect()),
        _ => None,
    };
    let index = has_index.then(|| labels("", first..first + cells.len()));
    let corner = header.iter().map(|names| (index.as_ref().map(|_| ""), names.clone()));
    let rows = cells.iter().enumerate().map(|(at, row)| {
        (index.as_ref().map(|index| &*index[at]), row.iter().map(|&cell| cell.into()).collect())
    });
    let lines = corner.chain(rows).map(|(label, row): (_, Vec<String>)| {
        label.map(String::from).into_iter().chain(row).collect_vec()
    });

    if rng.u8(..6) > 0 {
        let separator = pick(rng, &SEPARATORS);
        return lines.map(|line| line.join(separator)).join("\n");
    }
    let mut markdown = lines.map(|line| format!("| {} |", line.join(" | "))).collect_vec();
    markdown.splice(1..1, header.as_ref().map(|_| "|---".repeat(len) + "|"));
    markdown.join("\n")
}

fn heading(rng: &mut Rng, cells: &[Vec<&str>]) -> String {
    let (rows, cols, first) = (cells.len(), cells[0].len(), rng.usize(..2));
    let mut cell = || format!("{} {}", first + rng.usize(..rows), first + rng.usize(..cols));
    let (start, goal) = (cell(), cell());
    match rng.u8(..12) {
        0 => pick(rng, &["Level one\n\n", "Level 1\n", "Map\n", "A maze\n", "; 7\n\n"]).into(),
        1 => format!("{rows} {cols}\n"),
        2 => format!("{rows} {cols}\n{start}\n{goal}\n"),
        3 => format!("{cols} {rows}\n{start} {goal}\n"),
        4 => format!("{rows} {cols} {start} {goal}\n"),
        5 if cells.concat().iter().all(|cell| cell.parse::<i32>().is_ok()) => {
            pick(rng, &["# my level\n", "# my level\n#\n# seed: 7\n"]).into()
        }
        _ => String::new(),
    }
}
