//! The boards that can be drawn.

use super::polygons::Polygons;
use crate::board::{Board, Grid3, Hex, HexLayout, Sheet, Surface, Wrap, Wrapped};
use crate::point::Point3;

/// A board that a [`Picture`](super::Picture) can show: a [`Sheet`], a [`Wrapped`], [`Hex`] or
/// [`Grid3`] that is made of one, or a [`Mosaic`](super::Mosaic) of a board of your own. It is sealed.
///
/// Results on any other board can be drawn on one of these that has the same type of cell.
pub trait Drawable: Board + Outlined {}

impl<B: Outlined> Drawable for B {}

/// Public but not exported, which seals [`Drawable`].
pub trait Outlined: Board {
    fn outline(&self) -> Outline;

    /// Where in the outline a cell lies; `None` off the board.
    fn drawn_place(&self, cell: Self::Cell) -> Option<Point3> {
        self.check(cell).ok()?;
        Some((self.engine_layout()?.chart.point)(cell))
    }

    fn drawn_cell(&self, place: Point3) -> Option<Self::Cell> {
        Some((self.engine_layout()?.chart.cell)(place))
    }

    fn drawn_polygons(&self) -> Option<&Polygons> {
        None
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

impl<S: Surface + Outlined> Outlined for Wrapped<S> {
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
