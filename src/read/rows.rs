//! Where a layout meets the legend: from the text of each cell to a board.

use super::board_file::Marks;
use super::error::{Attempt, Fault};
use super::legend::{Items, Legend};
use super::note::Notes;
use super::options::{COST_LIMIT, Cell};
use super::symbol::symbol_of;
use super::text::{Quoted, counted, end_of, offset_in, symbols};
use super::{BoardFile, Cause, Format, Topic};
use crate::board::Grid;
use crate::error::reserve;
use crate::point::Point3;

/// The cells in a word of [`Grid::set_row`].
pub(super) const WORD: usize = u16::BITS as usize;

/// The board that `walk` makes of cells that lie in `texts` and may have several characters. The
/// caller's list is one of characters, until a cell shows that it must be one of words.
pub(super) fn fill<'a>(
    mut texts: impl Iterator<Item = &'a str> + Clone,
    legend: &Legend,
    notes: &mut Notes,
    walk: &dyn Fn(Rows) -> Attempt<'a, BoardFile>,
) -> Attempt<'a, BoardFile> {
    let file = walk(Rows::new(legend));
    if !legend.is_custom() {
        return file;
    } else if file.as_ref().is_err_and(|fault| fault.cause != Cause::Ragged) {
        return walk(Rows::new(&legend.in_words(texts)));
    }
    let long =
        legend.words.iter().find(|(word, value)| value.is_some() && symbol_of(word).is_none());
    if let (Some((word, _)), Some(text), Items::Characters) = (long, texts.next(), legend.items) {
        let message = format!("no cell is {}, so each character of it is listed", Quoted(word));
        notes.add(text, Topic::Guessed, message);
    }
    file
}

/// Refuses a size before anything is allocated for it.
pub(super) fn check_size<'a>(at: &'a str, rows: u64, cols: u64) -> Attempt<'a, ()> {
    if rows.saturating_mul(cols) <= Grid::MAX_CELLS {
        return Ok(());
    }
    let message = format!("a board of {rows} x {cols} is too large: the limit is 2^32 cells");
    Err(Fault::new(at, Cause::TooLarge, message))
}

/// A board that grows cell by cell. It holds only what has been read, so no claim of a size and no
/// long first row can make it take more memory than the file deserves.
#[derive(Debug)]
pub(super) struct Rows<'l> {
    pub legend: &'l Legend<'l>,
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
}

impl<'l> Rows<'l> {
    pub fn new(legend: &'l Legend<'l>) -> Self {
        let (words, marks, costs, layer, row, col, width, height) = Default::default();
        Self { legend, words, marks, costs, layer, row, col, width, height }
    }

    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Adds one cell to the row.
    #[inline]
    pub fn push<'a>(&mut self, word: &'a str) -> Attempt<'a, ()> {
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
        self.price(word, cell != Cell::Blocked, 1)?;
        let last = self.words.len() - 1;
        self.words[last] |= u16::from(cell != Cell::Blocked) << (self.col % WORD);
        self.col += 1;
        Ok(())
    }

    /// Records the cost of `count` like cells.
    #[inline]
    fn price(&mut self, word: &str, is_open: bool, count: usize) -> crate::Result<()> {
        if self.legend.options.has_costs() {
            let cost = self.legend.options.cost_of(word);
            let cost = cost.filter(|cost| is_open && (0.0..COST_LIMIT).contains(cost));
            reserve(&mut self.costs, count)?;
            self.costs.extend(std::iter::repeat_n(cost.unwrap_or(1.0), count));
        }
        Ok(())
    }

    /// Adds `count` cells that the text only implies.
    pub fn push_run(&mut self, is_open: bool, count: usize) -> crate::Result<()> {
        self.price(" ", is_open, count)?;
        let (first, end) = (self.words.len() - self.col.div_ceil(WORD), self.col + count);
        let more = end.div_ceil(WORD) - self.col.div_ceil(WORD);
        reserve(&mut self.words, more)?;
        self.words.resize(self.words.len() + more, 0);
        while is_open && self.col < end {
            let len = (WORD - self.col % WORD).min(end - self.col);
            self.words[first + self.col / WORD] |= u16::MAX >> (WORD - len) << (self.col % WORD);
            self.col += len;
        }
        self.col = end;
        Ok(())
    }

    /// Adds a whole row with a character a cell, and then spaces up to `width`.
    pub fn push_packed<'a>(&mut self, line: &'a str, width: usize) -> Attempt<'a, ()> {
        reserve(&mut self.words, line.len().div_ceil(WORD))?;
        let mut rest = line;
        while !rest.is_empty() {
            let (chunks, _) = rest.as_bytes().as_chunks::<WORD>();
            let chunks = if self.legend.options.has_costs() { &[] } else { chunks };
            let before = self.words.len();
            self.words.extend(chunks.iter().map_while(|chunk| self.legend.word(chunk)));
            let done = (self.words.len() - before) * WORD;
            self.col += done;
            rest = &rest[done..];
            // One word the slow way: it is the last, or it holds a mark, a fault or a wide symbol.
            let mut slow = symbols(rest);
            slow.by_ref().take(WORD).try_for_each(|symbol| self.push(symbol))?;
            rest = slow.next().map_or("", |next| &rest[offset_in(rest, next)..]);
        }
        if self.col < width {
            self.push_run(self.legend.get(' ') != Some(Cell::Blocked), width - self.col)?;
        }
        self.end_row(symbols(line), end_of(line))
    }

    /// Ends the row. Its `cells` and its `end` serve only to point at a fault.
    pub fn end_row<'a>(
        &mut self,
        mut cells: impl Iterator<Item = &'a str>,
        end: &'a str,
    ) -> Attempt<'a, ()> {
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
    pub fn end_layer<'a>(&mut self, end: &'a str) -> Attempt<'a, ()> {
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
    pub fn finish<'a>(mut self, format: Format, end: &'a str) -> Attempt<'a, BoardFile> {
        self.end_layer(end)?;
        let (Some(height @ 1..), Some(width @ 1..)) = (self.height, self.width) else {
            return Err(Fault::empty());
        };
        let mut grid = Grid::all_blocked(self.layer * height, width)?;
        for (row, words) in self.words.chunks(width.div_ceil(WORD)).enumerate() {
            grid.set_row(row, words.iter().copied());
        }
        Ok(BoardFile { costs: self.costs, ..BoardFile::new(grid, self.layer, format, self.marks) })
    }
}
