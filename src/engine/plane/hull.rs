//! The convex hull of a piece's landings. In `n` moves the piece stays inside `n` times its hull.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Vector;
use super::estimator::Estimator;
use super::span::Span;
use crate::board::{Shape, Wrap};
use crate::piece::Leap;
use crate::point::Point3;

/// In three dimensions every three landings are tried as a facet, so they must be few and short.
const MAX_CUBIC_LANDINGS: usize = 64;
const MAX_CUBIC_REACH: u64 = 1000;

/// The third corner of every facet of a flat hull. No route takes it.
const DEPTH: Vector = Vector { layer: 1, row: 0, col: 0 };

/// Where one move can end: after so many `times` of one of the piece's leaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub offset: Point3,
    pub leap: usize,
    pub times: i64,
    pub length: f64,
}

/// A plane that bounds the hull: a move makes at most `pace` of progress along its normal. With a
/// pace of 0 the piece never gets past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wall {
    pub normal: Vector,
    pub pace: i128,
}

impl Wall {
    /// The normal and the pace in 64 bits, where they always fit. Their products may not.
    #[inline]
    pub fn narrow(&self) -> (Point3, i64) {
        let Vector { layer, row, col } = self.normal;
        (Point3::new(layer as i64, row as i64, col as i64), self.pace as i64)
    }
}

/// Three landings side by side on a wall, the *corners*.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facet {
    /// Indices of landings; `None` for a step that only gives the hull a volume.
    pub corners: [Option<usize>; 3],
    duals: [Vector; 3],
    /// The sum of a corner's shares. It is also the number of residues modulo the corners.
    pub pace: i128,
}

impl Facet {
    fn new(corners: [(Vector, Option<usize>); 3]) -> Self {
        let [a, b, c] = corners.map(|(offset, _)| offset);
        let duals = [b.cross(c), c.cross(a), a.cross(b)];
        Self { corners: corners.map(|(_, landing)| landing), duals, pace: a.dot(duals[0]) }
    }

    /// How much of each corner makes up an offset, times `pace`.
    #[inline]
    pub fn shares(&self, offset: Vector) -> [i128; 3] {
        self.duals.map(|dual| dual.dot(offset))
    }

    /// How much longer by the ruler a landing is than its shares of the corners.
    pub fn bend(&self, landings: &[Landing], landing: &Landing) -> f64 {
        let lengths = self.corners.map(|corner| corner.map_or(0.0, |it| landings[it].length));
        let shares = self.shares(landing.offset.into());
        let straight: f64 = (0..3).map(|corner| shares[corner] as f64 * lengths[corner]).sum();
        landing.length - straight / self.pace as f64
    }

