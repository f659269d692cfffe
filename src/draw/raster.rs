//! A figure as a PNG file.

use itertools::{Itertools, iproduct};

use super::figure::Figure;
use super::font;
use super::palette::{self, Color};
use super::scene::Scene;
use super::shape::{Shape, Xy};
use super::view::View;
use crate::error::{Error, Result, zeroed};

/// Where a pixel looks at the cells, if it may hold more than one. No two share a row or a column.
const SAMPLES: [Xy; 4] = [Xy(0.375, 0.125), Xy(0.875, 0.375), Xy(0.625, 0.875), Xy(0.125, 0.625)];
/// A line is painted in parts no broader than this, so that a diagonal costs only its length.
const PART: f64 = 32.0;

pub(super) fn draw(scene: &Scene<'_>) -> Result<Vec<u8>> {
    let figure = Figure::new(scene, View::of(scene))?;
    let zoom = figure.layout.zoom;
    let [width, height] = [figure.size.0, figure.size.1].map(|side| (side * zoom) as usize);
    let mut canvas = Canvas { width, height, zoom, pixels: zeroed(width * height)? };
    canvas.pixels.fill(palette::PAPER.0);
    figure.panels().for_each(|panel| canvas.paint_cells(&figure, panel));
    figure.shapes.0.iter().for_each(|(shape, color)| canvas.paint(shape, *color));
    // Writing to memory can fail in no other way.
    canvas.encode().map_err(|_| Error::out_of_memory())
}

struct Canvas {
    width: usize,
    height: usize,
    /// Pixels here for each of the figure's.
    zoom: f64,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn paint_cells(&mut self, figure: &Figure<'_>, panel: i64) {
        let layout = &figure.layout;
        let samples = if layout.has_whole_pixels() { &[Xy(0.5, 0.5)] } else { &SAMPLES[..] };
        let corner = layout.corner(panel);
        // Half a pixel over, the line between two cells falls on one pixel and is crisp.
        let nudge = if layout.painted() < 1.0 { Xy(0.5, 0.5) } else { Xy::default() };
        let (mut last, pixel_size) = ((None, palette::PAPER), 1.0 / self.zoom);
        self.each_pixel(corner, corner + layout.panel, |pixel, _| {
            let mut sum = [0; 3];
            for &sample in samples {
                let cell = layout.cell_at(panel, pixel - corner + sample * pixel_size + nudge);
                if cell != last.0 {
                    last = (cell, cell.map_or(palette::PAPER, |at| figure.color(at)));
                }
                sum = std::array::from_fn(|channel| sum[channel] + u32::from(last.1.0[channel]));
            }
            Color(sum.map(|channel| (channel / samples.len() as u32) as u8))
        });
    }

    fn paint(&mut self, shape: &Shape, color: Color) {
        match *shape {
            Shape::Line { from, to, width } => {
                let Xy(right, down) = to - from;
                let parts = (right.abs().min(down.abs()) / PART).ceil().max(1.0);
                let stops = (0..=parts as u32).map(|n| from + (to - from) * (f64::from(n) / parts));
                stops.tuple_windows().for_each(|(a, b)| self.capsule(a, b, width / 2.0, color));
            }
            Shape::Disc { center, radius } => self.capsule(center, center, radius, color),
            Shape::Rect { corner, size } => self.each_pixel(corner, corner + size, |_, _| color),
            Shape::Polygon { ref corners, edge: (width, edge) } => {
                self.fill(corners, color);
                for (&from, &to) in corners.iter().circular_tuple_windows() {
                    self.paint(&Shape::Line { from, to, width }, edge);
                }
            }
            Shape::Text { center, size, ref text } => {
                for (from, to) in font::strokes(text, size) {
                    self.capsule(center + from, center + to, 0.048 * size, color);
                }
            }
        }
    }

    /// Paints the pixels whose centres are in a polygon, line by line.
    fn fill(&mut self, corners: &[Xy], color: Color) {
        let ((low, high), zoom) = (Xy::bounds(corners.iter().copied()), self.zoom);
        for line in (low.1 * zoom) as usize..self.height.min((high.1 * zoom).ceil() as usize) {
            let y = (line as f64 + 0.5) / zoom;
            let sides = corners.iter().circular_tuple_windows::<(_, _)>();
            let cuts = sides.filter(|(a, b)| (a.1 < y) != (b.1 < y)).map(|(a, b)| {
                let x = a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1);
                self.width.min((x * zoom).round() as usize)
            });
            for (left, right) in cuts.sorted().tuples() {
                self.pixels[line * self.width..][left..right].fill(color.0);
            }
        }
    }

    /// Paints all that is within `radius` of a segment, with a soft edge.
    fn capsule(&mut self, from: Xy, to: Xy, radius: f64, color: Color) {
        let ((low, high), zoom) = (Xy::bounds([from, to]), self.zoom);
        let pad = Xy(radius + 1.0, radius + 1.0);
        self.each_pixel(low - pad, high + pad, |pixel, old| {
            let depth = radius - (pixel + Xy(0.5, 0.5) * (1.0 / zoom)).distance_to(from, to);
            old.blend(color, (depth * zoom + 0.5).clamp(0.0, 1.0))
        });
    }

    /// Repaints the pixels of a box, given each one's corner and colour. Lengths are the figure's.
    fn each_pixel(&mut self, low: Xy, high: Xy, mut paint: impl FnMut(Xy, Color) -> Color) {
        let (low, high, pixel_size) = (low * self.zoom, high * self.zoom, 1.0 / self.zoom);
        let span = |low: f64, high: f64, side: usize| low as usize..side.min(high.ceil() as usize);
        for (y, x) in iproduct!(span(low.1, high.1, self.height), span(low.0, high.0, self.width)) {
            let pixel = &mut self.pixels[y * self.width + x];
            *pixel = paint(Xy(x as f64, y as f64) * pixel_size, Color(*pixel)).0;
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Most of a large picture is noise, on which a harder try gains little and takes long.
        if self.pixels.len() > 1 << 23 {
            encoder.set_compression(png::Compression::Fast);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
