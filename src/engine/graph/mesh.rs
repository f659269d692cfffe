//! The graph of a leaper on a grid of any shape, where a move is one addition.
//!
//! The obstacles are copied into the marks a block at a time, as the search comes near. Each mark
//! also says whether its cell is on an odd line of hexagons, which has steps of its own, and whether
//! it is on the *rim*: so near a seam that its moves must be folded, the slow way.

use std::ops::Range;

use itertools::Itertools;

use super::frame::Frame;
use super::marks::{Arrival, Arrivals, BLOCK, Marks, Node, OWN, WALL, seen};
use crate::board::bitmap::SIDE;
use crate::board::{Board, Grid, HexLayout};
use crate::engine::Side;
use crate::engine::steps::{Ruler, Steps};
use crate::error::Result;
use crate::piece::Leap;
use crate::point::Point3;

/// Unlike `WALL`, it stays set on an occupied goal.
const OBSTACLE: u8 = OWN;
const RIM: u8 = OWN << 1;
const ODD: u8 = OWN << 2;
const CLOSED: u8 = WALL | OBSTACLE | seen(Side::Ahead) | seen(Side::Behind);

/// The state of a block whose cells' landings are all loaded.
const READY: u8 = 2;

/// The most steps that one pass over a layer takes.
const LANES: usize = 8;

/// For each byte, its bits as the lowest bits of eight bytes.
const SPREAD: [u64; 256] = {
    let (mut table, mut at) = ([0; 256], 0);
    while at < 256 * 8 {
        table[at / 8] |= ((at / 8) as u64 >> (at % 8) & 1) << (at % 8 * 8);
        at += 1;
    }
    table
};

/// A leap in one direction, from cells of one parity.
#[derive(Clone, Debug)]
struct Step {
    to: isize,
    /// Its share of `Mesh::legs`.
    legs: Range<usize>,
    square: f64,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub frame: Frame,
    /// The shortest first.
    leaps: Vec<Leap<Point3>>,
    /// The leaps as steps, by side and parity.
    steps: [[Vec<Step>; 2]; 2],
    legs: Vec<isize>,
    /// The leaps of each pass over a layer, and whether any of them is lame.
    passes: Vec<(Range<usize>, bool)>,
    /// The blocks that the moves from a block touch, counted from it.
    neighbours: Vec<isize>,
    reach: Point3,
}

impl Mesh {
    pub fn new(frame: Frame, piece: &Steps) -> Self {
        let shape = frame.shape;
        let square = |leap: &Leap<Point3>| shape.square(leap.offset);
        let mut leaps = piece.unrolled.clone().unwrap_or_default();
        leaps.sort_by(|a, b| square(a).total_cmp(&square(b)));
        let mut legs = Vec::new();
        let steps = Side::BOTH.map(|side| {
            [0, 1].map(|parity| {
                let from = Point3::new(0, parity, parity);
                let step = |by| frame.step(shape.unrolled(shape.axial(from) + by) - from);
                let convert = |leap: &Leap<Point3>| {
                    let (Leap { offset, via, .. }, first) = (side.turn(leap), legs.len());
                    legs.extend(via.into_iter().map(step));
                    Step { to: step(offset), legs: first..legs.len(), square: square(leap) }
                };
                leaps.iter().map(convert).collect_vec()
            })
        });
        // The first pass to reach a cell keeps it. With the short steps first, a king goes straight.
        let (mut passes, mut first) = (Vec::new(), 0);
        for group in leaps.chunk_by(|a, b| piece.ruler != Ruler::King || square(a) == square(b)) {
            for pass in group.chunks(LANES) {
                passes.push((
                    first..first + pass.len(),
                    pass.iter().any(|leap| !leap.via.is_empty()),
                ));
                first += pass.len();
            }
        }
        let ends = steps.iter().flatten().flatten().map(|step| step.to).chain(legs.iter().copied());
        let blocks = ends.flat_map(|to| [to, to + BLOCK as isize - 1]);
        let mut neighbours = blocks.map(|to| to.div_euclid(BLOCK as isize)).collect_vec();
        neighbours.sort_unstable();
        neighbours.dedup();
        Self { frame, leaps, steps, legs, passes, neighbours, reach: piece.reach }
    }

    /// Copies a block of the grid into the marks, unless that has been done.
    #[inline]
    pub fn load(&self, grid: &Grid, marks: &mut Marks, block: usize) {
        if marks.enter(block) {
            self.copy(grid, &mut marks.bytes.as_chunks_mut().0[block], block);
        }
    }

