//! What a piece can do on an empty board with no edges. Obstacles and edges only lengthen routes,
//! so all of it also bounds the distances on any other. Cells here are axial, and no seam is folded.

mod clear;
mod crossing;
mod far;
mod hull;
mod residues;
mod rides;
mod solver;
mod span;
mod walk;

pub(super) use crossing::EmptyBoard;
pub(super) use far::{Far, Searches};
pub(super) use hull::Hull;
pub(super) use rides::Rides;
pub(super) use solver::Unsolved;

use crate::point::Point3;

/// An offset wide enough that no product of a coordinate and two leaps overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vector {
    pub layer: i128,
    pub row: i128,
    pub col: i128,
}

impl Vector {
    #[inline]
    pub fn between(from: Point3, to: Point3) -> Self {
        Self::from(to).plus(-1, from.into())
    }

    /// `self + times * other`.
    #[inline]
    fn plus(self, times: i128, other: Self) -> Self {
        Self {
            layer: self.layer + times * other.layer,
            row: self.row + times * other.row,
            col: self.col + times * other.col,
        }
    }

    #[inline]
    pub fn dot(self, other: Self) -> i128 {
        self.layer * other.layer + self.row * other.row + self.col * other.col
    }

    #[inline]
    fn cross(self, other: Self) -> Self {
        Self {
            layer: self.row * other.col - self.col * other.row,
            row: self.col * other.layer - self.layer * other.col,
            col: self.layer * other.row - self.row * other.layer,
        }
    }
}

impl From<Point3> for Vector {
    #[inline]
    fn from(point: Point3) -> Self {
        Self { layer: point.layer.into(), row: point.row.into(), col: point.col.into() }
    }
}

fn axes(point: Point3) -> [i64; 3] {
    [point.layer, point.row, point.col]
}
