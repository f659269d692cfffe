//! Boards whose cells carry values.

use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::grid::rectangle;
use super::indexer::RowMajor;
use super::{Board, Flat, Grid, Indexer, Lattice, Sheet, Surface};
use crate::error::{Error, Result, reserve};
use crate::point::{IntoCell, Point, Point3};

/// A grid with a value in each cell: a height, a letter, a digit.
///
/// Every cell is open until [`block_where`](Self::block_where) says otherwise. `map[cell]` is a
/// cell's value, also through a [`Wrapped`](crate::Wrapped), a [`Hex`](crate::Hex) or a
/// [`Grid3`](crate::Grid3) that is made of it.
///
/// ```
/// use gridleap::{Piece, Search, ValueGrid, any};
///
/// let text = "
///     S.#
///     ..E
/// ";
/// let map = ValueGrid::from_text(text)?.block_where(|symbol| symbol == '#');
/// assert_eq!((map.rows(), map.cols(), map[(1, 2)]), (2, 3, 'E'));
///
/// let mut search = Search::new(&map, Piece::wazir());
/// assert_eq!(search.distance(any(map.find('S')), any(map.find('E')))?, Some(3));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueGrid<T> {
    grid: Grid,
    values: Vec<T>,
}

impl<T: Copy> ValueGrid<T> {
    /// A grid whose values are `value(row, col)`, which is called row by row.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut value: impl FnMut(usize, usize) -> T,
    ) -> Result<Self> {
        let (grid, mut values) = (Grid::new(rows, cols)?, Vec::new());
        reserve(&mut values, rows * cols)?;
        values.extend(itertools::iproduct!(0..rows, 0..cols).map(|(row, col)| value(row, col)));
        Ok(Self { grid, values })
    }

    /// A grid from rows of values.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`](crate::ErrorKind::InvalidBoard) if the rows are ragged, and as
    /// for [`Grid::new`].
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[T]>>) -> Result<Self> {
        let (rows, cols) = rectangle(rows)?;
        Self::from_fn(rows.len(), cols, |row, col| rows[row].as_ref()[col])
    }

    /// The same values and obstacles, with more obstacles where `is_blocked(value)`.
    #[must_use]
    pub fn block_where(mut self, mut is_blocked: impl FnMut(T) -> bool) -> Self {
        let mut blocked = Vec::new();
        for (row, values) in self.values.chunks(self.cols()).enumerate() {
            let was_open = |col| self.grid.is_open(Point::new(row as i64, col));
            blocked.clear();
            blocked
                .extend(values.iter().zip(0..).map(|(&it, col)| is_blocked(it) || !was_open(col)));
            self.grid.set_cells(row, |col| blocked[col]);
        }
        self
    }

    /// Puts an obstacle on a cell.
    ///
    /// # Errors
    /// As for [`Grid::block`].
    pub fn block(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.grid.block(cell)
    }

    /// Takes any obstacle off a cell.
    ///
    /// # Errors
    /// As for [`Grid::unblock`].
    pub fn unblock(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.grid.unblock(cell)
    }

    /// The same obstacles, with each value changed.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> ValueGrid<U> {
        ValueGrid { grid: self.grid, values: self.values.into_iter().map(change).collect() }
    }

    /// The value of a cell; `None` off the board.
    #[inline]
    pub fn get(&self, cell: impl IntoCell<Point>) -> Option<T> {
        Some(self.values[self.order().index(cell.into_cell().ok()?)?])
    }

    /// The value of a cell, to change it; `None` off the board. The obstacles stay as they are.
    pub fn get_mut(&mut self, cell: impl IntoCell<Point>) -> Option<&mut T> {
        let index = self.order().index(cell.into_cell().ok()?)?;
        Some(&mut self.values[index])
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, T)> {
        let cells = (0..).map_while(|index| self.order().cell(index));
        cells.zip(self.values.iter().copied())
    }

    /// The cells that hold a value, row by row.
    pub fn find(&self, value: T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        self.iter().filter(move |&(_, held)| held == value).map(|(cell, _)| cell)
    }

    /// The size and the obstacles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}

