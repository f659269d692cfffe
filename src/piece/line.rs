//! One way to move: a line of offsets from the piece's origin.
//!
//! ```text
//!   . . 4 .     A gryphon's line. Its head is one diagonal leg, which ends on the joint, 1.
//!   . . 3 .     Its cycle is one leg upwards, taken again and again.
//!   . . 2 .
//!   . . 1 .     A rook's line has no head, and a crooked bishop's has two legs in its cycle.
//!   . S . .     A leap is a line that takes one leg.
//! ```

use crate::point::Point3;

/// The longest leap along any axis, and the longest limited range.
pub(super) const MAX_LEAP: u32 = 100_000;

/// The range of a rider that only obstacles and edges stop.
pub(crate) const UNLIMITED: u32 = u32::MAX;

/// The most legs in a line's head and cycle together. Reverse moves take their square in time.
pub(super) const MAX_LEGS: usize = 64;

/// The most offsets in a piece that is made by multiplying out its parts.
pub(super) const MAX_OFFSETS: usize = 1_000_000;

/// The way from one cell on which a piece may stop to the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Leg {
    pub step: Point3,
    /// The cells that must be open too, as offsets from where the leg begins. They are sorted.
    pub via: Vec<Point3>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Line {
    /// The legs that are taken once, first.
    pub head: Vec<Leg>,
    /// The legs that are then taken in turn, over and over. There is at least one.
    pub cycle: Vec<Leg>,
    pub gait: Gait,
    /// The most legs after the head.
    pub range: u32,
}

/// What obstacles do to a line. All but `Ride` need a [straight](Line::straight_step) one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Gait {
    /// The piece may stop after any leg, and an obstacle ends the line.
    Ride,
    /// Over exactly one obstacle, to any open cell before the next.
    Cannon,
    /// To the cell just behind the first obstacle.
    Grasshop,
    /// To the last open cell before an obstacle or the edge.
    Slide,
}

/// An offset as it looks across a mirrored seam.
#[inline]
pub(super) fn mirrored(by: Point3) -> Point3 {
    Point3 { row: -by.row, ..by }
}

impl Leg {
    pub fn new(step: Point3, via: impl IntoIterator<Item = Point3>) -> Self {
        let mut via: Vec<_> = via.into_iter().collect();
        via.sort_unstable();
        via.dedup();
        Self { step, via }
    }

    pub fn plain(step: Point3) -> Self {
        Self { step, via: Vec::new() }
    }

    /// Every cell that the leg needs open, as an offset from where it begins.
    pub fn cells(&self) -> impl Iterator<Item = Point3> {
        self.via.iter().copied().chain([self.step])
    }
}

impl Line {
    pub fn leap(leg: Leg) -> Self {
        Self::repeating(vec![leg], Gait::Ride, 1)
    }

    pub fn repeating(mut cycle: Vec<Leg>, gait: Gait, range: u32) -> Self {
        cycle.truncate(range as usize);
        Self { head: Vec::new(), cycle, gait, range }
    }

    /// This ride, with one more leg in front.
    pub fn after(mut self, leg: Leg) -> Self {
        // A leg and then more of the same is a longer straight ride.
        if self.head.is_empty()
            && self.cycle == std::slice::from_ref(&leg)
            && self.range != MAX_LEAP
        {
            self.range = self.range.saturating_add(1);
        } else {
            self.head.insert(0, leg);
        }
        self
    }

    /// The head, and the cycle once.
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.head.iter().chain(&self.cycle)
    }

    /// How many offsets it holds.
    pub fn size(&self) -> usize {
        self.legs().map(|leg| 1 + leg.via.len()).sum()
    }

    /// The one leg of a plain or lame leap.
    pub fn only_leg(&self) -> Option<&Leg> {
        (self.head.is_empty() && self.gait == Gait::Ride && self.range == 1).then(|| &self.cycle[0])
    }

    /// The step of a line that never bends and is not lame.
    pub fn straight_step(&self) -> Option<Point3> {
        match (&self.head[..], &self.cycle[..]) {
            ([], [leg]) if leg.via.is_empty() => Some(leg.step),
            _ => None,
        }
    }

    /// The offset of a leap that only an obstacle on its landing can stop.
    pub fn plain_leap(&self) -> Option<Point3> {
        self.only_leg().and(self.straight_step())
    }

    /// Whether the cycle keeps to one row, so that a mirrored seam does not change it.
    pub fn is_level(&self) -> bool {
        self.cycle.iter().flat_map(Leg::cells).all(|by| by.row == 0)
    }

    /// A ride as one lame leap for each stop.
    pub fn unrolled(&self) -> Vec<Leg> {
        let (mut at, mut passed, mut leaps) = (Point3::default(), Vec::new(), Vec::new());
        for leg in self.head.iter().chain(self.cycle.iter().cycle().take(self.range as usize)) {
            passed.extend(leg.via.iter().map(|&by| at + by));
            at += leg.step;
            if at != Point3::default() {
                leaps.push(Leg::new(at, passed.iter().copied()));
            }
            passed.push(at);
        }
        leaps
    }

    /// The line under a symmetry of the board.
    pub fn image(&self, turn: &dyn Fn(Point3) -> Point3) -> Self {
        let image = |leg: &Leg| Leg::new(turn(leg.step), leg.via.iter().map(|&by| turn(by)));
        let images = |legs: &[Leg]| legs.iter().map(image).collect();
        Self { head: images(&self.head), cycle: images(&self.cycle), ..*self }
    }
}
