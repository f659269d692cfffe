//! Best-first search. With no heuristic it is Dijkstra's algorithm, and with one it is A*.
//!
//! A node that is reached again by a better route is reopened. So the heuristic need not be
//! consistent, and the nodes of one bucket of the queue may be expanded together, in any order. The
//! search ends when nothing in the queue can improve on the best goal.
//!
//! The loop is here. It lists the edges of a batch of nodes, less those that `pruning` rules out, and
//! `relax` labels the nodes that they lead to.

mod entry;
mod overflow;
mod pareto;
mod pruning;
mod relax;
mod terms;

use std::mem::take;

pub(crate) use entry::{Entry, Label};
use overflow::Overflow;
use pruning::Improving;
pub(crate) use terms::{Terms, Ties};

use super::amount::Arithmetic;
use super::cost::CostModel;
use super::graph::{Edges, Graph, MAX_MARKS, Marks, Node, Origin};
use super::heuristic::{Estimate, Heuristic};
use super::query::Limits;
use super::queue::Queue;
use crate::error::{Error, Result, reserve};

/// Nodes are expanded together until they have so many edges, which are then relaxed together.
const BATCH: usize = 64;

pub(crate) struct BestFirst<K: Arithmetic> {
    terms: Terms<K>,
    /// Each node's place among the entries: its newest, if it has several.
    pub marks: Marks,
    pub entries: Vec<Entry<K::Total>>,
    /// For [`Ties::Pareto`], each entry's next older one at the same node. Past its end there is none.
    older: Vec<Option<u32>>,
    queue: Queue<K>,
    /// How many entries were made before the queue came to its present bucket.
    earlier: usize,
    expanded: u64,
    /// The entry of the best goal so far.
    pub goal: Option<u32>,
    /// Whether the limit on moves has kept an entry from being expanded.
    pub is_cut_short: bool,
    /// Whether a node has been left out for costing too much.
    pub has_hit_max_cost: bool,
    overflowed: Vec<Overflow<K>>,
    edges: Edges,
    /// Room for the cost of each of the `edges`.
    prices: Vec<K>,
}

impl<K: Arithmetic> Default for BestFirst<K> {
    fn default() -> Self {
        let (marks, entries, older, queue, overflowed, prices) = Default::default();
        let (earlier, expanded, goal, is_cut_short, has_hit_max_cost, edges) = Default::default();
        let terms = Terms::new(Ties::Any, Limits::default());
        Self {
            terms,
            marks,
            entries,
            older,
            queue,
            earlier,
            expanded,
            goal,
            is_cut_short,
            has_hit_max_cost,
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
        heuristic: &impl Heuristic<G::Cell, K>,
    ) -> Result<()> {
        self.reset(graph.len(), terms)?;
        sources.iter().try_for_each(|&cell| {
            let node = graph.node(cell)?;
            self.add_source(node, heuristic.estimate(node, || cell))
        })
    }

    #[inline(never)]
    fn reset(&mut self, nodes: usize, terms: Terms<K>) -> Result<()> {
        (self.terms, self.goal) = (terms, None);
        (self.is_cut_short, self.has_hit_max_cost) = (false, false);
        (self.earlier, self.expanded) = (0, 0);
        self.queue.reset(terms.counts_moves(), terms.max_cost);
        self.entries.clear();
        self.older.clear();
        self.overflowed.clear();
        self.marks.reset(nodes)
    }

    #[inline(never)]
    fn add_source(&mut self, node: Node, estimate: Estimate<K>) -> Result<()> {
        let entry = Entry::source(node, self.entries.len() as u32, K::nothing().to_total());
        self.make_room(1, node as usize + 1)?;
        self.relax::<true>(entry, || estimate)
    }

    /// Fits the queue to moves of about this cost, in place of the first that the search meets.
    pub fn calibrate(&mut self, cost: K) {
        self.queue.calibrate([cost]);
    }

    /// Expands about so many nodes, and says whether the search has ended.
    #[inline(never)]
    pub fn run<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &mut G,
        costs: &P,
        heuristic: &impl Heuristic<G::Cell, K>,
        is_goal: &impl Fn(G::Cell) -> bool,
        patience: u64,
    ) -> Result<bool> {
        let (mut edges, mut prices) = (take(&mut self.edges), take(&mut self.prices));
        let (pause, budget) = (self.expanded.saturating_add(patience), self.terms.limits.visits());
        let most = budget.min(MAX_MARKS as u64 / 2) as usize;
        let keeps_first = self.terms.keeps_first(P::BASIS) && heuristic.is_none();
        let has_ended = loop {
            if !self.expand(graph, (costs, heuristic), is_goal, &mut edges, keeps_first)? {
                break true;
            }
            self.relax_all(graph, (costs, heuristic), &mut edges, &mut prices, keeps_first)?;
            if self.entries.len() > most {
                let is_spent = self.entries.len() as u64 > budget;
                return Err(if is_spent {
                    Error::budget_spent(budget)
                } else {
                    Error::out_of_memory()
                });
            } else if self.queue.peak() > 4 * self.entries.len() {
                self.requeue(&|node| heuristic.estimate(node, || graph.cell(node)).cost)?;
            }
            if self.expanded >= pause {
                break false;
            }
        };
        (self.edges, self.prices) = (edges, prices);
        Ok(has_ended)
    }

