//! Questions with costs.

use super::amount::{Arithmetic, Totals};
use super::best::{Aim, Care, Outcome, Terms, Want};
use super::floods::Distances;
use super::graph::{Cell, Graph};
use super::plan::{self, Engine, Need};
use super::routes::Routes;
use super::steps::{Ruler, Steps};
use super::{Engines, Goal, Query, Side, Terrain};
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// With more goals than this, a bound for each costs more than it saves.
const FEW_GOALS: usize = 16;

/// Appends the costs of some moves to a list, given their origins, their landings and perhaps their
/// lengths.
pub(crate) type Pricer<'a, C, K> = dyn FnMut(&[C], &[C], &[f64], &mut Vec<K>) + 'a;

/// A pricer from the cost of one move, given its origin, its landing and its length.
#[inline]
pub(crate) fn pricer<C: Copy, K>(
    mut cost: impl FnMut(C, C, f64) -> K,
) -> impl FnMut(&[C], &[C], &[f64], &mut Vec<K>) {
    move |origins, landings, lengths, out| {
        let length = |index: usize| lengths.get(index).copied().unwrap_or(0.0);
        out.extend(
            origins
                .iter()
                .zip(landings)
                .enumerate()
                .map(|(index, (&from, &to))| cost(from, to, length(index))),
        );
    }
}

/// What moves cost.
pub(crate) struct Tariff<'a, C, K> {
    pub costs: &'a mut Pricer<'a, C, K>,
    /// Whether it depends on the landing alone.
    pub is_by_cell: bool,
    pub uses_length: bool,
    /// The least cost of a move, or of a unit of its length, if that is worth the time of a search
    /// of so many cells.
    pub least: Option<&'a dyn Fn(u64) -> Option<f64>>,
    /// Whether every move costs just its length.
    pub is_length: bool,
    pub max_cost: Option<K>,
}

impl<'a, C: Cell, K: Arithmetic> Tariff<'a, C, K> {
    /// A tariff of which nothing is known.
    pub fn new(costs: &'a mut Pricer<'a, C, K>) -> Self {
        Self {
            costs,
            is_by_cell: false,
            uses_length: false,
            least: None,
            is_length: false,
            max_cost: None,
        }
    }

