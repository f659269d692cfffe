//! All the best routes at once, as a graph with no dead ends.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::amount::Arithmetic;
use super::graph::marks::{Arrivals, Node, seen};
use super::graph::{Graph, Sieve};
use super::plan::Need;
use super::{Engines, Goal, Query, Side, Spot, Terrain};
use crate::error::{Error, Result, reserve};

/// With more goals than this, a bound for each costs more than it saves.
const FEW_GOALS: usize = 32;

/// The cells and moves that lie on some best route.
///
/// A *stop* is such a cell. Stops go from the goals back, so every move leads to an earlier one, and
/// only a goal has no move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    /// Each stop's share of `targets`, in the order of the piece's moves; and last, the starts.
    moves: Vec<Range<usize>>,
    targets: Vec<u32>,
}

/// Some routes, and the cell of each of their stops.
pub(crate) type Stops = (Routes, Vec<Spot>);

/// Replaces a list with the costs of some moves from a node.
pub(super) type Price<'a, K> =
    &'a mut dyn FnMut(&Graph<'_>, Node, &mut Arrivals, &mut Vec<K>) -> Result<()>;

/// The node may have a move to a stop.
const WANTED: u8 = seen(Side::Behind);

impl Routes {
    /// `order` gives each node that may be a stop with its total, the dearest first.
    pub(super) fn new<K: Arithmetic>(
        graph: &mut Graph<'_>,
        order: &mut dyn Iterator<Item = (Node, K)>,
        wants_squares: bool,
        price: Price<'_, K>,
    ) -> Result<Stops> {
        // Reverse moves tell which nodes are wanted, and spare a look at all the others.
        let has_reverse = graph.has_reverse();
        let starts: Vec<Node> =
            (0..graph.query.starts).map(|index| graph.root(Side::Ahead, index)).try_collect()?;
        starts.iter().for_each(|&start| _ = graph.marks.set(start, WANTED));
        let (mut routes, mut nodes, mut best) = (Self::default(), Vec::new(), None);
        let (mut out, mut costs) = (Arrivals::default(), Vec::new());
        let mut stops: FxHashMap<Node, (u32, K)> = FxHashMap::default();
        for (node, total) in order {
            let is_goal = *best.get_or_insert(total) == total && graph.is_goal(node);
            if !is_goal && (best == Some(total) || has_reverse && !graph.marks.has(node, WANTED)) {
                continue;
            }
            let first = routes.targets.len();
            if !is_goal {
                let sieve = Sieve { wants_squares, ..Sieve::default() };
                graph.list_one(Side::Ahead, node, sieve, &mut out)?;
                out.retain(0, |to| stops.contains_key(&to.node));
                price(graph, node, &mut out, &mut costs)?;
                reserve(&mut routes.targets, costs.len())?;
                for (to, &cost) in out.items().iter().zip(&costs) {
                    let (stop, theirs) = stops[&to.node];
                    routes.targets.extend((total.plus(cost) == Some(theirs)).then_some(stop));
                }
                if routes.targets.len() == first {
                    continue;
                }
                routes.sort_moves(graph, &nodes, node, first);
            }
            reserve(&mut nodes, 1).and(reserve(&mut routes.moves, 1))?;
            stops.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            stops.insert(node, (nodes.len() as u32, total));
            nodes.push(node);
            routes.moves.push(first..routes.targets.len());
            if has_reverse {
                let sieve = Sieve { skip: WANTED, ..Sieve::default() };
                graph.list_one(Side::Behind, node, sieve, &mut out)?;
                out.items().iter().for_each(|from| _ = graph.marks.set(from.node, WANTED));
            }
        }
        let first = routes.targets.len();
        routes.targets.extend(starts.iter().filter_map(|start| Some(stops.remove(start)?.0)));
        routes.moves.push(first..routes.targets.len());
        drop(stops);
        Ok((routes, graph.spots(nodes)?))
    }

    /// Puts the moves from `first` on in the piece's order, each once.
    fn sort_moves(&mut self, graph: &Graph<'_>, nodes: &[Node], from: Node, first: usize) {
        if self.targets.len() - first == 1 {
            return;
        }
        let stop = |stop: u32| (nodes[stop as usize], Some(stop));
        let mut left: Vec<(Node, Option<u32>)> = self.targets.drain(first..).map(stop).collect();
        left.sort_unstable();
        left.dedup();
        graph.moves(from, &mut |to| {
            let index = left.binary_search_by_key(&to, |it| it.0);
            self.targets.extend(index.ok().and_then(|index| left[index].1.take()));
        });
        // A piece does not list its landings on occupied goals.
        self.targets.extend(left.iter().filter_map(|it| it.1).sorted());
    }

