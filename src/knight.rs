//! The classic problem: the knight on a matrix of 0 and 1.

use std::fmt::Debug;

use crate::{Ends, Grid, Piece, Point, Result, Search};

/// The fewest knight moves from `source` to `destination`, or -1 if there is no route.
///
/// The rows hold integers or booleans: 0 or `false` is empty, 1 or `true` is an obstacle. Cells are
/// `(row, col)`. For many queries on one board, keep a [`Search`].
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
    let distance =
        Search::new(Grid::from_rows(rows)?, Piece::knight()).distance(source, destination)?;
    Ok(distance.map_or(-1, u64::cast_signed))
}
