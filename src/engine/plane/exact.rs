//! The exact distance on the empty plane, for any leaps.
//!
//! The goal lies between the leaps `a` and `b` of one edge of the hull. Those two make progress at
//! the full pace, and every other leap *wastes* a fixed amount, so
//!
//! ```text
//!     moves = (progress of the goal + waste of the route) / pace
//! ```
//!
//! Take `a` and `b` in bulk, in any whole amounts. All that is left to match is the goal's residue
//! modulo the two, and Dijkstra's algorithm finds the least waste that does so.
//!
//! **The bound.** There are `pace = |a x b|` residues and a least wasteful route meets none twice,
//! so it has fewer than `pace` other leaps, however far the goal is.
//!
//! That is a lower bound on the moves, and it is the answer unless it takes a negative amount of
//! `a` or `b`. Then the goal lies within `pace` leaps of the line along the other one, so only that
//! one is taken in bulk. If its amount is negative too, the goal is near, and neither is.
//!
//! Those two searches are finite by the Steinitz lemma: the leaps of any route can be put in an
//! order that strays at most four leaps from the straight line, by any measure of length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Vector;
use super::hull::{Edge, Hull};
use super::span::Span;

/// The least wasteful way found to a residue.
#[derive(Clone, Copy, Debug)]
struct Way {
    waste: i64,
    /// The sum of its leaps; `i64` holds a budget's worth of them.
    sum: [i64; 2],
    /// Which of the hull's leaps came last.
    last: u32,
}

impl Way {
    fn sum(&self) -> Vector {
        Vector { row: self.sum[0].into(), col: self.sum[1].into() }
    }
}

type Key = [i64; 2];

