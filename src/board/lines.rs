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
    stride: usize,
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
        Ok(Self { bytes: zeroed((lines.next_multiple_of(SIDE) + 3) * stride)?, stride })
    }

    fn write(&mut self, down: usize, across: usize, tile: Tile) {
        let first = self.byte((down * SIDE) as i64, (across * SIDE) as i64);
        for (line, bits) in tile.into_iter().enumerate() {
            self.bytes[first + line * self.stride..][..2].copy_from_slice(&bits.to_le_bytes());
        }
    }

    #[inline(always)]
    fn byte(&self, line: i64, at: i64) -> usize {
        (line + 1) as usize * self.stride + (MARGIN as i64 + (at >> 3)) as usize
    }

    /// Whether a cell on the board or beside it is open.
    #[inline(always)]
    pub fn is_open(&self, line: i64, at: i64) -> bool {
        self.bytes[self.byte(line, at)] >> (at & 7) & 1 != 0
    }

    /// At least 57 cells of a line and of the two beside it, from `at` on. Upwards the first cell
    /// is the lowest bit, and downwards it is the highest.
    #[inline(always)]
    pub fn read<const UPWARDS: bool>(&self, line: i64, at: i64) -> [u64; 3] {
        let first = self.byte(line - 1, at) - if UPWARDS { 0 } else { 7 };
        let bytes = &self.bytes[first..][..2 * self.stride + 8];
        let word = |start: usize| {
            let word = u64::from_le_bytes(*bytes[start..].first_chunk().expect("eight bytes"));
            if UPWARDS { word >> (at & 7) } else { word << (7 - (at & 7)) }
        };
        [word(0), word(self.stride), word(2 * self.stride)]
    }

    /// How many open cells follow one on its line, before an obstacle or the edge.
    #[inline(always)]
    pub fn run<const UPWARDS: bool>(&self, line: i64, at: i64) -> i64 {
        let mut run = 0;
        loop {
            let [_, bits, _] = self.read::<UPWARDS>(line, if UPWARDS { at + run + 1 } else { at - run - 1 });
            match if UPWARDS { bits.trailing_ones() } else { bits.leading_ones() } {
                open @ ..57 => return run + i64::from(open),
                _ => run += 57,
            }
        }
    }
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
