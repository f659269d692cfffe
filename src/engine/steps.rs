//! A piece as data, and what is worked out from that once.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Query;
use super::plane::{Gauge, Hull};
use super::tiles::{Kernel, MAX_REACH, Tiny};
use crate::board::{HexLayout, Shape};
use crate::piece::{Leap, Piece, UNLIMITED};
use crate::point::Point3;

/// A rider with more landings than this is bounded no better than one of unlimited range.
const MAX_LANDINGS: u64 = 1 << 14;

/// What it takes to make a piece's routes look straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruler {
    /// Every move is one cell long, so a good route has few turns.
    Unit,
    /// Every move is equally long, so any route will do.
    Even,
    /// It steps to every neighbour, and does best to take the shortest step that it can.
    King,
    /// Only a comparison of whole routes can tell.
    Uneven,
}

#[derive(Debug)]
pub(crate) struct Steps {
    /// The board that this was worked out for, without its size and seams.
    shape: Shape,
    pub leaps: Vec<Leap<Point3>>,
    /// Whether a filter drops some of them. They then bound a route, but do not make one.
    pub is_filtered: bool,
    /// The same moves with a range of 1, if every ride is short.
    pub unrolled: Option<Vec<Leap<Point3>>>,
    /// How far a leap or a leg goes along each axis of the sheet, seen from either end.
    pub reach: Point3,
    pub ruler: Ruler,
    hull: OnceLock<Option<Hull>>,
    gauge: OnceLock<Gauge>,
    kernels: OnceLock<Option<([Kernel; 2], Option<Tiny>)>>,
}

/// A search asks for its piece's leaps once for each shape of cell that its board has.
#[derive(Debug, Default)]
pub(super) struct Known(Option<(Option<HexLayout>, Option<Box<Steps>>)>);

impl Known {
    /// `None` if the board or the piece is not data.
    #[inline]
    pub fn steps(&mut self, query: &Query<'_>) -> Option<&Steps> {
        let hex = query.terrain.as_ref()?.shape.hex;
        if self.0.as_ref().is_none_or(|(known, _)| *known != hex) {
            self.learn(query, hex);
        }
        self.get()
    }

    #[inline(never)]
    fn learn(&mut self, query: &Query<'_>, hex: Option<HexLayout>) {
        let steps = |(leaps, is_filtered)| Steps::new(hex, leaps, is_filtered);
        self.0 = Some((hex, query.mover.leaps().and_then(steps)));
    }

    /// What [`steps`](Self::steps) gave last.
    #[inline]
    pub fn get(&self) -> Option<&Steps> {
        self.0.as_ref()?.1.as_deref()
    }
}

/// A hex leap may double in length when it is turned.
fn is_modest(length: u64) -> bool {
    length <= 2 * u64::from(Piece::MAX_LEAP)
}

impl Steps {
    /// `None` if there is no leap, or an absurdly long one.
    fn new(
        hex: Option<HexLayout>,
        mut leaps: Vec<Leap<Point3>>,
        is_filtered: bool,
    ) -> Option<Box<Self>> {
        let mut seen = rustc_hash::FxHashSet::default();
        leaps.retain(|leap| {
            leap.offset.reach() > 0 && seen.insert((leap.offset, leap.range, leap.via.clone()))
        });
        let offsets = leaps.iter().flat_map(|leap| leap.via.iter().chain([&leap.offset]));
        if leaps.is_empty() || !offsets.map(|by| by.reach()).all(is_modest) {
            return None;
        }
        let is_short = leaps.iter().all(|leap| u64::from(leap.range) <= MAX_REACH);
        let unrolled = is_short.then(|| unroll(&leaps));
        let shape = Shape { hex, ..Shape::default() };
        let mut reach = Point3::default();
        for Leap { offset, via, .. } in unrolled.as_ref().unwrap_or(&leaps) {
            for by in via.iter().flat_map(|&leg| [leg, leg - *offset]).chain([*offset]) {
                for to in [0, 1].map(|parity| shape.stride(parity, by)) {
                    reach.layer = reach.layer.max(to.layer.abs());
                    (reach.row, reach.col) =
                        (reach.row.max(to.row.abs()), reach.col.max(to.col.abs()));
                }
            }
        }
        let square = |leap: &Leap<Point3>| shape.square(leap.offset);
        let is_king = hex.is_none()
            && reach.reach() == 1
            && leaps.iter().map(|leap| leap.offset).all_unique()
            && leaps.len() == if reach.layer == 0 { 8 } else { 26 };
        let ruler = match leaps.iter().map(square).all_equal_value() {
            _ if leaps.iter().any(|leap| leap.range > 1) => Ruler::Uneven,
            Ok(1.0) => Ruler::Unit,
            Ok(_) => Ruler::Even,
            Err(_) if is_king => Ruler::King,
            Err(_) => Ruler::Uneven,
        };
        let (hull, gauge, kernels) = Default::default();
        Some(Box::new(Self {
            shape,
            leaps,
            is_filtered,
            unrolled,
            reach,
            ruler,
            hull,
            gauge,
            kernels,
        }))
    }

