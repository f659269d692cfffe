//! The empty board's route, a rider's computed moves and the beam search, against the plain search.

use fastrand::Rng;
use gridleap::{
    Board, Grid, Grid3, Hex, HexLayout, Lattice, MoveSet, Piece, Point, Search, Sparse, Wrap,
    Wrapped, any,
};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::{Place, Plain, effort};

/// The same few obstacles, or many, on both kinds of sheet.
fn sheets(rows: usize, cols: usize, random: &mut Rng) -> (Grid, Sparse) {
    let (mut grid, mut sparse) =
        (Grid::new(rows, cols).unwrap(), Sparse::new(rows as u64, cols as u64).unwrap());
    for _ in 0..[0, 0, 3, rows * cols / 50, rows * cols / 4][random.usize(..5)] {
        let cell = (random.usize(..rows), random.usize(..cols));
        grid.block(cell).and(sparse.block(cell)).unwrap();
    }
    (grid, sparse)
}

fn check<C: Place>(
    dense: &impl Lattice<Cell = C>,
    sparse: &impl Lattice<Cell = C>,
    size: [usize; 3],
    piece: &Piece,
    random: &mut Rng,
) {
    let mut anywhere = || {
        C::of(size.map(|side| {
            [0, side - 1, random.usize(..side), random.usize(..side)][random.usize(..4)] as i64
        }))
    };
    let from = anywhere();
    let field = Search::new(dense, Plain(piece)).field(from).unwrap();
    let (mut on_grid, mut on_sparse) = (Search::new(dense, piece), Search::new(sparse, piece));
    for round in 0..12 {
        let goals = (0..1 + round % 4 / 3 * round).map(|_| anywhere()).collect_vec();
        let expected = goals.iter().filter_map(|goal| field.get(goal)).min();
        let distances =
            [on_grid.distance(from, any(&goals)), on_sparse.distance(from, any(&goals))];
        assert_eq!(
            distances,
            [Ok(expected), Ok(expected)],
            "{piece} from {from:?} to {goals:?} on {size:?}"
        );
        let limit = round as u64 % 5;
        assert_eq!(
            Search::new(sparse, piece)
                .with_occupied_goal()
                .with_max_moves(limit)
                .distance(from, any(&goals)),
            Search::new(dense, piece)
                .with_occupied_goal()
                .with_max_moves(limit)
                .distance(from, any(&goals)),
            "{piece} from {from:?} to {goals:?} on {size:?} within {limit}"
        );
        for route in
            [on_grid.path(from, any(&goals)).unwrap(), on_sparse.path(from, any(&goals)).unwrap()]
        {
            assert_eq!(route.as_ref().map(|route| route.distance()), expected);
            assert!(
                route.iter().all(|route| route.start() == from && goals.contains(&route.goal()))
            );
            let is_legal =
                |(from, to)| piece.moves(dense, from).contains(&to) && Board::is_open(dense, to);
            assert!(route.iter().flat_map(|route| route.moves()).all(is_legal));
        }
    }
}

fn piece(names: &[&str], depth: i64, random: &mut Rng) -> Piece {
    let count = random.usize(3..10);
    let offsets = std::iter::repeat_with(|| {
        (random.i64(-depth..=depth), random.i64(-3..=3), random.i64(-3..=3))
    });
    let offsets = offsets.filter(|&by| by != (0, 0, 0)).take(count).collect_vec();
    match random.u8(..3) {
        0 if depth > 0 => Piece::from_offsets3(offsets).unwrap(),
        0 => Piece::from_offsets(offsets.iter().map(|by| Point::new(by.1, by.2))).unwrap(),
        _ => names[random.usize(..names.len())].parse().unwrap(),
    }
}

const CHESS: [&str; 3] = ["knight", "king", "wazir"];
const RIDERS: [&str; 3] = ["rook", "queen", "bishop"];
const FAIRY_RIDERS: [&str; 9] = ["R", "Q", "B", "NN", "RnN", "RDD", "fRbD", "BW3", "fsR2049bB"];
const LAYOUTS: [HexLayout; 5] =
    [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ, HexLayout::Axial];

fn rider(names: &[&str], random: &mut Rng) -> Piece {
    names[random.usize(..names.len())].parse().unwrap()
}

/// Checks riders on squares and on hexagons.
fn check_riders(grid: Grid, sparse: Sparse, random: &mut Rng) {
    let (size, layout) = ([1, grid.rows(), grid.cols()], LAYOUTS[random.usize(..5)]);
    check(&grid, &sparse, size, &rider(&FAIRY_RIDERS, random), random);
    let (grid, sparse) = (Hex::new(grid, layout), Hex::new(sparse, layout));
    check(&grid, &sparse, size, &rider(&RIDERS, random), random);
}

