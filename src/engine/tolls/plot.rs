//! A search's array of tolls and totals, the *plot*, and the routes that it stands for.
//!
//! Of the moves onto a cell, those from the least total are *tight*, and every route of tight moves
//! is a cheapest one. A breadth-first search along them finds the one with the fewest moves.

use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::board::bitmap::SIDE;
use crate::engine::graph::marks::Node;
use crate::engine::graph::mesh::Mesh;
use crate::engine::{Side, Spot};
use crate::error::{Result, reserve, zeroed};
use crate::point::Point3;

/// Words are fetched and forgotten in runs of this many. Until then they are 0.
pub(super) const RUN: usize = SIDE;

/// A word is one of these, a toll or a total, and two flags.
pub(super) const WAITING: u32 = 1 << 30;
pub(super) const DONE: u32 = 1 << 31;
pub(super) const ROOT: u32 = 1;
pub(super) const GOAL: u32 = 2;

/// The greatest total. The words above it stand for a cell beyond the limit, and a blocked one.
pub(super) const MOST: u32 = (1 << 28) - 3;
pub(super) const TOO_DEAR: u32 = word(DONE, MOST + 1);
pub(super) const OBSTACLE: u32 = word(DONE, MOST + 2);

#[inline(always)]
pub(super) const fn word(kind: u32, value: u32) -> u32 {
    kind | value << 2
}

#[inline(always)]
pub(super) const fn value(word: u32) -> u32 {
    (word & (WAITING - 1)) >> 2
}

#[inline]
fn total(word: u32) -> Option<u32> {
    (DONE..TOO_DEAR).contains(&word).then_some(value(word))
}

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    pub(super) mesh: Arc<Mesh>,
    side: Side,
    pub(super) words: Vec<u32>,
    /// The runs that were fetched.
    pub(super) runs: Vec<u32>,
    /// A packed plot has just the words of those. It indexes them when it first looks one up.
    packed: Option<OnceLock<FxHashMap<u32, u32>>>,
    /// For each word: 1 + the step that leads towards a root, or 0.
    links: OnceLock<Vec<u8>>,
}

impl Plot {
    pub(super) fn new(mesh: Arc<Mesh>) -> Self {
        let (words, runs, links) = Default::default();
        Self { mesh, side: Side::Ahead, words, runs, packed: None, links }
    }

    pub(super) fn reset(&mut self, side: Side) -> Result<()> {
        if self.words.is_empty() {
            self.words = zeroed(self.mesh.frame.len())?;
        }
        let words = self.words.as_chunks_mut().0;
        self.runs.drain(..).for_each(|run| words[run as usize] = [0; RUN]);
        self.side = side;
        Ok(())
    }

    /// A plot to keep, in memory that follows the cells reached.
    pub fn take(&mut self) -> Result<Self> {
        let mut kept = Self { side: self.side, ..Self::new(Arc::clone(&self.mesh)) };
        if self.runs.len() * RUN > self.words.len() / 2 {
            std::mem::swap(self, &mut kept);
            return Ok(kept);
        }
        let (all, mut words) = (self.words.as_chunks::<RUN>().0, Vec::new());
        reserve(&mut words, self.runs.len())?;
        words.extend(self.runs.iter().map(|&run| all[run as usize]));
        (kept.words, kept.runs) = (words.into_flattened(), self.runs.clone());
        kept.packed = Some(OnceLock::new());
        Ok(kept)
    }

    /// A route with the fewest moves from a root to any of some nodes with the same total.
    pub(super) fn route(&mut self, goals: &[Node]) -> Result<Vec<Spot>> {
        // Each node with the index of the next. The flag of a goal now marks all that are listed.
        let mut trail = Vec::from_iter(goals.iter().map(|&goal| (goal, u32::MAX)));
        let (mut index, mut marked) = (0, 0);
        while self.word(trail[index].0) & ROOT == 0 {
            trail[marked..].iter().for_each(|it| self.words[it.0 as usize] |= GOAL);
            marked = trail.len();
            reserve(&mut trail, self.mesh.steps[0][0].len())?;
            let before = self.tight(trail[index].0).map(|(_, before)| (before, index as u32));
            trail.extend(before.filter(|it| self.word(it.0) & GOAL == 0));
            index += 1;
        }
        let route = std::iter::successors(trail.get(index), |it| trail.get(it.1 as usize));
        Ok(route.map(|it| Spot::Point(self.mesh.frame.point(it.0))).collect())
    }

    /// The cost of a cell's route.
    #[inline]
    pub fn get(&self, at: Point3) -> Option<u32> {
        let node = self.mesh.frame.node(at)?;
        self.cost(node, self.word(node))
    }

