//! A cost for each move: a ball stops only against a wall, and should roll least (LeetCode 505).

use gridleap::{Grid, Piece, Point, Search};

const MAZE: &str = "
..#..
.....
...#.
##.##
.....
";

fn main() -> gridleap::Result<()> {
    let maze: Grid = MAZE.parse()?;
    let mut search = Search::new(&maze, Piece::wazir().slider()?);
    let rolled = |a: Point, b: Point| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
    let cheapest = search.cheapest((0, 4), (4, 4), rolled)?;
    assert_eq!(cheapest.map(|(route, cells)| (cells, route.distance())), Some((12, 7)));
    // The ball rolls through the gap, but cannot stop in it.
    assert_eq!(search.cheapest((0, 4), (3, 2), rolled)?, None);
    Ok(())
}
