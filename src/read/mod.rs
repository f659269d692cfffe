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

// The layout comes first, and the legend second:
//
// bytes --> text --+--> map, fen, lists, matrix ------------------------+--> rows --> BoardFile
//   |              +--> plain: markdown, sample, layout, heading, maze --+     ^
//   +--> image, stream --> BoardFile                                         legend
//
// A guess that could be wrong leaves a doubt in the notes, with the option that settles it. After a
// fault, `advice` tries those options.
//
// Every stage works on slices of the one text, so a slice is also a place in the file.

mod advice;
mod board_file;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cells;
mod ends;
mod error;
mod fen;
mod format;
mod heading;
#[cfg(feature = "png")]
mod image;
mod layout;
mod legend;
mod lists;
mod looks;
mod map;
mod markdown;
mod matrix;
mod maze;
mod note;
mod options;
mod plain;
mod rows;
mod sample;
mod source;
mod stream;
mod symbol;
mod text;
mod tokens;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::str::FromStr;

pub use board_file::BoardFile;
pub use error::{Cause, Error, Fix};
pub use format::Format;
pub use note::{Note, Topic};
pub use text::decode;

use crate::board::Grid;
use error::{Attempt, Fault};
use legend::Legend;
use note::Notes;
use options::{Cell, Options};

/// Reads boards. Unless told otherwise it guesses the [`Format`], and takes `0 . S E` as open and
/// `1 # X x @` as blocked.
///
/// Time and memory are linear in the size of the input and of the board.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    options: Options,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader of flat boards in any format, with the usual symbols and the marks `S` and `E`.
    pub fn new() -> Self {
        Self { options: Options { end_marks: vec!['S', 'E'], ..Options::default() } }
    }

    /// Names the format, in place of a guess. A line that can be a row of it is then a row.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Begins the board after so many lines, blank ones included, whatever they hold.
    pub fn skip_lines(mut self, lines: usize) -> Self {
        self.options.skipped_lines = lines;
        self
    }

    /// Makes these characters open and all others blocked, marks in use aside. It replaces an
    /// earlier `open` or [`blocked`](Self::blocked).
    ///
    /// Cells of several characters are listed between commas or spaces: `"-1,37"`.
    pub fn open(mut self, symbols: &str) -> Self {
        self.options.list = Some((symbols.to_owned(), Cell::Open));
        self
    }

    /// Makes these characters blocked and all others open, marks in use aside. It replaces an
    /// earlier `blocked` or [`open`](Self::open), and takes the same lists.
    pub fn blocked(mut self, symbols: &str) -> Self {
        self.options.list = Some((symbols.to_owned(), Cell::Blocked));
        self
    }

    /// Makes each cell's number its [cost](BoardFile::costs), so `0` is free and `1` is no obstacle.
    /// In packed rows each digit is a cell. `inf # X x @` block, and so does whatever
    /// [`blocked`](Self::blocked) lists. Any other number that is negative, or 2^53 or more, is refused.
    ///
    /// ```
    /// use gridleap::read::Reader;
    ///
    /// let file = Reader::new().numbers_as_costs().cost("~", 3.0).read(b"0 2.5\n~ inf")?;
    /// assert_eq!(file.costs(), Some(&[0.0, 2.5, 3.0, 1.0][..]));
    /// assert_eq!(file.grid(), &"..\n.#".parse()?);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn numbers_as_costs(mut self) -> Self {
        self.options.numbers_are_costs = true;
        self
    }

    /// Makes one more symbol open at a [cost](BoardFile::costs), unless [`blocked`](Self::blocked)
    /// lists it. Infinity blocks. A cell whose cost is negative, NaN, or 2^53 or more is refused.
    pub fn cost(mut self, symbol: &str, cost: f64) -> Self {
        self.options.costs.push((symbol.to_owned(), cost));
        self
    }

    /// Puts one more mark in use: its cells are open, and [`BoardFile::marked`] lists them.
    ///
    /// In a Moving AI map, `S` and `G` are terrain and never marks. In a FEN, `S` and `E` are marks
    /// only if they are named here.
    pub fn mark(mut self, mark: char) -> Self {
        self.options.marks.push(mark);
        self
    }

    /// Takes a mark out of use, so that it is a symbol like any other. With starts or goals of
    /// your own, unmark `S` or `E` to let [`open`](Self::open) and [`blocked`](Self::blocked)
    /// decide about them.
    pub fn unmark(mut self, mark: char) -> Self {
        self.options.marks.retain(|&other| other != mark);
        self.options.end_marks.retain(|&other| other != mark);
        self
    }

    /// Whether the board is three-dimensional: blank lines separate its layers, or its lists are
    /// nested three deep.
    pub fn layered(mut self, layered: bool) -> Self {
        self.options.layered = layered;
        self
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If they are no board, could be read as two different boards, or pass a limit: see [`Cause`].
    pub fn read(&self, bytes: &[u8]) -> Result<BoardFile, Error> {
        if self.options.format.map_or(source::is_png(bytes), |format| format == Format::Png) {
            return self.read_image(bytes);
        }
        source::refuse_foreign(bytes)?;
        let file = decode(bytes)?;
        advice::read_or_advise(&file, &self.options, read_text)
    }

    /// Reads a pipe or any other source to its end.
    ///
    /// # Errors
    /// [`Cause::Io`] if that fails, [`Cause::TooLarge`] past 2.5 GB, and as for [`read`](Self::read).
    pub fn read_from(&self, mut source: impl Read) -> Result<BoardFile, Error> {
        self.read(&source::load(&mut source, 0)?)
    }

    /// Reads a file. Its name plays no part in the guess, and errors do not repeat it.
    ///
    /// On a large file of packed rows this is faster than [`read`](Self::read), as it does not hold
    /// the whole file in memory.
    ///
    /// # Errors
    /// As for [`read_from`](Self::read_from).
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<BoardFile, Error> {
        let mut file = File::open(path).map_err(source::unreadable)?;
        let len = file.metadata().ok().filter(|meta| meta.is_file()).map_or(0, |meta| meta.len());
        if let Some(board) = stream::read(&file, len, &self.options) {
            return Ok(board);
        } else if len > 0 {
            file.rewind().map_err(source::unreadable)?;
        }
        self.read(&source::load(&mut file, len)?)
    }

    #[cfg(feature = "png")]
    fn read_image(&self, bytes: &[u8]) -> Result<BoardFile, Error> {
        if self.options.list.is_some() || self.options.has_costs() || self.options.skipped_lines > 0
        {
            let message =
                "an image has no lines to skip, no symbols to name and no costs: dark pixels block";
            return Err(Error::new(Cause::Unsupported, message));
        }
        source::refuse_foreign(bytes)?;
        image::read(bytes)
    }

    #[cfg(not(feature = "png"))]
    fn read_image(&self, _: &[u8]) -> Result<BoardFile, Error> {
        Err(Error::new(Cause::Unsupported, "reading an image needs gridleap's feature `png`"))
    }
}

