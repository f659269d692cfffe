//! Large searches by pieces with four leaps, in mazes with and without loops, against petgraph.

use std::collections::HashMap;

use fastrand::Rng;
use gridleap::{ErrorKind, Grid, Piece, Point, Search, any};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{At, Move, Topology, World};
use crate::{Place, effort};

/// Not every leap has a reverse, and the long ones leave the tiles on any board.
const PIECES: [[(i64, i64); 4]; 4] = [
    [(0, 1), (1, 0), (0, -1), (-1, 0)],
    [(0, 1), (1, 0), (0, -1), (-1, 1)],
    [(1, 1), (-1, 0), (0, -1), (1, -1)],
    [(0, 17), (1, 0), (0, -2), (-1, 1)],
];

/// Each room opens upwards or to the left, and so many in a hundred open both ways.
fn maze([rows, cols]: [i64; 2], loops: u8, random: &mut Rng) -> World {
    let doors = (0..rows * cols).map(|_| (random.bool(), random.u8(..100) < loops)).collect_vec();
    let is_blocked = |(row, col): (i64, i64)| {
        let (is_up, has_both) = doors[(row / 2 * cols + col / 2) as usize];
        match (row % 2 == 0, col % 2 == 0) {
            (true, false) => !(is_up || has_both || col == 1),
            (false, true) => is_up && !has_both && row > 1,
            (is_post, _) => is_post,
        }
    };
    let blocked = (0..rows).cartesian_product(0..cols).map(is_blocked).collect();
    World { size: [1, rows, cols], topology: Topology::Flat, blocked }
}

proptest! {
    #![proptest_config(effort(60))]

    #[test]
    fn layers_and_pairs_agree_with_petgraph(
        seed: u64,
        offsets in select(&PIECES[..]),
        loops in select(&[0, 1, 10, 100u8][..]),
    ) {
        let random = &mut Rng::with_seed(seed);
        let [rows, cols] = [(); 2].map(|()| random.i64(32..100));
        let world = maze([rows, cols], loops, random);
        let graph = world.graph(&offsets.map(|(row, col)| Move::Leap([0, row, col], Vec::new())));
        let is_blocked = |row: usize, col: usize| !world.is_open([0, row as i64, col as i64]);
        let grid = Grid::from_fn(rows as usize, cols as usize, is_blocked)?;
        let mut search = Search::new(&grid, Piece::from_offsets(offsets)?);
        for round in 0..6 {
            let starts = (0..1 + round % 3).map(|_| world.any_cell(random)).collect_vec();
            let nearest: HashMap<At, u64> =
                starts.iter().flat_map(|&start| graph.distances(start)).into_grouping_map().min();
            let from = || any(starts.iter().map(|&start| Point::of(start)));

            search.set_max_moves(None);
            search.set_occupied_goal(false);
            let layers: Vec<Vec<Point>> = search.layers(from())?.try_collect()?;
            let found = (0..).zip(&layers).flat_map(|(moves, it)| it.iter().map(move |cell| (cell.at(), moves)));
            prop_assert!(found.sorted().eq(nearest.clone().into_iter().sorted()));
            let sizes = layers.iter().map(|layer| layer.len() as u64).collect_vec();
            search.set_budget(Some(nearest.len() as u64));
            prop_assert_eq!(search.layer_sizes(from())?, sizes);
            if layers.len() > 1 {
                search.set_budget(Some(nearest.len() as u64 - 1));
                let refusal = search.layer_sizes(from()).map_err(|it| it.kind());
                prop_assert_eq!(refusal, Err(ErrorKind::BudgetSpent));
            }
            search.set_budget(None);

            for pair in 0..24 {
                let goals = (0..1 + pair % 4 / 3).map(|_| world.any_cell(random)).collect_vec();
                let may_be_occupied = pair % 2 == 1;
                let moves_to = |goal: &At| {
                    let origins = offsets.map(|(row, col)| [0, goal[1] - row, goal[2] - col]);
                    let entries = origins.into_iter().filter_map(|at| Some(nearest.get(&at)? + 1));
                    nearest.get(goal).copied().or(entries.min().filter(|_| may_be_occupied))
                };
                let moves = goals.iter().filter_map(moves_to).min();
                let limit = moves.filter(|_| pair % 3 == 0).map(|it| it.saturating_sub(random.u64(..2)));
                search.set_max_moves(limit);
                search.set_occupied_goal(may_be_occupied);
                let to = any(goals.iter().map(|&goal| Point::of(goal)));
                let expected = moves.filter(|&moves| limit.is_none_or(|limit| moves <= limit));
                prop_assert_eq!(search.distance(from(), to)?, expected, "{:?} to {:?}", starts, goals);
            }
        }
    }
}
