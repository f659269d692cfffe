//! The nodes that wait to be left, lowest rank first, and of equal ranks the fewest moves first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::engine::amount::Arithmetic;
use crate::engine::graph::marks::Node;
use crate::error::{Error, Result, reserve};

/// One way to reach a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    pub moves: u32,
    pub node: Node,
    pub link: u32,
}

impl Entry {
    #[inline]
    fn order(&self) -> u128 {
        u128::from(self.key) << 32 | u128::from(self.moves)
    }
}

const DIGIT: u32 = 6;
const LEVELS: usize = 96 / DIGIT as usize;

/// A radix heap, for ranks that never fall below the last one taken.
///
/// An entry waits at the highest digit in which it differs from that one, in a bucket for each value
/// of the digit. A bucket is sorted only when its turn comes, by dealing it out to the digits below.
/// Small whole costs land at the lowest digits at once, as in a ring of buckets.
#[derive(Debug, Default)]
pub(super) struct Radix {
    buckets: Vec<Vec<Entry>>,
    /// The buckets of each level that hold any entry, and the levels that do.
    filled: [u64; LEVELS],
    levels: u32,
    last: u128,
}

impl Radix {
    pub fn clear(&mut self) {
        self.buckets.resize_with(LEVELS << DIGIT, Vec::new);
        while let Some(bucket) = self.take_first() {
            self.buckets[bucket].clear();
        }
        self.last = 0;
    }

    #[inline]
    fn push(&mut self, entry: Entry) -> Result<()> {
        // Rounding may put a float a hair below the last.
        let order = entry.order().max(self.last);
        let level = ((order ^ self.last) | 1).ilog2() / DIGIT;
        let digit = (order >> (level * DIGIT)) as usize % (1 << DIGIT);
        let bucket = &mut self.buckets[(level as usize) << DIGIT | digit];
        reserve(bucket, 1)?;
        bucket.push(entry);
        self.filled[level as usize % LEVELS] |= 1 << digit;
        self.levels |= 1 << level;
        Ok(())
    }

    #[inline]
    fn take_first(&mut self) -> Option<usize> {
        let level = self.levels.trailing_zeros() as usize;
        let filled = self.filled.get_mut(level)?;
        let digit = filled.trailing_zeros() as usize;
        *filled &= *filled - 1;
        self.levels &= !(u32::from(*filled == 0) << level);
        Some(level << DIGIT | digit)
    }

    /// Replaces `batch` with all the lowest entries.
    fn pop(&mut self, batch: &mut Vec<Entry>) -> Result<Option<u64>> {
        while let Some(bucket) = self.take_first() {
            batch.clear();
            std::mem::swap(batch, &mut self.buckets[bucket]);
            let (low, high) = batch
                .iter()
                .map(Entry::order)
                .fold((u128::MAX, 0), |(low, high), it| (low.min(it), high.max(it)));
            self.last = self.last.max(low);
            if high <= self.last {
                return Ok(Some((self.last >> 32) as u64));
            }
            batch.iter().try_for_each(|&entry| self.push(entry))?;
        }
        Ok(None)
    }
}

pub(super) struct Waiting<K> {
    rank: K,
    tie: i64,
    entry: Entry,
}

impl<K: PartialOrd> Ord for Waiting<K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // No NaN gets into the heap.
        (&other.rank, other.tie).partial_cmp(&(&self.rank, self.tie)).unwrap_or(Ordering::Equal)
    }
}

impl<K: PartialOrd> PartialOrd for Waiting<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap picks a child by this test, whose outcome is a coin toss: so it has no branch.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        (other.rank < self.rank) | (other.rank == self.rank) & (other.tie <= self.tie)
    }
}

impl<K: PartialOrd> PartialEq for Waiting<K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: PartialOrd> Eq for Waiting<K> {}

pub(super) enum Queue<'a, K> {
    Radix(&'a mut Radix),
    /// For ranks that can only be compared, and for ties that are broken in some other way.
    Heap(BinaryHeap<Waiting<K>>),
}

impl<K: Arithmetic> Queue<'_, K> {
    #[inline]
    pub fn push(
        &mut self,
        rank: K,
        tie: Option<i64>,
        node: Node,
        link: u32,
        moves: u32,
    ) -> Result<()> {
        let entry = Entry { key: rank.key(), moves, node, link };
        match self {
            Self::Radix(radix) => radix.push(entry),
            Self::Heap(heap) => {
                heap.try_reserve(1).map_err(|_| Error::out_of_memory())?;
                heap.push(Waiting { rank, tie: tie.unwrap_or(moves.into()), entry });
                Ok(())
            }
        }
    }

    /// Replaces `batch` with some of the lowest entries, which have equal moves, and gives their rank.
    #[inline]
    pub fn pop(&mut self, batch: &mut Vec<Entry>) -> Result<Option<K>> {
        match self {
            Self::Radix(radix) => Ok(radix.pop(batch)?.map(K::from_key)),
            Self::Heap(heap) => Ok(heap.pop().map(|first| {
                batch.clear();
                batch.push(first.entry);
                first.rank
            })),
        }
    }
}
