//! A rider's routes by length.
//!
//! A ride is as long as its steps together, so a search finds the least lengths a step at a time, in
//! time linear in the board. A move is then *tight* if it keeps to those lengths, and a BFS over the
//! tight moves joins the steps into the fewest rides.

use crate::engine::amount::Arithmetic;
use crate::engine::best_first::BestFirst;
use crate::engine::bfs::Bfs;
use crate::engine::cost::CostModel;
use crate::engine::graph::{Edge, Edges, Graph, Node, NodeSet, Pruning};
use crate::engine::query::Direction;
use crate::error::Result;

/// Gives each entry of a search that went by steps the parent that takes the fewest rides. It stops
/// at the first that `is_best`, given its cell and its total, and returns that.
#[inline(never)]
pub(super) fn join_rides<G: Graph, P: CostModel<G::Cell>>(
    graph: &mut G,
    (search, bfs): (&mut BestFirst<P::Amount>, &mut Bfs),
    costs: &P,
    direction: Direction,
    sources: &[G::Cell],
    is_best: &dyn Fn(G::Cell, P::Amount) -> bool,
) -> Result<Option<u32>> {
    bfs.start(graph, direction, sources)?;

    while !bfs.frontier().is_empty() {
        for visit in bfs.frontier() {
            let parent = search.marks.get(bfs.queue[visit.from as usize].node);
            if let Some((index, parent)) = search.marks.get(visit.node).zip(parent) {
                let entry = &mut search.entries[index as usize];
                (entry.parent, entry.moves) = (parent, bfs.depth as u32);
                if is_best(graph.cell(visit.node), P::Amount::round(entry.total)) {
                    return Ok(Some(index));
                }
            }
        }
        bfs.step(&mut Tight { graph, search, costs }, NodeSet::default())?;
    }
    Ok(None)
}

/// The graph of the tight moves.
struct Tight<'a, G: Graph, P: CostModel<G::Cell>> {
    graph: &'a mut G,
    search: &'a BestFirst<P::Amount>,
    costs: &'a P,
}

impl<G: Graph, P: CostModel<G::Cell>> Graph for Tight<'_, G, P> {
    type Cell = G::Cell;

    fn len(&self) -> usize {
        self.graph.len()
    }

    fn node(&mut self, cell: G::Cell) -> Result<Node> {
        self.graph.node(cell)
    }

    fn cell(&self, node: Node) -> G::Cell {
        self.graph.cell(node)
    }

    fn successors(
        &mut self,
        origins: &[Edge],
        direction: Direction,
        pruning: Pruning<'_, G::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        let BestFirst { marks, entries, .. } = self.search;
        // Nothing beyond a cell that the search has not reached is tight.
        let covers =
            |edge: Edge, _| !marks.contains(edge.node) || pruning.covering.contains(edge.node);
        let pruning = Pruning { covers: Some(&covers), needs_lengths: true, ..pruning };
        self.graph.successors(origins, direction, pruning, edges)?;
        let total = |entry: u32| P::Amount::round(entries[entry as usize].total).to_float();
        let length = |node| marks.get(node).map_or(f64::NAN, total);
        edges.retain(false, |edge, square| {
            let cell = self.graph.cell(edge.node);
            let after = length(origins[edge.from as usize].node)
                + self.costs.cost(cell, cell, square).to_float();
            // A very long ride may be rounded otherwise than its steps.
            after <= length(edge.node) * (1.0 + 4.0 * f64::EPSILON)
        });
        Ok(())
    }
}
