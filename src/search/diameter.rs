//! The hardest pair of cells.
//!
//! A cell's *depth*, or eccentricity, is the distance to the farthest cell that it reaches, and the
//! diameter is the greatest depth. Two bounds spare most cells a BFS of their own:
//!
//! - within a region, `depth(v) <= distance(v, pivot) + depth(pivot)`, which is close for a pivot
//!   in the middle;
//! - a route stays in a region for fewer moves than that has cells, and then leaves it for good.

use std::cmp::Reverse;

use super::{Field, Regions, Search};
use crate::board::{Board, BoardHandle, Indexer};
use crate::error::{Result, reserve, zeroed};
use crate::piece::MoveSet;

/// A round of pivots costs about as much as this many plain searches. A region of no more cells gets none.
const ROUND: usize = 64;
/// The searches between two reports of progress.
const SHARE: usize = 256;

/// The most moves that any route needs, and a pair of cells that needs them. See [`Search::diameter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diameter<C> {
    distance: u64,
    from: C,
    to: C,
    is_connected: bool,
}

impl<C: Copy> Diameter<C> {
    /// The distance from [`from`](Self::from) to [`to`](Self::to). No pair has a greater one.
    pub fn distance(&self) -> u64 {
        self.distance
    }

    /// The start of the pair.
    pub fn from(&self) -> C {
        self.from
    }

    /// The goal of the pair.
    pub fn to(&self) -> C {
        self.to
    }

    /// Whether every open cell has a route to every other.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }
}

impl<B: Board, D: BoardHandle<Board = B>, M: MoveSet<B>> Search<D, M> {
    /// The greatest distance between two open cells that have a route; `None` if no cell is open.
    /// The limit on moves does not apply.
    ///
    /// On most boards it takes some tens of searches. Where cells are alike, as on a torus, or few
    /// moves can be taken back, it takes up to one for each cell.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Point, Search};
    ///
    /// let hardest = Search::new(&Grid::new(8, 8)?, Piece::knight()).diameter()?.unwrap();
    /// assert_eq!((hardest.distance(), hardest.to()), (6, Point::new(7, 7)));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`regions`](Self::regions).
    pub fn diameter(&mut self) -> Result<Option<Diameter<B::Cell>>> {
        let mut search = self.unlimited();
        let mut depths = |cells: &[B::Cell]| cells.iter().map(|&at| search.depth(at)).collect();
        hunt(self.unlimited(), &mut depths, &mut |_, _| ())
    }

    /// The same [`diameter`](Self::diameter), with the searches that no bound spares on the threads
    /// of the current rayon pool. Needs the feature `rayon`.
    ///
    /// Now and then it calls `progress(settled, open)` on the calling thread, with a number of
    /// cells that rises to that of all the open ones.
    ///
    /// # Errors
    /// As for [`regions`](Self::regions).
    #[cfg(feature = "rayon")]
    pub fn par_diameter(
        &mut self,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Option<Diameter<B::Cell>>>
    where
        B: Board<Cell: Send + Sync> + Sync,
        M: Sync,
    {
        use rayon::prelude::*;

        let pool = self.pool(self.options.without_max_moves());
        let depth = |&cell: &B::Cell| pool.lend(|search| search.depth(cell));
        hunt(pool.fresh(), &mut |cells| cells.par_iter().map(depth).collect(), &mut progress)
    }

    /// The same search with no limit on moves, under which no bound would hold.
    fn unlimited(&self) -> Search<&B, &M> {
        Search::with_options(self.board.as_board(), &self.piece, self.options.without_max_moves())
    }

    fn depth(&mut self, cell: B::Cell) -> Result<u32> {
        Ok(self.layer_sizes(cell)?.len() as u32 - 1)
    }
}

/// Searches from each of some cells, and gives their depths. Regions count cells in a `u32`, so
/// every depth fits one.
type Depths<'a, C> = dyn FnMut(&[C]) -> Result<Vec<u32>> + 'a;

fn hunt<'a, B: Board, M: MoveSet<B>>(
    mut search: Search<&'a B, &'a M>,
    depths: &'a mut Depths<'a, B::Cell>,
    progress: &'a mut dyn FnMut(u64, u64),
) -> Result<Option<Diameter<B::Cell>>> {
    let (regions, board) = (search.regions()?, search.board);
    let Some(dense) = board.dense() else { return Ok(None) };
    let members = Members::new(&regions, &dense)?;
    let Some(&from) = members.cells.first() else { return Ok(None) };
    let (ceilings, open) = (zeroed(dense.count())?, members.cells.len());
    let mut hunt =
        Hunt { search, dense, depths, progress, ceilings, best: 0, from, open, unsettled: open };
    hunt.ceilings.fill(u32::MAX);

    let large = regions.sizes().partition_point(|&size| size > ROUND as u64);
    for region in 0..large {
        hunt.settle_by_pivots(members.of(region))?;
    }
    hunt.bound_by_exits(&regions, &members, large)?;
    let mut rest = hunt.doubtful(&members.cells[members.starts[large]..])?;
    rest.sort_by_key(|&cell| Reverse(hunt.ceiling(cell)));
    hunt.report(rest.len());
    hunt.settle_by_searches(&rest)?;

    let Hunt { best, from, .. } = hunt;
    let field = hunt.search.field(from)?;
    let to = hunt.farthest(&field).unwrap_or(from);
    Ok(Some(Diameter { distance: best.into(), from, to, is_connected: regions.sizes().len() == 1 }))
}

