//! Breadth-first search on tiles, one layer at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::awake::Awake;
use super::kernel::{Block, KING, Kernel, Pattern, WAZIR, oblique};
use super::layer::{Layer, filter_into, grow_to, is_any};
use super::rides::Rides;
use crate::board::Grid;
use crate::board::bitmap::{Bitmap, SIDE, Tile, Tiling};
use crate::error::{Error, Result};
use crate::point::{Point, Point3};

/// The cells that a frontier may move between two wakings, unless one leap is longer.
const MARGIN: usize = 8;

#[derive(Debug)]
pub(crate) struct TileBfs {
    /// The vector instructions to use.
    pub(super) level: Level,
    state: State,
}

#[derive(Debug, Default)]
struct State {
    tiling: Tiling,
    /// The open cells not yet reached, in the tiles that have been woken.
    unseen: Bitmap,
    /// The last layer, and the tiles that hold part of it.
    front: Bitmap,
    live: Vec<u32>,
    awake: Awake,
    rides: Rides,
    /// The layers for which the tiles awake are still enough.
    fuel: usize,
    /// Scratch: the next layer's part of each tile awake.
    fresh: Vec<Tile>,
    /// Scratch: the tiles that were live at the last waking.
    stale: Vec<u32>,
    depth: u64,
    /// The cells counted against a budget.
    spent: u64,
}

impl TileBfs {
    pub fn new(level: Level) -> Self {
        Self { level, state: State::default() }
    }

    /// Starts over, with these cells of the grid as layer 0.
    pub fn start(&mut self, grid: &Grid, kernel: &Kernel, sources: &[Point3]) -> Result<()> {
        let tiling = grid.tiling();
        if self.state.front.tiles().len() < tiling.tiles() {
            let (unseen, front) = (Bitmap::new(tiling)?, Bitmap::new(tiling)?);
            self.state =
                State { tiling, unseen, front, awake: Awake::new(tiling)?, ..State::default() };
        } else if self.state.tiling != tiling {
            // Fresh memory is dear, so a smaller board reuses that of a larger one.
            (self.state.tiling, self.state.rides) = (tiling, Rides::default());
        }
        if !kernel.rides.is_empty() && !self.state.rides.is_ready() {
            self.state.rides = Rides::new(tiling)?;
        }
        self.state.awake.forget(tiling);
        self.restart(grid, sources);
        Ok(())
    }

    /// Starts from new sources, but keeps off every cell that was reached since the last `start`.
    pub fn restart(&mut self, grid: &Grid, sources: &[Point3]) {
        let state = &mut self.state;
        state.live.drain(..).for_each(|tile| state.front.tiles_mut()[tile as usize] = [0; SIDE]);
        (state.depth, state.fuel, state.spent) = (0, 0, 0);
        for bit in sources.iter().filter_map(|source| grid.tiling().bit(source.flat())) {
            state.awake.touch(bit.tile(), grid.tiles(), state.unseen.tiles_mut());
            if state.front.tiles()[bit.tile()] == [0; SIDE] {
                state.live.push(bit.tile() as u32);
            }
            state.spent += u64::from(!state.front.get(bit));
            state.unseen.set(bit, false);
            state.front.set(bit, true);
        }
    }

    /// Moves on to the next layer, and says whether it has any cell.
    #[inline]
    pub fn step(&mut self, grid: &Grid, kernel: &Kernel) -> bool {
        self.step_towards(grid, kernel, None);
        !self.state.live.is_empty()
    }

    /// Moves on to the next layer, and says whether that shares a cell with another search's last.
    #[inline(never)]
    pub(super) fn step_towards(
        &mut self,
        grid: &Grid,
        kernel: &Kernel,
        other: Option<&Self>,
    ) -> bool {
        dispatch!(self.level, simd => {
            self.state.step(simd, grid.tiles(), kernel);
            matches!(other, Some(other) if self.layer().meets(simd, other.layer()))
        })
    }

    /// Drops the tiles of the last layer whose corners fail a test. It does so only before a waking,
    /// since the work of a step follows the tiles that are awake.
    #[inline]
    pub(super) fn retain(&mut self, is_kept: impl Fn(Point) -> bool) {
        let State { live, front, tiling, fuel: 0, .. } = &mut self.state else { return };
        let dropped = live.extract_if(.., |&mut tile| !is_kept(tiling.corner(tile)));
        dropped.for_each(|tile| front.tiles_mut()[tile as usize] = [0; SIDE]);
    }

    /// Before a waking, drops all but the `N` tiles with the lowest ranks. None may be negative.
    #[inline]
    pub(super) fn keep_best<const N: usize>(&mut self, rank: impl Fn(Point) -> f32) {
        let State { live, front, tiling, fuel: 0, .. } = &mut self.state else { return };
        let mut best = [u64::MAX; N];
        for tile in live.drain(..) {
            // The bits of a positive float keep its order.
            let mut last = u64::from(rank(tiling.corner(tile)).to_bits()) << 32 | u64::from(tile);
            best.iter_mut().for_each(|it| (*it, last) = (last.min(*it), last.max(*it)));
            if last < u64::MAX {
                front.tiles_mut()[last as u32 as usize] = [0; SIDE];
            }
        }
        live.extend(best.into_iter().filter(|&it| it < u64::MAX).map(|it| it as u32));
    }

