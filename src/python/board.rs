//! A board that Python's threads may search and edit.

use std::sync::{PoisonError, RwLock};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Cells, Number, Numbers, Size, copied, points};
use super::shapes::{Drawn, Shape, Terrain, shape};
use crate::{Grid, Result};

#[pyclass(frozen, module = "gridleap._native")]
pub(super) struct Board {
    pub size: Size,
    /// It is locked only while the interpreter is released, so the two locks cannot deadlock.
    contents: RwLock<(Box<dyn Shape>, Terrain)>,
}

#[derive(FromPyObject)]
enum Costs<'py> {
    Whole(PyReadonlyArray1<'py, i64>),
    Real(PyReadonlyArray1<'py, f64>),
}

#[pymethods]
impl Board {
    /// In `obstacles`, the layers lie one under another.
    #[new]
    fn new(
        obstacles: PyReadonlyArray2<'_, u8>,
        layers: Option<usize>,
        costs: Option<Costs<'_>>,
        wrap: Option<&str>,
        hex: Option<&str>,
    ) -> PyResult<Self> {
        let grid = Grid::from_rows(obstacles.as_slice()?.chunks(obstacles.shape()[1].max(1)))?;
        let size = Size { layers, rows: grid.rows() / layers.unwrap_or(1), cols: grid.cols() };
        let costs = match costs {
            Some(Costs::Whole(costs)) => Some(Numbers::Whole(copied(costs.as_slice()?)?)),
            Some(Costs::Real(costs)) => Some(Numbers::Real(copied(costs.as_slice()?)?)),
            None => None,
        };
        let contents = RwLock::new((shape(grid, size, wrap, hex)?, Terrain { size, costs }));
        Ok(Self { size, contents })
    }

    fn obstacles<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        Ok(py.detach(|| self.read(|shape, _| shape.obstacles(self.size)))?.into_pyarray(py))
    }

    fn costs<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        let copy = || self.read(|_, terrain| terrain.costs.as_ref().map(Numbers::try_clone));
        Ok(py.detach(copy).transpose()?.map(|costs| costs.into_array(py)))
    }

    fn edit(&self, cells: Cells<'_>, is_blocked: bool, cost: Option<Number>) -> Result<()> {
        let (py, cells) = (cells.py(), points(&cells)?);
        py.detach(|| {
            let mut contents = self.contents.write().unwrap_or_else(PoisonError::into_inner);
            let (shape, terrain) = &mut *contents;
            shape.set_blocked(&cells, is_blocked)?;
            if let (Some(costs), Some(cost)) = (&mut terrain.costs, cost) {
                cells.iter().for_each(|&at| costs.set(self.size.index(at), cost));
            }
            Ok(())
        })
    }

    fn draw(&self, py: Python<'_>, is_png: bool) -> PyResult<Vec<u8>> {
        self.picture(py, None, is_png)
    }
}

impl Board {
    /// Waits for any edit to end. The interpreter must have been released.
    pub fn read<T>(&self, job: impl FnOnce(&dyn Shape, &Terrain) -> T) -> T {
        let (shape, terrain) = &*self.contents.read().unwrap_or_else(PoisonError::into_inner);
        job(&**shape, terrain)
    }

    pub fn picture(&self, py: Python<'_>, route: Drawn<'_>, is_png: bool) -> PyResult<Vec<u8>> {
        let picture = py.detach(|| self.read(|shape, terrain| shape.draw(terrain, route, is_png)));
        // A board that is too large for the format is no lack of memory.
        picture.map_err(|error| PyValueError::new_err(error.to_string()))
    }
}
