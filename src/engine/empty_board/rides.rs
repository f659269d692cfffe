//! A rider's route of up to three moves on a sparse board, whose lines are too long to walk.
//!
//! Two rides in different directions cover an offset in at most one way, so such a route can be
//! computed, and checked against the list of obstacles. Of two rides along one line, and of three,
//! only some are tried. A route that is found is a shortest one once all shorter ones are ruled out.

use itertools::{Itertools, iproduct};

use super::Vector;
use super::solver::{A_LITTLE, Fuel, Result, Unsolved};
use crate::board::{Board, Shape, Sparse};
use crate::engine::query::{Found, Limits};
use crate::piece::{Leap, UNLIMITED};
use crate::point::Point3;

/// Where the length of a ride cannot be computed, those up to this are tried.
const PROBES: i128 = 16;

#[derive(Clone, Copy)]
struct Ride<'a> {
    from: Vector,
    leap: &'a Leap<Point3>,
    times: i128,
}

impl Ride<'_> {
    fn after(self, times: i128) -> Vector {
        self.from.plus(times, self.leap.offset.into())
    }
}

pub(crate) struct Rides<'a> {
    shape: Shape,
    sparse: &'a Sparse,
    leaps: &'a [Leap<Point3>],
    fuel: Fuel,
    max_moves: u64,
    /// If not, the first free route will do.
    wants_route: bool,
    /// The rides being tried, and the straightest free route so far, after its length.
    way: Vec<Ride<'a>>,
    best: Option<(f64, Vec<Point3>)>,
}

impl<'a> Rides<'a> {
    /// The board must have a size, and no seam.
    pub fn new(
        shape: Shape,
        sparse: &'a Sparse,
        leaps: &'a [Leap<Point3>],
        limits: Limits,
        wants_route: bool,
    ) -> Self {
        let (fuel, max_moves) =
            (Fuel(limits.hashed().clamp(A_LITTLE, 16 * A_LITTLE)), limits.max_moves);
        Self { shape, sparse, leaps, fuel, max_moves, wants_route, way: Vec::new(), best: None }
    }

    /// A shortest route within the limit on moves. No goal may be a start.
    pub fn route(mut self, ends: [&[Point3]; 2]) -> Result<Option<Found<Point3>>> {
        let (shape, max_moves) = (self.shape, self.max_moves);
        let [starts, goals] = ends.map(|ends| ends.iter().map(move |&at| shape.axial(at).into()));
        for moves in 1..=max_moves.min(3) {
            let mut pairs = iproduct!(starts.clone(), goals.clone());
            let tried = pairs.clone().try_for_each(|(from, to)| self.extend(from, to, moves));
            if let Some((_, route)) = self.best {
                return Ok(Some(Found { distance: moves, route }));
            }
            tried?;
            if moves == 2 && pairs.any(|(from, to)| self.may_hide(to.plus(-1, from))) {
                return Err(Unsolved);
            }
        }
        if max_moves < 3 { Ok(None) } else { Err(Unsolved) }
    }

    /// Whether two rides along one line may cover an offset in a way that is not tried. Those of a
    /// rook cannot, as one ride would do.
    fn may_hide(&self, gap: Vector) -> bool {
        let along = || self.leaps.iter().filter(|leap| is_parallel(gap, leap.offset.into()));
        let is_like_a_rook = along().all(|leap| leap.range == UNLIMITED && leap.via.is_empty())
            && along().map(|leap| leap.offset.reach()).all_equal();
        !is_like_a_rook && along().any(|leap| i128::from(leap.range) > PROBES)
    }

    /// Tries the ways to end the route in exactly so many moves.
    fn extend(&mut self, from: Vector, goal: Vector, moves: u64) -> Result<()> {
        if moves == 0 {
            return if from == goal { self.weigh() } else { Ok(()) };
        }
        for leap in self.leaps {
            if self.best.is_some() && !self.wants_route {
                break;
            } else if moves > 1 && !self.is_open(from.plus(1, leap.offset.into())) {
                self.fuel.burn(1)?;
                continue;
            }
            for times in self.lengths(leap, goal.plus(-1, from), moves)? {
                let ride = Ride { from, leap, times };
                if self.cell(ride.after(times)).is_some() {
                    self.way.push(ride);
                    self.extend(ride.after(times), goal, moves - 1)?;
                    self.way.pop();
                }
            }
        }
        Ok(())
    }

