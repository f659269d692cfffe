//! What the caller said about a file.

use super::Format;
use super::symbol::{is_infinity, number, symbol_of};

/// From here on a float no longer tells one whole number from the next.
pub(super) const COST_LIMIT: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Blocked,
    Mark(char),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub format: Option<Format>,
    pub skipped_lines: usize,
    pub layered: bool,
    /// The symbols that were listed and their meaning. All others have the opposite one.
    pub list: Option<(String, Cell)>,
    /// The marks that were asked for, and those of `S` and `E` that are still in use.
    pub marks: Vec<char>,
    pub end_marks: Vec<char>,
    pub numbers_are_costs: bool,
    pub costs: Vec<(String, f64)>,
}

impl Options {
    pub fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|named| named == format)
    }

    pub fn has_costs(&self) -> bool {
        self.numbers_are_costs || !self.costs.is_empty()
    }

    /// The cost of the text of one cell, if it has one. It may be infinite, or out of range.
    pub fn cost_of(&self, word: &str) -> Option<f64> {
        let (symbol, value) = self.has_costs().then(|| (symbol_of(word), number(word)))?;
        let is_same = |other: &str| match symbol {
            Some(_) => symbol_of(other) == symbol,
            None => other == word || value.is_some() && number(other) == value,
        };
        let named = self.costs.iter().rfind(|(other, _)| is_same(other)).map(|&(_, cost)| cost);
        // A number too large for a float must not pass for a wall.
        let own = value.map(|it| it.min(COST_LIMIT)).or(is_infinity(word).then_some(f64::INFINITY));
        named.or(own.filter(|_| self.numbers_are_costs))
    }
}
