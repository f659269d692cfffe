//! A number for every cell of a board.

use std::io::{self, Write};

use gridleap::Point3;
use serde::{Serialize, Serializer};

use crate::json::Each;
use crate::output::Output;
use crate::size::Size;
use crate::total::Total;

pub struct Matrix<'a> {
    pub size: Size,
    pub get: &'a dyn Fn(Point3) -> Option<Total>,
}

impl Matrix<'_> {
    /// A row a line, with -1 for no number and a blank line between layers.
    pub fn write_text(&self, out: &mut Output) -> io::Result<()> {
        let [layers, rows, cols] = self.sides();
        for layer in 0..layers {
            out.write_all(if layer == 0 { b"" } else { b"\n" })?;
            for row in 0..rows {
                for col in 0..cols {
                    match (self.get)(Point3::new(layer, row, col)) {
                        Some(Total::Whole(number)) => out.number(number)?,
                        Some(real) => write!(out, "{real}")?,
                        None => out.write_all(b"-1")?,
                    }
                    out.write_all(if col + 1 < cols { b" " } else { b"\n" })?;
                }
            }
        }
        Ok(())
    }

    fn sides(&self) -> [i64; 3] {
        self.size.sides().unwrap_or_default().map(|side| side as i64)
    }
}

/// Nested lists, with `null` for no number.
impl Serialize for Matrix<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [layers, rows, cols] = self.sides();
        let row =
            |layer, row| Each((0..cols).map(move |col| (self.get)(Point3::new(layer, row, col))));
        let layer = |layer| Each((0..rows).map(move |index| row(layer, index)));
        match self.size.is_layered() {
            true => serializer.collect_seq((0..layers).map(layer)),
            false => layer(0).serialize(serializer),
        }
    }
}
