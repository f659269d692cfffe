//! Occupied goals, against a plain search whose last move is made with that one goal unblocked.

use std::collections::HashMap;

use fastrand::Rng;
use gridleap::{
    Grid, Hex, HexLayout, Lattice, MoveSet, Piece, Point, Search, Sparse, Wrap, Wrapped, any,
};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::{Plain, effort};

fn check<B: Lattice<Cell = Point>>(make: impl Fn(&Grid) -> B, names: &[&str], random: &mut Rng) {
    let (rows, cols, percent) = (random.usize(7..45), random.usize(7..45), random.u8(..45));
    let grid = Grid::from_fn(rows, cols, |_, _| random.u8(..100) < percent).unwrap();
    let piece: Piece = names[random.usize(..names.len())].parse().unwrap();
    let mut anywhere = || Point::new(random.i64(0..rows as i64), random.i64(0..cols as i64));
    let (from, near) = (anywhere(), anywhere());
    let goals =
        [near, anywhere(), Point::new(from.row, near.col)][near.row as usize % 3..].to_vec();
    let mut grid = grid;
    grid.block(goals[0]).unwrap();
    let board = make(&grid);
    let field = Search::new(&board, Plain(&piece)).field(from).unwrap();
    let mut plain = Search::new(&board, Plain(&piece));
    // By goal: the cells from which a move lands on it.
    let mut origins = HashMap::new();
    for &goal in &goals {
        let mut opened = grid.clone();
        opened.unblock(goal).unwrap();
        let opened = make(&opened);
        origins.insert(
            goal,
            field.iter().filter(|&(at, _)| piece.moves(&opened, at).contains(&goal)).collect_vec(),
        );
    }
    let nearest = |goal: &Point| {
        if *goal == from { Some(0) } else { origins[goal].iter().map(|(_, moves)| moves + 1).min() }
    };
    let expected = goals.iter().filter_map(nearest).min();
    let lasts = origins.values().flatten().filter(|(_, moves)| Some(moves + 1) == expected);
    let count = lasts.map(|&(at, _)| plain.count::<u128>(from, at).unwrap()).sum::<u128>()
        + u128::from(expected == Some(0));

    let mut search = Search::new(&board, &piece).with_occupied_goal();
    assert_eq!(
        search.distance(from, any(&goals)),
        Ok(expected),
        "{piece} from {from} to {goals:?} on {grid:?}"
    );
    assert_eq!(search.count(from, any(&goals)), Ok(count));
    if board.dense().is_some() {
        assert_eq!(search.clone().filter(|_, _| true).distance(from, any(&goals)), Ok(expected));
    }
    let priced =
        search.clone().with_cell_costs(|_| 1).path(from, any(&goals)).unwrap().map(|found| found.0);
    let back = board.is_open(from).then(|| search.field_to(any(&goals)).unwrap().path(from));
    let routes = [
        search.path(from, any(&goals)).unwrap(),
        search.path_where(from, |at| goals.contains(&at)).unwrap(),
        priced,
    ];
    for route in routes.into_iter().chain(back) {
        assert_eq!(route.as_ref().map(|route| route.distance()), expected);
        for (a, b) in route.iter().flat_map(|route| route.moves()) {
            let is_last =
                origins.get(&b).is_some_and(|origins| origins.iter().any(|origin| origin.0 == a));
            assert!(is_last || piece.moves(&board, a).contains(&b));
        }
    }
}

fn sparse(grid: &Grid) -> Sparse {
    let mut sparse = Sparse::new(grid.rows() as u64, grid.cols() as u64).unwrap();
    let cells = iproduct!(0..grid.rows() as i64, 0..grid.cols() as i64).map(Point::from);
    cells
        .filter(|&cell| !gridleap::Board::is_open(grid, cell))
        .for_each(|cell| sparse.block(cell).unwrap());
    sparse
}

proptest! {
    #![proptest_config(effort(300))]

    #[test]
    fn occupied_goals(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let names = ["N", "W", "K", "nN", "R", "R3", "QN", "fhN", "octile", "pR", "gQ", "gryphon", "(1,17)W"];
        check(Grid::clone, &names, random);
        check(sparse, &names, random);
        check(|grid| Wrapped::new(grid.clone(), Wrap::Mobius).unwrap(), &names[..9], random);
        check(|grid| Hex::new(grid.clone(), HexLayout::OddQ), &["wazir", "knight", "king", "rook"], random);
    }
}

#[test]
fn an_occupied_goal_is_not_in_the_way_of_its_own_leap() -> gridleap::Result<()> {
    let piece: Piece = "rides (1,0); leaps via (0,2) to (0,2)".parse()?;
    let (mut grid, mut huge) = (Grid::new(8, 8)?, gridleap::Sparse::new(1 << 40, 1 << 40)?);
    grid.block((0, 2)).and(huge.block((0, 2)))?;
    assert_eq!(Search::new(&grid, &piece).with_occupied_goal().distance((0, 0), (0, 2))?, Some(1));
    assert_eq!(Search::new(&huge, &piece).with_occupied_goal().distance((0, 0), (0, 2))?, Some(1));
    Ok(())
}
