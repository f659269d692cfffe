//! One batch: its nodes are made final, and their moves listed. Nothing here knows the type of cost.

use std::ops::Range;

use super::queue::Entry;
use super::{Best, Care, Manner, PAST, Want};
use crate::engine::Side;
use crate::engine::graph::marks::{Arrival, FINAL, seen};
use crate::engine::graph::{Graph, Sieve};
use crate::error::{Error, ErrorKind, Result, reserve};

/// The default budget where nodes are left again, which keeps their trail under a gigabyte.
const MAX_WAYS: u64 = 1 << 26;

/// What follows a batch.
pub(super) enum Next {
    /// The moves from the nodes `taken`.
    Leave,
    Stop,
    Needs(Care),
}

impl Best {
    /// Whether the rank under way has no entry left.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.later.is_empty() && self.free.is_empty()
    }

    /// Takes the `batch` of a new rank, or else what comes next in the rank under way. The label is
    /// that of the rank.
    pub(super) fn take(&mut self, graph: &mut Graph<'_>, label: u64) -> Result<Next> {
        let (Manner { want, care, counts_moves, has_trail, .. }, limits) =
            (self.manner, graph.query.limits);
        if !self.is_idle() {
            if care == Care::Batches && counts_moves {
                return Ok(Next::Needs(Care::Steps));
            }
            std::mem::swap(&mut self.batch, &mut self.free);
            self.free.clear();
        } else if care != Care::Batches {
            std::mem::swap(&mut self.batch, &mut self.later);
            self.later.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.moves));
        }
        let moves = self.batch.first().or(self.later.last()).map(|entry| entry.moves);
        while let Some(entry) = self.later.pop_if(|entry| Some(entry.moves) == moves) {
            self.batch.push(entry);
        }
        if self.manner.waits_behind() && self.count > 0 {
            self.reach_behind(graph)?;
        } else if want == Want::Routes {
            self.taken.iter().for_each(|entry| _ = graph.marks.set(entry.node, PAST));
        }
        self.settle(graph, label)?;
        self.name_taken();
        let (visits, budget) = match care {
            Care::Ways => (self.trail.len(), limits.budget.unwrap_or(MAX_WAYS)),
            _ => (self.count, limits.visits()),
        };
        if visits as u64 > budget {
            return Err(Error::budget_spent(budget));
        }
        if want != Want::Field && graph.find_goal(&self.origins).is_some() {
            let goals = self.taken.extract_if(.., |entry| graph.is_goal(entry.node));
            if let Some(Entry { node, link, .. }) = goals.min_by_key(|entry| entry.moves) {
                self.goal = Some(node);
                if has_trail {
                    self.labels.set_link(node, link + 1);
                }
            }
            if want != Want::Routes {
                return Ok(Next::Stop);
            }
            self.name_taken();
        }
        let is_spent = |entry: &Entry| u64::from(entry.moves) >= limits.max_moves;
        if limits.max_moves != u64::MAX && self.taken.iter().any(is_spent) {
            if care != Care::Ways {
                return Ok(Next::Needs(Care::Ways));
            }
            self.taken.clear();
            self.origins.clear();
        }
        Ok(Next::Leave)
    }

    /// Makes the new nodes of the batch final, and lists in `taken` those that are to be left, each
    /// with the link to itself.
    #[inline]
    fn settle(&mut self, graph: &mut Graph<'_>, label: u64) -> Result<()> {
        let Self { batch, labels, trail, fewest, taken, repeats, order, count, ties, .. } = self;
        let Manner { side, want, care, counts_moves, has_trail, most_listed, .. } = self.manner;
        let (marks, batch) = (&mut *graph.marks, &batch[..]);
        taken.clear();
        repeats.clear();
        reserve(taken, batch.len())?;
        for entry in batch {
            if marks.set(entry.node, FINAL) {
                taken.push(*entry);
            } else if counts_moves && care == Care::Batches {
                marks.set(entry.node, seen(side.other()));
                repeats.push(*entry);
            }
        }
        // Of the ways to one node, that with the fewest moves is kept. For now a link is an index.
        if !repeats.is_empty() {
            for (index, entry) in
                (0..).zip(&*taken).filter(|(_, it)| marks.has(it.node, seen(side.other())))
            {
                labels.set_link(entry.node, index);
            }
            for entry in &*repeats {
                let first = taken.get_mut(labels.link(entry.node) as usize);
                if let Some(first) =
                    first.filter(|it| it.node == entry.node && entry.moves < it.moves)
                {
                    *first = *entry;
                }
            }
        }
        let firsts = taken.len();
        if care == Care::Ways {
            fewest.fit(marks.bytes.len())?;
            taken.iter().try_for_each(|it| fewest.set(it.node, it.moves.into()))?;
            for entry in batch {
                if u64::from(entry.moves) < fewest.get(entry.node) {
                    fewest.set(entry.node, entry.moves.into())?;
                    taken.push(*entry);
                }
            }
        }
        if has_trail {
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
        if want == Want::Field || ties.is_some() || (want == Want::Route && !has_trail) {
            taken[..firsts].iter().for_each(|it| labels.set_link(it.node, it.link + 1));
            taken.iter_mut().filter(|_| !has_trail).for_each(|it| it.link = it.node);
        }
        if matches!(want, Want::Field | Want::Routes) {
            taken[..firsts].iter().try_for_each(|it| labels.set(it.node, label))?;
        }
        if *count + firsts <= most_listed {
            reserve(order, firsts)?;
            order.extend(taken[..firsts].iter().map(|entry| entry.node));
        } else if want == Want::Field {
            *order = Vec::new();
        }
        *count += firsts;
        Ok(())
    }

    /// Lists the nodes taken as origins.
    #[inline]
    fn name_taken(&mut self) {
        self.origins.clear();
        self.origins
            .extend((0..).zip(&self.taken).map(|(from, it)| Arrival { node: it.node, from }));
    }

    /// Lists the landings from some of the origins that are worth a look.
    pub(super) fn list(&mut self, graph: &mut Graph<'_>, share: Range<usize>) -> Result<()> {
        let Manner { side, want, care, counts_moves, claims, wants_squares, .. } = self.manner;
        let skip = match (care, want) {
            (Care::Ways, _) => 0,
            (_, Want::Routes) => PAST,
            _ if claims => seen(side),
            _ => FINAL,
        };
        let (origins, landings) = (&self.origins[share], &mut self.landings);
        // Of two origins with one landing, the one with fewer moves must get its chance.
        if claims && (!counts_moves || care == Care::Steps) {
            graph.claim(side, origins, landings, 0)?;
        } else {
            graph.list(
                side,
                origins,
                Sieve { skip, wants_squares, ..Sieve::default() },
                landings,
            )?;
            if claims {
                landings.items().iter().for_each(|it| _ = graph.marks.set(it.node, skip));
            }
        }
        self.labels.fit(graph.len())
    }

    /// Replaces the batch with the nodes that it reaches, which are final at once.
    fn reach_behind(&mut self, graph: &mut Graph<'_>) -> Result<()> {
        std::mem::swap(&mut self.batch, &mut self.taken);
        self.name_taken();
        self.list(graph, 0..self.origins.len())?;
        self.batch.clear();
        let way =
            |&to: &Arrival| self.taken[to.from as usize].onto(to.node, self.manner.counts_moves);
        self.batch.extend(self.landings.items().iter().map(way));
        Ok(())
    }

    /// Notes that the total of every way through a node, from behind, does not fit.
    pub(super) fn overflow_behind(&mut self, graph: &mut Graph<'_>, entry: Entry) -> Result<()> {
        graph.list_one(Side::Behind, entry.node, Sieve::default(), &mut self.landings)?;
        self.overflows
            .extend(self.landings.items().iter().map(|it| Entry { node: it.node, ..entry }));
        Ok(())
    }

    /// An overflow beside a cheaper way is harmless. Any other may hide a cell, or the route.
    pub(super) fn check_overflows(&self, graph: &Graph<'_>) -> Result<()> {
        let is_harmless = |way: &Entry| {
            graph.marks.has(way.node, FINAL)
                && (self.manner.care != Care::Ways || self.fewest.get(way.node) <= way.moves.into())
        };
        if self.goal.is_some() || self.overflows.iter().all(is_harmless) {
            return Ok(());
        }
        let message = "the cost of a route overflows its type; use a wider type or smaller costs";
        Err(Error::new(ErrorKind::Overflow, message))
    }
}
