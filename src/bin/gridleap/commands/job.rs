//! A search on a board of a known type, with what the commands share.

use std::path::Path;

use gridleap::draw::{Drawable, Picture};
use gridleap::{Board, Lattice, Piece, Point3, Search, any};

use super::priced::{Boxed, Ends};
use crate::args::Pair;
use crate::cell::Written;
use crate::failure::{Failure, Result};
use crate::notation::Cell;
use crate::output::{self, harmless};
use crate::progress;
use crate::setting::Setting;

/// Any board that the options can describe.
pub trait Playable: Lattice + Board<Cell: Cell> + Drawable + Sync {}

impl<B: Lattice + Board<Cell: Cell> + Drawable + Sync> Playable for B {}

pub struct Job<'a, B: Playable> {
    /// The board that is searched. With a footprint, it is blocked wherever the unit does not fit.
    pub board: &'a B,
    /// The board with its real obstacles, for pictures.
    pub drawn: &'a B,
    pub search: Search<&'a B, Piece>,
    /// The same search with costs, if there are any.
    pub priced: Option<Boxed<'a, B::Cell>>,
    pub setting: &'a Setting<'a>,
    pub pair: Option<&'a Pair>,
    pub json: bool,
    /// Whether a grid will take over if the budget runs out.
    pub is_trial: bool,
}

pub fn cells<C: Cell>(points: &[Point3]) -> impl Iterator<Item = C> {
    points.iter().map(|&point| C::from_point(point))
}

pub fn save<B: Drawable>(picture: &Picture<'_, B>, path: &Path) -> Result<()> {
    progress::spin("drawing", || picture.save(path)).map_err(|error| {
        Failure::Refused(format!("cannot draw {}: {error}", harmless(&path.to_string_lossy())))
    })
}

impl<'a, B: Playable> Job<'a, B> {
    pub fn ends(points: &[Point3]) -> Ends<'_, B::Cell> {
        any(points.iter().map((|&point| Cell::from_point(point)) as fn(&Point3) -> B::Cell))
    }

    pub fn starts(&self) -> Ends<'a, B::Cell> {
        Self::ends(&self.setting.starts)
    }

    pub fn goals(&self) -> Ends<'a, B::Cell> {
        Self::ends(&self.setting.goals)
    }

    pub fn write(&self, cell: B::Cell) -> Written {
        self.setting.notation.write(cell.point())
    }

    /// Ends the notes about a blocked goal.
    pub fn blocked_goal_hint(&self) -> &'static str {
        match self.pair.and_then(|pair| pair.flood.question.footprint) {
            Some(_) => "with --footprint, all of the unit's cells must be open and on the board",
            None => "--occupied-goal lets a move land on it",
        }
    }

    /// A sparse board ends where the unit last fits, so no search can begin or end past that.
    pub fn check_overhang(&self) -> Result<()> {
        let Setting { starts, goals, .. } = self.setting;
        match cells(starts).chain(cells(goals)).find(|&end| self.board.check(end).is_err()) {
            Some(end) => Err(Failure::Unserved(format!(
                "--footprint: at {} the unit hangs over the edge of the board; name its top left cell",
                self.write(end)
            ))),
            None => Ok(()),
        }
    }

    /// Notes a start that is open, but has no room for the unit.
    pub fn note_cramped_start(&self) {
        let is_cramped = |&start: &B::Cell| self.drawn.is_open(start) && !self.board.is_open(start);
        if let Some(start) = cells(&self.setting.starts).find(is_cramped) {
            output::note(format_args!(
                "the unit does not fit at the start {}; it may still leave it",
                self.write(start)
            ));
        }
    }

    /// The board, with its axes in the user's coordinates.
    pub fn bare_picture(&self) -> Picture<'a, B> {
        let notation = self.setting.notation;
        let picture =
            Picture::new(self.drawn).labels(move |axis, index| notation.label(axis, index));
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
