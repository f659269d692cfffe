//! The algorithms. [`queue`] defines the right answer; the others are faster where they apply.

pub(crate) mod cheapest;
pub(crate) mod components;
pub(crate) mod guided;
pub(crate) mod plane;
pub(crate) mod queue;
pub(crate) mod reverse;
pub(crate) mod shortest;
pub(crate) mod sweep;
pub(crate) mod tiles;
mod visited;
pub(crate) mod wave;

use crate::board::Board;

/// How far a search may go. `u64::MAX` is no limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Longer routes do not count.
    pub max_moves: u64,
    /// Visiting more cells than this is an error.
    pub budget: u64,
}

/// A question about routes from any of some starts to any of some goals.
pub(crate) struct Query<'a, B: Board, M> {
    pub board: &'a B,
    pub piece: &'a M,
    pub starts: &'a [B::Cell],
    pub goals: &'a [B::Cell],
    pub limits: Limits,
}

/// The answer to a [`Query`] that has a route.
#[derive(Debug)]
pub(crate) struct Found<C> {
    pub distance: u64,
    /// Empty unless it was asked for.
    pub route: Vec<C>,
}

impl<C> Found<C> {
    pub fn map<D>(self, cell: impl FnMut(C) -> D) -> Found<D> {
        Found { distance: self.distance, route: self.route.into_iter().map(cell).collect() }
    }
}

/// The places of the set bits, the lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        place
    })
}

/// Cells as points of the plane, and back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chart<C>(pub crate::board::Chart<C>, pub crate::board::Shape);

impl<C> Chart<C> {
    pub fn point(&self, cell: C) -> crate::Point {
        self.1.axial((self.0.point)(cell)).flat()
    }

    pub fn cell(&self, point: crate::Point) -> C {
        (self.0.cell)(self.1.unrolled(point.lifted()))
    }
}
