//! A grid's open cells as rows of bits and as columns of bits, so that a scan along either takes
//! many cells at a time.

use super::bitmap::{SIDE, SWAPS, Tile, Tiling};
use crate::error::{Result, zeroed};
use crate::point::Point;

/// The blocked bytes before each line. A read of eight bytes then never passes the line's ends.
const MARGIN: usize = 8;

#[derive(Clone)]
pub(crate) struct Lines {
    pub rows: BitMatrix,
    /// The transpose.
    pub cols: BitMatrix,
}

/// Lines of bits, with a blocked line before the first and after the last.
#[derive(Clone)]
pub(crate) struct BitMatrix {
    bytes: Vec<u8>,
    /// The bytes of a line. In 32 bits, the compiler knows that no sum with it overflows.
    stride: u32,
}

impl Lines {
    pub(super) fn new(tiling: Tiling, tiles: &[Tile]) -> Result<Self> {
        let mut rows = BitMatrix::new(tiling.rows, tiling.cols)?;
        let mut cols = BitMatrix::new(tiling.cols, tiling.rows)?;
        for across in 0..tiling.cols.div_ceil(SIDE) {
            for down in 0..tiling.rows.div_ceil(SIDE) {
                let tile = tiles[(across + 1) * tiling.stride + down + 1];
                rows.write(down, across, tile);
                cols.write(across, down, transposed(tile));
            }
        }
        Ok(Self { rows, cols })
    }

    pub(super) fn set(&mut self, Point { row, col }: Point, is_open: bool) {
        for (matrix, line, at) in [(&mut self.rows, row, col), (&mut self.cols, col, row)] {
            let (byte, bit) = (matrix.byte(line, at), 1 << (at & 7));
            matrix.bytes[byte] = matrix.bytes[byte] & !bit | if is_open { bit } else { 0 };
        }
    }
}

impl BitMatrix {
    fn new(lines: usize, length: usize) -> Result<Self> {
        let stride = MARGIN + length.next_multiple_of(SIDE) / 8;
        Ok(Self {
            bytes: zeroed((lines.next_multiple_of(SIDE) + 3) * stride)?,
            stride: stride as u32,
        })
    }

    fn write(&mut self, down: usize, across: usize, tile: Tile) {
        let first = self.byte((down * SIDE) as i64, (across * SIDE) as i64);
        for (line, bits) in tile.into_iter().enumerate() {
            self.bytes[first + line * self.stride as usize..][..2]
                .copy_from_slice(&bits.to_le_bytes());
        }
    }

    #[inline(always)]
    fn byte(&self, line: i64, at: i64) -> usize {
        (line + 1) as usize * self.stride as usize + (MARGIN as i64 + (at >> 3)) as usize
    }

    /// Whether a cell on the board or beside it is open.
    #[inline(always)]
    pub fn is_open(&self, line: i64, at: i64) -> bool {
        self.bytes[self.byte(line, at)] >> (at & 7) & 1 != 0
    }

    /// Combines the bits of a line and of the two beside it, with at least 57 cells of each from `at` on.
    /// Upwards the result has that cell in its lowest bit, and downwards in its highest.
    #[inline(always)]
    pub fn read<const UPWARDS: bool>(
        &self,
        line: i64,
        at: i64,
        of: impl Fn([u64; 3]) -> u64,
    ) -> u64 {
        let (first, stride) =
            (self.byte(line - 1, at) - if UPWARDS { 0 } else { 7 }, self.stride as usize);
        let bytes = &self.bytes[first..][..2 * stride + 8];
        let word = |start: usize| {
            u64::from_le_bytes(bytes[start..start + 8].try_into().expect("eight bytes"))
        };
        let bits = of([word(0), word(stride), word(2 * stride)]);
        if UPWARDS { bits >> (at & 7) } else { bits << (7 - (at & 7)) }
    }
}

/// The cells of a [`read`](BitMatrix::read) before the first that is set.
#[inline(always)]
pub(crate) fn count_zeros<const UPWARDS: bool>(bits: u64) -> i64 {
    i64::from(if UPWARDS { bits.trailing_zeros() } else { bits.leading_zeros() })
}

fn transposed(mut tile: Tile) -> Tile {
    for (width, mask) in SWAPS {
        for row in (0..SIDE).filter(|row| row & width == 0) {
            let swapped = (tile[row] >> width ^ tile[row + width]) & mask;
            tile[row] ^= swapped << width;
            tile[row + width] ^= swapped;
        }
    }
    tile
}
