//! The rest of a large search on a mesh with a fan of four, when it keeps no layer.
//!
//! In a maze nearly every cell leads on to just one other. So each is given its *exits*, a bit for
//! each step that leads to an unseen cell, and a move onto it, a *way*, masks the step back. A table
//! then gives all the ways on with no look at a neighbour. Where two meet, the second is dropped.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Graph;
use super::fan::Fan;
use super::marks::{Arrival, Arrivals, Node, WALL, grow, seen};
use crate::engine::{Goal, Side};
use crate::error::{Result, reserve};

/// A way is its landing, shifted past a mask of the exits that are worth taking.
type Way = u32;
const SHIFT: u32 = 4;
const EXITS: u32 = (1 << SHIFT) - 1;
/// Node 0 is padding, so no way leads there.
const DROPPED: Way = 0;

/// Keeps the byte of an unseen cell with no exit from being zero.
const UNSEEN: u8 = 1 << SHIFT;
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// To find the exits takes a pass over all the nodes, so a search must first reach one in so many.
const LARGE: usize = 128;

#[derive(Debug, Default)]
pub(crate) struct Corridors {
    /// By node; zero once it is seen.
    exits: Vec<u8>,
    /// For each set of exits, the ways on from node 0.
    onward: [[Way; 4]; 16],
    /// The ways to the last layer, and after them up to `tail` those to the next.
    queue: Vec<Way>,
    layer: Range<usize>,
    tail: usize,
    /// The ways to the last layer that were not dropped.
    pub size: usize,
}

impl Corridors {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.exits.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.exits.clear();
        (self.layer, self.size) = (0..0, 0);
    }

    /// Takes away the last layer of a side that has reached so many cells, if it can go on from there
    /// and that is worth it. From then on, the graph's marks do not show what the side has seen.
    #[inline]
    pub fn take_over(
        &mut self,
        graph: &mut Graph<'_>,
        side: Side,
        layer: &mut Arrivals,
        reached: u64,
    ) -> Result<()> {
        if let Some((mesh, _)) = graph.mesh
            && let Some(&Fan::Four(steps)) = mesh.ready_fan(graph.marks, side)
            && reached as usize > mesh.frame.len() / LARGE
            && mesh.frame.len() <= (Way::MAX >> SHIFT) as usize
            && graph.query.goal == Goal::Listed
        {
            let marks = &graph.marks.bytes[..mesh.frame.len()];
            self.begin(marks, seen(side) | WALL, steps, layer.items())?;
            layer.clear();
            graph.marks.is_busy = true;
        }
        Ok(())
    }

    fn begin(&mut self, marks: &[u8], skip: u8, steps: [u32; 4], layer: &[Arrival]) -> Result<()> {
        let way = |step: u32| {
            let back = steps.iter().position(|&other| other == step.wrapping_neg());
            step << SHIFT | EXITS & !back.map_or(0, |back| 1 << back)
        };
        for (exits, onward) in self.onward.iter_mut().enumerate() {
            let taken = (0..4).filter(|index| exits >> index & 1 == 1);
            onward.iter_mut().zip(taken).for_each(|(slot, index)| *slot = way(steps[index]));
        }
        (self.layer, self.tail) = (0..0, 0);
        self.make_room(4 * layer.len())?;
        for (origin, step) in layer.iter().flat_map(|it| steps.map(|step| (it.node, step))) {
            self.queue[self.tail] = origin.wrapping_add(step) << SHIFT | EXITS;
            self.tail += 1;
        }
        reserve(&mut self.exits, marks.len())?;
        self.exits.resize(marks.len(), 0);
        dispatch!(Level::new(), _ => find_exits(&mut self.exits, marks, skip, steps));
        Ok(())
    }

    /// Moves on to the next layer.
    #[inline]
    pub fn grow(&mut self) -> Result<()> {
        let has_loops = self.size < self.layer.len();
        self.layer = self.layer.end..self.tail;
        if self.tail + 4 * self.layer.len() > self.queue.len() {
            self.make_room(4 * self.layer.len())?;
        }
        if has_loops {
            self.follow::<true>();
        } else {
            self.follow::<false>();
        }
        Ok(())
    }

    /// Takes the ways to the layer. A branch is the quickest way to drop one, unless that is common.
    #[inline(always)]
    fn follow<const HAS_LOOPS: bool>(&mut self) {
        let (ways, next) = self.queue[self.layer.start..].split_at_mut(self.layer.len());
        let (exits, mut len, mut size) = (&mut self.exits[..], 0, ways.len());
        for way in ways {
            let (landing, unseen) = (*way, std::mem::take(&mut exits[(*way >> SHIFT) as usize]));
            if HAS_LOOPS {
                *way = std::hint::select_unpredictable(unseen == 0, DROPPED, landing);
                size -= usize::from(unseen == 0);
            } else if unseen == 0 {
                (*way, size) = (DROPPED, size - 1);
                continue;
            }
            let taken = (u32::from(unseen) & landing & EXITS) as usize;
            let onward = self.onward[taken].map(|step| step.wrapping_add(landing & !EXITS));
            next[len..len + 4].copy_from_slice(&onward);
            len += usize::from(COUNTS[taken]);
        }
        (self.tail, self.size) = (self.tail + len, size);
    }

    /// Moves the layer to the front of the queue, and makes sure of so many slots after it.
    #[cold]
    fn make_room(&mut self, slots: usize) -> Result<()> {
        const LEAST: usize = 2048;
        self.queue.copy_within(self.layer.clone(), 0);
        (self.layer, self.tail) = (0..self.layer.len(), self.layer.len());
        let len = self.tail + slots + LEAST;
        if len > self.queue.len() { grow(&mut self.queue, len) } else { Ok(()) }
    }

    /// Whether an open node has been reached.
    #[inline]
    pub fn has_seen(&self, node: Node) -> bool {
        self.exits[node as usize] == 0
    }

    /// The nodes of the last layer.
    #[inline]
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.queue[self.layer.clone()].iter().filter(|&&it| it != DROPPED).map(|it| it >> SHIFT)
    }
}

/// Gives each node with none of the flags `skip` a bit for each step to another such node.
#[inline(always)]
fn find_exits(exits: &mut [u8], marks: &[u8], skip: u8, steps: [u32; 4]) {
    // The nodes that are nearer than a step to either end are padding.
    let reach = steps.map(|step| step.cast_signed().unsigned_abs()).into_iter().fold(0, u32::max);
    let len = marks.len() - 2 * reach as usize;
    let past = |step: u32| &marks[reach.wrapping_add(step) as usize..][..len];
    let (own, a, b, c, d) =
        (past(0), past(steps[0]), past(steps[1]), past(steps[2]), past(steps[3]));
    let exits = &mut exits[reach as usize..][..len];
    for at in 0..len {
        let free = |marks: &[u8], bits: u8| if marks[at] & skip == 0 { bits } else { 0 };
        exits[at] = free(own, UNSEEN | free(a, 1) | free(b, 2) | free(c, 4) | free(d, 8));
    }
}
