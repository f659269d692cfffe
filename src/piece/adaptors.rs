//! Move sets made from functions and from other move sets.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::Deref;

use super::rule::UNLIMITED;
use super::{Leap, MoveSet, Ray};
use crate::board::{Board, CellOf, StateCell, WithState};
use crate::error::{Error, ErrorKind, Result};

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
}

/// The moves of a piece for which `keep(from, to)` holds. It is asked only about open landings.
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
    fn rays(&self, board: &B, from: B::Cell, mut land: impl FnMut(B::Cell) -> Ray) {
        self.piece.rays(board, from, |to| {
            whole_ray((board.is_open(to) && (self.keep)(from, to)).then(|| land(to)))
        });
    }
}

/// The move set of [`Search::carry`](crate::Search::carry): a piece that carries a state along.
#[derive(Clone, Copy)]
pub struct Carry<M, F> {
    pub(crate) piece: M,
    pub(crate) update: F,
}

impl<M, F> Carry<M, F> {
    fn arrive<B: Board, S>(
        &self,
        board: &B,
        from: StateCell<B::Cell, S>,
        cell: B::Cell,
    ) -> Option<StateCell<B::Cell, S>>
    where
        F: Fn(S, B::Cell, B::Cell) -> Option<S>,
    {
        let state = board.is_open(cell).then(|| (self.update)(from.state, from.cell, cell))??;
        Some(StateCell { cell, state })
    }
}

impl<D, S, M, F> MoveSet<WithState<D, S>> for Carry<M, F>
where
    D: Deref<Target: Board>,
    S: Copy + Eq + Hash + Debug,
    M: MoveSet<D::Target>,
    F: Fn(S, CellOf<D>, CellOf<D>) -> Option<S>,
{
    fn moves(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
    ) -> impl Iterator<Item = StateCell<CellOf<D>, S>> {
        let board = board.board();
        self.piece.moves(board, from.cell).filter_map(move |to| self.arrive(board, from, to))
    }

    fn check(&self, board: &WithState<D, S>) -> Result<()> {
        check_whole_rays(&self.piece, board.board())
    }

    fn rays(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
        mut land: impl FnMut(StateCell<CellOf<D>, S>) -> Ray,
    ) {
        let board = board.board();
        self.piece
            .rays(board, from.cell, |to| whole_ray(self.arrive(board, from, to).map(&mut land)));
    }
}

/// No budget counts the landings that an adaptor turns down, so their lines must be of modest length.
fn check_whole_rays<B: Board>(piece: &impl MoveSet<B>, board: &B) -> Result<()> {
    piece.check(board)?;
    if board.dense().is_none() && piece.leaps().iter().flatten().any(|leap| leap.range == UNLIMITED)
    {
        let message =
            "on a sparse board a filter or a state needs a rider with a range, such as R8";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(())
}

/// Once moves depend on their origin, no cell's own moves cover the rest of another's ray.
fn whole_ray(word: Option<Ray>) -> Ray {
    if word == Some(Ray::Stop) { Ray::Stop } else { Ray::Continue }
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

impl<M: Debug, F> Debug for Carry<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Carry").field(&self.piece).finish_non_exhaustive()
    }
}
