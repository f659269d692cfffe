//! A piece as data, and what is worked out from that once.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::query::Direction;
use crate::board::{HexLayout, Shape};
use crate::piece::{Leap, Piece, UNLIMITED};
use crate::point::Point3;

/// A limited ride of up to so many leaps is unrolled.
pub(super) const MAX_UNROLLED: u32 = 15;

/// How the lengths of a piece's moves differ. That decides what it takes to keep a route straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lengths {
    /// Every move is one cell long, so a good route has few turns.
    Unit,
    /// Every move is equally long, so any route will do.
    Equal,
    /// It steps to every neighbour, and does best to take the shortest step that it can.
    King,
    /// Only a comparison of whole routes can tell.
    Mixed,
}

#[derive(Debug)]
pub(crate) struct Leaps {
    /// The board that this was worked out for, without its size and seams.
    pub shape: Shape,
    /// The distinct leaps.
    pub all: Vec<Leap<Point3>>,
    /// The same moves with a range of 1, if every ride is short.
    pub unrolled: Option<Vec<Leap<Point3>>>,
    /// How far a leap or a leg goes along each axis of the sheet, seen from either end.
    pub reach: Point3,
    pub lengths: Lengths,
    /// Whether some leap needs other cells than its landing open.
    pub is_lame: bool,
    /// Whether some leap is repeated.
    pub rides: bool,
    /// Whether every move changes the colour of a chequered board.
    pub alternates: bool,
    /// Whether no leap comes before a shorter one.
    pub is_shortest_first: bool,
    is_symmetric: OnceLock<bool>,
}

/// A hex leap may double in length when it is turned.
pub(super) fn is_modest(length: u64) -> bool {
    length <= 2 * u64::from(Piece::MAX_LEAP)
}

impl Leaps {
    /// `None` if there is no leap, or an absurdly long one.
    pub fn new(hex: Option<HexLayout>, mut all: Vec<Leap<Point3>>) -> Option<Self> {
        let mut seen = FxHashSet::default();
        all.retain(|leap| {
            leap.offset.reach() > 0 && seen.insert((leap.offset, leap.range, leap.via.clone()))
        });
        let offsets = all.iter().flat_map(|leap| leap.via.iter().chain([&leap.offset]));
        if all.is_empty() || !offsets.map(|by| by.reach()).all(is_modest) {
            return None;
        }
        let unrolled = all.iter().all(|leap| leap.range <= MAX_UNROLLED).then(|| unroll(&all));
        let shape = Shape { hex, ..Shape::default() };
        let mut reach = Point3::default();
        for Leap { offset, via, .. } in unrolled.as_ref().unwrap_or(&all) {
            for by in via.iter().flat_map(|&leg| [leg, leg - *offset]).chain([*offset]) {
                for to in [0, 1].map(|parity| shape.stride(parity, by)) {
                    reach.layer = reach.layer.max(to.layer.abs());
                    (reach.row, reach.col) =
                        (reach.row.max(to.row.abs()), reach.col.max(to.col.abs()));
                }
            }
        }
        let rides = all.iter().any(|leap| leap.range > 1);
        let is_king = hex.is_none()
            && reach.reach() == 1
            && all.iter().map(|leap| leap.offset).all_unique()
            && all.len() == if reach.layer == 0 { 8 } else { 26 };
        let lengths = match all.iter().map(|leap| shape.square(leap.offset)).all_equal_value() {
            _ if rides => Lengths::Mixed,
            Ok(1.0) => Lengths::Unit,
            Ok(_) => Lengths::Equal,
            Err(_) if is_king => Lengths::King,
            Err(_) => Lengths::Mixed,
        };
        let is_odd = |by: Point3| (by.layer + by.row + by.col) % 2 != 0;
        Some(Self {
            shape,
            unrolled,
            reach,
            lengths,
            is_lame: all.iter().any(|leap| !leap.via.is_empty()),
            rides,
            alternates: !rides && all.iter().all(|leap| is_odd(leap.offset)),
            is_shortest_first: all.is_sorted_by_key(|leap| shape.square(leap.offset)),
            is_symmetric: OnceLock::new(),
            all,
        })
    }

    /// A leap as a search in some direction takes it, on a board with no mirrored seam.
    pub fn turn(leap: &Leap<Point3>, direction: Direction) -> Leap<Point3> {
        let &Leap { offset, ref via, range } = leap;
        match direction {
            Direction::Forward => leap.clone(),
            Direction::Backward => {
                Leap { offset: -offset, via: via.iter().map(|&leg| leg - offset).collect(), range }
            }
        }
    }

    /// The leaps in a direction, each with a range of 1 or no limit; `None` if a limited ride is long.
    pub fn turned(&self, direction: Direction) -> Option<Vec<Leap<Point3>>> {
        let is_short = |leap: &Leap<_>| leap.range == UNLIMITED || leap.range <= MAX_UNROLLED;
        let turned = |leap: &Leap<_>| Self::turn(leap, direction);
        self.all.iter().all(is_short).then(|| unroll(&self.all).iter().map(turned).collect())
    }

    /// Whether every move can be taken back, on a board with no mirrored seam.
    pub fn is_symmetric(&self) -> bool {
        *self.is_symmetric.get_or_init(|| {
            let [forward, backward] = Direction::BOTH.map(|direction| {
                let leaps = self.all.iter().map(|leap| Self::turn(leap, direction));
                leaps
                    .map(|it| (it.offset, it.range, it.via.into_iter().sorted().collect_vec()))
                    .sorted()
            });
            forward.eq(backward)
        })
    }

    /// Whether the piece is the same in a mirror along each axis.
    pub fn is_mirror_proof(&self) -> bool {
        let rides: FxHashSet<_> = self.all.iter().map(|leap| (leap.offset, leap.range)).collect();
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
    let mut plain = FxHashSet::default();
    all.retain(|leap| leap.range > 1 || !leap.via.is_empty() || plain.insert(leap.offset));
    all
}
