//! Every way to define a piece, from the shortest to the most general.

use gridleap::{Board, Grid, MoveSet, Piece, Point, Result, Search, check_claims, filter, from_fn};

/// On an even row it steps sideways or drops three rows. On an odd row it steps down.
struct Dropper;

impl MoveSet<Grid> for Dropper {
    fn moves(&self, board: &Grid, from: Point) -> impl Iterator<Item = Point> {
        let offsets: &[_] = if from.row % 2 == 0 { &[(0, -1), (0, 1), (3, 0)] } else { &[(1, 0)] };
        offsets.iter().filter_map(move |&by| board.shift(from, by.into()))
    }
}

fn race(piece: impl MoveSet<Grid>) -> Result<Option<u64>> {
    let grid: Grid = include_str!("board.txt").parse()?;
    check_claims(&grid, &piece, (0..6).flat_map(|row| (0..8).map(move |col| (row, col))))?;
    Search::new(&grid, piece).distance((0, 0), (5, 7))
}

fn main() -> Result<()> {
    // By name, in Betza notation, by offsets, and from parts.
    assert_eq!(race("xiangqi-horse".parse::<Piece>()?)?, Some(6));
    assert_eq!(race("bhNW2".parse::<Piece>()?)?, Some(4));
    assert_eq!(race([(1, 2), (2, 1), (0, 1)])?, Some(4));
    assert_eq!(race(Piece::wazir().slider()?)?, Some(6));
    let diagonals = Piece::lame((1, 1), [(0, 1), (1, 0)])?.reflected();
    assert_eq!(race(Piece::wazir() | diagonals)?, Some(11));

    // A function, a filter, a union, and a type.
    assert_eq!(race(from_fn(|at: Point| [at + (1, 0), at + (0, at.row + 1)]))?, Some(7));
    let never_up = filter(Piece::queen(), |from: Point, to: Point| to.row >= from.row);
    assert_eq!(race(never_up)?, Some(4));
    assert_eq!(race((Piece::knight(), [(0, 3)]))?, Some(4));
    assert_eq!(race(Dropper)?, None);
    Ok(())
}
