//! `gridleap._native`, the compiled half of the Python package. It uses only the public API.
//!
//! The Python half, in `gridleap/`, is what users see. It turns their input into plain arrays.

// board, search    Python's classes: they convert, lock, and release the interpreter
// shapes           the five types of board behind one trait
// questions        searches with and without costs behind one trait
// files            a board file as arrays
// arrays           cells and numbers as they cross to and from numpy

mod arrays;
mod board;
mod files;
mod questions;
mod search;
mod shapes;

use pyo3::exceptions::{
    PyIndexError, PyMemoryError, PyOverflowError, PyRuntimeError, PyValueError,
};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::{Error, ErrorKind, Grid, Piece, knight};

pyo3::create_exception!(
    gridleap,
    BudgetSpentError,
    PyRuntimeError,
    "A search spent its budget before the answer was known."
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error.kind() {
            ErrorKind::OffBoard => PyIndexError::new_err(message),
            ErrorKind::TooLarge => PyMemoryError::new_err(message),
            ErrorKind::Overflow => PyOverflowError::new_err(message),
            ErrorKind::BudgetSpent => {
                BudgetSpentError::new_err(message.replace("`with_budget`", "`budget=`"))
            }
            _ => PyValueError::new_err(message),
        }
    }
}

/// The classic problem, if it is written in plain lists. Those would take longer to pass through
/// numpy than to solve.
#[pyfunction]
fn shortest_path(
    grid: &Bound<'_, PyAny>,
    source: &Bound<'_, PyAny>,
    destination: &Bound<'_, PyAny>,
) -> PyResult<Option<i64>> {
    let (Some(rows), Ok(from), Ok(to)) =
        (byte_rows(grid), source.extract::<[i64; 2]>(), destination.extract::<[i64; 2]>())
    else {
        return Ok(None);
    };
    Ok(Some(grid.py().detach(|| knight::shortest_path(rows, from, to))?))
}

fn byte_rows(grid: &Bound<'_, PyAny>) -> Option<Vec<Vec<u8>>> {
    let rows = grid.cast::<PyList>().ok()?;
    let bytes = |row: Bound<'_, PyAny>| {
        let (row, mut bytes) = (row.cast::<PyList>().ok()?, Vec::new());
        // A list may hold one row many times, and so stand for a board of any size.
        (row.len() as u64 <= Grid::MAX_CELLS / rows.len().max(1) as u64).then_some(())?;
        bytes.try_reserve_exact(row.len()).ok()?;
        for value in row {
            bytes.push(value.extract().ok()?);
        }
        Some(bytes)
    };
    rows.iter().map(bytes).collect()
}

/// The names of the pieces.
#[pyfunction]
fn pieces() -> Vec<&'static str> {
    Piece::catalogue().filter_map(|piece| piece.name()).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        BudgetSpentError, board::Board, files::read, pieces, search::Search, shortest_path,
    };

    #[pymodule_export]
    const MAX_CELLS: u64 = crate::Grid::MAX_CELLS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
