//! Pieces: where one move can lead.

mod adaptors;
mod bend;
mod betza;
mod carry;
mod catalogue;
mod claimed;
mod cursor;
mod form;
mod line;
mod lists;
mod symmetry;
mod text;
mod value;
mod walk;
mod watcher;
mod words;

pub use adaptors::{Filter, FromFn, filter, from_fn};
pub use carry::Carry;
pub use claimed::{Guided, Reversible, reversible};
pub(crate) use line::UNLIMITED;
pub use value::Piece;
pub(crate) use watcher::{Watcher, endless_scan};

use crate::board::Board;
use crate::error::Result;

/// Any piece: the cells that one move leads to.
///
/// One method makes a piece. The provided ones make searches faster or errors clearer.
/// [`Piece`], lists of offsets, [`from_fn`] and [`filter`] are move sets, and a pair `(a, b)` of
/// move sets is their union.
///
/// ```
/// use gridleap::{Board, Grid, MoveSet, Point, Search};
///
/// struct Forward;
///
/// impl MoveSet<Grid> for Forward {
///     fn moves(&self, board: &Grid, from: Point) -> impl Iterator<Item = Point> {
///         [(1, 2), (2, 1)].into_iter().filter_map(move |by| board.shift(from, by.into()))
///     }
/// }
///
/// assert_eq!(Search::new(&Grid::new(4, 4)?, Forward).distance((0, 0), (3, 3))?, Some(2));
/// # Ok::<(), gridleap::Error>(())
/// ```
pub trait MoveSet<B: Board> {
    /// The landings of one move, in order of preference.
    ///
    /// A search drops those that are not open, are repeated, or are `from` itself. It does so
    /// faster than a test for obstacles here would.
    fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell>;

    /// Checks that the board can host this piece. By default every board can.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported) if it cannot. A list of offsets
    /// gives `InvalidPiece` if one does not fit in 64 bits.
    fn check(&self, board: &B) -> Result<()> {
        let _ = board;
        Ok(())
    }

    /// The same moves backwards: between open cells, it leads from `b` to `a` exactly where `self`
    /// leads from `a` to `b`. With it, a search runs from both ends.
    ///
    /// It should list blocked cells `a` too, which a search drops. [`Field::step`](crate::Field::step)
    /// needs those for a unit that stands on its own blocked cell.
    ///
    /// A piece that can take back every move returns `Some(self)`, as [`reversible`] does for you.
    fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
        let _ = board;
        None::<[B::Offset; 0]>
    }

    /// All the moves as data, if they are the same from every cell. On a
    /// [flat](Board::as_flat) grid a search then uses these in place of
    /// [`moves`](Self::moves), with bitboards if it can. It keeps them from query to query, so they must not change.
    fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        None
    }

    /// Some leaps that include every move, though a rule may forbid any of them. On a
    /// [flat](Board::as_flat) board a search derives its heuristic from these. By default they are
    /// the [`leaps`](Self::leaps); a [`filter`] and a state keep those of their piece.
    fn possible_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        self.leaps()
    }

    /// A number of moves that no route from `at` to `goal` is shorter than: a heuristic for A*.
    /// [`Search::with_heuristic`](crate::Search::with_heuristic) gives a piece one.
    #[inline]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<u64> {
        let _ = (at, goal);
        None
    }

    /// Calls `land` with each landing of [`moves`](Self::moves), in any order.
    ///
    /// A *ray* is the landings along one line, the nearest first. If a rider ends each as its
    /// [`Ray`] allows, a search crosses a cell about once in each direction. Rays are still
    /// followed in full under a filter or a state, to count or list routes, and with costs, unless
    /// no limit on moves binds and those depend on the landing alone, or on the length alone for a
    /// rider that gives its [`leaps`](Self::leaps).
    #[inline(always)]
    fn rays(&self, board: &B, from: B::Cell, mut land: impl FnMut(B::Cell) -> Ray) {
        let _ = self.moves(board, from).try_for_each(|to| (land(to) != Ray::Stop).then_some(()));
    }

    /// [`rays`](Self::rays) as the engines call it: with lengths, and with occupied goals.
    #[doc(hidden)]
    #[inline(always)]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        self.rays(
            board,
            from,
            #[inline(always)]
            |to| watcher.land(to, None),
        );
    }

    /// False if [`leaps`](Self::leaps) is never `Some`. The code for those is then not compiled.
    #[doc(hidden)]
    const ENGINE_MAY_HAVE_LEAPS: bool = true;
}

