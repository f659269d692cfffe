//! The priority queue: a bucket queue, as in Dial's algorithm, in front of a binary heap.
//!
//! A bucket holds a range of priorities, in no order, and a ring of them covers the priorities just
//! above the lowest. The heap takes whatever is beyond the ring, and all costs of a type that has no
//! buckets. It also takes what is added to the bucket that is being emptied, and gives that back in
//! order. So a wide bucket makes a search expand a node at most twice.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::amount::Arithmetic;
use crate::error::{Error, Result, reserve};

const RING: usize = 1024;
const NONE: u32 = u32::MAX;

/// A queue of entries, which are indices into the list of a search.
pub(super) struct Queue<K> {
    /// The base 2 logarithm of a bucket's width.
    shift: i32,
    /// How many buckets take additions. Until their width is known, none does.
    span: u64,
    /// The bucket that is being emptied.
    current: u64,
    /// Whether that bucket takes additions itself, and gives the newest back first.
    is_stack: bool,
    /// The first bucket that takes additions.
    first: u64,
    /// Whether the fewest moves come first among equal priorities.
    counts_moves: bool,
    /// Nothing of a higher priority is wanted.
    pub limit: Option<K>,
    /// Each bucket is a linked list of items, and has a bit that is set if it is not empty.
    heads: [u32; RING],
    filled: [u64; RING / 64],
    items: Vec<Item>,
    /// The list of items that are free to be used again.
    free: u32,
    heap: BinaryHeap<Waiting<K>>,
}

#[derive(Clone, Copy)]
struct Item {
    entry: u32,
    rank: u32,
    next: u32,
}

/// An item of a heap that gives the lowest priority first.
pub(super) struct Waiting<K> {
    pub priority: K,
    pub rank: u32,
    pub entry: u32,
}

impl<K: Arithmetic> Default for Queue<K> {
    fn default() -> Self {
        Self {
            shift: 0,
            span: 0,
            current: 0,
            is_stack: false,
            first: 0,
            counts_moves: false,
            limit: None,
            heads: [NONE; RING],
            filled: [0; RING / 64],
            items: Vec::new(),
            free: NONE,
            heap: BinaryHeap::new(),
        }
    }
}

impl<K: Arithmetic> Queue<K> {
    /// Starts over. Unless it `counts_moves`, the newest of equal priorities come first, so that
    /// A* dives towards its goal.
    pub fn reset(&mut self, counts_moves: bool, limit: Option<K>) {
        self.clear();
        (self.span, self.current, self.limit) = (0, 0, limit);
        (self.is_stack, self.counts_moves) = (false, counts_moves);
    }

    /// Drops every entry.
    pub fn clear(&mut self) {
        for (word, filled) in self.filled.iter_mut().enumerate() {
            while *filled != 0 {
                self.heads[64 * word + filled.trailing_zeros() as usize] = NONE;
                *filled &= *filled - 1;
            }
        }
        self.items.clear();
        self.heap.clear();
        self.free = NONE;
    }

    /// Fits the width of the buckets to the first usable cost, unless an earlier one has done so.
    #[inline(always)]
    pub fn calibrate(&mut self, costs: impl IntoIterator<Item = K>) {
        if self.span == 0
            && let Some(shift) = costs.into_iter().find_map(K::bucket_shift)
        {
            (self.shift, self.span) = (shift, RING as u64 - 1);
            self.is_stack = !self.counts_moves && self.is_exact();
            self.first = self.current + u64::from(!self.is_stack);
        }
    }

