//! Huge and endless boards.

use rustc_hash::FxHashSet;

use super::sheet::{Sheet, Surface, check_sides};
use super::{Board, Flat, Ground, Lattice, Layout, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::point::{IntoCell, Point, Point3};

/// A huge or endless board that stores only its obstacles.
///
/// On the empty endless plane a leaper's distance is computed, in a time that grows with its leaps
/// and not with the distance. Among obstacles and edges its search heads for the goal. A
/// [budget](crate::Search::with_budget) bounds both; leaps of a thousand cells or more may spend
/// the default one.
///
/// ```
/// use gridleap::{Piece, Search, Sparse};
///
/// let plane = Sparse::endless();
/// let far = (0, 10i64.pow(18));
/// let distance = Search::new(&plane, Piece::knight()).distance((0, 0), far)?;
/// assert_eq!(distance, Some(5 * 10u64.pow(17)));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sparse {
    size: Option<(u64, u64)>,
    blocked: FxHashSet<Point>,
}

impl Sparse {
    /// The longest side of a bounded board, and the farthest from the origin that a start, a goal
    /// or an obstacle may be on an endless one. The rest of `i64` is room for routes.
    pub const MAX_COORDINATE: u64 = 4_000_000_000_000_000_000;

    /// The endless plane, with no obstacle. Coordinates may be negative.
    pub fn endless() -> Self {
        Self { size: None, blocked: FxHashSet::default() }
    }

    /// A rectangle with no obstacle.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if a side is 0; [`ErrorKind::TooLarge`] if one is past
    /// [`MAX_COORDINATE`](Self::MAX_COORDINATE).
    pub fn new(rows: u64, cols: u64) -> Result<Self> {
        check_sides(rows, cols)?;
        if rows.max(cols) > Self::MAX_COORDINATE {
            let message =
                format!("a board of {rows} x {cols} is too large: the limit is 4 * 10^18 a side");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self { size: Some((rows, cols)), ..Self::endless() })
    }

    /// Puts an obstacle on a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn block(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.set_open(cell.into_cell()?, false)
    }

    /// Takes any obstacle off a cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if the cell is not on the board.
    pub fn unblock(&mut self, cell: impl IntoCell<Point>) -> Result<()> {
        self.set_open(cell.into_cell()?, true)
    }

    /// The blocked cells, in no particular order.
    pub fn obstacles(&self) -> impl Iterator<Item = Point> {
        self.blocked.iter().copied()
    }

    #[inline]
    fn contains(&self, cell: Point) -> bool {
        self.size.is_none_or(|(rows, cols)| (cell.row as u64) < rows && (cell.col as u64) < cols)
    }
}

impl Board for Sparse {
    type Cell = Point;
    type Offset = Point;

    #[inline]
    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        from.checked_add(by).filter(|&to| self.contains(to))
    }

    #[inline]
    fn is_open(&self, cell: Point) -> bool {
        self.contains(cell) && !self.blocked.contains(&cell)
    }

    fn check(&self, cell: Point) -> Result<()> {
        match self.size {
            Some((rows, cols)) if !self.contains(cell) => {
                Err(Error::off_board(cell, format_args!("{rows} x {cols} cells")))
            }
            None if cell.reach() > Self::MAX_COORDINATE => {
                let message = format!(
                    "cell ({cell}) is too far out: the limit on an endless board is 4 * 10^18 each way"
                );
                Err(Error::new(ErrorKind::OffBoard, message))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        let size = self.size.map(|(rows, cols)| Point3::new(1, rows as i64, cols as i64));
        Some(Flat(Layout::of_points(Shape::flat(size), Ground::Sparse(self))))
    }
}

impl Lattice for Sparse {
    #[inline]
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        self.size.map(|(rows, cols)| rows.max(cols))
    }
}

impl Sheet for Sparse {
    fn size(&self) -> Option<(u64, u64)> {
        self.size
    }
}

impl Surface for Sparse {
    fn set_open(&mut self, cell: Point, open: bool) -> Result<()> {
        self.check(cell)?;
        if open {
            self.blocked.remove(&cell);
        } else {
            self.blocked.insert(cell);
        }
        Ok(())
    }
}
