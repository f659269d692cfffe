//! Groups of mutually reachable cells.

use std::cmp::Reverse;
use std::fmt::{self, Debug};
use std::sync::Arc;

use itertools::Itertools;

use super::Search;
use crate::board::{Board, BoardHandle, Indexer, Lookup};
use crate::engine::{Components, Endpoints, Job};
use crate::error::{Error, ErrorKind, Result, zeroed};
use crate::piece::MoveSet;
use crate::point::IntoCell;

/// The open cells in groups, where each cell has a route to every other of its group.
///
/// Regions are numbered from 0, the largest first. Those of one size go by their first cells.
///
/// ```
/// use gridleap::{Grid, Piece, Search};
///
/// let regions = Search::new(&Grid::new(3, 3)?, Piece::knight()).regions()?;
/// assert_eq!(regions.sizes(), [8, 1]);
/// assert_eq!(regions.get((1, 1)), Some(1));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone)]
pub struct Regions<C> {
    dense: Arc<dyn Lookup<C>>,
    /// By dense index: 1 + the cell's region, or 0 where it is blocked.
    labels: Vec<u32>,
    sizes: Vec<u64>,
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// The regions of the board, in time linear in its moves. The limit on moves does not apply.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and `Unsupported` if the board has no [dense](Board::dense)
    /// index. `BudgetSpent` comes at once if the budget is less than the board's cells, open or
    /// not, and `TooLarge` if those are `u32::MAX` or more.
    pub fn regions(&mut self) -> Result<Regions<B::Cell>> {
        let board = self.board.as_board();
        let dense = board.dense().ok_or_else(|| {
            let message = "regions need a board that lists its cells (`Board::dense`), not an endless or sparse one";
            Error::new(ErrorKind::Unsupported, message)
        })?;
        if let Some(budget) =
            self.options.limits.budget.filter(|&budget| budget < dense.count() as u64)
        {
            return Err(Error::budget_spent(budget));
        }
        self.piece.check(board)?;
        let ends = &Endpoints::default();
        let mut job = Job::new((board, &self.piece), ends, self.options, &mut self.memory)?;
        let Components { mut labels, sizes } = job.components(&dense)?;
        let size = |label: u32| sizes[label as usize - 1];
        let mut ranks = zeroed::<u32>(sizes.len() + 1)?;
        let is_first =
            |&label: &u32| label != 0 && std::mem::replace(&mut ranks[label as usize], 1) == 0;
        let order =
            labels.iter().copied().filter(is_first).sorted_by_key(|&label| Reverse(size(label)));
        let rank = |(label, rank)| {
            ranks[label as usize] = rank;
            size(label)
        };
        let sizes = order.zip(1..).map(rank).collect();
        labels.iter_mut().for_each(|label| *label = ranks[*label as usize]);
        Ok(Regions { dense: Arc::new(dense), labels, sizes })
    }
}

impl<C> Regions<C> {
    /// The number of cells in each region, the largest first.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The number of a cell's region; `None` if it is blocked or off the board.
    pub fn get(&self, cell: impl IntoCell<C>) -> Option<usize> {
        let label = self.labels.get(self.dense.look_up(cell.into_cell().ok()?)?)?;
        (*label as usize).checked_sub(1)
    }
}

impl<C> Debug for Regions<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("sizes", &self.sizes).finish_non_exhaustive()
    }
}
