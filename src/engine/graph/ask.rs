//! The slow way to a piece's moves, a landing at a time: with lengths, onto occupied goals, and
//! backwards where it has no reverse moves that can be trusted.

use super::marks::{self, Arrival, Arrivals, Marks, Node};
use super::numbers::Numbers;
use super::{Cell, Graph, Mover, Sieve};
use crate::engine::{Goal, Query, Side};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::{Ray, Watcher};

impl<C: Cell> Graph<'_, C> {
    /// Asks the piece about one origin after another.
    pub(super) fn ask(
        &mut self,
        side: Side,
        origins: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        self.numbers.left += origins.len() as u64;
        let query = self.query;
        for (from, origin) in (0..).zip(origins) {
            let cell = self.cell(origin.node);
            if *self.checks_law {
                check_law(query.mover, cell)?;
            }
            let (numbers, marks) = (&mut *self.numbers, &mut *self.marks);
            let mut lister =
                Lister { query, side, cell, from, numbers, marks, sieve, out, failure: None };
            match self.listed.as_ref().filter(|_| side == Side::Behind) {
                Some(listed) => {
                    for (node, square) in listed.origins(origin.node) {
                        lister.add(node, square)?;
                    }
                }
                None => query.mover.rays(side, cell, &mut lister),
            }
            lister.failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

/// Lists the landings from one cell.
struct Lister<'a, C> {
    query: &'a Query<'a, C>,
    side: Side,
    cell: C,
    from: u32,
    numbers: &'a mut Numbers<C>,
    marks: &'a mut Marks,
    sieve: Sieve,
    out: &'a mut Arrivals,
    failure: Option<Error>,
}

impl<C: Cell> Lister<'_, C> {
    fn is_goal(&self, cell: C) -> bool {
        match self.query.goal {
            Goal::Listed => (self.numbers.find(self.query.mover.places(), cell))
                .is_some_and(|node| self.marks.has(node, marks::GOAL)),
            Goal::Test(is_goal) => is_goal(cell),
        }
    }

    #[inline]
    fn add(&mut self, node: Node, square: f64) -> Result<Ray> {
        let mark = self.marks.bytes[node as usize];
        if mark & self.sieve.skip == 0 {
            self.out.spare(1, true)?;
            self.out.put(Arrival { node, from: self.from }, square);
        }
        if self.sieve.claims {
            self.marks.set(node, self.sieve.skip);
        }
        let is_covered = self.sieve.cover.is_some_and(|flags| mark & flags == flags);
        Ok(if is_covered { Ray::Covered } else { Ray::Continue })
    }
}

impl<C: Cell> Watcher<C> for Lister<'_, C> {
    fn land(&mut self, to: C, square: Option<f64>) -> Ray {
        let mover = self.query.mover;
        if self.failure.is_some() {
            return Ray::Stop;
        } else if to == self.cell
            || !(mover.is_open(to) || self.is_occupied(to) && self.is_goal(to))
        {
            return Ray::Continue;
        }
        let measure = || self.sieve.wants_squares.then(|| mover.square(self.cell, to))?;
        let square = square.or_else(measure).unwrap_or(f64::NAN);
        let node = mover.number(self.numbers, self.marks, to);
        node.and_then(|node| node.map_or(Ok(Ray::Continue), |node| self.add(node, square)))
            .unwrap_or_else(|error| {
                self.failure = Some(error);
                Ray::Stop
            })
    }

    fn is_occupied(&mut self, blocked: C) -> bool {
        // On a board that may have a state, only the arrival can tell whether it is a goal.
        let may_change = !self.query.is_dense && self.query.terrain.is_none();
        self.query.occupies && self.side == Side::Ahead && (may_change || self.is_goal(blocked))
    }

    fn takes_first(&mut self, cell: C) -> bool {
        let node = || self.numbers.find(self.query.mover.places(), cell);
        self.sieve.cover.is_some_and(|flags| node().is_some_and(|node| self.marks.has(node, flags)))
    }
}

/// Checks that the reverse moves undo the moves from an open cell, and those into it.
fn check_law<C: Cell>(mover: &dyn Mover<C>, cell: C) -> Result<()> {
    struct Gather<C>(Vec<C>);

    impl<C> Watcher<C> for Gather<C> {
        fn land(&mut self, cell: C, _: Option<f64>) -> Ray {
            self.0.push(cell);
            Ray::Continue
        }
    }

    let landings = |side, from| {
        let mut all = Gather(Vec::new());
        mover.rays(side, from, &mut all);
        all.0.into_iter().filter(move |&to| to != from && mover.is_open(to))
    };
    for side in Side::BOTH.into_iter().filter(|_| mover.is_open(cell)) {
        if let Some(other) =
            landings(side, cell).find(|&to| landings(side.other(), to).all(|back| back != cell))
        {
            let message = format!(
                "this question needs reverse moves, but the board breaks the law that shifts undo \
                 between {cell:?} and {other:?}; implement `Board::dense`"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    }
    Ok(())
}
