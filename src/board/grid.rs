//! The binary grid.

use std::fmt::{self, Debug, Write};
use std::ops::Range;
use std::sync::OnceLock;

use super::bitmap::{Bitmap, SIDE, Tile, Tiling};
use super::indexer::RowMajor;
use super::lines::Lines;
use super::sheet::{Sheet, Surface};
use super::{Board, Flat, Indexer, Lattice};
use crate::error::{Error, ErrorKind, Result, reserve};
use crate::point::{IntoCell, Point, Point3};

/// A rectangle of open and blocked cells, at one bit a cell.
///
/// The sides are padded to whole tiles of 16 x 16 and a border, so a very thin grid takes more.
///
/// ```
/// use gridleap::Grid;
///
/// let mut grid = Grid::from_rows([[0, 1, 0], [0, 0, 0]])?;
/// grid.block((1, 2))?;
/// assert_eq!(grid.to_string(), ".#.\n..#\n");
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    tiling: Tiling,
    open: Bitmap,
    // The box keeps a `&Grid` plainly read-only, so that loops hold its size in registers.
    lines: Box<OnceLock<Lines>>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.tiling == other.tiling && self.open == other.open
    }
}

impl Eq for Grid {}

impl Grid {
    /// The most cells that a grid may have. [`Sparse`](crate::Sparse) holds larger boards.
    pub const MAX_CELLS: u64 = 1 << 32;

