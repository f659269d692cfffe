//! The rows of a board, once its heading is gone: from their cells to the board.

use itertools::Itertools;

use super::labels::numbers;
use super::layout::Layout;
use super::legend::Legend;
use super::line::{Line, blocks};
use super::rows::Rows;
use super::symbol::is_prose;
use super::text::{end_of, is_filler, len};
use super::{BoardFile, Error, Format, Result};
use crate::board::HexLayout;

pub(super) struct Sheet<'a> {
    pub rows: Vec<Line<'a>>,
    pub layout: Layout,
    pub format: Format,
    /// The cells to leave out on the left.
    pub skip: usize,
    /// The least cells in a row: a maze is padded to it, and up to it a table's empty field is one.
    pub width: usize,
}

impl<'a> Sheet<'a> {
    /// Rows in which all is cells, even spaces that are packed.
    pub fn whole(rows: Vec<Line<'a>>, layout: Layout) -> Self {
        let format = if layout == Layout::Packed { Format::Maze } else { Format::Table };
        Self { rows, layout, format, skip: 0, width: 0 }
    }

    pub fn read(&self, legend: &Legend) -> Result<BoardFile> {
        let last = self.rows.last().ok_or_else(Error::empty)?.text;
        let (mut rows, [.., width]) = (Rows::new(legend), self.size(false));
        rows.doubts.is_continental = self.layout.separator() == Some(';');
        for (at, &Line { text, after_gap, .. }) in self.rows.iter().enumerate() {
            if at > 0 && after_gap && legend.options.layered {
                rows.end_layer(self.rows[at - 1].text)?;
            }
            let read = match self.format {
                Format::Maze => rows.push_packed(text, self.width),
                Format::Packed => rows.push_packed(text.trim(), 0),
                _ => {
                    let fields = self.layout.fields(text).skip(self.skip);
                    let mut cells =
                        fields.clone().enumerate().filter(|it| it.0 < width || !it.1.is_empty());
                    let pushed = cells.try_for_each(|(_, cell)| rows.push(cell));
                    pushed.and_then(|()| rows.end_row(fields, end_of(text.trim_end())))
                }
            };
            if read.is_err() && at > 0 && at + 1 == self.rows.len() && self.is_text(self.rows[at]) {
                let message =
                    "the last line is no row; correct it, or remove what stands below the board";
                return Err(Error::malformed(last, message));
            }
            read?;
        }
        Ok(BoardFile { stagger: self.stagger(), ..rows.finish(self.format, last)? })
    }

    /// The layers, the rows of each and the columns, if the rows are as they should be.
    pub fn size(&self, is_layered: bool) -> [usize; 3] {
        let layers = if is_layered { blocks(&self.rows).count() } else { 1 };
        let cols = match self.format {
            Format::Maze => len(self.rows[0].text),
            _ => self.layout.cells(self.rows[0].text).skip(self.skip).count(),
        };
        [layers, self.rows.len() / layers, cols.max(self.width)]
    }

    /// Whether a faulty line begins with a word, or is numbers that stand apart from the rows.
    fn is_text(&self, line: Line) -> bool {
        line.text.split(is_filler).next().is_some_and(is_prose)
            || (line.after_gap || self.layout == Layout::Packed)
                && numbers(line.text).is_some_and(|it| it.len() > 1)
    }

    /// The layout of hexagons that the rows show by their indentation.
    fn stagger(&self) -> Option<HexLayout> {
        let rows = self.rows.iter().map(|row| row.text);
        let indents = rows.clone().map(|row| row.len() - row.trim_start_matches(' ').len());
        let mut steps = indents.tuple_windows().map(|(above, below)| below.cmp(&above));
        let first = steps.clone().next().filter(|it| it.is_ne() && self.format != Format::Maze)?;
        // Numbers that are lined up on the right are indented too.
        rows.map(|row| self.layout.fields(row).next().map(len)).all_equal_value().ok()?;
        match steps.clone().tuple_windows().all(|(one, next)| one == next.reverse()) {
            true => Some(if first.is_gt() { HexLayout::OddR } else { HexLayout::EvenR }),
            false => steps.all(|step| step.is_gt()).then_some(HexLayout::Axial),
        }
    }
}
