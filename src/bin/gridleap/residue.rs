//! The numbers of `--modulo`.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::{Add, Mul};
use std::sync::atomic::{AtomicU64, Ordering};

use num_traits::{CheckedAdd, One, Zero};

/// `Zero` and `One` make numbers from nothing, so a number cannot bring its modulus along.
static MODULUS: AtomicU64 = AtomicU64::new(u64::MAX);

/// A whole number below the modulus.
#[derive(Clone, Copy)]
pub struct Residue(u64);

impl Residue {
    /// Sets the modulus of the whole run, before any residue is made.
    pub fn set_modulus(modulus: NonZeroU64) {
        MODULUS.store(modulus.get(), Ordering::Relaxed);
    }
}

#[inline]
fn modulus() -> u64 {
    MODULUS.load(Ordering::Relaxed)
}

impl Add for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        // The plain sum might not fit in 64 bits.
        let room = modulus() - other.0;
        Self(if self.0 < room { self.0 + other.0 } else { self.0 - room })
    }
}

impl CheckedAdd for Residue {
    #[inline]
    fn checked_add(&self, other: &Self) -> Option<Self> {
        Some(*self + *other)
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self((u128::from(self.0) * u128::from(other.0) % u128::from(modulus())) as u64)
    }
}

impl Zero for Residue {
    #[inline]
    fn zero() -> Self {
        Self(0)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl One for Residue {
    fn one() -> Self {
        Self(1 % modulus())
    }
}

impl fmt::Display for Residue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
