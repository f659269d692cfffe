//! Drops the tiles that no short enough route can pass through.
//!
//! A route through a tile of one side's last layer must still cross to the other side's, and a move
//! advances towards each wall of the hull by at most that wall's pace. If the moves left are too
//! few for that, the tile is dropped. Each detour uses some up, so the search narrows as it goes.

use std::hint::select_unpredictable;

use super::flood::Flood;
use crate::board::Shape;
use crate::board::bitmap::{SIDE, Tiling};
use crate::engine::Side;
use crate::engine::plane::{Crossing, Hull, Vector};
use crate::point::{Point, Point3};

/// Walls that face away from the goal drop nothing.
const WALLS: usize = 4;

type Progress = [i64; WALLS];

pub(super) struct Fence {
    shape: Shape,
    /// Each wall's progress for a row down and a column right, and its pace. A missing wall is all 0.
    down: Progress,
    right: Progress,
    pace: Progress,
    /// For each side, the most progress from a tile's corner to any of its cells.
    within: [Progress; 2],
    /// For each side, the most progress in any cell of one of its layers, and that layer's depth.
    leads: [(Progress, u64); 2],
    max_moves: u64,
}

impl Fence {
    pub fn new(
        hull: &Hull,
        shape: Shape,
        crossing: Crossing,
        ends: [&[Point3]; 2],
        max_moves: u64,
    ) -> Self {
        let offset = Vector::between(crossing.ends[0], crossing.ends[1]);
        let mut best = [(i128::MIN, [0; 3]); WALLS];
        for wall in &hull.walls {
            let moves = wall.normal.dot(offset) / wall.pace.max(1);
            let (normal, pace) = wall.narrow();
            best[0] = best[0].max((moves, [normal.row, normal.col, pace]));
            best.sort_unstable();
        }
        let [down, right, pace] = [0, 1, 2].map(|field| best.map(|(_, wall)| wall[field]));
        let (within, leads) = Default::default();
        let mut fence = Self { shape, down, right, pace, within, leads, max_moves };
        let rim = [0, 1, SIDE as i64 - 2, SIDE as i64 - 1];
        for side in Side::BOTH {
            let corners = rim.into_iter().flat_map(|row| rim.map(|col| Point::new(row, col)));
            fence.within[side as usize] = fence.most(side, corners);
            fence.leads[side as usize].0 =
                fence.most(side, ends[side as usize].iter().map(|end| end.flat()));
        }
        fence
    }

    /// The side from the goals makes progress the opposite way.
    #[inline]
    fn progress(&self, side: Side, cell: Point) -> Progress {
        let cell = self.shape.axial(cell.lifted());
        let sign = if side == Side::Ahead { 1 } else { -1 };
        std::array::from_fn(|wall| {
            sign * (self.down[wall] * cell.row + self.right[wall] * cell.col)
        })
    }

    fn most(&self, side: Side, cells: impl Iterator<Item = Point>) -> Progress {
        cells.map(|cell| self.progress(side, cell)).fold([i64::MIN / 4; WALLS], greater)
    }

    /// Prunes the last layer of a side. The sides must not have met.
    pub fn prune(&mut self, side: Side, flood: &mut Flood, tiling: Tiling) {
        let ((other_lead, other_depth), within) =
            (self.leads[side.other() as usize], self.within[side as usize]);
        // No route on a grid is longer than this, and it keeps the products small.
        let left = (self.max_moves - flood.depth() - other_depth).min(1 << 40) as i64;
        let mut lead = [i64::MIN / 4; WALLS];
        flood.retain(|tile| {
            let corner = self.progress(side, tiling.corner(tile));
            let most: Progress = std::array::from_fn(|wall| corner[wall] + within[wall]);
            let gaps =
                (0..WALLS).map(|wall| most[wall] + other_lead[wall] + left * self.pace[wall]);
            let is_kept = gaps.fold(0, |signs, gap| signs | gap) >= 0;
            lead = greater(lead, most.map(|it| select_unpredictable(is_kept, it, i64::MIN)));
            is_kept
        });
        // A tile's far corner flatters the lead, which cannot have outrun the one before.
        let (before, depth) = self.leads[side as usize];
        let moves = (flood.depth() - depth) as i64;
        let lead =
            std::array::from_fn(|wall| lead[wall].min(before[wall] + moves * self.pace[wall]));
        self.leads[side as usize] = (lead, flood.depth());
    }
}

#[inline]
fn greater(a: Progress, b: Progress) -> Progress {
    std::array::from_fn(|wall| a[wall].max(b[wall]))
}
