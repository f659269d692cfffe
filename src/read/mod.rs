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

// There are four steps:
//
// 1. Signature: the bytes name the format. That is `read` and `read_text` here.
// 2. Cells: its tokeniser gives rows of symbols. Those are `image`, `map`, `fen`, `nested` and
//    `matrix`, and `plain` with `layout`.
// 3. Heading: `heading` says which lines and columns of plain rows are no cells.
// 4. Legend: `legend`, or `palette` for an image, gives each symbol its meaning.
//
// Every step works on slices of the one text, so a slice is also a place in the file.

mod board_file;
mod ends;
mod error;
mod fen;
mod format;
mod heading;
#[cfg(feature = "png")]
mod image;
mod labels;
mod layout;
mod legend;
mod line;
mod map;
mod markdown;
mod matrix;
mod maze;
mod nested;
mod note;
mod options;
#[cfg(feature = "png")]
mod palette;
mod plain;
mod rows;
mod sheet;
mod source;
mod stream;
mod symbol;
mod text;
mod tokens;

/// The tokeniser and the heading rule, for the binary's lists of cells. They are no part of the
/// library's API, and may change.
#[doc(hidden)]
pub mod parts {
    pub use super::ends::{axis, is_among};
    pub use super::error::{Diagnosis, Fix};
    pub use super::heading::{Alphabet, CORNERS, Heading};
    pub use super::layout::Layout;
    pub use super::line::{Line, is_filled, sample};
    pub use super::markdown::take_rules;
    pub use super::note::Notes;
    pub use super::source::{decode, load};
    pub use super::symbol::number;
    pub use super::text::{Quoted, is_modifier, lines, offset_in};
}

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::str::FromStr;

pub use board_file::BoardFile;
use error::Fix;
pub use error::{Cause, Error};
pub use format::Format;
pub use note::{Note, Topic};

use crate::board::Grid;
use crate::point::Point;
use error::Result;
use note::Notes;
use options::Options;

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

    /// Names the format, in place of a guess.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Begins the board after so many lines, blank ones included, whatever they hold. A line below
    /// them that could be a row or a heading is then a row, so even 0 settles such a doubt.
    pub fn skip_lines(mut self, lines: usize) -> Self {
        self.options.skipped_lines = Some(lines);
        self
    }

    /// Makes these symbols open. Unless [`blocked`](Self::blocked) is given too, all others block,
    /// marks in use aside.
    ///
    /// Each character is a symbol, but in a table or a list a number is one: `"-1,37"`. For an image
    /// they are colours: `"254 #ff0000"`.
    pub fn open(mut self, symbols: &str) -> Self {
        self.options.open = Some(symbols.to_owned());
        self
    }

    /// Makes these symbols block, in a list like that of [`open`](Self::open). Other symbols are
    /// open, but `#` stays a wall unless the list has `.`, a space or `0`. The other usual walls
    /// stay unless it has a usual symbol, or one of several characters.
    ///
    /// ```
    /// use gridleap::read::Reader;
    ///
    /// assert_eq!(Reader::new().blocked("~").read(b"a~#")?.grid(), &".##".parse()?);
    /// assert_eq!(Reader::new().blocked("~").open("#").read(b"a~#")?.grid(), &".#.".parse()?);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn blocked(mut self, symbols: &str) -> Self {
        self.options.blocked = Some(symbols.to_owned());
        self
    }

    /// Blocks the pixels of an image that are darker than this, of 255, whatever their colours.
    pub fn threshold(mut self, brightness: u8) -> Self {
        self.options.threshold = Some(brightness);
        self
    }

    /// Says that a start or a goal lies on this pixel of an image, so that its colour is a mark, and
    /// open, unless it is that of the walls. A negative row counts from the bottom. Text ignores it.
    pub fn mark_pixel(mut self, row: i64, col: i64) -> Self {
        self.options.marked_pixels.push(Point::new(row, col));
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
    pub fn read(&self, bytes: &[u8]) -> Result<BoardFile> {
        source::refuse_foreign(bytes)?;
        if self.options.format.map_or(source::is_png(bytes), |format| format == Format::Png) {
            #[cfg(feature = "png")]
            return image::read(bytes, &self.options);
            #[cfg(not(feature = "png"))]
            return Err(Error::new(
                Cause::Unsupported,
                "reading an image needs gridleap's feature `png`",
            ));
        } else if self.options.threshold.is_some() {
            return Err(Error::new(
                Cause::Unsupported,
                "a threshold is for an image, and this is text; leave it out",
            ));
        }
        let text = source::decode(bytes)?;
        let mut notes = Notes::on(&text);
        let file =
            read_text(&text, &self.options, &mut notes).map_err(|error| error.locate(&text))?;
        Ok(BoardFile { notes: notes.into_sorted(), ..file })
    }

    /// Reads a pipe or any other source to its end.
    ///
    /// # Errors
    /// [`Cause::Io`] if that fails, [`Cause::TooLarge`] past 2.5 GB, and as for [`read`](Self::read).
    pub fn read_from(&self, mut source: impl Read) -> Result<BoardFile> {
        self.read(&source::load(&mut source, 0)?)
    }

    /// Reads a file. Its name plays no part in the guess, and errors do not repeat it.
    ///
    /// On a large file of packed rows this is faster than [`read`](Self::read), as it does not hold
    /// the whole file in memory.
    ///
    /// # Errors
    /// As for [`read_from`](Self::read_from).
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<BoardFile> {
        let mut file = File::open(path).map_err(source::unreadable)?;
        let len = file.metadata().ok().filter(|meta| meta.is_file()).map_or(0, |meta| meta.len());
        if let Some(board) = stream::read(&file, len, &self.options) {
            return Ok(board);
        } else if len > 0 {
            file.rewind().map_err(source::unreadable)?;
        }
        self.read(&source::load(&mut file, len)?)
    }
}

/// Reads a text in the format that is named, or else in the first that it looks like.
fn read_text(file: &str, options: &Options, notes: &mut Notes) -> Result<BoardFile> {
    let first = text::lines(file).nth(options.skipped_lines.unwrap_or(0));
    let text = &file[text::offset_in(file, first.ok_or_else(Error::empty)?)..];
    let is = |format, looks: fn(&str) -> bool| {
        options.format.map_or_else(|| looks(text), |named| named == format)
    };
    let may_be_list = matches!(options.format, None | Some(Format::List));
    if is(Format::Map, map::is_map) {
        map::read(text, options)
    } else if may_be_list && nested::is_list(text) {
        nested::read(text, options, notes)
    } else if let Some(matrix) = may_be_list.then(|| matrix::find(text)).flatten() {
        matrix::read(text, matrix, options, notes)
    } else if options.format == Some(Format::List) {
        nested::read(text, options, notes)
    } else if is(Format::Fen, fen::is_fen) {
        fen::read(text, options, notes)
    } else {
        plain::read(text, options, notes)
    }
}

/// Reads a board in any text format, as [`Reader::new`] does. Marks and notes are dropped; a
/// text that could be read in two ways is an error.
impl FromStr for Grid {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        Ok(Reader::new().read(text.as_bytes())?.into_grid())
    }
}
