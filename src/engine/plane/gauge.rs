//! The least length by the ruler of a route that keeps to a piece's directions.

use crate::board::Shape;
use crate::piece::Leap;
use crate::point::Point3;

/// With more directions than this, the straight line is nearly as close a bound.
const MAX_DIRECTIONS: usize = 16;

#[derive(Debug)]
pub(crate) struct Gauge {
    shape: Shape,
    /// For each two directions side by side: the form that is 1 on a unit of either, and so at most
    /// 1 on any other. With none, the bound is the straight line.
    chords: Vec<[f64; 2]>,
}

impl Gauge {
    pub fn new(shape: Shape, leaps: &[Leap<Point3>]) -> Self {
        let unit = |leap: &Leap<Point3>| {
            [leap.offset.row, leap.offset.col]
                .map(|axis| axis as f64 / shape.square(leap.offset).sqrt())
        };
        let is_simple =
            leaps.len() <= MAX_DIRECTIONS && leaps.iter().all(|leap| leap.offset.layer == 0);
        let mut units: Vec<_> = leaps.iter().filter(|_| is_simple).map(unit).collect();
        units.sort_by(|a, b| a[1].atan2(a[0]).total_cmp(&b[1].atan2(b[0])));
        let chord = |(a, b): (&[f64; 2], &[f64; 2])| {
            let cross = a[0] * b[1] - a[1] * b[0];
            (cross > 1e-3).then(|| [(b[1] - a[1]) / cross, (a[0] - b[0]) / cross])
        };
        Self {
            shape,
            chords: units.iter().zip(units.iter().cycle().skip(1)).filter_map(chord).collect(),
        }
    }

    #[inline]
    pub fn length(&self, by: Point3) -> f64 {
        if self.chords.is_empty() {
            return self.shape.square(by).sqrt();
        }
        let lengths =
            self.chords.iter().map(|chord| chord[0] * by.row as f64 + chord[1] * by.col as f64);
        lengths.fold(0.0, |most, length| if length > most { length } else { most })
    }
}
