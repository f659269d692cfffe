//! Where the cells of a box lie in one padded array.
//!
//! Each row is followed by padding, and each layer by rows of it, as wide as the longest leap. So a
//! leap is one addition, and one that leaves the board lands on padding. A glued edge has none.

use super::marks::{BLOCK, Node};
use crate::board::Shape;
use crate::board::bitmap::SIDE;
use crate::point::Point3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub shape: Shape,
    pub(super) size: Point3,
    /// The nodes in a row, a multiple of the side of a tile, and the rows in a layer.
    width: u32,
    height: u32,
    /// 2^64 over the width, rounded up. A product with it is quicker than a division, and as exact.
    inverse: u64,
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
        let [width, height, top] = [width, height, top].map(|count| count as u32);
        let inverse = u64::MAX / u64::from(width) + 1;
        Some(Self { shape, size, width, height, inverse, top, len: len as usize })
    }

    /// The number of nodes, padding included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of nodes in a row, padding included.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The difference between the nodes of two cells so far apart. An offset that is longer than
    /// the board is cut to its size, which still leads to padding.
    pub(super) fn step(&self, by: Point3) -> isize {
        let cut = |by: i64, side: i64| by.clamp(-side, side);
        let line =
            cut(by.layer, self.size.layer) * i64::from(self.height) + cut(by.row, self.size.row);
        (line * i64::from(self.width) + cut(by.col, self.size.col)) as isize
    }

    /// A cell's node; `None` off the board.
    #[inline]
    pub fn node(&self, at: Point3) -> Option<Node> {
        let line = || self.top + at.layer as u32 * self.height + at.row as u32;
        self.shape.contains(at).then(|| line() * self.width + at.col as u32)
    }

    /// The cell of a node, which is off the board if that is padding.
    #[inline]
    pub fn point(&self, node: Node) -> Point3 {
        let line = ((u128::from(node) * u128::from(self.inverse)) >> 64) as u32;
        let (line, col) = (line.wrapping_sub(self.top), i64::from(node - line * self.width));
        match self.size.layer {
            1 => Point3::new(0, line.into(), col),
            _ => Point3::new((line / self.height).into(), (line % self.height).into(), col),
        }
    }
}
