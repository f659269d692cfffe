//! The tiles that a search works on.
//!
//! A frontier is a thin ring, so only the tiles near it are *awake*. Finding them costs more than
//! running the kernel on them, so it is done once for several layers, with a margin as wide as the
//! frontier can move in that time.

use std::hint::select_unpredictable;
use std::mem::replace;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::layer::{Layer, filter_into, grow_to, is_any};
use crate::board::bitmap::{SIDE, Tile, Tiling};
use crate::error::{Result, zeroed};

/// When each tile was last used. Counting on makes all marks old, so nothing is ever reset.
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

#[derive(Debug, Default)]
pub(super) struct Awake {
    pub tiles: Vec<u32>,
    stride: usize,
    /// The tiles near the frontier, and marks to list each once.
    near: Vec<u32>,
    listed: Marks,
    /// The tiles that this search has copied from the grid into its unseen cells.
    copied: Marks,
}

impl Awake {
    pub fn new(tiling: Tiling) -> Result<Self> {
        let marks = || zeroed(tiling.tiles()).map(|last| Marks { last, now: 0 });
        Ok(Self { listed: marks()?, copied: marks()?, ..Self::default() })
    }

    /// Makes every open cell unseen again, at once: tiles are copied when they are next needed.
    pub fn forget(&mut self, tiling: Tiling) {
        self.stride = tiling.stride;
        self.copied.tick();
    }

    /// Brings a tile of `unseen` up to date.
    #[inline(always)]
    fn copy(copied: &mut [u32], now: u32, tile: usize, open: &[Tile], unseen: &mut [Tile]) -> Tile {
        let is_stale = replace(&mut copied[tile], now) != now;
        unseen[tile] = *select_unpredictable(is_stale, &open[tile], &unseen[tile]);
        unseen[tile]
    }

    /// Brings a tile of `unseen` up to date, without waking it.
    #[inline(always)]
    pub fn touch(&mut self, tile: usize, open: &[Tile], unseen: &mut [Tile]) {
        Self::copy(&mut self.copied.last, self.copied.now, tile, open, unseen);
    }

    /// Wakes exactly the tiles that lie within `margin` cells of a layer and have unseen cells.
    #[inline(always)]
    pub fn wake<S: Simd>(
        &mut self,
        simd: S,
        layer: Layer<'_>,
        margin: usize,
        open: &[Tile],
        unseen: &mut [Tile],
    ) {
        // As bits: a tile's columns or rows that reach the neighbour before it, itself, and the one after.
        let thirds = [u16::MAX >> (SIDE - margin), u16::MAX, u16::MAX << (SIDE - margin)];
        self.listed.tick();
        let (listed, now, mut count) = (&mut self.listed.last[..], self.listed.now, 0);
        let near = grow_to(&mut self.near, 9 * layer.tiles.len() + 9);
        for (tile, bits) in layer.iter() {
            let (tile, bits) = (tile as usize, u16x16::from_slice(simd, bits));
            let tops = [tile - self.stride - 1, tile - 1, tile + self.stride - 1];
            let mut are_new = [[false; 3]; 3];
            for (strip, cols) in thirds.into_iter().enumerate() {
                let rows = !(bits & cols).simd_eq(0).to_bitmask() as u16;
                let marks = &mut listed[tops[strip]..][..3];
                for (index, third) in thirds.into_iter().enumerate() {
                    let mark = select_unpredictable(rows & third != 0, now, marks[index]);
                    are_new[strip][index] = replace(&mut marks[index], mark) != mark;
                }
            }
            // Every neighbour is written, and the list grows only past the new ones: no branch.
            let (slots, mut added) = (&mut near[count..][..9], 0);
            for (top, are_new) in tops.into_iter().zip(are_new) {
                for (index, is_new) in are_new.into_iter().enumerate() {
                    slots[added] = (top + index) as u32;
                    added += usize::from(is_new);
                }
            }
            count += added;
        }
        let (copied, now) = (&mut self.copied.last[..], self.copied.now);
        filter_into(
            &mut self.tiles,
            &near[..count],
            #[inline(always)]
            |_, tile| {
                is_any(u16x16::from_slice(simd, &Self::copy(copied, now, tile, open, unseen)))
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::Marks;

    #[test]
    fn no_mark_is_current_after_the_count_wraps() {
        let mut marks = Marks { last: vec![1, u32::MAX], now: u32::MAX };
        marks.tick();
        assert!(!marks.last.contains(&marks.now));
    }
}
