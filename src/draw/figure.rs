//! A scene as shapes: all that SVG and PNG draw, but for the cells themselves.

use super::layout::{LABEL, Layout, MARGIN};
use super::palette::{self, Color};
use super::scene::{Axis, Scene};
use super::shape::{CHAR_WIDTH, Shape, Shapes, Xy, text_width};
use super::view::{View, round_stride};
use super::{legend, route};
use crate::error::Result;
use crate::point::Point3;

/// On small cells, more marks than this would hide the board if each were drawn legibly.
const MANY_MARKS: usize = 64;

pub(super) struct Figure<'a> {
    scene: &'a Scene<'a>,
    pub layout: Layout,
    pub shapes: Shapes,
    pub size: Xy,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &'a Scene<'a>, view: View) -> Result<Self> {
        let layout = Layout::new(scene, view)?;
        let mut figure = Self { scene, layout, shapes: Shapes::default(), size: layout.size() };
        (0..view.size.layer).for_each(|panel| figure.draw_labels(panel));
        figure.draw_numbers();
        route::draw(scene, &layout, &mut figure.shapes);
        figure.draw_tokens();
        let corner = Xy(layout.corner(0).0, figure.size.1 + 6.0);
        let legend =
            corner + legend::draw(scene, corner, layout.size().0 - corner.0, &mut figure.shapes);
        figure.size = Xy((figure.size.0.max(legend.0) + MARGIN).ceil(), (legend.1 + MARGIN).ceil());
        Ok(figure)
    }

    pub fn color(&self, at: Point3) -> Color {
        self.scene.color(at, self.layout.painted() < 1.0)
    }

    fn draw_labels(&mut self, panel: i64) {
        let (Self { scene, layout, .. }, view) = (&*self, self.layout.view);
        let (corner, mut labels) = (layout.corner(panel), Vec::new());
        let above = corner.1 - layout.rim - LABEL / 2.0;
        let half_width = |name: &str| text_width(name.chars().count(), LABEL) / 2.0;
        if scene.outline.is_layered {
            let name = scene.label(Axis::Layer, view.corner.layer + panel);
            labels.push((Xy(corner.0 + half_width(&name), above - 1.6 * LABEL), name));
        }
        let room = text_width(view.label_len(scene, Axis::Col) + 1, LABEL);
        let sparse = if layout.is_roomy() { 0.0 } else { 4.0 * LABEL };
        for (col, name) in view.ticks(scene, Axis::Col, room.max(sparse) / layout.scale.0) {
            labels.push((Xy(layout.center(view.corner + (panel, 0, col)).0, above), name));
        }
        for (row, name) in view.ticks(scene, Axis::Row, LABEL.max(sparse) / layout.scale.1) {
            // An axial board leans, and its labels lean with it.
            let first = layout.center(view.corner + (panel, row, 0));
            let leans = view.max_indent() > 1;
            let edge = if leans { first.0 - layout.scale.0 / 2.0 } else { corner.0 };
            labels.push((Xy(edge - layout.rim - half_width(&name), first.1), name));
        }
        for (center, name) in labels {
            self.shapes.text(center, LABEL, name, palette::FAINT_INK);
        }
    }

    /// Writes each cell's distance or region in it, if they fit.
    fn draw_numbers(&mut self) {
        let Some(max) = self.scene.max_number().filter(|_| self.layout.is_roomy()) else { return };
        let size = fitting(max.to_string().len(), self.layout.cell());
        for at in self.layout.view.cells().filter(|_| size >= 7.0) {
            if let Some(number) = self.scene.number(at) {
                let ink = self.color(at).ink();
                self.shapes.text(self.layout.center(at), size, number.to_string(), ink);
            }
        }
    }

    fn draw_tokens(&mut self) {
        let Self { scene, layout, shapes, .. } = self;
        // On small cells, only about ten moves bear their numbers.
        let stride = if layout.is_roomy() { 1 } else { round_stride(scene.moves() as f64 / 12.0) };
        let is_crowded = !layout.is_roomy() && scene.tokens.len() > MANY_MARKS;
        for (index, (at, token)) in scene.all_tokens(stride as usize).enumerate() {
            let (center, text, color) = (layout.center(at), token.text(), token.color());
            if is_crowded && index < scene.tokens.len() {
                shapes.add(Shape::Disc { center, radius: (layout.cell() / 2.0).max(1.0) }, color);
                continue;
            }
            let len = text.chars().count();
            let radius = match layout.is_roomy() {
                true => route::token_radius(layout),
                false => (text_width(len, 11.0) / 2.0 + 3.0).max(10.0),
            };
            shapes.add(Shape::Disc { center, radius: radius + 1.2 }, palette::PAPER);
            shapes.add(Shape::Disc { center, radius }, color);
            shapes.text(center, fitting(len, 2.0 * radius), text, color.ink());
        }
    }
}

/// The size of text at which so many characters sit well within a width.
fn fitting(len: usize, width: f64) -> f64 {
    (0.84 * width / (CHAR_WIDTH * len as f64)).min(0.3 * width + 5.0)
}
