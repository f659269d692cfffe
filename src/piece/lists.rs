//! A list of offsets is a move set on any board.

use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::{Board, Layout};
use crate::error::{Error, ErrorKind, Result};
use crate::point::IntoCell;

fn offsets<O: IntoCell<T> + Copy, T>(list: &[O]) -> impl Iterator<Item = T> {
    // `check` reports any that do not convert.
    list.iter().filter_map(|&by| O::into_cell(by).ok())
}

macro_rules! move_set_for_list {
    ($list:ty $(, const $len:ident)?) => {
        impl<B: Board, O: IntoCell<B::Offset> + Copy $(, const $len: usize)?> MoveSet<B> for $list {
            #[inline]
            fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
                offsets(self).filter_map(move |by| board.shift(from, by)).filter(|&to| board.is_open(to))
            }

            fn check(&self, _: &B) -> Result<()> {
                self.iter().try_for_each(|&by| O::into_cell(by).map(drop)).map_err(|_| {
                    Error::new(ErrorKind::InvalidPiece, "an offset does not fit in 64 bits")
                })
            }

            fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
                // Only a layout tells how to undo an offset.
                board.engine_layout().map(|_| Negated(&self[..]))
            }

            fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
                Some(offsets(self).map(Leap::new).collect())
            }

            #[inline(always)]
            fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
                let space = board.engine_space().filter(|space| space.is_measured);
                for by in offsets(self) {
                    let square = space.map(|it| it.shape.square((it.offset)(by)));
                    if board.shift(from, by).is_some_and(|to| watcher.leap(to, square) == Ray::Stop) {
                        break;
                    }
                }
            }
        }
    };
}

move_set_for_list!([O]);
move_set_for_list!([O; N], const N);
move_set_for_list!(Vec<O>);

struct Negated<'a, O>(&'a [O]);

impl<O: Copy> Negated<'_, O> {
    /// The cells from which an offset leads to `to`, each with the square of that offset.
    #[inline]
    fn origins<B: Board>(&self, board: &B, to: B::Cell) -> impl Iterator<Item = (B::Cell, f64)>
    where
        O: IntoCell<B::Offset>,
    {
        board.engine_layout().into_iter().flat_map(
            move |Layout { shape, chart, offset, .. }| {
                offsets(self.0).flat_map(move |by| {
                    let origins = shape.origins((chart.point)(to), offset(by)).map(chart.cell);
                    let origins = origins.filter(move |&from| board.shift(from, by) == Some(to));
                    origins.map(move |from| (from, shape.square(offset(by))))
                })
            },
        )
    }
}

impl<B: Board, O: IntoCell<B::Offset> + Copy> MoveSet<B> for Negated<'_, O> {
    fn moves(&self, board: &B, to: B::Cell) -> impl Iterator<Item = B::Cell> {
        self.origins(board, to).map(|(from, _)| from)
    }

    fn engine_rays(&self, board: &B, to: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        let is_measured = board.engine_space().is_some_and(|space| space.is_measured);
        self.origins(board, to)
            .any(|(from, square)| watcher.leap(from, is_measured.then_some(square)) == Ray::Stop);
    }
}
