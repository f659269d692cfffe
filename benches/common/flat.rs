//! The best scalar search: a padded byte array, a preallocated queue, no branch in the inner loop.

use super::{Cell, PAD};

pub struct Flat<const N: usize> {
    width: usize,
    steps: [usize; N],
    /// 1 where a cell is open, and where it is also unvisited.
    open: Vec<u8>,
    free: Vec<u8>,
    queue: Vec<u32>,
    visited: usize,
    distances: Vec<u32>,
}

impl<const N: usize> Flat<N> {
    pub fn new(rows: &[Vec<bool>], offsets: [Cell; N]) -> Self {
        let pad = PAD as usize;
        let width = rows[0].len() + 2 * pad;
        let mut open = vec![0; (rows.len() + 2 * pad) * width];
        for (padded, row) in open.chunks_mut(width).skip(pad).zip(rows) {
            padded[pad..]
                .iter_mut()
                .zip(row)
                .for_each(|(open, &blocked)| *open = u8::from(!blocked));
        }
        // With a power of two, a mask takes the place of each bounds check.
        let len = open.len().next_power_of_two();
        let mut free = vec![0; len];
        free[..open.len()].copy_from_slice(&open);
        let steps =
            offsets.map(|(row, col)| (row as isize * width as isize + col as isize) as usize);
        Self { width, steps, open, free, queue: vec![0; len], visited: 0, distances: Vec::new() }
    }

    fn index(&self, (row, col): Cell) -> usize {
        (row + PAD) as usize * self.width + (col + PAD) as usize
    }

    /// Calls `layer` with the cells of each layer and the free cells, until it returns true.
    fn search(&mut self, from: Cell, mut layer: impl FnMut(&[u32], &[u8]) -> bool) -> Option<u64> {
        if self.visited < self.open.len() / 16 {
            self.queue[..self.visited].iter().for_each(|&cell| self.free[cell as usize] = 1);
        } else {
            self.free[..self.open.len()].copy_from_slice(&self.open);
        }
        let (from, steps) = (self.index(from), self.steps);
        let mask = self.free.len().checked_sub(1).unwrap();
        let (free, queue) = (&mut self.free[..=mask], &mut self.queue[..=mask]);
        (queue[0], free[from]) = (from as u32, 0);
        let (mut head, mut tail, mut distance) = (0, 1, 0);
        while head < tail && !layer(&queue[head..tail], free) {
            for at in std::mem::replace(&mut head, tail)..tail {
                let cell = queue[at & mask] as usize;
                for step in steps {
                    let to = cell.wrapping_add(step) & mask;
                    queue[tail & mask] = to as u32;
                    tail += usize::from(std::mem::take(&mut free[to]));
                }
            }
            distance += 1;
        }
        self.visited = tail;
        (head < tail).then_some(distance)
    }

    pub fn distance(&mut self, from: Cell, to: Cell) -> Option<u64> {
        let to = self.index(to);
        self.search(from, |_, free| free[to] == 0)
    }

    pub fn layer_sizes(&mut self, from: Cell) -> Vec<u64> {
        let mut sizes = Vec::new();
        self.search(from, |cells, _| {
            sizes.push(cells.len() as u64);
            false
        });
        sizes
    }

    /// Writes every distance into a buffer that it reuses, and gives a way to read them.
    pub fn field(&mut self, from: Cell) -> impl Fn(Cell) -> Option<u64> {
        let (mut distances, mut distance) = (std::mem::take(&mut self.distances), 0);
        distances.clear();
        distances.resize(self.open.len(), u32::MAX);
        self.search(from, |cells, _| {
            cells.iter().for_each(|&cell| distances[cell as usize] = distance);
            distance += 1;
            false
        });
        self.distances = distances;
        |cell| {
            Some(self.distances[self.index(cell)]).filter(|&found| found != u32::MAX).map(u64::from)
        }
    }
}
