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
pub(crate) struct Flood {
    /// The vector instructions to use.
    level: Level,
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

impl Flood {
    pub fn new(level: Level) -> Self {
        Self { level, state: State::default() }
    }

    /// Starts over, with these cells of the grid as layer 0.
    pub fn plant(&mut self, grid: &Grid, kernel: &Kernel, roots: &[Point3]) -> Result<()> {
        let tiling = grid.tiling();
        if self.state.front.tiles().len() < tiling.tiles() {
            let (unseen, front) = (Bitmap::new(tiling)?, Bitmap::new(tiling)?);
            self.state =
                State { tiling, unseen, front, awake: Awake::new(tiling)?, ..State::default() };
        } else if self.state.tiling != tiling {
            // Each window has a size of its own, and fresh memory is dear.
            (self.state.tiling, self.state.rides) = (tiling, Rides::default());
        }
        if !kernel.rides.is_empty() && !self.state.rides.is_ready() {
            self.state.rides = Rides::new(tiling)?;
        }
        self.state.awake.forget(tiling);
        self.replant(grid, roots);
        Ok(())
    }

    /// Starts from new roots, but keeps off every cell that was reached since the last `plant`.
    pub fn replant(&mut self, grid: &Grid, roots: &[Point3]) {
        self.retain(|_| false);
        let state = &mut self.state;
        (state.depth, state.fuel, state.spent) = (0, 0, 0);
        for bit in roots.iter().filter_map(|root| grid.tiling().bit(root.flat())) {
            state.awake.touch(bit.tile(), grid.tiles(), state.unseen.tiles_mut());
            if state.front.tiles()[bit.tile()] == [0; SIDE] {
                state.live.push(bit.tile() as u32);
            }
            state.unseen.set(bit, false);
            state.front.set(bit, true);
        }
    }

    /// Moves on to the next layer, and says whether it has any cell.
    pub fn grow(&mut self, grid: &Grid, kernel: &Kernel) -> bool {
        dispatch!(self.level, simd => self.state.grow(simd, grid.tiles(), kernel));
        !self.state.live.is_empty()
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u64 {
        self.state.depth
    }

    /// The cells of the last layer.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.layer().iter().flat_map(|(tile, &bits)| self.state.tiling.cells(tile, bits))
    }

    /// The number of cells in the last layer.
    pub fn size(&self) -> u64 {
        dispatch!(self.level, _ => self.layer().size())
    }

    /// Counts the last layer against a budget that this flood may share with another.
    #[inline]
    pub fn charge(&mut self, budget: u64, other: Option<&Self>) -> Result<()> {
        let Tiling { rows, cols, .. } = self.state.tiling;
        if budget / 2 < (rows * cols) as u64 {
            self.state.spent += self.size();
            if self.state.spent + other.map_or(0, |other| other.state.spent) >= budget {
                return Err(Error::budget_spent(budget));
            }
        }
        Ok(())
    }

    pub(super) fn level(&self) -> Level {
        self.level
    }

    #[inline(always)]
    pub(super) fn layer(&self) -> Layer<'_> {
        Layer { tiles: &self.state.live, bitmap: self.state.front.tiles() }
    }

    /// Whether a cell is in the last layer.
    #[inline]
    pub(super) fn holds(&self, cell: Point) -> bool {
        self.state.tiling.bit(cell).is_some_and(|bit| self.state.front.get(bit))
    }

    /// Whether any cell is in the last layers of both floods.
    pub(super) fn meets(&self, other: &Self) -> bool {
        dispatch!(self.level, simd => self.layer().meets(simd, other.layer()))
    }

    /// Those cells.
    pub(super) fn common(&self, other: &Self) -> impl Iterator<Item = Point> {
        let theirs = other.state.front.tiles();
        let common = |(tile, bits): (u32, &Tile)| {
            (tile, std::array::from_fn(|row| bits[row] & theirs[tile as usize][row]))
        };
        let tiles = self.layer().iter().map(common).filter(|(_, bits)| *bits != [0; SIDE]);
        tiles.flat_map(|(tile, bits)| self.state.tiling.cells(tile, bits))
    }

    /// Whether the next layer begins by waking tiles: the moment when dropping some saves most.
    pub(super) fn is_waking(&self) -> bool {
        self.state.fuel == 0
    }

    /// Drops from the last layer the tiles that are not worth following.
    #[inline]
    pub(super) fn retain(&mut self, mut is_kept: impl FnMut(u32) -> bool) {
        let front = self.state.front.tiles_mut();
        let (live, mut count) = (&mut self.state.live, 0);
        for index in 0..live.len() {
            let tile = live[index];
            let is_kept = is_kept(tile);
            let mask = u16::from(is_kept).wrapping_neg();
            front[tile as usize] = front[tile as usize].map(|row| row & mask);
            live[count] = tile;
            count += usize::from(is_kept);
        }
        live.truncate(count);
    }
}

impl State {
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, open: &[Tile], kernel: &Kernel) {
        if self.fuel == 0 {
            self.fuel = if kernel.rides.is_empty() { (MARGIN / kernel.reach).max(1) } else { 1 };
            let (layer, unseen) =
                (Layer { tiles: &self.live, bitmap: self.front.tiles() }, self.unseen.tiles_mut());
            self.awake.wake(simd, layer, self.fuel * kernel.reach, open, unseen);
            for &step in &kernel.rides {
                self.rides.cast(simd, layer, step, &mut self.awake, open, unseen);
            }
            std::mem::swap(&mut self.stale, &mut self.live);
        }
        self.fuel -= 1;
        self.depth += 1;
        let stride = self.tiling.stride;
        match kernel.pattern {
            Pattern::Knight => self.step(
                simd,
                #[inline(always)]
                |block, _| block.any_of(simd, &oblique(1, 2)),
            ),
            Pattern::Wazir => self.step(
                simd,
                #[inline(always)]
                |block, _| block.any_of(simd, &WAZIR),
            ),
            Pattern::King => self.step(
                simd,
                #[inline(always)]
                |block, _| block.any_of(simd, &KING),
            ),
            Pattern::Hexagon(ref slants) => self.step(
                simd,
                #[inline(always)]
                |block, _| block.any_around(simd, slants),
            ),
            Pattern::Oblique { near, far } => {
                let columns = oblique(near, far);
                self.step(
                    simd,
                    #[inline(always)]
                    |block, _| block.any_of(simd, &columns),
                );
            }
            Pattern::Any => self.step(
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
    fn step<S: Simd>(&mut self, simd: S, reach: impl Fn(Block<'_>, usize) -> u16x16<S>) {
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
        self.stale.drain(..).for_each(|tile| front[tile as usize] = [0; SIDE]);
        awake.iter().zip(fresh).for_each(|(&tile, fresh)| front[tile as usize] = *fresh);
    }
}
