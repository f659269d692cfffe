//! Any board and piece as a graph of numbered cells.
//!
//! The moves come from a [`Mesh`] where the board and the piece are both data, and else from the
//! piece itself, through a [`Mover`]. The searches on a graph cannot tell which.

mod ask;
mod frame;
mod listed;
pub(crate) mod marks;
pub(crate) mod mesh;
mod mover;
mod names;
mod numbers;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use self::frame::Frame;
use self::listed::Listed;
use self::marks::{Arrival, Arrivals, BLOCK, Marks, Node, WALL, seen};
use self::mesh::Mesh;
pub(crate) use self::mover::{Mover, Reverse, Typed};
use self::mover::{Spread, left};
pub(crate) use self::names::Names;
use self::numbers::Numbers;
use super::steps::Steps;
use super::{Goal, Query, Side};
use crate::board::{Chart, Grid, Ground};
use crate::error::{Error, Result};

/// What a cell must offer.
pub(crate) trait Cell: Copy + Eq + Hash + Debug {}

impl<C: Copy + Eq + Hash + Debug> Cell for C {}

/// The memory of a graph.
#[derive(Debug)]
pub(crate) struct Nodes<C> {
    marks: Marks,
    numbers: Numbers<C>,
    mesh: Option<Mesh>,
    is_meshed: bool,
    listed: Option<Listed>,
    checks_law: bool,
}

impl<C> Default for Nodes<C> {
    fn default() -> Self {
        let (marks, numbers) = Default::default();
        Self { marks, numbers, mesh: None, is_meshed: false, listed: None, checks_law: false }
    }
}

impl<C: Cell> Nodes<C> {
    /// Starts over for a query, on a mesh if one is given.
    pub fn reset(&mut self, query: &Query<'_, C>, mesh: Option<(Frame, &Steps)>) -> Result<()> {
        (self.is_meshed, self.listed, self.checks_law) = (mesh.is_some(), None, false);
        if let Some((frame, steps)) = mesh {
            if self.mesh.as_ref().is_none_or(|mesh| mesh.frame != frame) {
                self.mesh = Some(Mesh::new(frame, steps));
            }
            return self.marks.reset(frame.len());
        }
        let places = query.mover.places().map(|places| places.count());
        let count = places.filter(|_| query.is_dense).unwrap_or(0);
        if count as u64 > 1 << 32 {
            return Err(Error::out_of_memory());
        }
        self.numbers.reset(places, query.is_dense, query.limits);
        self.marks.reset(count)
    }

    /// The graph as the last [`reset`](Self::reset) and the search since have left it.
    #[inline]
    pub fn graph<'a>(&'a mut self, query: &'a Query<'a, C>) -> Graph<'a, C> {
        let mesh = match (&self.mesh, query.terrain) {
            (Some(mesh), Some(terrain)) if self.is_meshed => match terrain.ground {
                Ground::Grid(grid) => Some((mesh, grid, terrain.chart)),
                _ => None,
            },
            _ => None,
        };
        let Self { marks, numbers, listed, checks_law, .. } = self;
        Graph { query, marks, numbers, listed, mesh, checks_law }
    }
}

/// Which landings [`Graph::list`] gives.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sieve {
    /// None that has one of these flags.
    pub skip: u8,
    /// A ray may end at a landing that has all of these flags.
    pub cover: Option<u8>,
    pub wants_squares: bool,
    /// Whether each landing is given the flag `skip`, and so is listed only once.
    pub claims: bool,
    /// The list may end early once a landing has one of these flags.
    pub stop_at: u8,
}

pub(crate) struct Graph<'a, C> {
    pub query: &'a Query<'a, C>,
    pub marks: &'a mut Marks,
    numbers: &'a mut Numbers<C>,
    listed: &'a mut Option<Listed>,
    mesh: Option<(&'a Mesh, &'a Grid, Chart<C>)>,
    /// Whether reverse moves are presumed, and so are checked on each cell that is left.
    pub checks_law: &'a mut bool,
}

impl<'a, C: Cell> Graph<'a, C> {
    /// The node of a start or a goal.
    pub fn node(&mut self, cell: C) -> Result<Node> {
        let node = match self.mesh {
            Some((mesh, grid, chart)) => (mesh.frame.node((chart.point)(cell)))
                .inspect(|&node| mesh.load(grid, self.marks, node as usize / BLOCK)),
            None => self.query.mover.number(self.numbers, self.marks, cell)?,
        };
        node.ok_or_else(|| Error::off_board(format_args!("{cell:?}"), "other cells"))
    }

    #[inline]
    pub fn cell(&self, node: Node) -> C {
        match self.mesh {
            Some((mesh, _, chart)) => (chart.cell)(mesh.frame.point(node)),
            None => self.query.mover.cell(self.numbers, node),
        }
    }

    /// Replaces `out` with the cells of some nodes.
    #[inline]
    pub fn cells(&self, nodes: &[Arrival], out: &mut Vec<C>) {
        self.query.mover.cells(self.numbers, self.mesh.map(|(mesh, ..)| &mesh.frame), nodes, out);
    }

    /// One more than the greatest node so far.
    #[inline]
    pub fn len(&self) -> usize {
        match self.mesh {
            Some((mesh, ..)) => mesh.frame.len(),
            None if self.query.is_dense => self.query.mover.places().map_or(0, |it| it.count()),
            None => self.numbers.count(),
        }
    }

    pub fn mesh(&self) -> Option<(&'a Mesh, &'a Grid)> {
        self.mesh.map(|(mesh, grid, _)| (mesh, grid))
    }

    pub fn is_meshed(&self) -> bool {
        self.mesh.is_some()
    }

