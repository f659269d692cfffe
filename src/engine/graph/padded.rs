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

use itertools::Itertools;

use super::edges::window;
use super::{Edge, Edges, Graph, Node, Origin, Pruning};
use crate::board::bitmap::SIDE;
use crate::board::{Board, Grid, Shape};
use crate::engine::leaps::Leaps;
use crate::engine::query::Direction;
use crate::error::{Result, collect};
use crate::point::{Point, Point3};

/// These keep a table small.
const MAX_LEAPS: usize = 128;
const MAX_CLASSES: i64 = 1 << 14;

/// Along each axis, the cells after which the classes repeat.
const PERIODS: [i64; 3] = [1, 2, SIDE as i64];

/// How the cells of a grid are numbered and classed for one piece.
#[derive(Clone, Copy, Debug)]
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

    #[inline(always)]
    fn point(&self, node: Node) -> Point3 {
        let Point { row, col } = on_sheet(node, self.strip);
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

    /// What each row and each column of the sheet adds to the class of a cell, if there is a margin.
    fn lines(&self) -> Result<[Vec<u16>; 2]> {
        let Some(margin) = self.margin else { return Ok(Default::default()) };
        let along = |at: i64, side: i64, margin: i64, period: i64| {
            let (near, far) = (at, side - 1 - at);
            let class = if far < margin { period + margin + far } else { at & (period - 1) };
            if near < margin { period + near } else { class }
        };
        let Point3 { layer: layers, row: rows, col: cols } = self.size;
        let by_row = (0..(layers * rows) as usize).map(|at| {
            let layer = along(at as i64 / rows, layers, margin.layer, PERIODS[0]);
            let row = along(at as i64 % rows, rows, margin.row, PERIODS[1]);
            ((layer * (PERIODS[1] + 2 * margin.row) + row) * (PERIODS[2] + 2 * margin.col)) as u16
        });
        let by_col =
            (0..cols as usize).map(|at| along(at as i64, cols, margin.col, PERIODS[2]) as u16);
        Ok([collect(by_row)?, collect(by_col)?])
    }

    /// Where an offset leads: into the border if there is no margin, and else across any seam.
    fn shift(&self, from: Point3, by: Point3) -> Option<Point3> {
        let to = self.shape.unrolled(self.shape.axial(from) + by);
        if self.margin.is_some() { self.shape.fold(to) } else { Some(to) }
    }
}

/// A node's place on a grid with strips of so many, where any layers lie one under another.
#[inline(always)]
fn on_sheet(node: Node, strip: NonZeroU32) -> Point {
    let (strip, rest) = (node / strip, node - node / strip * strip.get());
    let (strip, row) = (i64::from(strip), i64::from(rest / 16));
    Point::new(row - SIDE as i64, (strip - 1) * SIDE as i64 + i64::from(node % 16))
}

/// The steps of a piece. A class is filled in when a search first meets it.
#[derive(Debug, Default)]
pub(crate) struct StepTable {
    frame: Option<Frame>,
    lines: [Vec<u16>; 2],
    /// Each class's steps in each direction, the shortest first.
    classes: Vec<[Option<Box<[Step]>>; 2]>,
    /// At least the number of steps in all of those.
    steps: usize,
}

#[derive(Clone, Debug)]
struct Step {
    /// What it adds to a node.
    delta: i64,
    /// The square of its length.
    square: f64,
    /// What to add to a node for each cell that a lame leap needs open, modulo 2^32.
    legs: Box<[Node]>,
}

impl StepTable {
    #[cold]
    fn new(frame: &Frame) -> Result<Self> {
        let classes = vec![Default::default(); frame.classes() as usize];
        Ok(Self { frame: Some(*frame), lines: frame.lines()?, classes, steps: 0 })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.classes[..])
            + 2 * self.lines.iter().map(Vec::len).sum::<usize>()
            + self.steps * size_of::<Step>()
    }
}

/// The steps from a node, which are added to a `count`.
#[cold]
fn steps(
    (frame, leaps): (&Frame, &Leaps),
    direction: Direction,
    node: Node,
    count: &mut usize,
) -> Box<[Step]> {
    let (from, delta) = (frame.point(node), |to| frame.node(to).wrapping_sub(node));
    let steps = leaps.unrolled.iter().flatten().filter_map(|leap| {
        let leap = Leaps::turn(leap, direction);
        let to = frame.shift(from, leap.offset).filter(|&to| to != from)?;
        let legs = leap.via.iter().map(|&leg| frame.shift(from, leg).map(delta));
        let (legs, square) = (legs.collect::<Option<_>>()?, frame.shape.square(leap.offset));
        *count += 1;
        Some(Step { delta: i64::from(frame.node(to)) - i64::from(node), square, legs })
    });
    steps.sorted_by(|a, b| a.square.total_cmp(&b.square)).collect()
}

/// It holds what its loop needs by value, which spares that many loads.
pub(crate) struct PaddedGrid<'a, B> {
    /// It only turns points into its cells and back.
    board: &'a B,
    open: &'a [u16],
    frame: &'a Frame,
    strip: NonZeroU32,
    leaps: &'a Leaps,
    /// Whether a move needs its landing open, and nothing else.
    is_plain: bool,
    /// The parts of a [`StepTable`].
    lines: [&'a [u16]; 2],
    classes: &'a mut [[Option<Box<[Step]>>; 2]],
    steps: &'a mut usize,
}

