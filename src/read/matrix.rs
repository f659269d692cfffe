//! Matrices as MATLAB and Julia write them: one pair of brackets, in which `;` or a line ends a row.

use itertools::Itertools;

use super::ends::Ends;
use super::error::Fault;
use super::layout::{Layout, Line};
use super::legend::{Legend, is_value};
use super::looks::is_prose;
use super::note::Notes;
use super::rows::fill;
use super::text::{around, is_filler, lines};
use super::{BoardFile, Format};
use crate::error::reserve;

/// What lies within the brackets of the only matrix. Several are rows, each in its own brackets.
pub(super) fn find<'a>(text: &'a str, legend: &Legend) -> Option<&'a str> {
    let is_code = |line: &str| {
        line.contains(['=', '%', '(', ')', '`', '\'', '*'])
            || is_prose(line)
            || line.chars().all(is_filler)
    };
    if legend.lists('[')
        || lines(text).next().is_some_and(|top| !top.contains('[') && !is_code(top))
    {
        return None;
    }
    let is_cell = |word: &str| is_value(word) || legend.prices.of(word).is_some();
    let brackets = memchr::memchr_iter(b'[', text.as_bytes()).filter_map(|at| {
        let rest = &text[at + 1..];
        let (inner, after) = rest.split_at(memchr::memchr2(b'[', b']', rest.as_bytes())?);
        let first = rows(inner).next().filter(|_| after.starts_with(']'))?;
        // A line that ends in a comma goes on, as in a flat list.
        let is_row = first.contains(is_filler) && !first.ends_with(',');
        let has_rows = inner.contains(';') || is_row && rows(inner).nth(1).is_some();
        (has_rows && first.split(is_filler).any(is_cell)).then_some(inner)
    });
    let matrix = brackets.exactly_one().ok()?;
    let (before, after) = around(text, matrix);
    lines(&before[..before.len() - 1]).chain(lines(&after[1..])).all(is_code).then_some(matrix)
}

pub(super) fn read<'a>(
    text: &'a str,
    matrix: &'a str,
    legend: &Legend,
    layered: bool,
    notes: &mut Notes<'a>,
) -> Result<BoardFile, Fault<'a>> {
    let after = around(text, matrix).1[1..].trim_start_matches(' ');
    if after.starts_with(['\'', '*', '.']) {
        return Err(Fault::malformed(
            after,
            "a matrix is not transposed or multiplied; write it out",
        ));
    }
    let mut lines = Vec::new();
    for text in rows(matrix) {
        reserve(&mut lines, 1)?;
        lines.push(Line { text, after_gap: false });
    }
    let layout = Layout::table(&lines);
    let file =
        fill(matrix, Format::List, legend, notes, &|rows| layout.walk(&lines, 0, false, rows))?;
    Ok(file.with_ends(Ends::beside(text, matrix, layered, notes)?))
}

/// The rows, without `%` comments and the `...` that continues a line.
fn rows(matrix: &str) -> impl Iterator<Item = &str> {
    let code = lines(matrix).map(|line| line.split_once('%').map_or(line, |(code, _)| code));
    code.flat_map(|line| line.split(';')).map(str::trim).filter(|row| !["", "..."].contains(row))
}
