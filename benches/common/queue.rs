//! The usual solution: a `VecDeque`, and a copy of the board to mark.

use std::collections::VecDeque;

use super::{Cell, KNIGHT};

pub fn distance(rows: &[Vec<bool>], from: Cell, goal: Cell) -> Option<u64> {
    let mut closed = rows.to_vec();
    closed[from.0 as usize][from.1 as usize] = true;
    let mut queue = VecDeque::from([(from, 0u32)]);
    while let Some(((row, col), distance)) = queue.pop_front() {
        if (row, col) == goal {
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
