//! Floods, a layer at a time, on whichever engine the plan names.

use itertools::Either;

use super::graph::{Cell, Names};
use super::plan::{self, Engine, Need};
use super::record::Record;
use super::steps::Ruler;
use super::tiles::{Depths, Flood, Kernel};
use super::{Engines, Query, Side, Terrain};
use crate::board::{Chart, Grid, Ground};
use crate::error::{Error, ErrorKind, Result};

/// A label for each cell that a search reached, and the way back. It owns its data.
#[derive(Clone)]
pub(crate) enum Distances<C> {
    Tiles(Box<Depths>, Chart<C>),
    Nodes(Record, Names<C>),
}

impl<C: Copy + Eq + std::hash::Hash> Distances<C> {
    #[inline]
    pub fn get(&self, cell: C) -> Option<u64> {
        match self {
            Self::Tiles(depths, chart) => depths.get((chart.point)(cell)),
            Self::Nodes(record, names) => record.get(names.node(cell)?),
        }
    }

    /// The cells from one that was reached back to its root.
    pub fn trace(&self, cell: C) -> impl Iterator<Item = C> {
        match self {
            Self::Tiles(depths, chart) => {
                Either::Left(depths.trace((chart.point)(cell)).map(chart.cell))
            }
            Self::Nodes(record, names) => Either::Right(
                names
                    .node(cell)
                    .into_iter()
                    .flat_map(|node| record.trace(node))
                    .map(|node| names.cell(node)),
            ),
        }
    }

    /// Every cell reached, with its label.
    pub fn iter(&self) -> impl Iterator<Item = (C, u64)> {
        match self {
            Self::Tiles(depths, chart) => {
                Either::Left(depths.iter().map(|(at, depth)| ((chart.cell)(at.lifted()), depth)))
            }
            Self::Nodes(record, names) => {
                Either::Right(record.iter().map(|(node, label)| (names.cell(node), label)))
            }
        }
    }
}

pub(super) fn no_reverse() -> Error {
    let message = "a field to a goal needs `MoveSet::reversed` or `Board::dense`; implement one. \
                   A search that carries a state has neither";
    Error::new(ErrorKind::Unsupported, message)
}

impl<C: Cell> Engines<C> {
    /// Picks the engine for a query's floods. The same query must be given until they are done.
    pub fn begin_floods(&mut self, query: &Query<'_, C>) -> Result<()> {
        let steps = self.piece.steps(query);
        self.flooding = plan::choose(query, steps, Need::Flood);
        match self.flooding {
            Engine::Tiles => Ok(()),
            Engine::Mesh(frame) => self.nodes.reset(query, steps.map(|steps| (frame, steps))),
            _ => self.nodes.reset(query, None),
        }
    }

