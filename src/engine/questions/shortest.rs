//! The fewest moves from the starts to the goals.

use super::pockets::Relaxed;
use crate::board::Board;
use crate::engine::best_first::{Terms, Ties};
use crate::engine::bfs::Bfs;
use crate::engine::bidirectional::Pair;
use crate::engine::cost::Moves;
use crate::engine::graph::{Erased, Graph, Node, NodeSet};
use crate::engine::guide::{Guide, Source};
use crate::engine::job::{Job, Occupied, on_graph};
use crate::engine::leaps::Lengths;
use crate::engine::plan::{self, Engine, Goals, Plan, Probe, Question};
use crate::engine::query::{Direction, Found, Limits};
use crate::engine::routes::straighten;
use crate::error::{Error, ErrorKind, Result, reserve};
use crate::piece::MoveSet;
use crate::point::Point3;

/// A route if there is one, and whether the graph's BFS found it and still holds its layers.
pub(super) type Outcome<C> = (Option<Found<C>>, bool);

impl<'a, B: Board, M: MoveSet<B>> Job<'a, B, M> {
    #[inline(never)]
    pub fn distance(&mut self) -> Result<Option<u64>> {
        if self.lacks_an_end() {
            return Ok(None);
        }
        let plan = self.plan(Question::Distance, self.listed_goals());
        Ok(self.shortest(&plan, false)?.0.map(|found| found.distance))
    }

    #[inline(never)]
    pub fn route(&mut self) -> Result<Option<Vec<B::Cell>>> {
        if self.lacks_an_end() {
            return Ok(None);
        }
        let (goals, test) = (self.listed_goals(), self.ends.goal_test());
        let (plan, lengths) = self.plan_route(goals);
        let outcome = self.shortest(&plan, true)?;
        self.straightened(outcome, (&plan, lengths), goals, &|cell| test.passes(cell))
    }

    /// A route to the nearest cell that passes a test.
    pub fn route_where(
        &mut self,
        is_goal: &impl Fn(B::Cell) -> bool,
    ) -> Result<Option<Vec<B::Cell>>> {
        let (plan, lengths) = self.plan_route(Goals::Tested);
        let (limits, shape) = (self.options.limits, self.shape());
        let outcome = match plan.engine {
            Engine::Bitboards(kernels, grid) if Self::MAY_BE_DATA => {
                let (tracer, cell) = (&self.tracers()[0], self.chart());
                let bitboards = &mut self.engines.bitboards;
                let is_goal = |at| is_goal(cell(at));
                let found = bitboards.nearest(
                    (grid, shape),
                    (kernels, tracer),
                    self.points[0],
                    limits,
                    is_goal,
                )?;
                (found.map(|found| found.map(cell)), false)
            }
            _ => {
                let (occupied, starts) = (self.occupied(Goals::Tested, is_goal), &self.ends.starts);
                let bfs = &mut self.engines.bfs;
                (
                    on_graph!(self, plan, occupied, |graph| nearest(
                        graph, bfs, starts, limits, is_goal, true
                    ))?,
                    true,
                )
            }
        };
        self.straightened(outcome, (&plan, lengths), Goals::Tested, is_goal)
    }

    #[inline]
    pub(super) fn lacks_an_end(&self) -> bool {
        self.ends.starts.is_empty() || self.ends.goals.is_empty()
    }

