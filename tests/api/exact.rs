//! Boards and pieces of one's own get right answers or errors, and a route has one cost.

use gridleap::ErrorKind::{InvalidCost, InvalidPiece, Unsupported};
use gridleap::{
    Board, Flat, Geometry, Grid, Indexer, Lattice, Leap, MoveSet, Piece, Point, Point3, Result,
    Search, StateCell, ValueGrid, any_state, check_claims, from_fn, indexer,
};

use crate::assert_error;

/// A board whose cells are all open, given by its `shift`. It claims nothing.
struct Lawless(fn(Point, Point) -> Option<Point>);

impl Board for Lawless {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.0(from, by)
    }

    fn is_open(&self, _: Point) -> bool {
        true
    }
}

impl Lattice for Lawless {
    fn offset(by: Point3) -> Point {
        by.flat()
    }
}

#[test]
fn no_law_is_presumed() -> Result<()> {
    let door = Lawless(|from, by| (from.col == 0 && by == Point::new(0, 1)).then_some(by));
    let mut search = Search::new(&door, Piece::wazir());
    assert_error(search.field_to((0, 1)), Unsupported, "shifts_add");
    assert_eq!(search.distance((0, 0), (0, 1))?, Some(1));
    // A move set that passes `reversed` on to a piece has nothing wrong to pass on.
    assert!(Piece::wazir().reversed(&door).is_none());

    let portal = Lawless(|from, by| {
        Some(if from + by == Point::new(0, -23) { Point::new(0, 30) } else { from + by })
    });
    let mut search = Search::new(&portal, Piece::wazir());
    assert_eq!(search.distance((0, 0), (0, 30))?, Some(23));
    search.set_budget(Some(900));
    assert_error(search.distance((0, 0), (0, 30)), gridleap::ErrorKind::BudgetSpent, "900");
    Ok(())
}

/// A line of ten cells with a switch that each step flips. Odd cells are open only with it on.
struct Switches;

impl Board for Switches {
    type Cell = StateCell<u32, u8>;
    type Offset = i32;

    fn shift(&self, from: Self::Cell, by: i32) -> Option<Self::Cell> {
        Some(StateCell { cell: from.cell.checked_add_signed(by)?, state: 1 - from.state })
    }

    fn is_open(&self, at: Self::Cell) -> bool {
        at.cell < 10 && u32::from(at.state) == at.cell % 2
    }

    fn dense(&self) -> Option<impl Indexer<Self::Cell>> {
        let index = |at: Self::Cell| Some(2 * at.cell as usize + usize::from(at.state));
        Some(indexer(20, index, |index| StateCell {
            cell: index as u32 / 2,
            state: index as u8 % 2,
        }))
    }
}

#[test]
fn any_state_serves_a_board_that_numbers_its_own_states() -> Result<()> {
    let start = StateCell { cell: 0, state: 0 };
    assert_eq!(Search::new(&Switches, [1, -1]).distance(start, any_state(3u32))?, Some(3));
    Ok(())
}

/// Axial hexagons on the cells of a grid, which may say so.
struct Axial(Grid, bool);

impl Board for Axial {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.0.shift(from, by)
    }

    fn is_open(&self, at: Point) -> bool {
        self.0.is_open(at)
    }

    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        Some(if self.1 {
            Flat::grid(&self.0).with_geometry(Geometry::Hex)
        } else {
            Flat::grid(&self.0)
        })
    }
}

impl Lattice for Axial {
    const GEOMETRY: Geometry = Geometry::Hex;

    fn offset(by: Point3) -> Point {
        by.flat()
    }
}

#[test]
fn hexagons_of_ones_own_are_one_apart() -> Result<()> {
    for tells_geometry in [false, true] {
        let board = Axial(Grid::new(4, 4)?, tells_geometry);
        assert_eq!(
            Search::new(&board, Piece::wazir()).with_length_costs().cost((0, 3), (3, 0))?,
            Some(3.0)
        );
        let listed = Search::new(&board, [(1, -1)]).with_length_costs().cost((0, 3), (3, 0));
        match tells_geometry {
            true => assert_eq!(listed?, Some(3.0)),
            false => assert_error(listed, Unsupported, "with_geometry"),
        }
    }
    Ok(())
}

