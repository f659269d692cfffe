//! One entry at a time, for [plain](CostModel::IS_PLAIN) costs.
//!
//! Where little is in its way, A* follows a single line of entries, so there is no batch to gain from.
//! Each move is then relaxed as soon as the graph has found it.

use num_traits::Zero;

use super::keys::Packing;
use super::rays::Rays;
use super::{BestFirst, Entry, Label};
use crate::engine::amount::Arithmetic;
use crate::engine::cost::{Basis, CostModel};
use crate::engine::graph::{Edge, Edges, Graph, Node, Origin, Pruning};
use crate::engine::heuristic::Heuristic;
use crate::error::{Result, push};

impl<K: Arithmetic> BestFirst<K> {
    /// Expands the first entry of a list, and puts the rest back in the queue. No edge is listed, so
    /// the list for those is `unused`.
    #[inline(always)]
    pub(super) fn dive<G: Graph, P: CostModel<G::Cell, Amount = K>>(
        &mut self,
        graph: &mut G,
        costs: &P,
        (heuristic, is_goal): (&impl Heuristic<G::Cell, K>, &impl Fn(G::Cell) -> bool),
        index: u32,
        unused: &mut Edges,
    ) -> Result<()> {
        let entry @ Entry { node, next, .. } = self.entries[index as usize];
        self.queue.put_back(next);
        let key = key::<K>(entry.label());
        if key != self.keys.by_node[node as usize] || key <= self.goal_key {
            return Ok(());
        } else if u64::from(entry.moves) >= self.terms.limits.max_moves {
            self.left_out.for_moves = true;
            return Ok(());
        }
        self.expanded += 1;
        let parent = self.entries.get(entry.parent as usize).map_or(0, |parent| parent.node);
        let origin = Origin { node, cell: graph.cell(node), index, parent };
        let (direction, label) = (self.terms.direction, entry.label());
        let least = match P::BASIS {
            Basis::Moves => K::plus(label.total, K::from_moves(1)).unwrap_or(label.total),
            _ => label.total,
        };
        let best = self::key::<K>(Label { total: least, ..label });
        let eager = &mut Eager {
            search: self,
            costs,
            heuristic,
            is_goal,
            cell: origin.cell,
            index,
            label,
            best,
        };
        graph.successors(origin, direction, eager, unused)
    }
}

#[inline(always)]
fn key<K: Arithmetic>(label: Label<K::Total>) -> K::Key {
    Packing::default().key::<K>(label).unwrap_or(Zero::zero())
}

/// Relaxes the moves from one origin.
struct Eager<'a, C, K: Arithmetic, P, H, F> {
    search: &'a mut BestFirst<K>,
    costs: &'a P,
    heuristic: &'a H,
    is_goal: &'a F,
    /// The origin's.
    cell: C,
    index: u32,
    label: Label<K::Total>,
    /// No move from there gives a better key.
    best: K::Key,
}

impl<C: Copy, K: Arithmetic, P, H, F> Pruning<C> for Eager<'_, C, K, P, H, F>
where
    P: CostModel<C, Amount = K>,
    H: Heuristic<C, K>,
    F: Fn(C) -> bool,
{
    const IS_EAGER: bool = true;

    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        P::USES_LENGTH || self.heuristic.needs_lengths()
    }

    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        self.search.keys.by_node.get(node as usize).is_none_or(|&key| key < self.best)
    }

    #[inline(always)]
    fn follow(&mut self, node: Node, cell: C, square: Option<f64>) -> Result<()> {
        let (search, edge) = (&mut *self.search, Edge { node, from: self.index });
        let price = self.costs.cost(self.cell, cell, square.unwrap_or(f64::NAN));
        let Some(total) = K::plus(self.label.total, price) else {
            return search.note_overflow(node, self.label.total, price);
        };
        let mut entry = Entry::after(edge, total, self.label.moves);
        let is_even = P::BASIS == Basis::Moves && !P::USES_LENGTH;
        let key = if is_even { self.best } else { key::<K>(entry.label()) };
        let best = search.keys.of(node)?;
        if key <= *best {
            return Ok(());
        }
        *best = key;
        let estimate = self.heuristic.estimate_after(node, [self.cell, cell], square);
        let is_goal = (self.is_goal)(cell);
        let BestFirst { entries, queue, .. } = search;
        match K::priority(total, estimate.cost).and_then(|priority| queue.slot(priority)) {
            Some(slot) if !is_goal => {
                let index = entries.len() as u32;
                entry.next = queue.link(entries, index, slot, Some(estimate.gap));
                push(entries, entry)
            }
            _ => search.offer(edge, price, estimate, is_goal),
        }
    }

    #[inline]
    fn covers(&self, node: Node, cells: [C; 2]) -> bool {
        let rays = Rays { terms: &self.search.terms, costs: self.costs, origin: self.label };
        rays.is_covered(cells, || {
            let key = self.search.keys.by_node.get(node as usize).filter(|key| !key.is_zero())?;
            Packing::default().label::<K>(*key)
        })
    }
}
