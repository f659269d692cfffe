//! The kinds of cost.

use std::fmt::{self, Debug};

use crate::board::Board;
use crate::engine::amount::{Amount, Arithmetic};
use crate::engine::cost::{self, Basis, CostModel};

/// What the moves of a [`CostSearch`](crate::CostSearch) cost. The trait is sealed.
pub trait Pricing<B: Board>: Sealed {
    /// The type of a cost.
    type Amount: Amount;

    /// The cost of a move of some length.
    fn cost(&self, board: &B, from: B::Cell, to: B::Cell, length: f64) -> Self::Amount;

    /// The estimate of a [heuristic](crate::CostSearch::with_heuristic), if there is one.
    #[inline]
    fn estimate(&self, _at: B::Cell, _goal: B::Cell) -> Option<Self::Amount> {
        None
    }
}

/// Public but not exported, which seals [`Pricing`]. It says what a cost depends on.
pub trait Sealed {
    const BASIS: Basis = Basis::Landing;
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

/// The costs of [`CostSearch::with_heuristic`](crate::CostSearch::with_heuristic): some others, with
/// a heuristic.
#[derive(Clone, Copy)]
pub struct GuidedCosts<P, F>(pub(super) P, pub(super) F);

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
    const BASIS: Basis = Basis::Move;
}

impl<B: Board, K: Amount, F: Fn(B::Cell, B::Cell) -> K> Pricing<B> for MoveCosts<F> {
    type Amount = K;

    #[inline]
    fn cost(&self, _: &B, from: B::Cell, to: B::Cell, _: f64) -> K {
        self.0(from, to)
    }
}

impl Sealed for LengthCosts {
    const BASIS: Basis = Basis::Length;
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
    const BASIS: Basis = match P::BASIS {
        Basis::Landing => Basis::LandingAndLength,
        _ => Basis::Move,
    };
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

impl<P: Sealed, F> Sealed for GuidedCosts<P, F> {
    const BASIS: Basis = P::BASIS;
    const USES_LENGTH: bool = P::USES_LENGTH;
}

impl<B: Board, P: Pricing<B>, F: Fn(B::Cell, B::Cell) -> P::Amount> Pricing<B>
    for GuidedCosts<P, F>
{
    type Amount = P::Amount;

    #[inline]
    fn cost(&self, board: &B, from: B::Cell, to: B::Cell, length: f64) -> P::Amount {
        self.0.cost(board, from, to, length)
    }

    #[inline]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<P::Amount> {
        Some(self.1(at, goal))
    }
}

/// Some costs on a board, as the engine takes them.
pub(super) struct OnBoard<'a, B, P> {
    pub board: &'a B,
    pub costs: &'a P,
    pub rounds_lengths: bool,
}

impl<B: Board, P: Pricing<B>> CostModel<B::Cell> for OnBoard<'_, B, P> {
    type Amount = P::Amount;

    const BASIS: Basis = P::BASIS;
    const USES_LENGTH: bool = P::USES_LENGTH;

    #[inline(always)]
    fn cost(&self, from: B::Cell, to: B::Cell, square: f64) -> P::Amount {
        let length = if P::USES_LENGTH { cost::length(square, self.rounds_lengths) } else { 0.0 };
        self.costs.cost(self.board, from, to, length)
    }

    fn is_open(&self, cell: B::Cell) -> bool {
        self.board.is_open(cell)
    }

    #[inline(always)]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<P::Amount> {
        self.costs.estimate(at, goal)
    }
}

impl<P: Debug, F> Debug for GuidedCosts<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GuidedCosts").field(&self.0).finish_non_exhaustive()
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
