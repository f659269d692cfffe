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
use crate::output::{self, Output, counted};
use crate::total::Total;
use crate::{memory, progress};

/// `layers --cells` keeps about so many cells until it prints, and searches again for any more.
const KEPT_CELLS: u64 = 1 << 24;

/// A kept layer takes as much memory as so many cells, beside its own.
const LAYER_CELLS: u64 = 4;

/// The size of each layer, and the cells of the first ones.
type Layers<C> = (Vec<u64>, Vec<Vec<C>>);

impl<B: Playable> Job<'_, B> {
    pub fn field(&mut self, out: &mut Output) -> Result<()> {
        let is_to_goals = !self.setting.goals.is_empty();
        let source = if is_to_goals { self.goals() } else { self.starts() };
        let Some(priced) = &mut self.priced else {
            let field = self.find_field()?;
            let picture = self.bare_picture().field(&field);
            return self.write_field(
                &|cell| field.get(cell).map(Total::Whole),
                Some(&picture),
                out,
            );
        };
        let (get, greatest) = progress::spin("searching", || priced.flood(source, is_to_goals))?;
        let cost = |cell| get(cell).map(Total::to_float);
        self.save(&self.picture().costs(cost))?;
        // A picture would round the others.
        let is_exact = matches!(greatest, Total::Whole(..Total::EXACT));
        self.write_field(&get, is_exact.then(|| self.bare_picture().costs(cost)).as_ref(), out)
    }

    pub fn layers(&mut self, with_cells: bool, out: &mut Output) -> Result<()> {
        // The sizes come first, so that a failure leaves nothing printed.
        let room = if with_cells { KEPT_CELLS } else { 0 };
        let (sizes, kept) = match self.wants_picture() {
            true => layers_of(&self.find_field()?, room)?,
            false => self.find_layers(room)?,
        };
        let notation = self.setting.notation;
        let is_short = with_cells && kept.len() < sizes.len();
        let rest = is_short.then(|| self.search.layers(Self::ends(&self.setting.starts)));
        let rest = rest.transpose()?.into_iter().flatten().skip(kept.len());
        let mut layers = kept.into_iter().map(Ok).chain(rest);
        let mut next_cells = || -> gridleap::Result<_> {
            let mut cells = layers.next().transpose()?.unwrap_or_default();
            cells.sort_unstable();
            Ok(cells.into_iter().map(move |cell| notation.write(cell.point())))
        };
        if !self.json {
            let gap = if out.is_terminal { " at " } else { " " };
            for (distance, &size) in sizes.iter().enumerate() {
                match out.is_terminal {
                    true => write!(out, "distance {distance}: {}", counted(size as usize, "cell"))?,
                    false => write!(out, "{distance} {size}")?,
                }
                match with_cells {
                    true => writeln!(out, "{gap}{}", next_cells()?.format(" "))?,
                    false => writeln!(out)?,
                }
            }
            return Ok(());
        }
        let lists = sizes.iter().map(|_| {
            next_cells().map(|cells| json::Stream(RefCell::new(cells.map(json::Cell).map(Ok))))
        });
        let cells = with_cells.then(|| json::Stream(RefCell::new(lists)));
        json::line(out, &json::Layers { layers: &sizes, cells })
    }

    pub fn regions(&mut self, with_labels: bool, out: &mut Output) -> Result<()> {
        let regions = progress::spin("searching", || self.search.regions())?;
        let picture = self.bare_picture().regions(&regions);
        self.save(&picture)?;
        let get = |point| regions.get(B::Cell::from_point(point)).map(|it| Total::Whole(it as u64));
        let labels = Matrix { size: self.setting.notation.size, get: &get };
        if self.json {
            let labels = with_labels.then_some(labels);
            json::line(out, &json::Regions { regions: regions.sizes(), labels })
        } else if with_labels {
            write_for_people(&labels, Some(&picture), out)
        } else if out.is_terminal {
            writeln!(out, "{}", counted(regions.sizes().len(), "region"))?;
            for (region, &size) in regions.sizes().iter().enumerate() {
                writeln!(out, "region {region}: {}", counted(size as usize, "cell"))?;
            }
            Ok(())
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

    fn write_field(
        &self,
        get: &dyn Fn(B::Cell) -> Option<Total>,
        picture: Option<&Picture<'_, B>>,
        out: &mut Output,
    ) -> Result<()> {
        let mut blocked = cells(&self.setting.goals).filter(|&goal| !self.board.is_open(goal));
        if let Some(goal) = blocked.next().filter(|_| !self.pair.is_some_and(|it| it.occupied_goal))
        {
            let (goal, hint) = (self.write(goal), self.blocked_goal_hint());
            output::note(format_args!(
                "the goal {goal} is blocked, so no route leads to it; {hint}"
            ));
        }
        let get = |point| get(B::Cell::from_point(point));
        let matrix = Matrix { size: self.setting.notation.size, get: &get };
        match self.json {
            true => json::line(out, &json::Field { field: matrix }),
            false => write_for_people(&matrix, picture, out),
        }
    }

    /// The layers, with their cells until those are more than there is `room` for.
    fn find_layers(&mut self, mut room: u64) -> Result<Layers<B::Cell>> {
        let total = self.board.dense().and(self.setting.notation.size.count());
        let mut layers = self.search.layers(self.starts())?;
        let (mut sizes, mut kept) = (Vec::new(), Vec::new());
        progress::track("searching", total, |advance| {
            loop {
                let size = match room {
                    0 => layers.next_size().transpose()?,
                    _ => match layers.next().transpose()? {
                        Some(cells) => {
                            let size = cells.len() as u64;
                            memory::push(&mut kept, cells).map(|()| Some(size))?
                        }
                        None => None,
                    },
                };
                let Some(size) = size else { break };
                room = room.saturating_sub(size + LAYER_CELLS);
                memory::push(&mut sizes, size)?;
                advance(size);
            }
            Ok((sizes, kept))
        })
    }
}

/// The layers of a field, with their cells if there is `room` for all.
fn layers_of<C: Cell + std::hash::Hash>(field: &Field<C>, room: u64) -> Result<Layers<C>> {
    let mut sizes = memory::collect(std::iter::repeat_n(0, field.max_distance() as usize + 1))?;
    field.iter().for_each(|(_, distance)| sizes[distance as usize] += 1);
    let mut kept = Vec::new();
    if sizes.iter().map(|size| size + LAYER_CELLS).sum::<u64>() <= room {
        kept = memory::collect(sizes.iter().map(|_| Vec::new()))?;
        field.iter().try_for_each(|(cell, at)| memory::push(&mut kept[at as usize], cell))?;
    }
    Ok((sizes, kept))
}

/// A terminal gets the numbers aligned, with axes, if they fit. A file or a pipe gets them bare.
fn write_for_people<B: Playable>(
    matrix: &Matrix<'_>,
    picture: Option<&Picture<'_, B>>,
    out: &mut Output,
) -> Result<()> {
    match picture.filter(|_| out.is_terminal).map(|picture| picture.text(out.terminal())) {
        Some(Ok(text)) => Ok(write!(out, "{text}")?),
        _ => Ok(matrix.write_text(out)?),
    }
}
