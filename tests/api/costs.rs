//! Questions with costs.

use gridleap::ErrorKind::{InvalidCost, Overflow, Unsupported};
use gridleap::cost::CellCosts;
use gridleap::{
    CostSearch, Grid, Hex, HexLayout, Piece, Point, Result, Search, Sparse, ValueGrid, Wrap,
    Wrapped, any, any_state, from_fn,
};

use crate::assert_error;

#[track_caller]
fn assert_near(cost: Option<f64>, expected: f64) {
    assert!(cost.is_some_and(|cost| (cost - expected).abs() < 1e-9), "{cost:?} is not {expected}");
}

#[test]
fn a_move_pays_for_its_landing() -> Result<()> {
    let tolls = ValueGrid::from_rows([[5u32, 9, 2], [1, 1, 1]])?;
    let mut search = Search::new(&tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]);
    let (route, cost) = search.path((0, 0), (0, 2))?.unwrap();
    assert_eq!((route.distance(), cost, search.count::<u64>((0, 0), (0, 2))?), (4, 5, 1));
    let home = search.field_to((0, 0))?;
    assert_eq!((home.get((0, 2)), home.step((0, 2))), (Some(8), Some(Point::new(1, 2))));
    assert_eq!(search.cost(any([(0, 0), (1, 2)]), any([(0, 1), (0, 2)]))?, Some(2));
    assert_eq!(search.path_where((0, 0), |at| at.col == 1)?.map(|found| found.1), Some(2));
    #[cfg(feature = "rayon")]
    assert_eq!(search.costs([((0, 0), (0, 2)), ((0, 2), (0, 0))]), [Ok(Some(5)), Ok(Some(8))]);
    let range = search.with_max_cost(2).field((0, 0))?;
    assert_eq!((range.get((1, 1)), range.get((1, 2)), range.iter().count()), (Some(2), None, 3));
    let mut rook = Search::new(&tolls, Piece::rook()).with_cell_costs(|at| tolls[at]);
    assert_eq!(rook.cost((0, 0), (0, 2))?, Some(2));
    Ok(())
}

#[test]
fn a_length_is_measured_before_any_seam_is_folded() -> Result<()> {
    let town = Grid::new(4, 4)?;
    assert_near(
        Search::new(&town, Piece::octile()).with_length_costs().cost((0, 0), (3, 1))?,
        2.0 + 2f64.sqrt(),
    );
    let ring = Wrapped::new(Grid::new(1, 8)?, Wrap::Cylinder)?;
    assert_near(
        Search::new(&ring, "rR".parse::<Piece>()?).with_length_costs().cost((0, 1), (0, 0))?,
        7.0,
    );
    assert_near(
        Search::new(&ring, [(0, 7)]).with_length_costs().field_to((0, 0))?.get((0, 1)),
        7.0,
    );
    let hexagons = Hex::new(Grid::new(9, 9)?, HexLayout::OddR);
    assert_near(
        Search::new(&hexagons, Piece::wazir()).with_length_costs().cost((0, 0), (4, 2))?,
        4.0,
    );
    let steps = from_fn(|at: Point| [at + (3, 0), at + (0, 1)]);
    let mut mud = Search::new(&town, steps).with_cell_costs(|at| 1 + at.col).with_length_costs();
    assert_near(mud.cost((0, 0), (3, 1))?, 5.0);
    let plane = Sparse::endless();
    assert_near(
        Search::new(&plane, Piece::king()).with_length_costs().cost((0, 0), (0, 5000))?,
        5000.0,
    );
    Ok(())
}

#[test]
fn infinity_is_a_wall_and_other_bad_costs_are_errors() -> Result<()> {
    let lane = Grid::new(1, 4)?;
    let search = || Search::new(&lane, Piece::wazir());
    let only = |col, cost| move |at: Point| if at.col == col { cost } else { 1.0 };
    assert_eq!(search().with_cell_costs(only(2, f64::INFINITY)).cost((0, 0), (0, 3))?, None);
    assert_eq!(search().cheapest((0, 0), (0, 3), |_, to| only(2, f64::INFINITY)(to))?, None);
    assert_error(
        search().with_cell_costs(only(2, -0.5)).field((0, 0)),
        InvalidCost,
        "col: 2 } costs -0.5",
    );
    assert_error(search().with_cell_costs(only(1, f64::NAN)).field_to((0, 3)), InvalidCost, "NaN");
    assert_error(
        search().with_cell_costs(|_| 1).with_max_cost(-1).field((0, 0)),
        InvalidCost,
        "limit",
    );
    assert_error(search().with_cell_costs(|_| 86u8).cost((0, 0), (0, 3)), Overflow, "wider");
    assert_error(search().with_cell_costs(|_| u64::MAX).field((0, 0)), Overflow, "wider");
    assert_error(search().with_cell_costs(|_| 86u8).field_to((0, 0)), Overflow, "wider");
    assert_eq!(
        search().with_cell_costs(|_| 86u8).with_max_cost(255).field((0, 0))?.max_distance(),
        172
    );
    assert_eq!(search().with_cell_costs(|_| 1u128 << 100).cost((0, 0), (0, 3))?, Some(3 << 100));
    Ok(())
}

