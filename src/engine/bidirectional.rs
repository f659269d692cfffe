//! Bidirectional BFS: a search from the starts and one from the goals, until they meet.

use super::bfs::Bfs;
use super::graph::{Graph, Node};
use super::query::{Direction, Limits};
use crate::error::{Error, Result, reserve};

/// The frontiers of two breadth-first searches. Those of a graph are below, and the bitboards have
/// their own.
pub(super) trait Frontiers {
    /// A measure of the work that the next step in a direction takes; `None` if it can take none.
    fn width(&self, direction: Direction) -> Option<usize>;

    /// Expands one frontier, and says whether it has met the other.
    fn step(&mut self, direction: Direction) -> Result<bool>;
}

/// The distance at which the frontiers meet. They must not share a source.
#[inline]
pub(super) fn meet(frontiers: &mut impl Frontiers, max_moves: u64) -> Result<Option<u64>> {
    for distance in 1..=max_moves {
        // A source may be an obstacle, which the other search cannot land on. So each search leaves
        // its sources first, and after that the narrower one goes on.
        let direction = match frontiers.width(Direction::Backward) {
            Some(_) if distance == 2 => Direction::Backward,
            width @ Some(_) if distance > 2 && width < frontiers.width(Direction::Forward) => {
                Direction::Backward
            }
            _ => Direction::Forward,
        };
        if frontiers.step(direction)? {
            return Ok(Some(distance));
        } else if frontiers.width(direction) == Some(0) {
            break;
        }
    }
    Ok(None)
}

/// Two searches on one graph.
pub(super) struct Pair<'a, G> {
    graph: &'a mut G,
    searches: &'a mut [Bfs; 2],
    /// If not, the search from the goals only marks them.
    has_reverse: bool,
    budget: u64,
    /// Where they have met.
    middle: Node,
}

impl<'a, G: Graph> Pair<'a, G> {
    pub fn new(graph: &'a mut G, searches: &'a mut [Bfs; 2], has_reverse: bool) -> Self {
        Self { graph, searches, has_reverse, budget: u64::MAX, middle: 0 }
    }

    /// The fewest moves from some starts to some other cells.
    #[inline(never)]
    pub fn distance(&mut self, ends: [&[G::Cell]; 2], limits: Limits) -> Result<Option<u64>> {
        for direction in Direction::BOTH {
            let index = direction as usize;
            self.searches[index].start(self.graph, direction, ends[index])?;
        }
        self.budget = limits.visits();
        meet(self, limits.max_moves)
    }

    /// The cells of the route of so many moves that was just found.
    #[inline(never)]
    pub fn route(&self, distance: u64) -> Result<Vec<G::Cell>> {
        let mut route = Vec::new();
        reserve(&mut route, distance as usize + 1)?;
        for search in self.searches.iter() {
            // The second half begins with the middle again.
            route.reverse();
            route.pop();
            search.trace(self.graph, self.middle, &mut route);
        }
        Ok(route)
    }
}

impl<G: Graph> Frontiers for Pair<'_, G> {
    #[inline]
    fn width(&self, direction: Direction) -> Option<usize> {
        (self.has_reverse || direction == Direction::Forward)
            .then(|| self.searches[direction as usize].frontier().len())
    }

    #[inline]
    fn step(&mut self, direction: Direction) -> Result<bool> {
        let [forward, backward] = &mut *self.searches;
        if (forward.queue().len() + backward.queue().len()) as u64 > self.budget {
            return Err(Error::budget_spent(self.budget));
        }
        let (search, other) =
            if direction == Direction::Forward { (forward, backward) } else { (backward, forward) };
        Ok(search.step(self.graph, other.marks.all())?.map(|middle| self.middle = middle).is_some())
    }
}
