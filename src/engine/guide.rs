//! The heuristic of one job: the user's, or else one that follows from the piece and the costs.

use std::fmt::Debug;
use std::marker::PhantomData;

use itertools::iproduct;

use super::amount::Arithmetic;
use super::best_first::BestFirst;
use super::cost::{Basis, CostModel};
use super::graph::{Graph, Node};
use super::heuristic::{Bound, Estimate, Heuristic, Measure, nearness};
use super::profile::Profile;
use super::query::Endpoints;
use crate::board::{Board, Ground, Layout};
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// With more goals than this, the user's heuristic would cost more than it saves.
pub(super) const MAX_ESTIMATED_GOALS: usize = 256;
/// The most cells whose costs are read to find the least.
const MAX_SCAN: u64 = 1 << 26;

pub(super) struct Guide<'a, B: Board, U, P> {
    board: &'a B,
    ends: &'a Endpoints<B::Cell>,
    /// The user's estimate from a cell to a goal.
    user: U,
    source: Source<'a>,
    /// The common case, which is compiled into the search: one goal.
    only: Option<B::Cell>,
    /// Whether A* tries the shortest of equally good steps first, which keeps a king's route straight.
    pub prefers_short_steps: bool,
    costs: PhantomData<P>,
}

/// Where the estimates come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Nowhere,
    User,
    /// A least cost for each move, or for each unit of length. It holds only within a `radius` of
    /// the goals, so that is as far as the bound grows.
    Bound {
        bound: Bound<'a>,
        least: f64,
        radius: f64,
    },
    /// The solver for the empty board.
    Solver(&'a dyn Fn(Point3) -> Estimate<u64>),
}

impl<'a> Source<'a> {
    /// The source for costs that a bound measures directly.
    #[inline]
    pub fn of(bound: Option<Bound<'a>>) -> Self {
        bound.map_or(Self::Nowhere, |bound| Self::Bound {
            bound,
            least: 1.0,
            radius: f64::INFINITY,
        })
    }
}

impl<'a, B: Board, K: Arithmetic, U, P> Guide<'a, B, U, P>
where
    U: Fn(B::Cell, B::Cell) -> Option<K>,
    P: CostModel<B::Cell, Amount = K>,
{
    /// The user's heuristic if there is one that is worth using, and else that of a `source`.
    #[inline(always)]
    pub fn new(board: &'a B, ends: &'a Endpoints<B::Cell>, user: U, source: Source<'a>) -> Self {
        let Endpoints { starts, goals, .. } = ends;
        let pair = starts.first().zip(goals.first()).filter(|_| goals.len() <= MAX_ESTIMATED_GOALS);
        let has_users = pair.is_some_and(|(&start, &goal)| user(start, goal).is_some());
        let only = pair.filter(|_| goals.len() == 1).map(|(_, &goal)| goal);
        let source = if has_users { Source::User } else { source };
        Self { board, ends, user, source, only, prefers_short_steps: false, costs: PhantomData }
    }

    #[inline]
    pub fn with_source(self, source: Source<'a>) -> Self {
        Self { source, ..self }
    }

    /// Checks the user's heuristic along the route that a search has found.
    #[inline]
    pub fn check<G: Graph<Cell = B::Cell>>(&self, search: &BestFirst<K>, graph: &G) -> Result<()> {
        let (Source::User, Some(goal)) = (self.source, search.goal) else { return Ok(()) };
        let whole = K::round(search.entries[goal as usize].total);
        for entry in search.trace(goal) {
            let cell = graph.cell(entry.node);
            let estimate = self.users(cell);
            let (so_far, sum) = (K::round(entry.total), K::priority(entry.total, estimate));
            // An estimate in floats may be too high by a rounding error.
            let margin = whole.to_float() * (1.0 + 1e-6);
            let is_close = |sum: K| !K::IS_INTEGER && (margin.is_nan() || sum.to_float() <= margin);
            if !sum.is_some_and(|sum| sum <= whole || is_close(sum)) {
                return Err(too_high(&cell, [&estimate, &so_far, &whole]));
            }
        }
        Ok(())
    }

    /// The user's least estimate over the goals.
    #[inline]
    fn users(&self, at: B::Cell) -> K {
        let mut least = self.users_to(at, self.ends.goals[0]);
        for &goal in &self.ends.goals[1..] {
            let other = self.users_to(at, goal);
            least = if other < least { other } else { least };
        }
        least
    }

    #[inline(always)]
    fn users_to(&self, at: B::Cell, goal: B::Cell) -> K {
        let goal = self.ends.restate.map_or(goal, |restate| restate(goal, at));
        (self.user)(at, goal).filter(|it| it.is_valid()).unwrap_or(K::nothing())
    }

    /// What a bound measures, for these costs.
    const MEASURE: Measure = match P::BASIS {
        Basis::Moves | Basis::Landing => Measure::Moves,
        _ => Measure::Length,
    };

    /// The cost that follows from what a bound has measured.
    #[inline(always)]
    fn scaled(measured: Estimate<u64>, bound: &Bound<'_>, least: f64, radius: f64) -> Estimate<K> {
        let size = match Self::MEASURE {
            _ if P::BASIS == Basis::Moves => return whole(measured),
            Measure::Moves => measured.cost as i64 as f64,
            Measure::Length => bound.to_length(measured.cost),
        };
        Estimate { cost: K::from_float(least * if size < radius { size } else { radius }), gap: 0 }
    }

    #[inline(never)]
    fn any_estimate(&self, at: B::Cell) -> Estimate<K> {
        let point = self.board.engine_point(at);
        match &self.source {
            Source::Nowhere => Estimate::nothing(),
            Source::User => {
                let cost = self.users(at);
                Estimate { cost, gap: cost.to_float() as u32 }
            }
            Source::Bound { bound, least, radius } => {
                Self::scaled(bound.nearest(point, Self::MEASURE), bound, *least, *radius)
            }
            Source::Solver(estimate) => whole(estimate(point)),
        }
    }
}

