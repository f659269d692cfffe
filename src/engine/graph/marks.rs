//! A byte of flags for each node, and the buffer in which moves are listed.

use crate::board::bitmap::Tile;
use crate::engine::{Limits, Side};
use crate::error::{Result, reserve, zeroed};

/// The number of a cell.
pub(crate) type Node = u32;

/// Marks are set up and forgotten in blocks of this many.
pub(crate) const BLOCK: usize = 64;

/// No move may land here.
pub(crate) const WALL: u8 = 1 << 2;
pub(crate) const GOAL: u8 = 1 << 3;
/// The node is settled: its label is final, or it is already in the list being built.
pub(crate) const FINAL: u8 = 1 << 4;

/// A side of the search has reached this node.
#[inline]
pub(crate) const fn seen(side: Side) -> u8 {
    1 << side as u8
}

/// The first of the three bits that belong to the graph.
pub(super) const OWN: u8 = 1 << 5;

/// Every mark outside the blocks in use is zero, so forgetting a search costs what it visited, and
/// no count of searches can wrap around.
#[derive(Debug, Default)]
pub(crate) struct Marks {
    pub bytes: Vec<u8>,
    /// By block: 0 if it is not in use.
    pub(super) states: Vec<u8>,
    used: Vec<u32>,
    /// Whether a mesh has loaded every block.
    pub(super) is_ready: bool,
    /// If so, the obstacles that it loaded.
    pub(super) source: Vec<Tile>,
    /// Whether a search went on far without them, so that they are worth keeping however few changed.
    pub(super) is_busy: bool,
    pub(super) usage: Usage,
}

/// What a search has taken so far, and may take.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// The nodes whose moves were taken.
    pub left: u64,
    /// What the search keeps for each node, used or not.
    pub bytes_a_node: u64,
    pub limits: Limits,
}

impl Usage {
    pub fn new(limits: Limits) -> Self {
        Self { left: 0, bytes_a_node: 1, limits }
    }
}

impl Marks {
    /// Forgets every mark, and makes room for so many nodes.
    pub fn reset(&mut self, nodes: usize, limits: Limits) -> Result<()> {
        let blocks = nodes.div_ceil(BLOCK);
        if blocks > self.states.len() {
            *self = Self::default();
            (self.bytes, self.states) = (zeroed(blocks.saturating_mul(BLOCK))?, zeroed(blocks)?);
        }
        (self.is_ready, self.usage) = (false, Usage::new(limits));
        for block in self.used.drain(..) {
            self.states[block as usize] = 0;
            self.bytes.as_chunks_mut().0[block as usize] = [0; BLOCK];
        }
        Ok(())
    }

    /// The number of blocks in use.
    pub(super) fn used(&self) -> usize {
        self.used.len()
    }

    /// Puts a block in use, and says whether it was not before.
    #[inline]
    pub(super) fn enter(&mut self, block: usize) -> bool {
        let is_new = self.states[block] == 0;
        if is_new {
            self.states[block] = 1;
            self.used.push(block as u32);
        }
        is_new
    }

    /// Puts the first so many blocks in use, which are all that a mesh has, in one state.
    pub(super) fn enter_all(&mut self, blocks: usize, state: u8) {
        self.states[..blocks].fill(state);
        self.used.clear();
        self.used.extend(0..blocks as u32);
        self.is_ready = true;
    }

    /// Puts a block in use that may lie just past the end.
    pub(super) fn extend_to(&mut self, block: usize) -> Result<()> {
        if block == self.states.len() {
            reserve(&mut self.bytes, BLOCK)?;
            self.bytes.extend([0; BLOCK]);
            self.states.push(0);
        }
        self.enter(block);
        Ok(())
    }

    #[inline]
    pub fn has(&self, node: Node, flags: u8) -> bool {
        self.bytes[node as usize] & flags != 0
    }

