//! Files that list cells: obstacles, pairs to answer, and Moving AI scenarios.
//!
//! This serves the `gridleap` binary. It is no part of the library's API, and may change.

mod written;

use std::io::Read;

use itertools::Itertools;

pub use self::written::{Slip, Written, file_name, parse_list};
use self::written::{fields, named};
use super::error::Fault;
use super::note::Notes;
use super::symbol::{is_prose, number};
use super::text::{Quoted, counted, decode, is_filler, lines, offset_in};
use super::{Cause, Error, Note, source};
use crate::error::reserve;

/// So many entries take about 1 GB.
const MAX_CELLS: usize = 1 << 25;
/// A heading ends above this line, so that words further down are faults.
const MAX_HEADING: u32 = 100;

/// The cells of a file, in order.
#[derive(Debug, Default)]
pub struct List {
    pub entries: Vec<Entry>,
    /// The rows and columns of the map that a scenario is for. Its cells are `x,y` from 0.
    pub scenario: Option<[u64; 2]>,
    pub notes: Vec<Note>,
}

/// A cell with its place, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub cell: Written,
    pub line: u32,
    pub column: u32,
}

/// What each line holds.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub cells: usize,
    /// The numbers in a cell.
    pub axes: usize,
}

/// The cells of a line, each with its offset.
type Row = Vec<(usize, Written)>;

impl List {
    /// Reads a list to its end.
    ///
    /// # Errors
    /// If a line is neither a row, a comment nor part of the heading, or the list passes a limit.
    pub fn read(source: &mut dyn Read, shape: Shape) -> Result<Self, Error> {
        let bytes = source::load(source, 0)?;
        let text = decode(&bytes)?;
        Self::parse(&text, shape).map_err(|fault| fault.locate(&text, Vec::new()))
    }

    fn parse(text: &str, shape: Shape) -> Result<Self, Fault<'_>> {
        let mut lines = lines(text).zip(1..).filter(|(line, _)| !shape.is_idle(line)).peekable();
        let (mut list, mut notes) = (Self::default(), Notes::on(text));
        let is_scenario =
            shape.cells == 2 && lines.next_if(|(line, _)| line.starts_with("version")).is_some();
        let (mut count, mut has_index) = (None, false);
        while let Some(((line, ..MAX_HEADING), (below, _))) =
            lines.clone().next_tuple().filter(|_| !is_scenario)
        {
            if let Ok(Ok(stated)) = fields(line).exactly_one().map(str::parse::<usize>)
                && count.is_none()
            {
                count = Some((line, stated));
                notes.skipped("count", line);
            } else if shape.is_heading(line, below) {
                has_index = line.trim_start_matches('"').starts_with([',', ';', '\t'])
                    && fields(line).count() + 1 == fields(below).count();
                let is_header = has_index || fields(line).count() == fields(below).count();
                notes.skipped(
                    if is_header { "header, whose names do not set the order:" } else { "title" },
                    line,
                );
            } else {
                break;
            }
            lines.next();
        }
        for (whole, line) in lines {
            let text =
                whole.split_once([',', ';', '\t']).filter(|_| has_index).map_or(whole, |it| it.1);
            let row = if is_scenario { list.scenario_pair(text) } else { shape.row(text) };
            let row = row.map_err(|slip| Fault::malformed(&text[slip.offset..], slip.message))?;
            if list.entries.len() >= MAX_CELLS {
                let message = "the list is too long: the limit is 2^25 cells; split it";
                return Err(Fault::new(text, Cause::TooLarge, message));
            }
            let column =
                |offset| whole[..offset_in(whole, text) + offset].chars().count() as u32 + 1;
            reserve(&mut list.entries, row.len())?;
            list.entries.extend(row.into_iter().map(|(at, cell)| Entry {
                cell,
                line,
                column: column(at),
            }));
        }
        let rows = list.entries.len() / shape.cells;
        if let Some((line, _)) = count.filter(|&(_, stated)| stated != rows) {
            let (shown, rows) = (Quoted(line.trim()), counted(rows, "row"));
            let message = format!(
                "{shown} looks like a count, but the list has {rows}; correct it or remove it"
            );
            return Err(Fault::new(line, Cause::Ragged, message));
        }
        Ok(Self { notes: notes.into_sorted(), ..list })
    }

    fn scenario_pair(&mut self, line: &str) -> Result<Row, Slip> {
        let slip = |message: &str| Slip { offset: 0, message: message.into() };
        // The map's name may hold spaces, so the fields are counted from the right.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let numbers = fields
            .get(2..)
            .and_then(<[_]>::last_chunk::<7>)
            .map(|last| last.map(|field| field.parse::<u32>().ok().map(i64::from)));
        let Some([Some(cols), Some(rows), Some(x), Some(y), Some(to_x), Some(to_y), _]) = numbers
        else {
            return Err(slip(
                "a scenario's line is: bucket, map, width, height, start x and y, goal x and y, length",
            ));
        };
        let size = [rows as u64, cols as u64];
        if *self.scenario.get_or_insert(size) != size {
            return Err(slip(
                "this line is for a map of another size than those above; split the file",
            ));
        }
        Ok(vec![(0, Written::Pair([x, y])), (0, Written::Pair([to_x, to_y]))])
    }
}

