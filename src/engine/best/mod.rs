//! Best-first search on a graph: Dijkstra's algorithm, or A* where there is a bound.
//!
//! Nodes of equal rank are left together, so the graph is asked once for a whole batch. Where a move
//! costs what its landing does, the first way to a node is the cheapest, and it is never looked at
//! again. Under a limit on moves a dearer but shorter way still counts, so a node may be left more
//! than once; that slower kind of search starts only when the limit is met.

mod queue;

use self::queue::{Entry, Queue, Radix};
use super::amount::{Arithmetic, Totals};
use super::graph::marks::{Arrival, Arrivals, FINAL, Node, seen};
use super::graph::{Cell, Graph, Sieve};
use super::record::{self, Labels, Record};
use super::{Side, Tariff};
use crate::error::{Error, ErrorKind, Result, reserve};

/// The node has a label, which may yet fall.
const LABELLED: u8 = seen(Side::Ahead);

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Cost,
    Route,
    Field,
    /// Every node no dearer than the goal, in order. Costs must be whole and above zero.
    Routes,
}

/// A lower bound on the cost from a cell to the goals, which changes by at most the cost of a move,
/// and perhaps a way to break ties; `None` if no route passes there.
pub(super) type Bound<'a, C, K> = &'a dyn Fn(C) -> Option<(K, Option<i64>)>;

pub(super) struct Terms<'a, 'b, C, K> {
    pub tariff: &'a mut Tariff<'b, C, K>,
    pub side: Side,
    pub want: Want,
    pub bound: Option<Bound<'a, C, K>>,
    /// Whether the bound breaks ties, and else whether the fewest moves must.
    pub bound_breaks_ties: bool,
    pub counts_moves: bool,
    /// Whether nodes may be left more than once.
    pub is_limited: bool,
}

pub(super) enum Outcome<K> {
    /// The cheapest goal, if any is within the limits, and the greatest total.
    Done { goal: Option<Node>, total: K, totals: Totals<K> },
    /// Only a search that `is_limited` can go on.
    MetTheLimit,
}

/// The memory of a search.
#[derive(Debug, Default)]
pub(crate) struct Best {
    radix: Radix,
    batch: Vec<Entry>,
    origins: Vec<Arrival>,
    landings: Arrivals,
    pub(super) labels: Labels,
    /// The final nodes, while they are few or all are wanted, and the number of all.
    pub(super) order: Vec<Node>,
    count: usize,
    /// Under a limit on moves: every arrival taken, and by node the fewest moves of any.
    trail: Vec<(Node, u32)>,
    fewest: Labels,
}

impl Best {
    /// Searches a graph that has just been reset.
    pub(super) fn run<C: Cell, K: Arithmetic>(
        &mut self,
        graph: &mut Graph<'_, C>,
        terms: Terms<'_, '_, C, K>,
    ) -> Result<Outcome<K>> {
        let mut radix = std::mem::take(&mut self.radix);
        let queue = if K::IS_KEYED && !terms.bound_breaks_ties {
            radix.clear();
            Queue::Radix(&mut radix)
        } else {
            Queue::Heap(Default::default())
        };
        graph.weigh(if K::IS_KEYED && size_of::<K>() <= 4 { 9 } else { 13 });
        self.order.clear();
        self.trail.clear();
        self.count = 0;
        let is_plain = terms.bound.is_none() && !terms.is_limited && terms.want != Want::Routes;
        let claims = is_plain && terms.tariff.is_by_cell;
        let most_listed = if terms.want == Want::Field { graph.len() / Record::SPARSE } else { 0 };
        let most_listed = if terms.want == Want::Routes { usize::MAX } else { most_listed };
        let (totals, overflows) = Default::default();
        let greatest = K::nothing();
        let run = Run {
            best: self,
            graph,
            terms,
            queue,
            claims,
            most_listed,
            totals,
            greatest,
            overflows,
        };
        let outcome = run.run();
        self.radix = radix;
        outcome
    }

    /// The nodes from a final one back to its root.
    pub(super) fn trace(&self, node: Node) -> impl Iterator<Item = Node> {
        record::trace(node, |node| Some(self.labels.links[node as usize]), &self.trail)
    }

    /// The final nodes of the last search for a field.
    pub(super) fn record<C: Cell>(&mut self, graph: &Graph<'_, C>) -> Result<Record> {
        let (trail, labels) = (std::mem::take(&mut self.trail), &mut self.labels);
        if self.order.len() == self.count {
            let entry = |&node: &Node| (node, labels.get(node), labels.links[node as usize]);
            return Record::new([self.count, graph.len()], self.order.iter().map(entry), trail);
        }
        labels.links.truncate(graph.len());
        for (link, mark) in labels.links.iter_mut().zip(&graph.marks.bytes) {
            // Writing to every link would map the pages that the search never touched.
            if *link != 0 && mark & FINAL == 0 {
                *link = 0;
            }
        }
        Ok(Record::dense(std::mem::take(labels), trail))
    }
}

