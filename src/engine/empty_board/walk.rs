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
        let (mut left, mut last) = (&mut self.left[..], usize::MAX);
        while !left.is_empty() {
            // The moves are tried in the order in which they are due.
            let mut tried = next_due(left, (last, patience), |_| true);
            at = loop {
                let Some(Share { landing, is_plain, .. }) = left.get(tried.1) else { return false };
                let to = at + landing.offset;
                if (is_open(to) || to == goal)
                    && (*is_plain || is_passable(piece, landing, at, &is_open))
                {
                    break to;
                }
                tried = next_due(left, (last, patience), |other| other > tried);
            };
            visit(at);
            last = tried.1;
            let share = &mut left[last];
            (share.due, share.amount) = (share.due + share.period, share.amount - 1);
            if share.amount == 0 {
                left[..=last].rotate_right(1);
                (left, last) = (&mut left[1..], usize::MAX);
            }
        }
        true
    }
}

/// The least time and index of a move that pass a test. The `last` move has a head start.
#[inline(always)]
fn next_due(
    left: &[Share],
    (last, patience): (usize, u64),
    passes: impl Fn((u64, usize)) -> bool,
) -> (u64, usize) {
    let mut best = (u64::MAX, usize::MAX);
    for (index, share) in left.iter().enumerate() {
        let due = share.due + if index == last { 0 } else { patience };
        if due < best.0 && passes((due, index)) {
            best = (due, index);
        }
    }
    best
}

/// Whether the cells on the way to a landing are open.
#[inline(never)]
fn is_passable(
    piece: &Leaps,
    landing: &Landing,
    from: Point3,
    is_open: impl Fn(Point3) -> bool,
) -> bool {
    let leap = &piece.all[landing.leap];
    let passed = (1..landing.times).map(|times| leap.offset * times);
    leap.via.iter().copied().chain(passed).all(|by| is_open(from + by))
}
