//! Boards with state beside the cell.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use super::places::Stateful;
use super::{Board, BoardHandle, BoardHandleMut, CellOf, Places, Space, check_ends};
use crate::error::Result;
use crate::point::{IntoCell, Point3};

/// A cell of a [`WithState`] board. Write one as a pair, such as `((0, 0), keys)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateCell<C, S> {
    /// Where the piece is.
    pub cell: C,
    /// What it carries.
    pub state: S,
}

impl<C, S, Written: IntoCell<C>> IntoCell<StateCell<C, S>> for (Written, S) {
    fn into_cell(self) -> Result<StateCell<C, S>> {
        Ok(StateCell { cell: self.0.into_cell()?, state: self.1 })
    }
}

/// A board whose cells are another's, each with a state beside it: keys held, jumps left, time.
///
/// [`Search::carry`](crate::Search::carry) builds one along with its piece. A shift keeps the state.
#[derive(Clone, Debug)]
pub struct WithState<D, S> {
    board: D,
    state: PhantomData<fn() -> S>,
}

impl<D: BoardHandle, S> WithState<D, S> {
    /// Adds a state to the cells of a board, held by any [handle](BoardHandle).
    pub fn new(board: D) -> Self {
        Self { board, state: PhantomData }
    }

    /// The board without the state.
    pub fn board(&self) -> &D::Board {
        self.board.as_board()
    }

    /// The board without the state, to edit it.
    pub fn board_mut(&mut self) -> &mut D::Board
    where
        D: BoardHandleMut,
    {
        self.board.as_board_mut()
    }
}

impl<D: BoardHandle, S: Copy + Eq + Hash + Debug> Board for WithState<D, S> {
    type Cell = StateCell<CellOf<D>, S>;
    type Offset = <D::Board as Board>::Offset;

    #[inline]
    fn shift(&self, from: Self::Cell, by: Self::Offset) -> Option<Self::Cell> {
        Some(StateCell { cell: self.board().shift(from.cell, by)?, state: from.state })
    }

    #[inline]
    fn is_open(&self, at: Self::Cell) -> bool {
        self.board().is_open(at.cell)
    }

    fn check(&self, at: Self::Cell) -> Result<()> {
        check_ends(self.board(), &[at.cell])
    }

    #[inline]
    fn engine_places(&self) -> Option<impl Places<Self::Cell> + 'static> {
        self.board().engine_places().map(Stateful)
    }

    #[inline]
    fn engine_space(&self) -> Option<Space<'_, Self::Offset>> {
        self.board().engine_space()
    }

    #[inline]
    fn engine_point(&self, at: Self::Cell) -> Point3 {
        self.board().engine_point(at.cell)
    }

    const ENGINE_STATES: usize = D::Board::ENGINE_STATES + 1;
}
