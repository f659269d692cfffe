//! Maps of the Moving AI benchmarks: `type octile`, `height R`, `width C`, `map`, then the rows.

use super::legend::Legend;
use super::options::Options;
use super::rows::{Rows, check_size};
use super::text::{Quoted, counted, end_of, filled_lines};
use super::{BoardFile, Cause, Error, Format, Result};

pub(super) fn is_map(text: &str) -> bool {
    let mut lines = filled_lines(text);
    lines.next().is_some_and(|line| value_of("type", line).is_some())
        && lines
            .next()
            .is_some_and(|line| value_of("height", line).or(value_of("width", line)).is_some())
}

pub(super) fn read(text: &str, options: &Options) -> Result<BoardFile> {
    let legend = &Legend::new(options, Format::Map, text);
    let mut lines = filled_lines(text);
    let (height, width) = header(&mut lines, end_of(text.trim_end()))?;
    let mut rows = Rows::new(legend);
    let (mut count, mut last) = (0, end_of(text.trim_end()));
    for line in lines {
        rows.push_packed(line, 0)?;
        if let Some(cols) = rows.width().filter(|&cols| cols != width) {
            let cells = counted(cols, "cell");
            let message = format!("this row has {cells} but the width is {width}; correct one");
            return Err(Error::at(line, Cause::Ragged, message));
        }
        (count, last) = (count + 1, line);
    }
    if count != height {
        let rows = counted(count, "row");
        let message = format!("the map has {rows} but its height is {height}; correct one");
        return Err(Error::at(last, Cause::Ragged, message));
    }
    rows.finish(Format::Map, last)
}

/// The height and the width, from the lines down to `map`.
fn header<'a>(lines: &mut impl Iterator<Item = &'a str>, end: &'a str) -> Result<(usize, usize)> {
    let (mut height, mut width) = (None, None);
    loop {
        let line = lines.next().unwrap_or(end);
        if let Some(value) = value_of("height", line) {
            height = Some(side(value)?);
        } else if let Some(value) = value_of("width", line) {
            width = Some(side(value)?);
        } else if let (Some(height), Some(width), Some("")) = (height, width, value_of("map", line))
        {
            return Ok((height as usize, width as usize));
        } else if value_of("type", line).is_none() {
            let message =
                "a map begins with the lines `type octile`, `height R`, `width C` and `map`";
            return Err(Error::malformed(line, message));
        }
        check_size(line, height.unwrap_or(0), width.unwrap_or(0))?;
    }
}

fn side(value: &str) -> Result<u64> {
    value.parse().map_err(|error: std::num::ParseIntError| {
        let shown = Quoted(value);
        if *error.kind() == std::num::IntErrorKind::PosOverflow {
            let message = format!("a side of {shown} is too large: the limit is 2^32 cells");
            return Error::at(value, Cause::TooLarge, message);
        }
        Error::malformed(value, format!("{shown} is no size; write a whole number"))
    })
}

/// The rest of a line whose first word is `key`.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (word, rest) = line.split_at_checked(key.len())?;
    let is_whole = rest.chars().next().is_none_or(char::is_whitespace);
    (is_whole && word.eq_ignore_ascii_case(key)).then(|| rest.trim_start())
}
