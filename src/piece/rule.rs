//! One direction of a piece, and where it lands, forwards and backwards.

use super::Ray;
use crate::board::Lattice;
use crate::point::Point3;

/// The longest leap along any axis, and the longest limited range.
pub(super) const MAX_LEAP: u32 = 100_000;

/// The range of a rider that only obstacles and edges stop.
pub(crate) const UNLIMITED: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rule {
    pub step: Point3,
    pub gait: Gait,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Gait {
    /// Up to this many steps, over open cells.
    Ride(u32),
    /// One step, if the cells at these offsets are open. They are sorted, and there is at least one.
    Lame(Vec<Point3>),
    /// Over exactly one obstacle, to any open cell before the next.
    Cannon,
    /// To the cell just behind the first obstacle.
    Grasshop,
    /// To the last open cell before an obstacle or the edge.
    Slide,
}

impl Gait {
    pub const LEAP: Self = Self::Ride(1);

    pub fn lame(via: impl IntoIterator<Item = Point3>) -> Self {
        let mut via: Vec<_> = via.into_iter().collect();
        via.sort_unstable();
        via.dedup();
        if via.is_empty() { Self::LEAP } else { Self::Lame(via) }
    }

    /// The most steps in one move.
    #[inline]
    pub fn range(&self) -> u32 {
        match self {
            Self::Ride(range) => *range,
            Self::Lame(_) => 1,
            Self::Cannon | Self::Grasshop | Self::Slide => UNLIMITED,
        }
    }
}

/// A cell on a straight line.
#[derive(Clone, Copy)]
pub(super) struct Stop<C> {
    pub cell: C,
    /// The whole offset from the line's origin.
    pub offset: Point3,
    /// Whether a mirrored seam has turned the direction in which the line goes on.
    pub turned: bool,
    is_open: bool,
}

/// A step as it looks across a mirrored seam.
pub(super) fn mirrored(step: Point3) -> Point3 {
    Point3 { row: -step.row, ..step }
}

#[inline]
fn is_open_at<B: Lattice>(board: &B, from: B::Cell, by: Point3) -> bool {
    board.shift(from, B::offset(by)).is_some_and(|cell| board.is_open(cell))
}

/// Whether a word ends a ray whose cells cannot stand in for its origin.
fn stops(word: Ray) -> bool {
    word == Ray::Stop
}

impl Rule {
    /// The cells along `step`, until the range ends, the board ends, or the line starts over.
    #[inline]
    fn line<B: Lattice>(
        &self,
        board: &B,
        from: B::Cell,
        step: Point3,
    ) -> impl Iterator<Item = Stop<B::Cell>> {
        let steps = match self.gait.range() {
            UNLIMITED => board.longest_line().unwrap_or(0),
            range => range.into(),
        };
        let mut offset = Point3::default();
        (0..steps).map_while(move |_| {
            offset = offset + step;
            let cell = board.shift(from, B::offset(offset))?;
            let turned = step.row != 0 && board.mirrors(from, B::offset(offset));
            (cell != from || turned).then(|| Stop {
                cell,
                offset,
                turned,
                is_open: board.is_open(cell),
            })
        })
    }

    /// Calls `land` with each landing from a cell. A ride ends where `land` says it is covered.
    #[inline]
    pub fn landings<B: Lattice>(
        &self,
        board: &B,
        from: B::Cell,
        mut land: impl FnMut(Stop<B::Cell>) -> Ray,
    ) {
        let line = self.line(board, from, self.step);
        let is_open = |stop: &Stop<_>| stop.is_open;
        let leap = || {
            let cell = board.shift(from, B::offset(self.step)).filter(|&cell| cell != from)?;
            Some(Stop { cell, offset: self.step, turned: false, is_open: board.is_open(cell) })
        };
        let only = match &self.gait {
            Gait::Ride(1) => leap(),
            Gait::Ride(_) => {
                line.take_while(is_open).any(|stop| land(stop) != Ray::Continue);
                None
            }
            Gait::Cannon => {
                line.skip_while(is_open).skip(1).take_while(is_open).any(|stop| stops(land(stop)));
                None
            }
            Gait::Lame(via) => leap().filter(|_| via.iter().all(|&by| is_open_at(board, from, by))),
            Gait::Grasshop => line.skip_while(is_open).nth(1),
            // On a ring with no obstacle the slider never comes to rest.
            Gait::Slide => (line.take_while(is_open).last())
                .filter(|stop| !is_open_at(board, from, stop.offset + self.step)),
        };
        only.filter(is_open).map(land);
    }

    /// Calls `land` with each open cell that has a landing on `to`.
    pub fn origins<B: Lattice>(
        &self,
        board: &B,
        to: B::Cell,
        land: &mut dyn FnMut(B::Cell) -> Ray,
    ) {
        // A move that crossed a mirrored seam arrived along the mirrored step.
        let may_turn = board.has_mirrored_seam() && self.step.row != 0;
        for turned in [false, true].into_iter().take(1 + usize::from(may_turn)) {
            let arrival = if turned { mirrored(self.step) } else { self.step };
            let mut line = self.line(board, to, -arrival);
            let is_open = |stop: &Stop<_>| stop.is_open;
            let has_begun = match &self.gait {
                Gait::Ride(_) | Gait::Lame(_) => true,
                Gait::Cannon => line.any(|stop| !stop.is_open),
                Gait::Grasshop => line.next().is_some_and(|stop| !stop.is_open),
                Gait::Slide => !is_open_at(board, to, arrival),
            };
            if !has_begun {
                continue;
            }
            let mut origins = line.take_while(is_open).filter(|stop| stop.turned == turned);
            origins.any(|Stop { cell, .. }| match &self.gait {
                Gait::Ride(_) => land(cell) != Ray::Continue,
                Gait::Lame(via) => {
                    via.iter().all(|&by| is_open_at(board, cell, by)) && stops(land(cell))
                }
                _ => stops(land(cell)),
            });
        }
    }

    /// The rule under a symmetry of the board.
    pub fn image(&self, turn: impl Fn(Point3) -> Point3) -> Self {
        let gait = match &self.gait {
            Gait::Lame(via) => Gait::lame(via.iter().map(|&by| turn(by))),
            gait => gait.clone(),
        };
        Self { step: turn(self.step), gait }
    }
}
