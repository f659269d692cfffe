//! A board that gridleap does not ship: a grid with portals.

use std::collections::HashMap;

use gridleap::{Board, Grid, Indexer, Lattice, Piece, Point, Point3, Result, Search, check_claims};

/// A piece that lands on a portal comes out at its other end.
struct Portals {
    grid: Grid,
    exits: HashMap<Point, Point>,
}

impl Board for Portals {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        let to = self.grid.shift(from, by)?;
        Some(*self.exits.get(&to).unwrap_or(&to))
    }

    fn is_open(&self, cell: Point) -> bool {
        self.grid.is_open(cell)
    }

    // That is a whole board. The rest is optional: clear errors, and arrays in place of hashing.

    fn check(&self, cell: Point) -> Result<()> {
        self.grid.check(cell)
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.grid.dense()
    }
}

/// Lets any `Piece` move here. Lists of offsets need no more than `Board`.
impl Lattice for Portals {
    fn offset(by: Point3) -> Point {
        by.flat()
    }
}

fn main() -> Result<()> {
    let (near, far) = (Point::new(2, 1), Point::new(47, 48));
    let board = Portals { grid: Grid::new(50, 50)?, exits: [(near, far), (far, near)].into() };
    check_claims(
        &board,
        Piece::knight(),
        (0..50).flat_map(|row| (0..50).map(move |col| (row, col))),
    )?;

    let mut search = Search::new(&board, Piece::knight());
    println!("{:?}", search.path((0, 0), (49, 49))?);
    assert_eq!(search.distance((0, 0), (49, 49))?, Some(2));
    // The usual way, over (2, 1), now ends at the far side.
    assert_eq!(search.distance((0, 0), (0, 2))?, Some(4));
    Ok(())
}
