//! A scene as shapes: all that SVG and PNG draw, but for the cells of a regular board.

use std::ops::Range;

use super::layout::{LABEL, Layout, MARGIN};
use super::paint::{Paint, numeral};
use super::palette::{self, Color};
use super::polygons::Polygons;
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
    paint: Paint<'a>,
    pub layout: Layout<'a>,
    pub shapes: Shapes,
    pub size: Xy,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &'a Scene<'a>, view: View) -> Result<Self> {
        let layout = Layout::new(scene, view)?;
        let (paint, shapes) = (Paint::new(scene, view), Shapes::default());
        let mut figure = Self { scene, paint, layout, shapes, size: layout.size() };
        match scene.polygons {
            Some(polygons) => figure.draw_polygons(polygons),
            None => (0..view.size.layer).for_each(|panel| figure.draw_labels(panel)),
        }
        figure.draw_numbers();
        route::draw(scene, &layout, &mut figure.shapes);
        figure.draw_tokens();
        let corner = Xy(layout.corner(0).0, figure.size.1 + 6.0);
        let legend = corner
            + legend::draw(&figure.paint, corner, layout.size().0 - corner.0, &mut figure.shapes);
        figure.size = Xy((figure.size.0.max(legend.0) + MARGIN).ceil(), (legend.1 + MARGIN).ceil());
        Ok(figure)
    }

    /// The panels whose cells are not among the shapes.
    pub fn panels(&self) -> Range<i64> {
        0..if self.scene.polygons.is_some() { 0 } else { self.layout.view.size.layer }
    }

    pub fn color(&self, at: Point3) -> Color {
        let Self { scene, layout, .. } = self;
        let color = self.paint.color(at, layout.painted() < 1.0 && scene.polygons.is_none());
        // A thin line would be lost among dark specks.
        let fades = color == palette::OBSTACLE
            && !layout.is_roomy()
            && scene.moves() > 0
            && !scene.has_numbers()
            && scene.terrain.is_none();
        if fades { color.blend(palette::PAPER, 0.55) } else { color }
    }

    /// Every cell in dark with a broad edge, which stays in sight only where no cell is, then in its colour.
    fn draw_polygons(&mut self, polygons: &Polygons) {
        let layout = self.layout;
        let polygon = |at, edge| {
            let corners = polygons.of(at).corners.iter();
            let corners = corners.map(|corner| layout.corner(0) + corner.scaled(layout.scale));
            Shape::Polygon { corners: corners.collect(), edge }
        };
        let rim = ((layout.cell() / 6.0).max(2.0), palette::OBSTACLE);
        layout.view.cells().for_each(|at| self.shapes.add(polygon(at, rim), rim.1));
        for at in layout.view.cells() {
            let color = self.color(at);
            let edge = if layout.painted() < 1.0 { palette::GROUT } else { color };
            self.shapes.add(polygon(at, (1.0, edge)), color);
        }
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

    /// Writes each cell's distance, cost or region in it, or lacking those its terrain, if they fit.
    fn draw_numbers(&mut self) {
        let scene = self.scene;
        if !self.layout.is_roomy() {
            return;
        }
        let number = |at| if scene.has_numbers() { scene.number(at) } else { scene.terrain_at(at) };
        let size = fitting(self.paint.widest(number), self.layout.cell());
        for at in self.layout.view.cells().filter(|_| size >= 7.0) {
            if let Some(number) = number(at) {
                let ink = self.color(at).ink();
                self.shapes.text(self.layout.center(at), size, numeral(number), ink);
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
