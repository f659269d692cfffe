//! What stands above and beside the rows: titles, comments, a size, a header and an index.
//!
//! Dropping a row shifts every cell, and the answer still looks right. So a line is dropped only
//! when it looks like something else and is also at least two slips away from a row.

use itertools::Itertools;

use super::error::Fault;
use super::layout::{Layout, Line};
use super::legend::{Cell, Legend, number, symbol_of};
use super::looks::{self, counts, is_rule, is_spoken, words};
use super::note::Notes;
use super::text::{Quoted, counted, is_filler};
use super::{BoardFile, Cause, Topic};

/// The lines of a heading that get a note each.
const NOTED_LINES: usize = 8;

/// The lines above the first row.
#[derive(Debug, Default)]
pub(super) struct Heading<'a> {
    pub lines: usize,
    size: Option<&'a str>,
    /// The last line, if it has a name for each column.
    header: Option<&'a str>,
}

/// What a line may be, other than a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// Stated ends or a code fence.
    Aside,
    Size,
    Comment,
    Header,
    Title,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Aside => "line",
            Self::Size => "size",
            Self::Comment => "comment",
            Self::Header => "header",
            Self::Title => "title",
        }
    }
}

impl<'a> Heading<'a> {
    pub fn check_size(&self, file: &BoardFile) -> Result<(), Fault<'a>> {
        let (layers, cols) = (file.layers() as usize, file.grid().cols());
        let rows = file.grid().rows() / layers;
        let Some(line) = self.size.filter(|line| !is_size_of(line, [layers, rows, cols])) else {
            return Ok(());
        };
        let layers = if layers > 1 { format!("{layers} x ") } else { String::new() };
        let message = format!(
            "{} looks like a size, but the board below is {layers}{rows} x {cols}; \
             correct it or remove it",
            Quoted(line.trim())
        );
        Err(Fault::new(line, Cause::Ragged, message))
    }
}

/// What the rows of a file are like, to hold doubtful lines against.
#[derive(Debug)]
pub(super) struct Body<'l> {
    layout: Layout,
    legend: &'l Legend<'l>,
    /// Whether the caller named the format, which settles every doubt in favour of a row.
    is_named: bool,
    width: usize,
    /// Whether the last row has numbers, or only marks, which go with numbers too.
    is_numeric: bool,
    /// Whether the rows hold symbols that only the caller's "all others" gives a meaning, so that
    /// no symbol stands out as strange.
    is_exotic: bool,
    /// Whether the last row of a table begins with something that is no known symbol.
    is_labelled: bool,
}

impl<'l> Body<'l> {
    pub fn new(
        last_row: &str,
        width: usize,
        layout: Layout,
        legend: &'l Legend<'l>,
        is_named: bool,
    ) -> Self {
        let cells = layout.cells(last_row);
        let labels = usize::from(layout.is_table());
        let is_strange = |cell| !legend.knows_word(cell);
        let is_number = |cell| number(cell).is_some() || matches!(symbol_of(cell), Some('0' | '1'));
        let is_mark =
            |cell| matches!(symbol_of(cell).and_then(|c| legend.get(c)), Some(Cell::Mark(_)));
        Self {
            layout,
            legend,
            is_named,
            width,
            is_numeric: cells.clone().any(is_number) || cells.clone().all(is_mark),
            is_exotic: legend.is_custom() && cells.clone().skip(labels).any(is_strange),
            is_labelled: cells.take(labels).any(is_strange),
        }
    }

    /// The heading of `lines`. The last line is always a row.
    pub fn heading<'a>(
        &self,
        lines: &[Line<'a>],
        notes: &mut Notes<'a>,
    ) -> Result<Heading<'a>, Fault<'a>> {
        let mut heading = Heading::default();
        for (&Line { text, .. }, &next) in lines.iter().tuple_windows() {
            let rows_below = lines.len() - heading.lines - 1;
            let is_apart = next.after_gap || !self.layout.is_table() && self.slips(text) >= 2;
            let label = (looks::is_label(text) && is_apart).then_some(Role::Comment);
            let Some(role) = label.or_else(|| self.role(text, &heading, rows_below)) else { break };
            if self.stays_a_row(text, role, next, notes)? {
                break;
            }
            if heading.lines < NOTED_LINES && role != Role::Aside {
                notes.skipped(role.name(), text);
            }
            heading.lines += 1;
            let has_names = matches!(role, Role::Header | Role::Title)
                && (self.width.saturating_sub(1)..=self.width).contains(&self.len(text));
            heading.header = has_names.then_some(text);
            heading.size = heading.size.or((role == Role::Size).then_some(text));
        }
        if heading.lines > NOTED_LINES {
            let more = counted(heading.lines - NOTED_LINES, "more line");
            notes.add(
                lines[NOTED_LINES].text,
                Topic::Skipped,
                format!("skipped {more} above the rows"),
            );
        }
        Ok(heading)
    }

