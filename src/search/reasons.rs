//! Why there is no route.

use std::fmt;
use std::ops::Deref;

use super::{Ends, Search};
use crate::board::{Board, Ground};
use crate::engine::graph::Reverse;
use crate::engine::{Engines, Goal, Query, Side};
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
    /// No start was given.
    NoStart,
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// Why there is no route; `None` if there is one. Of two ends that are shut in, it names the one
    /// with the smaller region, and floods about that much around each.
    ///
    /// # Errors
    /// As for [`distance`](Self::distance).
    pub fn why_no_route(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<NoRoute>> {
        self.set_ends(from, to)?;
        self.ask(None, why_no_route)
    }
}

fn why_no_route(engines: &mut Engines, query: &Query<'_>) -> Result<Option<NoRoute>> {
    let is_listed = query.goal == Goal::Listed;
    let is_empty_plane = query.terrain.is_some_and(|terrain| {
        terrain.shape.size.is_none()
            && matches!(terrain.ground, Ground::Sparse(it) if it.obstacles().next().is_none())
    });
    Ok(Some(if query.starts == 0 {
        NoRoute::NoStart
    } else if is_listed && query.goals == 0 {
        NoRoute::GoalBlocked
    } else if engines.meet(query, false)?.is_some() {
        return Ok(None);
    } else if is_listed && engines.is_hopeless(query) {
        NoRoute::NeverReached
    } else if is_empty_plane && query.limits.max_moves != u64::MAX {
        NoRoute::TooFar
    } else {
        // Reverse moves that are only presumed are the last resort.
        let is_sure = is_listed && query.mover.reverse() != Reverse::Presumed;
        match smaller_region(engines, query, is_sure) {
            Err(error) if error.kind() == ErrorKind::BudgetSpent && is_listed && !is_sure => {
                smaller_region(engines, query, true)?
            }
            reason => reason?,
        }
    }))
}

/// Floods whichever side has fewer cells, until one runs out that the other has outgrown.
fn smaller_region(engines: &mut Engines, query: &Query<'_>, is_two_way: bool) -> Result<NoRoute> {
    engines.begin_floods(query)?;
    let is_two_way = is_two_way && engines.can_flood_back(query)?;
    let mut growing = Vec::from_iter(Side::BOTH.into_iter().take(1 + usize::from(is_two_way)));
    let (mut cells, mut reason) = ([0; 2], Ok(NoRoute::TooFar));
    for &side in &growing {
        engines.plant(query, side)?;
        cells[side as usize] = engines.size(side);
    }
    let mut smallest = u64::MAX;
    while let Some(side) = growing.iter().copied().min_by_key(|&side| cells[side as usize])
        && let cells = &mut cells[side as usize]
        && *cells < smallest
    {
        let is_limited = engines.depth(side) >= query.limits.max_moves;
        match engines.grow(query, side) {
            Ok(true) => {
                *cells += engines.size(side);
                continue;
            }
            Ok(false) if is_limited => {}
            Ok(false) if side == Side::Ahead => {
                (smallest, reason) = (*cells, Ok(NoRoute::StartShutIn { cells: *cells }))
            }
            Ok(false) => (smallest, reason) = (*cells, Ok(NoRoute::GoalShutIn { cells: *cells })),
            Err(error) if smallest == u64::MAX && query.limits.max_moves == u64::MAX => {
                reason = Err::<_, Error>(error)
            }
            Err(_) => {}
        }
        growing.retain(|&other| other != side);
    }
    reason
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
            Self::NoStart => return f.write_str("there is no start"),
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
