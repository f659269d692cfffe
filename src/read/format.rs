//! The ways to write a board.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::text::Quoted;
use super::{Cause, Error};

/// A way to write a board. It prints and parses as its name in lower case; `json`, `csv` and `tsv`
/// parse too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Nested lists, or a list of row strings, as JSON, numpy or source code has them; or a
    /// MATLAB matrix.
    List,
    /// A row a line, with commas, semicolons, tabs, bars or spaces between the cells.
    Table,
    /// A row a line and a character a cell. Spaces around a row are not part of it.
    Packed,
    /// A row a line and a character a cell, spaces included. Short rows are padded with spaces.
    Maze,
    /// A map of the Moving AI benchmarks.
    Map,
    /// An image with a pixel a cell, whose colour is its symbol. It needs the feature `png`.
    Png,
    /// A chess position: ranks between `/`, a number for so many open cells and a letter for an
    /// obstacle. Further fields are ignored.
    Fen,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::List, Self::Table, Self::Packed, Self::Maze, Self::Map, Self::Png, Self::Fen];

    /// The name that it prints and parses as.
    pub const fn name(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Table => "table",
            Self::Packed => "packed",
            Self::Maze => "maze",
            Self::Map => "map",
            Self::Png => "png",
            Self::Fen => "fen",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores letter case. An unknown name is [`Cause::Unsupported`].
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let names = Self::ALL.iter().map(|&format| (format.name(), format));
        names
            .chain([("json", Self::List), ("csv", Self::Table), ("tsv", Self::Table)])
            .find_map(|(known, format)| known.eq_ignore_ascii_case(name).then_some(format))
            .ok_or_else(|| {
                let all = Self::ALL.iter().format(", ");
                let message = format!("unknown format {}; use one of {all}", Quoted(name));
                Error::new(Cause::Unsupported, message)
            })
    }
}