    fn copy(&self, grid: &Grid, bytes: &mut [u8; BLOCK], block: usize) {
        let Frame { shape, size, .. } = self.frame;
        for (index, bytes) in bytes.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let at = self.frame.point((block * BLOCK + index * SIDE) as Node);
            if !shape.contains(at) {
                *bytes = [CLOSED; SIDE];
                continue;
            }
            let spread = |bits: u16, flags: u8| {
                let [low, high] =
                    bits.to_le_bytes().map(|half| SPREAD[usize::from(half)] * u64::from(flags));
                u128::from(low) | u128::from(high) << 64
            };
            let mut flags = spread(!grid.word(shape.on_sheet(at)), CLOSED);
            flags |= match shape.hex {
                Some(HexLayout::OddR | HexLayout::EvenR) if at.row & 1 == 1 => spread(!0, ODD),
                Some(HexLayout::OddQ | HexLayout::EvenQ) => spread(0xAAAA, ODD),
                _ => 0,
            };
            if let Some(wrap) = shape.wrap {
                let before = |col: i64| ((1u32 << (col - at.col).clamp(0, SIDE as i64)) - 1) as u16;
                let is_near = at.row < self.reach.row || at.row >= size.row - self.reach.row;
                let rim = before(self.reach.col) | !before(size.col - self.reach.col);
                flags |= spread(if is_near && wrap.glues_rows() { !0 } else { rim }, RIM);
            }
            *bytes = flags.to_le_bytes();
        }
    }

    /// Loads every block that a move from this one can touch.
    #[cold]
    fn prepare(&self, grid: &Grid, marks: &mut Marks, block: usize) {
        for near in self.neighbours.iter().map(|&by| block.wrapping_add_signed(by)) {
            if near < self.frame.len().div_ceil(BLOCK) {
                self.load(grid, marks, near);
            }
        }
        marks.states[block] = READY;
    }

    /// Lists and marks the landings that a side has not seen.
    pub fn claim(
        &self,
        grid: &Grid,
        marks: &mut Marks,
        side: Side,
        origins: &[Arrival],
        out: &mut Arrivals,
    ) -> Result<()> {
        for (leaps, is_lame) in &self.passes {
            // Across a mirrored seam a leap may have two origins.
            out.spare(
                (leaps.len() * origins.len() + LANES) << u8::from(self.frame.shape.is_mirrored()),
            )?;
            let mut pass = Pass { mesh: self, grid, marks, side, leaps: leaps.clone(), out };
            match leaps.len() {
                _ if *is_lame => {
                    (0..).zip(origins).for_each(|(from, at)| pass.claim_one(from, at.node))
                }
                ..=4 => pass.claim_all::<4>(origins),
                5..=6 => pass.claim_all::<6>(origins),
                _ => pass.claim_all::<LANES>(origins),
            }
        }
        Ok(())
    }

    /// Lists the landings that have none of the flags `skip`, with their squares.
    pub fn list(
        &self,
        grid: &Grid,
        marks: &mut Marks,
        (side, skip): (Side, u8),
        origins: &[Arrival],
        out: &mut Arrivals,
    ) -> Result<()> {
        for (from, origin) in (0..).zip(origins) {
            out.spare_squares(2 * self.leaps.len())?;
            let (slots, squares, mut len) = (&mut out.slots[..], &mut out.squares[..], out.len);
            let leaps = 0..self.leaps.len();
            self.landings(
                grid,
                marks,
                side,
                leaps,
                origin.node,
                #[inline(always)]
                |node, mark, is_free, square| {
                    (slots[len], squares[len]) = (Arrival { node, from }, square);
                    len += usize::from(is_free & (*mark & (skip | WALL) == 0));
                },
            );
            out.len = len;
        }
        Ok(())
    }

    /// Calls `land` with each landing of some leaps, its mark, whether the way is free, and its square.
    #[inline(always)]
    fn landings(
        &self,
        grid: &Grid,
        marks: &mut Marks,
        side: Side,
        leaps: Range<usize>,
        node: Node,
        mut land: impl FnMut(Node, &mut u8, bool, f64),
    ) {
        let at = node as usize;
        if marks.states[at / BLOCK] != READY {
            self.prepare(grid, marks, at / BLOCK);
        }
        if marks.bytes[at] & RIM != 0 {
            return self.fold(grid, marks, side, leaps, node, &mut land);
        }
        let bytes = &mut marks.bytes[..];
        for step in &self.steps[side as usize][usize::from(bytes[at] & ODD != 0)][leaps] {
            let legs = self.legs[step.legs.clone()].iter();
            let passed = legs.fold(0, |passed, &leg| passed | bytes[at.wrapping_add_signed(leg)]);
            let to = at.wrapping_add_signed(step.to);
            land(to as Node, &mut bytes[to], passed & OBSTACLE == 0, step.square);
        }
    }

    /// The landings from the rim.
    #[inline(always)]
    fn fold(
        &self,
        grid: &Grid,
        marks: &mut Marks,
        side: Side,
        leaps: Range<usize>,
        node: Node,
        land: &mut impl FnMut(Node, &mut u8, bool, f64),
    ) {
        let (shape, here) = (self.frame.shape, self.frame.point(node));
        for Leap { offset, via, .. } in &self.leaps[leaps] {
            let mut ends = [None; 2];
            match side {
                Side::Ahead => ends[0] = shape.shift(here, *offset),
                Side::Behind => {
                    let origins = shape.origins(here, *offset);
                    let origins = origins.filter(|&from| shape.shift(from, *offset) == Some(here));
                    ends.iter_mut().zip(origins).for_each(|(end, from)| *end = Some(from));
                }
            }
            for end in ends.into_iter().flatten().filter(|&end| end != here) {
                let from = if side == Side::Ahead { here } else { end };
                let is_open =
                    |&leg| shape.shift(from, leg).is_some_and(|at| grid.is_open(at.flat()));
                if let Some(to) = self.frame.node(end) {
                    self.load(grid, marks, to as usize / BLOCK);
                    land(
                        to,
                        &mut marks.bytes[to as usize],
                        via.iter().all(is_open),
                        shape.square(*offset),
                    );
                }
            }
        }
    }
}

