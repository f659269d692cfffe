//! The starts and goals of a question.

use std::fmt::Display;
use std::hash::Hash;

use num_traits::PrimInt;
use rustc_hash::FxHashSet;

use crate::board::{Board, Indexer, StateCell};
use crate::error::{Error, Result, reserve};
use crate::point::{IntoCell, Point, Point3};

/// The starts or the goals of a question: one cell, a tuple that stands for one, a reference to
/// either, or [`any`] of several. The trait is sealed.
pub trait Ends<C>: Sealed<C> {}

impl<C, T: Sealed<C>> Ends<C> for T {}

/// Public but not exported, which seals [`Ends`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a start or a goal on a board whose cells are `{C}`",
    note = "pass one cell, a tuple of its coordinates, or `gridleap::any(cells)` for several"
)]
pub trait Sealed<C> {
    #[doc(hidden)]
    fn push_to(self, cells: &mut Vec<C>) -> Result<()>;
}

/// Several starts or goals. A route leads from whichever start to whichever goal is nearest.
/// With no cell there is no route.
pub fn any<I: IntoIterator>(cells: I) -> Any<I> {
    Any(cells)
}

/// The ends that [`any`] makes.
// Not `Copy`, which is what keeps it apart from a single cell.
#[derive(Clone, Debug)]
pub struct Any<I>(I);

impl<C, I: IntoIterator<Item: IntoCell<C>>> Sealed<C> for Any<I> {
    fn push_to(self, cells: &mut Vec<C>) -> Result<()> {
        self.0.into_iter().try_for_each(|cell| {
            reserve(cells, 1)?;
            cell.into_cell().map(|cell| cells.push(cell))
        })
    }
}

macro_rules! one_cell {
    ([$($parameters:tt)*] $written:ty => $cell:ty) => {
        impl<$($parameters)*> Sealed<$cell> for $written {
            #[inline]
            fn push_to(self, cells: &mut Vec<$cell>) -> Result<()> {
                self.into_cell().map(|cell| cells.push(cell))
            }
        }
    };
}

one_cell!([C: Copy] C => C);
one_cell!([C: Copy] &C => C);
one_cell!([R: PrimInt + Display, C: PrimInt + Display] &(R, C) => Point);
one_cell!([L: PrimInt + Display, R: PrimInt + Display, C: PrimInt + Display] &(L, R, C) => Point3);
one_cell!([R: PrimInt + Display, C: PrimInt + Display] (R, C) => Point);
one_cell!([L: PrimInt + Display, R: PrimInt + Display, C: PrimInt + Display] (L, R, C) => Point3);
one_cell!([C, S, Written: IntoCell<C>] (Written, S) => StateCell<C, S>);

/// Replaces `cells` with some ends, which must be on the board.
#[inline]
pub(super) fn gather<B: Board>(
    board: &B,
    ends: impl Ends<B::Cell>,
    cells: &mut Vec<B::Cell>,
) -> Result<()> {
    cells.clear();
    ends.push_to(cells)?;
    let dense = board.dense();
    cells.iter().try_for_each(|&cell| match (board.check(cell), &dense) {
        (Ok(()), Some(dense)) if dense.index(cell).is_none() => {
            Err(Error::off_board(format_args!("{cell:?}"), format_args!("{} cells", dense.count())))
        }
        (checked, _) => checked,
    })
}

/// Drops the goals that are blocked, unless they are starts.
#[inline]
pub(super) fn keep_attainable<B: Board>(board: &B, starts: &[B::Cell], goals: &mut Vec<B::Cell>) {
    if !goals.iter().all(|&goal| board.is_open(goal)) {
        let is_start = member_of(starts);
        goals.retain(|&goal| board.is_open(goal) || is_start(goal));
    }
}

/// A test for being one of some cells, which is quick for a few and for many.
#[inline]
pub(super) fn member_of<C: Copy + Eq + Hash>(cells: &[C]) -> impl Fn(C) -> bool {
    let many: Option<FxHashSet<C>> = (cells.len() > 16).then(|| cells.iter().copied().collect());
    move |cell| many.as_ref().map_or_else(|| cells.contains(&cell), |many| many.contains(&cell))
}
