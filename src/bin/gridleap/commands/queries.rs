//! `distance --queries`.

use std::io::Write;

use gridleap::read::Format;
use gridleap::{NoRoute, Piece, Point3};
use itertools::Itertools;

use super::job::{Job, Playable};
use crate::cell::Written;
use crate::failure::{Failure, Result, refuse};
use crate::input::List;
use crate::json::{self, Answer};
use crate::list::Entry;
use crate::notation::{Cell, Notation};
use crate::output::{self, Output};
use crate::setting::{Cells, Setting};
use crate::size::Size;
use crate::total::Total;
use crate::{memory, progress};

/// Pairs go in rounds, so that progress shows and a failure ends the run early. A thread has so
/// many in each.
const PAIRS_A_THREAD: usize = 256;

/// The starts and the goals of one line. Only a mark gives more than one of either.
type Query<'a> = [Cells<'a>; 2];

/// The total of a pair that has a route, and its moves if those are wanted beside a cost.
type Reply = (Total, Option<u64>);

/// The marks that a line opens for itself, and that are obstacles to other lines.
pub type Opened = [Option<char>; 2];

/// A list of pairs, and the answers so far.
pub struct Batch<'a> {
    setting: &'a Setting<'a>,
    list: &'a List<'a>,
    notation: Notation,
    /// The reply to each line, or why it has no route if that is known.
    answers: Vec<Result<Reply, Option<NoRoute>>>,
    blocked_starts: usize,
}

impl<'a> Batch<'a> {
    /// Checks every cell of the list against the board, before any search.
    pub fn new(setting: &'a Setting<'a>, list: &'a List<'a>) -> Result<Self> {
        let size = setting.notation.size;
        let map = list.scenario().map(|[rows, cols]| Size::Flat { rows, cols });
        let notation = match (map, list.entries().first()) {
            (Some(map), Some(first)) if map != size => refuse!(
                "{}: the scenario is for a map of {map}, but the board is {size}",
                list.place(first)
            ),
            (Some(_), _) => Notation { xy: true, base: 0, ..setting.notation },
            (None, _) => setting.notation,
        };
        let answers = memory::collect(std::iter::repeat_n(Err(None), list.entries().len() / 2))?;
        let batch = Self { setting, list, notation, answers, blocked_starts: 0 };
        batch.lines().iter().try_for_each(|line| batch.query(line).map(drop))?;
        Ok(batch)
    }

    /// The boards that the lines need, other than the one with no mark opened.
    pub fn other_boards(&self) -> Vec<Opened> {
        let opened = self.lines().iter().map(|line| self.opened(line));
        opened.filter(|marks| *marks != Opened::default()).unique().collect()
    }

    pub fn write(
        &self,
        piece: &Piece,
        has_costs: bool,
        json: bool,
        out: &mut Output,
    ) -> Result<()> {
        for &answer in &self.answers {
            match (answer, json) {
                (Err(_), false) => writeln!(out, "-1")?,
                (Err(why), true) => json::line(out, &Answer::none(has_costs).because(why))?,
                (Ok((cost, Some(moves))), _) => {
                    json::line(out, &Answer::of(moves).cost(Some(cost)))?
                }
                (Ok((Total::Whole(moves), None)), true) => json::line(out, &Answer::of(moves))?,
                (Ok((total, None)), _) => writeln!(out, "{total}")?,
            }
        }
        out.flush()?;
        let (args, total) = (self.setting.args, self.answers.len());
        let follows_moving_ai = *piece == Piece::octile()
            && (has_costs && args.costs.is_none())
            && (args.wrap.is_none() && args.cells.hex.is_none());
        if self.list.scenario().is_some() && !follows_moving_ai {
            output::note(
                "a scenario's own lengths are for `--piece octile --move-cost length` on its map alone",
            );
        }
        if let blocked @ 1.. = self.blocked_starts {
            output::note(format_args!(
                "the start lies on an obstacle in {blocked} of {total} pairs"
            ));
        }
        if let (lost @ 1.., false) = (self.answers.iter().filter(|it| it.is_err()).count(), json) {
            output::note(format_args!("no route for {lost} of {total} pairs; --json says why"));
        }
        Ok(())
    }

