//! What a file holds.

use std::collections::BTreeMap;

use super::ends::Ends;
use super::{Format, Note};
use crate::board::{Grid, HexLayout};
use crate::point::Point3;

/// A board as it was read, with its marks, its own starts and goals, and notes.
///
/// Cells are [`Point3`]s so that one type serves flat and layered boards. On a flat board the
/// layer is 0, and [`Point3::flat`] drops it.
#[derive(Clone, Debug)]
pub struct BoardFile {
    pub(super) grid: Grid,
    pub(super) layers: usize,
    pub(super) format: Format,
    pub(super) marks: Marks,
    pub(super) obstacles: Vec<char>,
    pub(super) costs: Vec<f64>,
    pub(super) ends: Ends,
    pub(super) stagger: Option<HexLayout>,
    pub(super) notes: Vec<Note>,
}

pub(super) type Marks = BTreeMap<char, Vec<Point3>>;

impl BoardFile {
    pub(super) fn new(grid: Grid, format: Format) -> Self {
        let (marks, obstacles, costs, ends, stagger, notes) = Default::default();
        Self { grid, layers: 1, format, marks, obstacles, costs, ends, stagger, notes }
    }

    /// The board. Layers lie one under another, as [`Grid3::from_sheet`](crate::Grid3::from_sheet)
    /// takes them.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The board, without the rest.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The cost of each cell of the [grid](Self::grid), row by row, if the reader had
    /// [`cost`](super::Reader::cost) or [`numbers_as_costs`](super::Reader::numbers_as_costs).
    /// Each is zero or more, and below 2^53. Obstacles, and cells with no cost of their own, have 1.
    pub fn costs(&self) -> Option<&[f64]> {
        (!self.costs.is_empty()).then_some(&self.costs)
    }

    /// The number of layers: 1 unless the reader was [`layered`](super::Reader::layered).
    pub fn layers(&self) -> u64 {
        self.layers as u64
    }

    /// The format that was named or guessed.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The marks in use that occur on the board, in character order, each with its cells.
    pub fn marks(&self) -> impl Iterator<Item = (char, &[Point3])> {
        self.marks.iter().map(|(&mark, cells)| (mark, cells.as_slice()))
    }

    /// The cells that bear a mark in use, in reading order.
    pub fn marked(&self, mark: char) -> &[Point3] {
        self.marks.get(&mark).map_or(&[], Vec::as_slice)
    }

    /// Whether the cells that bear this mark would be obstacles if it were not in use.
    pub fn is_obstacle(&self, mark: char) -> bool {
        self.obstacles.contains(&mark)
    }

    /// The file's own starts: the [stated](Self::stated_start) one, else the cells marked `S`.
    pub fn starts(&self) -> &[Point3] {
        self.ends.cells[0].as_ref().map_or_else(|| self.marked('S'), std::slice::from_ref)
    }

    /// The file's own goals: the [stated](Self::stated_goal) one, else the cells marked `E`.
    pub fn goals(&self) -> &[Point3] {
        self.ends.cells[1].as_ref().map_or_else(|| self.marked('E'), std::slice::from_ref)
    }

    /// The cell after `source =`, as written: it may be off the board.
    pub fn stated_start(&self) -> Option<Point3> {
        self.ends.cells[0]
    }

    /// The cell after `destination =`, as written: it may be off the board.
    pub fn stated_goal(&self) -> Option<Point3> {
        self.ends.cells[1]
    }

    /// Whether the stated start, and the stated goal, say which number is the row, as
    /// `{"x": 3, "y": 0}` does. Their numbers are then in order, however they were written.
    pub fn ends_name_axes(&self) -> [bool; 2] {
        self.ends.has_axes
    }

    /// The layout of hexagons that the rows show by their indentation, if they do.
    pub fn stagger(&self) -> Option<HexLayout> {
        self.stagger
    }

    /// What was skipped or guessed, from the top down. Show these to whoever chose the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}
