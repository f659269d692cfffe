//! Breadth-first search on tiles, one layer at a time.
//!
//! A frontier is a thin ring, so only the tiles near it are *awake*, and each layer runs the kernel
//! on those alone. Finding them costs more than the kernel does, so it is done once for several
//! layers, with a margin as wide as the frontier can move in that time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::kernel::{Block, KNIGHT, Kernel, Shape, WAZIR};
use crate::board::Grid;
use crate::board::bitmap::{Bitmap, SIDE, Tile, Tiling};
use crate::error::{Error, Result, zeroed};
use crate::point::Point;

/// The cells that a frontier may move between two wakings, unless one leap is longer.
const MARGIN: usize = 8;

/// The tiles that hold part of a layer, and those parts.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub tiles: &'a [u32],
    pub bits: &'a [Tile],
}

impl<'a> Layer<'a> {
    pub fn iter(self) -> impl Iterator<Item = (u32, &'a Tile)> {
        self.tiles.iter().copied().zip(self.bits)
    }
}

/// When a tile was last used. Counting on makes all marks old, so nothing is ever reset.
#[derive(Debug, Default)]
struct Marks {
    last: Vec<u32>,
    now: u32,
}

impl Marks {
    fn tick(&mut self) {
        if self.now == u32::MAX {
            self.last.fill(0);
            self.now = 0;
        }
        self.now += 1;
    }

    /// Marks a tile, and says whether that is the first time since the tick.
    #[inline(always)]
    fn mark(&mut self, tile: usize) -> bool {
        std::mem::replace(&mut self.last[tile], self.now) != self.now
    }
}

#[derive(Debug)]
pub(crate) struct Flood {
    level: Level,
    tiling: Tiling,
    /// The open cells not yet reached. A tile is copied from the grid when it is first `touched`.
    unseen: Bitmap,
    touched: Marks,
    /// The last layer: as a bitmap, and as the first `live` items of two lists.
    front: Bitmap,
    tiles: Vec<u32>,
    bits: Vec<Tile>,
    live: usize,
    /// Where the next layer's tiles are listed while the last one's are still needed.
    next_tiles: Vec<u32>,
    /// The tiles awake, up to `asleep_from`.
    awake: Vec<u32>,
    asleep_from: usize,
    woken: Marks,
    /// The layers for which `awake` still holds.
    fuel: usize,
    depth: u64,
    /// The cells counted against a budget.
    spent: u64,
}

