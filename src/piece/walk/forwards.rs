//! Where a line lands.

use super::{Listener, most_legs, sum};
use crate::board::Lattice;
use crate::piece::Ray;
use crate::piece::form::Track;
use crate::piece::line::{Gait, Leg, Line};
use crate::point::Point3;

/// Walks each track as far as the listener needs.
#[inline(never)]
pub(super) fn tracks<B: Lattice>(
    tracks: &[Track],
    board: &B,
    from: B::Cell,
    listener: &mut impl Listener<B::Cell>,
) {
    let is_lawful = board.shifts_add();
    for &Track { ref line, has_mirror_image } in tracks {
        let aim = if is_lawful { Aim::Uncovered { has_mirror_image } } else { Aim::All };
        let mut walk = Walk { line, board, from, listener: &mut *listener, aim };
        match (line.only_leg(), line.straight_step()) {
            (Some(leg), _) => _ = walk.leap(leg),
            (_, Some(step)) if line.gait == Gait::Ride => _ = walk.ride_straight(step),
            _ => any_line(line, board, from, listener, aim),
        }
    }
}

#[inline(never)]
fn any_line<B: Lattice>(
    line: &Line,
    board: &B,
    from: B::Cell,
    listener: &mut dyn Listener<B::Cell>,
    aim: Aim<B::Cell>,
) {
    Walk { line, board, from, listener, aim }.run();
}

pub(super) fn whole_line<B: Lattice>(
    line: &Line,
    board: &B,
    from: B::Cell,
    listener: &mut dyn Listener<B::Cell>,
) {
    any_line(line, board, from, listener, Aim::All);
}

/// Which landings a walk is after.
#[derive(Clone, Copy)]
enum Aim<C> {
    All,
    /// All but those that the search gets as soon from another cell. See [`Ray::Covered`].
    Uncovered {
        has_mirror_image: bool,
    },
    /// The one on this occupied goal, which counts as open.
    Goal(C),
}

/// One line from one cell. Every offset is from that cell, as mirrored seams demand.
///
/// The methods that walk return `None` where the line ends, so that `?` can end it.
struct Walk<'a, B: Lattice, L> {
    line: &'a Line,
    board: &'a B,
    from: B::Cell,
    listener: L,
    aim: Aim<B::Cell>,
}

