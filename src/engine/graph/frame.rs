//! Where the cells of a box lie in one padded array.
//!
//! Each row is followed by padding, and each layer by rows of it, as wide as the longest leap. So a
//! leap is one addition, and one that leaves the board lands on padding. A glued edge has none.

use super::marks::{BLOCK, Node};
use crate::board::bitmap::SIDE;
use crate::board::{Divisor, Shape};
use crate::point::Point3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub shape: Shape,
    pub(super) size: Point3,
    /// The nodes in a row, a multiple of the side of a tile, and the rows in a layer.
    width: Divisor,
    height: Divisor,
    /// The rows of padding before the first cell.
    top: u32,
    len: usize,
}

impl Frame {
    /// The frame for leaps that go at most `reach` along each axis; `None` if it is too large.
    pub fn new(shape: Shape, reach: Point3) -> Option<Self> {
        let size = shape.size?;
        let pad = |reach: i64, side: i64, is_glued: bool| {
            if is_glued { 0 } else { reach.min(side) as u128 }
        };
        let rows = pad(reach.row, size.row, shape.wrap.is_some_and(|wrap| wrap.glues_rows()));
        let width = size.col as u128 + pad(reach.col, size.col, shape.wrap.is_some());
        // An odd multiple, or the cells of a column would compete for a few sets of the cache.
        let width = width.next_multiple_of(SIDE as u128) | SIDE as u128;
        let height = size.row as u128 + rows;
        let top = pad(reach.layer, size.layer, false) * height + rows + 1;
        let len =
            u32::try_from((2 * top + size.layer as u128 * height) * width + BLOCK as u128).ok()?;
        let [width, height] = [width, height].map(|count| Divisor::new(count as u64));
        Some(Self { shape, size, width, height, top: top as u32, len: len as usize })
    }

    /// The number of nodes, padding included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of nodes in a row, padding included.
    pub fn width(&self) -> usize {
        self.width.value as usize
    }

    /// The difference between the nodes of two cells so far apart. An offset that is longer than
    /// the board is cut to its size, which still leads to padding.
    pub(super) fn step(&self, by: Point3) -> isize {
        let cut = |by: i64, side: i64| by.clamp(-side, side);
        let line =
            cut(by.layer, self.size.layer) * self.height.value as i64 + cut(by.row, self.size.row);
        (line * self.width.value as i64 + cut(by.col, self.size.col)) as isize
    }

    /// A cell's node; `None` off the board.
    #[inline]
    pub fn node(&self, at: Point3) -> Option<Node> {
        let line = || self.top + at.layer as u32 * self.height.value as u32 + at.row as u32;
        self.shape.contains(at).then(|| line() * self.width.value as u32 + at.col as u32)
    }

    /// The cell of a node, which is off the board if that is padding.
    #[inline]
    pub fn point(&self, node: Node) -> Point3 {
        let (line, col) = self.width.split(node);
        let line = (line as u32).wrapping_sub(self.top);
        let (layer, row) =
            if self.size.layer == 1 { (0, line.into()) } else { self.height.split(line) };
        Point3::new(layer, row, col)
    }
}
