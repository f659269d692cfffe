//! Groups of mutually reachable cells, for any finite board and any piece.

use super::graph::marks::{Arrivals, Node};
use super::graph::{Graph, Sieve};
use super::plan::{self, Engine, Need};
use super::{Engines, Query, Side, Spot, Terrain};
use crate::board::Ground;
use crate::error::{Error, Result, reserve, zeroed};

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

impl Engines {
    /// The groups of a dense board.
    pub fn components(&mut self, query: &Query<'_>) -> Result<Components> {
        let (mover, count) = (query.mover, query.mover.places().unwrap_or(0));
        let mut found = Components::new(count)?;
        let is_open = |index: usize| mover.is_open(Spot::Node(index as Node));
        mover.forget();
        let steps = self.piece.steps(query);
        let is_symmetric = steps.is_some_and(|it| it.is_symmetric())
            && query.terrain.is_some_and(|it| !it.shape.is_mirrored());
        // For a piece that can take back every move, a group is whatever one flood reaches.
        match (plan::choose(query, steps, Need::Flood), query.terrain, steps) {
            (Engine::Tiles, Some(Terrain { ground: Ground::Grid(grid), .. }), Some(steps))
                if is_symmetric =>
            {
                let (flood, kernel) = (
                    &mut self.tiles.floods[0],
                    &steps.kernels().expect("the plan has seen them").0[0],
                );
                flood.plant(grid, kernel, &[])?;
                for index in 0..count {
                    if found.labels[index] != 0 || !is_open(index) {
                        continue;
                    }
                    found.begin()?;
                    flood.replant(grid, &[mover.point(index as Node)]);
                    loop {
                        let cells = flood.cells().filter_map(|at| mover.find(at.lifted()));
                        cells.for_each(|index| found.add(index as usize));
                        if !flood.grow(grid, kernel) {
                            break;
                        }
                    }
                }
            }
            _ => {
                let mut graph = self.fresh_graph(query)?;
                let mut groups = Components::new(graph.len())?;
                let mut search = Strong { heights: zeroed(graph.len())?, ..Strong::default() };
                for index in (0..count).filter(|&index| is_open(index)) {
                    let root = graph.node_of_place(index as Node)?;
                    search.run(&mut graph, root, &mut groups)?;
                    found.labels[index] = groups.labels[root as usize];
                }
                found.sizes = groups.sizes;
            }
        }
        Ok(found)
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
    landings: Arrivals,
}

impl Strong {
    /// Puts every node that a root reaches in its group.
    fn run(&mut self, graph: &mut Graph<'_>, root: Node, found: &mut Components) -> Result<()> {
        let Self { open, bases, heights, tasks, landings } = self;
        tasks.push(Task::Enter(root));
        while let Some(task) = tasks.pop() {
            match task {
                Task::Enter(node) if found.labels[node as usize] != 0 => {}
                Task::Enter(node) if heights[node as usize] != 0 => {
                    merge(bases, heights[node as usize])
                }
                Task::Enter(node) => {
                    // What a rider reaches further on, it also reaches from its first landing.
                    let sieve = Sieve { cover: Some(0), ..Sieve::default() };
                    graph.list_one(Side::Ahead, node, sieve, landings)?;
                    reserve(tasks, landings.items().len() + 1).and(reserve(open, 1))?;
                    tasks.push(Task::Leave(open.len() as u32));
                    bases.push(open.len() as u32);
                    open.push(node);
                    heights[node as usize] = open.len() as u32;
                    for to in
                        landings.items().iter().filter(|to| found.labels[to.node as usize] == 0)
                    {
                        match heights[to.node as usize] {
                            0 => tasks.push(Task::Enter(to.node)),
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
