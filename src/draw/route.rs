//! A route as lines and arrows, and the seams that it may cross.

use itertools::Itertools;

use super::layout::Layout;
use super::palette::{self, Color};
use super::scene::Scene;
use super::seams::Seams;
use super::shape::{Shapes, Xy};
use super::view::View;
use crate::point::Point3;

/// How far a move across a seam runs on past the edge of the board.
const STUB: f64 = 13.0;
const DASH: f64 = 9.0;

pub(super) fn token_radius(layout: &Layout<'_>) -> f64 {
    (0.3 * layout.cell() + 3.0).min(0.36 * layout.cell() + 1.5)
}

pub(super) fn draw(scene: &Scene<'_>, layout: &Layout<'_>, shapes: &mut Shapes) {
    let seams = Seams::of(scene);
    let mut pen = Pen { layout, shapes, width: (layout.cell() / 16.0).max(2.0) };
    if let Some(seams) = &seams {
        pen.draw_seams(seams);
    }
    let Some(mut last) = scene.route.first().map(|&start| layout.center(start)) else { return };
    for (index, (&from, &to)) in scene.route.iter().tuple_windows().enumerate() {
        let next = layout.center(to);
        if let Some(seams) = &seams
            && let Some(beyond) = seams.crossing(from, to)
        {
            pen.draw_crossing(seams, from, beyond, index + 1);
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
    layout: &'a Layout<'a>,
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
    fn draw_crossing(&mut self, seams: &Seams<'_>, from: Point3, beyond: Point3, number: usize) {
        let size = Xy(seams.size.col as f64, seams.size.row as f64);
        let start = self.layout.on_board(from);
        let step = self.layout.on_board(beyond) - start;
        let cuts = laps(start.0, step.0, size.0).chain(laps(start.1, step.1, size.1));
        let cuts = cuts.chain([0.0, 1.0]).sorted_by(f64::total_cmp).dedup_by(|a, b| b - a < 1e-9);
        for (begin, end) in cuts.tuple_windows() {
            let middle = start + step * ((begin + end) / 2.0);
            let lap = Xy((middle.0 / size.0).floor(), (middle.1 / size.1).floor());
            let is_mirrored = seams.is_mirrored() && lap.0 % 2.0 != 0.0;
            let [first, last] = [begin, end].map(|share| {
                let Xy(x, y) = start + step * share - lap.scaled(size);
                Xy(x, if is_mirrored { size.1 - y } else { y })
            });
            let [a, b] = [first, last].map(|point| self.layout.in_panel(point));
            let forward = (b - a).unit();
            let stub = forward * (STUB + self.layout.bulge);
            let (enters, leaves) = (begin > 0.0, end < 1.0 - 1e-9);
            let (tail, head) =
                (if enters { a - stub } else { a }, if leaves { b + stub } else { b });
            self.stroke(tail, head, true, palette::ROUTE);
            if leaves {
                self.shapes.chevron(head, forward * (-0.5 * STUB), self.width, palette::ROUTE);
            } else {
                self.arrive(tail, head);
            }
            for (_, edge, end) in
                [(enters, first, tail), (leaves, last, head)].into_iter().filter(|it| it.0)
            {
                self.shapes.text(
                    self.outside(size, edge, end),
                    12.0,
                    number.to_string(),
                    palette::ROUTE,
                );
            }
        }
    }

    /// A place clear of a board of some `size`, for the number of a stub that runs to `end` from a
    /// point on its `edge`.
    fn outside(&self, size: Xy, edge: Xy, end: Xy) -> Xy {
        let (pixel, room) = (self.layout.in_panel(edge), STUB + 11.0 + self.layout.bulge);
        let clear = |edge: f64, side: f64, pixel: f64, end: f64| match edge {
            _ if edge < 1e-4 => pixel - room,
            _ if edge > side - 1e-4 => pixel + room,
            _ => end,
        };
        Xy(clear(edge.0, size.0, pixel.0, end.0), clear(edge.1, size.1, pixel.1, end.1))
    }

    /// Edges that are glued have one colour, and arrows that meet head to head when they are.
    fn draw_seams(&mut self, seams: &Seams<'_>) {
        let (layout, View { corner: first, size, .. }) = (self.layout, self.layout.view);
        let gap = 3.0 + layout.bulge;
        let gap = Xy(gap / layout.scale.0, gap / layout.scale.1);
        let low = Xy(first.col as f64, first.row as f64) - gap;
        let span = Xy(size.col as f64, size.row as f64) + gap * 2.0;
        let corner = layout.in_panel(low);
        let [right, down] =
            [Xy(span.0, 0.0), Xy(0.0, span.1)].map(|by| layout.in_panel(low + by) - corner);
        let mut edge = |from: Xy, by: Xy, color, heads: u8| {
            self.shapes.line(from, from + by, 3.0, color);
            for head in 0..heads {
                let tip = from + by * 0.5 + by.unit() * (4.0 + 7.0 * f64::from(head));
                self.shapes.chevron(tip, by.unit() * -9.0, 2.5, color);
            }
        };
        if size.col == seams.size.col {
            edge(corner + down, down * -1.0, palette::SEAM, 1);
            match seams.is_mirrored() {
                true => edge(corner + right, down, palette::SEAM, 1),
                false => edge(corner + right + down, down * -1.0, palette::SEAM, 1),
            }
        }
        if size.row == seams.size.row && seams.joins_top_to_bottom() {
            edge(corner, right, palette::ORANGE, 2);
            edge(corner + down, right, palette::ORANGE, 2);
        }
    }
}

/// The shares of a step at which it passes a multiple of `side`.
fn laps(start: f64, step: f64, side: f64) -> impl Iterator<Item = f64> {
    let [first, last] = [start, start + step].map(|at| (at / side).floor() as i64);
    (first.min(last) + 1..=first.max(last)).map(move |lap| (lap as f64 * side - start) / step)
}