/// The open cells, region by region.
struct Members<C> {
    cells: Vec<C>,
    /// Where each region begins, and the last one ends.
    starts: Vec<usize>,
}

impl<C: Copy> Members<C> {
    fn new(regions: &Regions<C>, dense: &impl Indexer<C>) -> Result<Self> {
        let (mut cells, mut starts) = (Vec::new(), zeroed(regions.sizes().len() + 1)?);
        for (region, &size) in regions.sizes().iter().enumerate() {
            starts[region + 1] = starts[region] + size as usize;
        }
        reserve(&mut cells, starts[regions.sizes().len()])?;
        let all = (0..dense.count()).filter_map(|index| dense.cell(index));
        cells.extend(all.filter(|&cell| regions.get(cell).is_some()));
        cells.sort_by_key(|&cell| regions.get(cell));
        Ok(Self { cells, starts })
    }

    fn of(&self, region: usize) -> &[C] {
        &self.cells[self.starts[region]..self.starts[region + 1]]
    }
}

/// The deepest cell so far, and what is known of the others. A cell is *settled* once its ceiling
/// shows that it is no deeper.
struct Hunt<'a, B: Board, M, I> {
    search: Search<&'a B, &'a M>,
    dense: I,
    depths: &'a mut Depths<'a, B::Cell>,
    progress: &'a mut dyn FnMut(u64, u64),
    /// By dense index, a bound on the cell's depth.
    ceilings: Vec<u32>,
    best: u32,
    from: B::Cell,
    open: usize,
    unsettled: usize,
}

