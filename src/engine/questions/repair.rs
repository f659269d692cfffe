//! Repairing a field after some cells have changed.
//!
//! This is the algorithm of Ramalingam and Reps (1996), which is LPA* with no heuristic. A cell is
//! *consistent* if its label is the best that a move from a neighbour gives it. The others wait in
//! a heap, the lowest label first. One whose label is too high takes the better one. One whose label
//! is too low loses it, and waits again. Either way its successors are looked at next.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::engine::amount::Arithmetic;
use crate::engine::best_first::{Label, Waiting};
use crate::engine::cost::{Basis, CostModel};
use crate::engine::graph::{BoardGraph, Edges, Graph, Listing};
use crate::engine::job::Job;
use crate::engine::leaps::Leaps;
use crate::engine::plan::Goals;
use crate::engine::query::Direction;
use crate::engine::tree::Tree;
use crate::error::{Result, push};
use crate::piece::MoveSet;
use crate::point::Point3;

/// A repair looks at a move about this many times as slowly as a search does.
const SLOWDOWN: usize = 8;

type Total<C, P> = <<P as CostModel<C>>::Amount as Arithmetic>::Total;

impl<B: Board, M: MoveSet<B>> Job<'_, B, M> {
    /// Repairs the tree of a search from this job's ends in a direction. It returns false, with the
    /// tree in any state, if it takes a new search: because it cannot tell which moves have changed,
    /// or because that would be quicker.
    #[inline(never)]
    pub fn repair<P: CostModel<B::Cell>>(
        &mut self,
        tree: &mut Tree<B::Cell, P::Amount>,
        (costs, max_cost): (&P, Option<P::Amount>),
        direction: Direction,
        changed: &[B::Cell],
    ) -> Result<bool> {
        let (board, limits, sources) =
            (self.board, self.options.limits, self.ends.sources(direction));
        let is_pareto = const { !matches!(P::BASIS, Basis::Moves) } && limits.max_moves != u64::MAX;
        let doubtful = self.landings_near(changed, direction);
        let Some(doubtful) =
            doubtful.filter(|_| !is_pareto && self.piece.reversed(board).is_some())
        else {
            return Ok(false);
        };
        let test = self.ends.target_test(direction.opposite());
        let is_source = |cell| test.passes(cell);
        self.graphs.leaves_obstacles = direction == Direction::Backward;
        let occupied = self.occupied(Goals::Absent, &is_source);
        let graph = self.graphs.board(occupied);
        let (heap, from_obstacles, max_moves) =
            (BinaryHeap::new(), FxHashMap::default(), limits.max_moves);
        let work = SLOWDOWN * changed.len() + tree.len() / SLOWDOWN + 256;
        let mut repair = Repair {
            graph,
            edges: &mut self.engines.edges,
            tree,
            costs,
            direction,
            max_cost,
            max_moves,
            is_source: &is_source,
            from_obstacles,
            heap,
            work,
            is_lost: false,
        };
        for &source in
            sources.iter().filter(|&&it| direction == Direction::Forward && !board.is_open(it))
        {
            repair.note_moves_from_obstacle(source)?;
        }
        doubtful.into_iter().try_for_each(|cell| repair.look_at(cell))?;
        repair.run()
    }

    /// Some cells, and the landings of all moves that begin on them or pass them. It is `None` if
    /// the piece does not tell.
    fn landings_near(&self, cells: &[B::Cell], direction: Direction) -> Option<Vec<B::Cell>> {
        let (layout, leaps) = (self.board.engine_layout()?, &self.profile?.leaps);
        let (shape, mut all) = (layout.shape, cells.to_vec());
        for leap in leaps.all.iter().map(|leap| Leaps::turn(leap, direction)) {
            // Across a mirrored seam a leap may arrive upside down.
            let flips = [1, -1].into_iter().take(1 + usize::from(shape.is_mirrored()));
            for (flip, &cell) in itertools::iproduct!(flips, cells) {
                let from = (layout.chart.point)(cell);
                let shift = |by: Point3| shape.shift(from, Point3 { row: flip * by.row, ..by });
                all.extend(
                    leap.via
                        .iter()
                        .filter_map(|&leg| shift(leap.offset - leg))
                        .map(layout.chart.cell),
                );
                // A ride ends on an obstacle, or when it has been round the board twice.
                let mut laps = 0;
                for at in (1..=i64::from(leap.range)).map_while(|times| shift(leap.offset * times))
                {
                    let landing = (layout.chart.cell)(at);
                    all.push(landing);
                    laps += u8::from(at == from);
                    if laps == 2 || !self.board.is_open(landing) {
                        break;
                    } else if all.len() as u64 > self.options.limits.hashed() {
                        return None;
                    }
                }
            }
        }
        Some(all)
    }
}

