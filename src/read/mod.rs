//! Boards from text and images, as people save them.
//!
//! For the board alone, parse a [`Grid`]. A [`Reader`] takes options, and also gives the marks in
//! the file and notes on what it skipped.
//!
//! ```
//! use gridleap::read::Reader;
//! use gridleap::{Grid, Point};
//!
//! let grid: Grid = "grid = [[0, 1, 0], [0, 0, 0]]".parse()?;
//!
//! let file = Reader::new().blocked("~").mark('K').read(b"Level one\n.~.\n..K\n")?;
//! assert_eq!(file.grid(), &grid);
//! assert_eq!(file.marked('K')[0].flat(), Point::new(1, 2));
//! assert_eq!(file.notes()[0].to_string(), "line 1: skipped the title `Level one`");
//! # Ok::<(), gridleap::Error>(())
//! ```

// bytes --text--> text --+--lists----------------------+--> rows --> BoardFile
//   |                    +--map------------------------+
//   |                    +--plain (layout, heading)----+
//   +--image, stream--> BoardFile
//
// Every stage works on slices of the one text, so a slice is also a place in the file.

mod board_file;
mod ends;
mod error;
mod format;
mod heading;
#[cfg(feature = "png")]
mod image;
mod layout;
mod legend;
mod lists;
mod looks;
mod map;
mod note;
mod plain;
mod rows;
mod stream;
mod text;
mod tokens;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::str::FromStr;

pub use board_file::BoardFile;
pub use error::{Cause, Error};
pub use format::Format;
pub use note::{Note, Topic};
pub use text::decode;

use crate::board::Grid;
use error::Fault;
use legend::{Legend, Rule};
use note::Notes;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Reads boards. Unless told otherwise it guesses the [`Format`], and takes `0 . S E` as open and
/// `1 # X x @` as blocked.
///
/// Time and memory are linear in the size of the input.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    rule: Rule,
    marks: Vec<char>,
    layered: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader of flat boards in any format, with the usual symbols and the marks `S` and `E`.
    pub fn new() -> Self {
        Self { format: None, rule: Rule::Usual, marks: vec!['S', 'E'], layered: false }
    }

    /// Names the format, in place of a guess. A line that can be a row of it is then a row.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Makes these characters open and all others blocked, marks in use aside. It replaces an
    /// earlier `open` or [`blocked`](Self::blocked).
    pub fn open(mut self, symbols: &str) -> Self {
        self.rule = Rule::Open(symbols.to_owned());
        self
    }

    /// Makes these characters blocked and all others open, marks in use aside. It replaces an
    /// earlier `blocked` or [`open`](Self::open).
    pub fn blocked(mut self, symbols: &str) -> Self {
        self.rule = Rule::Blocked(symbols.to_owned());
        self
    }

    /// Puts one more mark in use: its cells are open, and [`BoardFile::marked`] lists them.
    ///
    /// In a Moving AI map, `S` and `G` are terrain and never marks.
    pub fn mark(mut self, mark: char) -> Self {
        self.marks.push(mark);
        self
    }

    /// Takes a mark out of use, so that it is a symbol like any other. With starts or goals of
    /// your own, unmark `S` or `E` to let [`open`](Self::open) and [`blocked`](Self::blocked)
    /// decide about them.
    pub fn unmark(mut self, mark: char) -> Self {
        self.marks.retain(|&other| other != mark);
        self
    }

    /// Whether the board is three-dimensional: blank lines separate its layers, or its lists are
    /// nested three deep.
    pub fn layered(mut self, layered: bool) -> Self {
        self.layered = layered;
        self
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If they are no board, could be read as two different boards, or pass a limit: see [`Cause`].
    pub fn read(&self, bytes: &[u8]) -> Result<BoardFile, Error> {
        if self.format.map_or(bytes.starts_with(PNG_SIGNATURE), |format| format == Format::Png) {
            return self.read_image(bytes);
        }
        let text = decode(bytes)?;
        self.read_text(&text).map_err(|fault| fault.locate(&text))
    }

    /// Reads a file. Its name plays no part in the guess, and errors do not repeat it.
    ///
    /// On a large file of packed rows this is faster than [`read`](Self::read), as it does not hold
    /// the whole file in memory.
    ///
    /// # Errors
    /// [`Cause::Io`] if the file cannot be read, and as for [`read`](Self::read).
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<BoardFile, Error> {
        let unreadable = |error: io::Error| {
            Error::new(Cause::Io(error.kind()), format!("cannot read the file: {error}"))
        };
        let mut file = File::open(path).map_err(unreadable)?;
        if self.may_stream(&file) {
            if let Some(board) = stream::read(&file, &Legend::new(&self.rule, &self.marks, false)) {
                return Ok(board);
            }
            file.rewind().map_err(unreadable)?;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(unreadable)?;
        self.read(&bytes)
    }

    fn may_stream(&self, file: &File) -> bool {
        self.rule == Rule::Usual
            && self.marks.iter().all(char::is_ascii_alphabetic)
            && matches!(self.format, None | Some(Format::Packed))
            && file
                .metadata()
                .is_ok_and(|meta| meta.is_file() && meta.len() > stream::BUFFER as u64)
    }

    fn read_text<'a>(&self, text: &'a str) -> Result<BoardFile, Fault<'a>> {
        let mut notes = Notes::default();
        let allows = |format| self.format.is_none_or(|named| named == format);
        let is_map = self.format == Some(Format::Map) || allows(Format::Map) && map::is_map(text);
        let legend = Legend::new(&self.rule, &self.marks, is_map);
        let file = if is_map {
            map::read(text, &legend)?
        } else if allows(Format::List) && lists::is_list(text, &legend) {
            lists::read(text, &legend, self.layered, &mut notes)?
        } else if self.format == Some(Format::List) {
            let message = "found no nested lists; write the board like [[0, 1], [0, 0]]";
            return Err(Fault::nowhere(Cause::Malformed, message));
        } else {
            plain::read(text, &legend, self.format, self.layered, &mut notes)?
        };
        Ok(file.with_notes(notes.locate(text)))
    }

    #[cfg(feature = "png")]
    fn read_image(&self, bytes: &[u8]) -> Result<BoardFile, Error> {
        if self.rule != Rule::Usual {
            let message = "an image has no symbols to name as open or blocked: dark pixels block";
            return Err(Error::new(Cause::Unsupported, message));
        }
        image::read(bytes)
    }

    #[cfg(not(feature = "png"))]
    fn read_image(&self, _: &[u8]) -> Result<BoardFile, Error> {
        Err(Error::new(Cause::Unsupported, "reading an image needs gridleap's feature `png`"))
    }
}

/// Reads a board in any text format, as [`Reader::new`] does. Marks and notes are dropped.
impl FromStr for Grid {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        Ok(Reader::new().read(text.as_bytes())?.into_grid())
    }
}
