//! Nested lists, amid any other text.

use super::ends::Ends;
use super::error::Fault;
use super::layout::{Layout, Line, MAZE};
use super::legend::{Legend, symbol_of};
use super::note::Notes;
use super::rows::{Rows, fill};
use super::text::{Quoted, around, end_of, offset_in};
use super::tokens::{CLOSERS, Kind, OPENERS, Token, Tokens};
use super::{BoardFile, Cause, Format, Topic};
use crate::error::reserve;

/// Three levels make a layered board; the others allow for brackets that only wrap.
const MAX_DEPTH: usize = 8;

pub(super) fn is_list(text: &str, legend: &Legend) -> bool {
    !OPENERS.iter().any(|&c| legend.lists(c)) && opening(text).is_some()
}

pub(super) fn read<'a>(
    text: &'a str,
    legend: &Legend,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<BoardFile, Fault<'a>> {
    let mut lists = Candidates(text);
    let list = lists.next().ok_or_else(Fault::empty)??;
    let file = board(list, legend, layered, notes)?;
    let is_board = |list| board(list, legend, layered, &mut Notes::default()).is_ok();
    if let Some(second) = lists.map_while(Result::ok).find(|&list| is_board(list)) {
        return Err(Fault::malformed(second, "a second board begins here; keep one"));
    }

    let (before, after) = around(text, list);
    check_surroundings(before, after, file.grid().cols(), legend)?;
    Ok(file.with_ends(Ends::beside(text, list, layered, notes)?))
}

/// The text from the first bracket that opens a list of lists or of strings.
fn opening(mut text: &str) -> Option<&str> {
    loop {
        let at = memchr::memchr3(b'[', b'{', b'(', text.as_bytes())?;
        let mut tokens = Tokens::new(&text[at..]);
        let (open, first) = (tokens.next()?, tokens.next()?);
        let after = tokens.rest.trim_start();
        let opens = match (open.text, first.kind) {
            // The parentheses of a call hold other arguments beside the board.
            ("(", Kind::Open) => first.text == "(",
            ("(", Kind::String) => after.starts_with(','),
            ("(", _) => false,
            // The key of an object is no row.
            (_, Kind::String) => !after.starts_with(':'),
            (_, kind) => matches!(kind, Kind::Open | Kind::Call),
        };
        if opens {
            return Some(&text[at..]);
        }
        text = &text[offset_in(text, first.text)..];
    }
}

/// Each list that could be a board, from its first bracket to its last.
struct Candidates<'a>(&'a str);

impl<'a> Iterator for Candidates<'a> {
    type Item = Result<&'a str, Fault<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let text = opening(self.0)?;
            let list = match balanced(text) {
                Ok(list) => list,
                fault => return Some(fault),
            };
            self.0 = &text[list.len()..];
            // What stands before `=` is a type, as in `let grid: [[u8; 3]; 3] = ...`.
            if !self.0.trim_start().starts_with('=') {
                return Some(Ok(list));
            }
        }
    }
}

/// The text up to the partner of its first bracket.
fn balanced(text: &str) -> Result<&str, Fault<'_>> {
    let mut open = Vec::new();
    for Token { kind, text: bracket } in Tokens::new(text) {
        match kind {
            Kind::Open | Kind::Call if open.len() == MAX_DEPTH => {
                let message = format!("lists are nested too deep: the limit is {MAX_DEPTH} levels");
                return Err(Fault::new(bracket, Cause::TooLarge, message));
            }
            Kind::Open | Kind::Call => open.push(bracket),
            Kind::Close => {
                let opener = open.pop().unwrap_or_default();
                if !matches!((opener, bracket), ("[", "]") | ("{", "}") | ("(", ")")) {
                    let message = format!("`{bracket}` does not close `{opener}`; correct one");
                    return Err(Fault::malformed(bracket, message));
                }
                if open.is_empty() {
                    return Ok(&text[..offset_in(text, bracket) + 1]);
                }
            }
            _ => {}
        }
    }
    let message = "this bracket is never closed; check that the board is whole";
    Err(Fault::malformed(open.pop().unwrap_or(text), message))
}

