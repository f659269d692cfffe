//! The best label of each node, as one whole number.
//!
//! A *key* holds a total in its high bits and, if they break ties, the moves in its low bits. All are
//! inverted, so a better label has a greater key, and fresh memory says that no node has been reached.
//! One load and one comparison then tell whether a move is of use, with no branch.

use num_traits::{AsPrimitive, Bounded, Zero};

use super::{Entry, Label, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::CostModel;
use crate::engine::graph::Node;
use crate::error::{Result, push, zeroed};

/// Turns labels into keys and back.
#[derive(Clone, Copy, Default)]
pub(super) struct Packing {
    /// The low bits, which are for the moves.
    bits: u32,
    /// Those bits set, if the moves count.
    mask: u32,
}

impl Packing {
    #[inline(always)]
    pub fn of<C, P: CostModel<C>>(ties: Ties) -> Self {
        let is_narrow = P::Amount::IS_INTEGER && size_of::<P::Amount>() <= 4;
        let bits = if is_narrow { 32 } else { 26 };
        let mask = if ties.count_moves() { u32::MAX >> (32 - bits) } else { 0 };
        if P::IS_PLAIN { Self::default() } else { Self { bits, mask } }
    }

    /// A label with so many moves may not be expanded, since the next would have no key.
    #[inline(always)]
    pub fn most_moves(self) -> u64 {
        u64::from(self.mask).wrapping_sub(1)
    }

    /// `None` if the total is too large.
    #[inline(always)]
    pub fn key<K: Arithmetic>(self, Label { total, moves }: Label<K::Total>) -> Option<K::Key> {
        K::pack(total, self.bits).map(|total| !(total | u64::from(moves & self.mask).into()))
    }

    /// The label of a key. It has no moves if the key has none.
    #[inline]
    pub fn label<K: Arithmetic>(self, key: K::Key) -> Option<Label<K::Total>> {
        let moves = (!key).as_() as u32 & self.mask;
        Some(Label { total: K::unpack(!key, self.bits)?, moves })
    }
}

pub(super) struct Keys<K: Arithmetic> {
    /// All are zero when a search starts.
    pub by_node: Vec<K::Key>,
    pub packing: Packing,
    /// The nodes that were given a key, but then no entry.
    dropped: Vec<Node>,
    /// Whether each node with a key has an entry or was dropped. An error may leave others.
    pub are_listed: bool,
    /// Whether the keys of the entries have been cleared already.
    pub are_finished: bool,
}

impl<K: Arithmetic> Default for Keys<K> {
    fn default() -> Self {
        let (by_node, packing, dropped) = Default::default();
        Self { by_node, packing, dropped, are_listed: true, are_finished: false }
    }
}

impl<K: Arithmetic> Keys<K> {
    /// Clears the keys of a search that has made these entries.
    #[inline]
    pub fn reset(&mut self, entries: &[Entry<K::Total>]) {
        if !self.are_listed {
            *self = Self::default();
        }
        let entries = if std::mem::take(&mut self.are_finished) { &[] } else { entries };
        let keys = &mut self.by_node[..];
        let nodes = entries.iter().map(|entry| entry.node).chain(self.dropped.iter().copied());
        nodes.for_each(|node| keys.get_mut(node as usize).map_or((), Zero::set_zero));
        self.dropped.clear();
    }

    /// Gives a source the best of all keys, and says whether it is new. The graph has so many `nodes`.
    #[inline]
    pub fn add_source(&mut self, node: Node, nodes: usize) -> Result<bool> {
        if nodes > self.by_node.len() {
            self.grow(nodes)?;
        }
        Ok(std::mem::replace(&mut self.by_node[node as usize], Bounded::max_value()).is_zero())
    }

    /// The key of a node that may have been numbered just now.
    #[inline(always)]
    pub fn of(&mut self, node: Node) -> Result<&mut K::Key> {
        if node as usize >= self.by_node.len() {
            self.grow(node as usize + 1)?;
        }
        Ok(&mut self.by_node[node as usize])
    }

    #[inline]
    pub fn note_dropped(&mut self, node: Node) -> Result<()> {
        push(&mut self.dropped, node)
    }

    /// Makes room for at least so many nodes.
    #[cold]
    pub fn grow(&mut self, nodes: usize) -> Result<()> {
        // The pages of a new array are not touched until they are needed.
        let mut keys = zeroed::<K::Key>(nodes.max(2 * self.by_node.len()).max(1024))?;
        let old = keys.iter_mut().zip(&self.by_node);
        old.filter(|(_, old)| !old.is_zero()).for_each(|(key, old)| *key = *old);
        self.by_node = keys;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.by_node[..]) + self.dropped.capacity() * size_of::<Node>()
    }
}
