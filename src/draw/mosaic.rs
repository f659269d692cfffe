//! Any board, drawn from the corners of its cells.

use std::fmt;

use rustc_hash::FxHashMap;

use super::drawable::{Outline, Outlined};
use super::polygons::{Polygon, Polygons};
use super::shape::Xy;
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::point::{IntoCell, Point3};

const MAX_CELLS: usize = 1 << 16;

/// A board of your own with a polygon for each cell, so that a [`Picture`](super::Picture) can show it.
///
/// The whole gets a dark rim, and so a narrow gap between two cells shows as a wall. The picture has
/// no labels, no window and no form as text.
///
/// ```
/// use gridleap::draw::{Mosaic, Picture};
/// use gridleap::{Board, Search};
///
/// struct Ring;
///
/// impl Board for Ring {
///     type Cell = i32;
///     type Offset = i32;
///
///     fn shift(&self, from: i32, by: i32) -> Option<i32> {
///         Some((from + by).rem_euclid(12))
///     }
///
///     fn is_open(&self, cell: i32) -> bool {
///         (0..12).contains(&cell)
///     }
/// }
///
/// let dial = Mosaic::new(&Ring, 0..12, |hour| {
///     [(hour, 2.0), (hour, 3.0), (hour + 1, 3.0), (hour + 1, 2.0)].map(|(hour, radius)| {
///         let (sin, cos) = f64::from(30 * hour).to_radians().sin_cos();
///         (-radius * cos, radius * sin)
///     })
/// })?;
/// let route = Search::new(&Ring, [3, -1]).path(0, 5)?.unwrap();
/// assert!(Picture::new(&dial).route(&route).svg()?.contains("3 moves"));
/// # Ok::<(), gridleap::Error>(())
/// ```
pub struct Mosaic<'a, B: Board> {
    board: &'a B,
    /// To a scene, the mosaic is one row of these.
    cells: Vec<B::Cell>,
    columns: FxHashMap<B::Cell, usize>,
    polygons: Polygons,
}

impl<'a, B: Board> Mosaic<'a, B> {
    /// The `cells` to draw, open or not, each with its `corners` in order around it. A corner is
    /// `(down, right)`, like a row and a column, in any unit. Any other cell is left out of pictures.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if there is no cell, one is given twice, or its corners are not
    /// from 3 to 64 finite points around an area; [`ErrorKind::TooLarge`] past 65,536 cells; and
    /// those of [`Board::check`].
    pub fn new<I: IntoIterator<Item = (f64, f64)>>(
        board: &'a B,
        cells: impl IntoIterator<Item: IntoCell<B::Cell>>,
        mut corners: impl FnMut(B::Cell) -> I,
    ) -> Result<Self> {
        let (mut listed, mut columns, mut polygons) =
            (Vec::new(), FxHashMap::default(), Vec::new());
        for cell in cells {
            let cell = cell.into_cell()?;
            board.check(cell)?;
            if listed.len() == MAX_CELLS {
                let message =
                    "too many cells for a mosaic: the limit is 65536; draw a part of them";
                return Err(Error::new(ErrorKind::TooLarge, message));
            } else if columns.insert(cell, listed.len()).is_some() {
                return Err(invalid(format!("the cell {cell:?} is given twice; give it once")));
            }
            let polygon =
                Polygon::new(corners(cell).into_iter().map(|(down, right)| Xy(right, down)));
            polygons.push(polygon.ok_or_else(|| {
                invalid(format!(
                    "the corners of the cell {cell:?} make no polygon; \
                     give from 3 to 64 finite points, in order around it"
                ))
            })?);
            listed.push(cell);
        }
        Ok(Self { board, cells: listed, columns, polygons: Polygons::new(polygons)? })
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidBoard, message)
}

/// It moves as the board does, and claims nothing. Search the board itself.
impl<B: Board> Board for Mosaic<'_, B> {
    type Cell = B::Cell;
    type Offset = B::Offset;

    fn shift(&self, from: B::Cell, by: B::Offset) -> Option<B::Cell> {
        self.board.shift(from, by)
    }

    fn is_open(&self, cell: B::Cell) -> bool {
        self.board.is_open(cell)
    }
}

impl<B: Board> Outlined for Mosaic<'_, B> {
    fn outline(&self) -> Outline {
        let size = Some(Point3::new(1, 1, self.cells.len() as i64));
        Outline { size, is_dense: true, is_layered: false, hex: None, wrap: None }
    }

    fn drawn_place(&self, cell: B::Cell) -> Option<Point3> {
        Some(Point3::new(0, 0, *self.columns.get(&cell)? as i64))
    }

    fn drawn_cell(&self, place: Point3) -> Option<B::Cell> {
        self.cells.get(place.col as usize).copied()
    }

    fn drawn_polygons(&self) -> Option<&Polygons> {
        Some(&self.polygons)
    }
}

impl<B: Board> fmt::Debug for Mosaic<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mosaic").field("cells", &self.cells.len()).finish_non_exhaustive()
    }
}
