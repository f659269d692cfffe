//! From bytes to text and lines, and from text to something safe to print.

use std::borrow::Cow;
use std::fmt::{self, Write};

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
    let text = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        // With no mark, the zero half of an ASCII character gives UTF-16 away.
        [1..=127, 0, _, 0, ..] | [1..=127, 0] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=127, 0, ..] | [0, 1..=127] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes),
    };
    // Other kinds of file show several zeros in their first bytes. A lone one gets its place later.
    if text.bytes().take(256).filter(|&byte| byte == 0).count() > 1 {
        let message = "the file is not text in UTF-8 or UTF-16; save it as plain text or CSV";
        return Err(Error::new(Cause::Encoding, message));
    }
    Ok(text)
}

fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    // The strict check is many times faster than the lossy one.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Error> {
    let (pairs, []) = bytes.as_chunks() else {
        let message = "the file is UTF-16 but ends within a character; save it again";
        return Err(Error::new(Cause::Encoding, message));
    };
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    Ok(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// The lines of a text, which end in LF, CRLF or CR.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(line_len(text)))?;
        // CR CR LF is what Windows makes of a CRLF that is written in text mode.
        let end = ["\r\r\n", "\r\n", "\r", "\n"].iter().find_map(|end| rest.strip_prefix(end));
        text = end.unwrap_or(rest);
        Some(line)
    })
}

/// The length of the first line, without its end.
pub(super) fn line_len(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

pub(super) fn line_breaks(text: &str) -> usize {
    lines(text).count() - usize::from(!text.is_empty() && !text.ends_with(['\n', '\r']))
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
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

/// A stand-in, one column wide, for a character that a terminal would act on or hide.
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
        let mut chars = self.0.chars();
        f.write_char('`')?;
        chars.by_ref().take(40).try_for_each(|c| f.write_char(harmless(c)))?;
        f.write_str(if chars.next().is_some() { "…`" } else { "`" })
    }
}

/// A number and its noun: `1 cell`, `2 cells`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
