//! What each symbol costs.

use super::legend::{number, symbol_of};

/// From here on a float no longer tells one whole number from the next.
pub(super) const LIMIT: f64 = (1u64 << 53) as f64;

/// What the caller said about costs.
#[derive(Clone, Debug, Default)]
pub(super) struct Prices {
    /// Whether a number costs itself.
    pub has_numbers: bool,
    pub symbols: Vec<(String, f64)>,
}

impl Prices {
    pub fn is_empty(&self) -> bool {
        !self.has_numbers && self.symbols.is_empty()
    }

    /// The cost of the text of one cell, if it has one. It may be infinite, or out of range.
    pub fn of(&self, word: &str) -> Option<f64> {
        let (symbol, value) = (symbol_of(word), number(word));
        let is_same = |other: &str| match symbol {
            Some(_) => symbol_of(other) == symbol,
            None => other == word || value.is_some() && number(other) == value,
        };
        let named = self.symbols.iter().rfind(|(other, _)| is_same(other)).map(|&(_, cost)| cost);
        // A number too large for a float must not pass for a wall.
        let own = || value.map(|it| it.min(LIMIT)).or(is_infinity(word).then_some(f64::INFINITY));
        named.or_else(|| own().filter(|_| self.has_numbers))
    }

    pub fn of_char(&self, c: char) -> Option<f64> {
        if self.is_empty() { None } else { self.of(c.encode_utf8(&mut [0; 4])) }
    }
}

pub(super) fn is_in_range(cost: f64) -> bool {
    (0.0..LIMIT).contains(&cost) || cost == f64::INFINITY
}

pub(super) fn is_infinity(word: &str) -> bool {
    ["inf", "infinity"].iter().any(|name| name.eq_ignore_ascii_case(word))
}
