//! Boards for units larger than a cell.

use gridleap::{
    Board, ErrorKind, Grid, Piece, Point, Result, Search, Sheet, Sparse, ValueGrid, Wrap, Wrapped,
};
use itertools::iproduct;

use crate::assert_error;

/// Asserts that a cell is open for the unit just where each of the unit's cells is.
fn assert_fits<B: Board<Cell = Point, Offset = Point>>(
    board: &B,
    for_unit: &B,
    (rows, cols): (u64, u64),
) {
    for at in iproduct!(-6..12, -6..12).map(Point::from) {
        let is_free = |by| board.shift(at, Point::from(by)).is_some_and(|to| board.is_open(to));
        let fits = board.is_open(at) && iproduct!(0..rows as i64, 0..cols as i64).all(is_free);
        assert_eq!(for_unit.is_open(at), fits, "{rows} x {cols} at {at}");
    }
}

#[test]
fn a_unit_fits_where_all_its_cells_do() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (height, width) = (rng.u64(1..10), rng.u64(1..10));
        let unit @ (rows, cols) = (rng.u64(1..=height), rng.u64(1..=width));
        let rarity = rng.u8(2..40);
        let values = ValueGrid::from_fn(height as usize, width as usize, |_, _| rng.u8(..rarity))?
            .block_where(|value| value == 0);
        let (mut sparse, mut plane) = (Sparse::new(height, width)?, Sparse::endless());
        for at in values.find(0) {
            sparse.block(at)?;
            plane.block(at)?;
        }
        macro_rules! check {
            ($($board:expr),+) => {$(
                let board = $board;
                assert_fits(&board, &board.for_footprint(rows, cols)?, unit);
            )+};
        }
        check!(values.grid().clone(), values.clone(), sparse.clone(), plane);
        for wrap in [Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein] {
            check!(
                Wrapped::new(values.grid().clone(), wrap)?,
                Wrapped::new(values.clone(), wrap)?,
                Wrapped::new(sparse.clone(), wrap)?
            );
        }
        assert!(values.for_footprint(rows, cols)?.iter().eq(values.iter()));
    }
    Ok(())
}

#[test]
fn a_wide_unit_goes_round_a_narrow_gap() -> Result<()> {
    let mut plane = Sparse::endless();
    plane.block((5, 0))?;
    plane.block((5, 2))?;
    let distance = |board| Search::new(&board, Piece::wazir()).distance((0, 1), (9, 1));
    assert_eq!((distance(plane.for_footprint(2, 2)?)?, distance(plane)?), (Some(13), Some(9)));
    Ok(())
}

#[test]
fn a_huge_board_ends_where_the_unit_fits_last() -> Result<()> {
    let huge = Sparse::new(1 << 60, 1 << 60)?;
    assert_eq!(huge.for_footprint(2, 1 << 60)?.size(), Some(((1 << 60) - 1, 1)));
    let torus = Wrapped::new(huge, Wrap::Torus)?;
    assert_eq!(torus.for_footprint(3, 3)?, torus);
    Ok(())
}

#[test]
fn a_footprint_past_a_limit_is_refused() -> Result<()> {
    let grid = Grid::new(3, 4)?;
    assert_error(grid.for_footprint(0, 1), ErrorKind::InvalidBoard, "0 x 1 is empty");
    assert_error(grid.for_footprint(1, u64::MAX), ErrorKind::InvalidBoard, "board of 3 x 4");
    let mut plane = Sparse::endless();
    plane.block((0, 0))?;
    assert_error(plane.for_footprint(u64::MAX, 1), ErrorKind::TooLarge, "10000000");
    let strip = Wrapped::new(Sparse::new(4, 1 << 60)?, Wrap::Mobius)?;
    assert_error(strip.for_footprint(2, 2), ErrorKind::TooLarge, "10000000");
    Ok(())
}
