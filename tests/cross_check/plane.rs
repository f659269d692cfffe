//! The computed distance on the endless plane, against breadth-first search and known formulas.

use gridleap::{ErrorKind, Grid, Hex, HexLayout, Piece, Point, Search, Sparse};
use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{Plain, effort};

const FAR: i64 = 1_000_000_000_000_000_000;

fn leaps() -> impl Strategy<Value = Vec<Point>> {
    let leap = |reach: i64| (-reach..=reach, -reach..=reach).prop_map(Point::from);
    let collinear = (leap(2), vec(-3..=3i64, 1..4))
        .prop_map(|(unit, lengths)| lengths.into_iter().map(|length| unit * length).collect());
    prop_oneof![vec(leap(2), 1..7), vec(leap(6), 1..7), collinear]
}

proptest! {
    #![proptest_config(effort(150))]

    #[test]
    fn any_leaps_agree_with_a_search(leaps in leaps(), seed: u64) {
        // Some shortest route strays at most four leaps, so this margin makes the grid as good as endless.
        let (radius, centre) = (60, Point::new(90, 90));
        let field = Search::new(&Grid::new(181, 181)?, Plain(&leaps)).field(centre)?;
        let (plane, random) = (Sparse::endless(), &mut fastrand::Rng::with_seed(seed));
        let mut search = Search::new(&plane, &leaps);
        let near = iproduct!(-6..=6, -6..=6).map(Point::from);
        let anywhere = (0..100).map(|_| Point::new(random.i64(-radius..=radius), random.i64(-radius..=radius)));
        let along = iproduct!(&leaps, 1..10, [(0, 0), (0, 1), (1, 0)]).map(|(&leap, times, off)| leap * times + off);
        for to in near.chain(anywhere).chain(along) {
            prop_assert_eq!(search.distance((0, 0), to)?, field.get(centre + to), "to {}", to);
        }
        let to = Point::new(7, -12);
        let route = search.path((0, 0), to)?;
        prop_assert_eq!(route.as_ref().map(|route| route.distance()), field.get(centre + to));
        prop_assert!(route.iter().all(|route| route.goal() == to && route.windows(2).all(|pair| leaps.contains(&(pair[1] - pair[0])))));
    }

    /// Far beyond any search, a distance is still one more than the least of its neighbours'.
    #[test]
    fn far_distances_are_consistent(leaps in leaps(), amounts in vec(prop_oneof![0..3i64, 0..FAR / 40], 6)) {
        let plane = Sparse::endless();
        let mut search = Search::new(&plane, &leaps);
        let to = leaps.iter().zip(&amounts).fold(Point::new(0, 0), |sum, (&leap, &times)| sum + leap * times);
        let before = leaps.iter().filter_map(|&leap| search.distance((0, 0), to - leap).unwrap()).min();
        let expected = if to == Point::new(0, 0) { Some(0) } else { before.map(|moves| moves + 1) };
        prop_assert!(expected.is_some());
        prop_assert_eq!(search.distance((0, 0), to)?, expected);
    }

    #[test]
    fn the_knight_follows_its_formula(row in prop_oneof![-9..9i64, -FAR..FAR], col in prop_oneof![-9..9i64, -FAR..FAR]) {
        let (x, y) = (row.unsigned_abs(), col.unsigned_abs());
        let moves = x.max(y).div_ceil(2).max((x + y).div_ceil(3));
        let expected = match (x, y) {
            (0, 1) | (1, 0) => 3,
            (2, 2) => 4,
            _ => moves + (moves + x + y) % 2,
        };
        prop_assert_eq!(Search::new(&Sparse::endless(), Piece::knight()).distance((0, 0), (row, col))?, Some(expected));
    }

    #[test]
    fn obstacles_on_the_endless_plane(leaps in leaps(), walls in vec((-6..=6i64, -6..=6i64), 1..90), to in (-9..=9i64, -9..=9i64)) {
        let (mut plane, mut grid, centre) = (Sparse::endless(), Grid::new(161, 161)?, Point::new(80, 80));
        for wall in walls {
            plane.block(wall)?;
            grid.block(centre + wall)?;
        }
        let expected = Search::new(&grid, Plain(&leaps)).distance(centre, centre + to)?;
        match Search::new(&plane, &leaps).with_budget(50_000).distance((0, 0), to) {
            Ok(distance) => prop_assert_eq!(distance, expected),
            // A piece that keeps to a line may have endless room on both sides of a wall.
            Err(error) => prop_assert_eq!((error.kind(), expected), (ErrorKind::BudgetSpent, None)),
        }
    }
}

#[test]
fn offset_hexagons_are_computed_too() {
    for layout in [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ] {
        let (plane, grid) =
            (Hex::new(Sparse::endless(), layout), Hex::new(Grid::new(60, 60).unwrap(), layout));
        let field = Search::new(&grid, Plain(Piece::knight())).field((31, 31)).unwrap();
        let mut search = Search::new(&plane, Piece::knight());
        for (row, col) in iproduct!(-12..12, -12..12) {
            assert_eq!(search.distance((1, 1), (row, col)), Ok(field.get((row + 30, col + 30))));
        }
    }
}
