//! Totals that tie, are huge or lie at a limit, and costs of very different sizes.

use std::cell::Cell;

use gridleap::ErrorKind::BudgetSpent;
use gridleap::{Grid, Piece, Point, Result, Search, Sparse, ValueGrid, any};

use crate::assert_error;

#[test]
fn a_ride_is_not_cut_where_floats_tie() -> Result<()> {
    let tolls = ValueGrid::from_rows([[0.0, 0.1, 9.0, 9.0], [9.0, 0.2, 0.0, 0.0]])?;
    let grid = Grid::from_rows([[0, 0, 1, 1], [1, 0, 0, 0]])?;
    let mut search = Search::new(&grid, Piece::rook()).with_cell_costs(|at| tolls[at]);
    assert_eq!(search.path((0, 0), (1, 3))?.map(|(route, _)| route.distance()), Some(3));
    Ok(())
}

#[test]
fn free_cells_are_priced_about_once() -> Result<()> {
    let (grid, goal, calls) = (Grid::new(60, 60)?, Point::new(59, 59), Cell::new(0));
    let toll = |at: Point| {
        calls.set(calls.get() + 1);
        u32::from(at.row + at.col == 1 || at == goal)
    };
    let search = Search::new(&grid, Piece::wazir()).with_cell_costs(toll);
    assert_eq!(search.with_heuristic(|_, _| 0).cost((0, 0), goal)?, Some(2));
    assert!(calls.get() < 2 * 3600, "{calls:?}");
    Ok(())
}

#[test]
fn one_dear_move_does_not_spoil_the_heuristic() -> Result<()> {
    let (plane, start) = (Sparse::endless(), Point::new(0, 0));
    for dear in [(-1, 0), (0, -1), (1, 0)].map(Point::from) {
        let toll = |from, to| if (from, to) == (start, dear) { 1u64 << 30 } else { 1 };
        let search = Search::new(&plane, Piece::wazir()).with_move_costs(toll);
        let mut search = search.with_heuristic(|at, goal| at.manhattan(goal)).with_budget(50_000);
        assert_eq!(search.cost(start, (0, 3000))?, Some(3000));
    }
    Ok(())
}

#[test]
fn a_free_start_is_allowed_beside_huge_costs() -> Result<()> {
    let tolls = ValueGrid::from_rows([[0u64, 1 << 62, 1 << 62]])?;
    let mut search = Search::new(&tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]);
    assert_eq!(search.count::<u64>((0, 0), (0, 2))?, 1);
    assert_eq!(search.path((0, 0), (0, 2))?.map(|(_, cost)| cost), Some(1 << 63));
    Ok(())
}

#[test]
fn the_estimate_for_a_start_may_be_rounded_up_or_infinite() -> Result<()> {
    let lane = Search::new(Grid::new(1, 4)?, Piece::wazir()).with_cell_costs(|_| 0.3);
    let lane = lane.with_heuristic(|at, goal| at.manhattan(goal) as f64 * 3.0 / 10.0);
    assert_eq!(lane.with_max_cost(3.0 * 0.3).cost((0, 0), (0, 3))?, Some(3.0 * 0.3));

    let field = Search::new(Grid::new(100, 9)?, Piece::wazir()).with_cell_costs(|_| 1.0);
    let field = field.with_heuristic(|at, _| if at.row == 0 { f64::INFINITY } else { 0.0 });
    let starts = any((0..100).map(|row| (row, 0)));
    assert_error(field.with_budget(50).cost(starts, (99, 8)), BudgetSpent, "50");
    Ok(())
}

#[test]
fn a_range_holds_nothing_past_its_limit() -> Result<()> {
    let tolls = ValueGrid::from_rows([[0f32, 0.001, 999.9, 0.0992]])?;
    let search = Search::new(&tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]);
    assert_eq!(search.with_max_cost(1000.0).field((0, 0))?.iter().count(), 3);
    Ok(())
}

#[test]
fn moves_that_are_walls_take_no_memory() -> Result<()> {
    let grid = Grid::new(100, 100)?;
    let toll = |from: Point, to| if from.chebyshev(to) > 1 { f64::INFINITY } else { 1.0 };
    let mut search = Search::new(&grid, Piece::queen()).with_move_costs(toll);
    let used = allocation_counter::measure(|| {
        assert_eq!(search.field((0, 0)).unwrap().get((99, 99)), Some(99.0));
    });
    assert!(used.bytes_max < 200 * 10_000, "{used:?}");
    Ok(())
}

#[test]
fn a_blocked_start_is_not_priced() -> Result<()> {
    let (grid, start) = (Grid::from_fn(6, 6, |row, col| (row, col) == (2, 2))?, Point::new(2, 2));
    let toll = |at| if at == start { panic!("the start is blocked") } else { 1u32 };
    let mut search = Search::new(&grid, "t[FR]".parse::<Piece>()?).with_cell_costs(toll);
    assert_eq!(search.field(start)?.get((3, 5)), Some(1));
    Ok(())
}
