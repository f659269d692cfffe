//! Searches whose fronts are wide enough to be taken in batches, and to outgrow the quick queues.

use fastrand::Rng;
use gridleap::{
    Grid, Hex, HexLayout, MoveSet, Piece, Point, Search, Sparse, Wrap, Wrapped, any, from_fn,
};
use itertools::Itertools;
use petgraph::algo::dijkstra;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{At, Move, Topology, World};
use crate::questions::Case;
use crate::{Place, Plain, effort};

const SIDE: i64 = 72;

/// Each landing with the cells that must be open: a king's, a knight's and a horse's.
fn leaps(kind: usize) -> Vec<(Point, Vec<Point>)> {
    let offsets = (-2..=2).cartesian_product(-2..=2).map(Point::from);
    let square = |by: &Point| by.row * by.row + by.col * by.col;
    let leg = |by: Point| Point::new(by.row / 2, by.col / 2);
    let wanted = offsets.filter(|by| if kind == 0 { 1..=2 } else { 5..=5 }.contains(&square(by)));
    wanted.map(|by| (by, Vec::from_iter((kind == 2).then(|| leg(by))))).collect()
}

fn rules(leaps: &[(Point, Vec<Point>)]) -> Vec<Move> {
    let rule = |(by, via): &(Point, Vec<Point>)| {
        Move::Leap(by.at(), via.iter().map(|leg| leg.at()).collect())
    };
    leaps.iter().map(rule).collect()
}

fn grid(world: &World) -> Grid {
    let side = SIDE as usize;
    Grid::from_fn(side, side, |row, col| world.blocked[row * side + col]).unwrap()
}

