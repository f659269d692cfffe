//! Any finite board and piece as a [petgraph] graph. Needs the feature `petgraph`.

use std::fmt::{self, Debug};

use itertools::Itertools;
use petgraph::visit::{self, GraphBase, IntoNeighbors, IntoNodeIdentifiers};
use petgraph::{Directed, Direction};
use rustc_hash::FxBuildHasher;

use crate::{Board, Error, ErrorKind, Indexer, MoveSet, Result};

/// A directed graph whose nodes are the open cells and whose edges are the moves. Nothing is
/// copied: each edge is worked out when an algorithm asks for it.
///
/// A node's id and weight are its cell, and an edge weighs `()`. As in petgraph's `StableGraph`,
/// indices have gaps, here at the obstacles.
///
/// ```
/// use gridleap::graph::MoveGraph;
/// use gridleap::{Grid, Piece, Point};
///
/// let grid = Grid::new(8, 8)?;
/// let graph = MoveGraph::new(&grid, Piece::knight())?;
/// let distances = petgraph::algo::dijkstra(&graph, Point::new(0, 0), None, |_| 1);
/// assert_eq!(distances[&Point::new(7, 7)], 6);
/// # Ok::<(), gridleap::Error>(())
/// ```
pub struct MoveGraph<'a, B: Board, M> {
    board: &'a B,
    piece: M,
    /// The number of cells, open or not, and the first of them.
    cells: usize,
    first: B::Cell,
    nodes: usize,
}

/// One move, as an edge of a [`MoveGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move<C> {
    from: C,
    to: C,
}

/// The iterators of a [`MoveGraph`].
pub struct Iter<'a, T>(Box<dyn Iterator<Item = T> + 'a>);

impl<'a, B: Board, M: MoveSet<B>> MoveGraph<'a, B, M> {
    /// The graph of a piece on a board. It counts the open cells, in time linear in the board.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] if the board has no [dense](Board::dense) index or no cell, or
    /// cannot host the piece.
    pub fn new(board: &'a B, piece: M) -> Result<Self> {
        piece.check(board)?;
        let listed = board.dense().and_then(|dense| Some((dense.count(), dense.cell(0)?)));
        let (cells, first) = listed.ok_or_else(|| {
            let message =
                "a graph needs a board that lists its cells, not an endless or sparse one";
            Error::new(ErrorKind::Unsupported, message)
        })?;
        let graph = Self { board, piece, cells, first, nodes: 0 };
        Ok(Self { nodes: graph.node_identifiers().count(), ..graph })
    }

    /// The open cells among some landings, each once, without their origin.
    fn distinct<'g>(
        &'g self,
        origin: B::Cell,
        landings: impl Iterator<Item = B::Cell> + 'g,
    ) -> impl Iterator<Item = B::Cell> + 'g {
        landings
            .filter(move |&cell| cell != origin && self.board.is_open(cell))
            .unique_with_hasher(FxBuildHasher)
    }

    /// If the piece has no reverse moves, this looks at the whole board.
    fn origins(&self, to: B::Cell) -> Vec<B::Cell> {
        match self.piece.reversed(self.board) {
            _ if !self.board.is_open(to) => Vec::new(),
            Some(reversed) => self.distinct(to, reversed.moves(self.board, to)).collect(),
            None => {
                self.node_identifiers().filter(|&from| self.neighbors(from).contains(&to)).collect()
            }
        }
    }
}

impl<B: Board, M> GraphBase for MoveGraph<'_, B, M> {
    type NodeId = B::Cell;
    type EdgeId = (B::Cell, B::Cell);
}

impl<B: Board, M> visit::Data for MoveGraph<'_, B, M> {
    type NodeWeight = B::Cell;
    type EdgeWeight = ();
}

impl<B: Board, M> visit::GraphProp for MoveGraph<'_, B, M> {
    type EdgeType = Directed;
}

impl<B: Board, M> visit::NodeCount for MoveGraph<'_, B, M> {
    fn node_count(&self) -> usize {
        self.nodes
    }
}

/// Every cell off the board shares one index past the others, and every such index gives the first cell.
impl<B: Board, M> visit::NodeIndexable for MoveGraph<'_, B, M> {
    fn node_bound(&self) -> usize {
        self.cells + 1
    }

    fn to_index(&self, cell: B::Cell) -> usize {
        self.board.dense().and_then(|dense| dense.index(cell)).unwrap_or(self.cells)
    }

    fn from_index(&self, index: usize) -> B::Cell {
        self.board.dense().and_then(|dense| dense.cell(index)).unwrap_or(self.first)
    }
}

