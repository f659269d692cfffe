//! How a line divides into cells.

use itertools::{Either, Itertools};

use super::error::{Attempt, Fault};
use super::legend::Legend;
use super::looks::is_label;
use super::note::Notes;
use super::options::Cell;
use super::rows::{Rows, fill};
use super::symbol::{may_be_cell, number, symbol_of};
use super::text::{end_of, is_filler, symbols};
use super::tokens::QUOTES;
use super::{BoardFile, Format};
use crate::error::reserve;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Whether a blank line comes before it.
    pub after_gap: bool,
}

impl Line<'_> {
    pub fn add_to(self, lines: &mut Vec<Self>) -> crate::Result<()> {
        reserve(lines, 1).map(|()| lines.push(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// A space as the separator stands for any run of white space. The first `margin` fields of
    /// every row are empty.
    Table {
        separator: char,
        margin: usize,
    },
    Packed,
    /// Rows that are shorter than `width` have lost their spaces.
    Maze {
        width: usize,
    },
}

pub(super) const MAZE: Layout = Layout::Maze { width: 0 };
pub(super) const SPACED: Layout = Layout::Table { separator: ' ', margin: 0 };

impl Layout {
    /// The layout of some rows, of which there is at least one.
    pub fn guess<'a>(rows: &[Line<'a>], legend: &Legend) -> Attempt<'a, Self> {
        let texts = || rows.iter().map(|row| row.text);
        let ambiguous = |why: &str, other| {
            let message = format!("{why}; name the format");
            Err(Fault::ambiguous(rows[0].text, message, &[Format::Table, other]))
        };
        let table = Self::table(rows);
        if let Self::Table { separator: separator @ (',' | ';' | '\t'), .. } = table {
            let is_tidy =
                || texts().all(|row| table.cells(row).all(may_be_cell) && row.contains(separator));
            let has_digits = || rows[rows.len() - 1].text.contains(|c: char| c.is_ascii_digit());
            if let ([row], ';') = (rows, separator)
                && table.cells(row.text).any(|cell| cell.contains(','))
            {
                let why = "`;` could end rows (put each on a line) or cells (table)";
                return ambiguous(why, Format::List);
            // The comma of `37,38` is no symbol.
            } else if !legend.names(separator)
                || legend.is_separated() && (has_digits() || is_tidy())
            {
                return Ok(table);
            } else if is_tidy() {
                let why = "a listed symbol could be a cell (packed) or a separator (table)";
                return ambiguous(why, Format::Packed);
            }
        }
        if is_drawing(rows, legend) {
            return if is_spread(rows) {
                ambiguous("the spaces could be cells (maze) or separators (table)", Format::Maze)
            } else {
                Ok(MAZE)
            };
        }
        // A vote, so that a slip is reported where it is. If spaces can be cells, a tie is theirs.
        let quorum = (rows.len() + usize::from(legend.is_custom())).div_ceil(2);
        if texts().filter(|row| is_spaced(row)).take(quorum).count() == quorum {
            return Ok(SPACED);
        }
        // One column of `1.0e+00` or `true`.
        let is_cost = |row: &str| legend.options.numbers_are_costs && number(row).is_some();
        let is_one_cell =
            |row: &str| symbol_of(row).is_some() || is_cost(row) && row.contains(['.', 'e']);
        if texts().map(field).all(|row| row.len() > 2 && is_one_cell(row) && row.is_ascii()) {
            return if texts().any(|row| row.contains(char::is_alphabetic)) {
                Ok(SPACED)
            } else {
                let why = "each line could be one number (table) or several cells (packed)";
                ambiguous(why, Format::Packed)
            };
        }
        Ok(if legend.is_custom() && has_inner_spaces(rows) { MAZE } else { Self::Packed })
    }

    /// The layout of rows that are taken to be a table.
    pub fn table(rows: &[Line]) -> Self {
        let separator_of = |row: &Line| {
            let row = row.text.trim_start().trim_end_matches(is_filler);
            // A comma beside the others is a decimal comma, unless a tab only pads it.
            let order = if row.contains(",\t") { [';', ',', '\t'] } else { [';', '\t', ','] };
            order.into_iter().find(|&separator| row.contains(separator) && !is_label(row))
        };
        let Some(separator) = rows.last().into_iter().chain(rows.first()).find_map(separator_of)
        else {
            return SPACED;
        };
        // Columns that are lined up with tabs and spaces alike.
        let is_mixed = |row: &Line| row.text.split('\t').any(is_spaced);
        if separator == '\t' && rows.iter().any(is_mixed) {
            SPACED
        } else {
            Self::separated(rows, separator)
        }
    }

    pub fn separated(rows: &[Line], separator: char) -> Self {
        let margin =
            |row: &Line| row.text.split(separator).take_while(|f| field(f).is_empty()).count();
        Self::Table { separator, margin: rows.iter().map(margin).min().unwrap_or(0) }
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Table { .. })
    }

    pub fn format(self) -> Format {
        match self {
            Self::Table { .. } => Format::Table,
            Self::Packed => Format::Packed,
            Self::Maze { .. } => Format::Maze,
        }
    }

    /// The text of each cell of a line. Empty fields at its end are no cells.
    pub fn cells(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        match self {
            Self::Packed => Either::Left(symbols(line.trim())),
            Self::Maze { .. } => Either::Left(symbols(line)),
            Self::Table { separator: ' ', .. } => {
                Either::Right(Either::Left(line.split_whitespace().map(field)))
            }
            Self::Table { separator, margin } => {
                let mut line = line.trim_end();
                while let Some((rest, _)) =
                    line.rsplit_once(separator).filter(|(_, last)| field(last).is_empty())
                {
                    line = rest;
                }
                // An array, as the search for a `char` is tuned for long gaps.
                let fields = line.split([separator]).map(field);
                let margin = fields.clone().take(margin).take_while(|text| text.is_empty()).count();
                Either::Right(Either::Right(fields.skip(margin)))
            }
        }
    }

    /// Reads some lines, of which there is at least one, but for the first `skip` cells of each.
    pub fn read<'a>(
        self,
        lines: &[Line<'a>],
        skip: usize,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Attempt<'a, BoardFile> {
        let walk = |rows: Rows| self.walk(lines, skip, rows);
        if self.is_table() {
            fill(lines.iter().map(|line| line.text), legend, notes, &walk)
        } else {
            walk(Rows::new(legend))
        }
    }

    fn walk<'a>(self, lines: &[Line<'a>], skip: usize, mut rows: Rows) -> Attempt<'a, BoardFile> {
        let (mut last, layered) = (None, rows.legend.options.layered);
        for &Line { text, after_gap } in lines {
            if let Some(last) = last.replace(text).filter(|_| layered && after_gap) {
                rows.end_layer(last)?;
            }
            match self {
                Self::Maze { width } => rows.push_packed(text, width)?,
                Self::Packed => rows.push_packed(text.trim(), 0)?,
                Self::Table { separator, .. } => {
                    let cells = self.cells(text).skip(skip);
                    let count =
                        cells.clone().try_fold(0, |n, cell| rows.push(cell).map(|()| n + 1))?;
                    let end = end_of(text.trim_end());
                    if ",;\t".contains(separator)
                        && text.ends_with(separator)
                        && Some(count) < rows.width()
                    {
                        rows.push(end)?;
                    }
                    rows.end_row(cells, end)?;
                }
            }
        }
        rows.finish(self.format(), last.ok_or_else(Fault::empty)?)
    }
}

