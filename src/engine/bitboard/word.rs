//! Boards up to 8 x 8, where a whole layer is one `u64`.

use crate::board::{Grid, HexLayout};
use crate::engine::leaps::Leaps;
use crate::point::{Point, Point3};

/// For each leap, the cells that it does not take off the 8 x 8 frame, and how far it moves a bit.
#[derive(Clone, Debug)]
pub(crate) struct WordKernel(Vec<(u64, u32)>);

impl WordKernel {
    /// `None` if the piece has a lame leap or a ride, or the board is staggered.
    pub fn new(piece: &Leaps) -> Option<Self> {
        // The places of 0..8 that stay within it when moved by `by`, at `width` bits a place.
        let staying = |by: i64, width: i64| {
            (0..8)
                .filter(|at| (0..8).contains(&(at + by)))
                .map(|at| 1u64 << (at * width))
                .sum::<u64>()
        };
        let leaps = piece.all.iter().map(|leap| {
            let Point { row, col } = leap.offset.flat();
            (staying(row, 8) * staying(col, 1), (8 * row + col).rem_euclid(64) as u32)
        });
        (piece.shape.hex.is_none_or(|it| it == HexLayout::Axial) && !piece.is_lame && !piece.rides)
            .then(|| Self(leaps.collect()))
    }

    #[inline]
    pub fn fits(grid: &Grid) -> bool {
        grid.rows().max(grid.cols()) <= 8
    }

    #[inline]
    pub fn distance(&self, grid: &Grid, ends: [&[Point3]; 2]) -> Option<u64> {
        let add = |cells: u64, cell: &Point3| cells | 1 << (8 * cell.row + cell.col);
        let [mut layer, goals] = ends.map(|cells| cells.iter().fold(0, add));
        let rows = &grid.tiles()[grid.tiling().stride + 1];
        let mut unseen = u64::from_le_bytes(std::array::from_fn(|row| rows[row] as u8)) | goals;
        let mut depth = 0;
        while layer & goals == 0 {
            unseen &= !layer;
            let leaps = self.0.iter().map(|&(staying, by)| (layer & staying).rotate_left(by));
            layer = leaps.fold(0, |all, landed| all | landed) & unseen;
            depth += 1;
            if layer == 0 {
                return None;
            }
        }
        Some(depth)
    }
}