/// A misplaced bracket would otherwise leave rows outside the board, as text to skip.
fn check_surroundings<'a>(
    before: &'a str,
    after: &'a str,
    cols: usize,
    legend: &Legend,
) -> Result<(), Fault<'a>> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let above = before.trim_end_matches(is_gap).strip_suffix(CLOSERS);
    let above = above.and_then(|text| text.rsplit_once(OPENERS)).map(|(_, row)| row);
    let below = after.trim_start_matches(is_gap).strip_prefix(OPENERS);
    let below = below.and_then(|text| text.split_once(CLOSERS)).map(|(row, _)| row);
    let is_row = |row: &&str| {
        let mut cells = Tokens::new(row).filter(|token| token.kind != Kind::Comma);
        cells.clone().count() == cols && cells.all(|cell| legend.knows_word(cell.text))
    };
    // `int grid[1][1] {{0}}` has its size just before it.
    if let Some(row) = above.filter(|_| cols > 1).into_iter().chain(below).find(is_row) {
        return Err(Fault::malformed(row, "this row is outside the board; check the brackets"));
    }
    if let Some(times) = after
        .trim_start_matches(' ')
        .strip_prefix('*')
        .filter(|times| times.trim_start().starts_with(char::is_alphanumeric))
    {
        return Err(Fault::malformed(times, "lists are not multiplied; write out every row"));
    }
    let mut depth = 0usize;
    for bracket in [before, after].iter().flat_map(|text| text.matches(['[', ']', '{', '}'])) {
        let next =
            if bracket.starts_with(OPENERS) { Some(depth + 1) } else { depth.checked_sub(1) };
        let message = "this bracket closes nothing; check the brackets of the board";
        depth = next.ok_or_else(|| Fault::malformed(bracket, message))?;
    }
    Ok(())
}

/// Reads a list whose brackets are balanced.
fn board<'a>(
    list: &'a str,
    legend: &Legend,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<BoardFile, Fault<'a>> {
    let items = Items::new(list);
    let first = items.clone().next()?.ok_or_else(Fault::empty)?;
    let is_row = first.depth == 1 || symbol_of(first.token.text).is_none();
    if first.token.kind == Kind::String && is_row {
        return strings(list, legend, layered, notes);
    }
    fill(list, Format::List, legend, notes, &|rows| walk(items.clone(), layered, rows))
}

fn walk<'a>(mut items: Items<'a>, layered: bool, rows: &mut Rows) -> Result<&'a str, Fault<'a>> {
    // The items from the first cell of this row on, and the last cell read.
    let (mut row, mut last) = (items.clone(), items.tokens.rest);
    loop {
        let here = items.clone();
        let item = items.next()?;
        if item.is_none_or(|item| item.closed > 0) {
            rows.end_row(std::iter::from_fn(|| Some(row.next().ok()??.token.text)), end_of(last))?;
            row = here;
        }
        let Some(item) = item else { return Ok(end_of(last)) };
        if item.closed > 1 {
            item.check_layer(2, layered)?;
            rows.end_layer(end_of(last))?;
        }
        rows.push(item.token.text)?;
        last = item.token.text;
    }
}

