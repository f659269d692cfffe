//! Reverse moves for a piece that has none, by listing every move on a dense board.

use super::marks::{Arrivals, BLOCK, Node};
use super::{Cell, Graph, Sieve};
use crate::engine::Side;
use crate::error::{Result, reserve, zeroed};

/// The moves from every open cell, in a chain for each landing.
#[derive(Debug)]
pub(super) struct Listed {
    /// By landing: 1 + the index of its last move, or 0.
    last: Vec<usize>,
    /// The origin, the square, and 1 + the index of the move before with the same landing.
    moves: Vec<(Node, f64, usize)>,
}

impl Listed {
    pub fn new<C: Cell>(graph: &mut Graph<'_, C>) -> Result<Self> {
        let mut listed = Self { last: zeroed(graph.len())?, moves: Vec::new() };
        let (mut out, sieve) =
            (Arrivals::default(), Sieve { wants_squares: true, ..Sieve::default() });
        // Backwards, so that each chain gives its origins in order.
        for from in (0..graph.len()).rev() {
            graph.marks.enter(from / BLOCK);
            if graph.query.mover.is_open(graph.cell(from as Node)) {
                graph.list_one(Side::Ahead, from as Node, sieve, &mut out)?;
                reserve(&mut listed.moves, out.len)?;
                for (arrival, &square) in out.items().iter().zip(&out.squares) {
                    let last = &mut listed.last[arrival.node as usize];
                    listed.moves.push((from as Node, square, *last));
                    *last = listed.moves.len();
                }
            }
        }
        Ok(listed)
    }

    /// The origins of the moves that land on a node, with their squares.
    pub fn origins(&self, node: Node) -> impl Iterator<Item = (Node, f64)> {
        let link = |link: usize| self.moves.get(link.wrapping_sub(1));
        let chain = std::iter::successors(link(self.last[node as usize]), move |it| link(it.2));
        chain.map(|&(from, square, _)| (from, square))
    }
}