    /// Tells the default budget what the search keeps for each node.
    pub fn weigh(&mut self, bytes_a_node: u64) {
        self.numbers.bytes_a_node = bytes_a_node;
    }

    /// Marks the listed ends that a side is bound for, and lets it land on those that are occupied.
    pub fn mark_goals(&mut self, side: Side) -> Result<()> {
        if let Goal::Listed = self.query.goal {
            for &goal in self.query.roots(side.other()) {
                let node = self.node(goal)?;
                self.marks.set(node, marks::GOAL);
                if self.query.occupies {
                    self.marks.unset(node, WALL | seen(Side::Ahead) | seen(Side::Behind));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_goal(&self, node: Node) -> bool {
        match self.query.goal {
            Goal::Listed => self.marks.has(node, marks::GOAL),
            Goal::Test(is_goal) => is_goal(self.cell(node)),
        }
    }

    /// Whether the moves can be followed backwards at no cost and on no presumption.
    pub fn has_reverse(&self) -> bool {
        self.is_meshed() || self.query.mover.reverse() == Reverse::Exact
    }

    /// Finds some way to follow the moves backwards, and says whether there is one.
    pub fn find_reverse(&mut self) -> Result<bool> {
        if self.has_reverse() || self.listed.is_some() {
            return Ok(true);
        } else if self.query.is_dense {
            self.mark_goals(Side::Ahead)?;
            *self.listed = (!self.query.goals.is_empty()).then(|| Listed::new(self)).transpose()?;
            return Ok(true);
        }
        *self.checks_law = self.query.mover.reverse() == Reverse::Presumed;
        Ok(*self.checks_law)
    }

    /// Replaces `out` with the landings from some origins that a side has not seen, and marks them
    /// as seen. The side must have left, or be leaving now, every node that is nearer than these.
    ///
    /// It may stop early once a landing has one of the flags `stop_at`.
    #[inline]
    pub fn claim(
        &mut self,
        side: Side,
        origins: &[Arrival],
        out: &mut Arrivals,
        stop_at: u8,
    ) -> Result<()> {
        if self.mesh.is_none() {
            origins.iter().for_each(|origin| _ = self.marks.set(origin.node, left(side)));
        }
        let sieve = Sieve {
            skip: seen(side),
            cover: Some(left(side)),
            wants_squares: false,
            claims: true,
            stop_at,
        };
        self.list(side, origins, sieve, out)
    }

    /// Replaces `out` with the landings from some origins that pass a sieve. Unless that claims them,
    /// one that two moves share is there twice.
    #[inline]
    pub fn list(
        &mut self,
        side: Side,
        origins: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        out.clear();
        if let Some((mesh, grid, _)) = self.mesh {
            mesh.list(
                grid,
                self.marks,
                side,
                origins,
                Sieve { claims: sieve.claims && !mesh.is_filtered, ..sieve },
                out,
            )?;
            if mesh.is_filtered {
                self.query.mover.filter(&mesh.frame, side, origins, out);
                if sieve.claims {
                    out.retain(0, |it| self.marks.set(it.node, sieve.skip));
                }
            }
            return Ok(());
        }
        self.numbers.left += origins.len() as u64;
        let is_special = self.query.occupies
            || *self.checks_law
            || (self.listed.is_some() && side == Side::Behind);
        if is_special || sieve.wants_squares {
            self.ask(side, origins, sieve, out)
        } else {
            self.spread(side, origins, sieve, out)
        }
    }

    /// Has the piece list all the landings of a few origins at a time, and sifts them.
    fn spread(
        &mut self,
        side: Side,
        origins: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        for (first, chunk) in (0..).step_by(32).zip(origins.chunks(32)) {
            let (known, numbers, marks) = (out.len, &mut *self.numbers, &mut *self.marks);
            let is_cut = self.query.mover.spread(Spread {
                side,
                first,
                origins: chunk,
                sieve,
                numbers,
                marks,
                out,
            })?;
            let bytes = &mut self.marks.bytes[..];
            if sieve.claims {
                out.retain(known, |it| {
                    let mark = &mut bytes[it.node as usize];
                    std::mem::replace(mark, *mark | sieve.skip) & sieve.skip == 0
                });
            } else {
                out.retain(known, |it| {
                    (bytes[it.node as usize] & sieve.skip == 0)
                        & (it.node != origins[it.from as usize].node)
                });
            }
            // On a dense board obstacles are claimed too, so that each is tested only once.
            if self.query.is_dense {
                out.items()[known..]
                    .iter()
                    .for_each(|it| _ = self.marks.enter(it.node as usize / BLOCK));
                self.query.mover.keep_open(out, known);
            }
            if is_cut {
                break;
            }
        }
        Ok(())
    }

    /// The landings from one node.
    pub fn list_one(
        &mut self,
        side: Side,
        node: Node,
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        self.list(side, &[Arrival { node, from: 0 }], sieve, out)
    }

    /// The node of a cell that the search has met.
    pub fn find(&self, cell: C) -> Option<Node> {
        match self.mesh {
            Some((mesh, _, chart)) => mesh.frame.node((chart.point)(cell)),
            None => self.numbers.find(self.query.mover.places(), cell),
        }
    }

    /// The way between cells and nodes, for a result to keep. The search cannot go on after this.
    pub fn take_names(&mut self) -> Names<C> {
        match self.mesh {
            Some((mesh, _, chart)) => Names::Framed(mesh.frame, chart),
            None => Names::Numbered(
                Box::new(std::mem::take(self.numbers)),
                self.query.mover.owned_places(),
            ),
        }
    }
}
