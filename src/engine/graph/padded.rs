//! The graph of a leaper on a grid, where a move is an addition.
//!
//! A [`Grid`] keeps its cells as bits, in strips 16 cells wide with a blocked border all round. A
//! node is the index of a cell's bit, so nothing is copied before a search, and no move needs a
//! test for the edge:
//!
//! ```text
//!     strip 1             strip 2
//!     n+0  n+1  .. n+15 | m+0  m+1  ..      One row down adds 16. One column right adds 1, or
//!     n+16 n+17 .. n+31 | m+16 m+17 ..      from the last column of a strip, m - n - 15.
//! ```
//!
//! What a leap adds thus depends on the cell's place within its strip, on hexagons on whether its
//! row is odd, and near a seam on how near. Cells that are alike in those form a *class*, and a
//! [`StepTable`] has the additions for each class.

use std::num::NonZeroU32;
use std::ops::Range;

use itertools::Itertools;

use super::{Edge, Edges, Graph, Node, NodeSet, Pruning};
use crate::board::bitmap::SIDE;
use crate::board::{Board, Grid, Shape};
use crate::engine::leaps::Leaps;
use crate::engine::query::Direction;
use crate::error::Result;
use crate::point::{Point, Point3};

/// These keep a table small.
const MAX_LEAPS: usize = 128;
const MAX_CLASSES: i64 = 1 << 14;

/// Along each axis, the cells after which the classes repeat.
const PERIODS: [i64; 3] = [1, 2, SIDE as i64];

/// How the cells of a grid are numbered and classed for one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    shape: Shape,
    size: Point3,
    /// The nodes of one strip.
    strip: NonZeroU32,
    /// If the border cannot catch every leap that leaves the board, how near to an edge such a leap
    /// may begin. That is so with seams, with layers, and for leaps longer than a strip is wide.
    margin: Option<Point3>,
    /// Whether a move may end on an obstacle, but none goes on from there. The border is then no
    /// help, so there is a margin.
    ends_on_obstacles: bool,
}

impl Frame {
    /// `None` if the piece or the board does not fit a padded grid.
    #[inline]
    pub fn new(shape: Shape, grid: &Grid, leaps: &Leaps, ends_on_obstacles: bool) -> Option<Self> {
        let (size, tiling, reach) = (shape.size?, grid.tiling(), leaps.reach);
        let is_padded = !ends_on_obstacles
            && shape.wrap.is_none()
            && size.layer == 1
            && reach.layer == 0
            && reach.reach() < SIDE as u64;
        let strip = NonZeroU32::new((tiling.stride * SIDE * SIDE).try_into().ok()?)?;
        let frame =
            Self { shape, size, strip, margin: (!is_padded).then_some(reach), ends_on_obstacles };
        let fits = leaps.unrolled.as_ref()?.len() <= MAX_LEAPS
            && !shape.is_mirrored()
            && frame.classes() <= MAX_CLASSES
            && Node::try_from(tiling.tiles() * SIDE * SIDE).is_ok();
        fits.then_some(frame)
    }

    /// The node of a cell on the board or in its border.
    #[inline(always)]
    fn node(&self, at: Point3) -> Node {
        let (strip, row) = ((at.col >> 4) + 1, at.layer * self.size.row + at.row + SIDE as i64);
        (strip * i64::from(self.strip.get()) + row * SIDE as i64 + (at.col & 15)) as Node
    }

    /// A node's place on the grid, where any layers lie one under another.
    #[inline(always)]
    fn on_sheet(&self, node: Node) -> Point {
        let (strip, row) = (i64::from(node / self.strip), i64::from(node % self.strip / 16));
        Point::new(row - SIDE as i64, (strip - 1) * SIDE as i64 + i64::from(node % 16))
    }

    #[inline(always)]
    fn point(&self, node: Node) -> Point3 {
        let Point { row, col } = self.on_sheet(node);
        let layer = match self.size.layer {
            1 => 0,
            _ => (row as u32).checked_div(self.size.row as u32).unwrap_or(0).into(),
        };
        Point3::new(layer, row - layer * self.size.row, col)
    }

