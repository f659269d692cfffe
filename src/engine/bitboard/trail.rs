//! The layers of a search, kept to be listed or to trace a route back through them.

use super::layer::Layer;
use crate::board::bitmap::Tile;
use crate::board::{Board, Grid};
use crate::engine::routes::Layers;
use crate::error::{Result, push, reserve};
use crate::point::Point3;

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

    #[inline(always)]
    pub fn push(&mut self, layer: Layer<'_>) -> Result<()> {
        reserve(&mut self.tiles, layer.tiles.len())?;
        reserve(&mut self.bits, layer.tiles.len())?;
        push(&mut self.layers, self.tiles.len())?;
        for (tile, bits) in layer.iter() {
            self.tiles.push(tile);
            self.bits.push(*bits);
        }
        Ok(())
    }

    /// The tiles of each layer, and their bits.
    #[inline(always)]
    pub fn layers(&self) -> impl Iterator<Item = (&[u32], &[Tile])> {
        (0..self.layers.len()).map(|depth| self.layer(depth))
    }

    #[inline(always)]
    fn layer(&self, depth: usize) -> (&[u32], &[Tile]) {
        let end = self.layers.get(depth + 1).copied().unwrap_or(self.tiles.len());
        (&self.tiles[self.layers[depth]..end], &self.bits[self.layers[depth]..end])
    }

    pub fn bytes(&self) -> usize {
        self.bits.capacity() * size_of::<(Tile, u32)>()
            + self.layers.capacity() * size_of::<usize>()
    }

    /// The layers, for a route to be traced through.
    pub fn on<'a>(&'a self, grid: &'a Grid) -> impl Layers {
        OnGrid { trail: self, grid, last: [(u64::MAX, 0, None); 2] }
    }
}

struct OnGrid<'a> {
    trail: &'a Trail,
    grid: &'a Grid,
    /// For even and odd depths: the depth and the tile asked about last, and its bits. Most cells
    /// lie in the same tile as the one before.
    last: [(u64, usize, Option<&'a Tile>); 2],
}

impl Layers for OnGrid<'_> {
    #[inline(always)]
    fn holds(&mut self, depth: u64, cell: Point3) -> bool {
        let Some(bit) = self.grid.tiling().bit(cell.flat()) else { return false };
        let last = &mut self.last[depth as usize % 2];
        if (last.0, last.1) != (depth, bit.tile()) {
            let (tiles, bits) = self.trail.layer(depth as usize);
            let index = tiles.iter().position(|&tile| tile as usize == bit.tile());
            *last = (depth, bit.tile(), index.map(|index| &bits[index]));
        }
        last.2.is_some_and(|bits| bit.is_in(bits))
    }

    fn is_open(&self, cell: Point3) -> bool {
        self.grid.is_open(cell.flat())
    }
}
