//! Tables with `|` between the cells, which is also the wall of many a maze.

use itertools::Itertools;

use super::layout::Line;
use super::legend::Legend;
use super::note::Notes;
use super::options::Cell;
use super::symbol::{is_prose, may_be_cell};
use super::{Fix, Format, Topic, sample};

/// Whether the lines are such a table. If so, its rules are taken out.
pub(super) fn take_rules(lines: &mut Vec<Line>, legend: &Legend, notes: &mut Notes) -> bool {
    let is_named = legend.options.format.is_some();
    let is_wall = legend.names('|') || legend.names(' ') && !legend.is_separated();
    // The last line may be a border.
    if is_wall && !is_named || !lines.iter().rev().take(2).any(|line| line.text.contains('|')) {
        return false;
    }
    // `|-|-|` is a row unless it comes second, and no other line has a `-`.
    let second = lines[..lines.len() - 1].iter().filter(|line| line.text.contains('|')).nth(1);
    let dashed =
        lines.iter().filter(|line| line.text.contains("--") || cells(line.text).contains(&"-"));
    let short_rule = second.filter(|_| dashed.count() < 2).map(|line| line.text.as_ptr());
    let is_rule = |Line { text, .. }: &Line| {
        is_ruled(text)
            && (text.contains("--") || !text.contains('-') || Some(text.as_ptr()) == short_rule)
    };
    let (rules, rest): (Vec<Line>, Vec<Line>) = lines.iter().copied().partition(is_rule);
    let (rows, _) = sample::of(&rest, legend);
    if rows.last().is_none_or(|row| !row.text.contains('|'))
        || !is_named && !is_table(rows, &rules, legend, notes)
    {
        return false;
    }
    if let Some(rule) = rules.first() {
        notes.skipped("rule", rule.text);
        if legend.is_custom() && cells(rule.text).contains(&"-") {
            notes.but("the rule could be a row of `-`; if so, choose another symbol", None);
        }
    }
    *lines = rest;
    true
}

/// Whether bars separate the cells of some rows, of which there is at least one.
fn is_table(rows: &[Line], rules: &[Line], legend: &Legend, notes: &mut Notes) -> bool {
    let (texts, last) = (|| rows.iter().map(|row| row.text.trim()), rows[rows.len() - 1].text);
    let is_padded =
        texts().all(|row| row.starts_with("| ") && row.ends_with(" |") && !row.contains("||"));
    let is_cell = |cell: &str| may_be_cell(cell) || is_padded && cell.is_empty();
    let tidy = texts().filter(|row| row.contains('|') && cells(row).all(is_cell)).count();
    // Padding, names or digits show a table though it has a slip.
    if is_padded || is_prose(last) || last.contains(|c: char| c.is_ascii_digit()) {
        return 2 * tidy >= rows.len();
    }
    let widths = rows.iter().chain(rules).map(|line| cells(line.text).count()).all_equal_value();
    if tidy < rows.len() || widths.unwrap_or(0) < 2 {
        return false;
    }
    // A list of the floor makes walls of `|`, `-` and `+`.
    let is_drawn = matches!(legend.options.list, Some((_, Cell::Open)))
        && texts().flat_map(cells).all(|cell| [".", "-", "+"].contains(&cell));
    if is_drawn && !rules.iter().any(|rule| rule.text.contains("--")) {
        notes.add(last, Topic::Guessed, "read `|` as a wall");
        notes.but("if `|` is a separator, name the format", Some(Fix::Format(Format::Table)));
    }
    !is_drawn
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.trim().trim_matches('|').split('|').map(str::trim)
}

/// Whether a line is like `|---|:-:|`, `+---+---+` or `|   |   |`.
fn is_ruled(line: &str) -> bool {
    let is_border = line.contains("--") && !line.trim().contains(' ');
    line.contains(['|', '+'])
        && !line.contains("||")
        && line.contains(['-', ' '])
        && line.chars().all(|c| "|-: \t".contains(c) || c == '+' && is_border)
}
