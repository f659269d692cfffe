//! The wazir's slider on a flat grid, whose four slides are read off the grid's words at once.

use crate::board::{Ground, Lattice, Layout};
use crate::point::Point3;

/// In ascending order, as a piece prefers them.
pub(in crate::piece) const STEPS: [Point3; 4] =
    [Point3::new(0, -1, 0), Point3::new(0, 0, -1), Point3::new(0, 0, 1), Point3::new(0, 1, 0)];

/// The slides from a cell as plain leaps, written to `leaps`; `None` if they have to be walked.
#[inline(never)]
pub(super) fn slides<'a, B: Lattice>(
    board: &B,
    from: B::Cell,
    leaps: &'a mut [Point3; 4],
) -> Option<&'a [Point3]> {
    let Layout { shape, ground: Ground::Grid(grid), chart, .. } = board.engine_layout()? else {
        return None;
    };
    let (from, mut count) = ((chart.point)(from), 0);
    if !shape.is_plain() || !shape.contains(from) {
        return None;
    }
    for (step, run) in STEPS.into_iter().zip(grid.open_runs(from.flat())) {
        leaps[count] = Point3::new(0, step.row * run, step.col * run);
        count += usize::from(run > 0);
    }
    Some(&leaps[..count])
}
