//! From rows of symbols to a board.

use super::board_file::Marks;
use super::error::Fault;
use super::legend::{Cell, Legend};
use super::text::{counted, end_of};
use super::{BoardFile, Cause, Format};
use crate::board::Grid;
use crate::error::reserve;
use crate::point::Point3;

/// The cells in a word of [`Grid::set_row`].
pub(super) const WORD: usize = u16::BITS as usize;

/// A board that grows cell by cell. It holds only what has been read, so no claim of a size and no
/// long first row can make it take more memory than the file deserves.
#[derive(Debug)]
pub(super) struct Rows<'l> {
    legend: &'l Legend<'l>,
    words: Vec<u16>,
    marks: Marks,
    /// Where the next cell goes.
    layer: usize,
    row: usize,
    col: usize,
    /// The size of the first row and of the first layer, once they have ended.
    width: Option<usize>,
    height: Option<usize>,
}

impl<'l> Rows<'l> {
    pub fn new(legend: &'l Legend<'l>) -> Self {
        let (words, marks) = Default::default();
        Self { legend, words, marks, layer: 0, row: 0, col: 0, width: None, height: None }
    }

    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Adds one cell to the row.
    #[inline]
    pub fn push<'a>(&mut self, word: &'a str) -> Result<(), Fault<'a>> {
        let cell = self.legend.cell(word)?;
        if self.col.is_multiple_of(WORD) {
            reserve(&mut self.words, 1)?;
            self.words.push(0);
        }
        if let Cell::Mark(mark) = cell {
            let cells = self.marks.entry(mark).or_default();
            reserve(cells, 1)?;
            cells.push(Point3::new(self.layer as i64, self.row as i64, self.col as i64));
        }
        let last = self.words.len() - 1;
        self.words[last] |= u16::from(cell != Cell::Blocked) << (self.col % WORD);
        self.col += 1;
        Ok(())
    }

    /// Adds a whole row with a character a cell.
    pub fn push_packed<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        reserve(&mut self.words, line.len().div_ceil(WORD))?;
        let mut rest = line;
        while !rest.is_empty() {
            let (chunks, _) = rest.as_bytes().as_chunks::<WORD>();
            let before = self.words.len();
            self.words.extend(chunks.iter().map_while(|chunk| self.legend.word(chunk)));
            let done = (self.words.len() - before) * WORD;
            self.col += done;
            rest = &rest[done..];
            // One word the slow way: it is the last, or it holds a mark, a fault or a wide symbol.
            for symbol in symbols(rest).take(WORD) {
                self.push(symbol)?;
                rest = &rest[symbol.len()..];
            }
        }
        self.end_row(symbols(line), end_of(line))
    }

    /// Ends the row. Its `cells` and its `end` serve only to point at a fault.
    pub fn end_row<'a>(
        &mut self,
        mut cells: impl Iterator<Item = &'a str>,
        end: &'a str,
    ) -> Result<(), Fault<'a>> {
        let width = *self.width.get_or_insert(self.col);
        if self.col != width {
            let message = format!(
                "this row has {} but the first has {width}; make every row the same length",
                counted(self.col, "cell")
            );
            return Err(Fault::new(cells.nth(width).unwrap_or(end), Cause::Ragged, message));
        }
        (self.row, self.col) = (self.row + 1, 0);
        Ok(())
    }

    /// Ends the layer, whose last row is at `end`.
    pub fn end_layer<'a>(&mut self, end: &'a str) -> Result<(), Fault<'a>> {
        let height = *self.height.get_or_insert(self.row);
        if self.row != height {
            let message = format!(
                "the layer that ends here has {} but the first has {height}; \
                 make every layer the same size",
                counted(self.row, "row")
            );
            return Err(Fault::new(end, Cause::Ragged, message));
        }
        (self.layer, self.row) = (self.layer + 1, 0);
        Ok(())
    }

    /// Ends the last layer, and the board.
    pub fn finish<'a>(mut self, format: Format, end: &'a str) -> Result<BoardFile, Fault<'a>> {
        self.end_layer(end)?;
        let (Some(height @ 1..), Some(width @ 1..)) = (self.height, self.width) else {
            return Err(Fault::empty());
        };
        let mut grid = Grid::all_blocked(self.layer * height, width)?;
        for (row, words) in self.words.chunks(width.div_ceil(WORD)).enumerate() {
            grid.set_row(row, words.iter().copied());
        }
        Ok(BoardFile::new(grid, self.layer, format, self.marks))
    }
}

/// Each character, as a slice.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}
