//! The algorithms. [`plan`] picks one for each job, and [`Engines`] runs it.
//!
//! They know a cell only as a [`Spot`], so a user's crate need not compile them for its own types.
//!
//! Words that they share:
//! - A *side* is the search from the starts or that from the goals, and its *roots* are those ends.
//! - A *node* is a cell's number. A *mesh* numbers a grid so that a leap is one addition.
//! - To *leave* a node is to try its moves. A best-first search leaves the lowest *rank* first.
//! - A *flood* is a breadth-first search, a layer at a time.
//! - A length *by the ruler* is Euclidean, and not a count of moves.
//! - A piece's *hull* is the convex hull of one move's landings. Its faces are *walls*, and a
//!   wall's *pace* is the most that a move advances towards it, which bounds a distance.

mod aimed;
pub(crate) mod amount;
pub(crate) mod best;
mod buffer;
mod cells;
mod far;
mod floods;
pub(crate) mod graph;
mod jumps;
mod meet;
mod pairs;
pub(crate) mod plan;
mod plane;
mod priced;
pub(crate) mod record;
pub(crate) mod regions;
pub(crate) mod routes;
mod slack;
mod steps;
mod tariff;
mod tiles;
mod tolls;

use std::mem::ManuallyDrop;

use fearless_simd::Level;

use self::aimed::Aimed;
use self::best::Best;
use self::cells::Wave;
pub(crate) use self::floods::Distances;
use self::graph::marks::Node;
use self::graph::{Mover, Nodes};
use self::jumps::Jumps;
use self::plan::Engine;
use self::plane::Plane;
use self::slack::Slack;
use self::steps::Known;
pub(crate) use self::tariff::{Moves, Tariff};
use self::tiles::Tiles;
use self::tolls::Tolls;
pub(crate) use self::tolls::fetch;
use crate::board::{Ground, Shape};
use crate::piece::Leap;
use crate::point::Point3;

/// What is known of one piece, and the memory of every engine.
pub(crate) struct Engines {
    piece: Known,
    /// The engine that holds the floods under way.
    flooding: Engine,
    plane: Plane,
    slack: Slack,
    tiles: Tiles,
    nodes: Nodes,
    waves: [Wave; 2],
    aimed: Aimed,
    best: Best,
    jumps: Jumps,
    tolls: Tolls,
}

/// Engines that are made on first use. Only the library makes and drops them, as the code for that
/// is long.
#[derive(Default)]
pub(crate) struct LazyEngines(ManuallyDrop<Option<Box<Engines>>>);

impl LazyEngines {
    #[inline(never)]
    pub fn get(&mut self) -> &mut Engines {
        self.0.get_or_insert_with(|| Engines::new(Level::new()))
    }

    #[cfg(test)]
    pub fn with_level(level: Level) -> Self {
        Self(ManuallyDrop::new(Some(Engines::new(level))))
    }
}

impl Drop for LazyEngines {
    #[inline(never)]
    fn drop(&mut self) {
        *self.0 = None;
    }
}

impl Engines {
    fn new(level: Level) -> Box<Self> {
        let (piece, plane, nodes, waves, best, tolls) = Default::default();
        Box::new(Self {
            piece,
            flooding: Engine::Nodes,
            plane,
            slack: Slack::new(level),
            tiles: Tiles::new(level),
            nodes,
            waves,
            aimed: Aimed::default(),
            best,
            jumps: Jumps::new(level),
            tolls,
        })
    }
}

#[cfg(test)]
impl Engines {
    pub fn plan(&mut self, query: &Query<'_>, need: plan::Need) -> Engine {
        plan::choose(query, self.piece.steps(query), need)
    }

    /// Whether the last search by levels of slack found a route.
    pub fn has_levelled(&self) -> bool {
        self.slack.levels.has_arrived()
    }

    /// Whether the last wave from the starts went on along corridors.
    pub fn has_followed_corridors(&self) -> bool {
        self.waves[0].corridors.is_in_use()
    }
}