/// Whether the rows are walls, marks and spaces alone, so that spaces must be the floor.
fn is_drawing(rows: &[Line], legend: &Legend) -> bool {
    let chars = || rows.iter().flat_map(|row| row.text.chars());
    let is_floor = |c: char| match c {
        '0'..='9' => true,
        'S' | 'E' => false,
        // The quick way past the walls of a large maze.
        _ if c.is_ascii() && legend.word(&[c as u8]) == Some(0) => false,
        _ => !c.is_whitespace() && legend.cost_of(c).is_none() && legend.get(c) == Some(Cell::Open),
    };
    let is_name = |word: &str| {
        word.len() > 3 && may_be_cell(word) && !word.chars().all(|c| "SEXx".contains(c))
    };
    !chars().any(is_floor)
        && chars().any(|c| c == ' ' || c == '\u{a0}')
        && chars().any(|c| !c.is_whitespace() && legend.get(c) == Some(Cell::Blocked))
        && !rows[0].text.split_whitespace().map(field).any(is_name)
        && !rows[0].text.trim_start().starts_with(['"', '\''])
}

/// Whether a drawing could be a table: no symbols touch, and they line up as cells would.
fn is_spread(rows: &[Line]) -> bool {
    let words = || rows.iter().map(|row| row.text.split_whitespace());
    let in_columns =
        |row: &Line| symbols(row.text).skip(1).step_by(2).all(|it| it.trim().is_empty());
    words().flatten().all(|word| symbols(word).count() == 1)
        && words().any(|row| row.count() > 1)
        && (words().map(Iterator::count).all_equal() || rows.iter().all(in_columns))
}

/// Whether the rows have spaces that are more than indentation.
fn has_inner_spaces(rows: &[Line]) -> bool {
    let texts = || rows.iter().map(|row| row.text);
    let indent = |row: &str| row.len() - row.trim_start().len();
    let len = |row| symbols(row).count();
    texts().any(|row| row.trim().contains(' '))
        || !texts().map(indent).all_equal()
            && (texts().map(len).all_equal() || !texts().map(str::trim).map(len).all_equal())
}

/// Whether a line looks like cells with spaces between them.
fn is_spaced(line: &str) -> bool {
    let line = line.trim();
    let words = || line.split_whitespace().map(field);
    // The first test is the fast way out for a long packed row.
    (memchr::memchr(b' ', line.as_bytes()).is_some()
        || line.chars().take(32).any(char::is_whitespace))
        && (words().all(may_be_cell) || 2 * words().filter_map(number).count() >= words().count())
}

/// The text of a field, without its padding and its quotes. The usual ones take a short cut.
fn field(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~'] => text,
        [b'"', b'!'..=b'~', b'"'] => &text[1..2],
        _ => unquoted(text.trim()).trim(),
    }
}

fn unquoted(text: &str) -> &str {
    let inner = |&(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().find_map(inner).unwrap_or(text)
}
