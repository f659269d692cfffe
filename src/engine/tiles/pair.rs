//! The distance between two ends, once the empty board's route has turned out not to be free.
//!
//! A *beam*, a flood that keeps only the few tiles nearest the goal, finds some route. If that is
//! as short as the empty board's, it is the answer. Otherwise floods from both ends look for a
//! shorter one, and a [`Fence`] drops the tiles that cannot be on one.

use fearless_simd::Level;

use super::fence::Fence;
use super::flood::Flood;
use super::kernel::Kernel;
use super::trace::{Layers, length, nearest, trace, width};
use super::trail::Trail;
use crate::board::{Board, Grid, Shape};
use crate::engine::meet::{Frontiers, meet};
use crate::engine::plane::{Crossing, Hull};
use crate::engine::steps::Ruler;
use crate::engine::{Found, Limits, Side};
use crate::error::Result;
use crate::point::{Point, Point3};

/// The tiles that the beam keeps.
const BEAM_WIDTH: usize = 3;

/// No goal may be a start.
#[derive(Clone, Copy)]
pub(crate) struct PairQuery<'a> {
    pub grid: &'a Grid,
    pub shape: Shape,
    /// Ahead and behind.
    pub kernels: &'a [Kernel; 2],
    /// The starts and the goals.
    pub ends: [&'a [Point3]; 2],
    pub limits: Limits,
    pub wants_route: bool,
}

/// The memory of the tile engine.
#[derive(Debug)]
pub(crate) struct Tiles {
    pub floods: [Flood; 2],
    /// Those of the two floods, and the beam's.
    trails: [Trail; 3],
    /// The ends that a short enough route may have.
    ends: [Vec<Point3>; 2],
}

impl Tiles {
    pub fn new(level: Level) -> Self {
        let (trails, ends) = Default::default();
        Self { floods: [Flood::new(level), Flood::new(level)], trails, ends }
    }

    /// `bound` is the piece's hull and its route on the empty board, if those are known.
    pub fn meet(
        &mut self,
        query: PairQuery<'_>,
        bound: Option<(&Hull, Crossing)>,
    ) -> Result<Option<Found<Point>>> {
        let PairQuery { shape, limits, .. } = query;
        let Some((hull, crossing)) = bound else { return self.flood_both(query, 0, None) };
        let (at_least, line) =
            (crossing.moves as u64, crossing.ends.map(|end| shape.unrolled(end)));
        // No move lands on an occupied goal, but a reverse move leaves it.
        let side = if query.grid.is_open(line[1].flat()) { Side::Ahead } else { Side::Behind };
        let [root, target] = [side, side.other()].map(|side| line[side as usize]);
        let kernel = &query.kernels[side as usize];
        let most = limits.max_moves.min(2 * at_least + 16);
        let Some(distance) = self.beam(query, kernel, [root, target], most)? else {
            return self.flood_within(query, (hull, crossing), limits.max_moves);
        };
        if let found @ Some(_) = self.flood_within(query, (hull, crossing), distance - 1)? {
            return Ok(found);
        }
        let mut route = Vec::new();
        if query.wants_route {
            route =
                trace(kernel, &mut self.trails[2].on(query.grid), target.flat(), distance, &[root]);
            if side == Side::Ahead {
                route.reverse();
            }
        }
        Ok(Some(Found { distance, route }))
    }

    /// The shortest route of at most `max_moves`, by floods inside a fence.
    fn flood_within(
        &mut self,
        query: PairQuery<'_>,
        (hull, crossing): (&Hull, Crossing),
        max_moves: u64,
    ) -> Result<Option<Found<Point>>> {
        let (PairQuery { shape, ends, limits, .. }, at_least) = (query, crossing.moves as u64);
        if max_moves < at_least {
            return Ok(None);
        } else if max_moves == u64::MAX {
            return self.flood_both(query, at_least, None);
        }
        let mut near = std::mem::take(&mut self.ends);
        let is_near = |from: &Point3, to: &Point3| {
            hull.may_cover(shape.axial(*from), shape.axial(*to), max_moves)
        };
        near.iter_mut().for_each(Vec::clear);
        near[0].extend(ends[0].iter().filter(|from| ends[1].iter().any(|to| is_near(from, to))));
        near[1].extend(ends[1].iter().filter(|to| ends[0].iter().any(|from| is_near(from, to))));
        let query = PairQuery {
            ends: [&near[0], &near[1]],
            limits: Limits { max_moves, ..limits },
            ..query
        };
        let shorter = self.flood_both(
            query,
            at_least,
            Some(Fence::new(hull, shape, crossing, query.ends, max_moves)),
        );
        self.ends = near;
        shorter
    }

