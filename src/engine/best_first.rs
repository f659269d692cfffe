//! Best-first search. With no heuristic it is Dijkstra's algorithm, and with one it is A*.
//!
//! A node that is reached again by a better route is reopened. So the heuristic need not be
//! consistent, and the nodes of one bucket of the queue may be expanded together, in any order. The
//! search ends when nothing in the queue can improve on the best goal.

use std::mem::take;

use super::amount::Arithmetic;
use super::cost::{self, Basis, CostModel};
use super::graph::{Edge, Edges, Graph, MAX_MARKS, Marks, Node, Origin, Pruning};
use super::heuristic::{Estimate, Heuristic};
use super::query::{Direction, Limits};
use super::queue::Queue;
use crate::error::{Error, Result, push, reserve};

/// Nodes are expanded together until they have so many edges, which are then relaxed in one loop.
const BATCH: usize = 64;

/// What a search is after, beside a least total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ties {
    /// Any cheapest route will do.
    #[default]
    Any,
    /// The right total for each node on any cheapest route, so that those routes can be counted.
    All,
    /// Of the cheapest routes, one with the fewest moves.
    FewestMoves,
    /// The cheapest route within the limit on moves. A node then keeps each of its labels that no
    /// other beats in both total and moves, since a dearer one may have the moves left to go on.
    Pareto,
}

/// The terms of one search.
#[derive(Clone, Copy)]
pub(crate) struct Terms<K> {
    pub direction: Direction,
    pub ties: Ties,
    pub limits: Limits,
    pub max_cost: Option<K>,
    /// Whether a rider goes one step at a time. That is right if its rides cost what their steps do.
    pub rides_in_steps: bool,
    /// Whether A* tries the shortest of equally good moves first, which keeps a king's route straight.
    pub prefers_short_moves: bool,
}

impl<K> Terms<K> {
    pub fn new(ties: Ties, limits: Limits) -> Self {
        Self {
            direction: Direction::Forward,
            ties,
            limits,
            max_cost: None,
            rides_in_steps: false,
            prefers_short_moves: false,
        }
    }

    #[inline(always)]
    fn counts_moves(&self) -> bool {
        matches!(self.ties, Ties::FewestMoves | Ties::Pareto)
    }
}

/// How a node was reached. Labels compare by their totals, and then by their moves.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Label<T> {
    pub total: T,
    pub moves: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<T> {
    pub total: T,
    pub moves: u32,
    pub node: Node,
    /// The entry before. A source is its own parent.
    pub parent: u32,
    /// Whether it has yet to be expanded with this label.
    is_open: bool,
}

impl<T: Copy + PartialOrd> Entry<T> {
    #[inline(always)]
    pub fn label(&self) -> Label<T> {
        Label { total: self.total, moves: self.moves }
    }

