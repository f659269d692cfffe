//! [`Search`], its questions and their answers.

#[cfg(feature = "rayon")]
mod batch;
mod cheapest;
mod costs;
mod diameter;
mod ends;
mod field;
mod layers;
mod paths;
pub(crate) mod pricing;
mod reasons;
mod regions;
mod repair;
mod route;
mod walks;
#[cfg(test)]
mod widths;

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::hash::Hash;

pub use cheapest::Cost;
pub use costs::CostSearch;
pub use diameter::Diameter;
pub use ends::{Any, AnyState, Ends, any, any_state};
pub use field::Field;
pub use layers::Layers;
pub use paths::Paths;
pub use reasons::NoRoute;
pub use regions::Regions;
pub use route::Route;
pub use walks::{Count, CountWalks, Walks};

use crate::board::{Board, BoardHandle, BoardHandleMut, CellOf, WithState};
use crate::engine::{Endpoints, Job, Memory, Options};
use crate::error::Result;
use crate::piece::{Carry, Filter, Guided, MoveSet};

/// A piece on a board, ready for questions. Each picks the fastest engine that is exact for it.
///
/// It holds the board by reference, by any pointer, or [by value](BoardHandle). A query takes time in
/// proportion to the cells that it visits, so a near goal is cheap on a large board.
///
/// A search keeps its memory from query to query. When it is dropped, its thread keeps that memory
/// for the next one, so making a new search is cheap too. A thread keeps that of at most two
/// searches, and of none that holds over 64 MiB.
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
///   has no route, unless it is the start or may be [occupied](Self::with_occupied_goal).
/// - Wherever a start or a goal is asked for, [`any`] gives several. With a state, [`any_state`]
///   gives a goal that any state may reach.
/// - A route is the same for the same input on any processor and any number of threads.
///
/// # Errors
/// Every question may fail with these [kinds](crate::ErrorKind):
/// - `OffBoard` if a start or a goal is not on the board;
/// - `Unsupported` if the board cannot host the piece, or if a start is [`any_state`];
/// - `InvalidCost` if a [heuristic](Self::with_heuristic) is caught estimating too much;
/// - `InvalidPiece` if a list of offsets has one that does not fit in 64 bits;
/// - `BudgetSpent` if the [budget](Self::with_budget) runs out;
/// - `TooLarge` if there is no memory for the search or for its result.
///
/// An error from your own [`Board::check`] or [`MoveSet::check`] is passed on.
pub struct Search<D: BoardHandle, M> {
    board: D,
    piece: M,
    options: Options,
    ends: Endpoints<CellOf<D>>,
    memory: Memory<CellOf<D>>,
    /// The memory of the threads that answer a batch.
    #[cfg(feature = "rayon")]
    workers: Vec<Memory<CellOf<D>>>,
}

