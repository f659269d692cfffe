//! What each symbol means.

use itertools::Itertools;

use super::error::Fault;
use super::prices::{Prices, is_in_range};
use super::text::{Quoted, is_modifier, is_unprintable};
use super::{Cause, Format};

/// What the caller said about symbols.
#[derive(Clone, Debug)]
pub(super) struct Key {
    /// The symbols that were listed and their meaning. All others have the opposite one.
    pub list: Option<(String, Cell)>,
    /// The marks that were asked for, and those of `S` and `E` that are still in use.
    pub marks: Vec<char>,
    pub end_marks: Vec<char>,
    pub prices: Prices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Blocked,
    Mark(char),
}

/// The meanings of the symbols in one file.
///
/// A layout only asks which symbols to expect, to tell a row from a title. Meanings are asked for
/// afterwards, by `Rows`.
#[derive(Clone, Debug)]
pub(super) struct Legend<'k> {
    list: Option<(&'k str, Cell)>,
    /// The list between its commas and spaces, each word with its value if it is a number.
    words: Vec<(&'k str, Option<f64>)>,
    /// Whether the list is taken as `words`, not as characters.
    in_words: bool,
    /// Whether the file's cells are names such as `wall`, so that other names are cells too.
    has_names: bool,
    usual_open: &'static str,
    usual_blocked: &'static str,
    marks: Vec<char>,
    pub prices: &'k Prices,
    /// For each byte: 1 if it is open, 0 if it is blocked, and otherwise `SPECIAL`.
    bits: [u32; 256],
}

/// Set for a byte that is a mark, is unknown or is not ASCII. It lies above the 16 bits of a word.
const SPECIAL: u32 = 1 << 16;

impl<'k> Legend<'k> {
    pub fn new(key: &'k Key, format: Format) -> Self {
        let (usual_open, usual_blocked) = match format {
            Format::Map => (".GS", "@OTW"),
            Format::Fen => ("", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz*"),
            Format::Maze | Format::List => ("0.SE ", "1#Xx@"),
            _ => ("0.SE", "1#Xx@"),
        };
        // In a position `S` and `E` are pieces, and in a map `S` and `G` are terrain.
        let marks = key.marks.iter().chain(key.end_marks.iter().filter(|_| format != Format::Fen));
        let marks = marks.filter(|&&mark| format != Format::Map || !"GS".contains(mark));
        let list = key.list.as_ref().map(|(list, cell)| (list.as_str(), *cell));
        let words = list.iter().flat_map(|(list, _)| list.split([',', ' ']));
        let words = words.filter(|word| !word.is_empty()).map(|word| (word, number(word)));
        let words = words.collect_vec();
        // Among costs, `-1` and `0.5` are never meant to name their digits.
        let is_long = |&(word, value): &(&str, Option<f64>)| {
            value.is_some() && word.trim_end_matches('.').contains(['-', '.'])
        };
        Self {
            list,
            in_words: key.prices.has_numbers && words.iter().any(is_long),
            words,
            prices: &key.prices,
            has_names: false,
            usual_open,
            usual_blocked,
            marks: marks.copied().collect(),
            bits: [SPECIAL; 256],
        }
        .tabulated()
    }

    /// The same legend for a text that has cells of several characters.
    pub fn in_words(&self, text: &str) -> Self {
        let has_names = self.words.iter().any(|&(word, _)| !is_value(word) && text.contains(word));
        Self { in_words: true, has_names, ..self.clone() }.tabulated()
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
        self.list.is_some()
    }

    /// Whether commas or spaces stand between the items of the list, as in `37,38`.
    pub fn is_separated(&self) -> bool {
        self.words.len() > 1
    }

    /// The list, if it could be one number or several digits: `12`.
    pub fn lone_number(&self) -> Option<&'k str> {
        let &[(word, Some(_))] = &self.words[..] else { return None };
        Some(word).filter(|word| !self.in_words && symbol_of(word).is_none())
    }

    /// Whether the caller named this very character.
    pub fn lists(&self, c: char) -> bool {
        self.lists_char(c) || !c.is_ascii_digit() && self.prices.of_char(c).is_some()
    }

    fn lists_char(&self, c: char) -> bool {
        match self.in_words {
            true => self.words.iter().any(|&(word, _)| symbol_of(word) == Some(c)),
            false => self.list.is_some_and(|(list, _)| list.contains(c)),
        }
    }

    fn lists_word(&self, word: &str, value: Option<f64>) -> bool {
        self.words.iter().any(|listed| listed.0 == word || value.is_some() && listed.1 == value)
    }

    /// Whether a symbol is one to expect on a board: a usual one, a listed one or a mark.
    pub fn knows(&self, c: char) -> bool {
        self.usual_open.contains(c)
            || self.usual_blocked.contains(c)
            || self.lists_char(c)
            || self.prices.of_char(c).is_some()
            || self.marks.contains(&c)
    }

    pub fn knows_word(&self, word: &str) -> bool {
        let is_named = || self.lists_word(word, number(word)) || self.prices.of(word).is_some();
        symbol_of(word).map_or_else(is_named, |c| self.knows(c))
    }

    /// Whether a text is a cell, expected or among "all others".
    pub fn accepts(&self, word: &str) -> bool {
        let is_other = || self.is_custom() && number(word).is_some() || self.knows_word(word);
        symbol_of(word).map_or_else(is_other, |c| self.get(c).is_some())
    }

    /// The meaning of a character. Every kind of space is the plain one.
    pub fn get(&self, c: char) -> Option<Cell> {
        match if c.is_whitespace() { ' ' } else { c } {
            _ if is_unprintable(c) => None,
            c if self.marks.contains(&c) => Some(Cell::Mark(c)),
            c if self.is_priced(c) => self.by_cost(self.prices.of_char(c)?, self.lists_char(c)),
            c if self.overrules(self.lists_char(c)) => self.by_list(self.lists_char(c)),
            c if self.usual_open.contains(c) => Some(Cell::Open),
            c => self.usual_blocked.contains(c).then_some(Cell::Blocked),
        }
    }

    pub fn is_priced(&self, c: char) -> bool {
        self.prices.of_char(c).is_some()
    }

    /// Whether the list decides about a symbol. Among costs, a list of obstacles only adds to the
    /// usual ones.
    fn overrules(&self, is_listed: bool) -> bool {
        self.list
            .is_some_and(|(_, cell)| is_listed || cell == Cell::Open || !self.prices.has_numbers)
    }

    /// The meaning of a symbol that has a cost.
    fn by_cost(&self, cost: f64, is_listed: bool) -> Option<Cell> {
        let is_ruled_out = (is_listed || self.prices.has_numbers)
            && self.by_list(is_listed) == Some(Cell::Blocked);
        match is_ruled_out || cost == f64::INFINITY {
            true => Some(Cell::Blocked),
            false => is_in_range(cost).then_some(Cell::Open),
        }
    }

    fn by_list(&self, is_listed: bool) -> Option<Cell> {
        let (_, listed) = self.list?;
        Some(if is_listed == (listed == Cell::Open) { Cell::Open } else { Cell::Blocked })
    }

    /// Up to 16 cells as bits, the first lowest and 1 for open; `None` if one needs a closer look.
    #[inline]
    pub fn word(&self, bytes: &[u8]) -> Option<u16> {
        let bits = bytes.iter().enumerate().map(|(i, &byte)| self.bits[usize::from(byte)] << i);
        bits.fold(0, |word, bit| word | bit).try_into().ok()
    }

    /// The meaning of the text of one cell: a character, a number, a boolean or a name.
    #[inline]
    pub fn cell<'a>(&self, word: &'a str) -> Result<Cell, Fault<'a>> {
        if let &[byte] = word.as_bytes()
            && let bit @ (0 | 1) = self.bits[usize::from(byte)]
        {
            return Ok(if bit == 1 { Cell::Open } else { Cell::Blocked });
        }
        symbol_of(word)
            .map_or_else(|| self.long(word), |c| self.get(c))
            .ok_or_else(|| self.refusal(word))
    }

    /// The meaning of a cell of several characters. A list of characters gives one only to a
    /// number that it cannot be meant to name, such as `255` in `0.`.
    fn long(&self, word: &str) -> Option<Cell> {
        const MISSING: [&str; 6] = ["nan", "null", "none", "na", "n/a", "#n/a"];
        let value = number(word);
        let is_listed = self.lists_word(word, value);
        if let Some(cost) = self.prices.of(word) {
            // The cell shows that a list of numbers is one of words.
            let is_misread = self.prices.has_numbers
                && value.is_some()
                && !self.in_words
                && self.words.iter().any(|(_, listed)| listed.is_some());
            return self.by_cost(cost, is_listed).filter(|_| !is_misread);
        }
        let is_cell = if self.in_words {
            let is_name = !word.is_empty() && !word.contains(|c| c == ' ' || is_unprintable(c));
            let is_missing = || MISSING.iter().any(|gap| gap.eq_ignore_ascii_case(word));
            is_listed || value.is_some() || self.has_names && is_name && !is_missing()
        } else {
            let may_be_named =
                is_listed || self.is_separated() || word.chars().all(|c| self.lists(c));
            value.is_some() && !may_be_named
        };
        self.by_list(is_listed).filter(|_| is_cell && self.overrules(is_listed))
    }

    /// Why `word` is no cell.
    #[cold]
    pub fn refusal<'a>(&self, word: &'a str) -> Fault<'a> {
        let shown = Quoted(word);
        let message = match word.chars().find(|&c| is_unprintable(c) && !is_modifier(c)) {
            Some(char::REPLACEMENT_CHARACTER) => {
                let message = "these bytes are not UTF-8; save the file as UTF-8";
                return Fault::new(word, Cause::Encoding, message);
            }
            Some(c) => format!("the invisible character U+{:04X} is no cell; remove it", c as u32),
            None if word.is_empty() => "a cell is empty; fill it in".to_owned(),
            None if word == "..." => return Fault::cut(word),
            None if self.prices.of(word).is_some_and(|cost| !is_in_range(cost)) => {
                let message =
                    format!("{shown} is no cost: one is zero or more, and below 2^53; correct it");
                return Fault::new(word, Cause::UnknownSymbol, message);
            }
            None if self.prices.has_numbers => {
                let message = format!(
                    "{shown} is no cost: write a number, `.` for 1 or `inf` for a wall; correct it"
                );
                return Fault::new(word, Cause::UnknownSymbol, message);
            }
            None if self.is_custom() && !self.in_words => {
                return Fault::new(word, Cause::UnknownSymbol, format!("{shown} is no character"));
            }
            None if !is_value(word) => {
                format!("{shown} is no cell; write one character, a number, true or false")
            }
            None => {
                let [open, blocked] = [self.usual_open, self.usual_blocked]
                    .map(|list| list.trim_end().chars().join(" "));
                let message = format!(
                    "unknown symbol {shown}: `{open}` are open and `{blocked}` are blocked; \
                     correct it"
                );
                return Fault::new(word, Cause::UnknownSymbol, message);
            }
        };
        Fault::malformed(word, message)
    }
}

/// Whether a text could be a cell in any legend.
pub(super) fn is_value(word: &str) -> bool {
    symbol_of(word).is_some() || number(word).is_some()
}

/// The one character that a cell's text stands for: `true` and `1.0` are `1`.
pub(super) fn symbol_of(word: &str) -> Option<char> {
    if let Ok(c) = word.trim_end_matches(is_modifier).chars().exactly_one() {
        Some(c)
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        None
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
