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

use super::graph::marks::{Arrival, Arrivals, Node, WALL, seen};
use super::graph::{Frame, Graph, Sieve};
use super::steps::Steps;
use super::{Found, Side, Spot};
use crate::board::Shape;
use crate::error::{Result, reserve};
use crate::point::Point3;

/// The ranks that may wait at once. A move that can be taken back raises a rank by at most 4; if
/// another raises it past the ring, the search gives up.
const RING: usize = 16;

/// The ends, and the bound on the moves between two cells.
pub(super) struct Aim {
    shape: Shape,
    frame: Frame,
    /// The start and the goal, in axial coordinates.
    ends: [Point3; 2],
    /// The walls of the piece's hull: each normal and its pace.
    walls: Vec<[i64; 4]>,
    /// Whether signs do not matter, so that an offset may be taken across a seam.
    is_folded: bool,
    /// Whether each move changes the colour of a chessboard's square.
    alternates: bool,
    is_filtered: bool,
}

impl Aim {
    /// `None` if the piece has no bound on this board.
    pub fn new(shape: Shape, frame: Frame, steps: &Steps, ends: [Point3; 2]) -> Option<Self> {
        let (size, is_folded) = (shape.size?, steps.is_mirror_proof());
        let walls = steps.bounds()?.walls.iter().map(|wall| {
            [wall.normal.layer, wall.normal.row, wall.normal.col, wall.pace].map(|it| it as i64)
        });
        let is_needed =
            |wall: &[i64; 4]| wall[3] > 0 && (!is_folded || wall.iter().all(|&it| it >= 0));
        let is_odd = |by: Point3| (by.layer + by.row + by.col) & 1 == 1;
        let fits = !shape.is_mirrored() && (is_folded || shape.wrap.is_none());
        // Longer leaps would overflow the products.
        (fits && steps.reach.reach() < 1 << 8).then(|| Self {
            shape,
            frame,
            ends: ends.map(|end| shape.axial(end)),
            walls: walls.filter(is_needed).collect(),
            is_folded,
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
        let moves = self.walls.iter().fold(0, |most, wall| {
            let (progress, pace) = (wall[0] * layer + wall[1] * row + wall[2] * col, wall[3]);
            most.max(if pace == 1 { progress } else { (progress + pace - 1) / pace })
        });
        moves + ((moves + layer + row + col) & i64::from(self.alternates))
    }

    #[inline(always)]
    fn rank(&self, side: Side, visit: Visit) -> i64 {
        let at = self.shape.axial(self.frame.point(visit.node));
        let lag = self.bound(self.ends[1] - at) - self.bound(at - self.ends[0]);
        2 * i64::from(visit.moves) + if side == Side::Ahead { lag } else { -lag }
    }
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    node: Node,
    moves: u32,
    /// The place of its origin among the nodes left.
    before: u32,
}

/// The search from one end.
#[derive(Debug, Default)]
struct Half {
    left: Vec<Visit>,
    /// The nodes that wait, by rank, and the lowest of those.
    ring: [Vec<Visit>; RING],
    now: i64,
}

impl Half {
    fn trace(&self, last: Visit) -> impl Iterator<Item = Node> {
        let before = |it: &Visit| (it.moves > 0).then(|| self.left[it.before as usize]);
        std::iter::successors(Some(last), before).map(|it| it.node)
    }
}

/// The memory of the search.
#[derive(Debug, Default)]
pub(super) struct Aimed {
    halves: [Half; 2],
    origins: Vec<Arrival>,
    landings: Arrivals,
}

/// Why a side stops.
enum Halt {
    /// It has touched the other, or has no node to leave.
    Done,
    OffTheRing,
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
            let root = Visit { node: graph.root(side, 0)?, moves: 0, before: 0 };
            // Either end may be an obstacle.
            graph.marks.unset(root.node, WALL | seen(Side::Ahead) | seen(Side::Behind));
            half.left.clear();
            half.ring.iter_mut().for_each(Vec::clear);
            half.now = aim.rank(side, root);
            half.ring[half.now as usize % RING].push(root);
        }
        for side in Side::BOTH.into_iter().cycle() {
            let [ahead, behind] = &self.halves;
            let spent = (ahead.left.len() + behind.left.len()) as u64;
            let moves = (ahead.now + behind.now) as u64 / 2;
            if spent >= 2 && moves > limits.max_moves {
                break;
            } else if spent > most_nodes.min(limits.visits()) || moves > most_moves {
                return Ok(None);
            }
            // Where a walk is not enough, many nodes at a time cost less each.
            let batch = (1 + spent / (2 * at_least + 1)).min(32) as usize;
            match self.advance(graph, aim, side, batch)? {
                Some(Halt::Done) => break,
                Some(Halt::OffTheRing) => return Ok(None),
                None => {}
            }
        }
        let [ahead, behind] = &self.halves;
        let mut bridges = FxHashMap::<Node, Visit>::default();
        for &visit in ahead.ring.iter().flatten() {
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

    /// Leaves up to so many of a side's nodes of the lowest rank.
    fn advance(
        &mut self,
        graph: &mut Graph<'_>,
        aim: &Aim,
        side: Side,
        batch: usize,
    ) -> Result<Option<Halt>> {
        let Half { left, ring, now } = &mut self.halves[side as usize];
        let is_used = |&rank: &i64| !ring[rank as usize % RING].is_empty();
        let Some(lowest) = (*now..*now + RING as i64).find(is_used) else {
            return Ok(Some(Halt::Done));
        };
        let (stack, mut halt) = (&mut ring[lowest as usize % RING], None);
        *now = lowest;
        self.origins.clear();
        reserve(left, batch)?;
        while let Some(&visit) = stack.last().filter(|_| self.origins.len() < batch) {
            if graph.marks.has(visit.node, seen(side.other())) {
                halt = Some(Halt::Done);
                break;
            } else if graph.marks.set(visit.node, seen(side)) {
                self.origins.push(Arrival { node: visit.node, from: left.len() as u32 });
                left.push(visit);
            }
            stack.pop();
        }
        // The newest node's landings are pushed last. The sides take the leaps in opposite orders, so
        // that they make for the same corner and their walks cross.
        if side == Side::Ahead {
            self.origins.reverse();
        }
        let sieve = Sieve { skip: seen(side), is_narrow: true, ..Sieve::default() };
        graph.list(side, &self.origins, sieve, &mut self.landings)?;
        let landings = self.landings.items();
        for index in 0..landings.len() {
            let to = landings[if side == Side::Ahead { index } else { landings.len() - 1 - index }];
            let before = self.origins[to.from as usize].from;
            let visit = Visit { node: to.node, moves: left[before as usize].moves + 1, before };
            let rank = aim.rank(side, visit);
            if rank - lowest >= RING as i64 {
                return Ok(Some(Halt::OffTheRing));
            }
            reserve(&mut ring[rank as usize % RING], 1)?;
            ring[rank as usize % RING].push(visit);
        }
        Ok(halt)
    }
}
