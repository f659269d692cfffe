//! The shortest route between two sets of cells, if there were no obstacles or edges.

use super::clear::Clear;
use super::solver::{A_LITTLE, Fuel, Result, Solver, Unsolved};
use super::walk::{WHOLE, Walk, Walker};
use super::{Hull, Vector, axes};
use crate::board::{Board, Grid, Shape, Sparse};
use crate::engine::leaps::{Leaps, Lengths};
use crate::engine::query::{Found, Limits};
use crate::error::reserve;
use crate::point::Point3;

/// The most copies of the ends, or of the obstacles, that are laid out beyond the seams.
const MAX_IMAGES: i64 = 1 << 18;

/// Up to so many pairs of ends, their Euclidean distance breaks ties between them.
const FEW_PAIRS: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub moves: u128,
    /// A start and a goal, the latter perhaps beyond a seam.
    pub ends: [Point3; 2],
}

/// The memory of the solver, with the moves of the last crossing.
#[derive(Debug, Default)]
pub(crate) struct EmptyBoard {
    solver: Solver,
    walker: Walker,
    ends: [Vec<Point3>; 2],
    amounts: Vec<(usize, u128)>,
}

impl EmptyBoard {
    /// The empty board's straightest route, if it is free on a grid and quick to find. Its cells are
    /// left out unless they are wanted.
    #[inline(never)]
    pub fn direct(
        &mut self,
        piece: (&Leaps, &Hull),
        (shape, grid): (Shape, &Grid),
        ends: [&[Point3]; 2],
        limits: Limits,
        wants_route: bool,
    ) -> crate::Result<Option<Found<Point3>>> {
        let cells = (grid.rows() * grid.cols()) as u64;
        let Ok(Some(crossing)) = self.cross(
            piece,
            shape,
            ends,
            wants_route,
            &mut Fuel::worth(piece.0, cells, wants_route),
        ) else {
            return Ok(None);
        };
        // No route on a grid is longer than it has cells.
        if crossing.moves > limits.max_moves.min(limits.visits()).min(cells).into() {
            return Ok(None);
        }
        let route = if shape.is_plain() {
            let is_open = |at: Point3| at.layer == 0 && grid.is_open(at.flat());
            self.walk(piece, shape, crossing, is_open, wants_route)?
        } else {
            let cell = |at| shape.fold(shape.unrolled(at));
            self.walk(
                piece,
                shape,
                crossing,
                #[inline(always)]
                |at| cell(at).is_some_and(|at| grid.is_open(shape.on_sheet(at))),
                wants_route,
            )?
        };
        Ok(route.map(|route| Found { distance: crossing.moves as u64, route }))
    }

    /// Whether it is sure that no route would lead from a start to a goal even with no obstacles.
    pub fn has_no_route(
        &mut self,
        piece: (&Leaps, &Hull),
        shape: Shape,
        ends: [&[Point3]; 2],
    ) -> bool {
        matches!(self.cross(piece, shape, ends, false, &mut Fuel(A_LITTLE)), Ok(None))
    }

    pub fn bytes(&self) -> usize {
        let ends: usize = self.ends.iter().map(Vec::capacity).sum();
        ends * size_of::<Point3>() + 128 * self.solver.ways.capacity()
    }

