//! Text to lines.

use super::{
    ALWAYS_READ, Atom, FERZ, LETTERS, MAX_LEN, ROSE_LEAPS, Shape, WAZIR, agreed_path, directions,
    lame,
};
use crate::board::Geometry;
use crate::error::{Error, ErrorKind, Result};
use crate::piece::bend::bend;
use crate::piece::cursor::Cursor;
use crate::piece::form::{Form, Order};
use crate::piece::line::{Gait, Leg, Line, MAX_OFFSETS, UNLIMITED};
use crate::point::Point3;

pub(in crate::piece) fn parse(text: &str) -> Result<Form> {
    if text.len() > MAX_LEN {
        let message = format!("the notation is too long: the limit is {MAX_LEN} bytes");
        return Err(Error::new(ErrorKind::InvalidPiece, message));
    }
    let mut parser = Parser { cursor: Cursor::new(text, "Betza notation"), size: 0 };
    let mut lines = Vec::new();
    while parser.cursor.peek().is_some() {
        lines.extend(parser.term()?);
    }
    if lines.is_empty() {
        return parser
            .cursor
            .fail(0, "there is no non-capturing move; write one, such as `N` or `mW`");
    }
    Ok(Form::new(lines, Order::Ascending))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The offsets in all parts so far. A short term such as `n(9999,0)` can stand for many.
    size: usize,
}

/// Some text, and where it begins.
type Placed<T> = (usize, T);

#[derive(Default)]
struct Modifiers<'a> {
    directions: Option<Placed<&'a str>>,
    /// One of `n`, `p`, `g`, `z` and `q`.
    manner: Option<Placed<char>>,
    /// The atoms in brackets after `n`.
    path: Option<Vec<Atom>>,
    /// Whether there is a `c` and no `m`.
    only_captures: bool,
}

impl<'a> Parser<'a> {
    fn term(&mut self) -> Result<Vec<Line>> {
        let modifiers = self.modifiers()?;
        let lines = match self.cursor.peek() {
            Some('t') => self.two_parts(&modifiers)?,
            _ => self.one_part(&modifiers, true)?,
        };
        Ok(if modifiers.only_captures { Vec::new() } else { lines })
    }

    /// `t[XY]`. The first part takes no range, so `t[WW]` is two parts and not one rider.
    fn two_parts(&mut self, outer: &Modifiers<'_>) -> Result<Vec<Line>> {
        const USAGE: &str = "write a leap and how it goes on, as in `t[FR]`";
        let start = self.cursor.at;
        if let Some(at) = outer.directions.map(|it| it.0).or(outer.manner.map(|it| it.0)) {
            return self
                .cursor
                .fail(at, "put this modifier on a part inside the brackets, as in `t[fFR]`");
        }
        if !self.cursor.eat("t[") {
            return self.cursor.fail(start, USAGE);
        }
        let mut part = |has_range| {
            let (at, modifiers) = (self.cursor.at, self.modifiers()?);
            if modifiers.only_captures
                || self.cursor.peek().is_none_or(|c| "t]0123456789".contains(c))
            {
                return self.cursor.fail(at, USAGE);
            }
            self.one_part(&modifiers, has_range)
        };
        let (leaps, onward) = (part(false)?, part(true)?);
        if !self.cursor.eat("]") {
            return self.cursor.fail(self.cursor.at, &format!("expected `]`; {USAGE}"));
        }
        bend(Geometry::Square, &leaps, &onward).or_else(|fault| self.cursor.fail(start, &fault))
    }

    fn one_part(&mut self, modifiers: &Modifiers<'_>, has_range: bool) -> Result<Vec<Line>> {
        let (start, (letter, atoms)) = (self.cursor.at, self.atoms()?);
        let rides = "RBQ".contains(letter);
        let range = if has_range { self.range(letter, rides)? } else { None };
        let range = range.or(rides.then_some(UNLIMITED));
        let (at, letters) = modifiers.directions.unwrap_or_default();
        let (manner_at, manner) = modifiers.manner.unwrap_or_default();
        let turns = "zq".contains(manner);
        if turns && !letters.is_empty() {
            return self.cursor.fail(at, NO_DIRECTION_ON_TURNS);
        }
        if atoms.len() > 1 && turns {
            return self.cursor.fail(manner_at, if manner == 'z' { NO_ZIGZAG } else { NO_CIRCLE });
        }
        if atoms.len() > 1 && !letters.is_empty() {
            let parts = if letter == 'K' { "fWfF" } else { "fRfB" };
            let fix = format!(
                "programs disagree on a direction on {letter}; write the parts, e.g. `{parts}`"
            );
            return self.cursor.fail(at, &fix);
        }
        let mut lines = Vec::new();
        for atom in atoms {
            let tokens = directions::tokens(letters, atom.shape())
                .or_else(|(index, fault)| self.cursor.fail(at + index, fault))?;
            for step in atom.steps() {
                if tokens.is_empty() || tokens.iter().any(|token| directions::chooses(token, step))
                {
                    let more = lines_along(step, modifiers, range);
                    let more = more.or_else(|fault| self.cursor.fail(manner_at, fault))?;
                    self.size += more.iter().map(Line::size).sum::<usize>();
                    if self.size > MAX_OFFSETS && self.cursor.text.len() > ALWAYS_READ {
                        return self.cursor.fail(
                            start,
                            &format!("too many moves: the limit is {MAX_OFFSETS} offsets"),
                        );
                    }
                    lines.extend(more);
                }
            }
        }
        Ok(lines)
    }

