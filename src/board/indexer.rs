//! The numbering of a finite board's cells.

use std::any::Any;
use std::hash::{Hash, Hasher};

use crate::point::Point;

/// A one-to-one numbering of a board's cells, open or not. See [`Board::dense`](super::Board::dense).
///
/// It owns its data, so that a result can keep it after the board is gone.
pub trait Indexer<C>: Send + Sync + 'static {
    /// The number of cells.
    fn count(&self) -> usize;

    /// A cell's number, which is below [`count`](Self::count); `None` off the board.
    fn index(&self, cell: C) -> Option<usize>;

    /// The cell with a number; `None` from [`count`](Self::count) on.
    fn cell(&self, index: usize) -> Option<C>;
}

/// The part of an [`Indexer`] that results keep. As `dyn`, it does not need `'static` cells.
pub(crate) trait Lookup<C>: Send + Sync {
    fn look_up(&self, cell: C) -> Option<usize>;

    fn cell_at(&self, index: usize) -> Option<C>;
}

impl<C, I: Indexer<C>> Lookup<C> for I {
    #[inline]
    fn look_up(&self, cell: C) -> Option<usize> {
        self.index(cell)
    }

    fn cell_at(&self, index: usize) -> Option<C> {
        self.cell(index)
    }
}

/// An [`Indexer`] of `count` cells, from a function and its inverse.
///
/// ```
/// use gridleap::{Indexer, indexer};
///
/// let ring = indexer(8, |cell: u32| Some(cell as usize), |index| index as u32);
/// assert_eq!((ring.index(7), ring.index(8)), (Some(7), None));
/// ```
#[inline]
pub fn indexer<C>(
    count: usize,
    index: impl Fn(C) -> Option<usize> + Send + Sync + 'static,
    cell: impl Fn(usize) -> C + Send + Sync + 'static,
) -> impl Indexer<C> {
    FnIndexer { count, index, cell }
}

struct FnIndexer<I, J> {
    count: usize,
    index: I,
    cell: J,
}

impl<C, I, J> Indexer<C> for FnIndexer<I, J>
where
    I: Fn(C) -> Option<usize> + Send + Sync + 'static,
    J: Fn(usize) -> C + Send + Sync + 'static,
{
    #[inline]
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn index(&self, cell: C) -> Option<usize> {
        (self.index)(cell).filter(|&index| index < self.count)
    }

    #[inline]
    fn cell(&self, index: usize) -> Option<C> {
        (index < self.count).then(|| (self.cell)(index))
    }
}

/// Numbers a rectangle of up to 2^32 cells row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowMajor {
    rows: u64,
    cols: u64,
}

impl RowMajor {
    #[inline]
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows: rows as u64, cols: cols as u64 }
    }

    /// The numbering that an indexer is, if it is a grid's, and else one of no cells.
    pub fn of<C>(indexer: &impl Indexer<C>) -> Self {
        (indexer as &dyn Any).downcast_ref().copied().unwrap_or_default()
    }

    /// The number of a cell of the indexer that this was made [`of`](Self::of). If it has any cells,
    /// they are points.
    #[inline(always)]
    pub fn index_of(&self, cell: impl Hash) -> Option<usize> {
        let mut coordinates = Coordinates(Point::default());
        cell.hash(&mut coordinates);
        self.index(coordinates.0)
    }
}

/// Reads a point whose type is generic. `Any` cannot, since cells need not be `'static`. But a point
/// gives a hasher its row and then its column, and that compiles to a copy.
struct Coordinates(Point);

impl Hasher for Coordinates {
    #[inline(always)]
    fn write_i64(&mut self, next: i64) {
        self.0 = Point::new(self.0.col, next);
    }

    #[inline(always)]
    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        0
    }
}

impl Indexer<Point> for RowMajor {
    #[inline]
    fn count(&self) -> usize {
        // The limit changes nothing, but lets the compiler drop the engine's code for larger boards.
        (self.rows * self.cols).min(1 << 32) as usize
    }

    #[inline]
    fn index(&self, Point { row, col }: Point) -> Option<usize> {
        let (row, col, cols) = (row as u64, col as u64, self.cols);
        (row < self.rows && col < cols).then(|| (row * cols + col) as usize)
    }

    #[inline]
    fn cell(&self, index: usize) -> Option<Point> {
        // A division in 32 bits is the quicker one. Only a single row can be too long for it.
        let row = u64::from((index as u32).checked_div(self.cols as u32).unwrap_or(0));
        (index < self.count())
            .then(|| Point::new(row as i64, (index as u64 - row * self.cols) as i64))
    }
}

/// The type behind the default of `Board::dense`. It has no values.
pub(super) enum NoIndexer {}

impl<C> Indexer<C> for NoIndexer {
    fn count(&self) -> usize {
        match *self {}
    }

    fn index(&self, _: C) -> Option<usize> {
        match *self {}
    }

    fn cell(&self, _: usize) -> Option<C> {
        match *self {}
    }
}
