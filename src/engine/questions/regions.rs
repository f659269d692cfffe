//! Groups of mutually reachable cells, for any finite board and any piece.

use crate::board::{Board, Indexer};
use crate::engine::graph::{Edges, Graph, Listing, Node};
use crate::engine::job::{Job, on_graph};
use crate::engine::plan::{Engine, Goals, Question};
use crate::engine::query::Direction;
use crate::error::{Error, Result, push, reserve, zeroed};
use crate::piece::MoveSet;

/// The groups, in no particular order.
pub(crate) struct Components {
    /// By dense index: 1 + the cell's group, or 0 where it is blocked.
    pub labels: Vec<u32>,
    pub sizes: Vec<u64>,
}

impl Components {
    fn new(cells: usize) -> Result<Self> {
        if cells >= u32::MAX as usize {
            return Err(Error::out_of_memory());
        }
        Ok(Self { labels: zeroed(cells)?, sizes: Vec::new() })
    }

    /// Opens a new group.
    fn begin(&mut self) -> Result<()> {
        reserve(&mut self.sizes, 1)?;
        self.sizes.push(0);
        Ok(())
    }

    /// Puts a cell in the newest group.
    #[inline]
    fn add(&mut self, index: usize) {
        let label = self.sizes.len();
        self.labels[index] = label as u32;
        self.sizes[label - 1] += 1;
    }
}

impl<B: Board, M: MoveSet<B>> Job<'_, B, M> {
    /// The strongly connected components of a dense board.
    #[inline(never)]
    pub fn components(&mut self, dense: &impl Indexer<B::Cell>) -> Result<Components> {
        let (board, plan) = (self.board, self.plan(Question::Layers, Goals::Absent));
        let mut found = Components::new(dense.count())?;
        let open = (0..dense.count())
            .filter_map(|index| Some((index, dense.cell(index).filter(|&it| board.is_open(it))?)));
        // For a piece that can take back every move, a component is whatever one search reaches.
        if let Engine::Bitboards(kernels, grid) = plan.engine
            && self.profile.is_some_and(|piece| piece.leaps.is_symmetric())
        {
            let (cell, bfs) = (self.chart(), &mut self.engines.bitboards.searches[0]);
            bfs.start(grid, &kernels.both[0], &[])?;
            for (index, source) in open {
                if found.labels[index] == 0 {
                    found.begin()?;
                    bfs.restart(grid, &[board.engine_point(source)]);
                    loop {
                        bfs.for_each_cell(|at| {
                            dense.index(cell(at.lifted())).map_or((), |it| found.add(it))
                        });
                        if !bfs.step(grid, &kernels.both[0]) {
                            break;
                        }
                    }
                }
            }
            return Ok(found);
        }
        on_graph!(self, plan, None, |graph| {
            let mut groups = Components::new(graph.len())?;
            let mut search = Strong { heights: zeroed(graph.len())?, ..Strong::default() };
            for (index, cell) in open {
                let root = graph.node(cell)?;
                search.run(graph, root, &mut groups)?;
                found.labels[index] = groups.labels[root as usize];
            }
            Ok(Components { sizes: groups.sizes, ..found })
        })
    }
}

enum Task {
    Enter(Node),
    /// Leave the node at this height of `open`.
    Leave(u32),
}

/// Gabow's path-based algorithm for strong components, with its recursion on the heap.
#[derive(Default)]
struct Strong {
    /// The nodes not yet in a group, the heights at which a group may begin, and 1 + each height.
    open: Vec<Node>,
    bases: Vec<u32>,
    heights: Vec<u32>,
    tasks: Vec<Task>,
    edges: Edges,
}

impl Strong {
    /// Puts every node that a root reaches in its group.
    fn run(&mut self, graph: &mut impl Graph, root: Node, found: &mut Components) -> Result<()> {
        let Self { open, bases, heights, tasks, edges } = self;
        tasks.push(Task::Enter(root));
        while let Some(task) = tasks.pop() {
            match task {
                Task::Enter(node) if found.labels[node as usize] != 0 => {}
                Task::Enter(node) if heights[node as usize] != 0 => {
                    merge(bases, heights[node as usize])
                }
                Task::Enter(node) => {
                    push(tasks, Task::Leave(open.len() as u32))?;
                    push(bases, open.len() as u32).and(push(open, node))?;
                    heights[node as usize] = open.len() as u32;
                    // What a rider reaches further on, it also reaches from its first landing.
                    graph.moves(
                        node,
                        Direction::Forward,
                        Listing { skips_rides: true, ..Listing::default() },
                        edges,
                    )?;
                    for to in
                        edges.as_slice().iter().filter(|to| found.labels[to.node as usize] == 0)
                    {
                        match heights[to.node as usize] {
                            0 => push(tasks, Task::Enter(to.node))?,
                            height => merge(bases, height),
                        }
                    }
                }
                Task::Leave(height) => {
                    if bases.pop_if(|base| *base == height).is_some() {
                        found.begin()?;
                        open.drain(height as usize..).for_each(|node| found.add(node as usize));
                    }
                }
            }
        }
        Ok(())
    }
}

/// A move back to an open cell closes a loop: all that lies above it joins its group.
fn merge(bases: &mut Vec<u32>, height_from_one: u32) {
    while bases.pop_if(|base| *base >= height_from_one).is_some() {}
}
