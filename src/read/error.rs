//! Why a file is no board, and where.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::Format;
use super::text::{self, Quoted, harmless, is_modifier, line_len, offset_in};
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
    /// The address of the fault, until the text is at hand to make it a place.
    address: Option<usize>,
    place: Option<Box<Place>>,
    fix: Option<Fix>,
}

pub type Result<T> = std::result::Result<T, Error>;

/// The option that settles an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "most are named after their option")]
pub enum Fix {
    SkipLines(u32),
    /// The first and the last of some lines: skip them all, or just those above them.
    HeadingOrRow(u32, u32),
    Format(Format),
    TableOr(Format),
    Layered,
    Obstacles,
    Symbols,
    SymbolsOrCosts,
    Colours,
    /// The file lists cells, and is no board.
    ListOfWalls,
}

/// The kinds of [`Error`], told apart by what would fix them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The file cannot be opened or read.
    Io(io::ErrorKind),
    /// The bytes are not text in UTF-8, or in UTF-16 with a byte-order mark.
    Encoding,
    /// There is no cell at all.
    Empty,
    /// A symbol or a colour is neither open nor blocked. [`Reader::open`](super::Reader::open) or
    /// [`Reader::blocked`](super::Reader::blocked) would give it a meaning.
    UnknownSymbol,
    /// Rows or layers differ in size, from each other or from the size that the file states.
    Ragged,
    /// The file can be read in two ways. [`Reader::format`](super::Reader::format) or
    /// [`Reader::skip_lines`](super::Reader::skip_lines) would choose, as the message says.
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
    #[cold]
    pub(super) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), address: None, place: None, fix: None }
    }

    /// An error at a slice of the file's text. Lines are counted only if it is reported.
    #[cold]
    pub(super) fn at(slice: &str, cause: Cause, message: impl Into<String>) -> Self {
        Self { address: Some(slice.as_ptr().addr()), ..Self::new(cause, message) }
    }

    #[cold]
    pub(super) fn malformed(slice: &str, message: impl Into<String>) -> Self {
        Self::at(slice, Cause::Malformed, message)
    }

    pub(super) fn empty() -> Self {
        Self::new(Cause::Empty, "the board is empty; it needs at least one row of cells")
    }

    pub(super) fn cut(slice: &str) -> Self {
        let message = "`...` stands for cells that were left out in printing; \
                       save the whole array, as numpy.savetxt does";
        Self::malformed(slice, message)
    }

    pub(super) fn thousands(number: &str) -> Self {
        let fix = "save the numbers without one, and with other than three decimals";
        let message = format!("{} could have a thousands separator; {fix}", Quoted(number));
        Self::at(number, Cause::Ambiguous, message)
    }

    pub(super) fn fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    /// Finds the line and the column in the file's text.
    pub(super) fn locate(self, text: &str) -> Self {
        let rest = self.address.and_then(|at| text.get(at.checked_sub(text.as_ptr().addr())?..));
        Self { address: None, place: rest.map(|rest| Place::new(text, rest).into()), ..self }
    }

    /// What went wrong, for programs.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// What is wrong and what would fix it, in one line without the place. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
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
        match self.place.as_deref() {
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

/// What the binary needs of an [`Error`], for its own lists and options.
pub trait Diagnosis {
    /// An error at a slice of the text.
    fn at_fault(slice: &str, message: impl Into<String>) -> Self;

    /// The same error, with its line and column in the text.
    fn located(self, text: &str) -> Self;

    /// With no option to try, the file needs mending.
    fn hint(&self) -> Option<Fix>;
}

impl Diagnosis for Error {
    fn at_fault(slice: &str, message: impl Into<String>) -> Self {
        Self::malformed(slice, message)
    }

    fn located(self, text: &str) -> Self {
        self.locate(text)
    }

    fn hint(&self) -> Option<Fix> {
        self.fix
    }
}

/// The boards' own errors reach the reader only when memory or the limit on cells runs out.
impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::new(Cause::TooLarge, error.to_string())
    }
}
