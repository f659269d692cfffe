//! The cheapest route from the starts to the goals.

use super::pockets::{Reachability, Relaxed};
use super::rides::join_rides;
use crate::board::Board;
use crate::engine::amount::Arithmetic;
use crate::engine::best_first::{BestFirst, Terms, Ties};
use crate::engine::cost::{self, Basis, CostModel, Moves};
use crate::engine::graph::Graph;
use crate::engine::guide::{self, Guide, Source};
use crate::engine::heuristic::Heuristic;
use crate::engine::job::{Job, on_graph};
use crate::engine::jps;
use crate::engine::leaps::Lengths;
use crate::engine::plan::{Engine, Goals, GraphKind, Plan, Question};
use crate::engine::query::{Direction, Found, Limits};
use crate::engine::routes::{Routes, Stops};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::MoveSet;

/// Under a limit on moves a node may be expanded many times, so the default budget is this.
const PARETO_BUDGET: u64 = 1 << 26;
/// So many cells are scanned for the least cost with no search first.
const SHORT_SCAN: u64 = 1 << 11;

type Cheapest<B, P> =
    Option<Found<<B as Board>::Cell, <P as CostModel<<B as Board>::Cell>>::Amount>>;

impl<'a, B: Board, M: MoveSet<B>> Job<'a, B, M> {
    /// Whether lengths are rounded, so that equally long routes tie. See [`cost::length`].
    pub fn rounds_lengths(&self) -> bool {
        self.profile.is_none_or(|piece| piece.leaps.lengths == Lengths::Mixed)
    }

    /// The cheapest route to a listed goal. The route is empty unless it is wanted.
    #[inline(never)]
    pub fn cheapest<P: CostModel<B::Cell>>(
        &mut self,
        costs: &P,
        max_cost: Option<P::Amount>,
        wants_route: bool,
    ) -> Result<Cheapest<B, P>> {
        if self.lacks_an_end() {
            return Ok(None);
        }
        let (board, ends, goals, limits) =
            (self.board, self.ends, self.listed_goals(), self.options.limits);
        let is_length = const { matches!(P::BASIS, Basis::Length) } && max_cost.is_none();
        let plan = self.plan(if is_length { Question::Length } else { Question::Costs }, goals);
        let found = match plan.engine {
            Engine::Hopeless => None,
            Engine::EqualMoves(length)
                if Self::MAY_BE_DATA && const { matches!(P::BASIS, Basis::Length) } =>
            {
                let found = match wants_route {
                    true => {
                        self.route()?.map(|route| Found { distance: route.len() as u64 - 1, route })
                    }
                    false => self.distance()?.map(Found::bare),
                };
                found.map(|it| Found { distance: it.distance as f64 * length, route: it.route })
            }
            Engine::JumpPoints(corners, grid)
                if Self::MAY_BE_DATA && const { matches!(P::BASIS, Basis::Length) } =>
            {
                let (points, cell) = (self.points.map(|ends| ends[0].flat()), self.chart());
                let mut graph = jps::JumpPoints::new(grid, corners, points)?;
                let (search, bfs) = (self.engines.best_first.get(), &mut self.engines.bfs);
                let mut reachability = Reachability::Graph(bfs, [&ends.starts[..], &ends.goals]);
                graph.start(search, limits)?;

                let has_ended = on_graph!(self, plan, None, |steps| reachability.run(
                    steps,
                    (limits, u64::MAX),
                    |_, turn| graph.run(search, turn)
                ))?;
                let found = if has_ended { graph.found(search, wants_route)? } else { None };
                found.map(|found| found.map(|at| cell(at.lifted())))
            }
            _ => {
                let mut guide = Guide::new(
                    board,
                    ends,
                    #[inline(always)]
                    |at, goal| costs.estimate(at, goal),
                    Source::Nowhere,
                );
                let (terms, test) =
                    (self.terms::<P>(&plan, max_cost, wants_route), ends.goal_test());
                let goals = (goals, &test.on(board));
                if guide.is_none() {
                    // A limit or a wall may keep the search far smaller than a scan for the least
                    // cost. So before a long scan, the search gets a small share of that time.
                    let (profile, points, mut early) = (self.profile, self.points, None);
                    let mut may_scan = |cells: u64| {
                        if cells > SHORT_SCAN {
                            let terms = Terms { limits: limits.capped(cells / 128), ..terms };
                            let found = self.best_route(
                                &plan,
                                (costs, &guide),
                                goals,
                                terms,
                                None,
                                wants_route,
                            );
                            let is_spent = |it: &Error| it.kind() == ErrorKind::BudgetSpent;
                            early = (!found.as_ref().is_err_and(is_spent)).then_some(found);
                        }
                        early.is_none() && cells <= limits.visits()
                    };
                    let source = guide::derive((board, costs), profile, points, &mut may_scan);
                    if let Some(found) = early {
                        return found;
                    }
                    guide = guide.with_source(source.unwrap_or(Source::Nowhere));
                }
                return self.best_route(&plan, (costs, &guide), goals, terms, None, wants_route);
            }
        };
        Ok(found.map(|it| Found { distance: P::Amount::from_float(it.distance), route: it.route }))
    }

