//! The fewest moves between the ends of a query, on whichever engine the plan names.

use super::aimed::Aim;
use super::far::A_LITTLE;
use super::graph::Reverse;
use super::plan::{self, Engine, Need};
use super::plane::{Crossing, Fuel, Plane, Rides, Unsolved};
use super::slack::SlackQuery;
use super::steps::{Ruler, Steps};
use super::tiles::PairQuery;
use super::{Engines, Found, Goal, Limits, Query, Side, Spot, Terrain, cells, member_of};
use crate::board::{Board, Grid, Ground, Shape};
use crate::error::{ErrorKind, Result};
use crate::point::Point3;

/// Ends this many moves apart, or fewer, are flooded sooner than guided.
const NEAR: u64 = 12;
/// So is a grid with so few cells.
const SMALL: usize = 1024;
/// With more ends than this, the empty board's route is not worth having on a grid.
const FEW_ENDS: usize = 256;

/// What the empty board's route tells of a grid's.
enum Direct {
    Answer(Option<Found<Point3>>),
    /// It is not free, and bounds the distance.
    Bound(Crossing),
    Nothing,
}

impl Engines {
    /// The distance between the ends, and perhaps a route.
    pub fn meet(&mut self, query: &Query<'_>, wants_route: bool) -> Result<Option<Found<Spot>>> {
        self.pair(query, if wants_route { Need::Route } else { Need::Distance })
    }

    pub(super) fn pair(&mut self, query: &Query<'_>, need: Need) -> Result<Option<Found<Spot>>> {
        if query.lacks_an_end() {
            return Ok(None);
        }
        let (wants_route, steps) = (need == Need::Route, self.piece.steps(query));
        let engine = plan::choose(query, steps, need);
        if let Some(Terrain { ends: [starts, goals], .. }) = query.terrain
            && let is_goal = member_of(goals)
            && let Some(&start) = starts.iter().find(|&&start| is_goal(start))
        {
            let route = Vec::from_iter(wants_route.then_some(Spot::Point(start)));
            return Ok(Some(Found { distance: 0, route }));
        }
        let (Some(Terrain { shape, ground, ends }), Some(steps), Goal::Listed) =
            (query.terrain, steps, query.goal)
        else {
            return match (engine, query.terrain) {
                (Engine::Tiles, Some(terrain)) => self.flood_to(query, terrain, need),
                _ => self.search(query, engine, wants_route),
            };
        };
        let grid = match (ground, engine) {
            (Ground::Grid(grid), _) => grid,
            (_, Engine::Far) => return self.far(query, wants_route),
            _ if is_hopeless(steps, shape, ends) => return Ok(None),
            (Ground::Sparse(sparse), Engine::Rides) => {
                let found = |route: Vec<Point3>| Found { distance: route.len() as u64 - 1, route };
                let fuel = Fuel(query.limits.hashed().clamp(A_LITTLE, 16 * A_LITTLE));
                return match Rides::new(shape, sparse, &steps.leaps, fuel, wants_route)
                    .route(ends, query.limits.max_moves)
                {
                    Ok(route) => Ok(route.map(|route| found(route).map(Spot::Point))),
                    Err(Unsolved) => self.search(query, engine, wants_route),
                };
            }
            _ => return self.search(query, engine, wants_route),
        };
        // A user's board may let an end through that its grid does not have.
        ends.iter().copied().flatten().try_for_each(|&at| grid.check(shape.on_sheet(at)))?;
        if let (Engine::Tiny, Some((_, Some(tiny)))) = (engine, steps.kernels()) {
            return Ok(tiny
                .distance(grid, ends)
                .filter(|&moves| moves <= query.limits.max_moves)
                .map(Found::bare));
        }
        let bound =
            match direct(&mut self.plane, steps, (shape, grid), ends, query.limits, wants_route)? {
                Direct::Answer(found) => return Ok(found.map(|found| found.map(Spot::Point))),
                Direct::Bound(crossing) => steps.bounds().map(|hull| (hull, crossing)),
                Direct::Nothing => None,
            };
        if let Some((hull, crossing)) = bound
            && plan::is_worth_levelling((shape, grid), steps, crossing, need)
            && let Some(found) = self.slack.meet(SlackQuery {
                board: (shape, grid),
                piece: (steps, hull),
                ends,
                at_least: crossing.moves as u64,
                limits: query.limits,
                wants_route,
            })
        {
            return Ok(found.map(|found| found.map(Spot::Point)));
        }
        if let Some((kernels, _)) = steps.kernels() {
            let pair = PairQuery { grid, shape, kernels, ends, limits: query.limits, wants_route };
            let answer = match bound {
                _ if engine == Engine::Tiles => Some(self.tiles.meet(pair, bound)?),
                Some(bound) if plan::is_worth_unrolling(shape, grid, steps, need) => {
                    self.tiles.meet_unrolled(pair, bound, steps.reach)
                }
                _ => None,
            };
            if let Some(found) = answer {
                return Ok(found.map(|found| found.map(|at| Spot::Point(at.lifted()))));
            }
        }
        if let (Engine::Mesh(frame), [&[start], &[goal]]) = (engine, ends)
            && (bound.is_some() || steps.is_filtered && grid.rows() * grid.cols() > SMALL)
            && plan::is_worth_aiming(shape, steps, need)
            && let Some(aim) = Aim::new(shape, frame, steps, [start, goal])
            && aim.at_least() > NEAR
        {
            self.nodes.reset(query, Some((frame, steps)))?;
            if let Some(found) = self.aimed.meet(&mut self.nodes.graph(query), &aim, wants_route)? {
                return Ok(found);
            }
        }
        self.search(query, engine, wants_route)
    }