    /// Replaces `out` with the costs of some moves, which are valid but may be walls.
    #[inline]
    pub(super) fn price(
        &mut self,
        [origins, landings]: [&[C]; 2],
        lengths: &[f64],
        out: &mut Vec<K>,
    ) -> Result<()> {
        out.clear();
        (self.costs)(origins, landings, lengths, out);
        match out.iter().position(|cost| !cost.is_valid()) {
            Some(at) => Err(self.invalid(
                [origins[at], landings[at]],
                lengths.get(at).copied().unwrap_or(0.0),
                out[at],
            )),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn allows(&self, total: K) -> bool {
        self.max_cost.is_none_or(|most| total <= most)
    }

    fn describe(&self, [from, to]: [C; 2], cost: K) -> String {
        match self.is_by_cell {
            true => format!("the cell {to:?} costs {cost:?}"),
            false => format!("the move from {from:?} to {to:?} costs {cost:?}"),
        }
    }

    #[cold]
    fn invalid(&self, ends @ [from, to]: [C; 2], length: f64, cost: K) -> Error {
        if self.uses_length && length.is_nan() {
            let message = format!(
                "the move from {from:?} to {to:?} has no known length; use a `Piece`, implement \
                 `Board::as_flat`, or give lengths through `with_move_costs`"
            );
            return Error::new(ErrorKind::Unsupported, message);
        }
        let message = format!("{}; a cost must be zero or more", self.describe(ends, cost));
        Error::new(ErrorKind::InvalidCost, message)
    }

    #[cold]
    pub(super) fn uncountable(&self, ends: [C; 2], cost: K) -> Error {
        let reason = match cost > K::nothing() {
            true => {
                "sums of fractions and of huge floats are rounded, so equal routes cannot be told"
            }
            false => "free moves can make endless routes",
        };
        let message = format!(
            "{}, but to count or list routes, costs must be whole and above zero: {reason}",
            self.describe(ends, cost)
        );
        Error::new(ErrorKind::InvalidCost, message)
    }
}

/// A lower bound on the cost from a cell to the goals, from the piece's leaps and the least cost.
fn bound<'a, C: Cell, K: Arithmetic>(
    query: &Query<'a, C>,
    steps: Option<&'a Steps>,
    tariff: &Tariff<'_, C, K>,
) -> Option<impl Fn(C) -> Option<(K, Option<i64>)> + use<'a, C, K>> {
    let Terrain { shape, chart, .. } = query.terrain.filter(|it| it.shape.wrap.is_none())?;
    // An occupied goal may cost less than any open cell.
    if !(1..=FEW_GOALS).contains(&query.goals.len()) || (query.occupies && !tariff.is_length) {
        return None;
    }
    // With a bound, floats are added in another order, and a total at the limit might pass it.
    if tariff.max_cost.is_some() && K::from_float(0.5) > K::nothing() {
        return None;
    }
    let point = move |cell| shape.axial((chart.point)(cell));
    let goals: Vec<Point3> = query.goals.iter().map(|&goal| point(goal)).collect();
    let hull = if tariff.uses_length { None } else { Some(steps?.bounds()?) };
    let gauge = steps.map(Steps::gauge);
    let measure = move |by: Point3| match hull {
        Some(hull) => hull.at_least(by),
        // A hair less than the truth keeps rounding from changing the order of a route's cells.
        None => gauge.map_or_else(|| shape.square(by).sqrt(), |it| it.length(by)) * (1.0 - 1e-9),
    };
    let nearest =
        move |at: Point3| goals.iter().map(|&goal| measure(goal - at)).fold(f64::MAX, f64::min);
    let far = nearest(point(query.starts[0]));
    let is_limited = tariff.max_cost.is_some() || (query.limits.max_moves as f64) < far;
    let visits = if is_limited { 0 } else { query.limits.visits().min((2.0 * far * far) as u64) };
    let least = tariff.least?(visits).filter(|&least| least > 0.0 && least * far < 1e12)?;
    Some(move |cell| Some((K::from_float(least * nearest(point(cell))), None)))
}

