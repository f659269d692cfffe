//! A piece that carries a state along.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::adaptors::{Relay, check_whole_rays};
use super::watcher::OpenLandings;
use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::{Board, BoardHandle, CellOf, StateCell, WithState};
use crate::error::Result;

/// The move set of [`Search::carry`](crate::Search::carry): a piece that carries a state along.
#[derive(Clone, Copy)]
pub struct Carry<M, F> {
    pub(crate) piece: M,
    pub(crate) update: F,
}

impl<D, S, M, F, I> MoveSet<WithState<D, S>> for Carry<M, F>
where
    D: BoardHandle,
    S: Copy + Eq + Hash + Debug,
    M: MoveSet<D::Board>,
    F: Fn(S, CellOf<D>, CellOf<D>) -> I,
    I: IntoIterator<Item = S>,
{
    fn moves(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
    ) -> impl Iterator<Item = StateCell<CellOf<D>, S>> {
        let board = board.board();
        let landings = self.piece.moves(board, from.cell).filter(move |&to| board.is_open(to));
        landings.flat_map(move |cell| {
            (self.update)(from.state, from.cell, cell)
                .into_iter()
                .map(move |state| StateCell { cell, state })
        })
    }

    fn check(&self, board: &WithState<D, S>) -> Result<()> {
        check_whole_rays(&self.piece, board.board())
    }

    fn possible_leaps(&self) -> Option<Vec<Leap<<D::Board as Board>::Offset>>> {
        self.piece.possible_leaps()
    }

    #[inline]
    fn estimate(&self, at: StateCell<CellOf<D>, S>, goal: StateCell<CellOf<D>, S>) -> Option<u64> {
        self.piece.estimate(at.cell, goal.cell)
    }

    fn rays(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
        land: impl FnMut(StateCell<CellOf<D>, S>) -> Ray,
    ) {
        self.engine_rays(board, from, &mut OpenLandings { board, land });
    }

    #[inline(always)]
    fn engine_rays(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
        watcher: &mut impl Watcher<StateCell<CellOf<D>, S>>,
    ) {
        let (board, state) = (board.board(), from.state);
        let arrivals = |to| (self.update)(from.state, from.cell, to);
        let arrive = |cell, state| StateCell { cell, state };
        let relay = &mut Relay { board, watcher, state, arrivals, arrive };
        self.piece.engine_rays(board, from.cell, relay);
    }
}

impl<M: Debug, F> Debug for Carry<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Carry").field(&self.piece).finish_non_exhaustive()
    }
}
