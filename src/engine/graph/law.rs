//! Checks a piece's reverse moves on a board that has not claimed that its shifts add.

use super::marks::{Arrival, Arrivals, Node};
use super::{Graph, Sieve};
use crate::engine::{Side, Spot};
use crate::error::{Error, ErrorKind, Result};

impl Graph<'_> {
    /// Checks that the reverse moves undo the moves from an open cell, and those into it.
    pub(super) fn check_law(&mut self, node: Node) -> Result<()> {
        let (mover, mut there, mut back) =
            (self.query.mover, Arrivals::default(), Arrivals::default());
        for side in Side::BOTH.into_iter().filter(|_| mover.is_open(Spot::Node(node))) {
            there.clear();
            self.spread(side, &[Arrival { node, from: 0 }], Sieve::default(), &mut there)?;
            for &other in there.items() {
                back.clear();
                self.spread(
                    side.other(),
                    &[Arrival { from: 0, ..other }],
                    Sieve::default(),
                    &mut back,
                )?;
                if back.items().iter().all(|it| it.node != node) {
                    let [one, other] = [node, other.node].map(|it| mover.name(Spot::Node(it)));
                    let message = format!(
                        "this question needs reverse moves, but the board breaks the law that \
                         shifts undo between {one} and {other}; implement `Board::dense`"
                    );
                    return Err(Error::new(ErrorKind::Unsupported, message));
                }
            }
        }
        Ok(())
    }
}
