//! What a set of leaps can do on the empty plane. Obstacles only lengthen routes, so all of it
//! also bounds the distances on any flat board.

mod exact;
mod hull;
mod span;
mod straight;

pub(crate) use exact::{Estimator, Fuel, OutOfFuel, Solver};
pub(crate) use hull::Hull;
pub(crate) use straight::Straight;

use crate::point::Point;

/// An offset wide enough that no product of a coordinate and a leap overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vector {
    pub row: i128,
    pub col: i128,
}

impl Vector {
    pub fn between(from: Point, to: Point) -> Self {
        Self::from(to).plus(-1, from.into())
    }

    /// `self + times * other`.
    #[inline]
    fn plus(self, times: i128, other: Self) -> Self {
        Self { row: self.row + times * other.row, col: self.col + times * other.col }
    }

    #[inline]
    fn cross(self, other: Self) -> i128 {
        self.row * other.col - self.col * other.row
    }
}

impl From<Point> for Vector {
    #[inline]
    fn from(point: Point) -> Self {
        Self { row: point.row.into(), col: point.col.into() }
    }
}
