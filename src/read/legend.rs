//! What each symbol means.

use itertools::Itertools;

use super::error::{Attempt, Fault};
use super::options::{COST_LIMIT, Cell, Options};
use super::symbol::{is_infinity, is_value, number, symbol_of};
use super::text::{Quoted, is_modifier, is_unprintable};
use super::{Cause, Fix, Format};

/// The meanings of the symbols in one file.
///
/// A layout only asks which symbols to expect, to tell a row from a title. Meanings are asked for
/// afterwards, by `Rows`.
#[derive(Clone, Debug)]
pub(super) struct Legend<'o> {
    pub options: &'o Options,
    /// The caller's list between its commas and spaces, each word with its value if it is a number.
    pub words: Vec<(&'o str, Option<f64>)>,
    pub items: Items,
    /// The usual open symbols, and the usual blocked ones.
    usual: [&'static str; 2],
    marks: Vec<char>,
    /// For each byte: 1 if it is open, 0 if it is blocked, and otherwise `SPECIAL`.
    bits: [u32; 256],
}

/// What the caller's list is one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Items {
    Characters,
    Words,
    /// Words, of which the file has one such as `wall`. So other names are cells too.
    Names,
}

/// Set for a byte that is a mark, is unknown or is not ASCII. It lies above the 16 bits of a word.
const SPECIAL: u32 = 1 << 16;

impl<'o> Legend<'o> {
    pub fn new(options: &'o Options, format: Format) -> Self {
        let usual = match format {
            Format::Map => [".GS", "@OTW"],
            Format::Fen => ["", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz*"],
            Format::Maze | Format::List => ["0.SE ", "1#Xx@"],
            _ => ["0.SE", "1#Xx@"],
        };
        // In a position `S` and `E` are pieces, and in a map `S` and `G` are terrain.
        let end_marks = options.end_marks.iter().filter(|_| format != Format::Fen);
        let marks = options.marks.iter().chain(end_marks).copied();
        let marks = marks.filter(|&mark| format != Format::Map || !"GS".contains(mark)).collect();
        let words = options.list.iter().flat_map(|(list, _)| list.split([',', ' ']));
        let words = words.filter(|word| !word.is_empty()).map(|word| (word, number(word)));
        // Among costs, `-1` and `0.5` are never meant to name their digits.
        let is_cost = |(word, value): (&str, Option<f64>)| {
            value.is_some() && word.trim_end_matches('.').contains(['-', '.'])
        };
        let has_cost = options.numbers_are_costs && words.clone().any(is_cost);
        let items = if has_cost { Items::Words } else { Items::Characters };
        Self { options, words: words.collect(), items, usual, marks, bits: [SPECIAL; 256] }
            .tabulated()
    }

    /// The same legend for texts that have cells of several characters.
    pub fn in_words<'a>(&self, texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let occurs = |word| texts.clone().any(|text| text.contains(word));
        let has_name = self.words.iter().any(|&(word, _)| {
            !is_value(word) && word.contains(char::is_alphabetic) && occurs(word)
        });
        let items = if has_name { Items::Names } else { Items::Words };
        Self { items, ..self.clone() }.tabulated()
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
        self.options.list.is_some()
    }

    /// Whether commas or spaces stand between the items of the list, as in `37,38`.
    pub fn is_separated(&self) -> bool {
        self.words.len() > 1
    }

    /// Whether the caller named this very character, in the list or with a cost.
    pub fn names(&self, c: char) -> bool {
        self.lists(c) || self.cost_of(c).is_some()
    }

    fn lists(&self, c: char) -> bool {
        match self.items {
            Items::Characters => self.options.list.iter().any(|(list, _)| list.contains(c)),
            _ => self.words.iter().any(|&(word, _)| symbol_of(word) == Some(c)),
        }
    }

    fn lists_word(&self, word: &str, value: Option<f64>) -> bool {
        self.words.iter().any(|listed| listed.0 == word || value.is_some() && listed.1 == value)
    }

    pub fn cost_of(&self, c: char) -> Option<f64> {
        self.options.cost_of(c.encode_utf8(&mut [0; 4]))
    }

    /// Whether a symbol is one to expect on a board: a usual one, a named one or a mark.
    pub fn knows(&self, c: char) -> bool {
        self.usual(c).is_some() || self.names(c) || self.marks.contains(&c)
    }

    pub fn knows_word(&self, word: &str) -> bool {
        let is_named =
            || self.lists_word(word, number(word)) || self.options.cost_of(word).is_some();
        symbol_of(word).map_or_else(is_named, |c| self.knows(c))
    }

    fn usual(&self, c: char) -> Option<Cell> {
        self.usual
            .iter()
            .position(|side| side.contains(c))
            .map(|at| [Cell::Open, Cell::Blocked][at])
    }

    /// The meaning of a character. Every kind of space is the plain one.
    pub fn get(&self, c: char) -> Option<Cell> {
        match if c.is_whitespace() { ' ' } else { c } {
            _ if is_unprintable(c) => None,
            c if self.marks.contains(&c) => Some(Cell::Mark(c)),
            c => self.decide(self.lists(c), self.cost_of(c), self.usual(c)),
        }
    }

