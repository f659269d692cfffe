//! The entries of each node, for a search that has no keys. It is the slower way, but it compares
//! labels of any size, and can keep several at one node, as [`Ties::Pareto`] needs.

use super::{Entry, Ties};
use crate::engine::graph::{Marks, Node};
use crate::error::{Result, push};

#[derive(Default)]
pub(super) struct ByNode {
    ties: Ties,
    /// Each node's newest entry.
    pub marks: Marks,
    /// For [`Ties::Pareto`], each entry's next older one at the same node.
    older: Vec<Option<u32>>,
}

impl ByNode {
    #[inline]
    pub fn reset(&mut self, ties: Ties) {
        self.ties = ties;
        self.marks.clear();
        self.older.clear();
    }

    /// The entries of a node that may still count, from the newest.
    fn entries(&self, node: Node) -> impl Iterator<Item = u32> {
        std::iter::successors(self.marks.get(node), |&index| *self.older.get(index as usize)?)
    }

    /// Whether the first entry leaves no use for the second.
    fn dominates<T: Copy + PartialOrd>(&self, one: &Entry<T>, other: &Entry<T>) -> bool {
        match self.ties {
            Ties::Pareto => one.total <= other.total && one.moves <= other.moves,
            ties => !other.beats(one, ties.count_moves()),
        }
    }

    /// Whether a new entry would be of use.
    #[inline]
    pub fn wants<T: Copy + PartialOrd>(&self, entries: &[Entry<T>], entry: &Entry<T>) -> bool {
        !self.entries(entry.node).any(|it| self.dominates(&entries[it as usize], entry))
    }

    /// Notes the node of the next entry.
    #[inline]
    pub fn add(&mut self, node: Node) -> Result<()> {
        if self.ties == Ties::Pareto {
            push(&mut self.older, self.marks.get(node))?;
        }
        self.marks.insert(node)
    }

    /// Whether an entry is worth expanding, since neither the goal nor a newer one is as good.
    #[inline(never)]
    pub fn is_open<T: Copy + PartialOrd>(
        &self,
        entries: &[Entry<T>],
        index: u32,
        goal: Option<u32>,
    ) -> bool {
        let entry = &entries[index as usize];
        let mut newer = self.entries(entry.node).take_while(|&other| other != index);
        goal.is_none_or(|goal| entry.beats(&entries[goal as usize], self.ties.count_moves()))
            && !newer.any(|other| self.dominates(&entries[other as usize], entry))
    }

    /// Whether another entry of the same node has a lower label.
    pub fn has_better<T: Copy + PartialOrd>(&self, entries: &[Entry<T>], index: usize) -> bool {
        let entry = &entries[index];
        self.entries(entry.node).any(|other| entries[other as usize].label() < entry.label())
    }
}
