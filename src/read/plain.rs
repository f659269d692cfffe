//! Text with a row a line, through all four steps: tables, packed rows and mazes.

use itertools::Itertools;

use super::ends::{Ends, is_aside};
use super::heading::{Alphabet, Heading};
use super::labels::{is_size, numbers};
use super::layout::{Layout, is_column};
use super::legend::{Cell, Legend};
use super::line::{Line, blocks, is_filled, sample};
use super::note::Notes;
use super::options::Options;
use super::sheet::Sheet;
use super::symbol::Symbol;
use super::text::{self, end_of, is_filler, len, offset_in};
use super::{BoardFile, Cause, Error, Fix, Format, Result, Topic, markdown, maze};

impl Alphabet for Legend<'_> {
    fn knows(&self, cell: &str) -> bool {
        Legend::knows(self, cell)
    }

    fn accepts(&self, line: &str, layout: Layout) -> bool {
        layout.cells(line).dedup().all(|cell| self.get(cell).is_some())
    }

    fn settles(&self, above: usize) -> bool {
        self.options.skipped_lines.is_some() && above == 0
    }
}

pub(super) fn read(text: &str, options: &Options, notes: &mut Notes) -> Result<BoardFile> {
    let numbered = || text::lines(text).zip(options.skipped_lines.unwrap_or(0) as u32 + 1..);
    let may_be_table = matches!(options.format, None | Some(Format::Table));
    let mut lines = Line::collect(numbered(), is_filled)?;
    lines.iter_mut().for_each(|line| line.unwrap(may_be_table));
    let footer = take_footer(&mut lines);
    let is_barred = may_be_table && markdown::take_rules(&mut lines, notes);
    let layout = layout(&mut lines, is_barred, options, notes)?;

    let format = if layout == Layout::Packed { Format::Packed } else { Format::Table };
    let legend = &Legend::new(options, format, text);
    let heading = Heading::of(&lines, layout, legend)?;
    let (above, rows) = (heading.lines().last().map(|(line, _)| line), heading.rows());
    let mut asides = heading.lines().chain(footer.iter().map(|&line| (line, "text")));
    let ends = asides.try_fold(Ends::new(options.layered), |ends, (line, what)| {
        ends.take(line.text, what, notes)
    })?;
    let skip = heading.has_index(options.skipped_lines)?.into();
    if skip > 0 {
        notes.add(rows[0].text, Topic::Skipped, "skipped the first column, an index of the rows");
    }

    // Where spaces, commas or empty fields are cells, a line of nothing else is a row.
    let with_blanks = |is_row: &dyn Fn(&str) -> bool| {
        let inside =
            above.map_or(0, |it| it.number + 1)..footer.first().map_or(u32::MAX, |it| it.number);
        let blanks = numbered().filter(|(_, number)| inside.contains(number));
        let mut all = Line::collect(blanks, |line| is_filled(line) || is_row(line))?;
        let own = |line: &Line| rows.binary_search_by_key(&line.number, |row| row.number).ok();
        all.retain(|line| own(line).is_some() || !is_filled(line.text));
        all.iter_mut().for_each(|line| line.text = own(line).map_or(line.text, |at| rows[at].text));
        if above.is_some() && !is_filled(all[0].text) {
            let message = "this could be a gap or a row; say where the board begins";
            return Err(Error::at(all[0].text, Cause::Ambiguous, message)
                .fix(Fix::HeadingOrRow(all[0].number, rows[0].number - 1)));
        }
        Ok(all)
    };
    let (layout, is_named) = (layout.with_margin(rows), options.format.is_some());
    let sheet = if options.format == Some(Format::Maze)
        || !is_named && format == Format::Packed && maze::is_maze(rows)
    {
        let reach = rows.iter().map(|row| len(row.text.trim_end())).max();
        let mut rows = with_blanks(&|line| Some(len(line)) >= reach && line.trim().is_empty())?;
        let width = maze::outline(&mut rows, options, notes)?;
        Sheet { width, ..Sheet::whole(rows, layout) }
    } else if let Some(separator) =
        layout.separator().filter(|_| has_empty_floor(rows, layout, legend))
    {
        let (rows, layout) =
            (with_blanks(&|line| line.contains(separator))?, layout.with_margin(&[]));
        let width = layout.fields(rows[0].text).count() - skip;
        check_edges(&rows, layout)?;
        Sheet { rows, layout, format, skip, width }
    } else {
        check_margins(layout, above, rows[0].text, notes)?;
        let is_row = |line: &str| {
            len(line.trim()) == len(rows[0].text.trim()) && legend.accepts(line, layout)
        };
        Sheet {
            rows: with_blanks(&|line| format == Format::Packed && is_row(line))?,
            layout,
            format,
            skip,
            width: 0,
        }
    };
    heading.check_size(sheet.size(options.layered))?;

    // Beside another floor, a maze's space is more likely a slip than a cell, so it is not usual.
    let has_spaces = sheet.format == Format::Maze && (is_named || !maze::has_floor(rows));
    let cells = &text[offset_in(text, rows[0].text)..];
    let legend = &Legend::new(options, if has_spaces { Format::Maze } else { format }, cells);
    let file = sheet.read(legend).map_err(|error| maze::explain(error, rows[0].text))?;
    check_gaps(&sheet.rows, options.layered, notes)?;
    Ok(BoardFile { ends, ..file })
}

