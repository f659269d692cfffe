//! The memory that searches keep, so that a query allocates little but its result.
//!
//! When a search is dropped, its thread keeps that memory for the next. So a new search for each
//! query costs little more than one that is kept. What memory a query gets never changes its answer.

use std::any::Any;
use std::cell::RefCell;

use super::amount::Arithmetic;
use super::best_first::BestFirst;
use super::bfs::Bfs;
use super::bitboard::Bitboards;
use super::empty_board::EmptyBoard;
use super::graph::{BoardMemory, Edges, StepTable};
use super::leaps::Leaps;
use super::profile::Profile;
use crate::board::HexLayout;
use crate::piece::Leap;
use crate::point::Point3;

/// A thread keeps the memory of so many searches, each up to so large.
const KEPT_SEARCHES: usize = 2;
const KEPT_BYTES: usize = 64 << 20;
/// Each of those remembers so many pieces.
const KEPT_PIECES: usize = 8;

thread_local! {
    #[allow(clippy::vec_box, reason = "a search takes the box itself")]
    static SPARE: RefCell<Vec<Box<Scratch>>> = const { RefCell::new(Vec::new()) };
}

/// The memory of one search.
pub(crate) struct Memory<C> {
    pub(super) board: BoardMemory<C>,
    pub(super) lease: Lease,
}

impl<C> Default for Memory<C> {
    #[inline]
    fn default() -> Self {
        Self { board: BoardMemory::default(), lease: Lease::default() }
    }
}

#[cfg(test)]
impl<C> Memory<C> {
    /// Memory whose bitboards use these vector instructions.
    pub fn with_level(level: fearless_simd::Level) -> Self {
        let mut scratch = Box::<Scratch>::default();
        scratch.engines.bitboards = Bitboards::new(level);
        Self { lease: Lease { scratch: Some(scratch), piece: None }, ..Self::default() }
    }
}

/// The part that does not depend on the type of the cells, on loan from the thread.
#[derive(Default)]
pub(super) struct Lease {
    scratch: Option<Box<Scratch>>,
    /// The shape of cell for which the search has asked about its piece, and whether that has leaps.
    /// If so, it is the first of the known pieces.
    piece: Option<(Option<HexLayout>, bool)>,
}

#[derive(Default)]
struct Scratch {
    engines: Engines,
    /// The starts and the goals as points.
    points: [Vec<Point3>; 2],
    /// Room for the leaps of a piece, while it is looked for among those known.
    given: Vec<Leap<Point3>>,
    /// The one that was used last comes first.
    #[allow(clippy::vec_box, reason = "they are large, and change places")]
    pieces: Vec<Box<Known>>,
}

pub(super) struct Known {
    /// The leaps as the piece gave them.
    given: Vec<Leap<Point3>>,
    pub profile: Profile,
    pub table: StepTable,
}

/// The state of each engine.
#[derive(Default)]
pub(super) struct Engines {
    /// Forwards and backwards.
    pub bfs: [Bfs; 2],
    pub best_first: ByAmount,
    pub bitboards: Bitboards,
    pub empty_board: EmptyBoard,
    /// For the questions that look at one node's moves at a time.
    pub edges: Edges,
}

impl Lease {
    /// The engines, room for the ends, and the piece, which is asked for its leaps only once for
    /// each shape of cell. `leaps` writes them to a list, and says whether they are exactly its moves.
    #[inline(never)]
    pub fn open(
        &mut self,
        hex: Option<HexLayout>,
        leaps: &dyn Fn(&mut Vec<Leap<Point3>>) -> Option<bool>,
    ) -> (&mut Engines, &mut [Vec<Point3>; 2], Option<&mut Known>) {
        let spare = || SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        let scratch = self.scratch.get_or_insert_with(|| spare().unwrap_or_default());
        if self.piece.is_none_or(|(known, _)| known != hex) {
            let is_exact = leaps(&mut scratch.given);
            self.piece = Some((hex, is_exact.is_some_and(|is_exact| scratch.learn(hex, is_exact))));
        }
        let Scratch { engines, points, pieces, .. } = &mut **scratch;
        let piece = pieces.first_mut().filter(|_| self.piece == Some((hex, true)));
        (engines, points, piece.map(|known| &mut **known))
    }
}

impl Scratch {
    /// Makes the piece that was just asked the first of those known, unless its leaps are of no use.
    fn learn(&mut self, hex: Option<HexLayout>, is_exact: bool) -> bool {
        let is_same = |Known { given, profile, .. }: &Known| {
            (profile.leaps.shape.hex, profile.is_exact, given) == (hex, is_exact, &self.given)
        };
        if let Some(index) = self.pieces.iter().position(|known| is_same(known)) {
            self.pieces[..=index].rotate_right(1);
        } else {
            let given = self.given.clone();
            let Some(leaps) = Leaps::new(hex, given.clone()) else { return false };
            let (profile, table) = (Profile::new(leaps, is_exact), Default::default());
            self.pieces.truncate(KEPT_PIECES - 1);
            self.pieces.insert(0, Box::new(Known { given, profile, table }));
        }
        true
    }

    fn bytes(&self) -> usize {
        let Engines { bfs, best_first, bitboards, empty_board, edges } = &self.engines;
        let points = self.points.iter().map(|points| points.capacity() * size_of::<Point3>());
        let lists = bfs.iter().map(Bfs::bytes).chain(best_first.0.iter().map(|it| it.bytes()));
        let tables = self.pieces.iter().map(|known| known.table.bytes());
        lists.chain(points).chain(tables).sum::<usize>()
            + bitboards.bytes()
            + empty_board.bytes()
            + edges.bytes()
            + self.given.capacity() * size_of::<Leap<Point3>>()
    }
}

impl Drop for Lease {
    #[inline(never)]
    fn drop(&mut self) {
        // A panic may have left it in the middle of a step, and a thread that is ending keeps nothing.
        let is_kept = |it: &Scratch| it.bytes() <= KEPT_BYTES && !std::thread::panicking();
        if let Some(scratch) = self.scratch.take().filter(|it| is_kept(it)) {
            let _ = SPARE.try_with(|spare| {
                let mut spare = spare.borrow_mut();
                if spare.len() == KEPT_SEARCHES {
                    spare.remove(0);
                }
                spare.push(scratch);
            });
        }
    }
}

/// A best-first search for each type of cost that has been used.
#[derive(Default)]
pub(super) struct ByAmount(Vec<Box<dyn AnyBestFirst>>);

trait AnyBestFirst: Any + Send + Sync {
    fn bytes(&self) -> usize;
}

impl<K: Arithmetic> AnyBestFirst for BestFirst<K> {
    fn bytes(&self) -> usize {
        self.bytes()
    }
}

impl ByAmount {
    #[inline(never)]
    pub fn get<K: Arithmetic>(&mut self) -> &mut BestFirst<K> {
        let is_wanted = |search: &dyn Any| search.is::<BestFirst<K>>();
        let index = self.0.iter().position(|search| is_wanted(&**search)).unwrap_or_else(|| {
            self.0.push(Box::<BestFirst<K>>::default());
            self.0.len() - 1
        });
        let search: &mut dyn Any = &mut *self.0[index];
        search.downcast_mut().expect("it has that type")
    }
}
