//! The layers of a flood, kept so that a route can be traced back through them.

use super::kernel::Kernel;
use super::layer::Layer;
use crate::board::bitmap::{Tile, Tiling};
use crate::board::{Board, Grid};
use crate::error::{Result, reserve};
use crate::point::{Point, Point3};

#[derive(Debug, Default)]
pub(super) struct Trail {
    tiles: Vec<u32>,
    bits: Vec<Tile>,
    /// Where each layer begins in the two lists.
    layers: Vec<usize>,
}

impl Trail {
    pub fn clear(&mut self) {
        self.tiles.clear();
        self.bits.clear();
        self.layers.clear();
    }

    pub fn push(&mut self, layer: Layer<'_>) -> Result<()> {
        reserve(&mut self.tiles, layer.tiles.len())?;
        reserve(&mut self.bits, layer.tiles.len())?;
        self.layers.push(self.tiles.len());
        self.tiles.extend_from_slice(layer.tiles);
        self.bits.extend(layer.iter().map(|(_, bits)| *bits));
        Ok(())
    }

    /// Appends the route back to a root from `cell`, which is in the last layer, heading for `aim`.
    pub fn trace(
        &self,
        grid: &Grid,
        kernel: &Kernel,
        mut cell: Point,
        aim: Point3,
        route: &mut Vec<Point>,
    ) {
        for depth in (1..self.layers.len()).rev() {
            let [same, before] =
                [depth, depth - 1].map(|depth| self.member_of(grid.tiling(), depth));
            let origin = kernel.origin(&|cell| grid.is_open(cell), cell, Some(aim), same, before);
            cell = origin.expect("each cell of a layer was reached from the layer before");
            route.push(cell);
        }
    }

    /// A test for being in the layer at a depth.
    #[inline]
    fn member_of(&self, tiling: Tiling, depth: usize) -> impl FnMut(Point) -> bool {
        let first = self.layers[depth];
        let tiles =
            &self.tiles[first..self.layers.get(depth + 1).map_or(self.tiles.len(), |&end| end)];
        // Most cells lie in the same tile as the one tried before.
        let mut last = (usize::MAX, None);
        move |cell| {
            let Some(spot) = tiling.spot(cell) else { return false };
            if last.0 != spot.tile() {
                last = (spot.tile(), tiles.iter().position(|&tile| tile as usize == spot.tile()));
            }
            last.1.is_some_and(|index| spot.is_in(&self.bits[first + index]))
        }
    }
}
