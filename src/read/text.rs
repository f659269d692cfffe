//! Lines and slices of a text, and text that is safe to print.

use std::fmt::{self, Write};

/// Each quote with its partner. Word processors and web pages curl them.
pub(super) const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The lines of a text, which end in LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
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

/// The number of symbols.
pub(super) fn len(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { symbols(text).count() }
}

/// Whether a character only styles the one before it: as an emoji, a key or in a skin tone.
pub fn is_modifier(c: char) -> bool {
    matches!(c, '\u{20e3}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// Whether a character may stand in a line that holds no cell.
pub fn is_filler(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Where `part`, a slice of `text`, begins in it.
pub fn offset_in(text: &str, part: &str) -> usize {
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
#[derive(Debug)]
pub struct Quoted<'a>(pub &'a str);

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
