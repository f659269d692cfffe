//! The key under a picture.

use super::layout::LABEL;
use super::palette::{self, Color};
use super::scene::{Fill, Scene, counted};
use super::shape::{Shape, Shapes, Xy, text_width};
use super::view::round_stride;

const SWATCH: f64 = 14.0;
const LINE: f64 = 22.0;
const BAR: f64 = 280.0;
/// Up to this distance, the bar has a block for each.
const BLOCKS: u64 = 140;

/// Draws the key from a corner, in lines of about `width`, and gives its size.
pub(super) fn draw(scene: &Scene<'_>, corner: Xy, width: f64, shapes: &mut Shapes) -> Xy {
    let mut key =
        Key { shapes, corner, width: width.max(BAR), next: Xy::default(), size: Xy::default() };
    if !scene.route.is_empty() {
        key.entry(None, counted(scene.moves() as u64, "move"));
    }
    match scene.fill {
        Fill::Plain => return key.size,
        Fill::Field { max, .. } => {
            key.bar(max);
            key.entry(
                Some(palette::OPEN[usize::from(scene.outline.hex.is_some())]),
                "no route".into(),
            );
        }
        Fill::Regions { sizes, .. } => {
            for (number, (&size, color)) in sizes.iter().zip(palette::REGIONS).enumerate() {
                key.entry(Some(color), format!("{number}: {}", counted(size, "cell")));
            }
            if let more @ 1.. = sizes.len().saturating_sub(palette::REGIONS.len()) {
                key.entry(Some(palette::OTHER_REGIONS), counted(more as u64, "more region"));
            }
        }
    }
    key.entry(Some(palette::OBSTACLE), "blocked".into());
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
        let (indent, width) = (swatch.map_or(0.0, |_| LINE), text_width(text.len(), LABEL));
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

    /// The colours of the distances from 0 to `max`, with some of them written under it.
    fn bar(&mut self, max: u64) {
        let unit = text_width("moves".len(), LABEL);
        let corner = self.take(Xy(BAR + 8.0 + unit, 2.0 * LINE));
        let blocks = (max + 1).min(BLOCKS);
        let edge = |block: u64| (BAR * block as f64 / blocks as f64).round();
        for block in 0..blocks {
            let size = Xy(edge(block + 1) - edge(block), SWATCH);
            let rect = Shape::Rect { corner: corner + Xy(edge(block), 0.0), size };
            self.shapes.add(rect, palette::heat(block, blocks - 1));
        }
        let (each, room) = (BAR / (max + 1) as f64, text_width(max.to_string().len() + 2, LABEL));
        let ticks = (0..max).step_by(round_stride(room / each) as usize);
        for distance in ticks.filter(|&tick| (max - tick) as f64 * each >= room).chain([max]) {
            let center = corner + Xy((distance as f64 + 0.5) * each, SWATCH + 11.0);
            self.shapes.text(center, LABEL, distance.to_string(), palette::INK);
        }
        let center = corner + Xy(BAR + 8.0 + unit / 2.0, SWATCH / 2.0);
        self.shapes.text(center, LABEL, "moves".into(), palette::INK);
    }
}
