//! A piece on a board, with their types forgotten.
//!
//! A user's crate compiles this anew for each type of board. The rest of the engines see only a
//! [`Mover`], and call it once for many nodes.

use std::cell::RefCell;

use super::Frame;
use super::any_piece::{AnyPiece, Reverse};
use super::gather::{Lister, Spread, Test};
use super::marks::{Arrival, Arrivals, BLOCK, Marks, Node};
use super::names::cell_at;
use super::numbers::Numbers;
use crate::board::{Board, Indexer, Places};
use crate::engine::{Side, Spot};
use crate::error::{Error, Result};
use crate::piece::Leap;
use crate::point::Point3;

/// A start or a goal.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Point(Point3),
    /// The one with this index among those that a side grows from.
    Listed(Side, usize),
}

pub(crate) trait Mover {
    /// The number of places that a piece may stand on, if the board knows it.
    fn places(&self) -> Option<usize>;
    /// Forgets the numbers that cells were given.
    fn forget(&self);
    fn number(&self, end: End, marks: &mut Marks) -> Result<Node>;
    /// The number of a point of the terrain, if it has one.
    fn find(&self, at: Point3) -> Option<Node>;
    /// The inverse of [`find`](Self::find).
    fn point(&self, node: Node) -> Point3;
    /// A cell as a message shows it.
    fn name(&self, spot: Spot) -> String;
    fn is_open(&self, spot: Spot) -> bool;
    /// Whether a cell passes the test for a goal.
    fn is_goal(&self, spot: Spot) -> bool;
    /// The index of the first of some nodes that does. They are on a mesh if it has a frame.
    fn find_goal(&self, frame: Option<&Frame>, nodes: &[Arrival]) -> Option<usize>;

