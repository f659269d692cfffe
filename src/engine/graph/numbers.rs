//! Numbers for the cells of any board.
//!
//! A dense board brings its own. With a state on a dense board, a cell is a *place* on that board
//! and a state. Each state gets a *plane* when it first occurs: a table that gives a block of 64
//! numbers to each run of 64 places that the search enters. Once the planes turn out mostly empty,
//! cells in new states are hashed, as all cells are on any other board.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::marks::{Arrival, BLOCK, Marks, Node, Usage};
use crate::board::Places;
use crate::engine::ones;
use crate::error::{Error, Result, reserve};
use crate::point::Point;

/// A plane's table of blocks is written in full, so a larger board gets none.
const MAX_PLACES: usize = 1 << 26;
/// New states get planes while those take at most so many bytes, and so many for each cell left.
const SLACK: u64 = 1 << 22;
const BYTES_A_CELL: u64 = 16;
/// What the default budget allows the planes, and the routes through them.
const DEFAULT_BYTES: u64 = 1 << 30;
const HASHED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Numbers<C> {
    is_dense: bool,
    /// A cell of each state that has a plane, and those planes by the hash of their state.
    states: Vec<C>,
    by_state: HashTable<u32>,
    /// A guess at the plane, by the low bits of a hash. It spares most lookups their branches.
    guesses: Vec<u32>,
    takes_states: bool,
    /// For each plane and run of places: 1 + its block, or 0.
    tables: Vec<u32>,
    runs: usize,
    /// For each block: its plane and first place, or `HASHED` and its first index in `cells`.
    blocks: Vec<(u32, u32)>,
    cells: Vec<C>,
    by_cell: HashTable<u32>,
    /// The block of each run of `cells`.
    cell_blocks: Vec<u32>,
    pub(super) batch: Option<Box<Batch<C>>>,
}

/// The memory of [`leap_all`](super::gather::leap_all).
#[derive(Clone, Debug)]
pub(super) struct Batch<C> {
    /// The origins, and the piece's leaps once they are known.
    pub cells: Vec<C>,
    pub leaps: Option<Vec<Point>>,
    /// Each with the index of its origin.
    pub landings: Vec<(C, u32)>,
}

impl<C> Default for Batch<C> {
    fn default() -> Self {
        Self { cells: Vec::new(), leaps: None, landings: Vec::new() }
    }
}

/// What it takes to find the cell with a number, borrowed once for a whole loop.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a, C> {
    is_dense: bool,
    states: &'a [C],
    blocks: &'a [(u32, u32)],
    hashed: &'a [C],
}

impl<C: Copy> Cells<'_, C> {
    #[inline(always)]
    pub fn get<P: Places<C> + ?Sized>(self, places: Option<&P>, node: Node) -> Option<C> {
        let (plane, index) = if self.is_dense {
            (0, node as usize)
        } else {
            let (plane, first) = self.blocks[node as usize / BLOCK];
            (plane, first as usize + node as usize % BLOCK)
        };
        match places.filter(|_| plane != HASHED) {
            Some(places) => places.cell(index, self.states.get(plane as usize).copied()),
            None => self.hashed.get(index).copied(),
        }
    }
}

impl<C> Default for Numbers<C> {
    fn default() -> Self {
        Self {
            is_dense: false,
            states: Vec::new(),
            by_state: HashTable::new(),
            guesses: Vec::new(),
            takes_states: false,
            tables: Vec::new(),
            runs: 0,
            blocks: Vec::new(),
            cells: Vec::new(),
            by_cell: HashTable::new(),
            cell_blocks: Vec::new(),
            batch: None,
        }
    }
}

#[inline(always)]
fn state_hash<C, P: Places<C> + ?Sized>(places: &P, cell: C) -> u64 {
    let mut hasher = FxHasher::default();
    places.hash_state(cell, &mut hasher);
    hasher.finish()
}

/// A hash as an index below a power of two.
#[inline(always)]
fn low_bits(hash: u64, len: usize) -> usize {
    hash as usize & len.wrapping_sub(1)
}

/// Clearing a table costs its whole capacity, which an earlier and larger search may have set.
fn clear(table: &mut HashTable<u32>) {
    if table.capacity() > 1024 + 64 * table.len() {
        *table = HashTable::new();
    }
    table.clear();
}

/// Adds an index to a table. The code that makes a table grow is long, and here it is not generic.
#[inline(never)]
fn enter(
    table: &mut HashTable<u32>,
    hash: u64,
    index: u32,
    rehash: &dyn Fn(&u32) -> u64,
) -> Result<()> {
    table.try_reserve(1, rehash).map_err(|_| Error::out_of_memory())?;
    table.insert_unique(hash, index, rehash);
    Ok(())
}

