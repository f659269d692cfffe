//! Boards: where cells are, and which of them are open.

pub(crate) mod bitmap;
mod footprint;
mod grid;
mod grid3;
mod handle;
mod hex;
mod indexer;
mod lattice;
mod layout;
pub(crate) mod lines;
mod places;
mod shape;
mod sheet;
mod sparse;
mod state;
mod values;
mod wrapped;

use std::fmt::Debug;
use std::hash::Hash;

pub use grid::Grid;
pub use grid3::Grid3;
pub use handle::{BoardHandle, BoardHandleMut};
pub use hex::{Hex, HexLayout};
pub use indexer::{Indexer, indexer};
pub(crate) use indexer::{Lookup, RowMajor};
pub use lattice::{Geometry, Lattice};
pub use layout::Flat;
pub(crate) use layout::{Chart, Ground, Layout, Space};
pub(crate) use places::Places;
pub(crate) use shape::Shape;
pub use sheet::Sheet;
pub(crate) use sheet::Surface;
pub use sparse::Sparse;
pub use state::{StateCell, WithState};
pub use values::ValueGrid;
pub use wrapped::{Wrap, Wrapped};

use crate::error::{Error, Result};
use crate::point::Point3;

/// The cell type of the board behind a handle.
pub(crate) type CellOf<D> = <<D as BoardHandle>::Board as Board>::Cell;

/// Any topology: cells, the offsets that lead between them, and obstacles.
///
/// Two methods make a board. The provided ones make searches faster or errors clearer. Each of
/// those is a claim that a search relies on. Within one query, every method must give the same
/// answer to the same arguments.
///
/// ```
/// use gridleap::{Board, Search};
///
/// struct Ring(u32);
///
/// impl Board for Ring {
///     type Cell = u32;
///     type Offset = i32;
///
///     fn shift(&self, from: u32, by: i32) -> Option<u32> {
///         Some((from as i32 + by).rem_euclid(self.0 as i32) as u32)
///     }
///
///     fn is_open(&self, cell: u32) -> bool {
///         cell < self.0
///     }
/// }
///
/// assert_eq!(Search::new(&Ring(8), [3, -1]).distance(0, 2)?, Some(2));
/// # Ok::<(), gridleap::Error>(())
/// ```
pub trait Board: Sized {
    /// A place where a piece may stand.
    type Cell: Copy + Eq + Hash + Debug;
    /// A displacement from one cell to another.
    type Offset: Copy;

    /// Where an offset leads, obstacles aside; `None` off the edge.
    ///
    /// Each leg and landing of a move is one shift from the move's origin, never a chain of
    /// shifts: only that is right across a mirrored seam.
    fn shift(&self, from: Self::Cell, by: Self::Offset) -> Option<Self::Cell>;

    /// Whether a piece may land here; false off the board.
    fn is_open(&self, cell: Self::Cell) -> bool;

    /// Checks a start or a goal. By default every cell passes, but a search also refuses one that
    /// [`dense`](Self::dense) does not number.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`](crate::ErrorKind::OffBoard) if the cell is not on the board.
    fn check(&self, cell: Self::Cell) -> Result<()> {
        let _ = cell;
        Ok(())
    }

    /// A numbering of all the cells, if the board is finite and small enough for arrays.
    ///
    /// With one, searches use arrays in place of hashing, most have no default
    /// [budget](crate::Search::with_budget), and [`regions`](crate::Search::regions) works. Build
    /// it with [`indexer`].
    ///
    /// It must number every open cell, one to one. A search calls this often, so share any table by `Arc`.
    fn dense(&self) -> Option<impl Indexer<Self::Cell>> {
        None::<indexer::NoIndexer>
    }

    /// The board as a part of the flat plane, if it is one. A search can then derive a heuristic,
    /// and with a grid it can use bitboards.
    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        None
    }

    /// The board as data, for the engines.
    #[doc(hidden)]
    #[inline]
    fn engine_layout(&self) -> Option<Layout<'_, Self>> {
        self.as_flat().map(|flat| flat.0)
    }

    /// A numbering of the cells that leaves out any state.
    #[doc(hidden)]
    #[inline]
    fn engine_places(&self) -> Option<impl Places<Self::Cell> + 'static> {
        self.dense().map(places::Stateless)
    }

    /// The shape in which the cells lie, whatever state they carry.
    #[doc(hidden)]
    #[inline]
    fn engine_space(&self) -> Option<Space<'_, Self::Offset>> {
        let Layout { shape, is_measured, ground, offset, .. } = self.engine_layout()?;
        Some(Space { shape, is_measured, ground, offset })
    }

    /// Where a cell lies in that shape.
    #[doc(hidden)]
    #[inline]
    fn engine_point(&self, cell: Self::Cell) -> Point3 {
        self.engine_layout().map_or_else(Point3::default, |layout| (layout.chart.point)(cell))
    }

    /// How many states a [`WithState`] has put beside each cell.
    #[doc(hidden)]
    const ENGINE_STATES: usize = 0;
}

/// Refuses a cell that fails [`Board::check`], or that a dense board does not number.
#[inline(never)]
pub(crate) fn check_ends<B: Board>(board: &B, cells: &[B::Cell]) -> Result<()> {
    let dense = board.dense();
    cells.iter().try_for_each(|&cell| match (board.check(cell), &dense) {
        (Ok(()), Some(dense)) if dense.index(cell).is_none() => {
            Err(Error::off_board(format_args!("{cell:?}"), format_args!("{} cells", dense.count())))
        }
        (checked, _) => checked,
    })
}
