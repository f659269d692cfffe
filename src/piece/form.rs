//! A piece's lines on one geometry.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Leap;
use super::line::{Gait, Leg, Line, UNLIMITED, mirrored};
use super::symmetry::Symmetry;
use super::walk::ice;
use crate::board::Geometry;
use crate::point::Point3;

/// A bent or lame line with more stops than this is not worth unrolling into leaps.
const MAX_UNROLLED: usize = 16;

/// Lines of which none is a shorter or a lame copy of another, and what searches need of them.
#[derive(Clone, Debug)]
pub(super) struct Form {
    /// All of them, in order.
    pub lines: Vec<Line>,
    pub order: Order,
    /// The offsets of the lines that are plain leaps, in order.
    pub plain_leaps: Vec<Point3>,
    /// The same, the shortest first, as a search takes them.
    pub shortest_first: Vec<Point3>,
    /// The other lines.
    pub tracks: Vec<Track>,
    /// Whether some line has no limit.
    pub is_unlimited: bool,
    /// Whether some such line is other than a straight ride.
    pub scans: bool,
    /// Whether the lines are just the wazir's four slides.
    pub is_on_ice: bool,
    leaps: OnceLock<Option<Vec<Leap<Point3>>>>,
}

/// A line that has to be walked.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub line: Line,
    /// Whether the piece also has this line upside down.
    pub has_mirror_image: bool,
}

/// The order in which a piece prefers its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Line by line, as the user listed them.
    Listed,
    /// By ascending offset of the landing.
    Ascending,
}

impl Form {
    pub fn new(lines: Vec<Line>, order: Order) -> Self {
        let mut lines = without_covered(&lines);
        if order == Order::Ascending {
            lines.sort_unstable();
        }
        let walked = || lines.iter().filter(|line| line.plain_leap().is_none());
        let known: FxHashSet<&Line> = walked().collect();
        let track = |line: &Line| Track {
            line: line.clone(),
            has_mirror_image: known.contains(&line.image(&mirrored)),
        };
        let unlimited = || walked().filter(|line| line.range == UNLIMITED);
        let slide = |step| Line::repeating(vec![Leg::plain(step)], Gait::Slide, UNLIMITED);
        Self {
            leaps: OnceLock::new(),
            is_on_ice: lines.iter().cloned().eq(ice::STEPS.map(slide)),
            plain_leaps: lines.iter().filter_map(Line::plain_leap).collect(),
            shortest_first: lines
                .iter()
                .filter_map(Line::plain_leap)
                .sorted_by_key(|by| by.dot(*by))
                .collect(),
            tracks: walked().map(track).collect(),
            is_unlimited: unlimited().next().is_some(),
            scans: unlimited()
                .any(|line| line.gait != Gait::Ride || line.straight_step().is_none()),
            order,
            lines,
        }
    }

    /// Every image of some lines under the rotations and reflections of a geometry.
    pub fn symmetric(geometry: Geometry, lines: &[Line]) -> Self {
        let mut images = Vec::new();
        for symmetry in Symmetry::all(geometry) {
            images.extend(lines.iter().map(|line| line.image(&|by| symmetry.apply(by))));
        }
        Self::new(images, Order::Ascending)
    }

    pub fn union(&self, other: &Self) -> Self {
        let order = if self.order == other.order { self.order } else { Order::Listed };
        Self::new([&self.lines[..], &other.lines].concat(), order)
    }

    /// The lines in an order that does not depend on how the piece was made.
    pub fn sorted_lines(&self) -> Vec<&Line> {
        let mut lines: Vec<_> = self.lines.iter().collect();
        lines.sort_unstable();
        lines
    }

    /// The moves as data, if every line is a straight ride or a short one. The shortest come first.
    pub fn leaps(&self) -> Option<&[Leap<Point3>]> {
        self.leaps.get_or_init(|| self.find_leaps()).as_deref()
    }

    fn find_leaps(&self) -> Option<Vec<Leap<Point3>>> {
        let (mut leaps, mut seen) = (Vec::new(), FxHashSet::default());
        for line in &self.lines {
            match line.straight_step() {
                _ if line.gait != Gait::Ride => return None,
                Some(step) => leaps.push(Leap { range: line.range, ..Leap::new(step) }),
                None if line.head.len().saturating_add(line.range as usize) > MAX_UNROLLED => {
                    return None;
                }
                None => {
                    // Lines that part ways share their first stops.
                    let fresh = line.unrolled().into_iter().filter(|leg| seen.insert(leg.clone()));
                    // An occupied goal does not stop the leap that lands on it.
                    leaps.extend(fresh.map(|Leg { step, via }| {
                        Leap::lame(step, via.into_iter().filter(|&leg| leg != step))
                    }));
                }
            }
        }
        leaps.sort_by_key(|leap| leap.offset.dot(leap.offset));
        Some(leaps)
    }
}

/// The lines, less repeats and those that a longer line or a straight ride makes needless.
fn without_covered(lines: &[Line]) -> Vec<Line> {
    let mut longest = FxHashMap::default();
    for line in lines {
        let range = longest.entry((&line.head[..], &line.cycle[..], line.gait)).or_insert(0);
        *range = line.range.max(*range);
    }
    let is_lame_copy = |line: &Line| match (&line.head[..], &line.cycle[..]) {
        ([], [leg]) if !leg.via.is_empty() => {
            longest.get(&(&[], &[Leg::plain(leg.step)], Gait::Ride)) >= Some(&line.range)
        }
        _ => false,
    };
    let is_longest =
        |line: &Line| longest[&(&line.head[..], &line.cycle[..], line.gait)] == line.range;
    let mut seen = FxHashSet::default();
    let kept =
        lines.iter().filter(|&line| is_longest(line) && !is_lame_copy(line) && seen.insert(line));
    kept.cloned().collect()
}
