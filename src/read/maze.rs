//! Where a maze begins and ends: spaces are its cells, but editors add and remove them.

use rustc_hash::FxHashSet;

use super::error::{Attempt, Fault};
use super::layout::{Layout, Line, MAZE};
use super::legend::Legend;
use super::note::Notes;
use super::options::Cell;
use super::rows::check_size;
use super::symbol::is_prose;
use super::text::{counted, is_filler, offset_in, symbols};
use super::{Fix, Format, Topic};

/// The width of some rows without the spaces at their ends.
pub(super) fn reach(rows: &[Line]) -> usize {
    rows.iter().map(|row| len(row.text.trim_end())).max().unwrap_or(0)
}

fn len(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { symbols(row).count() }
}

/// Takes off any margins, and gives the layout that pads the short rows.
pub(super) fn outline<'a>(
    rows: &mut [Line<'a>],
    legend: &Legend,
    notes: &mut Notes,
) -> Attempt<'a, Layout> {
    let (is_named, layered) = (legend.options.format.is_some(), legend.options.layered);
    if !is_named {
        drop_margins(rows, notes)?;
    }
    let width = rows.iter().map(|row| len(row.text)).max().unwrap_or(0);
    let short = || rows.iter().map(|row| row.text).filter(|row| len(row) < width);
    let Some(first) = short().next() else { return Ok(MAZE) };
    if !is_named && !has_lost_spaces(rows, width, legend) {
        return Ok(MAZE);
    }
    if let Some(row) = rows[1..].iter().find(|row| row.after_gap && !layered) {
        let message = "the blank line above could be an open row; fill it with spaces or remove it";
        return Err(Fault::malformed(row.text, message));
    }
    check_size(first, rows.len() as u64, width as u64)?;
    let padded = counted(short().count(), "short row");
    notes.add(first, Topic::Guessed, format!("padded {padded} with spaces, first this one"));
    Ok(Layout::Maze { width })
}

/// Whether the rows under `width` are those of a maze. Padding would make a row of any line, and a
/// maze of any ragged rows with a stray space.
fn has_lost_spaces(rows: &[Line], width: usize, legend: &Legend) -> bool {
    let texts = || rows.iter().map(|row| row.text);
    let short = || texts().filter(|row| len(row) < width);
    let seen: FxHashSet<char> =
        texts().filter(|row| len(row) == width).flat_map(str::chars).collect();
    let is_wall = |c| c != ' ' && legend.get(c).is_some_and(|cell| cell != Cell::Open);
    let has_other_floor = texts().any(|row| row.contains(['.', '0']));
    short().all(|row| row.contains(|c| is_wall(c) || c != ' ' && seen.contains(&c)))
        && !texts().any(|row| is_prose(row) || row.starts_with(char::is_numeric))
        && (!has_other_floor
            || texts().filter(|row| row.trim_end().contains(' ')).count() > 1
            || short().count() > 1 && short().all(|row| row.ends_with(is_wall)))
}

/// Takes off the spaces that all rows have on one side, if a wall runs along them.
fn drop_margins<'a>(rows: &mut [Line<'a>], notes: &mut Notes) -> Attempt<'a, ()> {
    let doubt = |at, what: &str| {
        let message = format!("{what}; remove them, or name the format");
        Err(Fault::ambiguous(at, message, &[Format::Maze]))
    };
    let ends = [rows[0].text, rows[rows.len() - 1].text];
    if let Some(row) = ends.into_iter().find(|row| row.chars().all(is_filler)) {
        return doubt(row, "these spaces could be a blank line or a row");
    }
    let indent = |row: &Line| row.text.chars().take_while(|c| c.is_whitespace()).count();
    let (left, right) = (rows.iter().map(indent).min().unwrap_or(0), reach(rows));
    let has_right = rows.iter().all(|row| len(row.text) > right);
    if left > 0 && rows.iter().any(|row| indent(row) > left) {
        return doubt(ends[0], "the spaces on the left of every row could be a margin or cells");
    } else if has_right && rows.iter().any(|row| len(row.text.trim_end()) < right) {
        return doubt(ends[0], "the spaces on the right of every row could be a margin or cells");
    } else if left > 0 || has_right {
        notes.add(ends[0], Topic::Skipped, "skipped the spaces outside the walls");
        notes
            .but("if the outer spaces are cells, name the format", Some(Fix::Format(Format::Maze)));
    }
    for Line { text, .. } in rows {
        let offset = |col| symbols(text).nth(col).map_or(text.len(), |at| offset_in(text, at));
        *text = &text[offset(left)..offset(right.max(left))];
    }
    Ok(())
}
