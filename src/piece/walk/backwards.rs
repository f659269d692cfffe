//! Where a line that lands on a cell may have begun. This holds only where shifts add.

use super::{Listener, most_legs, sum};
use crate::board::Lattice;
use crate::piece::Ray;
use crate::piece::line::{Gait, Leg, Line, mirrored};
use crate::point::Point3;

/// Tells the listener of the cells, open or not, from which a line lands on `to`.
#[inline(never)]
pub(super) fn origins<B: Lattice>(
    line: &Line,
    board: &B,
    to: B::Cell,
    listener: &mut dyn Listener<B::Cell>,
) {
    // To the moves of every other cell, an occupied goal is an obstacle.
    let may_end_early = board.is_open(to);
    // A move that crossed a mirrored seam arrived upside down.
    for turned in [false, true].into_iter().take(1 + usize::from(board.has_mirrored_seam())) {
        let mut walk = Walk { line, board, to, listener, turned, may_end_early };
        if line.gait == Gait::Ride {
            walk.ride();
        } else {
            walk.hop_or_slide();
        }
    }
}

/// One line into one cell. A place on it is named by `rest`: the offset from there to the landing.
///
/// The methods that walk return `None` where the line ends, so that `?` can end it.
struct Walk<'a, B: Lattice> {
    line: &'a Line,
    board: &'a B,
    to: B::Cell,
    listener: &'a mut dyn Listener<B::Cell>,
    /// Whether these are the moves that arrive upside down.
    turned: bool,
    may_end_early: bool,
}

impl<B: Lattice> Walk<'_, B> {
    /// The move may have ended after any leg of the head or of the cycle.
    fn ride(&mut self) {
        let Line { head, cycle, .. } = self.line;
        for legs in 1..=head.len() {
            if let Some((origin, rest)) = self.undo(&head[..legs], Point3::default()) {
                self.offer(origin, rest);
            }
        }
        for last in 0..cycle.len() {
            self.unwind(last);
        }
    }

    /// Walks the cycle back from its leg `last`. Wherever it may have begun, the head comes before.
    fn unwind(&mut self, last: usize) -> Option<()> {
        let Line { head, cycle, .. } = self.line;
        let (mut rest, mut phase) = (Point3::default(), last);
        for _ in 0..most_legs(self.line, self.board) {
            let cell = self.undo_leg(&cycle[phase], &mut rest)?;
            let is_joint = phase == 0;
            // A piece may leave an obstacle, but no line passes one, not even an occupied goal.
            if !self.board.is_open(cell) {
                return (is_joint && head.is_empty()).then(|| _ = self.offer(cell, rest));
            }
            phase = if is_joint { cycle.len() - 1 } else { phase - 1 };
            if phase == last && self.starts_over(cell, rest) {
                break;
            }
            if !is_joint {
                continue;
            }
            let origin = if head.is_empty() { Some((cell, rest)) } else { self.undo(head, rest) };
            // A move from farther back could also stop on `cell`, so the walk back from `cell`
            // finds the same origins.
            let is_covered = match origin.and_then(|(origin, rest)| self.offer(origin, rest)) {
                Some(Ray::Stop) => break,
                Some(word) if head.is_empty() => word == Ray::Covered,
                _ => self.may_end_early && self.listener.takes_first(cell),
            };
            if is_covered && self.may_end_early {
                break;
            }
        }
        None
    }

    fn hop_or_slide(&mut self) -> Option<()> {
        let (gait, step, mut rest) = (self.line.gait, self.line.cycle[0].step, Point3::default());
        if gait == Gait::Slide && self.board.is_open(self.to) && self.open_cell(-step).is_some() {
            return None;
        }
        let mut needs_hurdle = gait != Gait::Slide;
        for _ in 0..most_legs(self.line, self.board) {
            rest = sum(rest, step);
            let cell = self.cell(rest).filter(|&cell| !self.starts_over(cell, rest))?;
            match (needs_hurdle, self.is_open(cell)) {
                (true, true) if gait == Gait::Grasshop => break,
                (true, is_open) => needs_hurdle = is_open,
                (false, true) if self.offer(cell, rest) != Some(Ray::Stop) => {}
                (false, is_open) => return (!is_open).then(|| _ = self.offer(cell, rest)),
            }
        }
        None
    }

    /// Where some legs began, if nothing is in their way. There must be at least one.
    fn undo(&self, legs: &[Leg], mut rest: Point3) -> Option<(B::Cell, Point3)> {
        let (first, later) = legs.split_first()?;
        for leg in later.iter().rev() {
            self.undo_leg(leg, &mut rest).filter(|&cell| self.board.is_open(cell))?;
        }
        Some((self.undo_leg(first, &mut rest)?, rest))
    }

    #[inline]
    fn undo_leg(&self, leg: &Leg, rest: &mut Point3) -> Option<B::Cell> {
        *rest = sum(*rest, leg.step);
        for &by in &leg.via {
            self.open_cell(*rest - by)?;
        }
        self.cell(*rest)
    }

    /// Reports an origin and gives the answer; `None` if no move of this walk begins there.
    #[inline]
    fn offer(&mut self, origin: B::Cell, rest: Point3) -> Option<Ray> {
        let is_origin = origin != self.to && self.is_turned(rest) == self.turned;
        is_origin.then(|| self.listener.land(origin, rest))
    }

    #[inline]
    fn offset(&self, rest: Point3) -> B::Offset {
        B::offset(if self.turned { -mirrored(rest) } else { -rest })
    }

    #[inline]
    fn cell(&self, rest: Point3) -> Option<B::Cell> {
        self.board.shift(self.to, self.offset(rest))
    }

    #[inline]
    fn open_cell(&self, rest: Point3) -> Option<B::Cell> {
        self.cell(rest).filter(|&cell| self.is_open(cell))
    }

    /// The landing counts as open, since it may be an occupied goal.
    #[inline]
    fn is_open(&self, cell: B::Cell) -> bool {
        self.board.is_open(cell) || cell == self.to
    }

    #[inline]
    fn starts_over(&self, cell: B::Cell, rest: Point3) -> bool {
        cell == self.to && (!self.is_turned(rest) || self.line.is_level())
    }

    #[inline]
    fn is_turned(&self, rest: Point3) -> bool {
        self.board.mirrors(self.to, self.offset(rest))
    }
}
