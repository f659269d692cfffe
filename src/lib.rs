//! Shortest routes of any piece on any board.

mod board;
mod error;
mod point;
pub mod read;

pub use board::{
    Board, Flat, Geometry, Grid, Grid3, Hex, HexLayout, Indexer, Lattice, Sheet, Sparse, StateCell,
    ValueGrid, WithState, Wrap, Wrapped, indexer,
};
pub use error::{Error, ErrorKind, Result};
pub use point::{IntoCell, Point, Point3};
