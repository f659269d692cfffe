//! The kinds of cost.

use std::cell::RefCell;
use std::fmt::{self, Debug};

use crate::board::Board;
use crate::engine::Moves;
use crate::engine::amount::{Amount, Arithmetic};
use crate::engine::graph::{Numbers, cell_at};

/// What the moves of a [`CostSearch`](crate::CostSearch) cost. The trait is sealed.
pub trait Pricing<B: Board>: Sealed {
    /// The type of a cost.
    type Amount: Amount;

    #[doc(hidden)]
    fn cost(&self, board: &B, from: B::Cell, to: B::Cell, length: f64) -> Self::Amount;
}

/// Public but not exported, which seals [`Pricing`]. It says what a cost depends on.
pub trait Sealed {
    #[doc(hidden)]
    const USES_ORIGIN: bool = false;
    #[doc(hidden)]
    const USES_LANDING: bool = true;
    #[doc(hidden)]
    const USES_LENGTH: bool = false;
}

/// The costs of [`Search::with_cell_costs`](crate::Search::with_cell_costs).
#[derive(Clone, Copy)]
pub struct CellCosts<F>(pub(super) F);

/// The costs of [`Search::with_board_costs`](crate::Search::with_board_costs).
#[derive(Clone, Copy)]
pub struct BoardCosts<F>(pub(super) F);

/// The costs of [`Search::with_move_costs`](crate::Search::with_move_costs).
#[derive(Clone, Copy)]
pub struct MoveCosts<F>(pub(super) F);

/// The costs of [`Search::with_length_costs`](crate::Search::with_length_costs): lengths, perhaps
/// times some other costs.
#[derive(Clone, Copy)]
pub struct LengthCosts<P = ()>(pub(super) P);

impl<F> Sealed for CellCosts<F> {}

impl<B: Board, K: Amount, F: Fn(B::Cell) -> K> Pricing<B> for CellCosts<F> {
    type Amount = K;

    #[inline]
    fn cost(&self, _: &B, _: B::Cell, to: B::Cell, _: f64) -> K {
        self.0(to)
    }
}

impl<F> Sealed for BoardCosts<F> {}

impl<B: Board, K: Amount, F: Fn(&B, B::Cell) -> K> Pricing<B> for BoardCosts<F> {
    type Amount = K;

    #[inline]
    fn cost(&self, board: &B, _: B::Cell, to: B::Cell, _: f64) -> K {
        self.0(board, to)
    }
}

impl<F> Sealed for MoveCosts<F> {
    const USES_ORIGIN: bool = true;
}

impl<B: Board, K: Amount, F: Fn(B::Cell, B::Cell) -> K> Pricing<B> for MoveCosts<F> {
    type Amount = K;

    #[inline]
    fn cost(&self, _: &B, from: B::Cell, to: B::Cell, _: f64) -> K {
        self.0(from, to)
    }
}

impl Sealed for LengthCosts {
    const USES_LANDING: bool = false;
    const USES_LENGTH: bool = true;
}

impl<B: Board> Pricing<B> for LengthCosts {
    type Amount = f64;

    #[inline]
    fn cost(&self, _: &B, _: B::Cell, _: B::Cell, length: f64) -> f64 {
        length
    }
}

impl<P: Sealed> Sealed for LengthCosts<P> {
    const USES_ORIGIN: bool = P::USES_ORIGIN;
    const USES_LENGTH: bool = true;
}

impl<B: Board, P: Pricing<B>> Pricing<B> for LengthCosts<P> {
    type Amount = f64;

    #[inline]
    fn cost(&self, board: &B, from: B::Cell, to: B::Cell, length: f64) -> f64 {
        let cost = self.0.cost(board, from, to, length).to_float();
        // A product that is too large must be an error, and not pass for a wall.
        if cost < f64::INFINITY && cost * length > f64::MAX { f64::NAN } else { cost * length }
    }
}

/// Prices many moves for an engine, from the cost of one with its origin, landing and length.
#[inline]
pub(super) fn pricer<B: Board, K: Arithmetic>(
    board: &B,
    numbers: &RefCell<&mut Numbers<B::Cell>>,
    mut cost: impl FnMut(B::Cell, B::Cell, f64) -> K,
) -> impl FnMut(Moves<'_>, &mut Vec<K>) {
    move |moves, out| {
        let (numbers, places) = (numbers.borrow(), board.engine_places());
        let (cells, places) = (numbers.cells(), places.as_ref());
        out.resize(moves.landings.len(), K::nothing());
        for (index, slot) in (0..moves.landings.len()).zip(out) {
            let ([from, to], length) = moves.get(index);
            if let Some(from) = cell_at(board, places, cells, from)
                && let Some(to) = cell_at(board, places, cells, to)
            {
                *slot = cost(from, to, length);
            }
        }
    }
}

macro_rules! opaque_debug {
    ($($name:ident),+) => {$(
        impl<F> Debug for $name<F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

opaque_debug!(CellCosts, BoardCosts, MoveCosts, LengthCosts);
