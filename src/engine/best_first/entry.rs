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
    pub total: T,
    pub moves: u32,
    pub node: Node,
    /// The entry before. A source is its own parent.
    pub parent: u32,
    /// Whether it has yet to be expanded with this label.
    pub(super) is_open: bool,
}

impl<T: Copy + PartialOrd> Entry<T> {
    /// The entry of a source, for some place in the list.
    pub(super) fn source(node: Node, index: u32, total: T) -> Self {
        Self { total, moves: 0, node, parent: index, is_open: true }
    }

    /// The entry that an edge leads to, from an origin that took so many moves.
    #[inline(always)]
    pub(super) fn after(edge: Edge, total: T, moves: u32) -> Self {
        Self { total, moves: moves + 1, node: edge.node, parent: edge.from, is_open: true }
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
