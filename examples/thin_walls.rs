//! Thin walls between cells. They belong in `shift`: a filter sees only the ends of a move, so a
//! rook would pass them.

use std::collections::HashSet;

use gridleap::draw::{Mosaic, Picture};
use gridleap::{Board, Grid, Indexer, Lattice, Piece, Point, Point3, Search, check_claims};

struct Walled {
    grid: Grid,
    /// The two cells that each wall parts, the lesser first.
    walls: HashSet<(Point, Point)>,
}

impl Walled {
    fn parts(&self, a: Point, b: Point) -> bool {
        self.walls.contains(&(a.min(b), a.max(b)))
    }
}

impl Board for Walled {
    type Cell = Point;
    type Offset = Point;

    /// A wall stops a shift along a row or a column. Any other shift jumps it.
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        let to = self.grid.shift(from, by)?;
        let step = Point::new(by.row.signum(), by.col.signum());
        let mut passed = (0..by.row.abs().max(by.col.abs())).map(|steps| from + step * steps);
        passed.all(|cell| !self.parts(cell, cell + step)).then_some(to)
    }

    fn is_open(&self, cell: Point) -> bool {
        self.grid.is_open(cell)
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.grid.dense()
    }
}

impl Lattice for Walled {
    fn offset(by: Point3) -> Point {
        by.flat()
    }
}

/// A square that stands back from its walls: the gap is drawn dark.
fn corners(board: &Walled, cell: Point) -> [(f64, f64); 4] {
    let reach = |by: (i64, i64)| if board.parts(cell, cell + by) { 0.43 } else { 0.5 };
    [(-1, -1), (-1, 1), (1, 1), (1, -1)].map(|(down, right)| {
        let by = (down as f64 * reach((down, 0)), right as f64 * reach((0, right)));
        (cell.row as f64 + by.0, cell.col as f64 + by.1)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let right_of = |row, col| (Point::new(row, col), Point::new(row, col + 1));
    let walls = (0..4).flat_map(|row| [right_of(row, 1), right_of(row + 1, 4)]).collect();
    let board = Walled { grid: Grid::new(5, 7)?, walls };
    let cells = || (0..5).flat_map(|row| (0..7).map(move |col| (row, col)));
    check_claims(&board, Piece::rook(), cells())?;

    let route = Search::new(&board, Piece::rook()).path((0, 0), (4, 6))?.ok_or("no route")?;
    assert_eq!(route.distance(), 5);
    let mut filtered = Search::new(&board.grid, Piece::rook()).filter(|a, b| !board.parts(a, b));
    assert_eq!(filtered.distance((0, 0), (4, 6))?, Some(2));

    let mosaic = Mosaic::new(&board, cells(), |cell| corners(&board, cell))?;
    let file = std::env::temp_dir().join("gridleap-thin-walls.svg");
    Picture::new(&mosaic).route(&route).save(&file)?;
    println!("saved {}", file.display());
    Ok(())
}
