//! Tables with `|` between the cells, which is also the wall of many a maze.

use super::layout::Line;
use super::legend::{Legend, is_value};
use super::looks;
use super::note::Notes;

/// Whether the lines are such a table. If so, its rules are taken out.
pub(super) fn take_rules<'a>(
    lines: &mut Vec<Line<'a>>,
    legend: &Legend,
    is_named: bool,
    notes: &mut Notes<'a>,
) -> bool {
    let Some(last) = lines.iter().rfind(|line| !is_ruled(line.text)).map(|line| line.text) else {
        return false;
    };
    let is_wall = legend.lists('|') || legend.lists(' ') && !legend.is_separated();
    if !last.contains('|') || is_wall && !is_named {
        return false;
    }
    // `|-|-|` is a row if `-` is a cell elsewhere.
    let is_dash = |cell: &str| cell.trim() == "-";
    let has_dashes = lines.iter().any(|l| !is_ruled(l.text) && l.text.split('|').any(is_dash));
    let is_rule = |line: &&Line| is_ruled(line.text) && (!has_dashes || line.text.contains("--"));
    let rest: Vec<_> = lines.iter().filter(|line| !is_rule(line)).copied().collect();
    let rows = looks::sample(&rest, legend).unwrap_or_default();
    let cells = |row: &'a str| row.trim().trim_matches('|').split('|').map(str::trim);
    let is_padded =
        last.contains(" | ") && rows.iter().all(|row| row.text.trim().starts_with("| "));
    let is_cell = |cell: &str| is_value(cell) || is_padded && cell.is_empty();
    let is_tidy = |row: &&Line<'a>| row.text.contains('|') && cells(row.text).all(is_cell);
    let tidy = rows.iter().filter(is_tidy).count();
    // Digits or padding show a table though it has a slip.
    let is_table = match is_padded || last.contains(|c: char| c.is_ascii_digit()) {
        true => 2 * tidy >= rows.len(),
        false => tidy == rows.len() && cells(last).count() > 1,
    };
    if is_table || is_named {
        lines.iter().filter(is_rule).take(1).for_each(|rule| notes.skipped("rule", rule.text));
        *lines = rest;
    }
    is_table || is_named
}

/// Whether a line is like `|---|:-:|`, `+---+---+` or `|   |   |`.
fn is_ruled(line: &str) -> bool {
    let is_border = line.contains("--") && !line.trim().contains(' ');
    line.contains(['|', '+']) && line.chars().all(|c| "|-: \t".contains(c) || c == '+' && is_border)
}
