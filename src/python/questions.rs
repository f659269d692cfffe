//! The questions that a search answers with or without costs, whatever its types.

use num_bigint::BigUint;

use super::arrays::{Cell, Cost, Number, Numbers, Size};
use crate::cost::Pricing;
use crate::{Board, CostSearch, Lattice, Piece, Point3, Result, Route, Search, any};

/// Which way a field's routes run.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    FromStarts,
    ToGoals,
}

/// A *total* is a number of moves or, for a search with costs, a cost.
pub(super) trait Questions {
    fn total(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<Number>>;

    /// The total from each start to the goal of the same index.
    fn totals(&mut self, from: &[Point3], to: &[Point3]) -> Result<Numbers>;

    fn route(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<(Vec<Point3>, Number)>>;

    fn routes(&mut self, from: &[Point3], to: &[Point3]) -> Result<BigUint>;

    fn array(&mut self, ends: &[Point3], direction: Direction, size: Size) -> Result<Numbers>;
}

impl<B: Lattice<Cell: Cell> + Sync> Questions for Search<&B, &Piece> {
    fn total(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<Number>> {
        let distance = self.distance(any(cells::<B>(from)), any(cells::<B>(to)))?;
        Ok(distance.map(|moves| moves.cast_signed().number()))
    }

    fn totals(&mut self, from: &[Point3], to: &[Point3]) -> Result<Numbers> {
        let distances = self.distances(cells::<B>(from).zip(cells::<B>(to)));
        gather(distances.into_iter().map(|found| Ok(found?.map(u64::cast_signed))))
    }

    fn route(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<(Vec<Point3>, Number)>> {
        let route = self.path(any(cells::<B>(from)), any(cells::<B>(to)))?;
        Ok(route.map(|route| (points(&route), route.distance().cast_signed().number())))
    }

    fn routes(&mut self, from: &[Point3], to: &[Point3]) -> Result<BigUint> {
        self.count(any(cells::<B>(from)), any(cells::<B>(to)))
    }

    fn array(&mut self, ends: &[Point3], direction: Direction, size: Size) -> Result<Numbers> {
        let field = match direction {
            Direction::FromStarts => self.field(any(cells::<B>(ends)))?,
            Direction::ToGoals => self.field_to(any(cells::<B>(ends)))?,
        };
        let moves = |at: B::Cell| field.get(at).map_or(i64::NO_ROUTE, u64::cast_signed);
        size.array(moves).map(Numbers::Whole)
    }
}

impl<B, P, K> Questions for CostSearch<&B, &Piece, P>
where
    B: Lattice<Cell: Cell> + Sync,
    P: Pricing<B, Amount = K> + Sync,
    K: Cost,
{
    fn total(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<Number>> {
        Ok(self.cost(any(cells::<B>(from)), any(cells::<B>(to)))?.map(K::number))
    }

    fn totals(&mut self, from: &[Point3], to: &[Point3]) -> Result<Numbers> {
        gather(self.costs(cells::<B>(from).zip(cells::<B>(to))))
    }

    fn route(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<(Vec<Point3>, Number)>> {
        let found = self.path(any(cells::<B>(from)), any(cells::<B>(to)))?;
        Ok(found.map(|(route, cost)| (points(&route), cost.number())))
    }

    fn routes(&mut self, from: &[Point3], to: &[Point3]) -> Result<BigUint> {
        self.count(any(cells::<B>(from)), any(cells::<B>(to)))
    }

    fn array(&mut self, ends: &[Point3], direction: Direction, size: Size) -> Result<Numbers> {
        let (ends, mut costs) = (any(cells::<B>(ends)), size.array(|_: B::Cell| K::NO_ROUTE)?);
        let mut set = |at, cost| costs[size.index(at)] = cost;
        match direction {
            Direction::FromStarts => self.for_each_cost(ends, set)?,
            Direction::ToGoals => self.field_to(ends)?.iter().for_each(|(at, cost)| set(at, cost)),
        }
        Ok(K::numbers(costs))
    }
}

pub(super) fn cells<B: Board<Cell: Cell>>(points: &[Point3]) -> impl Iterator<Item = B::Cell> {
    points.iter().map(B::Cell::of)
}

fn points(route: &Route<impl Cell>) -> Vec<Point3> {
    route.iter().map(|cell| cell.point()).collect()
}

fn gather<K: Cost>(totals: impl IntoIterator<Item = Result<Option<K>>>) -> Result<Numbers> {
    let totals = totals.into_iter().map(|total| Ok(total?.unwrap_or(K::NO_ROUTE)));
    totals.collect::<Result<_>>().map(K::numbers)
}
