//! A figure as an SVG document.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::figure::Figure;
use super::palette::{self, Color};
use super::scene::Scene;
use super::shape::{Shape, Xy};
use super::view::View;
use crate::error::Result;

/// Viewers grow slow beyond this.
const MAX_CELLS: u64 = 1 << 16;

pub(super) fn draw(scene: &Scene<'_>) -> Result<String> {
    let view = View::of(scene);
    if view.count() > MAX_CELLS {
        return Err(view.too_large("SVG, whose limit is 65536 cells; draw a PNG"));
    }
    Ok(Document(Figure::new(scene, view)?).to_string())
}

struct Document<'a>(Figure<'a>);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Figure { layout, shapes, size: Xy(width, height), .. } = &self.0;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" text-anchor=\"middle\" stroke-linecap=\"round\" \
             font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\">"
        )?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, palette::PAPER)?;

        // One path a colour keeps the file small.
        let polygon = layout.polygon();
        let sides = polygon.iter().tuple_windows().map(|(&from, &to)| to - from).join(" ");
        let mut cells = BTreeMap::<Color, Vec<Xy>>::new();
        for at in layout.view.cells().filter(|_| !self.0.panels().is_empty()) {
            cells.entry(self.0.color(at)).or_default().push(layout.center(at) + polygon[0]);
        }
        for (color, corners) in cells {
            let path = corners.iter().format_with("", |at, f| f(&format_args!("M{at}l{sides}z")));
            writeln!(f, r#"<path fill="{color}" d="{path}"/>"#)?;
        }
        shapes.0.iter().try_for_each(|(shape, color)| element(f, shape, *color))?;
        writeln!(f, "</svg>")
    }
}

fn element(f: &mut fmt::Formatter<'_>, shape: &Shape, color: Color) -> fmt::Result {
    match *shape {
        Shape::Line { from, to, width } => {
            writeln!(
                f,
                r#"<path stroke="{color}" stroke-width="{}" d="M{from}L{to}"/>"#,
                short(width)
            )
        }
        Shape::Disc { center, radius } => {
            let [x, y, radius] = [center.0, center.1, radius].map(short);
            writeln!(f, r#"<circle fill="{color}" cx="{x}" cy="{y}" r="{radius}"/>"#)
        }
        Shape::Rect { corner, size } => {
            let [width, height] = [size.0, size.1].map(short);
            writeln!(f, r#"<path fill="{color}" d="M{corner}h{width}v{height}h-{width}z"/>"#)
        }
        Shape::Polygon { ref corners, edge: (width, edge) } => {
            let (corners, width) = (corners.iter().format(" "), short(width));
            let stroke =
                format!(r#"stroke="{edge}" stroke-width="{width}" stroke-linejoin="round""#);
            writeln!(f, r#"<path fill="{color}" {stroke} d="M{corners}z"/>"#)
        }
        Shape::Text { center, size, ref text } => {
            // Viewers disagree on `dominant-baseline`, so the baseline is placed here.
            let [x, y, size] = [center.0, center.1 + 0.36 * size, size].map(short);
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            writeln!(f, r#"<text fill="{color}" x="{x}" y="{y}" font-size="{size}">{text}</text>"#)
        }
    }
}

fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

impl Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", short(self.0), short(self.1))
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}", self.0.iter().format(""))
    }
}
