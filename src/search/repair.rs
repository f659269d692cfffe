//! Bringing a field up to date after its board has changed.

use std::sync::OnceLock;

use super::pricing::Pricing;
use super::{CostSearch, Field, Search, any};
use crate::board::{Board, BoardHandle, check_ends};
use crate::engine::amount::Amount;
use crate::engine::cost::Moves;
use crate::engine::{Direction, GoalTest};
use crate::error::{Error, ErrorKind, Result, push};
use crate::piece::MoveSet;
use crate::point::IntoCell;

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// Brings a field up to date after some cells were blocked or opened, so that it has the
    /// distances of a new one. Any search with the same piece and limits can repair it.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let mut search = Search::new(Grid::new(2, 3)?, Piece::wazir());
    /// let mut home = search.field_to((0, 2))?;
    /// search.board_mut().block((0, 1))?;
    /// search.repair(&mut home, [(0, 1)])?;
    /// assert_eq!(home.get((0, 0)), Some(4));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// `changed` must list every such cell, and an end of every move about which a filter has changed
    /// its mind.
    ///
    /// The work is in proportion to the cells whose distance changes, if the piece has
    /// [leaps](MoveSet::possible_leaps) and [reverse moves](MoveSet::reversed) on a board that gridleap
    /// ships or a [flat](Board::as_flat) one. That covers leapers and straight riders, with or without
    /// a filter. For any other piece it cannot tell which moves a cell affects, and searches again.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and those of the question that made the field. `InvalidBoard` if
    /// the field is from a board of another size, and `Unsupported` if it holds costs. After any other
    /// error than these two and `OffBoard`, the field may be half repaired, and must be made anew.
    pub fn repair(
        &mut self,
        field: &mut Field<B::Cell>,
        changed: impl IntoIterator<Item: IntoCell<B::Cell>>,
    ) -> Result<()> {
        if let Some(changed) = self.begin_repair(field, false, changed)?
            && self.job()?.repair(&mut field.tree, (&Moves, None), field.direction, &changed)?
        {
            return Ok(());
        }
        let sources = any(field.sources.iter().chain(&field.stranded));
        *field = match field.direction {
            Direction::Forward => self.field(sources)?,
            Direction::Backward => self.field_to(sources)?,
        };
        Ok(())
    }

    /// Checks a field and sets its sources as the ends. It gives the changed cells, unless one is a
    /// goal, since that may change every distance.
    fn begin_repair<K: Amount>(
        &mut self,
        field: &mut Field<B::Cell, K>,
        has_costs: bool,
        changed: impl IntoIterator<Item: IntoCell<B::Cell>>,
    ) -> Result<Option<Vec<B::Cell>>> {
        field.check_extent(self.board())?;
        if field.has_costs != has_costs {
            let message = "a field of costs needs a search with costs to repair it, and a field of \
                           moves one without; `search_mut` gives the search beneath the costs";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let mut cells = Vec::new();
        changed.into_iter().try_for_each(|cell| push(&mut cells, cell.into_cell()?))?;
        check_ends(self.board(), &cells)?;
        self.set_starts(any(&field.sources))?;
        field.greatest = OnceLock::new();
        if field.direction == Direction::Forward {
            return Ok(Some(cells));
        }
        std::mem::swap(&mut self.ends.starts, &mut self.ends.goals);
        let goals = GoalTest::new(&field.sources, None);
        let is_toggled = |&cell: &B::Cell| match self.board().is_open(cell) {
            true => field.is_stranded(cell),
            false => goals.passes(cell) && !self.options.occupies,
        };
        Ok((!cells.iter().any(is_toggled)).then_some(cells))
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>, P: Pricing<B>> CostSearch<D, M, P> {
    /// Brings a field of costs up to date after some cells were blocked, opened or repriced, as
    /// [`Search::repair`] does one of moves. For costs by move, `changed` must list an end of every
    /// move whose cost has changed. Under a limit on moves it searches again.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and as for [`Search::repair`].
    pub fn repair(
        &mut self,
        field: &mut Field<B::Cell, P::Amount>,
        changed: impl IntoIterator<Item: IntoCell<B::Cell>>,
    ) -> Result<()> {
        if let Some(changed) = self.search.begin_repair(field, true, changed)?
            && let (mut job, costs) = self.prices.job(&mut self.search)?
            && job.repair(
                &mut field.tree,
                (&costs, self.prices.max_cost),
                field.direction,
                &changed,
            )?
        {
            return Ok(());
        }
        let sources = any(field.sources.iter().chain(&field.stranded));
        *field = match field.direction {
            Direction::Forward => self.field(sources)?,
            Direction::Backward => self.field_to(sources)?,
        };
        Ok(())
    }
}
