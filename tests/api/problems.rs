//! Nine published problems. Each board and answer is a sample from the problem that names the test.

use gridleap::{Grid, Piece, Point, Result, Route, Search, ValueGrid, any, from_fn};

fn digits(rows: &str) -> Result<ValueGrid<u32>> {
    Ok(rows.replace(' ', "\n").parse::<ValueGrid<char>>()?.map(|digit| digit as u32 - '0' as u32))
}

fn last_cell(grid: &Grid) -> Point {
    Point::new(grid.rows() as i64 - 1, grid.cols() as i64 - 1)
}

#[test]
fn leetcode_1293_break_through_k_walls() {
    let solve = |rows, k| -> Result<_> {
        let walls = digits(rows)?;
        let route = Search::new(&walls, Piece::wazir())
            .carry(|left: u32, _, to| left.checked_sub(walls.get(to)?))
            .path_where(((0, 0), k), |at| at.cell == last_cell(walls.grid()))?;
        Ok(route.as_ref().map(Route::distance))
    };
    assert_eq!(solve("000 110 000 011 000", 1), Ok(Some(6)));
    assert_eq!(solve("011 111 100", 1), Ok(None));
}

#[test]
fn leetcode_864_collect_every_key() {
    let solve = |rows: &str| -> Result<_> {
        let map = rows.parse::<ValueGrid<char>>()?.block_where(|symbol| symbol == '#');
        let bit = |letter: char| 1u32 << (letter as u8 % 32);
        let all: u32 = rows.chars().filter(char::is_ascii_lowercase).map(bit).sum();
        let route = Search::new(&map, Piece::wazir())
            .carry(|keys, _, to| match map.get(to)? {
                key @ 'a'..='z' => Some(keys | bit(key)),
                door @ 'A'..='Z' if keys & bit(door) == 0 => None,
                _ => Some(keys),
            })
            .path_where(any(map.find('@').map(|start| (start, 0))), |at| at.state == all)?;
        Ok(route.as_ref().map(Route::distance))
    };
    assert_eq!(solve("@.a..\n###.#\nb.A.B"), Ok(Some(8)));
    assert_eq!(solve("@..aA\n..B#.\n....b"), Ok(Some(6)));
    assert_eq!(solve("@Aa"), Ok(None));
}

const MAZES: [&str; 2] = ["00100\n00000\n00010\n11011\n00000", "00000\n11001\n00000\n01001\n01000"];

#[test]
fn leetcode_490_can_the_ball_stop_there() {
    let solve = |rows: &str, from: (i32, i32), to: (i32, i32)| -> Result<_> {
        Ok(Search::new(&rows.parse::<Grid>()?, Piece::wazir().slider()?)
            .distance(from, to)?
            .is_some())
    };
    assert_eq!(solve(MAZES[0], (0, 4), (4, 4)), Ok(true));
    assert_eq!(solve(MAZES[0], (0, 4), (3, 2)), Ok(false));
    assert_eq!(solve(MAZES[1], (4, 3), (0, 1)), Ok(false));
}

#[test]
fn leetcode_505_how_far_does_the_ball_roll() {
    let solve = |rows: &str, from: (i32, i32), to: (i32, i32)| -> Result<_> {
        let found = Search::new(&rows.parse::<Grid>()?, Piece::wazir().slider()?).cheapest(
            from,
            to,
            |a, b| a.row.abs_diff(b.row) + a.col.abs_diff(b.col),
        )?;
        Ok(found.map(|(_, cells)| cells))
    };
    assert_eq!(solve(MAZES[0], (0, 4), (4, 4)), Ok(Some(12)));
    assert_eq!(solve(MAZES[0], (0, 4), (3, 2)), Ok(None));
    assert_eq!(solve(MAZES[1], (4, 3), (0, 1)), Ok(None));
}

#[test]
fn leetcode_2290_remove_the_fewest_obstacles() {
    let solve = |rows| -> Result<_> {
        let walls = digits(rows)?;
        let found = Search::new(&walls, Piece::wazir()).cheapest(
            (0, 0),
            last_cell(walls.grid()),
            |_, to| walls.get(to).unwrap_or(0),
        )?;
        Ok(found.map(|(_, removed)| removed))
    };
    assert_eq!(solve("011 110 110"), Ok(Some(2)));
    assert_eq!(solve("01000 01010 00010"), Ok(Some(0)));
}

#[test]
fn kattis_grid_jump_by_the_digit() {
    let solve = |rows| -> Result<_> {
        let lengths = digits(rows)?;
        let jumps = from_fn(|at: Point| {
            let length = lengths.get(at).map_or(0, i64::from);
            [(length, 0), (-length, 0), (0, length), (0, -length)].map(|by| at + by)
        });
        Search::new(&lengths, jumps).distance((0, 0), last_cell(lengths.grid()))
    };
    assert_eq!(solve("11 11"), Ok(Some(2)));
    assert_eq!(solve("22 22"), Ok(None));
    assert_eq!(solve("2120 1203 3113 1120 1110"), Ok(Some(6)));
}

#[test]
fn baekjoon_1600_at_most_k_knight_jumps() -> Result<()> {
    let grid: Grid = "0000\n1000\n0010\n0100".parse()?;
    let route = Search::new(&grid, Piece::wazir() | Piece::knight())
        .carry(|left: u8, a, b| left.checked_sub((a.row != b.row && a.col != b.col).into()))
        .path_where(((0, 0), 1), |at| at.cell == last_cell(&grid))?;
    assert_eq!(route.map(|route| route.distance()), Some(4));
    Ok(())
}

#[test]
fn advent_of_code_2022_day_12_climb_the_hill() -> Result<()> {
    let letters: ValueGrid<char> = "Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi".parse()?;
    let heights = letters.map(|letter| match letter {
        'S' => b'a',
        'E' => b'z',
        _ => letter as u8,
    });
    let mut search = Search::new(&heights, Piece::wazir())
        .filter(|from, to| heights.get(to) <= heights.get(from).map(|height| height + 1));
    assert_eq!(search.distance((0, 0), (2, 5))?, Some(31));
    assert_eq!(search.distance(any(heights.find(b'a')), (2, 5))?, Some(29));
    Ok(())
}

#[test]
fn advent_of_code_2024_day_18_the_byte_that_cuts_the_route() -> Result<()> {
    #[rustfmt::skip]
    let bytes = [
        (4, 5), (2, 4), (5, 4), (0, 3), (1, 2), (3, 6), (4, 2), (5, 1), (6, 0), (3, 3), (6, 2), (1, 5), (2, 1),
        (5, 5), (5, 2), (5, 6), (4, 1), (4, 0), (4, 6), (1, 1), (1, 6), (0, 1), (5, 0), (6, 1), (0, 2),
    ];
    let mut search = Search::new(Box::new(Grid::new(7, 7)?), Piece::wazir());
    let mut distances = Vec::new();
    for byte in bytes {
        search.board_mut().block(byte)?;
        distances.push(search.distance((0, 0), (6, 6))?);
    }
    assert_eq!(distances[11], Some(22));
    assert_eq!(distances.iter().position(Option::is_none).map(|cut| bytes[cut]), Some((1, 6)));
    Ok(())
}
