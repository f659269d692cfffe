//! Searches with a state, against petgraph on the graph of cells and states.

use fastrand::Rng;
use gridleap::{Board, Grid, MoveSet, Piece, Point, Search, StateCell, any_state};
use petgraph::algo::dijkstra;
use petgraph::graphmap::DiGraphMap;
use proptest::prelude::*;

use crate::{Plain, effort};

type At = StateCell<Point, u16>;

const PIECES: [&str; 9] = ["W", "W", "K", "N", "(15,1)", "(16,1)", "NCZFWAD", "nN", "R"];

fn dice(seed: u64, state: u16, from: Point, to: Point) -> Rng {
    let parts = [state.into(), from.row, from.col, to.row, to.col];
    Rng::with_seed(parts.iter().fold(seed, |seed, &part| seed.rotate_left(10) ^ part as u64))
}

proptest! {
    #![proptest_config(effort(100))]

    #[test]
    fn states_agree_with_petgraph(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols, percent) = (random.usize(1..20), random.usize(1..36), random.u8(..40));
        let grid = Grid::from_fn(rows, cols, |_, _| random.u8(..100) < percent)?;
        let piece: Piece = PIECES[random.usize(..PIECES.len())].parse()?;
        let states = random.u16(1..6);
        // Most moves lead to one state, and a few to more than are taken in a batch.
        let update = |state, from, to| {
            let mut dice = dice(seed, state, from, to);
            let count = [0, 2, 70].get(dice.usize(..100).min(dice.usize(..100))).unwrap_or(&1);
            Vec::from_iter((0..*count).map(|_| dice.u16(..states)))
        };
        let cost = |from: At, to: At| dice(seed, to.state, from.cell, to.cell).u32(1..4).pow(5);
        let mut anywhere = || Point::new(random.i64(0..rows as i64), random.i64(0..cols as i64));
        let start = At { cell: anywhere(), state: 0 };

        let (mut graph, mut waiting) = (DiGraphMap::<At, u32>::new(), vec![start]);
        graph.add_node(start);
        while let Some(from) = waiting.pop() {
            for cell in piece.moves(&grid, from.cell).filter(|&to| grid.is_open(to)) {
                for to in update(from.state, from.cell, cell).into_iter().map(|state| At { cell, state }) {
                    waiting.extend((!graph.contains_node(to)).then_some(to));
                    graph.add_edge(from, to, cost(from, to));
                }
            }
        }
        let moves = dijkstra(&graph, start, None, |_| 1u64);
        let costs = dijkstra(&graph, start, None, |(_, _, &cost)| cost);

        let mut search = Search::new(&grid, &piece).carry_many(update);
        let mut priced = search.clone().with_move_costs(cost);
        let mut plain = Search::new(&grid, Plain(&piece)).carry_many(update).with_move_costs(cost);
        let (field, priced_field) = (search.field(start)?, priced.field(start)?);
        assert_eq!((field.iter().count(), priced_field.iter().count()), (moves.len(), moves.len()));
        assert!(field.iter().all(|(at, distance)| moves[&at] == distance));
        assert!(priced_field.iter().all(|(at, total)| costs[&at] == total));
        for goal in [(); 4].map(|()| anywhere()) {
            let ends = || (0..states).map(|state| At { cell: goal, state });
            let fewest = ends().filter_map(|at| moves.get(&at).copied()).min();
            let least = ends().filter_map(|at| costs.get(&at).copied()).min();
            assert_eq!(search.distance(start, any_state(goal))?, fewest);
            assert_eq!(priced.cost(start, any_state(goal))?, least);
            assert_eq!(
                priced.count::<u128>(start, any_state(goal)),
                plain.count::<u128>(start, any_state(goal))
            );
        }
    }
}
