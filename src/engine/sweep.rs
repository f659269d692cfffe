//! The distance alone, on a dense board, for any piece.
//!
//! With no route to trace, a byte a cell and two layers are all the memory needed. Whether a landing
//! is new is a coin toss to the processor, so no branch depends on it: landings are
//! gathered 64 at a time, with a bit for each that is new.

use super::{Query, ones};
use crate::board::{Board, Indexer};
use crate::error::{Result, zeroed};
use crate::piece::{MoveSet, Ray};

#[derive(Debug)]
pub(crate) struct Sweep<C> {
    /// By dense index: `listed` for a cell of the next layer or a closed one, one more for any other
    /// that was reached, and less for the rest. Raising `listed` forgets every cell at once.
    marks: Vec<u8>,
    listed: u8,
    layer: Vec<C>,
    next: Vec<C>,
}

impl<C> Default for Sweep<C> {
    fn default() -> Self {
        Self { marks: Vec::new(), listed: 1, layer: Vec::new(), next: Vec::new() }
    }
}

impl<C: Copy> Sweep<C> {
    fn plant(&mut self, dense: &impl Indexer<C>, roots: &[C]) -> Result<()> {
        /// Up to this many marks are quicker to wipe than to map anew.
        const WIPED: usize = 1 << 24;
        self.listed = self.listed.wrapping_add(2);
        if self.listed == u8::MAX || self.marks.len() != dense.count() {
            self.listed = 1;
            match dense.count() {
                count if count == self.marks.len() && count <= WIPED => self.marks.fill(0),
                count => self.marks = zeroed(count)?,
            }
        }
        self.layer.clear();
        self.layer.extend_from_slice(roots);
        self.settle(dense);
        Ok(())
    }

    fn settle(&mut self, dense: &impl Indexer<C>) {
        for index in self.layer.iter().filter_map(|&cell| dense.index(cell)) {
            self.marks[index] = self.listed + 1;
        }
    }

    fn holds(&self, dense: &impl Indexer<C>, cell: C) -> bool {
        dense.index(cell).is_some_and(|index| self.marks[index] > self.listed)
    }

    fn grow<B: Board<Cell = C>>(
        &mut self,
        board: &B,
        piece: &impl MoveSet<B>,
        dense: &impl Indexer<C>,
    ) -> Result<()> {
        let Some(&first) = self.layer.first() else { return Ok(()) };
        let (marks, listed, next) = (&mut self.marks[..], self.listed, &mut self.next);
        let (mut batch, mut len) = ([first; 64], 0);
        next.clear();
        for &from in &self.layer {
            piece.rays(
                board,
                from,
                #[inline(always)]
                |to| {
                    if len >= batch.len() {
                        sift(board, dense, &batch, marks, listed, next);
                        len = 0;
                    }
                    batch[len] = to;
                    len += 1;
                    let mark = dense.index(to).and_then(|index| marks.get(index));
                    if mark > Some(&listed) { Ray::Covered } else { Ray::Continue }
                },
            );
        }
        sift(board, dense, &batch[..len], marks, listed, next);
        std::mem::swap(&mut self.layer, &mut self.next);
        self.settle(dense);
        Ok(())
    }
}

/// Marks up to 64 landings, and adds those that are new and open to the next layer.
#[inline(never)]
fn sift<B: Board>(
    board: &B,
    dense: &impl Indexer<B::Cell>,
    landings: &[B::Cell],
    marks: &mut [u8],
    listed: u8,
    next: &mut Vec<B::Cell>,
) {
    let mut unmarked = 0u64;
    for &to in landings.iter().rev() {
        let mark = dense.index(to).and_then(|index| marks.get(index));
        unmarked = 2 * unmarked + u64::from(mark.is_some_and(|&mark| mark < listed));
    }
    let mut new = 0;
    for at in ones(unmarked) {
        if let Some(index) = dense.index(landings[at]) {
            let is_new = std::mem::replace(&mut marks[index], listed) < listed;
            new |= u64::from(is_new & board.is_open(landings[at])) << at;
        }
    }
    next.extend(ones(new).map(|at| landings[at]));
}

/// Like `queue::meet`, with no route and no budget.
pub(crate) fn distance<B: Board, M: MoveSet<B>>(
    [ahead, behind]: &mut [Sweep<B::Cell>; 2],
    &Query { board, piece, starts, goals, limits }: &Query<'_, B, M>,
    dense: &impl Indexer<B::Cell>,
) -> Result<Option<u64>> {
    ahead.plant(dense, starts)?;
    behind.plant(dense, goals)?;
    let reversed = piece.reversed(board);
    for distance in 1..=limits.max_moves {
        // The first step is forwards, because no reverse move leads to a blocked start.
        match &reversed {
            Some(back) if distance > 1 && behind.layer.len() < ahead.layer.len() => {
                behind.grow(board, back, dense)?;
            }
            _ => ahead.grow(board, piece, dense)?,
        }
        let is_ahead_smaller = ahead.layer.len() < behind.layer.len();
        let (small, large) =
            if is_ahead_smaller { (&*ahead, &*behind) } else { (&*behind, &*ahead) };
        if small.layer.is_empty() {
            break;
        } else if small.layer.iter().any(|&cell| large.holds(dense, cell)) {
            return Ok(Some(distance));
        }
    }
    Ok(None)
}