impl<B: Lattice, L: Listener<B::Cell>> Walk<'_, B, L> {
    #[inline(always)]
    fn run(&mut self) {
        match (self.line.gait, self.aim) {
            // A slider stops on an occupied goal, whatever lies behind it.
            (Gait::Ride, _) | (Gait::Slide, Aim::Goal(_)) => self.ride(),
            (Gait::Slide, _) => self.slide(),
            (Gait::Cannon | Gait::Grasshop, _) => self.hop(),
        };
    }

    #[inline(always)]
    fn ride(&mut self) -> Option<()> {
        match (&self.line.head[..], &self.line.cycle[..]) {
            ([], [leg]) if leg.via.is_empty() => self.ride_straight(leg.step),
            _ => self.ride_legs(),
        }
    }

    #[inline(always)]
    fn leap(&mut self, leg: &Leg) -> Option<Ray> {
        let mut at = Point3::default();
        let cell = self.take(leg, &mut at)?;
        self.land(cell, at)
    }

    /// The commonest ride, with so little in its loop that it stays in registers.
    #[inline(always)]
    fn ride_straight(&mut self, step: Point3) -> Option<()> {
        let mut at = Point3::default();
        for _ in 0..most_legs(self.line, self.board) {
            at = sum(at, step);
            let cell = self.open_cell(at).filter(|&cell| !self.starts_over(cell, at))?;
            if self.land(cell, at)? == Ray::Covered && self.is_covered(Ray::Covered, at) {
                break;
            }
        }
        None
    }

    fn ride_legs(&mut self) -> Option<()> {
        let Line { head, cycle, .. } = self.line;
        let (mut joint, mut at) = (self.from, Point3::default());
        for leg in head {
            joint = self.take(leg, &mut at)?;
            self.land(joint, at)?;
        }
        let (bend, mut phase) = (at, 0);
        for _ in 0..most_legs(self.line, self.board) {
            let cell = self.take(&cycle[phase], &mut at)?;
            phase = if phase + 1 == cycle.len() { 0 } else { phase + 1 };
            if phase == 0 && cell == joint && self.runs_alike(bend, at) {
                break;
            }
            let word = self.land(cell, at)?;
            if phase == 0 && self.is_covered(word, at - bend) {
                break;
            }
        }
        None
    }

    fn hop(&mut self) -> Option<()> {
        let (step, mut at, mut has_hopped) = (self.line.cycle[0].step, Point3::default(), false);
        for _ in 0..most_legs(self.line, self.board) {
            at = sum(at, step);
            let cell = self.cell(at).filter(|&cell| !self.starts_over(cell, at))?;
            match (has_hopped, self.is_open(cell)) {
                (false, is_open) => has_hopped = !is_open,
                (true, false) => break,
                (true, true) => {
                    _ = self.land(cell, at).filter(|_| self.line.gait == Gait::Cannon)?
                }
            }
        }
        None
    }

    #[inline(always)]
    fn slide(&mut self) -> Option<()> {
        let (step, mut at, mut last) = (self.line.cycle[0].step, Point3::default(), self.from);
        let mut left = most_legs(self.line, self.board);
        // Nothing in this loop calls the listener, so all that it needs stays in registers.
        while let Some(cell) = self.cell(sum(at, step)) {
            if !self.board.is_open(cell) {
                self.meet(cell);
                break;
            }
            (last, at) = (cell, sum(at, step));
            // On a ring with no obstacle the slider never comes to rest.
            left = left.checked_sub(1).filter(|_| !self.starts_over(cell, at))?;
        }
        self.land(last, at).map(drop)
    }

    /// Moves `at` along a leg, and gives the cell there if nothing is in the way.
    #[inline]
    fn take(&mut self, leg: &Leg, at: &mut Point3) -> Option<B::Cell> {
        for &by in &leg.via {
            self.open_cell(sum(*at, by))?;
        }
        *at = sum(*at, leg.step);
        self.open_cell(*at)
    }

    /// Reports a landing, and gives the listener's answer; `None` if the line ends there.
    #[inline]
    fn land(&mut self, cell: B::Cell, by: Point3) -> Option<Ray> {
        match self.aim {
            _ if cell == self.from => Some(Ray::Continue),
            Aim::Goal(goal) if cell != goal => Some(Ray::Continue),
            Aim::Goal(_) => {
                self.listener.land(cell, by);
                None
            }
            _ => Some(self.listener.land(cell, by)).filter(|&word| word != Ray::Stop),
        }
    }

    /// Whether the line may end here. `cycles` is the offset of the whole cycles taken so far. The
    /// same line from the cell at that offset ends its head on this landing, and so shares the
    /// rest.
    #[inline]
    fn is_covered(&mut self, word: Ray, cycles: Point3) -> bool {
        let Aim::Uncovered { has_mirror_image } = self.aim else { return false };
        let is_taken = if self.line.head.is_empty() {
            word == Ray::Covered
        } else {
            self.cell(cycles).is_some_and(|cell| self.listener.takes_first(cell))
                && self.head_is_open(cycles)
        };
        // Past a mirrored seam the line runs a way that the piece itself may not have.
        is_taken && (has_mirror_image || !self.is_turned(cycles))
    }

    fn head_is_open(&self, mut at: Point3) -> bool {
        self.line.head.iter().all(|leg| {
            let start = at;
            at += leg.step;
            leg.cells().all(|by| self.cell(start + by).is_some_and(|it| self.board.is_open(it)))
        })
    }

    #[inline]
    fn cell(&self, by: Point3) -> Option<B::Cell> {
        self.board.shift(self.from, B::offset(by))
    }

    #[inline]
    fn open_cell(&mut self, by: Point3) -> Option<B::Cell> {
        self.cell(by).filter(|&cell| self.is_open(cell))
    }

    /// Whether the line may pass a cell.
    #[inline]
    fn is_open(&mut self, cell: B::Cell) -> bool {
        match self.aim {
            _ if self.board.is_open(cell) => true,
            Aim::Goal(goal) => cell == goal,
            _ => {
                self.meet(cell);
                false
            }
        }
    }

    /// Notes an obstacle on the line. If it is an occupied goal, a second walk lands on it if the
    /// line would, had that one cell been open.
    #[inline]
    fn meet(&mut self, obstacle: B::Cell) {
        if self.listener.is_occupied(obstacle) {
            any_line(self.line, self.board, self.from, &mut self.listener, Aim::Goal(obstacle));
        }
    }

    #[inline]
    fn starts_over(&self, cell: B::Cell, at: Point3) -> bool {
        cell == self.from && self.runs_alike(Point3::default(), at)
    }

    /// Whether the cycle goes on in the same directions from two places on the line.
    #[inline]
    fn runs_alike(&self, one: Point3, other: Point3) -> bool {
        self.is_turned(one) == self.is_turned(other) || self.line.is_level()
    }

    #[inline]
    fn is_turned(&self, by: Point3) -> bool {
        self.board.mirrors(self.from, B::offset(by))
    }
}
