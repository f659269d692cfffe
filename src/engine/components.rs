//! Groups of mutually reachable cells, for any finite board and any piece.

use super::tiles::{Flood, Kernel};
use crate::board::{Board, Grid, Indexer};
use crate::engine::Chart;
use crate::error::{Error, Result, reserve, zeroed};
use crate::piece::{MoveSet, Ray};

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

/// For a piece that can take back every move, a group is whatever one flood reaches.
pub(crate) fn flooded<C>(
    flood: &mut Flood,
    grid: &Grid,
    kernel: &Kernel,
    chart: Chart<C>,
    dense: &impl Indexer<C>,
) -> Result<Components> {
    let mut found = Components::new(dense.count())?;
    flood.plant(grid, kernel, [])?;
    for index in 0..dense.count() {
        let root = (found.labels[index] == 0)
            .then(|| dense.cell(index))
            .flatten()
            .map(|at| chart.point(at));
        let Some(root) = root.filter(|&root| grid.is_open(root)) else { continue };
        found.begin()?;
        flood.replant(grid, [root]);
        loop {
            let cells = flood.cells().filter_map(|point| dense.index(chart.cell(point)));
            cells.for_each(|index| found.add(index));
            if !flood.grow(grid, kernel) {
                break;
            }
        }
    }
    Ok(found)
}

/// Gabow's path-based algorithm for strong components, with its recursion on the heap.
pub(crate) fn strong<B: Board>(
    board: &B,
    piece: &impl MoveSet<B>,
    dense: &impl Indexer<B::Cell>,
) -> Result<Components> {
    enum Task {
        Enter(u32),
        /// Leave the cell at this height of `open`.
        Leave(u32),
    }
    let mut found = Components::new(dense.count())?;
    // The cells not yet in a group, the heights at which a group may begin, and 1 + each height.
    let (mut open, mut bases, mut heights) =
        (Vec::new(), Vec::new(), zeroed::<u32>(dense.count())?);
    let mut tasks = Vec::new();
    for root in 0..dense.count() {
        tasks.push(Task::Enter(root as u32));
        while let Some(task) = tasks.pop() {
            match task {
                Task::Enter(index) if found.labels[index as usize] != 0 => {}
                Task::Enter(index) if heights[index as usize] != 0 => {
                    merge(&mut bases, heights[index as usize]);
                }
                Task::Enter(index) => {
                    let cell = dense.cell(index as usize).filter(|&cell| board.is_open(cell));
                    let Some(cell) = cell else { continue };
                    reserve(&mut tasks, 1024).and(reserve(&mut open, 1))?;
                    tasks.push(Task::Leave(open.len() as u32));
                    bases.push(open.len() as u32);
                    open.push(index);
                    heights[index as usize] = open.len() as u32;
                    // What a rider reaches further on, it also reaches from the first landing.
                    piece.rays(board, cell, |to| {
                        match dense.index(to).filter(|&to| found.labels[to] == 0) {
                            Some(to) if heights[to] != 0 => merge(&mut bases, heights[to]),
                            Some(to) => tasks.push(Task::Enter(to as u32)),
                            None => {}
                        }
                        Ray::Covered
                    });
                }
                Task::Leave(height) => {
                    if bases.pop_if(|base| *base == height).is_some() {
                        found.begin()?;
                        open.drain(height as usize..).for_each(|index| found.add(index as usize));
                    }
                }
            }
        }
    }
    Ok(found)
}

/// A move back to an open cell closes a loop: all that lies above it joins its group.
fn merge(bases: &mut Vec<u32>, height_from_one: u32) {
    while bases.pop_if(|base| *base >= height_from_one).is_some() {}
}