    /// Whether the last layer has a cell.
    #[inline]
    pub(super) fn holds(&self, cell: Point) -> bool {
        self.state.tiling.bit(cell).is_some_and(|bit| self.state.front.get(bit))
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u64 {
        self.state.depth
    }

    /// Calls `visit` with each cell of the last layer.
    #[inline(always)]
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point)) {
        for (tile, bits) in self.layer().iter() {
            self.state.tiling.for_each_cell(tile, bits, &mut visit);
        }
    }

    /// The number of cells in the last layer.
    pub fn size(&self) -> u64 {
        dispatch!(self.level, _ => self.layer().size())
    }

    /// Counts the last layer against a budget that this search may share with another.
    #[inline]
    pub fn charge(&mut self, budget: u64, other: Option<&Self>) -> Result<()> {
        let Tiling { rows, cols, .. } = self.state.tiling;
        if budget / 2 < (rows * cols) as u64 {
            self.state.spent += self.size();
            if self.state.spent + other.map_or(0, |other| other.state.spent) > budget {
                return Err(Error::budget_spent(budget));
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn layer(&self) -> Layer<'_> {
        Layer { tiles: &self.state.live, bitmap: self.state.front.tiles() }
    }

    /// Calls `visit` with each cell that is in the last layers of both searches.
    pub(super) fn for_each_common_cell(&self, other: &Self, mut visit: impl FnMut(Point)) {
        for (tile, bits) in self.layer().iter() {
            let theirs = &other.state.front.tiles()[tile as usize];
            let common: Tile = std::array::from_fn(|row| bits[row] & theirs[row]);
            if common != [0; SIDE] {
                self.state.tiling.for_each_cell(tile, &common, &mut visit);
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        3 * size_of_val(self.state.front.tiles())
    }
}

impl State {
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, open: &[Tile], kernel: &Kernel) {
        if self.fuel == 0 {
            self.fuel = if kernel.rides.is_empty() { (MARGIN / kernel.reach).max(1) } else { 1 };
            let (layer, unseen) =
                (Layer { tiles: &self.live, bitmap: self.front.tiles() }, self.unseen.tiles_mut());
            self.awake.wake(simd, layer, self.fuel * kernel.reach, open, unseen);
            for ride in &kernel.rides {
                self.rides.cast(simd, layer, ride, &mut self.awake, open, unseen);
            }
            std::mem::swap(&mut self.stale, &mut self.live);
        }
        self.fuel -= 1;
        self.depth += 1;
        let stride = self.tiling.stride;
        match kernel.pattern {
            Pattern::Knight => self.leap(
                simd,
                #[inline(always)]
                |block, _| block.any_of(simd, &oblique(1, 2)),
            ),
            Pattern::Wazir => self.leap(
                simd,
                #[inline(always)]
                |block, _| block.any_of(simd, &WAZIR),
            ),
            Pattern::King => self.leap(
                simd,
                #[inline(always)]
                |block, _| block.any_of(simd, &KING),
            ),
            Pattern::Hexagon(ref slants) => self.leap(
                simd,
                #[inline(always)]
                |block, _| block.any_around(simd, slants),
            ),
            Pattern::Oblique { near, far } => {
                let columns = oblique(near, far);
                self.leap(
                    simd,
                    #[inline(always)]
                    |block, _| block.any_of(simd, &columns),
                );
            }
            Pattern::Any => self.leap(
                simd,
                #[inline(always)]
                |block, tile| {
                    let mut reached = u16x16::splat(simd, 0);
                    for part in &kernel.parts {
                        let mut landed = block.any_of(simd, &part.columns);
                        if !part.lame.is_empty() {
                            landed |=
                                block.any_free(simd, &part.lame, Block::around(open, tile, stride));
                        }
                        reached |= landed & u16x16::from_slice(simd, &part.cells);
                    }
                    reached
                },
            ),
        }
        if !kernel.rides.is_empty() {
            self.rides.land(simd, &mut self.live, self.front.tiles_mut(), self.unseen.tiles_mut());
        }
    }

    /// Replaces the layer with the unseen cells that one leap reaches in the tiles awake.
    #[inline(always)]
    fn leap<S: Simd>(&mut self, simd: S, reach: impl Fn(Block<'_>, usize) -> u16x16<S>) {
        let (front, unseen, awake) =
            (self.front.tiles_mut(), self.unseen.tiles_mut(), &self.awake.tiles);
        let (stride, fresh) = (self.tiling.stride, grow_to(&mut self.fresh, awake.len()));
        filter_into(
            &mut self.live,
            awake,
            #[inline(always)]
            |index, tile| {
                let reached = reach(Block::around(front, tile, stride), tile);
                let left = u16x16::from_slice(simd, &unseen[tile]);
                (unseen[tile], fresh[index]) = (*(left & !reached), *(left & reached));
                is_any(left & reached)
            },
        );
        // A tile with no unseen cell is put to sleep while it still holds part of the old layer.
        self.stale.iter().for_each(|&tile| front[tile as usize] = [0; SIDE]);
        self.stale.clear();
        awake.iter().zip(fresh).for_each(|(&tile, fresh)| front[tile as usize] = *fresh);
    }
}
