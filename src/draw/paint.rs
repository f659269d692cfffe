//! The colour and the number of each cell in view.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::palette::{self, Color};
use super::scene::{Fill, Scene};
use super::view::View;
use crate::point::Point3;

/// The range of some numbers, along which a colour changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
}

impl Scale {
    fn of(numbers: impl Iterator<Item = f64>) -> Option<Self> {
        numbers.map(|it| Self { low: it, high: it, is_whole: is_whole(it) }).reduce(|a, b| Self {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
            is_whole: a.is_whole && b.is_whole,
        })
    }

    /// How far along a number lies, from 0 to 1. Halves keep the widest range finite.
    fn share(self, number: f64) -> f64 {
        let span = (self.high / 2.0 - self.low / 2.0).max(f64::MIN_POSITIVE);
        ((number / 2.0 - self.low / 2.0) / span).clamp(0.0, 1.0)
    }
}

/// A scene, with the scales that its numbers have in a view.
pub(super) struct Paint<'a> {
    pub scene: &'a Scene<'a>,
    view: View,
    /// That of distances or costs.
    pub heat: Option<Scale>,
    pub terrain: Option<Scale>,
}

impl<'a> Paint<'a> {
    pub fn new(scene: &'a Scene<'a>, view: View) -> Self {
        let heat = match &scene.fill {
            Fill::Field { max, .. } => Some(Scale { low: 0.0, high: *max as f64, is_whole: true }),
            Fill::Costs(get) => Scale::of(view.samples().filter_map(get)),
            Fill::Plain | Fill::Regions { .. } => None,
        };
        let terrain =
            scene.terrain.as_ref().and_then(|get| Scale::of(view.samples().filter_map(get)));
        Self { scene, view, heat, terrain }
    }

    /// A cell's colour. Plain squares alternate if they are drawn large enough to be `chequered`.
    pub fn color(&self, at: Point3, chequered: bool) -> Color {
        let scene = self.scene;
        match (scene.number(at), self.heat) {
            _ if scene.is_highlighted(at) => palette::HIGHLIGHT,
            (Some(region), _) if matches!(scene.fill, Fill::Regions { .. }) => {
                palette::region(region as usize)
            }
            (Some(number), heat) => palette::heat(heat.map_or(0.0, |it| it.share(number))),
            _ if !scene.is_passable(at) => palette::OBSTACLE,
            _ => match self.terrain.zip(scene.terrain_at(at)) {
                Some((scale, number)) => palette::terrain(scale.share(number)),
                None if scene.outline.hex.is_some() => palette::OPEN[1],
                None if chequered && !scene.has_numbers() => {
                    palette::OPEN[((at.layer ^ at.row ^ at.col) & 1) as usize]
                }
                None => palette::OPEN[0],
            },
        }
    }

    /// The colours that the cells have, for a legend.
    pub fn colors(&self) -> FxHashSet<Color> {
        self.view.samples().map(|at| self.color(at, false)).dedup().collect()
    }

    /// Whether any terrain is left bare by the numbers.
    pub fn shows_terrain(&self) -> bool {
        let scene = self.scene;
        self.view.samples().any(|at| scene.number(at).is_none() && scene.terrain_at(at).is_some())
    }

    /// The length of the longest of some numbers in view.
    pub fn widest(&self, number: impl Fn(Point3) -> Option<f64>) -> usize {
        self.view.samples().filter_map(number).map(|it| numeral(it).len()).max().unwrap_or(0)
    }
}

/// Whether a number is whole, and small enough for an `f64` to hold all of its digits.
fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() < 1e15
}

/// A number in few characters: a whole one in full, and any other to about three digits.
pub(super) fn numeral(number: f64) -> String {
    if is_whole(number) {
        return (number as i64).to_string();
    } else if !(0.01..1e15).contains(&number.abs()) {
        return format!("{number:.1e}");
    }
    let shift = 10f64.powf((2.0 - number.abs().log10().floor()).max(0.0));
    ((number * shift).round() / shift).to_string()
}
