//! The moves that a best-first search has a use for, as far as it can tell before it knows their costs.

use super::{BestFirst, Label, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::{Basis, CostModel};
use crate::engine::graph::{Node, Pruning};
use crate::engine::query::Direction;

/// Wants the moves from one origin that may give a node a better label, whatever they cost.
pub(super) struct Improving<'a, K: Arithmetic, P> {
    search: &'a BestFirst<K>,
    costs: &'a P,
    origin: Label<K::Total>,
    /// Whether the nodes of earlier buckets are done with. See [`Terms::keeps_first`](super::Terms::keeps_first).
    keeps_first: bool,
    /// No label with a total below this can be improved on.
    least: K,
}

impl<'a, K: Arithmetic, P> Improving<'a, K, P> {
    #[inline(always)]
    pub fn new(
        search: &'a BestFirst<K>,
        costs: &'a P,
        origin: Label<K::Total>,
        keeps_first: bool,
    ) -> Self {
        let least = if search.has_repeats() { K::nothing() } else { K::round(origin.total) };
        Self { search, costs, origin, keeps_first, least }
    }
}

impl<C: Copy, K: Arithmetic, P: CostModel<C, Amount = K>> Pruning<C> for Improving<'_, K, P> {
    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        P::USES_LENGTH || matches!(P::BASIS, Basis::Moves) && self.search.terms.prefers_short_moves
    }

    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        let BestFirst { marks, entries, earlier, .. } = self.search;
        let index = marks.index(node) as usize;
        if const { matches!(P::BASIS, Basis::Landing | Basis::LandingAndLength) }
            && self.keeps_first
        {
            return index >= *earlier;
        }
        let is_new = index >= entries.len();
        // A node with no label is compared with some other, which spares a branch.
        let other = &entries[std::hint::select_unpredictable(is_new, 0, index)];
        let is_higher = match P::BASIS {
            Basis::Moves => other.moves > self.origin.moves + u32::from(!P::USES_LENGTH),
            _ => K::round(other.total) >= self.least,
        };
        is_higher | is_new
    }

    /// Whether the rest of a ray costs no more from a node on it than from its origin.
    #[inline]
    fn covers(&self, node: Node, cells: [C; 2]) -> bool {
        let (BestFirst { marks, entries, terms, .. }, costs, origin) =
            (self.search, self.costs, self.origin);
        let paid = |entry: Label<K::Total>, cell| {
            let cost = Some(costs.cost(cell, cell, 0.0)).filter(|cost| cost.is_valid())?;
            Some(Label { total: K::plus(entry.total, cost)?, moves: entry.moves })
        };
        let is_covered = |index: u32| match (P::BASIS, &entries[index as usize]) {
            (Basis::Moves, entry) => entry.moves <= origin.moves,
            _ if terms.ties == Ties::Pareto => false,
            (Basis::Landing, entry) if terms.direction == Direction::Forward => {
                entry.label() <= origin
            }
            // Backwards, a move pays for the node that is expanded. Nothing goes on from an obstacle.
            (Basis::Landing, entry) => {
                !costs.is_open(cells[1])
                    || paid(entry.label(), cells[1])
                        .zip(paid(origin, cells[0]))
                        .is_some_and(|(theirs, ours)| theirs <= ours)
            }
            _ => false,
        };
        terms.rides_in_steps || marks.get(node).is_some_and(is_covered)
    }
}
