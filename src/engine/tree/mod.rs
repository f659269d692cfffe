//! A shortest-path tree: the label of each cell that a search has reached, and the way back. It owns
//! its data, so it outlives the search and the board.

mod rows;

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
pub(super) use rows::Rows;
use rustc_hash::FxBuildHasher;

use super::amount::Arithmetic;
use super::best_first::Label;
use super::query::Direction;
use super::routes::{Layers, Tracer};
use crate::board::{Chart, Indexer, Lookup, RowMajor, Shape};
use crate::error::{Result, push};
use crate::point::Point3;

/// The depth of a dearer way to a cell, which is kept only since other routes pass through it.
const SUPERSEDED: u32 = u32::MAX;

pub(crate) struct Tree<C, K: Arithmetic> {
    slots: Slots<C>,
    /// The numbering of the slots if it is a grid's, and else one of no cells. It spares a call
    /// through `dyn`, which takes longer than the lookup.
    grid: RowMajor,
    /// By slot: 1 + the moves, or 0 for a cell with no route.
    depths: Vec<u32>,
    /// By slot. It is empty in a tree that counts moves.
    totals: Vec<K::Total>,
    parents: Parents<C>,
}

/// Which slot is a cell's.
#[derive(Clone)]
enum Slots<C> {
    /// Its dense index.
    Dense(Arc<dyn Lookup<C>>),
    /// Its place in a list. The table to find that is made when it is first needed.
    Listed(Vec<C>, OnceLock<HashTable<u32>>),
}

#[derive(Clone)]
enum Parents<C> {
    /// By slot: 1 + the parent's slot, or 0. A blocked cell may have a parent, though it has no label.
    Stored(Vec<u32>),
    Traced(Traced<C>),
}

/// What it takes to find a cell's parent among its neighbours.
#[derive(Clone)]
pub(super) struct Traced<C> {
    pub tracer: Arc<Tracer>,
    pub shape: Shape,
    pub chart: Chart<C>,
    pub max_moves: u64,
}

/// The most cells that a tree lists, on a board with a dense index for so many. With more it is better
/// kept in arrays as large as the board. A range is mostly read by listing its cells, and any other
/// field by looking them up.
pub(super) fn most_listed(cells: usize, is_limited: bool) -> usize {
    const SMALL: usize = 1 << 12;
    match is_limited {
        _ if cells >= u32::MAX as usize => usize::MAX,
        true => SMALL.max(cells / 32),
        false if cells <= SMALL => 0,
        false => cells / 32,
    }
}

impl<C: Copy + Eq + Hash, K: Arithmetic> Tree<C, K> {
    /// A tree of moves that stores no parents, from its cells and their depths.
    pub(super) fn listed(cells: Vec<C>, depths: Vec<u32>, traced: Traced<C>) -> Self {
        let (slots, (grid, totals)) = (Slots::Listed(cells, OnceLock::new()), Default::default());
        Self { slots, grid, depths, totals, parents: Parents::Traced(traced) }
    }

    /// The same from the depth at each dense index.
    pub(super) fn dense(dense: impl Indexer<C>, depths: Vec<u32>, traced: Traced<C>) -> Self {
        let (grid, slots) = (RowMajor::of(&dense), Slots::Dense(Arc::new(dense)));
        Self { slots, grid, depths, totals: Vec::new(), parents: Parents::Traced(traced) }
    }

    #[inline(always)]
    fn slot(&self, cell: C) -> Option<usize> {
        self.grid.index_of(cell).or_else(|| self.find(cell))
    }

    #[inline(never)]
    fn find(&self, cell: C) -> Option<usize> {
        let (cells, table) = match &self.slots {
            Slots::Dense(dense) => return dense.look_up(cell),
            Slots::Listed(cells, table) => (cells, table),
        };
        let table = table.get_or_init(|| {
            let (mut table, hash) = (HashTable::with_capacity(cells.len()), hash_in(cells));
            for slot in
                (0..cells.len() as u32).filter(|&slot| self.depths[slot as usize] != SUPERSEDED)
            {
                table.insert_unique(hash(&slot), slot, &hash);
            }
            table
        });
        table
            .find(FxBuildHasher.hash_one(cell), |&slot| cells[slot as usize] == cell)
            .map(|&it| it as usize)
    }

    #[inline]
    fn cell(&self, slot: usize) -> Option<C> {
        match &self.slots {
            Slots::Dense(dense) => dense.cell_at(slot),
            Slots::Listed(cells, _) => cells.get(slot).copied(),
        }
    }

    #[inline]
    fn label_at(&self, slot: usize) -> Option<Label<K::Total>> {
        let moves =
            Some(self.depths.get(slot)?.wrapping_sub(1)).filter(|&it| it < SUPERSEDED - 1)?;
        let counted = || K::from_moves(moves.into()).to_total();
        Some(Label { total: self.totals.get(slot).copied().unwrap_or_else(counted), moves })
    }

    #[inline]
    pub(super) fn label(&self, cell: C) -> Option<Label<K::Total>> {
        self.label_at(self.slot(cell)?)
    }