    #[inline]
    fn classes(&self) -> i64 {
        let Point3 { layer, row, col } = self.margin.unwrap_or_default();
        (PERIODS[0] + 2 * layer) * (PERIODS[1] + 2 * row) * (PERIODS[2] + 2 * col)
    }

    #[inline(always)]
    fn class(&self, node: Node) -> usize {
        let Some(margin) = self.margin else { return node as usize % 32 };
        let at = self.point(node);
        let along = |at: i64, side: i64, margin: i64, period: i64| {
            let (near, far) = (at, side - 1 - at);
            let class = if far < margin { period + margin + far } else { at & (period - 1) };
            if near < margin { period + near } else { class }
        };
        let layer = along(at.layer, self.size.layer, margin.layer, PERIODS[0]);
        let row = along(at.row, self.size.row, margin.row, PERIODS[1]);
        let col = along(at.col, self.size.col, margin.col, PERIODS[2]);
        let rows = layer * (PERIODS[1] + 2 * margin.row) + row;
        (rows * (PERIODS[2] + 2 * margin.col) + col) as usize
    }

    /// Where an offset leads: into the border if there is no margin, and else across any seam.
    fn shift(&self, from: Point3, by: Point3) -> Option<Point3> {
        let to = self.shape.unrolled(self.shape.axial(from) + by);
        if self.margin.is_some() { self.shape.fold(to) } else { Some(to) }
    }
}

/// The steps of a piece in one direction. A class is filled in when a search first meets it.
#[derive(Debug, Default)]
pub(crate) struct StepTable {
    frame: Option<Frame>,
    /// Each class's share of the steps, the shortest first.
    classes: Vec<Option<Range<u32>>>,
    /// By step: what it adds to a node, modulo 2^32; the square of its length; its share of the legs.
    deltas: Vec<Node>,
    squares: Vec<f64>,
    shares: Vec<Range<usize>>,
    /// What to add to a node for each cell that a lame leap needs open.
    legs: Vec<Node>,
}

impl StepTable {
    #[inline(never)]
    fn prepare(&mut self, frame: &Frame) {
        if self.frame.as_ref() != Some(frame) {
            *self = Self {
                frame: Some(*frame),
                classes: vec![None; frame.classes() as usize],
                ..Self::default()
            };
        }
    }

    #[cold]
    fn fill(
        &mut self,
        frame: &Frame,
        leaps: &Leaps,
        direction: Direction,
        node: Node,
    ) -> Range<u32> {
        let (from, first) = (frame.point(node), self.deltas.len() as u32);
        let (delta, square) = (|to| frame.node(to).wrapping_sub(node), |by| frame.shape.square(by));
        let leaps = leaps.unrolled.iter().flatten().map(|leap| Leaps::turn(leap, direction));
        for leap in leaps.sorted_by(|a, b| square(a.offset).total_cmp(&square(b.offset))) {
            let legs = leap.via.iter().map(|&leg| frame.shift(from, leg).map(delta));
            if let Some(to) = frame.shift(from, leap.offset).filter(|&to| to != from)
                && let Some(legs) = legs.collect::<Option<Vec<_>>>()
            {
                self.deltas.push(delta(to));
                self.squares.push(square(leap.offset));
                self.shares.push(self.legs.len()..self.legs.len() + legs.len());
                self.legs.extend(legs);
            }
        }
        self.classes[frame.class(node)].insert(first..self.deltas.len() as u32).clone()
    }
}

pub(crate) struct PaddedGrid<'a, B> {
    /// It only turns points into its cells and back.
    board: &'a B,
    steps: Steps<'a>,
}

/// The part of a [`PaddedGrid`] that is the same for every type of board.
struct Steps<'a> {
    open: &'a [u16],
    frame: Frame,
    leaps: &'a Leaps,
    tables: &'a mut [StepTable; 2],
}

