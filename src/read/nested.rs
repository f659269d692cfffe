//! Nested lists, amid any other text.

use super::ends::{Ends, is_among, side, value_of, words};
use super::layout::Layout;
use super::legend::Legend;
use super::line::{Line, sample};
use super::maze;
use super::note::Notes;
use super::options::Options;
use super::rows::Rows;
use super::sheet::Sheet;
use super::symbol::{Symbol, may_be_cell};
use super::text::{Quoted, around, end_of, len, offset_in};
use super::tokens::{CLOSERS, Kind, OPENERS, Token, Tokens};
use super::{BoardFile, Cause, Error, Fix, Format, Result};
use crate::error::reserve;

/// Three levels make a layered board; the others allow for brackets that only wrap.
const MAX_DEPTH: usize = 8;

/// The names of a board, of a list of the cells that block, and of a size.
const BOARDS: [&str; 5] = ["grid", "board", "maze", "map", "cells"];
const WALLS: [&str; 4] = ["walls", "obstacles", "blocked", "blocks"];
const SIZES: [&str; 7] = ["size", "shape", "width", "height", "rows", "cols", "columns"];

pub(super) fn is_list(text: &str) -> bool {
    !matches!(candidate(text), Ok(None))
}

pub(super) fn read(text: &str, options: &Options, notes: &mut Notes) -> Result<BoardFile> {
    let symbols = Legend::new(options, Format::Packed, text);
    if options.format.is_none() && OPENERS.iter().any(|&c| symbols.lists(Symbol::Char(c))) {
        let message = "the brackets could make lists or be cells; name the format";
        return Err(Error::new(Cause::Ambiguous, message).fix(Fix::Format(Format::Packed)));
    }
    let message = "found no nested lists; write the board like [[0, 1], [0, 0]]";
    let (name, list) = candidate(text)?.ok_or_else(|| Error::new(Cause::Malformed, message))?;
    let (before, after) = around(text, list);
    let check = |name, list, beside| {
        options.format.map_or_else(|| check_not_walls(name, list, beside), |_| Ok(()))
    };
    check(name, list, [before, after])?;
    let file = board(list, options)?;
    let mut rest = after;
    while let Ok(Some((name, other))) = candidate(rest) {
        check(name, other, [""; 2])?;
        if board(other, options).is_ok() {
            return Err(Error::malformed(other, "a second board begins here; keep one"));
        }
        rest = around(rest, other).1;
    }
    let legend = Legend::new(options, Format::List, list);
    check_surroundings(before, after, file.grid().cols(), &legend)?;
    let ends = Ends::new(options.layered).beside(text, list, notes)?;
    Ok(BoardFile { ends, format: Format::List, ..file })
}

/// Refuses a list of coordinates: pairs that are called walls, or that stand beside a size.
fn check_not_walls(name: &str, list: &str, beside: [&str; 2]) -> Result<()> {
    let has_size = beside
        .iter()
        .any(|text| words(text).any(|it| is_among(it, &SIZES) && value_of(text, it).is_some()));
    let numbers = first_row(list).filter(|cell| cell.ends_with(char::is_numeric)).count();
    if numbers == 2 && (is_among(name, &WALLS) || has_size && !is_among(name, &BOARDS)) {
        let message =
            "this lists the cells that block, and is no board; save it with a cell a line";
        return Err(Error::at(list, Cause::Unsupported, message).fix(Fix::ListOfWalls));
    }
    Ok(())
}

/// The items before the first closing bracket.
fn first_row(list: &str) -> impl Iterator<Item = &str> {
    let row = Tokens::new(list).take_while(|token| token.kind != Kind::Close);
    row.filter(Token::is_item).map(|token| token.text)
}

