//! What the stores of obstacles have in common.

use super::{HexLayout, Lattice};
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point;

/// A flat store of obstacles that other boards are made from: a [`Grid`](crate::Grid), a
/// [`ValueGrid`](crate::ValueGrid) or a [`Sparse`](crate::Sparse). The trait is sealed.
pub trait Sheet: Lattice<Cell = Point, Offset = Point> + Surface {
    /// The number of rows and of columns; `None` if the sheet is endless.
    fn size(&self) -> Option<(u64, u64)>;
}

/// A sheet, of squares or of hexagons. Public but not exported, which seals [`Sheet`].
pub trait Surface: Lattice<Cell = Point, Offset = Point> {
    fn set_open(&mut self, cell: Point, open: bool) -> Result<()>;

    #[inline]
    fn hexagons(&self) -> Option<HexLayout> {
        None
    }
}

pub(super) fn check_sides(rows: u64, cols: u64) -> Result<()> {
    if rows == 0 || cols == 0 {
        let message = format!("a board of {rows} x {cols} is empty; it needs at least one cell");
        return Err(Error::new(ErrorKind::InvalidBoard, message));
    }
    Ok(())
}

/// The size of a sheet that must have edges in order to be `purpose`.
pub(super) fn bounded_size(sheet: &impl Surface, purpose: &str) -> Result<Point> {
    let size = sheet.engine_layout().and_then(|layout| layout.shape.size);
    size.map(|size| size.flat()).ok_or_else(|| {
        let message = format!("an endless board cannot be {purpose}; give it a size");
        Error::new(ErrorKind::Unsupported, message)
    })
}