impl<B: Board, M: MoveSet<B>, I: Indexer<B::Cell>> Hunt<'_, B, M, I> {
    /// Settles the cells of one region.
    fn settle_by_pivots(&mut self, cells: &[B::Cell]) -> Result<()> {
        // They all reach the same cells, which may be too few for a longer route.
        let reached: u64 = self.search.layer_sizes(cells[0])?.iter().sum();
        cells.iter().for_each(|&cell| self.cap(cell, reached as u32 - 1));
        let (elsewhere, mut floors) = (self.unsettled - cells.len(), zeroed(cells.len())?);
        let (mut doubtful, mut batch) = (self.doubtful(cells)?, ROUND);
        while let Some(&worst) = doubtful.iter().min_by_key(|&&cell| Reverse(self.ceiling(cell))) {
            self.round(worst, cells, &mut floors)?;
            let before = doubtful.len();
            doubtful.retain(|&cell| self.ceiling(cell) > self.best);
            self.report(elsewhere + doubtful.len());
            // While pivots do not pay, ever more of the time goes to plain searches.
            if before - doubtful.len() < ROUND || doubtful.len() < ROUND {
                let rest = doubtful.split_off(batch.min(doubtful.len()));
                self.settle_by_searches(&doubtful)?;
                (doubtful, batch) = (rest, 2 * batch);
            }
        }
        self.report(elsewhere);
        Ok(())
    }

    /// Settles the `worst` cell, and tries for a pivot that settles its whole side of the region.
    /// `floors` bound the depths of the `cells` from below, so the lowest ones mark the middle.
    fn round(&mut self, worst: B::Cell, cells: &[B::Cell], floors: &mut [u32]) -> Result<()> {
        let from_worst = self.pivot(worst, cells, floors)?;
        let may_serve = |&(&cell, &floor): &(&B::Cell, &u32)| {
            floor < self.ceiling(cell)
                && distance(&from_worst, cell).saturating_add(floor) <= self.best
        };
        let middle = cells.iter().zip(&*floors).filter(may_serve).min_by_key(|it| it.1);
        let Some((&middle, _)) = middle else { return Ok(()) };
        let from_middle = self.pivot(middle, cells, floors)?;
        // If it was not the middle after all, neither are the cells around it.
        let to_rim = self.search.field_to(self.farthest(&from_middle).unwrap_or(middle))?;
        for (&cell, floor) in cells.iter().zip(floors) {
            *floor = distance(&to_rim, cell).max(*floor);
        }
        Ok(())
    }

    /// Bounds the depths in a region by that of one cell, and gives the distances from it.
    fn pivot(
        &mut self,
        pivot: B::Cell,
        cells: &[B::Cell],
        floors: &mut [u32],
    ) -> Result<Field<B::Cell>> {
        let (outward, inward) = (self.search.field(pivot)?, self.search.field_to(pivot)?);
        let depth = outward.max_distance() as u32;
        self.record(pivot, depth);
        for (&cell, floor) in cells.iter().zip(floors) {
            let moves = distance(&inward, cell);
            self.cap(cell, moves.saturating_add(depth));
            *floor = moves.max(depth.saturating_sub(distance(&outward, cell))).max(*floor);
        }
        Ok(outward)
    }

    /// Bounds the depths in the regions from `first` on, each after those that it leads to.
    fn bound_by_exits(
        &mut self,
        regions: &Regions<B::Cell>,
        members: &Members<B::Cell>,
        first: usize,
    ) -> Result<()> {
        enum Task {
            Enter(usize),
            Leave(usize),
        }
        let (board, piece) = (self.search.board, self.search.piece);
        let exits = |region: usize| {
            let landings = members.of(region).iter().flat_map(|&from| piece.moves(board, from));
            landings.filter_map(|to| Some((to, regions.get(to)?))).filter(move |it| it.1 != region)
        };
        let (mut is_entered, mut tasks) = (zeroed::<bool>(regions.sizes().len())?, Vec::new());
        is_entered[..first].fill(true);
        for root in first..is_entered.len() {
            tasks.push(Task::Enter(root));
            while let Some(task) = tasks.pop() {
                match task {
                    Task::Enter(region) if is_entered[region] => {}
                    Task::Enter(region) => {
                        is_entered[region] = true;
                        tasks.push(Task::Leave(region));
                        for (_, next) in exits(region).filter(|&(_, next)| !is_entered[next]) {
                            reserve(&mut tasks, 1)?;
                            tasks.push(Task::Enter(next));
                        }
                    }
                    Task::Leave(region) => {
                        let cells = members.of(region);
                        let beyond = exits(region).map(|(to, _)| self.ceiling(to)).max();
                        let inside = cells.len() as u32;
                        let most = beyond.map_or(inside - 1, |it| it.saturating_add(inside));
                        cells.iter().for_each(|&cell| self.cap(cell, most));
                    }
                }
            }
        }
        Ok(())
    }

    fn settle_by_searches(&mut self, cells: &[B::Cell]) -> Result<()> {
        for share in cells.chunks(SHARE) {
            let doubtful = self.doubtful(share)?;
            for (&cell, depth) in doubtful.iter().zip((self.depths)(&doubtful)?) {
                self.record(cell, depth);
            }
            self.report(self.unsettled - share.len());
        }
        Ok(())
    }

    /// Those of some cells that are not settled.
    fn doubtful(&self, cells: &[B::Cell]) -> Result<Vec<B::Cell>> {
        let mut doubtful = Vec::new();
        reserve(&mut doubtful, cells.len())?;
        doubtful.extend(cells.iter().filter(|&&cell| self.ceiling(cell) > self.best));
        Ok(doubtful)
    }

    /// The first of a field's farthest cells, in an order that no engine changes.
    fn farthest(&self, field: &Field<B::Cell>) -> Option<B::Cell> {
        field.farthest().min_by_key(|&cell| self.dense.index(cell))
    }

    fn ceiling(&self, cell: B::Cell) -> u32 {
        self.dense.index(cell).map_or(0, |index| self.ceilings[index])
    }

    fn cap(&mut self, cell: B::Cell, most: u32) {
        if let Some(index) = self.dense.index(cell) {
            self.ceilings[index] = most.min(self.ceilings[index]);
        }
    }

    fn record(&mut self, cell: B::Cell, depth: u32) {
        self.cap(cell, depth);
        if depth > self.best {
            (self.best, self.from) = (depth, cell);
        }
    }

    fn report(&mut self, unsettled: usize) {
        self.unsettled = unsettled;
        (self.progress)((self.open - unsettled) as u64, self.open as u64);
    }
}

fn distance<C: Copy + Eq + std::hash::Hash>(field: &Field<C>, cell: C) -> u32 {
    field.get(cell).map_or(u32::MAX, |moves| moves as u32)
}
