//! The distances of a flood, at about a byte a cell.
//!
//! A frontier crosses a tile in a few layers, so a tile's distances are small offsets from the
//! first. A tile that the frontier comes back to much later gets a further page.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::flood::Flood;
use super::kernel::Kernel;
use super::layer::Layer;
use crate::board::Grid;
use crate::board::bitmap::Tiling;
use crate::error::{Result, reserve, zeroed};
use crate::point::Point;

#[derive(Clone, Debug)]
struct Page {
    /// 1 + the distance beyond `base`, or 0. Entry `[b][n]` is for bit `b` of the tile's byte `n`,
    /// so that a layer is written with no shuffle.
    offsets: [[u8; 32]; 8],
    tile: u32,
    base: u32,
    /// 1 + the index of the tile's page before this one, or 0.
    older: u32,
}

impl Page {
    fn get(&self, row: usize, col: usize) -> Option<u64> {
        let byte = 2 * row + ((col / 8) ^ usize::from(cfg!(target_endian = "big")));
        Some(u64::from(self.base) + u64::from(self.offsets[col % 8][byte].checked_sub(1)?))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Depths {
    tiling: Tiling,
    /// By tile, 1 + the index of its newest page, or 0.
    newest: Vec<u32>,
    pages: Vec<Page>,
    depth: u32,
    kernel: Kernel,
    /// Tracing a lame leap needs the obstacles.
    grid: Option<Grid>,
}

impl Depths {
    pub fn new(grid: &Grid, kernel: &Kernel) -> Result<Self> {
        let (tiling, kernel) = (grid.tiling(), kernel.clone());
        let grid = (!kernel.lame.is_empty()).then(|| grid.clone());
        Ok(Self {
            tiling,
            newest: zeroed(tiling.tiles())?,
            pages: Vec::new(),
            depth: 0,
            kernel,
            grid,
        })
    }

    /// Records the last layer of a flood.
    pub fn push(&mut self, flood: &Flood) -> Result<()> {
        let (layer, depth) = (flood.layer(), flood.depth() as u32);
        reserve(&mut self.pages, layer.tiles.len())?;
        dispatch!(flood.level(), simd => self.write(simd, layer, depth));
        self.depth = depth;
        Ok(())
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u64 {
        self.depth.into()
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, layer: Layer<'_>, depth: u32) {
        for (tile, bits) in layer.iter() {
            let newest = &mut self.newest[tile as usize];
            let page = self.pages.get((*newest as usize).wrapping_sub(1));
            if page.is_none_or(|page| depth - page.base >= u8::MAX.into()) {
                self.pages.push(Page { offsets: [[0; 32]; 8], tile, base: depth, older: *newest });
                *newest = self.pages.len() as u32;
            }
            let page = &mut self.pages[*newest as usize - 1];
            let offset = u8x32::splat(simd, (depth - page.base + 1) as u8);
            let bytes = u8x32::from_slice(simd, bytemuck::cast_slice(bits));
            for (bit, offsets) in page.offsets.iter_mut().enumerate() {
                let is_earlier = (bytes & (1 << bit)).simd_eq(0);
                *offsets = *is_earlier.select(u8x32::from_slice(simd, offsets), offset);
            }
        }
    }

    #[inline]
    pub fn get(&self, cell: Point) -> Option<u64> {
        let spot = self.tiling.spot(cell)?;
        let page = |number: u32| self.pages.get((number as usize).wrapping_sub(1));
        let mut pages =
            std::iter::successors(page(self.newest[spot.tile()]), |newer| page(newer.older));
        pages.find_map(|page| page.get(spot.row(), spot.col))
    }

    /// Every cell reached, with its distance.
    pub fn iter(&self) -> impl Iterator<Item = (Point, u64)> {
        self.pages.iter().flat_map(|page| {
            let corner = self.tiling.corner(page.tile);
            (0..=u8::MAX).filter_map(move |cell| {
                let (row, col) = (cell / 16, cell % 16);
                Some((corner + (row, col), page.get(row.into(), col.into())?))
            })
        })
    }

    /// A cell of the layer before, from which the flood reached this one.
    pub fn before(&self, cell: Point) -> Option<Point> {
        let depth = self.get(cell)?.checked_sub(1)?;
        let is_at = |depth| move |cell| self.get(cell) == Some(depth);
        self.kernel.find_origin(self.grid.as_ref(), cell, is_at(depth + 1), is_at(depth))
    }
}
