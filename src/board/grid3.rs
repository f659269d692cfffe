//! Three-dimensional boards.

use std::ops::{Index, IndexMut};

use super::sheet::{Sheet, bounded_size};
use super::values::on_board;
use super::{Board, Chart, Geometry, Grid, Indexer, Lattice, Layout, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::point::{IntoCell, Point, Point3};

/// A box of cubes, whose cells are `(layer, row, col)`.
///
/// The chess pieces are those of Raumschach: the knight has 24 moves, the king 26.
///
/// ```
/// use gridleap::{Grid3, Piece, Search};
///
/// let cube = Grid3::new(5, 5, 5)?;
/// assert_eq!(Search::new(&cube, Piece::knight()).layer_sizes((2, 2, 2))?, [1, 24, 62, 38]);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid3<S = Grid> {
    sheet: S,
    size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size(Point3);

impl Size {
    /// A cell's place on the sheet; `None` off the board.
    #[inline]
    fn on_sheet(self, Point3 { layer, row, col }: Point3) -> Option<Point> {
        let Self(size) = self;
        let inside = (0..size.layer).contains(&layer)
            && (0..size.row).contains(&row)
            && (0..size.col).contains(&col);
        inside.then(|| Point::new(layer * size.row + row, col))
    }
}

impl Grid3 {
    /// A box with no obstacle.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn new(layers: usize, rows: usize, cols: usize) -> Result<Self> {
        Self::from_sheet(Grid::new(layers.saturating_mul(rows), cols)?, layers as u64)
    }
}

impl<S: Sheet> Grid3<S> {
    /// Cuts a sheet, from the top down, into `layers` layers of equal height.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if `layers` does not divide the number of rows;
    /// [`ErrorKind::Unsupported`] if the sheet is endless.
    pub fn from_sheet(sheet: S, layers: u64) -> Result<Self> {
        let Point { row: rows, col: cols } = bounded_size(&sheet, "three-dimensional")?;
        if !(rows as u64).is_multiple_of(layers) {
            let message = format!("{rows} rows do not make {layers} layers of equal height");
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        }
        let layers = layers as i64;
        Ok(Self { sheet, size: Size(Point3::new(layers, rows / layers, cols)) })
    }

    /// The layers, one under another.
    pub fn sheet(&self) -> &S {
        &self.sheet
    }

    /// The number of layers, of rows and of columns.
    pub fn size(&self) -> (u64, u64, u64) {
        let Size(size) = self.size;
        (size.layer as u64, size.row as u64, size.col as u64)
    }

    /// Puts an obstacle on a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn block(&mut self, cell: impl IntoCell<Point3>) -> Result<()> {
        self.sheet.set_open(self.locate(cell)?, false)
    }

    /// Takes any obstacle off a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn unblock(&mut self, cell: impl IntoCell<Point3>) -> Result<()> {
        self.sheet.set_open(self.locate(cell)?, true)
    }

    #[inline]
    fn locate(&self, cell: impl IntoCell<Point3>) -> Result<Point> {
        let cell = cell.into_cell()?;
        self.size.on_sheet(cell).ok_or_else(|| {
            let (layers, rows, cols) = self.size();
            Error::off_board(cell, format_args!("{layers} x {rows} x {cols} cells"))
        })
    }
}

/// The value of a cell, if the board is made of a [`ValueGrid`](crate::ValueGrid).
///
/// # Panics
/// Off the board.
impl<S: Sheet + Index<Point>, C: IntoCell<Point3>> Index<C> for Grid3<S> {
    type Output = S::Output;

    #[inline]
    fn index(&self, cell: C) -> &S::Output {
        &self.sheet[on_board(self.locate(cell))]
    }
}

impl<S: Sheet + IndexMut<Point>, C: IntoCell<Point3>> IndexMut<C> for Grid3<S> {
    #[inline]
    fn index_mut(&mut self, cell: C) -> &mut S::Output {
        let cell = on_board(self.locate(cell));
        &mut self.sheet[cell]
    }
}

impl<S: Sheet> Board for Grid3<S> {
    type Cell = Point3;
    type Offset = Point3;

    #[inline]
    fn shift(&self, from: Point3, by: Point3) -> Option<Point3> {
        // A sum that saturates is off every board.
        Some(from + by).filter(|&to| self.size.on_sheet(to).is_some())
    }

    #[inline]
    fn is_open(&self, cell: Point3) -> bool {
        self.size.on_sheet(cell).is_some_and(|cell| self.sheet.is_open(cell))
    }

    fn check(&self, cell: Point3) -> Result<()> {
        self.locate(cell).map(drop)
    }

    #[inline]
    fn dense(&self) -> Option<impl Indexer<Point3>> {
        self.sheet.dense().map(|sheet| Stacked { sheet, size: self.size })
    }

    #[inline]
    fn engine_layout(&self) -> Option<Layout<'_, Self>> {
        Some(Layout {
            shape: Shape::flat(Some(self.size.0)),
            is_measured: true,
            ground: self.sheet.engine_layout()?.ground,
            chart: Chart { point: |cell| cell, cell: |point| point },
            offset: |by| by,
        })
    }
}

impl<S: Sheet> Lattice for Grid3<S> {
    const GEOMETRY: Geometry = Geometry::Cubic;

    #[inline]
    fn offset(by: Point3) -> Point3 {
        by
    }

    fn longest_line(&self) -> Option<u64> {
        Some(self.size.0.reach())
    }
}

/// Numbers the cells as the sheet does.
struct Stacked<I> {
    sheet: I,
    size: Size,
}

impl<I: Indexer<Point>> Indexer<Point3> for Stacked<I> {
    fn count(&self) -> usize {
        self.sheet.count()
    }

    #[inline]
    fn index(&self, cell: Point3) -> Option<usize> {
        self.sheet.index(self.size.on_sheet(cell)?)
    }

    fn cell(&self, index: usize) -> Option<Point3> {
        let (Point { row, col }, rows) = (self.sheet.cell(index)?, self.size.0.row);
        Some(Point3::new(row / rows, row % rows, col))
    }
}
