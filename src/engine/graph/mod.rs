//! Any board and piece as a graph of numbered cells.
//!
//! The moves come from a [`Mesh`] where the board and the piece are both data, and else from the
//! piece itself, through a [`Mover`]. The searches on a graph cannot tell which.

mod any_piece;
mod corridors;
mod fan;
mod frame;
mod gather;
mod law;
mod listed;
pub(crate) mod marks;
pub(crate) mod mesh;
mod mover;
mod names;
mod numbers;

pub(crate) use self::any_piece::{AnyPiece, Reverse, any_piece};
pub(crate) use self::corridors::Corridors;
use self::fan::Fan;
pub(crate) use self::frame::Frame;
use self::gather::Spread;
pub(crate) use self::gather::Test;
use self::listed::Listed;
use self::marks::{Arrival, Arrivals, BLOCK, Marks, Node, OWN, Usage, WALL, seen};
use self::mesh::Mesh;
use self::mover::End;
pub(crate) use self::mover::{Mover, Typed};
pub(crate) use self::names::{Names, cell_at};
pub(crate) use self::numbers::Numbers;
use super::steps::Steps;
use super::{Goal, Query, Side, Spot, Terrain};
use crate::board::{Grid, Ground};
use crate::error::{Error, Result, reserve};
use crate::point::Point3;

/// Off a mesh: a side of the search has begun on this node's moves.
#[inline]
const fn left(side: Side) -> u8 {
    OWN << side as u8
}

impl Spot {
    /// The cell of a node, which is on a mesh if it has a frame.
    #[inline(always)]
    pub fn of(node: Node, frame: Option<&Frame>) -> Self {
        frame.map_or(Self::Node(node), |frame| Self::Point(frame.point(node)))
    }

    /// The inverse of [`of`](Self::of).
    #[inline]
    pub fn node(self, frame: Option<&Frame>) -> Option<Node> {
        match self {
            Self::Node(node) => Some(node),
            Self::Point(at) => frame?.node(at),
        }
    }
}

/// The memory of a graph.
#[derive(Debug, Default)]
pub(crate) struct Nodes {
    marks: Marks,
    mesh: Option<Mesh>,
    is_meshed: bool,
    listed: Option<Listed>,
    checks_law: bool,
}

impl Nodes {
    /// Starts over for a query, on a mesh if one is given.
    pub fn reset(&mut self, query: &Query<'_>, mesh: Option<(Frame, &Steps)>) -> Result<()> {
        (self.is_meshed, self.listed, self.checks_law) = (mesh.is_some(), None, false);
        if let Some((frame, steps)) = mesh {
            match (self.mesh.as_ref().filter(|it| it.frame == frame), query.terrain) {
                (None, _) => self.mesh = Some(Mesh::new(frame, steps)),
                (Some(mesh), Some(Terrain { ground: Ground::Grid(grid), .. }))
                    if mesh.wipe(grid, &mut self.marks) =>
                {
                    self.marks.usage = Usage::new(query.limits);
                    return Ok(());
                }
                _ => {}
            }
            return self.marks.reset(frame.len(), query.limits);
        }
        let count = query.mover.places().filter(|_| query.is_dense).unwrap_or(0);
        if count as u64 > 1 << 32 {
            return Err(Error::out_of_memory());
        }
        query.mover.forget();
        self.marks.reset(count, query.limits)
    }

    /// The graph as the last [`reset`](Self::reset) and the search since have left it.
    #[inline]
    pub fn graph<'a>(&'a mut self, query: &'a Query<'a>) -> Graph<'a> {
        let mesh = match (&self.mesh, query.terrain) {
            (Some(mesh), Some(terrain)) if self.is_meshed => match terrain.ground {
                Ground::Grid(grid) => Some((mesh, grid)),
                _ => None,
            },
            _ => None,
        };
        let Self { marks, listed, checks_law, .. } = self;
        Graph { query, marks, listed, mesh, checks_law }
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
    /// Whether the search keeps to a narrow way, however long, so that a mesh loads only that.
    pub is_narrow: bool,
}