    /// A cell's distance or cost.
    #[inline(always)]
    pub fn get(&self, cell: C) -> Option<K> {
        // There is no branch on whether it has one, which obstacles would make hard to predict.
        let slot = self.slot(cell)?;
        let moves = self.depths.get(slot)?.wrapping_sub(1);
        let total = self.totals.get(slot).map_or(K::from_moves(moves.into()), |&it| K::round(it));
        (moves < SUPERSEDED - 1).then_some(total)
    }

    /// Every cell that has a label, with its distance or cost and its moves.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (C, K, u32)> {
        (0..self.depths.len()).filter_map(|slot| {
            let Label { total, moves } = self.label_at(slot)?;
            Some((self.cell(slot)?, K::round(total), moves))
        })
    }

    /// The number of slots, which is at least that of the cells that have a label.
    pub(super) fn len(&self) -> usize {
        self.depths.len()
    }

    pub fn greatest(&self) -> K {
        let totals = (0..self.depths.len())
            .filter_map(|slot| self.label_at(slot))
            .map(|it| K::round(it.total));
        totals.fold(K::nothing(), |most, total| if total > most { total } else { most })
    }

    /// A cell and up to so many more, on the way back to one of the `sources`. It is the cell alone
    /// if there is no way on from it. From a blocked cell there may be one, if the search `Backward`.
    pub fn trace(&self, cell: C, most: usize, (sources, direction): (&[C], Direction)) -> Vec<C> {
        let mut route = vec![cell];
        match &self.parents {
            Parents::Stored(parents) => {
                let parent = |&slot: &usize| (parents[slot] as usize).checked_sub(1);
                let slots = std::iter::successors(self.slot(cell), parent).skip(1).take(most);
                route.extend(slots.filter_map(|slot| self.cell(slot)));
            }
            Parents::Traced(traced @ Traced { tracer, shape, chart, max_moves }) => {
                let (mut depths, at) = (Depths { tree: self, traced }, (chart.point)(cell));
                let mut points = vec![at];
                let may_leave = most > 0 && direction == Direction::Backward && shape.contains(at);
                if may_leave && self.label(cell).is_none() {
                    points.extend(tracer.leave(*shape, at, *max_moves, |at| depths.depth(at)));
                }
                let (at, more) = (points[points.len() - 1], most - (points.len() - 1));
                if let Some(depth) = depths.depth(at) {
                    let sources = sources.iter().map(|&it| (chart.point)(it));
                    points.pop();
                    let from = (&[(0.0, at)][..], depth);
                    tracer.trace((*shape, &mut depths), from, sources, &mut points, more);
                }
                route = points.into_iter().map(chart.cell).collect();
            }
        }
        route
    }

    /// Changes a cell's label, and its parent, which must have a label.
    pub(super) fn set(
        &mut self,
        cell: C,
        label: Option<Label<K::Total>>,
        parent: Option<C>,
    ) -> Result<()> {
        let slot = match (self.slot(cell), &mut self.slots) {
            (Some(slot), _) => slot,
            (None, Slots::Listed(cells, table)) if label.is_some() || parent.is_some() => {
                push(cells, cell).and(push(&mut self.depths, 0))?;
                let (slot, hash) = (cells.len() as u32 - 1, hash_in(cells));
                table.get_mut().map(|table| table.insert_unique(hash(&slot), slot, hash));
                self.totals.last().copied().map_or(Ok(()), |any| push(&mut self.totals, any))?;
                if let Parents::Stored(parents) = &mut self.parents {
                    push(parents, 0)?;
                }
                slot as usize
            }
            (None, _) => return Ok(()),
        };
        self.depths[slot] = label.map_or(0, |label| label.moves + 1);
        if let Some((total, label)) = self.totals.get_mut(slot).zip(label) {
            *total = label.total;
        }
        let parent = parent.and_then(|parent| self.slot(parent)).map_or(0, |slot| slot as u32 + 1);
        if let Parents::Stored(parents) = &mut self.parents {
            parents[slot] = parent;
        }
        Ok(())
    }
}

fn hash_in<C: Hash>(cells: &[C]) -> impl Fn(&u32) -> u64 {
    |&slot| FxBuildHasher.hash_one(&cells[slot as usize])
}

impl<C: Clone, K: Arithmetic> Clone for Tree<C, K> {
    fn clone(&self) -> Self {
        let (slots, parents) = (self.slots.clone(), self.parents.clone());
        Self { slots, depths: self.depths.clone(), totals: self.totals.clone(), parents, ..*self }
    }
}

/// A tree's depths, for a route to be traced through.
struct Depths<'a, C, K: Arithmetic> {
    tree: &'a Tree<C, K>,
    traced: &'a Traced<C>,
}

impl<C: Copy + Eq + Hash, K: Arithmetic> Depths<'_, C, K> {
    fn depth(&self, at: Point3) -> Option<u64> {
        self.tree.label((self.traced.chart.cell)(at)).map(|label| label.moves.into())
    }
}

impl<C: Copy + Eq + Hash, K: Arithmetic> Layers for Depths<'_, C, K> {
    fn holds(&mut self, depth: u64, at: Point3) -> bool {
        self.traced.shape.contains(at) && self.depth(at) == Some(depth)
    }

    /// Only a lame leap would ask, and its tree stores parents.
    fn is_open(&self, at: Point3) -> bool {
        self.depth(at).is_some()
    }
}
