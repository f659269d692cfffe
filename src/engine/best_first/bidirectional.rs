//! Dijkstra's algorithm from both ends.
//!
//! A search has *settled* its sources, and the nodes of the buckets that it has emptied. The two take
//! turns until one of them, A, reaches a node `m` that the other, B, has settled.
//!
//! The best route need not pass `m`. But follow it from B's end to the first node `u` that B has not
//! settled. B has the right label for `u`, since it has expanded the node before. And `u` is farther
//! from B's end than `m` is, on a route that is no dearer, so it is nearer to A's end: A has the right
//! label for it too. The answer is thus the least sum of any node's two labels.

use super::{BestFirst, Label, Terms};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::CostModel;
use crate::engine::graph::{Graph, Node};
use crate::engine::heuristic::Heuristic;
use crate::engine::query::{Direction, Found};
use crate::error::{ErrorKind, Result};

/// A turn expands at least so many nodes. The search that has reached fewer takes the next.
const SHORTEST_TURN: u64 = 16;

pub(crate) enum Meeting<C, K> {
    Met(Found<C, K>),
    NoRoute,
    /// A cost is bad, or a total too large. Only a search from the starts can tell if that matters.
    Unsure,
}

/// The cheapest route between some open cells, with no limit on its moves.
///
/// `unguided` must estimate nothing, and `is_goal` is never asked. They are those of a search from one
/// end, so that the two share their code.
#[inline]
pub(crate) fn meet<G: Graph, P: CostModel<G::Cell>>(
    graph: &mut G,
    searches: &mut [BestFirst<P::Amount>; 2],
    (ends, terms): ([&[G::Cell]; 2], Terms<P::Amount>),
    (costs, unguided, is_goal): (
        &P,
        &impl Heuristic<G::Cell, P::Amount>,
        &impl Fn(G::Cell) -> bool,
    ),
    wants_route: bool,
) -> Result<Meeting<G::Cell, P::Amount>> {
    for direction in Direction::BOTH {
        let side = direction as usize;
        searches[side].start(graph, ends[side], Terms { direction, ..terms }, unguided)?;
    }
    let [mut search, mut other] = searches.each_mut();
    loop {
        let turn = SHORTEST_TURN.max(search.expanded / 8);
        match search.run_against(graph, costs, unguided, (is_goal, Some(other)), turn) {
            Err(error) if error.kind() == ErrorKind::InvalidCost => return Ok(Meeting::Unsure),
            Ok(false) if search.goal.is_none() && other.entries.len() < search.entries.len() => {
                (search, other) = (other, search);
            }
            Ok(false) => {}
            Ok(true) => break,
            Err(error) => return Err(error),
        }
    }
    if !(search.overflowed.is_empty() && other.overflowed.is_empty()) {
        return Ok(Meeting::Unsure);
    } else if search.goal.is_none() {
        return Ok(Meeting::NoRoute);
    }
    let Some((total, middles)) = best_middle(searches) else { return Ok(Meeting::Unsure) };
    let (distance, mut route) = (P::Amount::round(total), Vec::new());
    if terms.max_cost.is_some_and(|most| distance > most) {
        return Ok(Meeting::NoRoute);
    } else if wants_route {
        let rest = searches[1].entries[middles[1] as usize].moves;
        route = searches[0].route_with_room(graph, middles[0], rest as usize)?;
        route.extend(searches[1].trace(middles[1]).skip(1).map(|entry| graph.cell(entry.node)));
    }
    Ok(Meeting::Met(Found { distance, route }))
}

/// The least sum of a node's two totals, and its two entries. Of equal sums it has the fewest moves.
/// It is `None` if a sum overflows.
#[inline(never)]
fn best_middle<K: Arithmetic>(
    [forward, backward]: &[BestFirst<K>; 2],
) -> Option<(K::Total, [u32; 2])> {
    let mut best: Option<(Label<K::Total>, _)> = None;
    for (index, entry) in (0..).zip(&backward.entries) {
        let Some(other) = forward.marks.get(entry.node) else { continue };
        let Label { total, moves } = forward.entries[other as usize].label();
        let sum = Label { total: K::join(total, entry.total)?, moves: moves + entry.moves };
        if best.is_none_or(|(least, _)| sum < least) {
            best = Some((sum, [other, index]));
        }
    }
    best.map(|(sum, entries)| (sum.total, entries))
}

impl<K: Arithmetic> BestFirst<K> {
    #[inline(always)]
    pub(super) fn has_settled(&self, node: Node) -> bool {
        self.entries.get(self.marks.index(node) as usize).is_some_and(|entry| {
            let priority = K::priority(entry.total, K::nothing());
            entry.moves == 0 || priority.is_some_and(|it| self.queue.has_passed(it))
        })
    }
}