#[test]
fn only_whole_costs_above_zero_can_be_counted() -> Result<()> {
    let grid = Grid::new(3, 3)?;
    let search = || Search::new(&grid, Piece::wazir());
    assert_eq!(
        search().with_cell_costs(|at| (at.row + at.col) as f64).count::<u8>((0, 0), (2, 2))?,
        6
    );
    assert_error(search().with_cell_costs(|_| 0).count::<u8>((0, 0), (2, 2)), InvalidCost, "free");
    assert_error(search().with_cell_costs(|_| 0.5).paths((0, 0), (2, 2)), InvalidCost, "whole");
    let mut limited = search()
        .with_cell_costs(|at| if at.col == 1 && at.row < 2 { 9 } else { 1 })
        .with_max_moves(2);
    assert_eq!(limited.cost((0, 0), (0, 2))?, Some(10));
    assert_error(limited.count::<u8>((0, 0), (0, 2)), Unsupported, "limit on moves");
    Ok(())
}

#[test]
fn a_turn_may_cost_more() -> Result<()> {
    let town = Grid::new(4, 4)?;
    let mut drive = Search::new(&town, Piece::wazir())
        .carry(|_heading: Point, from, to| Some(to - from))
        .with_move_costs(|from, to| if from.state == to.state { 1u32 } else { 1001 });
    let start = ((0, 0), Point::new(0, 1));
    assert_eq!(drive.cost(start, any_state((3, 3)))?, Some(1006));
    assert_eq!(drive.paths(start, any_state((3, 3)))?.cells().count(), 7);
    Ok(())
}

#[test]
fn a_range_and_a_field_take_memory_in_proportion() -> Result<()> {
    type Walker<'a> = CostSearch<&'a Grid, Piece, CellCosts<fn(Point) -> u64>>;
    let grid = Grid::new(500, 500)?;
    let toll: fn(Point) -> u64 = |at| 1 + ((at.row * 31) ^ (at.col * 17)) as u64 % 9;
    let mut search: Walker<'_> = Search::new(&grid, Piece::wazir()).with_cell_costs(toll);
    let whole = allocation_counter::measure(|| {
        assert_eq!(search.field((0, 0)).unwrap().iter().count(), 250_000)
    });
    // The field holds 16 bytes a cell, and the search's entries 24 and some room to grow.
    assert!(whole.bytes_max <= 48 * 250_000, "{whole:?}");
    search.set_max_cost(Some(20));
    search.field((9, 9))?;
    let range = allocation_counter::measure(|| {
        assert!(search.field((250, 250)).unwrap().iter().count() > 9)
    });
    assert!(range.bytes_total < 20_000, "{range:?}");
    Ok(())
}

#[test]
fn rounding_hides_no_route_and_breaks_no_tie() -> Result<()> {
    let grid = Grid::new(30, 30)?;
    let mut walk = Search::new(&grid, Piece::octile()).with_length_costs();
    for (goal, length) in walk.field((0, 0))?.iter() {
        walk.set_max_cost(Some(length));
        assert_eq!(walk.cost((0, 0), goal)?, Some(length));
    }
    let queen = Search::new(&grid, Piece::queen()).with_length_costs().path((0, 0), (29, 29))?;
    assert_eq!(queen.as_ref().map(|(route, _)| route.distance()), Some(1));
    assert_near(queen.map(|(_, length)| length), 29.0 * 2f64.sqrt());
    Ok(())
}

