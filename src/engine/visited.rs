//! The cells that a search has reached, numbered in the order it reached them.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::board::{Indexer, Lookup};
use crate::error::{Error, Result, reserve, zeroed};

/// Each method takes the board's dense index: with one the lookup is an array, else a hash table.
#[derive(Clone, Debug)]
pub(crate) struct Visited<C> {
    cells: Vec<C>,
    /// By dense index, `base + 1 +` the cell's number. Raising `base` forgets every cell at once.
    slots: Vec<u32>,
    base: u32,
    table: HashTable<u32>,
}

impl<C> Default for Visited<C> {
    fn default() -> Self {
        Self { cells: Vec::new(), slots: Vec::new(), base: 0, table: HashTable::new() }
    }
}

impl<C: Copy + Eq + Hash> Visited<C> {
    /// Forgets every cell, in time that follows their number and not the board's size.
    pub fn clear(&mut self, dense: Option<&impl Indexer<C>>) -> Result<()> {
        let count = dense.map_or(0, Indexer::count);
        let base = u64::from(self.base) + self.cells.len() as u64;
        if count != self.slots.len() || base.saturating_add(count as u64) >= u32::MAX.into() {
            (self.slots, self.base) = (zeroed(count)?, 0);
        } else {
            self.base = base as u32;
        }
        // Clearing costs the whole capacity, which an earlier and larger search may have set.
        if self.table.capacity() > 1024 + 64 * self.table.len() {
            self.table = HashTable::new();
        }
        self.table.clear();
        self.cells.clear();
        Ok(())
    }

    pub fn cells(&self) -> &[C] {
        &self.cells
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The number of a cell, if it has been reached.
    #[inline]
    pub fn find<I: Lookup<C> + ?Sized>(&self, dense: Option<&I>, cell: C) -> Option<usize> {
        let number = match dense {
            Some(dense) => self.slots.get(dense.look_up(cell)?)?.checked_sub(self.base + 1)?,
            None => {
                let is_cell = |&number: &u32| self.cells[number as usize] == cell;
                *self.table.find(FxBuildHasher.hash_one(cell), is_cell)?
            }
        };
        Some(number as usize)
    }

    /// Adds a cell that has not been reached before, and gives its number.
    #[inline]
    pub fn push(&mut self, dense: Option<&impl Indexer<C>>, cell: C) -> Result<usize> {
        let number = self.cells.len();
        if number >= (u32::MAX - self.base) as usize {
            return Err(Error::out_of_memory());
        }
        reserve(&mut self.cells, 1)?;
        match dense {
            Some(dense) => {
                if let Some(slot) = dense.index(cell).and_then(|index| self.slots.get_mut(index)) {
                    *slot = self.base + 1 + number as u32;
                }
            }
            None => {
                let hash = |&number: &u32| FxBuildHasher.hash_one(self.cells[number as usize]);
                self.table.try_reserve(1, hash).map_err(|_| Error::out_of_memory())?;
                self.table.insert_unique(FxBuildHasher.hash_one(cell), number as u32, hash);
            }
        }
        self.cells.push(cell);
        Ok(number)
    }
}

/// The numbers from one to its root, where a root is its own parent.
pub(crate) fn ancestry(parents: &[u32], number: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(number), |&child| {
        Some(parents[child] as usize).filter(|&parent| parent != child)
    })
}
