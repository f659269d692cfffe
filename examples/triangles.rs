//! A board of triangles, whose offsets are no vectors: `Across` leads up or down as the cell points.

use gridleap::draw::{Mosaic, Picture};
use gridleap::{Board, Grid, Indexer, Point, Search, check_claims};

/// The cell at `(row, col)` points up if `row + col` is even.
struct Triangles(Grid);

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Across,
}

fn points_up(cell: Point) -> bool {
    (cell.row + cell.col) % 2 == 0
}

impl Board for Triangles {
    type Cell = Point;
    type Offset = Side;

    fn shift(&self, from: Point, by: Side) -> Option<Point> {
        let by = match by {
            Side::Left => (0, -1),
            Side::Right => (0, 1),
            Side::Across => (if points_up(from) { 1 } else { -1 }, 0),
        };
        self.0.shift(from, by.into())
    }

    fn is_open(&self, cell: Point) -> bool {
        self.0.is_open(cell)
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.0.dense()
    }
}

fn corners(cell: Point) -> [(f64, f64); 3] {
    let (tip, base) = if points_up(cell) { (0, 1) } else { (1, 0) };
    [cell + (tip, 0), cell + (base, -1), cell + (base, 1)]
        .map(|corner| (corner.row as f64 * 3f64.sqrt(), corner.col as f64))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Triangles(Grid::from_fn(5, 13, |row, col| row < 3 && col == 6)?);
    let steps = [Side::Left, Side::Right, Side::Across];
    let cells = || (0..5).flat_map(|row| (0..13).map(move |col| (row, col)));
    check_claims(&board, steps, cells())?;

    let field = Search::new(&board, steps).field((0, 0))?;
    // The cell below a downward triangle shares only a corner with it.
    assert_eq!([(1, 0), (1, 1), (0, 12)].map(|cell| field.get(cell)), [1, 2, 18].map(Some));

    let mosaic = Mosaic::new(&board, cells(), corners)?;
    let route = field.path((0, 12)).into_iter().flatten();
    let file = std::env::temp_dir().join("gridleap-triangles.svg");
    Picture::new(&mosaic).field(&field).route(route).save(&file)?;
    println!("saved {}", file.display());
    Ok(())
}
