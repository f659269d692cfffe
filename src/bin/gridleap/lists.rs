//! Files that list cells: obstacles, or pairs to answer.

use crate::cell::{self, Slip, Written};
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::counted;
use crate::size::Size;

/// The cells of a file, in order.
pub struct List<'a> {
    input: Input<'a>,
    pub entries: Vec<Entry>,
    /// The size of the map that a Moving AI scenario is for. Its cells are `x,y` from 0.
    pub scenario: Option<Size>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub cell: Written,
    line: usize,
    column: usize,
}

impl<'a> List<'a> {
    /// Reads so many cells a line. Blank lines, and those that begin with `#`, hold none.
    pub fn read(input: Input<'a>, per_line: usize, axes: usize) -> Result<Self> {
        let text = input.text()?.replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']).zip(1..);
        let mut lines = lines
            .filter(|(line, _)| !matches!(line.trim().chars().next(), None | Some('#')))
            .peekable();
        let is_scenario =
            per_line == 2 && lines.next_if(|(line, _)| line.starts_with("version")).is_some();
        let mut list = Self { input, entries: Vec::new(), scenario: None };
        for (text, line) in lines {
            let column = |offset: usize| text[..offset].chars().count() + 1;
            let cells =
                if is_scenario { list.scenario_pair(text) } else { cells(text, per_line, axes) };
            let cells = cells.map_err(|Slip { offset, message }| {
                Failure::Refused(format!("{input}:{line}:{}: {message}", column(offset)))
            })?;
            let entry = |(offset, cell)| Entry { cell, line, column: column(offset) };
            list.entries.extend(cells.into_iter().map(entry));
        }
        Ok(list)
    }

    pub fn cells(&self) -> impl Iterator<Item = Written> {
        self.entries.iter().map(|entry| entry.cell)
    }

    pub fn place(&self, entry: &Entry) -> String {
        format!("{}:{}:{}", self.input, entry.line, entry.column)
    }

    fn scenario_pair(&mut self, line: &str) -> Result<Vec<(usize, Written)>, Slip> {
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
        let size = Size::Flat { rows: rows as u64, cols: cols as u64 };
        if *self.scenario.get_or_insert(size) != size {
            return Err(slip(
                "this line is for a map of another size than those above; split the file",
            ));
        }
        Ok(vec![(0, Written::Pair([x, y])), (0, Written::Pair([to_x, to_y]))])
    }
}

fn cells(line: &str, wanted: usize, axes: usize) -> Result<Vec<(usize, Written)>, Slip> {
    let cells = cell::parse_list(line, axes)?;
    if cells.len() == wanted {
        return Ok(cells);
    }
    let offset = cells.get(wanted).map_or(line.trim_end().len(), |&(offset, _)| offset);
    let (found, numbers) = (counted(cells.len(), "cell"), wanted * axes);
    let message =
        format!("found {found}; a line takes {}, or {numbers} numbers", counted(wanted, "cell"));
    Err(Slip { offset, message })
}
