//! The main loop, and all that knows the type of cost: moves are priced, added up and queued.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::queue::{Entry, Queue};
use super::take::Next;
use super::{Best, Care, LABELLED, Manner, Outcome, Terms, Want};
use crate::engine::amount::{Arithmetic, Totals};
use crate::engine::graph::Graph;
use crate::engine::graph::marks::{Arrival, Arrivals, FINAL, Node, seen};
use crate::engine::{Moves, Side, ones};
use crate::error::{Result, reserve};

/// One search under way.
pub(super) struct Run<'a, 'b, 'c, 'd, K> {
    pub best: &'a mut Best,
    pub graph: &'a mut Graph<'b>,
    pub terms: Terms<'c, 'd, K>,
    pub queue: Queue<'a, K>,
    pub totals: Totals<K>,
    /// The rank under way.
    pub rank: Option<K>,
}

impl<K: Arithmetic> Run<'_, '_, '_, '_, K> {
    pub fn run(mut self) -> Result<Outcome<K>> {
        let manner @ Manner { side, want, claims, has_trail, .. } = self.best.manner;
        for index in 0..self.graph.query.roots(side) {
            let node = self.graph.root(side, index)?;
            self.best.labels.fit(self.graph.len())?;
            self.graph.marks.unset(node, LABELLED);
            self.graph.marks.set(node, if claims { seen(side) } else { 0 });
            let entry = Entry { node, link: if has_trail { u32::MAX } else { node }, moves: 0 };
            self.offer_slowly(entry, K::nothing())?;
        }
        // The total of the last node made final, and the costs of the moves from a batch.
        let (mut greatest, mut costs) = (K::nothing(), Vec::new());
        loop {
            if self.best.is_idle() {
                let rank = self.queue.pop(&mut self.best.batch)?;
                self.rank = rank.filter(|&rank| self.best.goal.is_none() || rank <= greatest);
            }
            let (Some(rank), count) = (self.rank, self.best.count) else { break };
            let is_labelled = matches!(want, Want::Field | Want::Routes);
            let label = if is_labelled { self.totals.label(rank)? } else { 0 };
            let next = self.best.take(self.graph, label)?;
            if self.best.count > count {
                greatest = rank;
            }
            // Only a free move could lead on to another goal as cheap, and such a move is an error.
            let (tariff, taken) = (&self.terms.tariff, self.best.taken.len());
            let is_last = tariff.is_length || (tariff.is_by_cell && self.graph.query.goals == 1);
            match next {
                Next::Needs(care) => return Ok(Outcome::Needs(care)),
                Next::Stop => break,
                Next::Leave if self.best.goal.is_some() && is_last => break,
                Next::Leave if manner.waits_behind() => self.wait_behind(rank, &mut costs)?,
                Next::Leave => {
                    // Without claims no ray is cut short, so landings are listed in shares.
                    let (mut first, most) = (0, if claims { taken } else { 256 });
                    while first < taken {
                        self.leave(first..taken.min(first + most), rank, &mut costs)?;
                        first += most;
                    }
                }
            }
        }
        self.best.check_overflows(self.graph)?;
        let total = self.best.goal.map_or(greatest, |goal| self.total(goal, greatest));
        Ok(Outcome::Done { goal: self.best.goal, total, totals: self.totals })
    }

    /// The total of a final node with a rank, which also holds any bound.
    #[inline(always)]
    fn total(&self, node: Node, rank: K) -> K {
        if self.is_bounded() { K::from_key(self.best.labels.get(node)) } else { rank }
    }

    #[inline(always)]
    fn is_bounded(&self) -> bool {
        K::IS_KEYED && self.terms.bound.is_some()
    }

    /// Takes the moves from some of the nodes taken.
    #[inline]
    fn leave(&mut self, share: Range<usize>, rank: K, costs: &mut Vec<K>) -> Result<()> {
        let Manner { side, want, claims, counts_moves, wants_squares, .. } = self.best.manner;
        self.best.list(self.graph, share.clone())?;
        let mut landings = std::mem::take(&mut self.best.landings);
        let (listed, lengths) = measure(&mut landings, wants_squares, self.terms.snaps_lengths);
        // All are priced before any is queued, so that no load waits for the queue's stores.
        let (frame, origins) = (self.graph.frame(), &self.best.origins[share.clone()]);
        let moves = Moves { frame, side, origins, landings: listed, lengths };
        self.terms.tariff.price(self.graph, moves, costs)?;
        if want == Want::Routes {
            self.terms.tariff.check_countable(self.graph, moves, costs, rank)?;
        }
        let origin = |run: &Self, to: Arrival| run.best.taken[share.start + to.from as usize];
        let sum = |run: &Self, to: Arrival, cost: K| match run.is_bounded() {
            true => run.total(origin(run, to).node, rank).plus(cost),
            false => rank.plus(cost),
        };
        let compares = !claims && self.best.manner.care != Care::Ways;
        for (listed, costs) in listed.chunks(64).zip(costs.chunks(64)) {
            // Outcomes are gathered as bits, as a branch on each would often be mispredicted.
            let (marks, labels) = (&self.graph.marks.bytes[..], &self.best.labels);
            let hopeful = listed.iter().zip(costs).rev().fold(0, |bits, (&to, &cost)| {
                let is_beaten = |total: K| {
                    let is_labelled = marks[to.node as usize] & LABELLED != 0;
                    let label = select_unpredictable(is_labelled, labels.get(to.node), 0);
                    is_labelled & (self.totals.total(label) < total)
                };
                let is_beaten = compares && sum(self, to, cost).is_some_and(is_beaten);
                bits << 1 | u64::from(!(is_beaten | cost.is_wall()))
            });
            for (to, cost) in ones(hopeful).map(|index| (listed[index], costs[index])) {
                let way = origin(self, to).onto(to.node, counts_moves);
                if let Some(total) = self.within_limit(sum(self, to, cost), way) {
                    self.offer(way, total)?;
                }
            }
        }
        self.best.landings = landings;
        Ok(())
    }

