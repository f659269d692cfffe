//! Floods, a layer at a time, on whichever engine the plan names.

use itertools::Either::{Left, Right};

use super::amount::{Arithmetic, Totals};
use super::graph::Frame;
use super::plan::{self, Engine, Need};
use super::record::Record;
use super::steps::Ruler;
use super::tiles::{Depths, Flood, Kernel};
use super::tolls::Plot;
use super::{Engines, Query, Side, Spot, Terrain};
use crate::board::{Grid, Ground};
use crate::error::{Error, ErrorKind, Result};

/// A label for each cell that a search reached, and the way back. It owns its data.
#[derive(Clone)]
pub(crate) enum Distances {
    Tiles(Box<Depths>),
    /// With a frame, the nodes are those of a mesh.
    Nodes(Record, Option<Frame>),
    /// Its labels are whole costs.
    Tolls(Plot),
}

impl Distances {
    /// Whether it knows cells by their numbers, and not as points.
    pub fn is_numbered(&self) -> bool {
        matches!(self, Self::Nodes(_, None))
    }

    /// The distance that a label stands for.
    #[inline]
    pub fn total<K: Arithmetic>(&self, label: u64, totals: &Totals<K>) -> K {
        match self {
            Self::Tolls(_) => K::from_float((label as u32).into()),
            _ => totals.total(label),
        }
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> Option<u64> {
        match (self, spot) {
            (Self::Nodes(record, frame), _) => record.get(spot.node(frame.as_ref())?),
            (Self::Tiles(depths), Spot::Point(at)) => depths.get(at),
            (Self::Tolls(plot), Spot::Point(at)) => plot.get(at).map(u64::from),
            (_, Spot::Node(_)) => None,
        }
    }

    /// Up to so many of the cells that follow one that was reached, on the way back to its root.
    pub fn trace(&self, spot: Spot, most: usize, visit: &mut dyn FnMut(Spot)) {
        match (self, spot) {
            (Self::Nodes(record, frame), _) => {
                let nodes = spot.node(frame.as_ref()).into_iter().flat_map(|it| record.trace(it));
                nodes.skip(1).take(most).for_each(|node| visit(Spot::of(node, frame.as_ref())));
            }
            (Self::Tiles(depths), Spot::Point(at)) => {
                depths.trace(at).skip(1).take(most).for_each(|at| visit(Spot::Point(at)));
            }
            (Self::Tolls(plot), Spot::Point(at)) => {
                plot.trace(at).skip(1).take(most).for_each(|at| visit(Spot::Point(at)));
            }
            (_, Spot::Node(_)) => {}
        }
    }

    /// Every cell reached, with its label.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Spot, u64)> {
        match self {
            Self::Tiles(depths) => {
                Left(Left(depths.iter().map(|(at, depth)| (Spot::Point(at.lifted()), depth))))
            }
            Self::Tolls(plot) => {
                Left(Right(plot.iter().map(|(at, cost)| (Spot::Point(at), cost.into()))))
            }
            Self::Nodes(record, frame) => {
                Right(record.iter().map(|(node, label)| (Spot::of(node, frame.as_ref()), label)))
            }
        }
    }
}

pub(super) fn no_reverse() -> Error {
    let message = "a field to a goal needs `MoveSet::reversed` or `Board::dense`; implement one. \
                   A search that carries a state has neither";
    Error::new(ErrorKind::Unsupported, message)
}

impl Engines {
    /// Picks the engine for a query's floods. The same query must be given until they are done.
    pub fn begin_floods(&mut self, query: &Query<'_>) -> Result<()> {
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
        query: &Query<'a>,
        side: Side,
    ) -> Option<(&'a mut Flood, &'a Grid, &'a Kernel)> {
        let (Engine::Tiles, Some(Terrain { ground: Ground::Grid(grid), .. })) =
            (self.flooding, query.terrain)
        else {
            return None;
        };
        Some((
            &mut self.tiles.floods[side as usize],
            grid,
            &self.piece.get()?.kernels()?.0[side as usize],
        ))
    }

    /// Whether a flood can run from the goals. It must be asked before any is planted.
    pub fn can_flood_back(&mut self, query: &Query<'_>) -> Result<bool> {
        Ok(self.flooding == Engine::Tiles || self.nodes.graph(query).find_reverse()?)
    }

    /// Starts a side's flood, with its ends as layer 0.
    pub fn plant(&mut self, query: &Query<'_>, side: Side) -> Result<()> {
        match self.on_tiles(query, side).zip(query.terrain) {
            Some(((flood, grid, kernel), it)) => flood.plant(grid, kernel, it.ends[side as usize]),
            None => self.waves[side as usize].plant(&mut self.nodes.graph(query), side, false),
        }
    }

    /// Moves on to a side's next layer, and says whether there is one within the limit on moves.
    pub fn grow(&mut self, query: &Query<'_>, side: Side) -> Result<bool> {
        let budget = query.limits.visits();
        if self.depth(side) >= query.limits.max_moves {
            return Ok(false);
        } else if let Some((flood, grid, kernel)) = self.on_tiles(query, side) {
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
            _ => self.waves[side as usize].size() as u64,
        }
    }

    /// The cells of the last layer from the starts.
    #[inline]
    pub fn layer(&self) -> impl Iterator<Item = Spot> {
        let frame = match &self.flooding {
            Engine::Tiles => {
                return Left(self.tiles.floods[0].cells().map(|at| Spot::Point(at.lifted())));
            }
            Engine::Mesh(frame) => Some(frame),
            _ => None,
        };
        Right(self.waves[0].nodes().map(move |node| Spot::of(node, frame)))
    }

    /// The number of cells at each distance from the starts.
    pub fn layer_sizes(&mut self, query: &Query<'_>) -> Result<Vec<u64>> {
        self.begin_floods(query)?;
        self.plant(query, Side::Ahead)?;
        let mut sizes = Vec::new();
        while query.starts > 0 && (sizes.is_empty() || self.grow(query, Side::Ahead)?) {
            crate::error::reserve(&mut sizes, 1)?;
            sizes.push(self.size(Side::Ahead));
        }
        Ok(sizes)
    }

    /// The distance from a side's ends to every cell, and the greatest.
    pub fn distances(&mut self, query: &Query<'_>, side: Side) -> Result<(Distances, u64)> {
        self.begin_floods(query)?;
        if side == Side::Behind && !self.can_flood_back(query)? {
            return Err(no_reverse());
        }
        self.plant(query, side)?;
        let (max_moves, budget) = (query.limits.max_moves, query.limits.visits());
        if let Some((flood, grid, kernel)) = self.on_tiles(query, side) {
            let depths = Depths::new(flood, grid, kernel, max_moves, budget)?;
            let depth = depths.depth();
            return Ok((Distances::Tiles(Box::new(depths)), depth));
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
        Ok((Distances::Nodes(record, graph.frame().copied()), depth))
    }
}
