//! What is to be drawn, whatever the board's type and the picture's format.

use rustc_hash::FxHashSet;

use super::drawable::Outline;
use super::palette::{self, Color};
use super::polygons::Polygons;
use crate::piece::Piece;
use crate::point::Point3;

/// A direction along which cells are counted. See [`Picture::labels`](super::Picture::labels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axis {
    /// From panel to panel of a 3D board.
    Layer,
    /// From the top down.
    Row,
    /// From left to right.
    Col,
}

pub(super) type ByCell<'a, T> = Box<dyn Fn(Point3) -> T + 'a>;
/// The least and the greatest corner of a box.
pub(super) type Bounds = (Point3, Point3);

pub(super) struct Scene<'a> {
    pub outline: Outline,
    /// The cells of a mosaic.
    pub polygons: Option<&'a Polygons>,
    pub is_open: ByCell<'a, bool>,
    pub fill: Fill<'a>,
    /// A finite number for each cell that is no wall.
    pub terrain: Option<ByCell<'a, Option<f64>>>,
    /// Some cells, and what the legend calls them.
    pub highlight: Option<(FxHashSet<Point3>, String)>,
    pub tokens: Vec<(Point3, Token)>,
    pub route: Vec<Point3>,
    /// Whether a route was given, if only an empty one.
    pub is_about_route: bool,
    pub piece: Option<Piece>,
    pub label: Box<dyn Fn(Axis, i64) -> String + 'a>,
    pub is_cropped: bool,
    /// More cells for a window to take in.
    pub in_view: Vec<Point3>,
}

/// What gives the cells their numbers and colours.
pub(super) enum Fill<'a> {
    Plain,
    Field { get: ByCell<'a, Option<f64>>, reached: Box<dyn Fn() -> Option<Bounds> + 'a>, max: u64 },
    Costs(ByCell<'a, Option<f64>>),
    Regions { get: ByCell<'a, Option<f64>>, sizes: &'a [u64] },
}

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Start,
    Goal,
    Move(usize),
    Mark(char),
}

impl<'a> Scene<'a> {
    pub fn new(
        outline: Outline,
        polygons: Option<&'a Polygons>,
        is_open: ByCell<'a, bool>,
    ) -> Self {
        Self {
            outline,
            polygons,
            is_open,
            fill: Fill::Plain,
            terrain: None,
            highlight: None,
            tokens: Vec::new(),
            route: Vec::new(),
            is_about_route: false,
            piece: None,
            label: Box::new(|_, index| index.to_string()),
            is_cropped: !outline.is_dense,
            in_view: Vec::new(),
        }
    }

    /// A cell's distance, cost or region.
    pub fn number(&self, at: Point3) -> Option<f64> {
        match &self.fill {
            Fill::Plain => None,
            Fill::Field { get, .. } | Fill::Costs(get) | Fill::Regions { get, .. } => get(at),
        }
    }

    pub fn has_numbers(&self) -> bool {
        !matches!(self.fill, Fill::Plain)
    }

    pub fn terrain_at(&self, at: Point3) -> Option<f64> {
        self.terrain.as_ref()?(at)
    }

    /// Whether a cell is neither an obstacle nor a wall in the terrain.
    pub fn is_passable(&self, at: Point3) -> bool {
        self.terrain.as_ref().map_or_else(|| (self.is_open)(at), |get| get(at).is_some())
    }

    pub fn is_highlighted(&self, at: Point3) -> bool {
        self.highlight.as_ref().is_some_and(|(cells, _)| cells.contains(&at))
    }

    /// The marks, then every `stride`th move, then the route's ends. A later one covers an earlier.
    pub fn all_tokens(&self, stride: usize) -> impl Iterator<Item = (Point3, Token)> {
        let moves = (stride..self.moves()).step_by(stride).map(|n| (self.route[n], Token::Move(n)));
        let ends = [(self.route.last(), Token::Goal), (self.route.first(), Token::Start)];
        let ends = ends.into_iter().filter_map(|(at, token)| Some((*at?, token)));
        self.tokens.iter().copied().chain(moves).chain(ends)
    }

    pub fn moves(&self) -> usize {
        self.route.len().saturating_sub(1)
    }

    /// The name of a row, a column or a layer, safe to print.
    pub fn label(&self, axis: Axis, index: i64) -> String {
        let name: String = (self.label)(axis, index).chars().take(20).map(printable).collect();
        if axis == Axis::Layer { format!("layer {name}") } else { name }
    }
}

impl Token {
    pub fn text(self) -> String {
        match self {
            Self::Start => "S".into(),
            Self::Goal => "E".into(),
            Self::Move(number) => number.to_string(),
            Self::Mark(symbol) => printable(symbol).into(),
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Start => palette::START,
            Self::Goal => palette::GOAL,
            Self::Move(_) => palette::ROUTE,
            Self::Mark(symbol) => palette::mark(symbol),
        }
    }
}

pub(super) fn printable(c: char) -> char {
    if c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric() { c } else { '?' }
}

/// `1 move`, `2 moves`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
