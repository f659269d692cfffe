//! A label and an origin for each node that a search has reached.

use bytemuck::Zeroable;
use itertools::Either;
use rustc_hash::FxHashMap;

use super::graph::marks::Node;
use crate::error::{Error, Result, reserve, zeroed};

/// A label and a link for each node. The labels' high halves take no memory until one is needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// The low half and the link, side by side so that they miss the cache together.
    slots: Vec<[u32; 2]>,
    high: Vec<u32>,
}

impl Labels {
    /// Makes room for so many nodes.
    #[inline]
    pub fn fit(&mut self, nodes: usize) -> Result<()> {
        if nodes > self.slots.len() { self.enlarge(nodes) } else { Ok(()) }
    }

    #[inline(never)]
    fn enlarge(&mut self, nodes: usize) -> Result<()> {
        fn extend<T: Copy + Zeroable>(array: &mut Vec<T>, len: usize) -> Result<()> {
            // A large step is that to a whole board, whose pages are best left untouched.
            if len > 2 * array.len() {
                let old = std::mem::replace(array, zeroed(len)?);
                array[..old.len()].copy_from_slice(&old);
            }
            reserve(array, len - array.len())?;
            array.resize(len, T::zeroed());
            Ok(())
        }

        if nodes > u32::MAX as usize {
            return Err(Error::out_of_memory());
        } else if !self.high.is_empty() {
            extend(&mut self.high, nodes)?;
        }
        extend(&mut self.slots, nodes)
    }

    #[inline]
    pub fn get(&self, node: Node) -> u64 {
        let high = self.high.get(node as usize).copied().unwrap_or(0);
        u64::from(high) << 32 | u64::from(self.slots[node as usize][0])
    }

    #[inline(always)]
    pub fn set(&mut self, node: Node, label: u64) -> Result<()> {
        if label >> 32 != 0 && self.high.is_empty() {
            self.high = zeroed(self.slots.len())?;
        }
        if let Some(high) = self.high.get_mut(node as usize) {
            *high = (label >> 32) as u32;
        }
        self.slots[node as usize][0] = label as u32;
        Ok(())
    }

    /// 1 + the node before, or in a search that keeps a trail, 1 + an index into that.
    #[inline]
    pub fn link(&self, node: Node) -> u32 {
        self.slots[node as usize][1]
    }

    #[inline]
    pub fn set_link(&mut self, node: Node, link: u32) {
        self.slots[node as usize][1] = link;
    }

    /// Cuts the links of all the nodes that fail a test.
    pub fn unlink(&mut self, is_kept: impl Fn(usize) -> bool) {
        for (node, [_, link]) in self.slots.iter_mut().enumerate() {
            // Writing to every link would map the pages that the search never touched.
            if *link != 0 && !is_kept(node) {
                *link = 0;
            }
        }
    }
}

/// The outcome of a whole search, in memory that follows the nodes reached.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    store: Store,
    /// Under a limit on moves a node may be reached more than once, dearer but sooner. Then these
    /// are all the arrivals: each node, and the index of the arrival before.
    trail: Vec<(Node, u32)>,
}

#[derive(Clone, Debug)]
enum Store {
    /// A link of 0 is a node that was not reached.
    Dense(Labels),
    Sparse(FxHashMap<Node, (u64, u32)>),
}

impl Record {
    /// With fewer than one node in so many reached, a record is hashed.
    pub(super) const SPARSE: usize = 64;

    /// A record of `count` nodes of `nodes`, each with its label and link.
    pub(super) fn new(
        [count, nodes]: [usize; 2],
        entries: impl Iterator<Item = (Node, u64, u32)>,
        trail: Vec<(Node, u32)>,
    ) -> Result<Self> {
        if count <= nodes / Self::SPARSE {
            let mut map = FxHashMap::default();
            map.try_reserve(count).map_err(|_| Error::out_of_memory())?;
            map.extend(entries.map(|(node, label, link)| (node, (label, link))));
            return Ok(Self { store: Store::Sparse(map), trail });
        }
        let mut labels = Labels::default();
        labels.fit(nodes)?;
        entries.into_iter().try_for_each(|(node, label, link)| {
            labels.set_link(node, link);
            labels.set(node, label)
        })?;
        Ok(Self::dense(labels, trail))
    }

    pub(super) fn dense(labels: Labels, trail: Vec<(Node, u32)>) -> Self {
        Self { store: Store::Dense(labels), trail }
    }

    #[inline]
    fn entry(&self, node: Node) -> Option<(u64, u32)> {
        match &self.store {
            Store::Dense(labels) => {
                let &[_, link] = labels.slots.get(node as usize).filter(|slot| slot[1] != 0)?;
                Some((labels.get(node), link))
            }
            Store::Sparse(map) => map.get(&node).copied(),
        }
    }

    #[inline]
    pub fn get(&self, node: Node) -> Option<u64> {
        Some(self.entry(node)?.0)
    }

    /// The nodes from one that was reached back to its root.
    pub fn trace(&self, node: Node) -> impl Iterator<Item = Node> {
        trace(node, move |node| Some(self.entry(node)?.1), &self.trail)
    }

    /// Every node reached, with its label.
    pub fn iter(&self) -> impl Iterator<Item = (Node, u64)> {
        match &self.store {
            Store::Dense(labels) => Either::Left(
                (0..)
                    .zip(&labels.slots)
                    .filter(|(_, slot)| slot[1] != 0)
                    .map(|(node, _)| (node, labels.get(node))),
            ),
            Store::Sparse(map) => {
                Either::Right(map.iter().map(|(&node, &(label, _))| (node, label)))
            }
        }
    }
}

/// The nodes from one back to its root, which is linked to itself.
pub(super) fn trace(
    node: Node,
    link: impl Fn(Node) -> Option<u32>,
    trail: &[(Node, u32)],
) -> impl Iterator<Item = Node> {
    let first = link(node).map(|link| if trail.is_empty() { node } else { link - 1 });
    let before = move |&at: &u32| match trail.get(at as usize) {
        Some(&(_, before)) => Some(before).filter(|&before| before != at),
        None => Some(link(at)? - 1).filter(|&before| before != at),
    };
    std::iter::successors(first, before).map(|at| trail.get(at as usize).map_or(at, |it| it.0))
}
