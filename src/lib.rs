//! Shortest routes of any piece on any board.

#![forbid(unsafe_code)]

mod board;
pub mod draw;
mod engine;
mod error;
#[cfg(feature = "petgraph")]
pub mod graph;
pub mod knight;
mod piece;
mod point;
pub mod read;
mod search;

pub use board::{
    Board, Flat, Geometry, Grid, Grid3, Hex, HexLayout, Indexer, Lattice, Sheet, Sparse, StateCell,
    ValueGrid, WithState, Wrap, Wrapped, indexer,
};
pub use error::{Error, ErrorKind, Result};
pub use piece::{Carry, Filter, FromFn, Leap, MoveSet, Piece, Ray, filter, from_fn};
pub use point::{IntoCell, Point, Point3};
pub use search::{Any, Cost, Ends, Field, Layers, NoRoute, Paths, Regions, Route, Search, any};
