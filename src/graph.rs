//! Any finite board and piece as a [petgraph] graph. Needs the feature `petgraph`.

use std::fmt::{self, Debug};
use std::sync::OnceLock;

use itertools::Itertools;
use petgraph::visit::{self, GraphBase, IntoNeighbors, IntoNodeIdentifiers};
use petgraph::{Directed, Direction};
use rustc_hash::FxBuildHasher;

use crate::error::{reserve, zeroed};
use crate::{Board, Error, ErrorKind, Indexer, MoveSet, Result};

/// A directed graph whose nodes are the open cells and whose edges are the moves. Each edge is
/// worked out when an algorithm asks for it.
///
/// A node's id and weight are its cell, and an edge weighs `()`. The indices run from 0 with no
/// gaps, in the order of [`dense`](Board::dense). A blocked cell is no node and has no edges, so
/// petgraph's algorithms may panic if they start there, as on any graph that lacks the node.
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
    nodes: Vec<B::Cell>,
    /// By dense index: 1 + the index of the cell's node, or 0 where it is blocked.
    indices: Vec<usize>,
    /// The board's first cell, open or not.
    first: B::Cell,
    /// The indices of each move's landing and origin, sorted, for a piece with no reverse moves.
    arrivals: OnceLock<Vec<(usize, usize)>>,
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
    /// The graph of a piece on a board. It lists the open cells, in time and memory linear in the board.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] if the board has no [dense](Board::dense) index or no cell, or
    /// cannot host the piece; [`ErrorKind::TooLarge`] if memory runs out.
    pub fn new(board: &'a B, piece: M) -> Result<Self> {
        piece.check(board)?;
        let listed = board.dense().and_then(|dense| Some((dense.cell(0)?, dense)));
        let (first, dense) = listed.ok_or_else(|| {
            let message =
                "a graph needs a board that lists its cells (`Board::dense`), not an endless or sparse one";
            Error::new(ErrorKind::Unsupported, message)
        })?;
        let (mut nodes, mut indices) = (Vec::new(), zeroed(dense.count())?);
        for (number, index) in indices.iter_mut().enumerate() {
            if let Some(cell) = dense.cell(number).filter(|&cell| board.is_open(cell)) {
                reserve(&mut nodes, 1)?;
                nodes.push(cell);
                *index = nodes.len();
            }
        }
        Ok(Self { board, piece, nodes, indices, first, arrivals: OnceLock::new() })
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

    /// If the piece has no reverse moves, the first call lists every move.
    fn origins(&self, to: B::Cell) -> Vec<B::Cell> {
        let Some(index) = self.index(to) else { return Vec::new() };
        if let Some(reversed) = self.piece.reversed(self.board) {
            return self.distinct(to, reversed.moves(self.board, to)).collect();
        }
        let arrivals = self.arrivals.get_or_init(|| {
            let indices = |edge: Move<_>| self.index(edge.to).zip(self.index(edge.from));
            visit::IntoEdgeReferences::edge_references(self).filter_map(indices).sorted().collect()
        });
        let here = &arrivals[arrivals.partition_point(|&(to, _)| to < index)..];
        here.iter().take_while(|&&(to, _)| to == index).map(|&(_, from)| self.nodes[from]).collect()
    }
}

impl<B: Board, M> MoveGraph<'_, B, M> {
    fn index(&self, cell: B::Cell) -> Option<usize> {
        self.indices.get(self.board.dense()?.index(cell)?)?.checked_sub(1)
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
        self.nodes.len()
    }
}

/// A cell that is no node has the index `node_bound()`, and from there on every index gives the
/// board's first cell.
impl<B: Board, M> visit::NodeIndexable for MoveGraph<'_, B, M> {
    fn node_bound(&self) -> usize {
        self.nodes.len()
    }

    fn to_index(&self, cell: B::Cell) -> usize {
        self.index(cell).unwrap_or(self.nodes.len())
    }

    fn from_index(&self, index: usize) -> B::Cell {
        self.nodes.get(index).copied().unwrap_or(self.first)
    }
}

impl<B: Board, M> visit::NodeCompactIndexable for MoveGraph<'_, B, M> {}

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
        Iter(Box::new(self.nodes.iter().copied()))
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
        let landings = self.index(from).map(|_| self.piece.moves(self.board, from));
        Iter(Box::new(self.distinct(from, landings.into_iter().flatten())))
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

    // `articulation_points` takes the number of nodes from this.
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter").finish_non_exhaustive()
    }
}

impl<B: Board, M> Debug for MoveGraph<'_, B, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveGraph").field("nodes", &self.nodes.len()).finish_non_exhaustive()
    }
}
