//! A graph behind `dyn`, for searches that are too rare to be compiled again for each piece.

use std::fmt::Debug;

use super::{Edge, Edges, Graph, Node, Pruning};
use crate::engine::query::Direction;
use crate::error::Result;

pub(crate) struct Erased<'a, C>(pub &'a mut dyn Graph<Cell = C>);

impl<C: Copy + Debug> Graph for Erased<'_, C> {
    type Cell = C;

    fn len(&self) -> usize {
        self.0.len()
    }

    fn node(&mut self, cell: C) -> Result<Node> {
        self.0.node(cell)
    }

    fn cell(&self, node: Node) -> C {
        self.0.cell(node)
    }

    fn is_dense(&self) -> bool {
        self.0.is_dense()
    }

    fn successors(
        &mut self,
        origins: &[Edge],
        direction: Direction,
        pruning: Pruning<'_, C>,
        edges: &mut Edges,
    ) -> Result<()> {
        self.0.successors(origins, direction, pruning, edges)
    }
}
