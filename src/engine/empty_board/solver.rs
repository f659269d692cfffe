//! The exact distance on an empty board with no edges, for any leaps.
//!
//! A *cone* is a part of a facet of the hull between two neighbouring landings, or three in 3D: its
//! *corners*. The goal's direction lies between the corners of one cone. Those make progress
//! towards that facet as fast as any move can, and every other landing *wastes* a fixed amount, so
//!
//! ```text
//!     moves = (progress of the goal + waste of the route) / support
//! ```
//!
//! Take the corners *in bulk*: in any whole amounts, even negative ones. All that is left to match
//! is the goal's residue modulo the corners, and Dijkstra's algorithm finds the least waste that
//! does so. A route's Euclidean length is a sum of the same kind, so the same search can find
//! the straightest.
//!
//! **The bound.** There are `support` residues and a least wasteful route meets none twice, so it has
//! fewer than `support` other moves, however far the goal is.
//!
//! That is a lower bound on the moves, and it is the answer unless it takes a negative amount of a
//! corner. Then the goal has only a small share of some corner, and the search runs again with one
//! fewer in bulk, until none is.
//!
//! Those searches are finite by the Steinitz lemma: in `d` dimensions the moves of any route can be
//! put in an order that strays at most `2d` moves from the straight line, by any measure of length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Vector;
use super::hull::{Cone, Hull};
use crate::engine::leaps::{Leaps, Lengths};

/// An offset as its shares of a cone's corners.
pub(super) type Shares = [i64; 3];

/// What a move or a way loses against the corners: in progress, and then in length.
type Waste = (i64, i64);

/// The least wasteful way found to a residue.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub waste: Waste,
    /// The sum of its moves; `i64` holds a budget's worth of them.
    sum: Shares,
    /// Which of `Solver::moves` came last.
    last: usize,
}

impl Way {
    const EMPTY: Self = Self { waste: (0, 0), sum: [0; 3], last: usize::MAX };
}

/// The work that is worth a try before the other means, whatever the budget.
pub(super) const A_LITTLE: u64 = 300_000;

/// The work that a solver may still do. A unit is worth about one cell of a search.
#[derive(Debug)]
pub(crate) struct Fuel(pub u64);

impl Fuel {
    /// What the empty board's route is worth on a board of so many cells: a small share of a
    /// search's work, and a little more if only that route is sure to look straight.
    pub(super) fn worth(piece: &Leaps, cells: u64, wants_route: bool) -> Self {
        let is_for_looks = wants_route && matches!(piece.lengths, Lengths::King | Lengths::Mixed);
        let least = if is_for_looks { 6000 } else { 150 };
        Self(least + (cells.saturating_mul(piece.all.len() as u64) >> 11))
    }

    pub(super) fn burn(&mut self, units: usize) -> Result<()> {
        self.0 = self.0.checked_sub(units as u64).ok_or(Unsolved)?;
        Ok(())
    }
}

/// The solver ran out of fuel, or the board's seams are more than it can handle.
#[derive(Debug)]
pub(crate) struct Unsolved;

pub(super) type Result<T> = std::result::Result<T, Unsolved>;

/// The memory of the search among residues.
#[derive(Debug, Default)]
pub(super) struct Solver {
    /// The waste, the shares and the index of each landing, the least wasteful first.
    moves: Vec<(Waste, Shares, usize)>,
    pub ways: FxHashMap<Shares, Way>,
    /// The waste, the number of moves and the residue of each way still to be followed.
    heap: BinaryHeap<Reverse<(Waste, u32, Shares)>>,
    bands: Vec<([i128; 3], RangeInclusive<i128>)>,
    /// The landings of the last solution, each with how often it is taken.
    pub amounts: Vec<(usize, u128)>,
}

/// A cone, with some of its corners in bulk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bulk {
    pub support: i64,
    pub corners: [bool; 3],
}

impl Bulk {
    #[inline]
    pub fn residue(self, shares: [i128; 3]) -> Shares {
        std::array::from_fn(|corner| match (self.corners[corner], i64::try_from(shares[corner])) {
            (true, Ok(share)) => share.rem_euclid(self.support),
            (true, Err(_)) => shares[corner].rem_euclid(self.support.into()) as i64,
            (false, share) => share.unwrap_or(i64::MAX),
        })
    }
}