    fn wall(&self, is_flat: bool) -> Wall {
        let Vector { layer, row, col } =
            self.duals[0].plus(1, self.duals[1]).plus(1, self.duals[2]);
        let parts = [if is_flat { 0 } else { layer }, row, col, self.pace].map(|part| part as i64);
        let divisor = parts.iter().fold(0, |all, part| gcd(all, part.abs()));
        let [layer, row, col, pace] = parts.map(|part| i128::from(part / divisor));
        Wall { normal: Vector { layer, row, col }, pace }
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[derive(Debug)]
pub(crate) struct Hull {
    /// Whether it holds every landing. If not, it tells only which cells are out of reach.
    pub is_whole: bool,
    pub walls: Vec<Wall>,
    pub(super) landings: Vec<Landing>,
    /// Those with a pace above 0.
    pub(super) facets: Vec<Facet>,
    /// The lattice of a flat hull.
    span: Option<Span>,
    /// Each wall's normal and pace, for `at_least`.
    floats: Vec<[f64; 4]>,
    estimator: OnceLock<Estimator>,
}

impl Hull {
    /// The hull of the origin and some leaps, at least one; `None` if it is too hard to find.
    pub fn new(shape: Shape, leaps: &[Leap<Point3>], is_whole: bool) -> Option<Self> {
        let mut landings = Vec::with_capacity(leaps.len());
        for (leap, Leap { offset, range, .. }) in leaps.iter().enumerate() {
            landings.extend((1..=if is_whole { i64::from(*range) } else { 1 }).map(|times| {
                let offset = *offset * times;
                Landing { offset, leap, times, length: shape.square(offset).sqrt() }
            }));
        }
        let is_flat = landings.iter().all(|landing| landing.offset.layer == 0);
        let mut facets = if is_flat { edges(&landings) } else { triangles(&landings)? };
        let walls = facets.iter().map(|facet| facet.wall(is_flat)).sorted().dedup().collect_vec();
        facets.retain(|facet| facet.pace > 0);
        let floats = walls.iter().filter(|wall| wall.pace > 0);
        let floats = floats.map(|Wall { normal, pace }| {
            [normal.layer, normal.row, normal.col, *pace].map(|it| it as i64 as f64)
        });
        let span = is_flat.then(|| Span::of(landings.iter().map(|landing| landing.offset.into())));
        Some(Self {
            is_whole,
            floats: floats.collect(),
            walls,
            landings,
            facets,
            span,
            estimator: OnceLock::new(),
        })
    }

    pub(super) fn is_flat(&self) -> bool {
        self.span.is_some()
    }

    /// False if the offset is off the piece's lattice, or behind a one-way piece.
    pub fn admits(&self, from: Point3, to: Point3) -> bool {
        let offset = Vector::between(from, to);
        self.walls.iter().all(|wall| wall.pace > 0 || wall.normal.dot(offset) <= 0)
            && self.span.is_none_or(|span| span.residue(offset) == Vector::default())
    }

    /// False if so many moves cannot lead from one cell to the other.
    #[inline]
    pub fn may_cover(&self, from: Point3, to: Point3, moves: u64) -> bool {
        let offset = Vector::between(from, to);
        self.walls.iter().all(|wall| wall.normal.dot(offset) <= wall.pace * i128::from(moves))
    }

    /// Each start with each image of a goal that so many moves may lead to, for leaps that go at most
    /// `reach` along each axis of the sheet. `None` if there could be too many.
    pub fn pairs_within(
        &self,
        shape: Shape,
        reach: Point3,
        [starts, goals]: [&[Point3]; 2],
        moves: u64,
    ) -> Option<impl Iterator<Item = [Point3; 2]>> {
        const MAX_LAPS: u64 = 2;
        const MAX_PAIRS: usize = 1024;
        let (size, wrap) = (shape.size?, shape.wrap);
        let laps = |is_glued: bool, reach: i64, side: i64| {
            let laps = (reach as u64 * moves).div_ceil(side as u64) * u64::from(is_glued);
            (laps <= MAX_LAPS).then_some(laps as i64)
        };
        let laps = [
            laps(wrap.is_some_and(Wrap::glues_rows), reach.row, size.row)?,
            laps(wrap.is_some(), reach.col, size.col)?,
        ];
        let images = goals.iter().flat_map(move |&goal| shape.images(goal, laps));
        let pairs = images.flat_map(|to| starts.iter().map(move |&from| [from, to]));
        let is_near =
            move |&[from, to]: &[_; 2]| self.may_cover(shape.axial(from), shape.axial(to), moves);
        (starts.len() * goals.len() <= MAX_PAIRS).then(|| pairs.filter(is_near))
    }

    /// A whole number of moves that an offset needs at least, while floats can tell.
    #[inline]
    pub fn at_least(&self, by: Point3) -> f64 {
        let [layer, row, col] = super::axes(by).map(|axis| axis as f64);
        let moves =
            self.floats.iter().map(|it| (it[0] * layer + it[1] * row + it[2] * col) / it[3]);
        let most = moves.fold(0.0, |most, moves| if moves > most { moves } else { most });
        let whole = most as u64 as f64;
        if whole < most { whole + 1.0 } else { whole }
    }

    /// A closer bound that takes a while to set up; `None` if there is no route.
    pub fn estimate(&self, from: Point3, to: Point3) -> Option<i128> {
        let estimator = self.estimator.get_or_init(|| Estimator::new(self));
        self.admits(from, to).then(|| estimator.at_least(Vector::between(from, to)))?
    }
}

/// The facets of a flat hull. Landings in a line with two corners are corners too, which makes the
/// two around a goal the shortest way there by the ruler.
fn edges(landings: &[Landing]) -> Vec<Facet> {
    let mut points: Vec<_> = landings
        .iter()
        .enumerate()
        .map(|(index, it)| (Vector::from(it.offset), Some(index)))
        .collect();
    let first = points[0].0;
    if points.iter().all(|(point, _)| first.cross(*point).layer == 0) {
        // A step off the line gives the hull an area. No route takes it, as none could return.
        points
            .push((Point3::new(0, (first.row == 0).into(), (first.row != 0).into()).into(), None));
    }
    points.push((Vector::default(), None));
    points.sort_unstable();
    points.dedup_by_key(|(point, _)| *point);
    // Andrew's monotone chain, there and back.
    let mut corners: Vec<(Vector, Option<usize>)> = Vec::new();
    for _ in 0..2 {
        let done = corners.len();
        for &point in &points {
            while let [.., (before, _), (last, _)] = corners[done..]
                && last.plus(-1, before).cross(point.0.plus(-1, before)).layer < 0
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&a, &b)| Facet::new([a, b, (DEPTH, None)])).collect()
}

/// The facets of a hull with a volume, but for those through the origin.
fn triangles(landings: &[Landing]) -> Option<Vec<Facet>> {
    if landings.len() > MAX_CUBIC_LANDINGS
        || landings.iter().any(|it| it.offset.reach() > MAX_CUBIC_REACH)
    {
        return None;
    }
    let (corner, mut facets) =
        (|index: usize| (landings[index].offset.into(), Some(index)), Vec::new());
    for a in 0..landings.len() {
        for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
            let facet = Facet::new([a, b, c].map(corner));
            let facet = if facet.pace < 0 { Facet::new([b, a, c].map(corner)) } else { facet };
            let normal = facet.duals[0].plus(1, facet.duals[1]).plus(1, facet.duals[2]);
            let is_behind = |landing: &Landing| match normal.dot(landing.offset.into()) - facet.pace
            {
                0 => facet.bend(landings, landing) > -1e-9,
                beyond => beyond < 0,
            };
            if facet.pace > 0 && landings.iter().all(is_behind) {
                facets.push(facet);
            }
        }
    }
    (!facets.is_empty()).then_some(facets)
}
