//! Best-first search. With no heuristic it is Dijkstra's algorithm, and with one it is A*.
//!
//! Each time that a node gets a better label, it gets a new *entry*, which is queued. So the
//! heuristic need not be consistent, and the entries of one bucket of the queue may be expanded
//! together, in any order. The search ends when nothing in the queue can improve on the best goal.
//!
//! The loop is here. `expand` lists the edges of a batch of entries, and `relax` makes entries for the
//! nodes that they lead to. Each of those is a short loop in a function of its own, so that its
//! variables stay in registers.

mod by_node;
mod dive;
mod entry;
mod expand;
mod keys;
mod overflow;
mod queue;
mod rays;
mod relax;
mod stale;
mod terms;

use std::mem::take;

use by_node::ByNode;
pub(crate) use entry::{Entry, Label};
use keys::{Keys, Packing};
use num_traits::Zero;
use overflow::Overflow;
use queue::Queue;
pub(crate) use queue::Waiting;
pub(crate) use terms::{Terms, Ties};

use super::amount::Arithmetic;
use super::cost::CostModel;
use super::graph::{Edges, Graph, Node};
use super::heuristic::Heuristic;
use super::query::Limits;
use crate::error::{Result, reserve};

pub(crate) struct BestFirst<K: Arithmetic> {
    terms: Terms<K>,
    pub entries: Vec<Entry<K::Total>>,
    keys: Keys<K>,
    /// It takes the place of the keys if the terms have none.
    by_node: ByNode,
    queue: Queue<K>,
    expanded: u64,
    /// With more entries than this, the search looks at how many are stale.
    next_audit: usize,
    /// The entry of the best goal so far, and its key.
    pub goal: Option<u32>,
    goal_key: K::Key,
    pub left_out: LeftOut,
    overflowed: Vec<Overflow<K>>,
    edges: Edges,
    /// Room for the cost of each of the `edges`.
    prices: Vec<K>,
}

/// Why a search has left out some nodes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LeftOut {
    pub for_moves: bool,
    pub for_cost: bool,
    /// A label was too large for a key. The search has then ended, with no answer.
    pub for_keys: bool,
}

impl<K: Arithmetic> Default for BestFirst<K> {
    fn default() -> Self {
        let (entries, keys, by_node, queue, overflowed, edges, prices) = Default::default();
        let (expanded, next_audit, goal, left_out) = Default::default();
        Self {
            terms: Terms::new(Ties::Any, Limits::default()),
            entries,
            keys,
            by_node,
            queue,
            expanded,
            next_audit,
            goal,
            goal_key: Zero::zero(),
            left_out,
            overflowed,
            edges,
            prices,
        }
    }
}

impl<K: Arithmetic> BestFirst<K> {
    /// Starts over from some sources.
    #[inline]
    pub fn start<G: Graph>(
        &mut self,
        graph: &mut G,
        sources: &[G::Cell],
        terms: Terms<K>,
        (heuristic, is_goal): (&impl Heuristic<G::Cell, K>, &impl Fn(G::Cell) -> bool),
    ) -> Result<()> {
        self.reset(terms, !heuristic.is_none());
        sources.iter().try_for_each(|&cell| {
            let node = graph.node(cell)?;
            self.add_source(node, graph.len(), heuristic.estimate(node, cell).cost, is_goal(cell))
        })
    }

    #[inline(never)]
    fn reset(&mut self, terms: Terms<K>, has_heuristic: bool) {
        self.keys.reset(&self.entries);
        self.by_node.reset(terms.ties);
        self.queue.reset(terms.ties, has_heuristic, terms.max_cost);
        self.entries.clear();
        self.overflowed.clear();
        (self.terms, self.goal, self.goal_key) = (terms, None, Zero::zero());
        (self.expanded, self.left_out) = (0, LeftOut::default());
        self.schedule_audit(0);
    }

