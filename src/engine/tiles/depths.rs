//! The distances of a flood, at about a byte a cell.
//!
//! A flood crosses a tile in a few layers, so a tile's distances fit a *page*: the first of them,
//! and a byte for each cell to add to that. A tile that the flood returns to much later gets
//! another.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::flood::Flood;
use super::kernel::Kernel;
use super::layer::Layer;
use super::trace::{Layers, step};
use crate::board::Grid;
use crate::board::bitmap::{Bitmap, Tiling};
use crate::engine::steps::Ruler;
use crate::error::{Result, reserve, zeroed};
use crate::point::{Point, Point3};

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
    /// The first few roots, for a route to head for.
    roots: Vec<Point3>,
    /// The open cells in and around the tiles reached, if tracing a lame leap needs them.
    open: Option<Bitmap>,
    /// By page and cell, the origin that makes its route the straightest. Where no simple rule gives
    /// that, it is worked out when the first route is asked for.
    origins: OnceLock<Vec<Point>>,
}

/// Up to so many tiles, it is affordable to compare all of a rider's routes.
const FEW_PAGES: usize = 64;

impl Depths {
    /// Runs a flood that has just been planted to its end, or to a limit on moves.
    pub fn new(
        flood: &mut Flood,
        grid: &Grid,
        kernel: &Kernel,
        max_moves: u64,
        budget: u64,
    ) -> Result<Self> {
        let (tiling, roots) = (grid.tiling(), flood.cells().take(64).map(Point::lifted).collect());
        let (newest, kernel, origins) = (zeroed(tiling.tiles())?, kernel.clone(), OnceLock::new());
        let mut depths = Self {
            tiling,
            newest,
            pages: Vec::new(),
            depth: 0,
            kernel,
            roots,
            open: None,
            origins,
        };
        loop {
            let (layer, depth) = (flood.layer(), flood.depth() as u32);
            reserve(&mut depths.pages, layer.tiles.len())?;
            dispatch!(flood.level(), simd => depths.write(simd, layer, depth));
            depths.depth = depth;
            if flood.depth() >= max_moves || !flood.grow(grid, &depths.kernel) {
                break;
            }
            flood.charge(budget, None)?;
        }
        if depths.kernel.has_lame() {
            let open = depths.open.insert(Bitmap::new(tiling)?).tiles_mut();
            for tile in depths.pages.iter().map(|page| page.tile as usize) {
                for strip in [tile - tiling.stride, tile, tile + tiling.stride] {
                    open[strip - 1..strip + 2].copy_from_slice(&grid.tiles()[strip - 1..strip + 2]);
                }
            }
        }
        Ok(depths)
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
    pub fn get(&self, cell: Point3) -> Option<u64> {
        self.find(cell.flat()).filter(|_| cell.layer == 0).map(|(_, depth)| depth)
    }

    /// A cell's place among those of all pages, and its distance.
    #[inline]
    fn find(&self, cell: Point) -> Option<(usize, u64)> {
        let bit = self.tiling.bit(cell)?;
        let mut number = self.newest[bit.tile()] as usize;
        loop {
            let page = self.pages.get(number.wrapping_sub(1))?;
            if let Some(depth) = page.get(bit.row(), bit.col) {
                return Some(((number - 1) * 256 + bit.row() * 16 + bit.col, depth));
            }
            number = page.older as usize;
        }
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

    /// The cells from one that was reached back to its root.
    pub fn trace(&self, cell: Point3) -> impl Iterator<Item = Point3> {
        let first = self.get(cell).map(|_| cell.flat());
        std::iter::successors(first, |&cell| self.before(cell)).map(Point::lifted)
    }

    fn before(&self, cell: Point) -> Option<Point> {
        let (place, depth) = self.find(cell).filter(|&(_, depth)| depth > 0)?;
        if self.kernel.ruler == Ruler::Uneven
            && (self.kernel.rides.is_empty() || self.pages.len() <= FEW_PAGES)
        {
            return Some(self.origins.get_or_init(|| self.straightest())[place]);
        }
        step(&self.kernel, &mut { self }, cell, depth, &self.roots)
    }

    /// Compares all the shortest routes by the ruler, layer by layer.
    fn straightest(&self) -> Vec<Point> {
        let (shape, mut cells) = (self.kernel.shape, Vec::from_iter(self.iter()));
        cells.sort_unstable_by_key(|&(_, depth)| depth);
        let (mut origins, mut lengths) =
            (vec![Point::default(); self.pages.len() * 256], vec![0.0; self.pages.len() * 256]);
        for (cell, depth) in cells.into_iter().filter(|&(_, depth)| depth > 0) {
            let (to, on_sheet) = (shape.axial(cell.lifted()), |at| shape.unrolled(at).flat());
            let mut best = (f64::INFINITY, cell);
            for leap in &self.kernel.leaps {
                // A ray crosses only cells that are no farther than its landing.
                for from in (1..=i64::from(leap.range)).map(|times| to - leap.offset * times) {
                    let Some((place, theirs)) =
                        self.find(on_sheet(from)).filter(|found| found.1 <= depth)
                    else {
                        break;
                    };
                    let length = lengths[place] + shape.square(to - from).sqrt();
                    if theirs < depth {
                        if length < best.0 - 1e-9
                            && leap.via.iter().all(|&leg| self.is_open(on_sheet(from + leg)))
                        {
                            best = (length, on_sheet(from));
                        }
                        // A root may be an obstacle.
                        if theirs == 0 {
                            break;
                        }
                    }
                }
            }
            if let Some((place, _)) = self.find(cell) {
                (lengths[place], origins[place]) = best;
            }
        }
        origins
    }
}

impl Layers for &Depths {
    #[inline]
    fn holds(&mut self, depth: u64, cell: Point) -> bool {
        self.find(cell).is_some_and(|found| found.1 == depth)
    }

    fn is_open(&self, cell: Point) -> bool {
        self.open.as_ref().zip(self.tiling.bit(cell)).is_some_and(|(open, bit)| open.get(bit))
    }
}
