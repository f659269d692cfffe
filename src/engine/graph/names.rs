//! Converts between a board's cells and the engines' spots.

use std::hash::Hash;
use std::sync::Arc;

use super::numbers::{Cells, Numbers};
use crate::board::{Board, Chart, Places};
use crate::engine::Spot;

/// The cell that a spot stands for in the query under way, or in the last one.
#[inline(always)]
pub(crate) fn cell_at<B: Board>(
    board: &B,
    places: Option<&impl Places<B::Cell>>,
    numbered: Cells<'_, B::Cell>,
    spot: Spot,
) -> Option<B::Cell> {
    match spot {
        Spot::Point(at) => Some((board.engine_layout()?.chart.cell)(at)),
        Spot::Node(node) => numbered.get(places, node),
    }
}

/// The conversion that a result keeps, since it outlives the query.
#[derive(Clone)]
pub(crate) enum Names<C> {
    Charted(Chart<C>),
    Numbered(Box<Numbers<C>>, Option<Arc<dyn Places<C>>>),
}

impl<C: Copy + Eq + Hash> Names<C> {
    /// It takes the numbers of the last query, if they are needed.
    pub fn new(board: &impl Board<Cell = C>, numbers: &mut Numbers<C>, is_numbered: bool) -> Self {
        match board.engine_layout().filter(|_| !is_numbered) {
            Some(layout) => Self::Charted(layout.chart),
            None => {
                let places = board.engine_places().map(|places| Arc::new(places) as _);
                Self::Numbered(Box::new(std::mem::take(numbers)), places)
            }
        }
    }

    #[inline]
    pub fn spot(&self, cell: C) -> Option<Spot> {
        match self {
            Self::Charted(chart) => Some(Spot::Point((chart.point)(cell))),
            Self::Numbered(numbers, places) => {
                numbers.find(places.as_deref(), cell).map(Spot::Node)
            }
        }
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Option<C> {
        match (self, spot) {
            (Self::Charted(chart), Spot::Point(at)) => Some((chart.cell)(at)),
            (Self::Numbered(numbers, places), Spot::Node(it)) => {
                numbers.cells().get(places.as_deref(), it)
            }
            _ => None,
        }
    }
}
