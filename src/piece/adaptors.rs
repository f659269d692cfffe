//! Move sets made from functions and from other move sets.

use std::fmt::{self, Debug};

use super::line::UNLIMITED;
use super::watcher::{OpenLandings, tell_rays};
use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point;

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

    const ENGINE_LEAPS_ALL: bool = true;

    #[inline]
    fn engine_leap_all(
        &self,
        board: &B,
        origins: &[B::Cell],
        _: &mut Option<Vec<Point>>,
        mut land: impl FnMut(usize, B::Cell),
    ) -> bool {
        for (index, &from) in origins.iter().enumerate() {
            let landings = self.0(from).into_iter();
            if !is_short(&landings) {
                return false;
            }
            landings.filter(|&to| to != from && board.is_open(to)).for_each(|to| land(index, to));
        }
        true
    }
}

/// Whether a list can be taken whole. A longer one goes item by item, so that the budget can stop it.
#[inline(always)]
pub(super) fn is_short(list: &impl Iterator) -> bool {
    list.size_hint().1.is_some_and(|most| most <= 64)
}

/// The moves of a piece for which `keep(from, to)` holds. It is asked about a blocked landing only
/// if a goal may be [occupied](crate::Search::with_occupied_goal).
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

    #[inline]
    fn rays(&self, board: &B, from: B::Cell, land: impl FnMut(B::Cell) -> Ray) {
        self.engine_rays(board, from, &mut OpenLandings { board, land });
    }

    #[inline]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        let (arrivals, arrive) = (|to| (self.keep)(from, to).then_some(()), |to, ()| to);
        let relay = &mut Relay { board, watcher, state: (), arrivals, arrive };
        tell_rays(&self.piece, board, from, relay);
    }

    fn engine_moves(&self, board: &B, from: B::Cell, land: &mut dyn FnMut(B::Cell)) {
        self.piece.engine_moves(board, from, &mut |to| {
            if board.is_open(to) && (self.keep)(from, to) {
                land(to);
            }
        });
    }

    fn engine_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        self.piece.engine_leaps()
    }

    const ENGINE_FILTERS: bool = true;

    #[inline]
    fn engine_keeps(&self, from: B::Cell, to: B::Cell) -> bool {
        self.piece.engine_keeps(from, to) && (self.keep)(from, to)
    }

    fn engine_presumes(&self, board: &B) -> bool {
        self.piece.engine_presumes(board)
    }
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
    /// It never says `Covered`: a filter or a state may allow a move from the origin, and forbid
    /// the move to the same cell from a landing on the way.
    #[inline(always)]
    fn land(&mut self, to: B::Cell, square: Option<f64>) -> Ray {
        if self.board.is_open(to) || self.is_occupied(to) {
            for state in (self.arrivals)(to) {
                if self.watcher.land((self.arrive)(to, state), square) == Ray::Stop {
                    return Ray::Stop;
                }
            }
        }
        Ray::Continue
    }

    #[inline]
    fn may_occupy(&self) -> bool {
        self.watcher.may_occupy()
    }

    #[inline]
    fn is_occupied(&mut self, blocked: B::Cell) -> bool {
        self.watcher.is_occupied((self.arrive)(blocked, self.state))
    }
}

/// Refuses an unlimited rider on a sparse board. An adaptor walks each line to its end, and no
/// budget counts the landings that it turns down.
pub(super) fn check_whole_rays<B: Board>(piece: &impl MoveSet<B>, board: &B) -> Result<()> {
    piece.check(board)?;
    // A pair has no leaps if one of its parts has none.
    let rides = || piece.leaps().iter().flatten().any(|leap| leap.range == UNLIMITED);
    if board.dense().is_none() && (rides() || piece.engine_is_endless(board)) {
        let message =
            "on a sparse board a filter or a state needs a rider with a range, such as R8";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(())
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

    #[inline]
    fn rays(&self, board: &B, from: B::Cell, mut land: impl FnMut(B::Cell) -> Ray) {
        self.0.rays(board, from, &mut land);
        self.1.rays(board, from, land);
    }

    #[inline]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        self.0.engine_rays(board, from, watcher);
        self.1.engine_rays(board, from, watcher);
    }

    fn engine_presumes(&self, board: &B) -> bool {
        self.0.engine_presumes(board) || self.1.engine_presumes(board)
    }

    fn engine_is_endless(&self, board: &B) -> bool {
        self.0.engine_is_endless(board) || self.1.engine_is_endless(board)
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
