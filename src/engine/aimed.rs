//! A* from both ends of a mesh, for a far pair with little in the way.
//!
//! Let `ahead` be a lower bound on the moves from a node to the goal, and `behind` one on those
//! from the start to it. From the start, a node's rank is `2 * moves + ahead - behind`; from the
//! goal, the two bounds change places. No move lowers a rank, and a node's two ranks add up to
//! twice the moves of the best route through it. So this is Dijkstra's search from both ends: once
//! one side is about to leave a node that the other has left, some shortest route has a move from a
//! node that the first side has left to one that the second has.
//!
//! Only a detour raises a rank, and of equal ranks the newest node goes first. So on open ground
//! each side just walks towards the other.

use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::graph::marks::{Arrival, Arrivals, Marks, Node, WALL, seen};
use super::graph::{Frame, Graph, Sieve};
use super::plane::Wall;
use super::steps::{Ruler, Steps};
use super::{Found, Side, Spot};
use crate::board::Shape;
use crate::error::Result;
use crate::point::Point3;

/// The most nodes that are left at a time.
const BATCH: u64 = 256;
/// Once it has left one node in so many, the search is more of a flood than a walk.
const WIDE: u64 = 64;
/// The moves of detour for which such a flood keeps to one side.
const FIRST_RANKS: u64 = 16;

/// The ends, and the bound on the moves between two cells.
pub(super) struct Aim {
    shape: Shape,
    frame: Frame,
    /// The start and the goal, in axial coordinates.
    ends: [Point3; 2],
    /// The walls of the piece's hull: each normal and its pace.
    walls: Vec<(Point3, i64)>,
    /// Whether signs do not matter, so that an offset may be taken across a seam.
    is_folded: bool,
    /// Whether each move changes the colour of a chessboard's square.
    alternates: bool,
    /// Whether the bound is the sum of the gaps along the axes, with no seam to cross.
    is_taxicab: bool,
    is_filtered: bool,
}

impl Aim {
    /// `None` if the piece has no bound on this board.
    pub fn new(shape: Shape, frame: Frame, steps: &Steps, ends: [Point3; 2]) -> Option<Self> {
        let (size, is_folded) = (shape.size?, steps.is_mirror_proof());
        let walls = steps.bounds()?.walls.iter().map(Wall::narrow);
        let is_needed = |&(normal, pace): &(Point3, i64)| {
            pace > 0 && (!is_folded || normal.layer.min(normal.row).min(normal.col) >= 0)
        };
        let is_odd = |by: Point3| (by.layer + by.row + by.col) & 1 == 1;
        let fits = !shape.is_mirrored() && (is_folded || shape.wrap.is_none());
        // Longer leaps or sides would overflow the products or the ranks.
        (fits && steps.reach.reach() < 1 << 8 && size.reach() < 1 << 28).then(|| Self {
            shape,
            frame,
            ends: ends.map(|end| shape.axial(end)),
            walls: walls.filter(is_needed).collect(),
            is_folded,
            is_taxicab: is_folded
                && shape.wrap.is_none()
                && steps.ruler == Ruler::Unit
                && steps.reach == Point3::new(shape.is_layered().into(), 1, 1),
            is_filtered: steps.is_filtered,
            alternates: (shape.wrap.is_none() || (size.row | size.col) & 1 == 0)
                && steps.leaps.iter().all(|leap| leap.range == 1 && is_odd(leap.offset)),
        })
    }

    /// The moves between the ends, at least.
    pub fn at_least(&self) -> u64 {
        self.bound(self.ends[1] - self.ends[0]) as u64
    }

    /// The nodes, and the moves, past which floods are likely to be quicker.
    fn patience(&self) -> (u64, u64) {
        let moves = self.at_least();
        let flood = moves.saturating_pow(if self.shape.is_layered() { 3 } else { 2 });
        // A filter slows a flood far more than it does this search.
        let share = if self.is_filtered { 4 } else { 16 };
        (flood.min(self.frame.len() as u64) / share, moves + moves / 4 + 8)
    }

    #[inline(always)]
    fn bound(&self, Point3 { mut layer, mut row, mut col }: Point3) -> i64 {
        if self.is_folded {
            [layer, row, col] = [layer.abs(), row.abs(), col.abs()];
        }
        if let (Some(wrap), Some(size)) = (self.shape.wrap, self.shape.size) {
            col = col.min(size.col - col);
            row = if wrap.glues_rows() { row.min(size.row - row) } else { row };
        }
        let moves = self.walls.iter().fold(0, |most, &(normal, pace)| {
            let progress = normal.dot(Point3 { layer, row, col });
            most.max(if pace == 1 { progress } else { (progress + pace - 1) / pace })
        });
        moves + ((moves + layer + row + col) & i64::from(self.alternates))
    }

