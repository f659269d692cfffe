//! The engine for leapers on boards too large for arrays.
//!
//! The empty board's shortest route is computed, and it is the answer if it is free.
//!
//! Otherwise both ends are flooded a little way, to get past the obstacles near them. Every route
//! passes through the last layer of each flood, so none is shorter than the two floods plus the
//! empty board's shortest route between those layers. If that route is free, it is the answer. If
//! it is not, at any of a few depths, A* takes over.

use super::best::{Care, Outcome, Terms, Want};
use super::plan::Engine;
use super::plane::{Crossing, Fuel, Unsolved};
use super::{Engines, Found, Limits, Moves, Query, Side, Spot, Tariff, Terrain};
use crate::board::Ground;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// The work that is worth a try before the other means, whatever the budget.
pub(super) const A_LITTLE: u64 = 300_000;

/// The moves that the two floods make in all, try by try, and the cells that they may visit.
const RADII: [u64; 4] = [4, 12, 36, 108];
const MAX_FLOOD: u64 = 1 << 20;

/// A route up to this long is walked sooner than checked in bulk.
const SHORT: u128 = 4096;

/// With more goals than this, a bound for each costs A* more than it saves.
const FEW_ENDS: usize = 256;

enum Tried {
    Answer(Option<Found<Spot>>),
    /// No route has fewer moves than this.
    AtLeast(u128),
    Unsolved,
}

impl Engines {
    /// The query's board must have a terrain, and its piece bounds.
    pub(super) fn far(
        &mut self,
        query: &Query<'_>,
        wants_route: bool,
    ) -> Result<Option<Found<Spot>>> {
        let (limits, Terrain { shape, ends, .. }) = (query.limits, terrain(query));
        let cells = shape.size.map_or(u64::MAX, |size| {
            [size.layer, size.row, size.col]
                .into_iter()
                .fold(1u64, |cells, side| cells.saturating_mul(side as u64))
        });
        let fuel =
            self.piece.get().map_or(0, |steps| steps.fuel(cells.saturating_mul(16), wants_route));
        let mut tried = self.cross(query, ends, 0, fuel.min(A_LITTLE), wants_route)?;
        // Long leaps take much work, and a search may find a near goal sooner.
        if let Tried::Unsolved = tried {
            let near = Query { limits: limits.capped(A_LITTLE), ..*query };
            match self.search(&near, Engine::Nodes, wants_route) {
                Ok(found) => return Ok(found),
                Err(_) => tried = self.cross(query, ends, 0, limits.hashed(), wants_route)?,
            }
        }
        let mut at_least = match tried {
            Tried::Answer(found) => return Ok(found),
            Tried::AtLeast(moves) => moves,
            Tried::Unsolved => return self.search(query, Engine::Nodes, wants_route),
        };
        for radius in RADII.map(|radius| radius.min(limits.max_moves)) {
            let near = Query {
                limits: Limits { max_moves: radius, ..limits.capped(MAX_FLOOD) },
                ..*query
            };
            match self.search(&near, Engine::Nodes, wants_route) {
                Ok(None) if radius < limits.max_moves => {}
                Ok(found) => return Ok(found),
                Err(_) => break,
            }
            if self.waves.iter().any(|wave| wave.layer.items().is_empty()) {
                return Ok(None);
            }
            let graph = self.nodes.graph(query);
            let rims = (self.waves.each_ref()).map(|wave| {
                Vec::from_iter(wave.layer.items().iter().map(|it| graph.point(it.node)))
            });
            match self.cross(query, [&rims[0], &rims[1]], radius, A_LITTLE, wants_route)? {
                Tried::Answer(found) => return Ok(found),
                Tried::AtLeast(moves) => at_least = moves,
                Tried::Unsolved => break,
            }
        }
        if at_least >= limits.hashed().into() {
            return Err(Error::budget_spent(limits.hashed()));
        } else if shape.wrap.is_some() || query.starts.max(query.goals) > FEW_ENDS {
            return self.search(query, Engine::Nodes, wants_route);
        }
        // Either side alone is exact. A pocket around one end costs little from there, but from the
        // other end only after every equally short route is ruled out; so they take turns.
        let is_two_way = self.nodes.graph(query).has_reverse()
            && ends[0].iter().all(|&start| query.mover.is_open(Spot::Point(start)));
        let mut cells = (at_least as u64).saturating_mul(16).max(1 << 12);
        loop {
            let is_last = !is_two_way || cells >= limits.hashed() / 2;
            for side in Side::BOTH.into_iter().take(1 + usize::from(is_two_way)) {
                let share =
                    Query { limits: if is_last { limits } else { limits.capped(cells) }, ..*query };
                match self.aim(&share, side, wants_route) {
                    Err(error) if error.kind() == ErrorKind::BudgetSpent && !is_last => {}
                    answer => return answer,
                }
            }
            cells = cells.saturating_mul(4);
        }
    }

