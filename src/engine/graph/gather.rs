//! Three ways to list a piece's landings as nodes, the quickest first.
//!
//! [`leap_all`] serves a leaper with a state and a function's few landings, [`spread`] any piece, and
//! [`Lister`] the searches that need lengths or occupied goals.

use super::Sieve;
use super::marks::{Arrival, Arrivals, GOAL, Marks, Node};
use super::numbers::{Batch, Numbers};
use crate::board::{Board, Indexer, Places};
use crate::engine::Side;
use crate::error::{Error, Result, reserve};
use crate::piece::{MoveSet, Ray, Watcher};
use crate::point::Point;

/// A request for the landings from some nodes.
pub(crate) struct Spread<'a> {
    pub side: Side,
    /// Some origins, and the index of the first among all.
    pub origins: &'a [Arrival],
    pub first: u32,
    pub sieve: Sieve,
    pub marks: &'a mut Marks,
    pub out: &'a mut Arrivals,
}

/// A test for being a goal, in place of the listed ones.
pub(crate) type Test<'a, C> = Option<&'a dyn Fn(C) -> bool>;

/// Writes the landings from some cells into as many slots as there are, and counts them all; `None`
/// if the piece gives up. It is given the piece's cache of leaps.
type Leaper<'a, C> = &'a dyn Fn(&[C], &mut Option<Vec<Point>>, &mut [(C, u32)]) -> Option<usize>;

/// Once the sides have met, a layer is still finished, so that the straightest route can be chosen;
/// but not past this many landings.
const LONG_LIST: usize = 1 << 14;

/// Asks for the landings from all the origins at once, and says whether the piece gave them. To list,
/// number and sift them are three short loops, in which a mispredicted branch holds up less work.
#[inline(never)]
pub(super) fn leap_all<B: Board>(
    board: &B,
    numbers: &mut Numbers<B::Cell>,
    Spread { origins, marks, out, .. }: Spread<'_>,
    leap: Leaper<'_, B::Cell>,
) -> Result<bool> {
    let (places, mut batch) = (board.engine_places(), numbers.batch.take().unwrap_or_default());
    let places = places.as_ref();
    let Batch { cells, leaps, landings } = &mut *batch;
    let numbered = numbers.cells();
    cells.clear();
    cells.extend(origins.iter().map(|it| numbered.get(places, it.node).expect("a cell")));
    // A list that could grow in the loop would keep its length in memory. So if it turns out too
    // short, the batch is taken again.
    let (has_leapt, landings) = loop {
        match leap(cells, leaps, landings) {
            Some(len) if len > landings.len() => landings.resize(2 * len, (cells[0], 0)),
            len => break (len.is_some(), &landings[..len.unwrap_or(0)]),
        }
    };
    out.spare(landings.len(), false)?;
    // A spent budget is no error if the sides have met, which `spread` can tell.
    let mut chunks = landings.chunks(64).zip(out.slots[out.len..].chunks_mut(64));
    let is_done = has_leapt
        && chunks.all(|(cells, slots)| numbers.number_all(places, marks, cells, slots).is_some());
    out.len += if is_done { landings.len() } else { 0 };
    numbers.batch = Some(batch);
    Ok(is_done)
}

#[inline(never)]
pub(super) fn spread<B: Board>(
    board: &B,
    numbers: &mut Numbers<B::Cell>,
    piece: &impl MoveSet<B>,
    Spread { side: _, origins, first, sieve, marks, out }: Spread<'_>,
) -> Result<bool> {
    let places = board.engine_places();
    let places = places.as_ref();
    let (dense, Arrivals { slots, len, .. }, mut overflow) = (board.dense(), &mut *out, Vec::new());
    let mut watcher = Gather {
        board,
        dense: dense.as_ref(),
        places,
        numbers,
        marks,
        sieve,
        slots,
        overflow: &mut overflow,
        len: *len,
        from: first,
        has_met: false,
        failure: None,
    };
    for origin in origins {
        let cell = match &dense {
            Some(dense) => dense.cell(origin.node as usize),
            None => watcher.numbers.cells().get(places, origin.node),
        };
        if let Some(cell) = cell {
            piece.engine_rays(board, cell, &mut watcher);
        }
        watcher.from += 1;
    }
    *len = watcher.len;
    let is_cut = if watcher.has_met {
        Ok(watcher.is_done())
    } else {
        watcher.failure.map_or(Ok(false), Err)
    };
    append(slots, &overflow).and(is_cut)
}

#[cold]
#[inline(never)]
fn append(list: &mut Vec<Arrival>, more: &[Arrival]) -> Result<()> {
    reserve(list, more.len()).map(|()| list.extend_from_slice(more))
}

/// Lists each landing's node, new or not: a branch on that would often be mispredicted.
struct Gather<'a, B: Board, I, P> {
    board: &'a B,
    dense: Option<&'a I>,
    places: Option<&'a P>,
    numbers: &'a mut Numbers<B::Cell>,
    marks: &'a mut Marks,
    sieve: Sieve,
    slots: &'a mut [Arrival],
    /// The landings that do not fit. A list that could grow in the loop would be slower to fill.
    overflow: &'a mut Vec<Arrival>,
    len: usize,
    from: u32,
    has_met: bool,
    failure: Option<Error>,
}

