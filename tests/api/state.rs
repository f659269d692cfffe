//! Puzzles with state, and others that need more than a plain piece.

use std::collections::HashSet;

use gridleap::{
    Board, ErrorKind, Grid, MoveSet, NoRoute, Piece, Point, Result, Search, Sparse, StateCell,
    ValueGrid, WithState, Wrap, Wrapped, any, any_state,
};

use crate::assert_error;

fn digits(rows: &str) -> Result<ValueGrid<u32>> {
    Ok(rows.replace(' ', "\n").parse::<ValueGrid<char>>()?.map(|digit| digit as u32 - '0' as u32))
}

#[test]
fn any_state_is_a_goal_in_every_question() -> Result<()> {
    let grid: Grid = "...\n...\n..#".parse()?;
    let mut search = Search::new(&grid, Piece::wazir()).carry(|turns: u8, from, to| {
        Some(turns + u8::from(from.row != to.row)).filter(|&it| it < 3)
    });
    let (start, goal) = (((0, 0), 0), || any_state((1, 2)));
    assert_eq!((search.distance(start, goal())?, search.count::<u8>(start, goal())?), (Some(3), 3));
    assert_eq!(
        search.path(start, any_state(any([(1, 2), (2, 0)])))?.map(|route| route.goal().state),
        Some(2)
    );
    assert_eq!(search.paths(start, goal())?.cells().count(), 6);
    assert_eq!(search.cheapest(start, goal(), |_, _| 2)?.map(|found| found.1), Some(6));
    assert_eq!(search.distance(((2, 2), 7), any_state((2, 2)))?, Some(0));
    assert_eq!(search.why_no_route(start, any_state((2, 2)))?, Some(NoRoute::GoalBlocked));
    assert!(matches!(
        search.why_no_route(((0, 0), 2), goal())?,
        Some(NoRoute::StartShutIn { cells: 3, .. })
    ));
    assert_error(search.distance(start, any_state((3, 0))), ErrorKind::OffBoard, "(3,0)");
    assert_error(search.field(goal()), ErrorKind::Unsupported, "give this cell a state");
    search.set_occupied_goal(true);
    assert_eq!(
        (search.distance(start, any_state((2, 2)))?, search.distance(start, ((2, 2), 2))?),
        (Some(4), Some(4))
    );
    Ok(())
}

#[test]
fn a_piece_never_lands_on_its_start_but_a_zero_offset_waits() -> Result<()> {
    let strip = Wrapped::new(Grid::new(2, 1)?, Wrap::Mobius)?;
    let mut bishop =
        Search::new(&strip, Piece::bishop()).carry(|time: u8, _, _| time.checked_add(1));
    assert_eq!(bishop.layer_sizes(((0, 0), 0))?, [1]);
    // A guard stands on the middle cell until the third move.
    let lane = Grid::new(1, 3)?;
    let mut sneak = Search::new(&lane, (Piece::wazir(), [(0, 0)]))
        .carry(|time: u32, _, to| Some(time + 1).filter(|&now| to.col != 1 || now >= 3));
    assert_eq!(sneak.distance(((0, 0), 0), any_state((0, 2)))?, Some(4));
    Ok(())
}

/// The second sample of Advent of Code 2023, day 17, part 2.
#[test]
fn between_four_and_ten_steps_in_a_line() -> Result<()> {
    let loss = digits("111111111111 999999999991 999999999991 999999999991 999999999991")?;
    let found = Search::new(&loss, Piece::wazir())
        .carry(|(heading, run): (Point, u8), from, to| match to - from {
            step if step == heading => (run < 10).then_some((step, run + 1)),
            step => (run >= 4 && step != -heading).then_some((step, 1)),
        })
        .with_cell_costs(|at| loss[at.cell])
        .path_where(((0, 0), (Point::new(0, 0), 4)), |at| {
            at.cell == Point::new(4, 11) && at.state.1 >= 4
        })?;
    assert_eq!(found.map(|(_, loss)| loss), Some(71));
    Ok(())
}

