//! Mazes: packed rows in which a space is a cell, though editors add and remove spaces.

use itertools::Itertools;

use super::layout::Layout;
use super::line::Line;
use super::note::Notes;
use super::options::Options;
use super::rows::check_size;
use super::symbol::{is_prose, may_be_cell};
use super::text::{counted, len, offset_in, symbols};
use super::{Cause, Error, Fix, Format, Result, Topic};

/// Whether the spaces in some packed rows are cells, and not indentation or a slip.
pub(super) fn is_maze(rows: &[Line]) -> bool {
    let texts = || rows.iter().map(|row| row.text);
    let has_space = |row: &str| row.contains(' ') || row.contains('\u{a0}');
    let with_gaps = || texts().filter(|row| has_space(row.trim())).count();
    let is_uneven = || !texts().map(|row| len(row.trim())).all_equal();
    texts().any(has_space)
        && if has_floor(rows) {
            with_gaps() > 1
        } else {
            with_gaps() > 0 || is_bare(rows) || is_uneven()
        }
}

/// Whether the rows have a usual open symbol other than a space.
pub(super) fn has_floor(rows: &[Line]) -> bool {
    rows.iter().any(|row| row.text.contains(['.', '0']))
}

/// Whether some symbols touch, as in no table: three of them, or two where all are walls.
pub(super) fn has_wall(lines: &[Line]) -> bool {
    let least = if is_bare(lines) { 2 } else { 3 };
    let is_wall =
        |word: &str| len(word) >= least && !word.contains(['.', '=']) && !may_be_cell(word);
    drawn(lines).any(|row| Layout::Spaced.cells(row).any(is_wall))
}

/// Whether the rows are one kind of wall and the ends, so that only spaces can be the floor.
pub(super) fn is_bare(lines: &[Line]) -> bool {
    let walls =
        drawn(lines).flat_map(str::chars).filter(|&c| !c.is_whitespace() && !"SE".contains(c));
    let wall = walls.map(|c| if "Xx@+-|".contains(c) { '#' } else { c }).all_equal_value();
    wall.is_ok_and(|wall| wall != '.' && !wall.is_alphanumeric())
}

/// The lines below any words and numbers.
fn drawn<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = &'a str> {
    let is_text = |it: &&str| is_prose(it) || it.contains(char::is_numeric) && !it.contains('#');
    lines.iter().map(|line| line.text).skip_while(is_text)
}

/// Takes off the spaces outside the walls, and gives the width to which short rows are padded.
pub(super) fn outline(rows: &mut [Line], options: &Options, notes: &mut Notes) -> Result<usize> {
    if options.format.is_none() {
        drop_margins(rows, notes)?;
    }
    let width = rows.iter().map(|row| len(row.text)).max().unwrap_or(0);
    let short = || rows.iter().map(|row| row.text).filter(|row| len(row) < width);
    // Padding would make a row of any line.
    let is_text = |row: &Line| {
        is_prose(row.text) || row.text.starts_with(|c: char| c == ';' || c.is_numeric())
    };
    let Some(first) =
        short().next().filter(|_| options.format.is_some() || !rows.iter().any(is_text))
    else {
        return Ok(0);
    };
    if let Some(row) = rows[1..].iter().find(|row| row.after_gap && !options.layered) {
        let message = "the blank line above could be an open row; fill it with spaces or remove it";
        return Err(Error::malformed(row.text, message));
    }
    check_size(first, rows.len() as u64, width as u64)?;
    let padded = counted(short().count(), "short row");
    notes.add(first, Topic::Guessed, format!("padded {padded} with spaces, first this one"));
    Ok(width)
}

/// Spaces that all rows have on one side are a margin if a wall of three or more runs along them.
fn drop_margins(rows: &mut [Line], notes: &mut Notes) -> Result<()> {
    let indents = || rows.iter().map(|row| len(row.text) - len(row.text.trim_start()));
    let reaches = || rows.iter().map(|row| len(row.text.trim_end()));
    let (left, right) = (indents().min().unwrap_or(0), reaches().max().unwrap_or(0));
    let has_right = rows.iter().all(|row| len(row.text) > right);
    let is_walled = rows.len() > 2
        && (left == 0 || indents().all_equal())
        && (!has_right || reaches().all_equal());
    let blank = [rows[0], rows[rows.len() - 1]].into_iter().find(|row| row.text.trim().is_empty());
    if blank.is_some() || (left > 0 || has_right) && !is_walled {
        let message = "the spaces around the walls could be a margin or cells; remove them, or name the format";
        return Err(Error::at(blank.unwrap_or(rows[0]).text, Cause::Ambiguous, message)
            .fix(Fix::Format(Format::Maze)));
    } else if left > 0 || rows.iter().any(|row| len(row.text) > right) {
        notes.add(rows[0].text, Topic::Skipped, "skipped the spaces outside the walls");
        for Line { text, .. } in rows {
            let offset = |col| symbols(text).nth(col).map_or(text.len(), |at| offset_in(text, at));
            *text = &text[offset(left)..offset(right.max(left))];
        }
    }
    Ok(())
}

/// Gives the cause of an unknown symbol, if the first row draws walls between cells: `+--+--+`.
pub(super) fn explain(error: Error, first: &str) -> Error {
    let is_thin = ["+-", "┌─", "╔═"].iter().any(|corner| first.contains(corner));
    let message = "this maze has walls between its cells, and those are not read; \
                   draw each wall as a cell of its own, with `#`";
    if is_thin && error.cause() == Cause::UnknownSymbol {
        Error::at(first, Cause::Unsupported, message)
    } else {
        error
    }
}
