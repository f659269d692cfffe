//! A graph behind `dyn`, for searches that are too rare to be compiled again for each piece.

use std::fmt::Debug;

use super::{Edge, Edges, Graph, Listing, Node, Origin, Pruning};
use crate::engine::query::Direction;
use crate::error::Result;

pub(crate) struct Erased<'a, C> {
    graph: &'a mut dyn AnyGraph<C>,
    /// All the moves of one node, before they are pruned.
    moves: &'a mut Edges,
}

impl<'a, C> Erased<'a, C> {
    #[inline]
    pub fn new(graph: &'a mut impl Graph<Cell = C>, moves: &'a mut Edges) -> Self {
        Self { graph, moves }
    }
}

impl<C: Copy + Debug> Graph for Erased<'_, C> {
    type Cell = C;

    fn len(&self) -> usize {
        self.graph.len()
    }

    fn node(&mut self, cell: C) -> Result<Node> {
        self.graph.node(cell)
    }

    fn cell(&self, node: Node) -> C {
        self.graph.cell(node)
    }

    fn successors(
        &mut self,
        origin: Origin<C>,
        direction: Direction,
        pruning: &mut impl Pruning<C>,
        edges: &mut Edges,
    ) -> Result<()> {
        let covers = |node, cells| pruning.covers(node, cells);
        let listing = Listing { covers: Some(&covers), ..Listing::measured() };
        self.graph.moves(origin.node, direction, listing, self.moves)?;
        self.moves.iter().try_for_each(|(Edge { node, .. }, square)| {
            edges.offer(
                Edge { node, from: origin.index },
                (|| self.graph.cell(node), pruning.needs_lengths().then_some(square)),
                true,
                pruning,
            )
        })
    }
}

/// The methods of a [`Graph`] that are not generic.
trait AnyGraph<C> {
    fn len(&self) -> usize;
    fn node(&mut self, cell: C) -> Result<Node>;
    fn cell(&self, node: Node) -> C;
    fn moves(&mut self, _: Node, _: Direction, _: Listing<'_, C>, _: &mut Edges) -> Result<()>;
}

impl<C, G: Graph<Cell = C>> AnyGraph<C> for G {
    fn len(&self) -> usize {
        self.len()
    }

    fn node(&mut self, cell: C) -> Result<Node> {
        self.node(cell)
    }

    fn cell(&self, node: Node) -> C {
        self.cell(node)
    }

    fn moves(
        &mut self,
        node: Node,
        direction: Direction,
        listing: Listing<'_, C>,
        edges: &mut Edges,
    ) -> Result<()> {
        self.moves(node, direction, listing, edges)
    }
}
