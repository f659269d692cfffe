//! The depth of every cell that a search reaches.
//!
//! While those cells are few, the layers are simply kept. Beyond that, picking each cell out of its
//! layer would take longer than the search. So the depths are written in binary, a tile at a time:
//! *plane* `n` is a bitmap of the cells whose depth has bit `n` set.

use super::kernel::Kernels;
use super::pair::Bitboards;
use crate::board::Grid;
use crate::board::bitmap::{SIDE, SWAPS, Tile};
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
            (1..).zip(trail.layers()).try_for_each(|(depth, it)| add((planes, tiles), depth, it))?;
        }
        Ok((count <= most).then_some(count))
    }

    /// Calls `visit` with each cell that was reached and its depth, a layer at a time.
    #[inline(always)]
    pub fn list_depths(&self, grid: &Grid, mut visit: impl FnMut(Point, u32)) {
        for (depth, layer) in (1..).zip(self.trails[0].layers()) {
            for (tile, bits) in layer {
                grid.tiling().for_each_cell(tile, bits, #[inline(always)] |at| visit(at, depth));
            }
        }
    }

    /// Calls `visit` with each cell that was reached and its depth, and with some others and 0.
    #[inline(always)]
    pub fn scan_depths(&self, grid: &Grid, mut visit: impl FnMut(Point, u32)) {
        let (tiling, mut depths) = (grid.tiling(), [[0; SIDE]; SIDE]);
        for top in (0..tiling.rows).step_by(SIDE) {
            for left in (0..tiling.cols).step_by(SIDE) {
                let tile = (left / SIDE + 1) * tiling.stride + top / SIDE + 1;
                if !read((&self.planes, tiling.tiles()), tile, &mut depths) {
                    continue;
                }
                for row in 0..SIDE.min(tiling.rows - top) {
                    for (col, depths) in (left..tiling.cols).zip(&depths) {
                        visit(Point::new((top + row) as i64, col as i64), depths[row]);
                    }
                }
            }
        }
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

/// Reads the depths in a tile, by column and then by row, unless it has none.
#[inline(never)]
fn read((planes, tiles): (&[Tile], usize), tile: usize, depths: &mut [[u32; SIDE]; SIDE]) -> bool {
    let mut halves = [[[0; SIDE]; SIDE]; 2];
    let (mut count, mut is_reached) = (0, false);
    for (slot, bits) in halves.as_flattened_mut().iter_mut().zip(planes[tile..].iter().step_by(tiles)) {
        (*slot, count, is_reached) = (*bits, count + 1, is_reached || *bits != [0; SIDE]);
    }
    if is_reached {
        // In each row, the matrix of 16 planes by 16 columns is transposed.
        for half in &mut halves[..usize::div_ceil(count, SIDE)] {
            for (width, mask) in SWAPS {
                for block in half.chunks_exact_mut(2 * width) {
                    let (low, high) = block.split_at_mut(width);
                    for (low, high) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                        let swapped = (*low >> width ^ *high) & mask;
                        (*low, *high) = (*low ^ swapped << width, *high ^ swapped);
                    }
                }
            }
        }
        let [low, high] = halves.each_ref().map(|half| half.as_flattened());
        for (depth, (&low, &high)) in depths.as_flattened_mut().iter_mut().zip(low.iter().zip(high)) {
            *depth = u32::from(low) | u32::from(high) << SIDE;
        }
    }
    is_reached
}
