//! Coordinates, and the ways to write them.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use num_traits::PrimInt;

use crate::error::{Error, ErrorKind, Result};

/// A cell of a flat board, or the offset between two. Row 0 is on top.
///
/// Points sort by row, then column. Their arithmetic saturates, so it never panics or wraps.
///
/// ```
/// use gridleap::{IntoCell, Point};
///
/// let mut at = Point::new(2, 0);
/// at += (-2, 1);
/// assert_eq!((at, at.to_string().as_str()), (Point::from([0, 1]), "0,1"));
///
/// // `From` and `Into` serve the integers that always fit. A `usize` may not.
/// assert_eq!(at.to_tuple::<usize>(), Some((0, 1)));
/// assert_eq!((0usize, 1usize).into_cell(), Ok(at));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Grows downward.
    pub row: i64,
    /// Grows to the right.
    pub col: i64,
}

/// A cell of a three-dimensional board, or the offset between two.
///
/// Like [`Point`], it sorts by its fields in order, and its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point3 {
    /// Grows with depth.
    pub layer: i64,
    /// Grows downward.
    pub row: i64,
    /// Grows to the right.
    pub col: i64,
}

/// A way to write a cell or an offset of type `C`: the value itself, a reference to it, or for
/// [`Point`] and [`Point3`] a tuple or an array of any integers.
pub trait IntoCell<C> {
    /// The cell.
    ///
    /// # Errors
    /// [`ErrorKind::OffBoard`] if a coordinate does not fit the cell.
    fn into_cell(self) -> Result<C>;
}

impl<C> IntoCell<C> for C {
    #[inline]
    fn into_cell(self) -> Result<C> {
        Ok(self)
    }
}

impl<C: Copy> IntoCell<C> for &C {
    #[inline]
    fn into_cell(self) -> Result<C> {
        Ok(*self)
    }
}

#[inline]
fn coordinate(value: impl PrimInt + fmt::Display) -> Result<i64> {
    value.to_i64().ok_or_else(|| {
        let message = format!("coordinate {value} is off every board: it does not fit in 64 bits");
        Error::new(ErrorKind::OffBoard, message)
    })
}

