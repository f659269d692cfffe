//! A piece on a board, for Python. Every question releases the interpreter.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rayon::ThreadPoolBuilder;

use super::arrays::{Cells, Number, points};
use super::board::Board;
use super::questions::{Direction, Questions};
use super::shapes::Rules;
use crate::{Piece, Point3, Result};

#[pyclass(frozen, module = "gridleap._native")]
pub(super) struct Search {
    board: Py<Board>,
    rules: Rules,
}

#[derive(FromPyObject)]
enum Moves<'py> {
    Text(String),
    Offsets(Cells<'py>),
}

#[derive(FromPyObject)]
struct Limits(Option<u64>, Option<Number>, Option<u64>);

/// The cells of a route, and its total.
type Route<'py> = (Vec<Bound<'py, PyTuple>>, Number);

#[pymethods]
impl Search {
    #[new]
    fn new(
        board: Bound<'_, Board>,
        piece: Moves<'_>,
        lengths: bool,
        occupied_goal: bool,
        limits: Limits,
    ) -> Result<Self> {
        let (py, contents, Limits(max_moves, max_cost, budget)) = (board.py(), board.get(), limits);
        let piece = match (piece, contents.size.layers) {
            (Moves::Text(text), _) => text.parse(),
            (Moves::Offsets(offsets), None) => Piece::from_offsets(&points(&offsets)?),
            (Moves::Offsets(offsets), Some(_)) => Piece::from_offsets3(points(&offsets)?),
        }?;
        py.detach(|| contents.read(|shape, _| shape.check_piece(&piece)))?;
        let rules = Rules { piece, lengths, max_moves, max_cost, budget, occupied_goal };
        Ok(Self { board: board.unbind(), rules })
    }

    /// The piece as text that loses nothing.
    fn piece(&self) -> String {
        format!("{:#}", self.rules.piece)
    }

    fn total(&self, starts: Cells<'_>, goals: Cells<'_>, by_costs: bool) -> Result<Option<Number>> {
        let (from, to) = (points(&starts)?, points(&goals)?);
        starts.py().detach(|| self.ask(by_costs, |search| search.total(&from, &to)))
    }

    fn totals<'py>(
        &self,
        starts: Cells<'py>,
        goals: Cells<'py>,
        by_costs: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, from, to) = (starts.py(), points(&starts)?, points(&goals)?);
        // The threads of a lasting pool would be missing after a fork, and a batch would hang.
        let pool = ThreadPoolBuilder::new().build().map_err(std::io::Error::other)?;
        let batch = || self.ask(by_costs, |search| search.totals(&from, &to));
        Ok(py.detach(|| pool.install(batch))?.into_array(py))
    }

    fn route<'py>(&self, starts: Cells<'py>, goals: Cells<'py>) -> PyResult<Option<Route<'py>>> {
        let (py, from, to) = (starts.py(), points(&starts)?, points(&goals)?);
        let found = py.detach(|| self.ask(true, |search| search.route(&from, &to)))?;
        let size = self.board.get().size;
        found.map(|(cells, total)| Ok((size.tuples(py, &cells)?, total))).transpose()
    }

    /// The number of routes, as bytes from the lowest up.
    fn count(&self, starts: Cells<'_>, goals: Cells<'_>) -> Result<Vec<u8>> {
        let (py, from, to) = (starts.py(), points(&starts)?, points(&goals)?);
        Ok(py.detach(|| self.ask(true, |search| search.routes(&from, &to)))?.to_bytes_le())
    }

    /// The number of walks, as bytes from the lowest up.
    fn walks(&self, starts: Cells<'_>, length: u64, goals: Option<Cells<'_>>) -> Result<Vec<u8>> {
        let (from, to) = (points(&starts)?, goals.as_ref().map(points).transpose()?);
        let board = self.board.get();
        let count =
            || board.read(|shape, _| shape.walks(&self.rules, &from, length, to.as_deref()));
        Ok(starts.py().detach(count)?.to_bytes_le())
    }

    fn field<'py>(&self, starts: Cells<'py>) -> Result<Bound<'py, PyAny>> {
        self.array(starts.py(), &points(&starts)?, Direction::FromStarts)
    }

    fn field_to<'py>(&self, goals: Cells<'py>) -> Result<Bound<'py, PyAny>> {
        self.array(goals.py(), &points(&goals)?, Direction::ToGoals)
    }

    fn regions<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let board = self.board.get();
        let regions =
            py.detach(|| board.read(|shape, _| shape.regions(&self.rules, board.size)))?;
        Ok(regions.into_array(py))
    }

    fn draw(&self, route: Cells<'_>, is_png: bool) -> PyResult<Vec<u8>> {
        self.board.get().picture(route.py(), Some((&points(&route)?, &self.rules.piece)), is_png)
    }
}

impl Search {
    fn ask<T>(&self, by_costs: bool, question: impl FnOnce(&mut dyn Questions) -> T) -> T {
        self.board.get().read(|shape, terrain| match by_costs {
            true => question(&mut *shape.by_costs(&self.rules, terrain)),
            false => question(&mut *shape.by_moves(&self.rules)),
        })
    }

    fn array<'py>(
        &self,
        py: Python<'py>,
        ends: &[Point3],
        direction: Direction,
    ) -> Result<Bound<'py, PyAny>> {
        let size = self.board.get().size;
        let array = py.detach(|| self.ask(true, |search| search.array(ends, direction, size)))?;
        Ok(array.into_array(py))
    }
}
