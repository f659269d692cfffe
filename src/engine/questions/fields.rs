//! The distance or the cost between some sources and every cell.
//!
//! A piece may leave a blocked cell, so a field to goals needs a first move from those too. Its
//! search therefore ends moves on obstacles, but goes no further from there.

use super::cheapest::must_run_again;
use super::rides::join_rides;
use crate::board::{Board, Grid, Indexer, Layout, RowMajor};
use crate::engine::amount::Arithmetic;
use crate::engine::best_first::{BestFirst, Entry, Label, Terms, Ties};
use crate::engine::bfs::Bfs;
use crate::engine::bitboard::Kernels;
use crate::engine::cost::{self, Basis, CostModel};
use crate::engine::graph::{BoardGraph, Edge, Erased, Graph};
use crate::engine::heuristic::NoHeuristic;
use crate::engine::job::{Job, on_graph};
use crate::engine::memory::Engines;
use crate::engine::plan::{self, Engine, Facts, Goals, Plan, Question};
use crate::engine::query::Direction;
use crate::engine::routes::Straightness;
use crate::engine::tree::{Rows, Traced, Tree, most_listed};
use crate::error::{Result, reserve, zeroed};
use crate::piece::MoveSet;
use crate::point::Point;

impl<'a, B: Board, M: MoveSet<B>> Job<'a, B, M> {
    /// The field of moves from the starts, or to the goals.
    #[inline(never)]
    pub fn distances(mut self, direction: Direction) -> Result<Tree<B::Cell, u64>> {
        let facts = Facts { direction, ..self.facts(Question::Field, Goals::Absent) };
        let (plan, board, limits) = (plan::choose(&facts), self.board, self.options.limits);
        let is_limited = limits.max_moves != u64::MAX;
        let is_traced = Self::MAY_BE_DATA
            && plan.has_leaps_as_data()
            && self.profile.is_some_and(plan::is_traceable);
        let traced =
            board.engine_layout().filter(|_| is_traced).map(|Layout { shape, chart, .. }| {
                let tracer = self.tracers()[direction as usize].clone();
                Traced { tracer, shape, chart, max_moves: limits.max_moves }
            });
        if let (true, Engine::Bitboards(kernels, grid)) = (Self::MAY_BE_DATA, plan.engine) {
            return self.flood(
                (grid, kernels),
                direction,
                traced.expect("the plan has seen to that"),
            );
        }
        self.prepare(&plan, direction)?;
        self.keep_straight(facts.lengths);
        let (sources, test) = (self.ends.sources(direction), self.ends.goal_test());
        let is_goal = |cell| test.passes(cell);
        let occupied = self.occupied(Goals::Absent, &is_goal);
        on_graph!(self, plan, occupied, |graph| {
            if let Engine::BestFirst = plan.engine {
                let terms = Terms { direction, ..Terms::new(Ties::Any, limits) };
                let Engines { best_first, bfs, edges, .. } = self.engines;
                return grow_tree(
                    (board, &mut Erased::new(graph, edges)),
                    (best_first.get(), bfs),
                    sources,
                    &Straightness,
                    terms,
                    None::<fn(_) -> u64>,
                );
            }
            let bfs = &mut self.engines.bfs[0];
            bfs.start(graph, direction, sources)?;
            bfs.finish(graph, limits)?;
            let (mut moves, mut layer) = (0, 0);
            let label = move |index, visit: Edge| {
                if visit.from >= layer && visit.from != index {
                    (moves, layer) = (moves + 1, index);
                }
                Label { total: 0, moves }
            };
            let rows = bfs.queue_mut();
            Tree::new(
                board,
                graph,
                Rows { rows, label, is_limited, direction, has_totals: false, has_repeats: false },
                traced,
            )
        })
    }

    /// That field on bitboards.
    #[inline]
    fn flood(
        self,
        piece @ (grid, _): (&Grid, &Kernels),
        direction: Direction,
        traced: Traced<B::Cell>,
    ) -> Result<Tree<B::Cell, u64>> {
        let (limits, dense, cell) = (self.options.limits, self.board.dense(), self.chart());
        let is_limited = limits.max_moves != u64::MAX;
        let most = dense.as_ref().map_or(usize::MAX, |it| most_listed(it.count(), is_limited));
        let sources = (self.points[direction as usize], direction);
        let mut flood = self.engines.bitboards.flood(piece, sources, limits)?;
        let mut count = flood.keep_layers(most)?;
        let Some(dense) = dense.filter(|_| count > most) else {
            let (mut cells, mut depths) = (Vec::new(), Vec::new());
            reserve(&mut cells, count).and(reserve(&mut depths, count))?;
            flood.list(
                #[inline(always)]
                |at, depth| {
                    cells.push(cell(at.lifted()));
                    depths.push(depth);
                },
            );
            return Ok(Tree::listed(cells, depths, traced));
        };

        let (mut depths, by_rows) =
            (zeroed(dense.count())?, RowMajor::new(grid.rows(), grid.cols()));
        let is_by_rows = RowMajor::of(&dense) == by_rows;
        let write = |depths: &mut [u32], at: Point, depth| {
            dense.index(cell(at.lifted())).into_iter().for_each(|index| depths[index] = depth);
        };
        flood.fill_planes()?;
        flood.scan(|first, part| match by_rows.index(first).filter(|_| is_by_rows) {
            Some(index) => depths[index..][..part.len()].copy_from_slice(part),
            None => (0..)
                .zip(part)
                .filter(|(_, depth)| **depth > 0)
                .for_each(|(col, &it)| write(&mut depths, first + (0, col), it)),
        });
        // The layers that came before the planes are listed, and so are any that were too deep.
        while count > 0 {
            flood.list(|at, depth| write(&mut depths, at, depth));
            count = flood.keep_layers(most)?;
        }
        Ok(Tree::dense(dense, depths, traced))
    }

