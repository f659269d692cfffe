//! What moves cost, and the errors of costs that will not do.

use super::amount::Arithmetic;
use super::graph::marks::{Arrival, Node};
use super::graph::{Frame, Graph};
use super::tolls::Fetch;
use super::{Side, Spot};
use crate::error::{Error, ErrorKind, Result};

/// Some moves to be priced.
#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    /// That of the mesh, if the nodes are on one.
    pub frame: Option<&'a Frame>,
    /// From behind, a move leads from one of the `landings` to its origin.
    pub side: Side,
    pub origins: &'a [Arrival],
    pub landings: &'a [Arrival],
    /// Empty unless the tariff uses them.
    pub lengths: &'a [f64],
}

impl Moves<'_> {
    /// Where a move begins and ends, and its length.
    #[inline(always)]
    pub fn get(&self, index: usize) -> ([Spot; 2], f64) {
        let Arrival { node, from } = self.landings[index];
        let origin: Node = self.origins[from as usize].node;
        let (from, to) = if self.side == Side::Ahead { (origin, node) } else { (node, origin) };
        let length = self.lengths.get(index).copied().unwrap_or(0.0);
        ([Spot::of(from, self.frame), Spot::of(to, self.frame)], length)
    }
}

/// Appends the costs of some moves to a list.
type Pricer<'a, K> = dyn FnMut(Moves<'_>, &mut Vec<K>) + 'a;

/// What moves cost.
pub(crate) struct Tariff<'a, K> {
    pub costs: &'a mut Pricer<'a, K>,
    /// Whether it depends on the landing alone.
    pub is_by_cell: bool,
    /// The same costs as tolls, if they depend on the landing alone and are plain numbers.
    pub tolls: Option<Fetch<'a>>,
    pub uses_length: bool,
    /// The least cost of a move, or of a unit of its length, if that is worth the time of a search
    /// of so many cells.
    pub least: Option<&'a dyn Fn(u64) -> Option<f64>>,
    /// Whether every move costs just its length.
    pub is_length: bool,
    pub max_cost: Option<K>,
}

impl<'a, K: Arithmetic> Tariff<'a, K> {
    /// A tariff of which nothing is known.
    pub fn new(costs: &'a mut Pricer<'a, K>) -> Self {
        Self {
            costs,
            is_by_cell: false,
            tolls: None,
            uses_length: false,
            least: None,
            is_length: false,
            max_cost: None,
        }
    }

    /// Replaces `out` with the costs of some moves, which are valid but may be walls.
    #[inline]
    pub(super) fn price(
        &mut self,
        graph: &Graph<'_>,
        moves: Moves<'_>,
        out: &mut Vec<K>,
    ) -> Result<()> {
        out.clear();
        (self.costs)(moves, out);
        match out.iter().position(|cost| !cost.is_valid()) {
            Some(index) => Err(self.invalid(graph, moves.get(index), out[index])),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn allows(&self, total: K) -> bool {
        self.max_cost.is_none_or(|most| total <= most)
    }

    fn describe(&self, graph: &Graph<'_>, ends: [Spot; 2], cost: K) -> String {
        let [from, to] = ends.map(|end| graph.query.mover.name(end));
        match self.is_by_cell {
            true => format!("the cell {to} costs {cost:?}"),
            false => format!("the move from {from} to {to} costs {cost:?}"),
        }
    }

    #[cold]
    fn invalid(&self, graph: &Graph<'_>, (ends, length): ([Spot; 2], f64), cost: K) -> Error {
        if self.uses_length && length.is_nan() {
            let [from, to] = ends.map(|end| graph.query.mover.name(end));
            let message = format!(
                "the move from {from} to {to} has no known length; use a `Piece`, implement \
                 `Board::as_flat`, or give lengths through `with_move_costs`"
            );
            return Error::new(ErrorKind::Unsupported, message);
        }
        let fits =
            if self.uses_length { ", and fit a float when multiplied by a length" } else { "" };
        let what = self.describe(graph, ends, cost);
        let message = format!("{what}; a cost must be zero or more{fits}");
        Error::new(ErrorKind::InvalidCost, message)
    }

    /// Checks that routes can be counted under the costs of some moves that add to a total.
    pub(super) fn check_countable(
        &self,
        graph: &Graph<'_>,
        moves: Moves<'_>,
        costs: &[K],
        total: K,
    ) -> Result<()> {
        let is_countable = |cost: K| {
            cost.is_wall()
                || (cost > K::nothing()
                    && cost.is_whole()
                    && total.plus(cost).is_none_or(K::is_whole))
        };
        match costs.iter().position(|&cost| !is_countable(cost)) {
            Some(index) => Err(self.uncountable(graph, moves.get(index).0, costs[index])),
            None => Ok(()),
        }
    }

    #[cold]
    fn uncountable(&self, graph: &Graph<'_>, ends: [Spot; 2], cost: K) -> Error {
        let reason = match cost > K::nothing() {
            true => {
                "sums of fractions and of huge floats are rounded, so equal routes cannot be told"
            }
            false => "free moves can make endless routes",
        };
        let message = format!(
            "{}, but to count or list routes, costs must be whole and above zero: {reason}",
            self.describe(graph, ends, cost)
        );
        Error::new(ErrorKind::InvalidCost, message)
    }
}