impl<B: Board, M> visit::Visitable for MoveGraph<'_, B, M> {
    type Map = std::collections::HashSet<B::Cell>;

    fn visit_map(&self) -> Self::Map {
        Self::Map::default()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl<'g, B: Board, M: MoveSet<B>> IntoNodeIdentifiers for &'g MoveGraph<'_, B, M> {
    type NodeIdentifiers = Iter<'g, B::Cell>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        let cells = (0..self.cells).map(|index| visit::NodeIndexable::from_index(self, index));
        Iter(Box::new(cells.filter(|&cell| self.board.is_open(cell))))
    }
}

impl<'g, B: Board, M: MoveSet<B>> visit::IntoNodeReferences for &'g MoveGraph<'_, B, M> {
    type NodeRef = Node<B::Cell>;
    type NodeReferences = Iter<'g, Node<B::Cell>>;

    fn node_references(self) -> Self::NodeReferences {
        Iter(Box::new(self.node_identifiers().map(Node)))
    }
}

impl<'g, B: Board, M: MoveSet<B>> IntoNeighbors for &'g MoveGraph<'_, B, M> {
    type Neighbors = Iter<'g, B::Cell>;

    fn neighbors(self, from: B::Cell) -> Self::Neighbors {
        Iter(Box::new(self.distinct(from, self.piece.moves(self.board, from))))
    }
}

impl<'g, B: Board, M: MoveSet<B>> visit::IntoNeighborsDirected for &'g MoveGraph<'_, B, M> {
    type NeighborsDirected = Iter<'g, B::Cell>;

    fn neighbors_directed(self, cell: B::Cell, direction: Direction) -> Self::NeighborsDirected {
        match direction {
            Direction::Outgoing => self.neighbors(cell),
            Direction::Incoming => Iter(Box::new(self.origins(cell).into_iter())),
        }
    }
}

impl<'g, B: Board, M: MoveSet<B>> visit::IntoEdgeReferences for &'g MoveGraph<'_, B, M> {
    type EdgeRef = Move<B::Cell>;
    type EdgeReferences = Iter<'g, Move<B::Cell>>;

    fn edge_references(self) -> Self::EdgeReferences {
        Iter(Box::new(
            self.node_identifiers().flat_map(move |from| visit::IntoEdges::edges(self, from)),
        ))
    }
}

impl<'g, B: Board, M: MoveSet<B>> visit::IntoEdges for &'g MoveGraph<'_, B, M> {
    type Edges = Iter<'g, Move<B::Cell>>;

    fn edges(self, from: B::Cell) -> Self::Edges {
        Iter(Box::new(self.neighbors(from).map(move |to| Move { from, to })))
    }
}

impl<'g, B: Board, M: MoveSet<B>> visit::IntoEdgesDirected for &'g MoveGraph<'_, B, M> {
    type EdgesDirected = Iter<'g, Move<B::Cell>>;

    fn edges_directed(self, to: B::Cell, direction: Direction) -> Self::EdgesDirected {
        match direction {
            Direction::Outgoing => visit::IntoEdges::edges(self, to),
            Direction::Incoming => {
                Iter(Box::new(self.origins(to).into_iter().map(move |from| Move { from, to })))
            }
        }
    }
}

/// One open cell, as a node of a [`MoveGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node<C>(C);

impl<C: Copy> visit::NodeRef for Node<C> {
    type NodeId = C;
    type Weight = C;

    fn id(&self) -> C {
        self.0
    }

    fn weight(&self) -> &C {
        &self.0
    }
}

impl<C: Copy> visit::EdgeRef for Move<C> {
    type NodeId = C;
    type EdgeId = (C, C);
    type Weight = ();

    fn source(&self) -> C {
        self.from
    }

    fn target(&self) -> C {
        self.to
    }

    fn weight(&self) -> &() {
        &()
    }

    fn id(&self) -> (C, C) {
        (self.from, self.to)
    }
}

impl<T> Iterator for Iter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next()
    }
}

impl<T> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter").finish_non_exhaustive()
    }
}

impl<B: Board, M> Debug for MoveGraph<'_, B, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveGraph").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}
