//! A piece in words, which can say all that a piece can be.
//!
//! ```text
//! piece  = moves | part (";" part)*
//! part   = "on" ("squares" | "hexagons" | "cubes") ["ascending"] ":" moves
//! moves  = clause (";" clause)*
//! clause = ("leaps" [via] offset "then")* verb [via] cycle+
//! via    = "via" offset+ "to"
//! cycle  = offset ("/" offset)*
//! ```

use itertools::Itertools;

use super::Piece;
use super::cursor::Cursor;
use super::form::{Form, Order};
use super::line::{Gait, Leg, Line, MAX_LEAP, MAX_LEGS, MAX_OFFSETS, UNLIMITED};
use super::symmetry::images;
use crate::board::Geometry;
use crate::error::Result;
use crate::point::Point3;

const CELLS: [(&str, Geometry); 3] =
    [("squares", Geometry::Square), ("hexagons", Geometry::Hex), ("cubes", Geometry::Cubic)];

/// The verbs, with the gait and the range that they stand for.
const VERBS: [(&str, Gait, u32); 5] = [
    ("leaps", Gait::Ride, 1),
    ("rides", Gait::Ride, UNLIMITED),
    ("hops like a cannon", Gait::Cannon, UNLIMITED),
    ("hops like a grasshopper", Gait::Grasshop, UNLIMITED),
    ("slides", Gait::Slide, UNLIMITED),
];

/// The moves of a piece on each geometry, which leaves out nothing but its name.
pub(super) fn print_parts(piece: &Piece) -> String {
    let part = |&(cells, geometry): &(&str, Geometry)| {
        let form = piece.form(geometry)?;
        let order = if form.order == Order::Ascending { " ascending" } else { "" };
        Some(format!("on {cells}{order}: {}", print(&form.lines, geometry != Geometry::Cubic)))
    };
    CELLS.iter().filter_map(part).join("; ")
}

/// The moves in few clauses, whatever their order.
pub(super) fn print_grouped(form: &Form, is_flat: bool) -> String {
    let lines = form.lines.iter();
    print(lines.sorted_by_key(|it| (&it.head, it.gait, &it.cycle[0].via, it.range)), is_flat)
}

/// The moves in their order.
pub(super) fn print<'a>(lines: impl IntoIterator<Item = &'a Line>, is_flat: bool) -> String {
    let offset = |by: Point3| if is_flat { format!("({})", by.flat()) } else { format!("({by})") };
    let via = |leg: &Leg| match &leg.via[..] {
        [] => String::new(),
        via => {
            format!(" via {} to", via.iter().map(|&by| offset(by)).collect::<Vec<_>>().join(" "))
        }
    };
    let (mut text, mut last_opening, mut size) = (String::new(), String::new(), 0);
    for line in lines {
        let head =
            line.head.iter().map(|leg| format!("leaps{} {} then ", via(leg), offset(leg.step)));
        let opening = head.chain([verb(line), via(&line.cycle[0])]).collect::<String>();
        let cycle = line.cycle.iter().map(|leg| offset(leg.step)).collect::<Vec<_>>().join("/");
        size += line.size();
        // A text with no fewer bytes than offsets is read however many those are.
        if opening != last_opening || size > text.len() {
            text.extend([if text.is_empty() { "" } else { "; " }, &opening]);
        }
        text.extend([" ", &cycle]);
        last_opening = opening;
    }
    text
}

fn verb(&Line { gait, range, .. }: &Line) -> String {
    let limit = if range == UNLIMITED { String::new() } else { format!(" up to {range}") };
    match (gait, range) {
        (Gait::Ride, 1) => "leaps".into(),
        (Gait::Ride, UNLIMITED) => "rides".into(),
        (Gait::Ride, _) => format!("rides{limit} of"),
        (Gait::Cannon, _) => format!("hops like a cannon{limit} along"),
        (Gait::Grasshop, _) => format!("hops like a grasshopper{limit} along"),
        (Gait::Slide, _) => "slides".into(),
    }
}

