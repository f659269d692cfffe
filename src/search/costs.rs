//! A search whose moves have costs.

use std::fmt::{self, Debug};

use num_traits::{CheckedAdd, One, ToPrimitive, Zero};
use rustc_hash::FxHashSet;

use super::layers::keep_least;
use super::pricing::{
    BoardCosts, CellCosts, GuidedCosts, LengthCosts, MoveCosts, OnBoard, Pricing,
};
use super::{Ends, Field, Paths, Route, Search, shared};
use crate::board::{Board, BoardHandle, BoardHandleMut};
use crate::engine::amount::{Amount, Arithmetic};
use crate::engine::{Direction, Found, Job};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::MoveSet;

/// A [`Search`] whose questions add up costs in place of counting moves. Add the costs last,
/// after any [`filter`](Search::filter) or [`carry`](Search::carry).
///
/// ```
/// use gridleap::{Piece, Search, ValueGrid};
///
/// let tolls = ValueGrid::from_rows([[1u32, 9, 1], [1, 1, 1]])?;
/// let mut search = Search::new(&tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]);
/// assert_eq!(search.cost((0, 0), (0, 2))?, Some(4));
/// let range = search.with_max_cost(2).field((0, 0))?;
/// assert_eq!((range.get((1, 1)), range.get((1, 2))), (Some(2), None));
/// # Ok::<(), gridleap::Error>(())
/// ```
///
/// # Rules
/// - Those of [`Search`] hold. A move pays for the cell that it lands on: the goal is paid, and the
///   start and the cells that a move passes are not.
/// - A cost is an integer, a float, or a pair that is compared in order. It may be 0. Infinity is a
///   wall that no move lands on.
/// - A route has one cost, whichever question gives it: floats are added exactly, and rounded once.
/// - Of equally cheap routes, one with the fewest moves is taken.
///
/// A question takes time about linear in the moves from the cells no dearer than its answer, unless
/// a limit on moves binds. To derive a heuristic, it may also ask for the costs of open cells that
/// it never reaches, as far from the goal as the start is. If moves can be reversed, a goal that is
/// shut in is answered in about the time that its pocket takes.
///
/// # Errors
/// Every question may fail as [those of a `Search`](Search#errors) do, and with these
/// [kinds](crate::ErrorKind):
/// - `InvalidCost` if the limit, or a cost that the search meets, is negative or NaN, or if a cost
///   times its length overflows `f64`;
/// - `Overflow` if a total that the answer may depend on does not fit its type;
/// - `Unsupported` for lengths, if neither the piece nor the board knows them.
pub struct CostSearch<D: BoardHandle, M, P: Pricing<D::Board>> {
    pub(super) search: Search<D, M>,
    pub(super) prices: Prices<P, P::Amount>,
}

#[derive(Clone)]
pub(super) struct Prices<P, K> {
    costs: P,
    pub max_cost: Option<K>,
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// The search in which a move costs `cost(cell)` for the cell that it lands on.
    pub fn with_cell_costs<K: Amount, F: Fn(B::Cell) -> K>(
        self,
        cost: F,
    ) -> CostSearch<D, M, CellCosts<F>> {
        self.priced(CellCosts(cost))
    }

