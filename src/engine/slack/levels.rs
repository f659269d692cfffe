//! The cells of a band, sorted by the least slack of a route from the root to them.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::WORD;
use super::band::Band;
use super::course::Course;
use crate::error::{Result, reserve};
use crate::point::Point3;

/// A leap as a shift of the string: so many words, and then so many bits onwards.
#[derive(Clone, Copy, Debug)]
struct Shift {
    words: isize,
    bits: u32,
}

impl Shift {
    /// A word of the shifted string, from the two that it is made of.
    #[inline(always)]
    fn join(self, before: u64, word: u64) -> u64 {
        word << self.bits | before >> 1 >> (u64::BITS - 1 - self.bits)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Levels {
    /// The open cells that no level has.
    pub unseen: Vec<u64>,
    /// The level being built, which is all zero between levels.
    next: Vec<u64>,
    /// The levels, each from the word before its first cell to that after its last.
    words: Vec<u64>,
    /// For each level, its share of those words and where that begins in the string.
    spans: Vec<(Range<usize>, usize)>,
    /// The places of the root and of the other end.
    ends: [usize; 2],
    /// The leaps with slack, and how much.
    loose: Vec<(Shift, usize)>,
    /// The tight leaps to other lines, and whether there is one to the next cell of the same.
    tight: Vec<Shift>,
    slides: bool,
}

impl Levels {
    /// Starts over, on a band in which only the ends are open.
    pub(super) fn reset(&mut self, band: &Band, course: &Course<'_>) -> Result<()> {
        for bits in [&mut self.unseen, &mut self.next] {
            bits.clear();
            reserve(bits, band.words as usize)?;
            bits.resize(band.words as usize, 0);
        }
        self.words.clear();
        self.spans.clear();
        self.loose.clear();
        self.tight.clear();
        self.ends = [Point3::default(), course.offset].map(|by| band.place(by));
        self.slides = false;
        for end in self.ends {
            self.unseen[end / WORD] |= 1 << (end % WORD);
        }
        for (by, slack) in course.leaps() {
            let (by, word) = (band.shift(by), WORD as isize);
            let shift = Shift { words: by.div_euclid(word), bits: by.rem_euclid(word) as u32 };
            match slack {
                0 if by == 1 => self.slides = true,
                0 => self.tight.push(shift),
                _ => self.loose.push((shift, slack)),
            }
        }
        Ok(())
    }

    /// Whether the last level has the other end.
    pub fn has_arrived(&self) -> bool {
        self.level(self.spans.len().wrapping_sub(1))(self.ends[1])
    }

    /// A test for being in a level, which is empty if there is no such level.
    #[inline(always)]
    pub fn level(&self, level: usize) -> impl Fn(usize) -> bool {
        let (span, first) = self.spans.get(level).cloned().unwrap_or_default();
        let words = &self.words[span];
        move |place| {
            let word = words.get((place / WORD).wrapping_sub(first));
            word.is_some_and(|word| word >> (place % WORD) & 1 == 1)
        }
    }

    /// Adds the next level.
    #[inline(always)]
    pub fn grow(&mut self) -> Result<()> {
        let (seeds, slides) = (self.seed(), self.slides);
        let (next, unseen) = (&mut self.next[..], &mut self.unseen[..]);
        // The commonest cases are compiled in, so that their loops unroll.
        let built = match (&self.tight[..], slides) {
            (&[a], true) => close(next, unseen, seeds, &[a], true),
            (&[a, b], false) => close(next, unseen, seeds, &[a, b], false),
            (tight, _) => close(next, unseen, seeds, tight, slides),
        };
        let mut used = built.filter(|&at| next[at] != 0);
        let cells =
            used.next().map_or(0..0, |first| first - 1..used.next_back().unwrap_or(first) + 2);
        reserve(&mut self.words, cells.len())?;
        self.spans.push((self.words.len()..self.words.len() + cells.len(), cells.start));
        self.words.extend_from_slice(&next[cells.clone()]);
        next[cells].fill(0);
        Ok(())
    }

    /// Starts the next level with the landings of the leaps with slack, and gives their words.
    #[inline(always)]
    fn seed(&mut self) -> Range<usize> {
        let (level, root) = (self.spans.len(), self.ends[0] / WORD);
        if level == 0 {
            self.next[root] = 1 << (self.ends[0] % WORD);
            return root..root + 1;
        }
        let (mut start, mut end) = (usize::MAX, 0);
        for &(shift, slack) in &self.loose {
            let origins = self.spans.get(level.wrapping_sub(slack));
            let Some((span, first)) = origins.filter(|it| !it.0.is_empty()) else { continue };
            let (origins, first) =
                (&self.words[span.clone()], first.wrapping_add_signed(shift.words) + 1);
            let landings = &mut self.next[first..][..origins.len() - 1];
            for ((to, &before), &word) in landings.iter_mut().zip(origins).zip(&origins[1..]) {
                *to |= shift.join(before, word);
            }
            (start, end) = (start.min(first), end.max(first + landings.len()));
        }
        start..end
    }
}

/// Keeps the seeds that are unseen, and adds the cells that tight leaps reach from them. Those all
/// lead onwards, so one pass will do. It gives the words that it went over.
#[inline(always)]
fn close(
    level: &mut [u64],
    unseen: &mut [u64],
    seeds: Range<usize>,
    tight: &[Shift],
    slides: bool,
) -> Range<usize> {
    let reach = tight.iter().fold(0, |most, shift| most.max(shift.words as usize)) + 2;
    let (unseen, mut at, mut end, mut carry) =
        (&mut unseen[..level.len()], seeds.start, seeds.end, 0);
    while at < end {
        let (open, mut word) = (unseen[at], level[at] | carry);
        for shift in tight {
            let from = at - shift.words as usize;
            word |= shift.join(level[from - 1], level[from]);
        }
        word &= open;
        if slides {
            // The carry of a sum runs along the open cells after each one that is set.
            word |= open & !open.wrapping_add(word);
            carry = word >> (WORD - 1);
        }
        (level[at], unseen[at]) = (word, open & !word);
        end = end.max(select_unpredictable(word != 0, at + reach, 0));
        at += 1;
    }
    seeds.start..end
}
