//! One move of a leaper, for the 256 cells of a tile at once.
//!
//! The cells that a leap reaches are the frontier, shifted. A tile is one vector with a row in each
//! lane, so a shift by columns is a bit shift, and a shift by rows is a load from a few words
//! earlier or later. For a knight's leap of one down and two right, on tiles of 4 x 4:
//!
//! ```text
//!     the frontier, in     loaded from      shifted by two       and the other seven
//!     four tiles           one row higher   columns and joined   leaps, where unseen
//!
//!     . . . . | . . . .
//!     . . . a | . . . .
//!     --------+--------
//!     . . . . | b . . .    . . . a . . . .      . a . .              . x . x
//!     . . c . | . . . .    . . . . b . . .      . . b .              x . x .
//!     . . . . | . . . .    . . c . . . . .      c . . .              x x . .
//!     . . . . | . . . .    . . . . . . . .      . . . .              . . . .
//! ```
//!
//! A lame leap also shifts the open cells by each of its legs, and keeps what is in all of them. On
//! staggered hexagons a leap is one shift for the even lines and another for the odd ones.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use itertools::Itertools;

use super::rides::Ride;
use super::word::WordKernel;
use crate::board::bitmap::{SIDE, Tile};
use crate::board::{HexLayout, Shape};
use crate::engine::leaps::{Leaps, Lengths};
use crate::engine::query::Direction;
use crate::piece::Leap;
use crate::point::{Point, Point3};

/// The longest leap or leg: anything longer would pass over a whole tile.
const MAX_REACH: u64 = SIDE as u64 - 1;

/// A piece on bitboards.
#[derive(Debug)]
pub(crate) struct Kernels {
    /// Forwards and backwards.
    pub both: [Kernel; 2],
    pub word: Option<WordKernel>,
}

impl Kernels {
    /// `None` if the piece does not fit the tiles.
    pub fn new(piece: &Leaps) -> Option<Self> {
        let kernel = |direction| Kernel::new(piece.shape, &piece.turned(direction)?, piece.lengths);
        let both = [kernel(Direction::Forward)?, kernel(Direction::Backward)?];
        Some(Self { both, word: WordKernel::new(piece) })
    }
}

/// A piece's leaps and rides in one direction, in the form that the tiles use.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub(super) parts: Vec<Part>,
    pub(super) rides: Vec<Ride>,
    pub(super) pattern: Pattern,
    /// The longest leap.
    pub(super) reach: usize,
}

/// The leaps that land on some of a tile's cells: on all, or on the even or the odd lines.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub cells: Tile,
    /// Where the plain leaps come from.
    pub columns: Vec<Column>,
    pub lame: Vec<Lame>,
}

/// Where a lame leap's origin and legs are, seen from its landing.
pub(super) type Lame = (Column, Vec<Column>);

/// The commonest leapers are compiled in: their shifts become constants, and their loops unroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Knight,
    Wazir,
    King,
    /// The six neighbours of a hexagon: the wazir's four, and for each of [`SLANTS`] the cells that
    /// have it too.
    Hexagon([Tile; 4]),
    /// Any `(m, n)` leaper but the straight ones: its loop unrolls, and its shifts are set up once.
    Oblique {
        near: i8,
        far: i8,
    },
    Any,
}

/// Two cells in one column, as offsets from a landing. They share their bit shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Column {
    col: i8,
    rows: [i8; 2],
}

const fn column(col: i8, above: i8, below: i8) -> Column {
    Column { col, rows: [above, below] }
}

#[inline(always)]
pub(super) const fn oblique(near: i8, far: i8) -> [Column; 4] {
    // These change no length up to 15, but tell the compiler which strips each column reads.
    let (near, far) = (((near - 1) & 15) + 1, ((far - 1) & 15) + 1);
    [
        column(-far, -near, near),
        column(-near, -far, far),
        column(near, -far, far),
        column(far, -near, near),
    ]
}

pub(super) const KING: [Column; 5] =
    [column(-1, -1, 0), column(-1, 1, 1), column(0, -1, 1), column(1, -1, 0), column(1, 1, 1)];
pub(super) const WAZIR: [Column; 3] = [column(-1, 0, 0), column(0, -1, 1), column(1, 0, 0)];
const SLANTS: [Column; 4] =
    [column(-1, -1, -1), column(-1, 1, 1), column(1, -1, -1), column(1, 1, 1)];

impl Part {
    /// `place` gives where an offset from a landing lies on the sheet; `None` if that is too far.
    fn new(
        cells: Tile,
        leaps: &[Leap<Point3>],
        place: impl Fn(Point3) -> Option<Point>,
    ) -> Option<Self> {
        let single =
            |by: Point3| place(by).map(|by| column(by.col as i8, by.row as i8, by.row as i8));
        let (mut plain, mut lame) = (Vec::new(), Vec::new());
        for &Leap { offset, ref via, range } in leaps {
            let origin = single(-offset)?;
            if !via.is_empty() {
                lame.push((
                    origin,
                    via.iter().map(|&leg| single(leg - offset)).collect::<Option<_>>()?,
                ));
            } else if range == 1 {
                plain.push(origin);
            }
        }
        plain.sort_by_key(|cell| (cell.col, cell.rows));
        let columns = plain.into_iter().coalesce(|first, next| match first.rows {
            [above, below] if first.col == next.col && above == below => {
                Ok(column(first.col, above, next.rows[0]))
            }
            _ => Err((first, next)),
        });
        Some(Self { cells, columns: columns.collect(), lame })
    }
}

