//! What a question consists of: its ends, its limits, and its answer.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::board::Board;

/// Which way a search runs: from the starts along the moves, or from the goals against them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    #[default]
    Forward,
    Backward,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    /// The origin and the landing of a move, from the node that a search expands and the one it reaches.
    #[inline(always)]
    pub fn order<T>(self, [expanded, reached]: [T; 2]) -> [T; 2] {
        if self == Self::Forward { [expanded, reached] } else { [reached, expanded] }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// The settings of a search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub limits: Limits,
    /// Whether a move may land on a goal that is blocked.
    pub occupies: bool,
}

impl Options {
    pub fn without_max_moves(self) -> Self {
        Self { limits: Limits { max_moves: u64::MAX, ..self.limits }, ..self }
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
    #[inline]
    fn default() -> Self {
        Self { max_moves: u64::MAX, budget: None }
    }
}

impl Limits {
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
    #[inline]
    pub fn capped(self, cells: u64) -> Self {
        Self { budget: Some(self.visits().min(cells)), ..self }
    }
}

/// The starts and the goals, all on the board.
#[derive(Debug)]
pub(crate) struct Endpoints<C> {
    pub starts: Vec<C>,
    /// Each is open, a start, or may be occupied.
    pub goals: Vec<C>,
    /// For goals in any state: a function that gives its first cell the state of its second. The
    /// goals are then listed in the state of the first start.
    pub restate: Option<fn(C, C) -> C>,
}

impl<C> Default for Endpoints<C> {
    #[inline]
    fn default() -> Self {
        Self { starts: Vec::new(), goals: Vec::new(), restate: None }
    }
}

impl<C: Copy + Eq + Hash> Endpoints<C> {
    /// The ends from which a search in a direction begins.
    #[inline]
    pub fn sources(&self, direction: Direction) -> &[C] {
        if direction == Direction::Forward { &self.starts } else { &self.goals }
    }

    /// A test for being a goal.
    #[inline]
    pub fn goal_test(&self) -> GoalTest<'_, C> {
        GoalTest::new(&self.goals, self.restate)
    }

    /// A test for being one of the ends that a search in a direction heads for.
    #[inline]
    pub fn target_test(&self, direction: Direction) -> GoalTest<'_, C> {
        if direction == Direction::Forward {
            self.goal_test()
        } else {
            GoalTest::new(&self.starts, None)
        }
    }
}

/// A test for being one of some cells, which is quick for a few and for many.
pub(crate) struct GoalTest<'a, C> {
    goals: &'a [C],
    many: Option<FxHashSet<C>>,
    restate: Option<fn(C, C) -> C>,
}

impl<'a, C: Copy + Eq + Hash> GoalTest<'a, C> {
    #[inline]
    pub fn new(goals: &'a [C], restate: Option<fn(C, C) -> C>) -> Self {
        Self { goals, many: (goals.len() > 16).then(|| goals.iter().copied().collect()), restate }
    }

    #[inline(always)]
    pub fn passes(&self, cell: C) -> bool {
        let cell = match (self.restate, self.goals) {
            (Some(restate), &[like, ..]) => restate(cell, like),
            _ => cell,
        };
        match (self.goals, &self.many) {
            (&[goal], _) => cell == goal,
            (_, Some(many)) => many.contains(&cell),
            (goals, None) => goals.contains(&cell),
        }
    }

    /// The same test, which for one goal looks at its place first.
    #[inline(always)]
    pub fn on<B: Board<Cell = C>>(&self, board: &B) -> impl Fn(C) -> bool {
        // A user's own board may have states too, and its goal in any of them needs the whole test.
        let is_single = self.goals.len() == 1 && (B::ENGINE_STATES > 0 || self.restate.is_none());
        let only = self.goals.first().copied().filter(|_| is_single);
        #[inline(always)]
        move |cell| match only {
            Some(goal) if B::ENGINE_STATES == 0 => cell == goal,
            Some(goal) if board.engine_point(cell) != board.engine_point(goal) => false,
            _ => self.passes_slowly(cell),
        }
    }

    #[cold]
    fn passes_slowly(&self, cell: C) -> bool {
        self.passes(cell)
    }
}

/// The answer to a question that has a route.
#[derive(Debug)]
pub(crate) struct Found<C, K = u64> {
    /// Its moves, or its cost.
    pub distance: K,
    /// It may be empty unless it was asked for.
    pub route: Vec<C>,
}

impl<C, K> Found<C, K> {
    #[inline]
    pub fn bare(distance: K) -> Self {
        Self { distance, route: Vec::new() }
    }

    /// The same route with another type of cell. A smaller or equal type reuses the memory.
    #[inline]
    pub fn map<D>(self, cell: impl FnMut(C) -> D) -> Found<D, K> {
        Found { distance: self.distance, route: self.route.into_iter().map(cell).collect() }
    }
}