    /// The cheapest route to a cell that passes a test.
    pub fn cheapest_where<P: CostModel<B::Cell>>(
        &mut self,
        costs: &P,
        max_cost: Option<P::Amount>,
        is_goal: &impl Fn(B::Cell) -> bool,
    ) -> Result<Cheapest<B, P>> {
        let plan = self.plan(Question::Costs, Goals::Tested);
        let guide = Guide::new(self.board, self.ends, |_, _| None, Source::Nowhere);
        let terms = self.terms::<P>(&plan, max_cost, true);
        self.best_route(&plan, (costs, &guide), (Goals::Tested, is_goal), terms, None, true)
    }

    /// The terms of a search with costs.
    pub(super) fn terms<P: CostModel<B::Cell>>(
        &self,
        plan: &Plan<'a>,
        max_cost: Option<P::Amount>,
        wants_routes: bool,
    ) -> Terms<P::Amount> {
        let limits = self.options.limits;
        let rides_in_steps = const { matches!(P::BASIS, Basis::Length) }
            && matches!(plan.graph, GraphKind::Board)
            && limits.max_moves == u64::MAX
            && self.profile.is_some_and(|it| it.is_exact && it.leaps.rides && !it.leaps.is_lame);
        let counts_moves = wants_routes && !rides_in_steps || limits.max_moves != u64::MAX;
        let ties = if counts_moves { Ties::FewestMoves } else { Ties::Any };
        let is_measured = self.board.engine_space().is_some_and(|space| space.is_measured);
        let has_equal_lengths = is_measured
            && self.profile.is_some_and(|piece| match piece.leaps.lengths {
                // Across a seam, a piece that does not tell its lengths is measured the short way round.
                Lengths::Equal => plan.has_leaps_as_data() || self.shape().wrap.is_none(),
                lengths => lengths == Lengths::Unit,
            });
        Terms { max_cost, rides_in_steps, has_equal_lengths, ..Terms::new(ties, limits) }
    }

