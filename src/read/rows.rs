//! A board that grows cell by cell, as a tokeniser hands over their texts.

use super::board_file::Marks;
use super::legend::{Cell, Legend};
use super::symbol::has_thousands;
use super::text::{Quoted, counted, end_of, offset_in, symbols};
use super::{BoardFile, Cause, Error, Fix, Format, Result};
use crate::board::Grid;
use crate::error::reserve;
use crate::point::Point3;

/// The cells in a word of [`Grid::set_row`].
pub(super) const WORD: usize = u16::BITS as usize;
/// In place of the bit of a byte that must go to the legend. It lies above the bits of a word.
const UNSEEN: u32 = 1 << WORD;

/// Refuses a size before anything is allocated for it.
pub(super) fn check_size(at: &str, rows: u64, cols: u64) -> Result<()> {
    if rows.saturating_mul(cols) <= Grid::MAX_CELLS {
        return Ok(());
    }
    let message = format!("a board of {rows} x {cols} is too large: the limit is 2^32 cells");
    Err(Error::at(at, Cause::TooLarge, message))
}

/// It holds only what has been read, so no claim of a size and no long first row can make it take
/// more memory than the file deserves.
#[derive(Debug)]
pub(super) struct Rows<'l> {
    legend: &'l Legend<'l>,
    /// For each byte that has been a cell and no mark: 1 if it is open, else 0; and its cost.
    bits: [u32; 256],
    byte_costs: [f64; 256],
    words: Vec<u16>,
    marks: Marks,
    /// Empty unless there are costs.
    costs: Vec<f64>,
    /// Where the next cell goes.
    layer: usize,
    row: usize,
    col: usize,
    /// The size of the first row and of the first layer, once they have ended.
    width: Option<usize>,
    height: Option<usize>,
    pub doubts: Doubts,
}

/// Cells whose meaning only the rest of the board can show.
#[derive(Debug, Default)]
pub(super) struct Doubts {
    /// For a point and for a comma: a number in which it could group thousands, and whether some
    /// number shows it to be the decimal mark.
    grouped: [Option<Error>; 2],
    is_decimal: [bool; 2],
    /// Whether a point is not to be trusted: the file has decimal commas, or semicolons for them.
    pub is_continental: bool,
    unlisted_wall: Option<Error>,
    has_unlisted: bool,
}

impl Doubts {
    fn see(&mut self, text: &str, cell: Cell) {
        self.has_unlisted |= cell == Cell::Unlisted;
        if cell == Cell::UnlistedWall && self.unlisted_wall.is_none() {
            let why = "could be a wall as usual, or open as the other symbols that are not listed";
            let message = format!("{} {why}; list it", Quoted(text));
            self.unlisted_wall = Some(Error::at(text, Cause::Ambiguous, message).fix(Fix::Symbols));
        }
        if text.len() > 2 && text.contains(['.', ',']) && !text.starts_with(char::is_alphabetic) {
            let is_comma = text.contains(',');
            self.is_continental |= is_comma;
            match has_thousands(text) {
                true => {
                    _ = self.grouped[usize::from(is_comma)]
                        .get_or_insert_with(|| Error::thousands(text))
                }
                false => self.is_decimal[usize::from(is_comma)] = true,
            }
        }
    }

    fn settle(self) -> Result<()> {
        let grouped = self.grouped.into_iter().zip(self.is_decimal);
        let mut grouped = grouped.filter_map(|(error, is_decimal)| error.filter(|_| !is_decimal));
        let wall = self.unlisted_wall.filter(|_| self.has_unlisted);
        grouped.next().filter(|_| self.is_continental).or(wall).map_or(Ok(()), Err)
    }
}

impl<'l> Rows<'l> {
    pub fn new(legend: &'l Legend<'l>) -> Self {
        let (words, marks, costs, layer, row, col, width, height, doubts) = Default::default();
        let (bits, byte_costs) = ([UNSEEN; 256], [1.0; 256]);
        Self {
            legend,
            bits,
            byte_costs,
            words,
            marks,
            costs,
            layer,
            row,
            col,
            width,
            height,
            doubts,
        }
    }

    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Adds one cell to the row.
    #[inline]
    pub fn push(&mut self, text: &str) -> Result<()> {
        let (is_open, cost) = match *text.as_bytes() {
            [byte] if self.bits[usize::from(byte)] != UNSEEN => {
                (self.bits[usize::from(byte)] == 1, self.byte_costs[usize::from(byte)])
            }
            _ => self.look_up(text)?,
        };
        Ok(self.push_run(is_open, cost, 1)?)
    }

