//! A list of offsets is a move set on any board.

use super::{Leap, MoveSet};
use crate::board::Board;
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
                // Only on a flat board is it known how to undo an offset.
                board.as_flat().map(|_| Negated(&self[..]))
            }

            fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
                Some(offsets(self).map(Leap::new).collect())
            }
        }
    };
}

move_set_for_list!([O]);
move_set_for_list!([O; N], const N);
move_set_for_list!(Vec<O>);

struct Negated<'a, O>(&'a [O]);

impl<B: Board, O: IntoCell<B::Offset> + Copy> MoveSet<B> for Negated<'_, O> {
    fn moves(&self, board: &B, to: B::Cell) -> impl Iterator<Item = B::Cell> {
        board.as_flat().into_iter().flat_map(move |flat| {
            let to = (flat.chart.point)(to);
            offsets(self.0)
                .filter_map(move |by| to.checked_sub((flat.offset)(by)).map(flat.chart.cell))
        })
    }
}
