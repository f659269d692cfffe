//! A leaper's route on a board too large for arrays.
//!
//! The empty board's shortest route is computed, and it is the answer if it is free.
//!
//! Otherwise a BFS runs a little way from both ends, to get past the obstacles near them. Every route
//! passes through both frontiers, so none is shorter than the two searches plus the empty board's
//! shortest route between those. If that route is free, it is the answer. If it is not, at any of a
//! few depths, A* takes over.

use super::crossing::Crossing;
use super::solver::{A_LITTLE, Fuel, Unsolved};
use super::{EmptyBoard, Hull, axes};
use crate::board::{Board, Shape, Sparse};
use crate::engine::heuristic::Estimate;
use crate::engine::leaps::Leaps;
use crate::engine::query::{Direction, Found, Limits};
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// The moves that the two searches make in all, try by try, and the cells that they may visit.
const RADII: [u64; 4] = [4, 12, 36, 108];
const MAX_NEARBY: u64 = 1 << 20;

/// A route up to this long is walked sooner than checked in bulk.
const SHORT: u128 = 4096;

/// With more goals than this, a bound for each costs A* more than it saves.
const FEW_ENDS: usize = 256;

/// The general searches, between the ends of one question.
pub(crate) trait Searches {
    /// Bidirectional BFS.
    fn meet(&mut self, limits: Limits) -> Result<Option<Found<Point3>>>;

    /// Where that has stopped in a direction.
    fn frontier(&mut self, direction: Direction) -> Vec<Point3>;

    /// The cells from one of those back to its source.
    fn trace(&mut self, direction: Direction, from: Point3) -> Result<Vec<Point3>>;

    fn a_star(
        &mut self,
        direction: Direction,
        limits: Limits,
        estimate: &dyn Fn(Point3) -> Estimate<u64>,
    ) -> Result<Option<Found<Point3>>>;
}

/// One question. No goal may be a start.
pub(crate) struct Far<'a> {
    pub piece: (&'a Leaps, &'a Hull),
    pub shape: Shape,
    pub sparse: &'a Sparse,
    pub ends: [&'a [Point3]; 2],
    pub limits: Limits,
    pub has_reverse: bool,
    pub wants_route: bool,
}

enum Tried {
    Answer(Option<Found<Point3>>),
    /// No route has fewer moves than this.
    AtLeast(u128),
    Unsolved,
}