impl<C: Copy + Eq + Hash> Numbers<C> {
    /// Forgets every number.
    #[inline(never)]
    pub fn reset(&mut self, places: Option<usize>, is_dense: bool) {
        self.is_dense = is_dense;
        self.takes_states = places.is_some_and(|count| count <= MAX_PLACES);
        self.runs = places.unwrap_or(0).div_ceil(BLOCK);
        [&mut self.by_state, &mut self.by_cell].into_iter().for_each(clear);
        [&mut self.states, &mut self.cells].into_iter().for_each(Vec::clear);
        [&mut self.guesses, &mut self.tables, &mut self.cell_blocks]
            .into_iter()
            .for_each(Vec::clear);
        self.blocks.clear();
    }

    /// One more than the greatest number, unless the board is dense.
    fn count(&self) -> usize {
        self.blocks.len() * BLOCK
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells<'_, C> {
        let Self { is_dense, states, blocks, cells, .. } = self;
        Cells { is_dense: *is_dense, states, blocks, hashed: cells }
    }

    /// A bit for each position in a block that the places of some cells may have, in any state.
    #[inline(never)]
    pub fn lanes(&self, places: Option<&dyn Places<C>>, cells: &[C]) -> u64 {
        match places.filter(|_| (1..=4).contains(&cells.len()) && self.cells.is_empty()) {
            Some(places) => (cells.iter().filter_map(|&cell| places.index(cell)))
                .fold(0, |lanes, index| lanes | 1 << (index % BLOCK)),
            None => u64::MAX,
        }
    }

    /// A cell's number, if it has one.
    #[inline(never)]
    pub fn find<P: Places<C> + ?Sized>(&self, places: Option<&P>, cell: C) -> Option<Node> {
        if self.is_dense {
            return Some(places?.index(cell)? as Node);
        }
        let Some((places, plane)) = places.and_then(|it| Some((it, self.plane(it, cell)?))) else {
            let is_cell = |&index: &u32| self.cells[index as usize] == cell;
            return Some(self.hashed(*self.by_cell.find(FxBuildHasher.hash_one(cell), is_cell)?));
        };
        let index = places.index(cell)?;
        let block = self.tables[plane as usize * self.runs + index / BLOCK].checked_sub(1)?;
        Some(block * BLOCK as u32 + (index % BLOCK) as u32)
    }

    /// A function that finds most of the numbers that have been given, with no hash table.
    #[inline(always)]
    fn guesser(&self, places: &impl Places<C>) -> impl Fn(C) -> Option<Node> {
        let (guesses, runs) = (&self.guesses[..], self.runs);
        let (states, tables) = (&self.states[..], &self.tables[..]);
        move |cell| {
            let plane = *guesses.get(low_bits(state_hash(places, cell), guesses.len()))? as usize;
            states.get(plane).filter(|&&like| places.same_state(like, cell))?;
            let index = places.index(cell)?;
            let block = tables.get(plane * runs + index / BLOCK)?.checked_sub(1)?;
            Some(block * BLOCK as u32 + (index % BLOCK) as u32)
        }
    }

    /// A cell's number, which it is given if need be; `None` off the board.
    #[inline(always)]
    pub fn number<P: Places<C>>(
        &mut self,
        places: Option<&P>,
        marks: &mut Marks,
        cell: C,
    ) -> Result<Option<Node>> {
        let Some(places) = places else { return self.intern(marks, cell).map(Some) };
        let guess = self.guesser(places)(cell);
        if guess.is_some() { Ok(guess) } else { self.number_slowly(Some(places), marks, cell) }
    }

    /// The same, in code that is compiled only once for a type of cell.
    #[inline(never)]
    pub fn number_slowly(
        &mut self,
        places: Option<&dyn Places<C>>,
        marks: &mut Marks,
        cell: C,
    ) -> Result<Option<Node>> {
        match places {
            Some(places) => {
                places.index(cell).map(|it| self.place(places, marks, cell, it)).transpose()
            }
            None => self.intern(marks, cell).map(Some),
        }
    }

    /// Writes up to 64 landings as arrivals; `None` if any gets no number.
    #[inline(never)]
    pub fn number_all<P: Places<C>>(
        &mut self,
        places: Option<&P>,
        marks: &mut Marks,
        landings: &[(C, u32)],
        slots: &mut [Arrival],
    ) -> Option<()> {
        let Some(places) = places else {
            // With the hashes at hand, a lookup whose outcome is mispredicted costs much less.
            let mut hashes = [0; 64];
            for (hash, (cell, _)) in hashes.iter_mut().zip(landings) {
                *hash = FxBuildHasher.hash_one(cell);
            }
            for ((&(ref cell, from), &hash), slot) in landings.iter().zip(&hashes).zip(slots) {
                *slot = Arrival { node: self.intern_by(marks, cell, hash).ok()?, from };
            }
            return Some(());
        };
        let (guess, mut misses) = (self.guesser(places), 0);
        for (index, (&(cell, from), slot)) in landings.iter().zip(&mut *slots).enumerate() {
            match guess(cell) {
                Some(node) => *slot = Arrival { node, from },
                None => misses |= 1 << index,
            }
        }
        drop(guess);
        for index in ones(misses) {
            let (cell, from) = landings[index];
            slots[index] =
                Arrival { node: self.number_slowly(Some(places), marks, cell).ok()??, from };
        }
        Some(())
    }

