//! The size of a unit that covers several cells, and the boards that can hold one.

use std::str::FromStr;

use gridleap::{Grid, Sparse, Wrapped};

use crate::size::Size;

#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    rows: u64,
    cols: u64,
}

impl FromStr for Footprint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(Size::Flat { rows, cols }) => Ok(Self { rows, cols }),
            _ => Err("write ROWSxCOLS as in 2x3, or one side of a square; a side is at least 1"),
        }
    }
}

/// The boards' own `for_footprint`, which no trait of the library has.
pub trait Erode: Sized {
    /// The board on which a cell is open only if the unit fits there.
    fn erode(&self, footprint: Footprint) -> gridleap::Result<Self>;
}

macro_rules! erode {
    ($($board:ty),+) => {$(
        impl Erode for $board {
            fn erode(&self, Footprint { rows, cols }: Footprint) -> gridleap::Result<Self> {
                self.for_footprint(rows, cols)
            }
        }
    )+};
}

erode!(Grid, Sparse, Wrapped<Grid>, Wrapped<Sparse>);
