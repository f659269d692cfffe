//! Move sets made from functions and from other move sets.

use std::fmt::{self, Debug};

use super::line::UNLIMITED;
use super::watcher::{OpenLandings, endless_scan};
use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::Board;
use crate::error::Result;

/// A move set from a function that lists the landings from a cell.
///
/// ```
/// use gridleap::{Grid, Point, Search, from_fn};
///
/// let doubling = from_fn(|at: Point| [at * 2, at + (0, 1)]);
/// assert_eq!(Search::new(&Grid::new(1, 99)?, doubling).distance((0, 1), (0, 10))?, Some(4));
/// # Ok::<(), gridleap::Error>(())
/// ```
pub fn from_fn<C, I: IntoIterator<Item = C>, F: Fn(C) -> I>(landings: F) -> FromFn<F> {
    FromFn(landings)
}

/// The move set that [`from_fn`] makes.
#[derive(Clone, Copy)]
pub struct FromFn<F>(F);

impl<B: Board, I: IntoIterator<Item = B::Cell>, F: Fn(B::Cell) -> I> MoveSet<B> for FromFn<F> {
    #[inline]
    fn moves(&self, _: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
        self.0(from).into_iter()
    }

    #[inline(always)]
    fn engine_rays(&self, _: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        for to in self.0(from) {
            if watcher.leap(to, None) == Ray::Stop {
                break;
            }
        }
    }

    const ENGINE_MAY_HAVE_LEAPS: bool = false;
}

/// The moves of a piece for which `keep(from, to)` holds. It is asked about a blocked landing only
/// if a goal may be [occupied](crate::Search::with_occupied_goal). An origin may be blocked, since
/// a piece may leave such a cell.
///
/// It sees a move's two ends and not the cells between, so a rider may pass a cell that it must
/// not land on. A wall that stops riders belongs in [`Board::shift`].
///
/// [`Search::filter`](crate::Search::filter) does the same and needs no type annotations.
///
/// ```
/// use gridleap::{Grid, Piece, Point, Search, filter};
///
/// let never_up = filter(Piece::knight(), |from: Point, to: Point| to.row > from.row);
/// assert_eq!(Search::new(&Grid::new(8, 8)?, never_up).distance((2, 1), (0, 0))?, None);
/// # Ok::<(), gridleap::Error>(())
/// ```
pub fn filter<M, C, F: Fn(C, C) -> bool>(piece: M, keep: F) -> Filter<M, F> {
    Filter { piece, keep }
}

/// The move set that [`filter`] makes.
#[derive(Clone, Copy)]
pub struct Filter<M, F> {
    piece: M,
    keep: F,
}

impl<B: Board, M: MoveSet<B>, F: Fn(B::Cell, B::Cell) -> bool> MoveSet<B> for Filter<M, F> {
    fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
        self.piece.moves(board, from).filter(move |&to| board.is_open(to) && (self.keep)(from, to))
    }

    fn check(&self, board: &B) -> Result<()> {
        check_whole_rays(&self.piece, board)
    }

    fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
        Some(filter(self.piece.reversed(board)?, |to, from| (self.keep)(from, to)))
    }

    fn possible_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        self.piece.possible_leaps()
    }

    #[inline]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<u64> {
        self.piece.estimate(at, goal)
    }

    #[inline]
    fn rays(&self, board: &B, from: B::Cell, land: impl FnMut(B::Cell) -> Ray) {
        self.engine_rays(board, from, &mut OpenLandings { board, land });
    }

    #[inline(always)]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        let (arrivals, arrive) = (|to| (self.keep)(from, to).then_some(()), |to, ()| to);
        let relay = &mut Relay { board, watcher, state: (), arrivals, arrive };
        self.piece.engine_rays(board, from, relay);
    }

    const ENGINE_MAY_HAVE_LEAPS: bool = false;
}

/// Hands a watcher what an adaptor makes of each landing of its piece.
pub(super) struct Relay<'a, B, W, S, A, L> {
    pub board: &'a B,
    pub watcher: &'a mut W,
    /// The state at the origin, and those that a landing leads to. A filter's state is `()`.
    pub state: S,
    pub arrivals: A,
    /// A landing with a state, as a cell of the watcher's.
    pub arrive: L,
}

impl<B: Board, C, W, S: Copy, A, L, I> Watcher<B::Cell> for Relay<'_, B, W, S, A, L>
where
    W: Watcher<C>,
    A: Fn(B::Cell) -> I,
    I: IntoIterator<Item = S>,
    L: Fn(B::Cell, S) -> C,
{
    const TAKES_LINES: bool = W::TAKES_LINES;

    #[inline(always)]
    fn skip_lines(&mut self) {
        self.watcher.skip_lines();
    }

    /// It never says `Covered`: a filter or a state may allow a move from the origin, and forbid
    /// the move to the same cell from a landing on the way.
    #[inline(always)]
    fn land(&mut self, to: B::Cell, square: Option<f64>) -> Ray {
        // Only a state that cannot change, as that of a filter, is known before it is asked for.
        let may_be_wanted =
            size_of::<S>() > 0 || self.watcher.may_want((self.arrive)(to, self.state));
        if may_be_wanted && (self.board.is_open(to) || self.is_occupied(to)) {
            for state in (self.arrivals)(to) {
                if self.watcher.arrive((self.arrive)(to, state), square) == Ray::Stop {
                    return Ray::Stop;
                }
            }
        }
        self.watcher.pass()
    }

    #[inline(always)]
    fn pass(&mut self) -> Ray {
        self.watcher.pass()
    }

    #[inline(always)]
    fn may_occupy(&self) -> bool {
        self.watcher.may_occupy()
    }

    #[inline(always)]
    fn is_occupied(&mut self, blocked: B::Cell) -> bool {
        self.watcher.is_occupied((self.arrive)(blocked, self.state))
    }
}

/// Refuses an unlimited rider on a sparse board, since an adaptor walks each line to its end.
pub(super) fn check_whole_rays<B: Board>(piece: &impl MoveSet<B>, board: &B) -> Result<()> {
    piece.check(board)?;
    let rides = || piece.possible_leaps().iter().flatten().any(|leap| leap.range == UNLIMITED);
    if board.engine_places().is_none() && rides() { Err(endless_scan()) } else { Ok(()) }
}

/// The union of two move sets. The first one's moves are preferred.
impl<B: Board, M: MoveSet<B>, N: MoveSet<B>> MoveSet<B> for (M, N) {
    fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
        self.0.moves(board, from).chain(self.1.moves(board, from))
    }

    fn check(&self, board: &B) -> Result<()> {
        self.0.check(board).and(self.1.check(board))
    }

    fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
        self.0.reversed(board).zip(self.1.reversed(board))
    }

    fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        Some([self.0.leaps()?, self.1.leaps()?].concat())
    }

    fn possible_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        Some([self.0.possible_leaps()?, self.1.possible_leaps()?].concat())
    }

    #[inline]
    fn rays(&self, board: &B, from: B::Cell, mut land: impl FnMut(B::Cell) -> Ray) {
        self.0.rays(board, from, &mut land);
        self.1.rays(board, from, land);
    }

    #[inline(always)]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        self.0.engine_rays(board, from, watcher);
        self.1.engine_rays(board, from, watcher);
    }
}

impl<F> Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FromFn").finish_non_exhaustive()
    }
}

impl<M: Debug, F> Debug for Filter<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Filter").field(&self.piece).finish_non_exhaustive()
    }
}
