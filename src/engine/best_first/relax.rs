//! Relaxation: each edge offers its node a label, and the node takes it if it has none as good.
//!
//! A cost is mostly read from a large array, and many offers fail. So the edges of a batch go through
//! up to three short loops: one prices them, so that its cache misses overlap; one drops those that
//! are too dear, with no branch; and one labels and queues the nodes of the rest.

use std::hint::select_unpredictable;

use super::{BestFirst, Entry, Terms, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::{self, Basis, CostModel};
use crate::engine::graph::{Edge, Edges, Graph, Node};
use crate::engine::heuristic::{Estimate, Heuristic};
use crate::engine::query::Direction;
use crate::error::{Result, reserve};

/// Fewer edges than this are not worth sifting.
const FEW: usize = 6;

type EntryOf<K> = Entry<<K as Arithmetic>::Total>;

impl<K: Arithmetic> BestFirst<K> {
    /// Relaxes the edges of a batch. `prices` is room for their costs.
    #[inline(always)]
    pub(super) fn relax_all<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &G,
        (costs, heuristic): (&P, &impl Heuristic<G::Cell, K>),
        edges: &mut Edges,
        prices: &mut Vec<K>,
        keeps_first: bool,
    ) -> Result<()> {
        self.make_room(edges.len(), graph.len())?;
        let estimate = inlined(
            #[inline(always)]
            |node| {
                heuristic.estimate(
                    node,
                    #[inline(always)]
                    || graph.cell(node),
                )
            },
        );
        if const { P::IS_PLAIN } {
            return self.relax_plain((graph, costs), edges, &estimate);
        }
        if prices.len() < edges.len() {
            grow(prices, edges.len())?;
        }
        let prices = &mut prices[..edges.len()];
        let are_valid =
            price_all((graph, costs), (&self.entries, self.terms.direction), edges, prices);
        if !are_valid || self.terms.ties == Ties::All {
            self.inspect(graph, costs, edges, prices)?;
        }
        self.queue.calibrate(prices.iter().copied());
        let edges = edges.as_mut_slice();
        if !are_valid || self.has_repeats() {
            return self.relax_with_care(edges, prices, &estimate);
        }
        let len =
            if keeps_first || edges.len() < FEW { edges.len() } else { self.sift(edges, prices) };
        if heuristic.is_none() {
            self.relax_each(&edges[..len], prices, &Estimate::none_at)
        } else {
            self.relax_each(&edges[..len], prices, &estimate)
        }
    }

    /// Costs that are [plain](CostModel::IS_PLAIN) need only the last loop.
    #[inline(always)]
    fn relax_plain<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        model: (&G, &P),
        edges: &Edges,
        estimate: &impl Fn(Node) -> Estimate<K>,
    ) -> Result<()> {
        let Terms { direction, prefers_short_moves, .. } = self.terms;
        self.queue
            .calibrate(edges.iter().map(|edge| price(model, (&self.entries, direction), edge)));
        for (edge, square) in edges.iter() {
            let price = price(model, (&self.entries, direction), (edge, square));
            self.offer::<false>(
                edge,
                price,
                #[inline(always)]
                || {
                    let estimate = estimate(edge.node);
                    if P::BASIS == Basis::Moves && prefers_short_moves {
                        estimate.after(square)
                    } else {
                        estimate
                    }
                },
            )?;
        }
        Ok(())
    }

    /// Makes sure that so many edges can be relaxed with no allocation, in a graph of so many nodes.
    #[inline(always)]
    pub(super) fn make_room(&mut self, edges: usize, nodes: usize) -> Result<()> {
        reserve(&mut self.entries, edges)?;
        self.queue.reserve(edges)?;
        self.marks.fit(nodes)
    }

    /// Moves to the front the edges that do not lead to a node with a lower total, and counts them.
    #[inline(never)]
    fn sift(&self, edges: &mut [Edge], prices: &mut [K]) -> usize {
        let (entries, prices, mut len) = (&self.entries[..], &mut prices[..edges.len()], 0);
        for at in 0..edges.len() {
            let (edge, price) = (edges[at], prices[at]);
            let index = self.marks.index(edge.node) as usize;
            let is_new = index >= entries.len();
            let theirs = K::round(entries[select_unpredictable(is_new, 0, index)].total);
            let ours = K::priority(entries[edge.from as usize].total, price);
            (edges[len], prices[len]) = (edge, price);
            len += usize::from(is_new | ours.is_none_or(|ours| ours <= theirs));
        }
        len
    }

    /// Relaxes edges whose prices are valid. With no heuristic, it is compiled once for each type
    /// of cost.
    #[inline(never)]
    fn relax_each(
        &mut self,
        edges: &[Edge],
        prices: &[K],
        estimate: &impl Fn(Node) -> Estimate<K>,
    ) -> Result<()> {
        for (&edge, &price) in edges.iter().zip(prices) {
            self.offer::<false>(
                edge,
                price,
                #[inline(always)]
                || estimate(edge.node),
            )?;
        }
        Ok(())
    }

    /// The same, where a price may be invalid, or a node may keep several labels.
    #[inline(never)]
    fn relax_with_care(
        &mut self,
        edges: &[Edge],
        prices: &[K],
        estimate: &dyn Fn(Node) -> Estimate<K>,
    ) -> Result<()> {
        for (&edge, &price) in edges.iter().zip(prices).filter(|(_, price)| price.is_valid()) {
            self.offer::<true>(edge, price, || estimate(edge.node))?;
        }
        Ok(())
    }

    /// Relaxes one edge.
    #[inline(always)]
    fn offer<const MAY_REPEAT: bool>(
        &mut self,
        edge: Edge,
        price: K,
        estimate: impl FnOnce() -> Estimate<K>,
    ) -> Result<()> {
        let Entry { total, moves, .. } = self.entries[edge.from as usize];
        match K::plus(total, price) {
            Some(total) => self.relax::<MAY_REPEAT>(Entry::after(edge, total, moves), estimate),
            None => self.note_overflow(edge.node, total, price),
        }
    }

    /// Refuses a price that is invalid, or under which routes cannot be counted if they are to be.
    #[cold]
    fn inspect<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &self,
        graph: &G,
        costs: &P,
        edges: &Edges,
        prices: &[K],
    ) -> Result<()> {
        let direction = self.terms.direction;
        edges.iter().zip(prices).try_for_each(|((edge, square), &price)| {
            let origin = &self.entries[edge.from as usize];
            let ends = direction.order([origin.node, edge.node]).map(|node| graph.cell(node));
            if price.is_valid() {
                let total = K::plus(origin.total, price).filter(|_| self.terms.ties == Ties::All);
                total
                    .map_or(Ok(()), |it| cost::check_countable(P::BASIS, ends, price, K::round(it)))
            } else if direction == Direction::Backward && !costs.is_open(ends[0]) {
                Ok(())
            } else {
                Err(cost::invalid(P::BASIS, ends, P::USES_LENGTH.then_some(square), price))
            }
        })
    }

    /// Gives a node an entry and queues it, unless it has one as good. There must be room for it.
    /// Unless it `MAY_REPEAT`, the ties must not be [`Ties::Pareto`].
    #[inline(always)]
    pub(super) fn relax<const MAY_REPEAT: bool>(
        &mut self,
        entry: Entry<K::Total>,
        estimate: impl FnOnce() -> Estimate<K>,
    ) -> Result<()> {
        let (known, len) = (self.marks.index(entry.node), self.entries.len() as u32);
        let repeats = MAY_REPEAT && self.has_repeats();
        if known < len {
            let is_better = match repeats {
                true => !self.is_dominated(entry.label(), known),
                false => entry.beats(&self.entries[known as usize], self.terms.counts_moves()),
            };
            if !is_better {
                return Ok(());
            }
        }
        let Estimate { cost, gap } = estimate();
        let Some(priority) = K::priority(entry.total, cost) else {
            return self.note_overflow(entry.node, entry.total, cost);
        };
        // The priority of a float is a hair low, so its total is tested too.
        if self.queue.limit.is_some_and(|limit| priority > limit || K::round(entry.total) > limit) {
            self.has_hit_max_cost = true;
            return Ok(());
        }
        let index = if known < len && !repeats {
            self.entries[known as usize] = entry;
            known
        } else {
            if known < len {
                self.chain(known)?;
            }
            self.marks.insert(entry.node);
            self.entries.push(entry);
            len
        };
        self.queue.push(priority, [entry.moves, gap], index);
        Ok(())
    }
}