    /// Every cell that has a route, with its cost.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Point3, u32)> {
        (0..).zip(&self.runs).flat_map(move |(index, &run)| {
            let words = &self.words.as_chunks::<RUN>().0
                [if self.packed.is_some() { index } else { run as usize }];
            let (first, end) =
                (run * RUN as Node, if self.side == Side::Ahead { TOO_DEAR } else { OBSTACLE });
            let at = self.mesh.frame.point(first);
            let is_reached = |index: usize| u16::from(words[index] ^ DONE < end ^ DONE);
            let mut reached = (0..RUN).fold(0, |bits, index| bits | is_reached(index) << index);
            let indices = std::iter::from_fn(move || {
                let index = NonZero::new(reached)?.trailing_zeros() as usize;
                reached &= reached - 1;
                Some(index)
            });
            indices.filter_map(move |index| {
                let cost = match self.side {
                    Side::Ahead => value(words[index]),
                    Side::Behind => self.cost(first + index as Node, words[index])?,
                };
                Some((Point3 { col: at.col + index as i64, ..at }, cost))
            })
        })
    }

    /// The cells from one back to its root. The first call takes time linear in the plot.
    pub fn trace(&self, at: Point3) -> impl Iterator<Item = Point3> {
        let links = self.links.get_or_init(|| self.link());
        let before = move |&node: &Node| {
            let step = usize::from(links[self.slot(node)?]).checked_sub(1)?;
            let steps = &self.mesh.steps[self.side.other() as usize][self.mesh.parity(node)];
            Some(node.wrapping_add(steps[step].to as u32))
        };
        let first = self.get(at).and(self.mesh.frame.node(at));
        std::iter::successors(first, before).map(|node| self.mesh.frame.point(node))
    }

    fn link(&self) -> Vec<u8> {
        let nodes = self.runs.iter().flat_map(|run| run * RUN as Node..(run + 1) * RUN as Node);
        let mut layer = Vec::from_iter(nodes.filter(|&node| self.word(node) & ROOT != 0));
        let (mut links, mut next) = (vec![0; self.words.len()], Vec::new());
        while !layer.is_empty() {
            for from in layer.drain(..).filter(|&from| total(self.word(from)).is_some()) {
                for step in &self.mesh.steps[self.side as usize][self.mesh.parity(from)] {
                    let to = from.wrapping_add(step.to as u32);
                    let Some(slot) = self.slot(to) else { continue };
                    let word = self.words[slot];
                    if links[slot] == 0
                        && (DONE..OBSTACLE).contains(&word)
                        && word & ROOT == 0
                        && let Some((step, _)) = self.tight(to).find(|it| it.1 == from)
                    {
                        links[slot] = step as u8 + 1;
                        next.push(to);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        links
    }

    #[inline]
    fn cost(&self, node: Node, word: u32) -> Option<u32> {
        match self.side {
            Side::Ahead => total(word),
            Side::Behind if word & ROOT != 0 => Some(0),
            // The way from a cell does not pay for that cell.
            Side::Behind => (DONE..OBSTACLE).contains(&word).then(|| self.least_before(node))?,
        }
    }

    /// The nodes that a tight move leads from, each with the index of the step back.
    fn tight(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        let least = self.least_before(node);
        self.before(node).filter(move |it| Some(it.2) == least).map(|(step, from, _)| (step, from))
    }

    fn least_before(&self, node: Node) -> Option<u32> {
        self.before(node).map(|(_, _, total)| total).min()
    }

    /// The nodes with a total that a move leads from: the index of the step back, the node, its total.
    #[inline]
    fn before(&self, node: Node) -> impl Iterator<Item = (usize, Node, u32)> {
        let steps = &self.mesh.steps[self.side.other() as usize][self.mesh.parity(node)];
        steps.iter().enumerate().filter_map(
            #[inline(always)]
            move |(index, step)| {
                let is_open = |&leg: &isize| {
                    (1..OBSTACLE).contains(&self.word(node.wrapping_add(leg as u32)))
                };
                let from = node.wrapping_add(step.to as u32);
                let total = total(self.word(from))?;
                self.mesh.legs[step.legs.clone()]
                    .iter()
                    .all(is_open)
                    .then_some((index, from, total))
            },
        )
    }

    #[inline]
    fn word(&self, node: Node) -> u32 {
        self.slot(node).map_or(0, |slot| self.words[slot])
    }

    /// The index of a node's word, if it has one.
    #[inline]
    fn slot(&self, node: Node) -> Option<usize> {
        self.packed.as_ref().map_or(Some(node as usize), |packed| self.packed_slot(packed, node))
    }

    #[inline(never)]
    fn packed_slot(&self, packed: &OnceLock<FxHashMap<u32, u32>>, node: Node) -> Option<usize> {
        let packed = packed.get_or_init(|| self.runs.iter().copied().zip(0..).collect());
        Some(*packed.get(&(node / RUN as Node))? as usize * RUN + node as usize % RUN)
    }
}
