//! The rotations and reflections of a board.

use crate::board::Geometry;
use crate::point::Point3;

/// A new order of the three axes, and a sign for each.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    axes: [usize; 3],
    signs: [i64; 3],
    is_hex: bool,
}

impl Symmetry {
    /// The 8 symmetries of a square, the 12 of a hexagon or the 48 of a cube.
    pub fn all(geometry: Geometry) -> Vec<Self> {
        let mut all = Vec::new();
        for axes in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            for flips in 0..8 {
                let signs = [0, 1, 2].map(|axis| 1 - 2 * (flips >> axis & 1));
                let fits = match geometry {
                    Geometry::Square => axes[0] == 0 && signs[0] == 1,
                    Geometry::Hex => signs == [signs[0]; 3],
                    Geometry::Cubic => true,
                };
                if fits {
                    all.push(Self { axes, signs, is_hex: geometry == Geometry::Hex });
                }
            }
        }
        all
    }

    pub fn apply(self, Point3 { layer, row, col }: Point3) -> Point3 {
        // A hexagon's symmetries permute r, q and the third axis, s = -r - q.
        let old = [if self.is_hex { -row - col } else { layer }, row, col];
        let [layer, row, col] = [0, 1, 2].map(|axis| self.signs[axis] * old[self.axes[axis]]);
        Point3::new(if self.is_hex { 0 } else { layer }, row, col)
    }
}

/// The rotations and reflections of an offset, in ascending order.
pub(super) fn images(geometry: Geometry, by: Point3) -> Vec<Point3> {
    let mut images: Vec<_> = Symmetry::all(geometry).iter().map(|it| it.apply(by)).collect();
    images.sort_unstable();
    images.dedup();
    images
}

/// Those [`images`] of an offset that point most nearly the way of `heading`.
pub(super) fn nearest_images(geometry: Geometry, by: Point3, heading: Point3) -> Vec<Point3> {
    // They are all of one length, so the nearest add most to the heading. The squares are exact.
    let gain = |&image: &Point3| geometry.square(heading + image);
    let mut images = images(geometry, by);
    let most = images.iter().map(gain).fold(0.0, f64::max);
    images.retain(|image| gain(image) == most);
    images
}
