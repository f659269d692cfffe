//! Routes that look straight, occupied goals, and the reasons for no route.

use std::collections::HashMap;

use gridleap::{
    Board, ErrorKind, Grid, Grid3, MoveSet, NoRoute, Piece, Point, Result, Search, Sparse, Wrap,
    Wrapped, any,
};
use itertools::Itertools;

use crate::assert_error;

fn ruler(route: &[Point]) -> f64 {
    route.iter().tuple_windows().map(|(&from, &to)| length(to - from)).sum()
}

fn length(by: Point) -> f64 {
    (by.row as f64).hypot(by.col as f64)
}

/// By brute force, the least length of a shortest route to each cell.
fn straightest(grid: &Grid, piece: &Piece, from: Point) -> HashMap<Point, f64> {
    let (mut all, mut layer) = (HashMap::new(), HashMap::from([(from, 0.0)]));
    while !layer.is_empty() {
        all.extend(&layer);
        let moves = layer.iter().flat_map(|(&at, &so_far)| {
            piece.moves(grid, at).map(move |to| (to, so_far + length(to - at)))
        });
        layer = moves
            .filter(|(to, _)| !all.contains_key(to))
            .into_grouping_map()
            .reduce(|a, _, b| f64::min(a, b));
    }
    all
}

#[test]
fn no_shortest_route_is_much_straighter() -> Result<()> {
    let random = &mut fastrand::Rng::with_seed(1);
    let pieces = ["K", "octile", "Q", "R", "KN", "NC", "WN", "R3", "QN", "FfW", "NN"];
    for (name, side, percent) in itertools::iproduct!(pieces, [9, 70], [0, 12]) {
        let (piece, slack) = (name.parse::<Piece>()?, if percent == 0 { 1.0 + 1e-9 } else { 1.2 });
        let grid = Grid::from_fn(side, side, |_, _| random.u8(..100) < percent)?;
        let from = Point::new(random.i64(0..side as i64), random.i64(0..side as i64));
        let (best, mut search) = (straightest(&grid, &piece, from), Search::new(&grid, &piece));
        let (field, home) = (search.field(from)?, search.field_to(from)?);
        let mut filtered = search.clone().filter(|_, _| true);
        for (&to, &best) in best.iter().sorted_by_key(|(to, _)| **to).step_by(side * side / 40) {
            let back = home.path(to).filter(|_| name != "FfW" && grid.is_open(from));
            let routes = [search.path(from, to)?, field.path(to), back, filtered.path(from, to)?];
            for (kind, route) in
                routes.iter().enumerate().filter_map(|(kind, route)| Some((kind, route.as_ref()?)))
            {
                assert!(
                    ruler(route) <= best * slack,
                    "{name} on {side}, {percent}%, kind {kind}: {route:?} against {best}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn the_king_keeps_its_row_on_every_board() -> Result<()> {
    let row = || (0..9).map(|col| Point::new(5, col));
    let (plane, torus, cube) =
        (Sparse::endless(), Wrapped::new(Grid::new(30, 30)?, Wrap::Torus)?, Grid3::new(9, 9, 9)?);
    assert!(
        Search::new(&plane, Piece::king()).path((5, 0), (5, 8))?.unwrap().into_iter().eq(row())
    );
    assert!(
        Search::new(&plane, Piece::king())
            .with_max_moves(9)
            .field((5, 0))?
            .path((5, 8))
            .unwrap()
            .into_iter()
            .eq(row())
    );
    assert!(
        Search::new(&torus, Piece::king()).path((5, 0), (5, 8))?.unwrap().into_iter().eq(row())
    );
    assert!(
        Search::new(&torus, Piece::king())
            .field_to((5, 8))?
            .path((5, 0))
            .unwrap()
            .into_iter()
            .eq(row())
    );
    assert!(
        Search::new(&cube, Piece::king())
            .path((4, 5, 0), (4, 5, 8))?
            .unwrap()
            .iter()
            .map(|at| (at.layer, at.flat()))
            .eq(row().map(|at| (4, at)))
    );
    Ok(())
}

#[test]
fn a_guided_king_keeps_its_row_on_a_board_that_is_not_known_to_be_flat() -> Result<()> {
    struct Floor;

    impl Board for Floor {
        type Cell = Point;
        type Offset = Point;

        fn shift(&self, from: Point, by: Point) -> Option<Point> {
            Some(from + by)
        }

        fn is_open(&self, _: Point) -> bool {
            true
        }
    }

    impl gridleap::Lattice for Floor {
        fn offset(by: gridleap::Point3) -> Point {
            by.flat()
        }
    }

    let mut search =
        Search::new(&Floor, Piece::king()).with_heuristic(|at, goal| at.chebyshev(goal));
    for goal in [Point::new(0, 8), Point::new(0, -8)] {
        let route = search.path((0, 0), goal)?.unwrap();
        assert!(route.distance() == 8 && route.iter().all(|at| at.row == 0), "{route:?}");
    }
    Ok(())
}

#[test]
fn the_wazir_makes_few_turns() -> Result<()> {
    let turns = |route: gridleap::Route<Point>| {
        route.moves().map(|(from, to)| to - from).dedup().count() - 1
    };
    let (grid, plane) = (Grid::new(60, 60)?, Sparse::endless());
    for to in [(3, 4), (50, 37)] {
        assert_eq!(Search::new(&grid, Piece::wazir()).path((0, 0), to)?.map(turns), Some(1));
        assert_eq!(Search::new(&plane, Piece::wazir()).path((0, 0), to)?.map(turns), Some(1));
        assert_eq!(
            Search::new(&grid, Piece::wazir()).field_to(to)?.path((0, 0)).map(turns),
            Some(1)
        );
    }
    let route = Search::new(Grid3::new(8, 8, 8)?, Piece::wazir()).path((0, 0, 0), (0, 2, 3))?;
    assert_eq!(route.unwrap().moves().map(|(from, to)| to - from).dedup().count(), 2);
    Ok(())
}

#[test]
fn the_wazir_makes_few_turns_beside_a_thick_wall() -> Result<()> {
    let grid = Grid::from_fn(128, 128, |row, col| row >= 16 || col < 16)?;
    let route = Search::new(&grid, Piece::wazir()).path((0, 16), (15, 127))?.unwrap();
    let steps = route.iter().tuple_windows().map(|(&from, &to)| to - from);
    assert_eq!(steps.dedup().count(), 2);
    Ok(())
}

#[test]
fn the_king_crosses_a_mirrored_seam_in_a_line() -> Result<()> {
    let band = Wrapped::new(Grid::new(10, 40)?, Wrap::Mobius)?;
    let route = Search::new(&band, Piece::king()).path((4, 37), (5, 3))?.unwrap();
    assert_eq!(route.iter().map(|at| at.row).collect_vec(), [4, 4, 4, 5, 5, 5, 5]);
    Ok(())
}

#[test]
fn the_smaller_region_is_named() -> Result<()> {
    let grid = Grid::from_fn(300, 300, |row, col| row.abs_diff(200) + col.abs_diff(200) == 2)?;
    let mut search = Search::new(&grid, Piece::wazir());
    assert!(matches!(
        search.why_no_route((0, 0), (200, 200))?,
        Some(NoRoute::GoalShutIn { cells: 5, .. })
    ));
    assert!(matches!(
        search.why_no_route((200, 200), (0, 0))?,
        Some(NoRoute::StartShutIn { cells: 5, .. })
    ));
    assert_eq!(search.why_no_route(any(None::<Point>), (0, 0))?, Some(NoRoute::NoStart));
    search.set_max_moves(Some(9));
    assert_eq!(search.why_no_route((0, 0), (9, 9))?, Some(NoRoute::TooFar));
    assert_error(search.with_budget(5).field((0, 0)), ErrorKind::BudgetSpent, "`with_budget`");
    Ok(())
}

#[test]
fn an_occupied_goal_stays_an_obstacle_to_other_moves() -> Result<()> {
    let grid: Grid = "#.#.#".parse()?;
    let mut rook = Search::new(&grid, Piece::rook()).with_occupied_goal();
    assert_eq!((rook.distance((0, 0), (0, 2))?, rook.distance((0, 0), (0, 4))?), (Some(1), None));
    assert_eq!(rook.count::<u8>((0, 0), any([(0, 2), (0, 4)]))?, 1);
    assert_eq!(rook.path_where((0, 3), |at| at.col == 4)?.map(|route| route.distance()), Some(1));
    assert_eq!(rook.field_to((0, 2))?.iter().count(), 3);
    assert_eq!(rook.field((0, 1))?.iter().count(), 1);
    Ok(())
}
