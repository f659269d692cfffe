//! A piece on a board, with their types forgotten.
//!
//! This is all the code that a user's crate compiles anew for each board and piece: the engines
//! see only a [`Mover`], and call it once for a whole layer.

use std::hash::Hash;
use std::sync::Arc;

use super::marks::{Arrival, Arrivals, BLOCK, Marks, Node, OWN, grow, seen};
use super::numbers::Numbers;
use crate::board::{Board, Places};
use crate::engine::Side;
use crate::error::{Error, Result};
use crate::piece::{Leap, MoveSet, Ray, Watcher};
use crate::point::Point3;

/// A side of the search has begun on this node's moves.
#[inline]
pub(super) const fn left(side: Side) -> u8 {
    OWN << side as u8
}

/// Whether a piece's moves can be followed backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reverse {
    None,
    /// Only if the board obeys a law that it has not claimed.
    Presumed,
    Exact,
}

/// One call of [`Mover::claim`].
pub(crate) struct Claim<'a, C> {
    pub side: Side,
    pub origins: &'a [Arrival],
    pub numbers: &'a mut Numbers<C>,
    pub marks: &'a mut Marks,
    pub out: &'a mut Arrivals,
    /// The marks of the other side, if a landing on one ends the search.
    pub stop_at: u8,
}

pub(crate) trait Mover<C> {
    fn is_open(&self, cell: C) -> bool;
    fn reverse(&self) -> Reverse;
    fn places(&self) -> Option<&dyn Places<C>>;
    fn owned_places(&self) -> Option<Arc<dyn Places<C>>>;
    fn square(&self, from: C, to: C) -> Option<f64>;
    /// The piece's moves as data, if it has them and the board has a layout.
    fn leaps(&self) -> Option<Vec<Leap<Point3>>>;
    fn number(&self, numbers: &mut Numbers<C>, marks: &mut Marks, cell: C) -> Result<Option<Node>>;
    fn cell(&self, numbers: &Numbers<C>, node: Node) -> C;
    /// The landings in the piece's order of preference.
    fn moves(&self, from: C, land: &mut dyn FnMut(C));
    fn rays(&self, side: Side, from: C, watcher: &mut dyn Watcher<C>);
    /// Lists and marks the open landings that a side has not seen.
    fn claim(&self, claim: Claim<'_, C>) -> Result<()>;
}

/// The one implementation of [`Mover`].
pub(crate) struct Typed<'a, B, M, P> {
    pub board: &'a B,
    pub piece: &'a M,
    pub places: Option<P>,
}

impl<B: Board, M: MoveSet<B>, P: Places<B::Cell>> Mover<B::Cell> for Typed<'_, B, M, P> {
    fn is_open(&self, cell: B::Cell) -> bool {
        self.board.is_open(cell)
    }

    fn reverse(&self) -> Reverse {
        match self.piece.reversed(self.board) {
            None => Reverse::None,
            Some(_) if self.piece.engine_presumes(self.board) => Reverse::Presumed,
            Some(_) => Reverse::Exact,
        }
    }

    fn places(&self) -> Option<&dyn Places<B::Cell>> {
        self.places.as_ref().map(|places| places as _)
    }

    fn owned_places(&self) -> Option<Arc<dyn Places<B::Cell>>> {
        self.board.engine_places().map(|places| Arc::new(places) as _)
    }

    fn square(&self, from: B::Cell, to: B::Cell) -> Option<f64> {
        self.board.engine_square(from, to)
    }

    fn leaps(&self) -> Option<Vec<Leap<Point3>>> {
        Some(lifted(self.piece.leaps()?, self.board.engine_layout()?.offset))
    }

    fn number(
        &self,
        numbers: &mut Numbers<B::Cell>,
        marks: &mut Marks,
        cell: B::Cell,
    ) -> Result<Option<Node>> {
        numbers.number(self.places.as_ref(), marks, cell)
    }

    fn cell(&self, numbers: &Numbers<B::Cell>, node: Node) -> B::Cell {
        numbers.cell(self.places.as_ref(), node)
    }

    fn moves(&self, from: B::Cell, land: &mut dyn FnMut(B::Cell)) {
        self.piece.moves(self.board, from).for_each(land);
    }

    fn rays(&self, side: Side, from: B::Cell, mut watcher: &mut dyn Watcher<B::Cell>) {
        if side == Side::Ahead {
            self.piece.engine_rays(self.board, from, &mut watcher);
        } else if let Some(reversed) = self.piece.reversed(self.board) {
            reversed.engine_rays(self.board, from, &mut watcher);
        }
    }

    fn claim(&self, claim: Claim<'_, B::Cell>) -> Result<()> {
        let (board, places) = (self.board, self.places.as_ref());
        match claim.side {
            Side::Ahead => spread(board, places, self.piece, claim),
            Side::Behind => self
                .piece
                .reversed(board)
                .map_or(Ok(()), |back| spread(board, places, &back, claim)),
        }
    }
}

impl<C> Watcher<C> for &mut dyn Watcher<C> {
    #[inline]
    fn land(&mut self, cell: C, square: Option<f64>) -> Ray {
        (**self).land(cell, square)
    }

    fn is_occupied(&mut self, blocked: C) -> bool {
        (**self).is_occupied(blocked)
    }

    fn takes_first(&mut self, cell: C) -> bool {
        (**self).takes_first(cell)
    }
}