    #[inline(never)]
    fn add_source(&mut self, node: Node, nodes: usize, estimate: K, is_goal: bool) -> Result<()> {
        let index = self.entries.len() as u32;
        let mut entry = Entry::source(node, index, K::nothing().to_total());
        let Some(priority) = K::priority(entry.total, estimate) else {
            return self.note_overflow(node, entry.total, estimate);
        };
        if self.queue.is_past_limit(priority, entry.total) {
            self.left_out.for_cost = true;
            return Ok(());
        }
        reserve(&mut self.entries, 1)?;
        if self.terms.has_keys {
            if !self.keys.add_source(node, nodes)? {
                return Ok(());
            }
        } else if self.by_node.wants(&self.entries, &entry) {
            self.by_node.add(node)?;
        } else {
            return Ok(());
        }
        if !is_goal {
            entry.next = self.queue.push_source(priority, index);
        }
        self.entries.push(entry);
        if is_goal {
            self.note_goal(index as usize);
        }
        Ok(())
    }

    /// Fits the queue to moves of about this cost, in place of the first that the search meets.
    pub fn calibrate(&mut self, cost: K) {
        self.queue.calibrate(cost);
    }

    /// Expands about so many nodes, and says whether the search has ended.
    #[inline(never)]
    pub fn run<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &mut G,
        costs: &P,
        (heuristic, is_goal): (&impl Heuristic<G::Cell, K>, &impl Fn(G::Cell) -> bool),
        patience: u64,
    ) -> Result<bool> {
        let (mut edges, pause) = (take(&mut self.edges), self.expanded.saturating_add(patience));
        (self.keys.packing, self.keys.are_listed) = (Packing::of::<_, P>(self.terms.ties), false);
        let claims = self.terms.claims::<_, P>();
        let has_ended = loop {
            let Some(list) = self.queue.pop(&mut self.entries) else { break Ok(true) };
            if const { P::IS_PLAIN } {
                self.dive(graph, costs, (heuristic, is_goal), list, &mut edges)?;
            } else {
                edges.clear();
                if const { P::BASIS.is_by_landing() } && claims {
                    self.expand::<_, _, true>(graph, costs, list, &mut edges)?;
                } else if self.terms.has_keys {
                    self.expand::<_, _, false>(graph, costs, list, &mut edges)?;
                } else {
                    self.expand_without_keys(graph, costs, list, &mut edges)?;
                }
                self.relax((graph, costs), (heuristic, is_goal), claims, &mut edges)?;
            }
            if self.entries.len() > self.next_audit {
                let estimate = |node| heuristic.estimate(node, graph.cell(node)).cost;
                // A spent budget is common, and must not cost the search its memory.
                if let Err(error) = self.audit(claims, &estimate) {
                    break Err(error);
                }
            }
            if self.expanded >= pause || self.left_out.for_keys {
                break Ok(self.left_out.for_keys);
            }
        };
        (self.edges, self.keys.are_listed) = (edges, true);
        has_ended
    }

    /// Makes an entry the goal, if there is none as good.
    #[cold]
    fn note_goal(&mut self, index: usize) {
        let (entry, counts_moves) = (self.entries[index], self.terms.ties.count_moves());
        if self.goal.is_none_or(|goal| entry.beats(&self.entries[goal as usize], counts_moves)) {
            self.goal = Some(index as u32);
            self.goal_key = self.keys.packing.key::<K>(entry.label()).unwrap_or(Zero::zero());
            self.queue.end_at(K::round(entry.total));
        }
    }

    /// Whether it has expanded every node that its sources reach, and none was a goal.
    pub fn is_exhausted(&self) -> bool {
        let is_whole = self.left_out == LeftOut::default() && self.overflowed.is_empty();
        self.goal.is_none() && is_whole && self.queue.has_run_out
    }

    /// The entries from one back to its source.
    #[inline]
    pub fn trace(&self, entry: u32) -> impl Iterator<Item = &Entry<K::Total>> {
        let parent = |&at: &u32| Some(self.entries[at as usize].parent).filter(|&it| it != at);
        std::iter::successors(Some(entry), parent).map(|at| &self.entries[at as usize])
    }

    /// The cells from a source to an entry.
    #[inline]
    pub fn route<G: Graph>(&self, graph: &G, entry: u32) -> Result<Vec<G::Cell>> {
        let mut route = Vec::new();
        reserve(&mut route, self.entries[entry as usize].moves as usize + 1)?;
        for entry in self.trace(entry) {
            route.push(graph.cell(entry.node));
        }
        route.reverse();
        Ok(route)
    }

    pub fn bytes(&self) -> usize {
        let entries = self.entries.capacity() * size_of::<Entry<K::Total>>();
        self.keys.bytes() + self.by_node.marks.bytes() + self.edges.bytes() + entries
    }
}
