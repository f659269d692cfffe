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

use std::hint::select_unpredictable;
use std::sync::Arc;

pub(crate) use self::plot::Plot;
use self::plot::{DONE, GOAL, MOST, OBSTACLE, ROOT, RUN, TOO_DEAR, WAITING, value, word};
use self::ring::{Near, Ring};
use super::amount::Arithmetic;
use super::graph::Frame;
use super::graph::marks::Node;
use super::graph::mesh::{Mesh, Step};
use super::steps::Steps;
use super::{Goal, Query, Side, Spot, Terrain, ones};
use crate::board::{Grid, Ground};
use crate::error::{Error, Result};
use crate::point::Point3;

/// The tolls that are no amount: one that will not do here, and one that is infinite.
const UNFIT: u32 = MOST + 1;
const INFINITE: u32 = MOST + 2;

/// Once a search has fetched one run in so many, it is quicker to fetch all the others in order.
const BUSY: usize = 8;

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

/// One search under way. Its methods give `None` to give up.
struct Run<'a> {
    mesh: &'a Mesh,
    grid: &'a Grid,
    job: Job<'a>,
    words: &'a mut [u32],
    runs: &'a mut Vec<u32>,
    ring: &'a mut Ring,
    /// `most` is the greatest total of interest. Under a limit on cost, or once a goal is found,
    /// `ceiling` is [`MOST`]. Otherwise it equals `most`, and the search gives up past it.
    most: u32,
    ceiling: u32,
    /// The total of the last batch that reached a cell.
    last_claim: u32,
}

