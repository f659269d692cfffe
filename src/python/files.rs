//! A board file as arrays.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyTuple;

use super::arrays::{Size, copied};
use crate::read::{Cause, Error, Reader};
use crate::{Board, Point};

#[derive(FromPyObject)]
pub(super) enum Source {
    Contents(PyBackedBytes),
    Path(PathBuf),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Options {
    format: Option<String>,
    open: Option<String>,
    blocked: Option<String>,
    marks: String,
    numbers_as_costs: bool,
    costs: BTreeMap<String, f64>,
    layered: bool,
    skip_lines: Option<usize>,
    threshold: Option<u8>,
}

#[derive(IntoPyObject)]
pub(super) struct Contents<'py> {
    shape: Vec<usize>,
    obstacles: Bound<'py, PyArray1<bool>>,
    costs: Option<Bound<'py, PyArray1<f64>>>,
    starts: Vec<Bound<'py, PyTuple>>,
    goals: Vec<Bound<'py, PyTuple>>,
    marks: BTreeMap<char, Vec<Bound<'py, PyTuple>>>,
    notes: Vec<String>,
}

#[pyfunction]
pub(super) fn read(py: Python<'_>, source: Source, options: Options) -> PyResult<Contents<'_>> {
    let reader = reader(&options).map_err(crate::Error::from)?;
    let file = py.detach(|| match &source {
        Source::Contents(bytes) => reader.read(bytes),
        Source::Path(path) => reader.read_path(path),
    });
    let file = file.map_err(|error| match (error.cause(), &source) {
        (Cause::Io(kind), Source::Path(path)) => {
            PyErr::from(io::Error::new(kind, format!("{path:?}: {error}")))
        }
        _ => crate::Error::from(error).into(),
    })?;
    let (grid, layers) = (file.grid(), file.layers() as usize);
    let sheet = Size { layers: None, rows: grid.rows(), cols: grid.cols() };
    let size =
        Size { layers: options.layered.then_some(layers), rows: sheet.rows / layers, ..sheet };
    let marks = file.marks().map(|(mark, cells)| Ok((mark, size.tuples(py, cells)?)));
    Ok(Contents {
        shape: size.layers.into_iter().chain([size.rows, size.cols]).collect(),
        obstacles: sheet.array(|at: Point| !grid.is_open(at))?.into_pyarray(py),
        costs: file.costs().map(copied).transpose()?.map(|costs| costs.into_pyarray(py)),
        starts: size.tuples(py, file.starts())?,
        goals: size.tuples(py, file.goals())?,
        marks: marks.collect::<PyResult<_>>()?,
        notes: file.notes().iter().map(ToString::to_string).collect(),
    })
}

fn reader(options: &Options) -> Result<Reader, Error> {
    let mut reader = Reader::new().layered(options.layered);
    reader = options.skip_lines.into_iter().fold(reader, Reader::skip_lines);
    reader = options.threshold.into_iter().fold(reader, Reader::threshold);
    if let Some(format) = &options.format {
        reader = reader.format(format.parse()?);
    }
    if options.numbers_as_costs {
        reader = reader.numbers_as_costs();
    }
    reader = options.open.iter().fold(reader, |reader, symbols| reader.open(symbols));
    reader = options.blocked.iter().fold(reader, |reader, symbols| reader.blocked(symbols));
    reader = options.marks.chars().fold(reader, Reader::mark);
    Ok(options.costs.iter().fold(reader, |reader, (symbol, &cost)| reader.cost(symbol, cost)))
}
