//! Far pairs across seams, in cubes, with filters and by length, against the plain searches.

use fastrand::Rng;
use gridleap::{
    Board, Grid, Grid3, Hex, HexLayout, MoveSet, Piece, Point, Point3, Route, Search, Wrap,
    Wrapped, any,
};
use itertools::Itertools;
use proptest::prelude::*;

use crate::guided::{board, piece};
use crate::{Place, Plain, effort};

const WRAPS: [Wrap; 4] = [Wrap::Torus, Wrap::Cylinder, Wrap::Mobius, Wrap::Klein];

fn named(names: &[&str], random: &mut Rng) -> Piece {
    names[random.usize(..names.len())].parse().unwrap()
}

fn anywhere<C: Place>(size: [usize; 3], random: &mut Rng) -> C {
    C::of(size.map(|side| random.i64(0..side as i64)))
}

fn assert_legal<B: Board>(board: &B, piece: &impl MoveSet<B>, route: &Route<B::Cell>) {
    assert!(route.moves().all(|(from, to)| piece.moves(board, from).contains(&to)), "{route:?}");
}

/// Every fifth move or so is dropped if the piece `is_filtered`.
fn check<B: Board<Cell: Place>>(
    board: &B,
    size: [usize; 3],
    piece: &(impl MoveSet<B> + std::fmt::Debug),
    is_filtered: bool,
    random: &mut Rng,
) {
    let keeps = |from: B::Cell, to: B::Cell| {
        let seed = from.at().iter().chain(&to.at()).fold(0, |seed, &axis| seed << 10 | axis as u64);
        !is_filtered || Rng::with_seed(seed).u8(..5) > 0
    };
    let starts = (0..1 + random.usize(..4) / 3).map(|_| anywhere(size, random));
    let starts: Vec<B::Cell> = starts.collect();
    let field = Search::new(board, Plain(piece)).filter(keeps).field(any(&starts)).unwrap();
    let mut search = Search::new(board, piece);
    let mut filtered = Search::new(board, piece).filter(keeps);
    for pair in 0..20 {
        let goals: Vec<B::Cell> = (0..1 + pair % 4 / 3).map(|_| anywhere(size, random)).collect();
        let moves = goals.iter().filter_map(|&goal| field.get(goal)).min();
        let limit = moves.filter(|_| pair % 3 == 0).map(|it| it.saturating_sub(random.u64(..2)));
        let expected = moves.filter(|&moves| limit.is_none_or(|limit| moves <= limit));
        search.set_max_moves(limit);
        filtered.set_max_moves(limit);
        let (from, to) = (|| any(&starts), || any(&goals));
        let (distance, route) = match is_filtered {
            true => (filtered.distance(from(), to()), filtered.path(from(), to()).unwrap()),
            false => (search.distance(from(), to()), search.path(from(), to()).unwrap()),
        };
        assert_eq!(distance, Ok(expected), "{piece:?} from {starts:?} to {goals:?}");
        assert_eq!(route.as_ref().map(Route::distance), expected);
        if let Some(route) = route {
            assert!(starts.contains(&route.start()) && goals.contains(&route.goal()));
            assert!(route.moves().all(|(from, to)| keeps(from, to)));
            assert_legal(board, piece, &route);
        }
    }
}

fn check_lengths<B: Board<Cell = Point>>(board: &B, grid: &Grid, piece: &Piece, random: &mut Rng)
where
    Piece: MoveSet<B>,
{
    let size = [1, grid.rows(), grid.cols()];
    let (from, mut search) =
        (anywhere::<Point>(size, random), Search::new(board, piece).with_length_costs());
    // A field has no goal to head for, and so is Dijkstra's search.
    let field = search.field(from).unwrap();
    for _ in 0..20 {
        let to = anywhere::<Point>(size, random);
        let found = search.path(from, to).unwrap();
        assert_eq!(search.cost(from, to), Ok(found.as_ref().map(|found| found.1)));
        assert_eq!(found.is_some(), field.get(to).is_some(), "{piece} from {from} to {to}");
        if let Some(((route, length), expected)) = found.zip(field.get(to)) {
            assert!((length - expected).abs() < 1e-9, "{piece} from {from} to {to}");
            assert_eq!((route.start(), route.goal()), (from, to));
            assert_eq!(route.distance(), field.path(to).unwrap().distance());
            assert_legal(board, piece, &route);
        }
    }
}

#[test]
fn a_route_may_cross_a_seam_twice() -> gridleap::Result<()> {
    let mut random = Rng::with_seed(2);
    let grid = Grid::from_fn(120, 100, |_, col| random.u8(..5) == 0 && col % 85 != 5)?;
    let (board, piece) = (Wrapped::new(grid, Wrap::Cylinder)?, [(0, -1), (0, 1), (1, 1)]);
    let mut search = Search::new(&board, piece).with_max_moves(115);
    let field = Search::new(&board, Plain(piece)).with_max_moves(115).field((5, 90))?;
    assert_eq!(field.get((80, 5)), Some(115));
    for row in 0..120 {
        assert_eq!(search.distance((5, 90), (row, 5))?, field.get((row, 5)));
    }
    Ok(())
}

