//! Text with a row a line: tables, packed rows and mazes.

use super::ends::{self, Ends};
use super::error::Fault;
use super::heading::Body;
use super::layout::{Layout, Line, is_filler};
use super::legend::Legend;
use super::looks;
use super::note::Notes;
use super::text;
use super::tokens::QUOTES;
use super::{BoardFile, Cause, Format, Topic};
use crate::error::reserve;

pub(super) fn read<'a>(
    text: &'a str,
    legend: &Legend,
    named: Option<Format>,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<BoardFile, Fault<'a>> {
    let (text, footer) = split_footer(text);
    let mut lines = split(text, legend, |_| false)?;
    let sample = looks::sample(&lines, legend).ok_or_else(Fault::empty)?;
    let layout = match named {
        Some(Format::Table) => Layout::table(sample),
        Some(Format::Packed) => Layout::Packed,
        Some(Format::Maze) => Layout::Maze,
        _ => Layout::guess(sample, legend)?,
    };
    let legend = &if layout == Layout::Maze { legend.with_spaces() } else { legend.clone() };
    let last_row = sample[sample.len() - 1].text;
    let body = Body::new(last_row, layout, legend, named.is_some());

    // Where spaces or commas can be cells, a line of them that is as long as a row is a row.
    if layout == Layout::Maze || layout == Layout::Packed && legend.is_custom() {
        let width = layout.cells(last_row).count();
        lines = split(text, legend, |line| layout.cells(line).count() == width)?;
    }
    if layout == Layout::Packed && named.is_none() {
        drop_last_separators(&mut lines, legend, notes);
    }

    let heading = body.heading(&lines, notes)?;
    let (above, rows) = lines.split_at_mut(heading.lines);
    let around = above.iter().map(|line| line.text).chain(text::lines(footer));
    let ends = stated_ends(around, layered, notes)?;
    let has_index = body.has_index(rows, &heading, notes)?;
    if layout == Layout::Maze && named.is_none() {
        drop_margins(rows, notes)?;
    }
    let file = layout.read(rows, usize::from(has_index), legend, layered, layout.format())?;
    heading.check_size(&file)?;

    check_empty_columns(layout, above.last(), rows[0].text, notes)?;
    if let Some(row) = rows[1..].iter().find(|row| row.after_gap && !layered) {
        notes.add(
            row.text,
            Topic::BlankLines,
            "skipped blank lines between rows, first above this one",
        );
    }
    if let Some(row) = rows.iter().find(|row| row.text.chars().all(is_filler)) {
        notes.add(row.text, Topic::Guessed, "read a line that looks blank as a row");
    }
    Ok(file.with_ends(ends))
}

/// The text down to the last row, and the stated ends and code fences below it.
fn split_footer(text: &str) -> (&str, &str) {
    let mut above = text;
    while let Some(line) = above.trim_end().rsplit(['\n', '\r']).next()
        && looks::is_aside(line)
    {
        above = &text[..text::offset_in(text, line)];
    }
    text.split_at(above.len())
}

fn stated_ends<'a>(
    lines: impl Iterator<Item = &'a str>,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<Ends, Fault<'a>> {
    let mut ends = Ends::default();
    for line in lines {
        let others = ends.take(line, layered)?;
        // Any other line has had its note, as a title or a comment.
        let is_new = |other: &&str| ends::begins(line) && !other.chars().all(is_filler);
        others.into_iter().filter(is_new).for_each(|other| notes.skipped("text", other));
    }
    Ok(ends)
}

/// The lines that are not blank, or that `is_row` holds to be rows all the same.
fn split<'a>(
    text: &'a str,
    legend: &Legend,
    is_row: impl Fn(&str) -> bool,
) -> Result<Vec<Line<'a>>, Fault<'a>> {
    let (mut lines, mut after_gap) = (Vec::new(), false);
    for text in text::lines(text) {
        if is_blank(text) && !is_row(text) {
            after_gap = true;
        } else {
            reserve(&mut lines, 1)?;
            let text = unwrapped(text, legend).unwrap_or(text);
            lines.push(Line { text, after_gap: std::mem::take(&mut after_gap) });
        }
    }
    Ok(lines)
}

