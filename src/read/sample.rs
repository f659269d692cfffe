//! The lines that are plainly rows, from which to judge the layout and the lines above.

use itertools::Itertools;

use super::ends::is_aside;
use super::layout::Line;
use super::legend::Legend;
use super::looks::{counts, is_label, is_rule, size, words};
use super::symbol::number;
use super::text::is_filler;

/// A contest has no more lines of numbers above its board, nor more numbers on one.
const FEW: usize = 8;

/// The lines from the first that is plainly no heading, and the last line of a contest's numbers
/// above them, if any. The last line is always a row.
pub(super) fn of<'l, 'a>(
    lines: &'l [Line<'a>],
    legend: &Legend,
) -> (&'l [Line<'a>], Option<&'a str>) {
    let Some((last, above)) = lines.split_last() else { return (lines, None) };
    let is_text = |Line { text, .. }: &&Line| {
        is_rule(text)
            || is_aside(text)
            || is_label(text)
            || text.starts_with("# ") && text.contains(char::is_numeric) && !last.text.contains('#')
            || words(text, legend).next().is_some()
    };
    // A bare `#` between comments is one of them.
    let texts = above.iter().take_while(|line| is_text(line) || line.text == "#");
    let titles = texts.positions(|line| is_text(&line)).last().map_or(0, |last| last + 1);
    let top = titles + numbers(&above[titles..], last.text);
    let more = above[top..].iter().take_while(|line| is_text(line) || size(line.text).is_some());
    (&lines[top + more.count()..], above[titles..top].last().map(|line| line.text))
}

/// How many of the first lines are numbers that stand apart from rows like `last`.
fn numbers(above: &[Line], last: &str) -> usize {
    let (width, len) = (fields(last).count(), last.trim().chars().count());
    let is_numbers = |line: &&str| {
        (1..=FEW).contains(&fields(line).take(FEW + 1).count())
            && fields(line).all(|field| number(field).is_some() && !field.starts_with('-'))
            // `0 1 2` above three columns is a header.
            && !(width > 2 && fields(line).count() == width && counts(fields(line)))
            // A header over an index is set in.
            && !line.starts_with(|c| c == '|' || is_filler(c) && !last.starts_with(c))
    };
    let top: Vec<_> = above.iter().map(|line| line.text).take(FEW).take_while(is_numbers).collect();
    let Some(first) = top.first() else { return 0 };
    let has_digits = last.contains(|c: char| c.is_ascii_digit());
    // How many slips would make a row of a line.
    let slips = |line: &&str| match fields(line).count() {
        1 if width == 1 && has_digits => line.trim().len().abs_diff(len),
        _ if width == 1 && len > 2 || !has_digits && !last.contains(['S', 'E']) => 2,
        count => count.abs_diff(width),
    };
    let unlike = top.iter().map(slips).take_while(|&slips| slips > 0);
    // One slip is a faulty row, and so is a last row of numbers that is unlike all the others.
    let is_heading =
        unlike.clone().sum::<usize>() > 1 && (unlike.clone().count() < above.len() || !has_digits);
    let unlike = if is_heading { unlike.count() } else { 0 };

    // Lines that look just like rows are a size and two ends on the board, if the rest has that size.
    let (a, b) = values(first).chain(values(first)).next_tuple().unwrap_or_default();
    let are_cells = |line: &str| {
        values(line).count().is_multiple_of(2) && values(line).all(|value| value <= a.max(b))
    };
    let has_two_ends =
        |lines: usize| top[..lines].iter().flat_map(|line| values(line)).count() <= 6;
    let most =
        1 + (1..top.len()).take_while(|&at| are_cells(top[at]) && has_two_ends(at + 1)).count();
    let by_size = |(rows, cols): (usize, usize)| {
        let lines = (above.len() + 1).checked_sub(rows)?;
        // The size leaves out any header and index.
        let fits =
            lines <= most + 1 && [width, if width > 1 { width - 1 } else { len }].contains(&cols);
        (fits && lines > 0 && (a.max(b) > 1 || slips(first) > 0)).then_some(lines.min(most))
    };
    // In one column, a row such as `1` is as unlike `-1` as a count is.
    let is_enough = |&lines: &usize| lines > unlike || width == 1 && has_digits;
    [(a, b), (b, a)].into_iter().find_map(by_size).filter(is_enough).unwrap_or(unlike)
}

fn values(line: &str) -> impl Iterator<Item = usize> {
    fields(line).map(|value| value.parse().unwrap_or(usize::MAX))
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_filler(c) || c == '|' || c == '"').filter(|field| !field.is_empty())
}
