//! A piece with its type forgotten, on a board that still has its own.
//!
//! Every closure makes a new type of piece, so this is what a user's crate compiles most often.
//! Whatever needs only the board belongs in [`Typed`](super::Typed).

use super::gather::{self, Spread};
use super::marks::{Arrival, Arrivals};
use super::{Frame, Numbers};
use crate::board::Board;
use crate::engine::Side;
use crate::error::Result;
use crate::piece::{Leap, MoveSet, Watcher};

/// Whether a piece's moves can be followed backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reverse {
    None,
    /// Only if the board obeys a law that it has not claimed.
    Presumed,
    Exact,
}

/// The piece's share of the work of a [`Mover`](super::Mover), which describes the methods.
pub(crate) trait AnyPiece<B: Board> {
    fn reverse(&self, board: &B) -> Reverse;
    fn unfiltered_leaps(&self) -> Option<Vec<Leap<B::Offset>>>;
    fn is_filtered(&self) -> bool;
    fn filter(&self, board: &B, on: (&Frame, Side), origins: &[Arrival], landings: &mut Arrivals);
    fn each_move(&self, board: &B, from: B::Cell, land: &mut dyn FnMut(B::Cell));
    fn each_ray(&self, board: &B, side: Side, from: B::Cell, watcher: &mut dyn Watcher<B::Cell>);
    fn leap_all(&self, board: &B, numbers: &mut Numbers<B::Cell>, job: Spread<'_>) -> Result<bool>;
    fn spread(&self, board: &B, numbers: &mut Numbers<B::Cell>, job: Spread<'_>) -> Result<bool>;
}

/// Out of line, this is compiled only by the first crate that needs it for these types. For a
/// `Piece` on a `Grid`, that is gridleap.
#[inline(never)]
pub(crate) fn any_piece<B: Board>(piece: &impl MoveSet<B>) -> &dyn AnyPiece<B> {
    piece
}

impl<B: Board, M: MoveSet<B>> AnyPiece<B> for M {
    fn reverse(&self, board: &B) -> Reverse {
        match self.reversed(board) {
            None => Reverse::None,
            Some(_) if self.engine_presumes(board) => Reverse::Presumed,
            Some(_) => Reverse::Exact,
        }
    }

    fn unfiltered_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        self.engine_leaps()
    }

    fn is_filtered(&self) -> bool {
        M::ENGINE_FILTERS
    }

    fn filter(&self, board: &B, on: (&Frame, Side), origins: &[Arrival], landings: &mut Arrivals) {
        // A test of a constant alone keeps what it guards from being compiled.
        if M::ENGINE_FILTERS
            && let (Some(layout), (frame, side)) = (board.engine_layout(), on)
        {
            landings.retain(0, |it| {
                let cell = |node| (layout.chart.cell)(frame.point(node));
                let (here, there) = (cell(origins[it.from as usize].node), cell(it.node));
                let (from, to) = if side == Side::Ahead { (here, there) } else { (there, here) };
                self.engine_keeps(from, to)
            });
        }
    }

    fn each_move(&self, board: &B, from: B::Cell, land: &mut dyn FnMut(B::Cell)) {
        self.engine_moves(board, from, land);
    }

    fn each_ray(&self, board: &B, side: Side, from: B::Cell, watcher: &mut dyn Watcher<B::Cell>) {
        if side == Side::Ahead {
            crate::piece::tell_rays(self, board, from, watcher);
        } else if let Some(reversed) = self.reversed(board) {
            crate::piece::tell_rays(&reversed, board, from, watcher);
        }
    }

    fn leap_all(&self, board: &B, numbers: &mut Numbers<B::Cell>, job: Spread<'_>) -> Result<bool> {
        if !M::ENGINE_LEAPS_ALL {
            return Ok(false);
        }
        let first = job.first;
        gather::leap_all(board, numbers, job, &|origins, leaps, slots| {
            let mut len = 0;
            let has_leapt = self.engine_leap_all(
                board,
                origins,
                leaps,
                #[inline(always)]
                |index, cell| {
                    if let Some(slot) = slots.get_mut(len) {
                        *slot = (cell, first + index as u32);
                    }
                    len += 1;
                },
            );
            has_leapt.then_some(len)
        })
    }

    fn spread(&self, board: &B, numbers: &mut Numbers<B::Cell>, job: Spread<'_>) -> Result<bool> {
        if job.side == Side::Ahead {
            gather::spread(board, numbers, self, job)
        } else if let Some(reversed) = self.reversed(board) {
            gather::spread(board, numbers, &reversed, job)
        } else {
            Ok(false)
        }
    }
}
