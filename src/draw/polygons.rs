//! The cells of a mosaic, whatever its board's type.

use itertools::Itertools;

use super::shape::Xy;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

const MAX_CORNERS: usize = 64;

#[derive(Debug)]
pub(super) struct Polygon {
    pub corners: Vec<Xy>,
    pub center: Xy,
    /// The diameter of the widest disc around the centre that fits.
    width: f64,
}

impl Polygon {
    /// `None` unless there are from 3 to 64 finite corners around an area.
    pub fn new(corners: impl Iterator<Item = Xy>) -> Option<Self> {
        let corners = corners.take(MAX_CORNERS + 1).collect_vec();
        let share = 1.0 / corners.len() as f64;
        let center = corners.iter().fold(Xy::default(), |sum, &corner| sum + corner * share);
        let sides = || corners.iter().map(|&corner| corner - center).circular_tuple_windows();
        let area: f64 = sides().map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum();
        let gaps = sides().map(|(a, b)| Xy::default().distance_to(a, b));
        let width = 2.0 * gaps.fold(f64::INFINITY, f64::min);
        let is_sound = area.is_normal() && width.is_normal();
        (is_sound && (3..=MAX_CORNERS).contains(&corners.len())).then_some(Self {
            corners,
            center,
            width,
        })
    }
}

/// Polygons from the origin on, in a unit that is the width of a typical one. Public but not exported.
#[derive(Debug)]
pub struct Polygons {
    all: Vec<Polygon>,
    pub(super) size: Xy,
}

impl Polygons {
    pub(super) fn new(mut all: Vec<Polygon>) -> Result<Self> {
        let invalid = |message| Error::new(ErrorKind::InvalidBoard, message);
        let median = all.iter().map(|it| it.width).sorted_by(f64::total_cmp).nth(all.len() / 2);
        let unit = median.ok_or_else(|| invalid("a mosaic needs at least one cell"))?;
        let (low, high) = Xy::bounds(all.iter().flat_map(|it| it.corners.iter().copied()));
        let size = (high - low) * (1.0 / unit);
        if !size.length().is_finite() {
            return Err(invalid("the cells of a mosaic are too far apart for their size"));
        }
        for Polygon { corners, center, .. } in &mut all {
            corners.iter_mut().chain([center]).for_each(|at| *at = (*at - low) * (1.0 / unit));
        }
        Ok(Self { all, size })
    }

    /// The polygon of a cell, which to a scene lies in a single row.
    pub(super) fn of(&self, at: Point3) -> &Polygon {
        &self.all[at.col as usize]
    }
}
