//! Text with a row a line: tables, packed rows and mazes.

use itertools::Itertools;

use super::doubt::{Doubt, Top};
use super::ends::{self, Ends};
use super::error::Fault;
use super::heading::Body;
use super::layout::{Layout, Line, MAZE};
use super::legend::{Key, Legend};
use super::note::Notes;
use super::rows::fill;
use super::text::{self, is_filler};
use super::tokens::QUOTES;
use super::{BoardFile, Fix, Format, Topic, looks, markdown, maze};
use crate::error::reserve;

/// Reads `text`, which ends `file`.
pub(super) fn read<'a>(
    (file, text): (&'a str, &'a str),
    key: &Key,
    named: Option<Format>,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<BoardFile, Fault<'a>> {
    let legend = &Legend::new(key, Format::Packed);
    let (mut lines, footer) = split(text, legend, |_| false)?;
    let is_barred = matches!(named, None | Some(Format::Table))
        && markdown::take_rules(&mut lines, legend, named.is_some(), notes);
    let sample = looks::sample(&lines, legend).ok_or_else(Fault::empty)?;
    let mut layout = match named {
        _ if is_barred => Layout::separated(sample, '|'),
        Some(Format::Table) => Layout::table(sample),
        Some(Format::Packed) => Layout::Packed,
        Some(Format::Maze) => MAZE,
        _ => Layout::guess(sample, legend)?,
    };
    let legend = &Legend::new(key, layout.format());
    let last_row = sample[sample.len() - 1].text;
    let width = layout.cells(last_row).count();
    let width = if layout == MAZE { width.max(maze::reach(sample)) } else { width };
    let body = Body::new(last_row, width, layout, legend, named.is_some());

    // Where spaces or commas can be cells, a line of them that is as long as a row is a row.
    if layout == MAZE || layout == Layout::Packed && legend.is_custom() {
        (lines, _) = split(text, legend, |line| layout.cells(line).count() == width)?;
    }
    if layout == Layout::Packed && named.is_none() {
        drop_last_separators(&mut lines, legend, notes);
    }

    let heading = body.heading(&lines, notes)?;
    let (above, rows) = lines.split_at_mut(heading.lines);
    let ends = stated_ends(above.iter().chain(&footer), layered, notes)?;
    let skip = usize::from(body.has_index(rows, &heading, notes)?);
    if named.is_none() {
        check_top(file, rows, layout, notes)?;
    }
    if layout == MAZE {
        layout = maze::outline(rows, legend, named.is_some(), layered, notes)?;
    }
    let cells = &text[text::offset_in(text, rows[0].text)..];
    let board =
        fill(cells, layout.format(), legend, notes, &|to| layout.walk(rows, skip, layered, to))?;
    heading.check_size(&board)?;

    check_empty_columns(layout, above.last(), rows[0].text, notes)?;
    if let Some(row) = rows[1..].iter().find(|row| row.after_gap && !layered) {
        let are_layers = rows.chunk_by(|_, row| !row.after_gap).map(<[_]>::len).all_equal();
        let message = "skipped blank lines between rows, first above this one";
        notes.offer(row.text, Topic::BlankLines, message, are_layers.then_some(Fix::Layered));
    }
    if let Some(row) = rows.iter().find(|row| row.text.chars().all(is_filler)) {
        notes.add(row.text, Topic::Guessed, "read a line that looks blank as a row");
    }
    Ok(board.with_ends(ends))
}

/// Names the doubt about first rows that could be a heading.
fn check_top<'a>(
    file: &'a str,
    rows: &[Line<'a>],
    layout: Layout,
    notes: &mut Notes<'a>,
) -> Result<(), Fault<'a>> {
    let texts = || rows.iter().map(|row| row.text);
    let Some(top) = Top::of(file, texts()).filter(|top| top.doubt != Doubt::Title) else {
        return Ok(());
    };
    let mut below = texts().skip_while(|row| row.as_ptr() < top.board.as_ptr());
    let has_spaces = rows[0].text.trim().contains(' ') && !layout.is_table();
    let is_like = |row: &str| row.len() == rows[0].text.len() && row.contains(char::is_numeric);
    if has_spaces && !below.any(is_like) {
        return Err(Fault::ambiguous(
            rows[0].text,
            "these numbers are not written as the rows below are",
            &[],
        ));
    }
    let message = format!("read this as a row, but {top}");
    notes.offer(rows[0].text, Topic::Guessed, message, Some(Fix::SkipLines(top.lines)));
    Ok(())
}

fn stated_ends<'l, 'a: 'l>(
    lines: impl Iterator<Item = &'l Line<'a>>,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<Ends, Fault<'a>> {
    let mut ends = Ends::default();
    for &Line { text: line, .. } in lines {
        let others = ends.take(line, layered)?;
        // Any other line has had its note, as a title or a comment.
        let is_new = |other: &&str| ends::begins(line) && !other.chars().all(is_filler);
        others.into_iter().filter(is_new).for_each(|other| notes.skipped("text", other));
    }
    Ok(ends)
}

/// The lines that are not blank, or that `is_row` holds to be rows all the same: those down to the
/// last row, and the stated ends and code fences below it.
fn split<'a>(
    text: &'a str,
    legend: &Legend,
    is_row: impl Fn(&str) -> bool,
) -> Result<(Vec<Line<'a>>, Vec<Line<'a>>), Fault<'a>> {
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
    let is_below = |line: &&Line| looks::is_aside(line.text) || line.text.trim().is_empty();
    let below =
        lines.iter().rev().take_while(is_below).positions(|line| looks::is_aside(line.text));
    let footer = lines.split_off(lines.len() - below.last().map_or(0, |first| first + 1));
    Ok((lines, footer))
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
