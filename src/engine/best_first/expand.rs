//! Expansion: listing the moves that may give a node a better label, whatever they cost.

use std::hint::select_unpredictable;
use std::mem::replace;

use num_traits::{One, Zero};

use super::keys::Packing;
use super::rays::Rays;
use super::{BestFirst, Entry, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::CostModel;
use crate::engine::graph::{Edges, Graph, Listing, Node, Origin, Pruning};
use crate::error::Result;

/// Entries are expanded together until they have so many edges, which are then relaxed together.
const BATCH: usize = 64;

impl<K: Arithmetic> BestFirst<K> {
    /// Lists the edges of the first entries of a list, and puts the rest back in the queue. For `CLAIMS`,
    /// see [`Terms::claims`](super::Terms::claims).
    #[inline(never)]
    pub(super) fn expand<G: Graph, P: CostModel<G::Cell, Amount = K>, const CLAIMS: bool>(
        &mut self,
        graph: &mut G,
        costs: &P,
        mut list: u32,
        edges: &mut Edges,
    ) -> Result<()> {
        let (entries, keys) = (&self.entries[..], &mut self.keys.by_node[..]);
        let (terms, packing) = (&self.terms, Packing::of::<_, P>(self.terms.ties));
        let most_moves = terms.limits.max_moves.min(packing.most_moves());
        while let Some(entry) = entries.get(list as usize) {
            let (index, node) = (replace(&mut list, entry.next), entry.node);
            let holder = if CLAIMS { &entries[entry.parent as usize] } else { entry };
            let (Some(key), Some(held)) =
                (packing.key::<K>(entry.label()), packing.key::<K>(holder.label()))
            else {
                self.left_out.for_keys = true;
                break;
            };
            if held != keys[node as usize] || key <= self.goal_key {
                continue;
            } else if u64::from(entry.moves) >= most_moves {
                self.left_out.for_moves |= most_moves == terms.limits.max_moves;
                self.left_out.for_keys |= most_moves != terms.limits.max_moves;
                continue;
            }
            self.expanded += 1;
            // To count routes, a free move to a node of the same total must be seen too.
            let highest = if terms.ties == Ties::All { key } else { key - One::one() };
            let parent = entries.get(entry.parent as usize).map_or(0, |parent| parent.node);
            let origin = Origin { node, cell: graph.cell(node), index, parent };
            let rays = Rays { terms, costs, origin: entry.label() };
            let pruning = &mut ByKey::<_, _, CLAIMS> { keys, key, highest, rays };
            graph.successors(origin, terms.direction, pruning, edges)?;
            if edges.len() >= BATCH {
                break;
            }
        }
        self.queue.put_back(list);
        Ok(())
    }

    /// The same for a search that has no keys.
    #[inline(never)]
    pub(super) fn expand_without_keys<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &mut G,
        costs: &P,
        mut list: u32,
        edges: &mut Edges,
    ) -> Result<()> {
        let (terms, entries, by_node) = (&self.terms, &self.entries, &self.by_node);
        while let Some(entry) = entries.get(list as usize).filter(|_| edges.len() < BATCH) {
            let (index, node) = (replace(&mut list, entry.next), entry.node);
            if !by_node.is_open(entries, index, self.goal) {
                continue;
            } else if u64::from(entry.moves) >= terms.limits.max_moves {
                self.left_out.for_moves = true;
                continue;
            }
            self.expanded += 1;
            let rays = Rays { terms, costs, origin: entry.label() };
            let label = |node| Some(entries[by_node.marks.get(node)? as usize].label());
            let covers = |node, cells| rays.is_covered(cells, || label(node));
            let listing = &mut Listing { covers: Some(&covers), ..Listing::measured() };
            let origin = Origin { node, cell: graph.cell(node), index, parent: node };
            graph.list(origin, terms.direction, listing, edges)?;
        }
        self.queue.put_back(list);
        // A move that could be of no use even if it were free is not priced.
        edges.try_retain(true, |edge, _, _| {
            let origin = &entries[edge.from as usize];
            let free = Entry::after(edge, origin.total, origin.moves);
            let ties =
                |it: u32| terms.ties == Ties::All && entries[it as usize].total == free.total;
            Ok(by_node.wants(entries, &free) || by_node.marks.get(edge.node).is_some_and(ties))
        })
    }
}

/// Wants the moves from one origin to nodes whose keys are not too high.
struct ByKey<'a, K: Arithmetic, P, const CLAIMS: bool> {
    /// A node past their end has just been numbered.
    keys: &'a mut [K::Key],
    /// The origin's.
    key: K::Key,
    highest: K::Key,
    rays: Rays<'a, K, P>,
}

impl<C: Copy, K: Arithmetic, P: CostModel<C, Amount = K>, const CLAIMS: bool> Pruning<C>
    for ByKey<'_, K, P, CLAIMS>
{
    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        P::USES_LENGTH
    }

    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        let is_low = |&key: &K::Key| if CLAIMS { key < self.key } else { key <= self.highest };
        self.keys.get(node as usize).is_none_or(is_low)
    }

    #[inline(always)]
    fn claim(&mut self, node: Node, is_listed: bool, _: u32) {
        if CLAIMS && let Some(key) = self.keys.get_mut(node as usize) {
            *key = select_unpredictable(is_listed, self.key, *key);
        }
    }

    #[inline]
    fn covers(&self, node: Node, cells: [C; 2]) -> bool {
        self.rays.is_covered(cells, || {
            let key = self.keys.get(node as usize).filter(|key| !key.is_zero())?;
            let label = Packing::of::<C, P>(self.rays.terms.ties).label::<K>(*key)?;
            // A blocked start has no cost to ask for.
            let is_claimed = CLAIMS && self.rays.costs.is_open(cells[1]);
            if is_claimed { self.rays.paid(label, cells[1], 1) } else { Some(label) }
        })
    }
}
