//! The numbers that costs are counted in.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::{Add, Sub};

use bytemuck::Zeroable;
use num_traits::{AsPrimitive, PrimInt, ToPrimitive};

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
pub trait Arithmetic: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// A sum of amounts, which does not depend on their order.
    type Total: Copy + PartialOrd + Send + Sync;

    /// A whole number that can stand for most totals.
    type Key: PrimInt + From<u64> + AsPrimitive<u64> + Zeroable + Send + Sync;

    /// Whether every amount is an integer.
    const IS_INTEGER: bool = false;

    fn nothing() -> Self;

    fn to_total(self) -> Self::Total;

    /// The nearest amount.
    fn round(total: Self::Total) -> Self;

    /// A total with one more valid cost; `None` if it overflows.
    fn plus(total: Self::Total, cost: Self) -> Option<Self::Total>;

    /// As [`plus`](Self::plus), but a part that overflows stays at its greatest.
    fn saturating_plus(total: Self::Total, cost: Self) -> Self;

    /// A key that keeps the order of totals, and is zero for nothing. It has so many zeros at its low
    /// end. `None` if the total is too large.
    fn pack(total: Self::Total, spare: u32) -> Option<Self::Key>;

    /// The total of a key, whatever is in its spare bits; `None` if the type cannot be made from one.
    fn unpack(_key: Self::Key, _spare: u32) -> Option<Self::Total> {
        None
    }

    /// A*'s priority: a total plus an estimate, never rounded up. `None` if it overflows.
    #[inline(always)]
    fn priority(total: Self::Total, estimate: Self) -> Option<Self> {
        Self::plus(total, estimate).map(Self::round)
    }

    /// False for a negative number and for NaN.
    #[inline(always)]
    fn is_valid(self) -> bool {
        self >= Self::nothing()
    }

    /// Whether it is infinite.
    #[inline(always)]
    fn is_wall(self) -> bool {
        false
    }

    /// Whether it is a whole number, and small enough for sums up to it to be exact.
    fn is_whole(self) -> bool {
        true
    }

    /// The base 2 logarithm of a good width for the buckets of a queue, if moves cost about this
    /// much. `None` if this amount says nothing about that.
    #[inline(always)]
    fn bucket_shift(self) -> Option<i32> {
        None
    }

    /// The amount divided by `2^shift`, and rounded. A greater amount has no lower bucket.
    fn bucket(self, _shift: i32) -> u64 {
        0
    }

    /// The nearest float; NaN if it is no plain number.
    fn to_float(self) -> f64 {
        f64::NAN
    }

    /// An amount from a float that is zero or more, rounded down unless amounts are floats too.
    fn from_float(_: f64) -> Self {
        Self::nothing()
    }

    /// A number of moves as an amount.
    fn from_moves(moves: u64) -> Self {
        Self::from_float(moves as f64)
    }
}

/// A sum in twice the precision of its terms: the nearest value, and what rounding left out.
///
/// Plain sums of floats depend on the order of the terms, so one route would have different costs
/// from its start and from its goal. This one is exact unless the terms differ hugely in size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compensated<K>(pub K, pub K);

/// The order is that of a pair, whose `<` is quicker than a derived one.
impl<K: Copy + PartialOrd> PartialOrd for Compensated<K> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (self.0, self.1).partial_cmp(&(other.0, other.1))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        (self.0 < other.0) | ((self.0 == other.0) & (self.1 < other.1))
    }
}

impl<K: Copy + Add<Output = K> + Sub<Output = K>> Compensated<K> {
    /// Knuth's two-sum gives the rounding error of an addition.
    #[inline(always)]
    pub fn plus(self, term: K) -> Self {
        let sum = self.0 + term;
        let taken = sum - self.0;
        let error = (self.0 - (sum - taken)) + (term - taken) + self.1;
        let nearest = sum + error;
        Self(nearest, error - (nearest - sum))
    }
}