    fn modifiers(&mut self) -> Result<Modifiers<'a>> {
        let mut found = Modifiers::default();
        let (mut moves, mut captures, mut en_passant) = (false, false, None);
        loop {
            let at = self.cursor.at;
            let letters = self.cursor.take("fblrsvh");
            if !letters.is_empty() {
                if found.directions.replace((at, letters)).is_some() {
                    return self
                        .cursor
                        .fail(at, "keep the direction letters together, as in `fsmW`");
                }
                continue;
            }
            let Some(letter) = self.cursor.peek().filter(|&c| "mcenpgzq".contains(c)) else {
                break;
            };
            self.cursor.at += 1;
            match letter {
                'm' => moves = true,
                'c' => captures = true,
                'e' => en_passant = Some(at),
                _ if found.manner.is_some() => return self.cursor.fail(at, TWO_MANNERS),
                _ => found.manner = Some((at, letter)),
            }
            if letter == 'n' && self.cursor.eat("[") {
                found.path = Some(self.path()?);
            }
        }
        found.only_captures = captures && !moves;
        match en_passant {
            Some(at) if !found.only_captures => self.cursor.fail(at, refusal('e')),
            _ => Ok(found),
        }
    }

    /// The atoms of `n[...]`, and the closing bracket.
    fn path(&mut self) -> Result<Vec<Atom>> {
        let mut path = Vec::new();
        while path.is_empty() || !self.cursor.eat("]") {
            if self.cursor.peek().is_none_or(|c| "RBQ]".contains(c)) {
                return self.cursor.fail(
                    self.cursor.at,
                    "put the leaps to the cells on the way in brackets, as in `n[F]N`",
                );
            }
            path.extend(self.atoms()?.1);
        }
        Ok(path)
    }

    /// The first character of an atom, and the leaps that it stands for.
    fn atoms(&mut self) -> Result<(char, Vec<Atom>)> {
        let at = self.cursor.at;
        let Some(letter) = self.cursor.peek() else {
            return self
                .cursor
                .fail(at, "the atom is missing after the modifiers; add one, such as W or N");
        };
        self.cursor.at += 1;
        let atoms = match letter {
            'K' | 'Q' => vec![WAZIR, FERZ],
            'R' => vec![WAZIR],
            'B' => vec![FERZ],
            '(' => match Atom::new(self.length(",")?, self.length(")")?) {
                Atom { long: 0, .. } => {
                    return self
                        .cursor
                        .fail(at, "a zero leap is no move; write a leap such as `(1,0)`");
                }
                atom => vec![atom],
            },
            _ => match LETTERS.iter().find(|&&(known, _)| known == letter) {
                Some(&(_, atom)) => vec![atom],
                None => return self.cursor.fail(at, refusal(letter)),
            },
        };
        Ok((letter, atoms))
    }

    /// One number of `(m,n)`, and the character that ends it.
    fn length(&mut self, end: &str) -> Result<i64> {
        self.cursor.take(" ");
        let length = self.cursor.number()?;
        self.cursor.take(" ");
        match length {
            Some(length) if self.cursor.eat(end) => Ok(length.into()),
            _ => self.cursor.fail(
                self.cursor.at,
                "write a leap as two whole numbers without signs, e.g. `(4,1)`",
            ),
        }
    }

    /// The range after an atom, if one is written.
    fn range(&mut self, letter: char, rides: bool) -> Result<Option<u32>> {
        let at = self.cursor.at;
        let doubled = letter != '(' && self.cursor.peek() == Some(letter);
        self.cursor.at += usize::from(doubled);
        let digits = self.cursor.at;
        match self.cursor.number()? {
            _ if doubled && rides => self.cursor.fail(at, TWO_RANGES),
            Some(_) if doubled => self.cursor.fail(digits, TWO_RANGES),
            Some(_)
                if self.cursor.text[digits..].starts_with('0') && self.cursor.at > digits + 1 =>
            {
                self.cursor.fail(
                    digits,
                    "two ranges (Betza 2.0 reads `03` as exactly 3 steps); write `W3` or `W0`",
                )
            }
            Some(0) => Ok(Some(UNLIMITED)),
            range => Ok(range.or(doubled.then_some(UNLIMITED))),
        }
    }
}