/// Whether a text begins as a piece in words does. No name and no Betza notation does.
pub(super) fn begins(text: &str) -> bool {
    let first = text.split([' ', '(']).next();
    first == Some("on") || VERBS.iter().any(|(verb, ..)| verb.split(' ').next() == first)
}

pub(super) fn parse(text: &str) -> Result<Piece> {
    let cursor = Cursor::new(text, "piece in words");
    let mut parser = Parser { cursor, geometry: None, axes: None, size: 0 };
    if parser.eat("on") {
        return parser.parts();
    }
    let form = parser.moves(Order::Listed)?;
    let flat = [Geometry::Square, Geometry::Hex];
    Ok(Piece::on(if parser.axes == Some(2) { &flat } else { &[Geometry::Cubic] }, &form))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// That of the present part, if the piece has parts.
    geometry: Option<Geometry>,
    /// How many numbers an offset has, once that is known.
    axes: Option<usize>,
    /// The offsets in all lines so far.
    size: usize,
}

impl Parser<'_> {
    /// All that follows the first `on`.
    fn parts(&mut self) -> Result<Piece> {
        let mut forms = [None, None, None];
        while self.geometry.is_none() || self.cursor.peek().is_some() {
            let at = self.cursor.at;
            let Some(&(_, geometry)) = CELLS.iter().find(|(cells, _)| self.eat(cells)) else {
                return self.fail("expected `squares`, `hexagons` or `cubes`");
            };
            if forms[geometry as usize].is_some() {
                return self.cursor.fail(at, "these cells have a part already; join the two");
            }
            // Pieces are compared and printed by their moves on squares.
            if geometry == Geometry::Hex && forms[Geometry::Square as usize].is_none() {
                let fix = "put a part `on squares` first, or leave out `on hexagons:`";
                return self.cursor.fail(at, fix);
            }
            let order = if self.eat("ascending") { Order::Ascending } else { Order::Listed };
            if !self.eat(":") {
                return self.fail("expected `:` and the moves, as in `on squares: leaps (1,2)`");
            }
            self.geometry = Some(geometry);
            self.axes = Some(if geometry == Geometry::Cubic { 3 } else { 2 });
            forms[geometry as usize] = Some(self.moves(order)?);
        }
        Ok(Piece::from_forms(|geometry| forms[geometry as usize].take()))
    }

    /// Clauses up to the end, or up to the cells of the next part.
    fn moves(&mut self, order: Order) -> Result<Form> {
        let mut lines = self.clause()?;
        while self.cursor.peek().is_some() {
            if !self.eat(";") {
                return self
                    .fail("expected an offset such as `(1,2)`, or `;` and another kind of move");
            }
            if self.geometry.is_some() && self.cursor.eat("on ") {
                break;
            }
            lines.extend(self.clause()?);
        }
        Ok(Form::new(lines, order))
    }

    fn clause(&mut self) -> Result<Vec<Line>> {
        let (mut head, mut lines) = (Vec::<Leg>::new(), Vec::new());
        let (mut gait, mut range) = self.verb(true)?;
        let mut via = self.via(gait)?;
        while lines.is_empty() || self.cursor.peek() == Some('(') {
            let mut cycle = Vec::new();
            while cycle.is_empty() || gait == Gait::Ride && range > 1 && self.eat("/") {
                cycle.push(Leg::new(self.offset()?, via.iter().copied()));
                if head.len() + cycle.len() > MAX_LEGS {
                    return self.fail(&format!("too many legs: the limit is {MAX_LEGS} in a line"));
                }
            }
            let at = self.cursor.at;
            if self.eat("then") {
                if !lines.is_empty() || (gait, range) != (Gait::Ride, 1) {
                    let fix = "put one leap before `then`, as in `leaps (1,1) then rides (0,1)`";
                    return self.cursor.fail(at, fix);
                }
                head.append(&mut cycle);
                (gait, range) = self.verb(false)?;
                via = self.via(gait)?;
                continue;
            }
            let line =
                head.iter().rev().cloned().fold(Line::repeating(cycle, gait, range), Line::after);
            self.size += line.size();
            if self.size > MAX_OFFSETS.max(self.cursor.text.len()) {
                return self.fail(&format!("too many moves: the limit is {MAX_OFFSETS} offsets"));
            }
            lines.push(line);
        }
        Ok(lines)
    }

    fn verb(&mut self, is_first: bool) -> Result<(Gait, u32)> {
        let fits =
            |&&(verb, gait, _): &&(_, _, _)| (is_first || gait == Gait::Ride) && self.eat(verb);
        let Some(&(_, gait, mut range)) = VERBS.iter().find(fits) else {
            return self.fail(if is_first {
                "expected `leaps`, `rides`, `slides`, `hops like a cannon` or `hops like a grasshopper`"
            } else {
                "expected `leaps` or `rides`"
            });
        };
        if range == UNLIMITED && gait != Gait::Slide && self.eat("up to") {
            let at = self.cursor.at;
            match self.cursor.number()? {
                Some(most @ 1..) => range = most,
                _ => return self.cursor.fail(at, "expected a range of 1 or more"),
            }
        }
        // These two only help the reader.
        let _ = self.eat("of") || self.eat("along");
        Ok((gait, range))
    }

    fn via(&mut self, gait: Gait) -> Result<Vec<Point3>> {
        let mut via = Vec::new();
        if gait == Gait::Ride && self.eat("via") {
            via.push(self.offset()?);
            while !self.eat("to") {
                if self.cursor.peek() != Some('(') {
                    return self
                        .fail("expected `to` and the landing, as in `leaps via (0,1) to (1,2)`");
                }
                via.push(self.offset()?);
            }
        }
        Ok(via)
    }

    fn offset(&mut self) -> Result<Point3> {
        const EXPECTED: &str = "expected an offset: `(row,col)`, or in 3D `(layer,row,col)`";
        let (at, mut numbers) = (self.cursor.at, Vec::new());
        let is_hex = self.geometry == Some(Geometry::Hex);
        while self.eat(if numbers.is_empty() { "(" } else { "," }) {
            let sign = if self.cursor.eat("-") { -1 } else { 1 };
            // A reflection of hexagons may double a coordinate.
            let most = if is_hex { 2 * MAX_LEAP } else { MAX_LEAP };
            let Some(number) = self.cursor.number_up_to(most)? else { return self.fail(EXPECTED) };
            numbers.push(sign * i64::from(number));
        }
        let offset = match numbers[..] {
            [row, col] if self.eat(")") => Point3::new(0, row, col),
            [layer, row, col] if self.eat(")") => Point3::new(layer, row, col),
            _ => return self.cursor.fail(at, EXPECTED),
        };
        if *self.axes.get_or_insert(numbers.len()) != numbers.len() {
            return self.cursor.fail(at, "flat and 3D offsets are mixed; use one kind");
        }
        if offset == Point3::default() {
            return self.cursor.fail(at, "a zero offset goes nowhere; leave it out");
        }
        let is_long = |by: &Point3| by.reach() > MAX_LEAP.into();
        if is_long(&offset) && images(Geometry::Hex, offset).iter().all(is_long) {
            return self.cursor.too_large(at);
        }
        Ok(offset)
    }

    /// Consumes a word if it comes next, and in any case the spaces around it.
    fn eat(&mut self, word: &str) -> bool {
        self.cursor.take(" ");
        let is_next = self.cursor.eat(word);
        self.cursor.take(" ");
        is_next
    }

    fn fail<T>(&self, fault: &str) -> Result<T> {
        self.cursor.fail(self.cursor.at, fault)
    }
}
