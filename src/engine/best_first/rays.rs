//! Where a rider's rays may end, in a search with costs.

use super::{Label, Terms, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::{Basis, CostModel};
use crate::engine::query::Direction;

/// Tells where the rays from one origin may end.
pub(super) struct Rays<'a, K: Arithmetic, P> {
    pub terms: &'a Terms<K>,
    pub costs: &'a P,
    pub origin: Label<K::Total>,
}

impl<K: Arithmetic, P> Rays<'_, K, P> {
    /// Whether the rest of a ray costs no more from a landing on it than from its origin. `label`
    /// gives that landing's.
    #[inline]
    pub fn is_covered<C: Copy>(
        &self,
        [origin, landing]: [C; 2],
        label: impl FnOnce() -> Option<Label<K::Total>>,
    ) -> bool
    where
        P: CostModel<C, Amount = K>,
    {
        let (terms, ours) = (self.terms, self.origin);
        match P::BASIS {
            _ if terms.rides_in_steps => true,
            Basis::Moves => {
                let next = K::from_moves(u64::from(ours.moves) + 1);
                label().is_some_and(|theirs| K::round(theirs.total) < next)
            }
            _ if terms.ties == Ties::Pareto => false,
            Basis::Landing if terms.direction == Direction::Forward => {
                label().is_some_and(|theirs| theirs <= ours)
            }
            // Backwards, a move pays for the node that is expanded. Nothing goes on from an obstacle.
            Basis::Landing => label().is_some_and(|theirs| {
                let paid = || self.paid(theirs, landing, 0).zip(self.paid(ours, origin, 0));
                !self.costs.is_open(landing) || paid().is_some_and(|(theirs, ours)| theirs <= ours)
            }),
            _ => false,
        }
    }

    /// A label with the cost of a cell, and so many more moves.
    #[inline]
    pub fn paid<C: Copy>(
        &self,
        label: Label<K::Total>,
        cell: C,
        moves: u32,
    ) -> Option<Label<K::Total>>
    where
        P: CostModel<C, Amount = K>,
    {
        let cost = Some(self.costs.cost(cell, cell, 0.0)).filter(|cost| cost.is_valid())?;
        Some(Label { total: K::plus(label.total, cost)?, moves: label.moves + moves })
    }
}
