//! The nodes that a search has reached.

use super::Node;
use crate::error::{Result, zeroed};

/// Numbers the nodes in the order in which a search reaches them.
///
/// The numbers count on from one search to the next, so that starting over clears nothing.
#[derive(Debug)]
pub(crate) struct Marks {
    /// By node. A stamp below `first` is from an earlier search.
    stamps: Vec<u32>,
    first: u32,
    next: u32,
}

/// The first so many nodes that a search has reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct NodeSet<'a> {
    stamps: &'a [u32],
    first: u32,
    count: u32,
}

impl NodeSet<'_> {
    #[inline(always)]
    pub fn contains(self, node: Node) -> bool {
        self.stamps
            .get(node as usize)
            .is_some_and(|stamp| stamp.wrapping_sub(self.first) < self.count)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.count == 0
    }
}

/// The marks as a slice of fixed length, for a hot loop. A node past its end stays unmarked.
pub(crate) struct Stamps<'a> {
    stamps: &'a mut [u32],
    first: u32,
}

impl Stamps<'_> {
    #[inline(always)]
    pub fn lacks(&self, node: Node) -> bool {
        self.stamps.get(node as usize).is_none_or(|&stamp| stamp < self.first)
    }

    #[inline(always)]
    pub fn set_if(&mut self, is_set: bool, node: Node, number: u32) {
        if let Some(stamp) = self.stamps.get_mut(node as usize) {
            *stamp = std::hint::select_unpredictable(is_set, self.first + number, *stamp);
        }
    }

    #[inline(always)]
    pub fn first(&self, count: usize) -> NodeSet<'_> {
        NodeSet { stamps: self.stamps, first: self.first, count: count as u32 }
    }
}

/// Past this the stamps start over, which leaves each search room for as many nodes.
const HALF: u32 = u32::MAX / 2;
/// The most nodes that one search may reach.
pub(crate) const MAX_MARKS: usize = HALF as usize;

impl Default for Marks {
    fn default() -> Self {
        Self { stamps: Vec::new(), first: 1, next: 1 }
    }
}

impl Marks {
    /// Forgets every node.
    #[inline]
    pub fn clear(&mut self) {
        if self.next > HALF {
            *self = Self::default();
        }
        self.first = self.next;
    }

    /// Forgets every node, and makes room for so many.
    #[inline]
    pub fn reset(&mut self, nodes: usize) -> Result<()> {
        self.clear();
        if nodes > self.stamps.len() {
            *self = Self::default();
            self.stamps = zeroed(nodes)?;
        }
        Ok(())
    }

    /// A node's number if it has been reached, and else one that is too high.
    #[inline(always)]
    pub fn index(&self, node: Node) -> u32 {
        self.stamps.get(node as usize).copied().unwrap_or(0).wrapping_sub(self.first)
    }

    /// A node's number, if it has been reached.
    #[inline(always)]
    pub fn get(&self, node: Node) -> Option<u32> {
        self.stamps.get(node as usize)?.checked_sub(self.first)
    }

    #[inline(always)]
    pub fn contains(&self, node: Node) -> bool {
        self.get(node).is_some()
    }

    #[inline(always)]
    pub fn all(&self) -> NodeSet<'_> {
        NodeSet { stamps: &self.stamps, first: self.first, count: self.next - self.first }
    }

    /// Gives a node the next number, in place of any that it had.
    #[inline(always)]
    pub fn insert(&mut self, node: Node) -> Result<()> {
        if node as usize >= self.stamps.len() {
            self.grow(node)?;
        }
        self.stamps[node as usize] = self.next;
        self.next = self.next.wrapping_add(1);
        Ok(())
    }

    /// Lets a loop number the nodes that there is room for. If an error keeps it from calling
    /// [`settle`](Self::settle), the next search gets new marks.
    #[inline(always)]
    pub fn lend(&mut self) -> Stamps<'_> {
        self.next = u32::MAX;
        Stamps { stamps: &mut self.stamps, first: self.first }
    }

    /// Notes how many nodes have been numbered in all.
    #[inline(always)]
    pub fn settle(&mut self, count: usize) {
        self.next = self.first + count as u32;
    }

    /// The number of nodes that there is room for.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.stamps.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stamps[..])
    }

    #[cold]
    fn grow(&mut self, node: Node) -> Result<()> {
        // The pages of a new array are not touched until they are needed.
        let mut stamps = zeroed((2 * self.stamps.len()).max(node as usize + 1024))?;
        stamps[..self.stamps.len()].copy_from_slice(&self.stamps);
        self.stamps = stamps;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{HALF, Marks};

    #[test]
    fn no_mark_comes_back_when_the_stamps_start_over() {
        let mut marks = Marks { stamps: vec![1, HALF], first: 1, next: HALF + 1 };
        marks.reset(2).unwrap();
        marks.insert(0).unwrap();
        assert_eq!([marks.get(0), marks.get(1)], [Some(0), None]);
    }
}
