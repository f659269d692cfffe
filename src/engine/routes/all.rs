//! All the best routes at once, as a graph with no dead ends.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::engine::amount::Arithmetic;
use crate::engine::best_first::BestFirst;
use crate::engine::cost::CostModel;
use crate::engine::graph::{BoardGraph, Edges, Graph, Listing};
use crate::engine::query::Direction;
use crate::error::{Result, collect, push, zeroed};
use crate::piece::MoveSet;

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
pub(crate) struct Stops<C> {
    pub routes: Routes,
    pub cells: Vec<C>,
}

impl<C> Default for Stops<C> {
    fn default() -> Self {
        Self { routes: Routes::default(), cells: Vec::new() }
    }
}

impl Routes {
    /// The routes of a search that has found a goal, and has the right total for every node on a
    /// cheapest route. Every move must cost more than nothing.
    #[inline(never)]
    pub(in crate::engine) fn of_search<B: Board, M: MoveSet<B>, P: CostModel<B::Cell>>(
        graph: &mut BoardGraph<'_, B, M>,
        search: &mut BestFirst<P::Amount>,
        costs: &P,
        starts: &[B::Cell],
        is_goal: &impl Fn(B::Cell) -> bool,
    ) -> Result<Stops<B::Cell>> {
        search.compact()?;
        let search @ BestFirst { entries, goal: Some(goal), .. } = &*search else {
            return Ok(Stops::default());
        };
        let (best, total) =
            (entries[*goal as usize].total, |entry: u32| entries[entry as usize].total);
        let mut order = collect(0..entries.len() as u32)?;
        order.sort_unstable_by(|&a, &b| {
            (total(b), b).partial_cmp(&(total(a), a)).unwrap_or(Ordering::Equal)
        });
        // By entry: 1 + its stop, and whether it may have a move to one. Reverse moves tell that,
        // and so spare a look at all the others.
        let (mut stops, mut are_wanted) =
            (zeroed::<u32>(entries.len())?, zeroed::<bool>(entries.len())?);
        let has_reverse = graph.piece.reversed(graph.board).is_some();
        let (mut found, mut onward, mut edges) = (Stops::default(), Vec::new(), Edges::default());
        for index in order.into_iter().skip_while(|&index| total(index) > best) {
            let entry = &entries[index as usize];
            let cell = graph.cell(entry.node);
            onward.clear();
            if entry.total < best
                && (!has_reverse || are_wanted[index as usize] || entry.moves == 0)
            {
                graph.moves(entry.node, Direction::Forward, Listing::measured(), &mut edges)?;
                for (edge, square) in edges.iter() {
                    if let Some(to) =
                        search.entry_of(edge.node).filter(|&to| stops[to as usize] > 0)
                        && let landing = graph.cell(edge.node)
                        && let cost = costs.cost(cell, landing, square)
                        && cost.is_valid()
                        && P::Amount::plus(entry.total, cost) == Some(total(to))
                    {
                        push(&mut onward, (stops[to as usize] - 1, landing))?;
                    }
                }
            }
            if onward.is_empty() && !(entry.total == best && is_goal(cell)) {
                continue;
            }
            found.routes.add_stop(&mut onward, || graph.piece.moves(graph.board, cell))?;
            push(&mut found.cells, cell)?;
            stops[index as usize] = found.cells.len() as u32;
            if has_reverse {
                graph.moves(entry.node, Direction::Backward, Listing::default(), &mut edges)?;
                let origins = edges.as_slice().iter().filter_map(|edge| search.entry_of(edge.node));
                origins.for_each(|origin| are_wanted[origin as usize] = true);
            }
        }
        let Routes { moves, targets } = &mut found.routes;
        let first = targets.len();
        for &start in starts {
            let stop = search
                .entry_of(graph.node(start)?)
                .map_or(0, |it| std::mem::take(&mut stops[it as usize]));
            targets.extend(stop.checked_sub(1));
        }
        moves.push(first..targets.len());
        Ok(found)
    }

    /// Adds a stop with moves to some others, each once and in the order of the piece's `landings`.
    fn add_stop<C: Copy + Eq + Hash, I: Iterator<Item = C>>(
        &mut self,
        onward: &mut Vec<(u32, C)>,
        landings: impl FnOnce() -> I,
    ) -> Result<()> {
        onward.sort_unstable_by_key(|&(stop, _)| stop);
        onward.dedup();
        if onward.len() > 1 {
            let mut ranks: FxHashMap<C, usize> =
                onward.iter().map(|&(_, cell)| (cell, usize::MAX)).collect();
            for (rank, cell) in landings().enumerate() {
                ranks.entry(cell).and_modify(|first| *first = rank.min(*first));
            }
            // A piece does not list its landings on occupied goals, so those come last.
            onward.sort_by_key(|(_, cell)| ranks[cell]);
        }
        let first = self.targets.len();
        onward.iter().try_for_each(|&(stop, _)| push(&mut self.targets, stop))?;
        push(&mut self.moves, first..self.targets.len())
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
    pub fn most_moves(&self) -> u64 {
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