    /// A grid with no obstacle.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if a side is 0; [`ErrorKind::TooLarge`] past
    /// [`MAX_CELLS`](Self::MAX_CELLS) or the memory available.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        let mut grid = Self::all_blocked(rows, cols)?;
        for strip in 0..cols.div_ceil(SIDE) {
            let word = grid.strip_mask(strip);
            grid.strip_mut(strip).fill(word);
        }
        Ok(grid)
    }

    /// A grid that is blocked where `is_blocked(row, col)`, which is called row by row.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_blocked: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self> {
        let mut grid = Self::all_blocked(rows, cols)?;
        for row in 0..rows {
            grid.set_cells(row, |col| is_blocked(row, col));
        }
        Ok(grid)
    }

    /// A grid from rows of integers or booleans: 0 or `false` is open, 1 or `true` is blocked.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if the rows are ragged or hold another value, and as for
    /// [`new`](Self::new).
    pub fn from_rows<T: Copy + Debug + TryInto<u8>>(
        rows: impl IntoIterator<Item: AsRef<[T]>>,
    ) -> Result<Self> {
        let (rows, cols) = rectangle(rows)?;
        let mut grid = Self::all_blocked(rows.len(), cols)?;
        // Anything but 0 and 1 leaves a higher bit set. With no branch, this loop uses vectors.
        let byte = |value: &T| (*value).try_into().unwrap_or(u8::MAX);
        let (mut bytes, mut strays) = ([0; 4 * SIDE], 0);
        for (row, values) in rows.iter().enumerate() {
            for (run, values) in values.as_ref().chunks(bytes.len()).enumerate() {
                bytes.iter_mut().zip(values).for_each(|(to, value)| *to = byte(value));
                for (strip, bytes) in
                    (4 * run..).zip(&bytes.as_chunks::<SIDE>().0[..values.len().div_ceil(SIDE)])
                {
                    let halves = bytemuck::cast::<_, [u64; 2]>(*bytes).map(u64::from_le);
                    // The product gathers the lowest bit of each byte in the highest byte.
                    let [low, high] =
                        halves.map(|half| (half.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16);
                    strays |= (halves[0] | halves[1]) & 0xFEFE_FEFE_FEFE_FEFE;
                    grid.set_word(row, strip, !(low | high << 8));
                }
            }
            if let Some(col) =
                (strays != 0).then(|| values.as_ref().iter().position(|it| byte(it) > 1)).flatten()
            {
                let value = values.as_ref()[col];
                let message =
                    format!("cell ({row},{col}) is {value:?}; use 0 (open) or 1 (blocked)");
                return Err(Error::new(ErrorKind::InvalidBoard, message));
            }
        }
        Ok(grid)
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.tiling.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.tiling.cols
    }

    /// Puts an obstacle on a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn block(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.set_open(cell.into_cell()?, false)
    }

    /// Takes any obstacle off a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn unblock(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.set_open(cell.into_cell()?, true)
    }

    /// The start of every grid; its errors are those of [`new`](Self::new).
    pub(crate) fn all_blocked(rows: usize, cols: usize) -> Result<Self> {
        super::sheet::check_sides(rows as u64, cols as u64)?;
        if rows.checked_mul(cols).is_none_or(|cells| cells as u64 > Self::MAX_CELLS) {
            let message = format!(
                "a grid of {rows} x {cols} is too large: the limit is 2^32 cells; use a sparse board"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let tiling = Tiling::new(rows, cols);
        Ok(Self { tiling, open: Bitmap::new(tiling)?, lines: Box::default() })
    }

    /// Writes a row, asking about each column from the left.
    pub(super) fn set_cells(&mut self, row: usize, mut is_blocked: impl FnMut(usize) -> bool) {
        let cols = self.cols();
        let words = (0..cols).step_by(SIDE).map(|left| {
            let strip = left..cols.min(left + SIDE);
            strip.fold(0, |word, col| word | u16::from(!is_blocked(col)) << (col - left))
        });
        self.set_row(row, words);
    }

    /// Writes a row, 16 cells a word from the left. The lowest bit comes first, and 1 is open.
    #[inline]
    pub(crate) fn set_row(&mut self, row: usize, words: impl IntoIterator<Item = u16>) {
        debug_assert!(row < self.rows());
        self.lines.take();
        for (strip, word) in (0..self.cols().div_ceil(SIDE)).zip(words) {
            self.set_word(row, strip, word);
        }
    }

    #[inline]
    fn set_word(&mut self, row: usize, strip: usize, word: u16) {
        let (at, word) = (self.top_of(strip) + row, word & self.strip_mask(strip));
        self.open.tiles_mut().as_flattened_mut()[at] = word;
    }

    #[inline]
    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The open cells.
    #[inline]
    pub(crate) fn tiles(&self) -> &[Tile] {
        self.open.tiles()
    }

    /// Calls `visit` with each open column among some of a row, with no branch on obstacles.
    #[inline(always)]
    pub(crate) fn for_each_open(&self, row: i64, cols: Range<i64>, mut visit: impl FnMut(i64)) {
        let (tiles, mut first) = (self.tiles(), cols.start);
        while let Some(bit) = self.tiling().bit(Point::new(row, first)).filter(|_| first < cols.end)
        {
            let len = (cols.end - first).min((SIDE - bit.col) as i64);
            let mut open = u32::from(tiles[bit.tile()][bit.row()]) >> bit.col & ((1 << len) - 1);
            while open != 0 {
                visit(first + i64::from(open.trailing_zeros()));
                open &= open - 1;
            }
            first += len;
        }
    }

    /// The open cells by rows and by columns. The first call makes that copy, and edits keep it
    /// up to date.
    pub(crate) fn lines(&self) -> Result<&Lines> {
        let Some(lines) = self.lines.get() else {
            let lines = Lines::new(self.tiling, self.tiles())?;
            return Ok(self.lines.get_or_init(|| lines));
        };
        Ok(lines)
    }

    /// The words of a strip, 16 cells wide, from top to bottom. Bits past the last column must stay 0.
    #[inline]
    pub(crate) fn strip_mut(&mut self, strip: usize) -> &mut [u16] {
        self.lines.take();
        let (top, rows) = (self.top_of(strip), self.rows());
        &mut self.open.tiles_mut().as_flattened_mut()[top..top + rows]
    }

    /// How many open cells follow one of the board: above it, to its left, to its right and below it.
    #[inline]
    pub(crate) fn open_runs(&self, from: Point) -> [i64; 4] {
        let (words, strip) = (self.open.tiles().as_flattened(), self.tiling.stride * SIDE);
        let across = |left: usize, bit: usize| {
            ((u32::from(words[left]) | u32::from(words[left + strip]) << SIDE) >> bit) as u16
        };
        // One bit of each of 16 words. The product gathers them from the four lanes of a `u64`.
        let down = |top: usize, bit: usize| {
            let lanes = words[top..top + SIDE].as_chunks().0.iter().rev().fold(0, |all, four| {
                let &[a, b, c, d]: &[u16; 4] = four;
                let four =
                    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
                all << 4 | four >> bit & 0x0001_0001_0001_0001
            });
            (u64::wrapping_mul(lanes, 1 << 48 | 1 << 33 | 1 << 18 | 1 << 3) >> 48) as u16
        };
        // A tile's side at a time, with no branch on any cell. The border of tiles ends the run.
        let run = |[down, right]: [i64; 2], count: &dyn Fn(usize, usize) -> u32| {
            let mut run = 0;
            loop {
                let [row, col] =
                    [from.row + run * down, from.col + run * right].map(|it| it as usize);
                match count(self.top_of(col / SIDE) + row, col % SIDE) {
                    open @ ..16 => return run + i64::from(open),
                    _ => run += 16,
                }
            }
        };
        [
            run([-1, 0], &|at, bit| down(at - SIDE, bit).leading_ones()),
            run([0, -1], &|at, bit| across(at - strip, bit).leading_ones()),
            run([0, 1], &|at, bit| across(at, bit + 1).trailing_ones()),
            run([1, 0], &|at, bit| down(at + 1, bit).trailing_ones()),
        ]
    }

    /// The index of the word that holds row 0 of a strip.
    #[inline]
    fn top_of(&self, strip: usize) -> usize {
        ((strip + 1) * self.tiling.stride + 1) * SIDE
    }

    /// The bits of a strip that are on the board.
    #[inline]
    fn strip_mask(&self, strip: usize) -> u16 {
        u16::MAX >> ((strip + 1) * SIDE).saturating_sub(self.cols())
    }

    #[cold]
    pub(super) fn off_board(&self, cell: Point) -> Error {
        Error::off_board(cell, format_args!("{} x {} cells", self.rows(), self.cols()))
    }
}

/// Collects rows that must all have one length, and gives that length.
pub(super) fn rectangle<T, R: AsRef<[T]>>(
    rows: impl IntoIterator<Item = R>,
) -> Result<(Vec<R>, usize)> {
    let (mut all, rows): (Vec<R>, _) = (Vec::new(), rows.into_iter());
    reserve(&mut all, rows.size_hint().0.min(1 << 16))?;
    for row in rows {
        let (len, cols) = (row.as_ref().len(), all.first().unwrap_or(&row).as_ref().len());
        if len != cols {
            let message = format!(
                "row {} has {len} cells but row 0 has {cols}; make every row the same length",
                all.len()
            );
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        }
        reserve(&mut all, 1)?;
        all.push(row);
    }
    let cols = all.first().map_or(0, |row| row.as_ref().len());
    Ok((all, cols))
}

impl Board for Grid {
    type Cell = Point;
    type Offset = Point;

    #[inline]
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        from.checked_add(by).filter(|&to| self.tiling.contains(to))
    }

    #[inline]
    fn is_open(&self, cell: Point) -> bool {
        self.tiling.bit(cell).is_some_and(|bit| self.open.get(bit))
    }

    #[inline]
    fn check(&self, cell: Point) -> Result<()> {
        if self.tiling.contains(cell) { Ok(()) } else { Err(self.off_board(cell)) }
    }

    #[inline]
    fn dense(&self) -> Option<impl Indexer<Point>> {
        Some(RowMajor::new(self.rows(), self.cols()))
    }

    #[inline]
    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        Some(Flat::grid(self).with_geometry(Self::GEOMETRY))
    }
}

impl Lattice for Grid {
    #[inline]
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    #[inline]
    fn longest_line(&self) -> Option<u64> {
        Some(self.rows().max(self.cols()) as u64)
    }
}

impl Sheet for Grid {
    #[inline]
    fn size(&self) -> Option<(u64, u64)> {
        Some((self.rows() as u64, self.cols() as u64))
    }
}

impl Surface for Grid {
    fn set_open(&mut self, cell: Point, open: bool) -> Result<()> {
        let bit = self.tiling.bit(cell).ok_or_else(|| self.off_board(cell))?;
        self.open.set(bit, open);
        if let Some(lines) = self.lines.get_mut() {
            lines.set(cell, open);
        }
        Ok(())
    }
}

/// A line a row, with `.` for an open cell and `#` for a blocked one.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() as i64 {
            for col in 0..self.cols() as i64 {
                f.write_char(if self.is_open(Point::new(row, col)) { '.' } else { '#' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} x {})", self.rows(), self.cols())?;
        // A failed assertion should show a small board, but not flood the screen with a large one.
        if self.rows().max(self.cols()) <= 100 { write!(f, "\n{self}") } else { Ok(()) }
    }
}
