//! Why there is no route.

use std::fmt;

use super::{Ends, Search};
use crate::board::{Board, BoardHandle, Ground};
use crate::engine::{Direction, Layered};
use crate::error::{Error, Result};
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

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// Why there is no route; `None` if there is one. Of two ends that are shut in, it names the one
    /// with the smaller region, and searches about that much around each.
    ///
    /// # Errors
    /// As for [`distance`](Self::distance).
    pub fn why_no_route(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Option<NoRoute>> {
        self.set_ends(from, to)?;
        let (has_start, has_goal) = (!self.ends.starts.is_empty(), !self.ends.goals.is_empty());
        let (is_listed, max_moves) = (self.ends.restate.is_none(), self.options.limits.max_moves);
        let is_empty_plane = self.board().engine_layout().is_some_and(|layout| {
            layout.shape.size.is_none()
                && matches!(layout.ground, Ground::Sparse(it) if it.obstacles().next().is_none())
        });
        Ok(Some(if !has_start {
            NoRoute::NoStart
        } else if !has_goal {
            NoRoute::GoalBlocked
        } else if self.job()?.distance()?.is_some() {
            return Ok(None);
        } else if self.job()?.is_hopeless() {
            NoRoute::NeverReached
        } else if is_empty_plane && max_moves != u64::MAX {
            NoRoute::TooFar
        } else {
            smaller_region(self.job()?.layers(), is_listed, max_moves)?
        }))
    }
}

/// Steps whichever search has fewer cells, until one runs out that the other has outgrown.
fn smaller_region<B: Board, M: MoveSet<B>>(
    mut layers: Layered<'_, B, M>,
    is_listed: bool,
    max_moves: u64,
) -> Result<NoRoute> {
    let is_two_way = is_listed && layers.find_reverse()?;
    let mut growing = Vec::from_iter(Direction::BOTH.into_iter().take(1 + usize::from(is_two_way)));
    let (mut cells, mut reason) = ([0; 2], Ok(NoRoute::TooFar));
    for &side in &growing {
        layers.start(side)?;
        cells[side as usize] = layers.size(side);
    }
    let mut smallest = u64::MAX;
    while let Some(side) = growing.iter().copied().min_by_key(|&side| cells[side as usize])
        && let cells = &mut cells[side as usize]
        && *cells < smallest
    {
        let is_limited = layers.depth(side) >= max_moves;
        match layers.step(side) {
            Ok(true) => {
                *cells += layers.size(side);
                continue;
            }
            Ok(false) if is_limited => {}
            Ok(false) if side == Direction::Forward => {
                (smallest, reason) = (*cells, Ok(NoRoute::StartShutIn { cells: *cells }))
            }
            Ok(false) => (smallest, reason) = (*cells, Ok(NoRoute::GoalShutIn { cells: *cells })),
            Err(error) if smallest == u64::MAX && max_moves == u64::MAX => {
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
