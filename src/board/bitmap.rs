//! One bit a cell, stored as tiles of 16 x 16.
//!
//! A row of a tile is a `u16`, with column 0 in the lowest bit. Tiles are stored column by column,
//! so each strip of the board, 16 cells wide, is one run of words from top to bottom:
//!
//! ```text
//!     0 | 3 | 6 | 9         tile numbers for a board of 32 x 32: the stride is 3
//!     --+===+===+---
//!     1 ‖ 4 | 7 ‖ 10        4, 5, 7 and 8 hold the board
//!     2 ‖ 5 | 8 ‖ 11        the others are always zero
//!     --+===+===+---
//!     3 | 6 | 9 | 12        the tile under one strip is the tile above the next
//! ```
//!
//! So any 16 rows of a strip are one load, aligned to a tile or not, and every tile of the board
//! has eight neighbours: nothing ever tests for an edge.

use crate::error::{Result, zeroed};
use crate::point::Point;

/// The side of a tile, in cells.
pub(crate) const SIDE: usize = 16;

/// The rows of one tile.
pub(crate) type Tile = [u16; SIDE];

/// The steps that transpose 16 x 16 bits. The first swaps the two quarters off the diagonal, the next
/// those of each quarter, and so on. Each has their width, and a mask of the left ones' columns.
pub(crate) const SWAPS: [(usize, u16); 4] = [(8, 0x00FF), (4, 0x0F0F), (2, 0x3333), (1, 0x5555)];

/// Where the cells of a rectangle lie among the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tiling {
    pub rows: usize,
    pub cols: usize,
    /// The difference between the numbers of two tiles side by side.
    pub stride: usize,
}

/// A cell's place in a bitmap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bit {
    word: usize,
    /// The column within the tile.
    pub col: usize,
}

impl Bit {
    #[inline]
    pub fn tile(self) -> usize {
        self.word / SIDE
    }

    /// The row within the tile.
    #[inline]
    pub fn row(self) -> usize {
        self.word % SIDE
    }

    #[inline]
    pub fn is_in(self, bits: &Tile) -> bool {
        bits[self.row()] >> self.col & 1 != 0
    }
}

impl Tiling {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, stride: rows.div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, the border included.
    pub fn tiles(self) -> usize {
        (self.cols.div_ceil(SIDE) + 2) * self.stride + 1
    }

    #[inline]
    pub fn contains(self, cell: Point) -> bool {
        (cell.row as u64) < self.rows as u64 && (cell.col as u64) < self.cols as u64
    }

    /// The place of a cell; `None` off the board.
    #[inline]
    pub fn bit(self, cell: Point) -> Option<Bit> {
        self.contains(cell).then(|| {
            let (row, col) = (cell.row as usize, cell.col as usize);
            Bit { word: ((col / SIDE + 1) * self.stride + 1) * SIDE + row, col: col % SIDE }
        })
    }

    /// The top left cell of a tile.
    #[inline]
    pub fn corner(self, tile: u32) -> Point {
        let [strip, down] = [tile / self.stride as u32, tile % self.stride as u32].map(i64::from);
        Point::new((down - 1) * SIDE as i64, (strip - 1) * SIDE as i64)
    }

    /// Calls `visit` with the cells of some bits of a tile, row by row.
    #[inline(always)]
    pub fn for_each_cell(self, tile: u32, bits: &Tile, mut visit: impl FnMut(Point)) {
        let corner = self.corner(tile);
        for (top, rows) in (0..).step_by(4).zip(bits.as_chunks::<4>().0) {
            let mut word = rows.iter().rev().fold(0, |word, &row| word << SIDE | u64::from(row));
            while word != 0 {
                let bit = i64::from(word.trailing_zeros());
                visit(Point::new(corner.row + top + bit / 16, corner.col + bit % 16));
                word &= word - 1;
            }
        }
    }
}

/// The tiles of one rectangle, at first all zero.
#[derive(Debug, Default)]
pub(crate) struct Bitmap {
    words: Vec<u16>,
    /// The words to skip so that no tile straddles two cache lines. An aligned type would do the
    /// same, but the allocator would then write its zeros at once, not page by page on first use.
    skip: usize,
}

impl Bitmap {
    pub fn new(tiling: Tiling) -> Result<Self> {
        Ok(Self::aligned(zeroed((tiling.tiles() + 1).saturating_mul(SIDE))?))
    }

    fn aligned(words: Vec<u16>) -> Self {
        // At least one word is skipped, so that the spare ones make no whole tile.
        let skip = SIDE - words.as_ptr().addr() / 2 % SIDE;
        Self { words, skip }
    }

    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        self.words[self.skip..].as_chunks().0
    }

    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [Tile] {
        self.words[self.skip..].as_chunks_mut().0
    }

    #[inline]
    pub fn get(&self, bit: Bit) -> bool {
        self.words[self.skip + bit.word] >> bit.col & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, bit: Bit, value: bool) {
        let word = &mut self.words[self.skip + bit.word];
        *word = *word & !(1 << bit.col) | u16::from(value) << bit.col;
    }
}

impl Clone for Bitmap {
    fn clone(&self) -> Self {
        let mut copy = Self::aligned(vec![0; (self.tiles().len() + 1) * SIDE]);
        copy.tiles_mut().copy_from_slice(self.tiles());
        copy
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.tiles() == other.tiles()
    }
}

impl Eq for Bitmap {}
