//! Betza notation for one non-capturing piece on squares.

mod directions;
mod parse;
mod print;

pub(super) use parse::parse;
pub(super) use print::print;

use super::line::Leg;
use super::symmetry::{images, nearest_images};
use crate::board::Geometry;
use crate::point::Point3;

/// Room for a piece of 10,000 leaps, and short enough to bound the work.
const MAX_LEN: usize = 100_000;

/// Notation up to this long is read however many offsets it stands for.
const ALWAYS_READ: usize = 1000;

/// An eighth leap would bring a rose back to its origin.
const ROSE_LEAPS: u32 = 7;

/// A leap in all its reflections, by its longer and its shorter leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Atom {
    long: i64,
    short: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Orthogonal,
    Diagonal,
    Oblique,
}

const WAZIR: Atom = Atom::new(1, 0);
const FERZ: Atom = Atom::new(1, 1);

/// Where two letters mean one atom, the first is printed.
const LETTERS: [(char, Atom); 11] = [
    ('W', WAZIR),
    ('F', FERZ),
    ('D', Atom::new(2, 0)),
    ('N', Atom::new(2, 1)),
    ('A', Atom::new(2, 2)),
    ('H', Atom::new(3, 0)),
    ('C', Atom::new(3, 1)),
    ('L', Atom::new(3, 1)),
    ('Z', Atom::new(3, 2)),
    ('J', Atom::new(3, 2)),
    ('G', Atom::new(3, 3)),
];

impl Atom {
    const fn new(m: i64, n: i64) -> Self {
        let (m, n) = (m.abs(), n.abs());
        if m >= n { Self { long: m, short: n } } else { Self { long: n, short: m } }
    }

    fn of(step: Point3) -> Self {
        Self::new(step.row, step.col)
    }

    fn step(self) -> Point3 {
        Point3::new(0, self.long, self.short)
    }

    fn shape(self) -> Shape {
        match self.short {
            0 => Shape::Orthogonal,
            short if short == self.long => Shape::Diagonal,
            _ => Shape::Oblique,
        }
    }

    fn steps(self) -> Vec<Point3> {
        images(Geometry::Square, self.step())
    }
}

/// The path that a bare `n` gives an atom, nearest cell first; `None` where none is agreed on.
fn agreed_path(atom: Atom) -> Option<Vec<Atom>> {
    let is_agreed = match atom.shape() {
        Shape::Oblique => atom == Atom::new(2, 1) || atom == Atom::new(3, 2),
        Shape::Orthogonal | Shape::Diagonal => atom.long > 1,
    };
    // Seen from the landing, each agreed path runs straight back, and for N and Z that is slantwise.
    let cell = |back: i64| Atom::new(atom.long - back, (atom.short - back).max(0));
    is_agreed.then(|| (1..atom.long).rev().map(cell).collect())
}

/// A step that needs open, of each atom of a path, the cells that lie most nearly its way.
fn lame(step: Point3, path: &[Atom]) -> Leg {
    Leg::new(step, path.iter().flat_map(|atom| nearest_images(Geometry::Square, atom.step(), step)))
}
