//! The distance to or from every cell.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Ends, Route, Search};
use crate::board::{Board, BoardHandle, Indexer, Layout, ValueGrid};
use crate::engine::amount::Amount;
use crate::engine::{Direction, Tree};
use crate::error::{Error, ErrorKind, Result, collect};
use crate::piece::MoveSet;
use crate::point::{IntoCell, Point, Point3};

/// The distance of every cell from the starts of [`Search::field`], or to the goals of
/// [`Search::field_to`]. Those ends are its *source*. From a [`CostSearch`](crate::CostSearch) the
/// distances are costs, of type `K`.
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
pub struct Field<C, K: Amount = u64> {
    pub(super) tree: Tree<C, K>,
    pub(super) greatest: OnceLock<K>,
    pub(super) direction: Direction,
    pub(super) has_costs: bool,
    /// The starts, or the goals that a move may land on.
    pub(super) sources: Vec<C>,
    /// The other goals, which are blocked. Each is at distance 0 from itself.
    pub(super) stranded: FxHashSet<C>,
    extent: Extent,
}

/// What is known of a board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Extent {
    size: Option<Point3>,
    cells: Option<usize>,
}

impl Extent {
    fn of(board: &impl Board) -> Self {
        let size = board.engine_space().and_then(|space| space.shape.size);
        Self { size, cells: board.dense().map(|dense| dense.count()) }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.size, self.cells) {
            (Some(Point3 { layer: 1, row, col }), _) => write!(f, "{row} x {col} cells"),
            (Some(Point3 { layer, row, col }), _) => write!(f, "{layer} x {row} x {col} cells"),
            (None, Some(cells)) => write!(f, "{cells} cells"),
            (None, None) => f.write_str("no known size"),
        }
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// The distance from the nearest start to every cell, in time linear in the moves from the
    /// cells reached. A rider's moves count as for [`distance`](Self::distance).
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn field(&mut self, from: impl Ends<B::Cell>) -> Result<Field<B::Cell>> {
        self.set_starts(from)?;
        self.distances_in(Direction::Forward, FxHashSet::default())
    }

    /// The distance from every open cell to the nearest goal, so that many units can follow one search.
    ///
    /// If the piece has no [reverse moves](MoveSet::reversed), every move on the board is listed first.
    /// A filter is also asked about moves from blocked cells, since a unit may stand on one.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and `Unsupported` if the piece has no reverse moves and the
    /// board no dense index, as in any search that [carries](Self::carry) a state. A [`Piece`](crate::Piece)
    /// has reverse moves only where [shifts add](crate::Lattice::shifts_add).
    pub fn field_to(&mut self, to: impl Ends<B::Cell>) -> Result<Field<B::Cell>> {
        let stranded = self.set_sources(to)?;
        self.distances_in(Direction::Backward, stranded)
    }

    /// Sets the goals of a field, and gives those that no move may land on.
    pub(super) fn set_sources(&mut self, to: impl Ends<B::Cell>) -> Result<FxHashSet<B::Cell>> {
        self.set_starts(to)?;
        std::mem::swap(&mut self.ends.starts, &mut self.ends.goals);
        let is_stranded =
            |goal: &mut B::Cell| !self.options.occupies && !self.board.as_board().is_open(*goal);
        Ok(self.ends.goals.extract_if(.., is_stranded).collect())
    }

    fn distances_in(
        &mut self,
        direction: Direction,
        stranded: FxHashSet<B::Cell>,
    ) -> Result<Field<B::Cell>> {
        let tree = self.job()?.distances(direction)?;
        self.keep(tree, (direction, false), stranded)
    }

    /// Makes a field of the last query's tree.
    pub(super) fn keep<K: Amount>(
        &self,
        tree: Tree<B::Cell, K>,
        (direction, has_costs): (Direction, bool),
        stranded: FxHashSet<B::Cell>,
    ) -> Result<Field<B::Cell, K>> {
        let (sources, extent) =
            (collect(self.ends.sources(direction).iter().copied())?, Extent::of(self.board()));
        Ok(Field {
            tree,
            greatest: OnceLock::new(),
            direction,
            has_costs,
            sources,
            stranded,
            extent,
        })
    }
}

impl<C: Copy + Eq + Hash, K: Amount> Field<C, K> {
    /// A cell's distance; `None` if it has no route or is off the board.
    ///
    /// It reads an array. A field that covers little of its board is hashed instead, which the first
    /// call does in time linear in the field.
    #[inline]
    pub fn get(&self, cell: impl IntoCell<C>) -> Option<K> {
        let cell = cell.into_cell().ok()?;
        if self.is_stranded(cell) { Some(K::nothing()) } else { self.tree.get(cell) }
    }