impl<'a, B: Board> PaddedGrid<'a, B> {
    #[inline]
    pub fn new(
        (board, grid): (&'a B, &'a Grid),
        frame: &'a Frame,
        leaps: &'a Leaps,
        table: &'a mut StepTable,
    ) -> Result<Self> {
        // The rest of a frame follows from these and from the piece.
        let key = |frame: &Frame| (frame.size, frame.shape.wrap, frame.ends_on_obstacles);
        if table.frame.as_ref().map(key) != Some(key(frame)) {
            *table = StepTable::new(frame)?;
        }
        let is_plain = !(leaps.is_lame || leaps.rides || frame.ends_on_obstacles);
        let StepTable { lines: [by_row, by_col], classes, steps, .. } = table;
        let (open, strip, lines) =
            (grid.tiles().as_flattened(), frame.strip, [&by_row[..], by_col]);
        Ok(Self { board, open, frame, strip, leaps, is_plain, lines, classes, steps })
    }
}

impl<B: Board> Graph for PaddedGrid<'_, B> {
    type Cell = B::Cell;

    #[inline]
    fn len(&self) -> usize {
        self.open.len() * 16
    }

    #[inline]
    fn node(&mut self, cell: B::Cell) -> Result<Node> {
        Ok(self.frame.node(self.board.engine_point(cell)))
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> B::Cell {
        cell(self.board, self.frame, self.strip, node)
    }

    #[inline(always)]
    fn successors(
        &mut self,
        origin: Origin<B::Cell>,
        direction: Direction,
        pruning: &mut impl Pruning<B::Cell>,
        edges: &mut Edges,
    ) -> Result<()> {
        let (frame, open, node) = (self.frame, self.open, origin.node);
        let class = match self.lines {
            [[], _] => node as usize % 32,
            [by_row, by_col] => {
                let Point { row, col } = on_sheet(node, self.strip);
                usize::from(by_row[row as usize] + by_col[col as usize])
            }
        };
        let (leaps, count) = (self.leaps, &mut *self.steps);
        let steps = self.classes[class][direction as usize]
            .get_or_insert_with(|| steps((frame, leaps), direction, node, count));
        let (board, strip) = (self.board, self.strip);
        let cell = |node| cell(board, frame, strip, node);
        let is_open = |node: Node| open[node as usize / 16].rotate_right(node) & 1 != 0;
        if self.is_plain {
            return list(origin, steps, (|_: &_, to| is_open(to), cell), pruning, edges);
        } else if frame.ends_on_obstacles && !is_open(node) {
            return Ok(());
        }
        let is_move = |step: &Step, to| {
            let legs = step.legs.iter().map(|&leg| is_open(node.wrapping_add(leg)));
            legs.fold(is_open(to) | frame.ends_on_obstacles, |all, is_open| all & is_open)
        };
        list(origin, steps, (is_move, cell), pruning, edges)
    }
}

#[inline(always)]
fn cell<B: Board>(board: &B, frame: &Frame, strip: NonZeroU32, node: Node) -> B::Cell {
    let layout = board.engine_layout().expect("a grid has a layout");
    let is_layered = layout.shape.is_layered();
    (layout.chart.cell)(if is_layered { frame.point(node) } else { on_sheet(node, strip).lifted() })
}

/// Lists the wanted moves among some steps, with no branch on any of them.
#[inline(always)]
fn list<C, W: Pruning<C>>(
    origin: Origin<C>,
    steps: &[Step],
    (is_move, cell): (impl Fn(&Step, Node) -> bool, impl Fn(Node) -> C),
    pruning: &mut W,
    edges: &mut Edges,
) -> Result<()> {
    if W::IS_EAGER {
        for step in steps {
            let node = origin.node.wrapping_add(step.delta as Node);
            if pruning.wants(node) && is_move(step, node) {
                pruning.follow(node, cell(node), pruning.needs_lengths().then_some(step.square))?;
            }
        }
        return Ok(());
    }
    // A byte cannot be out of these bounds.
    const { assert!(MAX_LEAPS < 256) };
    let (slots, mut len) = (window::<_, 256>(&mut edges.slots, edges.len)?, 0u8);
    let squares = pruning.needs_lengths().then(|| window::<_, 256>(&mut edges.squares, edges.len));
    let (mut squares, first) = (squares.transpose()?, edges.len as u32);
    // Both halves of an edge are made with one addition.
    let still = u64::from(origin.index) << 32 | u64::from(origin.node);
    for step in steps {
        let both = still.wrapping_add_signed(step.delta);
        let edge @ Edge { node, .. } = Edge { node: both as Node, from: (both >> 32) as u32 };
        slots[usize::from(len)] = edge;
        if let Some(squares) = &mut squares {
            squares[usize::from(len)] = step.square;
        }
        len += u8::from(pruning.admit(node, is_move(step, node), first + u32::from(len)));
    }
    edges.len += usize::from(len);
    Ok(())
}
