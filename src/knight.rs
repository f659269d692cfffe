//! The classic problem: the knight on a matrix of 0 and 1.

use std::cell::Cell;
use std::fmt::Debug;

use crate::{Ends, Grid, Piece, Point, Result, Search};

/// On a small board, setting a search up takes longer than the search. So each thread keeps its
/// last one, if that had at most so many cells.
const KEPT_CELLS: usize = 1 << 18;

type Knight = Search<Box<Grid>, Piece>;

thread_local! {
    static KEPT: Cell<Option<Box<Knight>>> = const { Cell::new(None) };
}

/// The fewest knight moves from `source` to `destination`, or -1 if there is no route.
///
/// The rows hold integers or booleans: 0 or `false` is empty, 1 or `true` is an obstacle. Cells are
/// `(row, col)`. For many queries on one board, keep a [`Search`]. After a call on a board of up to
/// 2^18 cells, the thread keeps its memory for the next: a few hundred kilobytes, or a few
/// megabytes if the board is very thin or the ends are very many.
///
/// ```
/// use gridleap::knight::shortest_path;
///
/// assert_eq!(shortest_path([[0, 0, 0], [0, 0, 0], [0, 0, 0]], (2, 0), (2, 2))?, 2);
/// assert_eq!(shortest_path([[0, 1, 0], [0, 0, 1], [0, 0, 0]], (2, 0), (2, 2))?, -1);
/// # Ok::<(), gridleap::Error>(())
/// ```
///
/// # Errors
/// Those of [`Grid::from_rows`] and of [`Search::distance`].
pub fn shortest_path<T: Copy + Debug + TryInto<u8>>(
    rows: impl IntoIterator<Item: AsRef<[T]>>,
    source: impl Ends<Point>,
    destination: impl Ends<Point>,
) -> Result<i64> {
    let grid = Grid::from_rows(rows)?;
    let is_small = grid.rows() * grid.cols() <= KEPT_CELLS;
    // The search is taken out, as the ends may be iterators that call this function too.
    let mut kept = KEPT.try_with(Cell::take).ok().flatten();
    let search = match &mut kept {
        Some(search) => {
            *search.board_mut() = grid;
            search
        }
        None => kept.insert(Box::new(Search::new(Box::new(grid), Piece::knight()))),
    };
    let distance = search.set_ends(source, destination).and_then(|()| measure(search));
    // A thread that is ending keeps nothing.
    let _ = KEPT.try_with(|slot| slot.set(kept.filter(|_| is_small)));
    Ok(distance?.map_or(-1, u64::cast_signed))
}

/// This is not generic, so gridleap compiles the search for a piece on a grid, and programs need not.
fn measure(search: &mut Knight) -> Result<Option<u64>> {
    search.measure()
}
