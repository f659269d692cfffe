//! A board seen as a part of the flat plane.

use std::fmt;

use super::{Board, Grid};
use crate::point::Point;

/// A board's promise that it is a part of the flat plane: a shift is a sum, and nothing wraps.
/// See [`Board::as_flat`].
pub struct Flat<'a, B: Board> {
    pub(crate) ground: Ground<'a>,
    pub(crate) chart: Chart<B::Cell>,
    pub(crate) offset: fn(B::Offset) -> Point,
}

/// What is known of a flat board's obstacles.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ground<'a> {
    /// They are those of this grid.
    Grid(&'a Grid),
    /// There are none, and no edges.
    Empty,
    /// Only `Board::is_open` can tell.
    Unknown,
}

/// Cells as points of the plane, and back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chart<C> {
    pub point: fn(C) -> Point,
    pub cell: fn(Point) -> C,
}

impl<'a, B: Board<Cell = Point, Offset = Point>> Flat<'a, B> {
    /// The board has exactly the cells and obstacles of this grid. Leapers and riders then run on bit tiles.
    #[inline]
    pub fn grid(grid: &'a Grid) -> Self {
        Self::on(Ground::Grid(grid))
    }

    /// The board has any shape and obstacles, as [`Board::is_open`] tells. If it has no
    /// [`dense`](Board::dense) index, a leaper's search is then guided towards its goal.
    #[inline]
    pub fn plane() -> Self {
        Self::on(Ground::Unknown)
    }

    #[inline]
    pub(super) fn on(ground: Ground<'a>) -> Self {
        Self { ground, chart: Chart { point: |cell| cell, cell: |point| point }, offset: |by| by }
    }
}

impl<B: Board> fmt::Debug for Flat<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Flat").field(&self.ground).finish()
    }
}
