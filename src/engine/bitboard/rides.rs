//! One move of a rider of unlimited range, a tile at a time.
//!
//! A ray ends at the first cell that is not unseen: that is an obstacle, or a cell whose own move
//! covers the rest of the ray. So each cell is crossed once in each direction, in the whole search.
//! Within a tile all rays advance together, by 1, 2, 4 and 8 steps; what leaves it is followed next.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::awake::Awake;
use super::layer::{Layer, is_any};
use crate::board::bitmap::{Bitmap, SIDE, Tile, Tiling};
use crate::error::Result;
use crate::point::Point;

#[derive(Debug, Default)]
pub(super) struct Rides {
    /// The cells that this move's rays have crossed, and the tiles that hold any.
    crossed: Bitmap,
    tiles: Vec<u32>,
    stride: usize,
    /// Tiles, with the cells from which rays have yet to go on.
    tips: Vec<(usize, Tile)>,
}

impl Rides {
    pub fn new(tiling: Tiling) -> Result<Self> {
        Ok(Self { crossed: Bitmap::new(tiling)?, stride: tiling.stride, ..Self::default() })
    }

    /// Whether the memory is there; only a rider's search needs it.
    pub fn is_ready(&self) -> bool {
        self.stride != 0
    }

    /// Follows the rays along `step` from every cell of a layer. Its tiles must have been woken.
    #[inline(always)]
    pub fn cast<S: Simd>(
        &mut self,
        simd: S,
        layer: Layer<'_>,
        step: Point,
        awake: &mut Awake,
        open: &[Tile],
        unseen: &mut [Tile],
    ) {
        let (down, right, crossed) =
            (step.row.signum(), step.col.signum(), self.crossed.tiles_mut());
        // These are spelled out, since `array::map` would not be compiled for the vector instructions.
        let (beside, side) = (right as isize * self.stride as isize, SIDE as i64);
        let exits = [
            (down as isize, Shift::new(simd, step - (down * side, 0))),
            (beside, Shift::new(simd, step - (0, right * side))),
            (beside + down as isize, Shift::new(simd, step - (down * side, right * side))),
        ];
        let exits = if down == 0 || right == 0 { &exits[2..] } else { &exits[..] };
        let strides = [
            Shift::new(simd, step),
            Shift::new(simd, step * 2),
            Shift::new(simd, step * 4),
            Shift::new(simd, step * 8),
        ];
        self.tips.extend(layer.iter().map(|(tile, &bits)| (tile as usize, bits)));
        while let Some((tile, tips)) = self.tips.pop() {
            let (mut rays, mut free) =
                (u16x16::from_slice(simd, &tips), u16x16::from_slice(simd, &unseen[tile]));
            for stride in &strides {
                rays |= stride.apply(rays) & free;
                free &= stride.apply(free);
            }
            let before = u16x16::from_slice(simd, &crossed[tile]);
            self.tiles.extend((!is_any(before)).then_some(tile as u32));
            crossed[tile] = *(before | rays);
            for (offset, shift) in exits {
                let next = tile.wrapping_add_signed(*offset);
                awake.touch(next, open, unseen);
                let tips = shift.apply(rays) & u16x16::from_slice(simd, &unseen[next]);
                if is_any(tips) {
                    self.tips.push((next, *tips));
                }
            }
        }
    }

    /// Adds the unseen cells that the rays crossed to a layer.
    #[inline(always)]
    pub fn land<S: Simd>(
        &mut self,
        simd: S,
        live: &mut Vec<u32>,
        front: &mut [Tile],
        unseen: &mut [Tile],
    ) {
        for tile in self.tiles.drain(..) {
            let at = tile as usize;
            let crossed =
                u16x16::from_slice(simd, &std::mem::take(&mut self.crossed.tiles_mut()[at]));
            let (left, before) =
                (u16x16::from_slice(simd, &unseen[at]), u16x16::from_slice(simd, &front[at]));
            live.extend((is_any(crossed & left) & !is_any(before)).then_some(tile));
            (front[at], unseen[at]) = (*(before | (crossed & left)), *(left & !crossed));
        }
    }
}

/// Moves the cells of a tile by an offset, and drops those that leave it.
struct Shift<S: Simd> {
    /// Where each byte comes from; past the end, it becomes 0.
    bytes: u8x32<S>,
    left: u32,
    right: u32,
}

impl<S: Simd> Shift<S> {
    #[inline(always)]
    fn new(simd: S, by: Point) -> Self {
        let rows = if by.reach() < SIDE as u64 { by.row } else { SIDE as i64 };
        let bytes = u8x32::from_fn(simd, |byte| byte as u8) - (2 * rows) as u8;
        Self { bytes, left: by.col.clamp(0, 15) as u32, right: (-by.col).clamp(0, 15) as u32 }
    }

    #[inline(always)]
    fn apply(&self, bits: u16x16<S>) -> u16x16<S> {
        bits.swizzle_dyn_precise(self.bytes) << self.left >> self.right
    }
}
