//! A piece as text.

use std::fmt;

use itertools::Itertools;

use super::rule::{Gait, Rule, UNLIMITED};
use super::{Piece, betza};
use crate::board::Geometry;
use crate::point::Point3;

impl Piece {
    /// The piece in Betza notation, which parses back to an equal piece; `None` for a slider, a
    /// lame leap with a path of its own, or a 3D piece.
    pub fn to_betza(&self) -> Option<String> {
        betza::print(self.form(Geometry::Square)?)
    }
}

/// The piece's name, else its Betza notation, else its moves in words.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_flat = self.form(Geometry::Square).is_some();
        let offset =
            |by: &Point3| if is_flat { format!("({})", by.flat()) } else { format!("({by})") };
        let manner = |rule: &Rule| match &rule.gait {
            Gait::Ride(1) => "leaps".into(),
            Gait::Ride(UNLIMITED) => "rides".into(),
            Gait::Ride(range) => format!("rides up to {range} of"),
            Gait::Lame(via) => format!("leaps via {} to", via.iter().map(offset).join(" ")),
            Gait::Cannon => "hops like a cannon along".into(),
            Gait::Grasshop => "hops like a grasshopper along".into(),
            Gait::Slide => "slides".into(),
        };
        let words = || {
            let rules = self.main_rules().iter().sorted_by_key(|rule| &rule.gait);
            let clauses = rules.chunk_by(|rule| manner(rule));
            let clause = |(manner, rules): (String, itertools::Group<'_, _, _, _>)| {
                format!("{manner} {}", rules.map(|rule: &Rule| offset(&rule.step)).join(" "))
            };
            let words = clauses.into_iter().map(clause).join("; ");
            if words.is_empty() { "no move".into() } else { words }
        };
        f.pad(&self.name.map(String::from).or_else(|| self.to_betza()).unwrap_or_else(words))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}