/// The brackets that are open at the first item.
fn depth(list: &str) -> usize {
    Tokens::new(list)
        .take_while(|token| !token.is_item())
        .filter(|token| token.kind == Kind::Open)
        .count()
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

/// The first list that could be a board, from its first bracket to its last, with the word before it.
fn candidate(mut text: &str) -> Result<Option<(&str, &str)>> {
    while let Some(list) = opening(text).map(balanced).transpose()? {
        let (before, after) = around(text, list);
        let name = words(before).next_back().unwrap_or_default();
        text = after;
        let is_end = depth(list) == 1 && side(name).is_some();
        // What stands before `=` is a type, as in `let grid: [[u8; 3]; 3] = ...`.
        if !is_end && !text.trim_start().starts_with('=') {
            return Ok(Some((name, list)));
        }
    }
    Ok(None)
}

/// The text up to the partner of its first bracket.
fn balanced(text: &str) -> Result<&str> {
    let mut open = Vec::new();
    for Token { kind, text: bracket } in Tokens::new(text) {
        match kind {
            Kind::Open | Kind::Call if open.len() == MAX_DEPTH => {
                let message = format!("lists are nested too deep: the limit is {MAX_DEPTH} levels");
                return Err(Error::at(bracket, Cause::TooLarge, message));
            }
            Kind::Open | Kind::Call => open.push(bracket),
            Kind::Close => {
                let opener = open.pop().unwrap_or_default();
                if !matches!((opener, bracket), ("[", "]") | ("{", "}") | ("(", ")")) {
                    let message = format!("`{bracket}` does not close `{opener}`; correct one");
                    return Err(Error::malformed(bracket, message));
                }
                if open.is_empty() {
                    return Ok(&text[..offset_in(text, bracket) + 1]);
                }
            }
            _ => {}
        }
    }
    let message = "this bracket is never closed; check that the board is whole";
    Err(Error::malformed(open.pop().unwrap_or(text), message))
}

/// A misplaced bracket would otherwise leave rows outside the board, as text to skip.
fn check_surroundings(before: &str, after: &str, cols: usize, legend: &Legend) -> Result<()> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let above = before.trim_end_matches(is_gap).strip_suffix(CLOSERS);
    let above = above.and_then(|text| text.rsplit_once(OPENERS)).map(|(_, row)| row);
    let below = after.trim_start_matches(is_gap).strip_prefix(OPENERS);
    let below = below.and_then(|text| text.split_once(CLOSERS)).map(|(row, _)| row);
    let is_row = |row: &&str| {
        let mut cells = Tokens::new(row).filter(|token| token.kind != Kind::Comma);
        cells.clone().count() == cols && cells.all(|cell| legend.knows(cell.text))
    };
    // `int grid[1][1] {{0}}` has its size just before it.
    if let Some(row) = above.filter(|_| cols > 1).into_iter().chain(below).find(is_row) {
        return Err(Error::malformed(row, "this row is outside the board; check the brackets"));
    }
    if let Some(times) = after
        .trim_start_matches(' ')
        .strip_prefix('*')
        .filter(|times| times.trim_start().starts_with(char::is_alphanumeric))
    {
        return Err(Error::malformed(times, "lists are not multiplied; write out every row"));
    }
    let mut depth = 0usize;
    for bracket in [before, after].iter().flat_map(|text| text.matches(['[', ']', '{', '}'])) {
        let next =
            if bracket.starts_with(OPENERS) { Some(depth + 1) } else { depth.checked_sub(1) };
        let message = "this bracket closes nothing; check the brackets of the board";
        depth = next.ok_or_else(|| Error::malformed(bracket, message))?;
    }
    Ok(())
}

/// Reads a list whose brackets are balanced.
fn board(list: &str, options: &Options) -> Result<BoardFile> {
    let legend = Legend::new(options, Format::List, list);
    // In `[["0", "12"], ...]` the strings are cells, and in `[["..#"], ...]` they are rows.
    let is_beside_others =
        first_row(list).nth(1).is_some() && depth(list) > 1 + usize::from(options.layered);
    let is_cell =
        |text| len(text) == 1 || is_beside_others && (may_be_cell(text) || text.is_empty());
    match Tokens::new(list).find(Token::is_item) {
        Some(Token { kind: Kind::String, text }) if depth(list) == 1 || !is_cell(text) => {
            strings(list, options)
        }
        _ => cells(list, options.layered, Rows::new(&legend)),
    }
}

