//! A* on 64 cells at a time, for a far pair with a few scattered obstacles between them.
//!
//! Take the wall of the piece's hull that faces the goal. A leap's *slack* is how far it falls short
//! of that wall's pace, and a leap with none is *tight*. Every route between two cells makes the same
//! progress, so the one with the fewest moves is the one with the least slack.
//!
//! A *level* is the cells whose best routes have the same slack. One pass over a string of bits finds
//! a whole level, and on fairly open ground a route of hundreds of moves needs only a few levels.

mod band;
mod course;
mod levels;
mod trace;

use fearless_simd::{Level, dispatch};

use self::band::Band;
use self::course::Course;
use self::levels::Levels;
use super::plane::Hull;
use super::steps::Steps;
use super::{Found, Limits, Side};
use crate::board::{Grid, Shape};
use crate::error::Result;
use crate::point::Point3;

const WORD: usize = u64::BITS as usize;
/// The work follows the area between the ends. Past this many words, a search that follows only their
/// distance is quicker.
const MAX_WORDS: u64 = 4096;

/// No goal may be a start. The leaps must be plain, short and unfiltered, and a mirrored seam must not
/// change them.
#[derive(Clone, Copy)]
pub(super) struct SlackQuery<'a> {
    pub board: (Shape, &'a Grid),
    pub piece: (&'a Steps, &'a Hull),
    pub ends: [&'a [Point3]; 2],
    /// The moves on the empty board.
    pub at_least: u64,
    pub limits: Limits,
    pub wants_route: bool,
}

/// The memory of the search.
#[derive(Debug)]
pub(super) struct Slack {
    /// The vector instructions to use.
    simd: Level,
    pub levels: Levels,
}

impl Slack {
    pub fn new(simd: Level) -> Self {
        Self { simd, levels: Levels::default() }
    }

    /// The shortest route within the limit on moves, if there is one. It gives up, with `None`, if it
    /// would have to look at routes much longer than the empty board's, or if no band of a modest
    /// size holds the others.
    pub fn meet(&mut self, query: SlackQuery<'_>) -> Option<Option<Found<Point3>>> {
        let SlackQuery { board: (shape, _), piece: piece @ (steps, hull), limits, .. } = query;
        let max_moves = (query.at_least + query.at_least / 32 + 6).min(limits.max_moves);
        let (mut words, mut best) = (MAX_WORDS.min(limits.visits() / WORD as u64), None);
        for ends in hull.pairs_within(shape, steps.reach, query.ends, max_moves)? {
            let ends = ends.map(|end| shape.axial(end));
            let max_moves = best.as_ref().map_or(max_moves, |it: &Found<_>| it.distance - 1);
            if hull.may_cover(ends[0], ends[1], max_moves) {
                let bands = Side::BOTH.into_iter().filter_map(|side| {
                    let course = Course::new(side, piece, ends, max_moves)?;
                    Some((Band::new(shape, &course)?, course))
                });
                let (band, course) = bands.min_by_key(|(band, _)| band.words)?;
                words = words.checked_sub(band.words)?;
                best = self.search(query, &band, &course).ok()?.or(best);
            }
        }
        (best.is_some() || max_moves == limits.max_moves).then_some(best)
    }

    /// The shortest route of a course.
    fn search(
        &mut self,
        query: SlackQuery<'_>,
        band: &Band,
        course: &Course<'_>,
    ) -> Result<Option<Found<Point3>>> {
        let levels = &mut self.levels;
        levels.reset(band, course)?;
        dispatch!(self.simd, simd => band.copy(simd, query.board, course.root, &mut levels.unseen));
        for slack in 0..=course.slack {
            dispatch!(self.simd, _ => levels.grow())?;
            if levels.has_arrived() {
                let route =
                    query.wants_route.then(|| trace::route(query, levels, band, course, slack));
                return Ok(Some(Found {
                    distance: course.moves(slack),
                    route: route.unwrap_or_default(),
                }));
            }
        }
        Ok(None)
    }
}
