//! Of equally short routes, one that looks straight.
//!
//! If a piece's moves are equally long, any route will do. A king does best to take the shortest
//! step that it can, so a graph lists its moves in that order. For any other piece, whole routes are
//! compared by their Euclidean length: on a graph by [`straighten`], and where a search has kept
//! only its layers by a [`Tracer`].

use std::fmt::Debug;

use crate::board::Shape;
use crate::engine::best_first::{BestFirst, Terms, Ties};
use crate::engine::bfs::Bfs;
use crate::engine::cost::{Basis, CostModel};
use crate::engine::graph::{Erased, Node};
use crate::engine::heuristic::{Estimate, Heuristic};
use crate::engine::leaps::{Leaps, Lengths};
use crate::engine::query::{Direction, Limits};
use crate::error::Result;
use crate::piece::Leap;
use crate::point::Point3;

/// Moves, and then a length in millionths.
type Straight = (u32, u64);

/// The costs under which the cheapest route is the straightest of the shortest.
pub(crate) struct Straightness;

impl<C> CostModel<C> for Straightness {
    type Amount = Straight;

    const BASIS: Basis = Basis::Moves;
    const USES_LENGTH: bool = true;

    /// A move of unknown length, such as through a portal, counts as none.
    #[inline(always)]
    fn cost(&self, _: C, _: C, square: f64) -> Straight {
        (1, (square.sqrt().clamp(0.0, 1e6) * 1e6) as u64)
    }
}

/// Rules out the nodes that neither of two searches has reached.
struct Within<'a>(&'a [Bfs; 2]);

impl<C> Heuristic<C, Straight> for Within<'_> {
    #[inline(always)]
    fn estimate(&self, node: Node, _: C) -> Estimate<Straight> {
        let is_within = self.0.iter().any(|bfs| bfs.marks.contains(node));
        Estimate { cost: (if is_within { 0 } else { u32::MAX / 2 }, 0), gap: 0 }
    }
}

/// The straightest route of so many moves, after BFS from one or both ends has found that there is no
/// shorter one. Those searches have reached every node of such a route.
#[inline(never)]
pub(crate) fn straighten<C: Copy + Debug>(
    graph: &mut Erased<'_, C>,
    search: &mut BestFirst<Straight>,
    searches: &[Bfs; 2],
    starts: &[C],
    is_goal: &dyn Fn(C) -> bool,
    moves: u64,
) -> Result<Option<Vec<C>>> {
    let limits = Limits { max_moves: moves, budget: None };
    let terms = Terms { max_cost: Some((moves as u32, u64::MAX)), ..Terms::new(Ties::Any, limits) };
    search.start(graph, starts, terms, (&Within(searches), &is_goal))?;
    search.run(graph, &Straightness, (&Within(searches), &is_goal), u64::MAX)?;
    search.goal.map(|goal| search.route(graph, goal)).transpose()
}

/// The layers of a breadth-first search.
pub(crate) trait Layers {
    /// Whether a layer holds a cell, which may be off the board.
    fn holds(&mut self, depth: u64, cell: Point3) -> bool;
    fn is_open(&self, cell: Point3) -> bool;
}

/// Traces a route back through layers, from a piece's leaps.
#[derive(Debug)]
pub(crate) struct Tracer {
    /// Each has a range of 1 or no limit.
    leaps: Vec<Leap<Point3>>,
    /// Each of those, taken back.
    backs: Vec<Back>,
    /// Whether none is lame or rides.
    is_plain: bool,
    lengths: Lengths,
}

#[derive(Debug)]
struct Back {
    /// The offset in rows and columns, from an even and from an odd line of hexagons.
    strides: [Point3; 2],
    /// The bias, plus the product of the pull and the offset to the source, is what it adds to the
    /// square of that offset.
    bias: i64,
    pull: Point3,
}

/// A candidate in the beam of [`Tracer::compare`].
#[derive(Clone, Copy)]
struct Way {
    cell: Point3,
    length: f64,
    /// That, and the straight line on to the source.
    promise: f64,
    before: usize,
}

