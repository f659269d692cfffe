//! Lower bounds for A*.
//!
//! In `n` moves a piece stays inside `n` times the convex hull of its leaps, whatever the obstacles,
//! filters and states. So the hull, taken as the unit ball of a norm, bounds the moves to a goal.
//! Scaled to the leaps' lengths it bounds the length of a route, and times the least cost of a cell
//! either bounds its cost.

use itertools::Itertools;

use super::amount::Arithmetic;
use super::graph::Node;
use crate::board::{HexLayout, Shape, Wrap};
use crate::point::Point3;

/// With more goals than this, a bound for each costs more than it saves.
pub(super) const MAX_GOALS: usize = 16;

/// What is known of the rest of a route.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<K> {
    /// It costs at least this.
    pub cost: K,
    /// Grows with the straight line to the goal. Of equal nodes, A* takes the nearest first.
    pub gap: u32,
}

impl<K: Arithmetic> Estimate<K> {
    #[inline(always)]
    pub fn nothing() -> Self {
        Self { cost: K::nothing(), gap: 0 }
    }
}

pub(crate) trait Heuristic<C, K> {
    fn estimate(&self, node: Node, cell: C) -> Estimate<K>;

    /// The estimate after a move between two cells, whose gap may also depend on that move. It is
    /// given the square of the move's length if it [needs that](Self::needs_lengths).
    #[inline(always)]
    fn estimate_after(&self, node: Node, [_, cell]: [C; 2], _square: Option<f64>) -> Estimate<K> {
        self.estimate(node, cell)
    }

    #[inline(always)]
    fn needs_lengths(&self) -> bool {
        false
    }

    /// Whether every estimate is nothing.
    #[inline(always)]
    fn is_none(&self) -> bool {
        false
    }
}

/// The heuristic of Dijkstra's algorithm.
pub(super) struct NoHeuristic;

impl<C, K: Arithmetic> Heuristic<C, K> for NoHeuristic {
    #[inline(always)]
    fn estimate(&self, _: Node, _: C) -> Estimate<K> {
        Estimate::nothing()
    }

    #[inline(always)]
    fn is_none(&self) -> bool {
        true
    }
}

/// An offset's size along three axes in which the board looks the same in a mirror. On hexagons
/// those are the doubled coordinates.
type Gap = [f64; 3];

/// A norm is counted in parts of this. A longer gap than the next is cut short, so that it fits.
const UNIT: f64 = (1u64 << 32) as f64;
const MAX_GAP: u64 = 1 << 30;

/// Marks a branch as rare, so that it stays a branch.
#[cold]
#[inline]
fn rarely() {}

#[inline(always)]
fn mirror_axes(hex: Option<HexLayout>, by: Point3) -> Point3 {
    match hex {
        None => by,
        Some(HexLayout::OddQ | HexLayout::EvenQ) => by + (0, by.row, 0) + (0, by.col, 0),
        Some(_) => by + (0, 0, by.col) + (0, 0, by.row),
    }
}

/// The least gap between two cells, across any seams.
#[inline(always)]
fn gap(shape: &Shape, from: Point3, to: Point3) -> [u64; 3] {
    let direct = match shape.hex {
        None => {
            [from.layer.abs_diff(to.layer), from.row.abs_diff(to.row), from.col.abs_diff(to.col)]
        }
        hex => {
            let by = mirror_axes(hex, shape.axial(to) - shape.axial(from));
            [0, by.row.unsigned_abs(), by.col.unsigned_abs()]
        }
    };
    let (Some(wrap), Some(size)) = (shape.wrap, shape.size) else { return direct };
    let [rows, cols] = match shape.hex {
        None => [size.row, size.col],
        Some(HexLayout::OddQ | HexLayout::EvenQ) => [2 * size.row, size.col],
        Some(_) => [size.row, 2 * size.col],
    };
    let round = |gap: u64, lap: i64| gap.min(gap.abs_diff(lap as u64));
    let down = |gap: u64| if wrap.glues_rows() { round(gap, rows) } else { gap };
    let mirrored = || down((rows - 1 - from.row).abs_diff(to.row));
    let row = if wrap.is_mirrored() { down(direct[1]).min(mirrored()) } else { down(direct[1]) };
    [0, row, round(direct[2], cols)]
}