impl<T> ValueGrid<T> {
    /// The same values, with the obstacles of a grid of the same size.
    pub(crate) fn with_obstacles(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.grid.tiling().rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.grid.tiling().cols
    }

    #[inline]
    fn order(&self) -> RowMajor {
        RowMajor::new(self.rows(), self.cols())
    }

    #[inline]
    fn locate(&self, cell: impl IntoCell<Point>) -> Result<usize> {
        let cell = cell.into_cell()?;
        self.order().index(cell).ok_or_else(|| self.grid.off_board(cell))
    }
}

/// What indexing found, or its panic, which is kept out of the caller's loop.
#[inline]
#[track_caller]
pub(super) fn on_board<T>(found: Result<T>) -> T {
    #[cold]
    #[track_caller]
    fn fail(error: Error) -> ! {
        panic!("{error}")
    }
    match found {
        Ok(found) => found,
        Err(error) => fail(error),
    }
}

/// The value of a cell.
///
/// # Panics
/// Off the board, where [`get`](Self::get) gives `None`.
impl<T, C: IntoCell<Point>> Index<C> for ValueGrid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: C) -> &T {
        &self.values[on_board(self.locate(cell))]
    }
}

/// The value of a cell, to change it. The obstacles stay as they are.
impl<T, C: IntoCell<Point>> IndexMut<C> for ValueGrid<T> {
    #[inline]
    fn index_mut(&mut self, cell: C) -> &mut T {
        let index = on_board(self.locate(cell));
        &mut self.values[index]
    }
}

impl ValueGrid<char> {
    /// A grid of characters, a line a row. Blank lines at either end are dropped, and so is the
    /// indentation that all rows share, so the text may be indented like the code around it.
    ///
    /// If spaces are cells that may fill the first column or the first or last row, use `parse`.
    ///
    /// # Errors
    /// As for [`from_rows`](Self::from_rows).
    pub fn from_text(text: &str) -> Result<Self> {
        let indent = |line: &str| line.find(|symbol| symbol != ' ' && symbol != '\t');
        let shared = text.lines().filter_map(indent).min().unwrap_or(0);
        let mut lines: Vec<_> = text.lines().skip_while(|line| indent(line).is_none()).collect();
        while lines.pop_if(|line| indent(line).is_none()).is_some() {}
        Self::from_rows(lines.iter().map(|line| line.chars().skip(shared).collect::<Vec<_>>()))
    }
}

/// A line is a row and a character is a value, even a space that indents it: for indented text, use
/// [`from_text`](Self::from_text). Empty lines at either end are dropped.
impl FromStr for ValueGrid<char> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lines = text.trim_matches(['\r', '\n']).lines();
        Self::from_rows(lines.map(|line| line.chars().collect::<Vec<_>>()))
    }
}

impl<T> Board for ValueGrid<T> {
    type Cell = Point;
    type Offset = Point;

    #[inline]
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.grid.shift(from, by)
    }

    #[inline]
    fn is_open(&self, cell: Point) -> bool {
        self.grid.is_open(cell)
    }

    fn check(&self, cell: Point) -> Result<()> {
        self.grid.check(cell)
    }

    #[inline]
    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.grid.dense()
    }

    #[inline]
    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        Some(Flat::grid(&self.grid).with_geometry(Self::GEOMETRY))
    }
}

impl<T> Lattice for ValueGrid<T> {
    #[inline]
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    #[inline]
    fn longest_line(&self) -> Option<u64> {
        self.grid.longest_line()
    }
}

impl<T> Sheet for ValueGrid<T> {
    fn size(&self) -> Option<(u64, u64)> {
        self.grid.size()
    }
}

impl<T> Surface for ValueGrid<T> {
    fn set_open(&mut self, cell: Point, open: bool) -> Result<()> {
        self.grid.set_open(cell, open)
    }
}
