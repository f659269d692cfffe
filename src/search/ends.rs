//! The starts and goals of a question.

use std::fmt::Display;
use std::hash::Hash;

use num_traits::PrimInt;

use crate::board::{Board, StateCell, check_ends};
use crate::engine::member_of;
use crate::error::{Error, ErrorKind, Result, reserve};
use crate::point::{IntoCell, Point, Point3};

/// The starts or the goals of a question: one cell, a tuple that stands for one, a reference to
/// either, [`any`] of several, or for a goal [`any_state`]. The trait is sealed.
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
    /// Whether these ends leave a state open. Such ends are pushed in the state of `like`.
    #[doc(hidden)]
    fn is_loose() -> bool
    where
        Self: Sized,
    {
        false
    }

    #[doc(hidden)]
    fn push_to(self, cells: &mut Vec<C>, like: Option<C>) -> Result<()>;

    /// A cell with the states that these ends leave open taken from `like`.
    #[doc(hidden)]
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
    fn push_to(self, cells: &mut Vec<C>, _: Option<C>) -> Result<()> {
        self.0.into_iter().try_for_each(|cell| {
            reserve(cells, 1)?;
            cell.into_cell().map(|cell| cells.push(cell))
        })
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
    fn is_loose() -> bool {
        true
    }

    fn push_to(
        self,
        cells: &mut Vec<StateCell<C, S>>,
        like: Option<StateCell<C, S>>,
    ) -> Result<()> {
        let mut bare = Vec::new();
        self.0.push_to(&mut bare, like.map(|like| like.cell))?;
        cells.extend(
            bare.into_iter().filter_map(|cell| Some(StateCell { cell, state: like?.state })),
        );
        Ok(())
    }

    fn restate(at: StateCell<C, S>, like: StateCell<C, S>) -> StateCell<C, S> {
        StateCell { cell: E::restate(at.cell, like.cell), state: like.state }
    }
}

macro_rules! one_cell {
    ([$($parameters:tt)*] $written:ty => $cell:ty) => {
        impl<$($parameters)*> Sealed<$cell> for $written {
            #[inline]
            fn push_to(self, cells: &mut Vec<$cell>, _: Option<$cell>) -> Result<()> {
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

type Member<'a, C> = Box<dyn Fn(C) -> bool + 'a>;
/// Makes that test from some goals.
type TestOf<C> = fn(&[C]) -> Member<'_, C>;

/// The ends of the last question, all on the board.
#[derive(Debug)]
pub(super) struct Endpoints<C> {
    pub starts: Vec<C>,
    pub goals: Vec<C>,
    /// For goals in any state: what makes a test for being on one of some cells, all in one state.
    pub any_state: Option<TestOf<C>>,
    /// Both lists as points, once they are located on a board that has a layout.
    pub points: [Vec<Point3>; 2],
    pub is_located: bool,
}

impl<C> Default for Endpoints<C> {
    fn default() -> Self {
        let (starts, goals, points) = Default::default();
        Self { starts, goals, any_state: None, points, is_located: false }
    }
}

impl<C: Copy + Eq + Hash> Endpoints<C> {
    /// Sets the starts, and no goal.
    #[inline]
    pub fn set_starts<E: Ends<C>>(&mut self, board: &impl Board<Cell = C>, from: E) -> Result<()> {
        if E::is_loose() {
            let message = "`any_state` is for the goal of a route, since the states are not known \
                           beforehand; give this cell a state, as in `(cell, state)`. For the same \
                           reason a search with a state has no `field_to`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.starts.clear();
        self.goals.clear();
        (self.any_state, self.is_located) = (None, false);
        from.push_to(&mut self.starts, None)?;
        check_ends(board, &self.starts)
    }

    /// Sets the goals, but for those that are blocked and neither starts nor `may_be_occupied`.
    #[inline]
    pub fn set_goals<E: Ends<C>>(
        &mut self,
        board: &impl Board<Cell = C>,
        to: E,
        may_be_occupied: bool,
    ) -> Result<()> {
        to.push_to(&mut self.goals, self.starts.first().copied())?;
        if E::is_loose() {
            self.any_state = Some(|goals| {
                let is_goal = member_of(goals);
                Box::new(move |cell| {
                    goals.first().is_some_and(|&like| is_goal(E::restate(cell, like)))
                })
            });
        }
        check_ends(board, &self.goals)?;
        if !may_be_occupied && !self.goals.iter().all(|&goal| board.is_open(goal)) {
            self.drop_blocked_goals(&|goal| board.is_open(goal), E::restate);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn locate(&mut self, board: &impl Board<Cell = C>) {
        let Some(layout) = board.engine_layout().filter(|_| !self.is_located) else { return };
        for (points, cells) in self.points.iter_mut().zip([&self.starts, &self.goals]) {
            points.clear();
            points.extend(cells.iter().map(|&cell| (layout.chart.point)(cell)));
        }
        self.is_located = true;
    }

    #[inline(never)]
    fn drop_blocked_goals(&mut self, is_open: &dyn Fn(C) -> bool, restate: fn(C, C) -> C) {
        // Goals in any state are listed in that of the first start.
        let alike = |_| Vec::from_iter(self.starts.iter().map(|&it| restate(it, self.starts[0])));
        let alike = self.any_state.map(alike);
        let is_start = member_of(alike.as_ref().unwrap_or(&self.starts));
        self.goals.retain(|&goal| is_open(goal) || is_start(goal));
    }
}
