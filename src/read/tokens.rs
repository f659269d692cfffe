//! The tokens of nested lists, in what JSON, Python, numpy, C++, Java and Rust have in common.

use super::symbol::is_value;
use super::text::{QUOTES, line_len};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    /// The parenthesis of `array([`: it wraps a list, and is not one.
    Call,
    Close,
    Comma,
    /// A quoted string. The token's text is what lies between the quotes.
    String,
    /// Anything else, up to the next space or punctuation.
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Token<'_> {
    /// Whether it is a cell or a row of them, and no punctuation.
    pub fn is_item(&self) -> bool {
        matches!(self.kind, Kind::String | Kind::Word)
    }
}

/// Skips spaces, comments, and names such as `vec!` or `new int[]` before a bracket.
#[derive(Clone, Debug)]
pub(super) struct Tokens<'a> {
    pub rest: &'a str,
    /// The kind of the last token that was no comma.
    last: Kind,
}

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, last: Kind::Word }
    }

    fn take(&mut self, kind: Kind, len: usize) -> Token<'a> {
        let (text, rest) = self.rest.split_at(len);
        self.rest = rest;
        if kind != Kind::Comma {
            self.last = kind;
        }
        Token { kind, text }
    }

    /// The length of the comment that comes next.
    fn comment(&self) -> Option<usize> {
        let rest = self.rest;
        match rest.as_bytes() {
            [b'/', b'/', ..] => Some(line_len(rest)),
            [b'/', b'*', ..] => Some(rest[2..].find("*/").map_or(rest.len(), |len| len + 4)),
            // `#` is a cell wherever one may stand: not after a row, nor on a line before one.
            [b'#', ..] if matches!(self.last, Kind::Close | Kind::String) => Some(line_len(rest)),
            [b'#', ..] if self.last == Kind::Open => {
                let len = rest.find(|c| c == '\n' || c == '\r' || is_bracket(c))?;
                let next = rest[len..].strip_prefix(['\n', '\r'])?.trim_start();
                let has_words = rest[..len].contains(|c: char| c.is_lowercase() && c != 'x');
                (has_words || next.starts_with(['[', '(', '"', '\''])).then_some(len)
            }
            _ => None,
        }
    }

    /// The string that comes next, if it ends on its line.
    fn string(&mut self) -> Option<Token<'a>> {
        let rest = self.rest.strip_prefix('b').unwrap_or(self.rest);
        let (inner, close) =
            QUOTES.iter().find_map(|&(open, close)| Some((rest.strip_prefix(open)?, close)))?;
        let (text, tail) = inner.split_at(inner.find([close, '\n', '\r', '“', '‘'])?);
        (self.rest, self.last) = (tail.strip_prefix(close)?, Kind::String);
        Some(Token { kind: Kind::String, text })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut is_named = false;
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.chars().next()? {
                '(' if is_named && self.rest[1..].trim_start().starts_with(['[', '{']) => {
                    return Some(self.take(Kind::Call, 1));
                }
                '[' | '{' | '(' => return Some(self.take(Kind::Open, 1)),
                ']' | '}' | ')' => return Some(self.take(Kind::Close, 1)),
                ',' => return Some(self.take(Kind::Comma, 1)),
                ';' => return Some(self.take(Kind::Word, 1)),
                // The commonest cell by far, taken without the tests below.
                '0'..='9' if self.rest[1..].starts_with(',') => {
                    return Some(self.take(Kind::Word, 1));
                }
                _ => {}
            }
            if let Some(len) = self.comment() {
                self.rest = &self.rest[len..];
                continue;
            }
            if let Some(string) = self.string() {
                return Some(string);
            }
            let ends_word = |c: char| c.is_whitespace() || is_bracket(c) || c == ',' || c == ';';
            let len = self.rest.find(ends_word).unwrap_or(self.rest.len());
            let (word, after) = self.rest.split_at(len);
            if !is_name(word, after) {
                return Some(self.take(Kind::Word, len));
            }
            let after_type = after.trim_start_matches("[]");
            self.rest = if after_type.trim_start().starts_with('{') { after_type } else { after };
            is_named = true;
        }
    }
}

fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
}

/// Whether a word belongs to the bracket after it.
fn is_name(word: &str, after: &str) -> bool {
    let is_identifier = || word.starts_with(char::is_alphabetic) && !is_value(word);
    word == "new" || after.starts_with(OPENERS) && (word == "&" || is_identifier())
}
