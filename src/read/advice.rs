//! What to suggest after a fault.
//!
//! Faults and doubts offer options. The file is read again with each, and with whatever that reading
//! offers in turn. The error names every set of options that gives a board, so a file with several
//! readings is never steered to one of them.

use std::collections::VecDeque;
use std::mem::discriminant;

use itertools::Itertools;

use super::error::{Attempt, Fault};
use super::note::Notes;
use super::options::{Cell, Options};
use super::text::place;
use super::{BoardFile, Cause, Error, Fix};

type Read = for<'a> fn(&'a str, &Options, &mut Notes) -> Attempt<'a, BoardFile>;

pub(super) fn read_or_advise(
    file: &str,
    options: &Options,
    read: Read,
) -> Result<BoardFile, Error> {
    let mut notes = Notes::on(file);
    let mut fault = match read(file, options, &mut notes) {
        Ok(board) => return Ok(BoardFile { notes: notes.into_sorted(), ..board }),
        Err(fault) => fault,
    };
    let mut trials = Trials::default();
    trials.offer(&[], notes, Some(&fault));
    let mut besides = None;
    while let Some(fixes) = trials.waiting.pop_front() {
        let mut notes = Notes::on(file);
        let result = read(file, &fixes.iter().fold(options.clone(), with), &mut notes);
        trials.offer(&fixes, notes, result.as_ref().err());
        match result {
            // A legend would make one long row of `..#/...`.
            Ok(board) if board.grid.rows() == 1 && is_between_rows(&fault) && fixes.len() == 1 => {}
            Ok(board) => trials.record(fixes, [board.layers, board.grid.rows(), board.grid.cols()]),
            Err(next) if fixes == [Fix::Symbols] => besides = Some(next),
            // That a format needs a mended file does not make another the right one.
            Err(Fault { at: Some(at), fixes: more, .. }) if more.is_empty() => {
                if let Some(Fix::Format(format)) = fixes.last() {
                    let line = place(file, at).0;
                    let doubt = format!("if its format is {format}, correct line {line}");
                    trials.doubts.push((doubt, None));
                }
            }
            Err(_) => {}
        }
    }

    let fixes = trials.readings.into_iter().map(|(fixes, _)| fixes).collect_vec();
    let is_named = |fix: Fix| fixes.iter().flatten().contains(&fix);
    if fault.cause == Cause::UnknownSymbol && is_named(Fix::Symbols) {
        fault.message += ", or say which symbols are open or blocked";
    } else if fixes.is_empty() && is_between_rows(&fault) && besides.is_none() {
        fault.message += ", or put each row on a line of its own";
    } else if let Some(Fault { at: Some(at), message, .. }) = besides.filter(|_| fixes.is_empty()) {
        fault.message += &format!(". Besides, in line {}: {message}", place(file, at).0);
    }
    let doubts = trials.doubts.iter().filter(|(_, fix)| fix.is_none_or(is_named));
    fault.message.extend(doubts.map(|(doubt, _)| format!("; {doubt}")).unique());
    Err(fault.locate(file, fixes))
}

fn is_between_rows(fault: &Fault) -> bool {
    fault.cause == Cause::UnknownSymbol && fault.at.is_some_and(|symbol| " /\\|".contains(symbol))
}

/// A search, fewest options first. It is short, as a set has few options of a kind.
#[derive(Default)]
struct Trials {
    waiting: VecDeque<Vec<Fix>>,
    seen: Vec<Vec<Fix>>,
    readings: Vec<(Vec<Fix>, [usize; 3])>,
    doubts: Vec<(String, Option<Fix>)>,
}

impl Trials {
    /// Plans to add to `fixes` each option that a reading with them has offered.
    fn offer(&mut self, fixes: &[Fix], notes: Notes, fault: Option<&Fault>) {
        let settling = notes.doubts.iter().filter_map(|&(_, fix)| fix);
        for fix in settling.chain(fault.iter().flat_map(|fault| fault.fixes.iter().copied())) {
            let alike = fixes.iter().filter(|other| discriminant(*other) == discriminant(&fix));
            let (alike, is_skip) = (alike.count(), matches!(fix, Fix::SkipLines(_)));
            // A heading is one under any options.
            if is_skip && alike == 0 {
                self.plan(vec![fix]);
            }
            // A header may lie under a contest's numbers, so a second skip may follow the first.
            if alike <= usize::from(is_skip) {
                self.plan([fixes, &[fix]].concat());
            }
        }
        self.doubts.extend(notes.doubts);
    }

    fn plan(&mut self, fixes: Vec<Fix>) {
        if !self.seen.iter().any(|seen| seen.len() == fixes.len() && is_within(&fixes, seen)) {
            self.seen.push(fixes.clone());
            self.waiting.push_back(fixes);
        }
    }

    /// Keeps a set of options, unless some of them give the same board.
    fn record(&mut self, mut fixes: Vec<Fix>, size: [usize; 3]) {
        // The second skip replaces the first.
        fixes = fixes.into_iter().rev().unique_by(discriminant).collect();
        fixes.reverse();
        let is_needless =
            self.readings.iter().any(|(fewer, same)| is_within(fewer, &fixes) && *same == size);
        self.readings.extend((!is_needless).then_some((fixes, size)));
    }
}

fn is_within(some: &[Fix], all: &[Fix]) -> bool {
    some.iter().all(|fix| all.contains(fix))
}

fn with(mut options: Options, &fix: &Fix) -> Options {
    match fix {
        Fix::SkipLines(lines) => options.skipped_lines = lines,
        Fix::Format(format) => options.format = Some(format),
        Fix::Layered => options.layered = true,
        Fix::Costs => options.numbers_are_costs = true,
        // Any list will do, but spaces between walls have the most readings.
        Fix::Symbols => options.list = Some((".".into(), Cell::Open)),
    }
    options
}
