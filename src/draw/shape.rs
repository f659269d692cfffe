//! The few shapes that SVG and PNG both draw. Lengths are in pixels.

use std::ops::{Add, Mul, Sub};

use super::palette::Color;

/// The width of a character, as a share of the size of its text.
pub(super) const CHAR_WIDTH: f64 = 0.62;

/// A position or a displacement: to the right, and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Xy(pub f64, pub f64);

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// With round ends.
    Line {
        from: Xy,
        to: Xy,
        width: f64,
    },
    Disc {
        center: Xy,
        radius: f64,
    },
    Rect {
        corner: Xy,
        size: Xy,
    },
    /// With a line of some width and colour along its sides.
    Polygon {
        corners: Vec<Xy>,
        edge: (f64, Color),
    },
    Text {
        center: Xy,
        size: f64,
        text: String,
    },
}

/// Shapes in the order of painting.
#[derive(Debug, Default)]
pub(super) struct Shapes(pub Vec<(Shape, Color)>);

impl Shapes {
    pub fn add(&mut self, shape: Shape, color: Color) {
        self.0.push((shape, color));
    }

    pub fn line(&mut self, from: Xy, to: Xy, width: f64, color: Color) {
        self.add(Shape::Line { from, to, width }, color);
    }

    /// The two strokes of an arrow's head. `back` leads from its tip to between their ends.
    pub fn chevron(&mut self, tip: Xy, back: Xy, width: f64, color: Color) {
        for side in [0.6, -0.6] {
            self.line(tip, tip + back + Xy(-back.1, back.0) * side, width, color);
        }
    }

    pub fn text(&mut self, center: Xy, size: f64, text: String, color: Color) {
        self.add(Shape::Text { center, size, text }, color);
    }
}

pub(super) fn text_width(len: usize, size: f64) -> f64 {
    len as f64 * CHAR_WIDTH * size
}

impl Xy {
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The displacement of length 1 in this direction; zero stays zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    /// The distance to the nearest point of a segment.
    pub fn distance_to(self, from: Self, to: Self) -> f64 {
        let (offset, along) = (self - from, to - from);
        let share = offset.dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
        (offset - along * share.clamp(0.0, 1.0)).length()
    }

    /// The least and the greatest corner of the box around some points.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let far = Self(f64::INFINITY, f64::INFINITY);
        points.into_iter().fold((far, far * -1.0), |(low, high), Self(x, y)| {
            (Self(low.0.min(x), low.1.min(y)), Self(high.0.max(x), high.1.max(y)))
        })
    }

    pub fn scaled(self, by: Self) -> Self {
        Self(self.0 * by.0, self.1 * by.1)
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        self.scaled(Self(times, times))
    }
}