impl<C: Cell> Engines<C> {
    /// The graph for a question about single moves, reset.
    pub(super) fn fresh_graph<'a>(&'a mut self, query: &'a Query<'a, C>) -> Result<Graph<'a, C>> {
        let steps = self.piece.steps(query);
        let frame = match plan::choose(query, steps, Need::Moves) {
            Engine::Mesh(frame) => Some(frame),
            _ => None,
        };
        self.nodes.reset(query, frame.zip(steps))?;
        Ok(self.nodes.graph(query))
    }

    /// Runs the best-first search, and leaves its labels in `self.best`.
    fn best_first<K: Arithmetic>(
        &mut self,
        query: &Query<'_, C>,
        tariff: &mut Tariff<'_, C, K>,
        side: Side,
        want: Want,
    ) -> Result<(Option<super::graph::marks::Node>, K, Totals<K>)> {
        let mut care = Care::Batches;
        loop {
            let mut graph = self.fresh_graph(query)?;
            if side == Side::Behind && !graph.find_reverse()? {
                return Err(super::floods::no_reverse());
            }
            let steps = query.terrain.and(self.piece.get());
            let is_aimed =
                K::IS_KEYED && care != Care::Ways && matches!(want, Want::Cost | Want::Route);
            let bound = is_aimed.then(|| bound(query, steps, tariff)).flatten();
            // Where equally long routes have equally many moves, there is no tie to break.
            let has_rivals = steps.is_none_or(|it| it.ruler == Ruler::Uneven);
            let has_ties = !tariff.is_length || has_rivals;
            let counts_moves = query.limits.max_moves != u64::MAX
                || has_ties && matches!(want, Want::Route | Want::Field);
            let bound = bound.as_ref().map(|bound| bound as _);
            let terms = Terms {
                tariff,
                side,
                want,
                bound,
                bound_breaks_ties: false,
                counts_moves,
                care,
                snaps_lengths: has_rivals,
            };
            let mut graph = self.nodes.graph(query);
            match self.best.run(&mut graph, terms)? {
                Outcome::Done { goal, total, totals } => return Ok((goal, total, totals)),
                Outcome::Needs(more) => care = more,
            }
        }
    }

    /// Whether there is surely no route. On an endless board only a search from both ends can show
    /// that a goal is walled in, and a walk to the nearest would never end.
    fn is_cut_off<K>(&mut self, query: &Query<'_, C>, tariff: &Tariff<'_, C, K>) -> bool {
        let is_listed = matches!(query.goal, Goal::Listed);
        query.lacks_an_end()
            || (is_listed
                && !query.is_dense
                && query.terrain.is_some()
                && tariff.max_cost.is_none())
                && matches!(self.meet(query, false), Ok(None))
    }

    /// The cheapest route and its cost. The route is empty unless it is wanted.
    pub fn cheapest<K: Arithmetic>(
        &mut self,
        query: &Query<'_, C>,
        tariff: &mut Tariff<'_, C, K>,
        wants_route: bool,
    ) -> Result<Option<(Vec<C>, K)>> {
        if self.is_cut_off(query, tariff) {
            return Ok(None);
        }
        let is_unlimited = query.limits.max_moves == u64::MAX && tariff.max_cost.is_none();
        if tariff.is_length && is_unlimited && self.fresh_graph(query)?.is_meshed() {
            let steps = self.piece.get().filter(|steps| steps.ruler != Ruler::Uneven);
            if let Some(aim) = steps.and_then(|steps| Aim::by_length(query, steps))
                && let Some(found) =
                    self.best.aimed.run(&mut self.nodes.graph(query), &aim, wants_route)?
            {
                return Ok(found.map(|(route, length)| (route, K::from_float(length))));
            }
        }
        let want = if wants_route { Want::Route } else { Want::Cost };
        let (Some(goal), total, _) = self.best_first(query, tariff, Side::Ahead, want)? else {
            return Ok(None);
        };
        let mut route = Vec::new();
        if wants_route {
            let graph = self.nodes.graph(query);
            route.extend(self.best.trace(goal).map(|node| graph.cell(node)));
            route.reverse();
        }
        Ok(Some((route, total)))
    }

    /// The cost from the starts to every cell, or from every cell to the goals, and the greatest.
    pub fn costs<K: Arithmetic>(
        &mut self,
        query: &Query<'_, C>,
        tariff: &mut Tariff<'_, C, K>,
        side: Side,
    ) -> Result<(Distances<C>, Totals<K>, K)> {
        let (_, greatest, totals) = self.best_first(query, tariff, side, Want::Field)?;
        let mut graph = self.nodes.graph(query);
        let record = self.best.record(&graph)?;
        Ok((Distances::Nodes(record, graph.take_names()), totals, greatest))
    }

    /// All the cheapest routes.
    pub fn cheapest_routes<K: Arithmetic>(
        &mut self,
        query: &Query<'_, C>,
        tariff: &mut Tariff<'_, C, K>,
    ) -> Result<Routes<C>> {
        if self.is_cut_off(query, tariff) {
            return Ok(Routes::default());
        }
        let max_moves = query.limits.max_moves;
        let query =
            &Query { limits: super::Limits { max_moves: u64::MAX, ..query.limits }, ..*query };
        let (Some(_), _, totals) = self.best_first(query, tariff, Side::Ahead, Want::Routes)?
        else {
            return Ok(Routes::default());
        };
        let (best, mut graph) = (&self.best, self.nodes.graph(query));
        let mut order =
            best.order.iter().rev().map(|&node| (node, totals.total(best.labels.get(node))));
        let wants_squares = tariff.uses_length;
        let mut costs = Vec::new();
        let mut after = |total: K, [from, to]: [C; 2], square: f64| {
            tariff.price([&[from], &[to]], &[f64::sqrt(square)], &mut costs)?;
            Ok(total.plus(costs[0]))
        };
        let routes = Routes::new(&mut graph, &mut order, wants_squares, &mut after)?;
        if routes.most_moves() > max_moves {
            if self
                .meet(
                    &Query { limits: super::Limits { max_moves, ..query.limits }, ..*query },
                    false,
                )?
                .is_none()
            {
                return Ok(Routes::default());
            }
            let message = "a cheapest route is longer than the limit on moves, and routes cannot be \
                           counted or listed under both; lift the limit";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(routes)
    }
}