    /// Best-first search to a goal. It finds no route if its `patience` runs out, or if the goals
    /// turn out to be shut in.
    #[inline]
    pub(super) fn best_route<
        P: CostModel<B::Cell>,
        U: Fn(B::Cell, B::Cell) -> Option<P::Amount>,
    >(
        &mut self,
        plan: &Plan<'a>,
        (costs, guide): (&P, &Guide<'_, B, U, P>),
        (goals, is_goal): (Goals, &impl Fn(B::Cell) -> bool),
        terms: Terms<P::Amount>,
        patience: Option<u64>,
        wants_route: bool,
    ) -> Result<Cheapest<B, P>> {
        let is_forward = terms.direction == Direction::Forward;
        let occupied = self.occupied(goals, is_goal).filter(|_| is_forward);
        let (sources, shape) = (self.ends.sources(terms.direction), self.shape());
        let has_reverse = self.piece.reversed(self.board).is_some() || plan.has_leaps_as_data();
        let (search, bfs) = (self.engines.best_first.get::<P::Amount>(), &mut self.engines.bfs);
        on_graph!(self, plan, occupied, |graph| {
            let reachability = match plan.relaxed {
                _ if has_reverse && goals == Goals::Listed && patience.is_none() => {
                    Reachability::Graph(bfs, [sources, &self.ends.goals])
                }
                Some((kernels, grid)) => Reachability::Relaxed(Relaxed {
                    bitboards: &mut self.engines.bitboards,
                    board: (grid, shape),
                    kernels,
                    ends: self.points,
                }),
                None => Reachability::Unchecked,
            };
            let (effort, model) = ((terms, patience.unwrap_or(u64::MAX)), (costs, guide, is_goal));
            let has_ended = explore(graph, (search, reachability), sources, effort, model)?;
            if has_ended && search.has_overflowed()? {
                return Err(cost::overflow());
            }
            let Some(mut goal) = search.goal.filter(|_| has_ended) else { return Ok(None) };
            guide.check(search, graph)?;
            let (distance, mut route) =
                (P::Amount::round(search.entries[goal as usize].total), Vec::new());
            if wants_route {
                if const { matches!(P::BASIS, Basis::Length) } && terms.rides_in_steps {
                    let is_best = |cell, cost| cost <= distance && is_goal(cell);
                    goal = join_rides(
                        graph,
                        (search, &mut bfs[0]),
                        costs,
                        terms.direction,
                        sources,
                        &is_best,
                    )?
                    .unwrap_or(goal);
                }
                route = search.route(graph, goal)?;
            }
            if !is_forward {
                route.reverse();
            }
            Ok(Some(Found { distance, route }))
        })
    }

    /// All the shortest routes.
    #[inline(never)]
    pub fn shortest_routes(&mut self) -> Result<Stops<B::Cell>> {
        // With the distance known, a bound leaves out much that no shortest route passes.
        let Some(distance) = self.distance()? else { return Ok(Stops::default()) };
        self.graphs.memory.clear();
        let source = self.bound();
        let limits = Limits { max_moves: distance, ..self.options.limits };
        self.all_routes(
            &Moves,
            source,
            Terms { max_cost: Some(distance), ..Terms::new(Ties::All, limits) },
        )
    }

    /// All the cheapest routes.
    #[inline(never)]
    pub fn cheapest_routes<P: CostModel<B::Cell>>(
        &mut self,
        costs: &P,
        max_cost: Option<P::Amount>,
    ) -> Result<Stops<B::Cell>> {
        if self.lacks_an_end()
            || matches!(self.plan(Question::Costs, self.listed_goals()).engine, Engine::Hopeless)
        {
            return Ok(Stops::default());
        }
        let limits = Limits { max_moves: u64::MAX, ..self.options.limits };
        let stops = self.all_routes(
            costs,
            Source::Nowhere,
            Terms { max_cost, ..Terms::new(Ties::All, limits) },
        )?;
        if stops.routes.most_moves() <= self.options.limits.max_moves {
            return Ok(stops);
        }
        self.graphs.memory.clear();
        if self.distance()?.is_none() {
            return Ok(Stops::default());
        }
        let message = "a cheapest route is longer than the limit on moves, and routes cannot be \
                       counted or listed under both; lift the limit";
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// The routes are listed in the order of the piece's moves, so the graph is always the board's.
    fn all_routes<P: CostModel<B::Cell>>(
        &mut self,
        costs: &P,
        source: Source<'_>,
        terms: Terms<P::Amount>,
    ) -> Result<Stops<B::Cell>> {
        let (board, ends, goals, test) =
            (self.board, self.ends, self.listed_goals(), self.ends.goal_test());
        let (is_goal, guide) =
            (|cell| test.passes(cell), Guide::<_, _, P>::new(board, ends, |_, _| None, source));
        let has_reverse = self.piece.reversed(board).is_some();
        let is_watched =
            has_reverse && goals == Goals::Listed && const { !matches!(P::BASIS, Basis::Moves) };

        let occupied = self.occupied(goals, &is_goal);
        let (search, bfs) = (self.engines.best_first.get::<P::Amount>(), &mut self.engines.bfs);
        let reachability = if is_watched {
            Reachability::Graph(bfs, [&ends.starts, &ends.goals])
        } else {
            Reachability::Unchecked
        };
        let graph = &mut self.graphs.board(occupied);
        match explore(
            graph,
            (search, reachability),
            &ends.starts,
            (terms, u64::MAX),
            (costs, &guide, &is_goal),
        )? {
            true if search.has_overflowed()? => Err(cost::overflow()),
            true if search.goal.is_some() => {
                Routes::of_search(graph, search, costs, &ends.starts, &is_goal)
            }
            _ => Ok(Stops::default()),
        }
    }
}

/// Runs a best-first search from some sources to its end. It returns false as soon as it knows that
/// there is no route, or has expanded as many nodes as it has `patience` for.
#[inline]
fn explore<G: Graph, P: CostModel<G::Cell>>(
    graph: &mut G,
    (search, mut reachability): (&mut BestFirst<P::Amount>, Reachability<'_, G::Cell>),
    sources: &[G::Cell],
    (mut terms, patience): (Terms<P::Amount>, u64),
    (costs, heuristic, is_goal): (
        &P,
        &impl Heuristic<G::Cell, P::Amount>,
        &impl Fn(G::Cell) -> bool,
    ),
) -> Result<bool> {
    loop {
        search.start(graph, sources, terms, (heuristic, is_goal))?;
        let run =
            |graph: &mut G, patience| search.run(graph, costs, (heuristic, is_goal), patience);
        if !reachability.run(graph, (terms.limits, patience), run)? {
            return Ok(false);
        } else if !must_run_again::<_, P>(search, &mut terms) {
            return Ok(true);
        }
    }
}

/// Whether a search must run again with no keys. If so, it changes the terms. That is so if a label
/// was too large, or if the limit on moves binds and a dearer way to a node may be the better one.
pub(super) fn must_run_again<C, P: CostModel<C>>(
    search: &BestFirst<P::Amount>,
    terms: &mut Terms<P::Amount>,
) -> bool {
    let binds = search.left_out.for_moves && P::BASIS != Basis::Moves && terms.ties != Ties::Pareto;
    if binds {
        terms.ties = Ties::Pareto;
        terms.limits.budget.get_or_insert(PARETO_BUDGET);
    }
    terms.has_keys &= !(binds || search.left_out.for_keys);
    binds || search.left_out.for_keys
}
