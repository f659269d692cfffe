//! The cells that a route with little slack can pass, as one string of bits in which a leap is a
//! shift.
//!
//! Those cells lie in a *band* of parallel lines. The lines are laid end to end, in an order in which
//! every tight leap leads onwards:
//!
//! ```text
//!     a b c d . .
//!     . e f g h .          a b c d - - e f g h - - i j k l - -
//!     . . i j k l
//! ```
//!
//! The gaps are blocked, and so wide that no leap leads from one line into a wrong one.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::WORD;
use super::course::Course;
use crate::board::bitmap::SIDE;
use crate::board::{Grid, HexLayout, Shape};
use crate::point::{Point, Point3};

const LAYER: Point3 = Point3::new(1, 0, 0);
const DOWN: Point3 = Point3::new(0, 1, 0);
const RIGHT: Point3 = Point3::new(0, 0, 1);

#[derive(Debug)]
pub(super) struct Band {
    /// The steps to the next layer, the next line and the next cell.
    axes: [Point3; 3],
    /// The layers and the lines, counted from the root.
    layers: RangeInclusive<i64>,
    lines: RangeInclusive<i64>,
    /// The lines' ends move `lean` cells along for every `rise` lines.
    lean: i64,
    rise: i64,
    /// The cells of the root's line, counted from it, times `rise`.
    width: RangeInclusive<i64>,
    /// What a step along each of the board's axes adds to a cell's place in the string.
    pitches: Point3,
    /// The place of the root.
    root: i64,
    /// The words of the string, with a margin of two leaps and a few words at each end.
    pub words: u64,
}

impl Band {
    /// The shortest string for a course; `None` if no order has every tight leap lead onwards.
    pub fn new(shape: Shape, course: &Course<'_>) -> Option<Self> {
        let axes: &[Point3] = match shape.hex {
            // The other lines of the sheet zigzag, or are upside down beyond a seam.
            Some(HexLayout::OddQ | HexLayout::EvenQ) => &[DOWN],
            Some(HexLayout::OddR | HexLayout::EvenR) => &[RIGHT],
            _ if shape.is_mirrored() => &[RIGHT],
            _ => &[RIGHT, DOWN],
        };
        axes.iter().filter_map(|&along| Self::along(along, course)).min_by_key(|band| band.words)
    }

    fn along(along: Point3, course: &Course<'_>) -> Option<Self> {
        let onwards =
            |axis: Point3| [axis, -axis].into_iter().find_map(|it| Some((it, course.extent(it)?)));
        let ((up, layers), (across, lines)) = (onwards(LAYER)?, onwards(DOWN + RIGHT - along)?);
        // The band's first edge follows the tight leap that leans back the most.
        let (lean, rise) = (course.tight().map(|by| (by.dot(along), by.dot(across))))
            .filter(|&(_, rise)| rise > 0)
            .min_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)))
            .unwrap_or((0, 1));
        let inwards = along * rise - across * lean;
        let width = course.extent(inwards)?;
        let count = |range: &RangeInclusive<i64>| range.end() + 1 - range.start();
        // A line with its gap takes at least a word, so a tight leap to another leaves its word.
        let spacing = (count(&width) + course.reach(inwards)).max(WORD as i64 * rise);
        let line = (spacing - lean + rise - 1) / rise;
        let layer = (count(&lines) + course.reach(across)) * (line + lean.div_euclid(rise) + 1);
        let pitches = up * layer + across * line + along;
        let margin = 2 * (course.reach(pitches) + 2 * WORD as i64);
        let first = layers.start() * layer
            + lines.start() * line
            + (width.start() + lean * lines.start()).div_euclid(rise);
        let (root, words) = (margin - first, (count(&layers) * layer + 2 * margin) / WORD as i64);
        let axes = [up, across, along];
        (course.tight().all(|by| by == along || by.dot(pitches) >= WORD as i64)).then_some(Self {
            axes,
            layers,
            lines,
            lean,
            rise,
            width,
            pitches,
            root,
            words: words as u64,
        })
    }

    /// What an offset adds to a place.
    #[inline]
    pub fn shift(&self, by: Point3) -> isize {
        by.dot(self.pitches) as isize
    }

    /// The place of the cell at an offset from the root.
    #[inline]
    pub fn place(&self, by: Point3) -> usize {
        (self.root + by.dot(self.pitches)) as usize
    }

    /// Sets the bits of the open cells.
    #[inline(always)]
    pub fn copy<S: Simd>(
        &self,
        simd: S,
        (shape, grid): (Shape, &Grid),
        root: Point3,
        bits: &mut [u64],
    ) {
        if self.axes[2] == RIGHT {
            self.copy_along::<2>(
                (shape, root),
                bits,
                #[inline(always)]
                |at| {
                    let (word, skip) = (grid.words(Some(at)), at.col as usize % SIDE);
                    let open = (0..4).fold(0, |open, it| open | u64::from(word(it)) << (it * SIDE));
                    open >> skip | u64::from(word(4)) << 1 << (WORD - 1 - skip)
                },
            );
        } else {
            self.copy_along::<1>(
                (shape, root),
                bits,
                #[inline(always)]
                |at| {
                    let (rows, mut blocked) = (grid.words_below(at), 0);
                    for (index, rows) in rows.into_iter().enumerate() {
                        let open = u16x16::from_slice(simd, rows) & (1 << (at.col as usize % SIDE));
                        blocked |= open.simd_eq(0).to_bitmask() << (index * SIDE);
                    }
                    !blocked
                },
            );
        }
    }

    /// `open` gives a word of cells along the board's `AXIS`, from one on the sheet.
    #[inline(always)]
    fn copy_along<const AXIS: usize>(
        &self,
        (shape, root): (Shape, Point3),
        bits: &mut [u64],
        open: impl Fn(Point) -> u64,
    ) {
        let ([up, across, _], along) = (self.axes, [LAYER, DOWN, RIGHT][AXIS]);
        let side = shape.size.unwrap_or_default().dot(along);
        for line in self.lines.clone() {
            let first =
                (self.width.start() + self.lean * line + self.rise - 1).div_euclid(self.rise);
            let len = (self.width.end() + self.lean * line).div_euclid(self.rise) + 1 - first;
            for layer in self.layers.clone() {
                let by = up * layer + across * line + along * first;
                let (at, place, mut done) = (shape.unrolled(root + by), self.place(by), 0);
                while done < len {
                    let here = at + along * done;
                    let Some(cell) = shape.fold(here) else {
                        // The line has yet to reach the board, or it never will.
                        done = if here.dot(along) < 0 { done - here.dot(along) } else { len };
                        continue;
                    };
                    let run = (len - done).min(side - cell.dot(along)).min(WORD as i64);
                    let open = open(shape.on_sheet(cell)) & u64::MAX >> (WORD as i64 - run);
                    let place = place + done as usize;
                    bits[place / WORD] |= open << (place % WORD);
                    bits[place / WORD + 1] |= open >> 1 >> (WORD - 1 - place % WORD);
                    done += run;
                }
            }
        }
    }
}
