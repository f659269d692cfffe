//! The numbers that costs are counted in.

use std::fmt::Debug;

/// A type that costs can have: a primitive integer or float, or a pair of such types, which adds
/// part by part and compares by its first part, then its second. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    note = "return a primitive integer or float, or a pair of them; in generic code the bound is `gridleap::cost::Amount`"
)]
pub trait Amount: Arithmetic {}

#[diagnostic::do_not_recommend]
impl<T: Arithmetic> Amount for T {}

/// Public but not exported, which seals [`Amount`].
#[doc(hidden)]
pub trait Arithmetic: Copy + PartialOrd + Debug {
    /// Whether `key` keeps the order and the value of every amount from zero up.
    const IS_KEYED: bool = false;

    /// Up to this, every whole number is an amount; 0 for a type that is no plain number.
    const EXACT: u32 = 0;

    fn nothing() -> Self;

    /// False for a negative number and for NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::nothing()
    }

    fn is_wall(self) -> bool;

    /// The sum of two valid amounts; `None` if it overflows.
    fn plus(self, other: Self) -> Option<Self>;

    /// Whether it is a whole number, and small enough for sums up to it to be exact.
    fn is_whole(self) -> bool {
        true
    }

    fn key(self) -> u64 {
        0
    }

    fn from_key(_: u64) -> Self {
        Self::nothing()
    }

    /// The amount if it is whole and fits, and else `u32::MAX`.
    fn to_small(self) -> u32 {
        u32::MAX
    }

    /// The nearest float; NaN for a pair.
    fn to_float(self) -> f64 {
        f64::NAN
    }

    /// An amount from a float that is zero or more, and whole unless amounts are floats too.
    fn from_float(_: f64) -> Self {
        Self::nothing()
    }
}

macro_rules! number {
    ($($type:ty),+ => $own:tt) => { $(number!(@one $type, $own);)+ };
    (@one $type:ty, { $($own:tt)* }) => {
        #[allow(clippy::unnecessary_cast, reason = "one text serves every width")]
        impl Arithmetic for $type {
            const IS_KEYED: bool = size_of::<Self>() <= 8;

            #[inline]
            fn nothing() -> Self {
                Self::default()
            }

            #[inline]
            fn to_float(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_float(float: f64) -> Self {
                float as Self
            }

            $($own)*
        }
    };
}

number!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => {
    const EXACT: u32 = if size_of::<Self>() > 4 { u32::MAX } else { Self::MAX as u32 };

    #[inline]
    fn to_small(self) -> u32 {
        num_traits::cast(self).unwrap_or(u32::MAX)
    }

    #[inline]
    fn is_wall(self) -> bool {
        false
    }

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    #[inline]
    fn key(self) -> u64 {
        self as u64
    }

    #[inline]
    fn from_key(key: u64) -> Self {
        key as Self
    }
});

number!(f32, f64 => {
    const EXACT: u32 = (2.0 / Self::EPSILON) as u32;

    #[inline]
    fn to_small(self) -> u32 {
        if self as u32 as Self == self { self as u32 } else { u32::MAX }
    }

    #[inline]
    fn is_wall(self) -> bool {
        self == Self::INFINITY
    }

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        Some(self + other).filter(|&sum| sum <= Self::MAX)
    }

    fn is_whole(self) -> bool {
        self.fract() == 0.0 && self < 2.0 / Self::EPSILON
    }

    #[inline]
    fn key(self) -> u64 {
        self.abs().to_bits() as u64
    }

    #[inline]
    fn from_key(key: u64) -> Self {
        Self::from_bits(key as _)
    }
});

impl<A: Arithmetic, B: Arithmetic> Arithmetic for (A, B) {
    fn nothing() -> Self {
        (A::nothing(), B::nothing())
    }

    fn is_valid(self) -> bool {
        self.0.is_valid() && self.1.is_valid()
    }

    fn is_wall(self) -> bool {
        self.0.is_wall() || self.1.is_wall()
    }

    fn plus(self, other: Self) -> Option<Self> {
        self.0.plus(other.0).zip(self.1.plus(other.1))
    }

    fn is_whole(self) -> bool {
        self.0.is_whole() && self.1.is_whole()
    }
}

/// Totals as labels of 64 bits: their keys if they have any, and else indices into this list.
#[derive(Clone, Debug)]
pub(crate) struct Totals<K>(Vec<K>);

impl<K> Default for Totals<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Arithmetic> Totals<K> {
    #[inline]
    pub fn label(&mut self, total: K) -> crate::error::Result<u64> {
        if K::IS_KEYED {
            return Ok(total.key());
        }
        crate::error::reserve(&mut self.0, 1)?;
        self.0.push(total);
        Ok(self.0.len() as u64 - 1)
    }

    #[inline]
    pub fn total(&self, label: u64) -> K {
        if K::IS_KEYED {
            K::from_key(label)
        } else {
            self.0.get(label as usize).copied().unwrap_or(K::nothing())
        }
    }
}