#[test]
fn a_limit_on_moves_hides_no_overflow_and_obeys_the_budget() -> Result<()> {
    let lane = Grid::new(1, 5)?;
    let short_cut = from_fn(|at: Point| [at + (0, 1), at + (0, 1 + i64::from(at.col == 1))]);
    let toll = |from: Point, to: Point| if to.col - from.col == 2 { 255u8 } else { 1 };
    assert_error(
        Search::new(&lane, short_cut).with_move_costs(toll).with_max_moves(3).cost((0, 0), (0, 4)),
        Overflow,
        "wider",
    );
    let lane = Grid::new(1, 400)?;
    let mut hurry = Search::new(&lane, [(0, 1), (0, 2)])
        .with_move_costs(|from, to| 2 * (to.col - from.col) - 1)
        .with_max_moves(300);
    assert_eq!(hurry.cost((0, 0), (0, 399))?, Some(498));
    assert_error(
        hurry.with_budget(500).cost((0, 0), (0, 399)),
        gridleap::ErrorKind::BudgetSpent,
        "500",
    );
    Ok(())
}

#[test]
fn a_free_move_between_starts_cannot_be_counted() -> Result<()> {
    let tolls = ValueGrid::from_rows([[0, 0, 1]])?;
    let mut search = Search::new(&tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]);
    assert_error(search.count::<u8>(any([(0, 0), (0, 1)]), (0, 2)), InvalidCost, "free");
    Ok(())
}

#[test]
fn lengths_multiply_any_cost_even_lengths() -> Result<()> {
    let grid = Grid::new(4, 4)?;
    let mut squares = Search::new(&grid, Piece::king()).with_length_costs().with_length_costs();
    assert_near(squares.cost((0, 0), (3, 2))?, 5.0);
    Ok(())
}

#[test]
fn a_search_outlives_a_panic_in_its_costs() -> Result<()> {
    let (grid, fails) = (Grid::new(1, 40)?, std::cell::Cell::new(true));
    let mut search = Search::new(&grid, Piece::wazir()).with_cell_costs(|at| {
        assert!(at.col != 20 || !fails.take(), "the user's fault");
        2u32
    });
    let first = std::panic::AssertUnwindSafe(|| search.cost((0, 0), (0, 39)));
    assert!(std::panic::catch_unwind(first).is_err());
    assert_eq!(search.cost((0, 0), (0, 39))?, Some(78));
    Ok(())
}

#[test]
fn a_visit_under_a_limit_on_moves_gives_each_cell_its_least_cost() -> Result<()> {
    // Round the dear cell is cheaper, but leaves no move for the last column.
    let tolls = [[1, 9, 1, 1], [1, 1, 1, 1]];
    let mut search =
        Search::new(Grid::from_fn(2, 4, |row, col| (row, col) == (1, 3))?, Piece::wazir())
            .with_cell_costs(|at| tolls[at.row as usize][at.col as usize])
            .with_max_moves(4);
    let (mut totals, mut visits) = ([[-1; 4]; 2], 0);
    search.for_each_cost((0, 0), |at, cost| {
        totals[at.row as usize][at.col as usize] = cost;
        visits += 1;
    })?;
    assert_eq!((totals, visits), ([[0, 9, 4, 11], [1, 2, 3, -1]], 7));
    Ok(())
}

#[test]
fn totals_past_64_bits_keep_their_order() -> Result<()> {
    let grid = Grid::from_fn(2, 5, |row, col| row == 1 && col < 2)?;
    let mut search =
        Search::new(grid, Piece::wazir()).with_cell_costs(|at| match (at.row, at.col) {
            (0, 2) => 1u128 << 64,
            (0, 3) => 100,
            _ => 1,
        });
    let (least, mut visited) = ((1 << 64) + 5, None);
    search.for_each_cost((0, 0), |at, cost| {
        visited = visited.or((at == Point::new(0, 4)).then_some(cost))
    })?;
    assert_eq!([search.cost((0, 0), (0, 4))?, visited], [Some(least); 2]);
    Ok(())
}

#[test]
fn an_overflow_in_the_second_part_of_a_pair_hides_no_cheaper_route() -> Result<()> {
    let search = Search::new(Grid::new(2, 3)?, Piece::wazir());
    let mut search = search.with_cell_costs(|at| if at.row == 0 { (1u32, 200u8) } else { (5, 0) });
    assert_error(search.cost((0, 0), (0, 2)), Overflow, "overflows");
    assert_error(search.field((0, 0)), Overflow, "overflows");
    assert_error(search.count::<u32>((0, 0), (0, 2)), Overflow, "overflows");
    assert_eq!(search.cost((0, 0), (0, 1))?, Some((1, 200)));
    Ok(())
}
