//! The priority queue: a bucket queue, as in Dial's algorithm, in front of a binary heap.
//!
//! A bucket holds a range of priorities, in no order, as a list that is linked through the entries.
//! A ring of buckets covers the priorities just above the lowest. The heap takes whatever is outside
//! the ring, and all costs of a type that has no buckets.
//!
//! What is added to the bucket that is being emptied waits for its next round. A node may then be
//! expanded once in every round. If that happens too often, the queue turns *strict*, and the heap
//! gives those additions back in order. A *stack* has no rounds, and never needs that.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::replace;

use super::entry::{NONE, OPEN};
use super::{Entry, Ties};
use crate::engine::amount::Arithmetic;
use crate::error::{Error, Result};

const RING: usize = 1024;
const WORDS: usize = RING / 64;
/// After so many rounds, a bucket of several priorities is emptied in order through the heap. One
/// dear move may have made the buckets far too wide.
const MAX_ROUNDS: u32 = 32;

pub(super) struct Queue<K> {
    ties: Ties,
    has_heuristic: bool,
    /// The base 2 logarithm of a bucket's width.
    shift: i32,
    /// Until that is known, the heap takes everything.
    is_calibrated: bool,
    /// The bucket that is being emptied, and what is left of its present round.
    current: u64,
    round: u32,
    rounds: u32,
    /// The first bucket that takes additions, and how many from there on are surely within the limit.
    first: u64,
    span: u64,
    is_strict: bool,
    /// Whether it gives one entry at a time, the newest first, so that A* dives towards its goal.
    is_stack: bool,
    /// The lowest priority of a source.
    floor: Option<K>,
    /// Nothing of a higher priority is wanted, and nothing past the `last` bucket.
    pub limit: Option<K>,
    last: u64,
    /// The first bucket that may hold a total past the limit. It is 0 until the queue is calibrated.
    edge: u64,
    pub has_run_out: bool,
    /// Each bucket's first entry, and a bit that is set if it has one.
    heads: [u32; RING],
    filled: [u64; WORDS],
    /// In a stack, the gap of each bucket's first entry.
    gaps: [u32; RING],
    heap: BinaryHeap<Waiting<K>>,
}

/// An item of a heap that gives the lowest priority first.
pub(crate) struct Waiting<K> {
    pub priority: K,
    pub rank: u32,
    pub entry: u32,
}

impl<K> Default for Queue<K> {
    fn default() -> Self {
        Self {
            ties: Ties::Any,
            has_heuristic: false,
            shift: 0,
            is_calibrated: false,
            span: 0,
            current: 0,
            round: NONE,
            rounds: 0,
            first: 0,
            is_strict: false,
            is_stack: false,
            floor: None,
            limit: None,
            last: u64::MAX,
            edge: 0,
            has_run_out: false,
            heads: [NONE; RING],
            filled: [0; WORDS],
            gaps: [0; RING],
            heap: BinaryHeap::new(),
        }
    }
}

impl<K: Arithmetic> Queue<K> {
    #[inline]
    pub fn reset(&mut self, ties: Ties, has_heuristic: bool, limit: Option<K>) {
        self.clear(|_| {});
        (self.ties, self.has_heuristic, self.limit, self.floor) =
            (ties, has_heuristic, limit, None);
        (self.is_calibrated, self.span, self.current, self.last) = (false, 0, 0, u64::MAX);
        (self.is_strict, self.is_stack, self.has_run_out, self.edge) = (false, false, false, 0);
    }

    /// Drops every entry, and calls `visit` with the first of each list.
    #[inline]
    fn clear(&mut self, mut visit: impl FnMut(u32)) {
        for (word, filled) in self.filled.iter_mut().enumerate() {
            while *filled != 0 {
                visit(replace(&mut self.heads[64 * word + filled.trailing_zeros() as usize], NONE));
                *filled &= *filled - 1;
            }
        }
        visit(replace(&mut self.round, NONE));
        self.heap.drain().for_each(|waiting| visit(waiting.entry));
    }

