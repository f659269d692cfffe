//! Matrices as MATLAB and Julia write them: one pair of brackets, in which `;` or a line ends a row.

use itertools::Itertools;

use super::ends::{Ends, is_aside};
use super::layout::Layout;
use super::legend::Legend;
use super::line::{Line, sample};
use super::note::Notes;
use super::options::Options;
use super::sheet::Sheet;
use super::symbol::{is_prose, may_be_cell};
use super::text::{around, is_filler, lines};
use super::{BoardFile, Error, Format, Result};

/// What lies within the brackets of the only matrix. Several are rows, each in its own brackets.
pub(super) fn find(text: &str) -> Option<&str> {
    let brackets = || memchr::memchr_iter(b'[', text.as_bytes());
    let is_alone = brackets().nth(1).is_none();
    let matrices = brackets().filter_map(|at| {
        let (before, rest) = (text[..at].trim_end_matches([' ', '\t']), &text[at + 1..]);
        let (inner, after) = rest.split_at(memchr::memchr2(b'[', b']', rest.as_bytes())?);
        let first = rows(inner).next().filter(|_| after.starts_with(']'))?;
        let is_matrix = match rows(inner).nth(1) {
            // A line that ends in a comma goes on, as in a flat list.
            Some(_) => inner.contains(';') || first.contains(is_filler) && !first.ends_with(','),
            None => before.ends_with('=') && is_alone && !lines(text).any(is_aside),
        };
        let is_value = before.is_empty() || before.ends_with(['=', ':', '(', '\n', '\r']);
        (is_matrix && is_value && first.split(is_filler).any(may_be_cell)).then_some(inner)
    });
    let matrix = matrices.exactly_one().ok()?;
    let (before, after) = around(text, matrix);
    let is_code = |line: &str| {
        line.contains(['=', '%', '(', ')', '`']) || is_prose(line) || line.chars().all(is_filler)
    };
    lines(&before[..before.len() - 1]).chain(lines(after).skip(1)).all(is_code).then_some(matrix)
}

pub(super) fn read(
    text: &str,
    matrix: &str,
    options: &Options,
    notes: &mut Notes,
) -> Result<BoardFile> {
    let after = around(text, matrix).1[1..].trim_start_matches(' ');
    if after.starts_with(['\'', '*', '.']) {
        let message = "a matrix is not transposed or multiplied; write it out";
        return Err(Error::malformed(after, message));
    }
    let lines = Line::collect(rows(matrix).zip(1..), |_| true)?;
    let layout = Layout::table(sample(&lines));
    let file = Sheet::whole(lines, layout).read(&Legend::new(options, Format::Table, matrix))?;
    let ends = Ends::new(options.layered).beside(text, matrix, notes)?;
    Ok(BoardFile { ends, format: Format::List, ..file })
}

/// The rows, without `%` comments and the `...` that continues a line.
fn rows(matrix: &str) -> impl Iterator<Item = &str> {
    let code = lines(matrix).map(|line| line.split_once('%').map_or(line, |(code, _)| code));
    code.flat_map(|line| line.split(';')).map(str::trim).filter(|row| !["", "..."].contains(row))
}
