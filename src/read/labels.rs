//! Numbers that are no cells: a size, and labels that count.

use super::symbol::number;
use super::text::is_filler;

/// No size and no line of a contest's heading has more numbers.
const FEW: usize = 8;

/// The whole numbers of a line that holds a few and nothing else: `5 7`, `5x7`, `0,0`.
pub(super) fn numbers(line: &str) -> Option<Vec<u64>> {
    let is_gap = |c| is_filler(c) || matches!(c, '"' | '|');
    let line = line.trim_matches(is_gap);
    let parts = line.split(|c| is_gap(c) || c == 'x' || c == '×').filter(|part| !part.is_empty());
    let numbers: Vec<u64> = parts
        .take(FEW + 1)
        .map(|part| part.parse().ok().filter(|_| number(part).is_some()))
        .collect::<Option<_>>()?;
    let is_bare = line.starts_with(char::is_numeric) && line.ends_with(char::is_numeric);
    (is_bare && numbers.len() <= FEW).then_some(numbers)
}

/// Whether some numbers state this size, as `R`, `R C` or `C R`, or with the layers.
pub(super) fn is_size(numbers: &[u64], size: [usize; 3]) -> bool {
    let [layers, rows, cols] = size.map(|side| side as u64);
    match *numbers {
        [n] => n == rows,
        [a, b] => [a, b] == [rows, cols] || [b, a] == [rows, cols],
        [a, b, c] if layers > 1 => [[a, b, c], [c, b, a]].contains(&[layers, rows, cols]),
        _ => false,
    }
}

/// Whether labels count up from their natural start or down to it: `0 1 2`, `3 2 1`, `A B C`,
/// `r1 r2 r3`, or `[1,] [2,]` as R prints them.
pub(super) fn counts<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let ranks = labels.map(|label| rank(label.trim_matches(['[', ',', ']'])));
    let Some(Some((stem, first))) = ranks.clone().next() else { return false };
    let up = (first..).map(|rank| Some((stem, rank)));
    let down = |last| (last..=first).rev().map(|rank| Some((stem, rank)));
    first <= 1 && ranks.clone().zip(up).all(|(rank, next)| rank == next)
        || ranks.clone().eq(down(0))
        || ranks.eq(down(1))
}

/// The stem of a label and its number. Letters alone count as a spreadsheet's columns do.
fn rank(label: &str) -> Option<(Option<&str>, u64)> {
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.len() < label.len() {
        let is_stem = stem.is_empty() || stem.starts_with(char::is_alphabetic);
        return Some((Some(stem), label[stem.len()..].parse().ok()?)).filter(|_| is_stem);
    }
    let letter = |rank, c: char| Some(rank * 26 + u64::from(c.to_digit(36)?.checked_sub(9)?));
    let is_short = (1..=3).contains(&label.len());
    Some((None, is_short.then(|| label.chars().try_fold(0, letter))??))
}
