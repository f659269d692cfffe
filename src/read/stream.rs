//! A short cut for large files of nothing but packed rows.
//!
//! Half the time of reading such a file whole goes to mapping fresh memory for it. Here it passes
//! through one small buffer. The short cut declines at the first surprise, and never reports an
//! error: the whole file is then read the usual way.

use std::io::{BufRead, BufReader, Read};

use super::legend::Legend;
use super::options::Options;
use super::rows::{Rows, check_size};
use super::text::lines;
use super::{BoardFile, Format};

/// Small enough to stay in the processor's cache, and the least file that is worth the short cut.
const BUFFER: usize = 1 << 17;

/// A shorter line of cells could be a size or a number, which takes the whole file to decide.
const MIN_WIDTH: usize = 64;
/// A file with no line ends is not to be held whole.
const MAX_WIDTH: u64 = 1 << 28;

/// Reads a file of `len` bytes, if no option can make a cell of a space, a separator or a quote.
pub(super) fn read(file: impl Read, len: u64, options: &Options) -> Option<BoardFile> {
    let is_suited = len > BUFFER as u64
        && matches!(options.format, None | Some(Format::Packed))
        && (!options.has_list() && !options.has_costs() && options.skipped_lines.is_none())
        && options.threshold.is_none()
        && options.marks.iter().all(char::is_ascii_alphabetic);
    let legend = &is_suited.then(|| Legend::new(options, Format::Packed, ""))?;
    let mut file = BufReader::with_capacity(BUFFER, file);
    let (mut rows, mut piece, mut count, mut has_ended) = (Rows::new(legend), Vec::new(), 0, false);
    while file.by_ref().take(MAX_WIDTH).read_until(b'\n', &mut piece).ok()? > 0 {
        let is_whole = (piece.len() as u64) < MAX_WIDTH;
        for row in lines(str::from_utf8(&piece).ok().filter(|_| is_whole)?) {
            if row.is_empty() {
                has_ended = true;
            } else if has_ended || row.len() < MIN_WIDTH {
                return None;
            } else {
                count += 1;
                check_size(row, count, row.len() as u64).and(rows.push_packed(row, 0)).ok()?;
            }
        }
        piece.clear();
    }
    rows.finish(Format::Packed, "").ok()
}
