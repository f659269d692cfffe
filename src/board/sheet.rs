//! What the two stores of obstacles have in common.

use super::Lattice;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point;

/// A flat store of obstacles that other boards are made from: a [`Grid`](crate::Grid) or a
/// [`Sparse`](crate::Sparse). The trait is sealed.
pub trait Sheet: Lattice<Cell = Point, Offset = Point> + Editable {
    /// The number of rows and of columns; `None` if the sheet is endless.
    fn size(&self) -> Option<(u64, u64)>;
}

/// Public but not exported, which seals [`Sheet`].
pub trait Editable {
    #[doc(hidden)]
    fn set_open(&mut self, cell: Point, open: bool) -> Result<()>;
}

pub(super) fn check_sides(rows: u64, cols: u64) -> Result<()> {
    if rows == 0 || cols == 0 {
        let message = format!("a board of {rows} x {cols} is empty; it needs at least one cell");
        return Err(Error::new(ErrorKind::InvalidBoard, message));
    }
    Ok(())
}

/// The size of a sheet that must have edges in order to be `purpose`.
pub(super) fn bounded_size(sheet: &impl Sheet, purpose: &str) -> Result<(i64, i64)> {
    let size = sheet.size().map(|(rows, cols)| (rows as i64, cols as i64));
    size.ok_or_else(|| {
        let message = format!("an endless board cannot be {purpose}; give it a size");
        Error::new(ErrorKind::Unsupported, message)
    })
}
