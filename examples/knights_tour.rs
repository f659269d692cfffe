//! The traits serve more than shortest routes: a knight's tour by Warnsdorff's rule, on any board.

use std::collections::HashSet;

use gridleap::{Board, Grid, Hex, MoveSet, Piece, Point};

/// Goes on to the unvisited cell with the fewest ways out, for as long as there is one.
fn tour<B: Board>(board: &B, piece: &impl MoveSet<B>, start: B::Cell) -> Vec<B::Cell> {
    let mut visited = HashSet::new();
    let next = |&here: &B::Cell| {
        visited.insert(here);
        let is_free = |to: &B::Cell| board.is_open(*to) && !visited.contains(to);
        let ways_out = |from| piece.moves(board, from).filter(is_free);
        ways_out(here).min_by_key(|&to| ways_out(to).count())
    };
    std::iter::successors(Some(start), next).collect()
}

fn main() -> gridleap::Result<()> {
    let mut numbers = [[0; 8]; 8];
    for (number, cell) in (1..).zip(tour(&Grid::new(8, 8)?, &Piece::knight(), Point::new(0, 0))) {
        numbers[cell.row as usize][cell.col as usize] = number;
    }
    assert!(!numbers.as_flattened().contains(&0));
    for row in numbers {
        println!("{}", row.map(|number| format!("{number:3}")).concat());
    }
    let on_hexagons = tour(&Hex::glinski(), &Piece::knight(), Point::new(0, 5));
    assert_eq!(on_hexagons.len(), 91, "the same rule visits all of Glinski's board");
    Ok(())
}
