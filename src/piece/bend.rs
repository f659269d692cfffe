//! Lines that begin with a leap and go on in another way.

use super::line::{Gait, Line, MAX_LEGS, MAX_OFFSETS};
use super::symmetry::nearest_images;
use crate::board::Geometry;

/// Each of the `leaps`, followed by those of the `onward` lines that lead outwards from it.
///
/// An error says what is wrong and how to fix it.
pub(super) fn bend(
    geometry: Geometry,
    leaps: &[Line],
    onward: &[Line],
) -> Result<Vec<Line>, String> {
    if onward.iter().any(|line| line.gait != Gait::Ride) {
        return Err(
            "a move cannot go on with a hop or a slide; go on as a leaper or a rider".into()
        );
    }
    if onward.iter().any(|line| line.legs().count() >= MAX_LEGS) {
        return Err(format!("a line has too many legs: the limit is {MAX_LEGS}"));
    }
    let size = |lines: &[Line]| lines.iter().map(Line::size).sum::<usize>();
    let sizes =
        [size(leaps).saturating_mul(onward.len()), size(onward).saturating_mul(leaps.len())];
    if sizes[0].saturating_add(sizes[1]) > MAX_OFFSETS {
        return Err(format!(
            "the two parts have too many moves: the limit is {MAX_OFFSETS} offsets in all their pairs"
        ));
    }
    let (mut lines, mut goes_on) = (Vec::new(), false);
    for leap in leaps {
        let Some(leg) = leap.only_leg() else {
            return Err("the first part of a move must be one leap, as in `t[FR]`; \
                        put any further bend in the second part"
                .into());
        };
        let count = lines.len();
        for line in onward {
            let step = line.head.first().unwrap_or(&line.cycle[0]).step;
            if nearest_images(geometry, step, leg.step).contains(&step) {
                lines.push(line.clone().after(leg.clone()));
                goes_on = true;
            }
        }
        if lines.len() == count {
            lines.push(leap.clone());
        }
    }
    if !goes_on {
        return Err(
            "the second part never leads outwards from the first; give it more directions".into()
        );
    }
    Ok(lines)
}
