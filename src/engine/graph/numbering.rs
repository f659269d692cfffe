//! Numbers for the cells that a board's dense index does not cover.
//!
//! With a state on a dense board, each state that occurs gets a *plane*: a run of nodes, one for
//! each place. Other cells are hashed, and numbered as they are met. So are those of any further
//! states, once the planes would be mostly empty.

use std::hash::{BuildHasher, Hash, Hasher};
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::Node;
use crate::board::{Board, Places};
use crate::engine::query::Limits;
use crate::error::{Error, Result, push};

/// Planes are made freely up to so many nodes, or for so many states.
const FREE_NODES: usize = 1 << 21;
const FREE_PLANES: usize = 16;
/// Past that, the search must have expanded one of so many of their nodes.
const SPARSEST: usize = 64;
/// The nodes of all planes under the default budget: one to a few gigabytes, with their labels.
const DEFAULT_NODES: u64 = 1 << 27;
const HINTS: usize = 16;

#[derive(Debug)]
pub(super) struct Numbering<C> {
    /// For each plane, a cell in its state.
    planes: Vec<C>,
    plane_of: HashTable<u32>,
    /// The nodes of one plane.
    plane_len: NonZeroU32,
    /// A direct-mapped cache of `plane_of`. Each hit is checked, so it never needs clearing.
    hints: [u32; HINTS],
    /// Hashed cells are numbered after the last plane.
    first_hashed: usize,
    hashed: Vec<C>,
    index_of: HashTable<u32>,
    pub expanded: usize,
}

impl<C> Default for Numbering<C> {
    #[inline]
    fn default() -> Self {
        let (planes, plane_of, hashed, index_of) = Default::default();
        Self {
            planes,
            plane_of,
            plane_len: NonZeroU32::MIN,
            hints: [0; HINTS],
            first_hashed: 0,
            hashed,
            index_of,
            expanded: 0,
        }
    }
}

impl<C: Copy + Eq + Hash> Numbering<C> {
    pub fn clear(&mut self) {
        for (table, cells) in
            [(&mut self.plane_of, &mut self.planes), (&mut self.index_of, &mut self.hashed)]
        {
            // Clearing a table takes as long as it is large, which small searches must not pay for.
            if table.capacity() > 64 * cells.len().max(64) {
                *table = HashTable::new();
            }
            table.clear();
            cells.clear();
        }
        (self.first_hashed, self.expanded) = (0, 0);
    }

    /// The number of nodes so far.
    #[inline]
    pub fn len(&self) -> usize {
        self.first_hashed + self.hashed.len()
    }

    /// The node of a cell on the place with this index.
    #[inline(always)]
    pub fn on_place<B: Board>(
        &mut self,
        places: &impl Places<C>,
        cell: C,
        place: usize,
        limits: &Limits,
    ) -> Result<Node> {
        if B::ENGINE_STATES == 0 {
            return Ok(place as Node);
        }
        let plane = self.hints[state_hash(places, cell) as usize % HINTS];
        match self.planes.get(plane as usize) {
            Some(&like) if places.same_state(like, cell) => {
                Ok(plane * self.plane_len.get() + place as Node)
            }
            _ => self.on_another_plane(places, cell, place as Node, limits),
        }
    }

    #[inline(never)]
    fn on_another_plane(
        &mut self,
        places: &impl Places<C>,
        cell: C,
        place: Node,
        limits: &Limits,
    ) -> Result<Node> {
        let is_same = |&plane: &u32| places.same_state(self.planes[plane as usize], cell);
        let hash = state_hash(places, cell);
        let plane = match self.plane_of.find(hash, is_same).copied() {
            Some(plane) => plane,
            None if self.add_plane(places, cell, limits)? => self.planes.len() as u32 - 1,
            None => return self.by_hash(cell, limits),
        };
        self.hints[hash as usize % HINTS] = plane;
        Ok(plane * self.plane_len.get() + place)
    }

    #[cold]
    fn add_plane(&mut self, places: &impl Places<C>, cell: C, limits: &Limits) -> Result<bool> {
        let nodes = self.first_hashed + places.count();
        let is_worthwhile = self.planes.len() < FREE_PLANES
            || nodes <= FREE_NODES.max(SPARSEST.saturating_mul(self.expanded));
        let most = limits.budget.unwrap_or(0).clamp(DEFAULT_NODES, i32::MAX as u64);
        if !(is_worthwhile && self.hashed.is_empty() && nodes as u64 <= most) {
            return Ok(false);
        }
        push(&mut self.planes, cell)?;
        let hash = |&plane: &u32| state_hash(places, self.planes[plane as usize]);
        self.plane_of.try_reserve(1, hash).map_err(|_| Error::out_of_memory())?;
        self.plane_of.insert_unique(state_hash(places, cell), self.planes.len() as u32 - 1, hash);
        self.first_hashed = nodes;
        self.plane_len = NonZeroU32::new(places.count() as Node).expect("the cell has a place");
        Ok(true)
    }

    #[inline]
    pub fn by_hash(&mut self, cell: C, limits: &Limits) -> Result<Node> {
        match self.find_hashed(cell) {
            Some(node) => Ok(node),
            None => self.add_hashed(cell, limits),
        }
    }

    /// The node of a cell that has been hashed already.
    #[inline]
    pub fn find_hashed(&self, cell: C) -> Option<Node> {
        let is_same = |&index: &u32| self.hashed[index as usize] == cell;
        let index = self.index_of.find(FxBuildHasher.hash_one(cell), is_same)?;
        Some(self.first_hashed as Node + index)
    }

    #[inline(never)]
    fn add_hashed(&mut self, cell: C, limits: &Limits) -> Result<Node> {
        let index = self.hashed.len();
        if index as u64 >= limits.hashed() {
            return Err(Error::budget_spent(limits.hashed()));
        }
        let node = Node::try_from(self.first_hashed + index).map_err(|_| Error::out_of_memory())?;
        push(&mut self.hashed, cell)?;
        let hash = |&index: &u32| FxBuildHasher.hash_one(self.hashed[index as usize]);
        self.index_of.try_reserve(1, hash).map_err(|_| Error::out_of_memory())?;
        self.index_of.insert_unique(FxBuildHasher.hash_one(cell), index as u32, hash);
        Ok(node)
    }

    /// The cell of a node that was given out.
    #[inline(always)]
    pub fn cell(&self, places: Option<&impl Places<C>>, node: Node) -> Option<C> {
        match places.filter(|_| (node as usize) < self.first_hashed) {
            Some(places) => {
                let (plane, place) = (node / self.plane_len, node % self.plane_len);
                places.cell(place as usize, Some(self.planes[plane as usize]))
            }
            None => self.hashed.get(node as usize - self.first_hashed).copied(),
        }
    }
}

#[inline(always)]
fn state_hash<C>(places: &impl Places<C>, cell: C) -> u64 {
    let mut hasher = FxHasher::default();
    places.hash_state(cell, &mut hasher);
    hasher.finish()
}
