//! A lower bound on the moves for A*, which changes by at most one a move.
//!
//! For each cone of the hull, it is the first bound of [`solver`](super::solver), which lets a
//! route take each of the cone's corners any number of times, even a negative one. The greatest of
//! these is exact, except near the origin and near the lines along the corners.

use rustc_hash::FxHashMap;

use super::Vector;
use super::hull::{Cone, Hull};
use super::solver::{Bulk, Fuel, Shares, Solver};

/// The most steps that all the tables may take to fill.
const MAX_WORK: i128 = 1 << 22;

#[derive(Debug)]
pub(super) struct Residues(Vec<Table>);

#[derive(Debug)]
struct Table {
    cone: Cone,
    bulk: Bulk,
    /// The least waste to each residue. Empty, for a waste of 0, where there are too many.
    wastes: FxHashMap<Shares, i64>,
    most_waste: i128,
}

impl Residues {
    pub fn new(hull: &Hull) -> Self {
        let (mut solver, mut tables) = (Solver::default(), Vec::new());
        for &cone in &hull.cones {
            let bulk = Bulk { support: cone.support as i64, corners: [true; 3] };
            let mut wastes = FxHashMap::default();
            if cone.support <= MAX_WORK / (hull.landings.len() * hull.cones.len()) as i128 {
                solver.take(hull, &cone, false);
                if solver.explore(bulk, None, &mut Fuel(u64::MAX)).is_ok() {
                    wastes.extend(solver.ways.iter().map(|(&residue, way)| (residue, way.waste.0)));
                }
            }
            let most_waste = wastes.values().copied().max().unwrap_or(0).into();
            tables.push(Table { cone, bulk, wastes, most_waste });
        }
        Self(tables)
    }

    /// The bound for an offset; `None` if it is off the piece's lattice.
    #[inline]
    pub fn at_least(&self, offset: Vector) -> Option<i128> {
        let mut best = 0;
        for Table { cone, bulk, wastes, most_waste } in &self.0 {
            let shares = cone.shares(offset);
            let progress: i128 = shares.iter().sum();
            if progress + most_waste > best * cone.support {
                let waste =
                    if *most_waste == 0 { 0 } else { *wastes.get(&bulk.residue(shares))? };
                best = best.max((progress + i128::from(waste) + cone.support - 1) / cone.support);
            }
        }
        Some(best)
    }
}