impl<'a, B: Board> PaddedGrid<'a, B> {
    #[inline]
    pub fn new(
        (board, grid): (&'a B, &'a Grid),
        frame: &Frame,
        leaps: &'a Leaps,
        tables: &'a mut [StepTable; 2],
    ) -> Self {
        tables.iter_mut().for_each(|table| table.prepare(frame));
        Self {
            board,
            steps: Steps { open: grid.tiles().as_flattened(), frame: *frame, leaps, tables },
        }
    }
}

impl<B: Board> Graph for PaddedGrid<'_, B> {
    type Cell = B::Cell;

    #[inline]
    fn len(&self) -> usize {
        self.steps.open.len() * 16
    }

    #[inline]
    fn node(&mut self, cell: B::Cell) -> Result<Node> {
        Ok(self.steps.frame.node(self.board.engine_point(cell)))
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> B::Cell {
        let layout = self.board.engine_layout().expect("a grid has a layout");
        let frame = &self.steps.frame;
        (layout.chart.cell)(if layout.shape.is_layered() {
            frame.point(node)
        } else {
            frame.on_sheet(node).lifted()
        })
    }

    #[inline]
    fn successors(
        &mut self,
        origins: &[Edge],
        direction: Direction,
        pruning: Pruning<'_, B::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        self.steps.list(origins, direction, (pruning.skip, pruning.needs_lengths), edges)
    }
}

impl Steps<'_> {
    #[inline(never)]
    fn list(
        &mut self,
        origins: &[Edge],
        direction: Direction,
        (skip, needs_lengths): (NodeSet<'_>, bool),
        edges: &mut Edges,
    ) -> Result<()> {
        edges.make_room(origins.len() * self.leaps.unrolled.as_ref().map_or(0, Vec::len))?;
        // The loop is compiled for each case, so that the commonest is short.
        edges.len = match (
            self.leaps.is_lame || self.leaps.rides || self.frame.ends_on_obstacles,
            needs_lengths,
        ) {
            (false, false) => self.list_as::<true, false>(origins, direction, skip, edges),
            (false, true) => self.list_as::<true, true>(origins, direction, skip, edges),
            (true, _) => self.list_as::<false, true>(origins, direction, skip, edges),
        };
        Ok(())
    }

    #[inline(always)]
    fn list_as<const IS_PLAIN: bool, const HAS_LENGTHS: bool>(
        &mut self,
        origins: &[Edge],
        direction: Direction,
        skip: NodeSet<'_>,
        edges: &mut Edges,
    ) -> usize {
        let (table, frame, open) = (&mut self.tables[direction as usize], &self.frame, self.open);
        let is_open = |node: Node| open[node as usize / 16] >> (node % 16) & 1 != 0;
        let (slots, squares, mut len) = (&mut edges.slots[..], &mut edges.squares[..], 0);
        for (from, &Edge { node, .. }) in (0..).zip(origins) {
            let share = match &table.classes[frame.class(node)] {
                Some(share) => share.clone(),
                None => table.fill(frame, self.leaps, direction, node),
            };
            let ends_anywhere = !IS_PLAIN && frame.ends_on_obstacles;
            if ends_anywhere && !is_open(node) {
                continue;
            }
            let share = share.start as usize..share.end as usize;
            for (step, &delta) in share.clone().zip(&table.deltas[share]) {
                let to = node.wrapping_add(delta);
                let mut is_wanted = (is_open(to) | ends_anywhere) & !skip.contains(to);
                if !IS_PLAIN {
                    for &leg in &table.legs[table.shares[step].clone()] {
                        is_wanted &= is_open(node.wrapping_add(leg));
                    }
                }
                slots[len] = Edge { node: to, from };
                if HAS_LENGTHS {
                    squares[len] = table.squares[step];
                }
                len += usize::from(is_wanted);
            }
        }
        len
    }
}
