//! Every way to define a piece, from the shortest to the most general.

use gridleap::{Board, Grid, MoveSet, Piece, Point, Result, Search, filter, from_fn};

/// On an even row it steps sideways or drops three rows. On an odd row it steps down.
struct Dropper;

impl MoveSet<Grid> for Dropper {
    fn moves(&self, board: &Grid, from: Point) -> impl Iterator<Item = Point> {
        let offsets: &[_] = if from.row % 2 == 0 { &[(0, -1), (0, 1), (3, 0)] } else { &[(1, 0)] };
        offsets.iter().filter_map(move |&by| board.shift(from, by.into()))
    }
}

fn race(name: &str, piece: impl MoveSet<Grid>) -> Result<()> {
    let grid: Grid = include_str!("board.txt").parse()?;
    println!("{name:<24} {:?}", Search::new(&grid, piece).distance((0, 0), (5, 7))?);
    Ok(())
}

fn main() -> Result<()> {
    race("by name", "xiangqi-horse".parse::<Piece>()?)?;
    race("in Betza notation", "bhNW2".parse::<Piece>()?)?;
    race("by offsets", [(1, 2), (2, 1), (0, 1)])?;
    race("a slider", Piece::wazir().slider()?)?;

    let diagonals = Piece::lame((1, 1), [(0, 1), (1, 0)])?.reflected();
    race("cutting no corner", Piece::wazir() | diagonals)?;

    race("a function", from_fn(|at: Point| [at + (1, 0), at + (0, at.row + 1)]))?;
    race("a filter", filter(Piece::queen(), |from: Point, to: Point| to.row >= from.row))?;
    race("a union", (Piece::knight(), [(0, 3)]))?;
    race("a type", Dropper)
}
