//! The topology of a shipped board, obstacles aside.

use super::{Geometry, HexLayout, Wrap};
use crate::point::{Point, Point3};

/// A box of cells, perhaps hexagonal and perhaps with glued edges. A flat board has one layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    /// `None` if the board is endless.
    pub size: Option<Point3>,
    pub hex: Option<HexLayout>,
    pub wrap: Option<Wrap>,
}

impl Shape {
    #[inline]
    pub fn flat(size: Option<Point3>) -> Self {
        Self { size, hex: None, wrap: None }
    }

    #[inline]
    pub fn contains(self, at: Point3) -> bool {
        let within = |at: i64, side: i64| (at as u64) < side as u64;
        self.size.is_none_or(|size| {
            within(at.layer, size.layer) && within(at.row, size.row) && within(at.col, size.col)
        })
    }

    /// A cell in the coordinates in which every move is a constant offset.
    #[inline(always)]
    pub fn axial(self, cell: Point3) -> Point3 {
        let Some(hex) = self.hex else { return cell };
        hex.to_axial(cell.flat()).lifted()
    }

    /// An offset in rows and columns, from a cell on an even (0) or an odd (1) line of hexagons.
    pub fn stride(self, parity: i64, by: Point3) -> Point3 {
        let from = Point3::new(0, parity, parity);
        self.unrolled(self.axial(from) + by) - from
    }

    /// The parity of a cell's line, for [`stride`](Self::stride).
    #[inline(always)]
    pub fn parity(self, cell: Point3) -> usize {
        let has_columns = matches!(self.hex, Some(HexLayout::OddQ | HexLayout::EvenQ));
        (if has_columns { cell.col } else { cell.row } & 1) as usize
    }

    /// The inverse of [`axial`](Self::axial). No seam is folded.
    #[inline(always)]
    pub fn unrolled(self, axial: Point3) -> Point3 {
        let Some(hex) = self.hex else { return axial };
        hex.cell_at(axial.flat()).lifted()
    }

    /// The cell on the board that a cell of the unrolled plane stands for.
    #[inline(always)]
    pub fn fold(self, at: Point3) -> Option<Point3> {
        #[inline(never)]
        fn across(wrap: Wrap, size: Point, at: Point) -> Option<Point> {
            wrap.fold(size, at, Point::default())
        }
        if self.contains(at) {
            return Some(at);
        }
        across(self.wrap?, self.size?.flat(), at.flat()).map(Point::lifted)
    }

    /// `Board::shift`, for offsets no longer than a piece's.
    #[inline]
    pub fn shift(self, from: Point3, by: Point3) -> Option<Point3> {
        self.fold(self.unrolled(self.axial(from) + by))
    }

    /// The cells from which an offset may lead to `to`. Across a mirrored seam there are two
    /// candidates, which the caller must try.
    #[inline]
    pub fn origins(self, to: Point3, by: Point3) -> impl Iterator<Item = Point3> {
        let turned = (self.is_mirrored() && by.row != 0).then(|| Point3 { row: -by.row, ..by });
        let origin = move |by: Point3| match (self.wrap, self.size, self.hex) {
            (Some(wrap), Some(size), None) => {
                wrap.fold(size.flat(), to.flat(), -by.flat()).map(Point::lifted)
            }
            _ => self.fold(self.unrolled(self.axial(to) - by)),
        };
        [Some(by), turned].into_iter().flatten().filter_map(origin)
    }

    /// A cell's place on the sheet that holds the obstacles.
    #[inline]
    pub fn on_sheet(self, at: Point3) -> Point {
        Point::new(self.size.map_or(0, |size| at.layer * size.row) + at.row, at.col)
    }

    /// The inverse of [`on_sheet`](Self::on_sheet).
    pub fn off_sheet(self, at: Point) -> Point3 {
        self.size
            .map_or(at.lifted(), |size| Point3::new(at.row / size.row, at.row % size.row, at.col))
    }

    pub fn is_mirrored(self) -> bool {
        self.wrap.is_some_and(Wrap::is_mirrored)
    }

    /// Whether it is one layer of squares with no seam.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.hex.is_none() && self.wrap.is_none() && !self.is_layered()
    }

    #[inline]
    pub fn is_layered(self) -> bool {
        self.size.is_some_and(|size| size.layer > 1)
    }

    /// The square of an offset's Euclidean length.
    #[inline(always)]
    pub fn square(self, by: Point3) -> f64 {
        if self.hex.is_some() { Geometry::Hex } else { Geometry::Cubic }.square(by)
    }

    /// The square of the straight line between two cells, across a seam if that is shorter.
    #[inline(always)]
    pub fn square_between(self, from: Point3, to: Point3) -> f64 {
        match self.wrap {
            None => self.square(self.axial(to) - self.axial(from)),
            Some(_) => self.square_across_seams(from, to),
        }
    }

    fn square_across_seams(self, from: Point3, to: Point3) -> f64 {
        let square = |to: Point3| self.square(self.axial(to) - self.axial(from));
        self.images(to, [1, 1]).map(square).fold(f64::INFINITY, f64::min)
    }

    /// The cells of the unrolled plane that fold to a cell, up to so many laps down and across.
    #[inline]
    pub fn images(self, at: Point3, [down, across]: [i64; 2]) -> impl Iterator<Item = Point3> {
        let size = self.size.unwrap_or_default();
        let down = if self.wrap.is_some_and(Wrap::glues_rows) { down } else { 0 };
        let across = if self.wrap.is_some() { across } else { 0 };
        let image = move |down: i64, right: i64| {
            let row =
                if self.is_mirrored() && right & 1 == 1 { size.row - 1 - at.row } else { at.row };
            let lap = Point::new(size.row.checked_mul(down)?, size.col.checked_mul(right)?);
            let Point { row, col } = Point::new(row, at.col).checked_add(lap)?;
            Some(Point3 { row, col, ..at })
        };
        (-down..=down)
            .flat_map(move |down| (-across..=across).filter_map(move |right| image(down, right)))
    }
}
