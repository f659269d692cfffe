//! Every question on one board, checked against the oracle's graph.

use std::collections::HashMap;

use gridleap::{Board, MoveSet, NoRoute, Route, Search, any};
use itertools::Itertools;
use petgraph::algo::{dijkstra, kosaraju_scc};
use petgraph::visit::EdgeRef;

use crate::Place;
use crate::oracle::{At, Graph, World};

pub struct Case<'a> {
    pub world: &'a World,
    pub graph: &'a Graph,
    pub seed: u64,
}

fn cells<C: Place>(route: &Route<C>) -> Vec<At> {
    route.iter().map(|cell| cell.at()).collect()
}

fn toll(from: At, to: At) -> u64 {
    (from.iter().chain(&to).fold(7, |hash, axis| hash * 31 + axis) % 5) as u64
}

impl Case<'_> {
    pub fn check<B: Board<Cell: Place>>(&self, board: &B, piece: impl MoveSet<B>) {
        let random = &mut fastrand::Rng::with_seed(self.seed);
        self.check_moves(board, &piece);
        let mut search = Search::new(board, &piece);
        for round in 0..6 {
            let mut some_cells =
                || (0..1 + round / 4 * 2).map(|_| self.world.any_cell(random)).collect_vec();
            let (starts, goals) = (some_cells(), some_cells());
            let max_moves = (round % 3 == 2).then(|| random.u64(..6));
            search.set_max_moves(max_moves);
            let mut reached = starts
                .iter()
                .flat_map(|&from| self.graph.distances(from))
                .into_grouping_map()
                .min();
            reached.retain(|_, &mut distance| max_moves.is_none_or(|most| distance <= most));
            self.check_layers(&mut search, &starts, &reached);
            self.check_pair(&mut search, &starts, &goals, &reached);
            self.check_cheapest(&mut search, &starts, &goals, max_moves);
            self.check_costs(board, &piece, [&starts, &goals], round);
            if round % 5 == 0 && (board.dense().is_some() || piece.reversed(board).is_some()) {
                self.check_field_to(&mut search, &goals, max_moves);
            }
        }
        if board.dense().is_some() {
            self.check_regions(&mut search);
        }
    }

    fn open_cells(&self) -> impl Iterator<Item = At> {
        self.world.cells().filter(|&at| self.world.is_open(at))
    }

    /// The moves are the graph's edges, and the reverse moves are exactly those turned round.
    fn check_moves<B: Board<Cell: Place>>(&self, board: &B, piece: &impl MoveSet<B>) {
        fn edges<B: Board<Cell: Place>>(board: &B, piece: &impl MoveSet<B>, from: At) -> Vec<At> {
            let landings = piece.moves(board, Place::of(from)).filter(|&to| board.is_open(to));
            landings.map(Place::at).filter(|&to| to != from).sorted().dedup().collect()
        }
        for from in self.world.cells() {
            assert_eq!(
                edges(board, piece, from),
                self.graph.0.neighbors(from).sorted().collect_vec()
            );
        }
        let Some(reversed) = piece.reversed(board) else { return };
        for to in self.open_cells() {
            let origins = self.graph.0.neighbors_directed(to, petgraph::Incoming);
            let origins = origins.filter(|&from| self.world.is_open(from)).sorted().collect_vec();
            assert_eq!(edges(board, &reversed, to), origins, "into {to:?}");
        }
    }

    fn check_layers<B: Board<Cell: Place>>(
        &self,
        search: &mut Search<&B, impl MoveSet<B>>,
        starts: &[At],
        reached: &HashMap<At, u64>,
    ) {
        let from = || any(starts.iter().map(|&at| B::Cell::of(at)));
        let by_distance = reached.iter().map(|(&at, &distance)| (distance, at)).into_group_map();
        let layers = by_distance
            .into_iter()
            .sorted()
            .map(|(_, cells)| cells.into_iter().sorted().collect_vec())
            .collect_vec();
        let listed = |layer: Vec<B::Cell>| layer.into_iter().map(Place::at).sorted().collect_vec();
        assert_eq!(
            search.layers(from()).unwrap().map(|layer| listed(layer.unwrap())).collect_vec(),
            layers
        );
        assert_eq!(
            search.layer_sizes(from()).unwrap(),
            layers.iter().map(|cells| cells.len() as u64).collect_vec()
        );
        let field = search.field(from()).unwrap();
        assert_eq!(
            field.iter().map(|(cell, distance)| (cell.at(), distance)).sorted().collect_vec(),
            reached.clone().into_iter().sorted().collect_vec()
        );
        assert_eq!(Some(&listed(field.farthest().collect())), layers.last());
        for to in self.world.cells() {
            assert_eq!(field.get(B::Cell::of(to)), reached.get(&to).copied());
            if let Some(&distance) = reached.get(&to) {
                let route = cells(&field.path(B::Cell::of(to)).unwrap());
                assert!(starts.contains(&route[0]));
                self.graph.assert_route(&route, route[0], to, distance);
            }
        }
        let measure = |at: At| at[1] - at[2];
        let closest = search.closest(from(), |cell| measure(cell.at())).unwrap().unwrap();
        let best = reached.iter().map(|(&at, &distance)| (measure(at), distance)).min();
        assert_eq!(Some((measure(closest.goal().at()), closest.distance())), best);
    }

    fn check_pair<B: Board<Cell: Place>>(
        &self,
        search: &mut Search<&B, impl MoveSet<B>>,
        starts: &[At],
        goals: &[At],
        reached: &HashMap<At, u64>,
    ) {
        let [from, to] =
            [starts, goals].map(|ends| move || any(ends.iter().map(|&at| B::Cell::of(at))));
        let distance = goals.iter().filter_map(|goal| reached.get(goal)).min().copied();
        assert_eq!(search.distance(from(), to()), Ok(distance));
        let by_predicate = search.path_where(from(), |cell| goals.contains(&cell.at()));
        for route in [search.path(from(), to()).unwrap(), by_predicate.unwrap()] {
            assert_eq!(route.as_ref().map(Route::distance), distance);
            if let Some(route) = route {
                assert!(starts.contains(&route.start().at()) && goals.contains(&route.goal().at()));
                self.graph.assert_route(
                    &cells(&route),
                    route.start().at(),
                    route.goal().at(),
                    route.distance(),
                );
            }
        }
        let reason = search.why_no_route(from(), to()).unwrap();
        assert_eq!(reason.is_none(), distance.is_some());
        match reason {
            Some(NoRoute::GoalBlocked) => {
                assert!(goals.iter().all(|&goal| !self.world.is_open(goal)))
            }
            Some(NoRoute::StartShutIn { cells, .. }) => assert_eq!(cells, reached.len() as u64),
            _ => {}
        }
        // Brute force: extend every route by every move that leads one layer on.
        let mut routes = starts.iter().unique().map(|&start| vec![start]).collect_vec();
        for depth in 1..=distance.unwrap_or(0) {
            let onward = |route: &Vec<At>| {
                let landings =
                    search.piece().moves(search.board(), Place::of(route[route.len() - 1]));
                let landings =
                    landings.map(Place::at).unique().filter(|to| reached.get(to) == Some(&depth));
                landings.map(|to| [&route[..], &[to]].concat()).collect_vec()
            };
            routes = routes.iter().flat_map(onward).collect();
            if routes.len() > 5000 {
                return;
            }
        }
        routes.retain(|route| distance.is_some() && goals.contains(&route[route.len() - 1]));
        assert_eq!(search.count(from(), to()), Ok(routes.len()));
        assert_eq!(
            search.paths(from(), to()).unwrap().map(|route| cells(&route)).collect_vec(),
            routes
        );
    }

    fn check_cheapest<B: Board<Cell: Place>>(
        &self,
        search: &mut Search<&B, impl MoveSet<B>>,
        starts: &[At],
        goals: &[At],
        max_moves: Option<u64>,
    ) {
        // The toll in the high half and the moves in the low, so that fewer moves win a tie.
        let weight = |from, to| toll(from, to) << 32 | 1;
        let costs: Vec<(At, u64)> = match max_moves {
            None => {
                let costs = |&from| {
                    dijkstra(&self.graph.0, from, None, |edge| weight(edge.source(), edge.target()))
                };
                starts.iter().flat_map(costs).collect()
            }
            // Bellman and Ford's rounds: the lowest costs within one more move.
            Some(most) => {
                (0..most).fold(starts.iter().map(|&at| (at, 0)).collect(), |costs: Vec<_>, _| {
                    let onward = |&(from, cost): &(At, u64)| {
                        self.graph.0.neighbors(from).map(move |to| (to, cost + weight(from, to)))
                    };
                    costs
                        .iter()
                        .flat_map(onward)
                        .chain(costs.iter().copied())
                        .into_grouping_map()
                        .min()
                        .into_iter()
                        .collect()
                })
            }
        };
        let lowest = costs.iter().filter(|(at, _)| goals.contains(at)).map(|&(_, cost)| cost).min();
        let [from, to] = [starts, goals].map(|ends| any(ends.iter().map(|&at| B::Cell::of(at))));
        let found = search.cheapest(from, to, |from, to| toll(from.at(), to.at())).unwrap();
        assert_eq!(found.as_ref().map(|(route, cost)| cost << 32 | route.distance()), lowest);
        if let Some((route, cost)) = found {
            let (moves, route) = (route.distance(), cells(&route));
            assert!(starts.contains(&route[0]) && goals.contains(&route[moves as usize]));
            assert!(max_moves.is_none_or(|most| moves <= most));
            assert_eq!(route.windows(2).map(|pair| toll(pair[0], pair[1])).sum::<u64>(), cost);
            self.graph.assert_route(&route, route[0], route[moves as usize], moves);
        }
    }

    fn check_field_to<B: Board<Cell: Place>>(
        &self,
        search: &mut Search<&B, impl MoveSet<B>>,
        goals: &[At],
        max_moves: Option<u64>,
    ) {
        let field = search.field_to(any(goals.iter().map(|&at| B::Cell::of(at)))).unwrap();
        let backwards =
            |&goal| dijkstra(petgraph::visit::Reversed(&self.graph.0), goal, None, |_| 1u64);
        let expected = goals.iter().flat_map(backwards).into_grouping_map().min();
        for from in self.world.cells() {
            let distance = expected.get(&from).copied().filter(|&distance| {
                max_moves.is_none_or(|most| distance <= most)
                    && (distance == 0 || self.world.is_open(from))
            });
            assert_eq!(field.get(B::Cell::of(from)), distance);
            if let Some(distance) = distance {
                let route = field.path(B::Cell::of(from)).unwrap();
                assert!(goals.contains(&route.goal().at()));
                assert_eq!(field.step(route.start()), route.get(1).copied());
                self.graph.assert_route(&cells(&route), from, route.goal().at(), distance);
            } else if !self.world.is_open(from) {
                // A unit may stand on its own blocked cell.
                let onward = |to: At| {
                    field.get(B::Cell::of(to)).filter(|&it| it < max_moves.unwrap_or(u64::MAX))
                };
                let step = field.step(B::Cell::of(from)).map(Place::at);
                assert!(step.is_none_or(|to| self.graph.0.contains_edge(from, to)));
                assert_eq!(
                    step.map(onward),
                    self.graph.0.neighbors(from).filter_map(onward).min().map(Some),
                    "from {from:?}"
                );
            }
        }
    }

    fn check_regions<B: Board<Cell: Place>>(&self, search: &mut Search<&B, impl MoveSet<B>>) {
        let regions = search.regions().unwrap();
        let mut groups = kosaraju_scc(&self.graph.0);
        groups.retain(|group| self.world.is_open(group[0]));
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group.iter().min().copied()));
        assert_eq!(regions.sizes(), groups.iter().map(|group| group.len() as u64).collect_vec());
        for at in self.world.cells() {
            assert_eq!(
                regions.get(B::Cell::of(at)),
                groups.iter().position(|group| group.contains(&at))
            );
        }
    }
}
