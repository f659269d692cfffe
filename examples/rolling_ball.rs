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
    for goal in [(4, 4), (3, 2)] {
        match search.cheapest((0, 4), goal, rolled)? {
            Some((route, cells)) => println!("{goal:?}: {cells} cells, {} rolls", route.distance()),
            None => println!("{goal:?}: {:?}", search.why_no_route((0, 4), goal)?),
        }
    }
    Ok(())
}
