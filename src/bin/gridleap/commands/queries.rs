//! `distance --queries`.

use std::io::Write;
use std::num::NonZero;
use std::thread;

use gridleap::{Piece, Point3};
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
use crate::total::Total;

/// Pairs go in rounds, so that progress shows and a failure ends the run early. A thread has so
/// many in each.
const PAIRS_A_THREAD: usize = 256;

/// The starts and the goals of one line. Only a mark gives more than one of either.
type Query = [Vec<Point3>; 2];

/// The total of a pair that has a route, and its moves if those are wanted beside a cost.
type Reply = Option<(Total, Option<u64>)>;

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
                for (answer, [from, to]) in self.replies(queries).into_iter().zip(queries) {
                    let place = || list.place(&entries[2 * answers.len()]);
                    let reply = answer.map_err(|error| Failure::from(error).at(place()))?;
                    let wants_reason = self.json && reply.is_none();
                    let why = if wants_reason { self.why_no_route(from, to)? } else { None };
                    answers.push(reply.ok_or(why));
                }
                advance(queries.len() as u64);
            }
            Ok(())
        })?;
        for &answer in &answers {
            match (answer, self.json) {
                (Err(_), false) => writeln!(out, "-1")?,
                (Err(why), true) => json::line(out, &self.no_answer().because(why))?,
                (Ok((cost, Some(moves))), _) => {
                    json::line(out, &Answer::of(moves).cost(Some(cost)))?
                }
                (Ok((Total::Whole(moves), None)), true) => json::line(out, &Answer::of(moves))?,
                (Ok((total, None)), _) => writeln!(out, "{total}")?,
            }
        }
        out.flush()?;
        if list.scenario().is_some() && !self.follows_moving_ai() {
            output::note(
                "a scenario's own lengths are for `--piece octile --move-cost length` on its map alone",
            );
        }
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

    fn follows_moving_ai(&self) -> bool {
        let args = self.setting.args;
        *self.search.piece() == Piece::octile()
            && (self.priced.is_some() && args.costs.is_none())
            && (args.wrap.is_none() && args.cells.hex.is_none())
    }

    /// Plain pairs go to all cores. Those with several starts or goals go one after another, and so
    /// do all if only a route tells both cost and moves.
    fn replies(&mut self, queries: &[Query]) -> Vec<gridleap::Result<Reply>> {
        if self.json && self.priced.is_some() {
            let reply = |[from, to]: &Query| {
                let found = self.route(from, to)?;
                Ok(found.and_then(|(route, cost)| Some((cost?, Some(route.distance())))))
            };
            return queries.iter().map(reply).collect();
        }
        let pair = |[from, to]: &Query| match (&from[..], &to[..]) {
            (&[from], &[to]) => Some((B::Cell::from_point(from), B::Cell::from_point(to))),
            _ => None,
        };
        let pairs = queries.iter().filter_map(pair).collect_vec();
        let plain = match &mut self.priced {
            Some(priced) => priced.totals(pairs),
            None => {
                let distances = self.search.distances(pairs).into_iter();
                distances.map(|distance| Ok(distance?.map(Total::Whole))).collect()
            }
        };
        let mut plain = plain.into_iter();
        let reply = |query @ [from, to]: &Query| {
            let known = pair(query).and_then(|_| plain.next());
            Ok(known.unwrap_or_else(|| self.total(from, to))?.map(|total| (total, None)))
        };
        queries.iter().map(reply).collect()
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