    /// Whether a cell is open, and its cost.
    fn look_up(&mut self, text: &str) -> Result<(bool, f64)> {
        let cell = self.legend.get(text).ok_or_else(|| self.legend.refusal(text))?;
        self.doubts.see(text, cell);
        let (is_open, cost) = match cell {
            Cell::Mark(mark, cost) => {
                let cells = self.marks.entry(mark).or_default();
                reserve(cells, 1)?;
                cells.push(Point3::new(self.layer as i64, self.row as i64, self.col as i64));
                return Ok((true, cost));
            }
            Cell::Open(cost) => (true, cost),
            Cell::Unlisted => (true, 1.0),
            Cell::Blocked | Cell::UnlistedWall => (false, 1.0),
        };
        if let [byte] = *text.as_bytes() {
            (self.bits[usize::from(byte)], self.byte_costs[usize::from(byte)]) =
                (is_open.into(), cost);
        }
        Ok((is_open, cost))
    }

    /// Adds `count` like cells.
    #[inline]
    pub fn push_run(&mut self, is_open: bool, cost: f64, count: usize) -> crate::Result<()> {
        if self.legend.options.has_costs() {
            reserve(&mut self.costs, count)?;
            self.costs.extend(std::iter::repeat_n(cost, count));
        }
        let end = self.col + count;
        while self.col < end {
            let (first, last) = (self.col % WORD, self.words.len().wrapping_sub(1));
            let len = (WORD - first).min(end - self.col);
            let bits = (u16::from(is_open) * (u16::MAX >> (WORD - len))) << first;
            match first {
                0 => reserve(&mut self.words, 1).map(|()| self.words.push(bits))?,
                _ => self.words[last] |= bits,
            }
            self.col += len;
        }
        Ok(())
    }

    /// Adds a whole row with a character a cell, and then spaces up to `width`.
    pub fn push_packed(&mut self, line: &str, width: usize) -> Result<()> {
        reserve(&mut self.words, line.len().div_ceil(WORD))?;
        let mut rest = line;
        while !rest.is_empty() {
            let (chunks, _) = rest.as_bytes().as_chunks::<WORD>();
            let chunks = if self.legend.options.has_costs() { &[] } else { chunks };
            let before = self.words.len();
            self.words.extend(chunks.iter().map_while(|chunk| {
                let bits =
                    chunk.iter().enumerate().map(|(i, &byte)| self.bits[usize::from(byte)] << i);
                u16::try_from(bits.fold(0, |word, bit| word | bit)).ok()
            }));
            let done = (self.words.len() - before) * WORD;
            self.col += done;
            rest = &rest[done..];
            // One word the slow way: it is the last, or it holds a mark, a new or a wide symbol.
            let mut slow = symbols(rest);
            slow.by_ref().take(WORD).try_for_each(|symbol| self.push(symbol))?;
            rest = slow.next().map_or("", |next| &rest[offset_in(rest, next)..]);
        }
        if self.col < width {
            let (is_open, cost) = self.look_up(" ")?;
            self.push_run(is_open, cost, width - self.col)?;
        }
        self.end_row(symbols(line), end_of(line))
    }

    /// Ends the row. Its `cells` and its `end` serve only to point at a fault.
    pub fn end_row<'a>(
        &mut self,
        mut cells: impl Iterator<Item = &'a str>,
        end: &'a str,
    ) -> Result<()> {
        let width = *self.width.get_or_insert(self.col);
        if self.col != width {
            let message = format!(
                "this row has {} but the first has {width}; make every row the same length",
                counted(self.col, "cell")
            );
            return Err(Error::at(cells.nth(width).unwrap_or(end), Cause::Ragged, message));
        }
        (self.row, self.col) = (self.row + 1, 0);
        Ok(())
    }

    /// Ends the layer, whose last row is at `end`.
    pub fn end_layer(&mut self, end: &str) -> Result<()> {
        let height = *self.height.get_or_insert(self.row);
        if self.row != height {
            let message = format!(
                "the layer that ends here has {} but the first has {height}; \
                 make every layer the same size",
                counted(self.row, "row")
            );
            return Err(Error::at(end, Cause::Ragged, message));
        }
        (self.layer, self.row) = (self.layer + 1, 0);
        Ok(())
    }

    /// Ends the last layer, and the board.
    pub fn finish(mut self, format: Format, end: &str) -> Result<BoardFile> {
        self.end_layer(end)?;
        self.doubts.settle()?;
        let (Some(height @ 1..), Some(width @ 1..)) = (self.height, self.width) else {
            return Err(Error::empty());
        };
        let mut grid = Grid::all_blocked(self.layer * height, width)?;
        for (row, words) in self.words.chunks(width.div_ceil(WORD)).enumerate() {
            grid.set_row(row, words.iter().copied());
        }
        let obstacles = self.marks.keys().copied().filter(|&c| self.legend.blocks(c)).collect();
        let (layers, marks, costs) = (self.layer, self.marks, self.costs);
        Ok(BoardFile { layers, marks, obstacles, costs, ..BoardFile::new(grid, format) })
    }
}