/// The lines that begin with a step, or why the modifiers do not fit it.
fn lines_along(
    step: Point3,
    modifiers: &Modifiers<'_>,
    range: Option<u32>,
) -> Result<Vec<Line>, &'static str> {
    let is_oblique = Atom::of(step).shape() == Shape::Oblique;
    let repeating = |cycle, gait| Line::repeating(cycle, gait, range.unwrap_or(1));
    let straight = |leg, gait| Ok(vec![repeating(vec![leg], gait)]);
    match modifiers.manner.map(|(_, manner)| manner) {
        None => straight(Leg::plain(step), Gait::Ride),
        Some('n') => {
            let path = modifiers.path.clone().or_else(|| agreed_path(Atom::of(step)));
            straight(lame(step, &path.ok_or(NO_AGREED_PATH)?), Gait::Ride)
        }
        Some('z') if is_oblique || range.is_none() => Err(NO_ZIGZAG),
        Some('z') => {
            let across = Point3::new(0, step.col, -step.row);
            let zigzag = |turn| repeating(vec![Leg::plain(step), Leg::plain(turn)], Gait::Ride);
            Ok(vec![zigzag(across), zigzag(-across)])
        }
        Some('q') if !is_oblique => Err(NO_CIRCLE),
        Some('q') => Ok(circles(step, range.unwrap_or(UNLIMITED).min(ROSE_LEAPS) as usize)),
        Some(_) if range.is_none_or(|range| range == 1) => Err(NEEDS_A_RIDER),
        Some('p') => straight(Leg::plain(step), Gait::Cannon),
        Some(_) => straight(Leg::plain(step), Gait::Grasshop),
    }
}

/// The two lines that begin with an oblique step and take each next one of its eight directions.
fn circles(step: Point3, leaps: usize) -> Vec<Line> {
    let Atom { long, short } = Atom::of(step);
    let half = [(short, long), (long, short), (long, -short), (short, -long)];
    let half = half.map(|(row, col)| Point3::new(0, row, col));
    let compass = [half, half.map(|step| -step)].concat();
    let first = compass.iter().take_while(|&&other| other != step).count();
    let circle = |turn: usize| {
        let leg = |index: usize| Leg::plain(compass[(first + index * turn) % 8]);
        (0..leaps - 1).rev().map(leg).fold(Line::leap(leg(leaps - 1)), Line::after)
    };
    vec![circle(1), circle(7)]
}

const TWO_RANGES: &str = "two ranges; give one, as in `R`, `NN` or `N3`";
const TWO_MANNERS: &str = "use only one of n, p, g, z and q; a hop needs one rider, e.g. `pR`";
const NEEDS_A_RIDER: &str = "a hop needs one rider, e.g. `pR`, `gQ` or `pR3`";
const NO_ZIGZAG: &str = "`z` needs one orthogonal or diagonal rider, e.g. `zR`, `zB` or `zB3`";
const NO_CIRCLE: &str = "`q` needs an oblique leap, e.g. `qN` or `q(4,1)`";
const NO_DIRECTION_ON_TURNS: &str = "a line that turns has no agreed direction; leave the letters \
    out, or write the line in words, as in `rides (-1,1)/(-1,-1)`";
const NO_AGREED_PATH: &str = "there is no agreed blocking square for `n` here (only for D, A, H, G, \
    N and Z); give the path explicitly, as in `n[W]C` or `leaps via (0,1) to (1,3)`";

fn refusal(letter: char) -> &'static str {
    match letter {
        'o' => "wrapping belongs to the board; leave out `o` and use a cylinder board",
        'i' | 'e' | 'O' | '@' => {
            "first moves, en passant, castling and drops need game state; leave this term out"
        }
        'a' | 'y' | '-' => {
            "unsupported extension; for a move of several legs write `t[FR]` (the gryphon, \
             `FyafsF`), `t[WB]` (the manticore, `WyafsW`), `nN` (`afsW`), `moa` (`afsF`) or \
             `nZ` (`afsafW`)"
        }
        'j' => {
            "unsupported extension; for a leap that must jump write `gR2` (`jD`) or `gB2` (`jA`)"
        }
        '[' | '?' => "unsupported extension; for a move in two parts, `[F?R]`, write `t[FR]`",
        'U' | 'X' => "unsupported extension; write each leap by its lengths, as in `(4,1)`",
        _ => "expected an atom: one of W F D N A H C L Z J G K R B Q, or a leap such as `(4,1)`",
    }
}
