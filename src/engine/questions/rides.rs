//! A rider's routes by length.
//!
//! A ride is as long as its steps together, so a search finds the least lengths a step at a time, in
//! time linear in the board. A move is then *tight* if it keeps to those lengths, and a BFS over the
//! tight moves joins the steps into the fewest rides.

use crate::engine::amount::Arithmetic;
use crate::engine::best_first::BestFirst;
use crate::engine::bfs::Bfs;
use crate::engine::cost::CostModel;
use crate::engine::graph::{Edge, Edges, Graph, Listing, Node, NodeSet, Origin, Pruning};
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
    search.compact()?;
    bfs.start(graph, direction, sources)?;
    let moves = &mut Edges::default();

    while !bfs.frontier().is_empty() {
        for visit in bfs.frontier() {
            let parent = search.entry_of(bfs.queue()[visit.from as usize].node);
            if let Some((index, parent)) = search.entry_of(visit.node).zip(parent) {
                let entry = &mut search.entries[index as usize];
                (entry.parent, entry.moves) = (parent, bfs.depth as u32);
                if is_best(graph.cell(visit.node), P::Amount::round(entry.total)) {
                    return Ok(Some(index));
                }
            }
        }
        bfs.step(&mut Tight { graph, search, costs, moves }, NodeSet::default())?;
    }
    Ok(None)
}

/// The graph of the tight moves.
struct Tight<'a, G: Graph, P: CostModel<G::Cell>> {
    graph: &'a mut G,
    search: &'a BestFirst<P::Amount>,
    costs: &'a P,
    /// All the moves of one node.
    moves: &'a mut Edges,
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
        origin: Origin<G::Cell>,
        direction: Direction,
        pruning: &mut impl Pruning<G::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        let search @ BestFirst { entries, .. } = self.search;
        // Nothing beyond a cell that the search has not reached is tight.
        let covers = |node, cells| search.entry_of(node).is_none() || pruning.covers(node, cells);
        let listing = Listing { covers: Some(&covers), ..Listing::measured() };
        self.graph.moves(origin.node, direction, listing, self.moves)?;
        let total = |entry: u32| P::Amount::round(entries[entry as usize].total).to_float();
        let length = |node| search.entry_of(node).map_or(f64::NAN, total);
        self.moves.iter().try_for_each(|(Edge { node, .. }, square)| {
            let cell = self.graph.cell(node);
            let after = length(origin.node) + self.costs.cost(cell, cell, square).to_float();
            // A very long ride may be rounded otherwise than its steps.
            let is_tight = after <= length(node) * (1.0 + 4.0 * f64::EPSILON);
            edges.offer(Edge { node, from: origin.index }, (|| cell, None), is_tight, pruning)
        })
    }
}