#[test]
fn a_route_as_its_moves() -> Result<()> {
    let route = Search::new(&"...\n##.\n...".parse::<Grid>()?, Piece::wazir())
        .path((0, 0), (2, 1))?
        .unwrap();
    let letter = |(from, to): (Point, Point)| match (to - from).into() {
        (0i64, -1i64) => 'L',
        (-1, 0) => 'U',
        (0, 1) => 'R',
        _ => 'D',
    };
    assert_eq!(route.moves().map(letter).collect::<String>(), "RRDDL");
    Ok(())
}

/// The sample of USACO February 2007, "Silver Lilypad Pond": 0 is water and 2 a rock.
#[test]
fn fewest_pads_then_fewest_jumps() -> Result<()> {
    let pond = digits("00010000 00000201 00000400 30000010")?.block_where(|cell| cell == 2);
    let mut search =
        Search::new(&pond, Piece::knight()).with_cell_costs(|at| (u32::from(pond[at] == 0), 1u32));
    assert_eq!(
        (search.cost((3, 0), (2, 5))?, search.count::<u64>((3, 0), (2, 5))?),
        (Some((2, 6)), 2)
    );
    Ok(())
}

/// AtCoder Beginner Contest 145, D: the routes are the ways to choose 1000 of 2000.
#[test]
fn a_count_modulo_a_prime_on_the_endless_plane() -> Result<()> {
    const PRIME: u64 = 1_000_000_007;
    let mut row = vec![1; 1001];
    (0..1000).for_each(|_| (1..=1000).for_each(|at| row[at] = (row[at] + row[at - 1]) % PRIME));
    let routes = Search::new(&Sparse::endless(), [(1, 2), (2, 1)]).paths((0, 0), (3000, 3000))?;
    assert_eq!(routes.count_modulo(PRIME)?, row[1000]);
    assert_error(routes.count_modulo(0), ErrorKind::Unsupported, "modulus");
    Ok(())
}

/// The first sample of LeetCode 499.
#[test]
fn a_slider_stops_in_a_hole_that_it_passes() -> Result<()> {
    let (maze, hole): (Grid, _) = ("00000\n11001\n00000\n01001\n01000".parse()?, Point::new(0, 1));
    let mut ball = Search::new(
        &maze,
        (Piece::wazir().slider()?, gridleap::filter(Piece::rook(), |_, to| to == hole)),
    )
    .with_length_costs();
    assert_eq!((ball.cost((4, 3), hole)?, ball.count::<u8>((4, 3), hole)?), (Some(6.0), 2));
    Ok(())
}

/// Each state is met on one cell only, so the planes give way to hashing part of the way through.
#[test]
fn states_that_leave_their_planes_empty_are_hashed() -> Result<()> {
    let grid = Grid::new(100, 100)?;
    let history = |past: u32, from: Point, to: Point| Some(2 * past + u32::from(to.row > from.row));
    let mut search = Search::new(&grid, [(1, 0), (0, 1)]).carry(history).with_max_moves(17);
    let mut field = None;
    let memory = allocation_counter::measure(|| field = search.field(((0, 0), 1)).ok());
    let states: HashSet<_> = field
        .unwrap()
        .iter()
        .inspect(|(at, moves)| assert_eq!(u64::from(at.state.ilog2()), *moves))
        .collect();
    assert_eq!(states.len(), (1 << 18) - 1);
    assert!(memory.bytes_max < 150 << 18, "{memory:?}");
    Ok(())
}

#[test]
fn a_route_does_not_depend_on_earlier_queries() -> Result<()> {
    let grid = Grid::new(12, 12)?;
    let new = || {
        Search::new(&grid, Piece::king())
            .carry_many(|state: u8, _, _| (1..=5).map(move |more| (3 * state + more) % 23))
    };
    let mut used = new();
    for goal in itertools::iproduct!([11, 7, 3, 2], [9, 2, 1], [0, 7, 22]) {
        let (start, goal) = (((1, 1), 0), ((goal.0, goal.1), goal.2));
        // A new search would take over the memory of this thread's last.
        let fresh = std::thread::scope(|it| it.spawn(|| new().path(start, goal)).join().unwrap());
        assert_eq!(used.path(start, goal)?, fresh?);
    }
    Ok(())
}

