//! The cheapest route under a cost for each move.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Debug;
use std::ops::Sub;

use num_traits::{Bounded, Zero};

use super::{Ends, Route, Search, shared};
use crate::board::{Board, BoardHandle};
use crate::engine::Found;
use crate::engine::amount::{Arithmetic, Compensated};
use crate::engine::cost::{Basis, CostModel};
use crate::error::Result;
use crate::piece::MoveSet;

/// A number that can be the cost of a move in [`Search::cheapest`]: any primitive integer or float,
/// or a type like them. A [`CostSearch`](crate::CostSearch) takes an [`Amount`](crate::cost::Amount).
pub trait Cost:
    Copy + Debug + PartialOrd + Zero + Bounded + Sub<Output = Self> + Send + Sync + 'static
{
}

impl<T: Copy + Debug + PartialOrd + Zero + Bounded + Sub<Output = T> + Send + Sync + 'static> Cost
    for T
{
}

/// A [`Cost`] as the engine counts it. It may be a float, so its sums are compensated.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Plain<K>(K);

impl<K: Debug> Debug for Plain<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<K: Cost> Arithmetic for Plain<K> {
    type Total = Compensated<K>;
    type Key = u128;

    #[inline]
    fn nothing() -> Self {
        Self(K::zero())
    }

    #[inline]
    fn to_total(self) -> Self::Total {
        Compensated(self.0, K::zero())
    }

    #[inline]
    fn round(total: Self::Total) -> Self {
        Self(total.0)
    }

    fn saturating_plus(total: Self::Total, cost: Self) -> Self {
        Self::plus(total, cost).map_or(Self(K::max_value()), Self::round)
    }

    #[inline]
    fn plus(total: Self::Total, Self(cost): Self) -> Option<Self::Total> {
        let sum = (cost <= K::max_value() - total.0).then(|| total.plus(cost));
        sum.filter(|sum| sum.0 <= K::max_value())
    }

    #[inline]
    fn pack(Compensated(nearest, rest): Self::Total, spare: u32) -> Option<u128> {
        let (nearest, rest) = (Self(nearest).to_float(), Self(rest).to_float());
        // A float holds every integer below this.
        f64::pack(Compensated(nearest, rest), spare).filter(|_| nearest < 2.0 / f64::EPSILON)
    }

    #[inline]
    fn is_wall(self) -> bool {
        self.0 > K::max_value()
    }

    #[inline]
    fn bucket_shift(self) -> Option<i32> {
        self.to_float().bucket_shift()
    }

    #[inline]
    fn bucket(self, shift: i32) -> u64 {
        self.to_float().bucket(shift)
    }

    /// The common primitives have a value, and so a bucket. Other types go through the heap.
    #[inline]
    fn to_float(self) -> f64 {
        fn read<T: Arithmetic>(cost: &dyn Any) -> Option<f64> {
            cost.downcast_ref::<T>().map(|cost| cost.to_float())
        }
        let whole = read::<u32>(&self.0).or(read::<u64>(&self.0)).or(read::<usize>(&self.0));
        let signed = read::<i32>(&self.0).or(read::<i64>(&self.0));
        whole.or(signed).or(read::<f64>(&self.0)).or(read::<f32>(&self.0)).unwrap_or(f64::NAN)
    }
}

/// A function that gives the cost of a move.
struct ByMove<F>(RefCell<F>);

impl<C, K: Cost, F: FnMut(C, C) -> K> CostModel<C> for ByMove<F> {
    type Amount = Plain<K>;

    const BASIS: Basis = Basis::Move;

    #[inline(always)]
    fn cost(&self, from: C, to: C, _: f64) -> Plain<K> {
        Plain(self.0.borrow_mut()(from, to))
    }
}

fn unwrap<C: Copy, K>(found: Found<C, Plain<K>>) -> (Route<C>, K) {
    (Route::new(found.route), found.distance.0)
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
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
        Ok(self.job()?.cheapest(&ByMove(RefCell::new(cost)), None, true)?.map(unwrap))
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
        Ok(self
            .job()?
            .cheapest_where(&ByMove(RefCell::new(cost)), None, &shared(is_goal))?
            .map(unwrap))
    }
}
