//! A route back through the levels.

use std::hint::select_unpredictable;

use super::SlackQuery;
use super::band::Band;
use super::course::Course;
use super::levels::Levels;
use crate::engine::Side;
use crate::engine::steps::Ruler;
use crate::point::Point3;

/// The cells from the start to the goal, where the levels have reached the far end with so much slack.
pub(super) fn route(
    SlackQuery { board: (shape, _), piece: (steps, _), .. }: SlackQuery<'_>,
    levels: &Levels,
    band: &Band,
    course: &Course<'_>,
    mut slack: usize,
) -> Vec<Point3> {
    let cell = |by| shape.fold(shape.unrolled(course.root + by)).expect("an open cell");
    let (tight, mut left) = (Vec::from_iter(course.tight()), course.offset);
    let mut route = Vec::with_capacity(course.moves(slack) as usize + 1);
    route.push(cell(left));
    while left != Point3::default() {
        let (holds, mut best) = (levels.level(slack), (i64::MIN, usize::MAX));
        for (index, &by) in tight.iter().enumerate() {
            // Keeping to one order of preference makes few turns. Other pieces head for the root.
            let gain = if steps.ruler == Ruler::Unit { 0 } else { by.dot(left) };
            let is_better = holds(band.place(left - by)) & (gain > best.0);
            best = select_unpredictable(is_better, (gain, index), best);
        }
        let is_origin =
            |&(by, spent): &_| levels.level(slack.wrapping_sub(spent))(band.place(left - by));
        let leap = tight.get(best.1).map(|&by| (by, 0)).or_else(|| course.leaps().find(is_origin));
        let (by, spent) = leap.expect("each cell of a level was reached by some leap");
        (left, slack) = (left - by, slack - spent);
        route.push(cell(left));
    }
    if course.side == Side::Ahead {
        route.reverse();
    }
    route
}
