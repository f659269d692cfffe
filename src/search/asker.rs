//! Puts a search's question to the engines.
//!
//! Nothing here depends on the type of the piece. What is out of line is compiled once for a board.

use std::cell::RefCell;

use super::ends::Endpoints;
use super::{Options, Route};
use crate::board::{Board, Layout};
use crate::engine::amount::Arithmetic;
use crate::engine::graph::{AnyPiece, Numbers, Test, Typed, cell_at};
use crate::engine::{Engines, Goal, LazyEngines, Limits, Query, Spot, Tariff, Terrain};
use crate::error::Result;

/// The parts of a search that make up a query. Its ends are located.
pub(super) struct Asker<'a, B: Board> {
    pub board: &'a B,
    pub piece: &'a dyn AnyPiece<B>,
    pub options: &'a Options,
    pub ends: &'a Endpoints<B::Cell>,
    /// The costs read them between the engines' own calls.
    pub numbers: RefCell<&'a mut Numbers<B::Cell>>,
}

impl<B: Board> Asker<'_, B> {
    #[inline]
    pub fn ask<T>(
        &self,
        engines: &mut LazyEngines,
        test: Test<'_, B::Cell>,
        ask: impl FnOnce(&mut Engines, &Query<'_>) -> T,
    ) -> T {
        let &Self { board, piece, options, ref numbers, .. } = self;
        let Endpoints { starts, goals, any_state, points, .. } = self.ends;
        let in_any_state = any_state.filter(|_| !goals.is_empty()).map(|test| test(goals));
        let is_blocked = |&goal: &B::Cell| !board.is_open(goal);
        let occupies = options.occupies && (test.is_some() || goals.iter().any(is_blocked));
        let test = test.or(in_any_state.as_deref());
        let ends = [&points[0][..], &points[1]];
        let terrain = |Layout { shape, ground, .. }| Terrain { shape, ground, ends };
        let places = board.engine_places();
        let typed = Typed { board, piece, places, numbers, ends: [starts, goals], test };
        let query = Query {
            mover: typed.erased(),
            terrain: board.engine_layout().map(terrain),
            is_dense: board.dense().is_some(),
            starts: starts.len(),
            goals: if test.is_some() { 0 } else { goals.len() },
            goal: if test.is_some() { Goal::Test } else { Goal::Listed },
            occupies,
            limits: Limits {
                max_moves: options.max_moves.unwrap_or(u64::MAX),
                budget: options.budget,
            },
        };
        ask(engines.get(), &query)
    }

    #[inline(never)]
    pub fn distance(&self, engines: &mut LazyEngines) -> Result<Option<u64>> {
        let found = self.ask(engines, None, |engines, query| engines.meet(query, false))?;
        Ok(found.map(|found| found.distance))
    }

    #[inline(never)]
    pub fn route(
        &self,
        engines: &mut LazyEngines,
        test: Test<'_, B::Cell>,
    ) -> Result<Option<Route<B::Cell>>> {
        let found = self.ask(engines, test, |engines, query| engines.meet(query, true))?;
        Ok(found.map(|found| Route::new(self.cells(found.route))))
    }

    #[inline(never)]
    #[allow(clippy::type_complexity, reason = "a pair is the plainest answer")]
    pub fn cheapest<K: Arithmetic>(
        &self,
        engines: &mut LazyEngines,
        test: Test<'_, B::Cell>,
        tariff: &mut Tariff<'_, K>,
    ) -> Result<Option<(Route<B::Cell>, K)>> {
        let found =
            self.ask(engines, test, |engines, query| engines.cheapest(query, tariff, true))?;
        Ok(found.map(|(spots, cost)| (Route::new(self.cells(spots)), cost)))
    }

    /// The cells of an answer to the last query.
    #[inline(never)]
    pub fn cells(&self, spots: Vec<Spot>) -> Vec<B::Cell> {
        let (places, numbers) = (self.board.engine_places(), self.numbers.borrow());
        let mut cells = Vec::with_capacity(spots.len());
        for &spot in &spots {
            if let Some(cell) = cell_at(self.board, places.as_ref(), numbers.cells(), spot) {
                cells.push(cell);
            }
        }
        cells
    }
}
