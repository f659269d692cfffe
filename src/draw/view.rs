//! The part of a board that a picture shows.

use itertools::iproduct;

use unicode_width::UnicodeWidthStr;

use super::scene::{Axis, Bounds, Fill, Scene};
use crate::board::HexLayout;
use crate::error::{Error, ErrorKind};
use crate::point::Point3;

/// The cells around what a window is there to show.
const MARGIN: Point3 = Point3::new(0, 2, 2);

/// The most cells that are looked at to make a legend.
const MAX_SAMPLES: u64 = 1 << 22;

/// A box of cells. Its own coordinates count from its first corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub corner: Point3,
    pub size: Point3,
    pub hex: Option<HexLayout>,
}

impl View {
    pub fn of(scene: &Scene<'_>) -> Self {
        let (low, high) = match scene.outline.size {
            Some(size) if !scene.is_cropped || scene.polygons.is_some() => {
                (Point3::default(), size - (1, 1, 1))
            }
            size => {
                let (low, high) = subject(scene).unwrap_or((MARGIN, Point3::new(0, 5, 5)));
                let on_board = |at: Point3| {
                    size.map_or(at, |size| zip(at, size, |at, side| at.clamp(0, side - 1)))
                };
                (on_board(low - MARGIN), on_board(high + MARGIN))
            }
        };
        Self { corner: low, size: high - low + (1, 1, 1), hex: scene.outline.hex }
    }

    pub fn count(&self) -> u64 {
        let Point3 { layer, row, col } = self.size;
        (layer as u64).saturating_mul(row as u64).saturating_mul(col as u64)
    }

    pub fn cells(&self) -> impl Iterator<Item = Point3> {
        let Self { corner, size, .. } = *self;
        iproduct!(0..size.layer, 0..size.row, 0..size.col).map(move |by| corner + by)
    }

    /// All the cells, or of a huge view an even spread of them.
    pub fn samples(&self) -> impl Iterator<Item = Point3> {
        let Self { corner, size, .. } = *self;
        let mut taken = size;
        while (Self { size: taken, ..*self }).count() > MAX_SAMPLES {
            let longer = if taken.row > taken.col { &mut taken.row } else { &mut taken.col };
            // No round share, lest the samples fall in step with a pattern on the board.
            *longer -= *longer / 7 + 1;
        }
        let spread = |taken: i64, side: i64| {
            let stride = side as f64 / taken as f64;
            (0..taken).map(move |n| ((n as f64 * stride) as i64).min(side - 1))
        };
        let (rows, cols) = (spread(taken.row, size.row), spread(taken.col, size.col));
        iproduct!(0..size.layer, rows, cols).map(move |by| corner + by)
    }

    /// Whether hexagons lie in columns, with flat tops.
    pub fn has_flat_tops(&self) -> bool {
        matches!(self.hex, Some(HexLayout::OddQ | HexLayout::EvenQ))
    }

    /// By how many half cells a line of hexagons is pushed along itself. A line is a row, or with
    /// flat tops a column.
    pub fn indent(&self, line: i64) -> i64 {
        let first = if self.has_flat_tops() { self.corner.col } else { self.corner.row };
        match self.hex {
            None => 0,
            Some(HexLayout::Axial) => line,
            Some(HexLayout::OddR | HexLayout::OddQ) => (first ^ line) & 1,
            Some(HexLayout::EvenR | HexLayout::EvenQ) => !(first ^ line) & 1,
        }
    }

    pub fn max_indent(&self) -> i64 {
        let lines = if self.has_flat_tops() { self.size.col } else { self.size.row };
        [0, 1.min(lines - 1), lines - 1].map(|line| self.indent(line)).into_iter().fold(0, i64::max)
    }

    /// The first index and the number of cells along an axis.
    pub fn span(&self, axis: Axis) -> (i64, i64) {
        match axis {
            Axis::Layer => (self.corner.layer, self.size.layer),
            Axis::Row => (self.corner.row, self.size.row),
            Axis::Col => (self.corner.col, self.size.col),
        }
    }

    /// The rows or columns to name, at least `gap` cells apart, each with its name.
    pub fn ticks(&self, scene: &Scene<'_>, axis: Axis, gap: f64) -> Vec<(i64, String)> {
        let ((first, count), stride) = (self.span(axis), round_stride(gap));
        let skipped = (stride - first.rem_euclid(stride)) % stride;
        let ticks = (if skipped < count { skipped } else { 0 }..count).step_by(stride as usize);
        ticks.map(|tick| (tick, scene.label(axis, first.saturating_add(tick)))).collect()
    }

    /// The length of the longer of the names at the two ends of an axis.
    pub fn label_len(&self, scene: &Scene<'_>, axis: Axis) -> usize {
        let (first, count) = self.span(axis);
        let len = |index| scene.label(axis, index).width();
        len(first).max(len(first.saturating_add(count - 1)))
    }

    pub fn too_large(&self, what_for: &str) -> Error {
        let Point3 { layer, row, col } = self.size;
        let layers = if layer > 1 { format!("{layer} x ") } else { String::new() };
        let message =
            format!("a picture of {layers}{row} x {col} cells is too large for {what_for}");
        Error::new(ErrorKind::TooLarge, message)
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is `at_least` so much.
pub(super) fn round_stride(at_least: f64) -> i64 {
    let mut strides = iproduct!(0..=18, [1, 2, 5]).map(|(zeros, digit)| digit * 10i64.pow(zeros));
    strides.find(|&stride| stride as f64 >= at_least).unwrap_or(i64::MAX)
}

/// The box around some cells.
pub(super) fn bounds(cells: impl Iterator<Item = Point3>) -> Option<Bounds> {
    cells.map(|at| (at, at)).reduce(|a, b| (zip(a.0, b.0, i64::min), zip(a.1, b.1, i64::max)))
}

/// The box around all that is drawn on the board.
fn subject(scene: &Scene<'_>) -> Option<Bounds> {
    let reached = if let Fill::Field { reached, .. } = &scene.fill { reached() } else { None };
    let tokens = scene.tokens.iter().map(|(at, _)| at);
    let highlighted = scene.highlight.iter().flat_map(|(cells, _)| cells);
    let cells = tokens.chain(&scene.route).chain(&scene.in_view).chain(highlighted).copied();
    bounds(cells.chain(reached.into_iter().flat_map(<[_; 2]>::from)))
}

fn zip(a: Point3, b: Point3, join: impl Fn(i64, i64) -> i64) -> Point3 {
    Point3::new(join(a.layer, b.layer), join(a.row, b.row), join(a.col, b.col))
}
