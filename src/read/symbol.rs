//! What the text of one cell is, whatever the legend: a character, a number or a word.

use itertools::Itertools;

use super::text::is_modifier;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol<'a> {
    /// `true` and `1.0` are the character `1`.
    Char(char),
    Number(f64),
    Word(&'a str),
}

impl<'a> Symbol<'a> {
    pub fn of(text: &'a str) -> Self {
        let is = |name: &str| name.eq_ignore_ascii_case(text);
        if let Ok(c) = text.trim_end_matches(is_modifier).chars().exactly_one() {
            return Self::Char(if c.is_whitespace() { ' ' } else { c });
        }
        match number(text) {
            Some(value @ 0.0..=9.0) if value.fract() == 0.0 => {
                Self::Char((b'0' + value as u8).into())
            }
            // A number too large for a float must not pass for a wall.
            Some(value) => Self::Number(value.min(f64::MAX)),
            None if is("false") => Self::Char('0'),
            None if is("true") => Self::Char('1'),
            None if is("inf") || is("infinity") => Self::Number(f64::INFINITY),
            None => Self::Word(text),
        }
    }

    pub fn value(self) -> Option<f64> {
        match self {
            Self::Char(c) => c.to_digit(10).map(f64::from),
            Self::Number(value) => Some(value),
            Self::Word(_) => None,
        }
    }
}

/// Whether a text is a character or a number.
pub(super) fn is_value(text: &str) -> bool {
    !matches!(Symbol::of(text), Symbol::Word(_))
}

/// Whether a text is such a value, or a name such as `wall`.
pub(super) fn may_be_cell(text: &str) -> bool {
    is_value(text) || text.chars().all(char::is_alphabetic) && is_prose(text)
}

/// Whether a text is what a program or a spreadsheet writes for a missing value.
pub fn is_missing(text: &str) -> bool {
    ["nan", "null", "none", "na", "n/a", "#n/a"].iter().any(|gap| gap.eq_ignore_ascii_case(text))
}

/// The value of a number, which may have a decimal comma or the suffix of a type.
pub fn number(text: &str) -> Option<f64> {
    // `010` is three packed cells far more often than it is ten.
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    if !matches!(digits, [b'0'..=b'9', ..]) || matches!(digits, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    const SUFFIXES: [&str; 14] = [
        "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "f32", "f64", "f", "u", "L",
    ];
    text.parse().ok().or_else(|| {
        let bare = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix));
        bare.unwrap_or(text).trim_end_matches('_').replacen(',', ".", 1).parse().ok()
    })
}

/// Whether a text could be a number whose digits are grouped: `1.200`, `1,200,000`, `1 234,5`.
pub(super) fn has_thousands(text: &str) -> bool {
    let mut groups = text.split(['.', ',', '\'', ' ', '\u{a0}', '\u{202f}']);
    groups.clone().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && groups
            .next()
            .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.next().is_some_and(|second| second.len() == 3)
}

/// Whether a text has a word that can be said, as `Maze` can and `rnbqkbnr` cannot.
pub(super) fn is_prose(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let has = |letters: &str| word.contains(|c| letters.contains(c));
        let is_latin_word = || has("aeiouyAEIOUY") && word.chars().unique().nth(2).is_some();
        !is_value(word) && (!word.is_ascii() || is_latin_word())
    })
}
