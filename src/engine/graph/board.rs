//! The graph of any board and any piece. It is compiled for their types, so a user's `moves` is
//! inlined into the loop that lists the edges.

use super::numbering::Numbering;
use super::{Edge, Edges, Graph, Listing, Node, Origin, Pruning};
use crate::board::{Board, Places};
use crate::engine::query::{Direction, Limits};
use crate::error::{Error, ErrorKind, Result, push, zeroed};
use crate::piece::{MoveSet, Ray, Watcher, endless_scan};

/// The most cells that a filter or a state may be asked about in one move on a sparse board.
const MAX_SCAN: u32 = 1 << 24;

/// What a [`BoardGraph`] keeps between queries, to spare allocations.
#[derive(Debug)]
pub(crate) struct BoardMemory<C> {
    pub(super) numbering: Numbering<C>,
    /// For a piece with no reverse moves: every move on the board as its landing, its origin and the
    /// square of its length, in order; and where each landing's begin.
    reverse: Vec<(Node, Node, f64)>,
    reverse_starts: Vec<usize>,
}

impl<C> Default for BoardMemory<C> {
    #[inline]
    fn default() -> Self {
        Self { numbering: Numbering::default(), reverse: Vec::new(), reverse_starts: Vec::new() }
    }
}

impl<C: Copy + Eq + std::hash::Hash> BoardMemory<C> {
    /// Forgets the last query's nodes.
    #[inline]
    pub fn clear(&mut self) {
        self.numbering.clear();
        if !self.reverse_starts.is_empty() {
            (self.reverse, self.reverse_starts) = Default::default();
        }
    }
}

pub(crate) struct BoardGraph<'a, B: Board, M> {
    pub board: &'a B,
    pub piece: &'a M,
    pub memory: &'a mut BoardMemory<B::Cell>,
    pub limits: Limits,
    /// The test for a blocked goal that a move may land on all the same.
    pub occupied: Option<&'a dyn Fn(B::Cell) -> bool>,
    /// Whether the moves to a cell include those from blocked ones.
    pub leaves_obstacles: bool,
    /// Whether to list each origin's shortest moves first, which keeps a king's routes straight.
    pub sorts_by_length: bool,
    /// Whether every move ends on an open cell, none is sorted, and a `Piece` has shown nothing but
    /// plain leaps so far. The loop for that case makes no call, so it is the quicker one.
    pub is_plain: bool,
}

/// The board's numbering of places, if each number fits a node.
#[inline(always)]
fn places<B: Board>(board: &B) -> Option<impl Places<B::Cell>> {
    board.engine_places().filter(|places| places.count() as u64 <= 1 << Node::BITS)
}

impl<B: Board, M: MoveSet<B>> BoardGraph<'_, B, M> {
    /// Makes sure that the graph can be searched backwards, and says whether it can. For a piece
    /// with no reverse moves that lists every move on the board.
    #[inline(never)]
    pub fn find_reverse(&mut self) -> Result<bool> {
        if self.piece.reversed(self.board).is_some() || !self.memory.reverse_starts.is_empty() {
            return Ok(true);
        } else if !self.is_dense() {
            return Ok(false);
        }
        let (mut all, mut edges) = (Vec::new(), Edges::default());
        for origin in (0..self.len()).map(|origin| origin as Node) {
            if self.leaves_obstacles || self.board.is_open(self.cell(origin)) {
                self.moves(origin, Direction::Forward, Listing::measured(), &mut edges)?;
                edges
                    .iter()
                    .try_for_each(|(edge, square)| push(&mut all, (edge.node, origin, square)))?;
            }
        }
        self.memory.reverse_starts = sort_by_landing(&mut all, self.len())?;
        self.memory.reverse = all;
        Ok(true)
    }

    /// The error for a question that needs reverse moves, where there are none.
    #[cold]
    pub fn no_reverse() -> Error {
        let message = "a field to a goal needs reverse moves: a `Piece` has them on a board that \
                       claims `Lattice::shifts_add`, and other move sets through \
                       `MoveSet::reversed`; or else implement `Board::dense`. A search that carries \
                       a state has none";
        Error::new(ErrorKind::Unsupported, message)
    }
}

