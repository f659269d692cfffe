//! The cheapest route under a cost for each move.

use std::fmt::Debug;
use std::hint::black_box;
use std::ops::{Deref, Sub};

use num_traits::{Bounded, Zero};

use super::pricing::pricer;
use super::{Ends, Route, Search, Test, shared};
use crate::board::Board;
use crate::engine::amount::Arithmetic;
use crate::engine::{Engines, Tariff};
use crate::error::Result;
use crate::piece::MoveSet;

/// A number that can be the cost of a move in [`Search::cheapest`]: any primitive integer or float,
/// or a type like them. A [`CostSearch`](crate::CostSearch) takes an [`Amount`](crate::cost::Amount).
pub trait Cost: Copy + Debug + PartialOrd + Zero + Bounded + Sub<Output = Self> {}

impl<T: Copy + Debug + PartialOrd + Zero + Bounded + Sub<Output = T>> Cost for T {}

/// A [`Cost`] as the engine counts it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Plain<K>(K);

impl<K: Debug> Debug for Plain<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<K: Cost> Arithmetic for Plain<K> {
    #[inline]
    fn nothing() -> Self {
        Self(K::zero())
    }

    #[inline]
    fn is_wall(self) -> bool {
        self.0 > K::max_value()
    }

    #[inline]
    fn plus(self, Self(cost): Self) -> Option<Self> {
        let sum = (cost <= K::max_value() - self.0).then(|| self.0 + cost);
        sum.filter(|&sum| sum <= K::max_value()).map(Self)
    }
}

/// Names the search for the commonest types of cost, so that the library compiles it and a user's
/// crate need not. It is never called, and the linker drops what no program uses.
#[inline(never)]
fn compile_for_common_costs() {
    fn compile<K: Cost + Arithmetic>() {
        black_box::<fn(_, _, _, _) -> _>(Engines::cheapest::<K>);
        black_box::<fn(_, _, _, _) -> _>(Engines::cheapest::<Plain<K>>);
    }
    black_box([compile::<u32>, compile::<u64>, compile::<usize>, compile::<i32>]);
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// The cheapest route under `cost(from, to)` for each move, and its cost. Of equally cheap
    /// routes it takes one with the fewest moves.
    ///
    /// It is the short form of [`with_move_costs`](Self::with_move_costs), which is faster and
    /// answers more questions. It takes `O(m log m)` time for the `m` moves from cells no dearer
    /// than the goal, unless a [limit on moves](crate::CostSearch::with_max_moves) binds. An
    /// infinite cost is a wall.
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
        self.cheapest_route(None, cost)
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
        self.cheapest_route(Some(&shared(is_goal)), cost)
    }

    #[allow(clippy::type_complexity, reason = "a pair is the plainest answer")]
    #[inline]
    fn cheapest_route<K: Cost>(
        &mut self,
        test: Test<'_, B::Cell>,
        mut cost: impl FnMut(B::Cell, B::Cell) -> K,
    ) -> Result<Option<(Route<B::Cell>, K)>> {
        // A private function is compiled only if a public one names it.
        let _ = compile_for_common_costs;
        let (asker, engines) = self.asker();
        let cost = &mut pricer(asker.board, &asker.numbers, |from, to, _| Plain(cost(from, to)));
        let found = asker.cheapest(engines, test, &mut Tariff::new(cost))?;
        Ok(found.map(|(route, Plain(cost))| (route, cost)))
    }
}
