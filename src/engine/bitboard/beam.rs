//! Branch and bound for a far pair.
//!
//! A *beam search* keeps only the few tiles nearest a goal, so it finds some route in a time that
//! follows the route's length. If that meets A*'s lower bound, it is the answer. Otherwise a
//! bidirectional BFS looks for a shorter one, and drops each tile that is too far from the other end.

use super::kernel::Kernels;
use super::pair::{Bitboards, Tracers};
use crate::board::bitmap::SIDE;
use crate::board::{Grid, Shape};
use crate::engine::heuristic::{Bound, Measure};
use crate::engine::query::{Found, Limits};
use crate::error::Result;
use crate::point::{Point, Point3};

/// The tiles that the beam keeps.
const WIDTH: usize = 3;

/// Tells which tiles a route of at most so many moves between some ends may pass.
#[derive(Clone, Copy)]
pub(super) struct TileBounds<'a> {
    bound: Bound<'a>,
    shape: Shape,
    ends: [&'a [Point3]; 2],
    max_moves: u64,
}

impl TileBounds<'_> {
    /// Whether the search on one side, at some depth, has a use for the tile with this corner.
    #[inline]
    pub fn includes(&self, side: usize, depth: u64, corner: Point) -> bool {
        let nearest = |at: i64, first: i64| at.max(first).min(first + SIDE as i64 - 1);
        self.ends[1 - side].iter().any(|&end| {
            let at = Point3::new(0, nearest(end.row, corner.row), nearest(end.col, corner.col));
            // A cell of the other colour, or on the next line of hexagons, may be one move nearer.
            depth + self.bound.between(&self.shape, [at, end], Measure::Moves).cost
                <= self.max_moves + 1
        })
    }
}

impl Bitboards {
    /// As [`meet`](Self::meet), for a few starts and goals.
    ///
    /// The board must not be of axial hexagons, where the nearest cell of a tile is harder to find.
    /// A rider gets no tracers, since its route is traced through cells that may have been dropped.
    #[inline(never)]
    pub fn meet_far(
        &mut self,
        board @ (_, shape): (&Grid, Shape),
        piece: (&Kernels, Option<&Tracers>),
        (ends, bound): ([&[Point3]; 2], Bound<'_>),
        limits: Limits,
    ) -> Result<Option<Found<Point3>>> {
        let at_least = ends[0].iter().map(|&start| bound.moves(start).cost).min().unwrap_or(0);
        let narrow = Limits { max_moves: limits.max_moves.min(2 * at_least), ..limits };
        let found = self.beam(board, piece, ends, narrow)?;
        let max_moves = found.as_ref().map_or(limits.max_moves, |found| found.distance - 1);
        if max_moves < at_least {
            return Ok(found);
        }
        let bounds = (max_moves < u64::MAX).then_some(TileBounds { bound, shape, ends, max_moves });
        let limits = Limits { max_moves, ..limits };
        Ok(self.meet_within(board, piece, ends, limits, bounds)?.or(found))
    }

    /// Some route within the limits, if the beam happens on one.
    fn beam(
        &mut self,
        board @ (grid, _): (&Grid, Shape),
        (kernels, tracers): (&Kernels, Option<&Tracers>),
        [starts, goals]: [&[Point3]; 2],
        limits: Limits,
    ) -> Result<Option<Found<Point3>>> {
        let (bfs, trail, kernel) = (&mut self.searches[0], &mut self.trails[0], &kernels.both[0]);
        let rank = |corner: Point| {
            let half = SIDE as i64 / 2;
            let gaps = goals
                .iter()
                .map(|goal| (corner.row + half - goal.row, corner.col + half - goal.col));
            gaps.map(|(row, col)| (row as f32).powi(2) + (col as f32).powi(2))
                .fold(f32::MAX, f32::min)
        };
        bfs.start(grid, kernel, starts)?;
        trail.clear();
        let goal = loop {
            if let Some(&goal) = goals.iter().find(|goal| bfs.holds(goal.flat())) {
                break goal;
            }
            bfs.keep_best::<WIDTH>(rank);
            if tracers.is_some() {
                trail.push(bfs.layer())?;
            }
            let goes_on = bfs.depth() < limits.max_moves && bfs.step(grid, kernel);
            if !goes_on || bfs.charge(limits.visits(), None).is_err() {
                return Ok(None);
            }
        };
        let mut found = Found::bare(bfs.depth());
        if let Some([tracer, _]) = tracers {
            self.trace(0, board, tracer, (&[(0.0, goal)], starts), &mut found.route)?;
            found.route.reverse();
        }
        Ok(Some(found))
    }
}
