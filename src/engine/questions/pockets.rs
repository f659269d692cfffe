//! A goal that is shut in a pocket would make a search from the starts cover all the rest of the
//! board. So the search runs in ever longer turns, and after each a bidirectional BFS gets a small
//! share of that time to find out whether there is any route.

use crate::board::{Grid, Shape};
use crate::engine::bfs::Bfs;
use crate::engine::bidirectional::Pair;
use crate::engine::bitboard::{Bitboards, Kernels};
use crate::engine::graph::Graph;
use crate::engine::query::Limits;
use crate::error::{ErrorKind, Result};
use crate::point::Point3;

const FIRST_TURN: u64 = 512;

/// How to check whether a goal can be reached at all.
pub(super) enum Reachability<'a, C> {
    Unchecked,
    /// By BFS on the search's own graph, between some starts and goals.
    Graph(&'a mut [Bfs; 2], [&'a [C]; 2]),
    Relaxed(Relaxed<'a>),
}

/// The job of a piece without its filter or state, which bitboards do in far less time.
pub(super) struct Relaxed<'a> {
    pub bitboards: &'a mut Bitboards,
    pub board: (&'a Grid, Shape),
    pub kernels: &'a Kernels,
    pub ends: [&'a [Point3]; 2],
}

impl Relaxed<'_> {
    /// False if there is no route, and true if there may be one. It gives up with `BudgetSpent` after
    /// a small share of the time that a search takes for so many `nodes`.
    #[inline(never)]
    pub fn may_have_route(&mut self, limits: Limits, nodes: u64) -> Result<bool> {
        let (ends, limits) = (self.ends, limits.capped(nodes.max(FIRST_TURN).saturating_mul(2)));
        Ok(ends[0].iter().any(|start| ends[1].contains(start))
            || self.bitboards.meet(self.board, (self.kernels, None), ends, limits)?.is_some())
    }
}

impl<C> Reachability<'_, C> {
    /// Runs a search that takes some patience and says whether it has ended. It returns false as soon
    /// as it knows that there is no route, or once it has used up all its `patience`.
    #[inline]
    pub fn run<G: Graph<Cell = C>>(
        &mut self,
        graph: &mut G,
        (limits, mut patience): (Limits, u64),
        mut run: impl FnMut(&mut G, u64) -> Result<bool>,
    ) -> Result<bool> {
        let mut turn = match self {
            Self::Unchecked => u64::MAX,
            _ => FIRST_TURN.min(limits.visits() / 2 + 1),
        };
        while !run(graph, turn.min(patience))? {
            patience = patience.saturating_sub(turn);
            if patience == 0 {
                return Ok(false);
            }
            turn = match self.may_have_route(graph, limits, turn) {
                Ok(false) => return Ok(false),
                Err(error) if error.kind() == ErrorKind::BudgetSpent => turn.saturating_mul(4),
                _ => u64::MAX,
            };
        }
        Ok(true)
    }

    /// A start that is a goal is a route too, which a BFS does not look for.
    #[inline(never)]
    fn may_have_route<G: Graph<Cell = C>>(
        &mut self,
        graph: &mut G,
        limits: Limits,
        turn: u64,
    ) -> Result<bool> {
        Ok(match self {
            Self::Unchecked => true,
            Self::Graph(bfs, ends) => {
                Pair::new(graph, bfs, true)
                    .distance(*ends, limits.capped((turn / 16).max(32)))?
                    .is_some()
                    || bfs[1].queue().iter().any(|visit| bfs[0].marks.contains(visit.node))
            }
            Self::Relaxed(relaxed) => relaxed.may_have_route(limits, turn)?,
        })
    }
}
