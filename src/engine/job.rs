//! One question, with all that it takes to answer it. The files in `questions` do that.

use super::graph::{BoardGraph, BoardMemory, Frame, Graph, Listing, PaddedGrid, StepTable};
use super::guide::MAX_ESTIMATED_GOALS;
use super::leaps::Lengths;
use super::memory::{Engines, Memory};
use super::plan::{self, Facts, Goals, Plan, Question};
use super::profile::Profile;
use super::query::{Direction, Endpoints, Limits, Options};
use crate::board::{Board, Grid, Ground, Layout, Places, Shape};
use crate::error::Result;
use crate::piece::{Leap, MoveSet};
use crate::point::Point3;

pub(crate) struct Job<'a, B: Board, M> {
    pub board: &'a B,
    pub(super) piece: &'a M,
    pub(super) ends: &'a Endpoints<B::Cell>,
    pub(super) options: Options,
    /// The ends as points, on a board that has a shape.
    pub(super) points: [&'a [Point3]; 2],
    pub(super) profile: Option<&'a Profile>,
    pub(super) graphs: Graphs<'a, B, M>,
    pub(super) engines: &'a mut Engines,
    /// Whether a route is wanted, and does best to take the shortest step that it can.
    pub(super) has_king_steps: bool,
}

/// Makes either kind of graph.
pub(super) struct Graphs<'a, B: Board, M> {
    board: &'a B,
    piece: &'a M,
    pub memory: &'a mut BoardMemory<B::Cell>,
    padded: Option<(&'a Profile, &'a mut StepTable)>,
    pub limits: Limits,
    pub leaves_obstacles: bool,
    pub sorts_by_length: bool,
}

/// A test for the blocked cells that a move may end on.
pub(super) type Occupied<'a, C> = Option<&'a dyn Fn(C) -> bool>;

impl<B: Board, M: MoveSet<B>> Graphs<'_, B, M> {
    #[inline]
    pub fn board<'g>(&'g mut self, occupied: Occupied<'g, B::Cell>) -> BoardGraph<'g, B, M> {
        let Self { board, piece, limits, leaves_obstacles, sorts_by_length, .. } = *self;
        BoardGraph {
            board,
            piece,
            memory: self.memory,
            limits,
            occupied,
            leaves_obstacles,
            sorts_by_length,
            is_plain: occupied.is_none() && !leaves_obstacles && !sorts_by_length,
        }
    }

    #[inline]
    pub fn padded<'g>(&'g mut self, frame: &'g Frame, grid: &'g Grid) -> Result<PaddedGrid<'g, B>> {
        let (profile, table) = self.padded.as_mut().expect("a frame is made for a piece's leaps");
        PaddedGrid::new((self.board, grid), frame, &profile.leaps, table)
    }
}

/// Evaluates an expression with the graph that a plan names. It is compiled for both.
macro_rules! on_graph {
    ($job:expr, $plan:expr, $occupied:expr, |$graph:ident| $body:expr) => {
        match &$plan.graph {
            $crate::engine::plan::GraphKind::Padded(frame, grid) if Job::<B, M>::MAY_BE_DATA => {
                let $graph = &mut $job.graphs.padded(frame, grid)?;
                $body
            }
            _ => {
                let $graph = &mut $job.graphs.board($occupied);
                $body
            }
        }
    };
}
pub(super) use on_graph;

impl<'a, B: Board, M: MoveSet<B>> Job<'a, B, M> {
    /// False if the piece is never taken as data, so that the code for that need not be compiled.
    pub(super) const MAY_BE_DATA: bool = B::ENGINE_STATES == 0 && M::ENGINE_MAY_HAVE_LEAPS;

    /// A new question.
    #[inline]
    pub fn new(
        (board, piece): (&'a B, &'a M),
        ends: &'a Endpoints<B::Cell>,
        options: Options,
        memory: &'a mut Memory<B::Cell>,
    ) -> Result<Self> {
        memory.board.clear();
        let job = Self::resume((board, piece), ends, options, memory);
        // A user's board may let an end through that its grid does not have.
        if let Some(Layout { shape, ground: Ground::Grid(grid), .. }) = board.engine_layout() {
            job.points
                .iter()
                .copied()
                .flatten()
                .try_for_each(|&at| grid.check(shape.on_sheet(at)))?;
        }
        Ok(job)
    }

