//! Breadth-first search, for any board and any piece.

use std::hash::Hash;
use std::ops::Range;

use super::visited::{Visited, ancestry};
use super::{Found, Query};
use crate::board::{Board, Indexer, Lookup};
use crate::error::{Error, Result, reserve};
use crate::piece::{MoveSet, Ray};

/// A search that grows one layer at a time. Its cells, in order, are the queue.
#[derive(Clone, Debug)]
pub(crate) struct Tree<C> {
    visited: Visited<C>,
    parents: Vec<u32>,
    /// The number of the first cell of each layer.
    layers: Vec<u32>,
}

impl<C> Default for Tree<C> {
    fn default() -> Self {
        Self { visited: Visited::default(), parents: Vec::new(), layers: Vec::new() }
    }
}

/// What to do with an open cell that the search reaches for the first time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Keep,
    Skip,
    /// Keep it, as the last cell of the search.
    Finish,
}

/// How an attempt to grow by a layer ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    Grew,
    Exhausted,
    Finished,
}

/// The cells that a search may visit in all, and those of them that it has visited elsewhere.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub budget: u64,
    pub spent: usize,
}

impl From<u64> for Allowance {
    fn from(budget: u64) -> Self {
        Self { budget, spent: 0 }
    }
}

impl<C: Copy + Eq + Hash> Tree<C> {
    /// Starts over, with these cells as layer 0.
    pub fn plant<B: Board<Cell = C>>(&mut self, board: &B, roots: &[C]) -> Result<()> {
        let dense = board.dense();
        self.visited.clear(dense.as_ref())?;
        self.parents.clear();
        self.layers.clear();
        self.layers.push(0);
        for &root in roots {
            if self.visited.find(dense.as_ref(), root).is_none() {
                self.parents.push(self.visited.push(dense.as_ref(), root)? as u32);
            }
        }
        Ok(())
    }

    /// Adds the next layer: every new open cell that is one move from the last.
    pub fn grow<B: Board<Cell = C>>(
        &mut self,
        board: &B,
        piece: &impl MoveSet<B>,
        allowance: impl Into<Allowance>,
        mut judge: impl FnMut(C) -> Verdict,
    ) -> Result<Growth> {
        let Allowance { budget, spent } = allowance.into();
        let room = budget.saturating_sub(spent as u64);
        let (dense, origins) = (board.dense(), self.layer(self.depth()));
        let mut end = None;
        for parent in origins.clone() {
            piece.rays(board, self.cells()[parent], |to| {
                match self.visited.find(dense.as_ref(), to) {
                    Some(number) if number < origins.end => return Ray::Covered,
                    Some(_) => return Ray::Continue,
                    None if end.is_some() => return Ray::Stop,
                    None if !board.is_open(to) => return Ray::Continue,
                    None => {}
                }
                let verdict = judge(to);
                let added = match verdict {
                    Verdict::Skip => return Ray::Continue,
                    Verdict::Keep if self.len() as u64 >= room => Err(Error::budget_spent(budget)),
                    Verdict::Keep | Verdict::Finish => self.add(dense.as_ref(), to, parent),
                };
                if added.is_ok() && verdict == Verdict::Keep {
                    return Ray::Continue;
                }
                end = Some(added);
                Ray::Stop
            });
            if end.is_some() {
                break;
            }
        }
        let finished = end.transpose()?.is_some();
        if self.len() == origins.end {
            return Ok(Growth::Exhausted);
        }
        reserve(&mut self.layers, 1)?;
        self.layers.push(origins.end as u32);
        Ok(if finished { Growth::Finished } else { Growth::Grew })
    }

    #[inline]
    fn add(&mut self, dense: Option<&impl Indexer<C>>, cell: C, parent: usize) -> Result<()> {
        reserve(&mut self.parents, 1)?;
        self.visited.push(dense, cell)?;
        self.parents.push(parent as u32);
        Ok(())
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u64 {
        self.layers.len() as u64 - 1
    }

    pub fn len(&self) -> usize {
        self.visited.len()
    }

    /// Every cell, by number.
    pub fn cells(&self) -> &[C] {
        self.visited.cells()
    }

    /// The numbers of the cells at a distance.
    pub fn layer(&self, depth: u64) -> Range<usize> {
        let first =
            |depth: u64| self.layers.get(depth as usize).map_or(self.len(), |&n| n as usize);
        first(depth)..first(depth + 1)
    }

    /// The cells of the last layer.
    pub fn frontier(&self) -> &[C] {
        &self.cells()[self.layer(self.depth())]
    }

    #[inline]
    pub fn find<I: Lookup<C> + ?Sized>(&self, dense: Option<&I>, cell: C) -> Option<usize> {
        self.visited.find(dense, cell)
    }

    pub fn depth_of(&self, number: usize) -> u64 {
        self.layers.partition_point(|&first| first as usize <= number) as u64 - 1
    }

    /// The cells from one back to its root.
    pub fn trace(&self, number: usize) -> impl Iterator<Item = C> {
        ancestry(&self.parents, number).map(|number| self.cells()[number])
    }

    /// The cells from one that has been reached back to its root.
    pub fn trace_from<B: Board<Cell = C>>(&self, board: &B, cell: C) -> impl Iterator<Item = C> {
        let number = self.find(board.dense().as_ref(), cell);
        number.into_iter().flat_map(|number| self.trace(number))
    }
}

/// Searches from the starts, and from the goals too if the piece has reverse moves.
///
/// The goals must be open, and none of them a start.
pub(crate) fn meet<B: Board, M: MoveSet<B>>(
    [ahead, behind]: &mut [Tree<B::Cell>; 2],
    &Query { board, piece, starts, goals, limits }: &Query<'_, B, M>,
    wants_route: bool,
) -> Result<Option<Found<B::Cell>>> {
    ahead.plant(board, starts)?;
    behind.plant(board, goals)?;
    let (dense, reversed) = (board.dense(), piece.reversed(board));
    let locate = |tree: &Tree<_>, cell| match tree.cells() {
        // Spares the usual one-way search a second table lookup for every cell.
        [only] => (*only == cell).then_some(0),
        _ => tree.find(dense.as_ref(), cell),
    };
    let verdict =
        |tree: &Tree<_>, cell| locate(tree, cell).map_or(Verdict::Keep, |_| Verdict::Finish);
    while ahead.depth() + behind.depth() < limits.max_moves {
        let allowance = |other: &Tree<_>| Allowance { budget: limits.budget, spent: other.len() };
        // The first step is forwards, because no reverse move leads to a blocked start.
        let is_behind_smaller =
            ahead.depth() > 0 && behind.frontier().len() < ahead.frontier().len();
        let (growth, grown) = match &reversed {
            Some(back) if is_behind_smaller => {
                (behind.grow(board, back, allowance(ahead), |cell| verdict(ahead, cell))?, &*behind)
            }
            _ => (
                ahead.grow(board, piece, allowance(behind), |cell| verdict(behind, cell))?,
                &*ahead,
            ),
        };
        match growth {
            Growth::Grew => {}
            Growth::Exhausted => break,
            Growth::Finished => {
                let (middle, mut route) = (grown.cells()[grown.len() - 1], Vec::new());
                if wants_route {
                    route.extend(ahead.trace_from(board, middle));
                    route.reverse();
                    route.extend(behind.trace_from(board, middle).skip(1));
                }
                return Ok(Some(Found { distance: ahead.depth() + behind.depth(), route }));
            }
        }
    }
    Ok(None)
}
