//! A piece as text, and back.

use std::fmt;
use std::str::FromStr;

use super::{Piece, betza, catalogue, words};
use crate::board::Geometry;
use crate::error::{Error, Result};

/// The union of a flat piece and a 3D one, which no board can host.
const NO_MOVE: &str = "no move";

impl Piece {
    /// The piece in Betza notation, which parses back to an equal piece.
    ///
    /// `None` for a slider, a 3D piece, most paths of your own, and a piece whose notation would be
    /// longer than 100,000 bytes. [`Display`](fmt::Display) gives those in words.
    pub fn to_betza(&self) -> Option<String> {
        betza::print(self.form(Geometry::Square)?)
    }

    fn short_text(&self) -> String {
        let in_words = || match self.main_form() {
            Some(form) => words::print_grouped(form, self.is_flat()),
            None => NO_MOVE.into(),
        };
        self.name.map(String::from).or_else(|| self.to_betza()).unwrap_or_else(in_words)
    }

    /// The first of three texts, each longer than the last, that loses nothing.
    fn full_text(&self) -> String {
        let is_full = |text: &String| text.parse().is_ok_and(|read| self.moves_like(&read));
        let listed = || Some(words::print(&self.main_form()?.lines, self.is_flat()));
        let short = Some(self.short_text()).filter(is_full);
        short.or_else(|| listed().filter(is_full)).unwrap_or_else(|| words::print_parts(self))
    }

    fn is_flat(&self) -> bool {
        self.form(Geometry::Square).is_some()
    }
}

/// The piece's name, else its Betza notation, else its moves in words. Each parses back to an equal
/// piece.
///
/// The text of `{:#}` also keeps the order of the moves, and their meaning on hexagons and in 3D.
///
/// ```
/// use gridleap::Piece;
///
/// let piece = Piece::from_offsets([(1, 0), (0, 1)])?;
/// assert_eq!((format!("{piece}"), format!("{piece:#}")), ("brW".into(), "leaps (1,0) (0,1)".into()));
/// # Ok::<(), gridleap::Error>(())
/// ```
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if f.alternate() { self.full_text() } else { self.short_text() })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}

/// Reads a name from the [catalogue](Piece::catalogue) in any letter case, Betza notation of up to
/// 100,000 bytes, or moves in words, such as `slides (0,1) (0,-1)`.
impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text == NO_MOVE {
            return Ok(Self::from_forms(|_| None));
        }
        if words::begins(text) {
            return words::parse(text);
        }
        let word = text.to_ascii_lowercase().replace([' ', '_'], "-");
        if let Some(piece) = catalogue::by_name(&word) {
            return Ok(piece);
        }
        // Notation comes before the other names: `AANCA` is a union of four terms.
        match betza::parse(text) {
            Ok(form) => Ok(Self::on(&[Geometry::Square], &form)),
            Err(error) => catalogue::by_other_name(&word)
                .ok_or_else(|| catalogue::unknown_name(text, &word).unwrap_or(error)),
        }
    }
}
