//! A far pair on a board with glued edges, as a pair on a flat one.
//!
//! Copies of such a board, laid edge to edge, *unroll* it into a plane with the same routes and
//! with an *image* of each goal in every copy. A route of at most `n` moves stays within `n / 2`
//! leaps of the point midway between its ends. So a flat grid of that part of the plane, the
//! *window*, holds every route that is short enough, and the tiles can search it.

use super::pair::{PairQuery, Tiles};
use crate::board::bitmap::SIDE;
use crate::board::{Grid, Shape, Wrap};
use crate::engine::plane::{Crossing, Hull};
use crate::engine::{Found, Limits};
use crate::error::Result;
use crate::point::{Point, Point3};

/// With ends so much farther apart than a route is long, floods cost less than a window.
const SCATTER: i64 = 2048;

impl Tiles {
    /// As [`meet`](Self::meet), for leaps that go at most `reach` along each axis. It gives up,
    /// with `None`, unless there is a route about as short as the empty board's.
    pub fn meet_unrolled(
        &mut self,
        query: PairQuery<'_>,
        (hull, crossing): (&Hull, Crossing),
        reach: Point3,
    ) -> Option<Option<Found<Point>>> {
        let PairQuery { grid, shape, ends, limits, .. } = query;
        let (size, at_least) = (shape.size?, crossing.moves as u64);
        let glues_rows = shape.wrap.is_some_and(Wrap::glues_rows);
        for max_moves in [at_least + at_least / 8 + 8, 2 * at_least + 16] {
            let max_moves = max_moves.min(limits.max_moves);
            let span = reach.flat() * max_moves as i64;
            let pairs = hull.pairs_within(shape, reach, ends, max_moves)?;
            let (mut near_starts, mut near_goals): (Vec<_>, Vec<_>) =
                pairs.map(<(_, _)>::from).unzip();
            // The margin has one more leap, for the cells that a lame leap passes. The window is
            // aligned to tiles, so that odd lines of hexagons stay odd.
            let extent = |axis: fn(Point) -> i64| {
                let sums = near_starts.iter().zip(&near_goals).map(|(&a, &b)| axis((a + b).flat()));
                let margin = axis(span) / 2 + axis(reach.flat()) + 2;
                let [first, end] = [sums.clone().min()? / 2 - margin, sums.max()? / 2 + margin];
                (end - first < 4 * margin + SCATTER)
                    .then(|| [first, end + SIDE as i64].map(|at| at & -(SIDE as i64)))
            };
            let ([top, bottom], [left, right]) = (extent(|at| at.row)?, extent(|at| at.col)?);
            let [top, bottom] =
                if glues_rows { [top, bottom] } else { [top.max(0), bottom.min(size.row)] };
            let corner = Point::new(top, left);
            let window = unroll(grid, shape, corner, Point::new(bottom, right) - corner).ok()?;
            for ends in [&mut near_starts, &mut near_goals] {
                ends.iter_mut().for_each(|end| *end -= corner.lifted());
                ends.sort_unstable();
                ends.dedup();
            }
            let flat = PairQuery {
                grid: &window,
                shape: Shape { hex: shape.hex, ..Shape::default() },
                ends: [&near_starts, &near_goals],
                limits: Limits { max_moves, ..limits },
                ..query
            };
            let ends = crossing.ends.map(|end| end - shape.axial(corner.lifted()));
            if let Some(mut found) =
                self.meet(flat, Some((hull, Crossing { ends, ..crossing }))).ok()?
            {
                for at in &mut found.route {
                    *at = shape.fold((*at + corner).lifted())?.flat();
                }
                return Some(Some(found));
            } else if max_moves == limits.max_moves {
                return Some(None);
            }
        }
        None
    }
}

/// A rectangle of the unrolled board, whole tiles wide.
fn unroll(grid: &Grid, shape: Shape, corner: Point, size: Point) -> Result<Grid> {
    let mut window = Grid::all_blocked(size.row as usize, size.col as usize)?;
    let (mut row, mut col) = (0, 0);
    // Each turn copies as much as lies in one strip of either grid and crosses no seam.
    while col < window.cols()
        && let Some(at) = shape.fold((corner + (row as i64, col as i64)).lifted())
    {
        let (top, left) = (at.row as usize, at.col as usize);
        let (from, to) = (grid.strip(left / SIDE), &mut window.strip_mut(col / SIDE)[row..]);
        let copy = |(to, from): (&mut u16, &u16)| *to |= from >> (left % SIDE) << (col % SIDE);
        let lap = (corner.col + col as i64).div_euclid(grid.cols() as i64);
        if shape.is_mirrored() && lap & 1 == 1 {
            to.iter_mut().zip(from[..=top].iter().rev()).for_each(copy);
            row += top + 1;
        } else {
            to.iter_mut().zip(&from[top..]).for_each(copy);
            row += from.len() - top;
        }
        if row >= window.rows() {
            (row, col) = (0, col + (SIDE - (left % SIDE).max(col % SIDE)).min(grid.cols() - left));
        }
    }
    Ok(window)
}