impl Solver {
    /// The moves of a shortest route to `goal`, which is the `straightest` if so wanted; `None` if
    /// there is no route. It leaves the route's `amounts`.
    pub fn solve(
        &mut self,
        hull: &Hull,
        goal: Vector,
        straightest: bool,
        fuel: &mut Fuel,
    ) -> Result<Option<u128>> {
        let faces = |cone: &&Cone| cone.shares(goal).iter().all(|&share| share >= 0);
        let Some(cone) = hull.cones.iter().find(faces) else { return Ok(None) };
        let (shares, axes) = (cone.shares(goal), if hull.is_flat() { 2 } else { 3 });
        let mut bulk = Bulk { support: cone.support as i64, corners: [true, true, axes == 3] };
        let (mut way, mut left) = (Way::EMPTY, shares);
        // Often the corners alone get there, as they always do for a wazir or a king.
        if bulk.residue(shares) != [0; 3] {
            self.take(hull, cone, straightest);
            fuel.burn(self.moves.len() / 8)?;
            loop {
                self.narrow(shares, bulk, axes);
                let target = bulk.residue(shares);
                self.explore(bulk, Some((target, straightest)), fuel)?;
                let Some(&found) = self.ways.get(&target) else { return Ok(None) };
                (way, left) = (found, [0, 1, 2].map(|it| shares[it] - i128::from(found.sum[it])));
                if left.iter().all(|&share| share >= 0) {
                    break;
                }
                let least = (0..3)
                    .filter(|&corner| bulk.corners[corner])
                    .min_by_key(|&corner| shares[corner]);
                bulk.corners[least.ok_or(Unsolved)?] = false;
            }
        }
        self.amounts.clear();
        for (corner, share) in cone.corners.into_iter().zip(left).filter(|(_, share)| *share > 0) {
            let Some(landing) = corner else { return Ok(None) };
            self.amounts.push((landing, (share / cone.support) as u128));
        }
        while let Some(&(_, shares, landing)) = self.moves.get(way.last) {
            match self.amounts.iter_mut().find(|(other, _)| *other == landing) {
                Some((_, amount)) => *amount += 1,
                None => self.amounts.push((landing, 1)),
            }
            way = self.ways[&bulk.residue([0, 1, 2].map(|it| (way.sum[it] - shares[it]).into()))];
        }
        Ok(Some(self.amounts.iter().map(|(_, amount)| amount).sum()))
    }

    /// Measures every landing against a cone.
    pub fn take(&mut self, hull: &Hull, cone: &Cone, straightest: bool) {
        self.bands.clear();
        self.moves.clear();
        self.moves.extend(hull.landings.iter().enumerate().map(|(index, landing)| {
            let shares = cone.shares(landing.offset.into()).map(|share| share as i64);
            let waste = cone.support as i64 - shares.iter().sum::<i64>();
            let bend =
                if straightest { (cone.bend(&hull.landings, landing) * 1e6) as i64 } else { 0 };
            ((waste, if waste == 0 { bend.max(0) } else { bend }), shares, index)
        }));
        self.moves.sort_unstable_by_key(|&(waste, _, index)| (waste, index));
    }

    /// Keeps the search to strips that hold the straight line to the goal, and `2d` moves each side.
    fn narrow(&mut self, goal @ [a, b, c]: [i128; 3], bulk: Bulk, axes: usize) {
        let dot = |form: [i128; 3], shares: [i128; 3]| {
            (0..3).map(|it| form[it] * shares[it]).sum::<i128>()
        };
        let own = (0..axes)
            .filter(|&it| !bulk.corners[it])
            .map(|it| [0, 1, 2].map(|axis| (axis == it).into()));
        let across = [[1, 1, 1], [b, -a, 0], [c, 0, -a], [0, c, -b]];
        let forms = own.chain(across.into_iter().filter(|_| bulk.corners == [false; 3]));
        self.bands.clear();
        self.bands.extend(forms.map(|form| {
            let most = self
                .moves
                .iter()
                .map(|(_, shares, _)| dot(form, shares.map(i128::from)).abs())
                .max();
            let (margin, end) = (2 * axes as i128 * most.unwrap_or(0), dot(form, goal));
            (form, end.min(0) - margin..=end.max(0) + margin)
        }));
    }

    /// Finds the least wasteful ways to the residues, until that to a target is known: the very
    /// least if it is to be the straightest, and else one with the fewest moves.
    pub fn explore(
        &mut self,
        bulk: Bulk,
        target: Option<(Shares, bool)>,
        fuel: &mut Fuel,
    ) -> Result<()> {
        self.ways.clear();
        self.heap.clear();
        self.ways.insert([0; 3], Way::EMPTY);
        self.heap.push(Reverse(((0, 0), 0, [0; 3])));
        // A way that wastes more than this cannot improve on the one known to the target.
        let mut most = i64::MAX;
        while let Some(Reverse((waste, moves, residue))) = self.heap.pop()
            && waste.0 <= most
            && target.is_none_or(|(target, _)| residue != target)
        {
            let way = self.ways[&residue];
            if way.waste < waste {
                continue;
            }
            let (known, mut tried) = (self.heap.len(), 0);
            for (last, &(more, shares, _)) in self.moves.iter().enumerate() {
                let waste = (waste.0.saturating_add(more.0), waste.1.saturating_add(more.1));
                if waste.0 > most {
                    break;
                }
                tried += 1;
                let sum = [0, 1, 2].map(|it| i128::from(way.sum[it]) + i128::from(shares[it]));
                let is_near = |(form, band): &([i128; 3], RangeInclusive<i128>)| {
                    band.contains(&(0..3).map(|it| form[it] * sum[it]).sum())
                };
                let residue = bulk.residue(sum);
                if self.ways.get(&residue).is_none_or(|old| waste < old.waste)
                    && self.bands.iter().all(is_near)
                {
                    self.ways.insert(residue, Way { waste, sum: sum.map(|it| it as i64), last });
                    self.heap.push(Reverse((waste, moves + 1, residue)));
                    if let Some((_, straightest)) = target.filter(|(target, _)| residue == *target)
                    {
                        // The wastes of two ways to one residue differ by whole moves.
                        most = waste.0 - if straightest { 0 } else { bulk.support };
                    }
                }
            }
            // Time goes with the moves tried, and memory with the ways found.
            fuel.burn(usize::div_ceil(tried, 8).max(3 * (self.heap.len() - known)))?;
        }
        Ok(())
    }
}
