//! Far pairs on a sparse board: the solver for the empty board, and the searches that it calls on.

use super::shortest::{Outcome, meet};
use crate::board::Board;
use crate::engine::empty_board::{Far, Rides, Searches, Unsolved};
use crate::engine::graph::Graph;
use crate::engine::guide::Source;
use crate::engine::heuristic::Estimate;
use crate::engine::job::{Job, Occupied};
use crate::engine::plan::{Engine, Plan};
use crate::engine::query::{Direction, Found, Limits};
use crate::error::Result;
use crate::piece::MoveSet;
use crate::point::Point3;

impl<'a, B: Board, M: MoveSet<B>> Job<'a, B, M> {
    #[inline(never)]
    pub(super) fn far(
        &mut self,
        plan: &Plan<'a>,
        occupied: Occupied<'_, B::Cell>,
        wants_route: bool,
    ) -> Result<Outcome<B::Cell>> {
        let (shape, ends, limits, cell) =
            (self.shape(), self.points, self.options.limits, self.chart());
        let leaps = &self.profile.expect("the plan has seen the leaps").leaps;
        let has_reverse = self.piece.reversed(self.board).is_some();
        let mut solver = std::mem::take(&mut self.engines.empty_board);
        let mut searches =
            OnBoard { job: self, plan, occupied, has_reverse, wants_route, has_met: false };
        let found = match plan.engine {
            Engine::FarLeaps(hull, sparse) => {
                let far = Far {
                    piece: (leaps, hull),
                    shape,
                    sparse,
                    ends,
                    limits,
                    has_reverse,
                    wants_route,
                };
                far.route(&mut solver, &mut searches)
            }
            Engine::FarRides(sparse) => {
                match Rides::new(shape, sparse, &leaps.all, limits, wants_route).route(ends) {
                    Ok(found) => Ok(found),
                    Err(Unsolved) => searches.meet(limits),
                }
            }
            _ => searches.meet(limits),
        };
        let has_met = searches.has_met;
        self.engines.empty_board = solver;
        Ok((found?.map(|found| found.map(cell)), has_met))
    }
}

struct OnBoard<'j, 'a, B: Board, M> {
    job: &'j mut Job<'a, B, M>,
    plan: &'j Plan<'a>,
    occupied: Occupied<'j, B::Cell>,
    has_reverse: bool,
    wants_route: bool,
    has_met: bool,
}

impl<B: Board, M: MoveSet<B>> OnBoard<'_, '_, B, M> {
    /// Each search has the whole of its budget.
    fn start_over(&mut self, limits: Limits) {
        self.job.graphs.memory.clear();
        self.job.graphs.limits = limits;
    }

    fn points(&self, found: Option<Found<B::Cell>>) -> Option<Found<Point3>> {
        found.map(|found| found.map(|cell| self.job.board.engine_point(cell)))
    }
}

impl<B: Board, M: MoveSet<B>> Searches for OnBoard<'_, '_, B, M> {
    fn meet(&mut self, limits: Limits) -> Result<Option<Found<Point3>>> {
        self.start_over(limits);
        let Job { graphs, engines, ends, .. } = &mut *self.job;
        let (graph, ends) = (&mut graphs.board(self.occupied), [&ends.starts[..], &ends.goals]);
        let found =
            meet(graph, &mut engines.bfs, ends, self.has_reverse, limits, self.wants_route)?;
        self.has_met = found.is_some();
        Ok(self.points(found))
    }

    fn frontier(&mut self, direction: Direction) -> Vec<Point3> {
        let Job { board, graphs, engines, .. } = &mut *self.job;
        let (graph, visits) = (graphs.board(None), engines.bfs[direction as usize].frontier());
        visits.iter().map(|visit| board.engine_point(graph.cell(visit.node))).collect()
    }

    fn trace(&mut self, direction: Direction, from: Point3) -> Result<Vec<Point3>> {
        let from = self.job.chart()(from);
        let Job { board, graphs, engines, .. } = &mut *self.job;
        let mut graph = graphs.board(None);
        let (node, mut route) = (graph.node(from)?, Vec::new());
        engines.bfs[direction as usize].trace(&graph, node, &mut route);
        Ok(route.into_iter().map(|cell| board.engine_point(cell)).collect())
    }

    fn a_star(
        &mut self,
        direction: Direction,
        limits: Limits,
        estimate: &dyn Fn(Point3) -> Estimate<u64>,
    ) -> Result<Option<Found<Point3>>> {
        self.start_over(limits);
        let (source, patience) = (Source::Solver(estimate), Some(u64::MAX));
        let found =
            self.job.a_star(self.plan, direction, source, limits, patience, self.wants_route)?;
        Ok(self.points(found))
    }
}
