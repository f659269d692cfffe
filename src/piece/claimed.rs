//! Move sets that add one claim to another, and leave its moves as they are.

use std::fmt::{self, Debug};

use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::Board;
use crate::error::Result;

/// Claims that every move of a piece can be taken back. A search can then run from both ends, and
/// [`field_to`](crate::Search::field_to) works on any board.
///
/// ```
/// use gridleap::{Grid, Point, Search, from_fn, reversible};
///
/// let stride = reversible(from_fn(|at: Point| [at + (0, 2), at + (0, -2)]));
/// assert_eq!(Search::new(Grid::new(1, 9)?, stride).field_to((0, 8))?.get((0, 0)), Some(4));
/// # Ok::<(), gridleap::Error>(())
/// ```
pub fn reversible<M>(piece: M) -> Reversible<M> {
    Reversible { piece }
}

/// The move set that [`reversible`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Reversible<M> {
    piece: M,
}

/// The move set of [`Search::with_heuristic`](crate::Search::with_heuristic).
#[derive(Clone, Copy)]
pub struct Guided<M, F> {
    pub(crate) piece: M,
    pub(crate) heuristic: F,
}

/// The methods that both pass on to their piece.
macro_rules! same_moves {
    () => {
        #[inline]
        fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
            self.piece.moves(board, from)
        }

        #[inline]
        fn check(&self, board: &B) -> Result<()> {
            self.piece.check(board)
        }

        fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
            self.piece.leaps()
        }

        fn possible_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
            self.piece.possible_leaps()
        }

        #[inline]
        fn rays(&self, board: &B, from: B::Cell, land: impl FnMut(B::Cell) -> Ray) {
            self.piece.rays(board, from, land);
        }

        #[inline(always)]
        fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
            self.piece.engine_rays(board, from, watcher);
        }

        const ENGINE_MAY_HAVE_LEAPS: bool = M::ENGINE_MAY_HAVE_LEAPS;
    };
}

impl<B: Board, M: MoveSet<B>> MoveSet<B> for Reversible<M> {
    same_moves!();

    #[inline]
    fn reversed(&self, _: &B) -> Option<impl MoveSet<B>> {
        Some(&self.piece)
    }

    #[inline(always)]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<u64> {
        self.piece.estimate(at, goal)
    }
}

impl<B: Board, M: MoveSet<B>, F: Fn(B::Cell, B::Cell) -> u64> MoveSet<B> for Guided<M, F> {
    same_moves!();

    #[inline]
    fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
        self.piece.reversed(board)
    }

    #[inline(always)]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<u64> {
        Some((self.heuristic)(at, goal))
    }
}

impl<M: Debug, F> Debug for Guided<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guided").field(&self.piece).finish_non_exhaustive()
    }
}
