//! The usual solution: a `VecDeque`, and a copy of the board to mark.

use std::collections::VecDeque;

use super::{Cell, KNIGHT};

/// Calls `visit` with each cell and its distance, until that gives an answer.
fn search(rows: &[Vec<bool>], from: Cell, mut visit: impl FnMut(Cell, u32) -> bool) -> Option<u64> {
    let mut closed = rows.to_vec();
    closed[from.0 as usize][from.1 as usize] = true;
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some(((row, col), distance)) = queue.pop_front() {
        if visit((row, col), distance) {
            return Some(distance.into());
        }
        for (down, right) in KNIGHT {
            let to = (row + down, col + right);
            let cell = closed.get_mut(to.0 as usize).and_then(|row| row.get_mut(to.1 as usize));
            if let Some(cell @ false) = cell {
                *cell = true;
                queue.push_back((to, distance + 1));
            }
        }
    }
    None
}

pub fn distance(rows: &[Vec<bool>], from: Cell, to: Cell) -> Option<u64> {
    search(rows, from, |cell, _| cell == to)
}

pub fn layer_sizes(rows: &[Vec<bool>], from: Cell) -> Vec<u64> {
    let mut sizes = Vec::new();
    search(rows, from, |_, distance| {
        sizes.resize(distance as usize + 1, 0);
        sizes[distance as usize] += 1;
        false
    });
    sizes
}
