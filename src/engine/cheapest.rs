//! Cheapest-first search (Dijkstra's), for any board and any piece.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::fmt::Debug;
use std::ops::Sub;

use num_traits::{Bounded, Zero};

use super::Query;
use super::visited::{Visited, ancestry};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result, reserve};
use crate::piece::{MoveSet, Ray};

/// A number that can be the cost of a move: any primitive integer or float, or a type like them.
pub trait Cost: Copy + Debug + PartialOrd + Zero + Bounded + Sub<Output = Self> {}

impl<T: Copy + Debug + PartialOrd + Zero + Bounded + Sub<Output = T>> Cost for T {}

/// The memory of a search. Its costs are not kept, since their type may change between queries.
#[derive(Debug)]
pub(crate) struct Cheapest<C> {
    visited: Visited<C>,
    /// By cell number, the fewest moves of any arrival taken from the heap.
    fewest: Vec<u32>,
    /// The arrivals taken from the heap: their cell numbers, and the arrivals that they came from.
    arrivals: Vec<u32>,
    parents: Vec<u32>,
}

impl<C> Default for Cheapest<C> {
    fn default() -> Self {
        let visited = Visited::default();
        Self { visited, fewest: Vec::new(), arrivals: Vec::new(), parents: Vec::new() }
    }
}

/// One way to reach a cell. The heap yields the cheapest first, and of those the shortest.
struct Arrival<K> {
    cost: K,
    moves: u32,
    number: u32,
    parent: Option<u32>,
}

impl<K: Cost> Ord for Arrival<K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // No NaN gets into the heap.
        (other.cost, other.moves).partial_cmp(&(self.cost, self.moves)).unwrap_or(Ordering::Equal)
    }
}

impl<K: Cost> PartialOrd for Arrival<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap picks a child by this test, whose outcome is a coin toss: so it has no branch.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        (other.cost < self.cost) | (other.cost == self.cost) & (other.moves <= self.moves)
    }
}

impl<K: Cost> PartialEq for Arrival<K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Cost> Eq for Arrival<K> {}

impl<C: Copy + Eq + std::hash::Hash + Debug> Cheapest<C> {
    /// The cheapest route from the query's starts to a cell that `is_goal`.
    ///
    /// Under a limit on moves a dearer but shorter arrival still counts, so a cell may be left
    /// more than once.
    pub fn run<B: Board<Cell = C>, M: MoveSet<B>, K: Cost>(
        &mut self,
        &Query { board, piece, starts, limits, .. }: &Query<'_, B, M>,
        mut is_goal: impl FnMut(C) -> bool,
        mut cost_of: impl FnMut(C, C) -> K,
    ) -> Result<Option<(Vec<C>, K)>> {
        let Self { visited, fewest, arrivals, parents } = self;
        let (dense, is_limited) = (board.dense(), limits.max_moves != u64::MAX);
        visited.clear(dense.as_ref())?;
        [&mut *fewest, arrivals, parents].into_iter().for_each(Vec::clear);
        let (mut heap, mut lowest) = (BinaryHeap::new(), Vec::new());
        for &start in starts {
            if visited.find(dense.as_ref(), start).is_none() {
                let number = visited.push(dense.as_ref(), start)? as u32;
                heap.push(Arrival { cost: K::zero(), moves: 0, number, parent: None });
                lowest.push((K::zero(), 0));
                fewest.push(u32::MAX);
            }
        }
        let (mut has_overflowed, mut failure) = (false, None);
        while let Some(Arrival { cost, moves, number, parent }) = heap.pop() {
            let (from, here) = (visited.cells()[number as usize], arrivals.len() as u32);
            let counted = if is_limited { moves } else { 0 };
            if counted >= fewest[number as usize] {
                continue;
            }
            fewest[number as usize] = counted;
            reserve(arrivals, 1).and(reserve(parents, 1))?;
            arrivals.push(number);
            parents.push(parent.unwrap_or(here));
            if is_goal(from) {
                let back = ancestry(parents, here as usize);
                let mut route: Vec<_> =
                    back.map(|at| visited.cells()[arrivals[at] as usize]).collect();
                route.reverse();
                return Ok(Some((route, cost)));
            }
            if u64::from(moves) >= limits.max_moves {
                continue;
            }
            let mut offer = |to| {
                let Some(cost) = add(cost, cost_of(from, to), from, to)? else {
                    has_overflowed = true;
                    return Ok(());
                };
                let moves = moves + 1;
                let number = match visited.find(dense.as_ref(), to) {
                    Some(number) if (cost, moves) < lowest[number] => {
                        lowest[number] = (cost, moves);
                        number
                    }
                    Some(number) if is_limited && moves < lowest[number].1.min(fewest[number]) => {
                        number
                    }
                    Some(_) => return Ok(()),
                    None if visited.len() as u64 >= limits.budget => {
                        return Err(Error::budget_spent(limits.budget));
                    }
                    None => {
                        reserve(&mut lowest, 1).and(reserve(fewest, 1))?;
                        lowest.push((cost, moves));
                        fewest.push(u32::MAX);
                        visited.push(dense.as_ref(), to)?
                    }
                };
                heap.try_reserve(1).map_err(|_| Error::out_of_memory())?;
                heap.push(Arrival { cost, moves, number: number as u32, parent: Some(here) });
                Ok(())
            };
            piece.rays(board, from, |to| {
                if failure.is_none() && to != from && board.is_open(to) {
                    failure = offer(to).err();
                }
                if failure.is_none() { Ray::Continue } else { Ray::Stop }
            });
            failure.take().map_or(Ok(()), Err)?;
        }
        // An overflow off to the side of the cheapest route is harmless; here it may hide the route.
        if has_overflowed {
            let message =
                "the cost of a route overflows its type; use a wider type or smaller costs";
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        Ok(None)
    }
}

/// The cost after one more move; `None` if it overflows.
#[inline]
fn add<K: Cost>(total: K, cost: K, from: impl Debug, to: impl Debug) -> Result<Option<K>> {
    if cost.partial_cmp(&K::zero()).is_none_or(Ordering::is_lt) {
        return Err(invalid(cost, from, to));
    }
    Ok((cost <= K::max_value() - total).then(|| total + cost).filter(|&sum| sum <= K::max_value()))
}

#[cold]
fn invalid(cost: impl Debug, from: impl Debug, to: impl Debug) -> Error {
    let message =
        format!("the move from {from:?} to {to:?} costs {cost:?}; a cost must be zero or more");
    Error::new(ErrorKind::InvalidCost, message)
}