/// Reads a text in the format that is named, or else in the first that it looks like.
fn read_text<'a>(file: &'a str, options: &Options, notes: &mut Notes) -> Attempt<'a, BoardFile> {
    let first = text::lines(file).nth(options.skipped_lines).unwrap_or(text::end_of(file));
    let text = &file[text::offset_in(file, first)..];
    let (legend, is_named) = (&Legend::new(options, Format::List), options.format.is_some());
    if options.allows(Format::Map) && (is_named || map::is_map(text)) {
        map::read(text, &Legend::new(options, Format::Map))
    } else if options.allows(Format::List) && lists::is_list(text, legend) {
        lists::read(text, legend, notes)
    } else if let Some(matrix) = matrix::find(text, legend).filter(|_| options.allows(Format::List))
    {
        matrix::read(text, matrix, legend, notes)
    } else if options.format == Some(Format::List) {
        let message = "found no nested lists; write the board like [[0, 1], [0, 0]]";
        Err(Fault::nowhere(Cause::Malformed, message))
    } else if options.allows(Format::Fen) && (is_named || fen::is_fen(text, legend)) {
        fen::read(text, &Legend::new(options, Format::Fen), notes)
    } else {
        plain::read(text, options, notes)
    }
}

/// Reads a board in any text format, as [`Reader::new`] does. Marks and notes are dropped.
impl FromStr for Grid {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        Ok(Reader::new().read(text.as_bytes())?.into_grid())
    }
}