impl<B: Board, I: Indexer<B::Cell>, P: Places<B::Cell>> Gather<'_, B, I, P> {
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.failure.is_some() || (self.has_met && self.len > LONG_LIST)
    }

    #[inline(always)]
    fn add(&mut self, cell: B::Cell) -> Result<Ray> {
        let node = match self.dense {
            Some(dense) => dense.index(cell).map(|index| index as Node),
            None if self.is_done() => return Ok(Ray::Stop),
            None if !self.board.is_open(cell) => None,
            None => (self.numbers.number(self.places, self.marks, cell)?).inspect(|&node| {
                self.has_met |= self.sieve.stop_at != 0 && self.marks.has(node, self.sieve.stop_at)
            }),
        };
        let Some(node) = node else { return Ok(Ray::Continue) };
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = Arrival { node, from: self.from },
            None => append(self.overflow, &[Arrival { node, from: self.from }])?,
        }
        self.len += 1;
        let mark = self.marks.bytes.get(node as usize).copied().unwrap_or(0);
        // With no flags to go by, only the cell can tell that it has moves of its own.
        let is_covered = |flags| mark & flags == flags && (flags != 0 || self.board.is_open(cell));
        Ok(if self.sieve.cover.is_some_and(is_covered) { Ray::Covered } else { Ray::Continue })
    }
}

impl<B: Board, I: Indexer<B::Cell>, P: Places<B::Cell>> Watcher<B::Cell> for Gather<'_, B, I, P> {
    #[inline(always)]
    fn land(&mut self, cell: B::Cell, _: Option<f64>) -> Ray {
        self.add(cell).unwrap_or_else(|error| {
            self.failure = Some(error);
            Ray::Stop
        })
    }

    fn takes_first(&mut self, cell: B::Cell) -> bool {
        let node = self.numbers.find(self.places.map(|it| it as &dyn Places<_>), cell);
        node.zip(self.sieve.cover).is_some_and(|(node, flags)| self.marks.has(node, flags))
    }
}

/// Takes one landing at a time, with its length, and knows which blocked cells are occupied goals.
pub(super) struct Lister<'a, B: Board> {
    pub board: &'a B,
    pub places: Option<&'a dyn Places<B::Cell>>,
    pub numbers: &'a mut Numbers<B::Cell>,
    pub test: Test<'a, B::Cell>,
    pub job: Spread<'a>,
    /// Whether a move may end on a goal that is blocked.
    pub occupies: bool,
    /// The origin under way, and its index.
    pub origin: Option<(B::Cell, u32)>,
    pub failure: Option<Error>,
}

/// Tells a watcher of the moves from a cell.
pub(super) type Rays<'a, C> = &'a dyn Fn(C, &mut dyn Watcher<C>);

impl<B: Board> Lister<'_, B> {
    #[inline(never)]
    pub fn run(mut self, rays: Rays<'_, B::Cell>) -> Result<()> {
        for (from, origin) in (self.job.first..).zip(self.job.origins) {
            if let Some(cell) = self.numbers.cells().get(self.places, origin.node) {
                self.origin = Some((cell, from));
                rays(cell, &mut self);
            }
            self.failure.take().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn has(&self, cell: B::Cell, flags: u8) -> bool {
        self.numbers.find(self.places, cell).is_some_and(|node| self.job.marks.has(node, flags))
    }

    fn is_goal(&self, cell: B::Cell) -> bool {
        self.test.map_or_else(|| self.has(cell, GOAL), |is_goal| is_goal(cell))
    }

    fn add(&mut self, to: B::Cell, square: Option<f64>) -> Result<Ray> {
        let Some((origin, from)) = self.origin.filter(|&(origin, _)| to != origin) else {
            return Ok(Ray::Continue);
        };
        if !(self.board.is_open(to) || self.is_occupied(to) && self.is_goal(to)) {
            return Ok(Ray::Continue);
        }
        let Spread { sieve, marks, out, .. } = &mut self.job;
        let measure = || sieve.wants_squares.then(|| self.board.engine_square(origin, to))?;
        let square = square.or_else(measure).unwrap_or(f64::NAN);
        Ok(match self.numbers.number_slowly(self.places, marks, to)? {
            Some(node) if sieve.sift(marks, Arrival { node, from }, square, out)? => Ray::Covered,
            _ => Ray::Continue,
        })
    }
}

impl<B: Board> Watcher<B::Cell> for Lister<'_, B> {
    fn land(&mut self, to: B::Cell, square: Option<f64>) -> Ray {
        if self.failure.is_some() {
            return Ray::Stop;
        }
        self.add(to, square).unwrap_or_else(|error| {
            self.failure = Some(error);
            Ray::Stop
        })
    }

    fn may_occupy(&self) -> bool {
        self.occupies
    }

    fn is_occupied(&mut self, blocked: B::Cell) -> bool {
        // On a board that may have a state, only the arrival can tell whether it is a goal.
        let may_change = || self.board.dense().is_none() && self.board.engine_layout().is_none();
        self.occupies && (may_change() || self.is_goal(blocked))
    }

    fn takes_first(&mut self, cell: B::Cell) -> bool {
        self.job.sieve.cover.is_some_and(|flags| self.has(cell, flags))
    }
}
