//! The cheapest route under a cost for each move.

use std::ops::Deref;

use super::ends::member_of;
use super::{Ends, Route, Search};
use crate::board::Board;
use crate::engine::cheapest::Cost;
use crate::error::Result;
use crate::piece::MoveSet;

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// The cheapest route under `cost(from, to)` for each move, and its cost. Of equally cheap
    /// routes it takes one with the fewest moves.
    ///
    /// It takes `O(m log m)` time for the `m` moves from cells no dearer than the goal.
    ///
    /// ```
    /// use gridleap::{Piece, Search, ValueGrid};
    ///
    /// let tolls = ValueGrid::from_rows([[0, 9, 0], [1, 1, 1]])?;
    /// let mut search = Search::new(&tolls, Piece::wazir());
    /// let cheapest = search.cheapest((0, 0), (0, 2), |_, to| tolls.get(to).unwrap_or(0))?;
    /// assert_eq!(cheapest.map(|(route, cost)| (route.distance(), cost)), Some((4, 3)));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// The [usual ones](Self#errors); `InvalidCost` if a move that the search looks at costs less
    /// than zero or NaN; `Overflow` if no route is found and some total did not fit in `K`.
    #[allow(clippy::type_complexity, reason = "a pair is the plainest answer")]
    pub fn cheapest<K: Cost>(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
        cost: impl FnMut(B::Cell, B::Cell) -> K,
    ) -> Result<Option<(Route<B::Cell>, K)>> {
        self.set_ends(from, to)?;
        let (engines, query) = self.query();
        // On an endless board only a search from both ends can prove that the goal is walled in.
        let needs_proof = query.board.dense().is_none() && query.board.as_flat().is_some();
        if query.goals.is_empty() || (needs_proof && engines.meet(&query, false)?.is_none()) {
            return Ok(None);
        }
        let found = engines.cheapest.run(&query, member_of(query.goals), cost)?;
        Ok(found.map(|(cells, cost)| (Route::new(cells), cost)))
    }

    /// Like [`cheapest`](Self::cheapest), to any cell that `is_goal`.
    ///
    /// # Errors
    /// As for [`cheapest`](Self::cheapest).
    #[allow(clippy::type_complexity, reason = "a pair is the plainest answer")]
    pub fn cheapest_where<K: Cost>(
        &mut self,
        from: impl Ends<B::Cell>,
        is_goal: impl FnMut(B::Cell) -> bool,
        cost: impl FnMut(B::Cell, B::Cell) -> K,
    ) -> Result<Option<(Route<B::Cell>, K)>> {
        self.set_starts(from)?;
        let (engines, query) = self.query();
        let found = engines.cheapest.run(&query, is_goal, cost)?;
        Ok(found.map(|(cells, cost)| (Route::new(cells), cost)))
    }
}
