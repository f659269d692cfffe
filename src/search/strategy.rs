//! The one place that chooses an engine. Each fast one may decline; the queue takes any job.

use std::hash::Hash;
use std::sync::OnceLock;

use fearless_simd::Level;
use itertools::iproduct;

use super::ends::member_of;
use super::plan::Plan;
use crate::board::{Board, Grid, Ground, Indexer, Layout};
use crate::engine::Chart;
use crate::engine::cheapest::Cheapest;
use crate::engine::components::{self, Components};
use crate::engine::guided::Guided;
use crate::engine::plane::Vector;
use crate::engine::queue::{self, Tree};
use crate::engine::shortest::Shortest;
use crate::engine::sweep::{self, Sweep};
use crate::engine::tiles::{Kernel, Pair, PairQuery, Tiny};
use crate::engine::wave::{Store, Wave};
use crate::engine::{Found, Query};
use crate::error::Result;
use crate::piece::MoveSet;
use crate::point::Point;

/// With more starts and goals than this, a bound for each costs more than it saves.
const FEW_ENDS: usize = 32;

/// Which way a flood follows the piece's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// The plan for one piece, and the memory of every engine.
pub(super) struct Engines<C> {
    plan: OnceLock<Option<Plan>>,
    /// The starts and the goals, on the plane.
    points: [Vec<Point>; 2],
    tiles: Pair,
    trees: [Tree<C>; 2],
    sweeps: [Sweep<C>; 2],
    guided: Guided<C>,
    pub cheapest: Cheapest<C>,
}

impl<C> Default for Engines<C> {
    /// With the widest vectors that this processor has.
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl<C> Engines<C> {
    pub fn new(level: Level) -> Self {
        Self {
            plan: OnceLock::new(),
            points: Default::default(),
            tiles: Pair::new(level),
            trees: Default::default(),
            sweeps: Default::default(),
            guided: Guided::default(),
            cheapest: Cheapest::default(),
        }
    }
}

/// A flat board with a piece that is known as data.
struct Planned<'a, C> {
    plan: &'a Plan,
    ground: Ground<'a>,
    chart: Chart<C>,
}

impl<'a, C: Copy> Planned<'a, C> {
    #[inline]
    fn new<B: Board<Cell = C>>(
        plan: &'a OnceLock<Option<Plan>>,
        board: &'a B,
        piece: &impl MoveSet<B>,
    ) -> Option<Self> {
        board.as_flat()?;
        let flat @ Layout { ground, chart, shape, .. } = board.engine_layout()?;
        let chart = Chart(chart, shape);
        Some(Self { plan: plan.get_or_init(|| Plan::new(&flat, piece)).as_ref()?, ground, chart })
    }

    #[inline]
    fn tiles(&self) -> Option<(&'a Grid, &'a [Kernel; 2])> {
        let Ground::Grid(grid) = self.ground else { return None };
        if self.chart.1.hex.is_some_and(|hex| hex != crate::HexLayout::Axial) {
            return None;
        }
        Some((grid, self.plan.kernels.as_ref()?))
    }

    fn offset(&self, from: C, to: C) -> Vector {
        Vector::between(self.chart.point(from), self.chart.point(to))
    }

    fn is_hopeless(&self, starts: &[C], goals: &[C]) -> bool {
        starts.len().min(goals.len()) <= FEW_ENDS
            && !iproduct!(starts, goals)
                .any(|(&from, &to)| self.plan.hull.admits(self.offset(from, to)))
    }
}

impl<C: Copy + Eq + Hash> Engines<C> {
    /// The distance between the ends, and perhaps a route. Each goal must be open or a start.
    #[inline]
    pub fn meet<B: Board<Cell = C>, M: MoveSet<B>>(
        &mut self,
        query: &Query<'_, B, M>,
        wants_route: bool,
    ) -> Result<Option<Found<C>>> {
        let &Query { board, piece, starts, goals, limits } = query;
        if starts.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        let is_goal = member_of(goals);
        if let Some(&start) = starts.iter().find(|&&start| is_goal(start)) {
            return Ok(Some(Found {
                distance: 0,
                route: Vec::from_iter(wants_route.then_some(start)),
            }));
        }
        let Some(planned) = Planned::new(&self.plan, board, piece) else {
            return self.search(query, wants_route);
        };
        let Planned { plan, ground, chart } = planned;
        if let Some((grid, kernels)) = planned.tiles() {
            for (points, cells) in self.points.iter_mut().zip([starts, goals]) {
                points.clear();
                points.extend(cells.iter().map(|&cell| chart.point(cell)));
                points.iter().try_for_each(|&point| grid.check(point))?;
            }
            let ends = self.points.each_ref().map(Vec::as_slice);
            let is_tiny = Tiny::fits(grid) && !wants_route && limits.budget >= 64;
            if let Some(tiny) = plan.tiny.as_ref().filter(|_| is_tiny) {
                let distance = tiny.distance(grid, ends).filter(|&moves| moves <= limits.max_moves);
                return Ok(distance.map(|distance| Found { distance, route: Vec::new() }));
            }
            let query = PairQuery { grid, kernels, hull: &plan.hull, ends, limits, wants_route };
            return Ok(self.tiles.meet(query)?.map(|found| found.map(|at| chart.cell(at))));
        }
        if planned.is_hopeless(starts, goals) {
            return Ok(None);
        }
        let has_few_ends = starts.len() + goals.len() <= FEW_ENDS;
        match ground {
            _ if board.dense().is_some() || !plan.bounds_moves => self.search(query, wants_route),
            Ground::Sparse(sparse) if *sparse == crate::Sparse::endless() => {
                self.guided.compute(query, chart, &plan.hull, wants_route)
            }
            _ if has_few_ends => self.guided.meet(query, chart, &plan.hull, wants_route),
            _ => self.search(query, wants_route),
        }
    }