    /// The bound between a cell and the end that a side is bound for, less that for its root.
    #[inline(always)]
    fn lag(&self, side: Side, at: Point3) -> i64 {
        let (at, [start, goal]) = (self.shape.axial(at), self.ends);
        let lag = self.bound(goal - at) - self.bound(at - start);
        if side == Side::Ahead { lag } else { -lag }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    node: Node,
    moves: u32,
    /// The place of its origin among the nodes left.
    before: u32,
    rank: u32,
}

/// The search from one end.
#[derive(Debug, Default)]
struct Half {
    left: Buffer<Visit>,
    /// The lowest rank, the nodes that wait with it, and those with any other.
    now: u32,
    next: Buffer<Visit>,
    later: Buffer<Visit>,
}

impl Half {
    fn waiting(&self) -> usize {
        self.next.len() + self.later.len()
    }

    /// Moves on to the next rank, and says whether there is one.
    fn rise(&mut self, marks: &Marks, side: Side) -> Result<bool> {
        self.later.retain(|it| !marks.has(it.node, seen(side)));
        let Some(now) = self.later.iter().map(|it| it.rank).min() else { return Ok(false) };
        self.now = now;
        self.next.extend_if(self.later.iter().map(|&it| (it, it.rank == now)))?;
        self.later.retain(|it| it.rank != now);
        Ok(true)
    }

    /// Ranks the landings from the nodes left from `first` on, and has them wait.
    #[inline(never)]
    fn file(
        &mut self,
        first: usize,
        landings: &[Arrival],
        frame: &Frame,
        lag: impl Fn(Point3) -> i64,
    ) -> Result<()> {
        let (ties, others) = (self.next.spare(landings.len())?, self.later.spare(landings.len())?);
        let (taken, now, mut tied) = (&self.left[first..], self.now, 0);
        for (index, &Arrival { node, from }) in landings.iter().enumerate() {
            let moves = taken[from as usize].moves + 1;
            let rank = (2 * moves).wrapping_add_signed(lag(frame.point(node)) as i32);
            let visit = Visit { node, moves, before: first as u32 + from, rank };
            (ties[tied], others[index - tied]) = (visit, visit);
            tied += usize::from(rank == now);
        }
        self.next.keep(tied);
        self.later.keep(landings.len() - tied);
        Ok(())
    }

    fn trace(&self, last: Visit) -> impl Iterator<Item = Node> {
        let before = |it: &Visit| (it.moves > 0).then(|| self.left[it.before as usize]);
        std::iter::successors(Some(last), before).map(|it| it.node)
    }
}

/// The memory of the search.
#[derive(Debug, Default)]
pub(super) struct Aimed {
    halves: [Half; 2],
    origins: Buffer<Arrival>,
    landings: Arrivals,
}

impl Aimed {
    /// Searches a mesh that has just been reset; `None` if it gives up.
    pub fn meet(
        &mut self,
        graph: &mut Graph<'_>,
        aim: &Aim,
        wants_route: bool,
    ) -> Result<Option<Option<Found<Spot>>>> {
        let (at_least, limits) = (aim.at_least(), graph.query.limits);
        let (most_nodes, most_moves) = aim.patience();
        for (side, half) in Side::BOTH.into_iter().zip(&mut self.halves) {
            let root =
                Visit { node: graph.root(side, 0)?, rank: at_least as u32, ..Visit::default() };
            // Either end may be an obstacle.
            graph.marks.unset(root.node, WALL | seen(Side::Ahead) | seen(Side::Behind));
            [&mut half.left, &mut half.next, &mut half.later].into_iter().for_each(Buffer::clear);
            half.now = root.rank;
            half.next.extend_if([(root, true)])?;
        }
        for side in Side::BOTH.into_iter().cycle() {
            let [ahead, behind] = &self.halves;
            let spent = (ahead.left.len() + behind.left.len()) as u64;
            let moves = (u64::from(ahead.now) + u64::from(behind.now)) / 2;
            if spent >= 2 && moves > limits.max_moves {
                break;
            } else if spent > most_nodes.min(limits.visits()) || moves > most_moves {
                return Ok(None);
            }
            let walks = spent / at_least.max(1);
            let (side, batch) = if walks > 8 && spent > aim.frame.len() as u64 / WIDE {
                // Either side's rise will do. A side's first ranks hold the most nodes, so at first only
                // one pays for them. Later the one with fewer nodes waiting is nearer to a rise.
                let is_behind = match moves < at_least + FIRST_RANKS {
                    true => behind.left.len() > ahead.left.len(),
                    false => behind.waiting() < ahead.waiting(),
                };
                (if is_behind { Side::Behind } else { Side::Ahead }, BATCH)
            } else {
                // Where a walk is not enough, many nodes at a time cost less each. In a cube a walk
                // has more ways on, and is given longer.
                let power = if aim.shape.is_layered() { 1 } else { 3 };
                (side, walks.saturating_sub(1).saturating_pow(power).clamp(1, BATCH))
            };
            if !self.advance(graph, aim, side, batch as usize)? {
                break;
            }
        }
        let [ahead, behind] = &self.halves;
        let mut bridges = FxHashMap::<Node, Visit>::default();
        for &visit in ahead.next.iter().chain(&*ahead.later) {
            if graph.marks.has(visit.node, seen(Side::Behind)) {
                let known = bridges.entry(visit.node).or_insert(visit);
                *known = if visit.moves < known.moves { visit } else { *known };
            }
        }
        let routes = behind.left.iter().filter_map(|&far| {
            let near = *bridges.get(&far.node)?;
            Some((u64::from(near.moves) + u64::from(far.moves), near, far))
        });
        let best = routes.min_by_key(|it| it.0).filter(|it| it.0 <= limits.max_moves);
        Ok(Some(best.map(|(distance, near, far)| {
            let mut route = Vec::new();
            if wants_route {
                route.extend(ahead.trace(near));
                route.reverse();
                route.extend(behind.trace(far).skip(1));
            }
            Found { distance, route }.map(|node| graph.spot(node))
        })))
    }

