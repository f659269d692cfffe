//! Breadth-first search, a layer at a time.

use crate::board::Board;
use crate::engine::graph::{Graph, NodeSet};
use crate::engine::job::{Job, on_graph};
use crate::engine::plan::{Engine, Goals, Plan, Question};
use crate::engine::query::Direction;
use crate::error::{Error, Result, push};
use crate::piece::MoveSet;

/// The layers from the starts and from the goals of one job.
pub(crate) struct Layered<'a, B: Board, M> {
    job: Job<'a, B, M>,
    plan: Plan<'a>,
}

impl<'a, B: Board, M: MoveSet<B>> Job<'a, B, M> {
    pub fn layers(mut self) -> Layered<'a, B, M> {
        Layered { plan: self.plan(Question::Layers, Goals::Absent), job: self }
    }

    /// Whether the piece could reach no goal even on the empty board.
    pub fn is_hopeless(&mut self) -> bool {
        let (shape, ends, solver) = (self.shape(), self.points, &mut self.engines.empty_board);
        self.profile.is_some_and(|piece| {
            let mut is_unsolvable = |hull| solver.has_no_route((&piece.leaps, hull), shape, ends);
            piece.is_hopeless(shape, ends) || piece.whole_hull().is_some_and(&mut is_unsolvable)
        })
    }
}

impl<B: Board, M: MoveSet<B>> Layered<'_, B, M> {
    /// Makes sure that a search can run from the goals, and says whether it can.
    pub fn find_reverse(&mut self) -> Result<bool> {
        let test = self.job.ends.goal_test();
        let is_goal = |cell| test.passes(cell);
        let occupied = self.job.occupied(Goals::Absent, &is_goal);
        Ok(self.plan.has_leaps_as_data() || self.job.graphs.board(occupied).find_reverse()?)
    }

    /// Makes the ends in a direction its layer 0.
    #[inline(never)]
    pub fn start(&mut self, direction: Direction) -> Result<()> {
        let (job, index) = (&mut self.job, direction as usize);
        if let Engine::Bitboards(kernels, grid) = self.plan.engine {
            return job.engines.bitboards.searches[index].start(
                grid,
                &kernels.both[index],
                job.points[index],
            );
        }
        let (bfs, sources) = (&mut job.engines.bfs[index], job.ends.sources(direction));
        on_graph!(job, self.plan, None, |graph| bfs.start(graph, direction, sources))
    }

    /// Moves on to the next layer, and says whether there is one within the limit on moves.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<bool> {
        let (limits, index) = (self.job.options.limits, direction as usize);
        if self.depth(direction) >= limits.max_moves {
            return Ok(false);
        }
        let job = &mut self.job;
        if let Engine::Bitboards(kernels, grid) = self.plan.engine {
            let bfs = &mut job.engines.bitboards.searches[index];
            return Ok(bfs.step(grid, &kernels.both[index])
                && bfs.charge(limits.visits(), None).map(|()| true)?);
        }
        let bfs = &mut job.engines.bfs[index];
        on_graph!(job, self.plan, None, |graph| bfs.step(graph, NodeSet::default()))?;
        if bfs.queue().len() as u64 > limits.visits() && !bfs.frontier().is_empty() {
            return Err(Error::budget_spent(limits.visits()));
        }
        Ok(!bfs.frontier().is_empty())
    }

    /// The number of steps that have been tried.
    #[inline]
    pub fn depth(&self, direction: Direction) -> u64 {
        match self.plan.engine {
            Engine::Bitboards(..) => {
                self.job.engines.bitboards.searches[direction as usize].depth()
            }
            _ => self.job.engines.bfs[direction as usize].depth,
        }
    }

    /// The number of cells in the last layer.
    #[inline]
    pub fn size(&self, direction: Direction) -> u64 {
        match self.plan.engine {
            Engine::Bitboards(..) => self.job.engines.bitboards.searches[direction as usize].size(),
            _ => self.job.engines.bfs[direction as usize].frontier().len() as u64,
        }
    }

    /// Calls `visit` with each cell of the last layer.
    #[inline]
    pub fn for_each_cell(
        &mut self,
        direction: Direction,
        mut visit: impl FnMut(B::Cell),
    ) -> Result<()> {
        let (cell, job, index) = (self.job.chart(), &mut self.job, direction as usize);
        if let Engine::Bitboards(..) = self.plan.engine {
            job.engines.bitboards.searches[index].for_each_cell(|at| visit(cell(at.lifted())));
            return Ok(());
        }
        let frontier = job.engines.bfs[index].frontier();
        on_graph!(job, self.plan, None, |graph| frontier
            .iter()
            .for_each(|it| visit(graph.cell(it.node))));
        Ok(())
    }

    /// The number of cells at each distance from the starts.
    #[inline(never)]
    pub fn sizes(&mut self) -> Result<Vec<u64>> {
        self.start(Direction::Forward)?;
        let mut sizes = Vec::new();
        while !self.job.ends.starts.is_empty()
            && (sizes.is_empty() || self.step(Direction::Forward)?)
        {
            push(&mut sizes, self.size(Direction::Forward))?;
        }
        Ok(sizes)
    }
}
