//! The moves from a batch: listed, priced and queued.

use super::queue::Entry;
use super::{Best, Care, LABELLED, Run, Terms, Want};
use crate::engine::amount::Arithmetic;
use crate::engine::graph::Sieve;
use crate::engine::graph::marks::{Arrival, FINAL, seen};
use crate::engine::{Moves, Side};
use crate::error::{Result, reserve};

impl<K: Arithmetic> Run<'_, '_, '_, '_, K> {
    /// Takes the moves from the nodes taken.
    #[inline]
    pub(super) fn leave(&mut self, rank: K) -> Result<()> {
        let (taken, origins) =
            (std::mem::take(&mut self.best.taken), std::mem::take(&mut self.best.origins));
        // Unclaimed, a rider's landings are too many to list at once.
        let chunk = if self.claims { usize::MAX } else { 256 };
        let mut chunks = taken.chunks(chunk).zip(origins.chunks(chunk));
        chunks.try_for_each(|(taken, origins)| self.leave_some(taken, origins, rank))?;
        (self.best.taken, self.best.origins) = (taken, origins);
        Ok(())
    }

    #[inline]
    fn leave_some(&mut self, taken: &[Entry], origins: &[Arrival], rank: K) -> Result<()> {
        let (side, step) = (self.terms.side, u32::from(self.terms.counts_moves));
        self.list(origins)?;
        let (mut landings, mut costs) =
            (std::mem::take(&mut self.best.landings), std::mem::take(&mut self.costs));
        let root = if self.terms.snaps_lengths { snapped_root } else { f64::sqrt };
        let (listed, lengths) = landings.measure(self.terms.tariff.uses_length, root);
        // All are priced before any is queued, so that no load waits for the queue's stores.
        let frame = self.graph.frame();
        let priced = Moves { frame, side, origins, landings: listed, lengths };
        self.terms.tariff.price(self.graph, priced, &mut costs)?;
        // A start may be free, since no best route comes back to it.
        let is_countable = |cost: K| {
            cost.is_wall()
                || (cost > K::nothing()
                    && cost.is_whole()
                    && rank.plus(cost).is_none_or(K::is_whole))
        };
        let is_start = |node| {
            self.graph.marks.has(node, FINAL)
                && self.totals.total(self.best.labels.get(node)) == K::nothing()
        };
        let is_way_back = |node| rank > K::nothing() && is_start(node);
        for index in (0..costs.len()).take_while(|_| self.terms.want == Want::Routes) {
            if !is_countable(costs[index]) && !is_way_back(listed[index].node) {
                return Err(self.terms.tariff.uncountable(
                    self.graph,
                    priced.get(index).0,
                    costs[index],
                ));
            }
        }
        let moves = landings.items().iter().zip(&costs).filter(|(_, cost)| !cost.is_wall()).map(
            |(&Arrival { node, from }, &cost)| {
                let origin = &taken[from as usize];
                (Entry { node, link: origin.link, moves: origin.moves + step }, origin.node, cost)
            },
        );
        if self.claims {
            landings.items().iter().for_each(|it| _ = self.graph.marks.set(it.node, seen(side)));
            for (entry, _, cost) in moves {
                if let Some(total) = self.within_limit(rank.plus(cost), entry) {
                    self.push(total, None, entry)?;
                }
            }
        } else {
            for (entry, origin, cost) in moves {
                let total = if self.terms.bound.is_some() {
                    K::from_key(self.best.labels.get(origin))
                } else {
                    rank
                };
                if let Some(total) = self.within_limit(total.plus(cost), entry) {
                    self.offer(entry, total)?;
                }
            }
        }
        (self.best.landings, self.costs) = (landings, costs);
        Ok(())
    }

    /// Lists the landings from some nodes that are worth a look.
    #[inline]
    fn list(&mut self, origins: &[Arrival]) -> Result<()> {
        let (Terms { side, want, care, counts_moves, .. }, Best { landings, .. }) =
            (&self.terms, &mut *self.best);
        let skip = match (care, want) {
            (Care::Ways, _) | (_, Want::Routes) => 0,
            _ if self.claims => seen(*side),
            _ => FINAL,
        };
        // Of two origins with one landing, the one with fewer moves must get its chance.
        if self.claims && (!counts_moves || *care == Care::Steps) {
            self.graph.claim(*side, origins, landings, 0)?;
        } else {
            let sieve =
                Sieve { skip, wants_squares: self.terms.tariff.uses_length, ..Sieve::default() };
            self.graph.list(*side, origins, sieve, landings)?;
        }
        self.best.labels.fit(self.graph.len())
    }

