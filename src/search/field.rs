//! The distance to or from every cell.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::{Ends, Route, Search};
use crate::board::Board;
use crate::engine::amount::{Amount, Totals};
use crate::engine::graph::Names;
use crate::engine::{Distances, Side};
use crate::error::Result;
use crate::piece::MoveSet;
use crate::point::IntoCell;

/// The distance of every cell from the starts of [`Search::field`], or to the goals of
/// [`Search::field_to`]. Those ends are its *source*. From a [`CostSearch`](crate::CostSearch) the
/// distances are costs, of type `K`.
///
/// ```
/// use gridleap::{Grid, Piece, Point, Search};
///
/// let grid = Grid::new(3, 3)?;
/// let field = Search::new(&grid, Piece::knight()).field_to((2, 2))?;
/// assert_eq!((field.get((2, 0)), field.get((1, 1))), (Some(2), None));
/// assert_eq!(field.step((2, 0)), Some(Point::new(0, 1)));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone)]
pub struct Field<C, K = u64> {
    distances: Distances,
    names: Names<C>,
    totals: Totals<K>,
    greatest: K,
    side: Side,
    /// Blocked goals: each is at distance 0 from itself, but no move leads to it.
    stranded: FxHashSet<C>,
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// The distance from the nearest start to every cell, in time linear in the moves from the
    /// cells reached. A rider's moves count as for [`distance`](Self::distance).
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn field(&mut self, from: impl Ends<B::Cell>) -> Result<Field<B::Cell>> {
        self.set_starts(from)?;
        self.flood(Side::Ahead, FxHashSet::default())
    }

    /// The distance from every open cell to the nearest goal, so that many units can follow one search.
    ///
    /// If the piece has no [reverse moves](MoveSet::reversed), every move on the board is listed first.
    ///
    /// # Errors
    /// The [usual ones](Self#errors), and `Unsupported` if the piece has no reverse moves and the
    /// board no dense index, as in any search that [carries](Self::carry) a state.
    pub fn field_to(&mut self, to: impl Ends<B::Cell>) -> Result<Field<B::Cell>> {
        let stranded = self.set_sources(to)?;
        self.flood(Side::Behind, stranded)
    }

    /// Sets the goals of a field, and gives those that no move may land on.
    pub(super) fn set_sources(&mut self, to: impl Ends<B::Cell>) -> Result<FxHashSet<B::Cell>> {
        self.set_starts(to)?;
        std::mem::swap(&mut self.ends.starts, &mut self.ends.goals);
        let is_stranded = |goal: &mut B::Cell| !self.options.occupies && !self.board.is_open(*goal);
        Ok(self.ends.goals.extract_if(.., is_stranded).collect())
    }

    fn flood(&mut self, side: Side, stranded: FxHashSet<B::Cell>) -> Result<Field<B::Cell>> {
        let (distances, greatest) =
            self.ask(None, |engines, query| engines.distances(query, side))?;
        Ok(self.keep((distances, Totals::default(), greatest), side, stranded))
    }

    /// Makes a field of the last query's labels, their totals, and the greatest.
    pub(super) fn keep<K>(
        &mut self,
        (distances, totals, greatest): (Distances, Totals<K>, K),
        side: Side,
        stranded: FxHashSet<B::Cell>,
    ) -> Field<B::Cell, K> {
        let names = Names::new(&*self.board, &mut self.memory.numbers, distances.is_numbered());
        Field { distances, names, totals, greatest, side, stranded }
    }
}

impl<C: Copy + Eq + Hash, K: Amount> Field<C, K> {
    /// A cell's distance; `None` if it has no route or is off the board.
    ///
    /// With costs, it may look at each move from the cell, and on a field that covers little of the
    /// board, the first call may take time linear in the field.
    #[inline]
    pub fn get(&self, cell: impl IntoCell<C>) -> Option<K> {
        let cell = cell.into_cell().ok()?;
        let label = self.names.spot(cell).and_then(|spot| self.distances.get(spot));
        let total = label.map(|label| self.distances.total(label, &self.totals));
        total.or_else(|| self.stranded.contains(&cell).then(K::nothing))
    }

    /// The next cell towards the source, on the route of [`path`](Self::path); `None` at the source
    /// or with no route.
    ///
    /// Its time does not grow with the board, except that a rider's may scan the lines from the
    /// cell. With costs, or for a piece with moves of several lengths, the first call of this or
    /// `path` may take time and memory about linear in the field, to compare its routes.
    pub fn step(&self, cell: impl IntoCell<C>) -> Option<C> {
        let (spot, mut next) = (self.names.spot(cell.into_cell().ok()?)?, None);
        self.distances.trace(spot, 1, &mut |spot| next = self.names.cell(spot));
        next
    }

    /// A best route between the source and a cell, in the direction that the piece travels. Of
    /// equally short routes it is one that looks straight, and of equally cheap ones one with the
    /// fewest moves.
    pub fn path(&self, cell: impl IntoCell<C>) -> Option<Route<C>> {
        let cell = cell.into_cell().ok().filter(|&cell| self.get(cell).is_some())?;
        let mut cells = vec![cell];
        if let Some(spot) = self.names.spot(cell) {
            self.distances.trace(spot, usize::MAX, &mut |spot| cells.extend(self.names.cell(spot)));
        }
        if self.side == Side::Ahead {
            cells.reverse();
        }
        Some(Route::new(cells))
    }

    /// Every cell that has a distance, with that distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (C, K)> {
        let reached = self.distances.iter().filter_map(|(spot, label)| {
            Some((self.names.cell(spot)?, self.distances.total(label, &self.totals)))
        });
        reached.chain(self.stranded.iter().map(|&cell| (cell, K::nothing())))
    }

    /// The greatest distance or, with costs, the greatest cost.
    pub fn max_distance(&self) -> K {
        self.greatest
    }

    /// The cells at the [greatest distance](Self::max_distance). It looks at every cell reached.
    pub fn farthest(&self) -> impl Iterator<Item = C> {
        self.iter().filter(|&(_, distance)| distance == self.greatest).map(|(cell, _)| cell)
    }
}

impl<C, K: Debug> Debug for Field<C, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("max_distance", &self.greatest).finish_non_exhaustive()
    }
}
