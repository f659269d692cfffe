//! The lines of a text that hold something.

use super::Result;
use super::symbol::is_prose;
use super::text::{QUOTES, is_filler};
use crate::error::reserve;

/// So many rows are enough to tell how a file is written.
const SAMPLE: usize = 16;

/// A line of a file.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without its line end.
    pub text: &'a str,
    /// Counted from 1.
    pub number: u32,
    /// Whether a blank line comes before it.
    pub after_gap: bool,
}

impl<'a> Line<'a> {
    /// The lines that are `kept`, out of some with their numbers. The others are gaps.
    pub fn collect(
        lines: impl Iterator<Item = (&'a str, u32)>,
        is_kept: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>> {
        let (mut kept, mut after_gap) = (Vec::new(), false);
        for (text, number) in lines {
            let line = is_kept(text).then_some(Self { text, number, after_gap });
            after_gap = line.is_none();
            reserve(&mut kept, 1)?;
            kept.extend(line);
        }
        Ok(kept)
    }

    /// Takes off the quotes or the brackets around the whole line: `"..#",` or `[0, 0, 1]`.
    pub fn unwrap(&mut self, has_brackets: bool) {
        let text = self.text.trim_start().trim_end_matches(is_filler);
        let brackets = [('[', ']'), ('{', '}'), ('(', ')')].into_iter().filter(|_| has_brackets);
        let inner = QUOTES.into_iter().chain(brackets).find_map(|(open, close)| {
            text.strip_prefix(open)?.strip_suffix(close).filter(|it| !it.contains([open, close]))
        });
        self.text = inner.unwrap_or(self.text);
    }
}

/// Whether a line holds more than spaces, separators and empty fields.
pub fn is_filled(line: &str) -> bool {
    let mut rest = line.trim_start_matches(is_filler);
    while let Some(after) = rest.strip_prefix("\"\"") {
        rest = after.trim_start_matches(is_filler);
    }
    !rest.is_empty()
}

/// The last few lines, which are rows whatever stands on top. There is one if there are any lines.
pub fn sample<'l, 'a>(lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    let Some(last) = lines.last() else { return lines };
    let is_text = |line: &&Line| {
        is_prose(line.text) || line.text.rfind('#') == Some(0) && !last.text.contains('#')
    };
    let rest = lines.len() - lines.iter().take_while(is_text).count();
    &lines[lines.len() - (rest / 2).clamp(1, SAMPLE)..]
}

/// The runs of lines between gaps.
pub(super) fn blocks<'l, 'a>(
    lines: &'l [Line<'a>],
) -> impl Iterator<Item = &'l [Line<'a>]> + Clone {
    lines.chunk_by(|_, line| !line.after_gap)
}