#[test]
fn nor_does_one_that_bfs_finds_while_its_marks_grow() -> Result<()> {
    let grid = Grid::new(40, 40)?;
    let steps = |at: Point| [(0, 1), (1, 0), (1, 1), (-1, 0), (0, -1)].map(|by| at + by);
    let new = || {
        Search::new(&grid, gridleap::from_fn(steps))
            .carry_many(|state: u8, _, _| (1..=5).map(move |more| (3 * state + more) % 61))
    };
    let mut used = new();
    for (row, col) in itertools::iproduct!([30, 7, 3, 2], [9, 4, 2]) {
        let goals =
            || gridleap::any((0..20).map(|state| ((row, col + state % 2), 3 * state as u8)));
        let route = || new().path(((1, 1), 0), goals());
        let fresh = std::thread::scope(|it| it.spawn(route).join().unwrap());
        assert_eq!(used.path(((1, 1), 0), goals())?, fresh?);
    }
    Ok(())
}

#[test]
fn a_goal_that_a_dense_board_does_not_number_is_off_it() {
    struct Row;

    impl gridleap::Board for Row {
        type Cell = usize;
        type Offset = usize;

        fn shift(&self, from: usize, by: usize) -> Option<usize> {
            Some(from + by)
        }

        fn is_open(&self, cell: usize) -> bool {
            cell < 8
        }

        fn dense(&self) -> Option<impl gridleap::Indexer<usize>> {
            Some(gridleap::indexer(8, |cell| (cell < 8).then_some(cell), |index| index))
        }
    }

    let mut search = Search::new(&Row, [1]).carry(|state: u8, _, _| Some(state));
    assert_error(search.distance((0usize, 0u8), (99usize, 0u8)), ErrorKind::OffBoard, "99");
}

#[test]
fn a_piece_of_your_own_with_a_state_may_have_reverse_moves() -> Result<()> {
    type Lane<'a> = WithState<&'a Grid, u8>;
    struct Step(i64);

    impl<'a> MoveSet<Lane<'a>> for Step {
        fn moves(
            &self,
            lane: &Lane<'a>,
            from: StateCell<Point, u8>,
        ) -> impl Iterator<Item = StateCell<Point, u8>> {
            lane.shift(from, Point::new(0, self.0)).into_iter()
        }

        fn reversed(&self, _: &Lane<'a>) -> Option<impl MoveSet<Lane<'a>>> {
            Some(Step(-self.0))
        }
    }

    let grid = Grid::new(1, 5)?;
    let lane = Lane::new(&grid);
    let mut search = Search::new(&lane, Step(1));
    assert_eq!(search.distance(((0, 0), 0), ((0, 4), 0))?, Some(4));
    assert_eq!(search.distance(((0, 2), 0), ((0, 1), 0))?, None);
    assert_eq!(search.field_to(((0, 4), 0))?.get(((0, 1), 0)), Some(3));
    Ok(())
}

#[test]
fn a_goal_in_a_pocket_is_not_looked_for_all_over_the_board() -> Result<()> {
    let goal = Point::new(510, 510);
    let grid = Grid::from_fn(1000, 1000, |row, col| {
        Point::new(row as i64, col as i64).chebyshev(goal) == 3
    })?;
    let asked = std::cell::Cell::new(0);
    let clock = || {
        Search::new(&grid, Piece::wazir()).carry(|time: u8, _, _| {
            asked.set(asked.get() + 1);
            Some((time + 1) % 4)
        })
    };
    assert_eq!(clock().distance(((500, 500), 0), any_state(goal))?, None);
    assert_eq!(clock().with_cell_costs(|_| 1).cost(((500, 500), 0), any_state(goal))?, None);
    assert!(asked.get() < 20_000, "{asked:?}");
    Ok(())
}
