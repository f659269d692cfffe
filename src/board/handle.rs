//! The ways in which a search can hold its board.

use std::ops::{Deref, DerefMut};

use super::{Board, Grid, Grid3, Hex, Sheet, Sparse, Surface, ValueGrid, Wrapped};

/// A board as a [`Search`](crate::Search) holds it: behind `&`, `&mut`, `Box`, `Arc` or any other
/// pointer, or by value if gridleap ships it. To give a search a board of your own, box it.
#[diagnostic::on_unimplemented(
    message = "a search cannot hold `{Self}` as its board",
    note = "pass `&board`, or `Box::new(board)` for a search that owns it; the board must implement `Board`"
)]
pub trait BoardHandle {
    /// The type of the board.
    type Board: Board;

    /// The board.
    fn as_board(&self) -> &Self::Board;
}

/// A [`BoardHandle`] through which the board can be edited.
pub trait BoardHandleMut: BoardHandle {
    /// The board, to edit it.
    fn as_board_mut(&mut self) -> &mut Self::Board;
}

impl<D: Deref<Target: Board>> BoardHandle for D {
    type Board = D::Target;

    #[inline]
    fn as_board(&self) -> &D::Target {
        self
    }
}

impl<D: DerefMut<Target: Board>> BoardHandleMut for D {
    #[inline]
    fn as_board_mut(&mut self) -> &mut D::Target {
        self
    }
}

macro_rules! by_value {
    ($([$($parameters:tt)*] $board:ty),+) => {$(
        impl<$($parameters)*> BoardHandle for $board {
            type Board = Self;

            #[inline]
            fn as_board(&self) -> &Self {
                self
            }
        }

        impl<$($parameters)*> BoardHandleMut for $board {
            #[inline]
            fn as_board_mut(&mut self) -> &mut Self {
                self
            }
        }
    )+};
}

by_value!([] Grid, [] Sparse, [T] ValueGrid<T>);
by_value!([S: Sheet] Hex<S>, [S: Sheet] Grid3<S>, [S: Surface] Wrapped<S>);
