//! `distance --queries`.

use std::io::Write;
use std::num::NonZero;
use std::thread;

use gridleap::Point3;
use itertools::Itertools;

use super::job::{Job, Playable};
use crate::cell::Entry;
use crate::failure::{Failure, Result, refuse};
use crate::input::List;
use crate::json::{self, Answer};
use crate::notation::{Cell, Notation};
use crate::output::{self, Output};
use crate::progress;
use crate::setting::Setting;
use crate::size::Size;

/// Pairs go in rounds, so that progress shows and a failure ends the run early. A thread has so
/// many in each.
const PAIRS_A_THREAD: usize = 256;

/// The starts and the goals of one line. Only a mark gives more than one of either.
type Query = [Vec<Point3>; 2];

impl<B: Playable> Job<'_, B> {
    pub fn queries(&mut self, list: &List<'_>, out: &mut Output) -> Result<()> {
        let (setting, entries) = (self.setting, list.entries());
        // Every cell is checked before any search, but only a round of them is kept.
        let is_blocked = |&start: &Point3| !self.board.is_open(Cell::from_point(start));
        let blocked = resolve(setting, list, entries)?
            .process_results(|all| all.filter(|[from, _]| from.iter().any(is_blocked)).count())?;
        let total = entries.len() / 2;
        let round = PAIRS_A_THREAD * thread::available_parallelism().map_or(1, NonZero::get);
        let mut answers = Vec::with_capacity(total);
        progress::track("searching", Some(total as u64), |advance| -> Result<()> {
            for part in entries.chunks(2 * round) {
                let queries = &resolve(setting, list, part)?.collect::<Result<Vec<_>>>()?;
                for (answer, [from, to]) in self.distances(queries).into_iter().zip(queries) {
                    let place = || list.place(&entries[2 * answers.len()]);
                    let distance = answer.map_err(|error| Failure::from(error).at(place()))?;
                    let wants_reason = self.json && distance.is_none();
                    answers.push(distance.ok_or_else(|| {
                        wants_reason.then(|| self.why_no_route(from, to)).flatten()
                    }));
                }
                advance(queries.len() as u64);
            }
            Ok(())
        })?;
        for &answer in &answers {
            match (answer, self.json) {
                (Ok(distance), false) => writeln!(out, "{distance}")?,
                (Err(_), false) => writeln!(out, "-1")?,
                (Ok(distance), true) => json::line(out, &Answer::of(distance))?,
                (Err(why), true) => json::line(out, &Answer::default().because(why))?,
            }
        }
        out.flush()?;
        if blocked > 0 {
            output::note(format_args!(
                "the start lies on an obstacle in {blocked} of {total} pairs"
            ));
        }
        if let (lost @ 1.., false) =
            (answers.iter().filter(|answer| answer.is_err()).count(), self.json)
        {
            output::note(format_args!("no route for {lost} of {total} pairs; --json says why"));
        }
        Ok(())
    }

    /// Plain pairs go to all cores, and those with several starts or goals one after another.
    fn distances(&mut self, queries: &[Query]) -> Vec<gridleap::Result<Option<u64>>> {
        let pair = |[from, to]: &Query| match (&from[..], &to[..]) {
            (&[from], &[to]) => Some((B::Cell::from_point(from), B::Cell::from_point(to))),
            _ => None,
        };
        let mut plain = self.search.distances(queries.iter().filter_map(pair)).into_iter();
        let answer = |query @ [from, to]: &Query| {
            let known = pair(query).and_then(|_| plain.next());
            known.unwrap_or_else(|| self.search.distance(Self::ends(from), Self::ends(to)))
        };
        queries.iter().map(answer).collect()
    }
}

/// Checks some of a list's entries against the board.
fn resolve(
    setting: &Setting<'_>,
    list: &List<'_>,
    entries: &[Entry],
) -> Result<impl Iterator<Item = Result<Query>>> {
    let size = setting.notation.size;
    let map = list.scenario().map(|[rows, cols]| Size::Flat { rows, cols });
    let notation = match (map, entries.first()) {
        (Some(map), Some(first)) if map != size => {
            refuse!(
                "{}: the scenario is for a map of {map}, but the board is {size}",
                list.place(first)
            )
        }
        (Some(_), _) => Notation { xy: true, base: 0, ..setting.notation },
        (None, _) => setting.notation,
    };
    let cells = move |entry: &Entry| {
        setting.cells(entry.cell, notation).map_err(|fault| fault.at(list.place(entry)))
    };
    Ok(entries.iter().tuples().map(move |(from, to)| Ok([cells(from)?, cells(to)?])))
}