/// Whether a line holds only spaces, separators and empty fields.
fn is_blank(line: &str) -> bool {
    let mut rest = line.trim_start_matches(is_filler);
    while let Some(after) = rest.strip_prefix("\"\"") {
        rest = after.trim_start_matches(is_filler);
    }
    rest.is_empty()
}

/// What lies within the quotes or the brackets around a whole line: `"..#",` or `[0, 0, 1]`.
fn unwrapped<'a>(line: &'a str, legend: &Legend) -> Option<&'a str> {
    let line = line.trim_start().trim_end_matches(is_filler);
    let mut pairs = QUOTES.into_iter().chain([('[', ']'), ('{', '}'), ('(', ')')]);
    pairs.find_map(|(open, close)| {
        let inner = line.strip_prefix(open)?.strip_suffix(close)?;
        (!inner.contains([open, close]) && !legend.lists(open)).then_some(inner)
    })
}

/// Packed rows that went through a spreadsheet may each end in commas.
fn drop_last_separators<'a>(lines: &mut [Line<'a>], legend: &Legend, notes: &mut Notes<'a>) {
    let is_dropped = |c| is_filler(c) && !legend.lists(c);
    let has_separator = |line: &Line| line.text.trim_end().ends_with(is_dropped);
    // The last row may go without, as in a list.
    if let [.., first, _] | [first] = *lines
        && has_separator(&first)
        && (!legend.is_custom() || lines.iter().all(has_separator))
    {
        notes.add(first.text, Topic::Skipped, "skipped the separators at the ends of the rows");
        for line in lines {
            line.text = line.text.trim_end_matches(is_dropped);
        }
    }
}

/// Notes the empty columns beside a table, unless the line above gives one of them a name.
fn check_empty_columns<'a>(
    layout: Layout,
    above: Option<&Line>,
    row: &'a str,
    notes: &mut Notes<'a>,
) -> Result<(), Fault<'a>> {
    let Layout::Table { separator: separator @ (',' | ';' | '\t'), margin } = layout else {
        return Ok(());
    };
    let width = layout.cells(row).count();
    let fields = row.split(separator).count().saturating_sub(margin);
    let names = above.map_or(0, |line| layout.cells(line.text).count());
    if width < names && names <= fields {
        let message = "a column has a name but no cells; fill it in or remove it";
        return Err(Fault::malformed(text::end_of(row), message));
    }
    // Tabs on the left are only indentation.
    if width < fields || margin > 0 && separator != '\t' {
        notes.add(row, Topic::Skipped, "skipped the empty columns beside the board");
    }
    Ok(())
}

/// Takes off the spaces that all rows of a maze have on one side, if a wall runs along them.
fn drop_margins<'a>(rows: &mut [Line<'a>], notes: &mut Notes<'a>) -> Result<(), Fault<'a>> {
    if let Some(row) = [rows[0], rows[rows.len() - 1]].iter().find(|row| is_blank(row.text)) {
        let message =
            "these spaces could be a blank line or a row (maze); remove them, or name the format";
        return Err(Fault::new(row.text, Cause::Ambiguous, message));
    }
    let indent = |row: &Line| row.text.chars().take_while(|c| c.is_whitespace()).count();
    let reach = |row: &Line| row.text.trim_end().chars().count();
    let left = rows.iter().map(indent).min().unwrap_or(0);
    let right = rows.iter().map(reach).max().unwrap_or(0);
    let has_right = rows.iter().all(|row| row.text.chars().count() > right);
    let is_open_left = left > 0 && rows.iter().any(|row| indent(row) > left);
    let is_open_right = has_right && rows.iter().any(|row| reach(row) < right);
    if is_open_left || is_open_right {
        let side = if is_open_left { "left" } else { "right" };
        let message = format!(
            "the spaces on the {side} of every row could be a margin or cells (maze); \
             remove them, or name the format"
        );
        return Err(Fault::new(rows[0].text, Cause::Ambiguous, message));
    }
    if left > 0 || has_right {
        notes.add(rows[0].text, Topic::Skipped, "skipped the spaces outside the walls");
    }
    for Line { text, .. } in rows {
        let offset = |col| text.char_indices().nth(col).map_or(text.len(), |(offset, _)| offset);
        *text = &text[offset(left)..offset(right.max(left))];
    }
    Ok(())
}