impl Sieve {
    /// Adds one landing to a list if it passes, and says whether its ray may end.
    #[inline]
    fn sift(self, marks: &mut Marks, to: Arrival, square: f64, out: &mut Arrivals) -> Result<bool> {
        let mark = marks.bytes[to.node as usize];
        if mark & self.skip == 0 {
            out.spare(1, true)?;
            out.put(to, square);
        }
        if self.claims {
            marks.set(to.node, self.skip);
        }
        Ok(self.cover.is_some_and(|flags| mark & flags == flags))
    }
}

pub(crate) struct Graph<'a> {
    pub query: &'a Query<'a>,
    pub marks: &'a mut Marks,
    listed: &'a mut Option<Listed>,
    mesh: Option<(&'a Mesh, &'a Grid)>,
    /// Whether reverse moves are presumed, and so are checked on each cell that is left.
    pub checks_law: &'a mut bool,
}

impl<'a> Graph<'a> {
    /// The node of one of the ends that a side grows from.
    pub fn root(&mut self, side: Side, index: usize) -> Result<Node> {
        match self.query.terrain.map(|it| it.ends[side as usize][index]) {
            Some(at) if self.is_meshed() => self.meshed_node(at),
            Some(at) => self.query.mover.number(End::Point(at), self.marks),
            None => self.query.mover.number(End::Listed(side, index), self.marks),
        }
    }

    /// The node of the cell with an index on a dense board.
    pub fn node_of_place(&mut self, index: Node) -> Result<Node> {
        if self.is_meshed() {
            return self.meshed_node(self.query.mover.point(index));
        }
        self.marks.enter(index as usize / BLOCK);
        Ok(index)
    }

    fn meshed_node(&mut self, at: Point3) -> Result<Node> {
        let node = self.mesh.and_then(|(mesh, grid)| {
            (mesh.frame.node(at)).inspect(|&it| mesh.load(grid, self.marks, it as usize / BLOCK))
        });
        node.ok_or_else(|| Error::off_board(self.query.mover.name(Spot::Point(at)), "other cells"))
    }

    #[inline]
    pub fn spot(&self, node: Node) -> Spot {
        Spot::of(node, self.frame())
    }

    pub fn spots(&self, nodes: Vec<Node>) -> Result<Vec<Spot>> {
        let mut spots = Vec::new();
        reserve(&mut spots, nodes.len())?;
        spots.extend(nodes.into_iter().map(|node| self.spot(node)));
        Ok(spots)
    }

    /// A node's place on the query's terrain.
    #[inline]
    pub fn point(&self, node: Node) -> Point3 {
        self.frame().map_or_else(|| self.query.mover.point(node), |frame| frame.point(node))
    }

    /// The node of a cell that the search has met.
    pub fn find(&self, spot: Spot) -> Option<Node> {
        match (spot, self.frame()) {
            (Spot::Point(at), None) => self.query.mover.find(at),
            (_, frame) => spot.node(frame),
        }
    }

    /// The landings from a node that the search has met, in the piece's order of preference.
    pub fn moves(&self, from: Node, land: &mut dyn FnMut(Node)) {
        let mut land = |to: Spot| to.node(self.frame()).into_iter().for_each(&mut *land);
        self.query.mover.moves(self.spot(from), &mut land);
    }

    /// One more than the greatest node so far.
    #[inline]
    pub fn len(&self) -> usize {
        match self.frame() {
            Some(frame) => frame.len(),
            None if self.query.is_dense => self.query.mover.places().unwrap_or(0),
            None => self.marks.used() * BLOCK,
        }
    }

