//! Which way round a wrapped board a move went.

use itertools::iproduct;

use super::scene::Scene;
use crate::board::{Board, Lattice, Sparse, Wrap, Wrapped};
use crate::piece::{MoveSet, Piece};
use crate::point::{Point, Point3};

/// A ray is followed this far. A longer move is drawn the shortest way.
const MAX_REACH: u64 = 4096;

/// The glued edges of a scene's board.
pub(super) struct Seams<'a> {
    scene: &'a Scene<'a>,
    glued: Wrapped<Sparse>,
    pub size: Point,
}

impl<'a> Seams<'a> {
    pub fn of(scene: &'a Scene<'a>) -> Option<Self> {
        let (wrap, size) = (scene.outline.wrap?, scene.outline.size?.flat());
        let glued = Wrapped::new(Sparse::new(size.row as u64, size.col as u64).ok()?, wrap).ok()?;
        Some(Self { scene, glued, size })
    }

    pub fn joins_top_to_bottom(&self) -> bool {
        matches!(self.glued.wrap(), Wrap::Torus | Wrap::Klein)
    }

    pub fn is_mirrored(&self) -> bool {
        self.glued.has_mirrored_seam()
    }

    /// The offset of a move on the unrolled plane, if it crosses a seam.
    pub fn crossing(&self, from: Point, to: Point) -> Option<Point> {
        let unrolled = Unrolled { seams: self, origin: from };
        let of_piece =
            |piece: &Piece| self.shortest(from, to, piece.moves(&unrolled, Point::default()));
        let images = iproduct!([to.row, self.size.row - 1 - to.row], -1..=1, -1..=1);
        let nearby = images.map(|(row, down, right)| {
            Point::new(row, to.col) - from + (down * self.size.row, right * self.size.col)
        });
        let by = self
            .scene
            .piece
            .as_ref()
            .and_then(of_piece)
            .or_else(|| self.shortest(from, to, nearby));
        by.filter(|&by| from + by != to)
    }

    /// The shortest offset that leads from one cell to the other. A tie goes to one that crosses no seam.
    fn shortest(
        &self,
        from: Point,
        to: Point,
        offsets: impl Iterator<Item = Point>,
    ) -> Option<Point> {
        let arriving = offsets.filter(|&by| self.glued.shift(from, by) == Some(to));
        arriving.min_by_key(|&by| (by.row.unsigned_abs() + by.col.unsigned_abs(), from + by != to))
    }
}

/// The plane around one cell, tiled with copies of the board. Its cells are offsets from that one.
struct Unrolled<'a> {
    seams: &'a Seams<'a>,
    origin: Point,
}

impl Unrolled<'_> {
    fn fold(&self, by: Point) -> Option<Point> {
        self.seams.glued.shift(self.origin, by).filter(|_| by.reach() <= MAX_REACH)
    }
}

impl Board for Unrolled<'_> {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.fold(from + by).map(|_| from + by)
    }

    fn is_open(&self, cell: Point) -> bool {
        self.fold(cell).is_some_and(|cell| (self.seams.scene.is_open)(cell.lifted()))
    }
}

impl Lattice for Unrolled<'_> {
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        Some(MAX_REACH)
    }
}