    /// A side's flood with its grid and kernel, if the floods are on tiles.
    #[inline]
    fn on_tiles<'a>(
        &'a mut self,
        query: &Query<'a, C>,
        side: Side,
    ) -> Option<(&'a mut Flood, &'a Grid, &'a Kernel, Chart<C>)> {
        let (Engine::Tiles, Some(Terrain { ground: Ground::Grid(grid), chart, .. })) =
            (self.flooding, query.terrain)
        else {
            return None;
        };
        Some((
            &mut self.tiles.floods[side as usize],
            grid,
            &self.piece.get()?.kernels()?.0[side as usize],
            chart,
        ))
    }

    /// Whether a flood can run from the goals. It must be asked before any is planted.
    pub fn can_flood_back(&mut self, query: &Query<'_, C>) -> Result<bool> {
        Ok(self.flooding == Engine::Tiles || self.nodes.graph(query).find_reverse()?)
    }

    /// Starts a side's flood, with its ends as layer 0.
    pub fn plant(&mut self, query: &Query<'_, C>, side: Side) -> Result<()> {
        match self.on_tiles(query, side) {
            Some((flood, grid, kernel, chart)) => flood.plant(
                grid,
                kernel,
                &Vec::from_iter(query.roots(side).iter().map(|&root| (chart.point)(root))),
            ),
            None => self.waves[side as usize].plant(&mut self.nodes.graph(query), side, false),
        }
    }

    /// Moves on to a side's next layer, and says whether there is one within the limit on moves.
    #[inline]
    pub fn grow(&mut self, query: &Query<'_, C>, side: Side) -> Result<bool> {
        let budget = query.limits.visits();
        if self.depth(side) >= query.limits.max_moves {
            return Ok(false);
        } else if let Some((flood, grid, kernel, _)) = self.on_tiles(query, side) {
            return Ok(flood.grow(grid, kernel) && flood.charge(budget, None).map(|()| true)?);
        }
        let wave = &mut self.waves[side as usize];
        let has_grown = wave.grow(&mut self.nodes.graph(query), side, 0)?;
        if has_grown && wave.reached > budget {
            Err(Error::budget_spent(budget))
        } else {
            Ok(has_grown)
        }
    }

    /// The number of times that a side has tried to grow.
    #[inline]
    pub fn depth(&self, side: Side) -> u64 {
        match self.flooding {
            Engine::Tiles => self.tiles.floods[side as usize].depth(),
            _ => self.waves[side as usize].depth,
        }
    }

    /// The number of cells in a side's last layer.
    #[inline]
    pub fn size(&self, side: Side) -> u64 {
        match self.flooding {
            Engine::Tiles => self.tiles.floods[side as usize].size(),
            _ => self.waves[side as usize].layer.items().len() as u64,
        }
    }

    /// The first cell of the last layer from the starts that passes a test.
    pub fn find_in_layer(
        &mut self,
        query: &Query<'_, C>,
        mut test: impl FnMut(C) -> bool,
    ) -> Option<C> {
        if let Some((flood, _, _, chart)) = self.on_tiles(query, Side::Ahead) {
            return flood.cells().map(|at| (chart.cell)(at.lifted())).find(|&cell| test(cell));
        }
        let graph = self.nodes.graph(query);
        self.waves[0].layer.items().iter().map(|it| graph.cell(it.node)).find(|&cell| test(cell))
    }

    /// The number of cells at each distance from the starts.
    pub fn layer_sizes(&mut self, query: &Query<'_, C>) -> Result<Vec<u64>> {
        self.begin_floods(query)?;
        self.plant(query, Side::Ahead)?;
        let mut sizes = Vec::new();
        while !query.starts.is_empty() && (sizes.is_empty() || self.grow(query, Side::Ahead)?) {
            crate::error::reserve(&mut sizes, 1)?;
            sizes.push(self.size(Side::Ahead));
        }
        Ok(sizes)
    }

    /// The distance from a side's ends to every cell, and the greatest.
    pub fn distances(&mut self, query: &Query<'_, C>, side: Side) -> Result<(Distances<C>, u64)> {
        self.begin_floods(query)?;
        if side == Side::Behind && !self.can_flood_back(query)? {
            return Err(no_reverse());
        }
        self.plant(query, side)?;
        let (max_moves, budget) = (query.limits.max_moves, query.limits.visits());
        if let Some((flood, grid, kernel, chart)) = self.on_tiles(query, side) {
            let depths = Depths::new(flood, grid, kernel, max_moves, budget)?;
            let depth = depths.depth();
            return Ok((Distances::Tiles(Box::new(depths), chart), depth));
        }
        self.waves[side as usize].keeps = true;
        let mut depth = 0;
        while self.grow(query, side)? {
            depth += 1;
        }
        let ruler = query.terrain.and(self.piece.get()).map(|steps| steps.ruler);
        let (mut graph, wave) = (self.nodes.graph(query), &mut self.waves[side as usize]);
        wave.keep()?;
        let is_straight = match ruler {
            Some(ruler) => ruler != Ruler::Uneven && (ruler != Ruler::King || graph.is_meshed()),
            None => !wave.is_uneven(&mut graph, side)?,
        };
        if !is_straight {
            wave.straighten(&mut graph, side)?;
        }
        let entries = wave.arrivals().map(|(node, depth, before)| (node, depth, before + 1));
        let record = Record::new([wave.reached as usize, graph.len()], entries, Vec::new())?;
        Ok((Distances::Nodes(record, graph.take_names()), depth))
    }
}
