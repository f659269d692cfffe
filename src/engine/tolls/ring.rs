//! Dial's queue: a ring with a bucket for each total from the lowest on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::graph::marks::Node;

/// The ring grows with the tolls that it meets, up to this. Dearer nodes wait in a heap.
const MAX_BUCKETS: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Ring {
    /// Their number is a power of two, and a multiple of 64.
    buckets: Vec<Vec<Node>>,
    /// A bit for each bucket that holds any node.
    filled: Vec<u64>,
    /// The total that was taken last. None lower may be added.
    now: u32,
    far: BinaryHeap<Reverse<(u32, Node)>>,
}

/// The buckets of a ring, borrowed once for a whole loop.
pub(super) struct Near<'a> {
    buckets: &'a mut [Vec<Node>],
    filled: &'a mut [u64],
    now: u32,
}

impl Near<'_> {
    /// Adds a node at a toll above the total taken last, and says whether there was room.
    #[inline(always)]
    pub fn push(&mut self, toll: u32, node: Node) -> bool {
        let last = self.buckets.len() - 1;
        let index = (self.now as usize + toll as usize) & last;
        let bucket = &mut self.buckets[index];
        if toll as usize > last || bucket.len() >= bucket.capacity() {
            return false;
        }
        bucket.push(node);
        self.filled[index / 64] |= 1 << (index % 64);
        true
    }
}

impl Ring {
    /// The buckets, if there are any and none is for a total above `most`.
    #[inline]
    pub fn near(&mut self, most: u32) -> Option<Near<'_>> {
        let Self { buckets, filled, now, .. } = self;
        (1..=(most - *now) as usize).contains(&buckets.len()).then(|| Near {
            buckets,
            filled,
            now: *now,
        })
    }

    pub fn clear(&mut self) {
        while let Some(total) = self.lowest() {
            self.open(total).clear();
        }
        self.far.clear();
        self.now = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, total: u32, node: Node) {
        if (total - self.now) as usize >= self.buckets.len() {
            return self.push_far(total, node);
        }
        let index = total as usize & (self.buckets.len() - 1);
        self.buckets[index].push(node);
        self.filled[index / 64] |= 1 << (index % 64);
    }

    #[inline(never)]
    fn push_far(&mut self, total: u32, node: Node) {
        let len = ((total - self.now + 1) as usize).next_power_of_two().max(64);
        if len > MAX_BUCKETS {
            return self.far.push(Reverse((total, node)));
        }
        let (buckets, filled) = (vec![Vec::new(); len], vec![0; len / 64]);
        let mut wider = Self { buckets, filled, now: self.now, far: std::mem::take(&mut self.far) };
        while let Some(total) = self.lowest() {
            self.open(total).drain(..).for_each(|node| wider.push(total, node));
        }
        wider.push(total, node);
        *self = wider;
    }

    /// Replaces `batch` with the nodes that have the lowest total, and gives that.
    #[inline]
    pub fn pop(&mut self, batch: &mut Vec<Node>) -> Option<u32> {
        batch.clear();
        let far = self.far.peek().map(|far| far.0.0);
        match self.lowest().filter(|&near| far.is_none_or(|far| near <= far)) {
            Some(total) => std::mem::swap(batch, self.open(total)),
            None => self.now = far?,
        }
        while self.far.peek().is_some_and(|far| far.0.0 == self.now) {
            batch.extend(self.far.pop().map(|far| far.0.1));
        }
        Some(self.now)
    }

    /// The lowest total in the ring.
    #[inline]
    fn lowest(&self) -> Option<u32> {
        let (mut total, last) = (self.now, self.buckets.len().checked_sub(1)?);
        // As a guess, the next total need not wait for the tolls that are still being loaded.
        if self.buckets[total as usize & last].is_empty()
            && !self.buckets[(total as usize + 1) & last].is_empty()
        {
            return Some(total + 1);
        }
        for _ in 0..=self.filled.len() {
            match self.filled[(total as usize & last) / 64] >> (total % 64) {
                0 => total = (total | 63) + 1,
                bits => return Some(total + bits.trailing_zeros()),
            }
        }
        None
    }

    /// Moves on to the lowest total, and gives its bucket to be emptied.
    #[inline]
    fn open(&mut self, total: u32) -> &mut Vec<Node> {
        let index = total as usize & (self.buckets.len() - 1);
        self.filled[index / 64] &= !(1 << (index % 64));
        self.now = total;
        &mut self.buckets[index]
    }
}
