//! Sets of cells as lists of tiles.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::board::bitmap::Tile;

/// The tiles that hold part of a layer, and a bitmap of that layer.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub tiles: &'a [u32],
    pub bitmap: &'a [Tile],
}

impl<'a> Layer<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (u32, &'a Tile)> {
        self.tiles.iter().map(move |&tile| (tile, &self.bitmap[tile as usize]))
    }

    /// The number of cells.
    #[inline(always)]
    pub fn size(self) -> u64 {
        let mut size = 0;
        for (_, &bits) in self.iter() {
            size += u64::from(
                bytemuck::cast::<_, [u64; 4]>(bits).map(u64::count_ones).iter().sum::<u32>(),
            );
        }
        size
    }

    /// Whether any cell is in both layers.
    #[inline(always)]
    pub fn meets<S: Simd>(self, simd: S, other: Self) -> bool {
        let mut common = u16x16::splat(simd, 0);
        for (tile, bits) in self.iter() {
            common |= u16x16::from_slice(simd, bits)
                & u16x16::from_slice(simd, &other.bitmap[tile as usize]);
        }
        is_any(common)
    }
}

#[inline(always)]
pub(super) fn is_any<S: Simd>(bits: u16x16<S>) -> bool {
    bits.simd_eq(0).any_false()
}

/// Replaces `kept` with the tiles that pass a test, which is given each one's index too.
///
/// The outcomes are gathered as bits, 64 at a time. A branch on each would be mispredicted half the
/// time, and a store whose address hung on each would hold up the loads of the next test.
#[inline(always)]
pub(super) fn filter_into(
    kept: &mut Vec<u32>,
    tiles: &[u32],
    mut test: impl FnMut(usize, usize) -> bool,
) {
    kept.clear();
    for (batch, tiles) in tiles.chunks(64).enumerate() {
        let mut passed = 0u64;
        for (index, &tile) in tiles.iter().enumerate() {
            passed |= u64::from(test(64 * batch + index, tile as usize)) << index;
        }
        kept.extend((0..passed.count_ones()).map(|_| {
            let index = passed.trailing_zeros();
            passed &= passed - 1;
            tiles[index as usize]
        }));
    }
}

/// The first `len` items of a scratch buffer.
#[inline(always)]
pub(super) fn grow_to<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
