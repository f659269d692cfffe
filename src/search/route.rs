//! A route.

use std::ops::Deref;
use std::{slice, vec};

/// The cells of a route, from its start to its goal, both included. It dereferences to a slice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route<C> {
    /// Never empty.
    cells: Vec<C>,
}

impl<C: Copy> Route<C> {
    pub(crate) fn new(cells: Vec<C>) -> Self {
        debug_assert!(!cells.is_empty());
        Self { cells }
    }

    /// The number of moves, which is one less than the number of cells.
    pub fn distance(&self) -> u64 {
        self.cells.len() as u64 - 1
    }

    /// Each move, as its origin and its landing.
    ///
    /// ```
    /// use gridleap::{Grid, Piece, Point, Search};
    ///
    /// let route = Search::new(&Grid::new(2, 3)?, Piece::knight()).path((0, 0), (1, 2))?.unwrap();
    /// assert!(route.moves().map(|(from, to)| to - from).eq([Point::new(1, 2)]));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = (C, C)> {
        self.cells.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// The first cell.
    pub fn start(&self) -> C {
        self.cells[0]
    }

    /// The last cell.
    pub fn goal(&self) -> C {
        self.cells[self.cells.len() - 1]
    }
}

impl<C> Deref for Route<C> {
    type Target = [C];

    fn deref(&self) -> &[C] {
        &self.cells
    }
}

impl<C> AsRef<[C]> for Route<C> {
    fn as_ref(&self) -> &[C] {
        &self.cells
    }
}

impl<C> From<Route<C>> for Vec<C> {
    fn from(route: Route<C>) -> Self {
        route.cells
    }
}

impl<C> IntoIterator for Route<C> {
    type Item = C;
    type IntoIter = vec::IntoIter<C>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, C> IntoIterator for &'a Route<C> {
    type Item = &'a C;
    type IntoIter = slice::Iter<'a, C>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter()
    }
}
