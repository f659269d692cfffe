//! The size of a board.

use std::fmt;
use std::str::FromStr;

use gridleap::{Point3, Sparse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Endless,
    Flat { rows: u64, cols: u64 },
    Layered { layers: u64, rows: u64, cols: u64 },
}

impl Size {
    /// The layers, the rows and the columns; `None` if endless.
    pub fn sides(self) -> Option<[u64; 3]> {
        match self {
            Self::Endless => None,
            Self::Flat { rows, cols } => Some([1, rows, cols]),
            Self::Layered { layers, rows, cols } => Some([layers, rows, cols]),
        }
    }

    pub fn is_layered(self) -> bool {
        matches!(self, Self::Layered { .. })
    }

    /// The number of cells, if 64 bits hold it.
    pub fn count(self) -> Option<u64> {
        self.sides()?.into_iter().try_fold(1, u64::checked_mul)
    }

    pub fn contains(self, Point3 { layer, row, col }: Point3) -> bool {
        let cell = [layer, row, col].into_iter();
        match self.sides() {
            Some(sides) => cell.zip(sides).all(|(at, side)| (at as u64) < side),
            None => cell.map(i64::unsigned_abs).all(|at| at <= Sparse::MAX_COORDINATE),
        }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("inf") {
            return Ok(Self::Endless);
        }
        let sides: Vec<&str> = text.split(['x', 'X', '×']).map(str::trim).collect();
        let is_number = |side: &&str| !side.is_empty() && side.bytes().all(|c| c.is_ascii_digit());
        let sides = if sides.iter().all(is_number) { &sides[..] } else { &[] };
        let sides: Vec<u64> = sides.iter().map(|side| side.parse().unwrap_or(u64::MAX)).collect();
        let (size, height) = match sides[..] {
            [side] => (Self::Flat { rows: side, cols: side }, side),
            [rows, cols] => (Self::Flat { rows, cols }, rows),
            [layers, rows, cols] => {
                (Self::Layered { layers, rows, cols }, layers.saturating_mul(rows))
            }
            _ => {
                return Err(
                    "write ROWSxCOLS as in 8x8, one side of a square, LAYERSxROWSxCOLS, or inf",
                );
            }
        };
        if sides.contains(&0) {
            Err("the board is empty; every side needs at least one cell")
        } else if sides.into_iter().fold(height, u64::max) > Sparse::MAX_COORDINATE {
            Err("too large: the limit is 4 * 10^18 for a side, and for layers times rows")
        } else {
            Ok(size)
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Endless => f.write_str("endless"),
            Self::Flat { rows, cols } => write!(f, "{rows} x {cols} (rows x columns)"),
            Self::Layered { layers, rows, cols } => {
                write!(f, "{layers} x {rows} x {cols} (layers x rows x columns)")
            }
        }
    }
}
