//! The convex hull of a piece's leaps. In `n` moves the piece stays inside `n` times its hull.

use itertools::Itertools;

use super::Vector;
use super::span::Span;
use crate::point::Point;

/// An edge of the hull, from the leap `a` to the leap `b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(super) a: Vector,
    pub(super) b: Vector,
    /// The progress of `a` and of `b`, which no leap beats. It is also the number of residues
    /// modulo the two. On an edge through the origin it is 0: the piece never gets past that line.
    pub pace: i128,
}

impl Edge {
    /// How far an offset leads outwards through this edge.
    #[inline]
    pub fn progress(&self, offset: Vector) -> i128 {
        offset.cross(self.b.plus(-1, self.a))
    }

    /// The shares of `a` and of `b` in an offset, each times `pace`.
    pub(super) fn shares(&self, offset: Vector) -> [i128; 2] {
        [offset.cross(self.b), self.a.cross(offset)]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Hull {
    pub(super) leaps: Vec<Vector>,
    edges: Vec<Edge>,
    span: Span,
}

impl Hull {
    /// The hull of the origin and some leaps; `None` if there is no leap.
    pub fn new(leaps: &[Point]) -> Option<Self> {
        let leaps: Vec<Vector> = leaps.iter().map(|&leap| leap.into()).collect();
        let (first, mut points) = (*leaps.first()?, leaps.clone());
        points.push(Vector::default());
        if leaps.iter().all(|leap| first.cross(*leap) == 0) {
            // A step off the line gives the hull an area. No route takes it, as none could return.
            points.push(Point::new((first.row == 0).into(), (first.row != 0).into()).into());
        }
        points.sort_unstable();
        let corners = [half_hull(points.iter()), half_hull(points.iter().rev())].concat();
        let edges = corners.into_iter().circular_tuple_windows();
        let edges = edges.map(|(a, b)| Edge { a, b, pace: a.cross(b) }).collect();
        Some(Self { span: Span::of(leaps.iter().copied()), leaps, edges })
    }

    #[inline]
    pub fn leap(&self, index: usize) -> Point {
        Point::new(self.leaps[index].row as i64, self.leaps[index].col as i64)
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// False if the offset is off the piece's lattice, or behind a one-way piece.
    pub fn admits(&self, offset: Vector) -> bool {
        self.edges.iter().all(|edge| edge.pace > 0 || edge.progress(offset) <= 0)
            && self.span.residue(offset) == Vector::default()
    }

    /// False if so many moves cannot cover the offset.
    #[inline]
    pub fn may_cover(&self, offset: Vector, moves: u64) -> bool {
        self.edges.iter().all(|edge| edge.progress(offset) <= edge.pace * i128::from(moves))
    }
}

/// One side of the hull of sorted points, without its last corner (Andrew's monotone chain).
fn half_hull<'a>(points: impl Iterator<Item = &'a Vector>) -> Vec<Vector> {
    let mut corners: Vec<Vector> = Vec::new();
    for &point in points {
        while let [.., before, last] = corners[..]
            && last.plus(-1, before).cross(point.plus(-1, before)) <= 0
        {
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}
