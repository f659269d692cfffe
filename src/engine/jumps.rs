//! Jump point search: the shortest route by the ruler for a king on a grid.
//!
//! Most equally long routes differ only in the order of their steps. Harabor and Grastien (2011,
//! 2014) follow just the one that takes each diagonal step as early as it can. That route leaves a
//! straight line only where a wall beside it has just ended:
//!
//! ```text
//!     . # # ↑ ↗        so A* need not stop before `x`,
//!     → → → x →        and a few operations on bits find that cell
//! ```
//!
//! That is for a king that cuts no corner. One that does turns a cell sooner.
//!
//! A straight jump is cut short at 16 cells, and a diagonal one at 1. So a jump is a fixed number
//! of operations on the grid's own bits, with no table to build first, and never scans far past a
//! near goal. Near a seam every jump is one step.

use std::f64::consts::SQRT_2;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::steps::{Ruler, Steps};
use super::{Spot, ones};
use crate::board::bitmap::{Bit, Bitmap, SIDE, Tiling};
use crate::board::{Board, Grid, Shape, Wrap};
use crate::error::{Error, Result, reserve};
use crate::piece::Leap;
use crate::point::{Point, Point3};

/// Clockwise from east, so the odd ones are diagonal. A set of them is a byte.
const HEADINGS: [(i64, i64); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const DIAGONALS: u8 = 0b1010_1010;

/// Whole lengths make ties exact. Their ratio is the root of 2 to one part in 10^11.
const STRAIGHT: u64 = 1 << 30;
const DIAGONAL: u64 = 1_518_500_250;

/// The ranks in one bucket: so narrow a range that they are nearly always equal.
const BUCKET: u64 = STRAIGHT / 32;
/// A jump raises the rank by at most twice its length, which is half of this many buckets.
const RING: usize = 2048;

const NONE: u32 = u32::MAX;

/// Whether a king's diagonal step may pass an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corners {
    Cut,
    Kept,
}

impl Corners {
    /// `None` for any other piece.
    pub(super) fn of(steps: &Steps) -> Option<Self> {
        let keeps = |Leap { offset: by, via, .. }: &Leap<Point3>| {
            let sides = [Point3::new(0, by.row, 0), Point3::new(0, 0, by.col)];
            match by.row * by.col {
                0 => via.is_empty(),
                _ => via.len() == 2 && sides.iter().all(|side| via.contains(side)),
            }
        };
        if steps.ruler != Ruler::King || steps.reach.layer > 0 || steps.is_filtered {
            None
        } else if steps.leaps.iter().all(|leap| leap.via.is_empty()) {
            Some(Self::Cut)
        } else {
            steps.leaps.iter().all(keeps).then_some(Self::Kept)
        }
    }

    /// The headings in which a step is legal, given the open neighbours.
    #[inline(always)]
    fn passable(self, open: u8) -> u8 {
        match self {
            Self::Cut => open,
            Self::Kept => open & (!DIAGONALS | open.rotate_left(1) & open.rotate_right(1)),
        }
    }

    /// The headings worth taking after one, given the open neighbours.
    #[inline(always)]
    fn onward(self, heading: u8, open: u8) -> u8 {
        // From here on, bit 0 is straight ahead.
        let open = open.rotate_right(heading.into());
        let turns = match (self, heading % 2 == 1) {
            (Self::Kept, true) => 0b1000_0010,
            (Self::Cut, true) => 0b1000_0010 | !open >> 1 & 0b100 | !open << 1 & 0b100_0000,
            (Self::Kept, false) => {
                let (right, left) = (open & !open >> 1 & 0b100, open & !open << 1 & 0b100_0000);
                right | right >> 1 | left | left << 1
            }
            (Self::Cut, false) => !open >> 1 & 0b10 | !open << 1 & 0b1000_0000,
        };
        (turns | 1).rotate_left(heading.into())
    }
}

/// A king's way between two cells, of which the second is open. No seam may be mirrored.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub grid: &'a Grid,
    pub shape: Shape,
    pub corners: Corners,
    pub ends: [Point; 2],
}

impl Walk<'_> {
    /// The cell so many steps on, which is off the grid if an edge is in the way.
    #[inline(always)]
    fn shift(&self, from: Point, heading: usize, steps: i64) -> Point {
        let to = from + Point::from(HEADINGS[heading]) * steps;
        self.shape.fold(to.lifted()).map_or(to, Point3::flat)
    }
}

/// Where a jump ends.
#[derive(Clone, Copy, Debug)]
struct Stop {
    /// The length so far, and that of the rest on an empty board.
    rank: u64,
    cell: [u32; 2],
    heading: u8,
    steps: u8,
    /// The stop that it came from, and the next one in its bucket.
    before: u32,
    next: u32,
}

