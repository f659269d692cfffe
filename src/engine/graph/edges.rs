//! A list of edges that is filled with no branch on whether each is kept.

use super::Node;
use crate::error::{Result, reserve};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    pub node: Node,
    /// Where it is from: in a graph's answer, the index of one of the origins.
    pub from: u32,
}

/// Each candidate is written to the next slot, and the length grows only if it is kept.
#[derive(Debug, Default)]
pub(crate) struct Edges {
    pub(super) slots: Vec<Edge>,
    /// For each slot, the square of the move's length, or NaN if that is not known. They mean nothing
    /// unless the search has asked for them.
    pub(super) squares: Vec<f64>,
    pub(super) len: usize,
}

impl Edges {
    #[inline]
    pub fn as_slice(&self) -> &[Edge] {
        &self.slots[..self.len]
    }

    /// Each edge with the square of its length.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Edge, f64)> {
        self.as_slice().iter().copied().zip(self.squares[..self.len].iter().copied())
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, edge: Edge, square: f64) -> Result<()> {
        self.make_room(self.len + 1)?;
        (self.slots[self.len], self.squares[self.len]) = (edge, square);
        self.len += 1;
        Ok(())
    }

    /// Keeps the edges that pass a test, which may change them, and their lengths if it `has_lengths`.
    #[inline(always)]
    pub fn retain(&mut self, has_lengths: bool, mut keep: impl FnMut(&mut Edge, f64) -> bool) {
        let (slots, squares, mut len) =
            (&mut self.slots[..self.len], &mut self.squares[..self.len], 0);
        for index in 0..slots.len() {
            let (mut edge, square) = (slots[index], squares[index]);
            let is_kept = keep(&mut edge, square);
            slots[len] = edge;
            if has_lengths {
                squares[len] = square;
            }
            len += usize::from(is_kept);
        }
        self.len = len;
    }

    /// Makes sure that there are so many slots.
    #[inline(always)]
    pub(super) fn make_room(&mut self, slots: usize) -> Result<()> {
        if slots > self.slots.len() { self.grow(slots) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, slots: usize) -> Result<()> {
        let (len, more) = (2 * slots, 2 * slots - self.slots.len());
        reserve(&mut self.slots, more).and(reserve(&mut self.squares, more))?;
        self.slots.resize(len, Edge::default());
        self.squares.resize(len, f64::NAN);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.slots[..])
    }
}