impl Far<'_> {
    pub fn route(
        &self,
        solver: &mut EmptyBoard,
        searches: &mut dyn Searches,
    ) -> Result<Option<Found<Point3>>> {
        let Self { shape, ends, limits, .. } = *self;
        let capped = |cells: u64| limits.capped(cells.min(limits.hashed()));
        let volume = |size| {
            axes(size).into_iter().fold(16u64, |cells, side| cells.saturating_mul(side as u64))
        };
        let fuel = Fuel::worth(self.piece.0, shape.size.map_or(u64::MAX, volume), self.wants_route);
        let mut tried = self.cross(solver, ends, 0, fuel.0.min(A_LITTLE))?;
        // Long leaps take much work, and a search may find a near goal sooner.
        if let Tried::Unsolved = tried {
            match searches.meet(capped(A_LITTLE)) {
                Ok(found) => return Ok(found),
                Err(_) => tried = self.cross(solver, ends, 0, limits.hashed())?,
            }
        }
        let mut at_least = match tried {
            Tried::Answer(found) => return Ok(found),
            Tried::AtLeast(moves) => moves,
            Tried::Unsolved => return searches.meet(limits),
        };
        for radius in RADII.map(|radius| radius.min(limits.max_moves)) {
            match searches.meet(Limits { max_moves: radius, ..capped(MAX_NEARBY) }) {
                Ok(None) if radius < limits.max_moves => {}
                Ok(found) => return Ok(found),
                Err(_) => break,
            }
            let frontiers = Direction::BOTH.map(|direction| searches.frontier(direction));
            if frontiers.iter().any(Vec::is_empty) {
                return Ok(None);
            }
            match self.cross(solver, [&frontiers[0], &frontiers[1]], radius, A_LITTLE)? {
                Tried::Answer(Some(Found { distance, route })) if self.wants_route => {
                    let mut whole = searches.trace(Direction::Forward, route[0])?;
                    whole.reverse();
                    whole.extend(&route[1..]);
                    whole
                        .extend(&searches.trace(Direction::Backward, route[route.len() - 1])?[1..]);
                    return Ok(Some(Found { distance, route: whole }));
                }
                Tried::Answer(found) => return Ok(found),
                Tried::AtLeast(moves) => at_least = moves,
                Tried::Unsolved => break,
            }
        }
        if at_least >= limits.hashed().into() {
            return Err(Error::budget_spent(limits.hashed()));
        } else if shape.wrap.is_some() || ends[0].len().max(ends[1].len()) > FEW_ENDS {
            return searches.meet(limits);
        }
        // Either direction alone is exact. A pocket around one end costs little from there, but from
        // the other end only after every equally short route is ruled out; so they take turns.
        let is_two_way = self.has_reverse && ends[0].iter().all(|&start| self.is_open(start));
        let mut cells = (at_least as u64).saturating_mul(16).max(1 << 12);
        loop {
            let is_last = !is_two_way || cells >= limits.hashed() / 2;
            for direction in Direction::BOTH.into_iter().take(1 + usize::from(is_two_way)) {
                let share = if is_last { limits } else { capped(cells) };
                match searches.a_star(direction, share, &self.heuristic(direction)) {
                    Err(error) if error.kind() == ErrorKind::BudgetSpent && !is_last => {}
                    answer => return answer,
                }
            }
            cells = cells.saturating_mul(4);
        }
    }

    fn is_open(&self, at: Point3) -> bool {
        self.sparse.is_open(self.shape.on_sheet(at))
    }

    /// Tries the empty board's route between cells that are `radius` moves from the ends in all.
    fn cross(
        &self,
        solver: &mut EmptyBoard,
        ends: [&[Point3]; 2],
        radius: u64,
        fuel: u64,
    ) -> Result<Tried> {
        let Self { piece, shape, sparse, limits, wants_route, .. } = *self;
        let crossing @ Crossing { moves, .. } =
            match solver.cross(piece, shape, ends, wants_route, &mut Fuel(fuel)) {
                Ok(Some(crossing)) => crossing,
                Ok(None) => return Ok(Tried::Answer(None)),
                Err(Unsolved) => return Ok(Tried::Unsolved),
            };
        let (total, budget) = (moves + u128::from(radius), u128::from(limits.hashed()));
        if limits.max_moves != u64::MAX && total > limits.max_moves.into() {
            return Ok(Tried::Answer(None));
        }
        let obstacles = sparse.obstacles().size_hint().0 as u128;
        let is_clear = !wants_route
            && (obstacles == 0 || moves > obstacles.max(SHORT) || moves >= budget)
            && solver.is_clear(
                piece,
                shape,
                crossing,
                sparse,
                Fuel(A_LITTLE.max(64 * obstacles as u64)),
            );
        let route = match is_clear {
            true => Some(Vec::new()),
            false if moves < budget => {
                let is_open =
                    |at| shape.fold(shape.unrolled(at)).is_some_and(|at| self.is_open(at));
                solver.walk(piece, shape, crossing, is_open, wants_route)?
            }
            false => None,
        };
        let Some(route) = route else { return Ok(Tried::AtLeast(total)) };
        let distance = total.try_into().map_err(|_| {
            let message = format!("the distance, {total} moves, does not fit in 64 bits");
            Error::new(ErrorKind::Overflow, message)
        })?;
        Ok(Tried::Answer(Some(Found { distance, route })))
    }

    /// The heuristic for A* in a direction. It is nearly always the empty board's very distance.
    fn heuristic(&self, direction: Direction) -> impl Fn(Point3) -> Estimate<u64> {
        let (shape, hull) = (self.shape, self.piece.1);
        let targets = Vec::from_iter(
            self.ends[direction.opposite() as usize].iter().map(|&it| shape.axial(it)),
        );
        move |cell| {
            let here = shape.axial(cell);
            let estimate = |&end: &Point3| {
                let (from, to) =
                    if direction == Direction::Forward { (here, end) } else { (end, here) };
                Some((
                    u64::try_from(hull.estimate(from, to)?).ok()?,
                    (shape.square(to - from) as f32).to_bits(),
                ))
            };
            let (cost, gap) = targets.iter().filter_map(estimate).min().unwrap_or((u64::MAX, 0));
            Estimate { cost, gap }
        }
    }
}
