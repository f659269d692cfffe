//! Betza notation for one non-capturing piece on squares.

mod directions;
mod parse;
mod print;

pub(super) use parse::parse;
pub(super) use print::print;

use super::form::Form;
use super::rule::Gait;
use crate::board::Geometry;
use crate::point::Point3;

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

    fn shape(self) -> Shape {
        match self.short {
            0 => Shape::Orthogonal,
            short if short == self.long => Shape::Diagonal,
            _ => Shape::Oblique,
        }
    }

    fn steps(self) -> Vec<Point3> {
        let step = Point3::new(0, self.long, self.short);
        let form = Form::symmetric(Geometry::Square, &[step], &Gait::LEAP);
        form.rules().iter().map(|rule| rule.step).collect()
    }
}

/// The gait that `n` gives a step; `None` where no path is agreed on.
fn lame(step: Point3) -> Option<Gait> {
    let atom = Atom::new(step.row, step.col);
    let slant = Point3::new(0, step.row.signum(), step.col.signum());
    let is_agreed = match atom.shape() {
        Shape::Oblique => atom == Atom::new(2, 1) || atom == Atom::new(3, 2),
        Shape::Orthogonal | Shape::Diagonal => atom.long > 1,
    };
    // Seen from the landing, each agreed path runs straight back, and for N and Z that is slantwise.
    is_agreed.then(|| Gait::lame((1..atom.long).map(|back| step - slant * back)))
}
