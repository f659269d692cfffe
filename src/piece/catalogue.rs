//! Pieces by name.

use std::str::FromStr;
use std::sync::OnceLock;

use itertools::Itertools;

use super::form::Form;
use super::rule::{Gait, UNLIMITED};
use super::{Piece, betza};
use crate::board::Geometry;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// Each name with its Betza notation; the unicorn lives only in 3D.
const NAMES: [(&str, &str); 39] = [
    ("knight", "N"),
    ("king", "K"),
    ("rook", "R"),
    ("bishop", "B"),
    ("queen", "Q"),
    ("wazir", "W"),
    ("ferz", "F"),
    ("dabbaba", "D"),
    ("alfil", "A"),
    ("threeleaper", "H"),
    ("tripper", "G"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("giraffe", "(4,1)"),
    ("antelope", "(4,3)"),
    ("amazon", "QN"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("centaur", "KN"),
    ("gnu", "NC"),
    ("squirrel", "NAD"),
    ("crab", "ffNbsN"),
    ("nightrider", "NN"),
    ("alfilrider", "AA"),
    ("grasshopper", "gQ"),
    ("xiangqi-horse", "nN"),
    ("xiangqi-elephant", "nA"),
    ("xiangqi-cannon", "mRcpR"),
    ("xiangqi-soldier", "fsW"),
    ("janggi-elephant", "nZ"),
    ("janggi-cannon", "pR"),
    ("shogi-pawn", "fW"),
    ("shogi-lance", "fR"),
    ("shogi-knight", "fN"),
    ("shogi-silver", "FfW"),
    ("shogi-gold", "WfF"),
    ("shogi-dragon-king", "RF"),
    ("shogi-dragon-horse", "BW"),
    ("unicorn", ""),
];

/// A chess piece on hexagons (Glinski's) or on cubes (Raumschach).
fn lifted(name: &str, geometry: Geometry) -> Option<Form> {
    let step = Point3::new;
    let steps: &[Point3] = match (name, geometry) {
        ("knight", _) => &[step(0, 1, 2)],
        ("wazir" | "rook", _) => &[step(0, 0, 1)],
        ("bishop", _) => &[step(0, 1, 1)],
        ("king" | "queen", Geometry::Hex) => &[step(0, 0, 1), step(0, 1, 1)],
        ("king" | "queen", _) => &[step(0, 0, 1), step(0, 1, 1), step(1, 1, 1)],
        ("unicorn", Geometry::Cubic) => &[step(1, 1, 1)],
        _ => return None,
    };
    let range = if matches!(name, "knight" | "wazir" | "king") { 1 } else { UNLIMITED };
    Some(Form::symmetric(geometry, steps, &Gait::Ride(range)))
}

/// The piece at an index of [`NAMES`], built on first use.
fn entry(index: usize) -> Piece {
    static PIECES: [OnceLock<Piece>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
    let (name, notation) = NAMES[index];
    let build = || {
        let mut piece = Piece::from_forms(|geometry| match geometry {
            Geometry::Square => betza::parse(notation).ok(),
            _ => lifted(name, geometry),
        });
        piece.name = Some(name);
        piece
    };
    PIECES[index].get_or_init(build).clone()
}

impl Piece {
    /// The knight: two cells one way and one the other, over anything.
    pub fn knight() -> Self {
        entry(0)
    }

    /// The king: one step in any direction, between obstacles too.
    pub fn king() -> Self {
        entry(1)
    }

    /// The rook: any number of wazir steps in a line.
    pub fn rook() -> Self {
        entry(2)
    }

    /// The bishop: any number of diagonal steps in a line.
    pub fn bishop() -> Self {
        entry(3)
    }

    /// The queen: any number of king steps in a line.
    pub fn queen() -> Self {
        entry(4)
    }

    /// The wazir: one step to a cell that shares a side. It is the piece of most maze problems.
    pub fn wazir() -> Self {
        entry(5)
    }

    /// Every piece that has a [`name`](Self::name).
    pub fn catalogue() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(entry)
    }
}

/// Reads a name from the [catalogue](Piece::catalogue), in any letter case, or Betza notation.
impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let word = text.to_ascii_lowercase().replace([' ', '_'], "-");
        if let Some(index) = NAMES.iter().position(|&(name, _)| name == word) {
            return Ok(entry(index));
        }
        let form =
            betza::parse(text).map_err(|error| unknown_name(text, &word).unwrap_or(error))?;
        Ok(Self::on(&[Geometry::Square], &form))
    }
}

/// The error for text that is no notation, if it looks like an attempt at a name.
fn unknown_name(text: &str, word: &str) -> Option<Error> {
    if !(3..=40).contains(&word.len()) || !word.chars().all(|c| c.is_alphabetic() || c == '-') {
        return None;
    }
    let names = NAMES.iter().map(|&(name, _)| name);
    let (slips, nearest) =
        names.clone().map(|name| (strsim::osa_distance(word, name), name)).min()?;
    let has_inner_capital = text.chars().skip(1).any(char::is_uppercase);
    if has_inner_capital && (word.len() < 5 || slips > 1) {
        return None;
    }
    let mut of_a_game = names.filter(|name| name.ends_with(&format!("-{word}"))).peekable();
    let guess = if of_a_game.peek().is_some() { of_a_game.join("` or `") } else { nearest.into() };
    let message = format!(
        "unknown piece `{text}`; did you mean `{guess}`? \
         (Betza notation also works; its atoms are capitals, as in `fN`)"
    );
    Some(Error::new(ErrorKind::InvalidPiece, message))
}
