//! The moves from a batch: their landings are tested, fetched if need be, and claimed.

use std::hint::select_unpredictable;

use super::plot::{DONE, GOAL, OBSTACLE, ROOT, RUN, TOO_DEAR, WAITING, value, word};
use super::ring::{Near, Ring};
use super::{INFINITE, Job, UNFIT};
use crate::board::Grid;
use crate::engine::graph::marks::Node;
use crate::engine::graph::mesh::{Mesh, Step};
use crate::engine::{Side, ones};
use crate::point::Point3;

/// Once a search has fetched one run in so many, it is quicker to fetch all the others in order.
const BUSY: usize = 8;

/// One search under way. Its methods give `None` to give up.
pub(super) struct Run<'a> {
    pub mesh: &'a Mesh,
    pub grid: &'a Grid,
    pub job: Job<'a>,
    pub words: &'a mut [u32],
    pub runs: &'a mut Vec<u32>,
    pub ring: &'a mut Ring,
    /// `most` is the greatest total of interest. Under a limit on cost, or once a goal is found,
    /// `ceiling` is [`MOST`](super::plot::MOST). Otherwise it equals `most`, and the search gives up past it.
    pub most: u32,
    pub ceiling: u32,
    /// The total of the last batch that reached a cell.
    pub last_claim: u32,
}

impl Run<'_> {
    pub fn plant(&mut self, [starts, goals]: [&[Point3]; 2]) -> Option<()> {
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
    pub fn may_hold_goal(&self, batch: &[Node], goals: &[Point3]) -> bool {
        let mut nodes = goals.iter().filter_map(|&goal| self.mesh.frame.node(goal));
        goals.len() > batch.len() || nodes.any(|node| self.words[node as usize] & DONE != 0)
    }

    /// Takes the moves from some nodes with the same total.
    #[inline]
    pub fn leave(&mut self, batch: &mut [Node], total: u32) -> Option<()> {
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
