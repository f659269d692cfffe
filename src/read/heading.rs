//! What stands above and beside the rows: titles, comments, a size, a header and an index.
//!
//! Dropping a row shifts every cell, and the answer still looks right. So a line is dropped only
//! when it looks like something else and is also at least two slips away from a row.

use itertools::{Itertools, chain};

use super::ends::{Ends, is_aside};
use super::error::{Attempt, Fault};
use super::layout::{Layout, Line, MAZE, SPACED};
use super::legend::Legend;
use super::looks::{self, counts, is_rule, words};
use super::note::Notes;
use super::options::Cell;
use super::symbol::{is_prose, is_spoken, is_value, number, symbol_of};
use super::text::{Quoted, is_filler};
use super::{BoardFile, Cause, Fix, Topic, maze};

/// The lines above the first row.
#[derive(Debug, Default)]
pub(super) struct Heading<'a> {
    pub lines: usize,
    pub ends: Ends,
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
            Self::Aside => "text",
            Self::Size => "size",
            Self::Comment => "comment",
            Self::Header => "header",
            Self::Title => "title",
        }
    }
}

impl<'a> Heading<'a> {
    pub fn check_size(&self, file: &BoardFile) -> Attempt<'a, ()> {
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Body<'l> {
    layout: Layout,
    legend: &'l Legend<'l>,
    /// Whether the caller named the format, which settles every doubt in favour of a row.
    is_named: bool,
    pub width: usize,
    /// Whether the last row has numbers, or only marks, which go with numbers too.
    is_numeric: bool,
    /// Whether it is zeros and ones alone.
    is_binary: bool,
    /// Whether the rows hold symbols that only the caller's "all others" gives a meaning, so that
    /// no symbol stands out as strange.
    is_exotic: bool,
    /// Whether the last row of a table begins with something that is no known symbol.
    is_labelled: bool,
}

impl<'l> Body<'l> {
    /// What a sample of the rows, which ends with the last, tells about them.
    pub fn new(sample: &[Line], layout: Layout, legend: &'l Legend<'l>) -> Self {
        let cells = layout.cells(sample[sample.len() - 1].text);
        let reach = if layout == MAZE { maze::reach(sample) } else { 0 };
        let labels = usize::from(layout.is_table());
        let is_strange = |cell| !legend.knows_word(cell);
        let is_number = |cell| number(cell).is_some() || is_bit(cell);
        let is_mark = |cell| matches!(legend.cell(cell), Ok(Cell::Mark(_)));
        Self {
            layout,
            legend,
            is_named: legend.options.format.is_some(),
            width: cells.clone().count().max(reach),
            is_numeric: cells.clone().any(is_number) || cells.clone().all(is_mark),
            is_binary: cells.clone().all(|cell| is_bit(cell) || is_mark(cell)),
            is_exotic: legend.is_custom() && cells.clone().skip(labels).any(is_strange),
            is_labelled: cells.take(labels).any(is_strange),
        }
    }

    /// The heading of `lines`, of which the last is always a row. A contest's `numbers` may end it.
    pub fn heading<'a>(
        &self,
        lines: &[Line<'a>],
        numbers: Option<&'a str>,
        notes: &mut Notes,
    ) -> Attempt<'a, Heading<'a>> {
        let ends = Ends::new(self.legend.options.layered);
        let mut heading = Heading { ends, ..Heading::default() };
        while let [Line { text, .. }, below @ ..] = &lines[heading.lines..]
            && !below.is_empty()
        {
            let role = self.role(text, &heading, below);
            let Some(role) = role.filter(|&role| !self.could_be_row(text, role, below)) else {
                self.doubt(
                    text,
                    role,
                    numbers.filter(|last| text.as_ptr() <= last.as_ptr()),
                    below,
                    notes,
                )?;
                break;
            };
            heading.ends = heading.ends.take(text, role.name(), notes)?;
            heading.lines += 1;
            let has_names = matches!(role, Role::Header | Role::Title)
                && (self.width.saturating_sub(1)..=self.width).contains(&self.len(text));
            heading.header = has_names.then_some(text);
            heading.size = heading.size.or((role == Role::Size).then_some(text));
        }
        Ok(heading)
    }

