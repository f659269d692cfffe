//! A numbering of where a piece stands, whatever state it carries.

use std::hash::Hash;

use rustc_hash::FxHasher;

use super::{Indexer, StateCell};

/// Splits a cell into a numbered place and a state, so that a search can keep a plane of places for
/// each state. Public but not exported.
pub trait Places<C>: Send + Sync {
    fn count(&self) -> usize;

    /// The number of a cell's place; `None` off the board.
    fn index(&self, cell: C) -> Option<usize>;

    /// The cell on a place, in the state of another. A board with no state needs no other.
    fn cell(&self, index: usize, like: Option<C>) -> Option<C>;

    fn same_state(&self, a: C, b: C) -> bool;

    fn hash_state(&self, cell: C, hasher: &mut FxHasher);
}

/// The places of a dense board, which has no state.
pub(super) struct Stateless<I>(pub I);

impl<C, I: Indexer<C>> Places<C> for Stateless<I> {
    #[inline]
    fn count(&self) -> usize {
        self.0.count()
    }

    #[inline]
    fn index(&self, cell: C) -> Option<usize> {
        self.0.index(cell)
    }

    #[inline]
    fn cell(&self, index: usize, _: Option<C>) -> Option<C> {
        self.0.cell(index)
    }

    #[inline]
    fn same_state(&self, _: C, _: C) -> bool {
        true
    }

    #[inline]
    fn hash_state(&self, _: C, _: &mut FxHasher) {}
}

/// Some places, with one more state.
pub(super) struct Stateful<P>(pub P);

impl<C, S: Eq + Hash, P: Places<C>> Places<StateCell<C, S>> for Stateful<P> {
    #[inline]
    fn count(&self) -> usize {
        self.0.count()
    }

    #[inline]
    fn index(&self, at: StateCell<C, S>) -> Option<usize> {
        self.0.index(at.cell)
    }

    #[inline]
    fn cell(&self, index: usize, like: Option<StateCell<C, S>>) -> Option<StateCell<C, S>> {
        let StateCell { cell, state } = like?;
        Some(StateCell { cell: self.0.cell(index, Some(cell))?, state })
    }

    #[inline]
    fn same_state(&self, a: StateCell<C, S>, b: StateCell<C, S>) -> bool {
        a.state == b.state && self.0.same_state(a.cell, b.cell)
    }

    #[inline]
    fn hash_state(&self, at: StateCell<C, S>, hasher: &mut FxHasher) {
        at.state.hash(hasher);
        self.0.hash_state(at.cell, hasher);
    }
}