struct Run<'a, 'b, 'c, 'd, C, K> {
    best: &'a mut Best,
    graph: &'a mut Graph<'b, C>,
    terms: Terms<'c, 'd, C, K>,
    queue: Queue<'a, K>,
    /// Whether the first way to a node is the cheapest.
    claims: bool,
    most_listed: usize,
    totals: Totals<K>,
    greatest: K,
    /// The nodes to which some total did not fit.
    overflows: Vec<Node>,
}

impl<C: Cell, K: Arithmetic> Run<'_, '_, '_, '_, C, K> {
    fn run(mut self) -> Result<Outcome<K>> {
        let (query, side, want) = (self.graph.query, self.terms.side, self.terms.want);
        let mut goal = None;
        if want != Want::Field {
            self.graph.mark_goals(side)?;
        }
        for &root in query.roots(side) {
            let node = self.graph.node(root)?;
            self.best.labels.fit(self.graph.len())?;
            self.graph.marks.set(node, seen(side));
            self.graph.marks.unset(node, if self.claims { 0 } else { LABELLED });
            let link = if self.terms.is_limited { u32::MAX } else { node };
            match (self.claims, side) {
                (true, Side::Behind) => self.arrive_behind(node, link, K::nothing(), 0)?,
                (true, Side::Ahead) => self.queue.push(K::nothing(), None, node, link, 0)?,
                _ => self.offer(node, link, K::nothing(), 0)?,
            }
        }
        let mut batch = std::mem::take(&mut self.best.batch);
        while let Some(rank) = self.queue.pop(&mut batch)? {
            if goal.is_some() && rank > self.greatest {
                break;
            }
            let moves = batch[0].moves;
            self.best.origins.clear();
            for entry in &batch {
                let Some(link) = self.take(entry, rank)? else { continue };
                if want != Want::Field && self.graph.is_goal(entry.node) {
                    goal = goal.or(Some(entry.node));
                    if want != Want::Routes {
                        let total = self.totals.total(self.best.labels.get(entry.node));
                        return Ok(Outcome::Done { goal, total, totals: self.totals });
                    }
                } else {
                    self.best.origins.push(Arrival { node: entry.node, from: link });
                }
            }
            if self.best.count as u64 > query.limits.visits() {
                return Err(Error::budget_spent(query.limits.visits()));
            } else if self.best.origins.is_empty() {
                continue;
            } else if u64::from(moves) < query.limits.max_moves {
                self.leave(rank, moves + u32::from(self.terms.counts_moves))?;
            } else if !self.terms.is_limited {
                return Ok(Outcome::MetTheLimit);
            }
        }
        self.best.batch = batch;
        // An overflow beside a cheaper way is harmless. Any other may hide a cell, or the route.
        if goal.is_none() && self.overflows.iter().any(|&node| !self.graph.marks.has(node, FINAL)) {
            let message =
                "the cost of a route overflows its type; use a wider type or smaller costs";
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        Ok(Outcome::Done { goal, total: self.greatest, totals: self.totals })
    }

    /// Takes an entry from the queue, and gives the link to it if its node is to be left.
    #[inline]
    fn take(&mut self, &Entry { node, link, moves, .. }: &Entry, rank: K) -> Result<Option<u32>> {
        if self.claims && self.terms.side == Side::Behind {
            return Ok(Some(node));
        }
        let is_new = self.graph.marks.set(node, FINAL);
        let Best { labels, trail, fewest, .. } = &mut *self.best;
        if self.terms.is_limited {
            fewest.fit(self.graph.len())?;
            if !is_new && u64::from(moves) >= fewest.get(node) {
                return Ok(None);
            }
            let here = u32::try_from(trail.len() + 1).map_err(|_| Error::out_of_memory())? - 1;
            fewest.set(node, moves.into()).and(reserve(trail, 1))?;
            trail.push((node, link.min(here)));
            is_new.then(|| self.settle(node, here, rank)).transpose()?;
            return Ok(Some(here));
        } else if !is_new {
            return Ok(None);
        }
        let total =
            if self.terms.bound.is_some() { self.totals.total(labels.get(node)) } else { rank };
        self.settle(node, link, total).map(|()| Some(node))
    }

    #[inline]
    fn settle(&mut self, node: Node, link: u32, total: K) -> Result<()> {
        let best = &mut *self.best;
        best.labels.set(node, self.totals.label(total)?)?;
        best.labels.links[node as usize] = link + 1;
        if best.count < self.most_listed {
            reserve(&mut best.order, 1)?;
            best.order.push(node);
        }
        (best.count, self.greatest) = (best.count + 1, total);
        Ok(())
    }

    /// Takes the moves from the origins, which all have one rank.
    #[inline]
    fn leave(&mut self, rank: K, moves: u32) -> Result<()> {
        let Terms { side, want, is_limited, .. } = self.terms;
        let (origins, mut landings) =
            (std::mem::take(&mut self.best.origins), std::mem::take(&mut self.best.landings));
        if self.claims {
            self.graph.claim(side, &origins, &mut landings, 0)?;
        } else {
            let skip = if is_limited || want == Want::Routes { 0 } else { FINAL };
            let sieve = Sieve { skip, cover: None, wants_squares: self.terms.tariff.uses_length };
            self.graph.list(side, &origins, sieve, &mut landings)?;
        }
        self.best.labels.fit(self.graph.len())?;
        if self.claims {
            for &Arrival { node, from } in landings.items() {
                let link = origins[from as usize].from;
                if side == Side::Behind {
                    self.arrive_behind(node, link, rank, moves)?;
                } else if let Some(total) = self.pay(rank, [self.graph.cell(node); 2], 0.0, node)? {
                    self.queue.push(total, None, node, link, moves)?;
                }
            }
        } else {
            let mut last: Option<(u32, C, K)> = None;
            for (&Arrival { node, from }, &square) in landings.items().iter().zip(&landings.squares)
            {
                let origin = origins[from as usize];
                let (_, here, total) = match last {
                    Some(last @ (known, ..)) if known == from => last,
                    _ => {
                        let label = || self.totals.total(self.best.labels.get(origin.node));
                        let total = if self.terms.bound.is_some() { label() } else { rank };
                        *last.insert((from, self.graph.cell(origin.node), total))
                    }
                };
                let there = self.graph.cell(node);
                let ends = if side == Side::Ahead { [here, there] } else { [there, here] };
                if let Some(total) = self.pay(total, ends, square, node)? {
                    self.offer(node, origin.from, total, moves)?;
                }
            }
        }
        (self.best.origins, self.best.landings) = (origins, landings);
        Ok(())
    }

    /// Backwards, a node's total is known once it is reached, and it waits under that plus its own
    /// cost, which every way through it pays.
    fn arrive_behind(&mut self, node: Node, link: u32, total: K, moves: u32) -> Result<()> {
        if self.graph.marks.set(node, FINAL) {
            self.settle(node, link, total)?;
            let cost = self.terms.tariff.price([self.graph.cell(node); 2], 0.0)?;
            match cost.map(|cost| total.plus(cost)) {
                Some(Some(rank)) if self.terms.tariff.allows(rank) => {
                    self.queue.push(rank, None, node, link, moves)?
                }
                Some(None) if self.terms.tariff.max_cost.is_none() => {
                    let mut beyond = Arrivals::default();
                    self.graph.list_one(Side::Behind, node, Sieve::default(), &mut beyond)?;
                    self.overflows.extend(beyond.items().iter().map(|it| it.node));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The total after one more move, if that is possible and within the limit.
    #[inline]
    fn pay(&mut self, total: K, ends: [C; 2], square: f64, node: Node) -> Result<Option<K>> {
        let Some(cost) = self.terms.tariff.price(ends, square)? else { return Ok(None) };
        let sum = total.plus(cost);
        // A start may be free, since no best route comes back to it.
        if self.terms.want == Want::Routes
            && !(cost > K::nothing() && cost.is_whole() && sum.is_none_or(K::is_whole))
            && !self.graph.query.starts.contains(&ends[1])
        {
            return Err(self.terms.tariff.uncountable(ends, cost));
        }
        Ok(self.within_limit(sum, node))
    }

    #[inline]
    fn within_limit(&mut self, sum: Option<K>, node: Node) -> Option<K> {
        if sum.is_none() && self.terms.tariff.max_cost.is_none() {
            self.overflows.push(node);
        }
        sum.filter(|&sum| self.terms.tariff.allows(sum))
    }

    /// Queues a way to a node, unless one as good is known.
    #[inline]
    fn offer(&mut self, node: Node, link: u32, total: K, moves: u32) -> Result<()> {
        let (Best { labels, fewest, .. }, marks) = (&mut *self.best, &mut *self.graph.marks);
        if self.terms.is_limited {
            if marks.has(node, FINAL) && u64::from(moves) >= fewest.get(node) {
                return Ok(());
            }
        } else {
            if !marks.set(node, LABELLED) {
                let known = self.totals.total(labels.get(node));
                let breaks_ties = self.terms.counts_moves && !self.terms.bound_breaks_ties;
                if total > known || (total == known && !breaks_ties) {
                    return Ok(());
                }
            }
            labels.set(node, self.totals.label(total)?)?;
        }
        let Some(bound) = self.terms.bound else {
            return self.queue.push(total, None, node, link, moves);
        };
        let Some((rest, tie)) = bound(self.graph.cell(node)) else { return Ok(()) };
        let rank = self.within_limit(total.plus(rest), node);
        rank.map_or(Ok(()), |rank| self.queue.push(rank, tie, node, link, moves))
    }
}
