//! Cheapest first, for a leaper on a grid where each cell has a whole cost: its *toll*.
//!
//! A move pays for its landing alone, so the first move to reach a cell is the cheapest. Each cell
//! is one word of a padded array, which holds its toll until then, and its total from then on. So a
//! move takes one load. The tolls are fetched two rows of 16 at a time, as the search comes near.
//!
//! The same search runs from the goals. A total then includes its own cell's toll, which the route
//! from that cell does not pay. No cell records where it was reached from: [`Plot`] works routes
//! out from the totals.
//!
//! It gives up on a toll or a total that a word cannot hold. The search in [`best`](super::best)
//! then starts over, and reports any error.

mod plot;
mod ring;
mod run;

use std::sync::Arc;

pub(crate) use self::plot::Plot;
use self::plot::{GOAL, MOST, RUN, WAITING, word};
use self::ring::Ring;
use self::run::Run;
use super::amount::Arithmetic;
use super::graph::Frame;
use super::graph::marks::Node;
use super::graph::mesh::Mesh;
use super::steps::Steps;
use super::{Goal, Query, Side, Spot, Terrain, ones};
use crate::board::Ground;
use crate::error::{Error, Result};
use crate::point::Point3;

/// The tolls that are no amount: one that will not do here, and one that is infinite.
const UNFIT: u32 = MOST + 1;
const INFINITE: u32 = MOST + 2;

/// Writes the words of some cells in a row. It is given the first of 16, and a bit for each to write.
pub(crate) type Fetch<'a> = &'a dyn Fn(Point3, u16, &mut [u32; RUN]);

/// A [`Fetch`] from the cost of a cell.
#[inline]
pub(crate) fn fetch<K: Arithmetic>(
    cost: impl Fn(Point3) -> K,
) -> impl Fn(Point3, u16, &mut [u32; RUN]) {
    move |first, wanted, words| {
        let toll = |index: usize| {
            let cost = cost(Point3 { col: first.col + index as i64, ..first });
            word(WAITING, if cost.is_wall() { INFINITE } else { cost.to_small().min(UNFIT) })
        };
        if wanted == u16::MAX {
            (0..RUN).for_each(|index| words[index] = toll(index));
        } else {
            ones(wanted.into()).for_each(|index| words[index % RUN] = toll(index));
        }
    }
}

/// What a search is for, and what it may spend.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub fetch: Fetch<'a>,
    pub side: Side,
    /// Whether to go on past the first goal, until all that is as cheap is known.
    pub wants_route: bool,
    /// The greatest total that the type of cost holds exactly.
    pub exact: u32,
    pub max_cost: Option<f64>,
}

/// The memory of the search.
#[derive(Debug, Default)]
pub(super) struct Tolls {
    pub plot: Option<Plot>,
    ring: Ring,
    batch: Vec<Node>,
    /// The cheapest goals.
    found: Vec<Node>,
}

impl Tolls {
    /// The total of the cheapest goal, or with none the greatest cost; `None` if it gives up.
    pub fn run(
        &mut self,
        query: &Query<'_>,
        (frame, steps): (Frame, &Steps),
        job: Job<'_>,
    ) -> Result<Option<u32>> {
        let Some(Terrain { ground: Ground::Grid(grid), ends, .. }) = query.terrain else {
            return Ok(None);
        };
        let plot = match &mut self.plot {
            Some(plot) if plot.mesh.frame == frame => plot,
            plot => plot.insert(Plot::new(Arc::new(Mesh::new(frame, steps)))),
        };
        plot.reset(job.side)?;
        self.ring.clear();
        self.found.clear();
        let exact = job.exact.min(MOST - 1);
        let limit = job.max_cost.filter(|&limit| limit <= exact.into()).map(|limit| limit as u32);
        let mut run = Run {
            mesh: &plot.mesh,
            grid,
            job,
            words: &mut plot.words,
            runs: &mut plot.runs,
            ring: &mut self.ring,
            most: limit.unwrap_or(exact),
            ceiling: if limit.is_some() { MOST } else { exact },
            last_claim: 0,
        };
        if run.plant(ends).is_none() {
            return Ok(None);
        }
        let (batch, budget) = (&mut self.batch, query.limits.visits());
        let (mut visits, mut greatest) = (0, 0);
        while let Some(total) = run.ring.pop(batch).filter(|&total| total <= run.most) {
            (visits, greatest) = (visits + batch.len() as u64, total);
            if visits > budget {
                return Err(Error::budget_spent(budget));
            }
            if query.goal == Goal::Test {
                let is_goal = |&&node: &&Node| query.mover.is_goal(Spot::Point(frame.point(node)));
                self.found.extend(batch.iter().filter(is_goal));
            } else if job.side == Side::Ahead && run.may_hold_goal(batch, ends[1]) {
                self.found.extend(batch.iter().filter(|&&it| run.words[it as usize] & GOAL != 0));
            }
            if !self.found.is_empty() {
                if !job.wants_route {
                    break;
                }
                (run.most, run.ceiling) = (total, MOST);
            }
            if run.leave(batch, total).is_none() {
                return Ok(None);
            }
        }
        Ok(Some(if job.side == Side::Ahead { greatest } else { run.last_claim }))
    }

    /// The route of the last search, which is empty unless it is wanted; `None` if it found no goal.
    pub fn route(&mut self, is_wanted: bool) -> Result<Option<Vec<Spot>>> {
        let plot = self.plot.as_mut().filter(|_| !self.found.is_empty());
        plot.map(|plot| if is_wanted { plot.route(&self.found) } else { Ok(Vec::new()) })
            .transpose()
    }
}
