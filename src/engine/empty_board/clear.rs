//! Whether a very long route is free, without walking all of it.
//!
//! A route that spreads each kind of leap evenly along its length keeps to a narrow band around the
//! straight line. If no obstacle or edge is in that band, it is free. If one is, the route is cut
//! in two, and only short parts are walked. Along an edge the same parts recur, so verdicts are
//! cached.

use rustc_hash::FxHashMap;

use super::solver::Fuel;
use super::walk::{Walk, Walker};
use super::{Vector, axes};
use crate::board::Shape;
use crate::point::Point3;

/// A part of so many moves is walked.
const SHORT: u128 = 32;

/// The cuts and the walks of a part stray less than so many bands from its line.
const STRAY: i64 = 256;

type Amounts = Vec<(usize, u128)>;

/// A part's moves, its gaps to the edges, and on hexagons the parity of its first cell.
type Kind = (Amounts, [[i64; 2]; 3], [i64; 3]);

pub(super) struct Clear<'a> {
    shape: Shape,
    walk: Walk<'a>,
    is_open: &'a dyn Fn(Point3) -> bool,
    walker: &'a mut Walker,
    /// Half the width of the band, along each axis of the sheet.
    band: [i64; 3],
    /// The verdicts on parts far from any obstacle.
    known: FxHashMap<Kind, bool>,
    fuel: Fuel,
}

impl<'a> Clear<'a> {
    pub fn new(
        shape: Shape,
        walk: Walk<'a>,
        is_open: &'a dyn Fn(Point3) -> bool,
        walker: &'a mut Walker,
        fuel: Fuel,
    ) -> Self {
        let mut band = [0; 3];
        for &(landing, _) in walk.amounts {
            let landing = walk.hull.landings[landing];
            for by in walk.piece.all[landing.leap].via.iter().chain([&landing.offset]) {
                // On a sheet of hexagons, a step along one axis may shift the other too.
                let by = if shape.hex.is_some() {
                    [0, 2, 2].map(|it| it * by.reach() as i64 + it / 2)
                } else {
                    axes(*by)
                };
                (0..3).for_each(|axis| band[axis] += by[axis].abs());
            }
        }
        Self { shape, walk, is_open, walker, band, known: FxHashMap::default(), fuel }
    }

    /// Whether some order of the moves is free. `obstacles` are cells of the unrolled sheet.
    pub fn is_clear(
        &mut self,
        from: Point3,
        amounts: &[(usize, u128)],
        obstacles: &[Point3],
    ) -> bool {
        let ends = [from, self.end(from, amounts)].map(|end| axes(self.shape.unrolled(end)));
        let spans = [0, 1, 2]
            .map(|axis| [ends[0][axis].min(ends[1][axis]), ends[0][axis].max(ends[1][axis])]);
        let stray = self.band.map(|band| band.saturating_mul(STRAY));
        let is_near = |at: &Point3| {
            let within = |axis: usize| {
                spans[axis][0].saturating_sub(stray[axis])
                    ..=spans[axis][1].saturating_add(stray[axis])
            };
            (0..3).all(|axis| within(axis).contains(&axes(*at)[axis]))
        };
        let near: Vec<Point3> = obstacles.iter().copied().filter(is_near).collect();
        let is_glued =
            [false, self.shape.wrap.is_some_and(|it| it.glues_rows()), self.shape.wrap.is_some()];
        let gaps = [0, 1, 2].map(|axis| match self.shape.size.filter(|_| !is_glued[axis]) {
            Some(size) => [spans[axis][0], axes(size)[axis] - 1 - spans[axis][1]]
                .map(|gap| gap.min(stray[axis])),
            None => [stray[axis]; 2],
        });
        if near.is_empty()
            && (0..3).all(|axis| gaps[axis].iter().all(|&gap| gap >= self.band[axis]))
        {
            return true;
        }
        let kind = near.is_empty().then(|| {
            (amounts.to_vec(), gaps, ends[0].map(|axis| axis & i64::from(self.shape.hex.is_some())))
        });
        if let Some(&verdict) = kind.as_ref().and_then(|kind| self.known.get(kind)) {
            return verdict;
        }
        let verdict = self.fuel.burn(SHORT as usize + obstacles.len() / 8).is_ok()
            && self.split(from, amounts, &near);
        self.known.extend(kind.map(|kind| (kind, verdict)));
        verdict
    }

    fn split(&mut self, from: Point3, amounts: &[(usize, u128)], obstacles: &[Point3]) -> bool {
        if amounts.iter().map(|(_, amount)| amount).sum::<u128>() <= SHORT {
            return self.walker.walk(Walk { from, amounts, ..self.walk }, self.is_open, |_| ());
        }
        // Where the middle is blocked or off the board, one move more may mend that.
        (0..=amounts.len()).any(|extra| {
            let half = |(kind, &(landing, amount)): (usize, &(usize, u128))| {
                (landing, amount.min(amount / 2 + u128::from(kind + 1 == extra)))
            };
            let first: Amounts = amounts.iter().enumerate().map(half).collect();
            let rest: Amounts =
                amounts.iter().zip(&first).map(|(all, taken)| (all.0, all.1 - taken.1)).collect();
            let middle = self.end(from, &first);
            rest.iter().any(|it| it.1 > 0)
                && first.iter().any(|it| it.1 > 0)
                && (self.is_open)(middle)
                && self.is_clear(from, &first, obstacles)
                && self.is_clear(middle, &rest, obstacles)
        })
    }

    fn end(&self, from: Point3, amounts: &[(usize, u128)]) -> Point3 {
        let add = |at: Vector, &(landing, amount): &(usize, u128)| {
            at.plus(amount as i128, self.walk.hull.landings[landing].offset.into())
        };
        let Vector { layer, row, col } = amounts.iter().fold(from.into(), add);
        Point3::new(layer as i64, row as i64, col as i64)
    }
}