    #[inline]
    pub(super) fn occupied<'t>(
        &self,
        goals: Goals,
        is_goal: &'t impl Fn(B::Cell) -> bool,
    ) -> Occupied<'t, B::Cell> {
        self.is_occupied(goals).then_some(is_goal)
    }

    /// Turns an accelerator's points into cells.
    #[inline]
    pub(super) fn chart(&self) -> impl Fn(Point3) -> B::Cell + Copy + use<'a, B, M> {
        let board = self.board;
        move |at| (board.engine_layout().expect("an accelerator needs a layout").chart.cell)(at)
    }

    fn plan_route(&mut self, goals: Goals) -> (Plan<'a>, Lengths) {
        let facts = self.facts(Question::Route, goals);
        self.keep_straight(facts.lengths);
        (plan::choose(&facts), facts.lengths)
    }

    /// The answer for listed goals. If BFS spends the user's budget, A* may still get by on it.
    #[inline]
    fn shortest(&mut self, plan: &Plan<'a>, wants_route: bool) -> Result<Outcome<B::Cell>> {
        match self.follow(plan, wants_route) {
            Err(error) if plan.retries && error.kind() == ErrorKind::BudgetSpent => {
                self.graphs.memory.clear();
                let (bound, limits) = (self.bound(), self.options.limits);
                let patience = Some(u64::MAX);
                Ok((
                    self.a_star(plan, Direction::Forward, bound, limits, patience, wants_route)?,
                    false,
                ))
            }
            outcome => outcome,
        }
    }

    #[inline(never)]
    fn follow(&mut self, plan: &Plan<'a>, wants_route: bool) -> Result<Outcome<B::Cell>> {
        let (goals, test) = (self.listed_goals(), self.ends.goal_test());
        let is_goal = test.on(self.board);
        if let Some(&start) = self.ends.starts.iter().find(|&&start| is_goal(start)) {
            let route = Vec::from_iter(wants_route.then_some(start));
            return Ok((Some(Found { distance: 0, route }), false));
        }
        let (limits, shape, cell) = (self.options.limits, self.shape(), self.chart());
        if Self::MAY_BE_DATA
            && let Some(((hull, grid), piece)) = plan.direct.zip(self.profile)
            && let Some(found) = self.engines.empty_board.direct(
                (&piece.leaps, hull),
                (shape, grid),
                self.points,
                limits,
                wants_route,
            )?
        {
            return Ok((Some(found.map(cell)), false));
        }
        if let Some(Probe { patience, max_moves }) = plan.probe {
            let limits = Limits { max_moves: limits.max_moves.min(max_moves), ..limits };
            match self.a_star(
                plan,
                Direction::Forward,
                self.bound(),
                limits,
                Some(patience),
                wants_route,
            ) {
                Ok(None) if !self.engines.best_first.get::<u64>().is_exhausted() => {}
                Err(error) if error.kind() == ErrorKind::BudgetSpent => {}
                found => return Ok((found?, false)),
            }
            self.graphs.memory.clear();
        }
        if let (Some((kernels, grid)), Engine::Bfs) = (plan.relaxed, plan.engine) {
            let (bitboards, spent) =
                (&mut self.engines.bitboards, plan.probe.map_or(0, |it| it.patience));
            let mut relaxed =
                Relaxed { bitboards, board: (grid, shape), kernels, ends: self.points };
            if matches!(relaxed.may_have_route(limits, spent), Ok(false)) {
                return Ok((None, false));
            }
        }
        let occupied = self.occupied(goals, &is_goal);
        let ends = [&self.ends.starts[..], &self.ends.goals];
        if Self::MAY_BE_DATA
            && occupied.is_some()
            && matches!(plan.engine, Engine::Bidirectional | Engine::Bitboards(..))
        {
            // Leaps as data never land on an obstacle, so they miss a route of one move to it.
            let limits = Limits { max_moves: limits.max_moves.min(1), ..limits };
            let found = meet(
                &mut self.graphs.board(occupied),
                &mut self.engines.bfs,
                ends,
                false,
                limits,
                true,
            )?;
            if found.is_some() {
                return Ok((found, false));
            }
        }
        let found = match plan.engine {
            Engine::Word(kernel, grid) if Self::MAY_BE_DATA => kernel
                .distance(grid, self.points)
                .filter(|&it| it <= limits.max_moves)
                .map(Found::bare),
            Engine::Bitboards(kernels, grid) if Self::MAY_BE_DATA => {
                let (board, piece) =
                    ((grid, shape), (kernels, wants_route.then(|| self.tracers())));
                let (bound, bitboards) =
                    (plan.has_beam.then(|| self.bound()), &mut self.engines.bitboards);
                let found = match bound {
                    Some(Source::Bound { bound, .. }) => {
                        bitboards.meet_far(board, piece, (self.points, bound), limits)
                    }
                    _ => bitboards.meet(board, piece, self.points, limits),
                }?;
                found.map(|found| found.map(cell))
            }
            Engine::FarLeaps(..) | Engine::FarRides(_) if Self::MAY_BE_DATA => {
                return self.far(plan, occupied, wants_route);
            }
            Engine::BestFirst => {
                self.a_star(plan, Direction::Forward, self.bound(), limits, None, wants_route)?
            }
            Engine::Bfs | Engine::Bidirectional => {
                let (bfs, is_two_way) =
                    (&mut self.engines.bfs, matches!(plan.engine, Engine::Bidirectional));
                let found = on_graph!(self, plan, occupied, |graph| match goals {
                    Goals::Listed => meet(graph, bfs, ends, is_two_way, limits, wants_route),
                    _ => nearest(graph, bfs, ends[0], limits, &is_goal, wants_route),
                })?;
                return Ok((found, true));
            }
            Engine::Hopeless => None,
            engine => unreachable!("{engine:?} is never chosen for a pair"),
        };
        Ok((found, false))
    }

    /// The bound that follows from the piece's leaps.
    pub(super) fn bound(&self) -> Source<'a> {
        Source::of(self.profile.and_then(|piece| piece.move_bound(self.shape(), self.points[1])))
    }

    /// A* where every move costs 1, with the user's heuristic if there is one. If it runs out of
    /// `patience`, it finds no route.
    #[inline(never)]
    pub(super) fn a_star(
        &mut self,
        plan: &Plan<'a>,
        direction: Direction,
        source: Source<'_>,
        limits: Limits,
        patience: Option<u64>,
        wants_route: bool,
    ) -> Result<Option<Found<B::Cell>>> {
        let (board, piece, ends) = (self.board, self.piece, self.ends);
        let mut guide = Guide::new(
            board,
            ends,
            #[inline(always)]
            |at, goal| piece.estimate(at, goal),
            source,
        );
        let max_cost = Some(limits.max_moves.min(u64::MAX - 1));
        guide.prefers_short_steps = wants_route && self.has_king_steps;
        let terms = Terms { direction, max_cost, ..Terms::new(Ties::Any, limits) };
        let test = ends.target_test(direction);
        let is_goal = test.on(self.board);
        // The order of the moves is nothing to A*, which breaks its own ties.
        let sorts_by_length = std::mem::take(&mut self.graphs.sorts_by_length);
        let goals = self.listed_goals();
        let found = self.best_route(
            plan,
            (&Moves, &guide),
            (goals, &is_goal),
            terms,
            patience,
            wants_route,
        );
        self.graphs.sorts_by_length = sorts_by_length;
        found
    }

    /// The route that was found, or a straighter one if its moves differ in length.
    #[inline]
    fn straightened(
        &mut self,
        (found, has_layers): Outcome<B::Cell>,
        (plan, lengths): (&Plan<'a>, Lengths),
        goals: Goals,
        is_goal: &impl Fn(B::Cell) -> bool,
    ) -> Result<Option<Vec<B::Cell>>> {
        let Some(Found { distance, route }) = found else { return Ok(None) };
        if !(has_layers && lengths == Lengths::Mixed && distance > 1) {
            return Ok(Some(route));
        }
        let (occupied, starts) = (self.occupied(goals, is_goal), &self.ends.starts);
        let (search, bfs) = (self.engines.best_first.get(), &self.engines.bfs);
        let better = on_graph!(self, plan, occupied, |graph| {
            straighten(
                &mut Erased::new(graph, &mut self.engines.edges),
                search,
                bfs,
                starts,
                is_goal,
                distance,
            )
        });
        match better {
            // It asks about moves that the search was spared, and those may be past a limit.
            Err(error)
                if matches!(error.kind(), ErrorKind::BudgetSpent | ErrorKind::Unsupported) =>
            {
                Ok(Some(route))
            }
            better => Ok(better?.or(Some(route))),
        }
    }

    pub(super) fn tracers(&self) -> &'a [std::sync::Arc<crate::engine::routes::Tracer>; 2] {
        self.profile.and_then(|piece| piece.tracers()).expect("the plan has seen the leaps")
    }
}