    /// Takes out every entry, and marks it as [`OPEN`].
    pub fn take_all<T>(&mut self, entries: &mut [Entry<T>], turns_strict: bool) {
        self.clear(|mut next| {
            while let Some(entry) = entries.get_mut(next as usize) {
                next = replace(&mut entry.next, OPEN);
            }
        });
        self.is_strict |= turns_strict && !self.is_stack;
        self.advance(self.current);
    }

    /// Fits the width of the buckets to a cost, unless it is of no use for that or an earlier one was.
    #[inline]
    pub fn calibrate(&mut self, cost: K) {
        if let (false, Some(shift)) = (self.is_calibrated, cost.bucket_shift()) {
            (self.shift, self.is_calibrated) = (shift, true);
            self.is_stack = self.has_heuristic && self.ties == Ties::Any && self.is_exact();
            self.fit_to_limit();
            self.advance(self.floor.map_or(0, |floor| floor.bucket(shift)));
        }
    }

    #[inline]
    fn fit_to_limit(&mut self) {
        let bucket = |priority: K| priority.bucket(self.shift);
        self.last = self.limit.map_or(u64::MAX, bucket);
        self.edge = match self.limit {
            Some(limit) if !self.is_exact() => {
                K::priority(limit.to_total(), K::nothing()).map_or(0, bucket)
            }
            _ => self.last.saturating_add(1),
        };
    }

    /// Whether each bucket holds one priority.
    #[inline(always)]
    fn is_exact(&self) -> bool {
        // The highest totals of a wider type share one bucket.
        K::IS_INTEGER && size_of::<K>() <= size_of::<u64>() && self.is_calibrated && self.shift == 0
    }

    /// The priority of a float is a hair low, so its total is tested too.
    #[inline(always)]
    pub fn is_past_limit(&self, priority: K, total: K::Total) -> bool {
        self.limit
            .is_some_and(|limit| priority > limit || !K::IS_INTEGER && K::round(total) > limit)
    }

    /// Lowers the limit to the total of a goal.
    #[inline]
    pub fn end_at(&mut self, total: K) {
        self.limit = Some(total);
        if !self.is_calibrated {
            return;
        }
        self.fit_to_limit();
        if self.ties == Ties::Any && self.is_exact() {
            // An equally good route is of no use.
            if self.last <= self.current {
                self.clear(|_| {});
            }
            (self.last, self.edge) = (self.last.saturating_sub(1), self.last);
        }
        self.advance(self.current);
    }

    /// Adds an entry to the first round, and gives the one that must follow it.
    #[inline]
    pub fn push_source(&mut self, priority: K, index: u32) -> u32 {
        self.floor = self.floor.filter(|&floor| floor < priority).or(Some(priority));
        replace(&mut self.round, index)
    }

    /// Queues an entry. Of equal priorities, a stack prefers the least `gap`. So does the heap, unless
    /// it counts moves.
    #[inline]
    pub fn push(
        &mut self,
        entries: &mut [Entry<K::Total>],
        index: usize,
        priority: K,
        gap: u32,
    ) -> Result<()> {
        let bucket = priority.bucket(self.shift);
        if bucket > self.last {
            return Ok(());
        } else if self.is_calibrated && bucket.wrapping_sub(self.first) < RING as u64 - 1 {
            entries[index].next =
                self.link(entries, index as u32, bucket as usize % RING, Some(gap));
        } else {
            let rank = if self.ties.count_moves() { entries[index].moves } else { gap };
            entries[index].next = NONE;
            self.heap.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            self.heap.push(Waiting { priority, rank, entry: index as u32 });
        }
        Ok(())
    }

    /// The place in the ring of a priority's bucket, if it has one and is surely within the limit.
    #[inline(always)]
    pub fn slot(&self, priority: K) -> Option<usize> {
        let bucket = priority.bucket(self.shift);
        (bucket.wrapping_sub(self.first) < self.span).then_some(bucket as usize % RING)
    }