    #[inline]
    pub fn frame(&self) -> Option<&'a Frame> {
        self.mesh.map(|(mesh, _)| &mesh.frame)
    }

    #[inline]
    pub fn is_meshed(&self) -> bool {
        self.mesh.is_some()
    }

    /// Tells the default budget what the search keeps for each node.
    pub fn weigh(&mut self, bytes_a_node: u64) {
        self.marks.usage.bytes_a_node = bytes_a_node;
    }

    /// Marks the listed ends that a side is bound for, and lets it land on those that are occupied.
    pub fn mark_goals(&mut self, side: Side) -> Result<()> {
        if self.query.goal == Goal::Listed {
            for index in 0..self.query.roots(side.other()) {
                let node = self.root(side.other(), index)?;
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
            Goal::Test => self.query.mover.is_goal(self.spot(node)),
        }
    }

    /// The index of the first goal among some nodes.
    #[inline]
    pub fn find_goal(&self, nodes: &[Arrival]) -> Option<usize> {
        match self.query.goal {
            Goal::Listed => nodes.iter().position(|it| self.marks.has(it.node, marks::GOAL)),
            Goal::Test => self.query.mover.find_goal(self.frame(), nodes),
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
            *self.listed = (self.query.goals > 0).then(|| Listed::new(self)).transpose()?;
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
        // In a corridor a layer has so few cells that the way through `list` would be dear.
        if let Some(fan) = self.mesh.and_then(|(mesh, _)| mesh.ready_fan(self.marks, side))
            && origins.len() <= 64
        {
            out.clear();
            out.spare(Fan::MOST * origins.len(), false)?;
            fan.list(&mut self.marks.bytes, [seen(side) | WALL, seen(side)], (0, origins), out);
            return Ok(());
        } else if self.mesh.is_none() {
            let bytes = &mut self.marks.bytes[..];
            origins.iter().for_each(|origin| bytes[origin.node as usize] |= left(side));
        }
        let sieve = Sieve {
            skip: seen(side),
            cover: Some(left(side)),
            wants_squares: false,
            claims: true,
            stop_at,
            is_narrow: false,
        };
        self.list(side, origins, sieve, out)
    }

    /// Replaces `out` with the landings from some origins that pass a sieve. Unless that claims them,
    /// one that two moves share is there twice.
    pub fn list(
        &mut self,
        side: Side,
        origins: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        out.clear();
        if let Some((mesh, grid)) = self.mesh {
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
        self.marks.usage.left += origins.len() as u64;
        if *self.checks_law {
            origins.iter().try_for_each(|origin| self.check_law(origin.node))?;
        }
        match self.listed.as_ref().filter(|_| side == Side::Behind) {
            Some(listed) => listed.list(self.marks, origins, sieve, out),
            None if self.query.occupies || sieve.wants_squares => {
                let (marks, occupies) = (&mut *self.marks, self.query.occupies);
                self.query
                    .mover
                    .ask(Spread { side, origins, first: 0, sieve, marks, out }, occupies)
            }
            None => self.spread(side, origins, sieve, out),
        }
    }

    /// Has the piece list all the landings of a few origins at a time, and sifts them.
    fn spread(
        &mut self,
        side: Side,
        all: &[Arrival],
        sieve: Sieve,
        out: &mut Arrivals,
    ) -> Result<()> {
        let mover = self.query.mover;
        for (first, origins) in (0..).step_by(64).zip(all.chunks(64)) {
            let (known, marks) = (out.len, &mut *self.marks);
            let has_leapt = mover.leap_all(Spread { side, origins, first, sieve, marks, out })?;
            let is_cut =
                !has_leapt && mover.spread(Spread { side, origins, first, sieve, marks, out })?;
            let bytes = &mut self.marks.bytes[..];
            if sieve.claims {
                out.retain(known, |it| {
                    let mark = &mut bytes[it.node as usize];
                    std::mem::replace(mark, *mark | sieve.skip) & sieve.skip == 0
                });
            } else if has_leapt {
                out.retain(known, |it| bytes[it.node as usize] & sieve.skip == 0);
            } else {
                out.retain(known, |it| {
                    (bytes[it.node as usize] & sieve.skip == 0)
                        & (it.node != all[it.from as usize].node)
                });
            }
            // On a dense board obstacles are claimed too, so that each is tested only once.
            if self.query.is_dense {
                out.items()[known..]
                    .iter()
                    .for_each(|it| _ = self.marks.enter(it.node as usize / BLOCK));
                mover.keep_open(out, known);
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
}
