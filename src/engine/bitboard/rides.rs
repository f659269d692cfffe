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

    /// Follows the rays of a ride from every cell of a layer. Its tiles must have been woken.
    #[inline(always)]
    pub fn cast<S: Simd>(
        &mut self,
        simd: S,
        layer: Layer<'_>,
        ride: &Ride,
        awake: &mut Awake,
        open: &[Tile],
        unseen: &mut [Tile],
    ) {
        let crossed = self.crossed.tiles_mut();
        self.tips.extend(layer.iter().map(|(tile, &bits)| (tile as usize, bits)));
        while let Some((tile, tips)) = self.tips.pop() {
            let (mut rays, mut free) =
                (u16x16::from_slice(simd, &tips), u16x16::from_slice(simd, &unseen[tile]));
            for stride in &ride.strides {
                rays |= stride.apply(simd, rays) & free;
                free &= stride.apply(simd, free);
            }
            let before = u16x16::from_slice(simd, &crossed[tile]);
            self.tiles.extend((!is_any(before)).then_some(tile as u32));
            crossed[tile] = *(before | rays);
            for (by, shift) in &ride.exits {
                let next =
                    tile.wrapping_add_signed((by.row + by.col * self.stride as i64) as isize);
                awake.touch(next, open, unseen);
                let tips = shift.apply(simd, rays) & u16x16::from_slice(simd, &unseen[next]);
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

/// The shifts that follow the rays along one step.
#[derive(Clone, Debug)]
pub(super) struct Ride {
    /// By 1, 2, 4 and 8 steps.
    strides: [Shift; 4],
    /// Each neighbouring tile that a step may lead to, and the shift into it.
    exits: Vec<(Point, Shift)>,
}

impl Ride {
    pub fn new(step: Point) -> Self {
        let (down, right) = (step.row.signum(), step.col.signum());
        let neighbours = [(down, 0), (0, right), (down, right)].map(Point::from);
        let neighbours = if down == 0 || right == 0 { &neighbours[2..] } else { &neighbours[..] };
        Self {
            strides: [1, 2, 4, 8].map(|times| Shift::new(step * times)),
            exits: neighbours.iter().map(|&by| (by, Shift::new(step - by * SIDE as i64))).collect(),
        }
    }
}

/// Moves the cells of a tile by an offset, and drops those that leave it.
#[derive(Clone, Debug)]
struct Shift {
    /// Where each byte comes from; past the end, it becomes 0.
    bytes: [u8; 32],
    left: u32,
    right: u32,
}

impl Shift {
    fn new(by: Point) -> Self {
        let rows = if by.reach() < SIDE as u64 { by.row } else { SIDE as i64 };
        let bytes = std::array::from_fn(|byte| (byte as i64 - 2 * rows) as u8);
        Self { bytes, left: by.col.clamp(0, 15) as u32, right: (-by.col).clamp(0, 15) as u32 }
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, bits: u16x16<S>) -> u16x16<S> {
        bits.swizzle_dyn_precise(u8x32::from_slice(simd, &self.bytes)) << self.left >> self.right
    }
}