/// Twice the square of the straight line across a gap.
#[inline(always)]
fn square(shape: &Shape, gap: [u64; 3]) -> u64 {
    let weights = match shape.hex {
        None => [4; 3],
        Some(HexLayout::OddQ | HexLayout::EvenQ) => [0, 1, 3],
        Some(_) => [0, 3, 1],
    };
    (0..3).map(|axis| weights[axis] * gap[axis] * gap[axis]).sum::<u64>() / 2
}

/// The bits of a positive float keep its order.
#[inline(always)]
fn in_32_bits(number: u64) -> u32 {
    (number as i64 as f32).to_bits()
}

/// The [`Estimate::gap`] between two points.
#[inline(always)]
pub(super) fn nearness(shape: &Shape, [at, goal]: [Point3; 2]) -> u32 {
    in_32_bits(square(shape, gap(shape, at, goal).map(|cells| cells.min(MAX_GAP))))
}

/// The norm whose unit ball is the convex hull of some vectors and their mirror images.
#[derive(Debug)]
pub(crate) struct Norm {
    /// The normal of each facet, scaled so that its support value is 1.
    /// The parts are in units of 2^-32, rounded down.
    /// The first three are kept apart, with zeros for any that are missing, so that most pieces need
    /// no loop.
    first: [[u64; 3]; 3],
    rest: Vec<[u64; 3]>,
}

impl Norm {
    /// With more vectors than this, only those that reach farthest in a few directions are tried as
    /// the corners of facets.
    const MAX_CORNERS: usize = 16;

    /// The norm in which each offset is at most as long as the number beside it.
    pub fn new(hex: Option<HexLayout>, offsets: impl Iterator<Item = (Point3, f64)>) -> Self {
        let scaled = |(by, length): (Point3, f64)| {
            let Point3 { layer, row, col } = mirror_axes(hex, by);
            [layer, row, col].map(|axis| axis.abs() as f64 / length)
        };
        let vectors = offsets.map(scaled).unique_by(|it| it.map(f64::to_bits)).collect_vec();
        let farthest =
            |way: Gap| vectors.iter().max_by(|a, b| dot(way, **a).total_cmp(&dot(way, **b)));
        let corners = if vectors.len() <= Self::MAX_CORNERS {
            vectors.clone()
        } else {
            let ways = (1..8).map(|bits: u32| [4, 2, 1].map(|bit| f64::from(bits & bit).min(1.0)));
            ways.filter_map(farthest).copied().collect()
        };
        // A facet passes through a corner, and two more corners or directions of axes lie in it.
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let mut facets: Vec<Gap> = Vec::new();
        for &corner in &corners {
            let edges = corners.iter().map(|other| [0, 1, 2].map(|it| other[it] - corner[it]));
            for [a, b] in edges.chain(axes).array_combinations() {
                let normal = cross(a, b).map(f64::abs);
                let support = farthest(normal).map_or(0.0, |&it| dot(normal, it));
                if support > 1e-9 && dot(normal, corner) >= support * (1.0 - 1e-9) {
                    let facet = normal.map(|it| it / support);
                    if !facets.iter().any(|&other| is_within(facet, other)) {
                        facets.retain(|&other| !is_within(other, facet));
                        facets.push(facet);
                    }
                }
            }
        }
        // The margin covers any rounding, here and in the lengths of moves.
        let whole = |facet: Gap| facet.map(|part| (part * (1.0 - 1e-9) * UNIT) as u64);
        let mut facets = facets.into_iter().map(whole);
        Self {
            first: std::array::from_fn(|_| facets.next().unwrap_or_default()),
            rest: facets.collect(),
        }
    }

    /// A hair under the norm of a gap, in units of 2^-32.
    #[inline(always)]
    fn of(&self, gap: [u64; 3]) -> u64 {
        let along = |facet: &[u64; 3]| facet[0] * gap[0] + facet[1] * gap[1] + facet[2] * gap[2];
        let [a, b, c] = &self.first;
        let most = along(a).max(along(b)).max(along(c));
        if self.rest.is_empty() { most } else { self.of_rest(gap[0], gap[1], gap[2]).max(most) }
    }

