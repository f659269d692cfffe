//! Tables with `|` between the cells, which is also the wall of many a maze.

use itertools::Itertools;

use super::layout::Layout;
use super::line::{Line, sample};
use super::note::Notes;

/// Whether the lines are such a table. If so, its rules are taken out.
pub fn take_rules(lines: &mut Vec<Line>, notes: &mut Notes) -> bool {
    // The last line may be a border.
    if !lines.iter().rev().take(2).any(|line| line.text.contains('|')) {
        return false;
    }
    // `|-|-|` is a row unless it comes second, and no other line has a `-`.
    let second = lines.iter().filter(|line| line.text.contains('|')).nth(1).map(|line| line.number);
    let dashed = lines.iter().filter(|line| line.text.contains('-')).exactly_one().ok();
    let short_rule = dashed.map(|line| line.number).filter(|&it| Some(it) == second);
    let is_rule = |line: &Line| {
        is_ruled(line.text) && (line.text.contains("--") || Some(line.number) == short_rule)
    };
    let (rules, mut rest): (Vec<Line>, Vec<Line>) = lines.iter().partition(|line| is_rule(line));
    let is_table = Layout::of(sample(&rest)).separator() == Some('|')
        && rest.iter().map(|line| line.text.contains('|')).is_sorted()
        && rest.iter().any(|line| line.text.trim().trim_matches('|').contains(['|', ' ']));
    if !is_table {
        return false;
    }
    if let Some(rule) = rules.first() {
        notes.skipped("rule", rule.text);
        // Markdown wants a header, so a table that has none gets an empty one.
        let is_empty = |line: &Line| line.text.chars().all(|c| "| ".contains(c));
        rest.retain(|line| line.number > rule.number || !is_empty(line));
    }
    *lines = rest;
    true
}

/// Whether a line is like `|---|:-:|` or `+---+---+`.
fn is_ruled(line: &str) -> bool {
    let is_dashes =
        |part: &str| part.contains('-') && part.trim().chars().all(|c| "-:".contains(c));
    line.contains(['|', '+'])
        && line.trim().trim_matches(['|', '+']).split(['|', '+']).all(is_dashes)
}
