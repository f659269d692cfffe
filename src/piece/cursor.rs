//! A place in the text of a piece, and errors that point at one.

use super::line::MAX_LEAP;
use crate::error::{Error, ErrorKind, Result};

/// An error quotes this many characters on each side of the fault.
const CONTEXT: usize = 40;

/// All that it has consumed is printable ASCII, so `at` counts characters as well as bytes.
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    /// What errors call the text.
    kind: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, kind: &'static str) -> Self {
        Self { text, at: 0, kind }
    }

    pub fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    /// Consumes `wanted` if it comes next.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.text[self.at..].starts_with(wanted);
        self.at += if is_next { wanted.len() } else { 0 };
        is_next
    }

    /// Consumes as many of these characters as come next.
    pub fn take(&mut self, wanted: &str) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.len() - rest.trim_start_matches(|c| wanted.contains(c)).len()];
        self.at += taken.len();
        taken
    }

    /// The length of a leap or a range, if digits come next.
    pub fn number(&mut self) -> Result<Option<u32>> {
        self.number_up_to(MAX_LEAP)
    }

    pub fn number_up_to(&mut self, most: u32) -> Result<Option<u32>> {
        let at = self.at;
        match self.take("0123456789") {
            "" => Ok(None),
            digits => match digits.parse() {
                Ok(number) if number <= most => Ok(Some(number)),
                _ => self.too_large(at),
            },
        }
    }

    pub fn too_large<T>(&self, at: usize) -> Result<T> {
        self.fail(at, &format!("too large: the limit on a leap or a range is {MAX_LEAP}"))
    }

    pub fn fail<T>(&self, at: usize, fault: &str) -> Result<T> {
        Err(self.error(at, fault))
    }

    fn error(&self, at: usize, fault: &str) -> Error {
        let start = at.saturating_sub(CONTEXT);
        let shown: String = self.text[start..].chars().take(2 * CONTEXT).collect();
        let (kind, position, column) = (self.kind, at + 1, at - start + 1);
        let message = format!(
            "bad {kind} at position {position}: {fault}\n  {}\n  {:>column$}",
            shown.escape_debug(),
            "^"
        );
        Error::new(ErrorKind::InvalidPiece, message)
    }
}
