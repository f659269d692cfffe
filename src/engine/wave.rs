//! A flood in either engine, behind one face.

use std::hash::Hash;
use std::sync::Arc;

use itertools::Either;

use super::Limits;
use super::queue::{Growth, Tree, Verdict};
use super::tiles::{Depths, Flood, Kernel};
use crate::board::{Board, Grid, Lookup};
use crate::engine::Chart;
use crate::error::Result;
use crate::piece::MoveSet;

/// A view of a flood, whose state stays in the engine's memory between views.
pub(crate) struct Wave<'a, B: Board, M> {
    pub store: Store<'a, B, M>,
    pub limits: Limits,
}

pub(crate) enum Store<'a, B: Board, M> {
    Tiles { flood: &'a mut Flood, grid: &'a Grid, kernel: &'a Kernel, chart: Chart<B::Cell> },
    Queue { tree: &'a mut Tree<B::Cell>, board: &'a B, piece: &'a M },
}

impl<B: Board, M: MoveSet<B>> Wave<'_, B, M> {
    /// Starts over, with these cells as layer 0.
    pub fn plant(&mut self, roots: &[B::Cell]) -> Result<()> {
        match &mut self.store {
            Store::Tiles { flood, grid, kernel, chart } => {
                flood.plant(grid, kernel, roots.iter().map(|&root| chart.point(root)))
            }
            Store::Queue { tree, board, .. } => tree.plant(*board, roots),
        }
    }

    /// Moves on to the next layer, and says whether there is one within the limit on moves.
    pub fn grow(&mut self) -> Result<bool> {
        if self.depth() >= self.limits.max_moves {
            return Ok(false);
        }
        let budget = self.limits.budget;
        match &mut self.store {
            Store::Tiles { flood, grid, kernel, .. } => {
                Ok(flood.grow(grid, kernel) && flood.charge(budget, None).map(|()| true)?)
            }
            Store::Queue { tree, board, piece } => {
                Ok(tree.grow(*board, *piece, budget, |_| Verdict::Keep)? == Growth::Grew)
            }
        }
    }

    pub fn depth(&self) -> u64 {
        match &self.store {
            Store::Tiles { flood, .. } => flood.depth(),
            Store::Queue { tree, .. } => tree.depth(),
        }
    }

    /// The number of cells in the last layer.
    pub fn size(&self) -> u64 {
        match &self.store {
            Store::Tiles { flood, .. } => flood.size(),
            Store::Queue { tree, .. } => tree.frontier().len() as u64,
        }
    }

    /// The cells of the last layer.
    pub fn cells(&self) -> impl Iterator<Item = B::Cell> {
        match &self.store {
            Store::Tiles { flood, chart, .. } => {
                Either::Left(flood.cells().map(|at| chart.cell(at)))
            }
            Store::Queue { tree, .. } => Either::Right(tree.frontier().iter().copied()),
        }
    }

    /// The route from a root to a cell that was reached, if the engine has kept it.
    pub fn route_to(&self, cell: B::Cell) -> Option<Vec<B::Cell>> {
        let Store::Queue { tree, board, .. } = &self.store else { return None };
        let mut route: Vec<_> = tree.trace_from(*board, cell).collect();
        route.reverse();
        Some(route).filter(|route| !route.is_empty())
    }

    /// Floods from some roots to the end, keeping every distance.
    pub fn record(mut self, roots: &[B::Cell]) -> Result<Record<B::Cell>> {
        self.plant(roots)?;
        let Limits { max_moves, budget } = self.limits;
        match self.store {
            Store::Tiles { flood, grid, kernel, chart } => {
                let mut depths = Depths::new(grid, kernel)?;
                depths.push(flood)?;
                while flood.depth() < max_moves && flood.grow(grid, kernel) {
                    flood.charge(budget, None)?;
                    depths.push(flood)?;
                }
                Ok(Record::Tiles(depths, chart))
            }
            Store::Queue { tree, board, piece } => {
                while tree.depth() < max_moves
                    && tree.grow(board, piece, budget, |_| Verdict::Keep)? == Growth::Grew
                {
                }
                Ok(Record::Queue(
                    std::mem::take(tree),
                    board.dense().map(|dense| Arc::new(dense) as _),
                ))
            }
        }
    }
}

/// The distances of a whole flood. It owns its data.
#[derive(Clone)]
pub(crate) enum Record<C> {
    Tiles(Depths, Chart<C>),
    Queue(Tree<C>, Option<Arc<dyn Lookup<C>>>),
}

impl<C: Copy + Eq + Hash> Record<C> {
    #[inline]
    pub fn get(&self, cell: C) -> Option<u64> {
        match self {
            Self::Tiles(depths, chart) => depths.get(chart.point(cell)),
            Self::Queue(tree, dense) => {
                tree.find(dense.as_deref(), cell).map(|at| tree.depth_of(at))
            }
        }
    }

    /// A cell of the layer before, from which the flood reached this one.
    pub fn before(&self, cell: C) -> Option<C> {
        match self {
            Self::Tiles(depths, chart) => depths.before(chart.point(cell)).map(|at| chart.cell(at)),
            Self::Queue(tree, dense) => tree.trace(tree.find(dense.as_deref(), cell)?).nth(1),
        }
    }

    /// Every cell reached, with its distance.
    pub fn iter(&self) -> impl Iterator<Item = (C, u64)> {
        match self {
            Self::Tiles(depths, chart) => {
                Either::Left(depths.iter().map(|(point, depth)| (chart.cell(point), depth)))
            }
            Self::Queue(tree, _) => Either::Right((0..=tree.depth()).flat_map(|depth| {
                tree.cells()[tree.layer(depth)].iter().map(move |&cell| (cell, depth))
            })),
        }
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u64 {
        match self {
            Self::Tiles(depths, _) => depths.depth(),
            Self::Queue(tree, _) => tree.depth(),
        }
    }
}
