//! [`Search`], its questions and their answers.

#[cfg(feature = "rayon")]
mod batch;
mod cheapest;
mod diameter;
mod ends;
mod field;
mod layers;
mod paths;
mod plan;
mod reasons;
mod regions;
mod route;
mod strategy;
#[cfg(test)]
mod widths;

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

pub use crate::engine::cheapest::Cost;
pub use diameter::Diameter;
pub use ends::{Any, Ends, any};
pub use field::Field;
pub use layers::Layers;
pub use paths::Paths;
pub use reasons::NoRoute;
pub use regions::Regions;
pub use route::Route;

use self::strategy::Engines;
use crate::board::{Board, CellOf, WithState};
use crate::engine::{Limits, Query};
use crate::error::Result;
use crate::piece::{Carry, Filter, MoveSet};

/// The budget on a board with no dense index. It keeps a search of points under a gigabyte.
const DEFAULT_BUDGET: u64 = 10_000_000;

/// A piece on a board, ready for questions. Each picks the fastest engine that is exact for it.
///
/// A search keeps its memory, so a later query costs in proportion to what it visits, not to the
/// board. It holds the board by any pointer: `&`, `&mut`, `Box` or `Arc`.
///
/// ```
/// use gridleap::{Grid, Piece, Search, any};
///
/// let grid = Grid::new(8, 8)?;
/// let mut search = Search::new(&grid, Piece::knight());
/// assert_eq!(search.distance((0, 0), (7, 7))?, Some(6));
/// assert_eq!(search.distance((0, 0), any([(7, 7), (3, 3)]))?, Some(2));
/// # Ok::<(), gridleap::Error>(())
/// ```
///
/// # Rules
/// - A distance counts moves. From a cell to itself it is 0.
/// - A piece may leave a blocked start, which stays an obstacle to every other move. A blocked goal
///   has no route, unless it is the start.
/// - Wherever a start or a goal is asked for, [`any`] gives several.
/// - A route is the same for the same input on any processor and any number of threads.
///
/// # Errors
/// Every question may fail with these [kinds](crate::ErrorKind):
/// - `OffBoard` if a start or a goal is not on the board;
/// - `Unsupported` if the board cannot host the piece;
/// - `BudgetSpent` if the [budget](Self::with_budget) runs out;
/// - `TooLarge` if memory does.
pub struct Search<D: Deref<Target: Board>, M> {
    board: D,
    piece: M,
    options: Options,
    starts: Vec<CellOf<D>>,
    goals: Vec<CellOf<D>>,
    engines: Engines<CellOf<D>>,
    /// The memory of the threads that answer a batch.
    #[cfg(feature = "rayon")]
    workers: Vec<Engines<CellOf<D>>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Options {
    max_moves: Option<u64>,
    budget: Option<u64>,
}

impl Options {
    #[inline]
    fn limits(self, board: &impl Board) -> Limits {
        let usual = if board.dense().is_some() { u64::MAX } else { DEFAULT_BUDGET };
        Limits {
            max_moves: self.max_moves.unwrap_or(u64::MAX),
            budget: self.budget.unwrap_or(usual),
        }
    }
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// A search of a board by a piece. It allocates nothing until the first question.
    pub fn new(board: D, piece: M) -> Self {
        Self::with_options(board, piece, Options::default())
    }

    /// Counts only routes of at most so many moves: a cell beyond has no route.
    #[must_use]
    pub fn with_max_moves(mut self, moves: u64) -> Self {
        self.set_max_moves(Some(moves));
        self
    }

    /// Changes or lifts the limit of [`with_max_moves`](Self::with_max_moves).
    pub fn set_max_moves(&mut self, moves: Option<u64>) {
        self.options.max_moves = moves;
    }

    /// Gives up, with [`ErrorKind::BudgetSpent`](crate::ErrorKind::BudgetSpent), after visiting
    /// about so many cells in one query.
    ///
    /// By default a board with a [dense](Board::dense) index has no budget, and any other has ten
    /// million cells. `u64::MAX` is no budget.
    #[must_use]
    pub fn with_budget(mut self, cells: u64) -> Self {
        self.set_budget(Some(cells));
        self
    }

    /// Changes the budget of [`with_budget`](Self::with_budget), or restores the default.
    pub fn set_budget(&mut self, cells: Option<u64>) {
        self.options.budget = cells;
    }

    /// The board.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// The board, to edit it between queries. The search keeps its memory.
    pub fn board_mut(&mut self) -> &mut B
    where
        D: DerefMut,
    {
        &mut self.board
    }

    /// The piece.
    pub fn piece(&self) -> &M {
        &self.piece
    }

