//! What the reader skipped or guessed.

use std::fmt;

use super::Fix;
use super::text::{Quoted, offset_in, place};

/// Something that was skipped or guessed. It prints as `line 1: skipped the title ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    topic: Topic,
    line: Option<usize>,
    message: String,
    fix: Option<Fix>,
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
        Self { topic, line: None, message, fix: None }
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

    /// The option that gives the other reading, where the file has two.
    pub fn fix(&self) -> Option<Fix> {
        self.fix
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

/// Notes whose places are still slices of the text.
#[derive(Debug, Default)]
pub(super) struct Notes<'a>(Vec<(&'a str, Note)>);

impl<'a> Notes<'a> {
    pub fn add(&mut self, at: &'a str, topic: Topic, message: impl Into<String>) {
        self.offer(at, topic, message, None);
    }

    pub fn offer(&mut self, at: &'a str, topic: Topic, what: impl Into<String>, fix: Option<Fix>) {
        self.0.push((at, Note { topic, line: None, message: what.into(), fix }));
    }

    /// Says that `text` was skipped, being a title, say.
    pub fn skipped(&mut self, what: &str, text: &'a str) {
        let text = text.trim();
        self.add(text, Topic::Skipped, format!("skipped the {what} {}", Quoted(text)));
    }

    pub fn locate(mut self, text: &str) -> Vec<Note> {
        self.0.sort_by_key(|&(at, ..)| offset_in(text, at));
        let locate = |(at, note)| Note { line: Some(place(text, at).0), ..note };
        self.0.into_iter().map(locate).collect()
    }
}