/// The end from which a search grows: the starts, along the moves, or the goals, against them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Ahead,
    Behind,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ahead, Self::Behind];

    pub fn other(self) -> Self {
        if self == Self::Ahead { Self::Behind } else { Self::Ahead }
    }

    /// A leap as this side takes it, on a board with no mirrored seam.
    fn turn(self, leap: &Leap<Point3>) -> Leap<Point3> {
        let &Leap { offset, ref via, range } = leap;
        match self {
            Self::Ahead => leap.clone(),
            Self::Behind => {
                Leap { offset: -offset, via: via.iter().map(|&leg| leg - offset).collect(), range }
            }
        }
    }
}

/// How far a search may go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Longer routes do not count. `u64::MAX` is no limit.
    pub max_moves: u64,
    /// Visiting more cells than this is an error. `None` is the default, which limits only memory.
    pub budget: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::NONE
    }
}

impl Limits {
    pub const NONE: Self = Self { max_moves: u64::MAX, budget: None };

    /// The cells that a search may visit.
    #[inline]
    pub fn visits(self) -> u64 {
        self.budget.unwrap_or(u64::MAX)
    }

    /// The cells that it may hash. The default keeps a search of points under a gigabyte.
    #[inline]
    pub fn hashed(self) -> u64 {
        self.budget.unwrap_or(10_000_000)
    }

    /// The same limits, with a budget of at most so many cells.
    fn capped(self, cells: u64) -> Self {
        Self { budget: Some(self.hashed().min(cells)), ..self }
    }
}

/// A cell, without its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    /// Its place on the query's terrain.
    Point(Point3),
    /// The number that the query's [`Mover`] gave it.
    Node(Node),
}

/// A board as data, with the starts and the goals on it.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub shape: Shape,
    pub ground: Ground<'a>,
    pub ends: [&'a [Point3]; 2],
}

/// How a goal is told from other cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// It is one of the query's ends.
    Listed,
    /// It passes the test of the query's [`Mover`].
    Test,
}

/// A question about routes from any of some starts to any of some goals.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub mover: &'a dyn Mover,
    pub terrain: Option<Terrain<'a>>,
    pub is_dense: bool,
    /// The number of starts.
    pub starts: usize,
    /// The number of listed goals. Each is open, a start, or occupied.
    pub goals: usize,
    pub goal: Goal,
    /// Whether a move may land on a goal that is blocked, and there may be one.
    pub occupies: bool,
    pub limits: Limits,
}

impl Query<'_> {
    /// The number of ends that a side grows from.
    fn roots(&self, side: Side) -> usize {
        if side == Side::Ahead { self.starts } else { self.goals }
    }

    /// Whether there is surely no start or no goal.
    #[inline]
    fn lacks_an_end(&self) -> bool {
        self.starts == 0 || (self.goals == 0 && self.goal == Goal::Listed)
    }
}

/// The answer to a [`Query`] that has a route.
#[derive(Debug)]
pub(crate) struct Found<C> {
    pub distance: u64,
    /// It may be empty unless it was asked for.
    pub route: Vec<C>,
}

impl<C> Found<C> {
    #[inline]
    fn bare(distance: u64) -> Self {
        Self { distance, route: Vec::new() }
    }

    fn map<D>(self, cell: impl FnMut(C) -> D) -> Found<D> {
        Found { distance: self.distance, route: self.route.into_iter().map(cell).collect() }
    }
}

/// A test for being one of some cells, which is quick for a few and for many.
#[inline]
pub(crate) fn member_of<C: Copy + Eq + std::hash::Hash>(cells: &[C]) -> impl Fn(C) -> bool {
    let many: Option<rustc_hash::FxHashSet<C>> =
        (cells.len() > 16).then(|| cells.iter().copied().collect());
    move |cell| many.as_ref().map_or_else(|| cells.contains(&cell), |many| many.contains(&cell))
}

/// The places of the set bits, the lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        place
    })
}
