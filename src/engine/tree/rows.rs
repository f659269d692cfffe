//! The tree of a search that has kept a parent for each node.

use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use super::{Parents, SUPERSEDED, Slots, Traced, Tree, most_listed};
use crate::board::{Board, Indexer, RowMajor};
use crate::engine::amount::Arithmetic;
use crate::engine::best_first::{Entry, Label};
use crate::engine::graph::{Edge, Graph, Node};
use crate::engine::query::Direction;
use crate::error::{Result, collect, push, reserve, zeroed};

/// The nodes that a search has reached, in its own order.
pub(in crate::engine) struct Rows<'a, R, F> {
    /// The tree overwrites each one's node with its slot.
    pub rows: &'a mut [R],
    /// Gives the label of each row in turn, from its index and itself.
    pub label: F,
    pub is_limited: bool,
    pub direction: Direction,
    /// Whether the totals are kept. A tree that counts moves has none.
    pub has_totals: bool,
    /// Whether routes may pass through stale rows. If not, the last row of a node is its best.
    pub has_repeats: bool,
}

pub(in crate::engine) trait Row: Copy {
    fn node(&mut self) -> &mut Node;

    /// The index of the row before. A source is its own parent.
    fn parent(self) -> u32;

    /// Whether its node has a better row.
    #[inline(always)]
    fn is_stale(self) -> bool {
        false
    }
}

impl Row for Edge {
    #[inline(always)]
    fn node(&mut self) -> &mut Node {
        &mut self.node
    }

    #[inline(always)]
    fn parent(self) -> u32 {
        self.from
    }
}

impl<T: Copy> Row for Entry<T> {
    #[inline(always)]
    fn node(&mut self) -> &mut Node {
        &mut self.node
    }

    #[inline(always)]
    fn parent(self) -> u32 {
        self.parent
    }

    #[inline(always)]
    fn is_stale(self) -> bool {
        Entry::is_stale(&self)
    }
}

impl<C: Copy + Eq + Hash, K: Arithmetic> Tree<C, K> {
    /// The tree of a search on a graph. It stores no parents if they can be `traced`.
    #[inline]
    pub(in crate::engine) fn new<B: Board<Cell = C>, G: Graph<Cell = C>, R: Row>(
        board: &B,
        graph: &G,
        rows: Rows<'_, R, impl FnMut(u32, R) -> Label<K::Total>>,
        traced: Option<Traced<C>>,
    ) -> Result<Self> {
        let Rows { rows, label, is_limited, direction, has_totals, has_repeats } = rows;
        let dense = board
            .dense()
            .filter(|it| !has_repeats && rows.len() > most_listed(it.count(), is_limited));
        let mut blocked = Vec::new();
        if direction == Direction::Backward && traced.is_none() {
            for (index, row) in (0..).zip(&mut *rows) {
                if row.parent() != index
                    && !row.is_stale()
                    && !board.is_open(graph.cell(*row.node()))
                {
                    push(&mut blocked, index)?;
                }
            }
        }

        // Each row's node gives way to its slot.
        let grid = dense.as_ref().map(RowMajor::of).unwrap_or_default();
        let (len, slots) = match dense {
            Some(dense) => {
                if !graph.is_dense() {
                    let slot = |node| dense.index(graph.cell(node)).unwrap_or(0) as u32;
                    rows.iter_mut().map(R::node).for_each(|node| *node = slot(*node));
                }
                (dense.count(), Slots::Dense(Arc::new(dense)))
            }
            None => {
                let mut cells = Vec::new();
                reserve(&mut cells, rows.len())?;
                for (slot, node) in (0..).zip(rows.iter_mut().map(R::node)) {
                    cells.push(graph.cell(std::mem::replace(node, slot)));
                }
                (rows.len(), Slots::Listed(cells, OnceLock::new()))
            }
        };
        let (mut depths, mut parents, mut totals) =
            (zeroed(len)?, zeroed(if traced.is_none() { len } else { 0 })?, Vec::new());
        if has_totals {
            totals = collect(std::iter::repeat_n(K::nothing().to_total(), len))?;
        }
        scatter(rows, label, &mut depths, &mut parents, &mut totals);
        blocked.into_iter().for_each(|index| depths[*rows[index as usize].node() as usize] = 0);
        Ok(Self {
            slots,
            grid,
            depths,
            totals,
            parents: traced.map_or(Parents::Stored(parents), Parents::Traced),
        })
    }
}

/// Copies each row to the slot that stands in place of its node.
#[inline(never)]
fn scatter<R: Row, T>(
    rows: &[R],
    mut label: impl FnMut(u32, R) -> Label<T>,
    depths: &mut [u32],
    parents: &mut [u32],
    totals: &mut [T],
) {
    let slot = |mut row: R| *row.node();
    for (index, &row) in (0..).zip(rows) {
        let (here, Label { total, moves }) = (slot(row) as usize, label(index, row));
        depths[here] = if row.is_stale() { SUPERSEDED } else { moves + 1 };
        if let Some(parent) = parents.get_mut(here).filter(|_| row.parent() != index) {
            *parent = slot(rows[row.parent() as usize]) + 1;
        }
        if let Some(slot) = totals.get_mut(here) {
            *slot = total;
        }
    }
}
