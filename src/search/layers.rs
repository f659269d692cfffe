//! Questions that are answered layer by layer.

use std::iter::FusedIterator;
use std::ops::{Deref, DerefMut};

use super::strategy::Direction;
use super::{Ends, Route, Search};
use crate::board::Board;
use crate::engine::wave::Wave;
use crate::error::{Result, reserve};
use crate::piece::MoveSet;

/// The cells at distance 0, then 1, and so on. Each layer is searched for only when it is asked for,
/// and its cells come in no particular order.
///
/// ```
/// use gridleap::{Piece, Search, Sparse};
///
/// let plane = Sparse::endless();
/// let mut search = Search::new(&plane, Piece::knight());
/// let third = search.layers((0, 0))?.nth(2).transpose()?;
/// assert_eq!(third.map(|cells| cells.len()), Some(32));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug)]
pub struct Layers<S> {
    search: S,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Planted,
    Growing,
    Done,
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>> Search<D, M> {
    /// The number of cells at each distance from the nearest start.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn layer_sizes(&mut self, from: impl Ends<B::Cell>) -> Result<Vec<u64>> {
        let (mut layers, mut sizes) = (self.layers(from)?, Vec::new());
        while let Some(size) = layers.next_size() {
            reserve(&mut sizes, 1)?;
            sizes.push(size?);
        }
        Ok(sizes)
    }

    /// The layers one at a time, with their cells.
    ///
    /// # Errors
    /// The [usual ones](Self#errors). One that comes up later is the iterator's last item.
    pub fn layers(&mut self, from: impl Ends<B::Cell>) -> Result<Layers<&mut Self>> {
        Layers::new(self, from)
    }

    /// Like [`layers`](Self::layers), but it owns the search, so it can be kept from frame to frame.
    ///
    /// # Errors
    /// As for [`layers`](Self::layers).
    pub fn into_layers(self, from: impl Ends<B::Cell>) -> Result<Layers<Box<Self>>> {
        Layers::new(Box::new(self), from)
    }

    /// A shortest route to the nearest cell that `is_goal`, which may be a start.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn path_where(
        &mut self,
        from: impl Ends<B::Cell>,
        mut is_goal: impl FnMut(B::Cell) -> bool,
    ) -> Result<Option<Route<B::Cell>>> {
        let (mut layers, mut goal) = (self.layers(from)?, None);
        while goal.is_none()
            && let Some(found) = layers.next_with(|wave| wave.cells().find(|&cell| is_goal(cell)))
        {
            goal = found?;
        }
        self.route_to_reached(goal)
    }

    /// A shortest route to the reachable cell with the lowest `measure`, such as its distance as the
    /// crow flies from a goal that has no route. Of equal cells, one with the fewest moves is taken.
    ///
    /// It is `None` only if there is no start, or no measure that compares with itself (a NaN does not).
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn closest<K: PartialOrd>(
        &mut self,
        from: impl Ends<B::Cell>,
        mut measure: impl FnMut(B::Cell) -> K,
    ) -> Result<Option<Route<B::Cell>>> {
        let (mut layers, mut best) = (self.layers(from)?, None::<(K, B::Cell)>);
        let mut consider = |cell| {
            let new = measure(cell);
            if best.as_ref().map_or(new.partial_cmp(&new).is_some(), |(old, _)| new < *old) {
                best = Some((new, cell));
            }
        };
        while layers.next_with(|wave| wave.cells().for_each(&mut consider)).transpose()?.is_some() {
        }
        self.route_to_reached(best.map(|(_, cell)| cell))
    }

    /// The route to a cell that the last flood reached.
    fn route_to_reached(&mut self, goal: Option<B::Cell>) -> Result<Option<Route<B::Cell>>> {
        let Some(goal) = goal else { return Ok(None) };
        let (engines, query) = self.query();
        let known = engines.wave(&query, Direction::Forwards, query.piece).route_to(goal);
        self.goals.push(goal);
        known.map_or_else(|| self.route(), |cells| Ok(Some(Route::new(cells))))
    }
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>, S: DerefMut<Target = Search<D, M>>> Layers<S> {
    /// The number of cells in the next layer. It is cheaper than listing them with `next`.
    pub fn next_size(&mut self) -> Option<Result<u64>> {
        self.next_with(|wave| wave.size())
    }

    fn new(mut search: S, from: impl Ends<B::Cell>) -> Result<Self> {
        search.set_starts(from)?;
        let (engines, query) = search.query();
        engines.wave(&query, Direction::Forwards, query.piece).plant(query.starts)?;
        let state = if query.starts.is_empty() { State::Done } else { State::Planted };
        Ok(Self { search, state })
    }

    fn next_with<T>(&mut self, read: impl FnOnce(&Wave<'_, B, M>) -> T) -> Option<Result<T>> {
        let (engines, query) = self.search.query();
        let mut wave = engines.wave(&query, Direction::Forwards, query.piece);
        let has_layer = match self.state {
            State::Planted => Ok(true),
            State::Growing => wave.grow(),
            State::Done => Ok(false),
        };
        self.state = if has_layer == Ok(true) { State::Growing } else { State::Done };
        has_layer.map(|has_layer| has_layer.then(|| read(&wave))).transpose()
    }
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>, S: DerefMut<Target = Search<D, M>>> Iterator
    for Layers<S>
{
    type Item = Result<Vec<B::Cell>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|wave| wave.cells().collect())
    }
}

impl<B: Board, D: Deref<Target = B>, M: MoveSet<B>, S: DerefMut<Target = Search<D, M>>>
    FusedIterator for Layers<S>
{
}
