//! The depth of every cell that a search reaches.
//!
//! While those cells are few, the layers are simply kept. Beyond that, picking each cell out of its
//! layer would take longer than the search. So the depths are written in binary, a tile at a time:
//! *plane* `n` is a bitmap of the cells whose depth has bit `n` set.

use fearless_simd::dispatch;

use super::kernel::Kernels;
use super::pair::Bitboards;
use crate::board::Grid;
use crate::board::bitmap::{SIDE, SWAPS, Tile, Tiling};
use crate::engine::query::{Direction, Limits};
use crate::error::{Result, reserve};
use crate::point::{Point, Point3};

impl Bitboards {
    /// Searches as far as it may. It returns the number of cells reached, for
    /// [`list_depths`](Self::list_depths). If that is over `most`, it returns `None`, and the depths are
    /// left to [`scan_depths`](Self::scan_depths). Both count from 1.
    #[inline(never)]
    pub fn flood(
        &mut self,
        (grid, kernels): (&Grid, &Kernels),
        (sources, direction): (&[Point3], Direction),
        limits: Limits,
        most: usize,
    ) -> Result<Option<usize>> {
        let Self { searches: [bfs, _], trails: [trail, _], planes } = self;
        let (kernel, tiles) = (&kernels.both[direction as usize], grid.tiling().tiles());
        bfs.start(grid, kernel, sources)?;
        trail.clear();
        planes.clear();
        let mut count = 0;
        loop {
            if count > most {
                let depth = bfs.depth().min(u64::from(u32::MAX - 2)) as u32 + 1;
                add((planes, tiles), depth, bfs.layer().iter())?;
            } else {
                trail.push(bfs.layer())?;
                count += bfs.size() as usize;
            }
            if bfs.depth() == limits.max_moves || !bfs.step(grid, kernel) {
                break;
            }
            bfs.charge(limits.visits(), None)?;
        }
        if count > most {
            (1..)
                .zip(trail.layers())
                .try_for_each(|(depth, it)| add((planes, tiles), depth, it))?;
        }
        Ok((count <= most).then_some(count))
    }

    /// Calls `visit` with each cell that was reached and its depth, a layer at a time.
    #[inline(always)]
    pub fn list_depths(&self, grid: &Grid, mut visit: impl FnMut(Point, u32)) {
        for (depth, layer) in (1..).zip(self.trails[0].layers()) {
            for (tile, bits) in layer {
                grid.tiling().for_each_cell(
                    tile,
                    bits,
                    #[inline(always)]
                    |at| visit(at, depth),
                );
            }
        }
    }

    /// Calls `visit` with the first cell of a part of a row, and the depths along it. Those parts cover
    /// every cell that was reached, and any other cell has 0.
    #[inline(always)]
    pub fn scan_depths(&self, grid: &Grid, mut visit: impl FnMut(Point, &[u32])) {
        let (tiling, mut depths) = (grid.tiling(), [[0; SIDE]; SIDE]);
        for top in (0..tiling.rows).step_by(SIDE) {
            for left in (0..tiling.cols).step_by(SIDE) {
                if !self.read(
                    tiling,
                    (left / SIDE + 1) * tiling.stride + top / SIDE + 1,
                    &mut depths,
                ) {
                    continue;
                }
                for (row, depths) in (top..tiling.rows).zip(&depths) {
                    visit(
                        Point::new(row as i64, left as i64),
                        &depths[..SIDE.min(tiling.cols - left)],
                    );
                }
            }
        }
    }

    /// Reads the depths in a tile, and says whether it has any.
    #[inline(never)]
    fn read(&self, tiling: Tiling, tile: usize, depths: &mut [[u32; SIDE]; SIDE]) -> bool {
        dispatch!(self.searches[0].level, _ => {
            let mut any = 0;
            for (half, planes) in self.planes.chunks(SIDE * tiling.tiles()).enumerate() {
                let plane = |bit: usize| planes.get(bit * tiling.tiles() + tile).copied();
                let mut bits: [Tile; SIDE] = std::array::from_fn(|bit| plane(bit).unwrap_or_default());
                any |= bits.as_flattened().iter().fold(0, |all, bits| all | bits);
                transpose(&mut bits);
                for (row, depths) in depths.iter_mut().enumerate() {
                    let part = |col: usize| u32::from(bits[col][row]);
                    *depths = match half {
                        0 => std::array::from_fn(part),
                        _ => std::array::from_fn(|col| depths[col] | part(col) << SIDE),
                    };
                }
            }
            any != 0
        })
    }
}

/// Gives the cells of a layer their depth, in some planes of so many tiles each.
#[inline]
fn add<'a>(
    (planes, tiles): (&mut Vec<Tile>, usize),
    depth: u32,
    layer: impl Iterator<Item = (u32, &'a Tile)> + Clone,
) -> Result<()> {
    let len = (depth.ilog2() as usize + 1) * tiles;
    if len > planes.len() {
        reserve(planes, len - planes.len())?;
        planes.resize(len, [0; SIDE]);
    }
    let mut ones = depth;
    while ones != 0 {
        let plane = &mut planes[ones.trailing_zeros() as usize * tiles..];
        for (tile, &bits) in layer.clone() {
            let old = &mut plane[tile as usize];
            *old = std::array::from_fn(|row| old[row] | bits[row]);
        }
        ones &= ones - 1;
    }
    Ok(())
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
