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
}

/// The piece's name, else its Betza notation, else its moves in words. Each parses back to an equal
/// piece.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_words = || match self.main_form() {
            Some(form) => words::print(form, self.form(Geometry::Square).is_some()),
            None => NO_MOVE.into(),
        };
        f.pad(&self.name.map(String::from).or_else(|| self.to_betza()).unwrap_or_else(in_words))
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
            let (form, is_flat) = words::parse(text)?;
            let flat = [Geometry::Square, Geometry::Hex];
            return Ok(Self::on(if is_flat { &flat } else { &[Geometry::Cubic] }, &form));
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
