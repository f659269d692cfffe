//! Questions that are answered layer by layer.

use std::iter::FusedIterator;
use std::ops::DerefMut;

use super::{Ends, Route, Search};
use crate::board::{Board, BoardHandle};
use crate::engine::{Direction, Job, Layered};
use crate::error::Result;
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
    Started,
    Stepping,
    Done,
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// The number of cells at each distance from the nearest start.
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn layer_sizes(&mut self, from: impl Ends<B::Cell>) -> Result<Vec<u64>> {
        self.set_starts(from)?;
        self.job()?.layers().sizes()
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

    /// A shortest route to the reachable cell with the lowest `measure`, such as its distance as the
    /// crow flies from a goal that has no route. Of equal cells, one with the fewest moves is taken.
    ///
    /// It measures every cell within reach, so an endless board needs a limit on moves. It is
    /// `None` only if there is no start, or no measure that compares with itself (a NaN does not).
    ///
    /// # Errors
    /// The [usual ones](Self#errors).
    pub fn closest<K: PartialOrd>(
        &mut self,
        from: impl Ends<B::Cell>,
        mut measure: impl FnMut(B::Cell) -> K,
    ) -> Result<Option<Route<B::Cell>>> {
        let (mut layers, mut best) = (self.layers(from)?, None);
        let mut consider = |cell| keep_least(&mut best, measure(cell), cell);
        while layers.visit_next(&mut consider).transpose()?.is_some() {}
        self.ends.goals.extend(best.map(|(_, cell)| cell));
        Ok(self.job()?.route()?.map(Route::new))
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>, S: DerefMut<Target = Search<D, M>>>
    Layers<S>
{
    /// The number of cells in the next layer. It is cheaper than listing them with `next`.
    pub fn next_size(&mut self) -> Option<Result<u64>> {
        Some(self.advance()?.map(|()| self.resume().size(Direction::Forward)))
    }

    fn new(mut search: S, from: impl Ends<B::Cell>) -> Result<Self> {
        search.set_starts(from)?;
        search.job()?.layers().start(Direction::Forward)?;
        let state = if search.ends.starts.is_empty() { State::Done } else { State::Started };
        Ok(Self { search, state })
    }

    fn resume<'a>(&'a mut self) -> Layered<'a, B, M>
    where
        D: 'a,
    {
        let Search { board, piece, options, ends, memory, .. } = &mut *self.search;
        Job::resume((D::as_board(board), piece), ends, *options, memory).layers()
    }

    fn visit_next(&mut self, visit: &mut impl FnMut(B::Cell)) -> Option<Result<()>> {
        Some(self.advance()?.and_then(|()| self.resume().for_each_cell(Direction::Forward, visit)))
    }

    /// Moves on to the next layer, if there is one.
    fn advance(&mut self) -> Option<Result<()>> {
        let has_layer = match self.state {
            State::Started => Ok(true),
            State::Stepping => self.resume().step(Direction::Forward),
            State::Done => Ok(false),
        };
        self.state = if has_layer == Ok(true) { State::Stepping } else { State::Done };
        has_layer.map(|has_layer| has_layer.then_some(())).transpose()
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>, S: DerefMut<Target = Search<D, M>>>
    Iterator for Layers<S>
{
    type Item = Result<Vec<B::Cell>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cells = Vec::new();
        Some(self.visit_next(&mut |cell| cells.push(cell))?.map(|()| cells))
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>, S: DerefMut<Target = Search<D, M>>>
    FusedIterator for Layers<S>
{
}

/// Keeps the cell with the least measure so far. A measure that does not compare with itself is none.
#[inline]
pub(super) fn keep_least<K: PartialOrd, C>(best: &mut Option<(K, C)>, measure: K, cell: C) {
    if best.as_ref().map_or(measure.partial_cmp(&measure).is_some(), |(least, _)| measure < *least)
    {
        *best = Some((measure, cell));
    }
}