proptest! {
    #![proptest_config(effort(60))]

    #[test]
    fn wrapped_boards(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols) = (random.usize(2..90), random.usize(2..90));
        let ((grid, sparse), wrap) = (sheets(rows, cols, random), [Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein][random.usize(..4)]);
        let piece = piece(&["N", "K", "C", "nN", "R3", "fhN"], 0, random);
        check(&Wrapped::new(grid, wrap)?, &Wrapped::new(sparse, wrap)?, [1, rows, cols], &piece, random);
    }

    #[test]
    fn hexagons(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols, layout) = (2 * random.usize(1..60), 2 * random.usize(1..60), LAYOUTS[random.usize(..5)]);
        let ((grid, sparse), piece) = (sheets(rows, cols, random), piece(&CHESS, 0, random));
        let (grid, sparse) = (Hex::new(grid, layout), Hex::new(sparse, layout));
        check(&grid, &sparse, [1, rows, cols], &piece, random);
        check(&Wrapped::new(grid, Wrap::Torus)?, &Wrapped::new(sparse, Wrap::Torus)?, [1, rows, cols], &piece, random);
    }

    #[test]
    fn riders_in_a_walled_corner_of_a_huge_board(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols) = (random.usize(1..40), random.usize(1..40));
        let ((grid, _), mut huge) = (sheets(rows, cols, random), Sparse::new(1 << 40, 1 << 40)?);
        for cell in iproduct!(0..rows as i64 + 3, 0..cols as i64 + 3).map(Point::from) {
            if !grid.is_open(cell) {
                huge.block(cell)?;
            }
        }
        check_riders(grid, huge, random);
    }

    #[test]
    fn cubes(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let size @ [layers, rows, cols] = [(); 3].map(|()| random.usize(1..24));
        let ((grid, sparse), piece) = (sheets(layers * rows, cols, random), piece(&CHESS, 2, random));
        check(&Grid3::from_sheet(grid, layers as u64)?, &Grid3::from_sheet(sparse, layers as u64)?, size, &piece, random);
    }
}

proptest! {
    #![proptest_config(effort(8))]

    #[test]
    fn riders_on_long_lanes(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (width, length) = (random.usize(1..5), random.usize(2049..2100));
        let (rows, cols) = if random.bool() { (width, length) } else { (length, width) };
        let (grid, sparse) = sheets(rows, cols, random);
        check_riders(grid, sparse, random);
        let (grid, sparse) = sheets(2 * width, length, random);
        let (grid, sparse) = (Grid3::from_sheet(grid, 2)?, Grid3::from_sheet(sparse, 2)?);
        check(&grid, &sparse, [2, width, length], &rider(&RIDERS, random), random);
    }
}

/// Far pairs against a plain BFS, with no limit and with limits on either side of the distance.
fn check_far_pairs(board: &impl Lattice<Cell = Point>, side: i64, piece: &Piece, random: &mut Rng) {
    let from = Point::new(random.i64(0..side), random.i64(0..20));
    let field = Search::new(board, Plain(piece)).field(from).unwrap();
    let mut search = Search::new(board, piece);
    for _ in 0..20 {
        let goal = Point::new(random.i64(0..side), side - random.i64(1..40));
        let distance = field.get(goal);
        for limit in [None, distance, distance.map(|moves| moves - 1)] {
            search.set_max_moves(limit);
            let expected = distance.filter(|&moves| limit.is_none_or(|limit| moves <= limit));
            assert_eq!(search.distance(from, goal), Ok(expected), "{piece} to {goal:?}");
            let route = search.path(from, goal).unwrap();
            let summary = route.as_ref().map(|it| (it.start(), it.goal(), it.distance()));
            assert_eq!(summary, expected.map(|moves| (from, goal, moves)));
            let is_legal = |(from, to)| piece.moves(board, from).contains(&to);
            assert!(route.iter().flat_map(|route| route.moves()).all(is_legal));
        }
    }
}

proptest! {
    #![proptest_config(effort(12))]

    #[test]
    fn pairs_far_enough_for_a_beam_search(seed: u64, percent in 0..35u8, block in 1..12usize) {
        const SIDE: usize = 300;
        let random = &mut Rng::with_seed(seed);
        let is_blocked = |row: usize, col: usize| {
            Rng::with_seed(seed ^ (row / block * SIDE + col / block) as u64).u8(..100) < percent
        };
        let grid = Grid::from_fn(SIDE, SIDE, is_blocked)?;
        check_far_pairs(&grid, SIDE as i64, &piece(&["N", "K", "W", "nN", "R3"], 0, random), random);
        let hexagons = Hex::new(grid, LAYOUTS[random.usize(..5)]);
        check_far_pairs(&hexagons, SIDE as i64, &piece(&CHESS, 0, random), random);
    }
}
