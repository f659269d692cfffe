//! Breadth-first search: the definition of a right answer.
//!
//! The queue holds every node reached, in order, each with its parent. The *frontier* is its last
//! layer. A step expands the frontier, and the new nodes become the next one.

use std::ops::Range;

use super::graph::{BATCH, Edge, Edges, Graph, Marks, Node, NodeSet, Pruning};
use super::query::{Direction, Limits};
use crate::error::{Error, Result, push, reserve};

#[derive(Debug, Default)]
pub(crate) struct Bfs {
    direction: Direction,
    /// Each node's place in the queue.
    pub marks: Marks,
    /// Each node, `from` the place of its parent. A source is its own parent.
    pub queue: Vec<Edge>,
    frontier: Range<usize>,
    /// The distance of the frontier.
    pub depth: u64,
    edges: Edges,
}

impl Bfs {
    /// Starts over, with the sources as the frontier.
    #[inline(never)]
    pub fn start<G: Graph>(
        &mut self,
        graph: &mut G,
        direction: Direction,
        sources: &[G::Cell],
    ) -> Result<()> {
        self.marks.reset(graph.len())?;
        self.queue.clear();
        for &source in sources {
            let (node, from) = (graph.node(source)?, self.queue.len() as u32);
            if !self.marks.contains(node) {
                self.marks.make_room(graph.len(), 1)?;
                self.marks.insert(node);
                push(&mut self.queue, Edge { node, from })?;
            }
        }
        (self.direction, self.frontier, self.depth) = (direction, 0..self.queue.len(), 0);
        Ok(())
    }

    /// Expands the frontier. If that reaches one of some `targets`, it stops and returns that node.
    #[inline(never)]
    pub fn step(&mut self, graph: &mut impl Graph, targets: NodeSet<'_>) -> Result<Option<Node>> {
        let Self { direction, marks, queue, frontier, depth, edges } = self;
        let mut first = frontier.start;
        *depth += 1;
        while first < frontier.end {
            let origins = &queue[first..frontier.end.min(first + BATCH)];
            // A ray may end on a node of the frontier or before it, whose own ray covers the rest.
            let (skip, covering) = (marks.all(), marks.first(frontier.end));
            graph.successors(
                origins,
                *direction,
                Pruning { skip, covering, targets, ..Pruning::default() },
                edges,
            )?;
            marks.make_room(graph.len(), edges.as_slice().len())?;
            marks.insert_new(edges);
            let new = edges.as_slice();
            reserve(queue, new.len())?;
            queue.extend(new.iter().map(|edge| Edge { from: first as u32 + edge.from, ..*edge }));
            if !targets.is_empty()
                && let Some(edge) = new.iter().find(|edge| targets.contains(edge.node))
            {
                return Ok(Some(edge.node));
            }
            first += BATCH;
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

    #[inline]
    pub fn frontier(&self) -> &[Edge] {
        &self.queue[self.frontier.clone()]
    }

    /// Appends the cells from a node that was reached back to its source.
    #[inline(never)]
    pub fn trace<G: Graph>(&self, graph: &G, node: Node, route: &mut Vec<G::Cell>) {
        let mut next = self.marks.get(node);
        while let Some(at) = next {
            let Edge { node, from: parent } = self.queue[at as usize];
            route.push(graph.cell(node));
            next = (parent != at).then_some(parent);
        }
    }

    pub fn bytes(&self) -> usize {
        self.marks.bytes() + self.edges.bytes() + self.queue.capacity() * size_of::<Edge>()
    }
}
