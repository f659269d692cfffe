//! Breadth-first search: the definition of a right answer.
//!
//! The queue holds every node reached, in order, each with its parent. The *frontier* is its last
//! layer. A step expands the frontier, and the new nodes become the next one.

use std::ops::Range;

use super::graph::{Edge, Edges, Graph, Marks, Node, NodeSet, Origin, Pruning, Stamps};
use super::query::{Direction, Limits};
use crate::error::{Error, Result};

/// A step looks for a target among the new nodes whenever it has so many.
const BATCH: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Bfs {
    direction: Direction,
    /// Each node's place in the queue. If the graph sorts its moves, that may be a sibling's place,
    /// which has the same parent.
    pub marks: Marks,
    /// Each node, `from` the place of its parent. A source is its own parent.
    queue: Edges,
    frontier: Range<usize>,
    /// The distance of the frontier.
    pub depth: u64,
}

impl Bfs {
    /// Starts over, with the sources as the frontier.
    #[inline]
    pub fn start<G: Graph>(
        &mut self,
        graph: &mut G,
        direction: Direction,
        sources: &[G::Cell],
    ) -> Result<()> {
        self.marks.reset(graph.len())?;
        self.queue.clear();
        for &source in sources {
            let edge = Edge { node: graph.node(source)?, from: self.queue.len() as u32 };
            if !self.marks.contains(edge.node) {
                self.marks.insert(edge.node)?;
                self.queue.push_if(true, edge, None)?;
            }
        }
        (self.direction, self.frontier, self.depth) = (direction, 0..self.queue.len(), 0);
        Ok(())
    }

    /// Expands the frontier. If that reaches one of some `targets`, it stops and returns that node.
    #[inline(never)]
    pub fn step(&mut self, graph: &mut impl Graph, targets: NodeSet<'_>) -> Result<Option<Node>> {
        let Range { start: mut index, end } = self.frontier;
        self.depth += 1;
        let mut first_new = self.queue.len();
        while index < end {
            let queue = &mut self.queue;
            let mut unseen = Unseen { marks: self.marks.lend(), end, targets, has_target: false };
            while index < end && queue.len() < first_new + BATCH && !unseen.has_target {
                let node = queue.get(index).0.node;
                let origin =
                    Origin { node, cell: graph.cell(node), index: index as u32, parent: node };
                graph.successors(origin, self.direction, &mut unseen, queue)?;
                index += 1;
            }
            let is_last = index == end || unseen.has_target;
            self.marks.settle(queue.len());
            if graph.len() > self.marks.room() {
                self.make_room(graph.len())?;
                // A batch must not end sooner for lack of memory, since that could change a route.
                if !is_last && self.queue.len() < first_new + BATCH {
                    continue;
                }
            }
            let mut new = self.queue()[first_new..].iter().map(|edge| edge.node);
            if !targets.is_empty()
                && let Some(target) = new.find(|&node| targets.contains(node))
            {
                return Ok(Some(target));
            }
            first_new = self.queue.len();
        }
        self.frontier = end..self.queue.len();
        Ok(None)
    }

    /// A graph may number its nodes as it meets them. Those that the marks had no room for may be in
    /// the queue twice, so it is marked afresh.
    #[cold]
    fn make_room(&mut self, nodes: usize) -> Result<()> {
        let Self { marks, queue, .. } = self;
        marks.reset(nodes.max(2 * marks.room()).max(1024))?;
        queue.try_retain(false, |Edge { node, .. }, _, _| match marks.contains(node) {
            true => Ok(false),
            false => marks.insert(node).map(|()| true),
        })
    }

    /// Goes on until no node is left within the limit on moves.
    pub fn finish(&mut self, graph: &mut impl Graph, limits: Limits) -> Result<()> {
        while !self.frontier.is_empty() && self.depth < limits.max_moves {
            self.step(graph, NodeSet::default())?;
            if self.queue.len() as u64 > limits.visits() {
                return Err(Error::budget_spent(limits.visits()));
            }
        }
        Ok(())
    }

    /// Every node reached, in order.
    #[inline]
    pub fn queue(&self) -> &[Edge] {
        self.queue.as_slice()
    }

    #[inline]
    pub fn queue_mut(&mut self) -> &mut [Edge] {
        self.queue.as_mut_slice()
    }

    #[inline]
    pub fn frontier(&self) -> &[Edge] {
        &self.queue()[self.frontier.clone()]
    }

    /// Appends the cells from a node that was reached back to its source.
    #[inline(never)]
    pub fn trace<G: Graph>(&self, graph: &G, node: Node, route: &mut Vec<G::Cell>) {
        let mut next = self.marks.get(node).map(|at| (at, node));
        while let Some((at, node)) = next {
            route.push(graph.cell(node));
            let parent = self.queue()[at as usize].from;
            next = (parent != at).then(|| (parent, self.queue()[parent as usize].node));
        }
    }

    pub fn bytes(&self) -> usize {
        self.marks.bytes() + self.queue.bytes()
    }
}

/// Wants each node once.
struct Unseen<'a> {
    marks: Stamps<'a>,
    /// The end of the frontier.
    end: usize,
    targets: NodeSet<'a>,
    has_target: bool,
}

impl<C> Pruning<C> for Unseen<'_> {
    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        self.marks.lacks(node)
    }

    #[inline(always)]
    fn claim(&mut self, node: Node, is_listed: bool, place: u32) {
        self.marks.set_if(is_listed, node, place);
    }

    /// A ray may end on a node of the frontier or before it.
    #[inline(always)]
    fn covers(&self, node: Node, _: [C; 2]) -> bool {
        self.marks.first(self.end).contains(node)
    }

    #[inline(always)]
    fn ends_at(&mut self, node: Node) -> bool {
        self.has_target |= self.targets.contains(node);
        self.has_target
    }
}
