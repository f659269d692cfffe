//! What a line looks like on its own: words, a size, or labels that count.

use itertools::Itertools;

use super::legend::Legend;
use super::symbol::symbol_of;
use super::text::is_filler;

/// The words of a line that no slip of one key would make out of cells: `Level`, `c10`.
pub(super) fn words<'a>(line: &'a str, legend: &Legend) -> impl Iterator<Item = &'a str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| {
        let is_strange = |c: char| c.is_alphabetic() && !legend.knows(c);
        let is_label = word.starts_with(is_strange) && word.ends_with(char::is_numeric);
        (is_label && word.len() < 8 || !word.chars().filter(|&c| is_strange(c)).all_equal())
            && symbol_of(word).is_none()
            && legend.options.cost_of(word).is_none()
    })
}

/// Whether a line is the label of a Sokoban level: `; 7`.
pub(super) fn is_label(line: &str) -> bool {
    let is_name = |name: &str| name.contains(char::is_alphanumeric) && !name.contains([';', '#']);
    line.strip_prefix(';').is_some_and(|name| is_name(name) && symbol_of(name).is_none())
}

/// Whether a line could underline a title.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line.chars().all(|c| c == '-' || c == '=')
}

/// The sides in a line such as `5 7`, `5x7` or `5`.
pub(super) fn size(line: &str) -> Option<Vec<u64>> {
    let line = line.trim_matches(|c| is_filler(c) || c == '"');
    let parts = line.split(|c| is_filler(c) || matches!(c, 'x' | '×' | '"'));
    let side = |part: &str| part.parse().ok().filter(|_| !part.starts_with(['0', '+']));
    let sides = parts.filter(|part| !part.is_empty()).take(4).map(side);
    let is_bare = line.starts_with(char::is_numeric) && line.ends_with(char::is_numeric);
    sides.collect::<Option<Vec<u64>>>().filter(|sides| is_bare && sides.len() <= 3)
}

/// Whether labels count up from their natural start or down to it: `0 1 2`, `3 2 1`, `A B C`,
/// `r1 r2 r3`.
pub(super) fn counts<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let ranks = labels.map(rank);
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