    /// The question that was asked last with this memory, to go on with its layers.
    #[inline(never)]
    pub fn resume(
        (board, piece): (&'a B, &'a M),
        ends: &'a Endpoints<B::Cell>,
        options: Options,
        memory: &'a mut Memory<B::Cell>,
    ) -> Self {
        let space = board.engine_space();
        let leaps = |given: &mut _| {
            let offset = space?.offset;
            let exact = piece.leaps().map(|leaps| (leaps, true));
            let (leaps, is_exact) = exact.or_else(|| Some((piece.possible_leaps()?, false)))?;
            Leap::convert(&leaps, offset, given);
            Some(is_exact)
        };
        let (engines, points, known) = memory.lease.open(space.and_then(|it| it.shape.hex), &leaps);
        for (points, cells) in points.iter_mut().zip([&ends.starts, &ends.goals]) {
            points.clear();
            if space.is_some() {
                points.extend(cells.iter().map(|&cell| board.engine_point(cell)));
            }
        }
        let padded = known.map(|known| (&known.profile, &mut known.table));
        let (profile, limits) = (padded.as_ref().map(|it| it.0), options.limits);
        let memory = &mut memory.board;
        let graphs = Graphs {
            board,
            piece,
            memory,
            padded,
            limits,
            leaves_obstacles: false,
            sorts_by_length: false,
        };
        let points = [&points[0][..], &points[1]];
        Self {
            board,
            piece,
            ends,
            options,
            points,
            profile,
            graphs,
            engines,
            has_king_steps: false,
        }
    }

    /// The board's shape, or the plane if it has none.
    #[inline]
    pub(super) fn shape(&self) -> Shape {
        self.board.engine_space().map(|space| space.shape).unwrap_or_default()
    }

    /// How the question's own goals are known.
    #[inline]
    pub(super) fn listed_goals(&self) -> Goals {
        if self.ends.restate.is_some() { Goals::AnyState } else { Goals::Listed }
    }

    /// Whether a move may have to land on an obstacle.
    #[inline]
    pub(super) fn is_occupied(&self, goals: Goals) -> bool {
        let is_blocked = |&goal: &B::Cell| !self.board.is_open(goal);
        self.options.occupies
            && (matches!(goals, Goals::AnyState | Goals::Tested)
                || self.ends.goals.iter().any(is_blocked))
    }

    /// Gathers the facts about a question.
    #[inline(never)]
    pub(super) fn facts(&mut self, question: Question, goals: Goals) -> Facts<'a> {
        let (board, piece, space) = (self.board, self.piece, self.board.engine_space());
        let pair = self.ends.starts.first().zip(self.ends.goals.first());
        let pair = pair.filter(|_| self.ends.goals.len() <= MAX_ESTIMATED_GOALS);
        let lengths = match self.profile {
            Some(profile) => profile.leaps.lengths,
            None if matches!(question, Question::Route | Question::Field) => {
                self.sample_lengths().unwrap_or(Lengths::Mixed)
            }
            None => Lengths::Equal,
        };
        Facts {
            question,
            goals,
            direction: Direction::Forward,
            limits: self.options.limits,
            shape: space.map(|space| space.shape),
            ends: self.points,
            ground: space.map_or(Ground::Unknown, |space| space.ground),
            cells: board.engine_places().map(|places| places.count()),
            piece: self.profile,
            lengths,
            is_measured: space.is_some_and(|space| space.is_measured),
            has_state: B::ENGINE_STATES > 0,
            has_reverse: piece.reversed(board).is_some(),
            has_estimate: pair.is_some_and(|(&start, &goal)| piece.estimate(start, goal).is_some()),
            is_occupied: self.is_occupied(goals),
        }
    }

    #[inline]
    pub(super) fn plan(&mut self, question: Question, goals: Goals) -> Plan<'a> {
        plan::choose(&self.facts(question, goals))
    }

    /// Readies the graph to give routes that look straight, as far as the order of its moves can.
    pub(super) fn keep_straight(&mut self, lengths: Lengths) {
        self.has_king_steps = lengths == Lengths::King;
        self.graphs.sorts_by_length =
            self.has_king_steps && !self.profile.is_some_and(|it| it.leaps.is_shortest_first);
    }

    /// How the lengths of the moves from one end differ, for a piece that does not give its leaps.
    fn sample_lengths(&mut self) -> Result<Lengths> {
        let Some(&from) = self.ends.starts.first().or(self.ends.goals.first()) else {
            return Ok(Lengths::Equal);
        };
        let (is_square, mut graph) = (self.shape().hex.is_none(), self.graphs.board(None));
        let node = graph.node(from)?;
        graph.moves(node, Direction::Forward, Listing::measured(), &mut self.engines.edges)?;
        let squares = self.engines.edges.iter().map(|(_, square)| square);
        Ok(
            match squares
                .fold((f64::MAX, 0.0f64), |(least, most), it| (least.min(it), most.max(it)))
            {
                (least, most) if most <= least => Lengths::Equal,
                (_, ..=3.0) if is_square => Lengths::King,
                _ => Lengths::Mixed,
            },
        )
    }
}
