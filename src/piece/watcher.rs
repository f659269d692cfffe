//! How a piece reports its landings to a search, and learns which lines it may cut short.

use super::{MoveSet, Ray};
use crate::board::Board;

/// What a search tells a piece while that lists its moves from one cell. Public but not exported.
pub trait Watcher<C> {
    /// Takes a landing, and the square of the move's length if the piece knows it. The landing may
    /// be blocked; the search then drops it, unless it is [occupied](Self::is_occupied).
    fn land(&mut self, cell: C, square: Option<f64>) -> Ray;

    /// Whether any blocked cell may be [occupied](Self::is_occupied).
    #[inline]
    fn may_occupy(&self) -> bool {
        false
    }

    /// Whether a move may end on this blocked cell. To every other move it stays an obstacle.
    #[inline]
    fn is_occupied(&mut self, blocked: C) -> bool {
        let _ = blocked;
        false
    }

    /// Whether the search would answer [`Ray::Covered`] for this cell, which need not be a landing.
    /// A bent line may end where the rest of it is also the rest of a line from such a cell.
    #[inline]
    fn takes_first(&mut self, cell: C) -> bool {
        let _ = cell;
        false
    }
}

/// The watcher behind [`MoveSet::rays`](super::MoveSet::rays), which hears of open landings only.
pub(super) struct OpenLandings<'a, B, F> {
    pub board: &'a B,
    pub land: F,
}

impl<B: Board, F: FnMut(B::Cell) -> Ray> Watcher<B::Cell> for OpenLandings<'_, B, F> {
    #[inline]
    fn land(&mut self, cell: B::Cell, _: Option<f64>) -> Ray {
        if self.board.is_open(cell) { (self.land)(cell) } else { Ray::Continue }
    }
}

/// Tells any watcher of a piece's rays. Out of line, this is compiled once for a board and a piece,
/// and not again for each closure that is put on them.
#[inline(never)]
pub(crate) fn tell_rays<B: Board>(
    piece: &impl MoveSet<B>,
    board: &B,
    from: B::Cell,
    mut watcher: &mut dyn Watcher<B::Cell>,
) {
    piece.engine_rays(board, from, &mut watcher);
}

impl<C> Watcher<C> for &mut dyn Watcher<C> {
    #[inline]
    fn land(&mut self, cell: C, square: Option<f64>) -> Ray {
        (**self).land(cell, square)
    }

    fn may_occupy(&self) -> bool {
        (**self).may_occupy()
    }

    fn is_occupied(&mut self, blocked: C) -> bool {
        (**self).is_occupied(blocked)
    }

    fn takes_first(&mut self, cell: C) -> bool {
        (**self).takes_first(cell)
    }
}
