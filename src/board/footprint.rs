//! A board as a unit of several cells sees it: the open cells, eroded by a rectangle.

use rustc_hash::FxHashSet;

use super::{Board, Grid, Sheet, Sparse, ValueGrid, Wrap, Wrapped};
use crate::error::{Error, ErrorKind, Result, zeroed};
use crate::point::Point;

/// The most cells that the obstacles of a sparse board may grow to, as a default budget allows.
const MAX_BLOCKED: u64 = 10_000_000;

impl Grid {
    /// The board for a unit of `rows` x `cols` cells, which is named by its top left cell. That cell
    /// is open only if all of the unit's cells are open and on the board.
    ///
    /// It takes time linear in the board, whatever the footprint.
    ///
    /// ```
    /// use gridleap::Grid;
    ///
    /// let yard: Grid = "....\n..#.\n....".parse()?;
    /// assert_eq!(yard.for_footprint(1, 2)?.to_string(), "...#\n.###\n...#\n");
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if a side of the footprint is 0 or longer than the board's;
    /// [`ErrorKind::TooLarge`] past the memory available.
    pub fn for_footprint(&self, rows: u64, cols: u64) -> Result<Self> {
        erode(self, self, (rows, cols), Self::block)
    }
}

impl<T: Copy> ValueGrid<T> {
    /// As [`Grid::for_footprint`], with the same values.
    ///
    /// # Errors
    /// As for [`Grid::for_footprint`].
    pub fn for_footprint(&self, rows: u64, cols: u64) -> Result<Self> {
        erode(self, self.grid(), (rows, cols), Self::block)
    }
}

impl Wrapped<Grid> {
    /// As [`Grid::for_footprint`]. The unit may straddle a seam: each of its cells is one
    /// [shift](Board::shift) from its top left one.
    ///
    /// # Errors
    /// As for [`Grid::for_footprint`].
    pub fn for_footprint(&self, rows: u64, cols: u64) -> Result<Self> {
        erode(self, self.sheet(), (rows, cols), Self::block)
    }
}

impl<T: Copy> Wrapped<ValueGrid<T>> {
    /// As [`Grid::for_footprint`], with the same values. The unit may straddle a seam.
    ///
    /// # Errors
    /// As for [`Grid::for_footprint`].
    pub fn for_footprint(&self, rows: u64, cols: u64) -> Result<Self> {
        erode(self, self.sheet().grid(), (rows, cols), Self::block)
    }
}

impl Sparse {
    /// As [`Grid::for_footprint`], in time linear in the obstacles of the result. A board with a size
    /// ends at the last row and column where the unit fits, so a cell past those is off it.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidBoard`] if a side of the footprint is 0 or longer than the board's;
    /// [`ErrorKind::TooLarge`] if the obstacles grow past ten million cells;
    /// [`ErrorKind::OffBoard`] if one grows past [`MAX_COORDINATE`](Self::MAX_COORDINATE).
    pub fn for_footprint(&self, rows: u64, cols: u64) -> Result<Self> {
        check_fit((rows, cols), self.size())?;
        let empty = match self.size() {
            Some((height, width)) => Self::new(height - rows + 1, width - cols + 1)?,
            None => Self::endless(),
        };
        with_obstacles(empty, dilate(self, self.obstacles(), (rows, cols))?)
    }
}