    /// Whether every goal is off the piece's lattice or behind it, whatever the obstacles.
    pub fn is_hopeless(&mut self, query: &Query<'_>) -> bool {
        let (Some(Terrain { shape, ends, .. }), Some(steps)) =
            (query.terrain, self.piece.steps(query))
        else {
            return false;
        };
        let solved = steps
            .bounds()
            .map(|hull| self.plane.cross((steps, hull), shape, ends, false, &mut Fuel(A_LITTLE)));
        is_hopeless(steps, shape, ends) || matches!(solved, Some(Ok(None)))
    }

    /// Floods to the nearest cell that passes a test, and then looks for a route to that one.
    fn flood_to(
        &mut self,
        query: &Query<'_>,
        terrain: Terrain<'_>,
        need: Need,
    ) -> Result<Option<Found<Spot>>> {
        self.begin_floods(query)?;
        self.plant(query, Side::Ahead)?;
        loop {
            let goal = self.layer().find(|&spot| query.mover.is_goal(spot));
            if let Some(Spot::Point(goal)) = goal {
                let terrain = Some(Terrain { ends: [terrain.ends[0], &[goal]], ..terrain });
                return self.pair(&Query { terrain, goals: 1, goal: Goal::Listed, ..*query }, need);
            } else if !self.grow(query, Side::Ahead)? {
                return Ok(None);
            }
        }
    }

    /// Breadth-first search on numbered cells.
    pub(super) fn search(
        &mut self,
        query: &Query<'_>,
        engine: Engine,
        wants_route: bool,
    ) -> Result<Option<Found<Spot>>> {
        let steps = query.terrain.and(self.piece.get());
        let mesh =
            if let Engine::Mesh(frame) = engine { steps.map(|steps| (frame, steps)) } else { None };
        // Only a mesh takes a king's steps in the order that keeps it straight.
        let ruler = steps.map(|it| {
            if it.ruler == Ruler::King && mesh.is_none() { Ruler::Uneven } else { it.ruler }
        });
        let mut run = |limits: Limits, presumes: bool| {
            let query = &Query { limits, ..*query };
            self.nodes.reset(query, mesh)?;
            let mut graph = self.nodes.graph(query);
            *graph.checks_law = presumes;
            let is_two_way = presumes || graph.has_reverse();
            cells::meet(&mut graph, &mut self.waves, is_two_way, wants_route.then_some(ruler))
        };
        if mesh.is_some() || query.goals == 0 || query.mover.reverse() != Reverse::Presumed {
            return run(query.limits, false);
        }
        // Reverse moves that are only presumed are the last resort, where the board seems endless.
        let modest = query.limits.capped(Limits::NONE.hashed());
        match run(modest, false) {
            Err(spent) if spent.kind() == ErrorKind::BudgetSpent => match run(query.limits, true) {
                Err(_) if modest.hashed() < query.limits.hashed() => run(query.limits, false),
                answer => answer,
            },
            answer => answer,
        }
    }
}

fn is_hopeless(steps: &Steps, shape: Shape, [starts, goals]: [&[Point3]; 2]) -> bool {
    let admits = |hull: &super::plane::Hull| {
        starts
            .iter()
            .any(|&from| goals.iter().any(|&to| hull.admits(shape.axial(from), shape.axial(to))))
    };
    shape.wrap.is_none()
        && starts.len().min(goals.len()) <= FEW_ENDS
        && steps.hull().is_some_and(|hull| !admits(hull))
}

/// Tries the empty board's shortest route on a grid.
fn direct(
    plane: &mut Plane,
    steps: &Steps,
    (shape, grid): (Shape, &Grid),
    ends @ [starts, goals]: [&[Point3]; 2],
    limits: Limits,
    wants_route: bool,
) -> Result<Direct> {
    // It is also the surest way to a route that looks straight.
    let is_for_looks = wants_route && steps.ruler != Ruler::Even;
    if !is_for_looks && grid.rows() * grid.cols() <= SMALL {
        return Ok(Direct::Nothing);
    }
    let Some(hull) =
        steps.bounds().filter(|_| !steps.is_filtered && starts.len() + goals.len() <= FEW_ENDS)
    else {
        return Ok(if is_hopeless(steps, shape, ends) {
            Direct::Answer(None)
        } else {
            Direct::Nothing
        });
    };
    let (start, goal) = (shape.axial(starts[0]), shape.axial(goals[0]));
    if !is_for_looks && hull.may_cover(start, goal, NEAR) && hull.admits(start, goal) {
        return Ok(Direct::Nothing);
    }
    let fuel = steps.fuel((grid.rows() * grid.cols()) as u64, wants_route);
    let crossing = match plane.cross((steps, hull), shape, ends, wants_route, &mut Fuel(fuel)) {
        Ok(Some(crossing)) if crossing.moves <= limits.max_moves.into() => crossing,
        Ok(_) => return Ok(Direct::Answer(None)),
        Err(_) => return Ok(Direct::Nothing),
    };
    let (distance, is_open) = (crossing.moves as u64, |at| grid.is_open(shape.on_sheet(at)));
    // No route on a grid is longer than it has cells.
    if distance >= limits.visits().min((grid.rows() * grid.cols()) as u64) {
        return Ok(Direct::Nothing);
    }
    Ok(match plane.walk((steps, hull), shape, crossing, is_open, wants_route)? {
        Some(route) => Direct::Answer(Some(Found { distance, route })),
        None => Direct::Bound(crossing),
    })
}
