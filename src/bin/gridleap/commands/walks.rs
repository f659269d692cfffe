//! `walks`: how many walks have an exact length.

use std::fmt::Display;
use std::io::Write;
use std::num::NonZeroU64;

use gridleap::{CountWalks, ErrorKind};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};

use super::job::{Job, Playable, cells};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::residue::Residue;
use crate::{json, progress};

/// The bar advances so many times. On a small board, that takes longer than to count one length.
const PARTS: u64 = 1000;

impl<B: Playable> Job<'_, B> {
    pub fn walks(
        &mut self,
        length: u64,
        modulo: Option<NonZeroU64>,
        out: &mut Output,
    ) -> Result<()> {
        let walks = match modulo {
            Some(modulus) => {
                Residue::set_modulus(modulus);
                self.count_walks::<Residue>(length)
            }
            None => self.count_walks::<BigUint>(length),
        };
        let walks = walks.map_err(|error| advise(error, modulo.is_none()))?;
        match self.json {
            true => json::line(out, &json::Walks { length, walks }),
            false => Ok(writeln!(out, "{walks}")?),
        }
    }

    /// The number of walks that end on a goal, or anywhere if there is none, in decimal.
    fn count_walks<N>(&mut self, length: u64) -> gridleap::Result<String>
    where
        N: Zero + One + CheckedAdd + Display,
    {
        let (starts, part) = (self.starts(), length.div_ceil(PARTS));
        let walks = progress::track("counting", Some(length), |advance| {
            let mut shown = 0;
            self.search.walks_with_progress::<N>(starts, length, |done| {
                if done - shown >= part {
                    advance(done - std::mem::replace(&mut shown, done));
                }
            })
        })?;
        let count = match &self.setting.goals[..] {
            [] => walks.total()?,
            goals => {
                cells::<B::Cell>(goals).unique().fold(N::zero(), |sum, goal| sum + walks.get(goal))
            }
        };
        Ok(count.to_string())
    }
}

/// The usual advice for a spent budget names `--max-moves`, which `walks` does not take.
fn advise(error: gridleap::Error, is_exact: bool) -> Failure {
    if error.kind() != ErrorKind::BudgetSpent {
        return error.into();
    }
    let message = error.to_string();
    let what = message.split(';').next().unwrap_or_default();
    let modulo = if is_exact { " count with --modulo P," } else { "" };
    Failure::BudgetSpent(format!(
        "{what}; use a shorter --length,{modulo} or raise the limit with --budget N"
    ))
}
