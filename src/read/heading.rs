//! What stands above and beside the rows: titles, comments, a size, a header and an index.
//!
//! Dropping a row shifts every cell, and the answer still looks right. So a line is dropped only
//! when it is at least two slips away from a row, and also looks like something else.

use itertools::Itertools;

use super::error::Fault;
use super::layout::{Layout, Line, is_filler};
use super::legend::{Legend, number, symbol_of};
use super::note::Notes;
use super::text::{Quoted, counted};
use super::{BoardFile, Cause, Topic};

/// The lines of a heading that get a note each.
const NOTED_LINES: usize = 8;

/// The lines from the first that is plainly no heading, to judge the layout by; `None` if there
/// are no lines.
pub(super) fn sample<'l, 'a>(lines: &'l [Line<'a>], legend: &Legend) -> Option<&'l [Line<'a>]> {
    let (_, above) = lines.split_last()?;
    let is_doubtful = |line: &&Line| {
        size(line.text).is_some() || is_rule(line.text) || words(line.text, legend).next().is_some()
    };
    Some(&lines[above.iter().take_while(is_doubtful).count()..])
}

/// The lines above the first row.
#[derive(Debug, Default)]
pub(super) struct Heading<'a> {
    pub lines: usize,
    size: Option<(&'a str, Vec<u64>)>,
    /// The last line, if it has a name for each column.
    header: Option<&'a str>,
}

impl<'a> Heading<'a> {
    pub fn check_size(&self, file: &BoardFile) -> Result<(), Fault<'a>> {
        let (layers, cols) = (file.layers(), file.grid().cols() as u64);
        let rows = file.grid().rows() as u64 / layers;
        match &self.size {
            Some((line, size)) if !agrees(size, layers, rows, cols) => {
                let found = if layers > 1 { format!("{layers} x ") } else { String::new() };
                let message = format!(
                    "{} looks like a size, but the board below is {found}{rows} x {cols}; \
                     correct it or remove it",
                    Quoted(line.trim())
                );
                Err(Fault::new(line, Cause::Ragged, message))
            }
            _ => Ok(()),
        }
    }
}

/// What the rows of a file are like, to hold doubtful lines against.
#[derive(Debug)]
pub(super) struct Body<'l> {
    layout: Layout,
    legend: &'l Legend<'l>,
    is_named: bool,
    width: usize,
    is_numeric: bool,
    /// Whether the rows keep to known symbols, so that others stand out.
    is_familiar: bool,
    /// Whether the last row begins with something that is no known symbol.
    is_labelled: bool,
}

impl<'l> Body<'l> {
    pub fn new(sample: &[Line], layout: Layout, legend: &'l Legend<'l>, is_named: bool) -> Self {
        let cells = layout.cells(sample.last().map_or("", |line| line.text));
        let is_table = matches!(layout, Layout::Table { .. });
        let values = cells.clone().skip(usize::from(is_table));
        let is_number =
            |cell| symbol_of(cell).is_some_and(|c| c.is_ascii_digit()) || number(cell).is_some();
        Self {
            layout,
            legend,
            is_named,
            width: cells.clone().count(),
            is_numeric: cells.clone().any(is_number),
            is_familiar: values.clone().all(|cell| cell == " " || legend.knows_word(cell)),
            is_labelled: is_table && !cells.take(1).all(|cell| legend.knows_word(cell)),
        }
    }

    pub fn heading<'a>(
        &self,
        lines: &[Line<'a>],
        notes: &mut Notes<'a>,
    ) -> Result<Heading<'a>, Fault<'a>> {
        let mut heading = Heading::default();
        for (&Line { text, .. }, next) in lines.iter().tuple_windows() {
            let below = (lines.len() - heading.lines - 1) as u64;
            let cells = self.layout.cells(text);
            let len = cells.clone().count();
            let size = size(text).filter(|_| heading.size.is_none() && heading.header.is_none());
            let fits = size.as_ref().is_some_and(|size| agrees(size, 1, below, self.width as u64));
            // Digits above rows of other symbols are no row, though `0` and `1` are cells.
            let is_near = self.slips(text) < 2 && (self.is_numeric || size.is_none() || !fits);
            let is_row =
                len == self.width && cells.clone().all(|cell| self.legend.cell(cell).is_ok());
            let what = match size {
                Some(_) if fits || !is_near && !is_row && !self.is_header(text) => "size",
                _ if self.is_comment(text) => "comment",
                _ if self.is_header(text) => "header",
                _ if is_near => break,
                _ if self.is_title(text) || heading.lines > 0 && is_rule(text) => "title",
                _ => break,
            };
            let is_doubtful = match what {
                "size" => is_near || is_row && self.is_numeric,
                "comment" => false,
                _ => is_row,
            };
            let is_like_next = || len == self.layout.cells(next.text).count();
            let is_strange_row = !self.is_familiar
                && self.legend.is_custom()
                && what == "title"
                && !matches!(self.layout, Layout::Table { .. })
                && (len.abs_diff(self.width) < 2 || is_like_next());
            if is_strange_row
                || is_doubtful && (self.is_named && is_row || !self.is_familiar && what != "size")
            {
                break;
            } else if is_doubtful
                && what == "title"
                && !text.trim().contains(' ')
                && !next.after_gap
            {
                notes.add(text, Topic::Guessed, format!("read {} as a row", Quoted(text.trim())));
                break;
            } else if is_doubtful {
                return Err(self.doubt(text, &format!("the {what}"), "a row", is_row));
            }

            if heading.lines < NOTED_LINES {
                notes.skipped(what, text);
            }
            heading.lines += 1;
            let has_names = what != "size" && what != "comment" && len + 1 >= self.width;
            heading.header = Some(text).filter(|_| has_names && len <= self.width);
            if what == "size" {
                heading.size = size.map(|size| (text, size));
            }
        }
        if heading.lines > NOTED_LINES {
            let more = counted(heading.lines - NOTED_LINES, "more line");
            notes.add(
                lines[NOTED_LINES].text,
                Topic::Skipped,
                format!("skipped {more} of heading"),
            );
        }
        Ok(heading)
    }