    /// Weighs the list against a symbol's cost and its usual meaning.
    fn decide(&self, is_listed: bool, cost: Option<f64>, usual: Option<Cell>) -> Option<Cell> {
        let among_costs = self.options.numbers_are_costs;
        let is_open = self.options.list.as_ref().map(|list| is_listed == (list.1 == Cell::Open));
        match (cost, is_open) {
            (Some(f64::INFINITY), _) | (None, Some(false)) => Some(Cell::Blocked),
            (Some(_), Some(false)) if is_listed || among_costs => Some(Cell::Blocked),
            (Some(cost), _) => (0.0..COST_LIMIT).contains(&cost).then_some(Cell::Open),
            // Among costs, a list of obstacles only adds to the usual ones.
            (None, Some(true)) if is_listed || !among_costs => Some(Cell::Open),
            (None, _) => usual,
        }
    }

    /// Up to 16 cells as bits, the first lowest and 1 for open; `None` if one needs a closer look.
    #[inline]
    pub fn word(&self, bytes: &[u8]) -> Option<u16> {
        let bits = bytes.iter().enumerate().map(|(i, &byte)| self.bits[usize::from(byte)] << i);
        bits.fold(0, |word, bit| word | bit).try_into().ok()
    }

    /// The meaning of the text of one cell: a character, a number, a boolean or a name.
    #[inline]
    pub fn cell<'a>(&self, word: &'a str) -> Attempt<'a, Cell> {
        if let &[byte] = word.as_bytes()
            && let bit @ (0 | 1) = self.bits[usize::from(byte)]
        {
            return Ok(if bit == 1 { Cell::Open } else { Cell::Blocked });
        }
        symbol_of(word)
            .map_or_else(|| self.long(word), |c| self.get(c))
            .ok_or_else(|| self.refusal(word))
    }

    /// The meaning of a cell of several characters. A list of characters gives one only to a cell
    /// that it cannot be meant to name, such as `255` in `0.`.
    fn long(&self, word: &str) -> Option<Cell> {
        const MISSING: [&str; 7] = ["", "nan", "null", "none", "na", "n/a", "#n/a"];
        let (value, cost) = (number(word), self.options.cost_of(word));
        let (is_listed, is_known) = (self.lists_word(word, value), value.or(cost).is_some());
        let is_signed = self.words.iter().any(|listed| listed.1.is_some_and(|value| value < 0.0));
        let is_cell = match self.items {
            Items::Characters if is_listed || self.is_separated() || is_signed => false,
            Items::Characters if cost.is_some() => self.words.iter().all(|word| word.1.is_none()),
            Items::Characters => is_known && !word.chars().all(|c| self.lists(c)),
            _ if is_listed && word.contains(char::is_alphanumeric) || is_known => true,
            Items::Words => false,
            Items::Names => {
                !word.contains(|c| c == ' ' || is_unprintable(c))
                    && !MISSING.iter().any(|gap| gap.eq_ignore_ascii_case(word))
            }
        };
        self.decide(is_listed, cost, None).filter(|_| is_cell)
    }

    /// Why `word` is no cell.
    #[cold]
    fn refusal<'a>(&self, word: &'a str) -> Fault<'a> {
        let shown = Quoted(word);
        let message = match word.chars().find(|&c| is_unprintable(c) && !is_modifier(c)) {
            Some(char::REPLACEMENT_CHARACTER) => {
                let message = "these bytes are not UTF-8; save the file as UTF-8";
                return Fault::new(word, Cause::Encoding, message);
            }
            Some(c) => format!("the invisible character U+{:04X} is no cell; remove it", c as u32),
            None if word.is_empty() => "a cell is empty; fill it in".to_owned(),
            None if word == "..." => return Fault::cut(word),
            None if is_value(word) || self.options.has_costs() => return self.unknown(word),
            None => format!("{shown} is no cell; write one character, a number, true or false"),
        };
        Fault::malformed(word, message)
    }

    /// The fault of a cell that another legend would give a meaning.
    fn unknown<'a>(&self, word: &'a str) -> Fault<'a> {
        let shown = Quoted(word);
        let [open, blocked] = self.usual.map(|side| side.trim_end().chars().join(" "));
        let why = if self.options.cost_of(word).is_some() {
            format!("{shown} is no cost: one is zero or more, and below 2^53")
        } else if self.options.numbers_are_costs {
            format!("{shown} is no cost: write a number, `.` for 1 or `inf` for a wall")
        } else if self.is_custom() {
            format!("{shown} is no character, no number and not in the list")
        } else {
            format!("unknown symbol {shown}: `{open}` are open and `{blocked}` are blocked")
        };
        let may_be_cost =
            !self.options.has_costs() && (number(word).is_some() || is_infinity(word));
        let fixes = [Fix::Symbols].into_iter().chain(may_be_cost.then_some(Fix::Costs));
        Fault::new(word, Cause::UnknownSymbol, why + "; correct it").or_try(fixes)
    }
}