proptest! {
    #![proptest_config(effort(16))]

    #[test]
    fn costs_on_a_wide_front(seed: u64, kind in 0..3usize, is_hex: bool, round in select(&[0, 2, 3, 4][..])) {
        let random = &mut Rng::with_seed(seed);
        let topology = if is_hex { Topology::Shoved { axis: 1, sign: -1 } } else { Topology::Flat };
        let (world, leaps) = (World::random([1, SIDE, SIDE], topology, 8, random), leaps(kind));
        let case = Case { world: &world, graph: &world.graph(&rules(&leaps)), seed };
        let parts = leaps.into_iter().map(|(by, via)| Piece::lame(by, via).unwrap());
        let piece = parts.reduce(|a, b| a | b).unwrap();
        let [starts, goals] = [2, 3].map(|count| (0..count).map(|_| world.any_cell(random)).collect_vec());
        match is_hex {
            true => case.check_costs(&Hex::new(grid(&world), HexLayout::OddR), &piece, [&starts, &goals], round),
            false => case.check_costs(&grid(&world), &piece, [&starts, &goals], round),
        }
    }

    /// Whole costs get a bucket for each total, which floats do not.
    #[test]
    fn whole_costs_on_a_wide_front(seed: u64, kind in 0..3usize, most in select(&[1, 9, 2000u64][..]), by_cell: bool) {
        let random = &mut Rng::with_seed(seed);
        let (world, leaps) = (World::random([1, SIDE, SIDE], Topology::Flat, 8, random), leaps(kind));
        let (graph, grid) = (world.graph(&rules(&leaps)), grid(&world));
        let piece = leaps.into_iter().map(|(by, via)| Piece::lame(by, via).unwrap()).reduce(|a, b| a | b).unwrap();
        let cost = |from: At, to: At| {
            let cells = if by_cell { to } else { from }.into_iter().chain(to);
            Rng::with_seed(cells.fold(seed, |seed, axis| seed.rotate_left(8) ^ axis as u64)).u64(..=most)
        };
        let start = world.any_cell(random);
        let best = dijkstra(&graph.0, start, None, |(from, to, _)| cost(from, to) << 32 | 1);
        macro_rules! ask {
            ($search:expr) => {
                let mut search = $search;
                for goal in [(); 6].map(|()| world.any_cell(random)) {
                    let (ends, best) = ([start, goal].map(Point::of), best.get(&goal).copied());
                    prop_assert_eq!(search.cost(ends[0], ends[1])?, best.map(|best| best >> 32));
                    let found = search.path(ends[0], ends[1])?;
                    prop_assert_eq!(found.as_ref().map(|(route, total)| total << 32 | route.distance()), best);
                    if let Some((route, total)) = found {
                        graph.assert_route(&route.iter().map(|cell| cell.at()).collect_vec(), start, goal, route.distance());
                        prop_assert_eq!(route.moves().map(|(from, to)| cost(from.at(), to.at())).sum::<u64>(), total);
                    }
                }
            };
        }
        if by_cell {
            ask!(Search::new(&grid, &piece).with_cell_costs(|at| cost(at.at(), at.at())));
        } else {
            ask!(Search::new(&grid, &piece).with_move_costs(|from, to| cost(from.at(), to.at())));
        }
    }

    /// The ends are far enough apart for the beam search.
    #[test]
    fn a_far_route_between_several_ends(seed: u64, piece in select(&["N", "W", "K"][..]), has_budget: bool) {
        const WIDE: usize = 400;
        let mut random = Rng::with_seed(seed);
        let grid = Grid::from_fn(WIDE, WIDE, |_, _| random.u8(..5) == 0)?;
        let mut ends = |cols: std::ops::Range<i64>| [(); 3].map(|()| Point::new(random.i64(0..WIDE as i64), random.i64(cols.clone())));
        let (starts, goals, piece) = (ends(0..40), ends(300..400), piece.parse::<Piece>()?);
        let expected = Search::new(&grid, Plain(&piece)).distance(any(starts), any(goals))?;
        let mut search = Search::new(&grid, &piece);
        search.set_budget(has_budget.then_some(200_000));
        prop_assert_eq!(search.distance(any(starts), any(goals))?, expected);
        let route = search.path(any(starts), any(goals))?;
        prop_assert_eq!(route.as_ref().map(|route| route.distance()), expected);
        if let Some(route) = route {
            prop_assert!(starts.contains(&route.start()) && goals.contains(&route.goal()));
            prop_assert!(route.moves().all(|(from, to)| piece.moves(&grid, from).contains(&to)));
        }
    }

    /// With costs up to `most`, about that many totals wait at once.
    #[test]
    fn cheapest_with_few_totals_or_many(seed: u64, most in select(&[3, 300, 700, 100_000u64][..])) {
        let random = &mut Rng::with_seed(seed);
        let world = World::random([1, SIDE, SIDE], Topology::Flat, 8, random);
        let (graph, grid) = (world.graph(&rules(&leaps(1))), grid(&world));
        let cost = |from: At, to: At| {
            Rng::with_seed(from.iter().chain(&to).fold(seed, |seed, &axis| seed.rotate_left(8) ^ axis as u64)).u64(..=most)
        };
        let start = world.any_cell(random);
        let costs = dijkstra(&graph.0, start, None, |(from, to, _)| cost(from, to));
        let mut search = Search::new(&grid, Piece::knight());
        for goal in [(); 6].map(|()| world.any_cell(random)) {
            let found = search.cheapest(Point::of(start), Point::of(goal), |from, to| cost(from.at(), to.at()))?;
            let totals = found.map(|(route, total)| [total, route.moves().map(|(from, to)| cost(from.at(), to.at())).sum()]);
            prop_assert_eq!(totals, costs.get(&goal).map(|&total| [total; 2]));
        }
    }

    /// A function's list is taken whole only if it is known to be short, and from some cells it is not.
    #[test]
    fn a_function_on_hashed_cells(seed: u64, long_one_in in select(&[20, 500, u64::MAX][..])) {
        let random = &mut Rng::with_seed(seed);
        let (world, leaps) = (World::random([1, SIDE, SIDE], Topology::Flat, 20, random), leaps(1));
        let graph = world.graph(&rules(&leaps));
        let mut sparse = Sparse::new(SIDE as u64, SIDE as u64)?;
        world.cells().filter(|&at| !world.is_open(at)).try_for_each(|at| sparse.block(Point::of(at)))?;
        let piece = from_fn(|at: Point| {
            let times = if ((at.row * SIDE + at.col + 1) as u64).is_multiple_of(long_one_in) { 9 } else { 1 };
            leaps.iter().map(|&(by, _)| at + by).collect_vec().repeat(times)
        });
        let (start, mut search) = (world.any_cell(random), Search::new(&sparse, piece));
        let (distances, field) = (graph.distances(start), search.field(Point::of(start))?);
        prop_assert_eq!(field.iter().count(), distances.len());
        prop_assert!(field.iter().all(|(at, distance)| distances[&at.at()] == distance));
        let goals = [(); 2].map(|()| world.any_cell(random));
        let fewest = goals.iter().filter_map(|goal| distances.get(goal).copied()).min();
        let route = search.path(Point::of(start), any(goals.map(Point::of)))?;
        prop_assert_eq!(route.as_ref().map(|route| route.distance()), fewest);
        if let Some(route) = route {
            graph.assert_route(&route.iter().map(|cell| cell.at()).collect_vec(), start, route.goal().at(), route.distance());
        }
    }
}

#[test]
fn a_search_that_keeps_its_obstacles_sees_each_change() -> gridleap::Result<()> {
    let random = &mut Rng::with_seed(7);
    let grid = Grid::from_fn(40, 40, |_, _| random.u8(..3) == 0)?;
    let torus = Box::new(Wrapped::new(grid, Wrap::Torus)?);
    let mut search = Search::new(torus, Piece::wazir()).with_occupied_goal();
    for round in 0..300 {
        let [from, to, cell] = [(); 3].map(|()| (random.i32(0..40), random.i32(0..40)));
        match round % 6 {
            0 => search.board_mut().block(cell)?,
            3 => search.board_mut().unblock(cell)?,
            _ => {}
        }
        let board = search.board().clone();
        let mut plain = Search::new(&board, Plain(Piece::wazir()));
        let mut fresh = Search::new(&board, Piece::wazir()).with_occupied_goal();
        assert_eq!(search.layer_sizes(from)?, plain.layer_sizes(from)?, "round {round}");
        assert_eq!(
            search.count::<u128>(from, to)?,
            fresh.count::<u128>(from, to)?,
            "round {round}"
        );
    }
    Ok(())
}
