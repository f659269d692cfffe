//! The empty plane's shortest route, tried on a board with obstacles.

use super::Hull;
use crate::engine::Found;
use crate::error::{Result, reserve};
use crate::point::Point;

/// The leaps that a route has still to take.
#[derive(Debug, Default)]
pub(crate) struct Straight {
    left: Vec<Share>,
}

#[derive(Debug)]
struct Share {
    leap: usize,
    amount: u64,
    /// When its next use is due, and the time between uses; the whole route takes 2^62.
    due: u64,
    period: u64,
}

impl Straight {
    /// Takes each of the hull's leaps its amount of times, evenly mixed so as to keep to the
    /// straight line. Where one is not `is_free(from, leap)`, another takes its turn; `None` if none can.
    #[inline]
    pub fn walk(
        &mut self,
        hull: &Hull,
        amounts: &[u128],
        mut cell: Point,
        is_free: impl Fn(Point, usize) -> bool,
        wants_route: bool,
    ) -> Result<Option<Found<Point>>> {
        let used = amounts.iter().enumerate().filter(|&(_, &amount)| amount > 0);
        self.left.clear();
        self.left.extend(used.map(|(leap, &amount)| {
            let (amount, period) = (amount as u64, (1 << 62) / amount as u64);
            Share { leap, amount, due: period / 2, period }
        }));
        let (distance, mut route) = (self.left.iter().map(|share| share.amount).sum(), Vec::new());
        if wants_route {
            reserve(&mut route, usize::try_from(distance + 1).unwrap_or(usize::MAX))?;
            route.push(cell);
        }
        while !self.left.is_empty() {
            let free = self.left.iter_mut().filter(|share| is_free(cell, share.leap));
            let Some(share) = free.min_by_key(|share| share.due) else { return Ok(None) };
            cell = cell + hull.leap(share.leap);
            route.extend(wants_route.then_some(cell));
            share.due += share.period;
            share.amount -= 1;
            if share.amount == 0 {
                self.left.retain(|share| share.amount > 0);
            }
        }
        Ok(Some(Found { distance, route }))
    }
}
