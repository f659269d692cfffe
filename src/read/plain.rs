//! Text with a row a line: tables, packed rows and mazes.

use itertools::Itertools;

use super::ends::is_aside;
use super::error::{Attempt, Fault};
use super::heading::Body;
use super::layout::{Layout, Line, MAZE};
use super::legend::Legend;
use super::note::Notes;
use super::options::Options;
use super::text::{self, is_filler};
use super::tokens::QUOTES;
use super::{BoardFile, Fix, Format, Topic, markdown, maze, sample};

pub(super) fn read<'a>(
    text: &'a str,
    options: &Options,
    notes: &mut Notes,
) -> Attempt<'a, BoardFile> {
    let legend = &Legend::new(options, Format::Packed);
    let (mut lines, footer) = split(text, legend, |_| false)?;
    let is_barred =
        options.allows(Format::Table) && markdown::take_rules(&mut lines, legend, notes);
    let (sample @ [_, ..], numbers) = sample::of(&lines, legend) else {
        return Err(Fault::empty());
    };
    let mut layout = match options.format {
        _ if is_barred => Layout::separated(sample, '|'),
        Some(Format::Table) => Layout::table(sample),
        Some(Format::Packed) => Layout::Packed,
        Some(Format::Maze) => MAZE,
        _ => Layout::guess(sample, legend)?,
    };
    let legend = &Legend::new(options, layout.format());
    let body = Body::new(sample, layout, legend);

    // Where spaces or commas can be cells, a line of them that is as long as a row is a row.
    if layout == MAZE || layout == Layout::Packed && legend.is_custom() {
        (lines, _) = split(text, legend, |line| layout.cells(line).count() == body.width)?;
    }
    if layout == Layout::Packed && options.format.is_none() {
        drop_last_separators(&mut lines, legend, notes);
    }

    let heading = body.heading(&lines, numbers, notes)?;
    let ends =
        footer.iter().try_fold(heading.ends, |it, line| it.take(line.text, "text", notes))?;
    let (above, rows) = lines.split_at_mut(heading.lines);
    let has_index = body.has_index(rows, &heading, notes)?;
    if layout == MAZE {
        layout = maze::outline(rows, legend, notes)?;
    }
    let board = layout.read(rows, usize::from(has_index), legend, notes)?;
    // The advice to skip a contest's numbers must not stand alone if they could all be rows.
    heading.check_size(&board).inspect_err(|_| {
        if numbers.is_some() && !legend.is_custom() {
            notes.but("if it is a row, say which symbols are open or blocked", Some(Fix::Symbols));
        }
    })?;

    check_empty_columns(layout, above.last(), rows[0].text, notes)?;
    if let Some(row) = rows[1..].iter().find(|row| row.after_gap && !options.layered) {
        notes.add(row.text, Topic::BlankLines, "skipped the blank lines between rows");
        if layout.format() == Format::Maze {
            notes.but("if one is an open row, fill it with spaces", None);
        }
        if rows.chunk_by(|_, row| !row.after_gap).map(<[_]>::len).all_equal() {
            notes.but("if blank lines separate layers, say so", Some(Fix::Layered));
        }
    }
    if let Some(row) = rows.iter().find(|row| row.text.chars().all(is_filler)) {
        notes.add(row.text, Topic::Guessed, "read a line that looks blank as a row");
    }
    Ok(BoardFile { ends, ..board })
}

/// The lines that are not blank, or that `is_row` holds to be rows all the same: those down to the
/// last row, and the stated ends and code fences below it.
fn split<'a>(
    text: &'a str,
    legend: &Legend,
    is_row: impl Fn(&str) -> bool,
) -> Attempt<'a, (Vec<Line<'a>>, Vec<Line<'a>>)> {
    let (mut lines, mut after_gap) = (Vec::new(), false);
    for text in text::lines(text) {
        if is_blank(text) && !is_row(text) {
            after_gap = true;
        } else {
            let text = unwrapped(text, legend).unwrap_or(text);
            Line { text, after_gap: std::mem::take(&mut after_gap) }.add_to(&mut lines)?;
        }
    }
    let is_below = |line: &&Line| is_aside(line.text) || line.text.trim().is_empty();
    let below = lines.iter().rev().take_while(is_below).positions(|line| is_aside(line.text));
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
        (!inner.contains([open, close]) && !legend.names(open)).then_some(inner)
    })
}

/// Packed rows that went through a spreadsheet may each end in commas.
fn drop_last_separators(lines: &mut [Line], legend: &Legend, notes: &mut Notes) {
    let is_dropped = |c| is_filler(c) && !legend.names(c);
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
    notes: &mut Notes,
) -> Attempt<'a, ()> {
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
