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
//! A lame leap also shifts the open cells by each of its legs, and keeps what is in all of them.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use itertools::Itertools;

use crate::board::bitmap::{SIDE, Tile};
use crate::board::{Board, Grid};
use crate::piece::Leap;
use crate::point::Point;

/// The longest leap or leg: anything longer would pass over a whole tile.
pub(crate) const MAX_REACH: u64 = SIDE as u64 - 1;

/// A piece's leaps and rides, in the form that the tiles use.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    /// In the piece's order, each with a range of 1 or no limit.
    leaps: Vec<Leap<Point>>,
    /// Where the plain leaps come from.
    pub(super) columns: Vec<Column>,
    pub(super) lame: Vec<Lame>,
    /// The steps of the rides.
    pub(super) rides: Vec<Point>,
    pub(super) shape: Shape,
    /// The longest leap.
    pub(super) reach: usize,
}

/// Where a lame leap's origin and legs are, seen from its landing.
pub(super) type Lame = (Column, Vec<Column>);

/// The commonest leapers are compiled in: their shifts become constants, and their loops unroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Knight,
    Wazir,
    King,
    /// Any `(m, n)` leaper but the straight ones: its loop unrolls, and its shifts are set up once.
    Oblique {
        near: i8,
        far: i8,
    },
    Plain,
    Lame,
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

impl Kernel {
    /// `None` if a leap or a leg is longer than [`MAX_REACH`], seen from either end.
    pub fn new(leaps: Vec<Leap<Point>>) -> Option<Self> {
        let fits = |by: Point| by.reach() <= MAX_REACH;
        let all_fit = |Leap { offset, via, .. }: &Leap<Point>| {
            fits(*offset) && via.iter().all(|&leg| fits(leg) && fits(leg - *offset))
        };
        if !leaps.iter().all(all_fit) {
            return None;
        }
        let single = |by: Point| column(by.col as i8, by.row as i8, by.row as i8);
        let rides: Vec<_> =
            leaps.iter().filter(|leap| leap.range > 1).map(|leap| leap.offset).collect();
        let plain = leaps.iter().filter(|leap| leap.via.is_empty() && leap.range == 1);
        let plain = plain.map(|leap| single(-leap.offset));
        let columns: Vec<_> = (plain.sorted_by_key(|cell| (cell.col, cell.rows)).dedup())
            .coalesce(|first, next| match first.rows {
                [above, below] if first.col == next.col && above == below => {
                    Ok(column(first.col, above, next.rows[0]))
                }
                _ => Err((first, next)),
            })
            .collect();
        let lame: Vec<_> = (leaps.iter().filter(|leap| !leap.via.is_empty()))
            .map(|Leap { offset, via, .. }| {
                (single(-*offset), via.iter().map(|&leg| single(leg - *offset)).collect())
            })
            .collect();
        let shape = match columns[..] {
            _ if !lame.is_empty() => Shape::Lame,
            _ if columns == oblique(1, 2) => Shape::Knight,
            _ if columns == WAZIR => Shape::Wazir,
            _ if columns == KING => Shape::King,
            [_, _, Column { col: near, .. }, Column { col: far, .. }]
                if near > 0 && columns == oblique(near, far) =>
            {
                Shape::Oblique { near, far }
            }
            _ => Shape::Plain,
        };
        let reach = leaps.iter().map(|leap| leap.offset.reach() as usize).max()?;
        Some(Self { leaps, columns, lame, rides, shape, reach })
    }

    /// The same leaps backwards.
    pub fn reversed(&self) -> Option<Self> {
        let back = |&Leap { offset, ref via, range }: &Leap<Point>| Leap {
            range,
            ..Leap::lame(-offset, via.iter().map(|&leg| leg - offset))
        };
        Self::new(self.leaps.iter().map(back).collect())
    }

    /// Whether the two have the same leaps.
    pub fn is_same(&self, other: &Self) -> bool {
        let sorted = |kernel: &Self| {
            let legs = |leap: &Leap<Point>| leap.via.iter().copied().sorted().collect_vec();
            kernel
                .leaps
                .iter()
                .map(|leap| (leap.offset, leap.range, legs(leap)))
                .sorted()
                .collect_vec()
        };
        sorted(self) == sorted(other)
    }

    pub fn leaps(&self) -> &[Leap<Point>] {
        &self.leaps
    }

    /// A cell of the layer before that of `to`, from which a move lands on it. Only lame leaps need the grid.
    #[inline]
    pub(super) fn find_origin(
        &self,
        grid: Option<&Grid>,
        to: Point,
        mut is_in_same_layer: impl FnMut(Point) -> bool,
        mut is_in_layer_before: impl FnMut(Point) -> bool,
    ) -> Option<Point> {
        let is_open = |cell| grid.is_some_and(|grid| grid.is_open(cell));
        self.leaps.iter().find_map(|Leap { offset, via, range }| {
            let mut from = to - *offset;
            // A ray crosses only cells that it reaches itself.
            while *range > 1 && is_in_same_layer(from) {
                from = from - *offset;
            }
            (via.iter().all(|&leg| is_open(from + leg)) && is_in_layer_before(from)).then_some(from)
        })
    }
}

/// A tile and its eight neighbours, as three strips of three tiles.
#[derive(Clone, Copy)]
pub(super) struct Block<'a>([&'a [Tile; 3]; 3]);

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn around(tiles: &'a [Tile], tile: usize, stride: usize) -> Self {
        let strip = |middle: usize| tiles[middle - 1..middle + 2].try_into().expect("three tiles");
        Self([strip(tile - stride), strip(tile), strip(tile + stride)])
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
