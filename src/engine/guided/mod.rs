//! The engine for leapers on flat boards too large for arrays.
//!
//! The empty plane's distance is computed, and it is the answer if the board is that plane.
//!
//! Otherwise both ends are flooded a little way. Every route leaves one frontier and enters the
//! other, so the least distance on the plane between the two bounds them all, detours at the ends
//! included. If that route is free along the straight line, it is the answer. Failing that at a few
//! radii, A* searches from both ends.

mod sides;

use std::hash::Hash;

use itertools::iproduct;

use self::sides::Side;
use super::plane::{Estimator, Fuel, Hull, OutOfFuel, Solver, Straight, Vector};
use super::queue::{self, Tree};
use super::{Found, Limits, Query};
use crate::board::Board;
use crate::engine::Chart;
use crate::error::{Error, ErrorKind, Result};
use crate::piece::{MoveSet, Ray};
use crate::point::Point;

/// The work that is worth a try before the other means, whatever the budget.
const A_LITTLE: u64 = 300_000;

/// The moves that the two floods make in all, try by try, while their pairs of cells are few enough.
const RADII: [u64; 5] = [0, 4, 12, 36, 108];
const MAX_PAIRS: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Guided<C> {
    solver: Solver,
    straight: Straight,
    estimator: Option<Estimator>,
    trees: [Tree<C>; 2],
    sides: [Side<C>; 2],
}

impl<C> Default for Guided<C> {
    fn default() -> Self {
        let (solver, straight, trees, sides) = Default::default();
        Self { solver, straight, estimator: None, trees, sides }
    }
}

/// The shortest route on the empty plane between two sets of cells.
struct Crossing<C> {
    moves: u128,
    ends: [C; 2],
    amounts: Vec<u128>,
}

impl<C> Crossing<C> {
    fn is_within(&self, flooded: u64, limits: Limits) -> bool {
        limits.max_moves == u64::MAX || self.moves + u128::from(flooded) <= limits.max_moves.into()
    }
}

impl<C: Copy + Eq + Hash> Guided<C> {
    /// The answer on the empty endless plane.
    pub fn compute<B: Board<Cell = C>, M: MoveSet<B>>(
        &mut self,
        query: &Query<'_, B, M>,
        chart: Chart<C>,
        hull: &Hull,
        wants_route: bool,
    ) -> Result<Option<Found<C>>> {
        let (ends, limits) = ([query.starts, query.goals], query.limits);
        let mut solve = |fuel| crossing(&mut self.solver, ends, chart, hull, None, Fuel(fuel));
        let mut solved = solve(A_LITTLE);
        // Long leaps take much work, and a search may find a near goal sooner.
        if solved.is_err() {
            let near = Limits { budget: limits.budget.min(A_LITTLE), ..limits };
            match queue::meet(&mut self.trees, &Query { limits: near, ..*query }, wants_route) {
                Ok(found) => return Ok(found),
                Err(_) => solved = solve(limits.budget),
            }
        }
        let crossing = solved.map_err(|OutOfFuel| Error::budget_spent(limits.budget))?;
        let Some(Crossing { moves, ends, amounts }) = crossing.filter(|it| it.is_within(0, limits))
        else {
            return Ok(None);
        };
        if !wants_route {
            let distance = moves.try_into().map_err(|_| {
                let message = format!("the distance, {moves} moves, does not fit in 64 bits");
                Error::new(ErrorKind::Overflow, message)
            })?;
            return Ok(Some(Found { distance, route: Vec::new() }));
        }
        if moves >= limits.budget.into() {
            return Err(Error::budget_spent(limits.budget));
        }
        let found = self.straight.walk(hull, &amounts, chart.point(ends[0]), |_, _| true, true)?;
        Ok(found.map(|found| found.map(|at| chart.cell(at))))
    }

    /// The goals must be open, and none of them a start. `hull` must be the same in every call.
    pub fn meet<B: Board<Cell = C>, M: MoveSet<B>>(
        &mut self,
        query: &Query<'_, B, M>,
        chart: Chart<C>,
        hull: &Hull,
        wants_route: bool,
    ) -> Result<Option<Found<C>>> {
        let &Query { board, piece, limits, .. } = query;
        let estimator = &*self.estimator.get_or_insert_with(|| Estimator::new(hull));
        let is_free = |from: Point, leap| {
            let (to, mut is_move) = (chart.cell(from + hull.leap(leap)), false);
            piece.rays(board, chart.cell(from), |landing| {
                is_move |= landing == to;
                Ray::Continue
            });
            is_move && board.is_open(to)
        };
        for radius in RADII.map(|radius| radius.min(limits.max_moves)) {
            let near = Limits { max_moves: radius, budget: limits.budget.min(MAX_PAIRS as u64) };
            match queue::meet(&mut self.trees, &Query { limits: near, ..*query }, wants_route) {
                Ok(None) if radius < limits.max_moves => {}
                Ok(found) => return Ok(found),
                Err(_) => break,
            }
            let [ahead, behind] = &self.trees;
            if ahead.depth() + behind.depth() < radius {
                return Ok(None);
            }
            let rims = [ahead.frontier(), behind.frontier()];
            if rims[0].len().saturating_mul(rims[1].len()) > MAX_PAIRS {
                break;
            }
            let Ok(crossing) =
                crossing(&mut self.solver, rims, chart, hull, Some(estimator), Fuel(A_LITTLE))
            else {
                break;
            };
            let Some(Crossing { moves, ends, amounts }) =
                crossing.filter(|it| it.is_within(radius, limits))
            else {
                return Ok(None);
            };
            if moves < limits.budget.into()
                && let Some(across) = self.straight.walk(
                    hull,
                    &amounts,
                    chart.point(ends[0]),
                    is_free,
                    wants_route,
                )?
            {
                let mut route = Vec::new();
                if wants_route {
                    route.extend(ahead.trace_from(board, ends[0]).skip(1));
                    route.reverse();
                    route.extend(across.route.into_iter().map(|at| chart.cell(at)));
                    route.extend(behind.trace_from(board, ends[1]).skip(1));
                }
                return Ok(Some(Found { distance: radius + across.distance, route }));
            }
        }
        sides::meet(&mut self.sides, query, chart, estimator, wants_route)
    }
}

/// Most pairs are ruled out by a bound: the estimator's, else the hull's.
fn crossing<C: Copy>(
    solver: &mut Solver,
    [starts, goals]: [&[C]; 2],
    chart: Chart<C>,
    hull: &Hull,
    estimator: Option<&Estimator>,
    mut fuel: Fuel,
) -> Result<Option<Crossing<C>>, OutOfFuel> {
    let mut best: Option<Crossing<C>> = None;
    for (&start, &goal) in iproduct!(starts, goals) {
        let offset = Vector::between(chart.point(start), chart.point(goal));
        let to_beat = best.as_ref().map_or(u128::MAX, |best| best.moves);
        let may_beat = match estimator {
            Some(estimator) => estimator.at_least(offset).is_some_and(|it| (it as u128) < to_beat),
            None => u64::try_from(to_beat)
                .map_or(true, |it| hull.may_cover(offset, it.saturating_sub(1))),
        };
        if may_beat
            && let Some(amounts) = solver.solve(hull, offset, &mut fuel)?
            && amounts.iter().sum::<u128>() < to_beat
        {
            let (moves, amounts) = (amounts.iter().sum(), amounts.to_vec());
            best = Some(Crossing { moves, ends: [start, goal], amounts });
        }
    }
    Ok(best)
}
