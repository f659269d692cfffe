//! Jump point search: A* for a king whose moves cost their length, on a graph with few nodes.
//!
//! Most equally long routes differ only in the order of their steps. Harabor and Grastien (2011)
//! follow just the one that takes each diagonal step as early as it can. That route leaves a straight
//! line only where a wall beside it has just ended:
//!
//! ```text
//!     . # # ↑ ↗        so the search need not stop before `x`,
//!     → → → x →        which is a *jump point*
//! ```
//!
//! That is for a king that cuts no corner. One that does turns a cell sooner.
//!
//! As in their "Improving Jump Point Search" (2014), a straight jump reads 56 cells at a time, from
//! the grid's rows or from its columns. A diagonal jump makes no node of the cells that it passes,
//! and leads directly to the jump points beside them.

use std::f64::consts::SQRT_2;

use super::best_first::{BestFirst, Terms, Ties};
use super::cost::{Basis, CostModel};
use super::graph::{Edge, Edges, Graph, Node, Origin, Pruning};
use super::heuristic::{Estimate, Heuristic};
use super::leaps::{Leaps, Lengths};
use super::query::{Direction, Found, Limits};
use crate::board::Grid;
use crate::board::lines::{BitMatrix, Lines, count_zeros};
use crate::error::{Result, reserve};
use crate::piece::Leap;
use crate::point::{Point, Point3};

/// Whole lengths make ties exact. Their ratio is the root of 2 to one part in 10^11.
const STRAIGHT: u64 = 1 << 30;
const DIAGONAL: u64 = 1_518_500_250;

/// The cells that one read of a line decides.
const BLOCK: i64 = 55;
/// Each diagonal step scans two lines. So such a jump pauses, and A* may drop it if it leads away.
const LONGEST_DIAGONAL: i64 = 40;

/// Whether a king's diagonal step may pass an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corners {
    Cut,
    Kept,
}

impl Corners {
    /// `None` for any other piece than those two kings.
    pub(super) fn of(leaps: &Leaps) -> Option<Self> {
        let keeps = |Leap { offset: by, via, .. }: &Leap<Point3>| {
            let sides = [Point3::new(0, by.row, 0), Point3::new(0, 0, by.col)];
            let is_diagonal = by.row * by.col != 0;
            if is_diagonal {
                via.len() == 2 && sides.iter().all(|it| via.contains(it))
            } else {
                via.is_empty()
            }
        };
        match leaps.lengths {
            Lengths::King if leaps.reach.layer > 0 => None,
            Lengths::King if !leaps.is_lame => Some(Self::Cut),
            Lengths::King if leaps.all.iter().all(keeps) => Some(Self::Kept),
            _ => None,
        }
    }
}

/// The graph of the jump points on the way to one goal.
pub(super) struct JumpPoints<'a> {
    lines: &'a Lines,
    size: Point,
    corners: Corners,
    start: Point,
    goal: Point,
    /// A jump is cut short after about so many cells, so that a near goal is found nearby.
    horizon: i64,
    /// The jump points from one origin.
    found: Vec<Point>,
}

impl<'a> JumpPoints<'a> {
    pub fn new(grid: &'a Grid, corners: Corners, [start, goal]: [Point; 2]) -> Result<Self> {
        let (lines, size) = (grid.lines()?, Point::new(grid.rows() as i64, grid.cols() as i64));
        let horizon = (goal - start).reach() as i64 + 8;
        Ok(Self { lines, size, corners, start, goal, horizon, found: Vec::new() })
    }

    pub fn start(&mut self, search: &mut BestFirst<u64>, limits: Limits) -> Result<()> {
        let (start, octile) = (self.start, Octile(self.goal));
        search.start(
            self,
            &[start],
            Terms::new(Ties::Any, limits),
            (&octile, &|at| at == octile.0),
        )?;
        search.calibrate(64 * STRAIGHT);
        Ok(())
    }

    /// Expands up to so many jump points, and says whether the search has ended.
    pub fn run(&mut self, search: &mut BestFirst<u64>, patience: u64) -> Result<bool> {
        let octile = Octile(self.goal);
        search.run(self, &octile, (&octile, &|at| at == octile.0), patience)
    }

