//! A piece in words, which can say all that a piece can be.
//!
//! ```text
//! piece  = clause (";" clause)*
//! clause = ("leaps" [via] offset "then")* verb [via] cycle+
//! via    = "via" offset+ "to"
//! cycle  = offset ("/" offset)*
//! ```

use super::cursor::Cursor;
use super::form::{Form, Order};
use super::line::{Gait, Leg, Line, MAX_LEGS, MAX_OFFSETS, UNLIMITED};
use crate::error::Result;
use crate::point::Point3;

/// The verbs, with the gait and the range that they stand for.
const VERBS: [(&str, Gait, u32); 5] = [
    ("leaps", Gait::Ride, 1),
    ("rides", Gait::Ride, UNLIMITED),
    ("hops like a cannon", Gait::Cannon, UNLIMITED),
    ("hops like a grasshopper", Gait::Grasshop, UNLIMITED),
    ("slides", Gait::Slide, UNLIMITED),
];

pub(super) fn print(form: &Form, is_flat: bool) -> String {
    let offset = |by: Point3| if is_flat { format!("({})", by.flat()) } else { format!("({by})") };
    let via = |leg: &Leg| match &leg.via[..] {
        [] => String::new(),
        via => {
            format!(" via {} to", via.iter().map(|&by| offset(by)).collect::<Vec<_>>().join(" "))
        }
    };
    let mut lines: Vec<_> = form.lines.iter().collect();
    lines.sort_by_key(|line| (&line.head, line.gait, &line.cycle[0].via, line.range));
    let (mut clauses, mut last_opening) = (Vec::<String>::new(), String::new());
    for line in lines {
        let head =
            line.head.iter().map(|leg| format!("leaps{} {} then ", via(leg), offset(leg.step)));
        let opening = head.chain([verb(line), via(&line.cycle[0])]).collect::<String>();
        let cycle = line.cycle.iter().map(|leg| offset(leg.step)).collect::<Vec<_>>().join("/");
        match clauses.last_mut() {
            Some(clause) if opening == last_opening => clause.extend([" ", &cycle]),
            _ => clauses.push(format!("{opening} {cycle}")),
        }
        last_opening = opening;
    }
    clauses.join("; ")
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
    VERBS.iter().any(|(verb, ..)| verb.split(' ').next() == first)
}

/// The lines, and whether their offsets are flat.
pub(super) fn parse(text: &str) -> Result<(Form, bool)> {
    let mut parser = Parser { cursor: Cursor::new(text, "piece in words"), axes: None, size: 0 };
    let mut lines = parser.clause()?;
    while parser.eat(";") {
        lines.extend(parser.clause()?);
    }
    if parser.cursor.peek().is_some() {
        return parser.fail("expected an offset such as `(1,2)`, or `;` and another kind of move");
    }
    Ok((Form::new(lines, Order::Listed), parser.axes == Some(2)))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// How many numbers each offset so far has had.
    axes: Option<usize>,
    /// The offsets in all lines so far.
    size: usize,
}

impl Parser<'_> {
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
            if self.size > MAX_OFFSETS {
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
        while self.eat(if numbers.is_empty() { "(" } else { "," }) {
            let sign = if self.cursor.eat("-") { -1 } else { 1 };
            let Some(number) = self.cursor.number()? else { return self.fail(EXPECTED) };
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
