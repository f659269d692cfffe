//! What each symbol means.

use itertools::Itertools;

use super::Cause;
use super::error::Fault;
use super::text::{Quoted, is_unprintable};

/// Which symbols block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Usual,
    Open(String),
    Blocked(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Blocked,
    Mark(char),
}

/// The meanings of the symbols in one file.
#[derive(Clone, Debug)]
pub(super) struct Legend<'r> {
    rule: &'r Rule,
    usual_open: &'static str,
    usual_blocked: &'static str,
    marks: Vec<char>,
    /// Whether a space is one of the usual open symbols, as it is in a maze or within quotes.
    has_spaces: bool,
    /// For each byte: 1 if it is open, 0 if it is blocked, and otherwise `SPECIAL`.
    bits: [u32; 256],
}

/// Set for a byte that is a mark, is unknown or is not ASCII. It lies above the 16 bits of a word.
const SPECIAL: u32 = 1 << 16;

impl<'r> Legend<'r> {
    pub fn new(rule: &'r Rule, marks: &[char], is_map: bool) -> Self {
        let (usual_open, usual_blocked) = if is_map { (".GS", "@OTW") } else { ("0.SE", "1#Xx@") };
        let is_terrain = |mark| is_map && matches!(mark, 'G' | 'S');
        let marks = marks.iter().copied().filter(|&mark| !is_terrain(mark)).collect();
        let bits = [SPECIAL; 256];
        Self { rule, usual_open, usual_blocked, marks, has_spaces: false, bits }.tabulated()
    }

    /// The same legend, with a space as an open symbol.
    pub fn with_spaces(&self) -> Self {
        Self { has_spaces: true, ..self.clone() }.tabulated()
    }

    fn tabulated(mut self) -> Self {
        for byte in 0..128 {
            self.bits[usize::from(byte)] = match self.get(char::from(byte)) {
                Some(Cell::Open) => 1,
                Some(Cell::Blocked) => 0,
                _ => SPECIAL,
            };
        }
        self
    }

    /// Whether the caller listed the open or the blocked symbols, so that every symbol is a cell.
    pub fn is_custom(&self) -> bool {
        *self.rule != Rule::Usual
    }

    /// Whether the caller named this very symbol.
    pub fn lists(&self, c: char) -> bool {
        matches!(self.rule, Rule::Open(list) | Rule::Blocked(list) if list.contains(c))
    }

    /// Whether a symbol is one to expect on a board: a usual one, a listed one or a mark.
    pub fn knows(&self, c: char) -> bool {
        self.usual_open.contains(c)
            || self.usual_blocked.contains(c)
            || c == ' ' && self.has_spaces
            || self.lists(c)
            || self.marks.contains(&c)
    }

    pub fn knows_word(&self, word: &str) -> bool {
        symbol_of(word).is_some_and(|c| self.knows(c))
    }

    /// The meaning of a character. Every kind of space is the plain one.
    pub fn get(&self, c: char) -> Option<Cell> {
        if is_unprintable(c) {
            return None;
        }
        let c = if c.is_whitespace() { ' ' } else { c };
        let is_open = match self.rule {
            _ if self.marks.contains(&c) => return Some(Cell::Mark(c)),
            Rule::Open(list) => list.contains(c),
            Rule::Blocked(list) => !list.contains(c),
            Rule::Usual if c == ' ' && self.has_spaces || self.usual_open.contains(c) => true,
            Rule::Usual if self.usual_blocked.contains(c) => false,
            Rule::Usual => return None,
        };
        Some(if is_open { Cell::Open } else { Cell::Blocked })
    }

    /// Up to 16 cells as bits, the first lowest and 1 for open; `None` if one needs a closer look.
    #[inline]
    pub fn word(&self, bytes: &[u8]) -> Option<u16> {
        let bits = bytes.iter().enumerate().map(|(i, &byte)| self.bits[usize::from(byte)] << i);
        bits.fold(0, |word, bit| word | bit).try_into().ok()
    }

    /// The meaning of the text of one cell: a character, a number or a boolean.
    #[inline]
    pub fn cell<'a>(&self, word: &'a str) -> Result<Cell, Fault<'a>> {
        if let &[byte] = word.as_bytes()
            && let bit @ (0 | 1) = self.bits[usize::from(byte)]
        {
            return Ok(if bit == 1 { Cell::Open } else { Cell::Blocked });
        }
        let cell = match symbol_of(word) {
            Some(c) => self.get(c),
            // A list of characters cannot name `-1` or `255`, though its writer may think so.
            None if number(word).is_none() || word.chars().all(|c| self.lists(c)) => None,
            None => match self.rule {
                Rule::Usual => None,
                Rule::Open(_) => Some(Cell::Blocked),
                Rule::Blocked(_) => Some(Cell::Open),
            },
        };
        cell.ok_or_else(|| self.refusal(word))
    }

    /// Why `word` is no cell.
    #[cold]
    pub fn refusal<'a>(&self, word: &'a str) -> Fault<'a> {
        let shown = Quoted(word);
        let message = match word.chars().find(|&c| is_unprintable(c)) {
            Some(char::REPLACEMENT_CHARACTER) => {
                let message = "these bytes are not UTF-8; save the file as UTF-8";
                return Fault::new(word, Cause::Encoding, message);
            }
            Some(c) => format!("the invisible character U+{:04X} is no cell; remove it", c as u32),
            None if word.is_empty() => "a cell is empty; fill it in".to_owned(),
            None if word == "..." => return Fault::cut(word),
            None if symbol_of(word).is_none() && number(word).is_none() => {
                format!("{shown} is no cell; write one character, a number, true or false")
            }
            None if self.is_custom() => format!(
                "{shown} cannot be listed, as symbols are single characters; list the others instead"
            ),
            None => {
                let [open, blocked] =
                    [self.usual_open, self.usual_blocked].map(|list| list.chars().join(" "));
                let message = format!(
                    "unknown symbol {shown}: `{open}` are open and `{blocked}` are blocked; \
                     correct it, or say which symbols are open or blocked"
                );
                return Fault::new(word, Cause::UnknownSymbol, message);
            }
        };
        Fault::malformed(word, message)
    }
}

/// The one character that a cell's text stands for: `true` and `1.0` are `1`.
pub(super) fn symbol_of(word: &str) -> Option<char> {
    if let Ok(c) = word.chars().exactly_one() {
        Some(c)
    } else if word.eq_ignore_ascii_case("false") {
        Some('0')
    } else if word.eq_ignore_ascii_case("true") {
        Some('1')
    } else {
        let value = number(word).filter(|value| value.fract() == 0.0 && *value >= 0.0)?;
        char::from_digit(value as u32, 10)
    }
}

/// The value of a number, which may have a decimal comma or the suffix of a type.
pub(super) fn number(word: &str) -> Option<f64> {
    // `010` is three packed cells far more often than it is ten.
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word).as_bytes();
    if !matches!(digits, [b'0'..=b'9', ..]) || matches!(digits, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    const SUFFIXES: [&str; 14] = [
        "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "f32", "f64", "f", "u", "L",
    ];
    word.parse().ok().or_else(|| {
        let bare = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix));
        bare.unwrap_or(word).trim_end_matches('_').replacen(',', ".", 1).parse().ok()
    })
}
