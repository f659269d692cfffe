//! A* from both ends in turn. Either side alone is exact, so a pocket around one end, which the
//! other would find only after ruling out every equally short route across the board, costs little.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use itertools::iproduct;

use crate::board::Board;
use crate::engine::Chart;
use crate::engine::plane::{Estimator, Vector};
use crate::engine::visited::{Visited, ancestry};
use crate::engine::{Found, Query};
use crate::error::{Error, Result, reserve};
use crate::piece::{MoveSet, Ray};
use crate::point::Point;

/// One of the two searches.
#[derive(Debug)]
pub(super) struct Side<C> {
    visited: Visited<C>,
    moves: Vec<u32>,
    parents: Vec<u32>,
    heap: BinaryHeap<Reverse<Waiting>>,
}

impl<C> Default for Side<C> {
    fn default() -> Self {
        let (visited, heap) = (Visited::default(), BinaryHeap::new());
        Self { visited, moves: Vec::new(), parents: Vec::new(), heap }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// The moves so far and the bound on the rest, less the bound between the ends.
    rank: u32,
    /// Among equals, cells far along the straight line come first, so that the two sides meet.
    lag: i64,
    number: u32,
    moves: u32,
}

/// Ranks cells for both sides.
struct Guide<'a, C> {
    estimator: &'a Estimator,
    chart: Chart<C>,
    /// The starts and the goals.
    ends: [&'a [C]; 2],
    /// The start and the goal with the lowest bound between them, that bound, and their direction.
    line: [Point; 2],
    bound: i128,
    heading: [f64; 2],
}

impl<C: Copy> Guide<'_, C> {
    /// The rank and lag of a cell for side 0 or 1; `None` if no route passes through it.
    fn rank(&self, side: usize, cell: C, moves: u32) -> Option<(u32, i64)> {
        let (here, sign) = (self.chart.point(cell), [1, -1][side]);
        let bound = |&end: &C| {
            let (end, at_least) = (self.chart.point(end), |offset| self.estimator.at_least(offset));
            at_least(if side == 0 {
                Vector::between(here, end)
            } else {
                Vector::between(end, here)
            })
        };
        let rank =
            i128::from(moves) + self.ends[1 - side].iter().filter_map(bound).min()? - self.bound;
        let Point { row, col } = (here - self.line[side]) * sign;
        let ([row, col], [down, right]) = ([row as f64, col as f64], self.heading);
        let lag = (row * right - col * down).abs() - (row * down + col * right);
        Some((rank.clamp(0, u32::MAX.into()) as u32, (lag * 16.0) as i64))
    }
}

impl<C: Copy + Eq + Hash> Side<C> {
    /// The best cell still to be left.
    fn peek(&mut self) -> Option<Waiting> {
        while let Some(&Reverse(top)) = self.heap.peek() {
            if self.moves[top.number as usize] == top.moves {
                return Some(top);
            }
            self.heap.pop();
        }
        None
    }

    fn trace(&self, number: usize) -> impl Iterator<Item = C> {
        ancestry(&self.parents, number).map(|number| self.visited.cells()[number])
    }
}

/// Both searches under way.
struct Run<'a, B: Board> {
    board: &'a B,
    guide: Guide<'a, B::Cell>,
    sides: &'a mut [Side<B::Cell>; 2],
    budget: u64,
    /// The shortest route so far: its length, and where the sides meet, by each side's number.
    best: Option<(u64, [usize; 2])>,
}