    /// The crossing between cells of the board, of which none is both a start and a goal; `None` if
    /// there is none. If it `is_for_route`, it is the straightest, where the fuel allows.
    pub(super) fn cross(
        &mut self,
        (piece, hull): (&Leaps, &Hull),
        shape: Shape,
        [starts, goals]: [&[Point3]; 2],
        is_for_route: bool,
        fuel: &mut Fuel,
    ) -> Result<Option<Crossing>> {
        // A mirrored seam must not change the piece.
        if shape.is_mirrored()
            && !(piece.is_mirror_proof() && piece.all.iter().all(|leap| leap.via.is_empty()))
        {
            return Err(Unsolved);
        }
        let mut laps = [1; 2];
        let best = loop {
            let [ahead, behind] = &mut self.ends;
            ahead.clear();
            behind.clear();
            ahead.extend(starts.iter().map(|&start| shape.axial(start)));
            behind.extend(
                goals
                    .iter()
                    .flat_map(|&goal| shape.images(goal, laps))
                    .map(|goal| shape.axial(goal)),
            );
            let pairs = ahead.len().saturating_mul(behind.len());
            let (solver, amounts, breaks_ties) =
                (&mut self.solver, &mut self.amounts, is_for_route && pairs <= FEW_PAIRS);
            let mut nearest = Nearest {
                hull,
                shape,
                solver,
                amounts,
                fuel,
                breaks_ties,
                estimates: pairs > FEW_PAIRS,
                best: None,
            };
            nearest.search(ahead, behind)?;
            let (best, Some(size), Some(wrap)) = (nearest.best, shape.size, shape.wrap) else {
                break nearest.best;
            };
            // An image more laps away than these is more moves away too.
            let moves = best.ok_or(Unsolved)?.moves;
            let reach = hull.landings.iter().map(|it| it.offset.reach()).max().unwrap_or(0)
                << u8::from(shape.hex.is_some());
            let lap = |side: i64| {
                i64::try_from((moves * u128::from(reach)).div_ceil(side as u128))
                    .unwrap_or(i64::MAX)
            };
            let needed = [if wrap.glues_rows() { lap(size.row) } else { 1 }, lap(size.col)];
            if needed[0] <= laps[0] && needed[1] <= laps[1] {
                break best;
            }
            laps = [0, 1].map(|axis| laps[axis].max(needed[axis]));
            fuel.burn(images(laps, goals.len()).ok_or(Unsolved)?)?;
        };
        if let Some(Crossing { ends: [start, goal], .. }) = best
            && is_for_route
            && matches!(piece.lengths, Lengths::King | Lengths::Mixed)
            && let Ok(Some(_)) = self.solver.solve(hull, Vector::between(start, goal), true, fuel)
        {
            self.amounts.clone_from(&self.solver.amounts);
        }
        Ok(best)
    }

    /// Walks the last crossing. If it is free, gives its cells on the board, or none unless they are
    /// wanted. `is_open` takes axial cells, with no seam folded.
    #[inline(never)]
    pub(super) fn walk(
        &mut self,
        (piece, hull): (&Leaps, &Hull),
        shape: Shape,
        Crossing { moves, ends: [from, goal] }: Crossing,
        is_open: impl Fn(Point3) -> bool + Copy,
        wants_route: bool,
    ) -> crate::Result<Option<Vec<Point3>>> {
        let patiences = if wants_route && piece.lengths == Lengths::Unit {
            &[WHOLE, WHOLE / 8, 0][..]
        } else {
            &[0]
        };
        let mut route = Vec::new();
        if wants_route {
            reserve(&mut route, usize::try_from(moves + 1).unwrap_or(usize::MAX))?;
        }
        for &patience in patiences {
            let walk = Walk { piece, hull, amounts: &self.amounts, from, goal, patience };
            let mut visit = |at| {
                if wants_route {
                    route.push(at);
                }
            };
            visit(from);
            if self.walker.walk(walk, is_open, visit) {
                if !shape.is_plain() {
                    let cell = |at| shape.fold(shape.unrolled(at)).expect("it is on the board");
                    route.iter_mut().for_each(|at| *at = cell(*at));
                }
                return Ok(Some(route));
            }
            route.clear();
        }
        Ok(None)
    }

    /// Whether the last crossing is surely free on a sparse board, in a time that follows the
    /// obstacles near it and not its length.
    pub(super) fn is_clear(
        &mut self,
        (piece, hull): (&Leaps, &Hull),
        shape: Shape,
        crossing: Crossing,
        sparse: &Sparse,
        fuel: Fuel,
    ) -> bool {
        let [from, goal] = crossing.ends;
        let laps = shape.size.map_or([0; 2], |size| {
            let (to, lap) =
                (shape.unrolled(goal), |at: i64, side: i64| at.div_euclid(side).saturating_abs());
            [lap(to.row, size.row), lap(to.col, size.col)].map(|laps| laps.saturating_add(1))
        });
        // The band must not reach past the laps that are laid out.
        let band = 512
            * piece
                .reach
                .reach()
                .max(hull.landings.iter().map(|it| it.offset.reach()).max().unwrap_or(0))
            * self.amounts.len() as u64;
        let count = sparse.obstacles().size_hint().0;
        if let Some(size) = shape.size.filter(|_| shape.wrap.is_some() && count > 0)
            && (images(laps, count).is_none() || band > size.row.min(size.col) as u64)
        {
            return false;
        }
        let obstacles: Vec<_> =
            sparse.obstacles().flat_map(|at| shape.images(shape.off_sheet(at), laps)).collect();
        let is_open = |at| {
            shape.fold(shape.unrolled(at)).is_some_and(|at| sparse.is_open(shape.on_sheet(at)))
        };
        let walk = Walk { piece, hull, amounts: &self.amounts, from, goal, patience: 0 };
        Clear::new(shape, walk, &is_open, &mut self.walker, fuel).is_clear(
            from,
            walk.amounts,
            &obstacles,
        )
    }
}

