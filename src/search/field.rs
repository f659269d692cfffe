//! The distance to or from every cell.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::iter::successors;
use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::strategy::Direction;
use super::{Ends, Route, Search};
use crate::board::Board;
use crate::engine::reverse::Listed;
use crate::engine::wave::Record;
use crate::error::{Error, ErrorKind, Result};
use crate::piece::MoveSet;
use crate::point::IntoCell;

/// The distance of every cell from the starts of [`Search::field`], or to the goals of
/// [`Search::field_to`]. Those ends are its *source*.
///
/// ```
/// use gridleap::{Grid, Piece, Point, Search};
///
/// let grid = Grid::new(3, 3)?;
/// let field = Search::new(&grid, Piece::knight()).field_to((2, 2))?;
/// assert_eq!((field.get((2, 0)), field.get((1, 1))), (Some(2), None));
/// assert_eq!(field.step((2, 0)), Some(Point::new(0, 1)));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone)]
pub struct Field<C> {
    record: Record<C>,
    direction: Direction,
    /// Blocked goals: each is at distance 0 from itself, but no move leads to it.
    stranded: FxHashSet<C>,
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// The distance from the nearest start to every cell, in time linear in the cells reached.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn field(&mut self, from: impl Ends<B::Cell>) -> Result<Field<B::Cell>> {
        self.set_starts(from)?;
        let (engines, query) = self.query();
        let direction = Direction::Forwards;
        let record = engines.wave(&query, direction, query.piece).record(query.starts)?;
        Ok(Field { record, direction, stranded: FxHashSet::default() })
    }

    /// The distance from every open cell to the nearest goal, so that many units can follow one search.
    ///
    /// If the piece has no [reverse moves](MoveSet::reversed), every move on the board is listed first.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and `Unsupported` if the piece has no reverse moves and the
    /// board no dense index.
    pub fn field_to(&mut self, to: impl Ends<B::Cell>) -> Result<Field<B::Cell>> {
        self.set_starts(to)?;
        let stranded = self.starts.extract_if(.., |goal| !self.board.is_open(*goal)).collect();
        let (engines, query) = self.query();
        let (board, piece, goals) = (query.board, query.piece, query.starts);
        let direction = Direction::Backwards;
        let record = if engines.has_tiles(&query) {
            engines.wave(&query, direction, piece).record(goals)?
        } else if let Some(reversed) = piece.reversed(board) {
            engines.wave(&query, direction, &reversed).record(goals)?
        } else if let Some(dense) = board.dense() {
            engines.wave(&query, direction, &Listed::new(board, piece, dense)?).record(goals)?
        } else {
            let message =
                "a field to a goal needs `MoveSet::reversed` or `Board::dense`; implement one";
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        Ok(Field { record, direction, stranded })
    }
}

impl<C: Copy + Eq + Hash> Field<C> {
    /// A cell's distance; `None` if it has no route or is off the board.
    #[inline]
    pub fn get(&self, cell: impl IntoCell<C>) -> Option<u64> {
        let cell = cell.into_cell().ok()?;
        self.record.get(cell).or_else(|| self.stranded.contains(&cell).then_some(0))
    }

    /// The next cell towards the source, on a shortest route; `None` at the source or with no route.
    pub fn step(&self, cell: impl IntoCell<C>) -> Option<C> {
        self.record.before(cell.into_cell().ok()?)
    }

    /// A shortest route between the source and a cell, in the direction that the piece travels.
    pub fn path(&self, cell: impl IntoCell<C>) -> Option<Route<C>> {
        let cell = cell.into_cell().ok().filter(|&cell| self.get(cell).is_some())?;
        let mut cells: Vec<C> = successors(Some(cell), |&cell| self.record.before(cell)).collect();
        if self.direction == Direction::Forwards {
            cells.reverse();
        }
        Some(Route::new(cells))
    }

    /// Every cell that has a distance, with that distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (C, u64)> {
        self.record.iter().chain(self.stranded.iter().map(|&cell| (cell, 0)))
    }

    /// The greatest distance.
    pub fn max_distance(&self) -> u64 {
        self.record.depth()
    }

    /// The cells at the [greatest distance](Self::max_distance). It looks at every cell reached.
    pub fn farthest(&self) -> impl Iterator<Item = C> {
        self.iter().filter(|&(_, distance)| distance == self.max_distance()).map(|(cell, _)| cell)
    }
}

impl<C: Copy + Eq + Hash> Debug for Field<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("max_distance", &self.max_distance()).finish_non_exhaustive()
    }
}
