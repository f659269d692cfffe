//! Totals that do not fit their type. A search goes on without them, and later asks if they mattered.

use super::BestFirst;
use crate::engine::amount::Arithmetic;
use crate::engine::graph::Node;
use crate::error::{Result, push};

/// A route to a node whose total did not fit.
#[derive(Clone, Copy)]
pub(crate) struct Overflow<K> {
    pub node: Node,
    /// The total is more than this. If only a pair's second part has overflowed, that may be little.
    above: K,
}

impl<K: Arithmetic> BestFirst<K> {
    /// Notes that a sum did not fit, unless that is because its last term is a wall.
    #[cold]
    pub(super) fn note_overflow(&mut self, node: Node, total: K::Total, term: K) -> Result<()> {
        if term.is_wall() {
            return Ok(());
        }
        push(&mut self.overflowed, Overflow { node, above: K::saturating_plus(total, term) })
    }

    /// Whether the route that overflowed may be cheaper than its node's label.
    pub fn may_be_better(&self, Overflow { node, above }: Overflow<K>) -> bool {
        self.marks
            .get(node)
            .is_none_or(|index| above < K::round(self.entries[index as usize].total))
    }

    /// Whether a route that overflowed may lead to a cheaper goal, or to any within the limit.
    #[inline]
    pub fn has_overflowed(&self) -> bool {
        // Under a limit on moves a dearer way to a node may be the better one.
        let is_limited = self.terms.limits.max_moves != u64::MAX;
        self.overflows_within_limit().any(|overflow| is_limited || self.may_be_better(overflow))
    }

    /// The routes that overflowed, and may yet cost less than the limit, and than any goal that was found.
    #[inline]
    pub fn overflows_within_limit(&self) -> impl Iterator<Item = Overflow<K>> {
        let is_within =
            |overflow: &Overflow<K>| self.queue.limit.is_none_or(|limit| overflow.above < limit);
        self.overflowed.iter().copied().filter(is_within)
    }
}