impl Tracer {
    /// The tracer for a search in a direction; `None` if a limited ride is too long.
    pub fn new(piece: &Leaps, direction: Direction) -> Option<Self> {
        let (mut leaps, square) = (piece.turned(direction)?, |by| piece.shape.square(by) as i64);
        // Both halves of a route then prefer the same side.
        leaps.sort_by_key(|leap| -leap.offset);
        let back = |&Leap { offset, .. }: &Leap<Point3>| {
            let [layer, row, col] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
                .map(|unit| square(offset + unit) - square(offset) - square(unit.into()));
            // For a king the length outweighs any gain towards the source.
            let bias = square(offset) << if piece.lengths == Lengths::King { 37 } else { 0 };
            let pull = Point3::new(layer, row, col);
            Back { strides: [0, 1].map(|parity| piece.shape.stride(parity, -offset)), bias, pull }
        };
        let is_plain = leaps.iter().all(|leap| leap.range == 1 && leap.via.is_empty());
        Some(Self {
            backs: leaps.iter().map(back).collect(),
            leaps,
            is_plain,
            lengths: piece.lengths,
        })
    }

    /// Whether a good route is one with few turns, and not one that keeps to the straight line.
    pub fn wants_few_turns(&self) -> bool {
        self.lengths == Lengths::Unit
    }

    /// Whether it compares whole routes of so many moves. On a long one a wrong turn matters less.
    pub fn beam_width(&self, depth: u64) -> usize {
        if self.lengths == Lengths::Mixed { (1024 / depth.max(1)).clamp(1, 32) as usize } else { 1 }
    }

    /// Appends one of some cells at a depth, and up to so many `more` on the way back to one of the
    /// sources. The likeliest cell comes first, and each has the length of the route behind it.
    pub fn trace(
        &self,
        (shape, layers): (Shape, &mut impl Layers),
        (cells, depth): (&[(f64, Point3)], u64),
        sources: impl Iterator<Item = Point3>,
        route: &mut Vec<Point3>,
        more: usize,
    ) {
        let mut at = cells[0].1;
        let square = |to: &Point3| shape.square_between(at, *to);
        let aim = sources.take(64).min_by(|a, b| square(a).total_cmp(&square(b))).unwrap_or(at);
        if self.beam_width(depth) > 1 {
            let best = self.compare(shape, layers, (cells, depth), aim);
            route.extend(best.into_iter().take(more.saturating_add(1)));
            return;
        }
        route.push(at);
        for depth in (1..depth + 1).rev().take(more) {
            at = self
                .pick(shape, layers, (at, depth), aim)
                .expect("a layer is reached from the one before");
            route.push(at);
        }
    }

    /// The best first move from a blocked cell, in a search from goals within so many moves.
    pub fn leave(
        &self,
        shape: Shape,
        from: Point3,
        max_moves: u64,
        depth: impl Fn(Point3) -> Option<u64>,
    ) -> Option<Point3> {
        let landings = self.leaps.iter().flat_map(|leap| {
            let line = (1..=i64::from(leap.range))
                .map_while(move |times| shape.shift(from, -leap.offset * times));
            let length = |at| shape.square_between(from, at) as u64;
            line.map_while(|at| Some((depth(at)?, at)))
                .map(move |(depth, at)| (depth, length(at), at))
        });
        landings.min().filter(|&(depth, ..)| depth < max_moves).map(|(.., at)| at)
    }

    /// The nearest cell of the layer before from which a leap lands on `to`.
    #[inline(never)]
    fn origin(
        &self,
        shape: &Shape,
        layers: &mut impl Layers,
        leap: &Leap<Point3>,
        (to, depth): (Point3, u64),
    ) -> Option<Point3> {
        let back = Point3::new(-leap.offset.layer, -leap.offset.row, -leap.offset.col);
        let mut from = shape.shift(to, back)?;
        while !layers.holds(depth - 1, from) {
            // A ray crosses only cells that it reaches itself.
            from = (leap.range > 1 && layers.holds(depth, from))
                .then(|| shape.shift(from, back))??;
        }
        let is_open = |&leg: &Point3| shape.shift(from, leg).is_some_and(|at| layers.is_open(at));
        leap.via.iter().all(is_open).then_some(from)
    }

