//! Several labels at one node, as [`Ties::Pareto`] needs.

use super::{BestFirst, Label, Ties};
use crate::engine::amount::Arithmetic;
use crate::error::{Result, push, reserve};

impl<K: Arithmetic> BestFirst<K> {
    /// Whether a node may have several entries.
    #[inline(always)]
    pub fn has_repeats(&self) -> bool {
        self.terms.ties == Ties::Pareto
    }

    /// The entries whose nodes have a better one.
    pub fn superseded(&self) -> Result<Vec<u32>> {
        let mut all = Vec::new();
        let mut worse = (0..self.entries.len() as u32).filter(|&it| !self.is_best_of_its_node(it));
        worse.try_for_each(|index| push(&mut all, index)).map(|()| all)
    }

    /// Whether no other entry of the same node has a lower label.
    pub fn is_best_of_its_node(&self, index: u32) -> bool {
        let entry = &self.entries[index as usize];
        let older = |&entry: &u32| *self.older.get(entry as usize)?;
        let mut all = std::iter::successors(self.marks.get(entry.node), older);
        all.all(|other| entry.label() <= self.entries[other as usize].label())
    }

    /// Whether a node has a label with no greater total and no more moves. If not, it closes those
    /// of its entries that this label dominates.
    #[inline(never)]
    pub(super) fn is_dominated(&mut self, label: Label<K::Total>, newest: u32) -> bool {
        let mut next = Some(newest);
        while let Some(index) = next {
            let entry = &mut self.entries[index as usize];
            if entry.total <= label.total && entry.moves <= label.moves {
                return true;
            }
            entry.is_open &= entry.total < label.total || entry.moves < label.moves;
            next = self.older.get(index as usize).copied().flatten();
        }
        false
    }

    /// Notes the older entry at the node of the next one.
    #[cold]
    pub(super) fn chain(&mut self, older: u32) -> Result<()> {
        let missing = self.entries.len() - self.older.len();
        reserve(&mut self.older, missing + 1)?;
        self.older.extend(std::iter::repeat_n(None, missing).chain([Some(older)]));
        Ok(())
    }
}