    /// Tries the empty board's route between cells that are `radius` moves from the query's ends.
    fn cross(
        &mut self,
        query: &Query<'_>,
        ends: [&[Point3]; 2],
        radius: u64,
        fuel: u64,
        wants_route: bool,
    ) -> Result<Tried> {
        let (Terrain { shape, ground, .. }, budget) = (terrain(query), query.limits.hashed());
        let piece = self
            .piece
            .get()
            .and_then(|steps| Some((steps, steps.bounds()?)))
            .expect("the plan has seen it");
        let crossing @ Crossing { moves, .. } =
            match self.plane.cross(piece, shape, ends, wants_route, &mut Fuel(fuel)) {
                Ok(Some(crossing)) => crossing,
                Ok(None) => return Ok(Tried::Answer(None)),
                Err(Unsolved) => return Ok(Tried::Unsolved),
            };
        let total = moves + u128::from(radius);
        if query.limits.max_moves != u64::MAX && total > query.limits.max_moves.into() {
            return Ok(Tried::Answer(None));
        }
        let is_clear = match ground {
            Ground::Sparse(sparse) if !wants_route => {
                let obstacles = sparse.obstacles().size_hint().0 as u128;
                (obstacles == 0 || moves > obstacles.max(SHORT) || moves >= budget.into())
                    && self.plane.is_clear(
                        piece,
                        shape,
                        crossing,
                        sparse,
                        Fuel(A_LITTLE.max(64 * obstacles as u64)),
                    )
            }
            _ => false,
        };
        let is_open = |at| query.mover.is_open(Spot::Point(at));
        let across = match is_clear {
            true => Some(Vec::new()),
            false if moves < budget.into() => {
                self.plane.walk(piece, shape, crossing, is_open, wants_route)?
            }
            false => None,
        };
        let Some(across) = across else { return Ok(Tried::AtLeast(total)) };
        let distance = total.try_into().map_err(|_| {
            let message = format!("the distance, {total} moves, does not fit in 64 bits");
            Error::new(ErrorKind::Overflow, message)
        })?;
        let mut route: Vec<Spot> = across.into_iter().map(Spot::Point).collect();
        if let (&[first, .., last], 1..) = (&route[..], radius) {
            self.waves.iter_mut().try_for_each(|wave| wave.keep())?;
            let graph = self.nodes.graph(query);
            let [mut before, after] = [(0, first), (1, last)].map(|(side, spot)| {
                let nodes =
                    graph.find(spot).into_iter().flat_map(|node| self.waves[side].trace(node));
                nodes.skip(1).map(|node| graph.spot(node)).collect::<Vec<_>>()
            });
            before.reverse();
            route = [before, route, after].concat();
        }
        Ok(Tried::Answer(Some(Found { distance, route })))
    }

    /// A* from one side.
    fn aim(
        &mut self,
        query: &Query<'_>,
        side: Side,
        wants_route: bool,
    ) -> Result<Option<Found<Spot>>> {
        let (Terrain { shape, ends, .. }, max_moves) = (terrain(query), query.limits.max_moves);
        let hull = self.piece.get().and_then(|steps| steps.bounds()).expect("the plan has seen it");
        let point = |&cell: &Point3| shape.axial(cell);
        let (root, targets) = (
            point(&ends[side as usize][0]),
            Vec::from_iter(ends[side.other() as usize].iter().map(point)),
        );
        let bound = |cell: Point3| {
            let here = point(&cell);
            let estimate = |&end: &Point3| {
                if side == Side::Ahead {
                    hull.estimate(here, end)
                } else {
                    hull.estimate(end, here)
                }
            };
            let (moves, target) =
                targets.iter().filter_map(|end| Some((estimate(end)?, *end))).min()?;
            // Among equals, cells near the target and near the straight line to it come first.
            let [whole, left, done] =
                [target - root, target - here, here - root].map(|by| shape.square(by).sqrt());
            let aside = ((left + done - whole).max(0.0) * left.min(done)).sqrt();
            Some((u64::try_from(moves).ok()?, Some((16.0 * (left + aside)) as i64)))
        };
        let turned = Query {
            occupies: query.occupies && side == Side::Ahead,
            limits: Limits { max_moves: u64::MAX, ..query.limits },
            ..*query
        };
        self.nodes.reset(&turned, None)?;
        let mut graph = self.nodes.graph(&turned);
        let mut one =
            |moves: Moves<'_>, costs: &mut Vec<u64>| costs.resize(moves.landings.len(), 1);
        let tariff = &mut Tariff { max_cost: Some(max_moves), ..Tariff::new(&mut one) };
        let terms = Terms {
            tariff,
            side,
            want: Want::Route,
            bound: Some(&bound),
            bound_breaks_ties: true,
            counts_moves: false,
            snaps_lengths: false,
            care: Care::Batches,
        };
        let Outcome::Done { goal: Some(end), total: distance, .. } =
            self.best.run(&mut graph, terms)?
        else {
            return Ok(None);
        };
        let mut route = Vec::from_iter(
            self.best.trace(end).take_while(|_| wants_route).map(|node| graph.spot(node)),
        );
        if side == Side::Ahead {
            route.reverse();
        }
        Ok(Some(Found { distance, route }))
    }
}

fn terrain<'a>(query: &Query<'a>) -> Terrain<'a> {
    query.terrain.expect("the plan has seen it")
}
