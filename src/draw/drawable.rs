//! The boards that can be drawn.

use crate::board::{Board, Grid3, Hex, HexLayout, Sheet, Wrap, Wrapped};
use crate::point::{Point, Point3};

/// A board that a [`Picture`](super::Picture) can show: a [`Grid`](crate::Grid), a
/// [`Sparse`](crate::Sparse), or a [`Wrapped`], [`Hex`] or [`Grid3`] of either. It is sealed.
///
/// Results on a board of your own can be drawn on any of these that has the same type of cell.
pub trait Drawable: Board<Cell: Place> + Outlined {}

impl<B: Board<Cell: Place> + Outlined> Drawable for B {}

/// Public but not exported, which seals [`Drawable`].
pub trait Outlined {
    #[doc(hidden)]
    fn outline(&self) -> Outline;
}

/// A cell as a point in space. Public but not exported.
pub trait Place {
    #[doc(hidden)]
    fn place(self) -> Point3;
    #[doc(hidden)]
    fn at(place: Point3) -> Self;
}

impl Place for Point {
    fn place(self) -> Point3 {
        self.lifted()
    }

    fn at(place: Point3) -> Self {
        place.flat()
    }
}

impl Place for Point3 {
    fn place(self) -> Point3 {
        self
    }

    fn at(place: Point3) -> Self {
        place
    }
}

/// A board's shape, obstacles aside.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// `None` if the board is endless.
    pub(super) size: Option<Point3>,
    pub(super) is_dense: bool,
    pub(super) is_layered: bool,
    pub(super) hex: Option<HexLayout>,
    pub(super) wrap: Option<Wrap>,
}

impl<S: Sheet> Outlined for S {
    fn outline(&self) -> Outline {
        Outline {
            size: self.size().map(|(rows, cols)| Point3::new(1, rows as i64, cols as i64)),
            is_dense: self.dense().is_some(),
            is_layered: false,
            hex: None,
            wrap: None,
        }
    }
}

impl<S: Sheet> Outlined for Wrapped<S> {
    fn outline(&self) -> Outline {
        Outline { wrap: Some(self.wrap()), ..self.sheet().outline() }
    }
}

impl<S: Sheet> Outlined for Hex<S> {
    fn outline(&self) -> Outline {
        Outline { hex: Some(self.layout()), ..self.sheet().outline() }
    }
}

impl<S: Sheet> Outlined for Grid3<S> {
    fn outline(&self) -> Outline {
        let (layers, rows, cols) = self.size();
        let size = Some(Point3::new(layers as i64, rows as i64, cols as i64));
        Outline { size, is_layered: true, ..self.sheet().outline() }
    }
}