#[inline(always)]
fn whole<K: Arithmetic>(Estimate { cost, gap }: Estimate<u64>) -> Estimate<K> {
    Estimate { cost: K::from_moves(cost), gap }
}

impl<B: Board, K: Arithmetic, U, P> Heuristic<B::Cell, K> for Guide<'_, B, U, P>
where
    U: Fn(B::Cell, B::Cell) -> Option<K>,
    P: CostModel<B::Cell, Amount = K>,
{
    #[inline(always)]
    fn is_none(&self) -> bool {
        matches!(self.source, Source::Nowhere)
    }

    #[inline(always)]
    fn estimate(&self, _: Node, at: B::Cell) -> Estimate<K> {
        let (Some(goal), board) = (self.only, self.board) else { return self.any_estimate(at) };
        let ends = [board.engine_point(at), board.engine_point(goal)];
        match (&self.source, board.engine_space()) {
            (Source::User, space) if self.ends.restate.is_none() => {
                let cost = (self.user)(at, goal).filter(|it| it.is_valid()).unwrap_or(K::nothing());
                match space {
                    Some(space) => Estimate { cost, gap: nearness(&space.shape, ends) },
                    None => Estimate { cost, gap: cost.to_float() as u32 },
                }
            }
            (Source::Bound { bound, least, radius }, Some(space)) if P::BASIS != Basis::Move => {
                let measured = bound.between(&space.shape, ends, Self::MEASURE);
                Self::scaled(measured, bound, *least, *radius)
            }
            _ => self.any_estimate(at),
        }
    }

    #[inline(always)]
    fn estimate_after(&self, node: Node, ends: [B::Cell; 2], square: Option<f64>) -> Estimate<K> {
        let mut estimate = self.estimate(node, ends[1]);
        if self.prefers_short_steps {
            let (a, b) = (self.board.engine_point(ends[0]), self.board.engine_point(ends[1]));
            let axes = u32::from(a.layer != b.layer)
                + u32::from(a.row != b.row)
                + u32::from(a.col != b.col);
            let square = square.map_or(axes, |square| (square as u32).min(3));
            estimate.gap = square << 30 | estimate.gap >> 2;
        }
        estimate
    }

    /// A king's step changes as many coordinates as its squared length, and those are quicker to count.
    /// That fails across a mirrored seam, and on a board whose cells have no coordinates.
    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        self.prefers_short_steps
            && self.board.engine_space().is_none_or(|it| it.shape.is_mirrored())
    }
}

#[cold]
fn too_high(cell: &dyn Debug, [estimate, so_far, whole]: [&dyn Debug; 3]) -> Error {
    let message = format!(
        "the heuristic estimates {estimate:?} from {cell:?}, but a route gets there for {so_far:?} \
         and to a goal for {whole:?} in all; an estimate must never be too high"
    );
    Error::new(ErrorKind::InvalidCost, message)
}

