//! What a piece of text stands for in any legend: a symbol, a number or a word.

use itertools::Itertools;

use super::text::is_modifier;

/// Whether a text could be a cell in any legend.
pub(super) fn is_value(word: &str) -> bool {
    symbol_of(word).is_some() || number(word).is_some() || is_infinity(word)
}

/// Whether a text is such a value, or a name such as `wall`.
pub(super) fn may_be_cell(word: &str) -> bool {
    is_value(word) || word.chars().all(char::is_alphabetic) && is_prose(word)
}

pub(super) fn is_infinity(word: &str) -> bool {
    ["inf", "infinity"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// The one character that a cell's text stands for: `true` and `1.0` are `1`.
pub(super) fn symbol_of(word: &str) -> Option<char> {
    if let Ok(c) = word.trim_end_matches(is_modifier).chars().exactly_one() {
        Some(c)
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        None
    } else if word.eq_ignore_ascii_case("false") {
        Some('0')
    } else if word.eq_ignore_ascii_case("true") {
        Some('1')
    } else {
        let value = number(word).filter(|value| value.fract() == 0.0 && *value >= 0.0)?;
        char::from_digit(value as u32, 10)
    }
}

/// The value of a number, which may have a decimal comma or the suffix of a type.
pub(super) fn number(word: &str) -> Option<f64> {
    // `010` is three packed cells far more often than it is ten.
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word).as_bytes();
    if !matches!(digits, [b'0'..=b'9', ..]) || matches!(digits, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    const SUFFIXES: [&str; 14] = [
        "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "f32", "f64", "f", "u", "L",
    ];
    word.parse().ok().or_else(|| {
        let bare = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix));
        bare.unwrap_or(word).trim_end_matches('_').replacen(',', ".", 1).parse().ok()
    })
}

/// Whether a word can be said, as `Maze` can and `rnbqkbnr` cannot.
pub(super) fn is_spoken(word: &str) -> bool {
    let has_vowel = word.contains(|c| "aeiouyAEIOUY".contains(c));
    !word.is_ascii() || has_vowel && word.chars().unique().nth(2).is_some()
}

/// Whether a text has a word that can be said.
pub(super) fn is_prose(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.chars().nth(2).is_some() && symbol_of(word).is_none()).any(is_spoken)
}
