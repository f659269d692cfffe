//! Questions with costs.

use super::amount::{Arithmetic, Totals};
use super::best::{Care, Outcome, Terms, Want};
use super::floods::Distances;
use super::graph::Graph;
use super::graph::marks::{Arrival, Arrivals, Node};
use super::jumps::Walk;
use super::plan::{self, Engine, Need};
use super::routes::{Routes, Stops};
use super::steps::{Ruler, Steps};
use super::tolls::Job;
use super::{Engines, Goal, Moves, Query, Side, Spot, Tariff, Terrain};
use crate::board::Ground;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// A route and its cost, if there is one.
type Cheapest<K> = Option<(Vec<Spot>, K)>;

/// With more goals than this, a bound for each costs more than it saves.
const FEW_GOALS: usize = 16;

/// A lower bound on the cost from a cell to the goals, from the piece's leaps and the least cost.
fn bound<'a, K: Arithmetic>(
    query: &Query<'a>,
    steps: Option<&'a Steps>,
    tariff: &Tariff<'_, K>,
) -> Option<impl Fn(Point3) -> Option<(K, Option<i64>)> + use<'a, K>> {
    let Terrain { shape, ends: [starts, goals], .. } =
        query.terrain.filter(|it| it.shape.wrap.is_none())?;
    // An occupied goal may cost less than any open cell.
    if !(1..=FEW_GOALS).contains(&query.goals) || (query.occupies && !tariff.is_length) {
        return None;
    }
    // With a bound, floats are added in another order, and a total at the limit might pass it.
    if tariff.max_cost.is_some() && K::from_float(0.5) > K::nothing() {
        return None;
    }
    let point = move |cell| shape.axial(cell);
    let goals: Vec<Point3> = goals.iter().map(|&goal| point(goal)).collect();
    let hull = if tariff.uses_length { None } else { Some(steps?.bounds()?) };
    let gauge = steps.map(Steps::gauge);
    let measure = move |by: Point3| match hull {
        Some(hull) => hull.at_least(by),
        // A hair less than the truth keeps rounding from changing the order of a route's cells.
        None => gauge.map_or_else(|| shape.square(by).sqrt(), |it| it.length(by)) * (1.0 - 1e-9),
    };
    let nearest =
        move |at: Point3| goals.iter().map(|&goal| measure(goal - at)).fold(f64::MAX, f64::min);
    let far = nearest(point(starts[0]));
    let is_limited = tariff.max_cost.is_some() || (query.limits.max_moves as f64) < far;
    let visits = if is_limited { 0 } else { query.limits.visits().min((2.0 * far * far) as u64) };
    let least = tariff.least?(visits).filter(|&least| least > 0.0 && least * far < 1e12)?;
    Some(move |cell| Some((K::from_float(least * nearest(point(cell))), None)))
}