/// BFS to listed goals, from both ends if the graph `has_reverse` moves.
#[inline]
pub(super) fn meet<G: Graph>(
    graph: &mut G,
    searches: &mut [Bfs; 2],
    ends: [&[G::Cell]; 2],
    has_reverse: bool,
    limits: Limits,
    wants_route: bool,
) -> Result<Option<Found<G::Cell>>> {
    let mut pair = Pair::new(graph, searches, has_reverse);
    let Some(distance) = pair.distance(ends, limits)? else { return Ok(None) };
    let route = if wants_route { pair.route(distance)? } else { Vec::new() };
    Ok(Some(Found { distance, route }))
}

/// BFS to the nearest cell that passes a test.
#[inline(never)]
fn nearest<G: Graph>(
    graph: &mut G,
    [bfs, unused]: &mut [Bfs; 2],
    starts: &[G::Cell],
    limits: Limits,
    is_goal: &impl Fn(G::Cell) -> bool,
    wants_route: bool,
) -> Result<Option<Found<G::Cell>>> {
    unused.marks.reset(0)?;
    bfs.start(graph, Direction::Forward, starts)?;
    let goal: Node = loop {
        if let Some(visit) = bfs.frontier().iter().find(|visit| is_goal(graph.cell(visit.node))) {
            break visit.node;
        } else if bfs.frontier().is_empty() || bfs.depth == limits.max_moves {
            return Ok(None);
        } else if bfs.queue().len() as u64 > limits.visits() {
            return Err(Error::budget_spent(limits.visits()));
        }
        bfs.step(graph, NodeSet::default())?;
    };
    let mut route = Vec::new();
    if wants_route {
        reserve(&mut route, bfs.depth as usize + 1)?;
        bfs.trace(graph, goal, &mut route);
        route.reverse();
    }
    Ok(Some(Found { distance: bfs.depth, route }))
}