/// The number of images of so many cells, unless it is too many.
fn images(laps: [i64; 2], cells: usize) -> Option<usize> {
    let mut sides = laps.into_iter().map(|laps| laps.checked_mul(2)?.checked_add(1));
    let count = sides.try_fold(cells as i64, |count, side| count.checked_mul(side?))?;
    (count <= MAX_IMAGES).then_some(count as usize)
}

/// The search for the nearest pair. It halves the larger set, and skips the halves whose boxes are
/// too far apart, so it takes about linear time.
struct Nearest<'a> {
    hull: &'a Hull,
    shape: Shape,
    solver: &'a mut Solver,
    amounts: &'a mut Vec<(usize, u128)>,
    fuel: &'a mut Fuel,
    breaks_ties: bool,
    estimates: bool,
    best: Option<Crossing>,
}

/// The least and the greatest coordinate on each axis.
type Bounds = [[i64; 2]; 3];

fn bounds(cells: &[Point3]) -> Bounds {
    cells.iter().fold([[i64::MAX, i64::MIN]; 3], |bounds, &at| {
        [0, 1, 2]
            .map(|axis| [bounds[axis][0].min(axes(at)[axis]), bounds[axis][1].max(axes(at)[axis])])
    })
}

impl Nearest<'_> {
    /// The moves that a route from one box to the other needs at least.
    fn at_least(&self, from: Bounds, to: Bounds) -> u128 {
        let moves = self.hull.facets.iter().map(|facet| {
            let normal = [facet.normal.layer, facet.normal.row, facet.normal.col];
            let progress = |axis: usize| {
                let is_up = usize::from(normal[axis] > 0);
                normal[axis] * (i128::from(to[axis][1 - is_up]) - i128::from(from[axis][is_up]))
            };
            match ((0..3).map(progress).sum::<i128>(), facet.support) {
                (..=0, _) => 1,
                (_, 0) => u128::MAX,
                (progress, support) => (progress as u128).div_ceil(support as u128),
            }
        });
        moves.max().unwrap_or(1)
    }

    fn may_win(&self, moves: u128) -> bool {
        moves < self.best.map_or(u128::MAX, |best| best.moves + u128::from(self.breaks_ties))
    }

    fn search(&mut self, starts: &mut [Point3], goals: &mut [Point3]) -> Result<()> {
        self.fuel.burn(1 + (starts.len() + goals.len()) / 8)?;
        if let (&mut [start], &mut [goal]) = (&mut *starts, &mut *goals) {
            return self.solve([start, goal]);
        }
        let splits_starts = starts.len() > goals.len();
        let (split, whole) = if splits_starts { (starts, goals) } else { (goals, starts) };
        let (own, other, middle) = (bounds(split), bounds(whole), split.len() / 2);
        let widest = (0..3).max_by_key(|&axis| own[axis][1].abs_diff(own[axis][0])).unwrap_or(0);
        split.select_nth_unstable_by_key(middle, |&at| (axes(at)[widest], at));
        let mut halves = <[_; 2]>::from(split.split_at_mut(middle)).map(|half| {
            let (from, to) =
                if splits_starts { (bounds(half), other) } else { (other, bounds(half)) };
            (self.at_least(from, to), half)
        });
        halves.sort_by_key(|&(moves, _)| moves);
        for (moves, half) in halves {
            match splits_starts {
                _ if !self.may_win(moves) => {}
                true => self.search(half, whole)?,
                false => self.search(whole, half)?,
            }
        }
        Ok(())
    }

    fn solve(&mut self, ends @ [start, goal]: [Point3; 2]) -> Result<()> {
        let may_win = match self.estimates {
            true => {
                self.hull.estimate(start, goal).is_some_and(|moves| self.may_win(moves as u128))
            }
            false => self.hull.admits(start, goal),
        };
        let rank = |it: Crossing| (it.moves, self.shape.square(it.ends[1] - it.ends[0]));
        if may_win
            && let Some(moves) =
                self.solver.solve(self.hull, Vector::between(start, goal), false, self.fuel)?
            && self.best.is_none_or(|best| rank(Crossing { moves, ends }) < rank(best))
        {
            self.best = Some(Crossing { moves, ends });
            self.amounts.clone_from(&self.solver.amounts);
        }
        Ok(())
    }
}
