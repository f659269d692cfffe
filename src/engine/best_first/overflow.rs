//! Totals that do not fit their type. A search goes on without them, and later asks if they mattered.

use super::BestFirst;
use crate::engine::amount::Arithmetic;
use crate::engine::graph::Node;
use crate::error::{Result, push};

/// A route to a node whose total did not fit.
#[derive(Clone, Copy)]
pub(super) struct Overflow<K> {
    node: Node,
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

    /// Whether a route that overflowed may lead to a cheaper goal, or to any within the limit.
    #[inline]
    pub fn has_overflowed(&mut self) -> Result<bool> {
        // Under a limit on moves a dearer way to a node may be the better one.
        let is_limited = self.terms.limits.max_moves != u64::MAX;
        Ok(!self.overflowed.is_empty() && self.misses(is_limited, &|_| true)?)
    }

    /// Whether a route that overflowed may yet cost less than the limit, and than any goal that was
    /// found. It must lead to a node that `matters`, and unless the search `keeps_dearer` routes, may
    /// also be cheaper than that node's label.
    #[inline(never)]
    pub fn misses(&mut self, keeps_dearer: bool, matters: &dyn Fn(Node) -> bool) -> Result<bool> {
        if !self.overflowed.is_empty() {
            self.compact()?;
        }
        Ok(self.overflowed.iter().any(|&Overflow { node, above }| {
            let is_cheaper = |index: u32| above < K::round(self.entries[index as usize].total);
            self.queue.limit.is_none_or(|limit| above < limit)
                && (keeps_dearer || self.entry_of(node).is_none_or(is_cheaper))
                && matters(node)
        }))
    }
}