    /// The repeats of a leap that are worth a try, as the first of some moves that cover an offset.
    fn lengths(&mut self, leap: &Leap<Point3>, gap: Vector, moves: u64) -> Result<Vec<i128>> {
        let (step, mut lengths) = (Vector::from(leap.offset), Vec::new());
        self.fuel.burn(if moves == 1 { 1 } else { self.leaps.len() })?;
        if moves == 1 {
            lengths.extend(ratios(gap, step));
        } else {
            let others = self.leaps.iter().map(|other| Vector::from(other.offset));
            lengths.extend(others.clone().flat_map(|it| ratios(gap.cross(it), step.cross(it))));
            lengths.extend((1..=PROBES).filter(|_| moves > 2 || is_parallel(gap, step)));
            if is_parallel(gap, step) {
                // Along one line it may also be a whole ride, or leave a short one.
                let rests = iproduct!(others.filter(|&it| is_parallel(it, step)), 1..=PROBES);
                lengths.extend(rests.flat_map(|(it, times)| ratios(gap.plus(-times, it), step)));
                lengths.extend((leap.range != UNLIMITED).then_some(i128::from(leap.range)));
            }
        }
        lengths
            .retain(|&times| times > 0 && (leap.range == UNLIMITED || times <= leap.range.into()));
        lengths.sort_unstable();
        lengths.dedup();
        Ok(lengths)
    }

    /// Keeps the route being tried if it is the straightest yet, and free.
    fn weigh(&mut self) -> Result<()> {
        let length = |it: &Ride<'_>| it.times as f64 * self.shape.square(it.leap.offset).sqrt();
        let length: f64 = self.way.iter().map(length).sum();
        if self.best.as_ref().is_some_and(|(best, _)| *best <= length) {
            return Ok(());
        }
        for index in 0..self.way.len() {
            // The goal may be an obstacle.
            let (ride, is_last) = (self.way[index], index + 1 == self.way.len());
            if !self.is_free(ride, ride.times - i128::from(is_last))? {
                return Ok(());
            }
        }
        let stops = self.way.iter().map(|ride| ride.after(ride.times));
        let cells = [self.way[0].from].into_iter().chain(stops).filter_map(|at| self.cell(at));
        self.best = Some((length, cells.collect()));
        Ok(())
    }

    /// Whether a ride's legs are open, and so many of its first cells.
    fn is_free(&mut self, ride: Ride<'_>, cells: i128) -> Result<bool> {
        let (shape, sparse, step) = (self.shape, self.sparse, Vector::from(ride.leap.offset));
        let obstacles = sparse.obstacles().size_hint().0;
        let is_in_the_way = |obstacle| {
            let gap = Vector::from(shape.axial(shape.off_sheet(obstacle))).plus(-1, ride.from);
            is_parallel(gap, step) && ratios(gap, step).any(|times| (1..=cells).contains(&times))
        };
        let mut work = ride.leap.via.len();
        let is_free = ride.leap.via.iter().all(|&leg| self.is_open(ride.from.plus(1, leg.into())))
            && if cells <= obstacles as i128 {
                (1..=cells).inspect(|_| work += 1).all(|times| self.is_open(ride.after(times)))
            } else {
                // A line between two cells of the board stays on it.
                !sparse.obstacles().inspect(|_| work += 1).any(is_in_the_way)
            };
        self.fuel.burn(work)?;
        Ok(is_free)
    }

    fn is_open(&self, at: Vector) -> bool {
        self.cell(at).is_some_and(|at| self.sparse.is_open(self.shape.on_sheet(at)))
    }

    /// The cell of the board at some axial coordinates.
    fn cell(&self, Vector { layer, row, col }: Vector) -> Option<Point3> {
        // No axial coordinate on a board is greater, and this one converts with no overflow.
        let narrow = |it: i128| {
            (it.unsigned_abs() <= (Sparse::MAX_COORDINATE / 2 * 3).into()).then_some(it as i64)
        };
        let at = self.shape.unrolled(Point3::new(narrow(layer)?, narrow(row)?, narrow(col)?));
        self.shape.contains(at).then_some(at)
    }
}

fn is_parallel(a: Vector, b: Vector) -> bool {
    a.cross(b) == Vector::default()
}

/// The quotient along each axis where it is whole.
fn ratios(a: Vector, b: Vector) -> impl Iterator<Item = i128> {
    let axes = [(a.layer, b.layer), (a.row, b.row), (a.col, b.col)].into_iter();
    axes.filter(|&(a, b)| b != 0 && a % b == 0).map(|(a, b)| a / b)
}
