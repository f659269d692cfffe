//! The ends that a file states in words: `source = [2, 0] destination = [2, 2]`.

use super::error::{Attempt, Fault};
use super::note::Notes;
use super::text::{Quoted, around, is_filler, offset_in};
use super::{Cause, Fix};
use crate::point::Point3;

const START_NAMES: [&str; 3] = ["source", "src", "start"];
const GOAL_NAMES: [&str; 6] = ["destination", "dest", "dst", "goal", "target", "end"];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub start: Option<Point3>,
    pub goal: Option<Point3>,
    layered: bool,
}

/// One `name = [numbers]`.
struct Statement<'a> {
    is_start: bool,
    name: &'a str,
    /// The text after the opening bracket.
    tail: &'a str,
}

impl Ends {
    pub fn new(layered: bool) -> Self {
        Self { layered, ..Self::default() }
    }

    /// Takes the ends that `text` states before and after `board`.
    pub fn beside<'a>(self, text: &'a str, board: &str, notes: &mut Notes) -> Attempt<'a, Self> {
        let (before, after) = around(text, board);
        self.take(before, "text", notes)?.take(after, "text", notes)
    }

    /// Takes the ends that `text` states, and notes the rest of it as a skipped `what`.
    pub fn take<'a>(mut self, text: &'a str, what: &str, notes: &mut Notes) -> Attempt<'a, Self> {
        let mut skip = |other: &str| {
            let code = other.trim_end_matches("vec!");
            if !is_fence(other) && code.contains(|c| !is_filler(c) && !"()[]{}&\"'".contains(c)) {
                notes.skipped(what, other);
            }
        };
        let mut rest = text;
        while let Some(Statement { is_start, name, tail }) = first_statement(rest) {
            let (numbers, after) = tail.split_once([']', ')', '}']).unwrap_or((&tail[..0], tail));
            let cell = cell(name, numbers, self.layered)?;
            let end = if is_start { &mut self.start } else { &mut self.goal };
            if end.replace(cell).is_some() {
                let message = format!("{} is stated a second time; keep one", Quoted(name));
                return Err(Fault::malformed(name, message));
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

fn is_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphabetic))
}

fn first_statement(text: &str) -> Option<Statement<'_>> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').find_map(|name| statement(text, name))
}

/// The statement that begins with `name`, a slice of `text`.
fn statement<'a>(text: &'a str, name: &'a str) -> Option<Statement<'a>> {
    let is_in = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_start = is_in(&START_NAMES);
    if !is_start && !is_in(&GOAL_NAMES) {
        return None;
    }
    let rest = text[offset_in(text, name) + name.len()..].trim_start_matches(['"', '\'']);
    let rest = rest.trim_start().strip_prefix(['=', ':'])?.trim_start();
    let tail = rest.trim_start_matches("vec!").strip_prefix(['[', '(', '{'])?;
    Some(Statement { is_start, name, tail })
}

fn cell<'a>(name: &'a str, numbers: &'a str, layered: bool) -> Attempt<'a, Point3> {
    let words = numbers.split(|c: char| c == ',' || c.is_whitespace());
    let parsed = words.filter(|word| !word.is_empty()).take(4).map(coordinate);
    let (cause, form) = match (parsed.collect::<Option<Vec<i64>>>().as_deref(), layered) {
        (Some(&[row, col]), false) => return Ok(Point3::new(0, row, col)),
        (Some(&[layer, row, col]), true) => return Ok(Point3::new(layer, row, col)),
        (Some([_, _, _]), false) => (Cause::Layered, "[row, column] on a flat board"),
        (_, false) => (Cause::Malformed, "[row, column]"),
        (_, true) => (Cause::Malformed, "[layer, row, column]"),
    };
    let message = format!("{} is no cell; write it as {form}", Quoted(name));
    Err(Fault::new(numbers, cause, message)
        .or_try((cause == Cause::Layered).then_some(Fix::Layered)))
}

/// A whole number, though it be written `2.0` or `"2"`.
fn coordinate(word: &str) -> Option<i64> {
    let word = word.trim_matches(['"', '\'']);
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}
