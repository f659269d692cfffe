//! Step 2 for rows: how a line divides into cells.

use itertools::{Either, Itertools};

use super::line::Line;
use super::symbol::{Symbol, is_prose, may_be_cell, number};
use super::text::{QUOTES, is_filler, len, symbols};

/// So many cells of a line are enough to tell its layout.
const GLANCE: usize = 64;

/// How a line divides into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A character a cell.
    Packed,
    /// Cells between runs of white space.
    Spaced,
    /// Cells between separators.
    Separated {
        /// A comma, a semicolon, a tab or a bar.
        separator: char,
        /// So many fields on the left of every row are empty.
        margin: usize,
    },
}

impl Layout {
    /// The layout that most of some rows have; of two, that of the lower row.
    pub(super) fn of(sample: &[Line]) -> Self {
        // Text below the board, such as `Steps: 12`, has no vote.
        let is_text =
            |row: &&Line| sample.len() > 1 && row.text.contains(':') && is_prose(row.text);
        let votes = sample
            .iter()
            .filter(|row| !is_text(row))
            .map(|row| Self::of_line(row.text))
            .collect_vec();
        let count = |layout: &&Self| votes.iter().filter(|other| other == layout).count();
        votes.iter().max_by_key(count).map_or(Self::Packed, |layout| layout.with_margin(sample))
    }

    /// The layout of rows that are known to be a table.
    pub fn table(sample: &[Line]) -> Self {
        let any_separator =
            || separators(sample.last()?.text.trim().trim_end_matches(is_filler)).next();
        match Self::of(sample) {
            Self::Packed => any_separator().map_or(Self::Spaced, |it| it.with_margin(sample)),
            layout => layout,
        }
    }

    /// A separator counts if most of what lies between could be cells.
    fn of_line(line: &str) -> Self {
        let divides = |layout: &Self| {
            let cells =
                layout.cells(line).filter(|cell| !cell.is_empty()).take(GLANCE).collect_vec();
            let count = |is: fn(&str) -> bool| cells.iter().filter(|cell| is(cell)).count();
            match (layout, &cells[..]) {
                (Self::Spaced, [] | [_]) => false,
                (_, [cell]) if !line.starts_with("| ") => len(cell) == 1,
                // Spaces are cells in a maze, so it takes more to make them separators.
                (Self::Spaced, _) => {
                    count(may_be_cell) == cells.len()
                        || 2 * count(|it| number(it).is_some()) >= cells.len()
                }
                _ => 2 * count(may_be_cell) > cells.len(),
            }
        };
        let is_label = line.strip_prefix("; ").is_some_and(|name| !name.contains(';'));
        separators(line)
            .chain([Self::Spaced])
            .find(|it| !is_label && divides(it))
            .unwrap_or(Self::Packed)
    }

    /// The same layout, without the empty columns on the left of these rows.
    pub(super) fn with_margin(self, rows: &[Line]) -> Self {
        let Self::Separated { separator, .. } = self else { return self };
        let whole = Self::Separated { separator, margin: 0 };
        let margin = |row: &Line| whole.fields(row.text).take_while(|it| it.is_empty()).count();
        Self::Separated { separator, margin: rows.iter().map(margin).min().unwrap_or(0) }
    }

    pub(super) fn separator(self) -> Option<char> {
        if let Self::Separated { separator, .. } = self { Some(separator) } else { None }
    }

    /// The text of each cell of a line. Empty fields at its end are no cells.
    pub fn cells(self, mut line: &str) -> impl Iterator<Item = &str> + Clone {
        while let Some((rest, "")) = self.separator().and_then(|separator| {
            line.rsplit_once(separator).map(|(rest, last)| (rest, field(last)))
        }) {
            line = rest;
        }
        self.fields(line)
    }

    /// The text of each field of a line, empty or not.
    pub fn fields(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        match self {
            Self::Packed => Either::Left(symbols(line.trim())),
            Self::Spaced => Either::Right(Either::Left(line.split_whitespace().map(field))),
            Self::Separated { separator, margin } => {
                let fields = split(without_frame(line, separator), separator as u8).map(field);
                let margin = fields.clone().take(margin).take_while(|text| text.is_empty()).count();
                Either::Right(Either::Right(fields.skip(margin)))
            }
        }
    }
}

/// Whether each line could be one number or truth value, as well as packed cells: `1.0`, `-1`.
pub(super) fn is_column(sample: &[Line]) -> bool {
    let mut rows = sample.iter().map(|row| field(row.text));
    rows.clone().all(|row| Symbol::of(row).value().is_some() && !row.ends_with('.'))
        && rows.any(|row| row.contains(|c: char| !c.is_ascii_digit()))
}

/// The separators in a line, the likeliest first.
fn separators(line: &str) -> impl Iterator<Item = Layout> {
    // A comma beside another separator is a decimal comma, unless a tab only pads it.
    let order = if line.contains(",\t") { ['|', ';', ',', '\t'] } else { ['|', ';', '\t', ','] };
    let found = order.into_iter().filter(|&separator| line.contains(separator));
    found.map(|separator| Layout::Separated { separator, margin: 0 })
}

/// The bars on both sides of a row in Markdown separate nothing.
fn without_frame(line: &str, separator: char) -> &str {
    let inner = line.trim().strip_prefix('|').filter(|_| separator == '|');
    inner.map_or(line, |inner| inner.strip_suffix('|').unwrap_or(inner))
}

/// Splits at each separator that is not within double quotes.
fn split(line: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let (text, mut is_quoted) = (rest?, false);
        let end = text.bytes().position(|byte| {
            is_quoted ^= byte == b'"';
            byte == separator && !is_quoted
        });
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The text of a field, without its padding and its quotes.
fn field(text: &str) -> &str {
    if let [b'!'..=b'~'] = text.as_bytes() {
        return text;
    }
    let text = text.trim();
    let inner = |&(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().find_map(inner).map_or(text, str::trim)
}
