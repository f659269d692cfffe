//! Maps that change, fields as arrays, and walks of an exact length.

use gridleap::ErrorKind::{BudgetSpent, InvalidBoard, OffBoard, Overflow, TooLarge, Unsupported};
use gridleap::{CountWalks, Grid, Grid3, MoveSet, Piece, Point, Result, Search, Sparse, any};
use num_bigint::BigUint;

use crate::assert_error;

#[test]
fn a_search_may_own_its_board() -> Result<()> {
    let mut search = Search::new(Grid::new(3, 3)?, Piece::knight());
    assert_eq!(search.distance([2, 0], [2, 2])?, Some(2));
    search.board_mut().block((0, 1))?;
    assert_eq!(search.distance([2, 0], [2, 2])?, Some(6));
    Ok(())
}

#[test]
fn a_field_is_repaired_only_on_a_board_of_its_size() -> Result<()> {
    let mut search = Search::new(Grid::new(2, 6)?, Piece::wazir());
    let mut field = Search::new(Grid::new(3, 4)?, Piece::wazir()).field((0, 0))?;
    assert_error(
        search.repair(&mut field, [(0, 1)]),
        InvalidBoard,
        "3 x 4 cells, but this one has 2 x 6",
    );
    assert_error(field.to_values(search.board()), InvalidBoard, "make a new field");
    let mut field = search.field((0, 0))?;
    assert_error(search.repair(&mut field, [(2, 0)]), OffBoard, "(2,0)");
    assert_error(
        search.with_cell_costs(|_| 1u64).repair(&mut field, [(0, 1)]),
        Unsupported,
        "costs",
    );
    Ok(())
}

#[test]
fn a_repair_looks_only_near_the_change() -> Result<()> {
    let asked = std::cell::Cell::new(0);
    let mut search = Search::new(Grid::new(300, 300)?, Piece::wazir()).with_cell_costs(|_| {
        asked.set(asked.get() + 1);
        1u32
    });
    let mut home = search.field_to((0, 0))?;
    search.board_mut().block((150, 150))?;
    asked.set(0);
    search.repair(&mut home, [(150, 150)])?;
    assert!(asked.get() < 200, "{}", asked.get());
    assert_eq!((home.get((150, 150)), home.get((150, 151))), (None, Some(301)));
    assert_eq!(home.step((150, 151)), Some(Point::new(149, 151)));
    Ok(())
}

#[test]
fn a_field_becomes_an_array() -> Result<()> {
    let mut cube = Grid3::new(2, 1, 2)?;
    cube.block((0, 0, 1))?;
    let values = Search::new(&cube, Piece::wazir()).field((0, 0, 0))?.to_values(&cube)?;
    assert!(values.iter().map(|(_, value)| value).eq([Some(0), None, Some(1), Some(2)]));
    assert_eq!(values.grid(), cube.sheet());
    let plane = Sparse::endless();
    let range = Search::new(&plane, Piece::wazir()).with_max_moves(1).field((0, 0))?;
    assert_error(range.to_values(&plane), Unsupported, "`iter`");
    Ok(())
}

/// LeetCode 935, "Knight Dialer": numbers of one more digit than the walk has moves.
#[test]
fn walks_are_counted_in_any_type() -> Result<()> {
    let pad: Grid = "...\n...\n...\n#.#".parse()?;
    let keys = || any((0..9).map(|key| (key / 3, key % 3)).chain([(3, 1)]));
    let mut search = Search::new(&pad, Piece::knight());
    assert_eq!(search.walks::<u8>(keys(), 0)?.total()?, 10);
    assert_eq!(search.walks::<f32>(keys(), 1)?.total()?, 20.0);
    let total = search.walks::<BigUint>(keys(), 3130)?.total()?;
    assert_eq!(total % 1_000_000_007u32, 136_006_598u32.into());
    assert_error(search.walks::<u8>(keys(), 30), Overflow, "wider");
    assert_error(search.walks::<f32>(keys(), 3130), Overflow, "wider");
    assert_error(
        search.walks::<u8>(keys(), 4)?.total().and(search.walks::<u8>(keys(), 5)?.total()),
        Overflow,
        "wider",
    );
    assert_error(search.walks::<f64>(keys(), u64::MAX), BudgetSpent, "50000000000 additions");
    Ok(())
}

#[test]
fn a_rider_on_a_large_board_has_too_many_moves_for_walks() -> Result<()> {
    let walks = Search::new(&Grid::new(700, 700)?, Piece::rook()).walks::<f64>((0, 0), 3);
    assert_error(walks, TooLarge, "too many moves");
    Ok(())
}

#[test]
fn walks_are_those_that_the_moves_make() -> Result<()> {
    let grid = Grid::from_fn(5, 6, |row, col| (row * 3 + col * col) % 7 == 2)?;
    for piece in ["N", "Q", "fW", "gQ", "nN", "WWD"] {
        let (piece, mut ends) = (piece.parse::<Piece>()?, vec![Point::new(4, 2)]);
        for length in 0..5 {
            let walks = Search::new(&grid, &piece).walks::<usize>((4, 2), length)?;
            assert_eq!(walks.total()?, ends.len());
            assert!(
                ends.iter()
                    .all(|end| walks.get(end) == ends.iter().filter(|&it| it == end).count())
            );
            ends = ends.iter().flat_map(|&from| piece.moves(&grid, from)).collect();
        }
    }
    Ok(())
}

#[test]
fn a_slider_stops_at_an_obstacle_that_was_just_put_in_its_way() -> Result<()> {
    let mut search = Search::new(Grid::new(128, 128)?, Piece::wazir().slider()?);
    for (from, step) in
        [((9, 0), (0, 1)), ((9, 127), (0, -1)), ((0, 9), (1, 0)), ((127, 9), (-1, 0))]
    {
        let ahead = |cells: i64| Point::from(from) + Point::from(step) * cells;
        for run in 1..127 {
            search.board_mut().block(ahead(run + 1))?;
            assert_eq!(search.distance(from, ahead(run))?, Some(1), "{from:?} {run}");
            search.board_mut().unblock(ahead(run + 1))?;
        }
        assert_eq!(search.distance(from, ahead(127))?, Some(1));
    }
    Ok(())
}
