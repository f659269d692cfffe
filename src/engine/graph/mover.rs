//! A piece on a board, with their types forgotten.
//!
//! This is all the code that a user's crate compiles anew for each board and piece: the engines
//! see only a [`Mover`], and call it once for a whole layer.

use std::sync::Arc;

use super::marks::{Arrival, Arrivals, Marks, Node, OWN, grow};
use super::numbers::Numbers;
use super::{Frame, Sieve};
use crate::board::{Board, Indexer, Places};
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

/// One call of [`Mover::spread`].
pub(crate) struct Spread<'a, C> {
    pub side: Side,
    /// Some origins, and the index of the first among all.
    pub origins: &'a [Arrival],
    pub first: u32,
    pub sieve: Sieve,
    pub numbers: &'a mut Numbers<C>,
    pub marks: &'a mut Marks,
    pub out: &'a mut Arrivals,
}

pub(crate) trait Mover<C> {
    fn is_open(&self, cell: C) -> bool;
    fn reverse(&self) -> Reverse;
    fn places(&self) -> Option<&dyn Places<C>>;
    fn owned_places(&self) -> Option<Arc<dyn Places<C>>>;
    fn square(&self, from: C, to: C) -> Option<f64>;
    /// The piece's moves as data, if it has them and the board has a layout.
    /// With them comes whether a filter drops some.
    fn leaps(&self) -> Option<(Vec<Leap<Point3>>, bool)>;
    /// Drops the landings on a mesh that the filter does.
    fn filter(&self, frame: &Frame, side: Side, origins: &[Arrival], landings: &mut Arrivals);
    /// Replaces `out` with the cells of some nodes, which are on a mesh if it has a frame.
    fn cells(
        &self,
        numbers: &Numbers<C>,
        frame: Option<&Frame>,
        nodes: &[Arrival],
        out: &mut Vec<C>,
    );
    fn number(&self, numbers: &mut Numbers<C>, marks: &mut Marks, cell: C) -> Result<Option<Node>>;
    fn cell(&self, numbers: &Numbers<C>, node: Node) -> C;
    /// The landings in the piece's order of preference.
    fn moves(&self, from: C, land: &mut dyn FnMut(C));
    fn rays(&self, side: Side, from: C, watcher: &mut dyn Watcher<C>);
    /// Lists every landing, on a dense board the blocked ones too. It says whether it has stopped
    /// early, as the sieve allows.
    fn spread(&self, spread: Spread<'_, C>) -> Result<bool>;
    /// On a dense board, drops the blocked landings from `first` on.
    fn keep_open(&self, landings: &mut Arrivals, first: usize);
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

    fn leaps(&self) -> Option<(Vec<Leap<Point3>>, bool)> {
        let (leaps, is_filtered) = self.piece.engine_leaps()?;
        Some((lifted(leaps, self.board.engine_layout()?.offset), is_filtered))
    }

    fn filter(&self, frame: &Frame, side: Side, origins: &[Arrival], landings: &mut Arrivals) {
        let Some(layout) = self.board.engine_layout() else { return };
        landings.retain(0, |it| {
            let [here, there] = [origins[it.from as usize].node, it.node]
                .map(|node| (layout.chart.cell)(frame.point(node)));
            let (from, to) = if side == Side::Ahead { (here, there) } else { (there, here) };
            self.piece.engine_keeps(from, to)
        });
    }

    fn cells(
        &self,
        numbers: &Numbers<B::Cell>,
        frame: Option<&Frame>,
        nodes: &[Arrival],
        out: &mut Vec<B::Cell>,
    ) {
        out.clear();
        match frame.zip(self.board.engine_layout()) {
            Some((frame, layout)) => {
                out.extend(nodes.iter().map(|it| (layout.chart.cell)(frame.point(it.node))))
            }
            None => out.extend(nodes.iter().map(|it| numbers.cell(self.places.as_ref(), it.node))),
        }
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

    fn spread(&self, job: Spread<'_, B::Cell>) -> Result<bool> {
        let (board, places) = (self.board, self.places.as_ref());
        match job.side {
            Side::Ahead => spread(board, places, self.piece, job),
            Side::Behind => self
                .piece
                .reversed(board)
                .map_or(Ok(false), |back| spread(board, places, &back, job)),
        }
    }

    fn keep_open(&self, landings: &mut Arrivals, first: usize) {
        if let Some(dense) = self.board.dense() {
            landings.retain(first, |it| {
                dense.cell(it.node as usize).is_some_and(|cell| self.board.is_open(cell))
            });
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

/// A list is finished although the sides have met, for a choice of routes, unless it is this long.
const LONG_LIST: usize = 1 << 14;

#[inline(never)]
fn spread<B: Board, P: Places<B::Cell>>(
    board: &B,
    places: Option<&P>,
    piece: &impl MoveSet<B>,
    Spread { side: _, origins, first, sieve, numbers, marks, out }: Spread<'_, B::Cell>,
) -> Result<bool> {
    let (dense, Arrivals { slots, len, .. }) = (board.dense(), &mut *out);
    let mut watcher = Gather {
        board,
        dense: dense.as_ref(),
        places,
        numbers,
        marks,
        sieve,
        slots,
        len: *len,
        from: first,
        has_met: false,
        failure: None,
    };
    for origin in origins {
        let cell = dense.as_ref().and_then(|dense| dense.cell(origin.node as usize));
        piece.engine_rays(
            board,
            cell.unwrap_or_else(|| watcher.numbers.cell(places, origin.node)),
            &mut watcher,
        );
        watcher.from += 1;
    }
    *len = watcher.len;
    if watcher.has_met { Ok(watcher.is_done()) } else { watcher.failure.map_or(Ok(false), Err) }
}

/// Writes down each landing's number. Nothing that it does hangs on whether the landing is new,
/// which is a coin toss to the processor.
struct Gather<'a, B: Board, I, P> {
    board: &'a B,
    dense: Option<&'a I>,
    places: Option<&'a P>,
    numbers: &'a mut Numbers<B::Cell>,
    marks: &'a mut Marks,
    sieve: Sieve,
    slots: &'a mut Vec<Arrival>,
    len: usize,
    from: u32,
    has_met: bool,
    failure: Option<Error>,
}

impl<B: Board, I: Indexer<B::Cell>, P: Places<B::Cell>> Gather<'_, B, I, P> {
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.failure.is_some() || (self.has_met && self.len > LONG_LIST)
    }

    #[inline(always)]
    fn add(&mut self, cell: B::Cell) -> Result<Ray> {
        let node = match self.dense {
            Some(dense) => dense.index(cell).map(|index| index as Node),
            None if self.is_done() => return Ok(Ray::Stop),
            None if !self.board.is_open(cell) => None,
            None => (self.numbers.number(self.places, self.marks, cell)?).inspect(|&node| {
                self.has_met |= self.sieve.stop_at != 0 && self.marks.has(node, self.sieve.stop_at)
            }),
        };
        let Some(node) = node else { return Ok(Ray::Continue) };
        if self.len >= self.slots.len() {
            grow(self.slots, self.len + 1)?;
        }
        self.slots[self.len] = Arrival { node, from: self.from };
        self.len += 1;
        let mark = self.marks.bytes.get(node as usize).copied().unwrap_or(0);
        // With no flags to go by, only the cell can tell that it has moves of its own.
        let is_covered = |flags| mark & flags == flags && (flags != 0 || self.board.is_open(cell));
        Ok(if self.sieve.cover.is_some_and(is_covered) { Ray::Covered } else { Ray::Continue })
    }
}

impl<B: Board, I: Indexer<B::Cell>, P: Places<B::Cell>> Watcher<B::Cell> for Gather<'_, B, I, P> {
    #[inline(always)]
    fn land(&mut self, cell: B::Cell, _: Option<f64>) -> Ray {
        self.add(cell).unwrap_or_else(|error| {
            self.failure = Some(error);
            Ray::Stop
        })
    }

    fn takes_first(&mut self, cell: B::Cell) -> bool {
        let node = self.numbers.find(self.places, cell);
        node.zip(self.sieve.cover).is_some_and(|(node, flags)| self.marks.has(node, flags))
    }
}
