//! How a piece reports its landings to a search, and learns which lines it may cut short.

use super::Ray;
use crate::board::Board;
use crate::error::{Error, ErrorKind};

/// What a search tells a piece while that lists its moves from one cell. Public but not exported.
pub trait Watcher<C> {
    /// If false, a `Piece` that has more than plain leaps lists nothing, and calls
    /// [`skip_lines`](Self::skip_lines). It is then asked again with another watcher. Its leaps may
    /// also land off the board.
    const TAKES_LINES: bool = true;

    fn skip_lines(&mut self) {}

    /// Takes a landing, and the square of the move's length if the piece knows it. The landing may
    /// be blocked; the search then drops it, unless it is [occupied](Self::is_occupied).
    fn land(&mut self, cell: C, square: Option<f64>) -> Ray;

    /// Takes a landing that is on no ray, so the answer is never [`Ray::Covered`].
    #[inline(always)]
    fn leap(&mut self, cell: C, square: Option<f64>) -> Ray {
        self.land(cell, square)
    }

    /// The same for a landing that is known to be open or occupied.
    #[inline(always)]
    fn arrive(&mut self, cell: C, square: Option<f64>) -> Ray {
        self.leap(cell, square)
    }

    /// False if the search has no use for a landing, so that a filter need not be asked about it.
    #[inline(always)]
    fn may_want(&self, _cell: C) -> bool {
        true
    }

    /// Counts a cell that an adaptor has looked at, whatever came of it, so that a line of
    /// forbidden landings cannot go on for ever.
    #[inline(always)]
    fn pass(&mut self) -> Ray {
        Ray::Continue
    }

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

/// The error for a line that a filter or a state would have to follow for too long.
#[cold]
pub(crate) fn endless_scan() -> Error {
    let message = "on a sparse board a filter or a state needs a rider with a range, such as R8";
    Error::new(ErrorKind::Unsupported, message)
}