impl Kernel {
    /// `None` if a leap or a leg is longer than [`MAX_REACH`] as seen from its landing, or if rides
    /// would have to zigzag.
    fn new(shape: Shape, leaps: &[Leap<Point3>], lengths: Lengths) -> Option<Self> {
        let rides: Vec<_> = leaps
            .iter()
            .filter(|leap| leap.range > 1)
            .map(|leap| Ride::new(leap.offset.flat()))
            .collect();
        let odd: Option<Tile> = match shape.hex {
            Some(HexLayout::OddR | HexLayout::EvenR) => {
                Some(std::array::from_fn(|row| [0, !0][row % 2]))
            }
            Some(HexLayout::OddQ | HexLayout::EvenQ) => Some([0xAAAA; SIDE]),
            _ => None,
        };
        let lines = match odd {
            Some(_) if !rides.is_empty() => return None,
            Some(odd) => vec![odd.map(|row| !row), odd],
            None => vec![[!0; SIDE]],
        };
        let place = |parity: i64, by: Point3| {
            Some(shape.stride(parity, by))
                .filter(|by| by.layer == 0 && by.reach() <= MAX_REACH)
                .map(Point3::flat)
        };
        let parts =
            (0..).zip(lines).map(|(parity, cells)| Part::new(cells, leaps, |by| place(parity, by)));
        let parts: Vec<Part> = parts.collect::<Option<_>>()?;
        let pattern = match (&parts[..], &parts[0].columns[..]) {
            ([part, ..], _) if !part.lame.is_empty() => Pattern::Any,
            _ if shape.hex.is_some() && lengths == Lengths::Unit && leaps.len() == 6 => {
                Pattern::Hexagon(SLANTS.map(|Column { col, rows: [row, _] }| {
                    let has = |it: &Column| it.col == col && it.rows.contains(&row);
                    let parts = parts.iter().filter(|part| part.columns.iter().any(has));
                    parts
                        .fold([0; SIDE], |all, it| std::array::from_fn(|at| all[at] | it.cells[at]))
                }))
            }
            ([_], columns) if columns == oblique(1, 2) => Pattern::Knight,
            ([_], columns) if columns == WAZIR => Pattern::Wazir,
            ([_], columns) if columns == KING => Pattern::King,
            ([_], columns @ &[_, _, Column { col: near, .. }, Column { col: far, .. }])
                if near > 0 && columns == oblique(near, far) =>
            {
                Pattern::Oblique { near, far }
            }
            _ => Pattern::Any,
        };
        let origins =
            leaps.iter().flat_map(|leap| [0, 1].map(|parity| place(parity, -leap.offset)));
        let reach = origins.flatten().map(|by| by.reach() as usize).max()?;
        Some(Self { parts, rides, pattern, reach })
    }
}

/// A tile and its eight neighbours, as three strips of three tiles.
#[derive(Clone, Copy)]
pub(super) struct Block<'a>([&'a [Tile; 3]; 3]);

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn around(tiles: &'a [Tile], tile: usize, stride: usize) -> Self {
        // With one slice of a fixed length, the other checks of bounds leave the caller's loop.
        let tiles = &tiles[tile - stride - 1..][..2 * stride + 3];
        let strip = |top: usize| tiles[top..].first_chunk().expect("three tiles");
        Self([strip(0), strip(stride), strip(2 * stride)])
    }

    /// For each cell of the middle tile, whether either cell of the column is set.
    #[inline(always)]
    fn at<S: Simd>(self, simd: S, Column { col, rows }: Column) -> u16x16<S> {
        let [left, middle, right] = self.0;
        let (low, high) = if col < 0 { (left, middle) } else { (middle, right) };
        let low = load(simd, low, rows[0]) | load(simd, low, rows[1]);
        let high = load(simd, high, rows[0]) | load(simd, high, rows[1]);
        // A shift by 16 is not defined, so the left one is a multiplication, which gives 0.
        let shift = col as u32 % 16;
        (low >> shift) | (high * (0x1_0000 >> shift) as u16)
    }

    /// The cells of the middle tile that lame leaps from this block reach, past legs that are `open`.
    #[inline(always)]
    pub fn any_free<S: Simd>(self, simd: S, leaps: &[Lame], open: Self) -> u16x16<S> {
        let mut reached = u16x16::splat(simd, 0);
        for (origin, legs) in leaps {
            let mut landed = self.at(simd, *origin);
            for &leg in legs {
                landed &= open.at(simd, leg);
            }
            reached |= landed;
        }
        reached
    }

    /// The cells of the middle tile that are beside a hexagon of this block.
    #[inline(always)]
    pub fn any_around<S: Simd>(self, simd: S, slants: &[Tile; 4]) -> u16x16<S> {
        let mut reached = self.any_of(simd, &WAZIR);
        for (slant, cells) in SLANTS.into_iter().zip(slants) {
            reached |= self.at(simd, slant) & u16x16::from_slice(simd, cells);
        }
        reached
    }

    /// The cells of the middle tile that plain leaps from this block reach.
    #[inline(always)]
    pub fn any_of<S: Simd>(self, simd: S, columns: &[Column]) -> u16x16<S> {
        let mut reached = u16x16::splat(simd, 0);
        for &column in columns {
            reached |= self.at(simd, column);
        }
        reached
    }
}

/// Sixteen rows of a strip, from `row` of its middle tile on.
#[inline(always)]
fn load<S: Simd>(simd: S, strip: &[Tile; 3], row: i8) -> u16x16<S> {
    let top = (row + SIDE as i8) as usize % (2 * SIDE);
    u16x16::from_slice(simd, &strip.as_flattened()[top..top + SIDE])
}
