//! The classic problem, in one call and then with a `Search`.

use gridleap::{Grid, Piece, Search, knight};

fn main() -> gridleap::Result<()> {
    let rows = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
    println!("{} moves", knight::shortest_path(rows, (2, 0), (2, 2))?);

    let grid: Grid = include_str!("board.txt").parse()?;
    let mut search = Search::new(&grid, Piece::knight());
    for cell in search.path((0, 0), (5, 7))?.into_iter().flatten() {
        println!("{cell}");
    }
    println!("{} shortest routes", search.count::<u64>((0, 0), (5, 7))?);
    println!("cells at each distance: {:?}", search.layer_sizes((0, 0))?);
    Ok(())
}