    fn place(
        &mut self,
        places: &dyn Places<C>,
        marks: &mut Marks,
        cell: C,
        index: usize,
    ) -> Result<Node> {
        if self.is_dense {
            marks.enter(index / BLOCK);
            return Ok(index as Node);
        }
        let plane = match self.plane(places, cell) {
            Some(plane) => plane,
            None => {
                // A state that was hashed once must never get a plane, so this is for good.
                let usage @ Usage { left, bytes_a_node, .. } = marks.usage;
                self.takes_states &=
                    self.bytes(usage) <= SLACK + BYTES_A_CELL * bytes_a_node * left;
                if !self.takes_states {
                    return self.intern(marks, cell);
                }
                reserve(&mut self.tables, self.runs).and(reserve(&mut self.states, 1))?;
                self.tables.resize(self.tables.len() + self.runs, 0);
                self.states.push(cell);
                let hash = |&plane: &u32| state_hash(places, self.states[plane as usize]);
                let plane = self.states.len() as u32 - 1;
                enter(&mut self.by_state, hash(&plane), plane, &hash)?;
                plane
            }
        };
        let guesses = (8 * self.states.len()).clamp(256, 1 << 16).next_power_of_two();
        self.guesses.resize(guesses, 0);
        self.guesses[low_bits(state_hash(places, cell), guesses)] = plane;
        let run = plane as usize * self.runs + index / BLOCK;
        if self.tables[run] == 0 {
            self.tables[run] = 1 + self.new_block(marks, plane, index - index % BLOCK)?;
        }
        Ok((self.tables[run] - 1) * BLOCK as u32 + (index % BLOCK) as u32)
    }

    #[inline]
    fn plane<P: Places<C> + ?Sized>(&self, places: &P, cell: C) -> Option<u32> {
        let is_same = |&plane: &u32| places.same_state(self.states[plane as usize], cell);
        self.by_state.find(state_hash(places, cell), is_same).copied()
    }

    #[inline(never)]
    fn intern(&mut self, marks: &mut Marks, cell: C) -> Result<Node> {
        self.intern_by(marks, &cell, FxBuildHasher.hash_one(cell))
    }

    #[inline(always)]
    fn intern_by(&mut self, marks: &mut Marks, cell: &C, hash: u64) -> Result<Node> {
        match self.by_cell.find(hash, |&index| self.cells[index as usize] == *cell) {
            Some(&index) => Ok(self.hashed(index)),
            None => self.insert(marks, *cell, hash),
        }
    }

    fn insert(&mut self, marks: &mut Marks, cell: C, hash: u64) -> Result<Node> {
        let (index, budget) = (self.cells.len(), marks.usage.limits.hashed());
        if index as u64 >= budget {
            return Err(Error::budget_spent(budget));
        }
        if index.is_multiple_of(BLOCK) {
            reserve(&mut self.cells, BLOCK)?;
            let block = self.new_block(marks, HASHED, index)?;
            self.cell_blocks.push(block);
        }
        let rehash = |&index: &u32| FxBuildHasher.hash_one(self.cells[index as usize]);
        enter(&mut self.by_cell, hash, index as u32, &rehash)?;
        self.cells.push(cell);
        Ok(self.hashed(index as u32))
    }

    #[inline]
    fn hashed(&self, index: u32) -> Node {
        self.cell_blocks[index as usize / BLOCK] * BLOCK as u32 + index % BLOCK as u32
    }

    fn bytes(&self, usage: Usage) -> u64 {
        self.count() as u64 * usage.bytes_a_node + 4 * self.tables.len() as u64
    }

    fn new_block(&mut self, marks: &mut Marks, plane: u32, first: usize) -> Result<u32> {
        let usage @ Usage { left, limits, .. } = marks.usage;
        if limits.budget.is_none() && self.bytes(usage) + 8 * left > DEFAULT_BYTES {
            return Err(Error::budget_spent(left));
        }
        if self.count() >= Node::MAX as usize - 2 * BLOCK {
            return Err(Error::out_of_memory());
        }
        reserve(&mut self.blocks, 1)?;
        marks.extend_to(self.blocks.len())?;
        self.blocks.push((plane, first as u32));
        Ok(self.blocks.len() as u32 - 1)
    }
}