    /// Whether the first column of a table holds the labels of its rows.
    pub fn has_index<'a>(
        &self,
        rows: &[Line<'a>],
        heading: &Heading<'a>,
        notes: &mut Notes<'a>,
    ) -> Result<bool, Fault<'a>> {
        if !matches!(self.layout, Layout::Table { .. }) || self.width < 2 {
            return Ok(false);
        }
        let labels = rows.iter().filter_map(|row| self.layout.cells(row.text).next());
        let strangers = || labels.clone().filter(|label| !self.legend.knows_word(label)).count();
        // A header shows an index by leaving its corner out, empty, or named for the purpose.
        let has_corner = heading.header.is_some_and(|header| {
            let names = self.layout.cells(header);
            let corner = names.clone().next().unwrap_or_default().to_lowercase();
            ["", "id", "index", "row", "unnamed: 0"].contains(&corner.as_str())
                || names.clone().count() < self.width && (counts(names) || self.is_labelled)
        });
        let is_index = if counts(labels.clone()) {
            has_corner || strangers() >= if heading.header.is_some() { 1 } else { 2 }
        } else {
            has_corner
                && self.is_labelled
                && strangers() == rows.len()
                && labels.clone().all_unique()
        };
        let first = labels.clone().next().unwrap_or(rows[0].text);
        if is_index && !has_corner && labels.clone().all(|label| self.legend.cell(label).is_ok()) {
            if self.is_named || !self.is_familiar {
                return Ok(false);
            }
            return Err(self.doubt(first, "an index column", "cells", true));
        }
        if is_index {
            notes.add(first, Topic::Skipped, "skipped the first column, an index of the rows");
        }
        Ok(is_index)
    }

    fn doubt<'a>(&self, at: &'a str, this: &str, that: &str, is_valid: bool) -> Fault<'a> {
        let shown = Quoted(at.trim());
        if !is_valid {
            let message =
                format!("{shown} could be {this}, or {that} with a slip; remove it or correct it");
            return Fault::malformed(at, message);
        }
        let message = format!(
            "{shown} could be {this} or {that}; remove it, or name the format ({}) to keep it",
            self.layout.format()
        );
        Fault::new(at, Cause::Ambiguous, message)
    }

    /// How many cells of a line are known symbols.
    fn known(&self, line: &str) -> usize {
        let is_floor = |cell| self.layout == Layout::Maze && cell == " ";
        self.layout
            .cells(line)
            .filter(|&cell| is_floor(cell) || self.legend.knows_word(cell))
            .count()
    }

    /// How many cells must be changed, added or removed to make a line a row.
    fn slips(&self, line: &str) -> usize {
        self.layout.cells(line).count().max(self.width) - self.known(line).min(self.width)
    }

    fn is_comment(&self, line: &str) -> bool {
        let has_letters = || line.contains(|c: char| c.is_alphabetic() && !self.legend.knows(c));
        let is_prose =
            || has_letters() && line.trim_start().starts_with("# ") && self.known(line) < 2;
        self.is_numeric
            && line.trim_start().starts_with('#')
            && (self.slips(line) >= 2 || is_prose() && words(line, self.legend).next().is_some())
    }

    /// Whether a line counts the columns: `0,1,2,3`, `,A,B,C` or `V1 V2 V3`.
    fn is_header(&self, line: &str) -> bool {
        let cells = self.layout.cells(line);
        let len = cells.clone().count();
        let has_corner = cells.clone().take(1).all(|corner| !self.legend.knows_word(corner));
        let is_table = matches!(self.layout, Layout::Table { .. });
        // An index that ends in `1` is too short to tell; the corner may be missing all the same.
        let may_lack_corner = is_table && (self.is_labelled || line.starts_with(' '));
        (self.slips(line) >= 2 || self.is_labelled && has_corner)
            && len >= 2
            && (counts(cells.clone())
                && (len == self.width || may_lack_corner && len + 1 == self.width)
                || is_table && has_corner && len == self.width && len > 2 && counts(cells.skip(1)))
    }

    fn is_title(&self, line: &str) -> bool {
        let (cells, legend) = (self.layout.cells(line), self.legend);
        let len = cells.clone().count();
        if let Layout::Table { .. } = self.layout {
            let pieces = line.split(is_filler).filter(|piece| legend.knows_word(piece));
            let mut names = cells.filter(|cell| !cell.is_empty());
            let is_header =
                names.clone().all_unique() && !names.next().is_some_and(|c| legend.knows_word(c));
            return words(line, legend).next().is_some()
                && 2 * pieces.count() < self.width.max(3)
                && (len != self.width || is_header);
        }
        // A row with a remark beside it is still a row.
        let mut runs =
            line.split(|c| !legend.knows(c) && !(c == ' ' && self.layout == Layout::Maze));
        if runs.any(|run| run.trim().chars().count() >= self.width.max(3)) {
            return false;
        }
        if len.abs_diff(self.width) >= 2 {
            return words(line, legend).next().is_some();
        }
        // As long as a row, it may be one in symbols that we do not know: `rnbqkbnr`, `~~TW.`.
        let is_spoken = |word: &str| {
            !word.is_ascii()
                || word.contains(|c| "aeiouyAEIOUY".contains(c))
                    && word.chars().unique().count() > 2
        };
        !line.trim_end().trim_end_matches('.').contains(['.', '#', '@'])
            && words(line, legend).any(is_spoken)
    }
}

