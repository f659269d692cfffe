//! Boards of hexagons.

use std::ops::{Index, IndexMut};

use super::{Board, Flat, Geometry, Grid, Indexer, Lattice, Layout, Shape, Sheet, Surface};
use crate::error::Result;
use crate::point::{IntoCell, Point, Point3};

/// How the rows and columns of a sheet are laid out as hexagons.
///
/// ```text
///   OddR           EvenR          OddQ           EvenQ          Axial
///   a b c           a b c         a   c            b            a b c
///    d e f         d e f            b            a   c           d e f
///   g h i           g h i         d   f            e              g h i
///                                   e            d   f
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HexLayout {
    /// Pointy tops; odd rows lie half a cell to the right.
    OddR,
    /// Pointy tops; even rows lie half a cell to the right.
    EvenR,
    /// Flat tops; odd columns lie half a cell lower.
    OddQ,
    /// Flat tops; even columns lie half a cell lower.
    EvenQ,
    /// A cell is `(r, q)`: each row lies half a cell to the right of the row above.
    Axial,
}

impl HexLayout {
    /// A cell in axial coordinates `(r, q)`, in which every move is a constant offset.
    #[inline]
    pub fn to_axial(self, cell: Point) -> Point {
        cell - self.skew(cell)
    }

    /// The cell at axial coordinates `(r, q)`.
    #[inline]
    pub fn cell_at(self, axial: Point) -> Point {
        axial + self.skew(axial)
    }

    /// A cell less its axial coordinates. It depends only on the axis that the two share.
    #[inline]
    pub(super) fn skew(self, Point { row, col }: Point) -> Point {
        match self {
            Self::OddR => Point::new(0, row >> 1),
            Self::EvenR => Point::new(0, (row >> 1) + (row & 1)),
            Self::OddQ => Point::new(col >> 1, 0),
            Self::EvenQ => Point::new((col >> 1) + (col & 1), 0),
            Self::Axial => Point::new(0, 0),
        }
    }
}

/// A board of hexagons. Cells are the sheet's `(row, col)`; offsets are always axial, `(r, q)`.
///
/// The knight, king, queen, rook and bishop are Glinski's, and the wazir steps to the six neighbours.
///
/// ```
/// use gridleap::{Hex, Piece, Search};
///
/// let board = Hex::glinski();
/// assert_eq!(Search::new(&board, Piece::knight()).layer_sizes((5, 5))?, [1, 12, 42, 36]);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hex<S = Grid> {
    sheet: S,
    layout: HexLayout,
}

impl Hex {
    /// The 91 cells of Glinski's chess: an axial grid of 11 x 11 with two corners blocked.
    /// The centre, f6, is `(5, 5)`; the files a to l are the columns; forward is `(-1, 0)`.
    pub fn glinski() -> Self {
        let grid = Grid::from_fn(11, 11, |r, q| !(5..=15).contains(&(r + q)));
        Self::new(grid.expect("11 x 11 is a valid size"), HexLayout::Axial)
    }
}

impl<S: Sheet> Hex<S> {
    /// Reads the cells of a sheet as hexagons.
    pub fn new(sheet: S, layout: HexLayout) -> Self {
        Self { sheet, layout }
    }

    /// The cells and obstacles, as rows and columns.
    pub fn sheet(&self) -> &S {
        &self.sheet
    }

    /// How the rows and columns are laid out.
    pub fn layout(&self) -> HexLayout {
        self.layout
    }

    /// Puts an obstacle on a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`](crate::ErrorKind::OffBoard) if the cell is not on the board.
    pub fn block(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.sheet.set_open(cell.into_cell()?, false)
    }

    /// Takes any obstacle off a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`](crate::ErrorKind::OffBoard) if the cell is not on the board.
    pub fn unblock(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.sheet.set_open(cell.into_cell()?, true)
    }
}

/// The value of a cell, if the board is made of a [`ValueGrid`](crate::ValueGrid).
///
/// # Panics
/// Off the board.
impl<S: Index<C>, C> Index<C> for Hex<S> {
    type Output = S::Output;

    #[inline]
    fn index(&self, cell: C) -> &S::Output {
        &self.sheet[cell]
    }
}

impl<S: IndexMut<C>, C> IndexMut<C> for Hex<S> {
    #[inline]
    fn index_mut(&mut self, cell: C) -> &mut S::Output {
        &mut self.sheet[cell]
    }
}

impl<S: Sheet> Board for Hex<S> {
    type Cell = Point;
    type Offset = Point;

    #[inline]
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        let unskewed = from.checked_add(by)?;
        self.sheet.shift(unskewed, self.layout.skew(unskewed) - self.layout.skew(from))
    }

    #[inline]
    fn is_open(&self, cell: Point) -> bool {
        self.sheet.is_open(cell)
    }

    fn check(&self, cell: Point) -> Result<()> {
        self.sheet.check(cell)
    }

    #[inline]
    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.sheet.dense()
    }

    #[inline]
    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        let Layout { shape, ground, .. } = self.sheet.engine_layout()?;
        Some(Flat(Layout::of_points(Shape { hex: Some(self.layout), ..shape }, ground)))
    }
}

impl<S: Sheet> Lattice for Hex<S> {
    const GEOMETRY: Geometry = Geometry::Hex;

    #[inline]
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        self.sheet.longest_line()
    }
}

impl<S: Sheet> Surface for Hex<S> {
    fn set_open(&mut self, cell: Point, open: bool) -> Result<()> {
        self.sheet.set_open(cell, open)
    }

    #[inline]
    fn hexagons(&self) -> Option<HexLayout> {
        Some(self.layout)
    }
}
