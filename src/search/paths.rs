//! All the shortest routes: counted, or listed.

use std::iter::FusedIterator;
use std::ops::Range;

use num_traits::{CheckedAdd, One, Zero};

use super::{Ends, Route, Search};
use crate::board::{Board, BoardHandle};
use crate::engine::routes::{Routes, Stops};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::MoveSet;

/// The best routes of [`Search::paths`] or [`CostSearch::paths`](crate::CostSearch::paths). It
/// holds every cell and move that lies on one, and gives each route in time linear in its length.
#[derive(Clone, Debug)]
pub struct Paths<C> {
    routes: Routes,
    /// The cell of each stop.
    cells: Vec<C>,
    cursor: Vec<Range<usize>>,
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// The number of shortest routes from every start to every nearest goal; 0 if there is none.
    ///
    /// `N` may be a primitive, a big integer, or a modular type of your own. After the search of
    /// [`paths`](Self::paths), it takes one addition for each move that lies on a shortest route.
    /// See also [`Paths::count_modulo`].
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let grid = Grid::new(8, 8)?;
    /// assert_eq!(Search::new(&grid, Piece::knight()).count::<u64>((0, 0), (7, 7))?, 108);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`paths`](Self::paths), and `Overflow` if the number does not fit in `N`.
    pub fn count<N: Zero + One + CheckedAdd>(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<N> {
        self.paths(from, to)?.count_as()
    }

    /// Every shortest route, lazily, in the order of the starts and then of the piece's moves.
    ///
    /// The search is not lazy: it finds every move on those routes first, for which a rider's lines
    /// are scanned in full.
    ///
    /// # Errors
    /// As for [`distance`](Self::distance).
    pub fn paths(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Paths<B::Cell>> {
        self.set_ends(from, to)?;
        self.job()?.shortest_routes().map(Paths::new)
    }
}

/// These are about all the routes, however many have been taken, and list none of them.
impl<C: Copy> Paths<C> {
    pub(super) fn new(Stops { routes, cells }: Stops<C>) -> Self {
        Self { cursor: routes.cursor(), routes, cells }
    }

    /// The cells that lie on any of the routes, each once, those near the starts first.
    ///
    /// With a state, a place may be there in several states.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let grid = Grid::new(9, 9)?;
    /// assert_eq!(Search::new(&grid, Piece::wazir()).paths((0, 0), (2, 3))?.cells().count(), 12);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = C> + use<C> {
        self.cells.clone().into_iter().rev()
    }

    /// The number of routes, as [`Search::count`] gives it.
    ///
    /// # Errors
    /// [`ErrorKind::Overflow`] if it does not fit in `N`.
    pub fn count_as<N: Zero + One + CheckedAdd>(&self) -> Result<N> {
        // No partial count exceeds the whole, so an overflow is never a false alarm.
        let count = self.routes.fold(|mut onward| match onward.len() {
            0 => Some(N::one()),
            _ => (&mut onward).try_fold(N::zero(), |sum, count| sum.checked_add(count)),
        });
        count.or_else(|| self.routes.is_empty().then(N::zero)).ok_or_else(|| {
            let message = "the number of routes overflows its type; use a wider or a big integer, \
                           or `count_modulo`";
            Error::new(ErrorKind::Overflow, message)
        })
    }

    /// The remainder of the number of routes, divided by `modulus`.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let grid = Grid::new(100, 100)?;
    /// let routes = Search::new(&grid, Piece::wazir()).paths((0, 0), (99, 99))?;
    /// assert_eq!(routes.count_modulo(1_000_000_007)?, 690_285_631);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] if the modulus is 0.
    pub fn count_modulo(&self, modulus: u64) -> Result<u64> {
        if modulus == 0 {
            return Err(Error::new(ErrorKind::Unsupported, "a modulus must be 1 or more"));
        }
        let count = self.routes.fold(|onward| {
            let sum: u128 =
                if onward.len() == 0 { 1 } else { onward.map(|&count| u128::from(count)).sum() };
            Some((sum % u128::from(modulus)) as u64)
        });
        Ok(count.unwrap_or(0))
    }
}

impl<C: Copy> Iterator for Paths<C> {
    type Item = Route<C>;

    fn next(&mut self) -> Option<Route<C>> {
        self.routes.next_route(&self.cells, &mut self.cursor).map(Route::new)
    }
}

impl<C: Copy> FusedIterator for Paths<C> {}
