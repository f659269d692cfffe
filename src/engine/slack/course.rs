//! A pair of ends, with the leaps weighed by their slack.

use std::ops::RangeInclusive;

use crate::engine::Side;
use crate::engine::plane::{Hull, Wall};
use crate::engine::steps::Steps;
use crate::piece::Leap;
use crate::point::Point3;

/// The routes of at most so many moves, as one side sees them. Cells are axial.
#[derive(Debug)]
pub(super) struct Course<'a> {
    pub side: Side,
    pub root: Point3,
    /// From the root to the other end.
    pub offset: Point3,
    leaps: &'a [Leap<Point3>],
    /// The wall that faces the goal.
    normal: Point3,
    pace: i64,
    /// The slack of the longest route, and its moves.
    pub slack: usize,
    max_moves: u64,
}

impl<'a> Course<'a> {
    /// The leaps must be plain and short, and the hull must allow a route of so many moves.
    pub fn new(
        side: Side,
        (piece, hull): (&'a Steps, &Hull),
        ends @ [start, goal]: [Point3; 2],
        max_moves: u64,
    ) -> Option<Self> {
        let walls = hull.walls.iter().map(Wall::narrow).filter(|&(_, pace)| pace > 0);
        let walls = walls.map(|(normal, pace)| (normal, pace, normal.dot(goal - start)));
        let (normal, pace, progress) = walls.max_by(|a, b| (a.2 * b.1).cmp(&(b.2 * a.1)))?;
        let slack = (pace * max_moves as i64 - progress) as usize;
        let [root, end] = [side, side.other()].map(|side| ends[side as usize]);
        let (offset, leaps) = (end - root, &piece.leaps[..]);
        Some(Self { side, root, offset, leaps, normal, pace, slack, max_moves })
    }

    /// Each leap, with its slack.
    #[inline]
    pub fn leaps(&self) -> impl Iterator<Item = (Point3, usize)> {
        self.leaps.iter().map(|&Leap { offset, .. }| {
            let by = if self.side == Side::Ahead { offset } else { -offset };
            (by, (self.pace - self.normal.dot(offset)) as usize)
        })
    }

    pub fn tight(&self) -> impl Iterator<Item = Point3> {
        self.leaps().filter(|&(_, slack)| slack == 0).map(|(by, _)| by)
    }

    /// The moves of a route between the ends that has so much slack.
    pub fn moves(&self, slack: usize) -> u64 {
        self.max_moves - (self.slack - slack) as u64 / self.pace as u64
    }

    /// How far in some direction a route may be from the root, as a dot product. A leap against that
    /// direction pays with slack; `None` if one is tight, or if the other end is too far back.
    pub fn extent(&self, direction: Point3) -> Option<RangeInclusive<i64>> {
        let mut most = 0;
        for (by, slack) in self.leaps() {
            if let back @ 1.. = -by.dot(direction) {
                most = most.max((back * self.slack as i64).checked_div(slack as i64)?);
            }
        }
        Some(-most..=self.offset.dot(direction) + most).filter(|it| it.contains(&0))
    }

    /// The most that one leap goes in or against a direction.
    pub fn reach(&self, direction: Point3) -> i64 {
        self.leaps().fold(0, |most, (by, _)| most.max(by.dot(direction).abs()))
    }
}
