//! The ends that a file states in words: `source = [2, 0] destination = [2, 2]`.

use super::note::Notes;
use super::text::{Quoted, around, is_filler, offset_in};
use super::{Cause, Error, Fix, Result};
use crate::point::Point3;

const START_NAMES: [&str; 3] = ["source", "src", "start"];
const GOAL_NAMES: [&str; 6] = ["destination", "dest", "dst", "goal", "target", "end"];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    /// The start and the goal.
    pub cells: [Option<Point3>; 2],
    /// Whether each names its axes, as in `{"row": 0, "col": 3}`.
    pub has_axes: [bool; 2],
    layered: bool,
}

/// One `name = [numbers]`.
struct Statement<'a> {
    side: usize,
    name: &'a str,
    /// The text within its brackets or quotes, and after them.
    inside: &'a str,
    after: &'a str,
}

impl Ends {
    pub fn new(layered: bool) -> Self {
        Self { layered, ..Self::default() }
    }

    /// Takes the ends that `text` states before and after `board`.
    pub fn beside(self, text: &str, board: &str, notes: &mut Notes) -> Result<Self> {
        let (before, after) = around(text, board);
        self.take(before, "text", notes)?.take(after, "text", notes)
    }

    /// Takes the ends that `text` states, and notes the rest of it as a skipped `what`.
    pub fn take(mut self, text: &str, what: &str, notes: &mut Notes) -> Result<Self> {
        let mut skip = |other: &str| {
            let code = other.trim_end_matches("vec!");
            if !is_fence(other) && code.contains(|c| !is_filler(c) && !"()[]{}&\"'".contains(c)) {
                notes.skipped(what, other);
            }
        };
        let mut rest = text;
        while let Some(Statement { side, name, inside, after }) =
            words(rest).find_map(|name| statement(rest, name))
        {
            self.has_axes[side] = inside.contains([':', '=']);
            if self.cells[side].replace(cell(name, inside, self.layered)?).is_some() {
                let message = format!("{} is stated a second time; keep one", Quoted(name));
                return Err(Error::malformed(name, message));
            }
            skip(&rest[..offset_in(rest, name)]);
            rest = after;
        }
        skip(rest);
        Ok(self)
    }
}

/// Whether a line begins with a stated end, or is the fence of a block of code in Markdown.
pub(super) fn is_aside(line: &str) -> bool {
    let line = line.trim_start();
    let len = line.bytes().take(16).take_while(u8::is_ascii_alphabetic).count();
    statement(line, &line[..len]).is_some() || is_fence(line)
}

/// 0 for a name of the start, and 1 for one of the goal.
pub(super) fn side(name: &str) -> Option<usize> {
    [&START_NAMES[..], &GOAL_NAMES].iter().position(|names| is_among(name, names))
}

/// 0 for a name of the layer, 1 for one of the row and 2 for one of the column.
pub fn axis(name: &str) -> Option<usize> {
    let names =
        [&["layer", "z"][..], &["row", "r", "y", "i"], &["col", "column", "c", "x", "j", "q"]];
    names.iter().position(|names| is_among(name, names))
}

/// Whether a name is one of some, letter case aside.
pub fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What follows the `=` or the `:` after `name`, a slice of `text`.
pub(super) fn value_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let rest = around(text, name).1.trim_start_matches(['"', '\'']).trim_start();
    Some(rest.strip_prefix(['=', ':'])?.trim_start().trim_start_matches("vec!"))
}

fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// The statement that begins with `name`, a slice of `text`.
fn statement<'a>(text: &'a str, name: &'a str) -> Option<Statement<'a>> {
    let (side, value) = (side(name)?, value_of(text, name)?);
    let (inside, after) = match value.strip_prefix(['[', '(', '{']) {
        Some(tail) => tail.split_once([']', ')', '}']).unwrap_or((&tail[..0], tail)),
        // A string is a cell only if it is numbers: `"source": "my notes"` states none.
        None => {
            value.strip_prefix(['"', '\''])?.split_once(['"', '\'']).filter(|(inside, _)| {
                inside.contains([',', ' ']) && !inside.contains(char::is_alphabetic)
            })?
        }
    };
    Some(Statement { side, name, inside, after })
}

fn cell(name: &str, inside: &str, layered: bool) -> Result<Point3> {
    let (cause, form) = match (coordinates(inside).as_deref(), layered) {
        (Some(&[row, col]), false) => return Ok(Point3::new(0, row, col)),
        (Some(&[layer, row, col]), true) => return Ok(Point3::new(layer, row, col)),
        (Some([_, _, _]), false) => (Cause::Layered, "[row, column] on a flat board"),
        (_, false) => (Cause::Malformed, "[row, column]"),
        (_, true) => (Cause::Malformed, "[layer, row, column]"),
    };
    let error =
        Error::at(inside, cause, format!("{} is no cell; write it as {form}", Quoted(name)));
    Err(if cause == Cause::Layered { error.fix(Fix::Layered) } else { error })
}

/// The whole numbers of a text, in the order of their axes if it names those.
fn coordinates(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c| is_filler(c) || ":=\"'()[]".contains(c)).filter(|it| !it.is_empty());
    let words: Vec<&str> = words.take(7).collect();
    let whole = |word: &str| word.strip_suffix(".0").unwrap_or(word).parse().ok();
    if !text.contains([':', '=']) {
        return words.into_iter().map(whole).collect();
    }
    let mut found = [None; 3];
    for pair in words.chunks(2) {
        found[axis(pair[0])?].replace(whole(pair.get(1)?)?).is_none().then_some(())?;
    }
    found.into_iter().skip(usize::from(found[0].is_none())).collect()
}