/// Turns the bits of a float into a number with the same order, or back.
#[inline(always)]
fn in_order(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

macro_rules! number {
    ($($type:ty),+ => $own:tt) => { $(number!(@one $type, $own);)+ };
    (@one $type:ty, { $($own:tt)* }) => {
        #[allow(clippy::unnecessary_cast, reason = "one text serves every width")]
        impl Arithmetic for $type {
            #[inline(always)]
            fn nothing() -> Self {
                Self::default()
            }

            #[inline(always)]
            fn to_float(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn from_float(float: f64) -> Self {
                float as Self
            }

            #[inline(always)]
            fn from_moves(moves: u64) -> Self {
                moves as Self
            }

            fn saturating_plus(total: Self::Total, cost: Self) -> Self {
                Self::plus(total, cost).map_or(Self::MAX, <Self as Arithmetic>::round)
            }

            $($own)*
        }
    };
}

number!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => {
    type Total = Self;
    type Key = u64;

    const IS_INTEGER: bool = true;

    #[inline(always)]
    fn to_total(self) -> Self {
        self
    }

    #[inline(always)]
    fn round(total: Self) -> Self {
        total
    }

    #[inline(always)]
    fn plus(total: Self, cost: Self) -> Option<Self> {
        total.checked_add(cost)
    }

    #[inline(always)]
    fn pack(total: Self, spare: u32) -> Option<u64> {
        let fits = Self::BITS <= 32 || (total as u128) < u128::from(u64::MAX >> spare);
        fits.then_some((total as u64) << spare)
    }

    #[inline(always)]
    fn unpack(key: u64, spare: u32) -> Option<Self> {
        Some((key >> spare) as Self)
    }

    /// Small costs get a bucket for each total.
    #[inline(always)]
    fn bucket_shift(self) -> Option<i32> {
        self.checked_ilog2().map(|bits| bits.saturating_sub(7) as i32)
    }

    #[inline(always)]
    fn bucket(self, shift: i32) -> u64 {
        num_traits::cast(self >> shift).unwrap_or(u64::MAX)
    }
});

number!(f32, f64 => {
    type Total = Compensated<Self>;
    type Key = u128;

    #[inline(always)]
    fn to_total(self) -> Self::Total {
        Compensated(self, 0.0)
    }

    #[inline(always)]
    fn round(total: Self::Total) -> Self {
        total.0
    }

    #[inline(always)]
    fn plus(total: Self::Total, cost: Self) -> Option<Self::Total> {
        Some(total.plus(cost)).filter(|sum| sum.0 <= Self::MAX)
    }

    /// The bits of a positive float keep its order. The spare bits are taken from the end of what
    /// rounding left out, so totals are told apart to 80 bits.
    #[inline(always)]
    fn pack(Compensated(nearest, rest): Self::Total, spare: u32) -> Option<u128> {
        let rest = in_order((rest as f64).to_bits() as i64) & -1 << spare;
        Some((u128::from((nearest as f64).to_bits()) << 64).wrapping_add_signed(rest.into()))
    }

    #[inline(always)]
    fn unpack(key: u128, spare: u32) -> Option<Self::Total> {
        let rest = key as i64 & -1 << spare;
        let nearest = (key >> 64) as u64 + u64::from(rest < 0);
        let [nearest, rest] = [nearest, (in_order(rest) & -1 << spare) as u64].map(f64::from_bits);
        Some(Compensated(nearest as Self, rest as Self))
    }

    /// The margin covers the rounding of sums, and that of the lengths of moves.
    #[inline(always)]
    fn priority(total: Self::Total, estimate: Self) -> Option<Self> {
        Some((total.0 + estimate) * (1.0 - 8.0 * Self::EPSILON - 1e-11)).filter(|&sum| sum <= Self::MAX)
    }

    #[inline(always)]
    fn is_wall(self) -> bool {
        self == Self::INFINITY
    }

    fn is_whole(self) -> bool {
        self.fract() == 0.0 && self < 2.0 / Self::EPSILON
    }

    /// A move then crosses four to eight buckets.
    #[inline(always)]
    fn bucket_shift(self) -> Option<i32> {
        let exponent = ((self as f64).to_bits() >> 52) as i32 - 1023;
        (exponent.abs() < 900).then_some(exponent - 2)
    }

    /// The last bit of `large` is worth one bucket, so a sum with it is rounded to whole buckets.
    #[inline(always)]
    fn bucket(self, shift: i32) -> u64 {
        let large = ((1023 + 52 + shift) as u64) << 52;
        (self as f64 + f64::from_bits(large)).to_bits().wrapping_sub(large)
    }
});

impl<A: Arithmetic, B: Arithmetic> Arithmetic for (A, B) {
    type Total = (A::Total, B::Total);
    type Key = u128;

    #[inline]
    fn nothing() -> Self {
        (A::nothing(), B::nothing())
    }

    #[inline]
    fn to_total(self) -> Self::Total {
        (self.0.to_total(), self.1.to_total())
    }

    #[inline]
    fn round(total: Self::Total) -> Self {
        (A::round(total.0), B::round(total.1))
    }

    #[inline]
    fn plus(total: Self::Total, cost: Self) -> Option<Self::Total> {
        A::plus(total.0, cost.0).zip(B::plus(total.1, cost.1))
    }

    fn saturating_plus(total: Self::Total, cost: Self) -> Self {
        (A::saturating_plus(total.0, cost.0), B::saturating_plus(total.1, cost.1))
    }

    #[inline]
    fn pack(total: Self::Total, spare: u32) -> Option<u128> {
        let (high, low) = (A::pack(total.0, 0)?.to_u64()?, B::pack(total.1, spare)?.to_u64()?);
        Some(u128::from(high) << 64 | u128::from(low)).filter(|_| high < u64::MAX)
    }

    #[inline]
    fn unpack(key: u128, spare: u32) -> Option<Self::Total> {
        let [high, low] = [(key >> 64) as u64, key as u64];
        A::unpack(high.into(), 0).zip(B::unpack(low.into(), spare))
    }

    fn from_moves(moves: u64) -> Self {
        (A::from_moves(moves), B::nothing())
    }

    #[inline]
    fn priority(total: Self::Total, estimate: Self) -> Option<Self> {
        A::priority(total.0, estimate.0).zip(B::priority(total.1, estimate.1))
    }

    #[inline]
    fn is_valid(self) -> bool {
        self.0.is_valid() && self.1.is_valid()
    }

    #[inline]
    fn is_wall(self) -> bool {
        self.0.is_wall() || self.1.is_wall()
    }

    fn is_whole(self) -> bool {
        self.0.is_whole() && self.1.is_whole()
    }

    #[inline]
    fn bucket_shift(self) -> Option<i32> {
        self.0.bucket_shift()
    }

    #[inline]
    fn bucket(self, shift: i32) -> u64 {
        self.0.bucket(shift)
    }
}
