//! A label and an origin for each node that a search has reached.

use itertools::Either;
use rustc_hash::FxHashMap;

use super::graph::marks::Node;
use crate::error::{Error, Result, zeroed};

/// Arrays by node. The high halves take no memory until a label needs them.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    low: Vec<u32>,
    high: Vec<u32>,
    /// 1 + the node before, or in a search that keeps a trail, 1 + an index into that.
    pub links: Vec<u32>,
}

impl Labels {
    /// Makes room for so many nodes.
    #[inline]
    pub fn fit(&mut self, nodes: usize) -> Result<()> {
        if nodes > self.low.len() { self.enlarge(nodes) } else { Ok(()) }
    }

    #[cold]
    fn enlarge(&mut self, nodes: usize) -> Result<()> {
        if nodes > u32::MAX as usize {
            return Err(Error::out_of_memory());
        }
        let len = nodes.max(self.low.len() * 3 / 2);
        let high = (!self.high.is_empty()).then_some(&mut self.high);
        for array in [&mut self.low, &mut self.links].into_iter().chain(high) {
            let old = std::mem::replace(array, zeroed(len)?);
            array[..old.len()].copy_from_slice(&old);
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, node: Node) -> u64 {
        let high = self.high.get(node as usize).copied().unwrap_or(0);
        u64::from(high) << 32 | u64::from(self.low[node as usize])
    }

    #[inline]
    pub fn set(&mut self, node: Node, label: u64) -> Result<()> {
        if label >> 32 != 0 && self.high.is_empty() {
            self.high = zeroed(self.low.len())?;
        }
        if let Some(high) = self.high.get_mut(node as usize) {
            *high = (label >> 32) as u32;
        }
        self.low[node as usize] = label as u32;
        Ok(())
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
            labels.links[node as usize] = link;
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
                let link = *labels.links.get(node as usize).filter(|&&link| link != 0)?;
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
                    .zip(&labels.links)
                    .filter(|(_, link)| **link != 0)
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
