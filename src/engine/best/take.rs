//! The main loop: it takes one batch after another from the queue, and makes its nodes final.

use super::queue::Entry;
use super::{Best, Care, LABELLED, Outcome, Run, Terms, Want};
use crate::engine::Side;
use crate::engine::amount::Arithmetic;
use crate::engine::graph::marks::{FINAL, seen};
use crate::error::{Error, ErrorKind, Result, reserve};

/// The default budget where nodes are left again, which keeps their trail under a gigabyte.
const MAX_WAYS: u64 = 1 << 26;

impl<K: Arithmetic> Run<'_, '_, '_, '_, K> {
    pub(super) fn run(mut self) -> Result<Outcome<K>> {
        let (query, want, care) = (self.graph.query, self.terms.want, self.terms.care);
        let is_behind = self.claims && self.terms.side == Side::Behind;
        // Only a claim cuts a rider's rays short, and with moves to count it needs equal ones.
        if self.claims
            && self.terms.counts_moves
            && care == Care::Batches
            && !self.graph.is_meshed()
        {
            return Ok(Outcome::Needs(Care::Steps));
        }
        self.plant()?;
        let (mut batch, mut later, mut goal) =
            (std::mem::take(&mut self.best.batch), Vec::<Entry>::new(), None);
        let mut has_begun = false;
        loop {
            if later.is_empty() && self.free.is_empty() {
                self.rank = self
                    .queue
                    .pop(&mut batch)?
                    .filter(|&rank| goal.is_none() || rank <= self.greatest);
                if care != Care::Batches && self.rank.is_some() {
                    std::mem::swap(&mut batch, &mut later);
                    batch.clear();
                    later.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.moves));
                }
            } else if care == Care::Batches && self.terms.counts_moves {
                return Ok(Outcome::Needs(Care::Steps));
            } else {
                std::mem::swap(&mut batch, &mut self.free);
                self.free.clear();
            }
            let Some(rank) = self.rank else { break };
            let moves = batch.first().or(later.last()).map(|entry| entry.moves);
            while let Some(entry) = later.pop_if(|entry| Some(entry.moves) == moves) {
                batch.push(entry);
            }
            if std::mem::replace(&mut has_begun, true) && is_behind {
                self.reach_behind(&mut batch)?;
            }
            self.take(&batch, rank)?;
            self.best.name_taken();
            let (visits, budget) = match care {
                Care::Ways => (self.best.trail.len(), query.limits.budget.unwrap_or(MAX_WAYS)),
                _ => (self.best.count, query.limits.visits()),
            };
            if visits as u64 > budget {
                return Err(Error::budget_spent(budget));
            }
            if want != Want::Field && self.graph.find_goal(&self.best.origins).is_some() {
                let goals = self.best.taken.extract_if(.., |entry| self.graph.is_goal(entry.node));
                let nearest = goals.min_by_key(|entry| entry.moves);
                goal = goal.or(nearest.map(|entry| entry.node));
                self.best.name_taken();
                if let Some(Entry { node, link, .. }) = nearest.filter(|_| want != Want::Routes) {
                    if self.has_trail {
                        self.best.labels.links[node as usize] = link + 1;
                    } else if self.terms.bound.is_some() {
                        self.greatest = K::from_key(self.best.labels.get(node));
                    }
                    break;
                }
            }
            // Only a free move could lead on to another goal as cheap, and such a move is an error.
            let tariff = &self.terms.tariff;
            if goal.is_some() && (tariff.is_length || (tariff.is_by_cell && query.goals == 1)) {
                break;
            }
            let is_spent = |entry: &Entry| u64::from(entry.moves) >= query.limits.max_moves;
            if query.limits.max_moves == u64::MAX || !self.best.taken.iter().any(is_spent) {
                if is_behind { self.wait_behind(rank) } else { self.leave(rank) }?;
            } else if care != Care::Ways {
                return Ok(Outcome::Needs(Care::Ways));
            }
        }
        self.best.batch = batch;
        // An overflow beside a cheaper way is harmless. Any other may hide a cell, or the route.
        let is_harmless = |way: &Entry| {
            self.graph.marks.has(way.node, FINAL)
                && (care != Care::Ways || self.best.fewest.get(way.node) <= way.moves.into())
        };
        if goal.is_none() && !self.overflows.iter().all(is_harmless) {
            let message =
                "the cost of a route overflows its type; use a wider type or smaller costs";
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        Ok(Outcome::Done { goal, total: self.greatest, totals: self.totals })
    }

    fn plant(&mut self) -> Result<()> {
        let (query, side) = (self.graph.query, self.terms.side);
        if self.terms.want != Want::Field {
            self.graph.mark_goals(side)?;
        }
        for index in 0..query.roots(side) {
            let node = self.graph.root(side, index)?;
            self.best.labels.fit(self.graph.len())?;
            let entry =
                Entry { node, link: if self.has_trail { u32::MAX } else { node }, moves: 0 };
            if self.claims {
                self.graph.marks.set(node, seen(side));
                self.push(K::nothing(), None, entry)?;
            } else {
                self.graph.marks.unset(node, LABELLED);
                self.offer(entry, K::nothing())?;
            }
        }
        Ok(())
    }

    /// Makes the new nodes of a batch final, and lists in `taken` those that are to be left, each
    /// with the link to itself.
    #[inline]
    fn take(&mut self, batch: &[Entry], rank: K) -> Result<()> {
        let Best { labels, trail, fewest, taken, repeats, order, count, ties, .. } =
            &mut *self.best;
        let (marks, Terms { side, want, care, counts_moves, .. }) =
            (&mut *self.graph.marks, &self.terms);
        taken.clear();
        repeats.clear();
        reserve(taken, batch.len())?;
        for entry in batch {
            if marks.set(entry.node, FINAL) {
                taken.push(*entry);
            } else if *counts_moves && *care == Care::Batches {
                marks.set(entry.node, seen(side.other()));
                repeats.push(*entry);
            }
        }
        // Of the ways to one node, that with the fewest moves is kept. For now a link is an index.
        if !repeats.is_empty() {
            for (index, entry) in
                (0..).zip(&*taken).filter(|(_, it)| marks.has(it.node, seen(side.other())))
            {
                labels.links[entry.node as usize] = index;
            }
            for entry in &*repeats {
                let first = taken.get_mut(labels.links[entry.node as usize] as usize);
                if let Some(first) =
                    first.filter(|it| it.node == entry.node && entry.moves < it.moves)
                {
                    *first = *entry;
                }
            }
        }
        let firsts = taken.len();
        if *care == Care::Ways {
            fewest.fit(marks.bytes.len())?;
            taken.iter().try_for_each(|it| fewest.set(it.node, it.moves.into()))?;
            for entry in batch {
                if u64::from(entry.moves) < fewest.get(entry.node) {
                    fewest.set(entry.node, entry.moves.into())?;
                    taken.push(*entry);
                }
            }
        }
        if self.has_trail {
            let first = trail.len() as u32;
            u32::try_from(trail.len() + taken.len() + 1)
                .map_err(|_| Error::out_of_memory())
                .and(reserve(trail, taken.len()))?;
            trail.extend(
                (first..)
                    .zip(taken.iter_mut())
                    .map(|(here, it)| (it.node, std::mem::replace(&mut it.link, here).min(here))),
            );
        }
        if *want == Want::Field || ties.is_some() || (*want == Want::Route && !self.has_trail) {
            taken[..firsts].iter().for_each(|it| labels.links[it.node as usize] = it.link + 1);
            taken.iter_mut().filter(|_| !self.has_trail).for_each(|it| it.link = it.node);
        }
        if matches!(want, Want::Field | Want::Routes) {
            let label = self.totals.label(rank)?;
            taken[..firsts].iter().try_for_each(|it| labels.set(it.node, label))?;
        }
        if *count + firsts <= self.most_listed {
            reserve(order, firsts)?;
            order.extend(taken[..firsts].iter().map(|entry| entry.node));
        } else if *want == Want::Field {
            *order = Vec::new();
        }
        *count += firsts;
        if firsts > 0 {
            self.greatest = rank;
        }
        Ok(())
    }
}