    #[inline(always)]
    fn beats(&self, other: &Self, counts_moves: bool) -> bool {
        let is_shorter = counts_moves & (self.moves < other.moves);
        (self.total < other.total) | ((self.total == other.total) & is_shorter)
    }
}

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
    /// The nodes that were reached with a total too large for its type.
    pub overflowed: Vec<Node>,
    edges: Edges,
    /// The cost of each of the `edges`.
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
        let (total, parent) = (K::nothing().to_total(), self.entries.len() as u32);
        self.relax(Entry { total, moves: 0, node, parent, is_open: true }, || estimate)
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
        let has_ended = loop {
            if self.expanded >= pause {
                break false;
            } else if !self.expand(graph, costs, !heuristic.is_none(), is_goal, &mut edges)? {
                break true;
            }
            self.relax_all(graph, costs, heuristic, &edges, &mut prices)?;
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
        costs: &P,
        is_guided: bool,
        is_goal: &impl Fn(G::Cell) -> bool,
        edges: &mut Edges,
    ) -> Result<bool> {
        let Terms { direction, ties, limits, .. } = self.terms;
        let bucket = self.queue.current();
        let Some(mut index) = self.queue.pop() else { return Ok(false) };
        if self.queue.current() != bucket {
            self.earlier = self.entries.len();
        }
        // If a cell costs the same from every side, its first label is its best, but for ties.
        let keeps_first = const { matches!(P::BASIS, Basis::Landing) }
            && direction == Direction::Forward
            && !is_guided
            && matches!(ties, Ties::Any | Ties::FewestMoves);
        // A* follows one of many equal nodes at a time, and so heads straight for the goal.
        let enough = if is_guided && self.queue.is_stack() { 0 } else { BATCH };
        edges.clear();
        loop {
            let entry = self.entries[index as usize];
            self.entries[index as usize].is_open = false;
            let beats =
                |goal: u32| entry.beats(&self.entries[goal as usize], self.terms.counts_moves());
            if !entry.is_open || !self.goal.is_none_or(beats) {
            } else if is_goal(graph.cell(entry.node)) {
                (self.goal, self.queue.limit) = (Some(index), Some(K::round(entry.total)));
                if ties == Ties::Any && self.queue.is_exact() {
                    return Ok(false);
                }
            } else if u64::from(entry.moves) >= limits.max_moves {
                self.is_cut_short = true;
            } else {
                self.expanded += 1;
                let parent = self.entries.get(entry.parent as usize).map_or(0, |it| it.node);
                let origin = Origin { node: entry.node, index, parent };
                let mut pruning = Improving { search: self, costs, origin: entry, keeps_first };
                graph.successors(origin, direction, &mut pruning, edges)?;
            }
            match (edges.len() < enough).then(|| self.queue.pop_from_bucket()).flatten() {
                Some(next) => index = next,
                None => return Ok(true),
            }
        }
    }

    /// Prices some edges, and relaxes them.
    #[inline(always)]
    fn relax_all<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &G,
        costs: &P,
        heuristic: &impl Heuristic<G::Cell, K>,
        edges: &Edges,
        prices: &mut Vec<K>,
    ) -> Result<()> {
        let Terms { ties, prefers_short_moves, .. } = self.terms;
        let price = |search: &Self, edge, square| {
            let [from, to] = search.ends(edge);
            costs.cost_of(|| graph.cell(from), || graph.cell(to), square)
        };
        // A cost is mostly read from a large array. In a loop this short, the cache misses overlap.
        let is_read = const { !matches!(P::BASIS, Basis::Moves | Basis::Length) };

        if is_read {
            prices.clear();
            reserve(prices, edges.len())?;
            prices.extend(edges.iter().map(|(edge, square)| price(self, edge, square)));
            self.queue.calibrate(prices.iter().copied());
        } else {
            let cost = edges.iter().next().map(|(edge, square)| price(self, edge, square));
            self.queue.calibrate(cost);
        }
        let prices = &prices[..if is_read { edges.len() } else { 0 }];
        for (index, (edge, square)) in edges.iter().enumerate() {
            let cost = if is_read { prices[index] } else { price(self, edge, square) };
            let Entry { total, moves, .. } = self.entries[edge.from as usize];
            let Some(total) = cost.is_valid().then(|| K::plus(total, cost)).flatten() else {
                self.inspect(graph, costs, (edge, square), cost, None)?;
                continue;
            };
            if const { !matches!(P::BASIS, Basis::Moves) } && ties == Ties::All {
                self.inspect(graph, costs, (edge, square), cost, Some(total))?;
            }
            let (moves, node, parent) = (moves + 1, edge.node, edge.from);
            self.relax(
                Entry { total, moves, node, parent, is_open: true },
                #[inline(always)]
                || {
                    let estimate = heuristic.estimate(node, || graph.cell(node));
                    if const { matches!(P::BASIS, Basis::Moves) } && prefers_short_moves {
                        estimate.after(square)
                    } else {
                        estimate
                    }
                },
            )?;
        }
        Ok(())
    }

    /// The origin and the landing of the move that an edge stands for.
    #[inline(always)]
    fn ends(&self, edge: Edge) -> [Node; 2] {
        let expanded = self.entries.get(edge.from as usize).map_or(0, |entry| entry.node);
        match self.terms.direction {
            Direction::Forward => [expanded, edge.node],
            Direction::Backward => [edge.node, expanded],
        }
    }

    /// Whether the rest of a ray costs no more from a node on it than from its origin.
    fn covers<C: Copy, P: CostModel<C, Amount = K>>(
        &self,
        costs: &P,
        origin: &Entry<K::Total>,
        node: Node,
        cells: [C; 2],
    ) -> bool {
        let paid = |entry: &Entry<K::Total>, cell| {
            let cost = Some(costs.cost(cell, cell, 0.0)).filter(|cost| cost.is_valid())?;
            Some(Label { total: K::plus(entry.total, cost)?, moves: entry.moves })
        };
        let is_covered = |index: u32| match (P::BASIS, &self.entries[index as usize]) {
            (Basis::Moves, entry) => entry.moves <= origin.moves,
            _ if self.terms.ties == Ties::Pareto => false,
            (Basis::Landing, entry) if self.terms.direction == Direction::Forward => {
                entry.label() <= origin.label()
            }
            // Backwards, a move pays for the node that is expanded. Nothing goes on from an obstacle.
            (Basis::Landing, entry) => {
                !costs.is_open(cells[1])
                    || paid(entry, cells[1])
                        .zip(paid(origin, cells[0]))
                        .is_some_and(|(theirs, ours)| theirs <= ours)
            }
            _ => false,
        };
        self.terms.rides_in_steps || self.marks.get(node).is_some_and(is_covered)
    }

    /// Looks into a move that gives no total, or whose routes are to be counted.
    #[cold]
    fn inspect<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &G,
        costs: &P,
        (edge, square): (Edge, f64),
        cost: K,
        total: Option<K::Total>,
    ) -> Result<()> {
        let ends = self.ends(edge).map(|node| graph.cell(node));
        match total {
            Some(total) => cost::check_countable(P::BASIS, ends, cost, K::round(total)),
            None if cost.is_valid() && cost.is_wall() => Ok(()),
            None if cost.is_valid() => push(&mut self.overflowed, edge.node),
            None if self.terms.direction == Direction::Backward && !costs.is_open(ends[0]) => {
                Ok(())
            }
            None => Err(cost::invalid(P::BASIS, ends, P::USES_LENGTH.then_some(square), cost)),
        }
    }

    /// Gives a node an entry and queues it, unless it has one as good.
    #[inline(always)]
    fn relax(
        &mut self,
        entry: Entry<K::Total>,
        estimate: impl FnOnce() -> Estimate<K>,
    ) -> Result<()> {
        let (known, counts_moves) = (self.marks.get(entry.node), self.terms.counts_moves());
        if let Some(index) = known {
            let is_better = match self.terms.ties {
                Ties::Pareto => !self.is_dominated(entry.label(), index),
                _ => entry.beats(&self.entries[index as usize], counts_moves),
            };
            if !is_better {
                return Ok(());
            }
        }
        let Estimate { cost, gap } = estimate();
        let Some(priority) = K::priority(entry.total, cost) else {
            return if cost.is_wall() { Ok(()) } else { push(&mut self.overflowed, entry.node) };
        };
        // The priority of a float is a hair low, so its total is tested too.
        if self.queue.limit.is_some_and(|limit| priority > limit || K::round(entry.total) > limit) {
            self.has_hit_max_cost = true;
            return Ok(());
        }
        let index = match known {
            Some(index) if self.terms.ties != Ties::Pareto => {
                self.entries[index as usize] = entry;
                index
            }
            _ => {
                if known.is_some() {
                    self.chain(known)?;
                }
                self.marks.insert(entry.node)?;
                push(&mut self.entries, entry)?;
                self.entries.len() as u32 - 1
            }
        };
        self.queue.push(priority, if counts_moves { entry.moves } else { gap }, index)
    }

    /// Notes the older entry at the node of the next one.
    #[cold]
    fn chain(&mut self, older: Option<u32>) -> Result<()> {
        let missing = self.entries.len() - self.older.len();
        reserve(&mut self.older, missing + 1)?;
        self.older.extend(std::iter::repeat_n(None, missing).chain([older]));
        Ok(())
    }

    /// Whether it has expanded every node that its sources reach, and none was a goal.
    pub fn is_exhausted(&self) -> bool {
        let has_left_out = self.is_cut_short || self.has_hit_max_cost;
        self.goal.is_none() && !has_left_out && self.overflowed.is_empty() && self.queue.is_empty()
    }

    /// Whether a node may have several entries.
    pub fn has_repeats(&self) -> bool {
        self.terms.ties == Ties::Pareto
    }

    /// Whether no other entry of the same node has a lower label.
    pub fn is_best_of_its_node(&self, index: u32) -> bool {
        let entry = &self.entries[index as usize];
        let older = |&entry: &u32| *self.older.get(entry as usize)?;
        let mut all = std::iter::successors(self.marks.get(entry.node), older);
        all.all(|other| entry.label() <= self.entries[other as usize].label())
    }

    /// Whether a node has a label with no greater total and no more moves. If not, it closes those
    /// of its entries that this label dominates.
    #[inline(never)]
    fn is_dominated(&mut self, label: Label<K::Total>, newest: u32) -> bool {
        let mut next = Some(newest);
        while let Some(index) = next {
            let entry = &mut self.entries[index as usize];
            if entry.total <= label.total && entry.moves <= label.moves {
                return true;
            }
            entry.is_open &= entry.total < label.total || entry.moves < label.moves;
            next = self.older.get(index as usize).copied().flatten();
        }
        false
    }

    /// Queues each open entry once. A rider may improve a label very many times, and the stale
    /// copies must not outgrow the board.
    #[inline(never)]
    fn requeue(&mut self, estimate: &dyn Fn(Node) -> K) -> Result<()> {
        self.queue.clear();
        for (index, entry) in (0..).zip(&self.entries).filter(|(_, entry)| entry.is_open) {
            if let Some(priority) = K::priority(entry.total, estimate(entry.node)) {
                self.queue.push(priority, entry.moves, index)?;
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

/// Wants the moves from one origin that may give a node a better label, whatever they cost.
struct Improving<'a, K: Arithmetic, P> {
    search: &'a BestFirst<K>,
    costs: &'a P,
    origin: Entry<K::Total>,
    keeps_first: bool,
}

impl<C: Copy, K: Arithmetic, P: CostModel<C, Amount = K>> Pruning<C> for Improving<'_, K, P> {
    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        P::USES_LENGTH || matches!(P::BASIS, Basis::Moves) && self.search.terms.prefers_short_moves
    }

    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        let BestFirst { marks, entries, earlier, terms, .. } = self.search;
        if self.keeps_first {
            return !marks.first(*earlier).contains(node);
        }
        // A node with no label is compared with some other, which spares a branch.
        let index = marks.index(node) as usize;
        let other = &entries[index.min(entries.len() - 1)];
        let is_higher = match P::BASIS {
            Basis::Moves => other.moves > self.origin.moves + u32::from(!P::USES_LENGTH),
            _ => {
                (K::round(other.total) >= K::round(self.origin.total))
                    | (terms.ties == Ties::Pareto)
            }
        };
        is_higher | (index >= entries.len())
    }

    #[inline(always)]
    fn covers(&self, node: Node, cells: [C; 2]) -> bool {
        self.search.covers(self.costs, &self.origin, node, cells)
    }
}