    /// The route of a search that has ended, with every step of each jump.
    pub fn found(
        &self,
        search: &BestFirst<u64>,
        wants_route: bool,
    ) -> Result<Option<Found<Point, f64>>> {
        let Some(goal) = search.goal else { return Ok(None) };
        let (mut route, mut to, mut steps) =
            (Vec::from_iter(wants_route.then_some(self.goal)), self.goal, [0; 2]);
        for from in search.trace(goal).map(|entry| self.cell(entry.node)) {
            let [straight, diagonal] = split(from, to);
            steps = [steps[0] + straight, steps[1] + diagonal];
            if wants_route {
                reserve(&mut route, (straight + diagonal) as usize)?;
                // A jump goes diagonally first, so each axis moves from the first step until it arrives.
                let after = |steps: i64, by: i64| by.clamp(-steps, steps);
                let by = to - from;
                let steps = (0..(straight + diagonal) as i64).rev();
                route
                    .extend(steps.map(|steps| from + (after(steps, by.row), after(steps, by.col))));
            }
            to = from;
        }
        route.reverse();
        // This rounds once, as the sum of the steps does in any other engine.
        Ok(Some(Found { distance: (steps[1] as f64).mul_add(SQRT_2, steps[0] as f64), route }))
    }

    #[inline(always)]
    fn is_open(&self, row: i64, col: i64) -> bool {
        self.lines.rows.is_open(row, col)
    }

    #[inline(always)]
    fn add(&mut self, row: i64, col: i64) {
        self.found.push(Point::new(row, col));
    }

    /// Finds the jump points from a cell that was reached in some direction, or from the start.
    #[inline(always)]
    fn expand<const CUTS: bool>(&mut self, at: Point, (down, right): (i64, i64)) {
        let Point { row, col } = at;
        match (down, right) {
            (0, 0) => {
                for (down, right) in [(1, 1), (1, -1), (-1, -1), (-1, 1)] {
                    if down == right {
                        self.across::<CUTS>(row, col, right)
                    } else {
                        self.along::<CUTS>(row, col, down)
                    }
                    self.diagonally::<CUTS>(at, down, right);
                }
            }
            (0, _) => {
                self.across::<CUTS>(row, col, right);
                for down in [-1, 1] {
                    if !self.is_open(row + down, if CUTS { col } else { col - right }) {
                        if !CUTS {
                            self.along::<CUTS>(row, col, down);
                        }
                        self.diagonally::<CUTS>(at, down, right);
                    }
                }
            }
            (_, 0) => {
                self.along::<CUTS>(row, col, down);
                for right in [-1, 1] {
                    if !self.is_open(if CUTS { row } else { row - down }, col + right) {
                        if !CUTS {
                            self.across::<CUTS>(row, col, right);
                        }
                        self.diagonally::<CUTS>(at, down, right);
                    }
                }
            }
            _ => {
                self.across::<CUTS>(row, col, right);
                self.along::<CUTS>(row, col, down);
                self.diagonally::<CUTS>(at, down, right);
                if CUTS && !self.is_open(row - down, col) {
                    self.diagonally::<CUTS>(at, -down, right);
                }
                if CUTS && !self.is_open(row, col - right) {
                    self.diagonally::<CUTS>(at, down, -right);
                }
            }
        }
    }

    #[inline(always)]
    fn diagonally<const CUTS: bool>(&mut self, at: Point, down: i64, right: i64) {
        if self.can_step::<CUTS>(at.row, at.col, down, right) {
            match (down > 0, right > 0) {
                (true, true) => self.jump_diagonally::<CUTS, 1, 1>(at),
                (true, false) => self.jump_diagonally::<CUTS, 1, -1>(at),
                (false, true) => self.jump_diagonally::<CUTS, -1, 1>(at),
                (false, false) => self.jump_diagonally::<CUTS, -1, -1>(at),
            }
        }
    }

    #[inline(always)]
    fn can_step<const CUTS: bool>(&self, row: i64, col: i64, down: i64, right: i64) -> bool {
        self.is_open(row + down, col + right)
            & (CUTS || self.is_open(row + down, col) & self.is_open(row, col + right))
    }

    /// The first step must be free.
    fn jump_diagonally<const CUTS: bool, const DOWN: i64, const RIGHT: i64>(
        &mut self,
        from: Point,
    ) {
        let Point { mut row, mut col } = from;
        for steps in 1.. {
            (row, col) = (row + DOWN, col + RIGHT);
            let must_turn = CUTS
                && (!self.is_open(row - DOWN, col) & self.is_open(row - DOWN, col + RIGHT)
                    | !self.is_open(row, col - RIGHT) & self.is_open(row + DOWN, col - RIGHT));
            if must_turn
                || steps == self.horizon.min(LONGEST_DIAGONAL)
                || Point::new(row, col) == self.goal
            {
                return self.add(row, col);
            }
            self.across::<CUTS>(row, col, RIGHT);
            self.along::<CUTS>(row, col, DOWN);
            if !self.can_step::<CUTS>(row, col, DOWN, RIGHT) {
                break;
            }
        }
    }

    /// Jumps along a row.
    #[inline(always)]
    fn across<const CUTS: bool>(&mut self, row: i64, col: i64, right: i64) {
        let goal = (self.goal.row == row).then_some(self.goal.col);
        if let Some(col) = self.jump::<CUTS>(&self.lines.rows, (row, col), right, goal) {
            self.add(row, col);
        }
    }