    /// Queues the nodes taken, each under its total plus its own cost.
    fn wait_behind(&mut self, total: K, costs: &mut Vec<K>) -> Result<()> {
        let (frame, origins) = (self.graph.frame(), &self.best.origins[..]);
        let stays = Moves { frame, side: Side::Ahead, origins, landings: origins, lengths: &[] };
        self.terms.tariff.price(self.graph, stays, costs)?;
        for (index, &cost) in costs.iter().enumerate().filter(|(_, cost)| !cost.is_wall()) {
            let entry = self.best.taken[index];
            match total.plus(cost) {
                Some(rank) if self.terms.tariff.allows(rank) => self.offer_slowly(entry, rank)?,
                None if self.terms.tariff.max_cost.is_none() => {
                    self.best.overflow_behind(self.graph, entry)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn within_limit(&mut self, sum: Option<K>, entry: Entry) -> Option<K> {
        if sum.is_none() && self.terms.tariff.max_cost.is_none() {
            self.best.overflows.push(entry);
        }
        sum.filter(|&sum| self.terms.tariff.allows(sum))
    }

    /// One copy of [`offer`](Self::offer) for the loops that matter less.
    #[inline(never)]
    fn offer_slowly(&mut self, entry: Entry, total: K) -> Result<()> {
        self.offer(entry, total)
    }

    /// Queues a way to a node, unless a better one is known.
    #[inline(always)]
    fn offer(&mut self, entry @ Entry { node, .. }: Entry, total: K) -> Result<()> {
        let (Best { labels, fewest, manner, .. }, marks) =
            (&mut *self.best, &mut *self.graph.marks);
        if manner.care == Care::Ways {
            if marks.has(node, FINAL) && u64::from(entry.moves) >= fewest.get(node) {
                return Ok(());
            }
        } else if !manner.claims {
            if !marks.set(node, LABELLED) {
                // Until a node is final, its link holds the moves of its best way.
                let moves = if manner.counts_moves { labels.link(node) } else { 0 };
                let known = self.totals.total(labels.get(node));
                if total > known {
                    return Ok(());
                } else if total == known && entry.moves >= moves {
                    self.best.note_tie(entry);
                    return Ok(());
                }
            }
            labels.set(node, self.totals.label(total)?)?;
            if manner.counts_moves {
                labels.set_link(node, entry.moves);
            }
        }
        let (mut rank, mut tie) = (total, None);
        if let Some(bound) = self.terms.bound.filter(|_| K::IS_KEYED) {
            let Some((rest, its_tie)) = bound(self.graph.point(node)) else { return Ok(()) };
            let Some(sum) = self.within_limit(total.plus(rest), entry) else { return Ok(()) };
            (rank, tie) = (sum, its_tie);
        }
        if tie.is_none() && self.rank.is_some_and(|now| rank <= now) {
            return reserve(&mut self.best.free, 1).map(|()| self.best.free.push(entry));
        }
        self.queue.push(rank, tie, entry)
    }
}

/// Some landings, with their lengths if they have squares.
fn measure(landings: &mut Arrivals, has_squares: bool, snaps: bool) -> (&[Arrival], &[f64]) {
    landings.measure(has_squares, |square| if snaps { snapped_root(square) } else { square.sqrt() })
}

/// A square root, rounded so that sums of lengths are exact, and a ride is as long as its steps.
fn snapped_root(square: f64) -> f64 {
    const GRAIN: f64 = (1u64 << 40) as f64;
    let snapped = |square: f64| (square.sqrt() * GRAIN).round() / GRAIN;
    let ride = |step: f64| {
        let steps = (square / step).sqrt() as u64 as f64;
        (steps * steps * step == square).then(|| steps * snapped(step))
    };
    [1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 13.0]
        .into_iter()
        .find_map(ride)
        .unwrap_or_else(|| snapped(square))
}
