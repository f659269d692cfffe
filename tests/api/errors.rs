//! Bad input gets an error that says what is wrong.

use gridleap::ErrorKind::*;
use gridleap::knight::shortest_path;
use gridleap::{
    Board, Grid, Grid3, Hex, Indexer, Piece, Result, Search, Sparse, ValueGrid, Wrap, Wrapped,
    indexer,
};

use crate::assert_error;

#[test]
fn bad_boards() {
    assert_error(shortest_path([[0; 0]; 0], (0, 0), (0, 0)), InvalidBoard, "empty");
    assert_error(shortest_path([[0; 0]; 2], (0, 0), (0, 0)), InvalidBoard, "empty");
    assert_error(Grid::from_rows([&[0, 0][..], &[0]]), InvalidBoard, "row 1 has 1 cells");
    assert_error(Grid::from_rows([[0, 0], [0, 257]]), InvalidBoard, "(1,1) is 257");
    assert_error(Grid::from_rows([[-1]]), InvalidBoard, "is -1");
    assert_error(Grid::new(usize::MAX, usize::MAX), TooLarge, "2^32");
    assert_error(Grid::new(65_536, 65_537), TooLarge, "2^32");
    assert_error(Grid3::new(usize::MAX, 2, 2), TooLarge, "2^32");
    assert_error(Sparse::new(u64::MAX, 1), TooLarge, "limit");
    assert_error("ab\nc".parse::<ValueGrid<char>>(), InvalidBoard, "same length");
    assert_error(Wrapped::new(Sparse::endless(), Wrap::Torus), Unsupported, "endless");
    for layers in [0, 3] {
        assert_error(Grid3::from_sheet(Grid::new(4, 4).unwrap(), layers), InvalidBoard, "layers");
    }
}

#[test]
fn cells_off_the_board() -> Result<()> {
    let mut grid = Grid::new(3, 5)?;
    assert_error(grid.block((3, 0)), OffBoard, "(3,0) is off the board, which has 3 x 5");
    let mut search = Search::new(&grid, Piece::knight());
    assert_error(search.distance((0, 0), (0, -1)), OffBoard, "(0,-1)");
    assert_error(search.field((u128::MAX, 0)), OffBoard, "64 bits");
    assert_eq!(search.field((0, 0))?.get((u128::MAX, 0)), None);
    let cube = Grid3::new(2, 3, 4)?;
    assert_error(Search::new(&cube, Piece::king()).field((0, 3, 0)), OffBoard, "2 x 3 x 4");
    Ok(())
}

#[test]
fn bad_pieces() -> Result<()> {
    assert_error(Piece::leaper(0, 0), InvalidPiece, "zero");
    assert_error(Piece::leaper(1, Piece::MAX_LEAP + 1), InvalidPiece, "100000");
    assert_error(Piece::from_offsets([(i64::MIN, 0)]), InvalidPiece, "too long");
    assert_error(Piece::from_offsets([(0, 0); 0]), InvalidPiece, "no move");
    assert_error(Piece::wazir().limited_rider(0), InvalidPiece, "range");
    assert_error(Piece::rook().slider(), InvalidPiece, "plain leaps");
    let (hex, plane, vast) = (Hex::glinski(), Sparse::endless(), Sparse::new(1 << 40, 9)?);
    assert_error(Search::new(&hex, "N".parse::<Piece>()?).field((5, 5)), Unsupported, "hex");
    assert_error(Search::new(&plane, Piece::rook()).field((0, 0)), Unsupported, "R8");
    assert_error(
        Search::new(&vast, Piece::wazir().slider()?).field((0, 0)),
        Unsupported,
        "too long",
    );
    Ok(())
}

#[test]
fn bad_costs() -> Result<()> {
    let grid = Grid::new(1, 4)?;
    let mut search = Search::new(&grid, Piece::wazir());
    assert_error(search.cheapest((0, 0), (0, 3), |_, _| -1), InvalidCost, "costs -1");
    assert_error(search.cheapest((0, 0), (0, 3), |_, _| f32::NAN), InvalidCost, "NaN");
    assert_error(search.cheapest((0, 0), (0, 3), |_, _| f64::MAX), Overflow, "overflows");
    assert_error(search.cheapest((0, 0), (0, 3), |_, _| 86u8), Overflow, "overflows");
    assert_eq!(search.cheapest((0, 0), (0, 3), |_, _| 85u8)?.map(|found| found.1), Some(255));
    Ok(())
}

#[test]
fn a_spent_budget_is_never_no_route() -> Result<()> {
    let grid = Grid::new(200, 200)?;
    for piece in [Piece::knight(), Piece::rook().reflected(), Piece::leaper(1, 20)?] {
        let mut search = Search::new(&grid, piece).with_budget(10);
        assert_error(search.distance((0, 0), (199, 198)), BudgetSpent, "10 cells");
        assert_error(search.layer_sizes((0, 0)), BudgetSpent, "10 cells");
        assert_error(search.field((0, 0)), BudgetSpent, "10 cells");
        assert_error(search.cheapest((0, 0), (199, 198), |_, _| 1), BudgetSpent, "10 cells");
        search.set_budget(None);
        assert!(search.distance((0, 0), (199, 198))?.is_some());
    }
    Ok(())
}

#[test]
fn a_dense_board_needs_no_check_of_its_own() {
    struct Lane;

    impl Board for Lane {
        type Cell = usize;
        type Offset = usize;

        fn shift(&self, from: usize, by: usize) -> Option<usize> {
            Some(from + by)
        }

        fn is_open(&self, cell: usize) -> bool {
            cell < 8
        }

        fn dense(&self) -> Option<impl Indexer<usize>> {
            indexer(8, Some, |index| index).into()
        }
    }

    let mut search = Search::new(&Lane, [1, 3]);
    assert_eq!(search.distance(0, 7), Ok(Some(3)));
    assert_error(search.paths(9, 9), OffBoard, "(9) is off the board, which has 8 cells");
}