impl Shape {
    fn row(self, line: &str) -> Result<Row, Slip> {
        let cells = parse_list(line, self.axes)?;
        if cells.len() == self.cells {
            return Ok(cells);
        }
        let offset = cells.get(self.cells).map_or(line.trim_end().len(), |&(offset, _)| offset);
        let (found, wanted) = (counted(cells.len(), "cell"), counted(self.cells, "cell"));
        let message =
            format!("found {found}; a line takes {wanted}, or {} numbers", self.cells * self.axes);
        Err(Slip { offset, message })
    }

    fn fits(self, fields: usize) -> bool {
        (self.cells..=self.cells * self.axes).contains(&fields)
    }

    /// Whether a line is blank, a rule, a fence or a comment. A spreadsheet's `#N/A` or `#REF!` begins none.
    fn is_idle(self, line: &str) -> bool {
        if !line.trim_start().starts_with('#') {
            let is_rule = line.contains("--") && line.chars().all(|c| "|-: ".contains(c));
            return is_rule
                || line.starts_with("```")
                || line.chars().all(|c| is_filler(c) || c == '"');
        }
        let is_error = |field: &str| {
            let name = field.strip_prefix('#').unwrap_or_default();
            name.starts_with(|c: char| !c.is_ascii_digit()) && !name.contains(char::is_lowercase)
        };
        let (first, len) = (fields(line).next().unwrap_or_default(), fields(line).count());
        let is_broken = is_error(first)
            && fields(line).all(|field| is_error(field) || is_cell(field))
            && (first.contains(['/', '!', '?'])
                || len > 1 && self.fits(len) && !line.contains(' '));
        !is_broken
    }

    /// Whether a line is names or a title, and more than a slip away from a row.
    fn is_heading(self, line: &str, below: &str) -> bool {
        // Above numbers, `x1` and `r` are names, not a square and a mark.
        let is_above_numbers = fields(below).next().and_then(number).is_some();
        let is_data = |field: &&str| number(field).is_some() || !is_above_numbers && is_cell(field);
        let (len, data) = (fields(line).count(), fields(line).filter(is_data).count());
        let words = fields(line).filter(|field| is_prose(field)).count();
        // `nan,nan,nan,nan` and `#N/A` are rows.
        let is_distinct = fields(line).all_unique() && !line.trim_start().starts_with('#');
        let is_aligned = is_above_numbers && (len..=len + 1).contains(&fields(below).count());
        let is_names = is_distinct && data == 0 && (words > 0 || is_aligned);
        let is_title = words > 1 && 2 * data < len && (is_distinct && data == 1 || !self.fits(len));
        (is_names || is_title) && self.row(line).is_err()
    }
}

fn is_cell(field: &str) -> bool {
    number(field).is_some() || named(field).is_some()
}
