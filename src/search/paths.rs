//! All the shortest routes: counted, or listed.

use std::iter::FusedIterator;
use std::ops::{Deref, Range};

use num_traits::{CheckedAdd, One, Zero};

use super::{Ends, Route, Search};
use crate::board::Board;
use crate::engine::shortest::Shortest;
use crate::error::Result;
use crate::piece::MoveSet;

/// The shortest routes of [`Search::paths`]. Each takes time linear in its length.
#[derive(Clone, Debug)]
pub struct Paths<C> {
    routes: Shortest<C>,
    cursor: Vec<Range<usize>>,
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// The number of shortest routes from every start to every nearest goal; 0 if there is none.
    ///
    /// `N` may be a primitive, a big integer, or a modular type of your own. It takes one addition
    /// for each move that lies on a shortest route.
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
    /// The [usual ones](Self#errors), and `Overflow` if the number does not fit in `N`.
    pub fn count<N: Zero + One + CheckedAdd>(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<N> {
        self.paths(from, to)?.routes.count()
    }

    /// Every shortest route, lazily, in the order of the starts and then of the piece's moves.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn paths(
        &mut self,
        from: impl Ends<B::Cell>,
        to: impl Ends<B::Cell>,
    ) -> Result<Paths<B::Cell>> {
        self.set_ends(from, to)?;
        let (engines, query) = self.query();
        let routes = engines.shortest(&query)?;
        Ok(Paths { cursor: routes.cursor(), routes })
    }
}

impl<C: Copy> Iterator for Paths<C> {
    type Item = Route<C>;

    fn next(&mut self) -> Option<Route<C>> {
        self.routes.next_route(&mut self.cursor).map(Route::new)
    }
}

impl<C: Copy> FusedIterator for Paths<C> {}
