//! What the algorithms ask of a board and a piece: numbered nodes, and the edges from each.
//!
//! There are two kinds of graph. A [`BoardGraph`] asks any piece for its moves on any board. A
//! [`PaddedGrid`] takes a leaper on a grid as data, and a move on it is one addition.
//!
//! A search expands a batch of nodes at a time. The graph then lists their edges with no branch that
//! depends on an obstacle, and the processor can work on many of them at once.

mod board;
mod edges;
mod erased;
mod marks;
mod numbering;
mod padded;

pub(crate) use board::{BoardGraph, BoardMemory};
pub(crate) use edges::{Edge, Edges};
pub(crate) use erased::Erased;
pub(crate) use marks::{Marks, NodeSet};
pub(crate) use padded::{Frame, PaddedGrid, StepTable};

use super::query::Direction;
use crate::error::Result;

/// A cell's number in a graph.
pub(crate) type Node = u32;

/// The most nodes that a search expands at a time.
pub(crate) const BATCH: usize = 64;

pub(crate) trait Graph {
    type Cell: Copy + std::fmt::Debug;

    /// How many nodes to make room for at the start. More may be numbered as they are met.
    fn len(&self) -> usize;

    /// The node of a cell on the board.
    fn node(&mut self, cell: Self::Cell) -> Result<Node>;

    fn cell(&self, node: Node) -> Self::Cell;

    /// Whether a node is its cell's dense index, if the board has one.
    #[inline]
    fn is_dense(&self) -> bool {
        false
    }

    /// Replaces `edges` with the moves from the nodes of some `origins`, or backwards with the moves
    /// to them. Each ends on an open cell other than its origin, and several may end on one.
    fn successors(
        &mut self,
        origins: &[Edge],
        direction: Direction,
        pruning: Pruning<'_, Self::Cell>,
        edges: &mut Edges,
    ) -> Result<()>;

    /// The same for one node.
    #[inline]
    fn moves(
        &mut self,
        node: Node,
        direction: Direction,
        pruning: Pruning<'_, Self::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        self.successors(&[Edge { node, from: node }], direction, pruning, edges)
    }
}

/// What a search has no use for. The default leaves out nothing, and asks for no lengths.
#[derive(Clone, Copy)]
pub(crate) struct Pruning<'a, C> {
    /// Moves to these are left out.
    pub skip: NodeSet<'a>,
    /// The nodes whose own moves the search takes. A rider's ray may end on one, since that node's
    /// ray covers the rest.
    pub covering: NodeSet<'a>,
    /// If it is there, it decides that instead, given an edge and the cells at both its ends.
    #[allow(clippy::type_complexity, reason = "it is named only here")]
    pub covers: Option<&'a dyn Fn(Edge, [C; 2]) -> bool>,
    /// A move to one of these ends the search, so no more are needed.
    pub targets: NodeSet<'a>,
    pub needs_lengths: bool,
}

impl<C> Default for Pruning<'_, C> {
    #[inline]
    fn default() -> Self {
        let (skip, covering, targets) = Default::default();
        Self { skip, covering, covers: None, targets, needs_lengths: false }
    }
}

impl<C> Pruning<'_, C> {
    /// Every move, with its length.
    #[inline]
    pub fn measured() -> Self {
        Self { needs_lengths: true, ..Self::default() }
    }
}