    /// One move back, by a rule: the shortest step for a king, and else the one that heads for `aim`.
    #[inline(always)]
    fn pick(
        &self,
        shape: Shape,
        layers: &mut impl Layers,
        (to, depth): (Point3, u64),
        aim: Point3,
    ) -> Option<Point3> {
        let (parity, moves) = (shape.parity(to), self.backs.iter().zip(&self.leaps));
        if !self.is_plain || shape.wrap.is_some() {
            let origin = |leap| self.origin(&shape, layers, leap, (to, depth));
            return self.best(moves, || shape.axial(aim) - shape.axial(to), origin);
        }
        let origin =
            |by: Point3| Point3::new(to.layer + by.layer, to.row + by.row, to.col + by.col);
        self.best(
            self.backs.iter().map(|back| (back, origin(back.strides[parity]))),
            || shape.axial(aim) - shape.axial(to),
            |from| layers.holds(depth - 1, from).then_some(from),
        )
    }

    /// The best origin that some moves have, given the offset that is `left` to the source.
    #[inline(always)]
    fn best<'a, T>(
        &self,
        mut moves: impl Iterator<Item = (&'a Back, T)>,
        left: impl FnOnce() -> Point3,
        mut origin: impl FnMut(T) -> Option<Point3>,
    ) -> Option<Point3> {
        if self.wants_few_turns() {
            // Keeping to one order of preference makes few turns.
            return moves.find_map(|(_, it)| origin(it));
        }
        let (left, mut best) = (left(), (i64::MAX, None));
        for (Back { bias, pull, .. }, it) in moves {
            let rank = bias + pull.dot(left);
            if rank < best.0
                && let Some(origin) = origin(it)
            {
                best = (rank, Some(origin));
            }
        }
        best.1
    }

    /// A beam search for the straightest way back.
    fn compare(
        &self,
        shape: Shape,
        layers: &mut impl Layers,
        (cells, depth): (&[(f64, Point3)], u64),
        aim: Point3,
    ) -> Vec<Point3> {
        let length = |from, to| shape.square_between(from, to).sqrt();
        let way = |&(length, cell)| Way { cell, length, promise: 0.0, before: 0 };
        let (mut ways, mut first) = (Vec::from_iter(cells.iter().map(way)), 0);
        let (mut next, width) = (Vec::new(), self.beam_width(depth));
        for depth in (1..=depth).rev() {
            // Of the origins on a ray the nearest is the best if the source is one move from each.
            // Otherwise the others fill whatever room the beam has.
            let per_ray = if depth > 2 { (width / 4 / (ways.len() - first)).max(1) } else { 1 };
            for (before, way) in ways.iter().enumerate().skip(first) {
                for leap in &self.leaps {
                    let mut cell = way.cell;
                    for _ in 0..per_ray.min(leap.range as usize) {
                        let Some(origin) = self.origin(&shape, layers, leap, (cell, depth)) else {
                            break;
                        };
                        cell = origin;
                        let so_far = way.length + length(way.cell, cell);
                        next.push(Way {
                            cell,
                            length: so_far,
                            promise: so_far + length(cell, aim),
                            before,
                        });
                    }
                }
            }
            first = ways.len();
            next.sort_by(|a, b| a.promise.total_cmp(&b.promise));
            for way in next.drain(..) {
                if ways.len() - first < width
                    && ways[first..].iter().all(|other| other.cell != way.cell)
                {
                    ways.push(way);
                }
            }
        }
        let indices = std::iter::successors(Some(first), |&index| Some(ways[index].before));
        let mut route =
            Vec::from_iter(indices.take(depth as usize + 1).map(|index| ways[index].cell));
        route.reverse();
        route
    }
}
