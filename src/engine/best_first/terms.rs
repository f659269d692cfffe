//! What is asked of a best-first search.

use crate::engine::cost::CostModel;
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

impl Ties {
    #[inline(always)]
    pub(super) fn count_moves(self) -> bool {
        matches!(self, Self::FewestMoves | Self::Pareto)
    }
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
    /// Whether every move is known to be equally long.
    pub has_equal_lengths: bool,
    /// Whether labels are compared by their keys. A search without keys is slower, but it takes totals
    /// of any size, and [`Ties::Pareto`].
    pub has_keys: bool,
}

impl<K> Terms<K> {
    pub fn new(ties: Ties, limits: Limits) -> Self {
        Self {
            direction: Direction::Forward,
            ties,
            limits,
            max_cost: None,
            rides_in_steps: false,
            has_equal_lengths: false,
            has_keys: true,
        }
    }

    /// Whether every move to a node costs the same, so that the best origin gives it the best label.
    /// A node's key is then that of its parent, and an origin *claims* it with no look at the cost.
    #[inline(always)]
    pub(super) fn claims<C, P: CostModel<C>>(&self) -> bool {
        P::BASIS.is_by_landing()
            && (!P::USES_LENGTH || self.has_equal_lengths)
            && self.direction == Direction::Forward
            && self.has_keys
            && self.ties != Ties::All
    }
}