fn key(offset: Vector) -> Key {
    [offset.row, offset.col].map(|axis| axis.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

/// The memory of the search among residues.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    ways: FxHashMap<Key, Way>,
    /// The waste, the number of leaps and the residue of each way still to be followed.
    heap: BinaryHeap<Reverse<(i64, u32, Key)>>,
    amounts: Vec<u128>,
}

/// The work that a solver may still do. A unit is worth about one cell of a search.
#[derive(Debug)]
pub(crate) struct Fuel(pub u64);

/// The solver ran out of fuel.
#[derive(Debug)]
pub(crate) struct OutOfFuel;

type Result<T> = std::result::Result<T, OutOfFuel>;

impl Solver {
    /// How often a shortest route to `goal` takes each of the hull's leaps; `None` if there is no
    /// route.
    pub fn solve(&mut self, hull: &Hull, goal: Vector, fuel: &mut Fuel) -> Result<Option<&[u128]>> {
        let faces =
            |edge: &&Edge| edge.pace > 0 && edge.shares(goal).iter().all(|&share| share >= 0);
        let Some(edge) = hull.edges().iter().find(faces).filter(|_| hull.admits(goal)) else {
            return Ok(None);
        };
        let [of_a, of_b] = edge.shares(goal);
        let main = if of_a >= of_b { edge.a } else { edge.b };
        let band = |measure: Vector| Band::new(hull, goal, measure);
        for bulk in [&[edge.a, edge.b][..], &[main], &[]] {
            let bands = match bulk {
                [] => [Some(band(goal)), Some(band(edge.b.plus(-1, edge.a)))],
                [_] => [Some(band(main)), None],
                _ => [None, None],
            };
            let span = Span::of(bulk.iter().copied());
            let is_near = |sum| bands.iter().flatten().all(|band| band.contains(sum));
            let target = key(span.residue(goal));
            self.explore(hull, edge, span, is_near, Some(target), fuel)?;
            let Some(mut way) = self.ways.get(&target) else { return Ok(None) };
            let shares = edge.shares(goal.plus(-1, way.sum()));
            if shares.iter().any(|&share| share < 0) {
                continue;
            }
            self.amounts.clear();
            self.amounts.resize(hull.leaps.len(), 0);
            for (corner, share) in [edge.a, edge.b].into_iter().zip(shares) {
                if let Some(leap) = hull.leaps.iter().position(|&leap| leap == corner) {
                    self.amounts[leap] = (share / edge.pace) as u128;
                }
            }
            while let Some(&leap) = hull.leaps.get(way.last as usize) {
                self.amounts[way.last as usize] += 1;
                way = &self.ways[&key(span.residue(way.sum().plus(-1, leap)))];
            }
            break;
        }
        Ok(Some(&self.amounts))
    }

    /// Finds the least wasteful ways to the residues modulo `span`, until that to `target` is known.
    fn explore(
        &mut self,
        hull: &Hull,
        edge: &Edge,
        span: Span,
        is_near: impl Fn(Vector) -> bool,
        target: Option<Key>,
        fuel: &mut Fuel,
    ) -> Result<()> {
        self.ways.clear();
        self.heap.clear();
        self.ways.insert([0, 0], Way { waste: 0, sum: [0, 0], last: u32::MAX });
        self.heap.push(Reverse((0, 0, [0, 0])));
        while let Some(Reverse((waste, leaps, residue))) = self.heap.pop()
            && Some(residue) != target
        {
            let way = self.ways[&residue];
            if way.waste < waste {
                continue;
            }
            let known = self.heap.len();
            for (last, &leap) in (0..).zip(&hull.leaps) {
                let sum = way.sum().plus(1, leap);
                let waste = waste.saturating_add((edge.pace - edge.progress(leap)) as i64);
                let residue = key(span.residue(sum));
                if self.ways.get(&residue).is_none_or(|old| waste < old.waste) && is_near(sum) {
                    self.ways.insert(residue, Way { waste, sum: key(sum), last });
                    self.heap.push(Reverse((waste, leaps + 1, residue)));
                }
            }
            // Time goes with the leaps tried, and memory with the ways found.
            let used = hull.leaps.len().div_ceil(8).max(3 * (self.heap.len() - known));
            fuel.0 = fuel.0.checked_sub(used as u64).ok_or(OutOfFuel)?;
        }
        Ok(())
    }
}

/// The strip along a direction that holds the straight line to the goal, and four leaps each side.
struct Band {
    along: Vector,
    across: std::ops::RangeInclusive<i128>,
}

impl Band {
    fn new(hull: &Hull, goal: Vector, along: Vector) -> Self {
        let margin = 4 * hull.leaps.iter().map(|&leap| along.cross(leap).abs()).max().unwrap_or(0);
        let end = along.cross(goal);
        Self { along, across: end.min(0) - margin..=end.max(0) + margin }
    }

    fn contains(&self, sum: Vector) -> bool {
        self.across.contains(&self.along.cross(sum))
    }
}

/// A lower bound on the moves that changes by at most one a move, and is exact far from the origin
/// and from the lines along the hull's corners: the best bound of any edge, with both leaps in bulk.
#[derive(Debug)]
pub(crate) struct Estimator {
    tables: Vec<Table>,
}

#[derive(Debug)]
struct Table {
    edge: Edge,
    span: Span,
    /// The least waste to each residue. Empty, for a waste of 0, where there are too many.
    wastes: FxHashMap<Key, i64>,
    most_waste: i128,
}

impl Estimator {
    /// The most steps that one table may take to fill.
    const MAX_WORK: i128 = 1 << 19;

    pub fn new(hull: &Hull) -> Self {
        let mut solver = Solver::default();
        let table = |&edge: &Edge| {
            let span = Span::of([edge.a, edge.b]);
            let is_small = (1..=Self::MAX_WORK / hull.leaps.len() as i128).contains(&edge.pace);
            if !is_small
                || solver.explore(hull, &edge, span, |_| true, None, &mut Fuel(u64::MAX)).is_err()
            {
                solver.ways.clear();
            }
            let wastes: FxHashMap<_, _> =
                solver.ways.iter().map(|(&at, way)| (at, way.waste)).collect();
            let most_waste = wastes.values().copied().max().unwrap_or(0).into();
            Table { edge, span, wastes, most_waste }
        };
        Self { tables: hull.edges().iter().map(table).collect() }
    }

    /// The bound for an offset; `None` if it is behind a one-way piece or off its lattice.
    #[inline]
    pub fn at_least(&self, offset: Vector) -> Option<i128> {
        let mut best = 0;
        for Table { edge, span, wastes, most_waste } in &self.tables {
            let progress = edge.progress(offset);
            if progress + most_waste <= best * edge.pace {
                continue;
            }
            let waste = match most_waste {
                0 => 0,
                _ => *wastes.get(&key(span.residue(offset)))?,
            };
            // A pace of 0 is a line that the piece cannot pass.
            best = best.max((progress + i128::from(waste) + edge.pace - 1).checked_div(edge.pace)?);
        }
        Some(best)
    }
}