    /// Leaves up to so many of a side's nodes of the lowest rank, unless it has none, or one of them
    /// has been left by the other side.
    #[inline(never)]
    fn advance(
        &mut self,
        graph: &mut Graph<'_>,
        aim: &Aim,
        side: Side,
        batch: usize,
    ) -> Result<bool> {
        let half = &mut self.halves[side as usize];
        if half.next.is_empty() && !half.rise(graph.marks, side)? {
            return Ok(false);
        }
        let (Half { left, next, .. }, marks) = (&mut *half, &mut *graph.marks);
        let (first, rest) = (left.len(), next.len().saturating_sub(batch));
        if next[rest..].iter().any(|it| marks.has(it.node, seen(side.other()))) {
            return Ok(false);
        }
        left.extend_if(next[rest..].iter().map(|&it| (it, marks.set(it.node, seen(side)))))?;
        next.truncate(rest);
        let (taken, origins) = (&left[first..], self.origins.spare(left.len() - first)?);
        origins.iter_mut().zip(taken).for_each(|(origin, visit)| origin.node = visit.node);
        let is_narrow = batch < BATCH as usize;
        let sieve = Sieve { skip: seen(side), is_narrow, ..Sieve::default() };
        graph.list(side, origins, sieve, &mut self.landings)?;
        let landings = self.landings.items_mut();
        // The sides take the leaps in opposite orders, so that they make for the same corner and
        // their walks cross.
        if side == Side::Behind && batch == 1 {
            landings.reverse();
        }
        let [root, end] = [side, side.other()].map(|side| aim.ends[side as usize]);
        let lag = |at: i64, root: i64, end: i64| (end - at).abs() - (root - at).abs();
        let flat = |at: Point3| lag(at.row, root.row, end.row) + lag(at.col, root.col, end.col);
        let (frame, waiting) = (&aim.frame, half.next.len());
        match (aim.is_taxicab, aim.shape.is_layered()) {
            (true, false) => half.file(first, landings, frame, flat),
            (true, true) => half
                .file(first, landings, frame, |at| flat(at) + lag(at.layer, root.layer, end.layer)),
            (false, _) => half.file(first, landings, frame, |at| aim.lag(side, at)),
        }?;
        // Walks in a cube seldom cross, and one along an edge of the box between the ends is soon
        // stuck. So they keep to its diagonal.
        if batch == 1 && aim.shape.is_layered() {
            let ties = &mut half.next[waiting..];
            let square = |&index: &usize| {
                let by = frame.point(ties[index].node) - end;
                by.layer.pow(2) + by.row.pow(2) + by.col.pow(2)
            };
            if let Some(nearest) = (0..ties.len()).min_by_key(square) {
                ties.swap(nearest, ties.len() - 1);
            }
        }
        Ok(true)
    }
}
