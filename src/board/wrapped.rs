//! Boards with glued edges.

use std::ops::{Index, IndexMut};

use super::sheet::bounded_size;
use super::{Board, Geometry, Grid, HexLayout, Indexer, Lattice, Layout, Shape, Surface};
use crate::error::{Error, ErrorKind, Result};
use crate::point::{IntoCell, Point, Point3};

/// How the edges of a board of `H` rows and `W` columns are glued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// Left to right: `(r, c + W)` is `(r, c)`.
    Cylinder,
    /// A cylinder, and top to bottom: `(r + H, c)` is `(r, c)`.
    Torus,
    /// Left to right, upside down: `(r, c + W)` is `(H - 1 - r, c)`.
    Mobius,
    /// A Moebius strip, and top to bottom: `(r + H, c)` is `(r, c)`.
    Klein,
}

impl Wrap {
    #[inline]
    pub(crate) fn glues_rows(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    #[inline]
    pub(crate) fn is_mirrored(self) -> bool {
        matches!(self, Self::Mobius | Self::Klein)
    }

    /// The cell that `from + by` is on a board of some size.
    #[inline(always)]
    pub(super) fn fold(self, size: Point, from: Point, by: Point) -> Option<Point> {
        let is_within =
            |to: &Point| (to.row as u64) < size.row as u64 && (to.col as u64) < size.col as u64;
        from.checked_add(by).filter(is_within).or_else(|| self.cross_edge(size, from, by))
    }

    #[inline(never)]
    fn cross_edge(self, size: Point, from: Point, by: Point) -> Option<Point> {
        let row = match self.glues_rows() {
            true => fold(from.row, by.row, size.row).0,
            false => from.row.checked_add(by.row).filter(|row| (0..size.row).contains(row))?,
        };
        let (col, odd_laps) = fold(from.col, by.col, size.col);
        Some(Point::new(if odd_laps && self.is_mirrored() { size.row - 1 - row } else { row }, col))
    }

    /// Why hexagons of some layout and size cannot be glued in this way.
    fn misfit(self, layout: HexLayout, size: Point) -> Option<String> {
        let (count, lines) = match layout {
            _ if self.is_mirrored() => {
                return Some(
                    "hexagons cannot cross a mirrored seam; use a cylinder or a torus".into(),
                );
            }
            HexLayout::OddR | HexLayout::EvenR if self.glues_rows() => (size.row, "rows"),
            HexLayout::OddQ | HexLayout::EvenQ => (size.col, "columns"),
            _ => return None,
        };
        (count % 2 == 1).then(|| {
            format!(
                "the {lines} of these hexagons must be an even number, not {count}, or neighbours \
                 across the seam are one-way; add or remove one, or use the axial layout"
            )
        })
    }
}

/// A cylinder, a torus, a Moebius strip or a Klein bottle, made from a [`Sheet`](crate::Sheet) or a
/// [`Hex`](crate::Hex).
///
/// "Forward" is towards row 0 at the start of each move, whatever seams lie behind.
///
/// ```
/// use gridleap::{Grid, Piece, Search, Wrap, Wrapped};
///
/// let torus = Wrapped::new(Grid::new(8, 8)?, Wrap::Torus)?;
/// assert_eq!(Search::new(&torus, Piece::knight()).distance((0, 0), (7, 6))?, Some(1));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wrapped<S = Grid> {
    sheet: S,
    wrap: Wrap,
    size: Point,
}

impl<S: Surface> Wrapped<S> {
    /// Glues the edges of a sheet.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] if the sheet is endless, or its hexagons do not meet: at a mirrored
    /// seam, or where an odd number of shifted rows or columns is glued.
    pub fn new(sheet: S, wrap: Wrap) -> Result<Self> {
        let size = bounded_size(&sheet, "wrapped")?;
        match sheet.hexagons().and_then(|layout| wrap.misfit(layout, size)) {
            Some(message) => Err(Error::new(ErrorKind::Unsupported, message)),
            None => Ok(Self { sheet, wrap, size }),
        }
    }

    /// The cells and obstacles, unglued.
    pub fn sheet(&self) -> &S {
        &self.sheet
    }

    /// How the edges are glued.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Puts an obstacle on a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn block(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.sheet.set_open(cell.into_cell()?, false)
    }

    /// Takes any obstacle off a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn unblock(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.sheet.set_open(cell.into_cell()?, true)
    }
}

/// Folds `from + by` into `0..side`, and says whether that took an odd number of laps.
#[inline]
fn fold(from: i64, by: i64, side: i64) -> (i64, bool) {
    #[cold]
    fn after_laps(sum: i128, side: i128) -> (i64, bool) {
        (sum.rem_euclid(side) as i64, sum.div_euclid(side) & 1 == 1)
    }
    match from.checked_add(by) {
        Some(sum) if (sum as u64) < side as u64 => (sum, false),
        Some(sum) if (-side..0).contains(&sum) => (sum + side, true),
        Some(sum) if sum >= side && sum - side < side => (sum - side, true),
        _ => after_laps(i128::from(from) + i128::from(by), side.into()),
    }
}

/// The value of a cell, if the board is made of a [`ValueGrid`](crate::ValueGrid).
///
/// # Panics
/// Off the board: no seam is folded.
impl<S: Index<C>, C> Index<C> for Wrapped<S> {
    type Output = S::Output;

    #[inline]
    fn index(&self, cell: C) -> &S::Output {
        &self.sheet[cell]
    }
}

impl<S: IndexMut<C>, C> IndexMut<C> for Wrapped<S> {
    #[inline]
    fn index_mut(&mut self, cell: C) -> &mut S::Output {
        &mut self.sheet[cell]
    }
}

impl<S: Surface> Board for Wrapped<S> {
    type Cell = Point;
    type Offset = Point;

    #[inline(always)]
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        let skew = |layout: HexLayout| layout.skew(from + by) - layout.skew(from);
        let by = self.sheet.hexagons().map_or(Some(by), |layout| by.checked_add(skew(layout)))?;
        self.wrap.fold(self.size, from, by)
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
    fn engine_layout(&self) -> Option<Layout<'_, Self>> {
        let Layout { shape, ground, .. } = self.sheet.engine_layout()?;
        Some(Layout::of_points(Shape { wrap: Some(self.wrap), ..shape }, ground))
    }
}

impl<S: Surface> Lattice for Wrapped<S> {
    const GEOMETRY: Geometry = S::GEOMETRY;

    #[inline]
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        Some((self.size.row as u64).saturating_mul(self.size.col as u64).saturating_mul(2))
    }

    #[inline]
    fn has_mirrored_seam(&self) -> bool {
        self.wrap.is_mirrored()
    }

    #[inline]
    fn mirrors(&self, from: Point, by: Point) -> bool {
        self.has_mirrored_seam() && fold(from.col, by.col, self.size.col).1
    }
}
