//! The nodes that wait to be left, lowest rank first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::engine::amount::Arithmetic;
use crate::engine::graph::marks::Node;
use crate::error::{Error, Result, reserve};

/// One way to reach a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub node: Node,
    pub link: u32,
    pub moves: u32,
}

impl Entry {
    /// The way that goes on from this one, which has been taken, to a node.
    #[inline(always)]
    pub fn onto(self, node: Node, counts_moves: bool) -> Self {
        Self { node, link: self.link, moves: self.moves + u32::from(counts_moves) }
    }
}

const DIGIT: u32 = 6;
const LEVELS: usize = 64usize.div_ceil(DIGIT as usize);

/// Some entries and, above the lowest level, their keys.
type Bucket = (Vec<Entry>, Vec<u64>);

#[inline(never)]
fn make_room(bucket: &mut Bucket, spare: &mut Vec<Bucket>) -> Result<()> {
    if bucket.0.is_empty() {
        *bucket = spare.pop().unwrap_or_default();
    }
    reserve(&mut bucket.0, 1)
}

/// A radix heap, for keys that never fall below the last one taken.
///
/// An entry waits at the highest digit in which it differs from that one, in a bucket for each value
/// of the digit. A bucket is sorted only when its turn comes, by dealing it out to the digits below.
/// Small whole costs land at the lowest digit at once, as in a ring of buckets.
#[derive(Debug, Default)]
pub(super) struct Radix {
    buckets: Vec<Bucket>,
    /// Emptied buckets, so that memory follows those in use.
    spare: Vec<Bucket>,
    /// The buckets of each level that hold any entry.
    filled: [u64; LEVELS],
    last: u64,
}

impl Radix {
    pub fn clear(&mut self) {
        while let Some((_, bucket)) = self.take_first() {
            self.recycle(bucket);
        }
        self.last = 0;
    }

    #[inline(always)]
    fn push(&mut self, key: u64, entry: Entry) -> Result<()> {
        // Rounding may put a float a hair below the last.
        let key = key.max(self.last);
        self.put(((key ^ self.last) | 1).ilog2() / DIGIT, key, entry)
    }

    #[inline(always)]
    fn put(&mut self, level: u32, key: u64, entry: Entry) -> Result<()> {
        let digit = (key >> (level * DIGIT)) as usize % (1 << DIGIT);
        let index = (level as usize) << DIGIT | digit;
        if index >= self.buckets.len() {
            self.buckets.resize_with((level as usize + 1) << DIGIT, Bucket::default);
        }
        let bucket = &mut self.buckets[index];
        if bucket.0.len() >= bucket.0.capacity() {
            make_room(bucket, &mut self.spare)?;
        }
        // The test tells the compiler that `push` need not grow the list.
        if bucket.0.len() < bucket.0.capacity() {
            bucket.0.push(entry);
        }
        if level > 0 {
            bucket.1.push(key);
        }
        self.filled[level as usize] |= 1 << digit;
        Ok(())
    }

    #[inline]
    fn take_first(&mut self) -> Option<(usize, Bucket)> {
        let (level, filled) =
            self.filled.iter_mut().enumerate().find(|(_, filled)| **filled != 0)?;
        let index = level << DIGIT | filled.trailing_zeros() as usize;
        *filled &= *filled - 1;
        Some((index, std::mem::take(&mut self.buckets[index])))
    }

    #[inline]
    fn recycle(&mut self, (mut entries, mut keys): Bucket) {
        entries.clear();
        keys.clear();
        self.spare.push((entries, keys));
    }

    fn pop(&mut self, batch: &mut Vec<Entry>) -> Result<Option<u64>> {
        while let Some((index, (mut entries, keys))) = self.take_first() {
            self.last =
                keys.iter().copied().min().unwrap_or(self.last >> DIGIT << DIGIT | index as u64);
            if keys.iter().all(|&key| key == self.last) {
                std::mem::swap(batch, &mut entries);
                self.recycle((entries, keys));
                return Ok(Some(self.last));
            }
            let mut pairs = keys.iter().zip(&entries);
            match index >> DIGIT {
                1 => pairs.try_for_each(|(&key, &entry)| self.put(0, key, entry))?,
                _ => pairs.try_for_each(|(&key, &entry)| self.push(key, entry))?,
            }
            // A large list would be wasted on a bucket of the lowest level.
            if keys.len() <= 4 << DIGIT {
                self.recycle((entries, keys));
            }
        }
        Ok(None)
    }
}

/// For ranks that can only be compared: a list for each, while few are waiting, and then a heap.
pub(super) struct Ladder<K> {
    /// From `first` on, each rank that waits with the index of its list, the lowest first.
    rungs: Vec<(K, u32)>,
    first: usize,
    lists: Vec<Vec<Entry>>,
    /// The lists that no rank has.
    spare: Vec<u32>,
    heap: BinaryHeap<Waiting<K>>,
    /// The entries that are yet to be put in a list: rank, entry, and list once that is known.
    pending: Vec<(K, Entry, u32)>,
}