    /// The hull of the piece's landings; `None` if they are too many or flat in three dimensions.
    #[inline(never)]
    pub fn hull(&self) -> Option<&Hull> {
        let hull = || {
            let landings: u64 = self.leaps.iter().map(|leap| u64::from(leap.range)).sum();
            let length = |leap: &Leap<Point3>| leap.offset.reach() * u64::from(leap.range);
            let is_whole = landings <= MAX_LANDINGS.max(self.leaps.len() as u64)
                && self.leaps.iter().map(length).all(is_modest);
            Hull::new(self.shape, &self.leaps, is_whole)
        };
        self.hull.get_or_init(hull).as_ref()
    }

    /// The hull, if it holds every landing and so bounds the moves.
    pub fn bounds(&self) -> Option<&Hull> {
        self.hull().filter(|hull| hull.is_whole)
    }

    /// Whether every move can be taken back, on a board with no mirrored seam.
    pub fn is_symmetric(&self) -> bool {
        let [ahead, behind] = super::Side::BOTH.map(|side| {
            let leaps = self.leaps.iter().map(|leap| side.turn(leap));
            leaps
                .map(|leap| (leap.offset, leap.range, leap.via.into_iter().sorted().collect_vec()))
                .sorted()
        });
        ahead.eq(behind)
    }

    /// Whether the piece is the same in a mirror along each axis.
    pub fn is_mirror_proof(&self) -> bool {
        let rides: rustc_hash::FxHashSet<_> =
            self.leaps.iter().map(|leap| (leap.offset, leap.range)).collect();
        let images = |by: Point3| {
            [
                Point3 { layer: -by.layer, ..by },
                Point3 { row: -by.row, ..by },
                Point3 { col: -by.col, ..by },
            ]
        };
        self.shape.hex.is_none()
            && rides
                .iter()
                .all(|&(by, range)| images(by).iter().all(|&image| rides.contains(&(image, range))))
    }

    /// The work that the empty board's route is worth on a board of so many cells: a small share of
    /// a flood's, and a little more if only that route is sure to look straight.
    pub fn fuel(&self, cells: u64, wants_route: bool) -> u64 {
        let least = if wants_route && matches!(self.ruler, Ruler::King | Ruler::Uneven) {
            6000
        } else {
            150
        };
        least + (cells.saturating_mul(self.leaps.len() as u64) >> 11)
    }

    #[inline(never)]
    pub fn gauge(&self) -> &Gauge {
        self.gauge.get_or_init(|| Gauge::new(self.shape, &self.leaps))
    }

    /// The piece on the tiles, ahead and behind, if it fits them; and on a chessboard.
    #[inline]
    pub fn kernels(&self) -> Option<&([Kernel; 2], Option<Tiny>)> {
        let kernels = || {
            let reach = |leap: &Leap<Point3>| leap.offset.reach() * u64::from(leap.range);
            if !self.leaps.iter().all(|leap| leap.range == UNLIMITED || reach(leap) <= MAX_REACH) {
                return None;
            }
            let leaps = unroll(&self.leaps);
            let [ahead, behind] = super::Side::BOTH.map(|side| {
                Kernel::new(
                    self.shape,
                    leaps.iter().map(|leap| side.turn(leap)).collect(),
                    self.ruler,
                )
            });
            let tiny = ahead.as_ref().and_then(Tiny::new);
            Some(([ahead?, behind?], tiny))
        };
        self.kernels.get_or_init(kernels).as_ref()
    }
}

/// Each limited ride as one lame leap for each of its landings. An unlimited one stays as it is.
fn unroll(leaps: &[Leap<Point3>]) -> Vec<Leap<Point3>> {
    let mut all = Vec::new();
    for leap @ &Leap { offset, ref via, range } in leaps {
        let landing = |times| {
            let passed = (1..times).map(|passed| offset * passed);
            Leap::lame(offset * times, via.iter().copied().chain(passed))
        };
        match range {
            UNLIMITED => all.push(leap.clone()),
            _ => all.extend((1..=i64::from(range)).map(landing)),
        }
    }
    // A pass over a layer needs its plain leaps to be distinct.
    let mut plain = rustc_hash::FxHashSet::default();
    all.retain(|leap| leap.range > 1 || !leap.via.is_empty() || plain.insert(leap.offset));
    all
}