    #[cold]
    fn of_rest(&self, layer: u64, row: u64, col: u64) -> u64 {
        self.rest.iter().map(|it| it[0] * layer + it[1] * row + it[2] * col).fold(0, u64::max)
    }
}

#[inline(always)]
fn dot(a: Gap, b: Gap) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Gap, b: Gap) -> Gap {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Whether the second facet always gives a bound as high as the first.
fn is_within(a: Gap, b: Gap) -> bool {
    (0..3).all(|axis| a[axis] <= b[axis] * (1.0 + 1e-12))
}

/// Bounds on the way from a cell to the nearest of a few goals.
#[derive(Clone, Copy)]
pub(crate) struct Bound<'a> {
    shape: Shape,
    goals: &'a [Point3],
    /// Without one, a length is bounded by the straight line.
    norm: Option<&'a Norm>,
    /// 1 if every move changes the colour of a chequered board, and else 0.
    parity: u64,
}

impl<'a> Bound<'a> {
    /// `None` if there are too many goals, or if the seams are slanted.
    #[inline]
    pub fn new(
        shape: Shape,
        goals: &'a [Point3],
        norm: Option<&'a Norm>,
        alternates: bool,
    ) -> Option<Self> {
        let is_even = |size: Point3, wrap: Wrap| {
            !wrap.is_mirrored() && size.col % 2 == 0 && (size.row % 2 == 0 || !wrap.glues_rows())
        };
        let keeps_colours =
            shape.size.zip(shape.wrap).is_none_or(|(size, wrap)| is_even(size, wrap));
        let parity = u64::from(alternates && shape.hex.is_none() && keeps_colours);
        let is_slanted = shape.hex == Some(HexLayout::Axial) && shape.wrap.is_some();
        ((1..=MAX_GOALS).contains(&goals.len()) && !is_slanted).then_some(Self {
            shape,
            goals,
            norm,
            parity,
        })
    }

    /// A bound on the moves, if the norm is that of the piece's landings.
    pub fn moves(&self, at: Point3) -> Estimate<u64> {
        self.nearest(at, Measure::Moves)
    }

    /// A bound on the length, if the norm is that of the piece's directions.
    pub fn length(&self, at: Point3) -> f64 {
        self.to_length(self.nearest(at, Measure::Length).cost)
    }

    /// The least of a measure over the goals.
    #[inline(never)]
    pub fn nearest(&self, at: Point3, measure: Measure) -> Estimate<u64> {
        let all = self.goals.iter().map(|&goal| self.between(&self.shape, [at, goal], measure));
        all.min_by_key(|it| it.cost).expect("a bound has a goal")
    }

    /// The measure to one goal. A caller that knows the type of the board gives its shape again, so
    /// that the compiler can drop the code for hexagons, seams and layers.
    #[inline(always)]
    pub fn between(
        &self,
        shape: &Shape,
        [at, goal]: [Point3; 2],
        measure: Measure,
    ) -> Estimate<u64> {
        let (mut gap, mut parity) = (gap(shape, at, goal), self.parity);
        if gap[0] | gap[1] | gap[2] >= MAX_GAP {
            rarely();
            (gap, parity) = (gap.map(|cells| cells.min(MAX_GAP)), 0);
        }
        let square = square(shape, gap);
        let cost = match (measure, self.norm) {
            (Measure::Moves, Some(norm)) => {
                let moves = norm.of(gap).div_ceil(UNIT as u64);
                moves + ((moves ^ gap[0] ^ gap[1] ^ gap[2]) & parity)
            }
            (Measure::Moves, None) => 0,
            (Measure::Length, Some(norm)) => norm.of(gap) >> 2,
            (Measure::Length, None) => square,
        };
        Estimate { cost, gap: in_32_bits(square) }
    }

    /// The length that a [`Measure::Length`] stands for.
    #[inline(always)]
    pub fn to_length(self, measure: u64) -> f64 {
        match self.norm {
            Some(_) => measure as i64 as f64 * (4.0 / UNIT),
            None => (measure as i64 as f64 / 2.0).sqrt() * (1.0 - 1e-9),
        }
    }
}

/// What a [`Bound`] is asked for.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    Moves,
    /// A whole number that grows with the length.
    Length,
}
