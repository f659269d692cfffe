//! The engine for leapers on flat boards too large for arrays.
//!
//! The empty plane's distance is computed. It is the answer if the board is that plane, or if its
//! route is free along the straight line. Otherwise a search from both ends is guided by it.

mod sides;

use std::hash::Hash;

use itertools::iproduct;

use self::sides::Side;
use super::plane::{Estimator, Hull, Solver, Straight, Vector};
use super::{Found, Query};
use crate::board::{Board, Chart};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::{MoveSet, Ray};
use crate::point::Point;

/// The residues that the plane's distance may take: where it is the answer, and where it only helps.
const NEEDED_RESIDUES: u64 = 3_500_000;
const HELPFUL_RESIDUES: u64 = 100_000;

#[derive(Debug)]
pub(crate) struct Guided<C> {
    solver: Solver,
    straight: Straight,
    estimator: Option<Estimator>,
    sides: [Side<C>; 2],
}

impl<C> Default for Guided<C> {
    fn default() -> Self {
        let (solver, straight, sides) = Default::default();
        Self { solver, straight, estimator: None, sides }
    }
}

/// The shortest route on the empty plane, between the nearest of some ends.
struct PlaneRoute {
    moves: u128,
    start: Point,
    amounts: Vec<u128>,
}

impl<C: Copy + Eq + Hash> Guided<C> {
    /// The goals must be open, and none of them a start. `hull` must be the same in every call.
    pub fn meet<B: Board<Cell = C>, M: MoveSet<B>>(
        &mut self,
        query: &Query<'_, B, M>,
        chart: Chart<C>,
        hull: &Hull,
        is_empty: bool,
        wants_route: bool,
    ) -> Result<Option<Found<C>>> {
        let &Query { board, piece, limits, .. } = query;
        let residues = if is_empty { NEEDED_RESIDUES } else { HELPFUL_RESIDUES };
        // Where the leaps are too long to compute with, a near goal can still be searched for.
        if let Ok(plane) = self.plane_route(query, chart, hull, residues) {
            let is_short = |plane: &PlaneRoute| {
                limits.max_moves == u64::MAX || plane.moves <= limits.max_moves.into()
            };
            let Some(PlaneRoute { moves, start, amounts }) = plane.filter(is_short) else {
                return Ok(None);
            };
            if is_empty && !wants_route {
                let overflow = |_| {
                    let message = format!("the distance, {moves} moves, does not fit in 64 bits");
                    Error::new(ErrorKind::Overflow, message)
                };
                return Ok(Some(Found {
                    distance: moves.try_into().map_err(overflow)?,
                    route: Vec::new(),
                }));
            }
            let is_free = |from: Point, leap| {
                let (to, mut is_move) = ((chart.cell)(from + hull.leap(leap)), false);
                piece.rays(board, (chart.cell)(from), |landing| {
                    is_move |= landing == to;
                    Ray::Continue
                });
                is_move && board.is_open(to)
            };
            if moves < limits.budget.into() {
                if let Some(found) =
                    self.straight.walk(hull, &amounts, start, is_free, wants_route)?
                {
                    return Ok(Some(found.map(chart.cell)));
                }
            } else if is_empty {
                return Err(Error::budget_spent(limits.budget));
            }
        }
        let estimator = match &mut self.estimator {
            Some(estimator) => estimator,
            missing => missing.insert(Estimator::new(hull)?),
        };
        sides::meet(&mut self.sides, query, chart, estimator, wants_route)
    }

    fn plane_route<B: Board<Cell = C>, M>(
        &mut self,
        query: &Query<'_, B, M>,
        chart: Chart<C>,
        hull: &Hull,
        residues: u64,
    ) -> Result<Option<PlaneRoute>> {
        let mut best: Option<PlaneRoute> = None;
        for (&start, &goal) in iproduct!(query.starts, query.goals) {
            let [start, goal] = [start, goal].map(chart.point);
            if let Some(amounts) =
                self.solver.solve(hull, Vector::between(start, goal), residues)?
            {
                let moves = amounts.iter().sum();
                if best.as_ref().is_none_or(|best| moves < best.moves) {
                    best = Some(PlaneRoute { moves, start, amounts: amounts.to_vec() });
                }
            }
        }
        Ok(best)
    }
}
