//! Drops the tiles that no short enough route can pass through.
//!
//! A route through a tile of one frontier must still cross to the other frontier, and through any
//! edge of the hull it makes at most that edge's pace a move. So the detours that obstacles have
//! forced on both sides count against it, and the search narrows to a lens between the two ends.

use super::flood::Flood;
use crate::board::bitmap::{SIDE, Tiling};
use crate::engine::plane::{Hull, Vector};
use crate::point::Point;

/// Edges that face away from the goal drop nothing.
const EDGES: usize = 4;

type Progress = [i64; EDGES];

pub(super) struct Fence {
    /// Each edge's progress for a row down and a column right, and its pace. A missing edge is all 0.
    down: Progress,
    right: Progress,
    pace: Progress,
    /// For each side, the most progress in any cell of one of its layers, and that layer's depth.
    /// The backward side makes progress the opposite way.
    leads: [(Progress, u64); 2],
    max_moves: u64,
}

impl Fence {
    pub fn new(hull: &Hull, start: Point, goal: Point, max_moves: u64) -> Self {
        let offset = Vector::between(start, goal);
        let mut best = [(i128::MIN, [0; 3]); EDGES];
        for edge in hull.edges() {
            let [down, right] = [(1, 0), (0, 1)].map(|by| edge.progress(Point::from(by).into()));
            let moves = edge.progress(offset) / edge.pace.max(1);
            best[0] = best[0].max((moves, [down, right, edge.pace].map(|value| value as i64)));
            best.sort_unstable();
        }
        let [down, right, pace] = [0, 1, 2].map(|field| best.map(|(_, edge)| edge[field]));
        let mut fence = Self { down, right, pace, leads: [([0; EDGES], 0); 2], max_moves };
        fence.leads = [start, -goal].map(|end| (fence.progress(end), 0));
        fence
    }

    #[inline]
    fn progress(&self, cell: Point) -> Progress {
        std::array::from_fn(|edge| self.down[edge] * cell.row + self.right[edge] * cell.col)
    }

    /// Prunes the last layer of side 0 (forward) or 1 (backward). The sides must not have met.
    pub fn prune(&mut self, side: usize, flood: &mut Flood, tiling: Tiling) {
        let (other_lead, other_depth) = self.leads[1 - side];
        // No route on a grid is longer than this, and it keeps the products small.
        let left = (self.max_moves - flood.depth() - other_depth).min(1 << 40) as i64;
        let last = SIDE as i64 - 1;
        let mut lead = [i64::MIN / 2; EDGES];
        flood.retain(|tile| {
            let corner = tiling.corner(tile);
            let lowest = self.progress(if side == 0 { corner } else { -corner - (last, last) });
            let most: Progress = std::array::from_fn(|edge| {
                lowest[edge] + last * (self.down[edge].max(0) + self.right[edge].max(0))
            });
            let gaps =
                (0..EDGES).map(|edge| most[edge] + other_lead[edge] + left * self.pace[edge]);
            let is_kept = gaps.fold(0, |signs, gap| signs | gap) >= 0;
            if is_kept {
                lead = std::array::from_fn(|edge| lead[edge].max(most[edge]));
            }
            is_kept
        });
        self.leads[side] = (lead, flood.depth());
    }
}