fn lifted<O>(leaps: Vec<Leap<O>>, lift: fn(O) -> Point3) -> Vec<Leap<Point3>> {
    let lifted = |Leap { offset, via, range }: Leap<O>| Leap {
        offset: lift(offset),
        via: via.into_iter().map(lift).collect(),
        range,
    };
    leaps.into_iter().map(lifted).collect()
}

/// A layer is finished although the sides have met, for a choice of routes, unless it is this long.
const LONG_LAYER: usize = 4096;

#[inline(never)]
fn spread<B: Board, P: Places<B::Cell>>(
    board: &B,
    places: Option<&P>,
    piece: &impl MoveSet<B>,
    Claim { side, origins, numbers, marks, out, stop_at }: Claim<'_, B::Cell>,
) -> Result<()> {
    let (seen, left) = (seen(side), left(side));
    let mut tip = Tip { slots: &mut out.slots, len: 0, from: 0, seen, left, failure: None };
    if let Some(dense) = board.dense() {
        use crate::board::Indexer;
        let mut watcher = OnDense { dense: &dense, bytes: &mut marks.bytes, tip: &mut tip };
        for (from, origin) in (0..).zip(origins) {
            watcher.tip.from = from;
            if let Some(cell) = dense.cell(origin.node as usize) {
                piece.engine_rays(board, cell, &mut watcher);
            }
        }
        let failure = tip.failure;
        out.len = tip.len;
        // Obstacles were marked too, so each is tested once, and without a branch.
        out.retain(|Arrival { node, .. }| {
            marks.enter(node as usize / BLOCK);
            dense.cell(node as usize).is_some_and(|cell| board.is_open(cell))
        });
        return failure.map_or(Ok(()), Err);
    }
    let mut watcher = OnNumbers { board, places, numbers, marks, tip, stop_at, has_met: false };
    for (from, origin) in (0..).zip(origins) {
        watcher.tip.from = from;
        piece.engine_rays(board, watcher.numbers.cell(places, origin.node), &mut watcher);
        if watcher.is_done() {
            break;
        }
    }
    let OnNumbers { tip: Tip { len, failure, .. }, has_met, .. } = watcher;
    out.len = len;
    failure.filter(|_| !has_met).map_or(Ok(()), Err)
}

/// The end of the list that a claim adds to.
struct Tip<'a> {
    slots: &'a mut Vec<Arrival>,
    len: usize,
    from: u32,
    seen: u8,
    left: u8,
    failure: Option<Error>,
}

impl Tip<'_> {
    #[inline(always)]
    fn add(&mut self, node: Node, mark: &mut u8) -> Ray {
        if self.len >= self.slots.len()
            && let Err(error) = grow(self.slots, self.len + 1)
        {
            self.failure = Some(error);
            return Ray::Stop;
        }
        let before = std::mem::replace(mark, *mark | self.seen);
        self.slots[self.len] = Arrival { node, from: self.from };
        self.len += usize::from(before & self.seen == 0);
        if before & self.left != 0 { Ray::Covered } else { Ray::Continue }
    }
}

struct OnDense<'a, 'b, I> {
    dense: &'a I,
    bytes: &'a mut [u8],
    tip: &'a mut Tip<'b>,
}

impl<C, I: crate::board::Indexer<C>> Watcher<C> for OnDense<'_, '_, I> {
    #[inline(always)]
    fn land(&mut self, cell: C, _: Option<f64>) -> Ray {
        match self.dense.index(cell).and_then(|index| Some((index, self.bytes.get_mut(index)?))) {
            Some((index, mark)) => self.tip.add(index as Node, mark),
            None => Ray::Continue,
        }
    }

    fn takes_first(&mut self, cell: C) -> bool {
        let mark = self.dense.index(cell).and_then(|index| self.bytes.get(index));
        mark.is_some_and(|mark| mark & self.tip.left != 0)
    }
}

struct OnNumbers<'a, B: Board, P> {
    board: &'a B,
    places: Option<&'a P>,
    numbers: &'a mut Numbers<B::Cell>,
    marks: &'a mut Marks,
    tip: Tip<'a>,
    stop_at: u8,
    has_met: bool,
}

impl<B: Board, P> OnNumbers<'_, B, P> {
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.tip.failure.is_some() || (self.has_met && self.tip.len > LONG_LAYER)
    }
}

impl<B: Board<Cell: Hash>, P: Places<B::Cell>> Watcher<B::Cell> for OnNumbers<'_, B, P> {
    #[inline(always)]
    fn land(&mut self, cell: B::Cell, _: Option<f64>) -> Ray {
        if self.is_done() {
            return Ray::Stop;
        } else if !self.board.is_open(cell) {
            return Ray::Continue;
        }
        match self.numbers.number(self.places, self.marks, cell) {
            Ok(Some(node)) => {
                let mark = &mut self.marks.bytes[node as usize];
                self.has_met |= *mark & self.stop_at != 0;
                self.tip.add(node, mark)
            }
            Ok(None) => Ray::Continue,
            Err(error) => {
                self.tip.failure = Some(error);
                Ray::Stop
            }
        }
    }

    fn takes_first(&mut self, cell: B::Cell) -> bool {
        self.numbers.find(self.places, cell).is_some_and(|node| self.marks.has(node, self.tip.left))
    }
}
