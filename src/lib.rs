//! Shortest routes of any piece on any board.
//!
//! Any **board**, any **piece** and any **question** combine. A [`Search`] picks the fastest engine
//! that gives the exact answer: you never choose an algorithm.
//!
//! ```
//! use gridleap::{Grid, Piece, Search};
//!
//! let grid: Grid = "[[0,0,0],[0,0,0],[0,0,0]]".parse()?;
//! let mut search = Search::new(&grid, Piece::knight());
//! assert_eq!(search.distance((2, 0), (2, 2))?, Some(2));
//! assert_eq!(search.distance((2, 0), (1, 1))?, None);
//! assert_eq!(search.layer_sizes((2, 0))?, [1, 2, 2, 2, 1]);
//! # Ok::<(), gridleap::Error>(())
//! ```
//!
//! Cells are `(row, col)`, from 0, with row 0 on top. "No route" is `None`, and never an [`Error`].
//!
//! | | Shipped | Your own |
//! | --- | --- | --- |
//! | Boards | [`Grid`], [`Sparse`], [`Wrapped`], [`Hex`], [`Grid3`], [`ValueGrid`], [`WithState`] | [`Board`] |
//! | Pieces | [`Piece`], a list of offsets, [`from_fn`], [`filter`], a pair of pieces | [`MoveSet`] |
//! | Questions | the methods of [`Search`]; with costs, of [`CostSearch`]; the classic one in [`knight`] | |
//!
//! [`read`] makes boards from files, and [`draw`] makes pictures of results.
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `cli` (default) | the `gridleap` binary, with `png` and `rayon` |
//! | `png` | reading and drawing PNG images |
//! | `rayon` | `Search::distances`, `CostSearch::costs` and `Search::par_diameter`, on all cores |
//! | `petgraph` | the module `graph`: any finite board and piece as a petgraph graph |
//! | `python` | nothing for Rust programs: the Python package is built with it |
//! | `serde` | `Serialize` and `Deserialize` for cells, pieces and routes |
//!
//! With `default-features = false` the library is small, and has every engine.

#![forbid(unsafe_code)]

mod board;
mod claims;
/// The kinds of cost that a [`CostSearch`] can have. Only code that stores one needs these names.
pub mod cost {
    pub use crate::engine::amount::Amount;
    pub use crate::search::pricing::{
        BoardCosts, CellCosts, GuidedCosts, LengthCosts, MoveCosts, Pricing,
    };
}
pub mod draw;
mod engine;
mod error;
#[cfg(feature = "petgraph")]
pub mod graph;
pub mod knight;
mod piece;
mod point;
// Only maturin sets `python_module`, so a build with all features never links to Python.
#[cfg(all(feature = "python", python_module))]
mod python;
pub mod read;
mod search;
#[cfg(feature = "serde")]
mod serial;

pub use board::{
    Board, BoardHandle, BoardHandleMut, Flat, Geometry, Grid, Grid3, Hex, HexLayout, Indexer,
    Lattice, Sheet, Sparse, StateCell, ValueGrid, WithState, Wrap, Wrapped, indexer,
};
pub use claims::check_claims;
pub use error::{Error, ErrorKind, Result};
pub use piece::{
    Carry, Filter, FromFn, Guided, Leap, MoveSet, Piece, Ray, Reversible, filter, from_fn,
    reversible,
};
pub use point::{IntoCell, Point, Point3};
pub use search::{
    Any, AnyState, Cost, CostSearch, Count, CountWalks, Diameter, Ends, Field, Layers, NoRoute,
    Paths, Regions, Route, Search, Walks, any, any_state,
};

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {
            $(#[doc = include_str!($path)] mod $name {})*
        };
    }

    pages! {
        readme: "../README.md",
        architecture: "../docs/architecture.md",
        boards: "../docs/boards.md",
        costs: "../docs/costs.md",
        files: "../docs/files.md",
        pictures: "../docs/pictures.md",
        pieces: "../docs/pieces.md",
        questions: "../docs/questions.md",
    }
}