/// A user's test as one that the engines can share. They never call it from within itself.
fn shared<C>(test: impl FnMut(C) -> bool) -> impl Fn(C) -> bool {
    let test = RefCell::new(test);
    move |cell| test.borrow_mut()(cell)
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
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
        self.options.limits.max_moves = moves.unwrap_or(u64::MAX);
    }

    /// Gives up, with [`ErrorKind::BudgetSpent`](crate::ErrorKind::BudgetSpent), after visiting
    /// about so many cells. A query that tries several methods in turn may spend that on each.
    ///
    /// The default only guards memory. A board with a [dense](Board::dense) index has none, except
    /// for [costs under a limit on moves](CostSearch::with_max_moves). With a state on such a board
    /// it is some hundred million cells, or one to a few gigabytes. Where cells are hashed it is ten
    /// million. `u64::MAX` is no budget.
    #[must_use]
    pub fn with_budget(mut self, cells: u64) -> Self {
        self.set_budget(Some(cells));
        self
    }

    /// Changes the budget of [`with_budget`](Self::with_budget), or restores the default.
    pub fn set_budget(&mut self, cells: Option<u64>) {
        self.options.limits.budget = cells;
    }

    /// Lets a move land on a goal that is blocked, such as an enemy's cell. To every other move the
    /// goal stays an obstacle, as a blocked start does. A [`field`](Self::field) has no goal, so it
    /// leaves out every blocked cell but its starts.
    ///
    /// A [`MoveSet`] of your own must then yield its blocked landings too. A filter, a state or a
    /// test for a goal may be asked about blocked cells.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let grid: Grid = "..#".parse()?;
    /// let mut rook = Search::new(&grid, Piece::rook()).with_occupied_goal();
    /// assert_eq!(rook.distance((0, 0), (0, 2))?, Some(1));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    #[must_use]
    pub fn with_occupied_goal(mut self) -> Self {
        self.set_occupied_goal(true);
        self
    }

    /// Turns [`with_occupied_goal`](Self::with_occupied_goal) on or off.
    pub fn set_occupied_goal(&mut self, may_be_occupied: bool) {
        self.options.occupies = may_be_occupied;
    }

    /// The board.
    pub fn board(&self) -> &B {
        self.board.as_board()
    }

    /// The board, to edit it between queries. The search keeps its memory.
    pub fn board_mut(&mut self) -> &mut B
    where
        D: BoardHandleMut,
    {
        self.board.as_board_mut()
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

    /// The search with a heuristic of your own, which makes it A*. `estimate(at, goal)` must never
    /// be more than the fewest moves from `at` to `goal`. It need not be consistent.
    ///
    /// Give one where gridleap cannot see the piece's leaps: for [`from_fn`](crate::from_fn), or on a
    /// board of your own. For other pieces it derives a heuristic, and has quicker engines.
    ///
    /// ```
    /// use gridleap::{Grid, Point, Search, from_fn};
    ///
    /// let steps = from_fn(|at: Point| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|by| at + by));
    /// let mut search = Search::new(Grid::new(999, 999)?, steps).with_heuristic(|at, goal| at.manhattan(goal));
    /// assert_eq!(search.distance((0, 0), (900, 800))?, Some(1700));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// With several goals the least estimate counts. For [`any_state`] the goal is given in the state
    /// of `at`. Questions with no goal cell ignore the heuristic, and so does a
    /// [`CostSearch`], which takes [its own](CostSearch::with_heuristic).
    ///
    /// An estimate that is too high may make an answer too long. A search checks the estimates along
    /// the route that it finds, and fails if one is more than the rest of that route.
    pub fn with_heuristic<F: Fn(B::Cell, B::Cell) -> u64>(
        self,
        estimate: F,
    ) -> Search<D, Guided<M, F>> {
        Search::with_options(
            self.board,
            Guided { piece: self.piece, heuristic: estimate },
            self.options,
        )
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
        self.carry_many(update)
    }

    /// Like [`carry`](Self::carry), where a move may lead to several states, or to none.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// // Each step adds 2 or 5 to the score.
    /// let lane = Grid::new(1, 4)?;
    /// let mut search = Search::new(&lane, Piece::wazir()).carry_many(|score: u32, _, _| [score + 2, score + 5]);
    /// assert_eq!(search.count::<u32>(((0, 0), 0), ((0, 3), 9))?, 3);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn carry_many<S, I, F>(self, update: F) -> Search<Box<WithState<D, S>>, Carry<M, F>>
    where
        S: Copy + Eq + Hash + Debug,
        I: IntoIterator<Item = S>,
        F: Fn(S, B::Cell, B::Cell) -> I,
    {
        let piece = Carry { piece: self.piece, update };
        Search::with_options(Box::new(WithState::new(self.board)), piece, self.options)
    }

    /// The fewest moves from a start to a goal; `None` if there is no route.
    ///
    /// At worst it takes time about linear in the moves from the cells no farther than the goal, or
    /// with no route, from all within reach. A rider with no filter or state counts as one move a
    /// direction, if [shifts add](crate::Lattice::shifts_add). On a sparse board a leaper first
    /// computes its route on the empty one, which is slow for [very long leaps](crate::Sparse).
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and `Overflow` past `u64::MAX` moves on a sparse board.
    #[inline]
    pub fn distance(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<u64>> {
        self.set_ends(from, to)?;
        self.job()?.distance()
    }

    /// One shortest route from a start to a goal; `None` if there is none.
    ///
    /// Of equally short routes it takes one that looks straight. For the first in move order, take
    /// the first of [`paths`](Self::paths).
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn path(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<Route<B::Cell>>> {
        self.set_ends(from, to)?;
        Ok(self.job()?.route()?.map(Route::new))
    }

    /// A shortest route to the nearest cell that `is_goal`, which may be a start.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn path_where(
        &mut self,
        from: impl Ends<B::Cell>,
        is_goal: impl FnMut(B::Cell) -> bool,
    ) -> Result<Option<Route<B::Cell>>> {
        self.set_starts(from)?;
        Ok(self.job()?.route_where(&shared(is_goal))?.map(Route::new))
    }

    fn with_options(board: D, piece: M, options: Options) -> Self {
        Self {
            board,
            piece,
            options,
            ends: Endpoints::default(),
            memory: Memory::default(),
            #[cfg(feature = "rayon")]
            workers: Vec::new(),
        }
    }

    /// Checks the piece and the starts, for a question that has no goal.
    #[inline]
    fn set_starts(&mut self, from: impl Ends<B::Cell>) -> Result<()> {
        self.piece.check(self.board.as_board())?;
        ends::set_starts(&mut self.ends, self.board.as_board(), from)
    }

    #[inline]
    fn set_ends(&mut self, from: impl Ends<B::Cell>, to: impl Ends<B::Cell>) -> Result<()> {
        self.set_starts(from)?;
        ends::set_goals(&mut self.ends, self.board.as_board(), to, self.options.occupies)
    }

    /// A question about the ends that were set last.
    #[inline]
    fn job(&mut self) -> Result<Job<'_, B, M>> {
        Job::new((self.board.as_board(), &self.piece), &self.ends, self.options, &mut self.memory)
    }
}

/// The clone has the same board, piece and limits, and memory of its own.
impl<B: Board, D: BoardHandle<Board = B> + Clone, M: MoveSet<B> + Clone> Clone for Search<D, M> {
    fn clone(&self) -> Self {
        Self::with_options(self.board.clone(), self.piece.clone(), self.options)
    }
}

impl<D: BoardHandle, M> Debug for Search<D, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("max_moves", &Some(self.options.limits.max_moves).filter(|&it| it != u64::MAX))
            .field("budget", &self.options.limits.budget)
            .field("occupied_goal", &self.options.occupies)
            .finish_non_exhaustive()
    }
}
