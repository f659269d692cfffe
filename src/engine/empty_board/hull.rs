//! The convex hull of a piece's landings. In `n` moves the piece stays inside `n` times its hull.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Vector;
use super::residues::Residues;
use super::span::Span;
use crate::board::Shape;
use crate::piece::Leap;
use crate::point::Point3;

/// In three dimensions every three landings are tried as a cone, so they must be few and short.
const MAX_CUBIC_LANDINGS: usize = 64;
const MAX_CUBIC_REACH: u64 = 1000;

/// The third corner of every cone of a flat hull. No route takes it.
const DEPTH: Vector = Vector { layer: 1, row: 0, col: 0 };

/// Where one move can end: after so many `times` of one of the piece's leaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub offset: Point3,
    pub leap: usize,
    pub times: i64,
    pub length: f64,
}

/// A plane that bounds the hull: a move makes at most the `support` value of progress along its normal. With a
/// support value of 0 the piece never gets past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Facet {
    pub normal: Vector,
    pub support: i128,
}

/// Three landings side by side on a facet, the *corners*.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    /// Indices of landings; `None` for a step that only gives the hull a volume.
    pub corners: [Option<usize>; 3],
    duals: [Vector; 3],
    /// The sum of a corner's shares. It is also the number of residues modulo the corners.
    pub support: i128,
}

impl Cone {
    fn new(corners: [(Vector, Option<usize>); 3]) -> Self {
        let [a, b, c] = corners.map(|(offset, _)| offset);
        let duals = [b.cross(c), c.cross(a), a.cross(b)];
        Self { corners: corners.map(|(_, landing)| landing), duals, support: a.dot(duals[0]) }
    }

    /// How much of each corner makes up an offset, times `support`.
    #[inline]
    pub fn shares(&self, offset: Vector) -> [i128; 3] {
        let [a, b, c] = &self.duals;
        [a.dot(offset), b.dot(offset), c.dot(offset)]
    }

    /// How much longer a landing is than its shares of the corners.
    pub fn bend(&self, landings: &[Landing], landing: &Landing) -> f64 {
        let lengths = self.corners.map(|corner| corner.map_or(0.0, |it| landings[it].length));
        let shares = self.shares(landing.offset.into());
        let straight: f64 = (0..3).map(|corner| shares[corner] as f64 * lengths[corner]).sum();
        landing.length - straight / self.support as f64
    }

    fn facet(&self, is_flat: bool) -> Facet {
        let Vector { layer, row, col } =
            self.duals[0].plus(1, self.duals[1]).plus(1, self.duals[2]);
        let parts =
            [if is_flat { 0 } else { layer }, row, col, self.support].map(|part| part as i64);
        let divisor = parts.iter().fold(0, |all, part| num_integer::gcd(all, *part));
        let [layer, row, col, support] = parts.map(|part| i128::from(part / divisor));
        Facet { normal: Vector { layer, row, col }, support }
    }
}

#[derive(Debug)]
pub(crate) struct Hull {
    /// Whether it holds every landing. If not, it tells only which cells are out of reach.
    pub is_whole: bool,
    /// Whether no offset is off the piece's lattice or behind it.
    pub admits_all: bool,
    pub(super) facets: Vec<Facet>,
    pub(super) landings: Vec<Landing>,
    /// Those with a support value above 0.
    pub(super) cones: Vec<Cone>,
    /// The lattice of a flat hull.
    span: Option<Span>,
    residues: OnceLock<Residues>,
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
        let mut cones = if is_flat { edges(&landings) } else { triangles(&landings)? };
        let facets = cones.iter().map(|cone| cone.facet(is_flat)).sorted().dedup().collect_vec();
        cones.retain(|cone| cone.support > 0);
        let span = is_flat.then(|| Span::of(landings.iter().map(|landing| landing.offset.into())));
        Some(Self {
            is_whole,
            admits_all: facets.iter().all(|facet| facet.support > 0)
                && span.is_none_or(|span| span.is_everything()),
            facets,
            landings,
            cones,
            span,
            residues: OnceLock::new(),
        })
    }

    pub(super) fn is_flat(&self) -> bool {
        self.span.is_some()
    }

    /// False if the offset is off the piece's lattice, or behind a one-way piece.
    pub fn admits(&self, from: Point3, to: Point3) -> bool {
        let offset = Vector::between(from, to);
        self.facets.iter().all(|facet| facet.support > 0 || facet.normal.dot(offset) <= 0)
            && self.span.is_none_or(|span| span.residue(offset) == Vector::default())
    }

    /// A close bound on the moves, which takes a while to set up; `None` if there is no route.
    pub fn estimate(&self, from: Point3, to: Point3) -> Option<i128> {
        let residues = self.residues.get_or_init(|| Residues::new(self));
        self.admits(from, to).then(|| residues.at_least(Vector::between(from, to)))?
    }
}

/// The cones of a flat hull. Landings in a line with two corners are corners too, which makes the
/// two around a goal the shortest way there.
fn edges(landings: &[Landing]) -> Vec<Cone> {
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
    corners.iter().zip(next).map(|(&a, &b)| Cone::new([a, b, (DEPTH, None)])).collect()
}

/// The cones of a hull with a volume, but for those through the origin.
fn triangles(landings: &[Landing]) -> Option<Vec<Cone>> {
    if landings.len() > MAX_CUBIC_LANDINGS
        || landings.iter().any(|it| it.offset.reach() > MAX_CUBIC_REACH)
    {
        return None;
    }
    let (corner, mut cones) =
        (|index: usize| (landings[index].offset.into(), Some(index)), Vec::new());
    for a in 0..landings.len() {
        for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
            let cone = Cone::new([a, b, c].map(corner));
            let cone = if cone.support < 0 { Cone::new([b, a, c].map(corner)) } else { cone };
            let normal = cone.duals[0].plus(1, cone.duals[1]).plus(1, cone.duals[2]);
            let is_behind =
                |landing: &Landing| match normal.dot(landing.offset.into()) - cone.support {
                    0 => cone.bend(landings, landing) > -1e-9,
                    beyond => beyond < 0,
                };
            if cone.support > 0 && landings.iter().all(is_behind) {
                cones.push(cone);
            }
        }
    }
    (!cones.is_empty()).then_some(cones)
}
