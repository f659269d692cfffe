//! The ends that a file states in words: `source = [2, 0] destination = [2, 2]`.

use super::Cause;
use super::error::Fault;
use super::note::Notes;
use super::text::{Quoted, around, offset_in};
use crate::point::Point3;

const START_NAMES: [&str; 3] = ["source", "src", "start"];
const GOAL_NAMES: [&str; 6] = ["destination", "dest", "dst", "goal", "target", "end"];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub start: Option<Point3>,
    pub goal: Option<Point3>,
}

/// One `name = [numbers]`.
struct Statement<'a> {
    is_start: bool,
    name: &'a str,
    /// The text after the opening bracket.
    tail: &'a str,
}

impl Ends {
    /// The ends that `text` states before and after `board`. The rest of it is noted as skipped.
    pub fn beside<'a>(
        text: &'a str,
        board: &str,
        layered: bool,
        notes: &mut Notes<'a>,
    ) -> Result<Self, Fault<'a>> {
        let (mut ends, (before, after)) = (Self::default(), around(text, board));
        for piece in [ends.take(before, layered)?, ends.take(after, layered)?].concat() {
            if piece.contains(char::is_alphanumeric) || piece.contains(['#', '.']) {
                notes.skipped("text", piece);
            }
        }
        Ok(ends)
    }

    /// Takes the ends that `text` states, and gives the pieces of text around them.
    pub fn take<'a>(&mut self, text: &'a str, layered: bool) -> Result<Vec<&'a str>, Fault<'a>> {
        let (mut others, mut rest) = (Vec::new(), text);
        while let Some(Statement { is_start, name, tail }) = first_statement(rest) {
            let (numbers, after) = tail.split_once([']', ')', '}']).unwrap_or((&tail[..0], tail));
            let cell = cell(name, numbers, layered)?;
            let end = if is_start { &mut self.start } else { &mut self.goal };
            if end.replace(cell).is_some() {
                let message = format!("{} is stated a second time; keep one", Quoted(name));
                return Err(Fault::malformed(name, message));
            }
            others.push(&rest[..offset_in(rest, name)]);
            rest = after;
        }
        others.push(rest);
        Ok(others)
    }
}

/// Whether a line begins with a stated end.
pub(super) fn begins(line: &str) -> bool {
    let line = line.trim_start();
    let len = line.bytes().take(16).take_while(u8::is_ascii_alphabetic).count();
    statement(line, &line[..len]).is_some()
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

fn cell<'a>(name: &'a str, numbers: &'a str, layered: bool) -> Result<Point3, Fault<'a>> {
    let words = numbers.split(|c: char| c == ',' || c.is_whitespace());
    let parsed = words.filter(|word| !word.is_empty()).take(4).map(coordinate);
    let (cause, form) = match (parsed.collect::<Option<Vec<i64>>>().as_deref(), layered) {
        (Some(&[row, col]), false) => return Ok(Point3::new(0, row, col)),
        (Some(&[layer, row, col]), true) => return Ok(Point3::new(layer, row, col)),
        (Some([_, _, _]), false) => (Cause::Layered, "[row, column] on a flat board"),
        (_, false) => (Cause::Malformed, "[row, column]"),
        (_, true) => (Cause::Malformed, "[layer, row, column]"),
    };
    Err(Fault::new(numbers, cause, format!("{} is no cell; write it as {form}", Quoted(name))))
}

/// A whole number, though it be written `2.0` or `"2"`.
fn coordinate(word: &str) -> Option<i64> {
    let word = word.trim_matches(['"', '\'']);
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}