/// What a search answers to each landing of [`MoveSet::rays`]: whether the ray must go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ray {
    /// Go on.
    Continue,
    /// The search also tries the moves from this landing, and reached it no later than the ray's
    /// origin. So end the ray here if every later landing on it is also one move from this cell, as
    /// for a rook. Going on is always right, but slower.
    Covered,
    /// End the ray. The search needs no more landings from this origin, on any ray.
    Stop,
}

/// One move as data. See [`MoveSet::leaps`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leap<O> {
    pub(crate) offset: O,
    pub(crate) via: Vec<O>,
    /// How many times a rider may repeat the leap within one move.
    pub(crate) range: u32,
}

impl<O> Leap<O> {
    /// A leap that only an obstacle on its landing can stop.
    pub fn new(offset: O) -> Self {
        Self::lame(offset, [])
    }

    /// A leap that also needs the cells at the offsets `via`, from its origin, to be open.
    pub fn lame(offset: O, via: impl IntoIterator<Item = O>) -> Self {
        Self { offset, via: via.into_iter().collect(), range: 1 }
    }

    /// Where the leap lands, from its origin.
    pub fn offset(&self) -> O
    where
        O: Copy,
    {
        self.offset
    }

    /// The other cells that must be open, as offsets from the origin.
    pub fn via(&self) -> &[O] {
        &self.via
    }

    /// How many times one move may repeat the leap in a line: 1 for a leaper, and `None` for a
    /// rider with no limit.
    pub fn range(&self) -> Option<u32> {
        (self.range != UNLIMITED).then_some(self.range)
    }

    /// Writes the same leaps with another type of offset to a list, whose memory it reuses.
    #[inline]
    pub(crate) fn convert<P>(leaps: &[Self], change: impl Fn(O) -> P, list: &mut Vec<Leap<P>>)
    where
        O: Copy,
    {
        list.truncate(leaps.len());
        let known = list.len();
        list.extend(leaps[known..].iter().map(|leap| Leap::new(change(leap.offset))));
        for (new, Self { offset, via, range }) in list.iter_mut().zip(leaps) {
            (new.offset, new.range) = (change(*offset), *range);
            new.via.clear();
            // Few leaps have legs, and a new search converts every leap.
            if !via.is_empty() {
                new.via.extend(via.iter().map(|&leg| change(leg)));
            }
        }
    }
}

impl<B: Board, M: MoveSet<B> + ?Sized> MoveSet<B> for &M {
    #[inline]
    fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
        (**self).moves(board, from)
    }

    #[inline]
    fn check(&self, board: &B) -> Result<()> {
        (**self).check(board)
    }

    fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
        (**self).reversed(board)
    }

    fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        (**self).leaps()
    }

    fn possible_leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        (**self).possible_leaps()
    }

    #[inline]
    fn estimate(&self, at: B::Cell, goal: B::Cell) -> Option<u64> {
        (**self).estimate(at, goal)
    }

    #[inline]
    fn rays(&self, board: &B, from: B::Cell, land: impl FnMut(B::Cell) -> Ray) {
        (**self).rays(board, from, land);
    }

    #[inline(always)]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        (**self).engine_rays(board, from, watcher);
    }

    const ENGINE_MAY_HAVE_LEAPS: bool = M::ENGINE_MAY_HAVE_LEAPS;
}
