//! Nested lists, amid any other text.

use super::ends::Ends;
use super::error::{Attempt, Fault};
use super::layout::{Layout, Line, MAZE};
use super::legend::Legend;
use super::note::Notes;
use super::rows::{Rows, fill};
use super::symbol::symbol_of;
use super::text::{Quoted, around, end_of, offset_in};
use super::tokens::{CLOSERS, Kind, OPENERS, Token, Tokens};
use super::{BoardFile, Cause, Fix, Format, Topic};

/// Three levels make a layered board; the others allow for brackets that only wrap.
const MAX_DEPTH: usize = 8;

pub(super) fn is_list(text: &str, legend: &Legend) -> bool {
    !OPENERS.iter().any(|&c| legend.names(c)) && opening(text).is_some()
}

pub(super) fn read<'a>(
    text: &'a str,
    legend: &Legend,
    notes: &mut Notes,
) -> Attempt<'a, BoardFile> {
    let list = candidate(text)?.ok_or_else(Fault::empty)?;
    let file = board(list, legend, notes)?;
    let next = |list: &&str| candidate(around(text, list).1).ok()?;
    let is_board = |list: &&str| board(list, legend, &mut Notes::on(list)).is_ok();
    if let Some(second) = std::iter::successors(next(&list), next).find(is_board) {
        return Err(Fault::malformed(second, "a second board begins here; keep one"));
    }

    let (before, after) = around(text, list);
    check_surroundings(before, after, file.grid().cols(), legend)?;
    let ends = Ends::new(legend.options.layered).beside(text, list, notes)?;
    Ok(BoardFile { ends, format: Format::List, ..file })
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

/// The first list that could be a board, from its first bracket to its last.
fn candidate(mut text: &str) -> Attempt<'_, Option<&str>> {
    while let Some(list) = opening(text).map(balanced).transpose()? {
        text = around(text, list).1;
        // What stands before `=` is a type, as in `let grid: [[u8; 3]; 3] = ...`.
        if !text.trim_start().starts_with('=') {
            return Ok(Some(list));
        }
    }
    Ok(None)
}

/// The text up to the partner of its first bracket.
fn balanced(text: &str) -> Attempt<'_, &str> {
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
) -> Attempt<'a, ()> {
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
fn board<'a>(list: &'a str, legend: &Legend, notes: &mut Notes) -> Attempt<'a, BoardFile> {
    let depth = Tokens::new(list).take_while(|token| !token.is_item());
    let depth = depth.filter(|token| token.kind == Kind::Open).count();
    match Tokens::new(list).find(Token::is_item) {
        Some(Token { kind: Kind::String, text }) if depth == 1 || symbol_of(text).is_none() => {
            strings(list, legend, notes)
        }
        _ => fill(std::iter::once(list), legend, notes, &|rows| {
            cells(list, legend.options.layered, rows)
        }),
    }
}

/// Reads a list with a list for each row.
fn cells<'a>(list: &'a str, layered: bool, mut rows: Rows) -> Attempt<'a, BoardFile> {
    let row_from = |at| Tokens::new(&list[at..]).filter(Token::is_item).map(|cell| cell.text);
    // Where the row before this one ended, and the last cell read.
    let (mut above, mut last) = (0, list);
    for_each_item(list, |Token { text, .. }, closed| {
        if let Some(bracket) = closed.first() {
            rows.end_row(row_from(above), end_of(last))?;
            above = offset_in(list, bracket);
        }
        if closed.len() > 1 {
            check_layer(text, closed.len() - 1, layered)?;
            rows.end_layer(end_of(last))?;
        }
        last = text;
        rows.push(text)
    })?;
    rows.end_row(row_from(above), end_of(last))?;
    rows.finish(Format::List, end_of(last))
}

/// Reads a list with a string for each row.
fn strings<'a>(list: &'a str, legend: &Legend, notes: &mut Notes) -> Attempt<'a, BoardFile> {
    let mut lines = Vec::new();
    for_each_item(list, |Token { kind, text }, closed| {
        if kind != Kind::String {
            let message = format!("{} is no row; put each row in quotes", Quoted(text));
            return Err(Fault::malformed(text, message));
        } else if let Some(escape) = text.matches('\\').next() {
            return Err(Fault::malformed(escape, "escapes are not read; write the symbol itself"));
        }
        check_layer(text, closed.len(), true)?;
        Ok(Line { text, after_gap: !closed.is_empty() }.add_to(&mut lines)?)
    })?;
    // In `[["..#"], ["..."]]` the inner brackets only wrap.
    if let Some(line) = lines.iter().find(|line| line.after_gap)
        && !lines[1..].iter().all(|line| line.after_gap)
    {
        check_layer(line.text, 1, legend.options.layered)?;
    }
    if let [first, _, ..] = lines[..]
        && first.text.chars().count() == 1
    {
        notes.add(first.text, Topic::Guessed, "read each string as a row of one cell");
    }
    // Within quotes no space is a margin.
    let table = Layout::guess(&lines, legend).ok().filter(|layout| layout.is_table());
    table.unwrap_or(MAZE).read(&lines, 0, legend, notes)
}

/// Checks a row before which so many lists of rows have `ended`.
fn check_layer(row: &str, ended: usize, layered: bool) -> Attempt<'_, ()> {
    match ended {
        2.. => {
            Err(Fault::malformed(row, "the lists have more than three dimensions; keep one board"))
        }
        1 if !layered => {
            let message = "a second layer begins here; read the board as three-dimensional";
            Err(Fault::new(row, Cause::Layered, message).or_try([Fix::Layered]))
        }
        _ => Ok(()),
    }
}

/// Hands over the innermost items of a list, which must all lie at one depth. With each go the
/// brackets of the lists that ended since the item before.
fn for_each_item<'a>(
    list: &'a str,
    mut take: impl FnMut(Token<'a>, &[&'a str]) -> Attempt<'a, ()>,
) -> Attempt<'a, ()> {
    // A bit for each open bracket, the innermost lowest: 1 for a list and 0 for a call.
    let mut open = 0u32;
    let (mut first_depth, mut last, mut closed) = (None, Kind::Open, Vec::new());
    for token @ Token { kind, text: at } in Tokens::new(list) {
        let fault = |message| Err(Fault::malformed(at, message));
        match (std::mem::replace(&mut last, kind), kind) {
            (Kind::Open | Kind::Comma, Kind::Comma) => {
                return fault("a cell or a row is empty; fill it in");
            }
            (Kind::Open, Kind::Close) => {
                let cause = if first_depth.is_some() { Cause::Ragged } else { Cause::Empty };
                return Err(Fault::new(at, cause, "this list is empty; fill in its cells"));
            }
            (_, Kind::Comma) => {}
            // MATLAB's `[[0 1]; [0 0]]`.
            (Kind::Close, Kind::Word) if at == ";" => last = Kind::Comma,
            (_, Kind::Open | Kind::Call) => open = open << 1 | u32::from(kind == Kind::Open),
            (_, Kind::Close) => {
                closed.extend((open & 1 == 1).then_some(at));
                open >>= 1;
            }
            (_, Kind::Word) if at == "..." || at == "…" => return Err(Fault::cut(at)),
            (_, Kind::Word) if at == ";" => {
                return fault("`;` is not read in lists; write out every cell");
            }
            _ if open.count_ones() == *first_depth.get_or_insert(open.count_ones()) => {
                take(token, &closed)?;
                closed.clear();
            }
            _ => return fault("this is not as deep as the first cell; check the brackets"),
        }
    }
    Ok(())
}
