//! Which way round a wrapped board a move went.

use super::scene::Scene;
use crate::board::{Board, Geometry, Lattice, Shape, Wrap};
use crate::piece::{MoveSet, Piece};
use crate::point::{Point, Point3};

/// A ray is followed this far. A longer move is drawn the shortest way.
const MAX_REACH: u64 = 4096;

/// The glued edges of a scene's board.
pub(super) struct Seams<'a> {
    scene: &'a Scene<'a>,
    shape: Shape,
    pub size: Point,
}

impl<'a> Seams<'a> {
    pub fn of(scene: &'a Scene<'a>) -> Option<Self> {
        let outline = scene.outline;
        let shape = Shape { size: outline.size, hex: outline.hex, wrap: Some(outline.wrap?) };
        Some(Self { scene, shape, size: outline.size?.flat() })
    }

    pub fn joins_top_to_bottom(&self) -> bool {
        self.shape.wrap.is_some_and(Wrap::glues_rows)
    }

    pub fn is_mirrored(&self) -> bool {
        self.shape.is_mirrored()
    }

    /// Where a move lands on the unrolled plane, if it crosses a seam.
    pub fn crossing(&self, from: Point3, to: Point3) -> Option<Point3> {
        let shape = self.shape;
        let of_piece = self.scene.piece.as_ref().map(|piece| match shape.hex {
            Some(_) => Unrolled::<true> { seams: self, origin: from }.landings(piece),
            None => Unrolled::<false> { seams: self, origin: from }.landings(piece),
        });
        // A tie goes to a move that crosses no seam.
        let length = |&at: &Point3| (shape.square(shape.axial(at) - shape.axial(from)), at != to);
        let nearest = |landings: Vec<Point3>| {
            let arriving = landings.into_iter().filter(|&at| shape.fold(at) == Some(to));
            arriving.reduce(|a, b| if length(&b) < length(&a) { b } else { a })
        };
        of_piece
            .and_then(nearest)
            .or_else(|| nearest(shape.images(to, [1, 1]).collect()))
            .filter(|&at| at != to)
    }
}

/// The plane around one cell, tiled with copies of the board. Its cells are offsets from that one.
struct Unrolled<'a, const IS_HEX: bool> {
    seams: &'a Seams<'a>,
    origin: Point3,
}

impl<const IS_HEX: bool> Unrolled<'_, IS_HEX> {
    fn landings(&self, piece: &Piece) -> Vec<Point3> {
        let shape = self.seams.shape;
        let offsets = piece.moves(self, Point3::default());
        offsets.map(|by| shape.unrolled(shape.axial(self.origin) + by)).collect()
    }

    fn fold(&self, by: Point3) -> Option<Point3> {
        self.seams.shape.shift(self.origin, by).filter(|_| by.reach() <= MAX_REACH)
    }
}

impl<const IS_HEX: bool> Board for Unrolled<'_, IS_HEX> {
    type Cell = Point3;
    type Offset = Point3;

    fn shift(&self, from: Point3, by: Point3) -> Option<Point3> {
        self.fold(from + by).map(|_| from + by)
    }

    fn is_open(&self, cell: Point3) -> bool {
        self.fold(cell).is_some_and(&self.seams.scene.is_open)
    }
}

impl<const IS_HEX: bool> Lattice for Unrolled<'_, IS_HEX> {
    const GEOMETRY: Geometry = if IS_HEX { Geometry::Hex } else { Geometry::Square };

    fn offset(by: Point3) -> Point3 {
        by
    }

    fn longest_line(&self) -> Option<u64> {
        Some(MAX_REACH)
    }
}
