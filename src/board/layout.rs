//! What a board tells the engines about itself, in one value.

use std::fmt;

use super::{Board, Geometry, Grid, HexLayout, Shape, Sparse};
use crate::point::{Point, Point3};

/// A board as data. Public but not exported, so only our own boards and [`Flat`] make one.
pub struct Layout<'a, B: Board> {
    pub(crate) shape: Shape,
    /// Whether the shape is sure to give lengths. A user's flat board may not have said if its
    /// cells are squares or hexagons.
    pub(crate) is_measured: bool,
    pub(crate) ground: Ground<'a>,
    pub(crate) chart: Chart<B::Cell>,
    pub(crate) offset: fn(B::Offset) -> Point3,
}

/// The part of a [`Layout`] that a board with a state has too. Public but not exported.
#[derive(Clone, Copy, Debug)]
pub struct Space<'a, O> {
    pub(crate) shape: Shape,
    pub(crate) is_measured: bool,
    pub(crate) ground: Ground<'a>,
    pub(crate) offset: fn(O) -> Point3,
}

/// Where the obstacles are kept. The layers of a 3D board lie one under another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ground<'a> {
    Grid(&'a Grid),
    Sparse(&'a Sparse),
    /// Only `Board::is_open` can tell.
    Unknown,
}

/// A board's cells as points of its shape, and back.
#[derive(Debug)]
pub(crate) struct Chart<C> {
    pub point: fn(C) -> Point3,
    pub cell: fn(Point3) -> C,
}

impl<C> Clone for Chart<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Chart<C> {}

impl<'a, B: Board<Cell = Point, Offset = Point>> Layout<'a, B> {
    #[inline]
    pub(super) fn of_points(shape: Shape, ground: Ground<'a>) -> Self {
        let chart = Chart { point: Point::lifted, cell: Point3::flat };
        Self { shape, is_measured: true, ground, chart, offset: Point::lifted }
    }
}

/// A board's claim to be a part of the flat plane: a shift that ends on the board is a sum, and
/// nothing wraps. See [`Board::as_flat`].
pub struct Flat<'a, B: Board>(pub(super) Layout<'a, B>);

impl<'a, B: Board<Cell = Point, Offset = Point>> Flat<'a, B> {
    /// The board has exactly the cells and obstacles of this grid. Leapers and riders then run on
    /// bitboards.
    #[inline]
    pub fn grid(grid: &'a Grid) -> Self {
        let size = Point3::new(1, grid.rows() as i64, grid.cols() as i64);
        Self::unmeasured(Some(size), Ground::Grid(grid))
    }

    /// The board has any outline and obstacles, as [`Board::is_open`] tells. A leaper's search is
    /// then guided towards its goal.
    #[inline]
    pub fn plane() -> Self {
        Self::unmeasured(None, Ground::Unknown)
    }

    /// Says whether the cells are squares, or hexagons with axial coordinates. With that,
    /// [lengths](crate::Search::with_length_costs) are known for any move set, and not only for a
    /// [`Piece`](crate::Piece).
    #[inline]
    #[must_use]
    pub fn with_geometry(self, geometry: Geometry) -> Self {
        let hex = (geometry == Geometry::Hex).then_some(HexLayout::Axial);
        Self(Layout { shape: Shape { hex, ..self.0.shape }, is_measured: true, ..self.0 })
    }

    #[inline]
    fn unmeasured(size: Option<Point3>, ground: Ground<'a>) -> Self {
        Self(Layout { is_measured: false, ..Layout::of_points(Shape::flat(size), ground) })
    }
}

impl<B: Board> fmt::Debug for Layout<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Layout").field(&self.shape).field(&self.ground).finish()
    }
}

impl<B: Board> fmt::Debug for Flat<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Flat").field(&self.0.ground).finish()
    }
}