    /// What a line looks like, if not like a row.
    fn role(&self, line: &str, above: &Heading, below: &[Line]) -> Option<Role> {
        let may_be_size = above.size.is_none() && looks::size(line).is_some();
        let is_apart = below[0].after_gap || !self.layout.is_table() && self.slips(line) >= 2;
        let is_comment = self.is_comment(line)
            || line == "#" && above.lines > 0 && self.is_comment(below[0].text);
        if is_aside(line) {
            Some(Role::Aside)
        } else if is_comment || looks::is_label(line) && is_apart {
            Some(Role::Comment)
        } else if may_be_size && is_size_of(line, [1, below.len(), self.width]) {
            Some(Role::Size)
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

    /// Whether a line that has a role could be a row all the same.
    fn could_be_row(&self, line: &str, role: Role, below: &[Line]) -> bool {
        let len = self.len(line);
        let is_as_long = len.abs_diff(self.width) < 2 || len == self.len(below[0].text);
        match role {
            Role::Aside | Role::Comment => false,
            // Digits above rows of other symbols are no row, though `0` and `1` are cells.
            Role::Size => self.is_numeric && (self.is_row(line) || self.slips(line) < 2),
            Role::Title if self.is_exotic && self.is_one_word(line) && is_as_long => true,
            _ => self.is_row(line) || len == self.width && self.shares_name(line, below),
        }
    }

    /// Whether a line has a name that is a cell of the last rows, such as `floor`.
    fn shares_name(&self, line: &str, below: &[Line]) -> bool {
        let cells = below.iter().rev().flat_map(|row| self.layout.cells(row.text)).take(1 << 8);
        let names = cells.filter(|cell| is_prose(cell)).collect_vec();
        !names.is_empty() && self.layout.cells(line).any(|cell| names.contains(&cell))
    }

    /// Names the other readings of the first row, and refuses it if one of them is the likelier.
    fn doubt<'a>(
        &self,
        line: &'a str,
        role: Option<Role>,
        numbers: Option<&str>,
        below: &[Line],
        notes: &mut Notes,
    ) -> Attempt<'a, ()> {
        if self.is_named && role == Some(Role::Size) && self.is_row(line) && numbers.is_none() {
            return Ok(());
        }
        let is_words =
            |line| is_prose(line) && line.split(is_filler).filter_map(number).count() < 2;
        let is_labels = self.layout.is_table()
            && self.len(line) == self.width
            && self.may_be_labels(self.layout.cells(line));
        let is_title = looks::is_label(line)
            || is_words(line)
                && !self.shares_name(line, below)
                && (self.layout.is_table() || !is_words(below[below.len() - 1].text));
        let what = role.or(is_labels.then_some(Role::Header)).or(is_title.then_some(Role::Title));
        let doubts =
            chain!(what.map(|it| (it.name(), line)), numbers.map(|last| ("heading", last)));
        for (what, last) in doubts.unique_by(|(_, last)| last.as_ptr()) {
            notes.add(line, Topic::Guessed, "read this as a row");
            notes.but_skip(what, last);
        }
        let is_spaced = |line: &str| line.trim().contains(' ') && line.contains(char::is_numeric);
        let is_apart = |last: &str| {
            !self.layout.is_table()
                && is_spaced(line)
                && !below.iter().any(|row| row.text.as_ptr() > last.as_ptr() && is_spaced(row.text))
        };
        let is_word = self.is_one_word(line) && (self.is_exotic || !below[0].after_gap);
        match role {
            Some(Role::Size) if !self.is_row(line) => {
                let message = "this could be a size, or a row with a slip; remove it or correct it";
                Err(Fault::malformed(line, message)
                    .or_try((!self.legend.is_custom()).then_some(Fix::Symbols)))
            }
            _ if self.is_named => Ok(()),
            _ if numbers.is_some_and(is_apart) => {
                let message = "these numbers are not written as the rows below are";
                Err(Fault::ambiguous(line, message, &[]))
            }
            Some(Role::Header) if self.is_exotic => Ok(()),
            Some(role) if role == Role::Size || !is_word => {
                Err(self.ambiguity(line, &format!("a {} or a row", role.name())))
            }
            _ => Ok(()),
        }
    }

