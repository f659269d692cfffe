//! All the shortest routes at once, as a graph with no dead ends.

use std::ops::Range;

use num_traits::{CheckedAdd, One, Zero};

use super::Query;
use super::queue::{Tree, Verdict};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result, reserve, zeroed};
use crate::piece::{MoveSet, Ray};

/// The cells and moves that lie on some shortest route.
///
/// Nodes go layer by layer from the goals back, so every edge leads into the layer before. A last
/// node stands above the starts, with an edge to each.
#[derive(Clone, Debug)]
pub(crate) struct Shortest<C> {
    cells: Vec<C>,
    /// Each node's share of `targets`, in the order of the piece's moves.
    edges: Vec<Range<usize>>,
    targets: Vec<u32>,
    /// The nodes of each layer; none if there is no route.
    layers: Vec<Range<usize>>,
}

impl<C: Copy + Eq + std::hash::Hash> Shortest<C> {
    pub fn none() -> Self {
        Self { cells: Vec::new(), edges: Vec::new(), targets: Vec::new(), layers: Vec::new() }
    }

    /// The routes of a query whose answer is `distance`. `may_arrive(cell, moves)` is false only
    /// where no goal is within so many moves of the cell.
    pub fn new<B: Board<Cell = C>, M: MoveSet<B>>(
        tree: &mut Tree<C>,
        query: &Query<'_, B, M>,
        distance: u64,
        may_arrive: impl Fn(C, u64) -> bool,
    ) -> Result<Self> {
        let &Query { board, piece, starts, goals, limits } = query;
        tree.plant(board, starts)?;
        for left in (0..distance).rev() {
            let judge = |cell| if may_arrive(cell, left) { Verdict::Keep } else { Verdict::Skip };
            tree.grow(board, piece, limits.budget, judge)?;
        }
        let (dense, reversed) = (board.dense(), piece.reversed(board));
        let find_in = |layer: &Range<usize>, cell| {
            tree.find(dense.as_ref(), cell).filter(|number| layer.contains(number))
        };
        let mut graph = Self::none();
        // By number in the tree: 1 + the cell's node, and 1 + the last cell with an edge to it.
        let (mut nodes, mut entered) = (zeroed::<u32>(tree.len())?, zeroed::<u32>(tree.len())?);
        let mut candidates: Vec<_> =
            goals.iter().filter_map(|&goal| find_in(&tree.layer(distance), goal)).collect();
        for depth in (0..=distance).rev() {
            candidates.sort_unstable();
            candidates.dedup();
            let (first, next) = (graph.cells.len(), tree.layer(depth + 1));
            for number in candidates.drain(..) {
                let (cell, first_edge) = (tree.cells()[number], graph.targets.len());
                if depth < distance {
                    for to in piece.moves(board, cell).filter_map(|to| find_in(&next, to)) {
                        if nodes[to] != 0 && entered[to] != number as u32 + 1 {
                            entered[to] = number as u32 + 1;
                            reserve(&mut graph.targets, 1)?;
                            graph.targets.push(nodes[to] - 1);
                        }
                    }
                }
                if depth == distance || graph.targets.len() > first_edge {
                    graph.cells.push(cell);
                    graph.edges.push(first_edge..graph.targets.len());
                    nodes[number] = graph.cells.len() as u32;
                }
            }
            graph.layers.push(first..graph.cells.len());
            let before = tree.layer(depth.saturating_sub(1));
            match &reversed {
                // Reverse moves spare a rider most of a wide layer, but lead to no blocked start.
                Some(back) if depth > 1 => {
                    for &cell in &graph.cells[first..] {
                        back.rays(board, cell, |from| {
                            let fresh = find_in(&before, from).filter(|&from| entered[from] == 0);
                            candidates.extend(fresh.inspect(|&from| entered[from] = u32::MAX));
                            Ray::Continue
                        });
                    }
                }
                _ => candidates.extend(before),
            }
        }
        let (top, first_edge) = (graph.cells.len(), graph.targets.len());
        graph.targets.extend(graph.layers[distance as usize].clone().map(|node| node as u32));
        graph.edges.push(first_edge..graph.targets.len());
        graph.layers.push(top..top + 1);
        Ok(graph)
    }
}

impl<C: Copy> Shortest<C> {
    /// The number of routes. No partial count exceeds it, so overflow is never a false alarm.
    pub fn count<N: Zero + One + CheckedAdd>(&self) -> Result<N> {
        let (mut counts, mut first): (Vec<N>, _) = (Vec::new(), 0);
        for layer in &self.layers {
            let count = |edges: &Range<usize>| {
                let none = if layer.start == 0 { N::one() } else { N::zero() };
                let mut targets = self.targets[edges.clone()].iter();
                targets.try_fold(none, |sum, &to| sum.checked_add(&counts[to as usize - first]))
            };
            let next: Option<_> = self.edges[layer.clone()].iter().map(count).collect();
            counts = next.ok_or_else(|| {
                let message =
                    "the number of routes overflows its type; use a wider or a big integer";
                Error::new(ErrorKind::Overflow, message)
            })?;
            first = layer.start;
        }
        Ok(counts.pop().unwrap_or_else(N::zero))
    }

    /// The place before the first route, for [`next_route`](Self::next_route).
    pub fn cursor(&self) -> Vec<Range<usize>> {
        self.edges.last().cloned().into_iter().collect()
    }

    /// The next route in move order. The cursor holds, for each depth, the edges not yet done with.
    pub fn next_route(&self, cursor: &mut Vec<Range<usize>>) -> Option<Vec<C>> {
        let node = |edges: &Range<usize>| self.targets[edges.start] as usize;
        while cursor.len() + 1 < self.layers.len() {
            cursor.push(self.edges[node(cursor.last()?)].clone());
        }
        cursor.last()?;
        let route = cursor.iter().map(|edges| self.cells[node(edges)]).collect();
        while cursor
            .pop_if(|edges| {
                edges.start += 1;
                edges.start == edges.end
            })
            .is_some()
        {}
        Some(route)
    }
}
