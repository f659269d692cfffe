//! Breadth-first search: the definition of a right answer.
//!
//! The queue holds every node reached, in order, each with its parent. The *frontier* is its last
//! layer. A step expands the frontier, and the new nodes become the next one.

use std::ops::Range;

use super::graph::{Edge, Edges, Graph, Marks, Node, NodeSet, Origin, Pruning};
use super::query::{Direction, Limits};
use crate::error::{Error, Result};

/// A step looks for a target among the new nodes whenever it has so many.
const CHECK_EVERY: usize = 32;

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
        let mut unseen = Unseen::new(&mut self.marks, 0, NodeSet::default());
        for &source in sources {
            let edge = Edge { node: graph.node(source)?, from: self.queue.len() as u32 };
            self.queue.offer(edge, (|| source, 0.0), true, &mut unseen)?;
        }
        (self.direction, self.frontier, self.depth) = (direction, 0..self.queue.len(), 0);
        Ok(())
    }

    /// Expands the frontier. If that reaches one of some `targets`, it stops and returns that node.
    #[inline(never)]
    pub fn step(&mut self, graph: &mut impl Graph, targets: NodeSet<'_>) -> Result<Option<Node>> {
        let Self { direction, marks, queue, frontier, depth } = self;
        let (mut unseen, mut checked) = (Unseen::new(marks, frontier.end, targets), frontier.end);
        *depth += 1;
        for index in frontier.clone() {
            let node = queue.as_slice()[index].node;
            let origin = Origin { node, cell: graph.cell(node), index: index as u32, parent: node };
            graph.successors(origin, *direction, &mut unseen, queue)?;
            let is_due = queue.len() >= checked + CHECK_EVERY || index + 1 == frontier.end;
            if !targets.is_empty() && (is_due || unseen.has_target) {
                let new = &queue.as_slice()[checked..];
                if let Some(edge) = new.iter().find(|edge| targets.contains(edge.node)) {
                    return Ok(Some(edge.node));
                }
                checked = queue.len();
            }
        }
        *frontier = frontier.end..queue.len();
        Ok(None)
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
    marks: &'a mut Marks,
    /// The number of nodes up to the end of the frontier.
    expanded: usize,
    targets: NodeSet<'a>,
    has_target: bool,
}

impl<'a> Unseen<'a> {
    #[inline(always)]
    fn new(marks: &'a mut Marks, expanded: usize, targets: NodeSet<'a>) -> Self {
        Self { marks, expanded, targets, has_target: false }
    }
}

impl<C> Pruning<C> for Unseen<'_> {
    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        !self.marks.contains(node)
    }

    #[inline(always)]
    fn claim(&mut self, node: Node, is_move: bool) -> Result<bool> {
        self.marks.insert_new(node, is_move)
    }

    /// A claim tests the mark itself.
    #[inline(always)]
    fn admit(&mut self, node: Node, is_move: bool) -> Result<bool> {
        self.marks.insert_new(node, is_move)
    }

    /// A ray may end on a node of the frontier or before it.
    #[inline(always)]
    fn covers(&self, node: Node, _: [C; 2]) -> bool {
        self.marks.first(self.expanded).contains(node)
    }

    #[inline(always)]
    fn ends_at(&mut self, node: Node) -> bool {
        self.has_target |= self.targets.contains(node);
        self.has_target
    }
}
