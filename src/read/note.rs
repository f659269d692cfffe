//! What the reader skipped or guessed.

use std::fmt;

use super::text::{Quoted, place};

/// Something that was skipped or guessed. It prints as `line 1: skipped the title ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    topic: Topic,
    line: Option<usize>,
    message: String,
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
    /// The file left something unsaid: the spaces that end a maze's short rows, or how dark a wall
    /// is in a scan.
    Guessed,
}

impl Note {
    #[cfg(feature = "png")]
    pub(super) fn nowhere(topic: Topic, message: String) -> Self {
        Self { topic, line: None, message }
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
#[derive(Debug)]
pub struct Notes<'a> {
    file: &'a str,
    notes: Vec<Note>,
}

impl<'a> Notes<'a> {
    /// A long heading does not get a note for each line.
    const MOST: usize = 8;

    /// No notes yet.
    pub fn on(file: &'a str) -> Self {
        Self { file, notes: Vec::new() }
    }

    /// Adds a note on the line of `at`, a slice of the file.
    pub fn add(&mut self, at: &str, topic: Topic, message: impl Into<String>) {
        let line = Some(place(self.file, at).0);
        self.notes.push(Note { topic, line, message: message.into() });
    }

    /// Says that `text` was skipped, being a title, say.
    pub fn skipped(&mut self, what: &str, text: &str) {
        let (text, count) = (text.trim(), self.notes.len());
        if count <= Self::MOST {
            let more = if count == Self::MOST { ", and any more of the kind" } else { "" };
            self.add(text, Topic::Skipped, format!("skipped the {what} {}{more}", Quoted(text)));
        }
    }

    /// The notes from the top down.
    pub fn into_sorted(mut self) -> Vec<Note> {
        self.notes.sort_by_key(Note::line);
        self.notes
    }
}