/// Takes off what stands below the rows: stated ends, a code fence, and a contest's closing zeros.
fn take_footer<'a>(lines: &mut Vec<Line<'a>>) -> Vec<Line<'a>> {
    let mut end = lines.len() - lines.iter().rev().take_while(|line| is_aside(line.text)).count();
    if let [first, rows @ .., last] = &lines[..end]
        && let Some((size, row)) = numbers(first.text).zip(rows.last())
        && numbers(last.text) == Some(vec![0; size.len()])
    {
        let (layers, layout) = (blocks(rows).count(), Layout::of(sample(rows)));
        let cols = layout.cells(row.text).count();
        let may_be_row = cols == size.len() && (layout != Layout::Packed || cols == 1);
        end -= usize::from(!may_be_row && is_size(&size, [layers, rows.len() / layers, cols]));
    }
    lines.split_off(end)
}

/// How the lines divide into cells. No option but the format changes that.
fn layout(
    lines: &mut [Line],
    is_barred: bool,
    options: &Options,
    notes: &mut Notes,
) -> Result<Layout> {
    let rows @ [.., last] = sample(lines) else { return Err(Error::empty()) };
    let doubt = |why: &str, fix| {
        Err(Error::at(last.text, Cause::Ambiguous, format!("{why}; name the format")).fix(fix))
    };
    let has = |is: fn(char) -> bool| rows.iter().any(|row| row.text.contains(is));
    let legend = Legend::new(options, Format::Table, "");
    // A list of the floor makes a wall of `|`, unless a frame or numbers show a table.
    let is_framed = last.text.starts_with("| ") && last.text.ends_with(" |");
    let may_be_wall = is_barred && !is_framed && legend.blocks('|') && !has(char::is_numeric);
    match (options.format, Layout::of(rows)) {
        (Some(Format::Table), _) => Ok(Layout::table(rows)),
        (Some(_), _) => Ok(Layout::Packed),
        (_, Layout::Separated { separator: '|', .. }) if !is_barred => Ok(Layout::Packed),
        _ if is_barred && !is_framed && maze::is_bare(lines) => {
            doubt("`|` could be a separator or a wall", Fix::TableOr(Format::Maze))
        }
        (_, Layout::Separated { separator, .. })
            if legend.lists(Symbol::Char(separator)) || may_be_wall =>
        {
            doubt(
                &format!("`{separator}` could be a separator or a cell"),
                Fix::TableOr(Format::Packed),
            )
        }
        (_, Layout::Separated { separator: ';', .. }) if lines.len() == 1 && has(|c| c == ',') => {
            doubt(
                "`;` could end rows, which need a line each, or cells",
                Fix::Format(Format::Table),
            )
        }
        (_, Layout::Spaced) if !has(char::is_numeric) && maze::has_wall(lines) => {
            Ok(Layout::Packed)
        }
        (_, Layout::Spaced) if maze::is_bare(lines) => {
            doubt("the spaces could be separators or cells", Fix::TableOr(Format::Maze))
        }
        (_, Layout::Packed) if is_column(rows) && has(char::is_alphabetic) => Ok(Layout::Spaced),
        (_, Layout::Packed) if is_column(rows) && is_column(&lines[lines.len().max(2) - 2..]) => {
            doubt("each line could be one number or several cells", Fix::TableOr(Format::Packed))
        }
        (_, Layout::Packed) => {
            drop_last_separators(lines, notes);
            Ok(Layout::Packed)
        }
        (_, layout) => Ok(layout),
    }
}

