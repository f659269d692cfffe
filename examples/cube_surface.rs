//! The surface of a cube, where a step over an edge bends onto the next face.

use gridleap::draw::{Mosaic, Picture};
use gridleap::{Board, Point3, Search, check_claims};

const SIDE: i64 = 4;
const FAR: i64 = SIDE + 1;

/// The cube fills `1..=SIDE` on each axis. Its cells lie just outside: one coordinate is 0 or `FAR`.
struct Surface;

impl Board for Surface {
    type Cell = Point3;
    type Offset = Point3;

    fn shift(&self, from: Point3, by: Point3) -> Option<Point3> {
        let inward = Point3::from(<[i64; 3]>::from(from).map(|at| at.clamp(1, SIDE))) - from;
        [from + by, from + by + inward].into_iter().find(|&to| self.is_open(to))
    }

    fn is_open(&self, cell: Point3) -> bool {
        let axes = <[i64; 3]>::from(cell);
        let outside = axes.iter().filter(|at| !(1..=SIDE).contains(at));
        matches!(outside.collect::<Vec<_>>()[..], [0 | &FAR])
    }
}

/// The cube unfolded into a cross, around the face of layer 0.
fn corners(Point3 { layer, row, col }: Point3) -> [(f64, f64); 4] {
    let (top, left) = match (layer, row, col) {
        (0, ..) => (row, col),
        (FAR, ..) => (row, 3 * SIDE + 1 - col),
        (_, 0, _) => (1 - layer, col),
        (_, FAR, _) => (SIDE + layer, col),
        (.., 0) => (row, 1 - layer),
        _ => (row, SIDE + layer),
    };
    [(0, 0), (0, 1), (1, 1), (1, 0)]
        .map(|(down, right)| ((top + down) as f64, (left + right) as f64))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let steps = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)];
    let mut search = Search::new(&Surface, steps);
    let field = search.field((0, 2, 2))?;
    let cells = || field.iter().map(|(cell, _)| cell);
    check_claims(&Surface, steps, cells())?;

    assert_eq!(cells().count() as i64, 6 * SIDE * SIDE);
    // Over an edge is one step, and the cell straight through the cube is seven away.
    assert_eq!(search.distance((0, 1, 2), (1, 0, 2))?, Some(1));
    assert_eq!(field.get((FAR, 2, 2)), Some(7));

    let mosaic = Mosaic::new(&Surface, cells(), corners)?;
    let route = field.path((FAR, 2, SIDE)).into_iter().flatten();
    let file = std::env::temp_dir().join("gridleap-cube-surface.svg");
    Picture::new(&mosaic).field(&field).route(route).save(&file)?;
    println!("saved {}", file.display());
    Ok(())
}
