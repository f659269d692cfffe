//! Cells and numbers as they cross to and from numpy.

use std::fmt::Debug;
use std::hash::Hash;

use numpy::{IntoPyArray, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::cost::Amount;
use crate::{Error, ErrorKind, Point, Point3, Result};

/// A row of two or three coordinates for each cell.
pub(super) type Cells<'py> = PyReadonlyArray2<'py, i64>;

/// The cell of a board. Outside a search, a flat one is a `Point3` of layer 0.
pub(super) trait Cell: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    fn of(at: &Point3) -> Self;

    fn point(self) -> Point3;
}

impl Cell for Point {
    fn of(at: &Point3) -> Self {
        at.flat()
    }

    fn point(self) -> Point3 {
        Point3::new(0, self.row, self.col)
    }
}

impl Cell for Point3 {
    fn of(at: &Point3) -> Self {
        *at
    }

    fn point(self) -> Point3 {
        self
    }
}

pub(super) fn points(cells: &Cells<'_>) -> Result<Vec<Point3>> {
    let cells = cells.as_array();
    let mut points = with_capacity(cells.nrows())?;
    points.extend(cells.rows().into_iter().map(|cell| {
        let mut axes = [0; 3];
        axes.iter_mut().rev().zip(cell.iter().rev()).for_each(|(axis, &at)| *axis = at);
        Point3::from(axes)
    }));
    Ok(points)
}

/// The shape of a board's arrays.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// `None` on a flat board.
    pub layers: Option<usize>,
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    /// Where a cell of the board is in an array.
    #[inline]
    pub fn index(self, cell: impl Cell) -> usize {
        let Point3 { layer, row, col } = cell.point();
        (layer as usize * self.rows + row as usize) * self.cols + col as usize
    }

    /// An array with a value for each cell.
    pub fn array<C: Cell, T>(self, value: impl Fn(C) -> T) -> Result<Vec<T>> {
        let layers = self.layers.unwrap_or(1);
        let mut values = with_capacity(layers * self.rows * self.cols)?;
        for (layer, row) in itertools::iproduct!(0..layers as i64, 0..self.rows as i64) {
            let cells = (0..self.cols as i64).map(|col| C::of(&Point3::new(layer, row, col)));
            values.extend(cells.map(&value));
        }
        Ok(values)
    }

    pub fn tuples<'py>(
        self,
        py: Python<'py>,
        cells: &[Point3],
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let skipped = usize::from(self.layers.is_none());
        cells.iter().map(|&at| PyTuple::new(py, &<[i64; 3]>::from(at)[skipped..])).collect()
    }
}

/// A number of moves, or a cost.
#[derive(Clone, Copy, FromPyObject, IntoPyObject)]
pub(super) enum Number {
    Whole(i64),
    Real(f64),
}

/// A flat array of those.
pub(super) enum Numbers {
    Whole(Vec<i64>),
    Real(Vec<f64>),
}

/// The two types of cost.
pub(super) trait Cost: Amount + Send + Sync {
    /// What an array has where there is no route.
    const NO_ROUTE: Self;

    fn number(self) -> Number;

    fn numbers(values: Vec<Self>) -> Numbers;
}

impl Cost for i64 {
    const NO_ROUTE: Self = -1;

    fn number(self) -> Number {
        Number::Whole(self)
    }

    fn numbers(values: Vec<Self>) -> Numbers {
        Numbers::Whole(values)
    }
}

impl Cost for f64 {
    const NO_ROUTE: Self = -1.0;

    fn number(self) -> Number {
        Number::Real(self)
    }

    fn numbers(values: Vec<Self>) -> Numbers {
        Numbers::Real(values)
    }
}

impl Number {
    /// Rounded down, as suits a limit.
    pub fn whole(self) -> i64 {
        match self {
            Self::Whole(whole) => whole,
            Self::Real(real) => real as i64,
        }
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }
}

impl Numbers {
    #[inline]
    pub fn real(&self, index: usize) -> f64 {
        match self {
            Self::Whole(values) => values[index] as f64,
            Self::Real(values) => values[index],
        }
    }

    pub fn set(&mut self, index: usize, value: Number) {
        match self {
            Self::Whole(values) => values[index] = value.whole(),
            Self::Real(values) => values[index] = value.real(),
        }
    }

    pub fn try_clone(&self) -> Result<Self> {
        match self {
            Self::Whole(values) => copied(values).map(Self::Whole),
            Self::Real(values) => copied(values).map(Self::Real),
        }
    }

    /// Numpy takes over the memory.
    pub fn into_array(self, py: Python<'_>) -> Bound<'_, PyAny> {
        match self {
            Self::Whole(values) => values.into_pyarray(py).into_any(),
            Self::Real(values) => values.into_pyarray(py).into_any(),
        }
    }
}

pub(super) fn copied<T: Copy>(values: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(values.len())?;
    copy.extend_from_slice(values);
    Ok(copy)
}

fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| {
        Error::new(ErrorKind::TooLarge, format!("there is no memory for an array of {len} items"))
    })?;
    Ok(values)
}