/// Writes down the price of each edge, and says whether all are valid.
#[inline(never)]
fn price_all<G: Graph, P: CostModel<G::Cell>>(
    model: (&G, &P),
    search: (&[EntryOf<P::Amount>], Direction),
    edges: &Edges,
    prices: &mut [P::Amount],
) -> bool {
    let mut are_valid = true;
    for (edge, slot) in edges.iter().zip(prices) {
        *slot = price(model, search, edge);
        are_valid &= slot.is_valid();
    }
    are_valid
}

#[inline(always)]
fn price<G: Graph, P: CostModel<G::Cell>>(
    (graph, costs): (&G, &P),
    (entries, direction): (&[EntryOf<P::Amount>], Direction),
    (edge, square): (Edge, f64),
) -> P::Amount {
    let expanded = entries.get(edge.from as usize).map_or(0, |entry| entry.node);
    let [from, to] = direction.order([expanded, edge.node]);
    costs.cost_of(|| graph.cell(from), || graph.cell(to), square)
}

#[cold]
fn grow<K: Arithmetic>(prices: &mut Vec<K>, len: usize) -> Result<()> {
    reserve(prices, len - prices.len())?;
    prices.resize(prices.capacity(), K::nothing());
    Ok(())
}

/// Only a closure that is an argument may have an attribute.
#[inline(always)]
fn inlined<T, F: Fn(Node) -> T>(closure: F) -> F {
    closure
}