    /// The next cell towards the source, on the route of [`path`](Self::path); `None` at the source
    /// or with no route. Its time does not grow with the board, except that a rider's may scan lines.
    ///
    /// In a field to goals it also serves a unit that stands on its own blocked cell, although such
    /// a cell has no distance.
    pub fn step(&self, cell: impl IntoCell<C>) -> Option<C> {
        let cell = cell.into_cell().ok().filter(|&cell| !self.is_stranded(cell))?;
        self.trace(cell, 1).get(1).copied()
    }

    /// A best route between the source and a cell that has a distance, in the direction that the
    /// piece travels. Of equally short routes it is one that looks straight, and of equally cheap
    /// ones one with the fewest moves.
    pub fn path(&self, cell: impl IntoCell<C>) -> Option<Route<C>> {
        let cell = cell.into_cell().ok().filter(|&cell| self.get(cell).is_some())?;
        let mut cells = self.trace(cell, if self.is_stranded(cell) { 0 } else { usize::MAX });
        if self.direction == Direction::Forward {
            cells.reverse();
        }
        Some(Route::new(cells))
    }

    /// Every cell that has a distance, with that distance, in no particular order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (C, K)> {
        let reached = self.tree.iter().map(|(cell, distance, _)| (cell, distance));
        reached.chain(self.stranded.iter().map(|&cell| (cell, K::nothing())))
    }

    /// The greatest distance or, with costs, the greatest cost. The first call looks at every cell.
    pub fn max_distance(&self) -> K {
        *self.greatest.get_or_init(|| self.tree.greatest())
    }

    /// The cells at the [greatest distance](Self::max_distance). It looks at every cell reached.
    pub fn farthest(&self) -> impl Iterator<Item = C> {
        let greatest = self.max_distance();
        self.iter().filter(move |&(_, distance)| distance == greatest).map(|(cell, _)| cell)
    }

    /// The field as an array, with `None` where a cell has no distance, and with the obstacles of
    /// the board. The layers of a 3D board lie one under another.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let lane: Grid = "..#".parse()?;
    /// let values = Search::new(&lane, Piece::wazir()).field((0, 0))?.to_values(&lane)?;
    /// assert_eq!([values[(0, 1)], values[(0, 2)]], [Some(1), None]);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// `InvalidBoard` if the field is from a board of another size; `Unsupported` if the board is no
    /// rectangle; and as for [`Grid::new`](crate::Grid::new).
    pub fn to_values<B: Board<Cell = C>>(&self, board: &B) -> Result<ValueGrid<Option<K>>> {
        self.check_extent(board)?;
        let Some((shape, size)) =
            board.engine_layout().and_then(|it| Some((it.shape, it.shape.size?)))
        else {
            let message =
                "only a field on a board with rows and columns can be an array; use `iter`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        let cell = |row: usize, col: usize| {
            let at = Point::new(row as i64, col as i64);
            let at = if shape.is_layered() { shape.off_sheet(at) } else { at.lifted() };
            board.engine_layout().map(|Layout { chart, .. }| (chart.cell)(at))
        };
        let [rows, cols] = [size.layer * size.row, size.col]
            .map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        let values = ValueGrid::from_fn(rows, cols, |row, col| self.get(cell(row, col)?))?;
        let is_blocked = |row, col| !cell(row, col).is_some_and(|cell| board.is_open(cell));
        Ok(values.with_obstacles(crate::Grid::from_fn(rows, cols, is_blocked)?))
    }

    /// Refuses a board of another size than the field's own.
    pub(super) fn check_extent(&self, board: &impl Board) -> Result<()> {
        let (own, other) = (self.extent, Extent::of(board));
        if own == other {
            return Ok(());
        }
        let message = format!(
            "the field is from a board of {own}, but this one has {other}; make a new field"
        );
        Err(Error::new(ErrorKind::InvalidBoard, message))
    }

    #[inline]
    pub(super) fn is_stranded(&self, cell: C) -> bool {
        !self.stranded.is_empty() && self.look_for_stranded(cell)
    }

    #[cold]
    fn look_for_stranded(&self, cell: C) -> bool {
        self.stranded.contains(&cell)
    }

    fn trace(&self, cell: C, moves: usize) -> Vec<C> {
        self.tree.trace(cell, moves, (&self.sources, self.direction))
    }
}

impl<C, K: Amount> Debug for Field<C, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("has_costs", &self.has_costs).finish_non_exhaustive()
    }
}