    fn reverse(&self) -> Reverse;
    /// The piece's moves as data, if it has them and the board has a layout.
    /// With them comes whether a filter drops some.
    fn leaps(&self) -> Option<(Vec<Leap<Point3>>, bool)>;
    /// Drops the landings on a mesh that the filter does.
    fn filter(&self, frame: &Frame, side: Side, origins: &[Arrival], landings: &mut Arrivals);
    /// The landings in the piece's order of preference, as spots of the same kind as the origin.
    fn moves(&self, from: Spot, land: &mut dyn FnMut(Spot));
    /// Lists every open landing, and says whether it could: only some pieces with few moves can.
    fn leap_all(&self, job: Spread<'_>) -> Result<bool>;
    /// Lists every landing, on a dense board the blocked ones too. It says whether it has stopped
    /// early, as the sieve allows.
    fn spread(&self, job: Spread<'_>) -> Result<bool>;
    /// On a dense board, drops the blocked landings from `first` on.
    fn keep_open(&self, landings: &mut Arrivals, first: usize);
    /// Lists the landings that pass the sieve, the slow way: with their lengths, and if it
    /// `occupies` them, on blocked goals.
    fn ask(&self, job: Spread<'_>, occupies: bool) -> Result<()>;
}

/// The one implementation of [`Mover`].
pub(crate) struct Typed<'a, 'b, B: Board, P> {
    pub board: &'a B,
    pub piece: &'a dyn AnyPiece<B>,
    pub places: Option<P>,
    /// It is borrowed for one call at a time.
    pub numbers: &'a RefCell<&'b mut Numbers<B::Cell>>,
    pub ends: [&'a [B::Cell]; 2],
    pub test: Test<'a, B::Cell>,
}

impl<B: Board, P: Places<B::Cell>> Typed<'_, '_, B, P> {
    /// Out of line, as [`any_piece`](super::any_piece()) is.
    #[inline(never)]
    pub fn erased(&self) -> &dyn Mover {
        self
    }

    #[inline(never)]
    fn cell(&self, spot: Spot) -> Option<B::Cell> {
        cell_at(self.board, self.places.as_ref(), self.numbers.borrow().cells(), spot)
    }

    fn any_places(&self) -> Option<&dyn Places<B::Cell>> {
        self.places.as_ref().map(|places| places as _)
    }
}

impl<B: Board, P: Places<B::Cell>> Mover for Typed<'_, '_, B, P> {
    fn places(&self) -> Option<usize> {
        self.places.as_ref().map(P::count)
    }

    fn forget(&self) {
        self.numbers.borrow_mut().reset(self.places(), self.board.dense().is_some());
    }

    fn number(&self, end: End, marks: &mut Marks) -> Result<Node> {
        let cell = match end {
            End::Point(at) => self.cell(Spot::Point(at)).expect("a point is on a terrain"),
            End::Listed(side, index) => self.ends[side as usize][index],
        };
        let node = self.numbers.borrow_mut().number_slowly(self.any_places(), marks, cell)?;
        node.ok_or_else(|| Error::off_board(format_args!("{cell:?}"), "other cells"))
    }

    fn find(&self, at: Point3) -> Option<Node> {
        let cell = (self.board.engine_layout()?.chart.cell)(at);
        self.numbers.borrow().find(self.any_places(), cell)
    }

    fn point(&self, node: Node) -> Point3 {
        let point =
            || Some((self.board.engine_layout()?.chart.point)(self.cell(Spot::Node(node))?));
        point().unwrap_or_default()
    }

    fn name(&self, spot: Spot) -> String {
        self.cell(spot).map_or_else(String::new, |cell| format!("{cell:?}"))
    }

    fn is_open(&self, spot: Spot) -> bool {
        self.cell(spot).is_some_and(|cell| self.board.is_open(cell))
    }

    fn is_goal(&self, spot: Spot) -> bool {
        self.test.zip(self.cell(spot)).is_some_and(|(is_goal, cell)| is_goal(cell))
    }

    fn find_goal(&self, frame: Option<&Frame>, nodes: &[Arrival]) -> Option<usize> {
        let (is_goal, numbers) = (self.test?, self.numbers.borrow());
        let cell = |node| {
            cell_at(self.board, self.places.as_ref(), numbers.cells(), Spot::of(node, frame))
        };
        // Listed goals beside a test are those of `any_state`.
        let lanes = numbers.lanes(self.any_places(), self.ends[1]);
        let may_be = |node: Node| lanes >> (node as usize % BLOCK) & 1 == 1;
        nodes.iter().position(|it| may_be(it.node) && cell(it.node).is_some_and(is_goal))
    }

    fn reverse(&self) -> Reverse {
        self.piece.reverse(self.board)
    }

    fn leaps(&self) -> Option<(Vec<Leap<Point3>>, bool)> {
        let lift = self.board.engine_layout()?.offset;
        Some((Leap::convert(&self.piece.unfiltered_leaps()?, lift), self.piece.is_filtered()))
    }

    fn filter(&self, frame: &Frame, side: Side, origins: &[Arrival], landings: &mut Arrivals) {
        self.piece.filter(self.board, (frame, side), origins, landings);
    }

    fn moves(&self, from: Spot, land: &mut dyn FnMut(Spot)) {
        let Some(cell) = self.cell(from) else { return };
        self.piece.each_move(self.board, cell, &mut |to| {
            let spot = match (from, self.board.engine_layout()) {
                (Spot::Point(_), Some(layout)) => Some(Spot::Point((layout.chart.point)(to))),
                _ => self.numbers.borrow().find(self.any_places(), to).map(Spot::Node),
            };
            if let Some(spot) = spot {
                land(spot);
            }
        });
    }

    fn leap_all(&self, job: Spread<'_>) -> Result<bool> {
        if job.side == Side::Behind || self.board.dense().is_some() {
            return Ok(false);
        }
        self.piece.leap_all(self.board, &mut self.numbers.borrow_mut(), job)
    }

    fn spread(&self, job: Spread<'_>) -> Result<bool> {
        self.piece.spread(self.board, &mut self.numbers.borrow_mut(), job)
    }

    fn keep_open(&self, landings: &mut Arrivals, first: usize) {
        if let Some(dense) = self.board.dense() {
            let cell = |it: Arrival| dense.cell(it.node as usize);
            landings.retain(first, |it| cell(it).is_some_and(|at| self.board.is_open(at)));
        }
    }

    fn ask(&self, job: Spread<'_>, occupies: bool) -> Result<()> {
        let (&Self { board, piece, test, .. }, side) = (self, job.side);
        let (numbers, places) = (&mut **self.numbers.borrow_mut(), self.any_places());
        let occupies = occupies && side == Side::Ahead;
        let job = Spread { marks: &mut *job.marks, out: &mut *job.out, ..job };
        let lister =
            Lister { board, places, numbers, test, job, occupies, origin: None, failure: None };
        lister.run(&|from, watcher| piece.each_ray(board, side, from, watcher))
    }
}