    /// Works out a value for each stop from those of the stops that its moves lead to, and gives
    /// that above the starts; `None` if there is no route, or `of` gives none.
    pub fn fold<N>(
        &self,
        mut of: impl FnMut(&mut dyn ExactSizeIterator<Item = &N>) -> Option<N>,
    ) -> Option<N> {
        // A value may be a big integer, so it is dropped after its last use.
        let mut uses = vec![0u32; self.moves.len()];
        self.targets.iter().for_each(|&stop| uses[stop as usize] += 1);
        let mut values: Vec<Option<N>> = Vec::with_capacity(self.moves.len());
        for moves in self.moves.iter().filter(|_| !self.is_empty()) {
            let targets = &self.targets[moves.clone()];
            let value = |&stop: &u32| values[stop as usize].as_ref().expect("it has a use left");
            let value = of(&mut targets.iter().map(value))?;
            values.push(Some(value));
            for &stop in targets {
                uses[stop as usize] -= 1;
                values[stop as usize].take_if(|_| uses[stop as usize] == 0);
            }
        }
        values.pop()?
    }

    pub fn is_empty(&self) -> bool {
        self.moves.len() <= 1
    }

    /// The moves of the longest route.
    pub(super) fn most_moves(&self) -> u64 {
        self.fold(|next| Some(next.max().map_or(0, |most| most + 1))).map_or(0, |cells| cells - 1)
    }

    /// The place before the first route, for [`next_route`](Self::next_route).
    pub fn cursor(&self) -> Vec<Range<usize>> {
        self.moves.last().filter(|starts| !starts.is_empty()).cloned().into_iter().collect()
    }

    /// The next route in move order. The cursor holds, for each cell, the moves not yet done with.
    pub fn next_route<C: Copy>(
        &self,
        cells: &[C],
        cursor: &mut Vec<Range<usize>>,
    ) -> Option<Vec<C>> {
        let stop = |moves: &Range<usize>| self.targets[moves.start] as usize;
        while let onward = &self.moves[stop(cursor.last()?)]
            && !onward.is_empty()
        {
            cursor.push(onward.clone());
        }
        let route = cursor.iter().map(|moves| cells[stop(moves)]).collect();
        let is_spent = |moves: &mut Range<usize>| {
            moves.start += 1;
            moves.start == moves.end
        };
        while cursor.pop_if(is_spent).is_some() {}
        Some(route)
    }
}

impl Engines {
    /// All the shortest routes between the ends.
    pub fn shortest_routes(&mut self, query: &Query<'_>) -> Result<Stops> {
        let is_listed = query.goal == Goal::Listed;
        let distance = match is_listed || query.lacks_an_end() {
            true => self.pair(query, Need::Distance)?.map(|found| found.distance),
            false => Some(query.limits.max_moves),
        };
        let Some(distance) = distance else { return Ok(Stops::default()) };
        self.fresh_graph(query)?;
        let (mut graph, wave) = (self.nodes.graph(query), &mut self.waves[0]);
        let terrain = query
            .terrain
            .filter(|it| it.shape.wrap.is_none() && is_listed && query.goals <= FEW_GOALS);
        let fence = terrain.and_then(|terrain| Some((terrain, self.piece.get()?.bounds()?)));
        graph.mark_goals(Side::Ahead)?;
        wave.plant(&mut graph, Side::Ahead, true)?;
        while graph.find_goal(wave.layer.items()).is_none() {
            if wave.reached > query.limits.visits() {
                return Err(Error::budget_spent(query.limits.visits()));
            } else if wave.depth == distance || !wave.grow(&mut graph, Side::Ahead, 0)? {
                return Ok(Stops::default());
            }
            if let Some((Terrain { shape, ends: [_, goals], .. }, hull)) = fence {
                let (point, left) = (|cell| shape.axial(cell), distance - wave.depth);
                wave.layer.retain(0, |it| {
                    let here = point(graph.point(it.node));
                    goals.iter().any(|&goal| hull.may_cover(here, point(goal), left))
                });
            }
        }
        wave.keep()?;
        let mut order = wave.arrivals().rev().map(|(node, depth, _)| (node, depth));
        Routes::new(&mut graph, &mut order, false, &mut |_, _, landings, costs| {
            costs.resize(landings.items().len(), 1);
            Ok(())
        })
    }
}