struct Repair<'a, B: Board, M, P: CostModel<B::Cell>> {
    graph: BoardGraph<'a, B, M>,
    edges: &'a mut Edges,
    tree: &'a mut Tree<B::Cell, P::Amount>,
    costs: &'a P,
    direction: Direction,
    max_cost: Option<P::Amount>,
    max_moves: u64,
    is_source: &'a dyn Fn(B::Cell) -> bool,
    /// The moves from blocked starts, by their landings. Reverse moves do not lead to those.
    from_obstacles: FxHashMap<B::Cell, Vec<(B::Cell, f64)>>,
    /// Inconsistent cells, by their nodes.
    heap: Heap<Total<B::Cell, P>>,
    /// The cells that it may still look at.
    work: usize,
    /// Whether it has given up. A new search will report any bad cost that it has met.
    is_lost: bool,
}

impl<B: Board, M: MoveSet<B>, P: CostModel<B::Cell>> Repair<'_, B, M, P> {
    fn run(&mut self) -> Result<bool> {
        let mut successors = Vec::new();
        while let Some(Waiting { priority, entry: node, .. }) =
            self.heap.pop().filter(|_| !self.is_lost)
        {
            let cell = self.graph.cell(node);
            let (label, (best, parent)) = (self.tree.label(cell), self.best(cell)?);
            if label == best || lower(label, best) != Some(priority) {
                continue;
            } else if Some(priority) == best {
                self.tree.set(cell, best, parent)?;
            } else {
                self.tree.set(cell, None, None)?;
                self.look_at(cell)?;
            }
            successors.clear();
            self.graph.moves(node, self.direction, Listing::default(), self.edges)?;
            self.edges
                .as_slice()
                .iter()
                .try_for_each(|edge| push(&mut successors, self.graph.cell(edge.node)))?;
            successors.iter().try_for_each(|&cell| self.look_at(cell))?;
        }
        Ok(!self.is_lost)
    }

    /// Queues a cell if it is inconsistent, and else brings its parent up to date.
    fn look_at(&mut self, cell: B::Cell) -> Result<()> {
        self.work = self.work.saturating_sub(1);
        self.is_lost |= self.work == 0;
        if self.is_lost || (self.is_source)(cell) {
            return Ok(());
        }
        let (label, (best, parent)) = (self.tree.label(cell), self.best(cell)?);
        match lower(label, best).filter(|_| label != best) {
            Some(priority) => {
                self.heap.push(Waiting { priority, rank: 0, entry: self.graph.node(cell)? })
            }
            None => self.tree.set(cell, label, parent)?,
        }
        Ok(())
    }

    /// The best label that one move gives a cell, and the other end of that move. Of equal ones it
    /// takes the shortest. A blocked cell gets no label, but in a field to goals it gets a parent.
    #[allow(clippy::type_complexity, reason = "a pair is the plainest answer")]
    fn best(
        &mut self,
        cell: B::Cell,
    ) -> Result<(Option<Label<Total<B::Cell, P>>>, Option<B::Cell>)> {
        let (is_open, is_forward) =
            (self.graph.board.is_open(cell), self.direction == Direction::Forward);
        if !is_open && is_forward {
            return Ok((None, None));
        }
        let (node, mut best) = (self.graph.node(cell)?, None);
        let from_obstacles = self.from_obstacles.get(&cell).into_iter().flatten().copied();
        self.graph.moves(node, self.direction.opposite(), Listing::measured(), self.edges)?;
        let edges = self.edges.iter().map(|(edge, square)| (self.graph.cell(edge.node), square));
        for (other, square) in edges.chain(from_obstacles) {
            let Some(label) =
                self.tree.label(other).filter(|it| u64::from(it.moves) < self.max_moves)
            else {
                continue;
            };
            let (from, to) = if is_forward { (other, cell) } else { (cell, other) };
            let cost = self.costs.cost(from, to, square);
            let total = P::Amount::plus(label.total, cost).filter(|_| cost.is_valid());
            self.is_lost |= total.is_none() && !cost.is_wall() && is_open;
            if let Some(total) =
                total.filter(|&it| self.max_cost.is_none_or(|most| P::Amount::round(it) <= most))
            {
                let rank = (Label { total, moves: label.moves + 1 }, square);
                if best.is_none_or(|(best, _)| rank < best) {
                    best = Some((rank, other));
                }
            }
        }
        Ok((best.filter(|_| is_open).map(|((label, _), _)| label), best.map(|(_, parent)| parent)))
    }

    fn note_moves_from_obstacle(&mut self, cell: B::Cell) -> Result<()> {
        let node = self.graph.node(cell)?;
        self.graph.moves(node, Direction::Forward, Listing::measured(), self.edges)?;
        for (edge, square) in self.edges.iter() {
            self.from_obstacles.entry(self.graph.cell(edge.node)).or_default().push((cell, square));
        }
        Ok(())
    }
}

/// The lower of two labels, where `None` is the highest.
fn lower<T: PartialOrd>(a: Option<T>, b: Option<T>) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if b < a { b } else { a }),
        (a, b) => a.or(b),
    }
}

/// It gives the lowest label first.
type Heap<T> = BinaryHeap<Waiting<Label<T>>>;
