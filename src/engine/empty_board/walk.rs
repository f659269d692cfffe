//! The empty board's shortest route, tried on one with obstacles.

use super::Hull;
use super::hull::Landing;
use crate::engine::leaps::Leaps;
use crate::point::Point3;

/// The time that a whole route takes.
pub(super) const WHOLE: u64 = 1 << 61;

/// The moves that a route has still to take.
#[derive(Debug, Default)]
pub(super) struct Walker {
    left: Vec<Share>,
}

#[derive(Debug)]
struct Share {
    landing: Landing,
    is_plain: bool,
    amount: u64,
    /// When its next use is due, and the time between uses.
    due: u64,
    period: u64,
}

/// A route to try.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub piece: &'a Leaps,
    pub hull: &'a Hull,
    pub amounts: &'a [(usize, u128)],
    pub from: Point3,
    /// It may be landed on even if it is blocked.
    pub goal: Point3,
    /// How long before it is due a move may be repeated, to save a turn.
    pub patience: u64,
}

impl Walker {
    /// Takes each landing its amount of times, evenly mixed so as to keep to the straight line.
    /// Where one is not free, another takes its turn; the walk fails if none can.
    #[inline]
    pub fn walk(
        &mut self,
        walk: Walk<'_>,
        is_open: impl Fn(Point3) -> bool,
        mut visit: impl FnMut(Point3),
    ) -> bool {
        let Walk { piece, hull, amounts, from: mut at, goal, patience } = walk;
        self.left.clear();
        self.left.extend(amounts.iter().filter(|(_, amount)| *amount > 0).map(
            |&(landing, amount)| {
                let (landing, amount) = (hull.landings[landing], amount as u64);
                let is_plain = landing.times == 1 && piece.all[landing.leap].via.is_empty();
                Share { landing, is_plain, amount, due: WHOLE / amount / 2, period: WHOLE / amount }
            },
        ));
        let mut last = usize::MAX;
        while !self.left.is_empty() {
            let is_free = |Share { landing, is_plain, .. }: &Share| {
                let is_passable = || {
                    let leap = &piece.all[landing.leap];
                    let passed = (1..landing.times).map(|times| leap.offset * times);
                    leap.via.iter().copied().chain(passed).all(|by| is_open(at + by))
                };
                let to = at + landing.offset;
                (is_open(to) || to == goal) && (*is_plain || is_passable())
            };
            let due =
                |&index: &usize| self.left[index].due + if index == last { 0 } else { patience };
            let first =
                (0..self.left.len()).min_by_key(due).filter(|&index| is_free(&self.left[index]));
            let other =
                || (0..self.left.len()).filter(|&index| is_free(&self.left[index])).min_by_key(due);
            let Some(index) = first.or_else(other) else { return false };
            let share = &mut self.left[index];
            (at, last) = (at + share.landing.offset, index);
            visit(at);
            share.due += share.period;
            share.amount -= 1;
            if share.amount == 0 {
                self.left.remove(index);
                last = usize::MAX;
            }
        }
        true
    }
}
