//! The key under a picture.

use super::layout::LABEL;
use super::paint::{Paint, Scale, numeral};
use super::palette::{self, Color};
use super::scene::{Fill, counted};
use super::shape::{Shape, Shapes, Xy, text_width};
use super::view::round_stride;

const SWATCH: f64 = 14.0;
const LINE: f64 = 22.0;
const BAR: f64 = 280.0;
/// Up to so many whole numbers, the bar has a block for each.
const BLOCKS: u64 = 140;

/// Draws the key from a corner, in lines of about `width`, and gives its size. It lists only
/// what the picture shows.
pub(super) fn draw(paint: &Paint<'_>, corner: Xy, width: f64, shapes: &mut Shapes) -> Xy {
    let scene = paint.scene;
    let mut key =
        Key { shapes, corner, width: width.max(BAR), next: Xy::default(), size: Xy::default() };
    if !scene.route.is_empty() {
        key.entry(None, counted(scene.moves() as u64, "move"));
    } else if scene.is_about_route {
        key.entry(None, "no route".into());
    }
    if let Some((cells, name)) = scene.highlight.as_ref().filter(|(cells, _)| !cells.is_empty()) {
        key.entry(
            Some(palette::HIGHLIGHT),
            format!("{name}: {}", counted(cells.len() as u64, "cell")),
        );
    }
    if !scene.has_numbers() && scene.terrain.is_none() {
        return key.size;
    }
    if let Some(scale) = paint.heat {
        let unit = if matches!(scene.fill, Fill::Costs(_)) { "cost" } else { "moves" };
        key.bar(scale, palette::heat, unit);
    }
    if let Some(scale) = paint.terrain.filter(|_| paint.shows_terrain()) {
        key.bar(scale, palette::terrain, "terrain");
    }
    let mut swatches = Vec::new();
    if let Fill::Regions { sizes, .. } = scene.fill {
        for (number, (&size, color)) in sizes.iter().zip(palette::REGIONS).enumerate() {
            swatches.push((color, format!("{number}: {}", counted(size, "cell"))));
        }
        let more = sizes.len().saturating_sub(palette::REGIONS.len());
        swatches.push((palette::OTHER_REGIONS, counted(more as u64, "more region")));
    } else {
        swatches.extend(palette::OPEN.map(|color| (color, "no route".into())));
    }
    swatches.push((palette::OBSTACLE, "blocked".into()));
    let shown = paint.colors();
    for (color, text) in swatches.into_iter().filter(|(color, _)| shown.contains(color)) {
        key.entry(Some(color), text);
    }
    key.size
}

struct Key<'a> {
    shapes: &'a mut Shapes,
    corner: Xy,
    width: f64,
    next: Xy,
    size: Xy,
}

impl Key<'_> {
    /// Takes room on this line or the next, and gives its corner.
    fn take(&mut self, room: Xy) -> Xy {
        if self.next.0 > 0.0 && self.next.0 + room.0 > self.width {
            self.next = Xy(0.0, self.size.1);
        }
        let (at, end) = (self.next, self.next + room);
        self.next.0 = end.0 + SWATCH;
        self.size = Xy(self.size.0.max(end.0), self.size.1.max(end.1));
        self.corner + at
    }

    fn entry(&mut self, swatch: Option<Color>, text: String) {
        let (indent, width) =
            (swatch.map_or(0.0, |_| LINE), text_width(text.chars().count(), LABEL));
        let corner = self.take(Xy(indent + width, LINE));
        if let Some(color) = swatch {
            self.shapes.add(Shape::Rect { corner, size: Xy(SWATCH, SWATCH) }, color);
        }
        self.shapes.text(
            corner + Xy(indent + width / 2.0, SWATCH / 2.0),
            LABEL,
            text,
            palette::INK,
        );
    }

    /// The colours of a scale, with some of its numbers written under it.
    fn bar(&mut self, scale: Scale, color: fn(f64) -> Color, unit: &str) {
        let unit_width = text_width(unit.len(), LABEL);
        let corner = self.take(Xy(BAR + 8.0 + unit_width, 2.0 * LINE));
        let Scale { low, high, is_whole } = scale;
        let steps = (is_whole || low == high).then_some((high - low) as u64);
        let blocks = steps.map_or(BLOCKS, |steps| (steps + 1).min(BLOCKS));
        let edge = |block: u64| (BAR * block as f64 / blocks as f64).round();
        for block in 0..blocks {
            let size = Xy(edge(block + 1) - edge(block), SWATCH);
            let rect = Shape::Rect { corner: corner + Xy(edge(block), 0.0), size };
            self.shapes.add(rect, color(block as f64 / (blocks - 1).max(1) as f64));
        }
        let room = text_width(numeral(low).len().max(numeral(high).len()) + 2, LABEL);
        let ticks = match steps {
            Some(steps) => {
                let each = BAR / (steps + 1) as f64;
                let ticks = (0..steps).step_by(round_stride(room / each) as usize);
                let ticks =
                    ticks.filter(|&tick| (steps - tick) as f64 * each >= room).chain([steps]);
                ticks.map(|tick| ((tick as f64 + 0.5) * each, low + tick as f64)).collect()
            }
            None => vec![(0.0, low), (BAR / 2.0, low / 2.0 + high / 2.0), (BAR, high)],
        };
        for (right, number) in ticks {
            let center = corner + Xy(right, SWATCH + 11.0);
            self.shapes.text(center, LABEL, numeral(number), palette::INK);
        }
        let center = corner + Xy(BAR + 8.0 + unit_width / 2.0, SWATCH / 2.0);
        self.shapes.text(center, LABEL, unit.into(), palette::INK);
    }
}