    /// Sets a flag, and says whether it was not set before.
    #[inline]
    pub fn set(&mut self, node: Node, flag: u8) -> bool {
        let mark = &mut self.bytes[node as usize];
        std::mem::replace(mark, *mark | flag) & flag == 0
    }

    #[inline]
    pub fn unset(&mut self, node: Node, flags: u8) {
        self.bytes[node as usize] &= !flags;
    }
}

/// One move: its landing, and the index of its origin among those that were asked about.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(crate) struct Arrival {
    pub node: Node,
    pub from: u32,
}

/// A list with slots to spare, so that inner loops need not make room.
#[derive(Debug, Default)]
pub(crate) struct Arrivals {
    pub(super) slots: Vec<Arrival>,
    /// The square of each move's length, or NaN if that is unknown. It is filled only on request.
    pub squares: Vec<f64>,
    pub(super) len: usize,
}

impl Arrivals {
    #[inline]
    pub fn items(&self) -> &[Arrival] {
        &self.slots[..self.len]
    }

    #[inline]
    pub fn items_mut(&mut self) -> &mut [Arrival] {
        &mut self.slots[..self.len]
    }

    /// The arrivals, and if they `has_squares`, their lengths, which take the place of those.
    #[inline]
    pub fn measure(
        &mut self,
        has_squares: bool,
        root: impl Fn(f64) -> f64,
    ) -> (&[Arrival], &[f64]) {
        let squares = &mut self.squares[..if has_squares { self.len } else { 0 }];
        squares.iter_mut().for_each(|square| *square = root(*square));
        (&self.slots[..self.len], squares)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, arrival: Arrival) -> Result<()> {
        self.spare(1, false)?;
        self.slots[self.len] = arrival;
        self.len += 1;
        Ok(())
    }

    /// Adds an arrival for which there is room, and its square if there is room for that.
    #[inline]
    pub(super) fn put(&mut self, arrival: Arrival, square: f64) {
        self.slots[self.len] = arrival;
        if let Some(slot) = self.squares.get_mut(self.len) {
            *slot = square;
        }
        self.len += 1;
    }

    /// Of the arrivals from `first` on, keeps those that pass a test.
    ///
    /// The outcomes are gathered as bits, 64 at a time. A branch on each would be mispredicted half
    /// the time, and a store whose address hung on each would hold up the loads of the next test.
    #[inline(always)]
    pub fn retain(&mut self, first: usize, mut is_kept: impl FnMut(Arrival) -> bool) {
        let (slots, squares) = (&mut self.slots[..self.len], &mut self.squares[..]);
        let mut kept = first;
        for start in (first..slots.len()).step_by(64) {
            let batch = slots[start..slots.len().min(start + 64)].iter().enumerate();
            let mut bits =
                batch.fold(0, |bits, (index, &it)| bits | u64::from(is_kept(it)) << index);
            while bits != 0 {
                let index = start + bits.trailing_zeros() as usize;
                slots[kept] = slots[index];
                if let Some(&square) = squares.get(index) {
                    squares[kept] = square;
                }
                (kept, bits) = (kept + 1, bits & (bits - 1));
            }
        }
        self.len = kept;
    }

    /// Makes sure of so many slots past the end, and perhaps of a square for each.
    #[inline]
    pub(super) fn spare(&mut self, slots: usize, with_squares: bool) -> Result<()> {
        let len = self.len + slots;
        if with_squares && len > self.squares.len() {
            grow(&mut self.squares, len)?;
        }
        if len > self.slots.len() { grow(&mut self.slots, len) } else { Ok(()) }
    }
}

#[cold]
pub(crate) fn grow<T: Clone + Default>(slots: &mut Vec<T>, at_least: usize) -> Result<()> {
    let more = (at_least - slots.len()).max(slots.len() / 2).max(64);
    reserve(slots, more)?;
    slots.resize(slots.len() + more, T::default());
    Ok(())
}
