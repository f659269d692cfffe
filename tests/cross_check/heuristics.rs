//! A* with a user's estimates that are admissible but not consistent, against Dijkstra's algorithm.

use fastrand::Rng;
use gridleap::{Grid, Point, Search, any, from_fn};
use proptest::prelude::*;

use crate::effort;

fn dice(seed: u64, cells: [Point; 2]) -> Rng {
    Rng::with_seed(
        cells
            .iter()
            .fold(seed, |seed, at| seed.wrapping_mul(1 << 14) + (at.row * 100 + at.col) as u64),
    )
}

proptest! {
    #![proptest_config(effort(300))]

    #[test]
    fn estimates_change_no_answer(seed: u64, side in 2..30usize, percent in 0..40u8, dearest in 1..2000u64) {
        let (random, seed) = (&mut Rng::with_seed(seed), seed >> 32);
        let grid = Grid::from_fn(side, side, |_, _| random.u8(..100) < percent)?;
        let offsets: Vec<_> = (0..7).map(|_| Point::new(random.i64(-2..=2), random.i64(-2..=2))).collect();
        let piece = from_fn(|at: Point| offsets.iter().map(move |&by| at + by));
        let cost = |from, to| dice(seed, [from, to]).u64(..=dearest);
        let mut anywhere = || Point::new(random.i64(0..side as i64), random.i64(0..side as i64));
        let (start, goals) = (anywhere(), [anywhere(), anywhere()]);
        let mut plain = Search::new(&grid, piece).with_move_costs(cost);
        let moves = goals.map(|goal| plain.search_mut().field_to(goal).unwrap());
        let costs = goals.map(|goal| plain.field_to(goal).unwrap());
        // Any share of the true distance is admissible.
        let estimate = |fields: &[gridleap::Field<Point>; 2], at, goal| {
            let exact = fields[usize::from(goal == goals[1])].get(at).unwrap_or(0);
            if dice(!seed, [at, goal]).bool() { exact } else { dice(seed, [goal, at]).u64(..=exact) }
        };

        let mut guided = Search::new(&grid, piece).with_heuristic(|at, goal| estimate(&moves, at, goal));
        let expected = plain.search_mut().distance(start, any(goals))?;
        prop_assert_eq!(guided.path(start, any(goals))?.map(|route| route.distance()), expected);

        let mut guided = plain.clone().with_heuristic(|at, goal| estimate(&costs, at, goal));
        let summary = |(route, cost): (gridleap::Route<Point>, u64)| (cost, route.distance());
        let expected = plain.path(start, any(goals))?.map(summary);
        prop_assert_eq!(guided.path(start, any(goals))?.map(summary), expected);
        prop_assert_eq!(guided.cost(start, any(goals))?, expected.map(|(cost, _)| cost));
    }
}
