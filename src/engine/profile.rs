//! What the engines need of one piece, each part worked out when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::bitboard::Kernels;
use super::empty_board::Hull;
use super::heuristic::{Bound, Norm};
use super::leaps::{Leaps, is_modest};
use super::query::Direction;
use super::routes::Tracer;
use crate::board::Shape;
use crate::piece::{Leap, UNLIMITED};
use crate::point::Point3;

/// A rider with more landings than this is bounded no better than one of unlimited range.
const MAX_LANDINGS: u64 = 1 << 14;

/// With more starts and more goals than this, their pairs are too many to test one by one.
const FEW_ENDS: usize = 256;

#[derive(Debug)]
pub(super) struct Profile {
    pub leaps: Leaps,
    /// Whether the leaps are exactly the moves. If a filter or a state forbids some, they still
    /// bound a route, but do not make one.
    pub is_exact: bool,
    hull: OnceLock<Option<Hull>>,
    landings: OnceLock<Option<Norm>>,
    directions: OnceLock<Norm>,
    kernels: OnceLock<Option<Kernels>>,
    tracers: OnceLock<Option<[Arc<Tracer>; 2]>>,
}

impl Profile {
    pub fn new(leaps: Leaps, is_exact: bool) -> Self {
        let (hull, landings, directions, kernels, tracers) = Default::default();
        Self { leaps, is_exact, hull, landings, directions, kernels, tracers }
    }

    /// The hull of the piece's landings; `None` if they are too many or flat in three dimensions.
    pub fn hull(&self) -> Option<&Hull> {
        let hull = || {
            let leaps = &self.leaps.all;
            let landings: u64 = leaps.iter().map(|leap| u64::from(leap.range)).sum();
            let length = |leap: &Leap<Point3>| leap.offset.reach() * u64::from(leap.range);
            let is_whole = landings <= MAX_LANDINGS.max(leaps.len() as u64)
                && leaps.iter().map(length).all(is_modest);
            Hull::new(self.leaps.shape, leaps, is_whole)
        };
        self.hull.get_or_init(hull).as_ref()
    }

    /// The hull, if it holds every landing, as the solver for the empty board needs.
    pub fn whole_hull(&self) -> Option<&Hull> {
        self.hull().filter(|hull| hull.is_whole)
    }

    /// Whether every goal is off the piece's lattice or behind it, whatever the obstacles.
    pub fn is_hopeless(&self, shape: Shape, [starts, goals]: [&[Point3]; 2]) -> bool {
        let Some(hull) = self.hull().filter(|hull| !hull.admits_all) else { return false };
        let admits = |&from: &Point3| {
            goals.iter().any(|&to| hull.admits(shape.axial(from), shape.axial(to)))
        };
        shape.wrap.is_none()
            && starts.len().min(goals.len()) <= FEW_ENDS
            && !starts.iter().any(admits)
    }

    /// A bound on the moves to some goals; `None` for a rider with no limit.
    pub fn move_bound<'a>(&'a self, shape: Shape, goals: &'a [Point3]) -> Option<Bound<'a>> {
        let norm = self.landings.get_or_init(|| {
            let landings = self.leaps.all.iter().map(|it| (it.offset * it.range.into(), 1.0));
            let is_limited = self.leaps.all.iter().all(|leap| leap.range != UNLIMITED);
            is_limited.then(|| Norm::new(shape.hex, landings))
        });
        Bound::new(shape, goals, Some(norm.as_ref()?), self.leaps.alternates)
    }

    /// The norm that bounds the length of a route.
    pub fn directions(&self) -> &Norm {
        let Leaps { shape, all, .. } = &self.leaps;
        let directions = all.iter().map(|leap| (leap.offset, shape.square(leap.offset).sqrt()));
        self.directions.get_or_init(|| Norm::new(shape.hex, directions))
    }

    /// The piece on bitboards, if it fits them.
    pub fn kernels(&self) -> Option<&Kernels> {
        self.kernels.get_or_init(|| Kernels::new(&self.leaps)).as_ref()
    }

    /// What traces a route back through the layers of a search in each direction.
    pub fn tracers(&self) -> Option<&[Arc<Tracer>; 2]> {
        let tracer = |direction| Tracer::new(&self.leaps, direction).map(Arc::new);
        let both = || Some([tracer(Direction::Forward)?, tracer(Direction::Backward)?]);
        self.tracers.get_or_init(both).as_ref()
    }
}
