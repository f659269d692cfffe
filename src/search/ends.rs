//! The starts and goals of a question.

use std::fmt::Display;

use num_traits::PrimInt;

use crate::board::{Board, StateCell, check_ends};
use crate::engine::{Endpoints, GoalTest};
use crate::error::{Error, ErrorKind, Result, push};
use crate::point::{IntoCell, Point, Point3};

/// The starts or the goals of a question: one cell, a tuple or an array that stands for one, a
/// reference to those, [`any`] of several, or for a goal [`any_state`]. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a start or a goal on a board whose cells are `{C}`",
    note = "for an iterator or a list of cells, such as `map.find('S')`, write `gridleap::any(cells)`",
    note = "after `carry` a cell has a state: write `(cell, state)`, or for a goal `gridleap::any_state(cell)` or `any_state(any(cells))`"
)]
pub trait Ends<C>: Sealed<C> {}

#[diagnostic::do_not_recommend]
impl<C, T: Sealed<C>> Ends<C> for T {}

/// Public but not exported, which seals [`Ends`]. The `Sized` bounds keep `dyn Ends` a type.
pub trait Sealed<C> {
    /// How many states these ends leave open. Such ends are given in the state of `like`.
    fn loose_states() -> usize
    where
        Self: Sized,
    {
        0
    }

    fn each(self, like: Option<C>, visit: impl FnMut(C) -> Result<()>) -> Result<()>
    where
        Self: Sized;

    /// A cell with the states that these ends leave open taken from `like`.
    fn restate(cell: C, like: C) -> C
    where
        Self: Sized,
    {
        let _ = like;
        cell
    }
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
    fn each(self, _: Option<C>, mut visit: impl FnMut(C) -> Result<()>) -> Result<()> {
        self.0.into_iter().try_for_each(|cell| visit(cell.into_cell()?))
    }
}

/// A goal of a search that [carries](crate::Search::carry) a state: this cell, or [`any`] of these,
/// in whatever state.
///
/// ```
/// use gridleap::{Grid, Piece, Search, any_state};
///
/// let grid = Grid::new(3, 3)?;
/// let mut search = Search::new(&grid, Piece::wazir()).carry(|fuel: u8, _, _| fuel.checked_sub(1));
/// assert_eq!(search.distance(((0, 0), 9), any_state((2, 2)))?, Some(4));
/// assert_eq!(search.distance(((0, 0), 3), any_state((2, 2)))?, None);
/// # Ok::<(), gridleap::Error>(())
/// ```
pub fn any_state<E>(goal: E) -> AnyState<E> {
    AnyState(goal)
}

/// The goal that [`any_state`] makes.
#[derive(Clone, Copy, Debug)]
pub struct AnyState<E>(E);

impl<C: Copy, S: Copy, E: Sealed<C>> Sealed<StateCell<C, S>> for AnyState<E> {
    fn loose_states() -> usize {
        1 + E::loose_states()
    }

    #[inline]
    fn each(
        self,
        like: Option<StateCell<C, S>>,
        mut visit: impl FnMut(StateCell<C, S>) -> Result<()>,
    ) -> Result<()> {
        let visit = |cell| like.map_or(Ok(()), |like| visit(StateCell { cell, ..like }));
        self.0.each(like.map(|like| like.cell), visit)
    }

    fn restate(at: StateCell<C, S>, like: StateCell<C, S>) -> StateCell<C, S> {
        StateCell { cell: E::restate(at.cell, like.cell), state: like.state }
    }
}

macro_rules! one_cell {
    ([$($parameters:tt)*] $written:ty => $cell:ty) => {
        impl<$($parameters)*> Sealed<$cell> for $written {
            #[inline]
            fn each(self, _: Option<$cell>, visit: impl FnMut($cell) -> Result<()>) -> Result<()> {
                self.into_cell().and_then(visit)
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
one_cell!([T: PrimInt + Display] [T; 2] => Point);
one_cell!([T: PrimInt + Display] [T; 3] => Point3);
one_cell!([T: PrimInt + Display] &[T; 2] => Point);
one_cell!([T: PrimInt + Display] &[T; 3] => Point3);
one_cell!([C, S, Written: IntoCell<C>] (Written, S) => StateCell<C, S>);

/// Sets the starts, and no goal.
#[inline]
pub(super) fn set_starts<B: Board, E: Ends<B::Cell>>(
    ends: &mut Endpoints<B::Cell>,
    board: &B,
    from: E,
) -> Result<()> {
    if E::loose_states() > 0 {
        let message = "`any_state` is for the goal of a route, since the states are not known \
                       beforehand; give this cell a state, as in `(cell, state)`. For the same \
                       reason a search with a state has no `field_to`";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    ends.starts.clear();
    ends.goals.clear();
    ends.restate = None;
    from.each(None, |start| push(&mut ends.starts, start))?;
    check_ends(board, &ends.starts)
}

/// Sets the goals, but for those that are blocked and neither starts nor `may_be_occupied`.
#[inline]
pub(super) fn set_goals<B: Board, E: Ends<B::Cell>>(
    ends: &mut Endpoints<B::Cell>,
    board: &B,
    to: E,
    may_be_occupied: bool,
) -> Result<()> {
    to.each(ends.starts.first().copied(), |goal| push(&mut ends.goals, goal))?;
    ends.restate = (E::loose_states() > 0).then_some(E::restate);
    // A user's board may have a cell in some states and not in others, or block it in some.
    if E::loose_states() > B::ENGINE_STATES {
        return Ok(());
    }
    check_ends(board, &ends.goals)?;
    if !may_be_occupied && !ends.goals.iter().all(|&goal| board.is_open(goal)) {
        drop_blocked_goals(ends, board);
    }
    Ok(())
}

#[inline(never)]
fn drop_blocked_goals<B: Board>(
    Endpoints { starts, goals, restate }: &mut Endpoints<B::Cell>,
    board: &B,
) {
    // Goals in any state are listed in that of the first start.
    let alike =
        restate.map(|restate| Vec::from_iter(starts.iter().map(|&it| restate(it, starts[0]))));
    let is_start = GoalTest::new(alike.as_ref().unwrap_or(starts), None);
    goals.retain(|&goal| board.is_open(goal) || is_start.passes(goal));
}
