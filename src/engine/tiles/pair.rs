//! The distance between two ends, in up to three tries, the cheapest first.
//!
//! 1. The empty plane's shortest route is laid along the straight line. If it is free, it is the answer.
//! 2. A beam, a flood of the few tiles nearest the goal, finds some route. If that is as short as
//!    the plane's, it is the answer.
//! 3. Floods from both ends look for a shorter one, within the fence that its length sets.

use fearless_simd::Level;

use super::fence::Fence;
use super::flood::Flood;
use super::kernel::Kernel;
use super::trail::Trail;
use crate::board::{Board, Grid};
use crate::engine::plane::{Fuel, Hull, Solver, Straight, Vector};
use crate::engine::{Found, Limits};
use crate::error::Result;
use crate::piece::Leap;
use crate::point::Point;

/// Ends this many moves apart, or fewer, are flooded sooner than guided.
const NEAR: u64 = 12;
/// The tiles that the beam keeps.
const BEAM_WIDTH: usize = 3;
/// With more work than this, the plane's distance is not worth having.
const PLANE_FUEL: u64 = 6000;

/// The goals must be open, and none of them a start.
#[derive(Clone, Copy)]
pub(crate) struct PairQuery<'a> {
    pub grid: &'a Grid,
    /// Forwards and backwards.
    pub kernels: &'a [Kernel; 2],
    /// The hull of the forward kernel's leaps in their order; with rides, of its steps.
    pub hull: &'a Hull,
    /// The starts and the goals.
    pub ends: [&'a [Point]; 2],
    pub limits: Limits,
    pub wants_route: bool,
}

/// The memory of the tile engine.
#[derive(Debug)]
pub(crate) struct Pair {
    pub floods: [Flood; 2],
    trails: [Trail; 2],
    solver: Solver,
    straight: Straight,
    ranks: Vec<(i64, u32)>,
}

impl Pair {
    pub fn new(level: Level) -> Self {
        Self {
            floods: [Flood::new(level), Flood::new(level)],
            trails: Default::default(),
            solver: Solver::default(),
            straight: Straight::default(),
            ranks: Vec::new(),
        }
    }

    pub fn meet(&mut self, query: PairQuery<'_>) -> Result<Option<Found<Point>>> {
        let PairQuery { grid, kernels, hull, ends, limits, wants_route } = query;
        let [&[start], &[goal]] = ends else { return self.flood_both(query, 0, None) };
        let offset = Vector::between(start, goal);
        if !kernels[0].rides.is_empty() && !hull.admits(offset) {
            return Ok(None);
        }
        // Nothing bounds the progress of a ride.
        if !kernels[0].rides.is_empty() || hull.may_cover(offset, NEAR) {
            return self.flood_both(query, 0, None);
        }
        let amounts = match self.solver.solve(hull, offset, &mut Fuel(PLANE_FUEL)) {
            Ok(Some(amounts)) => amounts,
            Ok(None) => return Ok(None),
            Err(_) => return self.flood_both(query, 0, None),
        };
        let at_least = amounts.iter().sum::<u128>() as u64;
        if at_least > limits.max_moves {
            return Ok(None);
        }
        let is_free = |from: Point, leap: usize| {
            let Leap { offset, via, .. } = &kernels[0].leaps()[leap];
            grid.is_open(from + *offset) && via.iter().all(|&leg| grid.is_open(from + leg))
        };
        if at_least < limits.budget
            && let Some(found) = self.straight.walk(hull, amounts, start, is_free, wants_route)?
        {
            return Ok(Some(found));
        }
        // A budget counts the cells of one search, so with one there is no beam.
        let mut found = None;
        if limits.budget == u64::MAX {
            found = self.beam(query, start, goal, limits.max_moves.min(2 * at_least + 16))?;
        }
        let max_moves = found.as_ref().map_or(limits.max_moves, |found| found.distance - 1);
        if max_moves < at_least {
            return Ok(found);
        }
        let fence = (max_moves != u64::MAX).then(|| Fence::new(hull, start, goal, max_moves));
        let query = PairQuery { limits: Limits { max_moves, ..limits }, ..query };
        Ok(self.flood_both(query, at_least, fence)?.or(found))
    }

    /// Some route of at most `max_moves`, if the beam happens on one.
    fn beam(
        &mut self,
        PairQuery { grid, kernels, wants_route, .. }: PairQuery<'_>,
        start: Point,
        goal: Point,
        max_moves: u64,
    ) -> Result<Option<Found<Point>>> {
        let (flood, trail) = (&mut self.floods[0], &mut self.trails[0]);
        flood.plant(grid, &kernels[0], [start])?;
        trail.clear();
        while !flood.holds(goal) {
            if flood.is_waking() && flood.layer().tiles.len() > BEAM_WIDTH {
                let rank = |tile| {
                    let Point { row, col } = grid.tiling().corner(tile) + (8, 8) - goal;
                    (row.saturating_mul(row).saturating_add(col.saturating_mul(col)), tile)
                };
                self.ranks.clear();
                self.ranks.extend(flood.layer().tiles.iter().copied().map(rank));
                let cut = *self.ranks.select_nth_unstable(BEAM_WIDTH).1;
                flood.retain(|tile| rank(tile) < cut);
            }
            if wants_route {
                trail.push(flood.layer())?;
            }
            if flood.depth() == max_moves || !flood.grow(grid, &kernels[0]) {
                return Ok(None);
            }
        }
        let mut route = Vec::new();
        if wants_route {
            route.reserve(flood.depth() as usize + 1);
            route.push(goal);
            trail.push(flood.layer())?;
            trail.trace(grid, &kernels[0], goal, &mut route);
            route.reverse();
        }
        Ok(Some(Found { distance: flood.depth(), route }))
    }

    /// The shortest route, by growing whichever side has the smaller frontier.
    fn flood_both(
        &mut self,
        PairQuery { grid, kernels, ends, limits, wants_route, .. }: PairQuery<'_>,
        at_least: u64,
        mut fence: Option<Fence>,
    ) -> Result<Option<Found<Point>>> {
        for side in [0, 1] {
            self.floods[side].plant(grid, &kernels[side], ends[side].iter().copied())?;
            self.trails[side].clear();
        }
        for distance in 1..=limits.max_moves {
            let [ahead, behind] = &mut self.floods;
            // The first step is forwards, because no reverse move leads to a blocked start.
            let side =
                usize::from(distance > 1 && behind.layer().tiles.len() < ahead.layer().tiles.len());
            let (flood, other) = if side == 0 { (ahead, behind) } else { (behind, ahead) };
            if let Some(fence) = fence.as_mut().filter(|_| flood.is_waking()) {
                fence.prune(side, flood, grid.tiling());
            }
            if wants_route {
                self.trails[side].push(flood.layer())?;
            }
            if !flood.grow(grid, &kernels[side]) {
                break;
            }
            if distance >= at_least
                && let Some(middle) = flood.meets(other)
            {
                let mut route = Vec::new();
                if wants_route {
                    route.reserve(distance as usize + 1);
                    route.push(middle);
                    for (trail, flood) in self.trails.iter_mut().zip(&self.floods) {
                        trail.push(flood.layer())?;
                    }
                    self.trails[0].trace(grid, &kernels[0], middle, &mut route);
                    route.reverse();
                    self.trails[1].trace(grid, &kernels[1], middle, &mut route);
                }
                return Ok(Some(Found { distance, route }));
            }
            flood.charge(limits.budget, Some(other))?;
        }
        Ok(None)
    }
}
