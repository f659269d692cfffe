//! The guided searches against the plain queue, on boards of many tiles. A bound that is off by
//! one shows only rarely, so this takes many pairs: 100 a case.

use fastrand::Rng;
use gridleap::{Board, Grid, MoveSet, Piece, Point, Search, Sparse};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::{Plain, effort};

fn maze(rows: usize, cols: usize, random: &mut Rng) -> Grid {
    let width = random.usize(1..5);
    let pitch = width + random.usize(1..4);
    // Each room opens upwards or to the left, and a few open both ways.
    let doors = (0..rows * cols).map(|_| random.u8(..9)).collect_vec();
    let is_blocked = |row: usize, col: usize| {
        let door = doors[row / pitch * cols + col / pitch];
        match (row % pitch < pitch - width, col % pitch < pitch - width) {
            (true, false) => door < 4,
            (false, true) => door > 4,
            (is_post, _) => is_post,
        }
    };
    Grid::from_fn(rows, cols, is_blocked).unwrap()
}

pub fn board(random: &mut Rng) -> Grid {
    let (rows, cols) = (random.usize(20..260), random.usize(20..260));
    if random.u8(..4) == 0 {
        return maze(rows, cols, random);
    }
    let percent = [0, 1, 5, 10, 20, 30, 40, 50, 60, 70][random.usize(..10)];
    let mut grid = Grid::from_fn(rows, cols, |_, _| random.u32(..100) < percent).unwrap();
    for _ in 0..random.usize(..3) * random.usize(..8) {
        let (top, left, thickness) =
            (random.usize(..rows), random.usize(..cols), random.usize(1..6));
        let length = random.usize(..150);
        let (height, width) = if random.bool() { (thickness, length) } else { (length, thickness) };
        for cell in iproduct!(top..rows.min(top + height), left..cols.min(left + width)) {
            grid.block(cell).unwrap();
        }
    }
    grid
}

pub fn piece(random: &mut Rng) -> Piece {
    let named = [
        "N", "N", "N", "W", "K", "C", "Z", "nN", "nZ", "ffNbsN", "fhN", "FfW", "R3", "NC", "R",
        "BN", "NN", "(7,4)",
    ];
    if random.u8(..3) > 0 {
        return named[random.usize(..named.len())].parse().unwrap();
    }
    let (reach, count) = ([2, 3, 6][random.usize(..3)], random.usize(2..9));
    let offsets =
        std::iter::repeat_with(|| (random.i64(-reach..=reach), random.i64(-reach..=reach)));
    Piece::from_offsets(offsets.filter(|&by| by != (0, 0)).take(count)).unwrap()
}

fn check<B: Board<Cell = Point>>(board: &B, grid: &Grid, goals: usize, random: &mut Rng)
where
    Piece: MoveSet<B>,
{
    let piece = piece(random);
    let (mut search, mut plain) = (Search::new(board, &piece), Search::new(grid, Plain(&piece)));
    for _ in 0..2 {
        let anywhere = |random: &mut Rng| {
            Point::new(random.i64(0..grid.rows() as i64), random.i64(0..grid.cols() as i64))
        };
        let from = anywhere(random);
        let field = plain.field(from).unwrap();
        let reached = field.iter().map(|(cell, _)| cell).collect_vec();
        for pair in 0..goals {
            let to = if pair % 5 == 0 {
                anywhere(random)
            } else {
                reached[random.usize(..reached.len())]
            };
            // A limit at the distance or just under it is where a fence is tightest.
            let limit = field
                .get(to)
                .filter(|_| pair % 3 == 0)
                .map(|moves| moves.saturating_sub(random.u64(..2)));
            let expected = field.get(to).filter(|&moves| limit.is_none_or(|limit| moves <= limit));
            search.set_max_moves(limit);
            assert_eq!(search.distance(from, to), Ok(expected), "{piece} from {from} to {to}");
            let route = search.path(from, to).unwrap();
            assert_eq!(
                route.as_ref().map(|route| (route.start(), route.goal(), route.distance())),
                expected.map(|moves| (from, to, moves))
            );
            let is_legal = |(&from, to)| MoveSet::<Grid>::moves(&piece, grid, from).contains(to);
            assert!(
                route
                    .iter()
                    .all(|route| route.iter().tuple_windows::<(&Point, &Point)>().all(is_legal))
            );
        }
    }
}

proptest! {
    #![proptest_config(effort(300))]

    #[test]
    fn tiles_agree_with_the_queue(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let grid = board(random);
        check(&grid, &grid, 50, random);
    }
}

proptest! {
    #![proptest_config(effort(60))]

    #[test]
    fn sparse_boards_agree_with_the_queue(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let grid = board(random);
        let mut sparse = Sparse::new(grid.rows() as u64, grid.cols() as u64)?;
        let cells = iproduct!(0..grid.rows() as i64, 0..grid.cols() as i64).map(Point::from);
        cells.filter(|&cell| !grid.is_open(cell)).try_for_each(|cell| sparse.block(cell))?;
        check(&sparse, &grid, 10, random);
    }
}
