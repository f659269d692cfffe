//! Boards with glued edges.

use super::sheet::{Sheet, bounded_size};
use super::{Board, Grid, Indexer, Lattice};
use crate::error::Result;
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

/// A cylinder, a torus, a Moebius strip or a Klein bottle.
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
    rows: i64,
    cols: i64,
}

impl<S: Sheet> Wrapped<S> {
    /// Glues the edges of a sheet.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported) if the sheet is endless.
    pub fn new(sheet: S, wrap: Wrap) -> Result<Self> {
        let (rows, cols) = bounded_size(&sheet, "wrapped")?;
        Ok(Self { sheet, wrap, rows, cols })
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

/// Folds `from + by` into `0..side`, and says whether that took an odd number of laps.
#[inline]
fn fold(from: i64, by: i64, side: i64) -> (i64, bool) {
    let (sum, side) = (i128::from(from) + i128::from(by), i128::from(side));
    if (0..side).contains(&sum) {
        return (sum as i64, false);
    }
    (sum.rem_euclid(side) as i64, sum.div_euclid(side) & 1 == 1)
}

impl<S: Sheet> Board for Wrapped<S> {
    type Cell = Point;
    type Offset = Point;

    #[inline]
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        let row = match self.wrap {
            Wrap::Torus | Wrap::Klein => fold(from.row, by.row, self.rows).0,
            Wrap::Cylinder | Wrap::Mobius => {
                from.row.checked_add(by.row).filter(|row| (0..self.rows).contains(row))?
            }
        };
        let (col, odd_laps) = fold(from.col, by.col, self.cols);
        let mirrored = odd_laps && self.has_mirrored_seam();
        Some(Point::new(if mirrored { self.rows - 1 - row } else { row }, col))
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
}

impl<S: Sheet> Lattice for Wrapped<S> {
    #[inline]
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        Some((self.rows as u64).saturating_mul(self.cols as u64).saturating_mul(2))
    }

    #[inline]
    fn has_mirrored_seam(&self) -> bool {
        matches!(self.wrap, Wrap::Mobius | Wrap::Klein)
    }

    #[inline]
    fn mirrors(&self, from: Point, by: Point) -> bool {
        self.has_mirrored_seam() && fold(from.col, by.col, self.cols).1
    }
}
