//! Every board, kind of piece and question, against petgraph and brute force.

mod boards;
mod costs;
mod far;
mod guided;
mod heuristics;
mod mazes;
mod occupied;
mod oracle;
mod pairs;
mod plane;
mod questions;
mod repair;
mod small;
mod state;
mod wide;

use gridleap::{Board, MoveSet, Point, Point3};
use oracle::At;

/// A cell that converts to and from the oracle's.
trait Place: Copy + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync {
    fn of(at: At) -> Self;
    fn at(self) -> At;
}

impl Place for Point {
    fn of([_, row, col]: At) -> Self {
        Self::new(row, col)
    }

    fn at(self) -> At {
        [0, self.row, self.col]
    }
}

impl Place for Point3 {
    fn of([layer, row, col]: At) -> Self {
        Self::new(layer, row, col)
    }

    fn at(self) -> At {
        [self.layer, self.row, self.col]
    }
}

/// A piece with the required method alone, which leaves it to the plain one-way queue.
struct Plain<M>(M);

impl<B: Board, M: MoveSet<B>> MoveSet<B> for Plain<M> {
    fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
        self.0.moves(board, from)
    }
}

/// The usual number of cases, times `GRIDLEAP_EFFORT` for a long run.
fn effort(cases: u32) -> proptest::test_runner::Config {
    let times = std::env::var("GRIDLEAP_EFFORT").map_or(1, |times| times.parse().unwrap());
    oracle::seeded(cases * times)
}
