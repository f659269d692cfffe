//! The graph of a leaper on a grid of any shape, where a move is one addition.
//!
//! A leap is tried from 64 origins at a time, with a bit for each that lands on a new cell. That
//! spares a branch on each cell, which would often be mispredicted, and lets the loads overlap.
//!
//! The obstacles are copied into the marks a block at a time, as the search comes near, and stay
//! there between searches that need them all. Each mark also says whether its cell is on an odd line
//! of hexagons, which has steps of its own, and whether it is on the *rim*: so near a seam that its
//! moves must be folded, the slow way.

use std::ops::Range;

use itertools::Itertools;

use super::Sieve;
use super::fan::Fan;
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

/// For each byte, eight marks with some flags where it has a bit.
const fn spread(flags: u8) -> [[u8; 8]; 256] {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) as u8 >> (at % 8) & 1) * flags;
        at += 1;
    }
    table
}

static CLOSED_MARKS: [[u8; 8]; 256] = spread(CLOSED);
static RIM_MARKS: [[u8; 8]; 256] = spread(RIM);
static ODD_MARKS: [[u8; 8]; 256] = spread(ODD);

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
    /// By side, the steps of a piece with few plain leaps, if they are the same from every cell.
    fans: [Option<Fan>; 2],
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
        let fans = steps.each_ref().map(|[steps, _]| {
            Fan::new(&steps.iter().map(|step| step.to as u32).collect_vec()).filter(|_| is_uniform)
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
            fans,
            passes,
            neighbours,
            reach: piece.reach,
            is_filtered: piece.is_filtered,
        }
    }

    /// 1 if a node is on an odd line of offset hexagons, and else 0.
    #[inline]
    pub fn parity(&self, node: Node) -> usize {
        self.frame.shape.parity(self.frame.point(node).flat())
    }

    /// Copies a block of the grid into the marks, unless that has been done.
    #[inline]
    pub fn load(&self, grid: &Grid, marks: &mut Marks, block: usize) {
        if marks.enter(block) {
            self.copy(grid, marks, block..block + 1);
        }
    }

    /// The same for all the blocks, in runs.
    fn load_all(&self, grid: &Grid, marks: &mut Marks, blocks: usize) {
        let mut first = 0;
        while first < blocks {
            let end = (first..blocks).find(|&block| marks.states[block] != 0).unwrap_or(blocks);
            self.copy(grid, marks, first..end);
            first = end + 1;
        }
        marks.enter_all(blocks, READY);
        marks.source.clear();
        marks.source.extend_from_slice(grid.tiles());
    }

    /// Forgets a search but keeps the obstacles, if they are all loaded and have not changed. Unless it
    /// gives `true` the marks must be reset: after a small search they are not worth keeping.
    pub(super) fn wipe(&self, grid: &Grid, marks: &mut Marks) -> bool {
        if !marks.is_ready || marks.source != grid.tiles() {
            return false;
        }
        let (blocks, mut used) = (self.frame.len().div_ceil(BLOCK), 0);
        for block in &mut marks.bytes.as_chunks_mut::<BLOCK>().0[..blocks] {
            let mut changes = 0;
            for mark in block {
                let clean = *mark & (RIM | ODD) | if *mark & OBSTACLE != 0 { CLOSED } else { 0 };
                changes |= std::mem::replace(mark, clean) ^ clean;
            }
            used += usize::from(changes != 0);
        }
        std::mem::take(&mut marks.is_busy) || used > blocks / BUSY
    }

    #[inline(always)]
    fn copy(&self, grid: &Grid, marks: &mut Marks, blocks: Range<usize>) {
        let (shape, mut node) = (self.frame.shape, blocks.start * BLOCK);
        let marks_of = |table: &[[u8; 8]; 256], bits: u16| -> u128 {
            bytemuck::cast([table[usize::from(bits & 0xFF)], table[usize::from(bits >> 8)]])
        };
        while node < blocks.end * BLOCK {
            let at = self.frame.point(node as Node);
            let end = (node + self.frame.width() - at.col as usize).min(blocks.end * BLOCK);
            let line = marks.bytes[node..end].as_chunks_mut::<SIDE>().0;
            let word = grid.words(shape.contains(at).then(|| shape.on_sheet(at)));
            for (index, bytes) in line.iter_mut().enumerate() {
                *bytes = marks_of(&CLOSED_MARKS, !word(index)).to_ne_bytes();
            }
            if shape.hex.is_some() || shape.wrap.is_some() {
                for (col, bytes) in (at.col..).step_by(SIDE).zip(line) {
                    let [odd, rim] = self.peculiar(Point3 { col, ..at });
                    let flags = marks_of(&ODD_MARKS, odd) | marks_of(&RIM_MARKS, rim);
                    *bytes = (u128::from_ne_bytes(*bytes) | flags).to_ne_bytes();
                }
            }
            node = end;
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
            return self.load_all(grid, marks, blocks);
        }
        for near in self.neighbours.iter().map(|&by| block.wrapping_add_signed(by)) {
            if near < blocks {
                self.load(grid, marks, near);
            }
        }
        marks.states[block] = READY;
    }

    /// The fan that gives a side's moves with no more ado, if there is one.
    #[inline]
    pub(super) fn ready_fan(&self, marks: &Marks, side: Side) -> Option<&Fan> {
        self.fans[side as usize].as_ref().filter(|_| marks.is_ready && !self.is_filtered)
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
                if let Some(fan) =
                    self.fans[side as usize].as_ref().filter(|_| !sieve.wants_squares)
                {
                    fan.list(&mut marks.bytes, [skip, claim], (first, origins), out);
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
