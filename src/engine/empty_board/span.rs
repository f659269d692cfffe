//! The lattice that some leaps span: all their sums, with whole coefficients of either sign.

use super::Vector;

/// A lattice in Hermite normal form: it is spanned by `slanted` and `(0, level)`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    slanted: Vector,
    level: i128,
}

impl Span {
    pub fn of(leaps: impl IntoIterator<Item = Vector>) -> Self {
        let mut span = Self::default();
        for mut leap in leaps {
            // Euclid's algorithm, first on the rows and then on what is left in the columns.
            while leap.row != 0 {
                (span.slanted, leap) =
                    (leap, span.slanted.plus(-(span.slanted.row / leap.row), leap));
            }
            while leap.col != 0 {
                (span.level, leap.col) = (leap.col.abs(), span.level % leap.col);
            }
            if span.level != 0 {
                span.slanted.col %= span.level;
            }
        }
        span
    }

    /// Whether every offset in the plane is a member.
    pub fn is_everything(&self) -> bool {
        self.slanted.row.abs() == 1 && self.level == 1
    }

    /// The same value for any two offsets that differ by a member of the lattice; zero for those.
    #[inline]
    pub fn residue(&self, mut offset: Vector) -> Vector {
        if self.slanted.row != 0 {
            offset = offset.plus(-offset.row.div_euclid(self.slanted.row), self.slanted);
        }
        if self.level != 0 {
            offset.col = offset.col.rem_euclid(self.level);
        }
        offset
    }
}