#[test]
fn a_route_has_one_cost() -> Result<()> {
    let mud =
        ValueGrid::from_fn(24, 24, |row, col| 0.1 * (1 + (row * 7 + col * col) % 3 / 2) as f64)?;
    macro_rules! agree {
        ($search:expr) => {{
            let mut search = $search;
            let field = search.field((0, 0))?;
            for (goal, cost) in field.iter() {
                search.set_max_cost(None);
                assert_eq!(search.cost((0, 0), goal)?, Some(cost));
                assert_eq!(search.field_to(goal)?.get((0, 0)), Some(cost));
                search.set_max_cost(Some(cost));
                assert_eq!(search.path((0, 0), goal)?.map(|found| found.1), Some(cost));
            }
            field
        }};
    }
    for piece in [Piece::king(), Piece::knight(), Piece::queen()] {
        agree!(Search::new(&mud, piece).with_length_costs());
    }
    let field = agree!(Search::new(&mud, Piece::king()).with_cell_costs(|at| mud[at]));
    let cheapest = Search::new(&mud, Piece::king()).cheapest((0, 0), (23, 20), |_, to| mud[to])?;
    assert_eq!(cheapest.map(|found| found.1), field.get((23, 20)));
    Ok(())
}

#[test]
fn a_unit_steps_off_its_own_blocked_cell() -> Result<()> {
    let lane: Grid = "##...".parse()?;
    for (piece, goal, step) in [("W", 4, 2), ("R", 4, 4), ("nD", 3, 3), ("slides (0,1)", 4, 4)] {
        let mut search = Search::new(&lane, piece.parse::<Piece>()?);
        let (moves, step) = (search.field_to((0, goal))?, Some(Point::new(0, step)));
        let costs = search.with_cell_costs(|_| 1).field_to((0, goal))?;
        assert_eq!((moves.step((0, 1)), costs.step((0, 1))), (step, step), "{piece}");
        assert_eq!((moves.get((0, 1)), costs.get((0, 1))), (None, None));
    }
    assert_eq!(Search::new(&lane, Piece::wazir()).field_to((0, 4))?.step((0, 0)), None);
    Ok(())
}

#[test]
fn an_estimate_that_is_too_high_is_caught() -> Result<()> {
    let (lane, steps) = (Grid::new(1, 9)?, from_fn(|at: Point| [at + (0, 1)]));
    let mut search = Search::new(&lane, steps).with_heuristic(|at, goal| 2 * at.manhattan(goal));
    assert_error(
        search.distance((0, 0), (0, 3)),
        InvalidCost,
        "estimates 2 from Point { row: 0, col: 2 }",
    );
    assert_error(check_claims(&lane, search.piece(), [(0, 0)]), InvalidPiece, "`estimate` is 2");
    let mut priced = Search::new(&lane, steps)
        .with_cell_costs(|_| 0.5)
        .with_heuristic(|at, goal| at.manhattan(goal) as f64);
    assert_error(priced.cost((0, 0), (0, 3)), InvalidCost, "too high");
    Ok(())
}

#[test]
fn possible_leaps_must_hold_every_move() -> Result<()> {
    struct Strider;
    impl MoveSet<Grid> for Strider {
        fn moves(&self, _: &Grid, from: Point) -> impl Iterator<Item = Point> {
            [from + (0, 2)].into_iter()
        }

        fn possible_leaps(&self) -> Option<Vec<Leap<Point>>> {
            Some(vec![Leap::new(Point::new(0, 1))])
        }
    }
    assert_error(
        check_claims(&Grid::new(1, 9)?, Strider, [(0, 0)]),
        InvalidPiece,
        "`possible_leaps`",
    );
    Ok(())
}

#[test]
fn a_budget_too_small_for_bfs_is_enough_for_a_star() -> Result<()> {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut grid = Grid::from_fn(400, 400, |_, _| random.u8(..5) == 0)?;
    grid.unblock((390, 200))?;
    let mut search = Search::new(&grid, Piece::knight());
    let distance = search.distance((5, 190), (390, 200))?;
    assert!(distance.is_some());
    assert_eq!(search.with_budget(60_000).distance((5, 190), (390, 200))?, distance);
    Ok(())
}
