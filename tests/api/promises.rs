//! What the documentation promises about counts, order, memory and threads.

use std::ops::{Add, Mul};

use gridleap::{ErrorKind, Grid, MoveSet, Piece, Point, Result, Search, Sparse, any};
use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};

use crate::assert_error;

const PRIME: u64 = 1_000_000_007;

#[derive(Debug, PartialEq)]
struct Modular(u64);

impl Add for Modular {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0) % PRIME)
    }
}

impl Mul for Modular {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 % PRIME)
    }
}

impl CheckedAdd for Modular {
    fn checked_add(&self, other: &Self) -> Option<Self> {
        Some(Self(self.0) + Self(other.0))
    }
}

impl Zero for Modular {
    fn zero() -> Self {
        Self(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl One for Modular {
    fn one() -> Self {
        Self(1)
    }
}

#[test]
fn counts_are_exact_in_any_type() -> Result<()> {
    let (grid, corner, expected) = (Grid::new(86, 86)?, (85, 85), 42_262_219_681_415_275_696u128);
    let mut search = Search::new(&grid, Piece::knight());
    assert_eq!(search.count::<BigUint>((0, 0), corner)?, expected.into());
    assert_eq!(
        search.count::<Modular>((0, 0), corner)?,
        Modular((expected % u128::from(PRIME)) as u64)
    );
    assert_error(search.count::<u64>((0, 0), corner), ErrorKind::Overflow, "wider");
    assert_eq!(search.paths((0, 0), corner)?.take(3).count(), 3);
    Ok(())
}

#[test]
fn moves_come_in_the_promised_order() -> Result<()> {
    let (grid, centre) = (Grid::new(9, 9)?, Point::new(4, 4));
    for piece in Piece::catalogue() {
        assert!(piece.moves(&grid, centre).is_sorted(), "{piece}");
    }
    let listed = Piece::from_offsets([(1, 0), (-1, 0), (0, 2)])?;
    assert!(listed.moves(&grid, centre).eq([(5, 4), (3, 4), (4, 6)].map(Point::from)));
    Ok(())
}

#[test]
fn a_second_query_allocates_nothing() -> Result<()> {
    for (side, piece) in [(8, Piece::knight()), (300, Piece::knight()), (40, Piece::rook())] {
        let grid = Grid::from_fn(side, side, |row, col| (row * 5 + col * col) % 7 == 3)?;
        let mut search = Search::new(&grid, piece);
        let mut ask = || {
            (1..side).filter_map(|col| search.distance((0, 0), (side - 1, col)).unwrap()).count()
        };
        // Two buffers take turns, so it may take twice for both to reach their size.
        let expected = (ask(), ask()).1;
        assert!(expected > 0);
        assert_eq!(allocation_counter::measure(|| assert_eq!(ask(), expected)).count_total, 0);
    }
    Ok(())
}

#[test]
fn a_search_follows_its_board_when_that_is_replaced() -> Result<()> {
    for piece in [Piece::king(), Piece::queen()] {
        let mut search = Search::new(Box::new(Grid::new(1, 1)?), &piece);
        for (rows, cols) in [(40, 20), (20, 40), (3, 3), (50, 50)] {
            *search.board_mut() = Grid::new(rows, cols)?;
            assert_eq!(search.layer_sizes((0, 0))?.iter().sum::<u64>(), (rows * cols) as u64);
        }
    }
    Ok(())
}

#[test]
fn no_ends_mean_no_route() -> Result<()> {
    let (grid, none) = (Grid::new(20, 20)?, || any(None::<Point>));
    for piece in [Piece::knight(), Piece::rook()] {
        let mut search = Search::new(&grid, piece);
        assert_eq!((search.distance(none(), (0, 0))?, search.path((0, 0), none())?), (None, None));
        assert_eq!(
            (search.layer_sizes(none())?.len(), search.field(none())?.iter().count()),
            (0, 0)
        );
        assert_eq!(search.count::<u8>(none(), none())?, 0);
    }
    Ok(())
}

/// OEIS A018842: the squares that a knight reaches in n moves and no fewer.
#[test]
fn layers_can_be_kept_and_resumed() -> Result<()> {
    let mut layers =
        Search::new(Box::new(Sparse::endless()), Piece::knight()).into_layers((0, 0))?;
    let sizes = std::thread::spawn(move || (0..8).map(|_| layers.next_size().unwrap()).collect());
    assert_eq!(sizes.join().ok(), Some(Ok(vec![1, 8, 32, 68, 96, 120, 148, 176])));
    Ok(())
}

#[cfg(feature = "rayon")]
#[test]
fn a_batch_keeps_its_order() -> Result<()> {
    let grid = Grid::from_fn(90, 90, |row, col| (row * 7 + col * col) % 5 == 0)?;
    let pairs: Vec<_> = (0..500).map(|n| ((n % 91, n % 89), (n * 7 % 90, n * 11 % 90))).collect();
    let mut search = Search::new(&grid, Piece::knight());
    let expected: Vec<_> = pairs.iter().map(|&(from, to)| search.distance(from, to)).collect();
    assert!(expected.iter().any(Result::is_err) && expected.iter().any(Result::is_ok));
    assert_eq!(search.distances(pairs), expected);
    Ok(())
}

/// This fails by not compiling.
const _: () = {
    const fn is_shareable<T: std::fmt::Debug + Clone + Send + Sync>() {}
    is_shareable::<(Grid, Sparse, Piece, gridleap::Error, Search<&Grid, Piece>)>();
    is_shareable::<(gridleap::Route<Point>, gridleap::Field<Point>)>();
    is_shareable::<(gridleap::Paths<Point>, gridleap::Regions<Point>)>();
};

/// Programs may name this type, so the trait has to stay dyn compatible.
const _: &dyn gridleap::Ends<Point> = &(0, 0);

#[test]
fn cells_may_be_written_in_many_ways() -> Result<()> {
    let file = gridleap::read::Reader::new().read(b"S..\n..E")?;
    let mut search = Search::new(file.grid(), Piece::knight());
    let route = search.path(any(file.starts()), any(file.goals()))?.unwrap();
    assert_eq!(
        route.iter().map(|&cell| cell.into()).collect::<Vec<(i64, i64)>>(),
        [(0, 0), (1, 2)]
    );
    for (cell, pair) in route.iter().zip(&[(1usize, 2u8), (0, 0)]) {
        assert_eq!(search.distance(cell, pair)?, Some(1));
    }
    assert_error(
        search.field(any(&[gridleap::Point3::new(1, 0, 0)])),
        ErrorKind::OffBoard,
        "one layer",
    );
    Ok(())
}
