//! From bytes to text and lines, and from text to something safe to print.

use std::borrow::Cow;
use std::fmt::{self, Write};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Cause, Error};

/// The text of a file in UTF-8 or UTF-16 of either byte order, with or without a byte-order mark.
///
/// Line ends stay as they are. Bytes that are not valid become U+FFFD, so that a title or a
/// comment in an older encoding does no harm; the reader never takes that character for a cell.
///
/// ```
/// assert_eq!(gridleap::read::decode(b"\xff\xfe2\0,\x000\0")?, "2,0");
/// # Ok::<(), gridleap::Error>(())
/// ```
///
/// # Errors
/// [`Cause::Encoding`] if the file is not text, or is UTF-16 that stops within a character.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    // With no mark, the zero half of an ASCII character gives UTF-16 away.
    let unmarked = match bytes {
        [1..=127, 0, _, 0, ..] | [1..=127, 0] => UTF_16LE,
        [0, 1..=127, 0, ..] | [0, 1..=127] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, _) = unmarked.decode(bytes);
    let message = if encoding != UTF_8 && bytes.len() % 2 == 1 {
        "the file is UTF-16 but ends within a character; save it again"
    // Other kinds of file show several zeros in their first bytes. A lone one gets its place later.
    } else if text.bytes().take(256).filter(|&byte| byte == 0).count() > 1 {
        "the file is not text in UTF-8 or UTF-16; save it as plain text or CSV"
    } else {
        return Ok(text);
    };
    Err(Error::new(Cause::Encoding, message))
}

/// The lines of a text, which end in LF, CRLF or CR.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(line_len(text)))?;
        // CR CR LF is what Windows makes of a CRLF that is written in text mode.
        let end = ["\r\r\n", "\r\n", "\r", "\n"].iter().find_map(|end| rest.strip_prefix(end));
        text = end.unwrap_or(rest);
        Some(line)
    })
}

/// The lines that are not blank, trimmed.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

/// The length of the first line, without its end.
pub(super) fn line_len(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// The number of the line on which `part`, a slice of `text`, begins, and what precedes it there.
pub(super) fn place<'a>(text: &'a str, part: &str) -> (usize, &'a str) {
    let before = &text[..offset_in(text, part)];
    let (count, last) = (1..).zip(lines(before)).last().unwrap_or((1, before));
    if end_of(last).as_ptr() == part.as_ptr() { (count, last) } else { (count + 1, "") }
}

/// Each symbol, as a slice.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.matches(|c| !is_modifier(c))
}

/// Whether a character only styles the one before it: as an emoji, a key or in a skin tone.
pub(super) fn is_modifier(c: char) -> bool {
    matches!(c, '\u{20e3}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// Whether a character may stand in a line that holds no cell.
pub(super) fn is_filler(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What stands before and after `part`, a slice of `text`.
pub(super) fn around<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    let (before, rest) = text.split_at(offset_in(text, part));
    (before, &rest[part.len()..])
}

/// The empty slice just past `text`: the place of something that is missing.
pub(super) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

/// Whether a character has no shape of its own, or stands for bytes that were not text.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{61c}' | '\u{200b}'..='\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | char::REPLACEMENT_CHARACTER)
}

/// A stand-in for a character that a terminal would act on or hide.
pub(super) fn harmless(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// A piece of the file in a message: quoted, clipped and harmless.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars().filter(|&c| !is_modifier(c));
        f.write_char('`')?;
        chars.by_ref().take(40).try_for_each(|c| f.write_char(harmless(c)))?;
        f.write_str(if chars.next().is_some() { "…`" } else { "`" })
    }
}

/// A number and its noun: `1 cell`, `2 cells`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