/// Sorts some moves, and gives where those to each node begin.
fn sort_by_landing(moves: &mut [(Node, Node, f64)], nodes: usize) -> Result<Vec<usize>> {
    moves.sort_unstable_by_key(|&(landing, origin, _)| (landing, origin));
    let mut starts = zeroed::<usize>(nodes + 1)?;
    moves.iter().for_each(|&(landing, ..)| starts[landing as usize + 1] += 1);
    (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
    Ok(starts)
}

impl<B: Board, M: MoveSet<B>> Graph for BoardGraph<'_, B, M> {
    type Cell = B::Cell;

    #[inline]
    fn len(&self) -> usize {
        let dense = places(self.board).filter(|_| B::ENGINE_STATES == 0);
        dense.map_or_else(|| self.memory.numbering.len(), |places| places.count())
    }

    #[inline]
    fn node(&mut self, cell: B::Cell) -> Result<Node> {
        let numbering = &mut self.memory.numbering;
        let Some(places) = places(self.board) else { return numbering.by_hash(cell, &self.limits) };
        let place = places
            .index(cell)
            .ok_or_else(|| Error::off_board(format_args!("{cell:?}"), "no such cell"))?;
        numbering.on_place::<B>(&places, cell, place, &self.limits)
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> B::Cell {
        cell(self.board, &self.memory.numbering, node)
    }

    #[inline]
    fn is_dense(&self) -> bool {
        B::ENGINE_STATES == 0 && places(self.board).is_some()
    }

    #[inline(always)]
    fn successors(
        &mut self,
        origin: Origin<B::Cell>,
        direction: Direction,
        pruning: &mut impl Pruning<B::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        if B::ENGINE_STATES > 0 {
            self.memory.numbering.expanded += 1;
        }
        if self.is_plain {
            self.is_plain = if direction == Direction::Forward {
                self.list::<true>(self.piece, origin, None, pruning, edges)?
            } else if let Some(reversed) = self.piece.reversed(self.board) {
                self.list::<true>(&reversed, origin, None, pruning, edges)?
            } else {
                false
            };
        }
        if self.is_plain {
            Ok(())
        } else {
            self.list_any(origin.index, origin.node, direction, pruning, edges)
        }
    }
}

impl<B: Board, M: MoveSet<B>> BoardGraph<'_, B, M> {
    /// The general case of [`Graph::successors`].
    #[inline(never)]
    fn list_any(
        &mut self,
        index: u32,
        node: Node,
        direction: Direction,
        pruning: &mut impl Pruning<B::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        let (first, origin) =
            (edges.len, Origin { node, cell: self.cell(node), index, parent: node });
        if direction == Direction::Forward {
            self.list::<false>(self.piece, origin, self.occupied, pruning, edges)?;
        } else {
            self.list_reverse(origin, pruning, edges)?;
        }
        if self.sorts_by_length && edges.len > first + 1 {
            edges.sort_by_length(first);
        }
        Ok(())
    }

    /// Lists the moves of a piece, and says whether those were all. With `PLAIN`, it leaves out any
    /// `Piece` that has more than plain leaps. The other parts of a union are then listed twice.
    #[inline(always)]
    fn list<const PLAIN: bool>(
        &mut self,
        piece: &impl MoveSet<B>,
        origin: Origin<B::Cell>,
        may_end_on: Option<&dyn Fn(B::Cell) -> bool>,
        pruning: &mut impl Pruning<B::Cell>,
        edges: &mut Edges,
    ) -> Result<bool> {
        let (board, places) = (self.board, places(self.board));
        let mut landings = Landings::<_, _, _, PLAIN> {
            board,
            places: places.as_ref(),
            origin,
            needs_lengths: pruning.needs_lengths() || !PLAIN && self.sorts_by_length,
            pruning,
            may_end_on,
            numbering: &mut self.memory.numbering,
            limits: &self.limits,
            edges,
            scanned: 0,
            is_whole: true,
            outcome: Ok(()),
        };
        piece.engine_rays(board, origin.cell, &mut landings);
        landings.outcome.map(|()| landings.is_whole)
    }

    #[inline(always)]
    fn list_reverse(
        &mut self,
        origin: Origin<B::Cell>,
        pruning: &mut impl Pruning<B::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        let (board, to) = (self.board, origin.cell);
        // No move lands on an obstacle, unless it is occupied.
        if self.leaves_obstacles && !board.is_open(to) && !self.occupied.is_some_and(|it| it(to)) {
            return Ok(());
        } else if let Some(reversed) = self.piece.reversed(board) {
            let may_end_on = self.leaves_obstacles.then_some(&(|_| true) as _);
            return self.list::<false>(&reversed, origin, may_end_on, pruning, edges).map(drop);
        }
        let BoardMemory { reverse, reverse_starts, .. } = &*self.memory;
        let Some(&[first, end, ..]) = reverse_starts.get(origin.node as usize..) else {
            return Ok(());
        };
        let needs_lengths = pruning.needs_lengths() || self.sorts_by_length;
        reverse[first..end].iter().try_for_each(|&(_, node, square)| {
            edges.offer(
                Edge { node, from: origin.index },
                (|| self.cell(node), needs_lengths.then_some(square)),
                true,
                pruning,
            )
        })
    }
}