    /// What a line looks like, if not like a row.
    fn role(&self, line: &str, above: &Heading, rows_below: usize) -> Option<Role> {
        let may_be_size = above.size.is_none() && looks::size(line).is_some();
        if looks::is_aside(line) {
            Some(Role::Aside)
        } else if may_be_size && is_size_of(line, [1, rows_below, self.width]) {
            Some(Role::Size)
        } else if self.is_comment(line) {
            Some(Role::Comment)
        } else if self.is_header(line) {
            Some(Role::Header)
        } else if self.slips(line) < 2 && (self.is_numeric || !may_be_size) {
            None
        } else if may_be_size {
            // It does not agree yet, but may once the layers and any index are known.
            (!self.is_row(line)).then_some(Role::Size)
        } else {
            let is_names = self.layout.is_table() && self.len(line) == self.width;
            let is_words = self.is_title(line) || above.lines > 0 && is_rule(line);
            is_words.then_some(if is_names { Role::Header } else { Role::Title })
        }
    }

    /// Decides about a line that has a role but could be a row too, or refuses to.
    fn stays_a_row<'a>(
        &self,
        line: &'a str,
        role: Role,
        next: Line,
        notes: &mut Notes<'a>,
    ) -> Result<bool, Fault<'a>> {
        let (is_row, len) = (self.is_row(line), self.len(line));
        let is_one_word = !self.layout.is_table() && !line.trim().contains(' ');
        let is_as_long = len.abs_diff(self.width) < 2 || len == self.len(next.text);
        match role {
            Role::Aside | Role::Comment => Ok(false),
            // Digits above rows of other symbols are no row, though `0` and `1` are cells.
            Role::Size if !self.is_numeric => Ok(false),
            _ if is_row && self.is_named => Ok(true),
            Role::Header if is_row && self.is_exotic => Ok(true),
            Role::Title if self.is_exotic && is_one_word && is_as_long => Ok(true),
            Role::Title | Role::Header if is_row && is_one_word && !next.after_gap => {
                notes.add(line, Topic::Guessed, format!("read {} as a row", Quoted(line.trim())));
                Ok(true)
            }
            _ if is_row => Err(self.ambiguity(line, &format!("a {} or a row", role.name()))),
            Role::Size if self.slips(line) < 2 => {
                let message = "this could be a size, or a row with a slip; remove it or correct it";
                Err(Fault::malformed(line, message))
            }
            _ => Ok(false),
        }
    }

    /// Whether the first column of a table holds the labels of its rows.
    pub fn has_index<'a>(
        &self,
        rows: &[Line<'a>],
        heading: &Heading<'a>,
        notes: &mut Notes<'a>,
    ) -> Result<bool, Fault<'a>> {
        if !self.layout.is_table() || self.width < 2 {
            return Ok(false);
        }
        let labels = rows.iter().filter_map(|row| self.layout.cells(row.text).next());
        let strangers = || labels.clone().filter(|label| !self.legend.knows_word(label)).count();
        // A header shows an index by leaving its corner out, empty, or named for the purpose.
        let has_corner = heading.header.is_some_and(|header| {
            let names = self.layout.cells(header);
            let corner = names.clone().next().unwrap_or_default().to_lowercase();
            ["", "id", "index", "row", "unnamed: 0"].contains(&corner.as_str())
                || self.len(header) < self.width && (self.is_labelled || counts(names))
        });
        let is_index = if counts(labels.clone()) {
            has_corner || strangers() + usize::from(heading.header.is_some()) >= 2
        } else {
            // Under a short title, the ids of tiles are strangers too.
            let are_tiles = heading.header.is_some_and(|header| {
                self.len(header) < self.width && !counts(self.layout.cells(header))
            }) && labels
                .clone()
                .all(|label| number(label).is_some() && self.legend.accepts(label));
            has_corner && !are_tiles && strangers() == rows.len() && labels.clone().all_unique()
        };
        let Some(first) = labels.clone().next().filter(|_| is_index) else { return Ok(false) };
        if !has_corner && labels.clone().all(|label| self.legend.accepts(label)) {
            let is_settled = self.is_named || self.is_exotic;
            return if is_settled {
                Ok(false)
            } else {
                Err(self.ambiguity(first, "an index or a column of cells"))
            };
        }
        notes.add(first, Topic::Skipped, "skipped the first column, an index of the rows");
        Ok(true)
    }

    fn ambiguity<'a>(&self, at: &'a str, readings: &str) -> Fault<'a> {
        let message = format!("this could be {readings}; remove it, or name the format to keep it");
        Fault::ambiguous(at, message, &[self.layout.format()])
    }

    fn len(&self, line: &str) -> usize {
        self.layout.cells(line).count()
    }

    /// How many cells of a line are known symbols.
    fn known(&self, line: &str) -> usize {
        self.layout.cells(line).filter(|cell| self.legend.knows_word(cell)).count()
    }

    /// How many cells must be changed, added or removed to make a line a row of known symbols.
    fn slips(&self, line: &str) -> usize {
        self.len(line).max(self.width) - self.known(line).min(self.width)
    }

    fn is_row(&self, line: &str) -> bool {
        self.len(line) == self.width
            && self.layout.cells(line).all(|cell| self.legend.accepts(cell))
    }

    fn is_comment(&self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
        let is_prose = rest.starts_with(' ') && words(rest, self.legend).next().is_some();
        // `#` is a cell too, so only words or a wrong length tell a comment from a row.
        self.is_numeric
            && (is_prose && self.known(line) < 2
                || self.slips(line) >= 2 && (is_prose || self.len(line) != self.width))
    }

    /// Whether a line counts the columns: `0,1,2,3`, `,A,B,C` or `V1 V2 V3`.
    fn is_header(&self, line: &str) -> bool {
        let (cells, len) = (self.layout.cells(line), self.len(line));
        let is_table = self.layout.is_table();
        let has_corner = is_table && cells.clone().take(1).all(|c| !self.legend.knows_word(c));
        // An index shows in the last row, or as a header that is set in from the left.
        let lacks_corner = is_table && (self.is_labelled || line.starts_with(' '));
        let is_whole = len == self.width;
        // Among costs every label is a known symbol, so only the corner stands out.
        let is_above_costs =
            has_corner && self.legend.prices.has_numbers && line.starts_with([',', ';', '\t']);
        len >= 2
            && (self.slips(line) >= 2
                || is_above_costs
                || self.is_labelled && (has_corner || !is_whole))
            && ((is_whole || lacks_corner && len + 1 == self.width) && counts(cells.clone())
                || is_whole && has_corner && len > 2 && counts(cells.skip(1)))
    }

    /// Whether a line is words, with no row among them. Names of columns are words too.
    fn is_title(&self, line: &str) -> bool {
        let (legend, len) = (self.legend, self.len(line));
        let mut words = words(line, legend);
        if self.layout.is_table() {
            let symbols = line.split(is_filler).filter(|piece| legend.knows_word(piece));
            let names = self.layout.cells(line).filter(|cell| !cell.is_empty());
            // `nan,nan,0` and `no,yes,no` are rows.
            let is_names = || {
                names.clone().all_unique()
                    && !names.clone().take(1).any(|name| legend.knows_word(name))
            };
            return words.next().is_some()
                && 2 * symbols.count() < self.width.max(3)
                && (len != self.width || is_names());
        }
        let mut runs = line.split(|c| !legend.knows(c));
        if runs.any(|run| run.trim().chars().count() >= self.width.max(3)) {
            false
        } else if len.abs_diff(self.width) >= 2 {
            words.next().is_some()
        } else {
            // As long as a row, it may be one in symbols that we do not know: `rnbqkbnr`, `.TW.`.
            let first = line.trim().split_once(' ').map_or("", |(first, _)| first);
            let has_cells = line.trim_end().trim_end_matches('.').contains(['.', '#', '@']);
            words.any(|word| is_spoken(word) && (word == first || !has_cells))
        }
    }
}

/// Whether a line states this size, as `N`, `R C`, `C R` or with the layers.
fn is_size_of(line: &str, size: [usize; 3]) -> bool {
    let [layers, rows, cols] = size.map(|side| side as u64);
    match *looks::size(line).unwrap_or_default() {
        [n] => n == rows,
        [a, b] => [a, b] == [rows, cols] || [b, a] == [rows, cols],
        [a, b, c] if layers > 1 => [[a, b, c], [c, b, a]].contains(&[layers, rows, cols]),
        _ => false,
    }
}
