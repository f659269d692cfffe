//! Lines at the top that could be rows or a heading. They are never skipped, only pointed out.

use std::fmt;

use super::legend::number;
use super::looks::{self, counts};
use super::text::{is_filler, place};

/// A contest has no more lines of numbers above its board, nor more numbers on one.
const FEW: usize = 8;

/// What the top lines look like. Of several, the last in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    Title,
    /// Labels that count the columns: `0,1,2`.
    Header,
    /// A contest's sizes and coordinates.
    Numbers,
}

pub(super) struct Top<'a> {
    pub doubt: Doubt,
    /// The first line below them, and how many lines of the file precede it.
    pub board: &'a str,
    pub lines: usize,
}

impl<'a> Top<'a> {
    /// The first of some `lines` of `file` that are unlike the last, judged with no legend.
    pub fn of(file: &str, lines: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let (total, last) = (1..).zip(lines.clone()).last()?;
        let titles = lines.clone().take(total - 1).take_while(|line| is_title(line)).count();
        let rest: Vec<_> = lines.clone().take(total - 1).skip(titles).take(FEW).collect();
        let is_header = |line| fields(line).nth(2).is_some() && counts(fields(line));
        let (doubt, more) = match numbers(&rest, total - titles, last) {
            _ if rest.first().is_some_and(|line| is_header(line)) => (Doubt::Header, 1),
            0 => (Doubt::Title, 0),
            more => (Doubt::Numbers, more),
        };
        let board = lines.clone().nth(titles + more).filter(|_| titles + more > 0)?;
        Some(Self { doubt, board, lines: place(file, board).0 - 1 })
    }
}

fn is_title(line: &str) -> bool {
    looks::is_label(line) || looks::is_prose(line) && fields(line).filter_map(number).count() < 2
}

/// How many of the `top` lines, of `total`, are numbers that stand apart from rows like `last`.
fn numbers(top: &[&str], total: usize, last: &str) -> usize {
    let is_numbers = |line: &&&str| {
        (1..=FEW).contains(&fields(line).take(FEW + 1).count())
            && fields(line).all(|field| number(field).is_some())
    };
    let top = &top[..top.iter().take_while(is_numbers).count()];
    let Some(first) = top.first() else { return 0 };
    let (width, len) = (fields(last).count(), last.trim().chars().count());
    let has_digits = last.contains(|c: char| c.is_ascii_digit());
    // How many slips would make a line of a row.
    let slips = |line: &&str| match fields(line).count() {
        1 if width == 1 && has_digits => line.trim().len().abs_diff(len),
        _ if width == 1 && len > 2 || !has_digits && !last.contains(['S', 'E']) => 2,
        count => count.abs_diff(width),
    };
    // A size says where the rows begin, unless that would cost a line that looks just like them.
    let is_large = |line: &str| fields(line).filter_map(number).any(|value| value > 1.0);
    let is_apart = |line: &&str| slips(line) > 0 || is_large(line) && !is_large(last);
    let by_size = |[rows, cols]: [u64; 2]| {
        let lines = top.get(1..total.checked_sub(rows.try_into().ok()?)?)?;
        let is_safe =
            is_apart(first) && (lines.is_empty() || rows > 1 && lines.iter().any(is_apart));
        (is_safe && [width, len].contains(&(cols as usize))).then_some(lines.len() + 1)
    };
    let stated = match looks::size(first).as_deref() {
        Some(&[side]) => by_size([side, side]),
        Some(&[a, b, ..]) => by_size([a, b]).or_else(|| by_size([b, a])),
        _ => None,
    };
    stated.unwrap_or_else(|| {
        let unlike = top.iter().map(slips).take_while(|&slips| slips > 0);
        // One slip is a faulty row, and so is a last row that is unlike all the others.
        let is_heading = unlike.clone().sum::<usize>() > 1 && unlike.clone().count() + 1 < total;
        if is_heading { unlike.count() } else { 0 }
    })
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_filler(c) || c == '|' || c == '"').filter(|field| !field.is_empty())
}

impl fmt::Display for Top<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.doubt == Doubt::Header { "header" } else { "heading" };
        match self.lines {
            1 => write!(f, "if line 1 is a {what}, skip it"),
            lines => write!(f, "if lines 1 to {lines} are a {what}, skip them"),
        }
    }
}
