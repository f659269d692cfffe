//! Boards on which a `Piece` can move.

use super::{Board, Indexer};
use crate::point::Point3;

/// The shape of a board's cells, which decides what "knight" or "rook" means on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Geometry {
    /// Squares. An offset is `(row, col)`.
    Square,
    /// Hexagons. An offset is axial, `(r, q)`.
    Hex,
    /// Cubes. An offset is `(layer, row, col)`.
    Cubic,
}

impl Geometry {
    /// The square of an offset's length, where cells that share a side are 1 apart.
    #[inline]
    pub(crate) fn square(self, by: Point3) -> f64 {
        let [layer, row, col] = [by.layer as f64, by.row as f64, by.col as f64];
        row * row + col * col + if self == Self::Hex { row * col } else { layer * layer }
    }
}

/// A board with regular cells, on which a [`Piece`](crate::Piece) can move.
///
/// Only [`offset`](Self::offset) is required.
pub trait Lattice: Board {
    /// The shape of the cells.
    const GEOMETRY: Geometry = Geometry::Square;

    /// A piece's offset as this board's. Its layer is 0 unless the geometry is cubic.
    fn offset(by: Point3) -> Self::Offset;

    /// A bound on the steps that a straight line takes before it ends or repeats; `None` if it may
    /// do neither. Pieces of unlimited range need one. By default it follows from
    /// [`dense`](Board::dense).
    fn longest_line(&self) -> Option<u64> {
        // Across a mirrored seam a line may pass each cell twice.
        self.dense().map(|cells| (cells.count() as u64).saturating_mul(2))
    }

    /// Claims that shifts add: wherever `shift(a, d)` is `b`, `shift(b, e)` is `shift(a, d + e)`, and
    /// a shift by zero stays in place. So a shift by `-d` leads back. After a shift that
    /// [`mirrors`](Self::mirrors), `e` is turned upside down.
    ///
    /// With this law a search runs from both ends and cuts a rider's rays short. Portals, conveyors
    /// and edges that stop a piece break it. By default only a [flat](Board::as_flat) board claims it.
    #[inline]
    fn shifts_add(&self) -> bool {
        self.engine_layout().is_some()
    }

    /// Whether [`mirrors`](Self::mirrors) is ever true.
    fn has_mirrored_seam(&self) -> bool {
        false
    }

    /// Whether this shift arrives upside down, having crossed mirrored seams an odd number of times.
    fn mirrors(&self, from: Self::Cell, by: Self::Offset) -> bool {
        let _ = (from, by);
        false
    }
}