/// The runs of letters in a line that are not cells.
fn words<'a>(line: &'a str, legend: &Legend) -> impl Iterator<Item = &'a str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| {
        let mut strange = word.chars().filter(|&c| c.is_alphabetic() && !legend.knows(c));
        let is_label = word.starts_with(char::is_alphabetic)
            && word.ends_with(|c: char| c.is_ascii_digit())
            && word.len() < 8;
        strange.next().is_some_and(|first| {
            (strange.any(|c| c != first) || is_label) && symbol_of(word).is_none()
        })
    })
}

/// Whether a line underlines a title.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line.chars().all(|c| c == '-' || c == '=')
}

/// The numbers of a line such as `5 7`, `5x7` or `5`.
fn size(line: &str) -> Option<Vec<u64>> {
    let line = line.trim_matches(is_filler);
    let parts = line
        .split(|c| is_filler(c) || matches!(c, 'x' | '×' | '"'))
        .filter(|part| !part.is_empty());
    let side = |part: &str| part.parse().ok().filter(|_| !part.starts_with(['0', '+']));
    let sides: Vec<u64> = parts.take(4).map(side).collect::<Option<_>>()?;
    Some(sides).filter(|sides| {
        (1..=3).contains(&sides.len()) && !line.starts_with('x') && !line.ends_with('x')
    })
}

fn agrees(size: &[u64], layers: u64, rows: u64, cols: u64) -> bool {
    match *size {
        [n] => n == rows,
        [a, b] => [a, b] == [rows, cols] || [b, a] == [rows, cols],
        _ => layers > 1 && (size == [layers, rows, cols] || size == [cols, rows, layers]),
    }
}

/// Whether labels count up from their natural start or down to it: `0 1 2`, `8 7 .. 1`, `A B C`,
/// `r1 r2 r3`.
fn counts<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let mut ranks = labels.map(rank);
    let Some(Some((stem, first))) = ranks.next() else { return false };
    let (mut last, mut step) = (first, None);
    for rank in ranks {
        match rank {
            Some((same, next))
                if same == stem
                    && next.abs_diff(last) == 1
                    && *step.get_or_insert(next > last) == (next > last) =>
            {
                last = next
            }
            _ => return false,
        }
    }
    first.min(last) <= 1
}

/// The stem of a label and its number. Letters count as a spreadsheet's columns do.
fn rank(label: &str) -> Option<(&str, u64)> {
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.len() < label.len() {
        let is_stem = stem.is_empty() || stem.starts_with(char::is_alphabetic);
        return Some((stem, label[stem.len()..].parse().ok()?)).filter(|_| is_stem);
    }
    let letter = |rank, c: char| Some(rank * 26 + u64::from(c.to_digit(36)?.checked_sub(9)?));
    let is_short = (1..=3).contains(&label.len());
    Some(("letters", is_short.then(|| label.chars().try_fold(0, letter))??))
}
