//! Relaxation: each edge offers its node a label, and the node takes it if it has none as good.
//!
//! Many offers fail, and which is hard to predict. So a loop with no branch first sifts the edges of
//! a batch, unless they have [claimed](super::Terms::claims) their nodes. A second loop makes and
//! queues the entries. It leaves anything unusual to [`BestFirst::offer`].

use std::hint::select_unpredictable;

use num_traits::Zero;

use super::keys::Packing;
use super::queue::Queue;
use super::{BestFirst, Entry, Label, Ties};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::{self, Basis, CostModel};
use crate::engine::graph::{Edge, Edges, Graph, Node};
use crate::engine::heuristic::{Estimate, Heuristic, NoHeuristic};
use crate::engine::query::Direction;
use crate::error::{Result, push, reserve};

impl<K: Arithmetic> BestFirst<K> {
    /// Relaxes the edges of a batch.
    #[inline(always)]
    pub(super) fn relax<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        (graph, costs): (&G, &P),
        (heuristic, is_goal): (&impl Heuristic<G::Cell, K>, &impl Fn(G::Cell) -> bool),
        claims: bool,
        edges: &mut Edges,
    ) -> Result<()> {
        let has_keys = self.terms.has_keys;
        if has_keys && graph.len() > self.keys.by_node.len() {
            self.add_nodes(graph.len(), claims, edges)?;
        }
        if self.terms.ties == Ties::All {
            self.check_countable((graph, costs), edges)?;
        }
        if has_keys && !claims {
            self.sift(graph, costs, edges)?;
        }
        let mut at = 0;
        while at < edges.len() {
            let (Self { entries, queue, prices, .. }, rest) = (&mut *self, (&*edges, at));
            macro_rules! add_entries {
                ($prices:expr) => {
                    match heuristic.is_none() {
                        true => {
                            add_entries(graph, $prices, &NoHeuristic, is_goal, rest, entries, queue)
                        }
                        false => {
                            add_entries(graph, $prices, heuristic, is_goal, rest, entries, queue)
                        }
                    }
                };
            }
            if const { P::BASIS.is_by_landing() } && claims {
                at = add_entries!(&ByLanding(costs));
            } else if has_keys {
                at = add_entries!(&prices[..]);
            }
            if at < edges.len() {
                self.relax_one(
                    (graph, costs),
                    (heuristic, is_goal),
                    has_keys && !claims,
                    edges,
                    at,
                )?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Relaxes the edge in some place, whatever it takes. `is_sifted` says that its price is known.
    #[inline(never)]
    fn relax_one<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        model @ (graph, _): (&G, &P),
        (heuristic, is_goal): (&impl Heuristic<G::Cell, K>, &impl Fn(G::Cell) -> bool),
        is_sifted: bool,
        edges: &Edges,
        at: usize,
    ) -> Result<()> {
        let (edge, square) = edges.get(at);
        let origin = self.entries[edge.from as usize];
        let price = match is_sifted {
            true => Some(self.prices[at]),
            false => price(model, self.terms.direction, [origin.node, edge.node], square)?,
        };
        let is_wanted = |&price: &K| {
            let entry = K::plus(origin.total, price).map(|it| Entry::after(edge, it, origin.moves));
            self.terms.has_keys || entry.is_none_or(|it| self.by_node.wants(&self.entries, &it))
        };
        let Some(price) = price.filter(is_wanted) else { return Ok(()) };
        // A claim has set the key even if the total overflows, so it must be cleared later.
        if self.terms.has_keys && !is_sifted && K::plus(origin.total, price).is_none() {
            self.keys.note_dropped(edge.node)?;
        }
        let cell = graph.cell(edge.node);
        self.offer(edge, price, heuristic.estimate(edge.node, cell), is_goal(cell))
    }

    /// Keeps the edges that give their nodes a better key, and writes down their prices.
    #[inline(never)]
    fn sift<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &G,
        costs: &P,
        edges: &mut Edges,
    ) -> Result<()> {
        let mut prices = std::mem::take(&mut self.prices);
        if prices.len() < edges.len() {
            prices = longer(prices, edges.len())?;
        }
        let (entries, keys) = (&self.entries[..], &mut self.keys.by_node[..]);
        let (direction, packing) = (self.terms.direction, Packing::of::<_, P>(self.terms.ties));
        let slots = &mut prices[..];
        edges.try_retain(
            false,
            #[inline(always)]
            |edge, square, place| {
                let origin = &entries[edge.from as usize];
                let ends = [origin.node, edge.node];
                let price = price((graph, costs), direction, ends, square)?;
                let Some(price) = price else { return Ok(false) };
                slots[place] = price;
                // An overflow is noted later.
                let Some(total) = K::plus(origin.total, price) else { return Ok(true) };
                let Some(key) = packing.key::<K>(Label { total, moves: origin.moves + 1 }) else {
                    self.left_out.for_keys = true;
                    return Ok(false);
                };
                let best = &mut keys[edge.node as usize];
                let is_better = key > *best;
                *best = select_unpredictable(is_better, key, *best);
                Ok(is_better)
            },
        )?;
        self.prices = prices;
        Ok(())
    }

    /// Makes the entry for an edge that improves on its node, unless that is past a limit.
    #[inline(never)]
    pub(super) fn offer(
        &mut self,
        edge: Edge,
        price: K,
        estimate: Estimate<K>,
        is_goal: bool,
    ) -> Result<()> {
        let origin = self.entries[edge.from as usize];
        let total = K::plus(origin.total, price);
        let Some(total) = total else { return self.note_overflow(edge.node, origin.total, price) };
        let entry = Entry::after(edge, total, origin.moves);
        let priority = K::priority(total, estimate.cost);
        let Some(priority) = priority.filter(|&it| !self.queue.is_past_limit(it, total)) else {
            if self.terms.has_keys {
                self.keys.note_dropped(edge.node)?;
            }
            if priority.is_none() {
                return self.note_overflow(edge.node, total, estimate.cost);
            }
            self.left_out.for_cost = true;
            return Ok(());
        };
        if !self.terms.has_keys {
            self.by_node.add(edge.node)?;
        }
        let index = self.entries.len();
        push(&mut self.entries, entry)?;
        if is_goal {
            self.note_goal(index);
            return Ok(());
        }
        self.queue.calibrate(price);
        self.queue.push(&mut self.entries, index, priority, estimate.gap)
    }

    /// Makes room for the nodes that a graph has just numbered, and has the edges claim those.
    #[cold]
    fn add_nodes(&mut self, nodes: usize, claims: bool, edges: &mut Edges) -> Result<()> {
        let (known, Self { entries, keys, .. }) = (self.keys.by_node.len(), self);
        keys.grow(nodes)?;
        edges.try_retain(true, |Edge { node, from }, _, _| {
            if !claims || (node as usize) < known {
                return Ok(true);
            }
            let key = keys.packing.key::<K>(entries[from as usize].label());
            let (key, best) = (key.unwrap_or(Zero::zero()), &mut keys.by_node[node as usize]);
            Ok(key > std::mem::replace(best, key.max(*best)))
        })
    }

    /// Refuses any price under which routes cannot be counted.
    #[cold]
    fn check_countable<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &self,
        model: (&G, &P),
        edges: &Edges,
    ) -> Result<()> {
        edges.iter().try_for_each(|(edge, square)| {
            let origin = &self.entries[edge.from as usize];
            let ends = [origin.node, edge.node];
            let price = price(model, Direction::Forward, ends, square)?;
            match price.zip(price.and_then(|price| K::plus(origin.total, price))) {
                Some((price, total)) => {
                    let cells = ends.map(|node| model.0.cell(node));
                    cost::check_countable(P::BASIS, cells, price, K::round(total))
                }
                None => Ok(()),
            }
        })
    }
}

