//! Counting the walks of an exact length.

use std::fmt::{self, Debug};
use std::hash::Hash;

use num_traits::{CheckedAdd, One, Zero};
use rustc_hash::FxHashMap;

use super::{Ends, Search};
use crate::board::{Board, BoardHandle};
use crate::engine::WalkGraph;
use crate::error::{Error, ErrorKind, Result, collect};
use crate::piece::MoveSet;
use crate::point::IntoCell;

/// A type in which walks can be counted: `f32`, `f64`, or any with num-traits' `Zero`, `One` and
/// `CheckedAdd`, such as a primitive integer, a big one, or a modular type of your own.
///
/// `Kind` only keeps those two families apart, and the compiler infers it.
pub trait Count<Kind>: Zero + One {
    /// The sum; `None` if it overflows.
    fn sum(&self, other: &Self) -> Option<Self>;
}

/// The two kinds of [`Count`]. Public but not exported.
#[derive(Debug)]
pub enum Exact {}
#[derive(Debug)]
pub enum Rounded {}

impl<N: Zero + One + CheckedAdd> Count<Exact> for N {
    #[inline]
    fn sum(&self, other: &Self) -> Option<Self> {
        self.checked_add(other)
    }
}

macro_rules! floats {
    ($($float:ty),+) => {$(
        impl Count<Rounded> for $float {
            #[inline]
            fn sum(&self, other: &Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum <= Self::MAX)
            }
        }
    )+};
}

floats!(f32, f64);

/// Gives a [`Search`] the method [`walks`](Self::walks). It is a trait so that one method can take
/// both kinds of [`Count`].
pub trait CountWalks<C, Kind> {
    /// Counts the walks of exactly so many moves from the starts. A walk may visit a cell many times.
    ///
    /// ```
    /// use gridleap::{CountWalks, Grid, Piece, Search};
    ///
    /// // The chance that a knight is still on the board after two random moves.
    /// let walks = Search::new(Grid::new(3, 3)?, Piece::knight()).walks::<f64>((0, 0), 2)?;
    /// assert_eq!((walks.total()? / 64.0, walks.get((0, 0))), (0.0625, 2.0));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// For each move of the length, it takes one addition for each move between the cells within
    /// reach. The [budget](Search::with_budget) limits those additions, by default to 5 * 10^10. A
    /// type that owns memory is taken for a big integer: each addition then counts as 32, and one more
    /// for every 128 bits that the numbers could grow to.
    ///
    /// The limit on moves does not apply, and no walk ends on an obstacle unless it has no move.
    ///
    /// # Errors
    /// The [usual ones](Search#errors), where `BudgetSpent` comes before any counting; `TooLarge` if
    /// the cells within reach have over 2^28 moves; and `Overflow` if the number of walks to some cell does not
    /// fit in `N`, at this length or a shorter one.
    fn walks<N: Count<Kind>>(&mut self, from: impl Ends<C>, length: u64) -> Result<Walks<C, N>> {
        self.walks_with_progress(from, length, |_| ())
    }

    /// Like [`walks`](Self::walks), and calls `progress` with each length that it has counted.
    ///
    /// # Errors
    /// As for [`walks`](Self::walks).
    fn walks_with_progress<N: Count<Kind>>(
        &mut self,
        from: impl Ends<C>,
        length: u64,
        progress: impl FnMut(u64),
    ) -> Result<Walks<C, N>>;
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>, Kind> CountWalks<B::Cell, Kind>
    for Search<D, M>
{
    fn walks_with_progress<N: Count<Kind>>(
        &mut self,
        from: impl Ends<B::Cell>,
        length: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<Walks<B::Cell, N>> {
        self.set_starts(from)?;
        let is_big = std::mem::needs_drop::<N>();
        let WalkGraph { cells, within, moves, landings } =
            self.job()?.walk_graph(length, is_big)?;
        let mut counts =
            collect((0..cells.len()).map(|it| if it < within[0] { N::one() } else { N::zero() }))?;
        let mut next = collect(cells.iter().map(|_| N::zero()))?;
        for done in 0..length {
            let (reached, mut is_alive) =
                (within.get(done as usize).copied().unwrap_or(cells.len()), false);
            for (count, moves) in
                counts[..reached].iter_mut().zip(&moves).filter(|it| !it.0.is_zero())
            {
                let count = std::mem::replace(count, N::zero());
                for &landing in &landings[moves.clone()] {
                    let sum = &mut next[landing as usize];
                    *sum = sum.sum(&count).ok_or_else(overflow)?;
                }
                is_alive = true;
            }
            std::mem::swap(&mut counts, &mut next);
            progress(done + 1);
            if !is_alive {
                break;
            }
        }
        let mut ends = FxHashMap::default();
        ends.try_reserve(cells.len()).map_err(|_| Error::out_of_memory())?;
        ends.extend(cells.iter().copied().zip(0..));
        Ok(Walks { cells, counts, index: ends, sum: N::sum })
    }
}

#[cold]
fn overflow() -> Error {
    let message =
        "the number of walks overflows its type; use a wider one, a big integer or a float";
    Error::new(ErrorKind::Overflow, message)
}

/// The number of walks that end on each cell. See [`CountWalks::walks`].
#[derive(Clone)]
pub struct Walks<C, N> {
    cells: Vec<C>,
    counts: Vec<N>,
    index: FxHashMap<C, u32>,
    sum: fn(&N, &N) -> Option<N>,
}

impl<C: Copy + Eq + Hash, N: Zero> Walks<C, N> {
    /// The number of walks, wherever they end.
    ///
    /// # Errors
    /// [`ErrorKind::Overflow`] if it does not fit in `N`.
    pub fn total(&self) -> Result<N> {
        self.counts
            .iter()
            .try_fold(N::zero(), |total, count| (self.sum)(&total, count))
            .ok_or_else(overflow)
    }

    /// The number of walks that end on a cell. It is zero off the board.
    pub fn get(&self, cell: impl IntoCell<C>) -> N {
        let index = cell.into_cell().ok().and_then(|cell| self.index.get(&cell));
        index
            .and_then(|&it| (self.sum)(&N::zero(), &self.counts[it as usize]))
            .unwrap_or_else(N::zero)
    }

    /// The cells whose number is not zero, each with that number, the nearest to the starts first.
    pub fn iter(&self) -> impl Iterator<Item = (C, &N)> {
        self.cells.iter().copied().zip(&self.counts).filter(|(_, count)| !count.is_zero())
    }
}

impl<C, N> Debug for Walks<C, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walks").field("cells", &self.cells.len()).finish_non_exhaustive()
    }
}
