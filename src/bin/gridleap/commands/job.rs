//! A search on a board of a known type, with what the commands share.

use std::path::Path;

use gridleap::draw::{Drawable, Picture};
use gridleap::{Any, Board, Lattice, Piece, Point3, Search, any};

use super::priced::Boxed;
use crate::args::Pair;
use crate::cell::Written;
use crate::failure::{Failure, Result};
use crate::notation::Cell;
use crate::output::harmless;
use crate::progress;
use crate::setting::Setting;

/// Any board that the options can describe.
pub trait Playable: Lattice + Board<Cell: Cell> + Drawable + Sync {}

impl<B: Lattice + Board<Cell: Cell> + Drawable + Sync> Playable for B {}

pub struct Job<'a, B: Playable> {
    pub board: &'a B,
    pub search: Search<&'a B, Piece>,
    /// The same search with costs, if there are any.
    pub priced: Option<Boxed<'a, B::Cell>>,
    pub setting: &'a Setting<'a>,
    pub pair: Option<&'a Pair>,
    pub json: bool,
    /// Whether a grid will take over if the budget runs out.
    pub is_trial: bool,
}

/// Ends the notes about a blocked goal.
pub const TO_OCCUPY: &str = "--occupied-goal lets a move land on it";

pub fn cells<C: Cell>(points: &[Point3]) -> impl Iterator<Item = C> {
    points.iter().map(|&point| C::from_point(point))
}

pub fn save<B: Drawable>(picture: &Picture<'_, B>, path: &Path) -> Result<()> {
    progress::spin("drawing", || picture.save(path)).map_err(|error| {
        Failure::Refused(format!("cannot draw {}: {error}", harmless(&path.to_string_lossy())))
    })
}

impl<'a, B: Playable> Job<'a, B> {
    /// Starts or goals for a search. Being of one type, they compile each question once.
    pub fn ends(points: &[Point3]) -> Any<Vec<B::Cell>> {
        any(cells(points).collect())
    }

    pub fn starts(&self) -> Any<Vec<B::Cell>> {
        Self::ends(&self.setting.starts)
    }

    pub fn goals(&self) -> Any<Vec<B::Cell>> {
        Self::ends(&self.setting.goals)
    }

    pub fn write(&self, cell: B::Cell) -> Written {
        self.setting.notation.write(cell.point())
    }

    /// The board, with its axes in the user's coordinates.
    pub fn bare_picture(&self) -> Picture<'a, B> {
        let notation = self.setting.notation;
        let picture =
            Picture::new(self.board).labels(move |axis, index| notation.label(axis, index));
        match self.setting.tolls() {
            Some(tolls) => picture.terrain(|cell| tolls.real(cell.point())),
            None => picture,
        }
    }

    /// The board with the starts and the goals.
    pub fn picture(&self) -> Picture<'a, B> {
        let Setting { starts, goals, .. } = self.setting;
        let picture = self.bare_picture().piece(self.search.piece());
        picture.starts(cells::<B::Cell>(starts)).goals(cells::<B::Cell>(goals))
    }

    pub fn wants_picture(&self) -> bool {
        self.setting.args.draw.is_some()
    }

    /// Saves a picture if one was asked for. It comes before any output, as it may fail.
    pub fn save(&self, picture: &Picture<'_, B>) -> Result<()> {
        self.setting.args.draw.as_deref().map_or(Ok(()), |path| save(picture, path))
    }
}
