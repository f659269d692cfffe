//! What the algorithms ask of a board and a piece: numbered nodes, and the edges from each.
//!
//! There are two kinds of graph. A [`BoardGraph`] asks any piece for its moves on any board. A
//! [`PaddedGrid`] takes a leaper on a grid as data, and a move on it is one addition.
//!
//! A search tells the graph which moves it has a use for, as a [`Pruning`]. The two are compiled into
//! one loop, which lists those moves with as few branches as it can.

mod board;
mod edges;
mod erased;
mod marks;
mod numbering;
mod padded;

pub(crate) use board::{BoardGraph, BoardMemory};
pub(crate) use edges::{Edge, Edges};
pub(crate) use erased::Erased;
pub(crate) use marks::{MAX_MARKS, Marks, NodeSet, Stamps};
pub(crate) use padded::{Frame, PaddedGrid, StepTable};

use super::query::Direction;
use crate::error::Result;

/// A cell's number in a graph.
pub(crate) type Node = u32;

/// A node that a search expands.
#[derive(Clone, Copy)]
pub(crate) struct Origin<C> {
    pub node: Node,
    pub cell: C,
    /// Its place in the search's own list. Each of its edges is `from` this.
    pub index: u32,
    /// The node that it was reached from. Only jump point search reads it.
    pub parent: Node,
}

pub(crate) trait Graph {
    type Cell: Copy + std::fmt::Debug;

    /// Every node so far is below this. It may grow, since some graphs number nodes as they meet them.
    fn len(&self) -> usize;

    /// The node of a cell on the board.
    fn node(&mut self, cell: Self::Cell) -> Result<Node>;

    fn cell(&self, node: Node) -> Self::Cell;

    /// Whether a node is its cell's dense index, if the board has one.
    #[inline]
    fn is_dense(&self) -> bool {
        false
    }

    /// Appends to `edges` the wanted moves from a node, or backwards the moves to it. Each ends on
    /// an open cell other than the origin, and several may end on one.
    fn successors(
        &mut self,
        origin: Origin<Self::Cell>,
        direction: Direction,
        pruning: &mut impl Pruning<Self::Cell>,
        edges: &mut Edges,
    ) -> Result<()>;

    /// The [`successors`](Self::successors), compiled once for all the questions that are too rare to
    /// have a loop of their own.
    #[inline(never)]
    fn list(
        &mut self,
        origin: Origin<Self::Cell>,
        direction: Direction,
        listing: &mut Listing<'_, Self::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        self.successors(origin, direction, listing, edges)
    }

    /// Replaces `edges` with the moves of a node.
    #[inline]
    fn moves(
        &mut self,
        node: Node,
        direction: Direction,
        mut listing: Listing<'_, Self::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        edges.clear();
        let origin = Origin { node, cell: self.cell(node), index: 0, parent: node };
        self.list(origin, direction, &mut listing, edges)
    }
}

/// What a search wants of the moves from one node.
pub(crate) trait Pruning<C> {
    /// Whether it [follows](Self::follow) each move that it wants, so that no edge is listed.
    const IS_EAGER: bool = false;

    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        false
    }

    /// False if the search has no use for a move to this node.
    #[inline(always)]
    fn wants(&self, _node: Node) -> bool {
        true
    }

    /// Takes a node for the edge in some `place` of the list, if that `is_listed`. Other landings are
    /// passed too, which spares a branch.
    #[inline(always)]
    fn claim(&mut self, _node: Node, _is_listed: bool, _place: u32) {}

    /// Claims the node of a move if it wants it, and says whether to list the edge.
    #[inline(always)]
    fn admit(&mut self, node: Node, is_move: bool, place: u32) -> bool {
        let is_listed = is_move & self.wants(node);
        self.claim(node, is_listed, place);
        is_listed
    }

    /// Takes a move to a node that it wants, with that node's cell and the square of the move's length.
    #[inline(always)]
    fn follow(&mut self, _node: Node, _cell: C, _square: Option<f64>) -> Result<()> {
        Ok(())
    }

    /// Whether a rider's ray may end on a node, since that node's own ray covers the rest. It is
    /// also given the cells at both ends of the move.
    fn covers(&self, node: Node, cells: [C; 2]) -> bool;

    /// Whether every ray may end on its first landing.
    #[inline(always)]
    fn skips_rides(&self) -> bool {
        false
    }

    /// Whether a move to this node ends the search, so that no more are needed.
    #[inline(always)]
    fn ends_at(&mut self, _node: Node) -> bool {
        false
    }
}

/// The pruning of [`Graph::moves`]. The default leaves out nothing, and asks for no lengths.
#[derive(Clone, Copy)]
pub(crate) struct Listing<'a, C> {
    #[allow(clippy::type_complexity, reason = "it is named only here")]
    pub covers: Option<&'a dyn Fn(Node, [C; 2]) -> bool>,
    pub needs_lengths: bool,
    pub skips_rides: bool,
}

impl<C> Default for Listing<'_, C> {
    #[inline]
    fn default() -> Self {
        Self { covers: None, needs_lengths: false, skips_rides: false }
    }
}

impl<C> Listing<'_, C> {
    /// Every move, with its length.
    #[inline]
    pub fn measured() -> Self {
        Self { needs_lengths: true, ..Self::default() }
    }
}

impl<C> Pruning<C> for Listing<'_, C> {
    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        self.needs_lengths
    }

    #[inline(always)]
    fn covers(&self, node: Node, cells: [C; 2]) -> bool {
        self.covers.is_some_and(|covers| covers(node, cells))
    }

    #[inline(always)]
    fn skips_rides(&self) -> bool {
        self.skips_rides
    }
}
