//! Why there is no route.

use std::fmt;
use std::ops::Deref;

use super::strategy::Direction;
use super::{Ends, Search};
use crate::board::{Board, Ground};
use crate::engine::wave::Wave;
use crate::engine::{Limits, Query};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::MoveSet;

/// Why there is no route. See [`Search::why_no_route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoRoute {
    /// No goal is an open cell.
    GoalBlocked,
    /// The piece could not reach a goal even with no obstacles: it is on another colour, or behind
    /// a one-way piece.
    NeverReached,
    /// The piece can reach only so many cells, and no goal is among them.
    #[non_exhaustive]
    StartShutIn {
        /// The cells within reach, the starts included.
        cells: u64,
    },
    /// Only so many cells lead to a goal, and no start is among them.
    #[non_exhaustive]
    GoalShutIn {
        /// The cells that lead to a goal, the goals included.
        cells: u64,
    },
    /// There is none within the [limit on moves](Search::with_max_moves). There may be a longer one.
    TooFar,
}

/// A region up to this size is a pocket. It is worth a quick look for one at each end in turn.
const POCKET: u64 = 1 << 20;

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// Why there is no route; `None` if there is one. It may flood the region of either end.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn why_no_route(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<NoRoute>> {
        self.set_ends(from, to)?;
        let (engines, query) = self.query();
        if query.goals.is_empty() {
            return Ok(Some(NoRoute::GoalBlocked));
        } else if engines.meet(&query, false)?.is_some() {
            return Ok(None);
        } else if engines.is_hopeless(&query) && !query.starts.is_empty() {
            return Ok(Some(NoRoute::NeverReached));
        }
        let Limits { max_moves, budget } = query.limits;
        if query.board.engine_layout().is_some_and(
            |it| matches!(it.ground, Ground::Sparse(sparse) if *sparse == crate::Sparse::endless()),
        ) {
            let is_limited = max_moves != u64::MAX;
            return Ok(Some(if is_limited { NoRoute::TooFar } else { NoRoute::NeverReached }));
        }
        let reversed = query.piece.reversed(query.board);
        for budget in [budget.min(POCKET), budget] {
            let query = Query { limits: Limits { max_moves, budget }, ..query };
            if let Some(cells) =
                region(engines.wave(&query, Direction::Forwards, query.piece), query.starts)?
            {
                return Ok(Some(NoRoute::StartShutIn { cells }));
            }
            if max_moves != u64::MAX {
                return Ok(Some(NoRoute::TooFar));
            }
            if let Some(back) = &reversed
                && let Some(cells) =
                    region(engines.wave(&query, Direction::Backwards, back), query.goals)?
            {
                return Ok(Some(NoRoute::GoalShutIn { cells }));
            }
        }
        Err(Error::budget_spent(budget))
    }
}

/// The number of cells that a flood reaches; `None` if the limits end it first.
fn region<B: Board, M: MoveSet<B>>(
    mut wave: Wave<'_, B, M>,
    roots: &[B::Cell],
) -> Result<Option<u64>> {
    wave.plant(roots)?;
    let mut cells = wave.size();
    while wave.depth() < wave.limits.max_moves {
        match wave.grow() {
            Ok(true) => cells += wave.size(),
            Ok(false) => return Ok(Some(cells)),
            Err(error) if error.kind() == ErrorKind::BudgetSpent => break,
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (end, cells) = match *self {
            Self::GoalBlocked => return f.write_str("the goal is blocked"),
            Self::NeverReached => {
                return f.write_str(
                    "the piece can never reach the goal, even with no obstacles: \
                     it is on another colour, or in a direction that the piece cannot go",
                );
            }
            Self::TooFar => return f.write_str("no route is within the limit on moves"),
            Self::StartShutIn { cells } => ("start", cells),
            Self::GoalShutIn { cells } => ("goal", cells),
        };
        write!(
            f,
            "the {end} is shut in a region of {cells} cell{}",
            if cells == 1 { "" } else { "s" }
        )
    }
}