    /// Whether the entries come in the very order of their priorities.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        // The highest totals of a wider type share one bucket.
        K::IS_INTEGER && size_of::<K>() <= size_of::<u64>() && self.span > 0 && self.shift == 0
    }

    pub fn is_empty(&self) -> bool {
        let is_drained = |word: usize| {
            let is_current = word == self.current as usize % RING / 64;
            self.filled[word] & !(u64::from(is_current) << (self.current % 64)) == 0
        };
        let head = self.heads[self.current as usize % RING];
        self.heap.is_empty() && head == NONE && (0..RING / 64).all(is_drained)
    }

    /// The most entries that it has held since it was cleared.
    #[inline]
    pub fn peak(&self) -> usize {
        self.items.len() + self.heap.len()
    }

    /// Makes room for so many more entries.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        if more > self.heap.capacity() - self.heap.len() {
            self.heap.try_reserve(more).map_err(|_| Error::out_of_memory())?;
        }
        reserve(&mut self.items, more)
    }

    /// Of equal priorities the heap gives first the fewest `moves`, if it counts them, and else the
    /// least `gap`. A stack prefers that gap too.
    #[inline(always)]
    pub fn push(&mut self, priority: K, [moves, gap]: [u32; 2], entry: u32) {
        let bucket = priority.bucket(self.shift);
        if bucket.wrapping_sub(self.first) >= self.span {
            let rank = if self.counts_moves { moves } else { gap };
            return self.push_to_heap(Waiting { priority, rank, entry });
        }
        let slot = bucket as usize % RING;
        let mut item = Item { entry, rank: gap, next: self.heads[slot] };
        if gap > 0
            && self.is_stack
            && let Some(head) = self.items.get_mut(item.next as usize)
        {
            let (ours, theirs) = ((item.rank, item.entry), (head.rank, head.entry));
            ((item.rank, item.entry), (head.rank, head.entry)) =
                std::hint::select_unpredictable(theirs.0 < ours.0, (theirs, ours), (ours, theirs));
        }
        self.filled[slot / 64] |= 1 << (slot % 64);
        match self.items.get_mut(self.free as usize) {
            Some(free) => (self.heads[slot], self.free, *free) = (self.free, free.next, item),
            None => {
                self.heads[slot] = self.items.len() as u32;
                self.items.push(item);
            }
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, waiting: Waiting<K>) {
        self.heap.push(waiting);
    }

    /// An entry of the lowest bucket.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        loop {
            if let Some(entry) = self.pop_from_bucket() {
                return Some(entry);
            } else if self.heap.is_empty() {
                let next = self.next_filled()?;
                self.advance(next)?;
            } else if let Some(entry) = self.pop_from_heap_or_advance()? {
                return Some(entry);
            }
        }
    }

    /// Another entry that may be expanded together with the last.
    #[inline(always)]
    pub fn pop_from_bucket(&mut self) -> Option<u32> {
        let head = &mut self.heads[self.current as usize % RING];
        let item = self.items.get_mut(*head as usize)?;
        (self.free, *head, item.next) = (*head, item.next, self.free);
        Some(item.entry)
    }

    /// The bucket that is being emptied.
    #[inline(always)]
    pub fn current(&self) -> u64 {
        self.current
    }

    /// Whether the newest of equal entries comes first.
    #[inline(always)]
    pub fn is_stack(&self) -> bool {
        self.is_stack
    }

    /// `Some(None)` if it has moved on to another bucket, and `None` if nothing wanted is left.
    #[inline(never)]
    fn pop_from_heap_or_advance(&mut self) -> Option<Option<u32>> {
        let is_wanted = |top: &&Waiting<K>| self.limit.is_none_or(|limit| top.priority <= limit);
        let in_heap = self.heap.peek().filter(is_wanted).map(|top| self.bucket(top.priority));
        if in_heap.is_some_and(|bucket| bucket <= self.current) {
            return Some(Some(self.heap.pop()?.entry));
        }
        let next = in_heap.into_iter().chain(self.next_filled()).min()?;
        self.advance(next).map(|()| None)
    }

    /// Moves on to a bucket; `None` if that is past the limit.
    #[inline(always)]
    fn advance(&mut self, bucket: u64) -> Option<()> {
        (self.current, self.first) = (bucket, bucket.wrapping_add((!self.is_stack).into()));
        self.limit.is_none_or(|limit| bucket <= self.bucket(limit)).then_some(())
    }

    /// The lowest bucket that holds anything, now that the current one is empty.
    #[inline(always)]
    fn next_filled(&mut self) -> Option<u64> {
        let slot = self.current as usize % RING;
        self.filled[slot / 64] &= !(1 << (slot % 64));
        let mut ahead = 0;
        while ahead < RING {
            let at = (slot + ahead) % RING;
            match self.filled[at / 64] >> (at % 64) {
                0 => ahead += 64 - at % 64,
                bits => return Some(self.current + (ahead as u32 + bits.trailing_zeros()) as u64),
            }
        }
        None
    }

    #[inline(always)]
    fn bucket(&self, priority: K) -> u64 {
        if self.span == 0 { 0 } else { priority.bucket(self.shift) }
    }
}

/// The heap gives its greatest first, so the order is turned round.
impl<K: PartialOrd> Ord for Waiting<K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let priority = other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal);
        priority.then(other.rank.cmp(&self.rank))
    }
}

impl<K: PartialOrd> PartialOrd for Waiting<K> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: PartialOrd> PartialEq for Waiting<K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: PartialOrd> Eq for Waiting<K> {}
