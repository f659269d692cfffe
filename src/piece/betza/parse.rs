//! Text to rules.

use super::{Atom, FERZ, LETTERS, WAZIR, directions, lame};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::form::{Form, Order};
use crate::piece::rule::{Gait, MAX_LEAP, Rule, UNLIMITED};

/// Far longer than any real piece, and short enough to bound the work.
const MAX_LEN: usize = 1000;

pub(in crate::piece) fn parse(text: &str) -> Result<Form> {
    if text.len() > MAX_LEN {
        let message = format!("the notation is too long: the limit is {MAX_LEN} bytes");
        return Err(Error::new(ErrorKind::InvalidPiece, message));
    }
    let mut parser = Parser { text, at: 0 };
    let mut rules = Vec::new();
    while parser.at < text.len() {
        rules.extend(parser.term()?);
    }
    if rules.is_empty() {
        return parser.fail(0, "there is no non-capturing move; write one, such as `N` or `mW`");
    }
    Ok(Form::new(rules, Order::Ascending))
}

/// All that it has consumed is ASCII, so `at` counts characters as well as bytes.
struct Parser<'a> {
    text: &'a str,
    at: usize,
}

/// Some text, and where it begins.
type Placed<T> = (usize, T);

#[derive(Default)]
struct Modifiers<'a> {
    directions: Option<Placed<&'a str>>,
    /// One of `n`, `p` and `g`.
    manner: Option<Placed<char>>,
    moves: bool,
    captures: bool,
}

impl<'a> Parser<'a> {
    fn term(&mut self) -> Result<Vec<Rule>> {
        let modifiers = self.modifiers()?;
        let (letter, atoms) = self.atoms()?;
        let range = self.range(letter)?;
        let (at, letters) = modifiers.directions.unwrap_or_default();
        if atoms.len() > 1 && !letters.is_empty() {
            let parts = if letter == 'K' { ['W', 'F'] } else { ['R', 'B'] };
            let parts = parts.map(|part| format!("f{part}")).concat();
            let fix = format!(
                "programs disagree on a direction on {letter}; write the parts, e.g. `{parts}`"
            );
            return self.fail(at, &fix);
        }
        let mut rules = Vec::new();
        for atom in atoms {
            let tokens = directions::tokens(letters, atom.shape())
                .or_else(|(index, fault)| self.fail(at + index, fault))?;
            for step in atom.steps() {
                if tokens.is_empty() || tokens.iter().any(|token| directions::chooses(token, step))
                {
                    let gait = match modifiers.manner {
                        None => Gait::Ride(range),
                        Some((at, 'n')) => match lame(step).filter(|_| range == 1) {
                            Some(gait) => gait,
                            None => return self.fail(at, NO_AGREED_PATH),
                        },
                        Some((at, _)) if range != UNLIMITED => return self.fail(at, NEEDS_A_RIDER),
                        Some((_, 'p')) => Gait::Cannon,
                        Some(_) => Gait::Grasshop,
                    };
                    rules.push(Rule { step, gait });
                }
            }
        }
        Ok(if modifiers.captures && !modifiers.moves { Vec::new() } else { rules })
    }

