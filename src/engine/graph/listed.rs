//! Reverse moves for a piece that has none, by listing every move on a dense board.

use super::marks::{Arrival, Arrivals, BLOCK, Marks, Node};
use super::{Graph, Sieve};
use crate::engine::{Side, Spot};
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
    pub fn new(graph: &mut Graph<'_>) -> Result<Self> {
        let mut listed = Self { last: zeroed(graph.len())?, moves: Vec::new() };
        let (mut out, sieve) =
            (Arrivals::default(), Sieve { wants_squares: true, ..Sieve::default() });
        // Backwards, so that each chain gives its origins in order.
        for from in (0..graph.len()).rev() {
            graph.marks.enter(from / BLOCK);
            if graph.query.mover.is_open(Spot::Node(from as Node)) {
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

    /// Adds the origins of the moves that land on some nodes to `out`, if they pass a sieve.
    pub fn list(
        &self,
        marks: &mut Marks,
        landings: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        let link = |link: usize| self.moves.get(link.wrapping_sub(1));
        for (from, landing) in (0..).zip(landings) {
            let last = link(self.last[landing.node as usize]);
            for &(node, square, _) in std::iter::successors(last, |it| link(it.2)) {
                sieve.sift(marks, Arrival { node, from }, square, out)?;
            }
        }
        Ok(())
    }
}
