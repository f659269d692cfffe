//! Breadth-first search on tiles, one layer at a time.
//!
//! A frontier is a thin ring, so only the tiles near it are *awake*, and each layer runs the kernel
//! on those alone. Finding them costs more than the kernel does, so it is done once for several
//! layers, with a margin as wide as the frontier can move in that time.

use std::hint::select_unpredictable;
use std::mem::replace;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::kernel::{Block, KNIGHT, Kernel, Shape, WAZIR};
use crate::board::Grid;
use crate::board::bitmap::{Bitmap, SIDE, Tile, Tiling};
use crate::engine::ones;
use crate::error::{Error, Result, zeroed};
use crate::point::Point;

/// The cells that a frontier may move between two wakings, unless one leap is longer.
const MARGIN: usize = 8;

/// The tiles that hold part of a layer, and a bitmap of that layer.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub tiles: &'a [u32],
    front: &'a [Tile],
}

impl<'a> Layer<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (u32, &'a Tile)> {
        self.tiles.iter().map(move |&tile| (tile, &self.front[tile as usize]))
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
}

#[derive(Debug)]
pub(crate) struct Flood {
    level: Level,
    tiling: Tiling,
    /// The open cells not yet reached. A tile is copied from the grid when it is first `touched`.
    unseen: Bitmap,
    touched: Marks,
    /// The last layer, and the tiles that hold part of it.
    front: Bitmap,
    live: Vec<u32>,
    next_live: Vec<u32>,
    has_just_woken: bool,
    awake: Vec<u32>,
    /// Scratch: the tiles near the frontier, and the next layer's part of each tile awake.
    near: Vec<u32>,
    fresh: Vec<Tile>,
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
            live: Vec::new(),
            next_live: Vec::new(),
            has_just_woken: false,
            awake: Vec::new(),
            near: Vec::new(),
            fresh: Vec::new(),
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
            if replace(&mut self.touched.last[spot.tile()], self.touched.now) != self.touched.now {
                self.unseen.tiles_mut()[spot.tile()] = grid.tiles()[spot.tile()];
            }
            if self.front.tiles()[spot.tile()] == [0; SIDE] {
                self.live.push(spot.tile() as u32);
            }
            self.unseen.set(spot, false);
            self.front.set(spot, true);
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
        Layer { tiles: &self.live, front: self.front.tiles() }
    }

    /// The cells of the last layer.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.layer().iter().flat_map(|(tile, &bits)| self.tiling.cells(tile, bits))
    }

    /// The number of cells in the last layer.
    pub fn size(&self) -> u64 {
        dispatch!(self.level, _ => count_ones(self.layer()))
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
        let front = self.front.tiles_mut();
        self.live.retain(|&tile| {
            let is_kept = is_kept(tile);
            if !is_kept {
                front[tile as usize] = [0; SIDE];
            }
            is_kept
        });
    }

    /// Moves on to the next layer, and says whether it has any cell.
    pub fn grow(&mut self, grid: &Grid, kernel: &Kernel) -> bool {
        dispatch!(self.level, simd => self.grow_with(simd, grid.tiles(), kernel));
        !self.live.is_empty()
    }

    #[inline(always)]
    fn grow_with<S: Simd>(&mut self, simd: S, open: &[Tile], kernel: &Kernel) {
        self.has_just_woken = self.is_waking();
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
        let listed = grow_to(&mut self.near, 9 * self.live.len() + 9);
        self.woken.tick();
        let (woken, now, front) = (&mut self.woken.last[..], self.woken.now, self.front.tiles());
        for &tile in &self.live {
            let (tile, mut is_new) = (tile as usize, [[false; 3]; 3]);
            let bits = u16x16::from_slice(simd, &front[tile]);
            let tops = [tile - stride - 1, tile - 1, tile + stride - 1];
            for (strip, cols) in [near, u16::MAX, far].into_iter().enumerate() {
                let rows = !(bits & cols).simd_eq(0).to_bitmask() as u16;
                let marks = &mut woken[tops[strip]..][..3];
                for (index, side) in [near, u16::MAX, far].into_iter().enumerate() {
                    let mark = select_unpredictable(rows & side != 0, now, marks[index]);
                    is_new[strip][index] = replace(&mut marks[index], mark) != mark;
                }
            }
            // Every neighbour is written, and the list grows only past the new ones: no branch.
            let (slots, mut added) = (&mut listed[count..][..9], 0);
            for (strip, is_new) in is_new.into_iter().enumerate() {
                for (index, is_new) in is_new.into_iter().enumerate() {
                    slots[added] = (tops[strip] + index) as u32;
                    added += usize::from(is_new);
                }
            }
            count += added;
        }
        let (touched, now, unseen) =
            (&mut self.touched.last[..], self.touched.now, self.unseen.tiles_mut());
        filter_into(
            &mut self.awake,
            &listed[..count],
            #[inline(always)]
            |_, tile| {
                let is_new = replace(&mut touched[tile], now) != now;
                let left = *select_unpredictable(is_new, &open[tile], &unseen[tile]);
                unseen[tile] = left;
                is_any(u16x16::from_slice(simd, &left))
            },
        );
    }

    /// Replaces the layer with the unseen cells that `reach` finds in the tiles awake.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, reach: impl Fn(Block<'_>, usize) -> u16x16<S>) {
        let (front, unseen) = (self.front.tiles_mut(), self.unseen.tiles_mut());
        let (stride, fresh) = (self.tiling.stride, grow_to(&mut self.fresh, self.awake.len()));
        filter_into(
            &mut self.next_live,
            &self.awake,
            #[inline(always)]
            |index, tile| {
                let left = u16x16::from_slice(simd, &unseen[tile]);
                let reached = reach(Block::around(front, tile, stride), tile) & left;
                (unseen[tile], fresh[index]) = (*(left ^ reached), *reached);
                is_any(reached)
            },
        );
        // A tile with no cell left to reach is put to sleep while it still holds part of a layer.
        if self.has_just_woken {
            self.live.iter().for_each(|&tile| front[tile as usize] = [0; SIDE]);
        }
        self.awake.iter().zip(fresh).for_each(|(&tile, fresh)| front[tile as usize] = *fresh);
        std::mem::swap(&mut self.live, &mut self.next_live);
    }
}

/// Replaces `kept` with the tiles that pass a test, which is given each one's index too.
///
/// The outcomes are gathered as bits, 64 at a time. A branch on each would be mispredicted half the
/// time, and a store whose address hung on each would hold up the loads of the next test.
#[inline(always)]
fn filter_into(kept: &mut Vec<u32>, tiles: &[u32], mut test: impl FnMut(usize, usize) -> bool) {
    kept.clear();
    for (batch, tiles) in tiles.chunks(64).enumerate() {
        let mut passed = 0u64;
        for (index, &tile) in tiles.iter().enumerate() {
            passed |= u64::from(test(64 * batch + index, tile as usize)) << index;
        }
        kept.extend(ones(passed).map(|index| tiles[index]));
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
fn count_ones(layer: Layer<'_>) -> u64 {
    let mut count = 0;
    for (_, bits) in layer.iter() {
        count += u64::from(
            bytemuck::cast::<_, [u64; 4]>(*bits).map(u64::count_ones).iter().sum::<u32>(),
        );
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