/// Everything that the two kinds of point do axis by axis.
macro_rules! axis_by_axis {
    ($point:ident { $($axis:ident: $int:ident),+ }, $axes:literal, $tuple:ty, $display:literal) => {
        impl $point {
            /// The point with these coordinates.
            #[inline]
            pub const fn new($($axis: i64),+) -> Self {
                Self { $($axis),+ }
            }

            /// The coordinates as another type of integer; `None` if one does not fit it.
            #[inline]
            pub fn to_tuple<T: TryFrom<i64>>(self) -> Option<$tuple> {
                Some(($(self.$axis.try_into().ok()?),+))
            }

            /// The sum of the distances along each axis: a wazir's moves on an empty board of
            /// squares or cubes. It saturates at `u64::MAX`.
            #[inline]
            pub fn manhattan(self, other: impl Into<Self>) -> u64 {
                let other = other.into();
                0u64 $(.saturating_add(self.$axis.abs_diff(other.$axis)))+
            }

            /// The longest of the distances along each axis: a king's moves on an empty board of
            /// squares or cubes.
            #[inline]
            pub fn chebyshev(self, other: impl Into<Self>) -> u64 {
                let other = other.into();
                0u64 $(.max(self.$axis.abs_diff(other.$axis)))+
            }

            /// The longest of the coordinates, signs aside.
            #[inline]
            pub(crate) fn reach(self) -> u64 {
                self.chebyshev(Self::default())
            }
        }

        impl<$($int: Into<i64>),+> From<($($int),+)> for $point {
            #[inline]
            fn from(($($axis),+): ($($int),+)) -> Self {
                Self { $($axis: $axis.into()),+ }
            }
        }

        impl<$($int: From<i64>),+> From<$point> for ($($int),+) {
            fn from(point: $point) -> Self {
                ($(point.$axis.into()),+)
            }
        }

        impl<$($int: PrimInt + fmt::Display),+> IntoCell<$point> for ($($int),+) {
            #[inline]
            fn into_cell(self) -> Result<$point> {
                let ($($axis),+) = self;
                Ok($point { $($axis: coordinate($axis)?),+ })
            }
        }

        impl<$($int: PrimInt + fmt::Display),+> IntoCell<$point> for &($($int),+) {
            #[inline]
            fn into_cell(self) -> Result<$point> {
                (*self).into_cell()
            }
        }

        impl<T: PrimInt + fmt::Display> IntoCell<$point> for [T; $axes] {
            #[inline]
            fn into_cell(self) -> Result<$point> {
                let [$($axis),+] = self;
                ($($axis),+).into_cell()
            }
        }

        impl<T: PrimInt + fmt::Display> IntoCell<$point> for &[T; $axes] {
            #[inline]
            fn into_cell(self) -> Result<$point> {
                (*self).into_cell()
            }
        }

        impl<T: Into<i64>> From<[T; $axes]> for $point {
            #[inline]
            fn from([$($axis),+]: [T; $axes]) -> Self {
                ($($axis),+).into()
            }
        }

        impl<T: From<i64>> From<$point> for [T; $axes] {
            #[inline]
            fn from(point: $point) -> Self {
                [$(point.$axis.into()),+]
            }
        }

        impl<By: Into<$point>> Add<By> for $point {
            type Output = Self;

            #[inline]
            fn add(self, by: By) -> Self {
                let by = by.into();
                Self { $($axis: self.$axis.checked_add(by.$axis).unwrap_or_else(|| limit(by.$axis > 0))),+ }
            }
        }

        impl<By: Into<$point>> Sub<By> for $point {
            type Output = Self;

            #[inline]
            fn sub(self, by: By) -> Self {
                let by = by.into();
                Self { $($axis: self.$axis.checked_sub(by.$axis).unwrap_or_else(|| limit(by.$axis < 0))),+ }
            }
        }

        impl<By: Into<$point>> AddAssign<By> for $point {
            #[inline]
            fn add_assign(&mut self, by: By) {
                *self = *self + by;
            }
        }

        impl<By: Into<$point>> SubAssign<By> for $point {
            #[inline]
            fn sub_assign(&mut self, by: By) {
                *self = *self - by;
            }
        }

        impl Mul<i64> for $point {
            type Output = Self;

            #[inline]
            fn mul(self, times: i64) -> Self {
                Self { $($axis: self.$axis.saturating_mul(times)),+ }
            }
        }

        impl Neg for $point {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: self.$axis.saturating_neg()),+ }
            }
        }

        impl fmt::Display for $point {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, $display, $(self.$axis),+)
            }
        }
    };
}

axis_by_axis!(Point { row: R, col: C }, 2, (T, T), "{},{}");
axis_by_axis!(Point3 { layer: L, row: R, col: C }, 3, (T, T, T), "{},{},{}");

impl Point {
    /// This offset a quarter turn clockwise, on squares: up becomes right.
    #[inline]
    #[must_use]
    pub const fn turned_right(self) -> Self {
        Self::new(self.col, self.row.saturating_neg())
    }

    /// This offset a quarter turn anticlockwise, on squares: up becomes left.
    #[inline]
    #[must_use]
    pub const fn turned_left(self) -> Self {
        Self::new(self.col.saturating_neg(), self.row)
    }

    /// The sum, unless it leaves the range of `i64`.
    #[inline]
    pub(crate) fn checked_add(self, by: Self) -> Option<Self> {
        Some(Self::new(self.row.checked_add(by.row)?, self.col.checked_add(by.col)?))
    }

    /// The same row and column, in layer 0.
    #[inline]
    pub(crate) const fn lifted(self) -> Point3 {
        Point3::new(0, self.row, self.col)
    }
}

/// A cell of layer 0 is a cell of a flat board, so the ends of a flat file can be used as they are.
impl IntoCell<Point> for &Point3 {
    fn into_cell(self) -> Result<Point> {
        let off_board = || Error::off_board(self, "one layer");
        (self.layer == 0).then(|| self.flat()).ok_or_else(off_board)
    }
}

impl Point3 {
    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        self.layer * other.layer + self.row * other.row + self.col * other.col
    }

    /// The row and the column, without the layer.
    #[inline]
    pub const fn flat(self) -> Point {
        Point::new(self.row, self.col)
    }
}

/// Where a sum saturates. A branch to this takes less time than `saturating_add`, which has none.
#[cold]
#[inline]
fn limit(is_upper: bool) -> i64 {
    if is_upper { i64::MAX } else { i64::MIN }
}