const MAX_RUNGS: usize = 512;
const MAX_PENDING: usize = 256;

impl<K: PartialOrd> Default for Ladder<K> {
    fn default() -> Self {
        let (rungs, first, lists, spare) = Default::default();
        Self { rungs, first, lists, spare, heap: BinaryHeap::new(), pending: Vec::new() }
    }
}

impl<K: Arithmetic> Ladder<K> {
    #[inline(always)]
    fn push(&mut self, rank: K, tie: Option<i64>, entry: Entry) -> Result<()> {
        if tie.is_some() || !self.heap.is_empty() {
            return self.push_slowly(rank, tie, entry);
        }
        self.pending.push((rank, entry, u32::MAX));
        if self.pending.len() < MAX_PENDING { Ok(()) } else { self.file() }
    }

    /// Puts the pending entries in their lists. All the lists are found first, since the processor
    /// can overlap those searches only if no store between them waits for one.
    #[inline(never)]
    fn file(&mut self) -> Result<()> {
        let (rungs, mut pending) = (&self.rungs[self.first..], std::mem::take(&mut self.pending));
        for (rank, _, list) in &mut pending {
            let rung = rungs.get(rungs.partition_point(|rung| rung.0 < *rank));
            *list = rung.filter(|rung| rung.0 == *rank).map_or(u32::MAX, |rung| rung.1);
        }
        for (rank, entry, list) in pending.drain(..) {
            match self.lists.get_mut(list as usize) {
                Some(list) if list.len() < list.capacity() => list.push(entry),
                _ => self.push_slowly(rank, None, entry)?,
            }
        }
        self.pending = pending;
        Ok(())
    }

    #[inline(never)]
    fn push_slowly(&mut self, rank: K, tie: Option<i64>, entry: Entry) -> Result<()> {
        let at = self.first + self.rungs[self.first..].partition_point(|rung| rung.0 < rank);
        let is_new = self.rungs.get(at).is_none_or(|rung| rung.0 != rank);
        if tie.is_none()
            && self.heap.is_empty()
            && (!is_new || self.rungs.len() - self.first < MAX_RUNGS)
        {
            if is_new {
                let list = self.spare.pop().unwrap_or(self.lists.len() as u32);
                self.lists.resize_with(self.lists.len().max(list as usize + 1), Vec::new);
                self.rungs.insert(at, (rank, list));
            }
            let list = &mut self.lists[self.rungs[at].1 as usize];
            return reserve(list, 1).map(|()| list.push(entry));
        }
        for (rank, list) in self.rungs.drain(self.first..) {
            // The list keeps no room, so that no pending entry goes there.
            let entries = std::mem::take(&mut self.lists[list as usize]).into_iter();
            self.heap.extend(entries.map(|entry| Waiting { rank, tie: 0, entry }));
            self.spare.push(list);
        }
        self.heap.try_reserve(1).map_err(|_| Error::out_of_memory())?;
        self.heap.push(Waiting { rank, tie: tie.unwrap_or(0), entry });
        Ok(())
    }

    fn pop(&mut self, batch: &mut Vec<Entry>) -> Option<K> {
        batch.clear();
        if let Some(&(rank, list)) = self.rungs.get(self.first) {
            std::mem::swap(batch, &mut self.lists[list as usize]);
            self.spare.push(list);
            self.first += 1;
            if self.first == MAX_RUNGS {
                self.rungs.drain(..std::mem::take(&mut self.first));
            }
            return Some(rank);
        }
        let first = self.heap.pop()?;
        batch.push(first.entry);
        while self.heap.peek() == Some(&first) {
            batch.extend(self.heap.pop().map(|next| next.entry));
        }
        Some(first.rank)
    }
}

struct Waiting<K> {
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

    /// The heap picks a child by this test, whose outcome is unpredictable: so it has no branch.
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
    Ladder(Ladder<K>),
}

impl<K: Arithmetic> Queue<'_, K> {
    /// Only a ladder takes a `tie`. Of equal ranks, the lowest tie comes first.
    #[inline(always)]
    pub fn push(&mut self, rank: K, tie: Option<i64>, entry: Entry) -> Result<()> {
        match self {
            Self::Radix(radix) if K::IS_KEYED => radix.push(rank.key(), entry),
            Self::Radix(_) => unreachable!("a radix heap needs keys"),
            Self::Ladder(ladder) => ladder.push(rank, tie, entry),
        }
    }

    /// Replaces `batch` with all the lowest entries, and gives their rank.
    #[inline]
    pub fn pop(&mut self, batch: &mut Vec<Entry>) -> Result<Option<K>> {
        match self {
            Self::Radix(radix) => Ok(radix.pop(batch)?.map(K::from_key)),
            Self::Ladder(ladder) => ladder.file().map(|()| ladder.pop(batch)),
        }
    }
}
