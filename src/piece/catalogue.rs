//! Pieces by name.

use std::sync::OnceLock;

use super::form::Form;
use super::line::{Gait, Leg, Line, UNLIMITED};
use super::{Piece, betza};
use crate::board::Geometry;
use crate::error::{Error, ErrorKind};
use crate::point::Point3;

/// Each name with its Betza notation; the unicorn lives only in 3D.
const NAMES: [(&str, &str); 46] = [
    ("knight", "N"),
    ("king", "K"),
    ("rook", "R"),
    ("bishop", "B"),
    ("queen", "Q"),
    ("wazir", "W"),
    ("octile", "Wn[W]F"),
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
    ("gryphon", "t[FR]"),
    ("manticore", "t[WB]"),
    ("crooked-bishop", "zB"),
    ("crooked-rook", "zR"),
    ("rose", "qN"),
    ("moa", "n[F]N"),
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

/// Other names, each with the one in [`NAMES`].
const OTHER_NAMES: [(&str, &str); 12] = [
    ("griffon", "gryphon"),
    ("aanca", "manticore"),
    ("boyscout", "crooked-bishop"),
    ("girlscout", "crooked-rook"),
    ("mao", "xiangqi-horse"),
    ("pao", "xiangqi-cannon"),
    ("fers", "ferz"),
    ("wildebeest", "gnu"),
    ("princess", "archbishop"),
    ("cardinal", "archbishop"),
    ("empress", "chancellor"),
    ("marshal", "chancellor"),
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
    let line = |&step| Line::repeating(vec![Leg::plain(step)], Gait::Ride, range);
    Some(Form::symmetric(geometry, &steps.iter().map(line).collect::<Vec<_>>()))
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

    /// A king that cuts no corner: its diagonal step needs both cells beside it open.
    pub fn octile() -> Self {
        entry(6)
    }

    /// Every piece that has a [`name`](Self::name).
    pub fn catalogue() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(entry)
    }
}

pub(super) fn by_name(word: &str) -> Option<Piece> {
    NAMES.iter().position(|&(name, _)| name == word).map(entry)
}

pub(super) fn by_other_name(word: &str) -> Option<Piece> {
    by_name(OTHER_NAMES.iter().find(|&&(other, _)| other == word)?.1)
}

/// The error for text that is no notation, if it looks like an attempt at a name.
pub(super) fn unknown_name(text: &str, word: &str) -> Option<Error> {
    if !(3..=40).contains(&word.len()) || !word.chars().all(|c| c.is_alphabetic() || c == '-') {
        return None;
    }
    let guesses = likely_names(word);
    let has_inner_capital = text.chars().skip(1).any(char::is_uppercase);
    if has_inner_capital && (word.len() < 5 || guesses.is_empty()) && !text.contains([' ', '_']) {
        return None;
    }
    let advice = match guesses[..] {
        [] => "`gridleap pieces` lists the names".into(),
        _ => format!("did you mean `{}`?", guesses.join("` or `")),
    };
    let message = format!(
        "unknown piece `{text}`; {advice} (Betza notation also works; its atoms are capitals, as in `fN`)"
    );
    Some(Error::new(ErrorKind::InvalidPiece, message))
}

/// The names that have a word as a part, else the nearest with at most one slip in four letters.
fn likely_names(word: &str) -> Vec<&'static str> {
    let names = || NAMES.iter().chain(&OTHER_NAMES).map(|&(name, _)| name);
    let part = format!("-{word}-");
    let longer: Vec<_> = names().filter(|name| format!("-{name}-").contains(&part)).collect();
    if !longer.is_empty() {
        return longer;
    }
    let slips = names().map(|name| (strsim::osa_distance(word, name), name));
    let likely =
        slips.filter(|&(slips, name)| slips <= 2 && 4 * slips <= word.len().max(name.len()));
    likely.min().map(|(_, name)| name).into_iter().collect()
}
