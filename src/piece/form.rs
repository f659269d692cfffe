//! A piece's rules on one geometry.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::rule::{Gait, Rule, mirrored};
use super::{MoveSet, Ray};
use crate::board::{Geometry, Lattice};
use crate::point::Point3;

/// Rules of which none covers another with the same step.
#[derive(Clone, Debug)]
pub(super) struct Form {
    rules: Vec<Rule>,
    order: Order,
}

/// The order in which a piece prefers its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Rule by rule, as the user listed them.
    Listed,
    /// By ascending offset of the landing.
    Ascending,
}

impl Form {
    pub fn new(rules: impl IntoIterator<Item = Rule>, order: Order) -> Self {
        let mut rules: Vec<Rule> = rules.into_iter().unique().collect();
        let mut longest = FxHashMap::default();
        for rule in &rules {
            if let Gait::Ride(range) = rule.gait {
                longest
                    .entry(rule.step)
                    .and_modify(|most| *most = range.max(*most))
                    .or_insert(range);
            }
        }
        rules.retain(|rule| match rule.gait {
            Gait::Ride(range) => longest[&rule.step] == range,
            Gait::Lame(_) => !longest.contains_key(&rule.step),
            _ => true,
        });
        if order == Order::Ascending {
            rules.sort_unstable();
        }
        Self { rules, order }
    }

    /// Every image of some steps, each with the same gait.
    pub fn symmetric(geometry: Geometry, steps: &[Point3], gait: &Gait) -> Self {
        let rules = steps.iter().map(|&step| Rule { step, gait: gait.clone() });
        Self::new(rules, Order::Ascending).reflected(geometry)
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn union(&self, other: &Self) -> Self {
        let order = if self.order == other.order { self.order } else { Order::Listed };
        Self::new(self.rules.iter().chain(&other.rules).cloned(), order)
    }

    pub fn with_gait(&self, gait: &Gait) -> Self {
        let rules = self.rules.iter().map(|rule| Rule { step: rule.step, gait: gait.clone() });
        Self::new(rules, self.order)
    }

    /// The rules under every rotation and reflection of the geometry.
    pub fn reflected(&self, geometry: Geometry) -> Self {
        let signs = || [1, -1].into_iter();
        let symmetries = iproduct!((0..3).permutations(3), signs(), signs(), signs());
        let symmetries = symmetries.filter(|(axes, a, b, c)| match geometry {
            Geometry::Square => axes[0] == 0,
            Geometry::Hex => a == b && b == c,
            Geometry::Cubic => true,
        });
        let images = iproduct!(symmetries, &self.rules).map(|((axes, a, b, c), rule)| {
            rule.image(|Point3 { layer, row, col }| {
                // A hexagon's symmetries permute r, q and the third axis, s = -r - q.
                let is_hex = geometry == Geometry::Hex;
                let old = [if is_hex { -row - col } else { layer }, row, col];
                let layer = if is_hex { 0 } else { a * old[axes[0]] };
                Point3::new(layer, b * old[axes[1]], c * old[axes[2]])
            })
        });
        Self::new(images, Order::Ascending)
    }

    /// The landings from a cell, in order of preference.
    pub fn moves<B: Lattice>(&self, board: &B, from: B::Cell) -> Vec<(Point3, B::Cell)> {
        let mut landings = Vec::with_capacity(self.rules.len());
        for rule in &self.rules {
            rule.landings(board, from, |stop| {
                landings.push((stop.offset, stop.cell));
                Ray::Continue
            });
        }
        if self.order == Order::Ascending {
            landings.sort_by_key(|&(offset, _)| offset);
        }
        landings
    }

    /// `land` is `dyn` so that the gaits are compiled once for a board, not once for each engine.
    pub fn rays<B: Lattice>(&self, board: &B, from: B::Cell, land: &mut dyn FnMut(B::Cell) -> Ray) {
        for rule in &self.rules {
            rule.landings(board, from, |stop| match land(stop.cell) {
                // Past a mirrored seam the ray runs a way that the piece itself may not have.
                Ray::Covered if !board.shifts_add() => Ray::Continue,
                Ray::Covered if stop.turned && !self.rules.contains(&rule.image(mirrored)) => {
                    Ray::Continue
                }
                word => word,
            });
        }
    }
}

/// A form's moves, backwards.
pub(super) struct Reversed<'a>(pub &'a Form);

impl<B: Lattice> MoveSet<B> for Reversed<'_> {
    fn moves(&self, board: &B, to: B::Cell) -> impl Iterator<Item = B::Cell> {
        let mut origins = Vec::new();
        self.rays(board, to, |from| {
            origins.push(from);
            Ray::Continue
        });
        origins.into_iter()
    }

    #[inline]
    fn rays(&self, board: &B, to: B::Cell, mut land: impl FnMut(B::Cell) -> Ray) {
        self.0.rules.iter().for_each(|rule| rule.origins(board, to, &mut land));
    }
}