    /// Whether this is a Moving AI scenario on its own kind of map, where water has its own rules.
    fn is_benchmark(&self) -> bool {
        let origin = self.setting.origin.as_ref();
        self.list.scenario().is_some() && origin.is_some_and(|it| it.format == Format::Map)
    }

    fn lines(&self) -> &'a [[Entry; 2]] {
        self.list.entries().as_chunks().0
    }

    fn query(&self, [from, to]: &[Entry; 2]) -> Result<Query<'a>> {
        let cells = |entry: &Entry| {
            let cells = self.setting.cells(entry.cell, self.notation);
            cells.map_err(|fault| fault.at(self.list.place(entry)))
        };
        Ok([cells(from)?, cells(to)?])
    }

    fn opened(&self, line: &[Entry; 2]) -> Opened {
        line.map(|entry| match entry.cell {
            Written::Mark(mark) => self.setting.is_obstacle(mark).then_some(mark),
            _ => None,
        })
    }
}

impl<B: Playable> Job<'_, B> {
    /// Answers the lines that open just these marks, which are open on this job's board.
    pub fn queries(&mut self, batch: &mut Batch<'_>, opened: Opened) -> Result<()> {
        let (lines, round) = (batch.lines(), PAIRS_A_THREAD * rayon::current_num_threads());
        let mut blocked_starts = 0;
        progress::track("searching", Some(lines.len() as u64), |advance| -> Result<()> {
            for part in &(0..lines.len()).chunks(round) {
                let own = part.filter(|&at| batch.opened(&lines[at]) == opened).collect_vec();
                let queries: Vec<_> =
                    own.iter().map(|&at| batch.query(&lines[at])).try_collect()?;
                let replies = self.replies(&queries);
                for (at, [from, to], reply) in itertools::izip!(own, &queries, replies) {
                    let place = || batch.list.place(&lines[at][0]);
                    let reply = reply.map_err(|error| Failure::from(error).at(place()))?;
                    let wants_reason = self.json && reply.is_none();
                    let why = if wants_reason { self.why_no_route(from, to)? } else { None };
                    batch.answers[at] = reply.ok_or(why);
                    let is_blocked = |&start: &Point3| !self.board.is_open(Cell::from_point(start));
                    blocked_starts += usize::from(from.iter().any(is_blocked));
                    if blocked_starts > 0 && batch.is_benchmark() {
                        refuse!(
                            "{}: the start lies in water or on an obstacle, and routes within water are \
                             not searched; remove the line, or add --open .GSW to make water ground",
                            place()
                        );
                    }
                }
                advance(queries.len() as u64);
            }
            Ok(())
        })?;
        batch.blocked_starts += blocked_starts;
        Ok(())
    }

    /// Plain pairs go to all cores. Those with several starts or goals go one after another, and so
    /// do all if only a route tells both cost and moves.
    fn replies(&mut self, queries: &[Query<'_>]) -> Vec<gridleap::Result<Option<Reply>>> {
        if self.json && self.priced.is_some() {
            let reply = |[from, to]: &Query<'_>| {
                let found = self.route(from, to)?;
                Ok(found.and_then(|(route, cost)| Some((cost?, Some(route.distance())))))
            };
            return queries.iter().map(reply).collect();
        }
        let pair = |[from, to]: &Query<'_>| match (&from[..], &to[..]) {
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
        let reply = |query @ [from, to]: &Query<'_>| {
            let known = pair(query).and_then(|_| plain.next());
            Ok(known.unwrap_or_else(|| self.total(from, to))?.map(|total| (total, None)))
        };
        queries.iter().map(reply).collect()
    }
}
