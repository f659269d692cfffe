//! The parts of the JSON output. No text of the user's is among them, so nothing needs escaping.

use std::fmt::Display;
use std::io::{self, Write};

use gridleap::NoRoute;

use crate::cell::Written;

/// Writes items between brackets.
pub fn list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

pub fn number(out: &mut impl Write, number: impl Display) -> io::Result<()> {
    write!(out, "{number}")
}

pub fn cell(out: &mut impl Write, cell: Written) -> io::Result<()> {
    match cell {
        Written::Square { .. } => write!(out, "\"{cell}\""),
        _ => write!(out, "[{cell}]"),
    }
}

/// The keys that say why there is no route. Programs match on these words, so they never change.
pub fn reason(why: Option<NoRoute>) -> String {
    let (word, cells) = match why {
        Some(NoRoute::GoalBlocked) => ("goal-blocked", None),
        Some(NoRoute::NeverReached) => ("never-reached", None),
        Some(NoRoute::StartShutIn { cells, .. }) => ("start-shut-in", Some(cells)),
        Some(NoRoute::GoalShutIn { cells, .. }) => ("goal-shut-in", Some(cells)),
        Some(NoRoute::TooFar) => ("too-far", None),
        _ => ("unknown", None),
    };
    let region = cells.map(|cells| format!(r#","region":{cells}"#)).unwrap_or_default();
    format!(r#""reason":"{word}"{region}"#)
}