#[inline(always)]
fn cell<B: Board>(board: &B, numbering: &Numbering<B::Cell>, node: Node) -> B::Cell {
    let cell = match places(board) {
        Some(places) if B::ENGINE_STATES == 0 => places.cell(node as usize, None),
        places => numbering.cell(places.as_ref(), node),
    };
    cell.expect("`Board::dense` has a cell for each number below its count")
}

/// The square of the straight line between two cells, the short way round; NaN if it is not known.
#[inline(always)]
fn square_between<B: Board>(board: &B, from: B::Cell, to: B::Cell) -> f64 {
    match board.engine_space() {
        Some(space) if space.is_measured => {
            space.shape.square_between(board.engine_point(from), board.engine_point(to))
        }
        _ => f64::NAN,
    }
}

/// Takes the landings of a piece from one cell, and keeps those that are moves of use to a search.
struct Landings<'a, B: Board, P, W, const PLAIN: bool> {
    board: &'a B,
    places: Option<&'a P>,
    origin: Origin<B::Cell>,
    pruning: &'a mut W,
    needs_lengths: bool,
    /// The test for a blocked cell that a move may end on.
    may_end_on: Option<&'a dyn Fn(B::Cell) -> bool>,
    numbering: &'a mut Numbering<B::Cell>,
    limits: &'a Limits,
    edges: &'a mut Edges,
    scanned: u32,
    is_whole: bool,
    outcome: Result<()>,
}