/// The bound that follows from some costs, if there is one and it is worth finding. The search is
/// from the first of some points to the second. `may_scan` says whether to read so many cells.
#[inline(never)]
pub(super) fn derive<'a, B: Board, P: CostModel<B::Cell>>(
    (board, costs): (&B, &P),
    profile: Option<&'a Profile>,
    [starts, goals]: [&'a [Point3]; 2],
    may_scan: &mut dyn FnMut(u64) -> bool,
) -> Option<Source<'a>> {
    let space = board.engine_space()?;
    if const { B::ENGINE_STATES > 0 && !matches!(P::BASIS, Basis::Length) } {
        // A cost may depend on the state, so no scan can find the least.
        return None;
    }
    let (bound, radius, reach) = match P::BASIS {
        Basis::Landing => {
            let (profile, bound) = (profile?, profile?.move_bound(space.shape, goals)?);
            let reach = profile.leaps.unrolled.as_ref().map(|_| profile.leaps.reach.reach())?;
            (bound, bound.moves(*starts.first()?).cost as f64, reach)
        }
        Basis::Length | Basis::LandingAndLength if space.is_measured => {
            let bound = Bound::new(space.shape, goals, profile.map(Profile::directions), false)?;
            (bound, bound.length(*starts.first()?), 1 + u64::from(space.shape.hex.is_some()))
        }
        _ => return None,
    };
    if const { matches!(P::BASIS, Basis::Length) } {
        return Some(Source::of(Some(bound)));
    }
    let half = (radius as u64 + 1).saturating_mul(reach).try_into().ok()?;
    let least = least_cost(board, costs, goals, half, may_scan)?;
    // Past this, a float may round a product up.
    (least * radius < 1e15).then_some(Source::Bound { bound, least, radius })
}

/// The least cost of landing in a box that reaches `half` past the goals each way. It is `None` if
/// the box has too many cells, or if most of them cost far more, so that the bound would not guide.
#[inline]
fn least_cost<B: Board, P: CostModel<B::Cell>>(
    board: &B,
    costs: &P,
    goals: &[Point3],
    half: i64,
    may_scan: &mut dyn FnMut(u64) -> bool,
) -> Option<f64> {
    const SAMPLES: u64 = 15;
    let Layout { shape, ground, .. } = board.engine_layout()?;
    let span = |axis: fn(Point3) -> i64| {
        let first = goals.iter().map(|&goal| axis(goal)).min()?.saturating_sub(half);
        let end =
            goals.iter().map(|&goal| axis(goal)).max()?.saturating_add(half).saturating_add(1);
        Some(match shape.size.map(axis) {
            Some(side)
                if shape.is_mirrored() || shape.wrap.is_some() && (first < 0 || end > side) =>
            {
                0..side
            }
            Some(side) => first.max(0)..end.min(side),
            None => first..end,
        })
    };
    let layers = if shape.is_layered() { span(|at| at.layer)? } else { 0..1 };
    let spans = [layers, span(|at| at.row)?, span(|at| at.col)?];
    let sides = spans.clone().map(|span| span.end.abs_diff(span.start));
    let cells = sides.into_iter().try_fold(1u64, u64::checked_mul).filter(|&it| it <= MAX_SCAN)?;
    let cell = |at| board.engine_layout().map(|layout| (layout.chart.cell)(at));
    let cost = |at: B::Cell| costs.cost(at, at, 1.0).to_float();
    let open_cost = |at| cell(at).filter(|&cell| board.is_open(cell)).map_or(f64::INFINITY, cost);

    let (mut lowest, mut sum, mut count) = (f64::INFINITY, 0.0, 0.0);
    for sample in 0..SAMPLES {
        let along = |axis: usize, stride: u64| {
            spans[axis].start + (sides[axis] * (sample * stride % SAMPLES) / SAMPLES) as i64
        };
        let cost = open_cost(Point3::new(along(0, 7), along(1, 1), along(2, 4)));
        if cost < f64::INFINITY {
            (lowest, sum, count) = (lowest.min(cost), sum + cost, count + 1.0);
        }
    }
    // Without lengths, Dijkstra's algorithm takes far less time a node than A* does.
    let spread = if P::USES_LENGTH { 6.0 } else { 2.5 };
    if !(lowest > 0.0 && sum <= spread * lowest * count && may_scan(cells)) {
        return None;
    }
    // A goal may be occupied, and is paid for all the same.
    let mut least = goals.iter().filter_map(|&goal| cell(goal)).map(cost).fold(lowest, f64::min);
    let [layers, rows, cols] = spans;
    for (layer, row) in iproduct!(layers, rows) {
        let mut visit = |col| {
            let cost = cell(Point3::new(layer, row, col)).map_or(f64::INFINITY, cost);
            least = if cost < least { cost } else { least };
        };
        if let Ground::Grid(grid) = ground {
            grid.for_each_open(shape.on_sheet(Point3::new(layer, row, 0)).row, cols.clone(), visit);
        } else {
            let is_open =
                |&col: &i64| cell(Point3::new(layer, row, col)).is_some_and(|at| board.is_open(at));
            cols.clone().filter(is_open).for_each(&mut visit);
        }
    }
    Some(least).filter(|&least| least > 0.0)
}
