//! The best scalar search: a padded byte array, a preallocated queue, no branch in the inner loop.

use itertools::Itertools;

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
        // Rows a power of two apart would compete for the same sets of the cache.
        let width = rows[0].len() + 2 * pad + if rows[0].len() >= 512 { 64 } else { 0 };
        let mut open = vec![0; (rows.len() + 2 * pad) * width];
        for (padded, row) in open.chunks_mut(width).skip(pad).zip(rows) {
            padded[pad..]
                .iter_mut()
                .zip(row)
                .for_each(|(open, &blocked)| *open = u8::from(!blocked));
        }
        assert!(offsets.iter().all(|(row, col)| row.abs().max(col.abs()) <= PAD));
        assert!(offsets.iter().all_unique());
        let (len, free) = (open.len(), open.clone());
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
            self.free.copy_from_slice(&self.open);
        }
        let (from, steps) = (self.index(from), self.steps);
        assert_eq!(self.open[from], 1);
        let (free, queue) = (&mut self.free[..], &mut self.queue[..]);
        (queue[0], free[from]) = (from as u32, 0);
        let (mut head, mut tail, mut distance) = (0, 1, 0);
        while head < tail && !layer(&queue[head..tail], free) {
            let origins = std::mem::replace(&mut head, tail)..tail;
            for at in origins {
                // SAFETY: only open cells are queued, each once, so `tail` stays below the number
                // of cells with the border; and no step from an open cell passes that border.
                #[allow(
                    unsafe_code,
                    reason = "with bounds checks this rival would be a fifth slower"
                )]
                unsafe {
                    // Loading first is faster: no load then waits behind a store to the queue.
                    let cell = *queue.get_unchecked(at) as usize;
                    let are_free = steps.map(|step| *free.get_unchecked(cell.wrapping_add(step)));
                    for (step, is_free) in steps.into_iter().zip(are_free) {
                        *queue.get_unchecked_mut(tail) = cell.wrapping_add(step) as u32;
                        *free.get_unchecked_mut(cell.wrapping_add(step)) = 0;
                        tail += usize::from(is_free);
                    }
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
