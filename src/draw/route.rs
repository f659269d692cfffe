//! A route as lines and arrows, and the seams that it may cross.

use itertools::Itertools;

use super::layout::Layout;
use super::palette::{self, Color};
use super::scene::Scene;
use super::seams::Seams;
use super::shape::{Shapes, Xy};
use crate::point::Point;

/// How far a move across a seam runs on past the edge of the board.
const STUB: f64 = 13.0;
const DASH: f64 = 9.0;

pub(super) fn token_radius(layout: &Layout) -> f64 {
    (0.3 * layout.cell() + 3.0).min(0.36 * layout.cell() + 1.5)
}

pub(super) fn draw(scene: &Scene<'_>, layout: &Layout, shapes: &mut Shapes) {
    let seams = Seams::of(scene);
    let mut pen = Pen { layout, shapes, width: (layout.cell() / 16.0).max(2.0) };
    if let Some(seams) = &seams {
        pen.draw_seams(seams);
    }
    let Some(mut last) = scene.route.first().map(|&start| layout.center(start)) else { return };
    for (index, (&from, &to)) in scene.route.iter().tuple_windows().enumerate() {
        let next = layout.center(to);
        if let Some(seams) = &seams
            && let Some(by) = seams.crossing(from.flat(), to.flat())
        {
            pen.draw_crossing(seams, from.flat(), by, index + 1);
        } else if (next - last).length() < 1.0 {
            continue;
        } else {
            pen.stroke(last, next, from.layer != to.layer, palette::ROUTE);
            pen.arrive(last, next);
        }
        last = next;
    }
}

struct Pen<'a> {
    layout: &'a Layout,
    shapes: &'a mut Shapes,
    width: f64,
}

impl Pen<'_> {
    fn stroke(&mut self, from: Xy, to: Xy, is_dashed: bool, color: Color) {
        if !is_dashed || !self.layout.is_roomy() {
            return self.shapes.line(from, to, self.width, color);
        }
        let dashes = ((to - from).length() / DASH).ceil();
        let at = |dash: f64| from + (to - from) * (dash / dashes);
        for dash in (0..dashes as u32).map(f64::from) {
            self.shapes.line(at(dash + 0.3), at(dash + 0.7), self.width, color);
        }
    }

    /// The head of an arrow, just outside the token at its end.
    fn arrive(&mut self, from: Xy, to: Xy) {
        if self.layout.is_roomy() {
            let (back, radius) = ((from - to).unit(), token_radius(self.layout));
            let room = (from - to).length() - 2.0 * radius;
            let length = (self.layout.cell() / 6.0).min(room / 2.0).max(0.0);
            let tip = to + back * (radius + self.width);
            self.shapes.chevron(tip, back * length, self.width, palette::ROUTE);
        }
    }

    /// A move that leaves by one edge and comes back by another. It is dashed, and its number
    /// stands at both edges.
    fn draw_crossing(&mut self, seams: &Seams<'_>, from: Point, by: Point, number: usize) {
        let size = Xy(seams.size.col as f64, seams.size.row as f64);
        let start = Xy(from.col as f64 + 0.5, from.row as f64 + 0.5);
        let step = Xy(by.col as f64, by.row as f64);
        let cuts = laps(start.0, step.0, size.0).chain(laps(start.1, step.1, size.1));
        let cuts = cuts.chain([0.0, 1.0]).sorted_by(f64::total_cmp).dedup_by(|a, b| b - a < 1e-9);
        let (corner, scale, view) = (self.layout.corner(0), self.layout.scale, self.layout.view);
        let origin = Xy(view.corner.col as f64, view.corner.row as f64);
        for (begin, end) in cuts.tuple_windows() {
            let middle = start + step * ((begin + end) / 2.0);
            let lap = Xy((middle.0 / size.0).floor(), (middle.1 / size.1).floor());
            let is_mirrored = seams.is_mirrored() && lap.0 % 2.0 != 0.0;
            let [a, b] = [begin, end].map(|share| {
                let Xy(x, y) = start + step * share - lap.scaled(size);
                corner + (Xy(x, if is_mirrored { size.1 - y } else { y }) - origin).scaled(scale)
            });
            let stub = (b - a).unit() * STUB;
            let (enters, leaves) = (begin > 0.0, end < 1.0 - 1e-9);
            let (tail, head) =
                (if enters { a - stub } else { a }, if leaves { b + stub } else { b });
            self.stroke(tail, head, true, palette::ROUTE);
            if leaves {
                self.shapes.chevron(head, stub * -0.5, self.width, palette::ROUTE);
            } else {
                self.arrive(tail, head);
            }
            let numbered = [(enters, tail - stub * 0.7), (leaves, head + stub * 0.7)];
            for (_, center) in numbered.into_iter().filter(|&(is_at_edge, _)| is_at_edge) {
                self.shapes.text(center, 12.0, number.to_string(), palette::ROUTE);
            }
        }
    }

    /// Edges that are glued have one colour, and arrows that meet head to head when they are.
    fn draw_seams(&mut self, seams: &Seams<'_>) {
        let (corner, panel) = (self.layout.corner(0) - Xy(3.0, 3.0), self.layout.panel);
        let (right, down) = (Xy(panel.0 + 6.0, 0.0), Xy(0.0, panel.1 + 6.0));
        let mut edge = |from: Xy, by: Xy, color, heads: u8| {
            self.shapes.line(from, from + by, 3.0, color);
            for head in 0..heads {
                let tip = from + by * 0.5 + by.unit() * (4.0 + 7.0 * f64::from(head));
                self.shapes.chevron(tip, by.unit() * -9.0, 2.5, color);
            }
        };
        let size = self.layout.view.size;
        if size.col == seams.size.col {
            edge(corner + down, down * -1.0, palette::SEAM, 1);
            match seams.is_mirrored() {
                true => edge(corner + right, down, palette::SEAM, 1),
                false => edge(corner + right + down, down * -1.0, palette::SEAM, 1),
            }
        }
        if size.row == seams.size.row && seams.joins_top_to_bottom() {
            edge(corner, right, palette::MARK, 2);
            edge(corner + down, right, palette::MARK, 2);
        }
    }
}

/// The shares of a step at which it passes a multiple of `side`.
fn laps(start: f64, step: f64, side: f64) -> impl Iterator<Item = f64> {
    let [first, last] = [start, start + step].map(|at| (at / side).floor() as i64);
    (first.min(last) + 1..=first.max(last)).map(move |lap| (lap as f64 * side - start) / step)
}
