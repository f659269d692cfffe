//! Very far, very long and very large.

use gridleap::{
    Board, ErrorKind, Grid, Grid3, Hex, HexLayout, Lattice, MoveSet, NoRoute, Piece, Point, Point3,
    Result, Search, Sparse, Wrap, Wrapped,
};
use itertools::iproduct;

use crate::assert_error;

const MOST: i64 = Sparse::MAX_COORDINATE as i64;
const EXTREMES: [i64; 9] = [i64::MIN, -MOST - 1, -MOST, -1, 0, 1, MOST - 1, MOST, i64::MAX];

/// Tests run with overflow checks. Whatever is not refused must lead to cells on the board.
fn try_extremes<B: Lattice<Offset = <B as Board>::Cell>>(board: &B, cell: fn(Point) -> B::Cell) {
    let cells: Vec<_> = iproduct!(EXTREMES, EXTREMES).map(Point::from).map(cell).collect();
    let mut knight = Search::new(board, Piece::knight()).with_budget(50);
    for (&from, &to) in iproduct!(&cells, &cells) {
        assert!(Piece::knight().moves(board, from).all(|landing| board.is_open(landing)));
        assert!(board.shift(from, to).is_none_or(|landing| board.is_open(landing)));
        let is_off_board = board.check(from).and(board.check(to)).is_err();
        for answer in
            [knight.distance(from, to), Search::new(board, [to]).with_budget(9).distance(from, to)]
        {
            assert_eq!(
                answer.is_err_and(|error| error.kind() == ErrorKind::OffBoard),
                is_off_board
            );
        }
    }
}

#[test]
fn no_coordinate_overflows() -> Result<()> {
    let vast = || Sparse::new(MOST as u64, MOST as u64);
    try_extremes(&Grid::new(3, 3)?, |cell| cell);
    try_extremes(&Sparse::endless(), |cell| cell);
    try_extremes(&vast()?, |cell| cell);
    for wrap in [Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein] {
        try_extremes(&Wrapped::new(vast()?, wrap)?, |cell| cell);
    }
    for layout in [HexLayout::OddR, HexLayout::EvenQ, HexLayout::Axial] {
        try_extremes(&Hex::new(Sparse::endless(), layout), |cell| cell);
        try_extremes(&Hex::new(Grid::new(3, 3)?, layout), |cell| cell);
    }
    try_extremes(&Grid3::from_sheet(vast()?, 2)?, |Point { row, col }| Point3::new(row, col, row));
    Ok(())
}

#[test]
fn the_plane_is_computed_for_long_leaps_too() -> Result<()> {
    let plane = Sparse::endless();
    // Each pair of leaps (100, 99) and (100, -99) goes 200 down, and nothing goes faster.
    let mut search = Search::new(&plane, Piece::leaper(100, 99)?);
    assert_eq!(search.distance((0, 0), (10i64.pow(18), 0))?, Some(10u64.pow(16)));
    let mut wazir = Search::new(&plane, Piece::wazir());
    assert_eq!(wazir.distance((-MOST, -MOST), (MOST, MOST))?, Some(4 * MOST as u64));
    assert_error(wazir.path((0, 0), (MOST, 0)), ErrorKind::BudgetSpent, "budget");
    let mut ferz_and_left = Search::new(&plane, [(1, 1), (0, -1)]);
    assert_error(
        ferz_and_left.distance((-MOST, MOST), (MOST, -MOST)),
        ErrorKind::Overflow,
        "64 bits",
    );
    Ok(())
}

#[test]
fn detours_at_both_ends_cost_only_the_length_of_the_route() -> Result<()> {
    let (mut plane, far) = (Sparse::endless(), Point::new(20_000, 30_000));
    for wall in [(1, 0), (0, 1), (1, -1), (-1, 1)] {
        plane.block(wall)?;
        plane.block(far - wall)?;
    }
    let mut search = Search::new(&plane, Piece::wazir()).with_budget(60_000);
    assert_eq!(search.distance((0, 0), far)?, Some(50_000 + 4 + 4));
    Ok(())
}