impl Engines {
    /// The graph for a question about single moves, reset.
    pub(super) fn fresh_graph<'a>(&'a mut self, query: &'a Query<'a>) -> Result<Graph<'a>> {
        let steps = self.piece.steps(query);
        let frame = match plan::choose(query, steps, Need::Moves) {
            Engine::Mesh(frame) => Some(frame),
            _ => None,
        };
        self.nodes.reset(query, frame.zip(steps))?;
        Ok(self.nodes.graph(query))
    }

    /// Runs the search on tolls, if it takes the job and does not give up, and gives its total.
    fn pay_tolls<K: Arithmetic>(
        &mut self,
        query: &Query<'_>,
        tariff: &Tariff<'_, K>,
        side: Side,
        wants_route: bool,
    ) -> Result<Option<K>> {
        let Some((fetch, steps)) = tariff.tolls.zip(self.piece.steps(query)) else {
            return Ok(None);
        };
        let Engine::Tolls(frame) = plan::choose(query, Some(steps), Need::Tolls) else {
            return Ok(None);
        };
        let (exact, max_cost) = (K::EXACT, tariff.max_cost.map(K::to_float));
        let job = Job { fetch, side, wants_route, exact, max_cost };
        Ok(self.tolls.run(query, (frame, steps), job)?.map(|total| K::from_float(total.into())))
    }

    /// Runs the best-first search, and leaves its labels in `self.best`.
    fn best_first<K: Arithmetic>(
        &mut self,
        query: &Query<'_>,
        tariff: &mut Tariff<'_, K>,
        side: Side,
        want: Want,
    ) -> Result<(Option<Node>, K, Totals<K>)> {
        let mut care = Care::Batches;
        loop {
            let mut graph = self.fresh_graph(query)?;
            if side == Side::Behind && !graph.find_reverse()? {
                return Err(super::floods::no_reverse());
            }
            let steps = query.terrain.and(self.piece.get());
            let is_aimed = care != Care::Ways && matches!(want, Want::Cost | Want::Route);
            let bound = if K::IS_KEYED && is_aimed { bound(query, steps, tariff) } else { None };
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
    fn is_cut_off<K>(&mut self, query: &Query<'_>, tariff: &Tariff<'_, K>) -> bool {
        let is_listed = query.goal == Goal::Listed;
        query.lacks_an_end()
            || (is_listed
                && !query.is_dense
                && query.terrain.is_some()
                && tariff.max_cost.is_none())
                && matches!(self.meet(query, false), Ok(None))
    }

    /// The shortest route by the ruler and its length; `None` if that takes a best-first search.
    fn shortest_by_length(
        &mut self,
        query: &Query<'_>,
        wants_route: bool,
    ) -> Result<Option<Cheapest<f64>>> {
        let (Some(steps), Some(Terrain { shape, ground: Ground::Grid(grid), ends })) =
            (self.piece.steps(query), query.terrain)
        else {
            return Ok(None);
        };
        Ok(match plan::choose(query, Some(steps), Need::Length) {
            Engine::Jumps(corners) => {
                let job = Walk { grid, shape, corners, ends: ends.map(|ends| ends[0].flat()) };
                // Jumps may cross a cell twice, so only the search below can say that a budget is spent.
                self.jumps.route(job, query.limits.visits()).ok()
            }
            // Where all moves are equally long, the fewest will do.
            Engine::Mesh(_) if matches!(steps.ruler, Ruler::Unit | Ruler::Even) => {
                let length = shape.square(steps.leaps[0].offset).sqrt();
                let total = |moves| (0..moves).fold(0.0, |total, _| total + length);
                Some(self.meet(query, wants_route)?.map(|it| (it.route, total(it.distance))))
            }
            _ => None,
        })
    }

    /// The cheapest route and its cost. The route is empty unless it is wanted.
    #[inline(never)]
    pub fn cheapest<K: Arithmetic>(
        &mut self,
        query: &Query<'_>,
        tariff: &mut Tariff<'_, K>,
        wants_route: bool,
    ) -> Result<Cheapest<K>> {
        if self.is_cut_off(query, tariff) {
            return Ok(None);
        }
        if let Some(total) = self.pay_tolls(query, tariff, Side::Ahead, wants_route)? {
            return Ok(self.tolls.route(wants_route)?.map(|route| (route, total)));
        }
        let is_unlimited = query.limits.max_moves == u64::MAX && tariff.max_cost.is_none();
        if tariff.is_length
            && is_unlimited
            && let Some(found) = self.shortest_by_length(query, wants_route)?
        {
            return Ok(found.map(|(route, length)| (route, K::from_float(length))));
        }
        let want = if wants_route { Want::Route } else { Want::Cost };
        let (Some(goal), total, _) = self.best_first(query, tariff, Side::Ahead, want)? else {
            return Ok(None);
        };
        let mut route = Vec::new();
        if wants_route {
            let graph = self.nodes.graph(query);
            route.extend(self.best.trace(goal).map(|node| graph.spot(node)));
            route.reverse();
        }
        Ok(Some((route, total)))
    }

    /// The cost from the starts to every cell, or from every cell to the goals, and the greatest.
    pub fn costs<K: Arithmetic>(
        &mut self,
        query: &Query<'_>,
        tariff: &mut Tariff<'_, K>,
        side: Side,
    ) -> Result<(Distances, Totals<K>, K)> {
        if let Some(greatest) = self.pay_tolls(query, tariff, side, false)?
            && let Some(plot) = &mut self.tolls.plot
        {
            return Ok((Distances::Tolls(plot.take()?), Totals::default(), greatest));
        }
        let (_, greatest, totals) = self.best_first(query, tariff, side, Want::Field)?;
        let graph = self.nodes.graph(query);
        let record = self.best.record(&graph)?;
        Ok((Distances::Nodes(record, graph.frame().copied()), totals, greatest))
    }

    /// All the cheapest routes.
    pub fn cheapest_routes<K: Arithmetic>(
        &mut self,
        query: &Query<'_>,
        tariff: &mut Tariff<'_, K>,
    ) -> Result<Stops> {
        if self.is_cut_off(query, tariff) {
            return Ok(Stops::default());
        }
        let max_moves = query.limits.max_moves;
        let query =
            &Query { limits: super::Limits { max_moves: u64::MAX, ..query.limits }, ..*query };
        let (Some(_), _, totals) = self.best_first(query, tariff, Side::Ahead, Want::Routes)?
        else {
            return Ok(Stops::default());
        };
        let (best, mut graph) = (&mut self.best, self.nodes.graph(query));
        best.narrow(&mut graph);
        let mut order =
            best.order.iter().rev().map(|&node| (node, totals.total(best.labels.get(node))));
        let wants_squares = tariff.uses_length;
        let mut price = |graph: &Graph<'_>, node, landings: &mut Arrivals, costs: &mut Vec<K>| {
            let (frame, origins) = (graph.frame(), &[Arrival { node, from: 0 }]);
            let (landings, lengths) = landings.measure(wants_squares, f64::sqrt);
            tariff.price(
                graph,
                Moves { frame, side: Side::Ahead, origins, landings, lengths },
                costs,
            )
        };
        let (routes, stops) = Routes::new(&mut graph, &mut order, wants_squares, &mut price)?;
        if routes.most_moves() > max_moves {
            if self
                .meet(
                    &Query { limits: super::Limits { max_moves, ..query.limits }, ..*query },
                    false,
                )?
                .is_none()
            {
                return Ok(Stops::default());
            }
            let message = "a cheapest route is longer than the limit on moves, and routes cannot be \
                           counted or listed under both; lift the limit";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok((routes, stops))
    }
}
