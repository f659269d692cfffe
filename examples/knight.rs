//! The classic problem, in one call and then with a `Search`.

use gridleap::{Grid, Piece, Search, knight};

fn main() -> gridleap::Result<()> {
    let rows = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
    assert_eq!(knight::shortest_path(rows, (2, 0), (2, 2))?, 2);

    let grid: Grid = include_str!("board.txt").parse()?;
    let mut search = Search::new(&grid, Piece::knight());
    for cell in search.path((0, 0), (5, 7))?.into_iter().flatten() {
        println!("{cell}");
    }
    assert_eq!(search.distance((0, 0), (5, 7))?, Some(4));
    assert_eq!(search.count::<u64>((0, 0), (5, 7))?, 1);
    assert_eq!(search.layer_sizes((0, 0))?, [1, 1, 5, 11, 12, 7, 1]);
    Ok(())
}