    /// Whether cells count as labels do, and are more than the zeros and ones of a board of those.
    fn may_be_labels<'a>(&self, cells: impl Iterator<Item = &'a str> + Clone) -> bool {
        counts(cells.clone()) && !(self.is_binary && cells.into_iter().all(is_bit))
    }

    fn is_one_word(&self, line: &str) -> bool {
        !self.layout.is_table() && !line.trim().contains(' ')
    }

    /// Whether the first column of a table holds the labels of its rows.
    pub fn has_index<'a>(
        &self,
        rows: &[Line<'a>],
        heading: &Heading<'a>,
        notes: &mut Notes,
    ) -> Attempt<'a, bool> {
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
        // A short title passes for a header with no corner, and the ids of tiles for labels.
        let is_title = |header: &&str| {
            self.len(header) < self.width && (self.width < 3 || !counts(self.layout.cells(header)))
        };
        let is_name = |label: &str| !is_value(label) && label.contains(char::is_alphabetic);
        let are_names = labels.clone().all(is_name) && (rows.len() > 1 || !self.legend.is_custom());
        let title = heading.header.filter(|header| is_title(header) && !are_names);
        let is_index = if counts(labels.clone()) {
            has_corner || strangers() + usize::from(heading.header.is_some()) >= 2
        } else {
            has_corner
                && strangers() == rows.len()
                && labels.clone().all_unique()
                && (title.is_none()
                    || rows.iter().any(|row| self.layout.cells(row.text).skip(1).any(is_bit)))
        };
        let are_cells = !has_corner && labels.clone().all(|label| self.legend.cell(label).is_ok());
        let first = rows[0].text;
        if is_index && !are_cells {
            notes.add(first, Topic::Skipped, "skipped the first column, an index of the rows");
            if let Some(title) = title {
                notes.but_skip("title", title);
            }
            return Ok(true);
        } else if is_index && !self.is_named && !self.is_exotic {
            return Err(self.ambiguity(first, "an index or a column of cells"));
        } else if self.may_be_labels(labels.clone())
            && (rows.len() > 2 || labels.clone().all(|label| number(label).is_some()))
        {
            notes.add(first, Topic::Guessed, "read the first column as cells");
            notes.but("the first column could be an index; if so, remove it", None);
        }
        Ok(false)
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
        let cells = self.layout.cells(line);
        // The list may turn out to be one of words, which gives every number a meaning.
        let lists_id = self.legend.words.iter().any(|word| word.1.is_some() && word.0.len() > 1);
        let has_ids =
            (lists_id || self.legend.is_custom() && !self.is_binary) && !counts(cells.clone());
        let is_cell = |cell| self.legend.cell(cell).is_ok() || has_ids && number(cell).is_some();
        self.len(line) == self.width && cells.into_iter().all(is_cell)
    }

    fn is_comment(&self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
        let is_prose = rest.starts_with(' ') && words(rest, self.legend).next().is_some();
        // `#` is a cell too, so only words or a wrong length tell a comment from a row.
        self.is_numeric
            && (is_prose && (self.known(line) < 2 || rest.contains(':'))
                || self.slips(line) >= 2 && (is_prose || self.len(line) != self.width))
    }

    /// Whether a line counts the columns: `0,1,2,3`, `,A,B,C` or `V1 V2 V3`.
    fn is_header(&self, line: &str) -> bool {
        let (cells, len) = (self.layout.cells(line), self.len(line));
        let is_table = self.layout.is_table();
        // It may have spaces where the rows have commas or tabs.
        if is_table && len == 1 && self.width > 2 && self.layout != SPACED {
            return Self { layout: SPACED, ..*self }.is_header(line);
        }
        let has_corner = is_table && cells.clone().take(1).all(|c| !self.legend.knows_word(c));
        // An index shows in the last row, or as a header that is set in from the left.
        let lacks_corner = is_table && (self.is_labelled || line.starts_with(' '));
        let is_whole = len == self.width;
        // The labels may be known symbols, as among costs. Then the empty corner gives them away.
        let labels = cells.clone().filter(|cell| !cell.is_empty());
        let is_set_in = is_table
            && line.starts_with([',', ';', '\t', '|', ' '])
            && labels.clone().count() + 1 == self.width
            && self.may_be_labels(labels);
        len >= 2
            && (self.slips(line) >= 2 || is_set_in || self.is_labelled && (has_corner || !is_whole))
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

fn is_bit(cell: &str) -> bool {
    matches!(symbol_of(cell), Some('0' | '1'))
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