impl Run<'_> {
    fn plant(&mut self, [starts, goals]: [&[Point3]; 2]) -> Option<()> {
        for &goal in goals {
            let node = self.mesh.frame.node(goal)?;
            let word = self.load(node);
            match self.job.side {
                Side::Ahead => self.words[node as usize] |= GOAL,
                Side::Behind if word & DONE == 0 => {
                    self.claim(node, word, 0)?;
                    self.words[node as usize] |= ROOT;
                }
                Side::Behind => {}
            }
        }
        for &start in starts {
            let node = self.mesh.frame.node(start)?;
            let word = self.load(node);
            // As a total, a blocked start would no longer stand in the way of a lame leap.
            if word >= OBSTACLE && !self.mesh.legs.is_empty() {
                return None;
            } else if word & ROOT == 0 {
                self.words[node as usize] = DONE | ROOT | word & GOAL;
                self.ring.push(0, node);
            }
        }
        Some(())
    }

    /// Where goals are few, a look at them spares most batches a look at each node.
    #[inline]
    fn may_hold_goal(&self, batch: &[Node], goals: &[Point3]) -> bool {
        let mut nodes = goals.iter().filter_map(|&goal| self.mesh.frame.node(goal));
        goals.len() > batch.len() || nodes.any(|node| self.words[node as usize] & DONE != 0)
    }

    /// Takes the moves from some nodes with the same total.
    #[inline]
    fn leave(&mut self, batch: &mut [Node], total: u32) -> Option<()> {
        let mesh = self.mesh;
        let [even, odd] = &mesh.steps[self.job.side as usize];
        let evens = match mesh.frame.shape.hex {
            Some(_) => itertools::partition(&mut *batch, |&node| mesh.parity(node) == 0),
            None => batch.len(),
        };
        let (evens, odds) = batch.split_at(evens);
        let halves = [(evens, even), (odds, odd)];
        for (origins, steps) in halves.into_iter().filter(|(origins, _)| !origins.is_empty()) {
            // By one step no two origins share a landing. Few origins do not repay a loop for each.
            match origins.len() {
                ..32 => self.take::<4>(origins, steps, total)?,
                _ => self.take::<1>(origins, steps, total)?,
            }
        }
        Some(())
    }

    /// Tries 64 moves at a time, `STEPS` from each origin, with a bit for each, so that no branch
    /// hangs on whether a landing is new.
    #[inline(always)]
    fn take<const STEPS: usize>(
        &mut self,
        origins: &[Node],
        steps: &[Step],
        total: u32,
    ) -> Option<()> {
        let is_lame = !self.mesh.legs.is_empty();
        if is_lame {
            self.load_legs(origins, steps);
        }
        let mut has_claimed = false;
        for steps in steps.chunks(STEPS) {
            // A step of 0 leads to the origin, which is done.
            let offsets: [u32; STEPS] =
                std::array::from_fn(|it| steps.get(it).map_or(0, |it| it.to as u32));
            for origins in origins.chunks(64 / STEPS) {
                let mut new = !origins.iter().rev().fold(u64::MAX, |bits, origin| {
                    let is_done =
                        |step: &u32| self.words[origin.wrapping_add(*step) as usize] / DONE;
                    offsets
                        .iter()
                        .rev()
                        .fold(bits, |bits, step| bits << 1 | u64::from(is_done(step)))
                });
                if is_lame {
                    let is_barred =
                        |&bit: &usize| !self.is_free(origins[bit / STEPS], &steps[bit % STEPS]);
                    new = ones(new).filter(is_barred).fold(new, |new, bit| new ^ 1 << bit);
                }
                let landing =
                    move |bit: usize| origins[bit / STEPS].wrapping_add(offsets[bit % STEPS]);
                if let Some(near) = self.ring.near(self.most) {
                    let all = std::mem::replace(&mut new, 0);
                    new = claim_plain(self.words, near, total, all, landing);
                    has_claimed |= new != all;
                }
                if new != 0 {
                    has_claimed |= self.claim_any(total, new, landing)?;
                }
            }
        }
        self.last_claim = select_unpredictable(has_claimed, total, self.last_claim);
        Some(())
    }

    /// Claims the landings with a bit in `new`, and says whether any was still waiting.
    #[inline(never)]
    fn claim_any(
        &mut self,
        before: u32,
        mut new: u64,
        landing: impl Fn(usize) -> Node,
    ) -> Option<bool> {
        let mut has_claimed = false;
        while new != 0 {
            let node = landing(new.trailing_zeros() as usize);
            new &= new - 1;
            let word = self.load(node);
            if word & DONE == 0 {
                self.claim(node, word, before)?;
                has_claimed = true;
            }
        }
        Some(has_claimed)
    }

    /// Fetches the legs of every move, even onto a cell that is done: routes are traced by them.
    fn load_legs(&mut self, origins: &[Node], steps: &[Step]) {
        for &leg in steps.iter().flat_map(|step| &self.mesh.legs[step.legs.clone()]) {
            origins.iter().for_each(|origin| _ = self.load(origin.wrapping_add(leg as u32)));
        }
    }

    fn is_free(&self, origin: Node, step: &Step) -> bool {
        let legs = &self.mesh.legs[step.legs.clone()];
        legs.iter().all(|&leg| self.words[origin.wrapping_add(leg as u32) as usize] < OBSTACLE)
    }

    /// Gives a waiting node its total.
    #[inline(always)]
    fn claim(&mut self, node: Node, waiting: u32, before: u32) -> Option<()> {
        let (toll, slot) = (value(waiting), &mut self.words[node as usize]);
        if before + toll <= self.ceiling {
            // Near the limit this test is unpredictable, so there is no branch on it.
            let is_within = before + toll <= self.most;
            *slot =
                select_unpredictable(is_within, waiting - WAITING + word(DONE, before), TOO_DEAR);
            self.ring.push(select_unpredictable(is_within, before + toll, self.most + 1), node);
        } else if toll == INFINITE || (self.ceiling > self.most && toll != UNFIT) {
            *slot = TOO_DEAR;
        } else {
            return None;
        }
        Some(())
    }

    /// A node's word, which is fetched if need be.
    #[inline(always)]
    fn load(&mut self, node: Node) -> u32 {
        if self.words[node as usize] == 0 {
            self.fetch(node as usize / RUN);
        }
        self.words[node as usize]
    }

    /// Fetches a run, and the one above or below it that makes up a pair of rows.
    #[inline(never)]
    fn fetch(&mut self, run: usize) {
        let (runs, frame) = (self.words.len() / RUN, &self.mesh.frame);
        if self.runs.len() >= runs / BUSY {
            return (0..runs).for_each(|run| self.fetch_run(run));
        }
        let (stride, row) = (frame.width() / RUN, frame.point((run * RUN) as Node).row);
        self.fetch_run(run);
        self.fetch_run(if row & 1 == 0 { run + stride } else { run.wrapping_sub(stride) });
    }

    #[inline(always)]
    fn fetch_run(&mut self, run: usize) {
        let (frame, words) = (&self.mesh.frame, self.words.as_chunks_mut::<RUN>().0.get_mut(run));
        let Some(words @ [0, ..]) = words else { return };
        let first = frame.point((run * RUN) as Node);
        // Listed first, so that the run is reset even if the user's function panics.
        self.runs.push(run as u32);
        *words = [OBSTACLE; RUN];
        if frame.shape.contains(first) {
            (self.job.fetch)(first, self.grid.word(frame.shape.on_sheet(first)), words);
        }
    }
}

/// Claims the usual landings among those with a bit in `new`: they are fetched, are no goal, and have
/// a small toll. It gives the bits of the others. With no call in it, this loop stays in registers.
#[inline(never)]
fn claim_plain(
    words: &mut [u32],
    mut ring: Near<'_>,
    before: u32,
    mut new: u64,
    landing: impl Fn(usize) -> Node,
) -> u64 {
    let mut rest = 0;
    while new != 0 {
        let bit = new.trailing_zeros() as usize;
        new &= new - 1;
        let node = landing(bit);
        let slot = &mut words[node as usize];
        // A flag, or a word that is not waiting, makes this too great for the ring.
        let toll = slot.wrapping_sub(WAITING).rotate_right(2);
        if ring.push(toll, node) {
            *slot = word(DONE, before + toll);
        } else if *slot & DONE == 0 {
            rest |= 1 << bit;
        }
    }
    rest
}