/// Reads a list with a list for each row.
fn cells(list: &str, layered: bool, mut rows: Rows) -> Result<BoardFile> {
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
fn strings(list: &str, options: &Options) -> Result<BoardFile> {
    let mut lines = Vec::new();
    for_each_item(list, |Token { kind, text }, closed| {
        if kind != Kind::String {
            let message = format!("{} is no row; put each row in quotes", Quoted(text));
            return Err(Error::malformed(text, message));
        } else if let Some(escape) = text.matches('\\').next() {
            return Err(Error::malformed(escape, "escapes are not read; write the symbol itself"));
        }
        check_layer(text, closed.len(), true)?;
        reserve(&mut lines, 1)?;
        lines.push(Line { text, number: 0, after_gap: !closed.is_empty() });
        Ok(())
    })?;
    // In `[["..#"], ["..."]]` the inner brackets only wrap.
    if let Some(line) = lines.iter().find(|line| line.after_gap)
        && !lines[1..].iter().all(|line| line.after_gap)
    {
        check_layer(line.text, 1, options.layered)?;
    }
    // Within quotes no space is a margin.
    let layout = match Layout::of(sample(&lines)) {
        Layout::Spaced if !maze::has_floor(&lines) && !list.contains(char::is_numeric) => {
            Layout::Packed
        }
        Layout::Separated { separator: '|', .. } => Layout::Packed,
        layout => layout,
    };
    let sheet = Sheet::whole(lines, layout);
    sheet.read(&Legend::new(options, sheet.format, list))
}

/// Checks a row before which so many lists of rows have `ended`.
fn check_layer(row: &str, ended: usize, layered: bool) -> Result<()> {
    match ended {
        2.. => {
            Err(Error::malformed(row, "the lists have more than three dimensions; keep one board"))
        }
        1 if !layered => {
            let message = "a second layer begins here; read the board as three-dimensional";
            Err(Error::at(row, Cause::Layered, message).fix(Fix::Layered))
        }
        _ => Ok(()),
    }
}

/// Hands over the innermost items of a list, which must all lie at one depth. With each go the
/// brackets of the lists that ended since the item before.
fn for_each_item<'a>(
    list: &'a str,
    mut take: impl FnMut(Token<'a>, &[&'a str]) -> Result<()>,
) -> Result<()> {
    // A bit for each open bracket, the innermost lowest: 1 for a list and 0 for a call.
    let mut open = 0u32;
    let (mut first_depth, mut last, mut closed) = (None, Kind::Open, Vec::new());
    for token @ Token { kind, text: at } in Tokens::new(list) {
        let fault = |message| Err(Error::malformed(at, message));
        match (std::mem::replace(&mut last, kind), kind) {
            (Kind::Open | Kind::Comma, Kind::Comma) => {
                return fault("a cell or a row is empty; fill it in");
            }
            (Kind::Open, Kind::Close) => {
                let cause = if first_depth.is_some() { Cause::Ragged } else { Cause::Empty };
                return Err(Error::at(at, cause, "this list is empty; fill in its cells"));
            }
            (_, Kind::Comma) => {}
            // MATLAB's `[[0 1]; [0 0]]`.
            (Kind::Close, Kind::Word) if at == ";" => last = Kind::Comma,
            (_, Kind::Open | Kind::Call) => open = open << 1 | u32::from(kind == Kind::Open),
            (_, Kind::Close) => {
                closed.extend((open & 1 == 1).then_some(at));
                open >>= 1;
            }
            (_, Kind::Word) if at == "..." || at == "…" => return Err(Error::cut(at)),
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