    /// Backwards, every way through a node pays for it. So a node waits under its total plus its own
    /// cost, and those that it then reaches are final at once. This replaces a batch with them.
    pub(super) fn reach_behind(&mut self, batch: &mut Vec<Entry>) -> Result<()> {
        std::mem::swap(batch, &mut self.best.taken);
        self.best.name_taken();
        let origins = std::mem::take(&mut self.best.origins);
        self.list(&origins)?;
        self.best.origins = origins;
        let step = u32::from(self.terms.counts_moves);
        let reached = self.best.landings.items().iter().map(|&Arrival { node, from }| {
            self.graph.marks.set(node, seen(Side::Behind));
            Entry {
                node,
                link: self.best.taken[from as usize].link,
                moves: self.best.taken[from as usize].moves + step,
            }
        });
        batch.clear();
        batch.extend(reached);
        Ok(())
    }

    pub(super) fn wait_behind(&mut self, total: K) -> Result<()> {
        let (frame, origins) = (self.graph.frame(), &self.best.origins[..]);
        let stays = Moves { frame, side: Side::Ahead, origins, landings: origins, lengths: &[] };
        self.terms.tariff.price(self.graph, stays, &mut self.costs)?;
        for index in 0..self.best.taken.len() {
            let (entry, cost) = (self.best.taken[index], self.costs[index]);
            match (!cost.is_wall()).then(|| total.plus(cost)) {
                Some(Some(rank)) if self.terms.tariff.allows(rank) => {
                    self.push(rank, None, entry)?
                }
                Some(None) if self.terms.tariff.max_cost.is_none() => {
                    self.graph.list_one(
                        Side::Behind,
                        entry.node,
                        Sieve::default(),
                        &mut self.best.landings,
                    )?;
                    self.overflows.extend(
                        self.best
                            .landings
                            .items()
                            .iter()
                            .map(|it| Entry { node: it.node, ..entry }),
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn within_limit(&mut self, sum: Option<K>, entry: Entry) -> Option<K> {
        if sum.is_none() && self.terms.tariff.max_cost.is_none() {
            self.overflows.push(entry);
        }
        sum.filter(|&sum| self.terms.tariff.allows(sum))
    }

    /// Queues a way to a node, unless a better one is known.
    #[inline(always)]
    pub(super) fn offer(&mut self, entry @ Entry { node, .. }: Entry, total: K) -> Result<()> {
        let (Best { labels, fewest, ties, count, .. }, marks) =
            (&mut *self.best, &mut *self.graph.marks);
        if self.terms.care == Care::Ways {
            if marks.has(node, FINAL) && u64::from(entry.moves) >= fewest.get(node) {
                return Ok(());
            }
        } else {
            // Until a node is final, its link holds the moves of its best way.
            let moves = || if self.terms.counts_moves { labels.links[node as usize] } else { 0 };
            if !marks.set(node, LABELLED)
                && (total, entry.moves) >= (self.totals.total(labels.get(node)), moves())
            {
                if let Some(list) = ties
                    && total == self.totals.total(labels.get(node))
                {
                    list.push((node, entry.link));
                    ties.take_if(|list| list.len() > 4 * *count + 1024);
                }
                return Ok(());
            }
            labels.set(node, self.totals.label(total)?)?;
            if self.terms.counts_moves {
                labels.links[node as usize] = entry.moves;
            }
        }
        let Some(bound) = self.terms.bound else { return self.push(total, None, entry) };
        let Some((rest, tie)) = bound(self.graph.point(node)) else { return Ok(()) };
        self.within_limit(total.plus(rest), entry)
            .map_or(Ok(()), |rank| self.push(rank, tie, entry))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rank: K, tie: Option<i64>, entry: Entry) -> Result<()> {
        if tie.is_none() && self.rank.is_some_and(|now| rank <= now) {
            return reserve(&mut self.free, 1).map(|()| self.free.push(entry));
        }
        self.queue.push(rank, tie, entry)
    }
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