    /// Like [`with_cell_costs`](Self::with_cell_costs), with costs read from the board that the
    /// search holds. So they can be edited between queries.
    ///
    /// ```
    /// use gridleap::{Piece, Search, ValueGrid};
    ///
    /// let tolls = Box::new(ValueGrid::from_rows([[1u32, 1, 1]])?);
    /// let mut search = Search::new(tolls, Piece::wazir()).with_board_costs(|tolls, at| tolls[at]);
    /// search.board_mut()[(0, 1)] = 7;
    /// assert_eq!(search.cost((0, 0), (0, 2))?, Some(8));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn with_board_costs<K: Amount, F: Fn(&B, B::Cell) -> K>(
        self,
        cost: F,
    ) -> CostSearch<D, M, BoardCosts<F>> {
        self.priced(BoardCosts(cost))
    }

    /// The search in which a move costs `cost(from, to)`.
    pub fn with_move_costs<K: Amount, F: Fn(B::Cell, B::Cell) -> K>(
        self,
        cost: F,
    ) -> CostSearch<D, M, MoveCosts<F>> {
        self.priced(MoveCosts(cost))
    }

    /// The search in which a move costs its length: the straight line from its origin to its
    /// landing, before any seam is folded. Cells that share a side are 1 apart, hexagons too.
    ///
    /// A [`Piece`](crate::Piece) knows its lengths on any board. Other move sets need a board that
    /// gridleap ships, or a flat one that [tells its geometry](crate::Flat::with_geometry), and are
    /// measured the short way round.
    pub fn with_length_costs(self) -> CostSearch<D, M, LengthCosts> {
        self.priced(LengthCosts(()))
    }

    fn priced<P: Pricing<B>>(self, costs: P) -> CostSearch<D, M, P> {
        CostSearch { search: self, prices: Prices { costs, max_cost: None } }
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>, P: Pricing<B>> CostSearch<D, M, P> {
    /// The search in which each of these costs, a single number, is multiplied by its move's
    /// [length](Search::with_length_costs).
    pub fn with_length_costs(self) -> CostSearch<D, M, LengthCosts<P>>
    where
        P::Amount: ToPrimitive,
    {
        let Prices { costs, max_cost } = self.prices;
        let prices =
            Prices { costs: LengthCosts(costs), max_cost: max_cost.map(Arithmetic::to_float) };
        CostSearch { search: self.search, prices }
    }

    /// The search with a heuristic of your own: `estimate(at, goal)` must never be more than the least
    /// cost from `at` to `goal`. Add it after any [lengths](Self::with_length_costs), since it is for
    /// the costs as they are now. In all else it is like [`Search::with_heuristic`].
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// // A step down costs 2, and any other 3.
    /// let mut search = Search::new(Grid::new(50, 50)?, Piece::wazir())
    ///     .with_move_costs(|from, to| if to.row > from.row { 2 } else { 3 })
    ///     .with_heuristic(|at, goal| 2 * at.manhattan(goal));
    /// assert_eq!(search.cost((0, 0), (40, 10))?, Some(110));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn with_heuristic<F: Fn(B::Cell, B::Cell) -> P::Amount>(
        self,
        estimate: F,
    ) -> CostSearch<D, M, GuidedCosts<P, F>> {
        let Prices { costs, max_cost } = self.prices;
        CostSearch {
            search: self.search,
            prices: Prices { costs: GuidedCosts(costs, estimate), max_cost },
        }
    }

    /// Counts only routes that cost at most so much: a cell beyond has no route.
    #[must_use]
    pub fn with_max_cost(mut self, cost: P::Amount) -> Self {
        self.set_max_cost(Some(cost));
        self
    }

    /// Changes or lifts the limit of [`with_max_cost`](Self::with_max_cost).
    pub fn set_max_cost(&mut self, cost: Option<P::Amount>) {
        self.prices.max_cost = cost;
    }

    /// As [`Search::with_max_moves`]. A limit that binds makes the search slower: a dearer way to a
    /// cell may then be the better one, so a cell may be visited once for each number of moves. The
    /// default budget is then 2^26 visits, on a dense board too.
    #[must_use]
    pub fn with_max_moves(self, moves: u64) -> Self {
        Self { search: self.search.with_max_moves(moves), ..self }
    }

    /// As [`Search::set_max_moves`].
    pub fn set_max_moves(&mut self, moves: Option<u64>) {
        self.search.set_max_moves(moves);
    }

    /// As [`Search::with_budget`].
    #[must_use]
    pub fn with_budget(self, cells: u64) -> Self {
        Self { search: self.search.with_budget(cells), ..self }
    }

    /// As [`Search::set_budget`].
    pub fn set_budget(&mut self, cells: Option<u64>) {
        self.search.set_budget(cells);
    }

    /// As [`Search::with_occupied_goal`].
    #[must_use]
    pub fn with_occupied_goal(self) -> Self {
        Self { search: self.search.with_occupied_goal(), ..self }
    }

    /// As [`Search::set_occupied_goal`].
    pub fn set_occupied_goal(&mut self, may_be_occupied: bool) {
        self.search.set_occupied_goal(may_be_occupied);
    }

    /// The board.
    pub fn board(&self) -> &B {
        self.search.board()
    }

    /// The board, to edit it between queries. The search keeps its memory.
    pub fn board_mut(&mut self) -> &mut B
    where
        D: BoardHandleMut,
    {
        self.search.board_mut()
    }

    /// The piece.
    pub fn piece(&self) -> &M {
        self.search.piece()
    }

    /// The search without its costs, for a question that counts moves. It shares the other limits,
    /// but an infinite cost is no wall to it.
    pub fn search_mut(&mut self) -> &mut Search<D, M> {
        &mut self.search
    }

    /// The least cost from a start to a goal; `None` if there is no route.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn cost(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<P::Amount>> {
        self.search.set_ends(from, to)?;
        Ok(self.prices.cheapest(&mut self.search, false)?.map(|found| found.distance))
    }

    /// A cheapest route from a start to a goal, and its cost; `None` if there is none.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn path(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Priced<B, P>> {
        self.search.set_ends(from, to)?;
        Ok(self.prices.cheapest(&mut self.search, true)?.map(priced))
    }

    /// A cheapest route to any cell that `is_goal`, which may be a start, and its cost.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn path_where(
        &mut self,
        from: impl Ends<B::Cell>,
        is_goal: impl FnMut(B::Cell) -> bool,
    ) -> Result<Priced<B, P>> {
        self.search.set_starts(from)?;
        let (mut job, costs) = self.prices.job(&mut self.search)?;
        Ok(job.cheapest_where(&costs, self.prices.max_cost, &shared(is_goal))?.map(priced))
    }

    /// The cost from the cheapest start to every cell. Under a [limit](Self::with_max_cost) this is
    /// a unit's range, and its time and size follow that range.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn field(&mut self, from: impl Ends<B::Cell>) -> Result<Field<B::Cell, P::Amount>> {
        self.search.set_starts(from)?;
        self.costs_in(Direction::Forward, FxHashSet::default())
    }

    /// What it costs to go from every open cell to the cheapest goal.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and those of [`Search::field_to`].
    pub fn field_to(&mut self, to: impl Ends<B::Cell>) -> Result<Field<B::Cell, P::Amount>> {
        let stranded = self.search.set_sources(to)?;
        self.costs_in(Direction::Backward, stranded)
    }

    /// Calls `visit` once with each cell that a [`field`](Self::field) would have, and its cost, in no
    /// particular order. It keeps no routes and builds no field, so it is the quicker way to fill an
    /// array of your own.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Point, Search};
    ///
    /// let tolls = [1, 5, 2];
    /// let mut lane = Search::new(Grid::new(1, 3)?, Piece::wazir()).with_cell_costs(|at: Point| tolls[at.col as usize]);
    /// let mut totals = [-1; 3];
    /// lane.for_each_cost((0, 0), |at, cost| totals[at.col as usize] = cost)?;
    /// assert_eq!(totals, [0, 5, 7]);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// The [usual ones](Self#errors). No cell has been visited then.
    pub fn for_each_cost(
        &mut self,
        from: impl Ends<B::Cell>,
        visit: impl FnMut(B::Cell, P::Amount),
    ) -> Result<()> {
        self.search.set_starts(from)?;
        let (job, costs) = self.prices.job(&mut self.search)?;
        job.visit_costs(&costs, self.prices.max_cost, visit)
    }

    /// The number of cheapest routes, as [`Search::count`] gives that of shortest ones.
    ///
    /// # Errors
    /// Those of [`paths`](Self::paths), and `Overflow` if the number does not fit in `N`.
    pub fn count<N: Zero + One + CheckedAdd>(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<N> {
        self.paths(from, to)?.count_as()
    }

    /// Every cheapest route, lazily, in the order of the starts and then of the piece's moves.
    ///
    /// # Errors
    /// The [usual ones](Self#errors); `InvalidCost` if a move that the search meets, on a cheapest
    /// route or not, costs 0 or a fraction, or makes a float total too large to be exact;
    /// `Unsupported` if a cheapest route is past the limit on moves.
    pub fn paths(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Paths<B::Cell>> {
        self.search.set_ends(from, to)?;
        let (mut job, costs) = self.prices.job(&mut self.search)?;
        job.cheapest_routes(&costs, self.prices.max_cost).map(Paths::new)
    }

    /// A cheapest route to the reachable cell with the lowest `measure`, and its cost. Of equal
    /// cells it takes a cheapest. Otherwise it is like [`Search::closest`].
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Point, Search};
    ///
    /// let mut unit = Search::new(Grid::new(1, 9)?, Piece::wazir()).with_cell_costs(|_| 2).with_max_cost(7);
    /// let (route, cost) = unit.closest((0, 0), |at| at.manhattan(Point::new(0, 8)))?.unwrap();
    /// assert_eq!((route.goal(), cost), (Point::new(0, 3), 6));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn closest<T: PartialOrd>(
        &mut self,
        from: impl Ends<B::Cell>,
        mut measure: impl FnMut(B::Cell) -> T,
    ) -> Result<Priced<B, P>> {
        let (field, mut best) = (self.field(from)?, None);
        for (cell, cost, moves) in field.tree.iter() {
            keep_least(&mut best, (measure(cell), cost, moves), cell);
        }
        Ok(best.and_then(|((_, cost, _), cell)| Some((field.path(cell)?, cost))))
    }

    fn costs_in(
        &mut self,
        direction: Direction,
        stranded: FxHashSet<B::Cell>,
    ) -> Result<Field<B::Cell, P::Amount>> {
        let (job, costs) = self.prices.job(&mut self.search)?;
        let tree = job.costs(&costs, self.prices.max_cost, direction)?;
        self.search.keep(tree, (direction, true), stranded)
    }
}

