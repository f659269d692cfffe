//! A number of moves, or a cost.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// The significant digits that a fraction keeps. The rest are mostly the error of its sum.
const DIGITS: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    Whole(u64),
    Real(f64),
}

impl Total {
    /// Below this a float holds every whole number.
    pub const EXACT: u64 = 1 << 53;

    pub fn to_float(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    /// As a limit on whole totals.
    pub fn whole_limit(self) -> u64 {
        match self {
            Self::Whole(whole) => whole,
            Self::Real(real) => real as u64,
        }
    }

    /// As a limit on fractions. It takes in all that are printed as it is, so 0.3 admits 0.1 + 0.2.
    pub fn real_limit(self) -> f64 {
        let limit = self.to_float();
        if limit > 0.0 { limit + 0.5 / 10f64.powi(decimals(limit)) } else { limit }
    }
}

fn decimals(real: f64) -> i32 {
    (f64::from(DIGITS - 1) - real.log10().floor()).clamp(0.0, 400.0) as i32
}

fn rounded(real: f64) -> f64 {
    match real.fract() == 0.0 {
        true => real,
        false => format!("{real:.*}", decimals(real) as usize).parse().unwrap_or(real),
    }
}

impl From<u64> for Total {
    fn from(whole: u64) -> Self {
        Self::Whole(whole)
    }
}

impl From<f64> for Total {
    fn from(real: f64) -> Self {
        Self::Real(real)
    }
}

impl FromStr for Total {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let real = || text.parse().ok().filter(|&real: &f64| real >= 0.0).map(Self::Real);
        let total = text.parse().ok().map(Self::Whole).or_else(real);
        total.ok_or("write a cost of zero or more, as in 12 or 7.5")
    }
}

/// Plain decimals, never an exponent.
impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => rounded(real).fmt(f),
        }
    }
}

impl Serialize for Total {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Whole(whole) => serializer.serialize_u64(whole),
            Self::Real(real) => match rounded(real) {
                real if real.fract() == 0.0 && real < Self::EXACT as f64 => {
                    serializer.serialize_u64(real as u64)
                }
                real => serializer.serialize_f64(real),
            },
        }
    }
}