/// Gives the price of an edge, from its place in a batch, its landing and the square of its length.
trait Prices<C, K> {
    fn of(&self, at: usize, landing: C, square: f64) -> K;
}

impl<C, K: Copy> Prices<C, K> for [K] {
    #[inline(always)]
    fn of(&self, at: usize, _: C, _: f64) -> K {
        self[at]
    }
}

struct ByLanding<'a, P>(&'a P);

impl<C: Copy, P: CostModel<C>> Prices<C, P::Amount> for ByLanding<'_, P> {
    #[inline(always)]
    fn of(&self, _: usize, landing: C, square: f64) -> P::Amount {
        self.0.cost(landing, landing, square)
    }
}

/// Makes and queues the entries for the edges from some place on, which have set the keys of their
/// nodes. It stops at the first that takes more than that, and returns its place.
#[inline(never)]
fn add_entries<G: Graph, K: Arithmetic>(
    graph: &G,
    prices: &(impl Prices<G::Cell, K> + ?Sized),
    heuristic: &impl Heuristic<G::Cell, K>,
    is_goal: &impl Fn(G::Cell) -> bool,
    (edges, first): (&Edges, usize),
    entries: &mut Vec<Entry<K::Total>>,
    queue: &mut Queue<K>,
) -> usize {
    for at in first..edges.len() {
        let (edge, square) = edges.get(at);
        let (origin, cell) = (&entries[edge.from as usize], graph.cell(edge.node));
        let price = prices.of(at, cell, square);
        let total = K::plus(origin.total, price).filter(|_| price.is_valid() && !is_goal(cell));
        let Some(total) = total else { return at };
        let mut entry = Entry::after(edge, total, origin.moves);
        let priority = K::priority(total, heuristic.estimate(edge.node, cell).cost);
        let slot = priority.and_then(|priority| queue.slot(priority));
        let Some(slot) = slot.filter(|_| entries.len() != entries.capacity()) else { return at };
        let index = entries.len() as u32;
        entry.next = queue.link(entries, index, slot, None);
        entries.push(entry);
    }
    edges.len()
}

/// The cost of the edge from a node that is expanded to another; `None` if it is no move.
#[inline(always)]
fn price<G: Graph, P: CostModel<G::Cell>>(
    model @ (graph, costs): (&G, &P),
    direction: Direction,
    ends: [Node; 2],
    square: f64,
) -> Result<Option<P::Amount>> {
    let [from, to] = direction.order(ends);
    // The origin's cell is worked out only for costs that read it.
    let landing = graph.cell(to);
    let origin = if P::BASIS == Basis::Move { graph.cell(from) } else { landing };
    let price = costs.cost(origin, landing, square);
    if price.is_valid() {
        Ok(Some(price))
    } else {
        refuse(model, direction, [from, to], square, price).map(|()| None)
    }
}

/// The error for an invalid price. A field to goals also prices the moves from obstacles, and there
/// it is none.
#[cold]
fn refuse<G: Graph, P: CostModel<G::Cell>>(
    (graph, costs): (&G, &P),
    direction: Direction,
    ends: [Node; 2],
    square: f64,
    price: P::Amount,
) -> Result<()> {
    let ends = ends.map(|node| graph.cell(node));
    if direction == Direction::Backward && !costs.is_open(ends[0]) {
        return Ok(());
    }
    Err(cost::invalid(P::BASIS, ends, P::USES_LENGTH.then_some(square), price))
}

#[cold]
fn longer<K: Arithmetic>(mut prices: Vec<K>, len: usize) -> Result<Vec<K>> {
    let more = len - prices.len();
    reserve(&mut prices, more)?;
    prices.resize(prices.capacity(), K::nothing());
    Ok(prices)
}
