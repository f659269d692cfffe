//! A route back through the layers of a flood that looks straight.

use super::kernel::Kernel;
use crate::board::Shape;
use crate::engine::steps::Ruler;
use crate::piece::Leap;
use crate::point::{Point, Point3};

/// The layers of a flood.
pub(super) trait Layers {
    fn holds(&mut self, depth: u64, cell: Point) -> bool;
    fn is_open(&self, cell: Point) -> bool;
}

/// A leap, as [`pick`] takes it back.
#[derive(Clone, Debug)]
pub(super) struct Back {
    /// Where a plain leap comes from, as seen from an even and from an odd line.
    origins: Option<[Point; 2]>,
    /// Its rank is this, plus the product of `pull` and the offset to the aim: what it adds to the
    /// square of that offset.
    bias: i64,
    pull: Point,
}

impl Back {
    pub fn new(shape: Shape, ruler: Ruler, leap: &Leap<Point3>) -> Self {
        let square = |by: Point3| shape.square(by) as i64;
        let pull = |unit: Point3| square(leap.offset + unit) - square(leap.offset) - 1;
        let (bias, pull) = match ruler {
            // Keeping to one order of preference makes few turns.
            Ruler::Unit => (0, Point::default()),
            // For a king the length outweighs any gain towards the aim on a grid.
            _ => (
                square(leap.offset) << if ruler == Ruler::King { 37 } else { 0 },
                Point::new(pull(Point3::new(0, 1, 0)), pull(Point3::new(0, 0, 1))),
            ),
        };
        let origins = [0, 1].map(|parity| shape.stride(parity, -leap.offset).flat());
        Self { origins: (leap.range == 1 && leap.via.is_empty()).then_some(origins), bias, pull }
    }
}

/// How many ways are followed at once along a route of so many moves, where no simple rule picks the
/// straightest. On a long route one wrong turn matters less.
pub(super) fn width(moves: u64) -> usize {
    (256 / moves.max(1)).clamp(1, 24) as usize
}

/// The length of a route by the ruler.
pub(super) fn length(shape: Shape, route: &[Point]) -> f64 {
    route
        .windows(2)
        .map(|pair| shape.square_between(pair[0].lifted(), pair[1].lifted()).sqrt())
        .sum()
}

/// The nearest of the first few of some cells, as the crow flies.
pub(super) fn nearest(shape: Shape, from: Point, cells: &[Point3]) -> Point3 {
    let square = |to: &Point3| shape.square_between(from.lifted(), *to);
    cells
        .iter()
        .take(64)
        .copied()
        .min_by(|a, b| square(a).total_cmp(&square(b)))
        .unwrap_or(from.lifted())
}

/// The cells from one at some depth back to one of the roots.
pub(super) fn trace(
    kernel: &Kernel,
    layers: &mut impl Layers,
    cell: Point,
    depth: u64,
    roots: &[Point3],
) -> Vec<Point> {
    let aim = nearest(kernel.shape, cell, roots);
    if kernel.ruler == Ruler::Uneven {
        return compare(kernel, layers, cell, depth, aim);
    }
    let mut route = Vec::with_capacity(depth as usize + 1);
    route.push(cell);
    for depth in (1..=depth).rev() {
        let origin = pick(kernel, layers, route[route.len() - 1], depth, aim);
        route.push(origin.expect("each cell of a layer was reached from the layer before"));
    }
    route
}

/// The second of those cells, in a time that does not grow with the depth.
pub(super) fn step(
    kernel: &Kernel,
    layers: &mut impl Layers,
    cell: Point,
    depth: u64,
    roots: &[Point3],
) -> Option<Point> {
    let aim = nearest(kernel.shape, cell, roots);
    if kernel.ruler == Ruler::Uneven && width(depth) > 1 {
        return compare(kernel, layers, cell, depth, aim).get(1).copied();
    }
    pick(kernel, layers, cell, depth, aim)
}

/// One move back, by a rule: the shortest step for a king, and else the one that heads for `aim`.
#[inline]
fn pick(
    kernel: &Kernel,
    layers: &mut impl Layers,
    to: Point,
    depth: u64,
    aim: Point3,
) -> Option<Point> {
    let (shape, mut best) = (kernel.shape, (i64::MAX, None));
    let (left, parity) = (shape.axial(aim) - shape.axial(to.lifted()), shape.parity(to));
    for (back, leap) in kernel.backs.iter().zip(&kernel.leaps) {
        let rank = back.bias + back.pull.row * left.row + back.pull.col * left.col;
        if rank < best.0 {
            let origin = match back.origins {
                Some(origins) => {
                    let by = origins[parity];
                    Some(Point::new(to.row + by.row, to.col + by.col))
                        .filter(|&from| layers.holds(depth - 1, from))
                }
                None => kernel.origin(layers, leap, to, depth),
            };
            best = if origin.is_some() { (rank, origin) } else { best };
        }
        if kernel.ruler == Ruler::Unit && best.1.is_some() {
            break;
        }
    }
    best.1
}

/// Follows the few ways that promise to be shortest by the ruler.
fn compare(
    kernel: &Kernel,
    layers: &mut impl Layers,
    cell: Point,
    depth: u64,
    aim: Point3,
) -> Vec<Point> {
    #[derive(Clone, Copy)]
    struct Way {
        cell: Point,
        length: f64,
        /// That, and the straight line on to the aim.
        promise: f64,
        before: usize,
    }

    let (shape, width) = (kernel.shape, width(depth));
    let (mut ways, mut next) =
        (vec![Way { cell, length: 0.0, promise: 0.0, before: 0 }], Vec::<Way>::new());
    let mut first = 0;
    for depth in (1..=depth).rev() {
        for (before, way) in ways.iter().enumerate().skip(first) {
            for cell in
                kernel.leaps.iter().filter_map(|leap| kernel.origin(layers, leap, way.cell, depth))
            {
                let length = way.length + length(shape, &[way.cell, cell]);
                next.push(Way {
                    cell,
                    length,
                    promise: length + self::length(shape, &[cell, aim.flat()]),
                    before,
                });
            }
        }
        first = ways.len();
        next.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        for way in next.drain(..) {
            if ways.len() - first < width
                && ways[first..].iter().all(|other| other.cell != way.cell)
            {
                ways.push(way);
            }
        }
    }
    let indices =
        std::iter::successors(Some(first), |&index| (index > 0).then(|| ways[index].before));
    let mut route = Vec::from_iter(indices.map(|index| ways[index].cell));
    route.reverse();
    route
}
