//! The way between cells and nodes that a result keeps.

use std::sync::Arc;

use super::Frame;
use super::marks::Node;
use super::numbers::Numbers;
use crate::board::{Chart, Places};

#[derive(Clone)]
pub(crate) enum Names<C> {
    Framed(Frame, Chart<C>),
    Numbered(Box<Numbers<C>>, Option<Arc<dyn Places<C>>>),
}

impl<C: Copy + Eq + std::hash::Hash> Names<C> {
    #[inline]
    pub fn node(&self, cell: C) -> Option<Node> {
        match self {
            Self::Framed(frame, chart) => frame.node((chart.point)(cell)),
            Self::Numbered(numbers, places) => numbers.find(places.as_deref(), cell),
        }
    }

    #[inline]
    pub fn cell(&self, node: Node) -> C {
        match self {
            Self::Framed(frame, chart) => (chart.cell)(frame.point(node)),
            Self::Numbered(numbers, places) => numbers.cell(places.as_deref(), node),
        }
    }
}
