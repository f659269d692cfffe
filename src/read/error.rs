//! Why a file is no board, and where.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::Format;
use super::text::{self, harmless, is_modifier, line_len, offset_in};
use crate::error::ErrorKind;

/// Why a file was refused: what is wrong, where, and what would fix it.
///
/// It prints as its place, its [`message`](Self::message) and its [`excerpt`](Self::excerpt). Text
/// quoted from the file is clipped, and holds no control character.
///
/// ```
/// use gridleap::read::{Cause, Reader};
///
/// let error = Reader::new().read(b"...\n.~.\n").unwrap_err();
/// assert_eq!(error.cause(), Cause::UnknownSymbol);
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// assert_eq!(error.excerpt(), Some("2 | .~.\n  |  ^"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    message: String,
    place: Option<Place>,
    fixes: Vec<Vec<Fix>>,
}

/// An option of the [`Reader`](super::Reader) that settles an [`Error`] or a doubt.
/// It serves the `gridleap` binary, and may change.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    /// [`skip_lines`](super::Reader::skip_lines), with this number.
    SkipLines(usize),
    /// [`format`](super::Reader::format), with this format.
    Format(Format),
    /// [`layered`](super::Reader::layered).
    Layered,
    /// [`open`](super::Reader::open) or [`blocked`](super::Reader::blocked).
    Symbols,
    /// [`numbers_as_costs`](super::Reader::numbers_as_costs).
    Costs,
}

/// The kinds of [`Error`], told apart by what would fix them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The file cannot be opened or read.
    Io(io::ErrorKind),
    /// The bytes are not text in UTF-8 or UTF-16.
    Encoding,
    /// There is no cell at all.
    Empty,
    /// A symbol is neither open nor blocked. [`Reader::open`](super::Reader::open) or
    /// [`Reader::blocked`](super::Reader::blocked) would give it a meaning.
    UnknownSymbol,
    /// Rows or layers differ in size, from each other or from the size that the file states.
    Ragged,
    /// The file can be read in two ways. [`Reader::format`](super::Reader::format) would choose.
    Ambiguous,
    /// The file is three-dimensional, and needs [`Reader::layered`](super::Reader::layered).
    Layered,
    /// The file needs mending: an empty cell, a stray bracket, a damaged image and the like.
    Malformed,
    /// The board passes a limit, or the memory available.
    TooLarge,
    /// The format is unknown, is not compiled in, or cannot serve the reader's options.
    Unsupported,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
}

impl Error {
    pub(super) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), place: None, fixes: Vec::new() }
    }

    /// What went wrong, for programs.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// What is wrong and what would fix it, in one line without the place. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The sets of options that were tried and make the file read, one for each board that it may
    /// hold. With none, the file needs mending.
    #[doc(hidden)]
    pub fn fixes(&self) -> &[Vec<Fix>] {
        &self.fixes
    }

    /// The line, counted from 1; `None` if the fault lies with the whole file.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column, in characters counted from 1. There is one whenever there is a line.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// Two lines that show the place: the text around it, and a caret under it.
    pub fn excerpt(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.excerpt.as_str())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(Place { line, column, excerpt }) => {
                write!(f, "line {line}, column {column}: {}\n{excerpt}", self.message)
            }
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<Error> for crate::Error {
    fn from(error: Error) -> Self {
        let kind = match error.cause {
            Cause::TooLarge => ErrorKind::TooLarge,
            Cause::Unsupported => ErrorKind::Unsupported,
            _ => ErrorKind::InvalidBoard,
        };
        Self::new(kind, error)
    }
}

impl Place {
    /// The characters shown on each side of the caret.
    const CONTEXT: usize = 32;

    fn new(text: &str, at: &str) -> Self {
        let (line, left) = text::place(text, at);
        let column = left.chars().count() + 1;
        let hidden = column.saturating_sub(Self::CONTEXT + 1);
        let show = |c| (!is_modifier(c)).then(|| harmless(c));
        let mut shown = String::from(if hidden > 0 { "…" } else { "" });
        shown.extend(left.chars().skip(hidden).filter_map(show));
        let indent = " ".repeat(shown.width());
        let right = &text[offset_in(text, at)..];
        let mut right = right[..line_len(right)].chars();
        shown.extend(right.by_ref().take(Self::CONTEXT).filter_map(show));
        shown.extend(right.next().map(|_| '…'));
        let gutter = " ".repeat(line.to_string().len());
        Self { line, column, excerpt: format!("{line} | {shown}\n{gutter} | {indent}^") }
    }
}

/// An error whose place is still a slice of the text. Counting lines is left until it is reported,
/// so that an attempt that fails costs no more than what it read.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    pub at: Option<&'a str>,
    pub cause: Cause,
    pub message: String,
    /// The options that might mend it.
    pub fixes: Vec<Fix>,
}

pub(super) type Attempt<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    #[cold]
    pub fn new(at: &'a str, cause: Cause, message: impl Into<String>) -> Self {
        Self { at: Some(at), ..Self::nowhere(cause, message) }
    }

    #[cold]
    pub fn ambiguous(at: &'a str, message: impl Into<String>, formats: &[Format]) -> Self {
        Self::new(at, Cause::Ambiguous, message).or_try(formats.iter().copied().map(Fix::Format))
    }

    #[cold]
    pub fn malformed(at: &'a str, message: impl Into<String>) -> Self {
        Self::new(at, Cause::Malformed, message)
    }

    #[cold]
    pub fn nowhere(cause: Cause, message: impl Into<String>) -> Self {
        Self { at: None, cause, message: message.into(), fixes: Vec::new() }
    }

    pub fn or_try(self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        Self { fixes: fixes.into_iter().collect(), ..self }
    }

    pub fn empty() -> Self {
        Self::nowhere(Cause::Empty, "the board is empty; it needs at least one row of cells")
    }

    pub fn cut(at: &'a str) -> Self {
        let message = "`...` stands for cells that were left out in printing; \
                       save the whole array, as numpy.savetxt does";
        Self::malformed(at, message)
    }

    pub fn locate(self, text: &str, fixes: Vec<Vec<Fix>>) -> Error {
        let place = self.at.map(|at| Place::new(text, at));
        Error { cause: self.cause, message: self.message, place, fixes }
    }
}

/// The boards' own errors reach the reader only when memory or the limit on cells runs out.
impl From<crate::Error> for Fault<'_> {
    fn from(error: crate::Error) -> Self {
        Self::nowhere(Cause::TooLarge, error.to_string())
    }
}
