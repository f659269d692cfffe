//! The diameter, against published values and a flood from every cell.

use std::cell::Cell;

use gridleap::{
    Board, ErrorKind, Grid, Grid3, Hex, HexLayout, Lattice, MoveSet, Piece, Point, Result, Search,
    Sparse, Wrap, Wrapped, from_fn,
};

use crate::assert_error;
use crate::claims::{Portals, cells_of};

fn distance<B: Board>(board: &B, piece: impl MoveSet<B>) -> Option<u64> {
    Search::new(board, piece).diameter().unwrap().map(|it| it.distance())
}

#[test]
fn the_knight_has_its_published_diameters() -> Result<()> {
    // OEIS A232007.
    for (side, moves) in [(4, 5), (5, 4), (8, 6), (11, 8), (100, 67)] {
        assert_eq!(distance(&Grid::new(side, side)?, Piece::knight()), Some(moves));
    }
    Ok(())
}

fn cross_check<B: Lattice<Cell: Send + Sync> + Sync>(board: &B, piece: &Piece) -> Result<()> {
    if piece.check(board).is_err() {
        return Ok(());
    }
    let mut search = Search::new(board, piece);
    let open: Vec<_> = cells_of(board).into_iter().filter(|&cell| board.is_open(cell)).collect();
    let floods = open.iter().map(|&cell| search.layer_sizes(cell)).collect::<Result<Vec<_>>>()?;
    let found = search.diameter()?.unwrap();
    let deepest = floods.iter().map(|sizes| sizes.len() as u64 - 1).max();
    assert_eq!(Some(found.distance()), deepest, "{piece}");
    assert_eq!(search.distance(found.from(), found.to())?, deepest);
    assert!(board.is_open(found.from()) && board.is_open(found.to()));
    let reaches_all = |sizes: &Vec<u64>| sizes.iter().sum::<u64>() == open.len() as u64;
    assert_eq!(found.is_connected(), floods.iter().all(reaches_all));

    #[cfg(feature = "rayon")]
    {
        let (mut reports, open) = (Vec::new(), open.len() as u64);
        assert_eq!(search.par_diameter(|done, all| reports.push((done, all)))?, Some(found));
        assert!(reports.is_sorted() && reports.last() == Some(&(open, open)), "{reports:?}");
    }
    Ok(())
}

#[test]
fn bounds_never_hide_the_hardest_pair() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(16);
    let named = ["knight", "wazir", "king", "bishop", "crab", "nN", "fsW", "fhN", "FfW", "gQ"];
    let pieces = named.map(str::parse).into_iter().chain([Piece::wazir().slider()]);
    for piece in pieces.map(Result::unwrap) {
        for percent in [0, 10, 25, 35, 50] {
            let (rows, cols) = (2 * rng.usize(3..14), 2 * rng.usize(3..14));
            let grid = Grid::from_fn(rows, cols, |_, _| rng.u8(..100) < percent)?;
            cross_check(&grid, &piece)?;
            match rng.u8(..4) {
                0 => cross_check(&Wrapped::new(grid, Wrap::Klein)?, &piece)?,
                1 => cross_check(&Hex::new(grid, HexLayout::OddR), &piece)?,
                2 => cross_check(&Grid3::from_sheet(grid, 2)?, &piece)?,
                _ => cross_check(&Portals::new(grid, false), &piece)?,
            }
        }
    }
    cross_check(&Wrapped::new(Grid::new(20, 30)?, Wrap::Torus)?, &Piece::wazir())
}

#[test]
fn bounds_spare_most_floods() -> Result<()> {
    let grid = Grid::new(60, 60)?;
    let floods = |offsets: &[(i64, i64)], moves| {
        let calls = Cell::new(0);
        let piece = from_fn(|at: Point| {
            calls.set(calls.get() + 1);
            offsets.iter().map(move |&by| at + by)
        });
        assert_eq!(distance(&grid, piece), Some(moves));
        calls.get() / 3600
    };
    assert!(floods(&[(0, 1), (1, 0), (0, -1), (-1, 0)], 118) < 100);
    // No move can be taken back. A flood from each cell would make 930 of the whole board.
    assert!(floods(&[(0, 1), (1, 0)], 118) < 300);
    Ok(())
}

#[test]
fn boards_with_no_pair_and_limits() -> Result<()> {
    assert_eq!(distance(&Grid::from_rows([[1, 1]])?, Piece::king()), None);
    let islands = Grid::from_rows([[1, 0, 1, 0]])?;
    let alone = Search::new(&islands, Piece::king()).diameter()?.unwrap();
    assert_eq!((alone.distance(), alone.to(), alone.is_connected()), (0, alone.from(), false));

    let grid = Grid::new(20, 20)?;
    let mut search = Search::new(&grid, Piece::wazir()).with_max_moves(3);
    assert_eq!(search.diameter()?.map(|it| it.distance()), Some(38));
    assert_error(search.with_budget(10).diameter(), ErrorKind::BudgetSpent, "budget");
    let endless = Search::new(&Sparse::endless(), Piece::king()).diameter();
    assert_error(endless, ErrorKind::Unsupported, "endless");
    Ok(())
}
