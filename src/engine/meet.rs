//! The search from both ends, for any engine that can grow a layer.

use super::Side;
use crate::error::Result;

/// The last layers of two searches, one from the starts and one from the goals.
pub(super) trait Frontiers {
    /// A measure of the work that the next layer of a side takes; `None` if it cannot grow.
    fn width(&self, side: Side) -> Option<usize>;

    /// Moves a side on to its next layer, and says whether that has any cell.
    fn grow(&mut self, side: Side) -> Result<bool>;

    /// Whether the side that has just grown has reached the other.
    fn have_met(&mut self, side: Side, distance: u64) -> Result<bool>;
}

/// The distance at which the two sides meet. They must not share a root.
#[inline]
pub(super) fn meet(frontiers: &mut impl Frontiers, max_moves: u64) -> Result<Option<u64>> {
    for distance in 1..=max_moves {
        // A root may be an obstacle, which the other side cannot land on. So each side leaves its
        // roots first, and after that the narrower one grows.
        let side = match frontiers.width(Side::Behind) {
            Some(_) if distance == 2 => Side::Behind,
            behind @ Some(_) if distance > 2 && behind < frontiers.width(Side::Ahead) => {
                Side::Behind
            }
            _ => Side::Ahead,
        };
        if !frontiers.grow(side)? {
            break;
        } else if frontiers.have_met(side, distance)? {
            return Ok(Some(distance));
        }
    }
    Ok(None)
}
