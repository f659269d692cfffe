//! What the reader skipped or guessed.

use std::fmt;

use super::Fix;
use super::text::{Quoted, place};

/// Something that was skipped or guessed. It prints as `line 1: skipped the title ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    topic: Topic,
    line: Option<usize>,
    message: String,
    fixes: Vec<Fix>,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// Something is not part of the board: a title, a header, an index column or a margin.
    Skipped,
    /// Blank lines between rows were skipped. [`Reader::layered`](super::Reader::layered) would
    /// take them to separate layers.
    BlankLines,
    /// Something doubtful was read as part of the board.
    Guessed,
}

impl Note {
    #[cfg(feature = "png")]
    pub(super) fn nowhere(topic: Topic, message: String) -> Self {
        Self { topic, line: None, message, fixes: Vec::new() }
    }

    /// What it is about, for programs.
    pub fn topic(&self) -> Topic {
        self.topic
    }

    /// The line, counted from 1; `None` in an image.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What was done, in one line without the place. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The options that give the file's other readings, each one of them.
    #[doc(hidden)]
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// The notes on one reading of a file.
#[derive(Debug, Default)]
pub(super) struct Notes<'a> {
    file: &'a str,
    notes: Vec<Note>,
    /// Each other reading in words, with the option that gives it.
    pub doubts: Vec<(String, Option<Fix>)>,
}

impl<'a> Notes<'a> {
    /// A long heading does not get a note for each line.
    const MOST: usize = 8;

    pub fn on(file: &'a str) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn add(&mut self, at: &str, topic: Topic, message: impl Into<String>) {
        let line = Some(place(self.file, at).0);
        self.notes.push(Note { topic, line, message: message.into(), fixes: Vec::new() });
    }

    /// Says that `text` was skipped, being a title, say.
    pub fn skipped(&mut self, what: &str, text: &str) {
        let (text, count) = (text.trim(), self.notes.len());
        if count <= Self::MOST {
            let more = if count == Self::MOST { ", and any more of the kind" } else { "" };
            self.add(text, Topic::Skipped, format!("skipped the {what} {}{more}", Quoted(text)));
        }
    }

    /// Adds to the last note that the file has another reading, which `fix` gives.
    pub fn but(&mut self, doubt: &str, fix: Option<Fix>) {
        if let Some(note) = self.notes.last_mut() {
            note.message += &format!("; {doubt}");
            note.fixes.extend(fix);
        }
        self.doubts.push((doubt.to_owned(), fix));
    }

    /// Adds to the last note that the lines down to `last` could be a `what`.
    pub fn but_skip(&mut self, what: &str, last: &str) {
        let lines = place(self.file, last).0;
        let doubt = match lines {
            1 => format!("if line 1 is a {what}, skip it"),
            _ => format!("if lines 1 to {lines} are a heading, skip them"),
        };
        self.but(&doubt, Some(Fix::SkipLines(lines)));
    }

    pub fn into_sorted(mut self) -> Vec<Note> {
        self.notes.sort_by_key(Note::line);
        self.notes
    }
}