/// Reads a list with a string for each row.
fn strings<'a>(
    list: &'a str,
    legend: &Legend,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<BoardFile, Fault<'a>> {
    let (mut items, mut lines, mut first_break) = (Items::new(list), Vec::new(), None);
    while let Some(item) = items.next()? {
        let Token { kind, text } = item.token;
        if kind != Kind::String {
            let message = format!("{} is no row; put each row in quotes", Quoted(text));
            return Err(Fault::malformed(text, message));
        }
        if let Some(escape) = text.matches('\\').next() {
            return Err(Fault::malformed(escape, "escapes are not read; write the symbol itself"));
        }
        if item.closed > 0 {
            item.check_layer(1, true)?;
            first_break.get_or_insert(item);
        }
        reserve(&mut lines, 1)?;
        lines.push(Line { text, after_gap: item.closed > 0 });
    }
    // In `[["..#"], ["..."]]` the inner brackets only wrap.
    if let Some(item) = first_break.filter(|_| !lines[1..].iter().all(|line| line.after_gap)) {
        item.check_layer(1, layered)?;
    }
    if let [first, _, ..] = lines[..]
        && first.text.chars().count() == 1
    {
        notes.add(first.text, Topic::Guessed, "read each string as a row of one cell");
    }
    // Within quotes no space is a margin.
    let layout = match Layout::guess(&lines, legend) {
        Ok(layout @ Layout::Table { .. }) => layout,
        _ => MAZE,
    };
    fill(list, Format::List, legend, notes, &|rows| layout.walk(&lines, 0, layered, rows))
}

/// A cell or a row string.
#[derive(Clone, Copy)]
struct Item<'a> {
    token: Token<'a>,
    depth: usize,
    /// The number of lists that ended since the item before.
    closed: usize,
}

impl<'a> Item<'a> {
    /// Checks an item that begins a layer, where `closed` lists should have ended.
    fn check_layer(self, closed: usize, layered: bool) -> Result<(), Fault<'a>> {
        let (cause, message) = if self.closed > closed {
            (Cause::Malformed, "the lists have more than three dimensions; keep one board")
        } else if !layered {
            (Cause::Layered, "a second layer begins here; read the board as three-dimensional")
        } else {
            return Ok(());
        };
        Err(Fault::new(self.token.text, cause, message))
    }
}

/// The innermost items of a list, which must all lie at one depth.
#[derive(Clone)]
struct Items<'a> {
    tokens: Tokens<'a>,
    /// A bit for each open bracket, the innermost lowest: 1 for a list and 0 for a call.
    brackets: u32,
    depth: Option<usize>,
    last: Kind,
}

impl<'a> Items<'a> {
    fn new(list: &'a str) -> Self {
        Self { tokens: Tokens::new(list), brackets: 0, depth: None, last: Kind::Open }
    }

    fn next(&mut self) -> Result<Option<Item<'a>>, Fault<'a>> {
        let mut closed = 0;
        for token in self.tokens.by_ref() {
            let (at, depth) = (token.text, self.brackets.count_ones() as usize);
            match (std::mem::replace(&mut self.last, token.kind), token.kind) {
                (Kind::Open | Kind::Comma, Kind::Comma) => {
                    return Err(Fault::malformed(at, "a cell or a row is empty; fill it in"));
                }
                (Kind::Open, Kind::Close) => {
                    let cause = if self.depth.is_some() { Cause::Ragged } else { Cause::Empty };
                    return Err(Fault::new(at, cause, "this list is empty; fill in its cells"));
                }
                (_, Kind::Comma) => {}
                // MATLAB's `[[0 1]; [0 0]]`.
                (Kind::Close, Kind::Word) if at == ";" => self.last = Kind::Comma,
                (_, Kind::Open | Kind::Call) => {
                    self.brackets = self.brackets << 1 | u32::from(token.kind == Kind::Open);
                }
                (_, Kind::Close) => {
                    closed += (self.brackets & 1) as usize;
                    self.brackets >>= 1;
                }
                (_, Kind::Word) if at == "..." || at == "…" => return Err(Fault::cut(at)),
                (_, Kind::Word) if at == ";" => {
                    return Err(Fault::malformed(
                        at,
                        "`;` is not read in lists; write out every cell",
                    ));
                }
                _ if depth == *self.depth.get_or_insert(depth) => {
                    return Ok(Some(Item { token, depth, closed }));
                }
                _ => {
                    let message = format!(
                        "{} is not as deep as the first cell; check the brackets",
                        Quoted(at)
                    );
                    return Err(Fault::malformed(at, message));
                }
            }
        }
        Ok(None)
    }
}