#[test]
fn no_route_is_proved_on_the_endless_plane() -> Result<()> {
    let (mut plane, far) = (Sparse::endless(), Point::new(MOST - 9, 0));
    [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().try_for_each(|by| plane.block(far + by))?;
    let why = |piece: &str, from: Point, to: Point| {
        Search::new(&plane, piece.parse::<Piece>()?).why_no_route(from, to)
    };
    let origin = Point::default();
    assert_eq!(why("camel", origin, Point::new(0, 1))?, Some(NoRoute::NeverReached));
    assert_eq!(why("fhN", origin, far)?, Some(NoRoute::NeverReached));
    assert!(matches!(why("W", origin, far)?, Some(NoRoute::GoalShutIn { cells: 1, .. })));
    assert!(matches!(why("W", far, origin)?, Some(NoRoute::StartShutIn { cells: 1, .. })));
    assert_eq!(Search::new(&plane, Piece::wazir()).cheapest(origin, far, |_, _| 1)?, None);
    Ok(())
}

#[test]
fn long_routes_need_no_deep_stack() {
    let check = || -> Result<()> {
        let (lane, goal) = (Grid::new(1, 100_001)?, (0, 100_000));
        // The rider that only goes back must not be traced along the whole lane at every step.
        for piece in [Piece::wazir(), "rW".parse()?, "lRrW".parse()?] {
            let mut search = Search::new(&lane, piece);
            assert_eq!(search.path((0, 0), goal)?.map(|route| route.distance()), Some(100_000));
            assert_eq!(search.field((0, 0))?.path(goal).map(|route| route.len()), Some(100_001));
            assert_eq!(search.regions()?.sizes().iter().sum::<u64>(), 100_001);
        }
        assert_eq!(Search::new(&lane, Piece::wazir()).paths((0, 0), goal)?.count(), 1);
        Ok(())
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(()));
}

#[test]
fn a_field_holds_distances_far_apart_in_one_tile() -> Result<()> {
    let hairpin = Grid::from_fn(3, 1000, |row, col| row == 1 && col < 999)?;
    let field = Search::new(&hairpin, Piece::wazir()).field((0, 0))?;
    assert!(
        (0..1000)
            .all(|col| (field.get((0, col)), field.get((2, col))) == (Some(col), Some(2000 - col)))
    );
    Ok(())
}

#[test]
fn offsets_do_not_saturate_into_a_route() {
    let plane = Sparse::endless();
    let mut search = Search::new(&plane, [(0, i64::MIN), (0, i64::MAX)]).with_max_moves(2);
    assert_eq!(search.distance((0, 0), (0, -5)), Ok(None));
    assert_eq!(search.distance((0, 0), (0, -1)), Ok(Some(2)));
}

#[test]
fn long_moves_on_the_plane_obey_the_budget() -> Result<()> {
    let plane = Sparse::endless();
    assert_eq!(
        Search::new(&plane, "R1000".parse::<Piece>()?).distance((0, 0), (500, 501))?,
        Some(2)
    );
    let mut search = Search::new(&plane, Piece::leaper(2000, 1999)?).with_budget(100);
    assert_error(search.distance((0, 0), (0, 1)), ErrorKind::BudgetSpent, "100 cells");
    Ok(())
}

#[test]
fn a_filter_cannot_hide_an_endless_scan_from_the_budget() -> Result<()> {
    let vast = Sparse::new(1 << 40, 1 << 40)?;
    let mut search = Search::new(&vast, Piece::rook()).filter(|_, to| to.row < 8 && to.col < 8);
    assert_error(search.distance((0, 0), (1, 1)), ErrorKind::Unsupported, "R8");
    let pair = (Piece::rook(), gridleap::from_fn(|at: gridleap::Point| [at + (1, 1)]));
    let mut search = Search::new(&vast, &pair).filter(|_, to| to.row < 8 && to.col < 8);
    assert_error(search.distance((0, 0), (9, 9)), ErrorKind::Unsupported, "R8");
    let small = Sparse::new(8, 8)?;
    assert_eq!(Search::new(&small, &pair).filter(|_, _| true).distance((0, 0), (1, 7))?, Some(2));
    Ok(())
}