impl Wrapped<Sparse> {
    /// As [`Sparse::for_footprint`]. The unit may straddle a seam, and only a cylinder loses rows.
    ///
    /// # Errors
    /// As for [`Sparse::for_footprint`]. On a Moebius strip, the rows where the unit does not fit
    /// count as obstacles.
    pub fn for_footprint(&self, rows: u64, cols: u64) -> Result<Self> {
        let (sheet, wrap) = (self.sheet(), self.wrap());
        check_fit((rows, cols), sheet.size())?;
        let (height, width) = sheet.size().unwrap_or_default();
        let mut blocked = dilate(self, sheet.obstacles(), (rows, cols))?;
        let fitting = if wrap.glues_rows() { height } else { height - rows + 1 };
        // With fewer rows, a mirrored seam would join other cells.
        let kept = if wrap == Wrap::Mobius { height } else { fitting };
        check_count((kept - fitting).saturating_mul(width).saturating_add(blocked.len() as u64))?;
        let margin = itertools::iproduct!(fitting as i64..kept as i64, 0..width as i64);
        blocked.extend(margin.map(Point::from));
        Self::new(with_obstacles(Sparse::new(kept, width)?, blocked)?, wrap)
    }
}

/// A copy of a dense board, blocked wherever the unit does not fit.
fn erode<B: Board<Cell = Point, Offset = Point> + Clone>(
    board: &B,
    grid: &Grid,
    (rows, cols): (u64, u64),
    block: impl Fn(&mut B, Point) -> Result<()>,
) -> Result<B> {
    check_fit((rows, cols), grid.size())?;
    let (rows, cols, mut eroded) = (rows as i64, cols as i64, board.clone());
    // For each column, how many rows in a row, down to this one, have room for the unit's width.
    let mut heights = zeroed::<i64>(grid.cols())?;
    // The scan follows the unit's bottom right cell, which may lie past an edge or a seam.
    for row in 0..grid.rows() as i64 + rows - 1 {
        let mut width = 0;
        for col in 0..grid.cols() as i64 + cols - 1 {
            let cell = board.shift(Point::default(), Point::new(row, col));
            width = if cell.is_some_and(|cell| board.is_open(cell)) { width + 1 } else { 0 };
            let corner = Point::new(row + 1 - rows, col + 1 - cols);
            let Ok(left) = usize::try_from(corner.col) else { continue };
            heights[left] = if width >= cols { heights[left] + 1 } else { 0 };
            if corner.row >= 0 && heights[left] < rows {
                block(&mut eroded, corner)?;
            }
        }
    }
    Ok(eroded)
}

/// The cells from which the unit would cover an obstacle.
fn dilate(
    board: &impl Board<Cell = Point, Offset = Point>,
    obstacles: impl Iterator<Item = Point>,
    (rows, cols): (u64, u64),
) -> Result<FxHashSet<Point>> {
    let mut blocked = FxHashSet::from_iter(obstacles);
    // Leftwards first, so that no mirrored seam turns the way up.
    for (step, length) in [(Point::new(0, -1), cols), (Point::new(-1, 0), rows)] {
        let mut grown = Vec::new();
        for &from in &blocked {
            let line = (1..length).map_while(|times| board.shift(from, step * times as i64));
            // The next obstacle's own line covers the rest.
            for cell in line.take_while(|cell| !blocked.contains(cell)) {
                grown.push(cell);
                check_count((blocked.len() + grown.len()) as u64)?;
            }
        }
        blocked.extend(grown);
    }
    Ok(blocked)
}

/// An empty board, with those of some obstacles that lie on it.
fn with_obstacles(mut board: Sparse, obstacles: FxHashSet<Point>) -> Result<Sparse> {
    for cell in obstacles {
        if board.is_open(cell) {
            board.block(cell)?;
        }
    }
    Ok(board)
}

fn check_fit((rows, cols): (u64, u64), size: Option<(u64, u64)>) -> Result<()> {
    let fault = match size {
        _ if rows == 0 || cols == 0 => "is empty; it needs at least one cell".into(),
        Some((height, width)) if rows > height || cols > width => {
            format!("does not fit on a board of {height} x {width}; use a smaller one")
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::InvalidBoard, format!("a footprint of {rows} x {cols} {fault}")))
}

fn check_count(blocked: u64) -> Result<()> {
    if blocked > MAX_BLOCKED {
        let message = format!(
            "the footprint blocks too many cells of this sparse board: the limit is {MAX_BLOCKED}; \
             use a smaller footprint, or a grid"
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}