    /// The field of costs from the starts, or to the goals.
    #[inline(never)]
    pub fn costs<P: CostModel<B::Cell>>(
        mut self,
        costs: &P,
        max_cost: Option<P::Amount>,
        direction: Direction,
    ) -> Result<Tree<B::Cell, P::Amount>> {
        let plan = plan::choose(&Facts { direction, ..self.facts(Question::Costs, Goals::Absent) });
        self.prepare(&plan, direction)?;
        let terms = Terms { direction, ..self.terms::<P>(&plan, max_cost, true) };
        let (board, sources, test) =
            (self.board, self.ends.sources(direction), self.ends.goal_test());
        let is_goal = |cell| test.passes(cell);
        let occupied = self.occupied(Goals::Absent, &is_goal);
        on_graph!(self, plan, occupied, |graph| grow_tree(
            (board, graph),
            (self.engines.best_first.get(), &mut self.engines.bfs),
            sources,
            costs,
            terms,
            Some(std::convert::identity)
        ))
    }

    /// Calls `visit` with each cell that the starts reach, and its cost.
    #[inline(never)]
    pub fn visit_costs<P: CostModel<B::Cell>>(
        mut self,
        costs: &P,
        max_cost: Option<P::Amount>,
        mut visit: impl FnMut(B::Cell, P::Amount),
    ) -> Result<()> {
        let plan = self.plan(Question::Costs, Goals::Absent);
        let (terms, starts) = (self.terms::<P>(&plan, max_cost, false), &self.ends.starts);
        let search = self.engines.best_first.get();
        on_graph!(self, plan, None, |graph| {
            explore_all((self.board, graph), search, starts, costs, terms)?;
            for entry in search.finish().iter().filter(|entry| !entry.is_stale()) {
                visit(graph.cell(entry.node), P::Amount::round(entry.total));
            }
        });
        Ok(())
    }

    /// Readies the graph for a field to goals.
    fn prepare(&mut self, plan: &Plan<'a>, direction: Direction) -> Result<()> {
        if direction == Direction::Forward || plan.has_leaps_as_data() {
            return Ok(());
        }
        self.graphs.leaves_obstacles = true;
        let test = self.ends.goal_test();
        let is_goal = |cell| test.passes(cell);
        let occupied = self.occupied(Goals::Absent, &is_goal);
        if self.graphs.board(occupied).find_reverse()? {
            Ok(())
        } else {
            Err(BoardGraph::<B, M>::no_reverse())
        }
    }
}

/// Best-first search with no goal.
#[inline(never)]
fn explore_all<B: Board, P: CostModel<B::Cell>>(
    (board, graph): (&B, &mut impl Graph<Cell = B::Cell>),
    search: &mut BestFirst<P::Amount>,
    sources: &[B::Cell],
    costs: &P,
    mut terms: Terms<P::Amount>,
) -> Result<()> {
    loop {
        search.start(graph, sources, terms, (&NoHeuristic, &|_| false))?;
        search.run(graph, costs, (&NoHeuristic, &|_| false), u64::MAX)?;
        if !must_run_again::<_, P>(search, &mut terms) {
            break;
        }
    }
    let is_open = |node| board.is_open(graph.cell(node));
    if search.misses(false, &is_open)? { Err(cost::overflow()) } else { Ok(()) }
}

/// The tree of that search. `keep` gives the total that the field holds, if it holds any.
#[inline(never)]
fn grow_tree<B: Board, P: CostModel<B::Cell>, K: Arithmetic>(
    (board, graph): (&B, &mut impl Graph<Cell = B::Cell>),
    (search, bfs): (&mut BestFirst<P::Amount>, &mut [Bfs; 2]),
    sources: &[B::Cell],
    costs: &P,
    terms: Terms<P::Amount>,
    keep: Option<impl Fn(<P::Amount as Arithmetic>::Total) -> K::Total>,
) -> Result<Tree<B::Cell, K>> {
    let direction = terms.direction;
    explore_all((board, graph), search, sources, costs, terms)?;
    if const { matches!(P::BASIS, Basis::Length) } && terms.rides_in_steps {
        join_rides(graph, (search, &mut bfs[0]), costs, direction, sources, &|_, _| false)?;
    }
    let is_limited = terms.max_cost.is_some() || terms.limits.max_moves != u64::MAX;
    let has_repeats = search.has_repeats();
    let has_totals = keep.is_some();
    let label = |_, Entry { total, moves, .. }| Label {
        total: keep.as_ref().map_or(K::nothing().to_total(), |keep| keep(total)),
        moves,
    };
    let rows = search.finish();
    Tree::new(
        board,
        graph,
        Rows { rows, label, is_limited, direction, has_totals, has_repeats },
        None,
    )
}
