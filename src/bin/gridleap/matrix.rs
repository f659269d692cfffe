//! A number for every cell of a board.

use std::io::{self, Write};

use gridleap::Point3;

use crate::json;
use crate::output::Output;
use crate::size::Size;

pub struct Matrix<'a> {
    pub size: Size,
    pub get: &'a dyn Fn(Point3) -> Option<u64>,
}

impl Matrix<'_> {
    /// A row a line, with -1 for no number and a blank line between layers.
    pub fn write_text(&self, out: &mut Output) -> io::Result<()> {
        let [layers, rows, _] = self.sides();
        for layer in 0..layers {
            out.write_all(if layer == 0 { b"" } else { b"\n" })?;
            for row in 0..rows {
                self.write_row(out, layer, row, b" ", b"-1")?;
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut Output) -> io::Result<()> {
        let [layers, rows, _] = self.sides();
        let write_layer = |out: &mut Output, layer| {
            json::list(out, 0..rows, |out, row| {
                out.write_all(b"[")?;
                self.write_row(out, layer, row, b",", b"null")?;
                out.write_all(b"]")
            })
        };
        if self.size.is_layered() {
            json::list(out, 0..layers, write_layer)
        } else {
            write_layer(out, 0)
        }
    }

    fn sides(&self) -> [i64; 3] {
        self.size.sides().unwrap_or_default().map(|side| side as i64)
    }

    fn write_row(
        &self,
        out: &mut Output,
        layer: i64,
        row: i64,
        gap: &[u8; 1],
        none: &[u8],
    ) -> io::Result<()> {
        for col in 0..self.sides()[2] {
            if col > 0 {
                out.write_all(gap)?;
            }
            match (self.get)(Point3::new(layer, row, col)) {
                Some(number) => out.number(number)?,
                None => out.write_all(none)?,
            }
        }
        Ok(())
    }
}
