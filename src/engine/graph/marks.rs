//! The nodes that a search has reached.

use super::{Edges, Node};
use crate::error::{Error, Result, reserve, zeroed};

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

/// Past this the stamps start over, which leaves each search room for as many nodes.
const HALF: u32 = u32::MAX / 2;

impl Default for Marks {
    fn default() -> Self {
        Self { stamps: Vec::new(), first: 1, next: 1 }
    }
}

impl Marks {
    /// Forgets every node, and makes room for so many.
    #[inline]
    pub fn reset(&mut self, nodes: usize) -> Result<()> {
        if nodes > self.stamps.len() || self.next > HALF {
            *self = Self::default();
            self.stamps = zeroed(nodes)?;
        }
        self.first = self.next;
        Ok(())
    }

    /// Makes room for the nodes that a graph has now, and for so many more of them to be reached.
    #[inline]
    pub fn make_room(&mut self, nodes: usize, more: usize) -> Result<()> {
        let is_full = u64::from(self.next) + more as u64 > u32::MAX.into();
        if nodes > self.stamps.len() || is_full { self.grow(nodes, is_full) } else { Ok(()) }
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
    pub fn first(&self, count: usize) -> NodeSet<'_> {
        NodeSet { stamps: &self.stamps, first: self.first, count: count as u32 }
    }

    #[inline(always)]
    pub fn all(&self) -> NodeSet<'_> {
        self.first((self.next - self.first) as usize)
    }

    /// Gives a node the next number, in place of any that it had. There must be room.
    #[inline(always)]
    pub fn insert(&mut self, node: Node) {
        self.stamps[node as usize] = self.next;
        self.next += 1;
    }

    /// Numbers the new nodes of some edges, and drops every edge but the first to each of those.
    #[inline(always)]
    pub fn insert_new(&mut self, edges: &mut Edges) {
        let (stamps, first, mut next) = (&mut self.stamps[..], self.first, self.next);
        edges.retain(
            false,
            #[inline(always)]
            |edge, _| {
                let stamp = &mut stamps[edge.node as usize];
                let is_new = *stamp < first;
                *stamp = std::hint::select_unpredictable(is_new, next, *stamp);
                next += u32::from(is_new);
                is_new
            },
        );
        self.next = next;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stamps[..])
    }

    #[cold]
    fn grow(&mut self, nodes: usize, is_full: bool) -> Result<()> {
        if is_full {
            return Err(Error::out_of_memory());
        }
        let len = nodes.next_multiple_of(1024);
        let more = len - self.stamps.len();
        // A large step is that to a whole plane, whose pages are best left untouched.
        if more > self.stamps.len() {
            let old = std::mem::replace(&mut self.stamps, zeroed(len)?);
            self.stamps[..old.len()].copy_from_slice(&old);
        } else {
            reserve(&mut self.stamps, more)?;
            self.stamps.resize(len, 0);
        }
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
        marks.insert(0);
        assert_eq!([marks.get(0), marks.get(1)], [Some(0), None]);
    }
}
