//! A short cut for large files of nothing but packed rows.
//!
//! Half the time of reading such a file whole goes to mapping fresh memory for it. Here it passes
//! through one small buffer. The short cut declines at the first surprise, and never reports an
//! error: the whole file is then read the usual way.

use std::io::{BufRead, BufReader, Read};

use super::legend::Legend;
use super::rows::Rows;
use super::{BoardFile, Format};

/// Small enough to stay in the processor's cache, and the least file that is worth the short cut.
pub(super) const BUFFER: usize = 1 << 17;

/// A shorter line of cells could be a size or a number, which takes the whole file to decide.
const MIN_WIDTH: usize = 64;

/// Reads rows in a legend that has no space, separator, quote or bracket.
pub(super) fn read(file: impl Read, legend: &Legend) -> Option<BoardFile> {
    let mut file = BufReader::with_capacity(BUFFER, file);
    let (mut rows, mut line, mut has_ended) = (Rows::new(legend), Vec::new(), false);
    while file.read_until(b'\n', &mut line).ok()? > 0 {
        let row = str::from_utf8(&line).ok()?.trim_end_matches(['\n', '\r']);
        if row.is_empty() {
            has_ended = true;
        } else if has_ended || row.len() < MIN_WIDTH {
            return None;
        } else {
            rows.push_packed(row).ok()?;
        }
        line.clear();
    }
    rows.finish(Format::Packed, "").ok()
}