    /// The moves of some route, if the beam happens on one of at most `max_moves`.
    fn beam(
        &mut self,
        PairQuery { grid, wants_route, limits, .. }: PairQuery<'_>,
        kernel: &Kernel,
        [root, target]: [Point3; 2],
        max_moves: u64,
    ) -> Result<Option<u64>> {
        let (flood, trail, target) = (&mut self.floods[0], &mut self.trails[2], target.flat());
        flood.plant(grid, kernel, &[root])?;
        trail.clear();
        while !flood.holds(target) {
            if flood.is_waking() && flood.layer().tiles.len() > BEAM_WIDTH {
                let rank = |tile| {
                    let Point { row, col } = grid.tiling().corner(tile) + (8, 8) - target;
                    let (row, col) = (row as f32, col as f32);
                    // The bits of a positive float keep its order.
                    u64::from((row * row + col * col).to_bits()) << 32 | u64::from(tile)
                };
                let mut best = [u64::MAX; BEAM_WIDTH];
                for mut rank in flood.layer().tiles.iter().copied().map(rank) {
                    for best in &mut best {
                        (*best, rank) = (rank.min(*best), rank.max(*best));
                    }
                }
                flood.retain(|tile| best.iter().fold(false, |is, &it| is | (it as u32 == tile)));
            }
            if wants_route {
                trail.push(flood.layer())?;
            }
            if flood.depth() == max_moves
                || !flood.grow(grid, kernel)
                || flood.charge(limits.visits(), None).is_err()
            {
                return Ok(None);
            }
        }
        if wants_route {
            trail.push(flood.layer())?;
        }
        Ok(Some(flood.depth()))
    }

    fn flood_both(
        &mut self,
        query: PairQuery<'_>,
        at_least: u64,
        fence: Option<Fence>,
    ) -> Result<Option<Found<Point>>> {
        let PairQuery { grid, shape, kernels, ends, limits, wants_route } = query;
        for side in [0, 1] {
            self.floods[side].plant(grid, &kernels[side], ends[side])?;
            self.trails[side].clear();
        }
        // No flood lands on an occupied goal, so one that is a single move away is looked for here.
        let mut first = FirstMove { starts: &self.floods[0], grid };
        for goal in ends[1]
            .iter()
            .map(|goal| goal.flat())
            .filter(|&goal| !grid.is_open(goal) && limits.max_moves > 0)
        {
            if let Some(start) = kernels[0]
                .leaps
                .iter()
                .find_map(|leap| kernels[0].origin(&mut first, leap, goal, 1))
            {
                return Ok(Some(Found {
                    distance: 1,
                    route: if wants_route { vec![start, goal] } else { Vec::new() },
                }));
            }
        }
        let mut both = Both { tiles: self, query, at_least, fence };
        let Some(distance) = meet(&mut both, limits.max_moves)? else { return Ok(None) };
        if !wants_route {
            return Ok(Some(Found::bare(distance)));
        }
        for (trail, flood) in self.trails.iter_mut().zip(&self.floods) {
            trail.push(flood.layer())?;
        }
        // The cells where the floods meet, those nearest the straight line first.
        let (ruler, beeline) = (kernels[0].ruler, |at: Point, ends| {
            length(shape, &[at, nearest(shape, at, ends).flat()])
        });
        let common = self.floods[0].common(&self.floods[1]).take(if ruler == Ruler::Unit {
            1
        } else {
            usize::MAX
        });
        let mut middles =
            Vec::from_iter(common.map(|at| (beeline(at, ends[0]) + beeline(at, ends[1]), at)));
        middles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = (f64::INFINITY, Vec::new());
        for (at_least, middle) in
            middles.into_iter().take(if ruler == Ruler::Uneven { width(distance) } else { 1 })
        {
            if at_least < best.0 {
                let [mut route, rest] = [0, 1].map(|side| {
                    trace(
                        &kernels[side],
                        &mut self.trails[side].on(grid),
                        middle,
                        self.floods[side].depth(),
                        ends[side],
                    )
                });
                route.reverse();
                route.extend(&rest[1..]);
                let length = if ruler == Ruler::Uneven { length(shape, &route) } else { 0.0 };
                best = if length < best.0 { (length, route) } else { best };
            }
        }
        Ok(Some(Found { distance, route: best.1 }))
    }
}

/// The starts as layer 0, and every open cell as layer 1.
struct FirstMove<'a> {
    starts: &'a Flood,
    grid: &'a Grid,
}

impl Layers for FirstMove<'_> {
    fn holds(&mut self, depth: u64, cell: Point) -> bool {
        if depth == 0 { self.starts.holds(cell) } else { self.is_open(cell) }
    }

    fn is_open(&self, cell: Point) -> bool {
        self.grid.is_open(cell)
    }
}

struct Both<'a> {
    tiles: &'a mut Tiles,
    query: PairQuery<'a>,
    at_least: u64,
    fence: Option<Fence>,
}

impl Frontiers for Both<'_> {
    #[inline]
    fn width(&self, side: Side) -> Option<usize> {
        Some(self.tiles.floods[side as usize].layer().tiles.len())
    }

    #[inline]
    fn grow(&mut self, side: Side) -> Result<bool> {
        let (PairQuery { grid, kernels, wants_route, .. }, flood) =
            (self.query, &mut self.tiles.floods[side as usize]);
        if let Some(fence) = self.fence.as_mut().filter(|_| flood.is_waking()) {
            fence.prune(side, flood, grid.tiling());
        }
        if wants_route {
            self.tiles.trails[side as usize].push(flood.layer())?;
        }
        Ok(flood.grow(grid, &kernels[side as usize]))
    }

    #[inline]
    fn have_met(&mut self, side: Side, distance: u64) -> Result<bool> {
        let [ahead, behind] = &mut self.tiles.floods;
        let (flood, other) = if side == Side::Ahead { (ahead, behind) } else { (behind, ahead) };
        if distance >= self.at_least && flood.meets(other) {
            return Ok(true);
        }
        flood.charge(self.query.limits.visits(), Some(other)).map(|()| false)
    }
}
