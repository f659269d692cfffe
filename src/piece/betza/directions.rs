//! The direction letters, which choose among an atom's leaps.

use super::Shape;
use crate::point::Point3;

/// The words that printing tries for a shape, the widest first. Each is one token.
pub(super) fn words(shape: Shape) -> impl Iterator<Item = &'static str> {
    let words = match shape {
        Shape::Orthogonal => "v s f b l r",
        Shape::Diagonal => "f b l r fl fr bl br",
        Shape::Oblique => "v s fh bh lh rh hl hr f b l r fs bs lv rv fl fr bl br lf rf lb rb",
    };
    words.split(' ')
}

/// Splits direction letters into tokens, or gives the index of a wrong letter and the fix.
pub(super) fn tokens(letters: &str, shape: Shape) -> Result<Vec<&str>, (usize, &'static str)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    let is_word = |pair: &str| words(shape).any(|word| word == pair);
    while at < letters.len() {
        let (first, pair) = (&letters[at..=at], letters.get(at..at + 2).unwrap_or(""));
        let (token, len) = match pair {
            "rf" | "lf" | "rb" | "lb" if shape == Shape::Diagonal => (pair, 2),
            _ if is_word(pair) => (pair, 2),
            _ if pair.ends_with(first) => (first, 2),
            _ => (first, 1),
        };
        let is_axis = first == "s" || first == "v";
        let fault = match shape {
            Shape::Oblique if token == "h" => Some("`h` needs a partner; write `fh`, `rh` or `hr`"),
            Shape::Oblique if is_axis && len == 1 && !pair.is_empty() => Some(
                "programs disagree on `s` or `v` before another direction; \
                 write `fsN` for the wide pair, or separate terms such as `sNfN`",
            ),
            // The published notation pairs `fb` and `lr`, but the engines never do.
            Shape::Oblique
                if matches!(pair, "fb" | "lr")
                    && letters.get(at + 1..at + 3).is_some_and(is_word) =>
            {
                Some(
                    "these three direction letters pair in two ways; double the one that stands \
                     alone, as in `ffbsN`, or write separate terms",
                )
            }
            Shape::Orthogonal | Shape::Diagonal if token == "h" => {
                Some("`h` is not defined for a straight atom; use f, b, l or r")
            }
            Shape::Diagonal if is_axis => {
                Some("`s` and `v` are not defined for a diagonal atom; use f, b, l or r")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err((at, fault));
        }
        tokens.push(token);
        at += len;
    }
    Ok(tokens)
}

/// Whether a token chooses a step.
pub(super) fn chooses(token: &str, step: Point3) -> bool {
    let (right, forward) = (step.col, -step.row);
    let goes = |letter| match letter {
        b'f' => forward > 0,
        b'b' => forward < 0,
        b'r' => right > 0,
        b'l' => right < 0,
        _ => true,
    };
    let is_long_leg = |letter| match letter {
        b'f' | b'b' | b'v' => forward.abs() >= right.abs(),
        b'l' | b'r' | b's' => right.abs() >= forward.abs(),
        _ => true,
    };
    match *token.as_bytes() {
        [b'h', hand] => (right * forward > 0) == (is_long_leg(b'v') == (hand == b'r')),
        [.., last] => token.bytes().all(goes) && is_long_leg(last),
        [] => true,
    }
}
