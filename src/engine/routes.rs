//! All the best routes at once, as a graph with no dead ends.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::marks::{Arrivals, Node, seen};
use super::graph::{Cell, Graph, Sieve};
use super::plan::Need;
use super::{Engines, Goal, Query, Side, Terrain};
use crate::error::{Error, Result, reserve};

/// With more goals than this, a bound for each costs more than it saves.
const FEW_GOALS: usize = 32;

/// The cells and moves that lie on some best route.
///
/// A *stop* is such a cell. Stops go from the goals back, so every move leads to an earlier one, and
/// only a goal has no move.
#[derive(Clone, Debug)]
pub(crate) struct Routes<C> {
    cells: Vec<C>,
    /// Each stop's share of `targets`, in the order of the piece's moves; and last, the starts.
    moves: Vec<Range<usize>>,
    targets: Vec<u32>,
}

impl<C> Default for Routes<C> {
    fn default() -> Self {
        Self { cells: Vec::new(), moves: Vec::new(), targets: Vec::new() }
    }
}

/// The total after a move between two cells, given its square; `None` if it cannot be made.
type After<'a, C, K> = &'a mut dyn FnMut(K, [C; 2], f64) -> Result<Option<K>>;

impl<C: Cell> Routes<C> {
    /// `order` gives each node no dearer than the best goal with its total, the dearest first.
    pub(super) fn new<K: Copy + PartialEq>(
        graph: &mut Graph<'_, C>,
        order: &mut dyn Iterator<Item = (Node, K)>,
        wants_squares: bool,
        after: After<'_, C, K>,
    ) -> Result<Self> {
        /// The node has a move to a stop. Reverse moves tell, and spare a look at all the others.
        const WANTED: u8 = seen(Side::Behind);
        let (query, has_reverse) = (graph.query, graph.has_reverse());
        let starts: Vec<Node> =
            query.starts.iter().filter_map(|&start| graph.find(start)).collect();
        starts.iter().for_each(|&start| _ = graph.marks.set(start, WANTED));
        let (mut routes, mut out, mut best) = (Self::default(), Arrivals::default(), None);
        let mut stops: FxHashMap<Node, (u32, K)> = FxHashMap::default();
        for (node, total) in order {
            let is_goal = *best.get_or_insert(total) == total && graph.is_goal(node);
            if !is_goal && (best == Some(total) || has_reverse && !graph.marks.has(node, WANTED)) {
                continue;
            }
            let (cell, first) = (graph.cell(node), routes.targets.len());
            if !is_goal {
                let sieve = Sieve { wants_squares, ..Sieve::default() };
                graph.list_one(Side::Ahead, node, sieve, &mut out)?;
                reserve(&mut routes.targets, out.items().len())?;
                for (to, square) in out.with_squares() {
                    if let Some(&(stop, theirs)) = stops.get(&to.node)
                        && after(total, [cell, routes.cells[stop as usize]], square)?
                            == Some(theirs)
                    {
                        routes.targets.push(stop);
                    }
                }
                if routes.targets.len() == first {
                    continue;
                }
                routes.sort_moves(query, cell, first);
            }
            reserve(&mut routes.cells, 1).and(reserve(&mut routes.moves, 1))?;
            stops.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            stops.insert(node, (routes.cells.len() as u32, total));
            routes.cells.push(cell);
            routes.moves.push(first..routes.targets.len());
            if has_reverse {
                graph.list_one(
                    Side::Behind,
                    node,
                    Sieve { skip: WANTED, ..Sieve::default() },
                    &mut out,
                )?;
                out.items().iter().for_each(|from| _ = graph.marks.set(from.node, WANTED));
            }
        }
        let first = routes.targets.len();
        routes.targets.extend(starts.iter().filter_map(|start| Some(stops.remove(start)?.0)));
        routes.moves.push(first..routes.targets.len());
        Ok(routes)
    }

    /// Puts the moves from `first` on in the piece's order, each once.
    fn sort_moves(&mut self, query: &Query<'_, C>, from: C, first: usize) {
        if self.targets.len() - first == 1 {
            return;
        }
        let mut stops = self.targets.split_off(first);
        stops.sort_unstable();
        stops.dedup();
        let mut left: Vec<(C, u32)> =
            stops.iter().map(|&stop| (self.cells[stop as usize], stop)).collect();
        if left.len() > 16 {
            let mut many: FxHashMap<C, u32> = left.iter().copied().collect();
            query.mover.moves(from, &mut |to| self.targets.extend(many.remove(&to)));
            left.retain(|(cell, _)| many.contains_key(cell));
        } else {
            query.mover.moves(from, &mut |to| {
                self.targets.extend(left.extract_if(.., |it| it.0 == to).map(|it| it.1))
            });
        }
        // A piece does not list its landings on occupied goals.
        self.targets.extend(left.iter().map(|it| it.1));
    }
}

impl<C: Copy> Routes<C> {
    pub fn cells(&self) -> &[C] {
        &self.cells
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
        self.cells.is_empty()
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
    pub fn next_route(&self, cursor: &mut Vec<Range<usize>>) -> Option<Vec<C>> {
        let stop = |moves: &Range<usize>| self.targets[moves.start] as usize;
        while let onward = &self.moves[stop(cursor.last()?)]
            && !onward.is_empty()
        {
            cursor.push(onward.clone());
        }
        let route = cursor.iter().map(|moves| self.cells[stop(moves)]).collect();
        let is_spent = |moves: &mut Range<usize>| {
            moves.start += 1;
            moves.start == moves.end
        };
        while cursor.pop_if(is_spent).is_some() {}
        Some(route)
    }
}

impl<C: Cell> Engines<C> {
    /// All the shortest routes between the ends.
    pub fn shortest_routes(&mut self, query: &Query<'_, C>) -> Result<Routes<C>> {
        let is_listed = matches!(query.goal, Goal::Listed);
        let distance = match is_listed || query.lacks_an_end() {
            true => self.pair(query, Need::Distance)?.map(|found| found.distance),
            false => Some(query.limits.max_moves),
        };
        let Some(distance) = distance else { return Ok(Routes::default()) };
        self.fresh_graph(query)?;
        let (mut graph, wave) = (self.nodes.graph(query), &mut self.waves[0]);
        let terrain = query
            .terrain
            .filter(|it| it.shape.wrap.is_none() && is_listed && query.goals.len() <= FEW_GOALS);
        let fence = terrain.and_then(|terrain| Some((terrain, self.piece.get()?.bounds()?)));
        graph.mark_goals(Side::Ahead)?;
        wave.plant(&mut graph, Side::Ahead, true)?;
        while !wave.layer.items().iter().any(|it| graph.is_goal(it.node)) {
            if wave.reached > query.limits.visits() {
                return Err(Error::budget_spent(query.limits.visits()));
            } else if wave.depth == distance || !wave.grow(&mut graph, Side::Ahead, 0)? {
                return Ok(Routes::default());
            }
            if let Some((Terrain { shape, chart, .. }, hull)) = fence {
                let (point, left) =
                    (|cell| shape.axial((chart.point)(cell)), distance - wave.depth);
                wave.layer.retain(0, |it| {
                    let here = point(graph.cell(it.node));
                    query.goals.iter().any(|&goal| hull.may_cover(here, point(goal), left))
                });
            }
        }
        wave.keep()?;
        let mut order = wave.arrivals().rev().map(|(node, depth, _)| (node, depth));
        Routes::new(&mut graph, &mut order, false, &mut |depth, _, _| Ok(Some(depth + 1)))
    }
}