    /// Adds an entry to a bucket, and gives the one that must follow it.
    #[inline(always)]
    pub fn link(
        &mut self,
        entries: &mut [Entry<K::Total>],
        index: u32,
        slot: usize,
        gap: Option<u32>,
    ) -> u32 {
        self.filled[slot / 64] |= 1 << (slot % 64);
        if let Some(gap) = gap.filter(|_| self.is_stack) {
            match entries.get_mut(self.heads[slot] as usize) {
                Some(head) if self.gaps[slot] < gap => return replace(&mut head.next, index),
                _ => self.gaps[slot] = gap,
            }
        }
        replace(&mut self.heads[slot], index)
    }

    /// Takes out a list of entries that may be expanded together; `None` if no more are wanted.
    #[inline(always)]
    pub fn pop(&mut self, entries: &mut [Entry<K::Total>]) -> Option<u32> {
        if self.round != NONE {
            return Some(self.round);
        }
        loop {
            let slot = self.current as usize % RING;
            let head = self.heads[slot];
            if let Some(entry) = entries.get_mut(head as usize) {
                self.heads[slot] = NONE;
                if self.is_stack {
                    (self.heads[slot], self.gaps[slot]) =
                        (replace(&mut entry.next, NONE), u32::MAX);
                } else {
                    self.rounds += 1;
                    if self.rounds == MAX_ROUNDS && !self.is_exact() {
                        self.open_from(self.current.wrapping_add(1));
                    }
                }
                return Some(head);
            } else if self.heap.is_empty() {
                let next = self.next_filled();
                self.has_run_out = next.is_none();
                self.advance(next.filter(|&next| next <= self.last)?);
            } else if let Some(entry) = self.pop_from_heap_or_advance()? {
                return Some(entry);
            }
        }
    }

    /// Takes back the rest of the list that was popped last.
    #[inline(always)]
    pub fn put_back(&mut self, rest: u32) {
        self.round = rest;
    }

    /// `Some(None)` if it has moved on to another bucket, and `None` if nothing wanted is left.
    #[inline(never)]
    fn pop_from_heap_or_advance(&mut self) -> Option<Option<u32>> {
        let top =
            self.heap.peek().filter(|top| self.limit.is_none_or(|limit| top.priority <= limit));
        let in_heap =
            top.map(|it| if self.is_calibrated { it.priority.bucket(self.shift) } else { 0 });
        if in_heap.is_some_and(|bucket| bucket <= self.current) {
            return Some(Some(self.heap.pop()?.entry));
        }
        let next = in_heap.into_iter().chain(self.next_filled()).min()?;
        self.advance(Some(next).filter(|&next| next <= self.last)?);
        Some(None)
    }

    #[inline(always)]
    fn advance(&mut self, bucket: u64) {
        (self.current, self.rounds) = (bucket, 0);
        self.open_from(bucket.wrapping_add(self.is_strict.into()));
    }

    #[inline(always)]
    fn open_from(&mut self, first: u64) {
        (self.first, self.span) = (first, self.edge.saturating_sub(first).min(RING as u64 - 1));
    }

    /// The lowest bucket that holds anything, now that the current one is empty.
    #[inline(always)]
    fn next_filled(&mut self) -> Option<u64> {
        let (word, bit) = (self.current as usize % RING / 64, self.current % 64);
        self.filled[word] &= !(1 << bit);
        if let rest @ 1.. = self.filled[word] >> bit {
            return Some(self.current + u64::from(rest.trailing_zeros()));
        }
        (1..=WORDS).find_map(|ahead| {
            let first = self.filled[(word + ahead) % WORDS].trailing_zeros();
            (first < 64).then(|| self.current - bit + 64 * ahead as u64 + u64::from(first))
        })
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