impl Flood {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            tiling: Tiling::default(),
            unseen: Bitmap::default(),
            touched: Marks::default(),
            front: Bitmap::default(),
            tiles: Vec::new(),
            bits: Vec::new(),
            live: 0,
            next_tiles: Vec::new(),
            awake: Vec::new(),
            asleep_from: 0,
            woken: Marks::default(),
            fuel: 0,
            depth: 0,
            spent: 0,
        }
    }

    /// Starts over, with these cells of the grid as layer 0.
    pub fn plant(&mut self, grid: &Grid, roots: impl IntoIterator<Item = Point>) -> Result<()> {
        let tiling = grid.tiling();
        if self.tiling != tiling {
            let marks = || zeroed(tiling.tiles()).map(|last| Marks { last, now: 0 });
            let (unseen, front) = (Bitmap::new(tiling)?, Bitmap::new(tiling)?);
            let (touched, woken) = (marks()?, marks()?);
            *self = Self { tiling, unseen, front, touched, woken, ..Self::new(self.level) };
        }
        self.touched.tick();
        self.spent = 0;
        self.replant(grid, roots);
        Ok(())
    }

    /// Starts from new roots, but keeps off every cell that was reached since the last `plant`.
    pub fn replant(&mut self, grid: &Grid, roots: impl IntoIterator<Item = Point>) {
        self.retain(|_| false);
        (self.depth, self.fuel) = (0, 0);
        for spot in roots.into_iter().filter_map(|root| grid.tiling().spot(root)) {
            if self.touched.mark(spot.tile) {
                self.unseen.tiles_mut()[spot.tile] = grid.tiles()[spot.tile];
            }
            if self.front.tiles()[spot.tile] == [0; SIDE] {
                grow_to(&mut self.tiles, self.live + 1)[self.live] = spot.tile as u32;
                self.live += 1;
            }
            self.unseen.set(spot, false);
            self.front.set(spot, true);
        }
        for (bits, &tile) in grow_to(&mut self.bits, self.live).iter_mut().zip(&self.tiles) {
            *bits = self.front.tiles()[tile as usize];
        }
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    pub fn level(&self) -> Level {
        self.level
    }

    #[inline]
    pub fn layer(&self) -> Layer<'_> {
        Layer { tiles: &self.tiles[..self.live], bits: &self.bits[..self.live] }
    }

    /// The cells of the last layer.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.layer().iter().flat_map(|(tile, &bits)| self.tiling.cells(tile, bits))
    }

    /// The number of cells in the last layer.
    pub fn size(&self) -> u64 {
        let words = self.layer().bits.as_flattened();
        dispatch!(self.level, _ => count_ones(words))
    }

    /// Counts the last layer against a budget that this flood may share with another.
    #[inline]
    pub fn charge(&mut self, budget: u64, other: Option<&Self>) -> Result<()> {
        if budget != u64::MAX {
            self.spent += self.size();
            if self.spent + other.map_or(0, |other| other.spent) >= budget {
                return Err(Error::budget_spent(budget));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn holds(&self, cell: Point) -> bool {
        self.tiling.spot(cell).is_some_and(|spot| self.front.get(spot))
    }

    /// A cell that is in the last layers of both floods.
    pub fn meets(&self, other: &Self) -> Option<Point> {
        let (layer, front) = (self.layer(), other.front.tiles());
        let (tile, bits) = dispatch!(self.level, simd => first_common(simd, layer, front))?;
        self.tiling.cells(tile, bits).next()
    }

    /// Whether the next layer begins by waking tiles: the moment when dropping some saves most.
    pub fn is_waking(&self) -> bool {
        self.fuel == 0
    }

    /// Drops from the last layer the tiles that are not worth following.
    pub fn retain(&mut self, mut is_kept: impl FnMut(u32) -> bool) {
        let (front, mut kept) = (self.front.tiles_mut(), 0);
        for index in 0..self.live {
            let tile = self.tiles[index];
            if is_kept(tile) {
                (self.tiles[kept], self.bits[kept]) = (tile, self.bits[index]);
                kept += 1;
            } else {
                front[tile as usize] = [0; SIDE];
            }
        }
        self.live = kept;
    }

    /// Moves on to the next layer, and says whether it has any cell.
    pub fn grow(&mut self, grid: &Grid, kernel: &Kernel) -> bool {
        dispatch!(self.level, simd => self.grow_with(simd, grid.tiles(), kernel));
        self.live > 0
    }

    #[inline(always)]
    fn grow_with<S: Simd>(&mut self, simd: S, open: &[Tile], kernel: &Kernel) {
        if self.is_waking() {
            self.fuel = (MARGIN / kernel.reach).max(1);
            self.wake(simd, open, self.fuel * kernel.reach);
        }
        self.fuel -= 1;
        self.depth += 1;
        let stride = self.tiling.stride;
        match kernel.shape {
            Shape::Knight => self.step(
                simd,
                #[inline(always)]
                |front, _| front.any_of(simd, &KNIGHT),
            ),
            Shape::Wazir => self.step(
                simd,
                #[inline(always)]
                |front, _| front.any_of(simd, &WAZIR),
            ),
            Shape::Plain => self.step(
                simd,
                #[inline(always)]
                |front, _| kernel.plain(simd, front),
            ),
            Shape::Lame => self.step(
                simd,
                #[inline(always)]
                |front, tile| {
                    kernel.plain(simd, front)
                        | kernel.lame(simd, front, Block::around(open, tile, stride))
                },
            ),
        }
    }

    /// Lists the tiles that lie within `margin` cells of the frontier and have cells left to reach.
    #[inline(always)]
    fn wake<S: Simd>(&mut self, simd: S, open: &[Tile], margin: usize) {
        // As bits, these are the columns at the left and right of a tile, or its top and bottom rows.
        let (near, far) = (u16::MAX >> (SIDE - margin), u16::MAX << (SIDE - margin));
        let (stride, mut count) = (self.tiling.stride, 0);
        let awake = grow_to(&mut self.awake, 9 * self.live + 1);
        self.woken.tick();
        for (&tile, bits) in self.tiles[..self.live].iter().zip(&self.bits) {
            let (tile, bits) = (tile as usize, u16x16::from_slice(simd, bits));
            for (strip, cols) in [(tile - stride, near), (tile, u16::MAX), (tile + stride, far)] {
                let rows = !(bits & cols).simd_eq(0).to_bitmask() as u16;
                for (neighbour, side) in [(strip - 1, near), (strip, u16::MAX), (strip + 1, far)] {
                    // No branch: these would be mispredicted half the time.
                    let woken = std::hint::select_unpredictable(rows & side != 0, neighbour, tile);
                    awake[count] = woken as u32;
                    count += usize::from(self.woken.mark(woken));
                }
            }
        }
        let (unseen, mut kept) = (self.unseen.tiles_mut(), 0);
        for index in 0..count {
            let tile = awake[index] as usize;
            let is_new = self.touched.mark(tile);
            let left = *std::hint::select_unpredictable(is_new, &open[tile], &unseen[tile]);
            unseen[tile] = left;
            awake[kept] = tile as u32;
            kept += usize::from(is_any(u16x16::from_slice(simd, &left)));
        }
        self.asleep_from = kept;
    }

    /// Replaces the layer with the unseen cells that `reach` finds in the tiles awake.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, reach: impl Fn(Block<'_>, usize) -> u16x16<S>) {
        let awake = &self.awake[..self.asleep_from];
        let (front, unseen) = (self.front.tiles_mut(), self.unseen.tiles_mut());
        let tiles = grow_to(&mut self.next_tiles, awake.len());
        let bits = grow_to(&mut self.bits, awake.len());
        let (stride, mut live) = (self.tiling.stride, 0);
        for &tile in awake {
            let left = u16x16::from_slice(simd, &unseen[tile as usize]);
            let fresh = reach(Block::around(front, tile as usize, stride), tile as usize) & left;
            unseen[tile as usize] = *(left ^ fresh);
            (tiles[live], bits[live]) = (tile, *fresh);
            live += usize::from(is_any(fresh));
        }
        for &tile in &self.tiles[..self.live] {
            front[tile as usize] = [0; SIDE];
        }
        for (&tile, bits) in tiles[..live].iter().zip(bits) {
            front[tile as usize] = *bits;
        }
        std::mem::swap(&mut self.tiles, &mut self.next_tiles);
        self.live = live;
    }
}

/// The first `len` items of a buffer. Lists are filled by index, so that a push needs no branch.
#[inline(always)]
fn grow_to<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}

#[inline(always)]
fn is_any<S: Simd>(bits: u16x16<S>) -> bool {
    bits.simd_eq(0).any_false()
}

#[inline(always)]
fn count_ones(words: &[u16]) -> u64 {
    let mut count = 0;
    for four in words.as_chunks::<4>().0 {
        count += u64::from(bytemuck::cast::<_, u64>(*four).count_ones());
    }
    count
}

#[inline(always)]
fn first_common<S: Simd>(simd: S, layer: Layer<'_>, front: &[Tile]) -> Option<(u32, Tile)> {
    for (tile, bits) in layer.iter() {
        let common =
            u16x16::from_slice(simd, bits) & u16x16::from_slice(simd, &front[tile as usize]);
        if is_any(common) {
            return Some((tile, *common));
        }
    }
    None
}