    /// The engines that take any board and piece.
    fn search<B: Board<Cell = C>, M: MoveSet<B>>(
        &mut self,
        query: &Query<'_, B, M>,
        wants_route: bool,
    ) -> Result<Option<Found<C>>> {
        match query.board.dense() {
            Some(dense) if !wants_route && query.limits.budget == u64::MAX => {
                let distance = sweep::distance(&mut self.sweeps, query, &dense)?;
                Ok(distance.map(|distance| Found { distance, route: Vec::new() }))
            }
            _ => queue::meet(&mut self.trees, query, wants_route),
        }
    }

    /// The flood of a board by a piece, in whichever engine holds it. `piece` moves in `direction`.
    pub fn wave<'a, B: Board<Cell = C>, M: MoveSet<B>, N: MoveSet<B>>(
        &'a mut self,
        query: &Query<'a, B, M>,
        direction: Direction,
        piece: &'a N,
    ) -> Wave<'a, B, N> {
        let planned = Planned::new(&self.plan, query.board, query.piece);
        let store = match planned.and_then(|planned| Some((planned.tiles()?, planned.chart))) {
            Some(((grid, kernels), chart)) => {
                let kernel = &kernels[direction as usize];
                Store::Tiles { flood: &mut self.tiles.floods[0], grid, kernel, chart }
            }
            None => Store::Queue { tree: &mut self.trees[0], board: query.board, piece },
        };
        Wave { store, limits: query.limits }
    }

    /// Whether floods run on tiles, which need no reverse moves from the piece.
    pub fn has_tiles<B: Board<Cell = C>, M: MoveSet<B>>(&self, query: &Query<'_, B, M>) -> bool {
        Planned::new(&self.plan, query.board, query.piece).is_some_and(|it| it.tiles().is_some())
    }

    /// Whether every goal is off the piece's lattice or behind it, whatever the obstacles.
    pub fn is_hopeless<B: Board<Cell = C>, M: MoveSet<B>>(&self, query: &Query<'_, B, M>) -> bool {
        let planned = Planned::new(&self.plan, query.board, query.piece);
        planned.is_some_and(|planned| planned.is_hopeless(query.starts, query.goals))
    }

    /// All the shortest routes between the ends.
    pub fn shortest<B: Board<Cell = C>, M: MoveSet<B>>(
        &mut self,
        query: &Query<'_, B, M>,
    ) -> Result<Shortest<C>> {
        let Some(Found { distance, .. }) = self.meet(query, false)? else {
            return Ok(Shortest::none());
        };
        let planned = Planned::new(&self.plan, query.board, query.piece)
            .filter(|planned| planned.plan.bounds_moves && query.goals.len() <= FEW_ENDS);
        let may_arrive = |cell, moves| {
            planned.as_ref().is_none_or(|planned| {
                let is_near =
                    |&goal| planned.plan.hull.may_cover(planned.offset(cell, goal), moves);
                query.goals.iter().any(is_near)
            })
        };
        Shortest::new(&mut self.trees[0], query, distance, may_arrive)
    }

    /// The groups of mutually reachable cells.
    pub fn components<B: Board<Cell = C>>(
        &mut self,
        board: &B,
        piece: &impl MoveSet<B>,
        dense: &impl Indexer<C>,
    ) -> Result<Components> {
        if let Some(planned) = Planned::new(&self.plan, board, piece)
            && let Some((grid, [forwards, backwards])) = planned.tiles()
            && forwards.is_same(backwards)
        {
            let flood = &mut self.tiles.floods[0];
            return components::flooded(flood, grid, forwards, planned.chart, dense);
        }
        components::strong(board, piece, dense)
    }
}
