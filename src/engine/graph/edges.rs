//! A list of edges that is filled with no branch on whether each is kept.

use super::marks::MAX_MARKS;
use super::{Node, Pruning};
use crate::error::{Error, Result, reserve};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    pub node: Node,
    /// The index of its origin, in the list of a search.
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
    /// Each edge with the square of its length.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Edge, f64)> {
        (0..self.len).map(|index| self.get(index))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> (Edge, f64) {
        (self.as_slice()[index], self.squares.get(index).copied().unwrap_or(f64::NAN))
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Edge] {
        &self.slots[..self.len]
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [Edge] {
        &mut self.slots[..self.len]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps the edges that pass a test, with no branch on it. The test is also given each one's
    /// square, and the place that it would move to.
    #[inline(always)]
    pub fn try_retain(
        &mut self,
        keeps_squares: bool,
        mut test: impl FnMut(Edge, f64, usize) -> Result<bool>,
    ) -> Result<()> {
        let (slots, squares, mut len) = (&mut self.slots[..self.len], &mut self.squares[..], 0);
        for index in 0..slots.len() {
            let (edge, square) = (slots[index], squares.get(index).copied().unwrap_or(f64::NAN));
            let is_kept = test(edge, square, len)?;
            slots[len] = edge;
            if keeps_squares && let Some(slot) = squares.get_mut(len) {
                *slot = square;
            }
            len += usize::from(is_kept);
        }
        self.len = len;
        Ok(())
    }

    /// Appends an edge if it `is_move`, and the search admits it.
    #[inline(always)]
    pub fn offer<C, W: Pruning<C>>(
        &mut self,
        edge: Edge,
        (cell, square): (impl FnOnce() -> C, Option<f64>),
        is_move: bool,
        pruning: &mut W,
    ) -> Result<()> {
        if !W::IS_EAGER {
            self.push_if(pruning.admit(edge.node, is_move, self.len as u32), edge, square)
        } else if is_move && pruning.wants(edge.node) {
            pruning.follow(edge.node, cell(), square)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_listed: bool, edge: Edge, square: Option<f64>) -> Result<()> {
        let len = self.len;
        *slot(&mut self.slots, len)? = edge;
        if let Some(square) = square {
            *slot(&mut self.squares, len)? = square;
        }
        self.len = len + usize::from(is_listed);
        Ok(())
    }

    /// Puts the edges from an index on in the order of their lengths, which must have been given.
    /// They are few, so this is an insertion sort.
    #[inline(never)]
    pub(super) fn sort_by_length(&mut self, first: usize) {
        for end in first..self.len {
            let square = self.squares[end];
            let place = first
                + self.squares[first..end].partition_point(|it| it.total_cmp(&square).is_le());
            self.slots[place..=end].rotate_right(1);
            self.squares[place..=end].rotate_right(1);
        }
    }

    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Edge>() + self.squares.capacity() * size_of::<f64>()
    }
}

#[inline(always)]
fn slot<T: Clone + Default>(slots: &mut Vec<T>, index: usize) -> Result<&mut T> {
    if index >= slots.len() {
        return Ok(&mut grow(slots, index + 1)?[index]);
    }
    Ok(&mut slots[index])
}

/// So many slots from an index on, which are made if they are missing.
#[inline(always)]
pub(super) fn window<T: Clone + Default, const LEN: usize>(
    slots: &mut Vec<T>,
    first: usize,
) -> Result<&mut [T; LEN]> {
    // With the index in 32 bits, the compiler knows that the sum does not overflow.
    let (first, end) = (first as u32 as usize, first as u32 as usize + LEN);
    let slots =
        if end > slots.len() { &mut grow(slots, end)?[first..end] } else { &mut slots[first..end] };
    Ok(slots.try_into().expect("it has that length"))
}

#[cold]
fn grow<T: Clone + Default>(slots: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    if len > MAX_MARKS {
        return Err(Error::out_of_memory());
    }
    // The capacity doubles, but only a page at a time is written to.
    let len = len.next_multiple_of(512);
    reserve(slots, len - slots.len())?;
    slots.resize(len, T::default());
    Ok(slots)
}