impl Stop {
    fn point(self) -> Point {
        Point::new(self.cell[0].into(), self.cell[1].into())
    }
}

/// The memory of the search.
#[derive(Debug)]
pub(super) struct Jumps {
    level: Level,
    stops: Vec<Stop>,
    /// The first stop of each bucket. A bucket is in order of rank, and then the newest first.
    ring: Vec<u32>,
    /// The cells that have been left.
    left: Bitmap,
    tiling: Tiling,
}

impl Jumps {
    pub fn new(level: Level) -> Self {
        let (stops, ring, left, tiling) = Default::default();
        Self { level, stops, ring, left, tiling }
    }

    /// The route and its length.
    pub fn route(&mut self, walk: Walk<'_>, budget: u64) -> Result<Option<(Vec<Spot>, f64)>> {
        let Walk { grid, ends, .. } = walk;
        for bit in self.stops.drain(..).filter_map(|stop| self.tiling.bit(stop.point())) {
            self.left.set(bit, false);
        }
        if self.tiling != grid.tiling() {
            (self.left, self.tiling) = (Bitmap::new(grid.tiling())?, grid.tiling());
        }
        self.ring.clear();
        self.ring.resize(RING, NONE);
        let last = dispatch!(self.level, simd => self.search(simd, &walk, budget))?;
        let Some(mut stop) = last else { return Ok(None) };
        let (mut route, mut steps) = (vec![Spot::Point(ends[1].lifted())], [0.0; 2]);
        while stop.before != NONE {
            let back = |steps: i64| walk.shift(stop.point(), stop.heading.into(), -steps).lifted();
            reserve(&mut route, SIDE)?;
            route.extend((1..=stop.steps.into()).map(back).map(Spot::Point));
            steps[usize::from(stop.heading % 2)] += f64::from(stop.steps);
            stop = self.stops[stop.before as usize];
        }
        route.reverse();
        Ok(Some((route, steps[0] + steps[1] * SQRT_2)))
    }

    /// The stop at the goal.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, walk: &Walk<'_>, budget: u64) -> Result<Option<Stop>> {
        let (&Walk { shape, corners, ends: [start, goal], .. }, tiling) = (walk, self.tiling);
        let lap = |is_glued, side| if is_glued { side as u64 } else { u64::MAX };
        let laps = [
            lap(shape.wrap.is_some_and(Wrap::glues_rows), tiling.rows),
            lap(shape.wrap.is_some(), tiling.cols),
        ];
        let rest = |from: Point| {
            let gaps = [from.row.abs_diff(goal.row), from.col.abs_diff(goal.col)];
            let [down, across] = [0, 1].map(|axis| gaps[axis].min(laps[axis] - gaps[axis]));
            down.max(across) * STRAIGHT + down.min(across) * (DIAGONAL - STRAIGHT)
        };
        let is_by_seam = |at: i64, lap: u64| {
            lap != u64::MAX && (at as u64).min(lap - 1 - at as u64) < SIDE as u64
        };
        let packed = |at: Point| [at.row as u32, at.col as u32];
        let bucket = |rank: u64| (rank / BUCKET) as usize % RING;
        let (stops, ring) = (&mut self.stops, &mut self.ring[..RING]);
        let (rank, cell) = (rest(start), packed(start));
        stops.push(Stop { rank, cell, heading: 0, steps: 0, before: NONE, next: NONE });
        let (mut now, mut waiting, mut visited) = (bucket(rank), 1, 0);
        ring[now] = 0;
        while waiting > 0 {
            while ring[now] == NONE {
                now = (now + 1) % RING;
            }
            let (index, stop) = (ring[now], stops[ring[now] as usize]);
            (ring[now], waiting) = (stop.next, waiting - 1);
            let at = stop.point();
            let Some(bit) = tiling.bit(at).filter(|&bit| !self.left.get(bit)) else { continue };
            self.left.set(bit, true);
            visited += u64::from(stop.steps);
            if visited > budget || stops.len() >= NONE as usize - HEADINGS.len() {
                return Err(Error::budget_spent(budget.min(visited)));
            } else if at == goal {
                return Ok(Some(stop));
            }
            let view = match is_by_seam(at.row, laps[0]) || is_by_seam(at.col, laps[1]) {
                true => View::by_seam(walk, at),
                false => View::new(simd, walk, bit, goal - at),
            };
            let headings = if index == 0 { !0 } else { corners.onward(stop.heading, view.open) };
            let so_far = stop.rank - rest(at);
            reserve(stops, HEADINGS.len())?;
            for heading in ones((headings & view.leads).into()) {
                let steps = view.steps[heading];
                let to = walk.shift(at, heading, steps.into());
                let rank = so_far + u64::from(steps) * [STRAIGHT, DIAGONAL][heading % 2] + rest(to);
                let (mut after, mut next) = (NONE, ring[bucket(rank)]);
                while let Some(other) = stops.get(next as usize).filter(|other| other.rank < rank) {
                    (after, next) = (next, other.next);
                }
                let new = stops.len() as u32;
                *stops.get_mut(after as usize).map_or(&mut ring[bucket(rank)], |it| &mut it.next) =
                    new;
                let (cell, heading) = (packed(to), heading as u8);
                stops.push(Stop { rank, cell, heading, steps, before: index, next });
                waiting += 1;
            }
        }
        Ok(None)
    }
}