    /// Jumps along a column.
    #[inline(always)]
    fn along<const CUTS: bool>(&mut self, row: i64, col: i64, down: i64) {
        let goal = (self.goal.col == col).then_some(self.goal.row);
        if let Some(row) = self.jump::<CUTS>(&self.lines.cols, (col, row), down, goal) {
            self.add(row, col);
        }
    }

    /// Where on a line the next jump point is, unless an obstacle comes first.
    #[inline(always)]
    fn jump<const CUTS: bool>(
        &self,
        lines: &BitMatrix,
        (line, from): (i64, i64),
        step: i64,
        goal: Option<i64>,
    ) -> Option<i64> {
        let (cells, is_blocked) = match step > 0 {
            true => self.scan::<CUTS, true>(lines, line, from),
            false => self.scan::<CUTS, false>(lines, line, from),
        };
        let on_the_way = goal
            .filter(|goal| (1..=cells - i64::from(is_blocked)).contains(&((goal - from) * step)));
        on_the_way.or((!is_blocked).then_some(from + cells * step))
    }

    /// How many cells lead to the first obstacle or jump point, and whether it is an obstacle.
    #[inline(always)]
    fn scan<const CUTS: bool, const UPWARDS: bool>(
        &self,
        lines: &BitMatrix,
        line: i64,
        from: i64,
    ) -> (i64, bool) {
        // Each cell's bit is moved onto that of the cell after it, or before it.
        let later = |bits: u64| if UPWARDS { bits << 1 } else { bits >> 1 };
        let earlier = |bits: u64| if UPWARDS { bits >> 1 } else { bits << 1 };
        let wall_ends = |side: u64| if CUTS { !side & earlier(side) } else { side & !later(side) };
        let mut passed = 0;
        loop {
            // The first bit is the cell where the scan stands.
            let at = from + if UPWARDS { passed } else { -passed };
            let stops = |[one, own, other]: [u64; 3]| !own | wall_ends(one) | wall_ends(other);
            let stop = count_zeros::<UPWARDS>(earlier(lines.read::<UPWARDS>(line, at, stops)));
            if stop < BLOCK {
                let blocked = earlier(lines.read::<UPWARDS>(line, at, |[_, own, _]| !own));
                return (passed + stop + 1, count_zeros::<UPWARDS>(blocked) == stop);
            }
            passed += BLOCK;
            if passed >= self.horizon {
                return (passed, false);
            }
        }
    }
}

impl Graph for JumpPoints<'_> {
    type Cell = Point;

    fn len(&self) -> usize {
        (self.size.row * self.size.col) as usize
    }

    fn node(&mut self, cell: Point) -> Result<Node> {
        Ok((cell.row * self.size.col + cell.col) as Node)
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> Point {
        let row = i64::from(node.checked_div(self.size.col as u32).unwrap_or(0));
        Point::new(row, i64::from(node) - row * self.size.col)
    }

    fn successors(
        &mut self,
        origin: Origin<Point>,
        _: Direction,
        pruning: &mut impl Pruning<Point>,
        edges: &mut Edges,
    ) -> Result<()> {
        let (at, parent) = (origin.cell, self.cell(origin.parent));
        // A jump ends along its longer axis.
        let (down, right) = (at.row - parent.row, at.col - parent.col);
        let last = |own: i64, other: i64| if own.abs() >= other.abs() { own.signum() } else { 0 };
        let heading = (last(down, right), last(right, down));
        match self.corners {
            Corners::Cut => self.expand::<true>(at, heading),
            Corners::Kept => self.expand::<false>(at, heading),
        }
        self.found.drain(..).try_for_each(|at| {
            let node = (at.row * self.size.col + at.col) as Node;
            edges.offer(Edge { node, from: origin.index }, (|| at, None), true, pruning)
        })
    }
}

/// The straight and the diagonal steps between two cells on open ground.
#[inline(always)]
fn split(from: Point, to: Point) -> [u64; 2] {
    let (down, across) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    [down.abs_diff(across), down.min(across)]
}

/// The octile distance, as the cost of a jump and as the estimate for the way to a goal.
struct Octile(Point);

impl CostModel<Point> for Octile {
    type Amount = u64;

    const BASIS: Basis = Basis::Move;
    const IS_PLAIN: bool = true;

    #[inline(always)]
    fn cost(&self, from: Point, to: Point, _: f64) -> u64 {
        let [straight, diagonal] = split(from, to);
        straight * STRAIGHT + diagonal * DIAGONAL
    }
}

impl Heuristic<Point, u64> for Octile {
    #[inline(always)]
    fn estimate(&self, _: Node, at: Point) -> Estimate<u64> {
        Estimate { cost: self.cost(at, self.0, 0.0), gap: 0 }
    }
}