/// Packed rows that went through a spreadsheet or a list end in commas, but for perhaps the last.
fn drop_last_separators(lines: &mut [Line], notes: &mut Notes) {
    let ends_so = |line: &Line| line.text.trim_end().ends_with([',', ';']);
    let has_none_inside = |line: &Line| !line.text.trim_end_matches(is_filler).contains([',', ';']);
    if lines[..lines.len().max(2) - 1].iter().all(ends_so)
        && sample(lines).iter().all(has_none_inside)
    {
        notes.add(lines[0].text, Topic::Skipped, "skipped the separators at the ends of the rows");
        lines.iter_mut().for_each(|line| line.text = line.text.trim_end_matches(is_filler));
    }
}

/// Whether empty fields are the floor: they may be, and the table has some among its cells, or has
/// no other floor.
fn has_empty_floor(rows: &[Line], layout: Layout, legend: &Legend) -> bool {
    let cells = || rows.iter().flat_map(|row| layout.cells(row.text));
    let is_floor = |cell| matches!(legend.get(cell), Some(Cell::Open(_) | Cell::Unlisted));
    let is_even = || rows.iter().map(|row| layout.cells(row.text).count()).all_equal();
    is_floor("") && (cells().any(str::is_empty) || !cells().any(is_floor) || !is_even())
}

/// Spreadsheets write empty rows and columns past the end of a table, and also empty cells in it.
fn check_edges(rows: &[Line], layout: Layout) -> Result<()> {
    let last = rows[rows.len() - 1].text;
    let has_empty_column = rows.iter().all(|row| layout.fields(row.text).last() == Some(""));
    if is_filled(last) && !has_empty_column {
        return Ok(());
    }
    let what = if has_empty_column { "column" } else { "row" };
    let message =
        format!("the empty last {what} could be cells or a margin; put `.` in it, or remove it");
    Err(Error::at(end_of(last), Cause::Ambiguous, message))
}

/// Notes the empty columns beside a table, unless the line above gives one of them a name.
fn check_margins(layout: Layout, above: Option<Line>, row: &str, notes: &mut Notes) -> Result<()> {
    let (cells, fields) = (layout.cells(row).count(), layout.with_margin(&[]).fields(row).count());
    if above.is_some_and(|line| (cells + 1..=fields).contains(&layout.cells(line.text).count())) {
        return Err(Error::malformed(
            end_of(row),
            "a column has a name but no cells; fill it in or remove it",
        ));
    // Tabs on the left are only indentation.
    } else if cells < fields && !row.starts_with('\t') {
        notes.add(row, Topic::Skipped, "skipped the empty columns beside the board");
    }
    Ok(())
}

/// Blank lines between rows are skipped, unless they part the rows as layers would.
fn check_gaps(rows: &[Line], is_layered: bool, notes: &mut Notes) -> Result<()> {
    let Some(row) = rows[1..].iter().find(|row| row.after_gap && !is_layered) else {
        return Ok(());
    };
    if blocks(rows).map(<[_]>::len).all_equal_value().is_ok_and(|height| height > 1) {
        let message =
            "the blank line above could begin a layer; remove it, or read the board in 3D";
        return Err(Error::at(row.text, Cause::Layered, message).fix(Fix::Layered));
    }
    notes.add(row.text, Topic::BlankLines, "skipped the blank lines between rows");
    Ok(())
}
