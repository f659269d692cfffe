//! What a best-first search knows of a node.

use crate::engine::graph::{Edge, Node};

/// How a node was reached. Labels compare by their totals, and then by their moves.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Label<T> {
    pub total: T,
    pub moves: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<T> {
    pub moves: u32,
    pub total: T,
    pub node: Node,
    /// The entry before. A source is its own parent.
    pub parent: u32,
    /// The next entry in its bucket of the queue, or one of the values below.
    pub(super) next: u32,
}

/// The end of a bucket.
pub(super) const NONE: u32 = u32::MAX;
/// An entry that has been taken out of the queue, and must go back in.
pub(super) const OPEN: u32 = NONE - 1;
/// An entry whose node is known to have a better one.
pub(super) const STALE: u32 = NONE - 2;

impl<T> Entry<T> {
    /// Whether its node has a better entry. That is known only once the search has been
    /// [finished](super::BestFirst::finish).
    #[inline(always)]
    pub fn is_stale(&self) -> bool {
        self.next == STALE
    }
}

impl<T: Copy + PartialOrd> Entry<T> {
    /// The entry of a source, for some place in the list.
    pub(super) fn source(node: Node, index: u32, total: T) -> Self {
        Self { total, moves: 0, node, parent: index, next: NONE }
    }

    /// The entry that an edge leads to, from an origin that took so many moves.
    #[inline(always)]
    pub(super) fn after(edge: Edge, total: T, moves: u32) -> Self {
        Self { total, moves: moves + 1, node: edge.node, parent: edge.from, next: NONE }
    }

    #[inline(always)]
    pub fn label(&self) -> Label<T> {
        Label { total: self.total, moves: self.moves }
    }

    #[inline(always)]
    pub(super) fn beats(&self, other: &Self, counts_moves: bool) -> bool {
        let is_shorter = counts_moves & (self.moves < other.moves);
        (self.total < other.total) | ((self.total == other.total) & is_shorter)
    }
}