/// The jumps from a cell.
struct View {
    /// The headings with an open neighbour, and those whose jump does not end at a wall.
    open: u8,
    leads: u8,
    steps: [u8; 8],
}

impl View {
    fn by_seam(walk: &Walk<'_>, at: Point) -> Self {
        let is_open = |heading| walk.grid.is_open(walk.shift(at, heading, 1));
        let open = (0..8).fold(0, |open, heading| open | u8::from(is_open(heading)) << heading);
        Self { open, leads: walk.corners.passable(open), steps: [1; 8] }
    }

    #[inline(always)]
    fn new<S: Simd>(simd: S, walk: &Walk<'_>, bit: Bit, to_goal: Point) -> Self {
        let Walk { grid, corners, .. } = *walk;
        let (word, strip) = (bit.tile() * SIDE + bit.row(), grid.tiling().stride * SIDE);
        // The cell's strip and those beside it, from 16 rows above the cell to 16 below.
        let words = grid.tiles().as_flattened();
        let strips = [word - strip, word, word + strip].map(|it| &words[it - SIDE..][..=2 * SIDE]);
        // Three rows, with the cell's column in bit 16.
        let [above, level, below] = [SIDE - 1, SIDE, SIDE + 1].map(|row| {
            strips.iter().rev().fold(0, |bits, it| bits << SIDE | u64::from(it[row])) >> bit.col
        });
        // Three columns, with the cell's in bit 1 of each lane.
        let (first, shift) = (usize::from(bit.col > 0), (bit.col + SIDE - 1) % SIDE);
        let mut lanes = [u16x16::splat(simd, 0); 4];
        for (lanes, top) in lanes.iter_mut().zip([0, 1, SIDE, SIDE + 1]) {
            let (low, high) = (&strips[first][top..][..SIDE], &strips[first + 1][top..][..SIDE]);
            *lanes = (u16x16::from_slice(simd, low) >> shift as u32)
                | (u16x16::from_slice(simd, high) * (0x1_0000 >> shift) as u16);
        }
        // For the 16 cells to the east, south, west and north: the open ones, and those beside which
        // a wall has just ended.
        let lines = [
            [level >> 17, (above & !above << 1 | below & !below << 1) >> 17],
            [having(lanes[3], 0b010), having(lanes[3] & !lanes[2], 0b101)],
            [level, above & !above >> 1 | below & !below >> 1],
            [having(lanes[0], 0b010), having(lanes[0] & !lanes[1], 0b101)],
        ];
        let open = (level >> 17 & 1
            | (below >> 17 & 1) << 1
            | (below >> 16 & 1) << 2
            | (below >> 15 & 1) << 3
            | (level >> 15 & 1) << 4
            | (above >> 15 & 0b111) << 5) as u8;
        let mut view = Self { open, leads: corners.passable(open) & DIAGONALS, steps: [1; 8] };
        let sooner = u8::from(corners == Corners::Cut);
        let Point { row, col } = to_goal;
        for (line, [open, turns]) in lines.into_iter().enumerate() {
            let (open, turns) = (open as u16, turns as u16);
            let mut passed = match line {
                0 | 1 => (!open | turns >> sooner | 1 << 15).trailing_zeros(),
                _ => (!open | turns << sooner | 1).leading_zeros(),
            };
            let (ahead, aside) = [(col, row), (row, col), (-col, row), (-row, col)][line];
            if aside == 0 && (1..=passed.into()).contains(&ahead) {
                passed = ahead as u32 - 1;
            }
            let place = if line < 2 { passed } else { 15 - passed };
            view.leads |= ((open >> place & 1) as u8) << (2 * line);
            view.steps[2 * line] = passed as u8 + 1;
        }
        view
    }
}

/// A bit for each lane that has any of some bits.
#[inline(always)]
fn having<S: Simd>(lanes: u16x16<S>, bits: u16) -> u64 {
    !(lanes & bits).simd_eq(0).to_bitmask()
}
