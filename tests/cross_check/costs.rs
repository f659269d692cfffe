//! The questions with costs, against petgraph's Dijkstra.

use std::collections::HashMap;

use gridleap::{Board, ErrorKind, Field, MoveSet, Route, Search, any};
use itertools::Itertools;
use petgraph::algo::dijkstra;
use petgraph::graphmap::DiGraphMap;

use crate::Place;
use crate::oracle::At;
use crate::questions::Case;

/// Every sum of these is exact. In turn they are whole, free, fractional, huge, infinite,
/// nearly even and far apart.
const PALETTES: [&[f64]; 7] = [
    &[1.0, 2.0, 3.0],
    &[0.0, 0.0, 1.0],
    &[0.25, 1.5, 0.125, 7.0],
    &[1.0, 1e12, 250.0],
    &[2.0, f64::INFINITY, 2.0, 2.0, 5.0],
    &[3.0, 3.0, 3.0, 3.0, 4.0],
    &[1.0, 70.0, 900.0, 5000.0, 5000.0, 6e7],
];

/// The least cost in eighths and then the fewest moves, as one number.
type Best = HashMap<At, u128>;

fn score(cost: f64, moves: u64) -> u128 {
    ((cost * 8.0) as u128) << 32 | u128::from(moves)
}

impl Case<'_> {
    pub fn check_costs<B: Board<Cell: Place>>(
        &self,
        board: &B,
        piece: &impl MoveSet<B>,
        [starts, goals]: [&[At]; 2],
        round: usize,
    ) {
        let palette = PALETTES[(round + self.seed as usize % 7) % 7];
        let by_cell = round % 3 != 1;
        let toll = |from: At, to: At| {
            let hash = (if by_cell { to } else { from })
                .iter()
                .chain(&to)
                .fold(self.seed % 999, |hash, &axis| (hash * 31 + axis as u64) % 1009);
            palette[hash as usize % palette.len()]
        };
        let max_cost = (round % 4 == 3).then_some(palette[0] * 6.0);
        let best = |roots: &[At], is_reversed: bool| -> Best {
            let mut graph = DiGraphMap::<At, u128>::new();
            self.world.cells().for_each(|at| _ = graph.add_node(at));
            for (from, to, ()) in
                self.graph.0.all_edges().filter(|&(from, to, _)| toll(from, to).is_finite())
            {
                match is_reversed {
                    true if !self.world.is_open(from) => None,
                    true => graph.add_edge(to, from, score(toll(from, to), 1)),
                    false => graph.add_edge(from, to, score(toll(from, to), 1)),
                };
            }
            let mut best = roots
                .iter()
                .flat_map(|&root| dijkstra(&graph, root, None, |edge| *edge.2))
                .into_grouping_map()
                .min();
            best.retain(|_, score| {
                max_cost.is_none_or(|most| *score >> 32 <= (most * 8.0) as u128)
            });
            best
        };
        let ends = |ends: &[At]| any(ends.iter().map(|&at| B::Cell::of(at)).collect_vec());
        let checked = |route: &Route<B::Cell>| {
            let cells = route.iter().map(|cell| cell.at()).collect_vec();
            self.graph.assert_route(
                &cells,
                route.start().at(),
                route.goal().at(),
                route.distance(),
            );
            score(route.moves().map(|(from, to)| toll(from.at(), to.at())).sum(), route.distance())
        };
        let check_field = |field: Field<B::Cell, f64>, best: &Best| {
            assert_eq!(field.iter().count(), best.len());
            assert_eq!(
                score(field.max_distance(), 0) >> 32,
                best.values().max().map_or(0, |score| score >> 32)
            );
            for at in self.world.cells() {
                let found = field.get(B::Cell::of(at)).zip(field.path(B::Cell::of(at)));
                let found =
                    found.map(|(cost, route)| [score(cost, route.distance()), checked(&route)]);
                assert_eq!(found, best.get(&at).map(|&score| [score; 2]), "at {at:?}");
            }
        };
        let ahead = best(starts, false);
        let lowest = goals.iter().filter_map(|goal| ahead.get(goal)).min().copied();
        macro_rules! ask {
            ($search:expr) => {{
                let mut search = $search;
                search.set_max_cost(max_cost);
                let found = search.path(ends(starts), ends(goals)).unwrap();
                let scores =
                    found.map(|(route, cost)| [score(cost, route.distance()), checked(&route)]);
                assert_eq!(scores, lowest.map(|score| [score; 2]));
                let cost = search.cost(ends(starts), ends(goals)).unwrap();
                assert_eq!(cost.map(|cost| score(cost, 0)), lowest.map(|score| score >> 32 << 32));
                check_field(search.field(ends(starts)).unwrap(), &ahead);
                let mut visited = Vec::new();
                let visit = |cell: B::Cell, cost| visited.push((cell.at(), score(cost, 0)));
                search.for_each_cost(ends(starts), visit).unwrap();
                let expected = ahead.iter().map(|(&at, score)| (at, score >> 32 << 32));
                itertools::assert_equal(visited.into_iter().sorted(), expected.sorted());
                if board.dense().is_some() || piece.reversed(board).is_some() {
                    check_field(search.field_to(ends(goals)).unwrap(), &best(goals, true));
                }
                search.count::<u128>(ends(starts), ends(goals))
            }};
        }
        let count = match by_cell {
            true => ask!(Search::new(board, piece).with_cell_costs(|at| toll(at.at(), at.at()))),
            false => {
                ask!(Search::new(board, piece).with_move_costs(|from, to| toll(from.at(), to.at())))
            }
        };
        if palette.iter().any(|&cost| cost < 1.0) {
            return assert!(count.err().is_none_or(|error| error.kind() == ErrorKind::InvalidCost));
        }
        let mut counts: HashMap<At, u128> = starts.iter().map(|&start| (start, 1)).collect();
        for (&from, total) in ahead.iter().sorted_by_key(|(_, score)| **score) {
            for to in self.graph.0.neighbors(from).filter(|&to| toll(from, to).is_finite()) {
                if ahead
                    .get(&to)
                    .is_some_and(|theirs| theirs >> 32 == (total + score(toll(from, to), 0)) >> 32)
                {
                    *counts.entry(to).or_default() += counts[&from];
                }
            }
        }
        let is_nearest = |goal: &&At| {
            ahead.get(*goal).zip(lowest).is_some_and(|(own, lowest)| own >> 32 == lowest >> 32)
        };
        assert_eq!(
            count,
            Ok(goals.iter().unique().filter(is_nearest).map(|goal| counts[goal]).sum())
        );
    }
}
