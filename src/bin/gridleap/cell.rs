//! Cells as people write them. It knows nothing of the board.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use gridleap::read::parts::{Quoted, is_modifier, number, offset_in};

/// A cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Pair([i64; 2]),
    Triple([i64; 3]),
    /// A chess square. Files count from 0 and ranks from 1.
    Square {
        file: i64,
        rank: i64,
    },
    /// Every cell that bears this character.
    Mark(char),
}

/// What is wrong with a text, and at which byte of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub offset: usize,
    pub message: String,
}

/// A run of characters between separators.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    offset: usize,
    follows_comma: bool,
}

impl FromStr for Written {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(mark) = only_char(text) {
            return Ok(Self::Mark(mark));
        }
        let axes = if words(text).count() == 3 { 3 } else { 2 };
        match parse_list(text, axes).map_err(|slip| slip.message)?[..] {
            [(_, cell)] => Ok(cell),
            _ => {
                Err("write one cell: ROW,COL or LAYER,ROW,COL, a square such as a1, or a mark"
                    .into())
            }
        }
    }
}

/// The cells of a line, each with its offset. A bare number is a coordinate here, never a mark.
pub fn parse_list(line: &str, axes: usize) -> Result<Vec<(usize, Written)>, Slip> {
    let (has_commas, mut words) = (words(line).any(|word| word.follows_comma), words(line));
    let mut cells = Vec::new();
    if let Some(offset) = double_comma(line) {
        return Err(Slip { offset, message: "a number is missing before this comma".into() });
    }
    while let Some(first) = words.next() {
        let cell = if let Some(cell) = named(first.text) {
            cell
        } else {
            let mut numbers = [first.number()?; 3];
            for number in &mut numbers[1..axes] {
                // In `1,2,3 4` the commas show that the cells are not `1,2` and `3,4`.
                let word = words.next().filter(|word| word.follows_comma == has_commas);
                let form =
                    if axes == 3 { "three numbers, as in 0,2,1" } else { "two numbers, as in 2,1" };
                *number = word
                    .ok_or_else(|| first.slip(format!("on this board it takes {form}")))?
                    .number()?;
            }
            if axes == 3 {
                Written::Triple(numbers)
            } else {
                Written::Pair([numbers[0], numbers[1]])
            }
        };
        cells.push((first.offset, cell));
    }
    Ok(cells)
}

/// A file's letters: `a` to `z`, then `aa`, `ab` and so on.
pub fn file_name(file: i64) -> String {
    let letter = char::from(b'a' + file.rem_euclid(26) as u8);
    if file < 26 { letter.into() } else { format!("{}{letter}", file_name(file / 26 - 1)) }
}

/// The runs of characters between separators. Among numbers, `|` is no mark.
pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    let has_bars = line.contains('|') && line.contains(char::is_alphanumeric) && line.len() > 3;
    let is_separator =
        move |c: char| c.is_whitespace() || ",;()[]\"".contains(c) || has_bars && c == '|';
    line.split(is_separator).filter(|text| !text.is_empty())
}

fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    let mut end = 0;
    fields(line).map(move |text| {
        let offset = offset_in(line, text);
        let gap = &line[end..offset];
        let follows_comma = end > 0 && gap.contains(',') && !gap.contains([')', ']']);
        end = offset + text.len();
        Word { text, offset, follows_comma }
    })
}

/// The place of a comma that has nothing before it.
fn double_comma(line: &str) -> Option<usize> {
    let has_nothing_before =
        |&at: &usize| line[..at].trim_end().chars().next_back().is_none_or(|c| c == ',');
    line.match_indices(',').map(|(at, _)| at).find(has_nothing_before)
}

fn only_char(text: &str) -> Option<char> {
    let first = text.chars().next()?;
    text.chars().skip(1).all(is_modifier).then_some(first)
}

/// A mark or a chess square.
pub fn named(word: &str) -> Option<Written> {
    if let Some(mark) = only_char(word) {
        return (!mark.is_ascii_digit()).then_some(Written::Mark(mark));
    }
    let (letters, digits) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let place = |letter: u8| i64::from(letter.to_ascii_lowercase() - b'a') + 1;
    let file =
        letters.bytes().try_fold(0i64, |sum, c| sum.checked_mul(26)?.checked_add(place(c)))?;
    let is_square = file > 0 && digits.bytes().all(|c| c.is_ascii_digit());
    Some(Written::Square { file: file - 1, rank: digits.parse().ok().filter(|_| is_square)? })
}

impl Word<'_> {
    fn number(self) -> Result<i64, Slip> {
        // Past this, a float no longer tells one whole number from the next.
        let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() < 2f64.powi(53);
        let float = || number(self.text).filter(is_whole).map(|value| value as i64);
        self.text.parse().or_else(|error| float().ok_or(error)).map_err(
            |error: std::num::ParseIntError| {
                let shown = Quoted(self.text);
                self.slip(match error.kind() {
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                        format!("{shown} is too large: a coordinate must fit in 64 bits")
                    }
                    _ => format!("{shown} is not a whole number; write cells like 2,1 or a1"),
                })
            },
        )
    }

    fn slip(self, message: String) -> Slip {
        Slip { offset: self.offset, message }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Pair([a, b]) => write!(f, "{a},{b}"),
            Self::Triple([a, b, c]) => write!(f, "{a},{b},{c}"),
            Self::Square { file, rank } => write!(f, "{}{rank}", file_name(file)),
            Self::Mark(mark) => write!(f, "{mark}"),
        }
    }
}
