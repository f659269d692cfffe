//! Shortest routes on bitboards.

use std::sync::Arc;

use fearless_simd::Level;

use super::beam::TileBounds;
use super::bfs::TileBfs;
use super::kernel::Kernels;
use super::trail::Trail;
use crate::board::bitmap::Tile;
use crate::board::{Grid, Shape};
use crate::engine::bidirectional::{Frontiers, meet};
use crate::engine::query::{Direction, Found, Limits};
use crate::engine::routes::Tracer;
use crate::error::{Result, reserve};
use crate::point::Point3;

/// What traces a route back through the layers of the search in each direction.
pub(super) type Tracers = [Arc<Tracer>; 2];

/// A search in each direction, and the layers that they have kept.
#[derive(Debug)]
pub(crate) struct Bitboards {
    pub searches: [TileBfs; 2],
    pub(super) trails: [Trail; 2],
    /// The memory for the planes of a [flood](Self::flood).
    pub(super) planes: Vec<Tile>,
}

impl Default for Bitboards {
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl Bitboards {
    pub fn new(level: Level) -> Self {
        let (trails, planes) = Default::default();
        Self { searches: [TileBfs::new(level), TileBfs::new(level)], trails, planes }
    }

    /// Bidirectional BFS between some starts and some other cells. With tracers it gives a route.
    #[inline]
    pub fn meet(
        &mut self,
        board: (&Grid, Shape),
        piece: (&Kernels, Option<&Tracers>),
        ends: [&[Point3]; 2],
        limits: Limits,
    ) -> Result<Option<Found<Point3>>> {
        self.meet_within(board, piece, ends, limits, None)
    }

    #[inline(never)]
    pub(super) fn meet_within(
        &mut self,
        (grid, shape): (&Grid, Shape),
        (kernels, tracers): (&Kernels, Option<&Tracers>),
        ends: [&[Point3]; 2],
        limits: Limits,
        bounds: Option<TileBounds<'_>>,
    ) -> Result<Option<Found<Point3>>> {
        for side in [0, 1] {
            self.searches[side].start(grid, &kernels.both[side], ends[side])?;
            self.trails[side].clear();
        }
        let (budget, keeps_layers) = (limits.visits(), tracers.is_some());
        let mut pair = Pair { bitboards: self, grid, kernels, budget, keeps_layers, bounds };
        let Some(distance) = meet(&mut pair, limits.max_moves)? else { return Ok(None) };
        let Some(tracers) = tracers else { return Ok(Some(Found::bare(distance))) };

        // The deeper search picks one of the cells where they meet, of those nearest the straight line.
        let first = usize::from(self.searches[1].depth() > self.searches[0].depth());
        let beeline = |at, ends: &[Point3]| {
            let squares = ends.iter().take(8).map(|&end| shape.square_between(at, end));
            if tracers[0].wants_few_turns() {
                0.0
            } else {
                squares.fold(f64::INFINITY, f64::min).sqrt()
            }
        };
        let width = tracers[first].beam_width(self.searches[first].depth());
        let mut middles: Vec<(f64, Point3, f64)> = Vec::with_capacity(width + 1);
        self.searches[0].for_each_common_cell(&self.searches[1], |at| {
            let (at, behind) = (at.lifted(), beeline(at.lifted(), ends[1 - first]));
            let whole = behind + beeline(at, ends[first]);
            let place = middles.partition_point(|it| (it.0, it.1) < (whole, at));
            if place < width {
                middles.insert(place, (whole, at, behind));
                middles.truncate(width);
            }
        });
        let (middles, mut route) =
            (Vec::from_iter(middles.iter().map(|it| (it.2, it.1))), Vec::new());
        reserve(&mut route, distance as usize + 1)?;
        self.trace(first, (grid, shape), &tracers[first], (&middles, ends[first]), &mut route)?;
        route.reverse();
        let (second, middle) = (1 - first, (0.0, route.pop().expect("a route has a cell")));
        self.trace(second, (grid, shape), &tracers[second], (&[middle], ends[second]), &mut route)?;
        if first == 1 {
            route.reverse();
        }
        Ok(Some(Found { distance, route }))
    }

    /// A route to the nearest cell that passes a test.
    #[inline]
    pub fn nearest(
        &mut self,
        (grid, shape): (&Grid, Shape),
        (kernels, tracer): (&Kernels, &Tracer),
        starts: &[Point3],
        limits: Limits,
        is_goal: impl Fn(Point3) -> bool,
    ) -> Result<Option<Found<Point3>>> {
        let (bfs, trail, kernel) = (&mut self.searches[0], &mut self.trails[0], &kernels.both[0]);
        bfs.start(grid, kernel, starts)?;
        trail.clear();
        let mut found = None;
        let goal = loop {
            bfs.for_each_cell(
                #[inline(always)]
                |at| {
                    if found.is_none() && is_goal(at.lifted()) {
                        found = Some(at.lifted());
                    }
                },
            );
            if let Some(goal) = found {
                break goal;
            }
            trail.push(bfs.layer())?;
            if bfs.depth() == limits.max_moves || !bfs.step(grid, kernel) {
                return Ok(None);
            }
            bfs.charge(limits.visits(), None)?;
        };
        let mut route = Vec::new();
        self.trace(0, (grid, shape), tracer, (&[(0.0, goal)], starts), &mut route)?;
        route.reverse();
        Ok(Some(Found { distance: route.len() as u64 - 1, route }))
    }

    /// Appends the way from one of some cells of a search's frontier to one of its sources.
    #[inline(never)]
    pub(super) fn trace(
        &mut self,
        side: usize,
        (grid, shape): (&Grid, Shape),
        tracer: &Tracer,
        (cells, sources): (&[(f64, Point3)], &[Point3]),
        route: &mut Vec<Point3>,
    ) -> Result<()> {
        let (bfs, trail) = (&self.searches[side], &mut self.trails[side]);
        trail.push(bfs.layer())?;
        reserve(route, bfs.depth() as usize + 1)?;
        tracer.trace(
            (shape, &mut trail.on(grid)),
            (cells, bfs.depth()),
            sources.iter().copied(),
            route,
            usize::MAX,
        );
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let parts =
            self.searches.iter().map(TileBfs::bytes).chain(self.trails.iter().map(Trail::bytes));
        parts.sum::<usize>() + self.planes.capacity() * size_of::<Tile>()
    }
}

struct Pair<'a> {
    bitboards: &'a mut Bitboards,
    grid: &'a Grid,
    kernels: &'a Kernels,
    budget: u64,
    keeps_layers: bool,
    bounds: Option<TileBounds<'a>>,
}

impl Frontiers for Pair<'_> {
    #[inline]
    fn width(&self, direction: Direction) -> Option<usize> {
        Some(self.bitboards.searches[direction as usize].layer().tiles.len())
    }

    #[inline]
    fn step(&mut self, direction: Direction) -> Result<bool> {
        let Bitboards { searches: [forward, backward], trails, .. } = &mut *self.bitboards;
        let (bfs, other) =
            if direction == Direction::Forward { (forward, backward) } else { (backward, forward) };
        if let Some(bounds) = &self.bounds {
            let depth = bfs.depth();
            bfs.retain(|corner| bounds.includes(direction as usize, depth, corner));
        }
        if self.keeps_layers {
            trails[direction as usize].push(bfs.layer())?;
        }
        if bfs.step_towards(self.grid, &self.kernels.both[direction as usize], Some(other)) {
            return Ok(true);
        }
        bfs.charge(self.budget, Some(other)).map(|()| false)
    }
}