impl<B: Board> Run<'_, B> {
    /// Records a way to a cell, if it is the shortest yet. A root has no parent.
    fn reach(&mut self, side: usize, cell: B::Cell, moves: u32, parent: Option<u32>) -> Result<()> {
        let (dense, [ahead, behind]) = (self.board.dense(), &mut *self.sides);
        let (own, other) = if side == 0 { (ahead, behind) } else { (behind, ahead) };
        let known = own.visited.find(dense.as_ref(), cell);
        if known.is_some_and(|number| own.moves[number] <= moves) {
            return Ok(());
        }
        let Some((rank, lag)) = self.guide.rank(side, cell, moves) else { return Ok(()) };
        let number = match known {
            Some(number) => number,
            None if (own.visited.len() + other.visited.len()) as u64 >= self.budget => {
                return Err(Error::budget_spent(self.budget));
            }
            None => {
                reserve(&mut own.moves, 1).and(reserve(&mut own.parents, 1))?;
                own.moves.push(0);
                own.parents.push(0);
                own.visited.push(dense.as_ref(), cell)?
            }
        };
        (own.moves[number], own.parents[number]) = (moves, parent.unwrap_or(number as u32));
        own.heap.try_reserve(1).map_err(|_| Error::out_of_memory())?;
        own.heap.push(Reverse(Waiting { rank, lag, number: number as u32, moves }));
        if let Some(met) = other.visited.find(dense.as_ref(), cell) {
            let length = u64::from(moves) + u64::from(other.moves[met]);
            if self.best.is_none_or(|(best, _)| length < best) {
                self.best = Some((length, if side == 0 { [number, met] } else { [met, number] }));
            }
        }
        Ok(())
    }

    fn leave(&mut self, side: usize, piece: &impl MoveSet<B>, from: Waiting) -> Result<()> {
        let (board, mut outcome) = (self.board, Ok(()));
        piece.rays(board, self.sides[side].visited.cells()[from.number as usize], |to| {
            if outcome.is_ok() && board.is_open(to) {
                outcome = self.reach(side, to, from.moves + 1, Some(from.number));
            }
            if outcome.is_ok() { Ray::Continue } else { Ray::Stop }
        });
        outcome
    }
}

/// The goals must be open, and none of them a start. Each cell costs a bound for every end.
pub(super) fn meet<B: Board, M: MoveSet<B>>(
    sides: &mut [Side<B::Cell>; 2],
    &Query { board, piece, starts, goals, limits }: &Query<'_, B, M>,
    chart: Chart<B::Cell>,
    estimator: &Estimator,
    wants_route: bool,
) -> Result<Option<Found<B::Cell>>> {
    let lines =
        iproduct!(starts, goals).map(|(&start, &goal)| [start, goal].map(|at| chart.point(at)));
    let bounded =
        |line: [_; 2]| Some((estimator.at_least(Vector::between(line[0], line[1]))?, line));
    let Some((bound, line)) = lines.filter_map(bounded).min() else { return Ok(None) };
    let Vector { row, col } = Vector::between(line[0], line[1]);
    let [row, col] = [row as f64, col as f64];
    let heading = [row, col].map(|axis| axis / (row * row + col * col).sqrt());
    let guide = Guide { estimator, chart, ends: [starts, goals], line, bound, heading };
    for side in sides.iter_mut() {
        side.visited.clear(board.dense().as_ref())?;
        side.moves.clear();
        side.parents.clear();
        side.heap.clear();
    }
    let mut run = Run { board, guide, sides, budget: limits.budget, best: None };
    goals.iter().try_for_each(|&goal| run.reach(1, goal, 0, None))?;
    starts.iter().try_for_each(|&start| run.reach(0, start, 0, None))?;
    // Every start is left first, because no reverse move leads to a blocked one.
    for number in 0..run.sides[0].visited.len() as u32 {
        run.leave(0, piece, Waiting { rank: 0, lag: 0, number, moves: 0 })?;
    }
    let reversed = piece.reversed(board);
    while let [Some(ahead), Some(behind)] = run.sides.each_mut().map(Side::peek) {
        let at_least = bound + i128::from(ahead.rank.max(behind.rank));
        let is_settled = run.best.is_some_and(|(best, _)| i128::from(best) <= at_least);
        if is_settled || (limits.max_moves != u64::MAX && at_least > limits.max_moves.into()) {
            break;
        }
        match &reversed {
            Some(back) if run.sides[1].visited.len() < run.sides[0].visited.len() => {
                run.sides[1].heap.pop();
                run.leave(1, back, behind)?;
            }
            _ => {
                run.sides[0].heap.pop();
                run.leave(0, piece, ahead)?;
            }
        }
    }
    let best = run.best.filter(|&(distance, _)| distance <= limits.max_moves);
    Ok(best.map(|(distance, [ahead, behind])| {
        let mut route = Vec::new();
        if wants_route {
            route.extend(sides[0].trace(ahead));
            route.reverse();
            route.extend(sides[1].trace(behind).skip(1));
        }
        Found { distance, route }
    }))
}
