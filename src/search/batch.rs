//! Many pairs at once, on all cores.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::pricing::Pricing;
use super::{CostSearch, Memory, Options, Search};
use crate::board::{Board, BoardHandle};
use crate::error::Result;
use crate::piece::MoveSet;
use crate::point::IntoCell;

/// Pairs differ much in cost, so each thread takes many small shares.
const SHARES_A_THREAD: usize = 32;

impl<B, D, M> Search<D, M>
where
    B: Board<Cell: Send + Sync> + Sync,
    D: BoardHandle<Board = B>,
    M: MoveSet<B> + Sync,
{
    /// The [`distance`](Self::distance) of each pair of a start and a goal, in order, on the threads
    /// of the current rayon pool. Each thread has its own memory, and each pair its own budget and
    /// error. Needs the feature `rayon`.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let grid = Grid::new(8, 8)?;
    /// let distances = Search::new(&grid, Piece::knight()).distances([((0, 0), (7, 7)), ((0, 0), (1, 1))]);
    /// assert_eq!(distances, [Ok(Some(6)), Ok(Some(4))]);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        pairs: impl IntoIterator<Item = (impl IntoCell<B::Cell>, impl IntoCell<B::Cell>)>,
    ) -> Vec<Result<Option<u64>>> {
        self.batch(pairs, |search, [from, to]| search.distance(from, to))
    }

    fn batch<T: Clone + Send>(
        &mut self,
        pairs: impl IntoIterator<Item = (impl IntoCell<B::Cell>, impl IntoCell<B::Cell>)>,
        answer_one: impl Fn(&mut Search<&B, &M>, [B::Cell; 2]) -> Result<Option<T>> + Sync,
    ) -> Vec<Result<Option<T>>> {
        let pairs: Vec<Result<[B::Cell; 2]>> =
            pairs.into_iter().map(|(from, to)| Ok([from.into_cell()?, to.into_cell()?])).collect();
        let share = pairs.len().div_ceil(SHARES_A_THREAD * rayon::current_num_threads()).max(1);
        let (options, mut answers) = (self.options, vec![Ok(None); pairs.len()]);
        let pool = self.pool(options);
        answers.par_chunks_mut(share).zip(pairs.par_chunks(share)).for_each(|(answers, pairs)| {
            pool.lend(|search| {
                for (answer, pair) in answers.iter_mut().zip(pairs) {
                    *answer = pair.clone().and_then(|pair| answer_one(search, pair));
                }
            });
        });
        answers
    }

    pub(super) fn pool(&mut self, options: Options) -> Pool<'_, B, M> {
        Pool {
            board: self.board.as_board(),
            piece: &self.piece,
            options,
            idle: Mutex::new(&mut self.workers),
        }
    }
}

/// A search for each thread, whose memory outlasts the job.
pub(super) struct Pool<'a, B: Board, M> {
    board: &'a B,
    piece: &'a M,
    options: Options,
    idle: Mutex<&'a mut Vec<Memory<B::Cell>>>,
}

impl<'a, B: Board, M: MoveSet<B>> Pool<'a, B, M> {
    pub fn fresh(&self) -> Search<&'a B, &'a M> {
        Search::with_options(self.board, self.piece, self.options)
    }

    pub fn lend<T>(&self, job: impl FnOnce(&mut Search<&'a B, &'a M>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut search = self.fresh();
        search.memory = idle().pop().unwrap_or_default();
        let result = job(&mut search);
        idle().push(search.memory);
        result
    }
}

impl<B, D, M, P> CostSearch<D, M, P>
where
    B: Board<Cell: Send + Sync> + Sync,
    D: BoardHandle<Board = B>,
    M: MoveSet<B> + Sync,
    P: Pricing<B, Amount: Send + Sync> + Sync,
{
    /// The [`cost`](Self::cost) of each pair of a start and a goal, as [`Search::distances`] gives
    /// distances. Needs the feature `rayon`.
    pub fn costs(
        &mut self,
        pairs: impl IntoIterator<Item = (impl IntoCell<B::Cell>, impl IntoCell<B::Cell>)>,
    ) -> Vec<Result<Option<P::Amount>>> {
        let prices = &self.prices;
        self.search.batch(pairs, |search, [from, to]| {
            search.set_ends(from, to)?;
            Ok(prices.cheapest(search, false)?.map(|found| found.distance))
        })
    }
}
