//! The commands that cover the board: `field`, `layers` and `regions`.

use std::cell::RefCell;
use std::io::Write;

use gridleap::Field;
use gridleap::draw::Picture;
use itertools::Itertools;

use super::job::{Job, Playable, cells};
use crate::failure::Result;
use crate::json;
use crate::matrix::Matrix;
use crate::notation::Cell;
use crate::output::{self, Output};
use crate::progress;

impl<B: Playable> Job<'_, B> {
    pub fn field(&mut self, out: &mut Output) -> Result<()> {
        let field = self.find_field()?;
        if let Some(goal) = cells(&self.setting.goals).find(|&goal| !self.board.is_open(goal)) {
            output::note(format_args!(
                "the goal {} is blocked, so no route leads to it",
                self.write(goal)
            ));
        }
        let get = |point| field.get(B::Cell::from_point(point));
        let matrix = Matrix { size: self.setting.notation.size, get: &get };
        if !self.json {
            return write_for_people(&matrix, &self.bare_picture().field(&field), out);
        }
        json::line(out, &json::Field { field: matrix })
    }

    pub fn layers(&mut self, with_cells: bool, out: &mut Output) -> Result<()> {
        // The sizes come first, so that a failure leaves nothing printed and no cell need be kept.
        let sizes = self.layer_sizes()?;
        if self.wants_picture() {
            self.find_field()?;
        }
        let notation = self.setting.notation;
        let mut layers = self.search.layers(self.starts())?;
        let mut next_cells = || -> gridleap::Result<_> {
            let cells = layers.next().transpose()?.unwrap_or_default();
            Ok(cells.into_iter().sorted_unstable().map(move |cell| notation.write(cell.point())))
        };
        if !self.json {
            for (distance, size) in sizes.iter().enumerate() {
                match with_cells {
                    true => writeln!(out, "{distance} {size} {}", next_cells()?.format(" "))?,
                    false => writeln!(out, "{distance} {size}")?,
                }
            }
            return Ok(());
        }
        let lists =
            sizes.iter().map(|_| next_cells().map(|cells| cells.map(json::Cell).collect_vec()));
        let cells = with_cells.then(|| json::Stream(RefCell::new(lists)));
        json::line(out, &json::Layers { layers: &sizes, cells })
    }

    pub fn regions(&mut self, with_labels: bool, out: &mut Output) -> Result<()> {
        let regions = progress::spin("searching", || self.search.regions())?;
        let picture = self.bare_picture().regions(&regions);
        self.save(&picture)?;
        let get = |point| regions.get(B::Cell::from_point(point)).map(|number| number as u64);
        let labels = Matrix { size: self.setting.notation.size, get: &get };
        if self.json {
            let labels = with_labels.then_some(labels);
            json::line(out, &json::Regions { regions: regions.sizes(), labels })
        } else if with_labels {
            write_for_people(&labels, &picture, out)
        } else {
            writeln!(out, "{}", regions.sizes().len())?;
            Ok(regions.sizes().iter().try_for_each(|size| writeln!(out, "{size}"))?)
        }
    }

    /// The field from the starts or to the goals, once any picture is saved.
    fn find_field(&mut self) -> Result<Field<B::Cell>> {
        let field = progress::spin("searching", || match self.setting.goals.is_empty() {
            true => self.search.field(self.starts()),
            false => self.search.field_to(self.goals()),
        })?;
        self.save(&self.picture().field(&field))?;
        Ok(field)
    }

    fn layer_sizes(&mut self) -> Result<Vec<u64>> {
        let total = self.board.dense().and(self.setting.notation.size.count());
        let mut layers = self.search.layers(self.starts())?;
        Ok(progress::track("searching", total, |advance| {
            let sizes = std::iter::from_fn(|| layers.next_size());
            sizes.map(|size| size.inspect(|&size| advance(size))).collect::<gridleap::Result<_>>()
        })?)
    }
}

/// A terminal gets the numbers aligned, with axes, if they fit. A file or a pipe gets them bare.
fn write_for_people<B: Playable>(
    matrix: &Matrix<'_>,
    picture: &Picture<'_, B>,
    out: &mut Output,
) -> Result<()> {
    match out.is_terminal.then(|| picture.text(out.terminal())) {
        Some(Ok(text)) => Ok(write!(out, "{text}")?),
        _ => Ok(matrix.write_text(out)?),
    }
}