/// A route and its cost, if there is one.
type Priced<B, P> = Option<(Route<<B as Board>::Cell>, <P as Pricing<B>>::Amount)>;

fn priced<C: Copy, K>(found: Found<C, K>) -> (Route<C>, K) {
    (Route::new(found.route), found.distance)
}

impl<P, K: Amount> Prices<P, K> {
    /// A question about a search's ends, and these costs for it.
    pub fn job<'a, B: Board, M: MoveSet<B>>(
        &'a self,
        search: &'a mut Search<impl BoardHandle<Board = B>, M>,
    ) -> Result<(Job<'a, B, M>, OnBoard<'a, B, P>)> {
        if let Some(limit) = self.max_cost.filter(|limit| !limit.is_valid()) {
            let message = format!("the limit on cost is {limit:?}; it must be zero or more");
            return Err(Error::new(ErrorKind::InvalidCost, message));
        }
        let job = search.job()?;
        let costs =
            OnBoard { board: job.board, costs: &self.costs, rounds_lengths: job.rounds_lengths() };
        Ok((job, costs))
    }

    /// The cheapest route between a search's ends.
    pub fn cheapest<B: Board>(
        &self,
        search: &mut Search<impl BoardHandle<Board = B>, impl MoveSet<B>>,
        wants_route: bool,
    ) -> Result<Option<Found<B::Cell, K>>>
    where
        P: Pricing<B, Amount = K>,
    {
        let (mut job, costs) = self.job(search)?;
        job.cheapest(&costs, self.max_cost, wants_route)
    }
}

/// The clone has the same board, piece, costs and limits, and memory of its own.
impl<B: Board, D: BoardHandle<Board = B> + Clone, M: MoveSet<B> + Clone, P: Pricing<B> + Clone>
    Clone for CostSearch<D, M, P>
{
    fn clone(&self) -> Self {
        Self { search: self.search.clone(), prices: self.prices.clone() }
    }
}

impl<D: BoardHandle, M, P: Pricing<D::Board>> Debug for CostSearch<D, M, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostSearch")
            .field("search", &self.search)
            .field("max_cost", &self.prices.max_cost)
            .finish_non_exhaustive()
    }
}
