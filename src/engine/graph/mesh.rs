//! The graph of a leaper on a grid of any shape, where a move is one addition.
//!
//! A leap is tried from 64 origins at a time, with a bit for each that lands on a new cell. That
//! spares a branch on each cell, which would often be mispredicted, and lets the loads overlap.
//!
//! The obstacles are copied into the marks a block at a time, as the search comes near. Each mark
//! also says whether its cell is on an odd line of hexagons, which has steps of its own, and whether
//! it is on the *rim*: so near a seam that its moves must be folded, the slow way.

use std::ops::Range;

use itertools::Itertools;

use super::Sieve;
use super::frame::Frame;
use super::marks::{Arrival, Arrivals, BLOCK, Marks, Node, OWN, WALL, seen};
use crate::board::bitmap::SIDE;
use crate::board::{Board, Grid, HexLayout};
use crate::engine::steps::{Ruler, Steps};
use crate::engine::{Side, ones};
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

/// Once a search has used one block in so many, it is quicker to load all the others at once, on a
/// board of up to so many.
const BUSY: usize = 12;
const MAX_BLOCKS_AT_ONCE: usize = 1 << 18;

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
pub(crate) struct Step {
    pub to: isize,
    /// Its share of `Mesh::legs`.
    pub legs: Range<usize>,
    square: f64,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub frame: Frame,
    /// The shortest first.
    leaps: Vec<Leap<Point3>>,
    /// The leaps as steps, by side and parity.
    pub steps: [[Vec<Step>; 2]; 2],
    pub legs: Vec<isize>,
    /// By side, the steps of a piece with four plain leaps, if they are the same from every cell.
    fours: [Option<[u32; 4]>; 2],
    /// The leaps of each pass over a layer.
    passes: Vec<Range<usize>>,
    /// The blocks that the moves from a block touch, counted from it.
    neighbours: Vec<isize>,
    reach: Point3,
    pub(super) is_filtered: bool,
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
                let step = |by| frame.step(shape.stride(parity, by));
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
            passes.push(first..first + group.len());
            first += group.len();
        }
        let is_uniform =
            legs.is_empty() && passes.len() == 1 && shape.hex.is_none() && shape.wrap.is_none();
        let fours = steps.each_ref().map(|[steps, _]| {
            steps.iter().map(|step| step.to as u32).collect_array().filter(|_| is_uniform)
        });
        let ends = steps.iter().flatten().flatten().map(|step| step.to).chain(legs.iter().copied());
        let blocks = ends.flat_map(|to| [to, to + BLOCK as isize - 1]);
        let mut neighbours = blocks.map(|to| to.div_euclid(BLOCK as isize)).collect_vec();
        neighbours.sort_unstable();
        neighbours.dedup();
        Self {
            frame,
            leaps,
            steps,
            legs,
            fours,
            passes,
            neighbours,
            reach: piece.reach,
            is_filtered: piece.is_filtered,
        }
    }

    /// 1 if a node is on an odd line of offset hexagons, and else 0.
    #[inline]
    pub fn parity(&self, node: Node) -> usize {
        match self.frame.shape.hex {
            Some(HexLayout::OddR | HexLayout::EvenR) => self.frame.point(node).row as usize % 2,
            Some(HexLayout::OddQ | HexLayout::EvenQ) => node as usize % 2,
            _ => 0,
        }
    }

    /// Copies a block of the grid into the marks, unless that has been done.
    #[inline]
    pub fn load(&self, grid: &Grid, marks: &mut Marks, block: usize) {
        if marks.enter(block) {
            self.copy(grid, &mut marks.bytes.as_chunks_mut().0[block], block);
        }
    }

    #[inline(always)]
    fn copy(&self, grid: &Grid, bytes: &mut [u8; BLOCK], block: usize) {
        let (Frame { shape, size, .. }, mut at) =
            (self.frame, self.frame.point((block * BLOCK) as Node));
        for (index, bytes) in bytes.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            if at.col >= size.col {
                at = self.frame.point((block * BLOCK + index * SIDE) as Node);
            }
            let spread = |bits: u16, flags: u8| {
                bits.to_le_bytes().map(|half| SPREAD[usize::from(half)] * u64::from(flags))
            };
            let open = if shape.contains(at) { grid.word(shape.on_sheet(at)) } else { 0 };
            let mut flags = spread(!open, CLOSED);
            if shape.hex.is_some() || shape.wrap.is_some() {
                let [odd, rim] = self.peculiar(at);
                flags = [0, 1]
                    .map(|half| flags[half] | spread(odd, ODD)[half] | spread(rim, RIM)[half]);
            }
            *bytes = bytemuck::cast(flags.map(u64::to_le));
            at.col += SIDE as i64;
        }
    }

    /// Of the 16 cells from one on, those on an odd line and those on the rim.
    #[inline]
    fn peculiar(&self, at: Point3) -> [u16; 2] {
        let (Frame { shape, size, .. }, reach) = (self.frame, self.reach);
        let odd = match shape.hex {
            Some(HexLayout::OddR | HexLayout::EvenR) if at.row & 1 == 1 => !0,
            Some(HexLayout::OddQ | HexLayout::EvenQ) => 0xAAAA,
            _ => 0,
        };
        let before = |col: i64| ((1u32 << (col - at.col).clamp(0, SIDE as i64)) - 1) as u16;
        let rim = match shape.wrap {
            Some(wrap)
                if wrap.glues_rows() && (at.row < reach.row || at.row >= size.row - reach.row) =>
            {
                !0
            }
            Some(_) => before(reach.col) | !before(size.col - reach.col),
            None => 0,
        };
        [odd, rim]
    }

    /// Loads every block that a move from this one can touch.
    #[inline(never)]
    fn prepare(&self, grid: &Grid, marks: &mut Marks, block: usize, is_narrow: bool) {
        let blocks = self.frame.len().div_ceil(BLOCK);
        if !is_narrow && marks.used() > blocks / BUSY && blocks <= MAX_BLOCKS_AT_ONCE {
            (0..blocks).for_each(|block| self.load(grid, marks, block));
            marks.states[..blocks].fill(READY);
            marks.is_ready = true;
            return;
        }
        for near in self.neighbours.iter().map(|&by| block.wrapping_add_signed(by)) {
            if near < blocks {
                self.load(grid, marks, near);
            }
        }
        marks.states[block] = READY;
    }

    /// Adds the landings that pass a sieve to `out`, in no particular order.
    #[inline]
    pub fn list(
        &self,
        grid: &Grid,
        marks: &mut Marks,
        side: Side,
        origins: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        let shape = self.frame.shape;
        let (skip, claim) = (sieve.skip | WALL, if sieve.claims { sieve.skip } else { 0 });
        for leaps in &self.passes {
            for (first, origins) in (0..).step_by(64).zip(origins.chunks(64)) {
                // Across a mirrored seam a leap may have two origins.
                out.spare(2 * leaps.len() * origins.len(), sieve.wants_squares)?;
                for origin in origins.iter().take(if marks.is_ready { 0 } else { 64 }) {
                    if marks.states[origin.node as usize / BLOCK] != READY {
                        self.prepare(grid, marks, origin.node as usize / BLOCK, sieve.is_narrow);
                    }
                }
                if let Some(steps) = self.fours[side as usize].filter(|_| !sieve.wants_squares) {
                    out.len = list_four(
                        &mut marks.bytes,
                        steps,
                        [skip, claim],
                        (first, origins),
                        &mut out.slots,
                        out.len,
                    );
                    continue;
                }
                let all = u64::MAX >> (64 - origins.len());
                let having = |flag, may: bool| {
                    if may { all & !lacking(&marks.bytes, origins, 0, flag) } else { 0 }
                };
                let (rim, odd) =
                    (having(RIM, shape.wrap.is_some()), having(ODD, shape.hex.is_some()));
                let (bytes, slots, mut len) = (&mut marks.bytes[..], &mut out.slots[..], out.len);
                for (steps, class) in
                    self.steps[side as usize].iter().zip([all & !odd & !rim, odd & !rim])
                {
                    for step in steps[leaps.clone()].iter().take_while(|_| class != 0) {
                        let mut free = class & lacking(bytes, origins, step.to, skip);
                        for &leg in &self.legs[step.legs.clone()] {
                            free &= lacking(bytes, origins, leg, OBSTACLE);
                        }
                        let before = len;
                        while free != 0 {
                            let from = free.trailing_zeros();
                            let node = origins[from as usize].node.wrapping_add(step.to as u32);
                            bytes[node as usize] |= claim;
                            slots[len] = Arrival { node, from: first + from };
                            (len, free) = (len + 1, free & (free - 1));
                        }
                        if sieve.wants_squares {
                            out.squares[before..len].fill(step.square);
                        }
                    }
                }
                out.len = len;
                for from in ones(rim) {
                    let land = &mut |node, mark: &mut u8, is_free, square| {
                        if is_free && *mark & skip == 0 {
                            *mark |= claim;
                            out.put(Arrival { node, from: first + from as u32 }, square);
                        }
                    };
                    self.fold(grid, marks, side, leaps.clone(), origins[from].node, land);
                }
            }
        }
        Ok(())
    }

    /// The landings of some leaps from a node on the rim.
    #[inline(never)]
    fn fold(
        &self,
        grid: &Grid,
        marks: &mut Marks,
        side: Side,
        leaps: Range<usize>,
        node: Node,
        land: &mut dyn FnMut(Node, &mut u8, bool, f64),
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

/// A bit for each of up to 64 origins from which a step leads to a mark with none of some flags.
#[inline(always)]
fn lacking(bytes: &[u8], origins: &[Arrival], step: isize, flags: u8) -> u64 {
    origins.iter().rev().fold(0, |bits, origin| {
        // Only from the rim can a step leave the frame, and there the bit is not used.
        let mark = bytes[(origin.node.wrapping_add(step as u32) as usize).min(bytes.len() - 1)];
        2 * bits + u64::from(mark & flags == 0)
    })
}

/// The wazir's case, whose layers are often too short for a loop for each leap: here a word has the
/// bits of all four leaps from 16 origins. It gives the new length of the list.
#[inline(never)]
fn list_four(
    bytes: &mut [u8],
    steps: [u32; 4],
    [skip, claim]: [u8; 2],
    (first, origins): (u32, &[Arrival]),
    slots: &mut [Arrival],
    mut len: usize,
) -> usize {
    const LOW: u32 = 0x0101_0101;
    for (first, origins) in (first..).step_by(16).zip(origins.chunks(16)) {
        let mut free = origins.iter().rev().fold(0u64, |bits, origin| {
            let marks = u32::from_le_bytes(
                steps.map(|step| bytes[origin.node.wrapping_add(step) as usize]),
            );
            // The flags are below the top bit of a byte, so the sum sets that for any of them. The
            // product then gathers those four bits.
            let taken = ((marks & (u32::from(skip) * LOW)) + 0x7F * LOW) >> 7 & LOW;
            bits << 4 | u64::from((taken ^ LOW).wrapping_mul(0x1020_4080) >> 28)
        });
        while free != 0 {
            let bit = free.trailing_zeros();
            let node = origins[bit as usize / 4].node.wrapping_add(steps[bit as usize % 4]);
            let mark = &mut bytes[node as usize];
            if std::mem::replace(mark, *mark | claim) & claim == 0 {
                slots[len] = Arrival { node, from: first + bit / 4 };
                len += 1;
            }
            free &= free - 1;
        }
    }
    len
}