    fn modifiers(&mut self) -> Result<Modifiers<'a>> {
        let mut found = Modifiers::default();
        loop {
            let at = self.at;
            let letters = self.take_while(|c| "fblrsvh".contains(c));
            if !letters.is_empty() {
                if found.directions.replace((at, letters)).is_some() {
                    return self.fail(at, "keep the direction letters together, as in `fsmW`");
                }
                continue;
            }
            match self.peek() {
                Some('m') => found.moves = true,
                Some('c') => found.captures = true,
                Some('n' | 'p' | 'g') if found.manner.is_some() => {
                    return self.fail(
                        at,
                        "use only one of n, p and g; a hop needs one unlimited rider, e.g. `pR`",
                    );
                }
                Some(manner @ ('n' | 'p' | 'g')) => found.manner = Some((at, manner)),
                _ => return Ok(found),
            }
            self.at += 1;
        }
    }

    /// The first character of an atom, and the leaps that it stands for.
    fn atoms(&mut self) -> Result<(char, Vec<Atom>)> {
        let at = self.at;
        let Some(letter) = self.peek() else {
            return self
                .fail(at, "the atom is missing after the modifiers; add one, such as W or N");
        };
        self.at += 1;
        let atoms = match letter {
            'K' | 'Q' => vec![WAZIR, FERZ],
            'R' => vec![WAZIR],
            'B' => vec![FERZ],
            '(' => match Atom::new(self.leg(',')?, self.leg(')')?) {
                Atom { long: 0, .. } => {
                    return self.fail(at, "a zero leap is no move; write a leap such as `(1,0)`");
                }
                atom => vec![atom],
            },
            _ => match LETTERS.iter().find(|&&(known, _)| known == letter) {
                Some(&(_, atom)) => vec![atom],
                None => return self.fail(at, refusal(letter)),
            },
        };
        Ok((letter, atoms))
    }

    /// One number of `(m,n)`, and the character that ends it.
    fn leg(&mut self, end: char) -> Result<i64> {
        self.take_while(|c| c == ' ');
        let length = self.number()?;
        self.take_while(|c| c == ' ');
        match length {
            Some(length) if self.peek() == Some(end) => {
                self.at += 1;
                Ok(length.into())
            }
            _ => {
                self.fail(self.at, "write a leap as two whole numbers without signs, e.g. `(4,1)`")
            }
        }
    }

    fn range(&mut self, letter: char) -> Result<u32> {
        let (at, rides) = (self.at, "RBQ".contains(letter));
        let doubled = letter != '(' && self.peek() == Some(letter);
        self.at += usize::from(doubled);
        let digits = self.at;
        match self.number()? {
            _ if doubled && rides => self.fail(at, TWO_RANGES),
            Some(_) if doubled => self.fail(digits, TWO_RANGES),
            Some(_) if self.text[digits..].starts_with('0') && self.at > digits + 1 => self.fail(
                digits,
                "two ranges (Betza 2.0 reads `03` as exactly 3 steps); write `W3` or `W0`",
            ),
            Some(0) => Ok(UNLIMITED),
            Some(range) => Ok(range),
            None => Ok(if doubled || rides { UNLIMITED } else { 1 }),
        }
    }

    fn number(&mut self) -> Result<Option<u32>> {
        let at = self.at;
        match self.take_while(|c| c.is_ascii_digit()) {
            "" => Ok(None),
            digits => match digits.parse() {
                Ok(number) if number <= MAX_LEAP => Ok(Some(number)),
                _ => self
                    .fail(at, &format!("too large: the limit on a leap or a range is {MAX_LEAP}")),
            },
        }
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.len() - rest.trim_start_matches(is_wanted).len()];
        self.at += taken.len();
        taken
    }

    fn fail<T>(&self, at: usize, fault: &str) -> Result<T> {
        let (position, shown) = (at + 1, self.text.escape_debug());
        let message = format!(
            "bad Betza notation at position {position}: {fault}\n  {shown}\n  {:>position$}",
            "^"
        );
        Err(Error::new(ErrorKind::InvalidPiece, message))
    }
}

const TWO_RANGES: &str = "two ranges; give one, as in `R`, `NN` or `N3`";
const NEEDS_A_RIDER: &str = "a hop needs one unlimited rider, e.g. `pR` or `gQ`";
const NO_AGREED_PATH: &str = "there is no agreed blocking square for `n` here (only for D, A, H, G, \
    N and Z, with no range); give the path explicitly, with `Piece::lame`";

fn refusal(letter: char) -> &'static str {
    match letter {
        'o' => "wrapping belongs to the board; leave out `o` and use a cylinder board",
        'i' | 'e' | 'O' | '@' => {
            "first moves, en passant, castling and drops need game state; leave this term out"
        }
        'a' | 'j' | 'q' | 'z' | 'y' | 't' | 'U' | 'X' | '[' | ']' | '-' => {
            "unsupported extension; write the move with n, p or g, or as a `MoveSet` in code"
        }
        _ => "expected an atom: one of W F D N A H C L Z J G K R B Q, or a leap such as `(4,1)`",
    }
}
