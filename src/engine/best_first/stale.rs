//! An entry is *stale* once its node has a better one. A search leaves those where they are, until
//! there are too many or it has ended.

use num_traits::Zero;

use super::entry::{NONE, OPEN, STALE};
use super::{BestFirst, Entry, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::graph::{MAX_MARKS, Node};
use crate::error::{Error, Result};

const FIRST_AUDIT: usize = 1 << 12;
/// An audit looks at so many entries.
const SAMPLES: usize = 64;

impl<K: Arithmetic> BestFirst<K> {
    /// Plans the next audit. It waits for at least so many `more` entries.
    #[inline]
    pub(super) fn schedule_audit(&mut self, more: usize) {
        let (len, budget) = (self.entries.len(), self.terms.limits.visits());
        let within_budget = usize::try_from(budget).unwrap_or(usize::MAX).max(len + more);
        self.next_audit = (len + len / 2).max(FIRST_AUDIT).min(within_budget);
    }

    /// Checks the budget, and drops the stale entries if most are stale. A rider may improve a label
    /// very many times, and so may the moves within one bucket.
    #[inline(never)]
    pub(super) fn audit(&mut self, claims: bool, estimate: &dyn Fn(Node) -> K) -> Result<()> {
        let (len, budget) = (self.entries.len(), self.terms.limits.visits());
        let is_newest = |&index: &usize| {
            let entry = &self.entries[index];
            let holder = if claims { &self.entries[entry.parent as usize] } else { entry };
            match self.terms.has_keys {
                true => {
                    let key = self.keys.by_node[entry.node as usize];
                    self.keys.packing.key::<K>(holder.label()) == Some(key)
                }
                false => self.entry_of(entry.node) == Some(index as u32),
            }
        };
        let samples = (0..SAMPLES).map(|sample| len * sample / SAMPLES);
        let is_wasteful = samples.filter(is_newest).count() < SAMPLES / 4;
        let compacts = self.terms.ties != Ties::Pareto && (is_wasteful || len as u64 > budget);
        if compacts {
            self.queue.take_all(&mut self.entries, is_wasteful);
            self.compact()?;
            for index in 0..self.entries.len() {
                let Entry { total, node, parent, next, .. } = self.entries[index];
                if next != OPEN {
                    continue;
                } else if claims {
                    // Its parent may now be a newer entry, whose total no key can tell from the old one's.
                    let held = self.keys.packing.key::<K>(self.entries[parent as usize].label());
                    let key = &mut self.keys.by_node[node as usize];
                    *key = held.map_or(*key, |held| held.min(*key));
                }
                let priority = K::priority(total, estimate(node)).expect("it was queued");
                self.queue.push(&mut self.entries, index, priority, 0)?;
            }
        }
        self.schedule_audit(if compacts { self.entries.len() / 16 } else { 0 });
        match self.entries.len() {
            len if len as u64 > budget => Err(Error::budget_spent(budget)),
            len if len > MAX_MARKS / 2 => Err(Error::out_of_memory()),
            _ => Ok(()),
        }
    }

    /// Drops the stale entries, and makes [`entry_of`](Self::entry_of) work. That breaks the queue's
    /// links, so the search must have ended or emptied its queue. Under [`Ties::Pareto`] it does nothing.
    #[inline(never)]
    pub fn compact(&mut self) -> Result<()> {
        let Self { entries, by_node, goal, .. } = self;
        if self.terms.ties == Ties::Pareto {
            return Ok(());
        }
        let marks = &mut by_node.marks;
        marks.clear();
        entries.iter().try_for_each(|entry| marks.insert(entry.node))?;
        // While the entries move, each is known by its node.
        let goal_node = goal.map(|goal| entries[goal as usize].node);
        for index in 0..entries.len() {
            entries[index].parent = entries[entries[index].parent as usize].node;
        }
        let mut indices = 0..;
        entries.retain(|entry| marks.get(entry.node) == indices.next());
        marks.clear();
        entries.iter().try_for_each(|entry| marks.insert(entry.node))?;
        entries.iter_mut().for_each(|entry| entry.parent = marks.index(entry.parent));
        *goal = goal_node.map(|node| marks.index(node));
        Ok(())
    }

    /// A node's newest entry, in a search that has no keys or has been [compacted](Self::compact).
    #[inline]
    pub fn entry_of(&self, node: Node) -> Option<u32> {
        self.by_node.marks.get(node)
    }

    /// Ends the search, and gives up its entries. Each then knows whether it [is stale](Entry::is_stale).
    #[inline(never)]
    pub fn finish(&mut self) -> &mut [Entry<K::Total>] {
        let Self { entries, keys, by_node, .. } = self;
        if self.terms.has_keys {
            let keys = &mut keys.by_node[..];
            for entry in entries.iter_mut().rev() {
                let key = std::mem::replace(&mut keys[entry.node as usize], Zero::zero());
                entry.next = if key.is_zero() { STALE } else { NONE };
            }
        } else {
            for index in 0..entries.len() {
                entries[index].next = if by_node.has_better(entries, index) { STALE } else { NONE };
            }
        }
        keys.are_finished = true;
        // A field of the whole board is about to take that memory, and new keys cost little beside it.
        if entries.len() > keys.by_node.len() / 4 {
            keys.by_node = Vec::new();
        }
        entries
    }

    /// Whether a node may need several entries, since routes pass through them.
    pub fn has_repeats(&self) -> bool {
        self.terms.ties == Ties::Pareto
    }
}
