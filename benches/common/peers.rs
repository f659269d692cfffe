//! The `pathfinding` and petgraph crates, on a board or a graph that is built beforehand.

use pathfinding::prelude::{astar, bfs, bfs_bidirectional, dijkstra};
use petgraph::algo;
use petgraph::csr::Csr;

use super::{Cell, KNIGHT, PAD};

/// The knight's distance on an empty plane.
fn plane_distance(from: Cell, to: Cell) -> u32 {
    let (x, y) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let moves = x.max(y).div_ceil(2).max((x + y).div_ceil(3));
    match (x, y) {
        (0, 1) | (1, 0) => 3,
        (2, 2) => 4,
        _ => moves + (moves + x + y) % 2,
    }
}

/// A board with a blocked border, so that no move needs an edge test.
pub struct Padded {
    width: i32,
    open: Vec<bool>,
}

impl Padded {
    pub fn new(rows: &[Vec<bool>]) -> Self {
        let (height, width) = (rows.len() as i32 + 2 * PAD, rows[0].len() as i32 + 2 * PAD);
        let cell = |row: i32, col: i32| rows.get((row - PAD) as usize)?.get((col - PAD) as usize);
        let cells = itertools::iproduct!(0..height, 0..width);
        Self { width, open: cells.map(|(row, col)| cell(row, col) == Some(&false)).collect() }
    }

    fn index(&self, (row, col): Cell) -> u32 {
        ((row + PAD) * self.width + col + PAD) as u32
    }

    fn cell(&self, index: u32) -> Cell {
        (index as i32 / self.width - PAD, index as i32 % self.width - PAD)
    }

    fn moves(&self, (row, col): Cell) -> impl Iterator<Item = Cell> {
        let landings = KNIGHT.iter().map(move |(down, right)| (row + down, col + right));
        landings.filter(|&to| self.open[self.index(to) as usize])
    }

    pub fn bfs(&self, from: Cell, to: Cell) -> Option<u64> {
        bfs(&from, |&cell| self.moves(cell), |&cell| cell == to).map(|route| route.len() as u64 - 1)
    }

    pub fn bfs_bidirectional(&self, from: Cell, to: Cell) -> Option<u64> {
        let moves = |&cell: &Cell| self.moves(cell);
        bfs_bidirectional(&from, &to, moves, moves).map(|route| route.len() as u64 - 1)
    }

    pub fn astar(&self, from: Cell, to: Cell) -> Option<u64> {
        let moves = |&cell: &Cell| self.moves(cell).map(|to| (to, 1));
        let found = astar(&from, moves, |&cell| plane_distance(cell, to), |&cell| cell == to);
        found.map(|(_, moves)| moves.into())
    }

    /// The least total of `toll` over the cells landed on.
    pub fn dijkstra(&self, from: Cell, to: Cell, toll: impl Fn(Cell) -> u32) -> Option<u64> {
        let moves = |&cell: &Cell| self.moves(cell).map(|to| (to, toll(to)));
        dijkstra(&from, moves, |&cell| cell == to).map(|(_, cost)| cost.into())
    }
}

pub struct Graph<'a> {
    board: &'a Padded,
    graph: Csr<(), ()>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a Padded) -> Self {
        let last = board.open.len() as u32 - 1;
        let origins = (0..last).filter(|&from| board.open[from as usize]);
        let edges = origins
            .flat_map(|from| board.moves(board.cell(from)).map(move |to| (from, board.index(to))));
        // A loop on the last cell of the border makes every cell a node.
        let edges: Vec<_> = edges.chain([(last, last)]).collect();
        Self { board, graph: Csr::from_sorted_edges(&edges).unwrap() }
    }

    pub fn astar(&self, from: Cell, to: Cell) -> Option<u64> {
        let (start, goal) = (self.board.index(from), self.board.index(to));
        let bound = |node| plane_distance(self.board.cell(node), to);
        let found = algo::astar(&self.graph, start, |node| node == goal, |_| 1, bound);
        found.map(|(moves, _)| moves.into())
    }

    pub fn dijkstra(&self, from: Cell, to: Cell) -> Option<u64> {
        let (start, goal) = (self.board.index(from), self.board.index(to));
        algo::dijkstra(&self.graph, start, Some(goal), |_| 1u32)
            .get(&goal)
            .map(|&moves| moves.into())
    }
}