impl<B: Board, P: Places<B::Cell>, W: Pruning<B::Cell>, const PLAIN: bool>
    Landings<'_, B, P, W, PLAIN>
{
    /// Keeps a landing if it is wanted, and gives its node if it is a move. The caller may know
    /// that it `is_open`.
    #[inline(always)]
    fn take(&mut self, cell: B::Cell, square: Option<f64>, is_open: bool) -> Result<Option<Node>> {
        let is_hashed = self.places.is_none();
        if is_hashed && !is_open && !self.may_land(cell) {
            return Ok(None);
        }
        let node = match self.places {
            Some(places) => {
                let Some(place) = places.index(cell) else { return Ok(None) };
                self.numbering.on_place::<B>(places, cell, place, self.limits)?
            }
            None => self.numbering.by_hash(cell, self.limits)?,
        };
        // Most landings have been seen before, so that is tested first.
        if !self.pruning.wants(node) {
            return Ok((node != self.origin.node).then_some(node));
        }
        let is_move = (is_hashed || is_open || self.may_land(cell)) & (node != self.origin.node);
        let square = match square {
            _ if !self.needs_lengths => None,
            None => Some(square_between(self.board, self.origin.cell, cell)),
            given => given,
        };
        if !W::IS_EAGER {
            let edge = Edge { node, from: self.origin.index };
            self.pruning.claim(node, is_move, self.edges.len as u32);
            self.edges.push_if(is_move, edge, square)?;
        } else if is_move {
            self.pruning.follow(node, cell, square)?;
        }
        Ok(is_move.then_some(node))
    }

    #[inline(always)]
    fn may_land(&self, cell: B::Cell) -> bool {
        match self.may_end_on {
            Some(may_end_on) => self.board.is_open(cell) || may_end_on(cell),
            None => self.board.is_open(cell),
        }
    }

    #[inline(always)]
    fn stop(&mut self, outcome: Result<()>) -> Ray {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
        Ray::Stop
    }
}

impl<B: Board, P: Places<B::Cell>, W: Pruning<B::Cell>, const PLAIN: bool> Watcher<B::Cell>
    for Landings<'_, B, P, W, PLAIN>
{
    const TAKES_LINES: bool = !PLAIN;

    #[inline(always)]
    fn skip_lines(&mut self) {
        self.is_whole = false;
    }

    #[inline(always)]
    fn land(&mut self, cell: B::Cell, square: Option<f64>) -> Ray {
        match self.take(cell, square, false) {
            // Only a line on a sparse board is long enough to be worth stopping at a target.
            Ok(Some(node)) if self.places.is_none() && self.pruning.ends_at(node) => Ray::Stop,
            Ok(Some(_)) if self.pruning.skips_rides() => Ray::Covered,
            Ok(Some(node)) if self.pruning.covers(node, [self.origin.cell, cell]) => Ray::Covered,
            Ok(_) => Ray::Continue,
            Err(error) => self.stop(Err(error)),
        }
    }

    #[inline(always)]
    fn leap(&mut self, cell: B::Cell, square: Option<f64>) -> Ray {
        match self.take(cell, square, false) {
            Ok(_) => Ray::Continue,
            Err(error) => self.stop(Err(error)),
        }
    }

    #[inline(always)]
    fn arrive(&mut self, cell: B::Cell, square: Option<f64>) -> Ray {
        match self.take(cell, square, self.may_end_on.is_none()) {
            Ok(_) => Ray::Continue,
            Err(error) => self.stop(Err(error)),
        }
    }

    #[inline(always)]
    fn pass(&mut self) -> Ray {
        if self.places.is_none() {
            self.scanned += 1;
            if self.scanned > MAX_SCAN {
                return self.stop(Err(endless_scan()));
            }
        }
        Ray::Continue
    }

    #[inline(always)]
    fn may_occupy(&self) -> bool {
        self.may_end_on.is_some()
    }

    #[inline(always)]
    fn is_occupied(&mut self, blocked: B::Cell) -> bool {
        self.may_end_on.is_some_and(|may_end_on| may_end_on(blocked))
    }

    fn takes_first(&mut self, cell: B::Cell) -> bool {
        let node = match self.places {
            Some(places) => places.index(cell).map(|index| index as Node),
            None => self.numbering.find_hashed(cell),
        };
        node.is_some_and(|node| {
            node != self.origin.node && self.pruning.covers(node, [self.origin.cell, cell])
        })
    }

    #[inline(always)]
    fn may_want(&self, cell: B::Cell) -> bool {
        match self.places.filter(|_| B::ENGINE_STATES == 0) {
            Some(places) => places.index(cell).is_some_and(|node| self.pruning.wants(node as Node)),
            None => true,
        }
    }
}