/// A claim with some of the leaps. `out` has room for all their landings.
struct Pass<'a> {
    mesh: &'a Mesh,
    grid: &'a Grid,
    marks: &'a mut Marks,
    side: Side,
    leaps: Range<usize>,
    out: &'a mut Arrivals,
}

impl Pass<'_> {
    #[inline(never)]
    fn claim_one(&mut self, from: u32, node: Node) {
        let (slots, mut len, seen) = (&mut self.out.slots[..], self.out.len, seen(self.side));
        let leaps = self.leaps.clone();
        self.mesh.landings(
            self.grid,
            self.marks,
            self.side,
            leaps,
            node,
            |node, mark, is_free, _| {
                slots[len] = Arrival { node, from };
                len += usize::from(is_free & (*mark & seen == 0));
                *mark |= seen * u8::from(is_free);
            },
        );
        self.out.len = len;
    }

    /// The same for plain leaps, unrolled. A spare lane steps to the origin, which has been seen.
    fn claim_all<const N: usize>(&mut self, origins: &[Arrival]) {
        let steps = self.mesh.steps[self.side as usize].each_ref().map(|steps| {
            let steps = &steps[self.leaps.clone()];
            std::array::from_fn::<_, N, _>(|lane| steps.get(lane).map_or(0, |step| step.to as u32))
        });
        let (seen, mut from) = (seen(self.side), 0);
        while from < origins.len() {
            let Marks { bytes, states, .. } = &mut *self.marks;
            let (bytes, slots, mut len) = (&mut bytes[..], &mut self.out.slots[..], self.out.len);
            while let Some(&Arrival { node, .. }) = origins.get(from)
                && states[node as usize / BLOCK] == READY
                && let own = bytes[node as usize]
                && own & RIM == 0
            {
                let landings =
                    steps[usize::from(own & ODD != 0)].map(|step| node.wrapping_add(step));
                // Loading first is faster: no load then waits behind a store.
                let before = landings.map(|to| bytes[to as usize]);
                let (slots, mut added) = (&mut slots[len..len + LANES], 0);
                for (node, mark) in landings.into_iter().zip(before) {
                    slots[added % LANES] = Arrival { node, from: from as u32 };
                    bytes[node as usize] = mark | seen;
                    added += usize::from(mark & seen == 0);
                }
                len += added;
                from += 1;
            }
            self.out.len = len;
            if let Some(origin) = origins.get(from) {
                self.claim_one(from as u32, origin.node);
                from += 1;
            }
        }
    }
}