    /// Lists the edges of some open entries of the lowest bucket, and notes any goal among those. It
    /// returns false if the search has ended.
    #[inline(always)]
    fn expand<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &mut G,
        (costs, heuristic): (&P, &impl Heuristic<G::Cell, K>),
        is_goal: &impl Fn(G::Cell) -> bool,
        edges: &mut Edges,
        keeps_first: bool,
    ) -> Result<bool> {
        let bucket = self.queue.current();
        let Some(mut index) = self.queue.pop() else { return Ok(false) };
        // The entries of a stack have equal priorities, and ties do not matter there.
        if self.queue.current() != bucket || self.queue.is_stack() {
            self.earlier = self.entries.len();
        }
        // A* follows one of many equal nodes at a time, and so heads straight for the goal.
        let enough = if !heuristic.is_none() && self.queue.is_stack() { 1 } else { BATCH };
        edges.clear();
        loop {
            let entry = self.entries[index as usize];
            self.entries[index as usize].is_open = false;
            let beats =
                |goal: u32| entry.beats(&self.entries[goal as usize], self.terms.counts_moves());
            let cell = graph.cell(entry.node);
            if !entry.is_open || !self.goal.is_none_or(beats) {
            } else if is_goal(cell) {
                (self.goal, self.queue.limit) = (Some(index), Some(K::round(entry.total)));
                if self.terms.ties == Ties::Any && self.queue.is_exact() {
                    return Ok(false);
                }
            } else if u64::from(entry.moves) >= self.terms.limits.max_moves {
                self.is_cut_short = true;
            } else {
                self.expanded += 1;
                let parent = self.entries.get(entry.parent as usize).map_or(0, |it| it.node);
                let origin = Origin { node: entry.node, cell, index, parent };
                let pruning = &mut Improving::new(self, costs, entry.label(), keeps_first);
                graph.successors(origin, self.terms.direction, pruning, edges)?;
            }
            match (edges.len() < enough).then(|| self.queue.pop_from_bucket()).flatten() {
                Some(next) => index = next,
                None => return Ok(true),
            }
        }
    }

    /// Whether it has expanded every node that its sources reach, and none was a goal.
    pub fn is_exhausted(&self) -> bool {
        let has_left_out = self.is_cut_short || self.has_hit_max_cost;
        self.goal.is_none() && !has_left_out && self.overflowed.is_empty() && self.queue.is_empty()
    }

    /// Queues each open entry once. A rider may improve a label very many times, and the stale
    /// copies must not outgrow the board.
    #[inline(never)]
    fn requeue(&mut self, estimate: &dyn Fn(Node) -> K) -> Result<()> {
        self.queue.clear();
        self.queue.reserve(self.entries.len())?;
        for (index, entry) in (0..).zip(&self.entries).filter(|(_, entry)| entry.is_open) {
            if let Some(priority) = K::priority(entry.total, estimate(entry.node)) {
                self.queue.push(priority, [entry.moves; 2], index);
            }
        }
        Ok(())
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
        self.marks.bytes() + self.edges.bytes() + entries
    }
}
