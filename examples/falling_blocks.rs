//! A board that changes: blocks fall until one cuts the last route (after Advent of Code 2024, day 18).

use gridleap::{Grid, Piece, Search};

fn main() -> gridleap::Result<()> {
    let mut grid = Grid::new(71, 71)?;
    let mut search = Search::new(&mut grid, Piece::wazir());
    for (fallen, cell) in (1..).map(|n| (n, (n * n % 4999 % 71, n * 31 % 5003 % 71))) {
        search.board_mut().block(cell)?;
        if let Some(reason) = search.why_no_route((0, 0), (70, 70))? {
            println!("after block {fallen}, on {cell:?}, {reason}");
            assert_eq!(fallen, 1710);
            break;
        }
    }
    Ok(())
}
