//! The depth of every cell that a search reaches, counted from 1.
//!
//! While those cells are few, the layers are kept and then listed. Beyond that, picking each cell out
//! of its layer would take longer than the search. So the depths are written in binary, a tile at a
//! time: *plane* `n` is a bitmap of the cells whose depth has bit `n` set.

use fearless_simd::dispatch;

use super::bfs::TileBfs;
use super::kernel::{Kernel, Kernels};
use super::pair::Bitboards;
use super::trail::Trail;
use crate::board::Grid;
use crate::board::bitmap::{SIDE, SWAPS, Tile};
use crate::engine::query::{Direction, Limits};
use crate::error::{Result, reserve};
use crate::point::{Point, Point3};

pub(crate) struct Flood<'a> {
    grid: &'a Grid,
    kernel: &'a Kernel,
    limits: Limits,
    bfs: &'a mut TileBfs,
    /// If not, the search's last layer has yet to be recorded.
    has_ended: bool,
    /// The layers that are kept, and the depth of the first.
    trail: &'a mut Trail,
    first: u32,
    /// One plane after another.
    planes: &'a mut Vec<Tile>,
}

impl Bitboards {
    #[inline]
    pub fn flood<'a>(
        &'a mut self,
        (grid, kernels): (&'a Grid, &'a Kernels),
        (sources, direction): (&[Point3], Direction),
        limits: Limits,
    ) -> Result<Flood<'a>> {
        let Self { searches: [bfs, _], trails: [trail, _], planes } = self;
        let kernel = &kernels.both[direction as usize];
        bfs.start(grid, kernel, sources)?;
        Ok(Flood { grid, kernel, limits, bfs, has_ended: false, trail, first: 1, planes })
    }
}

impl Flood<'_> {
    /// Keeps the next layers in place of any others, until they have more than so many cells. It
    /// returns the number of those.
    #[inline(never)]
    pub fn keep_layers(&mut self, most: usize) -> Result<usize> {
        self.trail.clear();
        self.first = self.depth();
        let mut count = 0;
        while !self.has_ended && count <= most {
            self.trail.push(self.bfs.layer())?;
            count += self.bfs.size() as usize;
            self.step()?;
        }
        Ok(count)
    }

    /// Calls `visit` with each cell of the kept layers, and its depth.
    #[inline(always)]
    pub fn list(&self, mut visit: impl FnMut(Point, u32)) {
        for (depth, (tiles, bits)) in (self.first..).zip(self.trail.layers()) {
            for (&tile, bits) in tiles.iter().zip(bits) {
                self.grid.tiling().for_each_cell(
                    tile,
                    bits,
                    #[inline(always)]
                    |at| visit(at, depth),
                );
            }
        }
    }

    /// Writes the next layers to the planes, while their depths fit. On a large grid the planes may fill
    /// as much memory as the depths will. So a long, thin one, whose tiles are mostly empty, gets few.
    #[inline(never)]
    pub fn fill_planes(&mut self) -> Result<()> {
        let (tiles, cells) = (self.grid.tiling().tiles(), self.grid.rows() * self.grid.cols());
        let max_planes =
            (cells.max(1 << 14) / (tiles * size_of::<Tile>() / size_of::<u32>())).min(SIDE);
        self.planes.clear();
        while !self.has_ended && self.depth() < 1 << max_planes {
            let mut ones = self.depth();
            let len = (ones.ilog2() as usize + 1) * tiles;
            if len > self.planes.len() {
                reserve(self.planes, len - self.planes.len())?;
                self.planes.resize(len, [0; SIDE]);
            }
            while ones != 0 {
                let plane = &mut self.planes[ones.trailing_zeros() as usize * tiles..];
                for (tile, &bits) in self.bfs.layer().iter() {
                    let old = &mut plane[tile as usize];
                    *old = std::array::from_fn(|row| old[row] | bits[row]);
                }
                ones &= ones - 1;
            }
            self.step()?;
        }
        Ok(())
    }

    /// Calls `visit` with the first cell of a part of a row, and the depths along it. Those parts cover
    /// every cell in the planes, and any other cell has 0.
    #[inline(always)]
    pub fn scan(&self, mut visit: impl FnMut(Point, &[u32])) {
        let (tiling, mut depths) = (self.grid.tiling(), [[0; SIDE]; SIDE]);
        for top in (0..tiling.rows).step_by(SIDE) {
            for left in (0..tiling.cols).step_by(SIDE) {
                if self.read((left / SIDE + 1) * tiling.stride + top / SIDE + 1, &mut depths) {
                    for (row, depths) in (top..tiling.rows).zip(&depths) {
                        let part = &depths[..SIDE.min(tiling.cols - left)];
                        visit(Point::new(row as i64, left as i64), part);
                    }
                }
            }
        }
    }

    /// Reads the depths in a tile from the planes, and says whether it has any.
    #[inline(never)]
    fn read(&self, tile: usize, depths: &mut [[u32; SIDE]; SIDE]) -> bool {
        let plane = |bit: usize| self.planes.get(bit * self.grid.tiling().tiles() + tile).copied();
        dispatch!(self.bfs.level, _ => {
            let mut bits: [Tile; SIDE] = std::array::from_fn(|bit| plane(bit).unwrap_or_default());
            if bits.as_flattened().iter().fold(0, |all, bits| all | bits) == 0 {
                return false;
            }
            transpose(&mut bits);
            for (row, depths) in depths.iter_mut().enumerate() {
                *depths = std::array::from_fn(|col| bits[col][row].into());
            }
            true
        })
    }

    #[inline(always)]
    fn depth(&self) -> u32 {
        u32::try_from(self.bfs.depth() + 1).unwrap_or(u32::MAX)
    }

    #[inline(always)]
    fn step(&mut self) -> Result<()> {
        self.has_ended =
            self.bfs.depth() == self.limits.max_moves || !self.bfs.step(self.grid, self.kernel);
        if self.has_ended { Ok(()) } else { self.bfs.charge(self.limits.visits(), None) }
    }
}

/// Turns 16 planes into 16 columns, in all rows at once.
#[inline(always)]
fn transpose(tiles: &mut [Tile; SIDE]) {
    for (width, mask) in SWAPS {
        for pair in 0..SIDE / 2 {
            let first = pair + pair / width * width;
            let (low, high) = (tiles[first], tiles[first + width]);
            let swapped: Tile = std::array::from_fn(|row| (low[row] >> width ^ high[row]) & mask);
            tiles[first] = std::array::from_fn(|row| low[row] ^ swapped[row] << width);
            tiles[first + width] = std::array::from_fn(|row| high[row] ^ swapped[row]);
        }
    }
}
