//! A piece that carries a state along.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::Deref;

use super::adaptors::{Relay, check_whole_rays, is_short};
use super::watcher::{OpenLandings, tell_rays};
use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::bitmap::SIDE;
use crate::board::{Board, CellOf, Ground, Layout, StateCell, WithState};
use crate::error::Result;
use crate::point::{Point, Point3};

/// The move set of [`Search::carry`](crate::Search::carry): a piece that carries a state along.
#[derive(Clone, Copy)]
pub struct Carry<M, F> {
    pub(crate) piece: M,
    pub(crate) update: F,
}

impl<D, S, M, F, I> MoveSet<WithState<D, S>> for Carry<M, F>
where
    D: Deref<Target: Board>,
    S: Copy + Eq + Hash + Debug,
    M: MoveSet<D::Target>,
    F: Fn(S, CellOf<D>, CellOf<D>) -> I,
    I: IntoIterator<Item = S>,
{
    fn moves(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
    ) -> impl Iterator<Item = StateCell<CellOf<D>, S>> {
        let board = board.board();
        let landings = self.piece.moves(board, from.cell).filter(move |&to| board.is_open(to));
        landings.flat_map(move |cell| {
            (self.update)(from.state, from.cell, cell)
                .into_iter()
                .map(move |state| StateCell { cell, state })
        })
    }

    fn check(&self, board: &WithState<D, S>) -> Result<()> {
        check_whole_rays(&self.piece, board.board())
    }

    fn rays(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
        land: impl FnMut(StateCell<CellOf<D>, S>) -> Ray,
    ) {
        self.engine_rays(board, from, &mut OpenLandings { board, land });
    }

    #[inline]
    fn engine_rays(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
        watcher: &mut impl Watcher<StateCell<CellOf<D>, S>>,
    ) {
        let (board, state) = (board.board(), from.state);
        let arrivals = |to| (self.update)(from.state, from.cell, to);
        let arrive = |cell, state| StateCell { cell, state };
        let relay = &mut Relay { board, watcher, state, arrivals, arrive };
        tell_rays(&self.piece, board, from.cell, relay);
    }

    fn engine_moves(
        &self,
        board: &WithState<D, S>,
        from: StateCell<CellOf<D>, S>,
        land: &mut dyn FnMut(StateCell<CellOf<D>, S>),
    ) {
        self.piece.engine_moves(board.board(), from.cell, &mut |cell| {
            if board.board().is_open(cell) {
                for state in (self.update)(from.state, from.cell, cell) {
                    land(StateCell { cell, state });
                }
            }
        });
    }

    const ENGINE_LEAPS_ALL: bool = true;

    #[inline]
    fn engine_leap_all(
        &self,
        board: &WithState<D, S>,
        origins: &[StateCell<CellOf<D>, S>],
        leaps: &mut Option<Vec<Point>>,
        mut land: impl FnMut(usize, StateCell<CellOf<D>, S>),
    ) -> bool {
        let Some(Layout { ground: Ground::Grid(_), chart, offset, .. }) =
            board.board().engine_layout().filter(|it| it.shape.is_plain())
        else {
            return false;
        };
        if leaps.is_none() {
            *leaps = Some(short_leaps(self.piece.leaps(), offset));
        }
        let Some(leaps @ [_, ..]) = leaps.as_deref() else { return false };
        let (shift, mut first) = (leaps.len().next_power_of_two().ilog2(), 0);
        while first < origins.len() {
            let origins = &origins[first..origins.len().min(first + (64 >> shift))];
            let mut open = open_landings(board.board(), leaps, shift, origins);
            while open != 0 {
                let bit = open.trailing_zeros() as usize;
                open &= open - 1;
                let (origin, by) = (&origins[bit >> shift], leaps[bit & ((1 << shift) - 1)]);
                let at = (chart.point)(origin.cell);
                let cell = (chart.cell)(Point3::new(0, at.row + by.row, at.col + by.col));
                let states = (self.update)(origin.state, origin.cell, cell).into_iter();
                if !is_short(&states) {
                    return false;
                }
                for state in states {
                    land(first + (bit >> shift), StateCell { cell, state });
                }
            }
            first += origins.len();
        }
        true
    }
}

/// The offsets of a piece that has up to 64 plain leaps, none longer than a tile; or else none.
#[inline(never)]
fn short_leaps<O>(leaps: Option<Vec<Leap<O>>>, lift: fn(O) -> Point3) -> Vec<Point> {
    let short = |Leap { offset, via, range }: Leap<O>| {
        let by = lift(offset);
        let is_short = by.layer == 0 && (1..SIDE as u64).contains(&by.reach());
        (is_short && via.is_empty() && range == 1).then(|| by.flat())
    };
    let leaps = leaps.filter(|leaps| leaps.len() <= 64).unwrap_or_default();
    leaps.into_iter().map(short).collect::<Option<_>>().unwrap_or_default()
}

/// A bit for each short leap that lands on an open cell, in a field of `1 << shift` for each origin.
/// A branch on each would often be mispredicted.
#[inline(never)]
fn open_landings<B: Board, S>(
    board: &B,
    leaps: &[Point],
    shift: u32,
    origins: &[StateCell<B::Cell, S>],
) -> u64 {
    let Some(Layout { ground: Ground::Grid(grid), chart, .. }) = board.engine_layout() else {
        return 0;
    };
    let open_leaps = grid.open_leaps(leaps);
    origins.iter().rev().fold(0, |bits, origin| {
        bits.unbounded_shl(1 << shift) | open_leaps((chart.point)(origin.cell).flat())
    })
}

impl<M: Debug, F> Debug for Carry<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Carry").field(&self.piece).finish_non_exhaustive()
    }
}
