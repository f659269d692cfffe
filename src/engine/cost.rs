//! What a move costs, as a search needs to know it.

use std::fmt::Debug;
use std::sync::LazyLock;

use super::amount::Arithmetic;
use crate::error::{Error, ErrorKind, Result};

/// What the cost of a move depends on. The less that is, the more a search can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The number of moves comes first.
    Moves,
    Landing,
    Length,
    /// A cost of the landing, for each unit of length.
    LandingAndLength,
    /// Anything else.
    Move,
}

impl Basis {
    pub(super) const fn is_by_landing(self) -> bool {
        matches!(self, Self::Landing | Self::LandingAndLength)
    }
}

/// The costs of the moves between cells of type `C`.
pub(crate) trait CostModel<C> {
    type Amount: Arithmetic;

    const BASIS: Basis;

    /// Whether [`cost`](Self::cost) reads its last argument.
    const USES_LENGTH: bool = false;

    /// Whether every cost is valid and quick to work out, and a search never keeps more than one
    /// label for a node.
    const IS_PLAIN: bool = matches!(Self::BASIS, Basis::Moves);

    /// `square` is the square of the move's length, or NaN if that is not known.
    fn cost(&self, from: C, to: C, square: f64) -> Self::Amount;

    /// Whether a cell is open. A field to goals also prices moves from blocked cells, and there a
    /// bad cost only means that there is no move.
    fn is_open(&self, _cell: C) -> bool {
        true
    }

    /// The user's heuristic, if there is one.
    #[inline(always)]
    fn estimate(&self, _at: C, _goal: C) -> Option<Self::Amount> {
        None
    }
}

/// Every move costs 1.
pub(crate) struct Moves;

impl<C> CostModel<C> for Moves {
    type Amount = u64;

    const BASIS: Basis = Basis::Moves;

    #[inline(always)]
    fn cost(&self, _: C, _: C, _: f64) -> u64 {
        1
    }
}

/// The length of a move, from its square.
///
/// If it `is_rounded`, the length is a multiple of 2^-40, and a move of several equal steps is
/// exactly as long as those steps together. A piece with moves of many lengths needs that for its
/// equally long routes to tie.
#[inline(always)]
pub(crate) fn length(square: f64, is_rounded: bool) -> f64 {
    static SHORT: LazyLock<[f64; 256]> =
        LazyLock::new(|| std::array::from_fn(|square| rounded_root(square as f64)));
    match is_rounded {
        false => square.sqrt(),
        true if square < 256.0 => SHORT[square as u8 as usize],
        true => rounded_root(square),
    }
}

fn rounded_root(square: f64) -> f64 {
    const GRAIN: f64 = (1u64 << 40) as f64;
    let rounded = |square: f64| (square.sqrt() * GRAIN).round() / GRAIN;
    let ride = |step: f64| {
        let steps = (square / step).sqrt() as u64 as f64;
        (steps * steps * step == square).then(|| steps * rounded(step))
    };
    let steps = [1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 13.0];
    steps.into_iter().find_map(ride).unwrap_or_else(|| rounded(square))
}

fn describe(basis: Basis, [from, to]: [impl Debug; 2], cost: impl Debug) -> String {
    match basis {
        Basis::Landing => format!("the cell {to:?} costs {cost:?}"),
        _ => format!("the move from {from:?} to {to:?} costs {cost:?}"),
    }
}

/// The error for a cost that is negative or NaN. `square` is that of its length, if it has one.
#[cold]
pub(super) fn invalid(
    basis: Basis,
    ends: [impl Debug; 2],
    square: Option<f64>,
    cost: impl Debug,
) -> Error {
    if square.is_some_and(f64::is_nan) {
        let message = format!(
            "the move from {:?} to {:?} has no known length; use a `Piece`, implement \
             `Board::as_flat` with `Flat::with_geometry`, or give lengths through `with_move_costs`",
            ends[0], ends[1]
        );
        return Error::new(ErrorKind::Unsupported, message);
    }
    let fits = if square.is_some() { ", and fit a float when multiplied by a length" } else { "" };
    let message = format!("{}; a cost must be zero or more{fits}", describe(basis, ends, cost));
    Error::new(ErrorKind::InvalidCost, message)
}

/// Checks that routes can be counted under the cost of a move, which leads to a total.
#[inline(never)]
pub(super) fn check_countable<K: Arithmetic>(
    basis: Basis,
    ends: [impl Debug; 2],
    cost: K,
    total: K,
) -> Result<()> {
    let reason = match cost > K::nothing() {
        true if cost.is_whole() && total.is_whole() => return Ok(()),
        true => "sums of fractions and of huge floats are rounded, so equal routes cannot be told",
        false => "free moves can make endless routes",
    };
    let message = format!(
        "{}, but to count or list routes, costs must be whole and above zero: {reason}",
        describe(basis, ends, cost)
    );
    Err(Error::new(ErrorKind::InvalidCost, message))
}

#[cold]
pub(super) fn overflow() -> Error {
    Error::new(ErrorKind::Overflow, "a route's cost overflows its type; use a wider one")
}
