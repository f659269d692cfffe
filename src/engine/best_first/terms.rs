//! What is asked of a best-first search.

use crate::engine::cost::Basis;
use crate::engine::query::{Direction, Limits};

/// What a search is after, beside a least total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ties {
    /// Any cheapest route will do.
    #[default]
    Any,
    /// The right total for each node on any cheapest route, so that those routes can be counted.
    All,
    /// Of the cheapest routes, one with the fewest moves.
    FewestMoves,
    /// The cheapest route within the limit on moves. A node then keeps each of its labels that no
    /// other beats in both total and moves, since a dearer one may have the moves left to go on.
    Pareto,
}

/// The terms of one search.
#[derive(Clone, Copy)]
pub(crate) struct Terms<K> {
    pub direction: Direction,
    pub ties: Ties,
    pub limits: Limits,
    pub max_cost: Option<K>,
    /// Whether a rider goes one step at a time. That is right if its rides cost what their steps do.
    pub rides_in_steps: bool,
    /// Whether A* tries the shortest of equally good moves first, which keeps a king's route straight.
    pub prefers_short_moves: bool,
    /// Whether every move is known to be equally long.
    pub has_equal_lengths: bool,
}

impl<K> Terms<K> {
    pub fn new(ties: Ties, limits: Limits) -> Self {
        Self {
            direction: Direction::Forward,
            ties,
            limits,
            max_cost: None,
            rides_in_steps: false,
            prefers_short_moves: false,
            has_equal_lengths: false,
        }
    }

    #[inline(always)]
    pub(super) fn counts_moves(&self) -> bool {
        matches!(self.ties, Ties::FewestMoves | Ties::Pareto)
    }

    /// Whether a node's first label in Dijkstra's algorithm is its best, but for ties. That is so if
    /// a cell costs the same from every side.
    #[inline(always)]
    pub(super) fn keeps_first(&self, basis: Basis) -> bool {
        (basis == Basis::Landing || basis == Basis::LandingAndLength && self.has_equal_lengths)
            && self.direction == Direction::Forward
            && matches!(self.ties, Ties::Any | Ties::FewestMoves)
    }
}
