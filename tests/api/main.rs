//! The public API as users meet it: known answers, published problems, limits and errors.

mod bare;
mod claims;
mod costs;
mod diameter;
mod errors;
mod exact;
mod extremes;
mod fields;
mod footprint;
#[cfg(feature = "petgraph")]
mod graph;
mod living;
mod notation;
mod problems;
mod promises;
mod routes;
#[cfg(feature = "serde")]
mod serial;
mod sizes;
mod state;
mod totals;
mod values;

use gridleap::{ErrorKind, Result};

/// Asserts that a call failed, with an error of this kind that has these words in it.
#[track_caller]
fn assert_error<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "`{error}` lacks `{words}`");
}