proptest! {
    #![proptest_config(effort(150))]

    #[test]
    fn seams_agree_with_the_queue(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (grid, wrap) = (board(random), WRAPS[random.usize(..6) % 4]);
        let (size, is_filtered) = ([1, grid.rows(), grid.cols()], random.u8(..5) == 0);
        check(&Wrapped::new(grid, wrap)?, size, &piece(random), is_filtered, random);
    }

    #[test]
    fn hexagons_agree_with_the_queue(seed: u64) {
        use HexLayout::{Axial, EvenQ, EvenR, OddQ, OddR};
        let random = &mut Rng::with_seed(seed);
        let (grid, piece) = (board(random), named(&["wazir", "wazir", "knight", "king"], random));
        let (size, is_filtered) = ([1, grid.rows(), grid.cols()], random.u8(..5) == 0);
        let hexagons = Hex::new(grid, [Axial, OddR, EvenR, OddQ, EvenQ][random.usize(..5)]);
        match Wrapped::new(hexagons.clone(), WRAPS[random.usize(..3)]) {
            Ok(wrapped) => check(&wrapped, size, &piece, is_filtered, random),
            Err(_) => check(&hexagons, size, &piece, is_filtered, random),
        }
    }

    #[test]
    fn far_pairs_among_few_obstacles_agree_with_the_queue(seed: u64) {
        use HexLayout::{Axial, EvenQ, EvenR, OddQ, OddR};
        let random = &mut Rng::with_seed(seed);
        let (size @ [_, rows, cols], percent) = ([1, 2 * random.usize(8..90), 2 * random.usize(8..90)], random.u8(10..28));
        let grid = Grid::from_fn(rows, cols, |_, _| random.u8(..100) < percent)?;
        let offsets = [(); 9].map(|()| (random.i64(-2..=2), random.i64(-2..=2)));
        let piece = match random.bool() {
            true => named(&["wazir", "knight", "king"], random),
            false => Piece::from_offsets(offsets.into_iter().filter(|&by| by != (0, 0)))?,
        };
        let hexagons = Hex::new(grid.clone(), [Axial, OddR, EvenR, OddQ, EvenQ][random.usize(..5)]);
        match random.usize(..8) {
            wrap @ ..4 => check(&Wrapped::new(grid, WRAPS[wrap])?, size, &piece, false, random),
            wrap @ ..6 => check(&Wrapped::new(hexagons, WRAPS[wrap - 4])?, size, &piece, false, random),
            6 => check(&hexagons, size, &piece, false, random),
            _ => check(&grid, size, &piece, false, random),
        }
    }

    #[test]
    fn filters_agree_with_the_queue(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let grid = board(random);
        check(&grid, [1, grid.rows(), grid.cols()], &piece(random), true, random);
    }

    #[test]
    fn long_slides_end_where_a_walk_does(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (size @ [_, rows, cols], one_in) = ([1, random.usize(1..80), random.usize(1..80)], random.u8(2..60));
        let grid = Grid::from_fn(rows, cols, |_, _| random.u8(..one_in) == 0)?;
        let (slider, start) = (Piece::wazir().slider()?, anywhere::<Point>(size, random));
        let walked = gridleap::from_fn(|from| Vec::from_iter(slider.moves(&grid, from)));
        assert_eq!(Search::new(&grid, &slider).layer_sizes(start)?, Search::new(&grid, walked).layer_sizes(start)?);
    }

    #[test]
    fn cubes_agree_with_the_queue(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (size @ [layers, rows, cols], percent) = ([(); 3].map(|()| random.usize(2..45)), random.u8(..60));
        let sheet = Grid::from_fn(layers * rows, cols, |_, _| random.u8(..100) < percent)?;
        let (cube, is_filtered) = (Grid3::from_sheet(sheet, layers as u64)?, random.u8(..5) == 0);
        if random.u8(..4) > 0 {
            check(&cube, size, &named(&["wazir", "wazir", "knight", "king"], random), is_filtered, random);
        } else {
            let leaps = [(); 9].map(|()| Point3::of([(); 3].map(|()| random.i64(-2..=2))));
            check(&cube, size, &leaps, is_filtered, random);
        }
    }

    #[test]
    fn jump_points_agree_with_dijkstra(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols, percent) = (random.usize(1..40), random.usize(1..40), random.u8(..45));
        let small = Grid::from_fn(rows, cols, |_, _| random.u8(..100) < percent)?;
        for grid in [small, board(random)] {
            let piece = named(&["octile", "octile", "king", "king", "wazir", "knight"], random);
            match WRAPS.get(random.usize(..8)) {
                Some(&wrap) => check_lengths(&Wrapped::new(grid.clone(), wrap)?, &grid, &piece, random),
                None => check_lengths(&grid, &grid, &piece, random),
            }
        }
    }
}
