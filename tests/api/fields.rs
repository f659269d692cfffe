//! Fields on bitboards, whose depths are listed, kept in planes, or both.

use std::collections::HashMap;

use gridleap::{Board, Flat, Grid, Indexer, MoveSet, Piece, Point, Result, Search, from_fn};

/// Asserts that a field is the one that the plain BFS finds, and gives its greatest distance.
fn check<B: Board<Cell = Point>>(
    board: &B,
    piece: impl MoveSet<B>,
    limit: Option<u64>,
) -> Result<u64> {
    let mut search = Search::new(board, &piece);
    let mut plain = Search::new(board, from_fn(|at| Vec::from_iter(piece.moves(board, at))));
    search.set_max_moves(limit);
    plain.set_max_moves(limit);
    let (field, expected) = (search.field(Point::new(0, 0))?, plain.field(Point::new(0, 0))?);
    assert!(field.iter().collect::<HashMap<_, _>>() == expected.iter().collect(), "{limit:?}");
    let farthest = field.farthest().next().unwrap();
    assert_eq!(field.path(farthest).map(|route| route.distance()), Some(expected.max_distance()));
    Ok(field.max_distance())
}

fn scattered(rows: usize, cols: usize) -> Result<Grid> {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::from_fn(rows, cols, |row, col| row + col > 4 && random.u8(..4) == 0)
}

#[test]
fn a_range_of_any_size_is_whole() -> Result<()> {
    let grid = scattered(203, 181)?;
    for limit in [0, 1, 30, 45, 63, 64, 90] {
        assert_eq!(check(&grid, Piece::knight(), Some(limit))?, limit);
    }
    Ok(())
}

#[test]
fn depths_go_on_past_the_planes() -> Result<()> {
    let gap = |row: usize| if row % 4 == 1 { 399 } else { 0 };
    let serpent = Grid::from_fn(399, 400, |row, col| row % 2 == 1 && col != gap(row))?;
    assert_eq!(check(&serpent, Piece::wazir(), None)?, 200 * 401 - 2);
    Ok(())
}

#[test]
fn a_thin_grid_takes_memory_in_proportion() -> Result<()> {
    const CELLS: usize = 100_000;
    for lane in [Grid::new(1, CELLS)?, Grid::new(CELLS, 1)?] {
        let used = allocation_counter::measure(|| {
            let field = Search::new(&lane, Piece::wazir()).field((0, 0)).unwrap();
            assert!(field.iter().all(|(at, moves)| moves == at.manhattan((0, 0))));
            assert_eq!(field.iter().count(), CELLS);
        });
        assert!(used.bytes_max < 30 * CELLS as u64, "{used:?}");
    }
    Ok(())
}

/// A grid whose open cells are numbered by another.
struct Renumbered(Grid, Grid);

impl Board for Renumbered {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.0.shift(from, by)
    }

    fn is_open(&self, at: Point) -> bool {
        self.0.is_open(at)
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.1.dense()
    }

    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        Some(Flat::grid(&self.0))
    }
}

#[test]
fn a_board_of_your_own_keeps_its_numbering() -> Result<()> {
    let grid = Grid::from_fn(20, 20, |_, col| col >= 18)?;
    for cols in [18, 25] {
        let board = Renumbered(grid.clone(), Grid::new(20, cols)?);
        assert_eq!(check(&board, [(0, 1), (1, 0), (0, -1), (-1, 0)], None)?, 19 + 17);
    }
    Ok(())
}