    /// The search with only the moves for which `keep(from, to)` holds.
    ///
    /// ```
    /// use gridleap::{Piece, Search, ValueGrid};
    ///
    /// let hills = ValueGrid::from_rows([[0, 5, 4], [1, 2, 3]])?;
    /// let mut climb = Search::new(&hills, Piece::wazir())
    ///     .filter(|from, to| hills.get(to) <= hills.get(from).map(|height| height + 1));
    /// assert_eq!(climb.distance((0, 0), (0, 1))?, Some(5));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn filter<F: Fn(B::Cell, B::Cell) -> bool>(self, keep: F) -> Search<D, Filter<M, F>> {
        Search::with_options(self.board, crate::piece::filter(self.piece, keep), self.options)
    }

    /// The search with a state beside each cell. `update(state, from, to)` gives the state after
    /// a move, or `None` to forbid the move. Cells become [`StateCell`](crate::StateCell)s.
    ///
    /// ```
    /// use gridleap::{Piece, Search, ValueGrid};
    ///
    /// // Break through at most one wall.
    /// let walls = ValueGrid::from_rows([[0u8, 1, 0], [0, 1, 0]])?;
    /// let mut search = Search::new(&walls, Piece::wazir())
    ///     .carry(|left: u8, _, to| left.checked_sub(walls.get(to)?));
    /// let route = search.path_where(((0, 0), 1), |at| at.cell.col == 2)?;
    /// assert_eq!(route.map(|route| route.distance()), Some(2));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn carry<S, F>(self, update: F) -> Search<Box<WithState<D, S>>, Carry<M, F>>
    where
        S: Copy + Eq + Hash + Debug,
        F: Fn(S, B::Cell, B::Cell) -> Option<S>,
    {
        let piece = Carry { piece: self.piece, update };
        Search::with_options(Box::new(WithState::new(self.board)), piece, self.options)
    }

    /// The fewest moves from a start to a goal; `None` if there is no route.
    ///
    /// At worst it takes time linear in the cells no farther than the goal, for riders too.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and `Overflow` past `u64::MAX` moves on the endless plane.
    #[inline]
    pub fn distance(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<u64>> {
        self.set_ends(from, to)?;
        let (engines, query) = self.query();
        Ok(engines.meet(&query, false)?.map(|found| found.distance))
    }

    /// One shortest route from a start to a goal; `None` if there is none.
    ///
    /// Which one is unspecified. The first of [`paths`](Self::paths) is the first in move order.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn path(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<Route<B::Cell>>> {
        self.set_ends(from, to)?;
        self.route()
    }

    fn with_options(board: D, piece: M, options: Options) -> Self {
        Self {
            board,
            piece,
            options,
            starts: Vec::new(),
            goals: Vec::new(),
            engines: Engines::default(),
            #[cfg(feature = "rayon")]
            workers: Vec::new(),
        }
    }

    /// Checks the piece and the starts, for a question that has no goal.
    #[inline]
    fn set_starts(&mut self, from: impl Ends<B::Cell>) -> Result<()> {
        self.piece.check(&self.board)?;
        self.goals.clear();
        ends::gather(&*self.board, from, &mut self.starts)
    }

    #[inline]
    fn set_ends(&mut self, from: impl Ends<B::Cell>, to: impl Ends<B::Cell>) -> Result<()> {
        self.set_starts(from)?;
        ends::gather(&*self.board, to, &mut self.goals)?;
        ends::keep_attainable(&*self.board, &self.starts, &mut self.goals);
        Ok(())
    }

    /// The question about the ends that were set last, and the engines to put it to.
    #[inline]
    fn query(&mut self) -> (&mut Engines<B::Cell>, Query<'_, B, M>) {
        let Self { board, piece, starts, goals, options, engines, .. } = self;
        (engines, Query { limits: options.limits(&**board), board, piece, starts, goals })
    }

    fn route(&mut self) -> Result<Option<Route<B::Cell>>> {
        let (engines, query) = self.query();
        Ok(engines.meet(&query, true)?.map(|found| Route::new(found.route)))
    }
}

/// The clone has the same board, piece and limits, and memory of its own.
impl<B: Board, D: Deref<Target = B> + Clone, M: MoveSet<B> + Clone> Clone for Search<D, M> {
    fn clone(&self) -> Self {
        Self::with_options(self.board.clone(), self.piece.clone(), self.options)
    }
}

impl<D: Deref<Target: Board>, M> Debug for Search<D, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("max_moves", &self.options.max_moves)
            .field("budget", &self.options.budget)
            .finish_non_exhaustive()
    }
}
