//! Step 4 for text: what each symbol means.

use itertools::Itertools;

use super::options::{Options, items};
use super::symbol::{Symbol, has_thousands, is_missing, number};
use super::text::{Quoted, is_modifier, is_unprintable};
use super::{Cause, Error, Fix, Format};

/// From here on a float no longer tells one whole number from the next.
const COST_LIMIT: f64 = (1u64 << 53) as f64;

/// The usual open symbols, and the usual walls.
type Usual = [&'static str; 2];
const PLAIN: Usual = ["0.SE", "1#Xx@"];
const WITH_SPACE: Usual = ["0.SE ", "1#Xx@"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    /// Open, at this cost.
    Open(f64),
    Blocked,
    Mark(char, f64),
    /// An unusual symbol, open only because the list of obstacles leaves it out.
    Unlisted,
    /// A usual wall other than `#`, which blocks though that list leaves it out.
    UnlistedWall,
}

/// The meanings of the symbols in one file.
#[derive(Debug)]
pub(super) struct Legend<'o> {
    pub options: &'o Options,
    usual: Usual,
    marks: Vec<char>,
    open: Vec<Symbol<'o>>,
    blocked: Vec<Symbol<'o>>,
    costs: Vec<(Symbol<'o>, f64)>,
}

impl<'o> Legend<'o> {
    /// The legend of the cells in `text`, which are written in this format.
    pub fn new(options: &'o Options, format: Format, text: &str) -> Self {
        let usual = match format {
            Format::Map => [".GS", "@OTW"],
            Format::Fen => ["", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz*"],
            Format::Maze | Format::List => WITH_SPACE,
            _ => PLAIN,
        };
        // In a position `S` and `E` are pieces, and in a map `S` and `G` are terrain.
        let end_marks = options.end_marks.iter().filter(|_| format != Format::Fen);
        let marks = options.marks.iter().chain(end_marks).copied();
        let marks = marks.filter(|&mark| format != Format::Map || !"GS".contains(mark)).collect();
        let has_words = matches!(format, Format::Table | Format::List);
        let [open, blocked] = [&options.open, &options.blocked].map(|list| {
            listed(list.as_deref().unwrap_or_default(), has_words.then_some(text), options)
        });
        let costs = options.costs.iter().map(|(text, cost)| (Symbol::of(text), *cost)).collect();
        Self { options, usual, marks, open, blocked, costs }
    }

    /// Whether a symbol is one to expect on a board: a usual one, a named one, a cost or a mark.
    pub fn knows(&self, text: &str) -> bool {
        let symbol = Symbol::of(text);
        self.usual(symbol).or(self.mark(symbol)).is_some()
            || self.lists(symbol)
            || self.cost(symbol).is_some()
    }

    pub fn lists(&self, symbol: Symbol<'_>) -> bool {
        self.open.contains(&symbol) || self.blocked.contains(&symbol)
    }

    /// The meaning of the text of one cell, if it has one.
    pub fn get(&self, text: &str) -> Option<Cell> {
        match Symbol::of(text) {
            Symbol::Char(c) if is_unprintable(c) => None,
            symbol => self.mark(symbol).or_else(|| self.unmarked(symbol)),
        }
    }

    /// Whether a character blocks when it is no mark.
    pub fn blocks(&self, c: char) -> bool {
        matches!(self.unmarked(Symbol::Char(c)), Some(Cell::Blocked | Cell::UnlistedWall))
    }

    fn mark(&self, symbol: Symbol<'_>) -> Option<Cell> {
        let mark = self.marks.iter().find(|&&mark| symbol == Symbol::Char(mark))?;
        Some(Cell::Mark(*mark, self.cost(symbol).filter(is_cost).unwrap_or(1.0)))
    }

    fn unmarked(&self, symbol: Symbol<'_>) -> Option<Cell> {
        let Options { open, blocked, numbers_are_costs, .. } = self.options;
        let (is_open, cost) = (self.open.contains(&symbol), self.cost(symbol));
        let blocks_the_rest = open.is_some() && blocked.is_none();
        let has_named_cost = || self.costs.iter().any(|(other, _)| *other == symbol);
        if self.blocked.contains(&symbol) {
            (!is_open).then_some(Cell::Blocked)
        } else if cost == Some(f64::INFINITY) {
            Some(Cell::Blocked)
        } else if is_open || cost.is_some() && (!blocks_the_rest || has_named_cost()) {
            Some(cost.unwrap_or(1.0)).filter(is_cost).map(Cell::Open)
        } else if symbol == Symbol::Word("") {
            (blocked.is_some() && !numbers_are_costs).then_some(Cell::Open(1.0))
        } else if matches!(symbol, Symbol::Word(word) if !self.is_name(word)) {
            None
        } else if blocks_the_rest {
            Some(Cell::Blocked)
        } else if blocked.is_some() && !numbers_are_costs {
            self.beside_obstacles(symbol)
        } else {
            self.usual(symbol)
        }
    }

    /// The meaning of a symbol that a list of obstacles leaves out.
    fn beside_obstacles(&self, symbol: Symbol<'_>) -> Option<Cell> {
        let adds_to_usual =
            |&it: &Symbol<'_>| matches!(it, Symbol::Char(_)) && self.usual(it).is_none();
        let is_floor = |it: &Symbol<'_>| {
            matches!(it, Symbol::Char('.' | ' ' | '0')) && self.usual(*it).is_some()
        };
        // To list a usual wall as open only makes an exception. To list more is to list all.
        let opens_the_rest = || self.open.iter().all(|&it| self.usual(it) == Some(Cell::Blocked));
        match self.usual(symbol) {
            Some(Cell::Blocked) if symbol == Symbol::Char('#') => {
                Some(if self.blocked.iter().any(is_floor) {
                    Cell::Open(1.0)
                } else {
                    Cell::Blocked
                })
            }
            Some(Cell::Blocked) if self.blocked.iter().all(adds_to_usual) => {
                Some(Cell::UnlistedWall)
            }
            Some(_) => Some(Cell::Open(1.0)),
            None => opens_the_rest().then_some(Cell::Unlisted),
        }
    }

    /// Whether a word is a cell. Words are, once a list names one that the file has.
    fn is_name(&self, word: &str) -> bool {
        self.open.iter().chain(&self.blocked).any(|it| matches!(it, Symbol::Word(_)))
            && !is_missing(word)
            && word.contains(char::is_alphabetic)
            && !word.contains(|c| c == ' ' || is_unprintable(c))
    }

    /// It may be infinite, or out of range.
    fn cost(&self, symbol: Symbol<'_>) -> Option<f64> {
        let named = self.costs.iter().rfind(|(other, _)| *other == symbol).map(|&(_, cost)| cost);
        named.or(symbol.value().filter(|_| self.options.numbers_are_costs))
    }

    fn usual(&self, symbol: Symbol<'_>) -> Option<Cell> {
        let Symbol::Char(c) = symbol else { return None };
        let side = self.usual.iter().position(|side| side.contains(c))?;
        Some([Cell::Open(1.0), Cell::Blocked][side])
    }

    /// Why a text is no cell.
    #[cold]
    pub fn refusal(&self, text: &str) -> Error {
        let (shown, symbol) = (Quoted(text), Symbol::of(text));
        let is_word = matches!(symbol, Symbol::Word(_));
        let unknown = |why: String, fix| Error::at(text, Cause::UnknownSymbol, why).fix(fix);
        let message = match text.chars().find(|&c| is_unprintable(c) && !is_modifier(c)) {
            Some('\0' | char::REPLACEMENT_CHARACTER) => {
                let message = "these bytes are not text in UTF-8; save the file as UTF-8";
                return Error::at(text, Cause::Encoding, message);
            }
            _ if is_word && has_thousands(text) => return Error::thousands(text),
            Some(c) => format!("the invisible character U+{:04X} is no cell; remove it", c as u32),
            None if text == "..." => return Error::cut(text),
            None if text.is_empty() && self.options.numbers_are_costs => {
                "a cell has no cost; fill it in".to_owned()
            }
            None if text.is_empty() => {
                let message = "a cell is empty; fill it in, or name the obstacles to open it";
                return Error::malformed(text, message).fix(Fix::Obstacles);
            }
            None if self.open.contains(&symbol) && self.blocked.contains(&symbol) => {
                format!("{shown} is listed as open and as blocked; keep one")
            }
            None if self.options.numbers_are_costs || self.cost(symbol).is_some() => {
                let why = "is no cost, as one is zero or more and below 2^53";
                let fix = "correct it, or list it as an obstacle";
                return unknown(format!("{shown} {why}; {fix}"), Fix::Obstacles);
            }
            None if is_word => {
                format!("{shown} is no cell; write one character, a number, true or false")
            }
            None => {
                let [open, blocked] = self.usual.map(|side| side.trim_end().chars().join(" "));
                let usual = format!("`{open}` are open and `{blocked}` are blocked");
                let fix = if symbol.value().is_some() { Fix::SymbolsOrCosts } else { Fix::Symbols };
                return unknown(format!("unknown symbol {shown}: {usual}; say what it is"), fix);
            }
        };
        Error::malformed(text, message)
    }
}

fn is_cost(cost: &f64) -> bool {
    (0.0..COST_LIMIT).contains(cost)
}

/// The symbols of a list. Each character is one, unless the file has `words` for cells: then a
/// number is one, and so is a word that the file has.
fn listed<'o>(list: &'o str, words: Option<&str>, options: &Options) -> Vec<Symbol<'o>> {
    let is_whole = |item: &str| {
        let is_number = number(item).is_some() && item.ends_with(|c: char| c.is_ascii_digit());
        match words {
            Some(text) => is_number || item.contains(char::is_alphabetic) && text.contains(item),
            // Among costs, `-1` and `0.5` are never meant to name their digits.
            None => is_number && options.numbers_are_costs && item.contains(['-', '.']),
        }
    };
    let mut symbols = Vec::new();
    for item in items(list) {
        match is_whole(item) {
            true => symbols.push(Symbol::of(item)),
            false => symbols.extend(item.chars().filter(|&c| !is_modifier(c)).map(Symbol::Char)),
        }
    }
    // Between two items a comma only separates, and so does a space unless it can be a cell.
    let has_comma = list.starts_with(',') || list.ends_with(',');
    let has_space = list.trim() != list || words.is_none() && list.replace(", ", "").contains(' ');
    symbols.extend(has_comma.then_some(Symbol::Char(',')));
    symbols.extend(has_space.then_some(Symbol::Char(' ')));
    symbols
}
