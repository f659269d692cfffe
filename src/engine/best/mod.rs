//! Best-first search on a graph: Dijkstra's algorithm, or A* where there is a bound.
//!
//! Nodes of equal rank are left together, so the graph is asked once for a whole batch. Where a move
//! costs what its landing does, the first batch to reach a node is the cheapest, and the node is
//! never looked at again.

mod aimed;
mod queue;

pub(super) use self::aimed::{Aim, Aimed};
use self::queue::{Entry, Ladder, Queue, Radix};
use super::amount::{Arithmetic, Totals};
use super::graph::marks::{Arrival, Arrivals, FINAL, Node, seen};
use super::graph::{Cell, Graph, Sieve};
use super::record::{self, Labels, Record};
use super::{Side, Tariff};
use crate::error::{Error, ErrorKind, Result, reserve};

/// The node has a label, which may yet fall.
const LABELLED: u8 = seen(Side::Ahead);

/// The default budget where nodes are left again, which keeps their trail under a gigabyte.
const MAX_WAYS: u64 = 1 << 26;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Cost,
    Route,
    Field,
    /// Every node no dearer than the goal, in order. Costs must be whole and above zero.
    Routes,
}

/// A lower bound on the cost from a cell to the goals, which changes by at most the cost of a move,
/// and perhaps a way to break ties; `None` if no route passes there.
pub(super) type Bound<'a, C, K> = &'a dyn Fn(C) -> Option<(K, Option<i64>)>;

pub(super) struct Terms<'a, 'b, C, K> {
    pub tariff: &'a mut Tariff<'b, C, K>,
    pub side: Side,
    pub want: Want,
    pub bound: Option<Bound<'a, C, K>>,
    /// Whether the bound breaks ties, and else whether the fewest moves must.
    pub bound_breaks_ties: bool,
    pub counts_moves: bool,
    pub care: Care,
    /// Whether routes of equal length may differ in their moves, so that rounding must not part them.
    pub snaps_lengths: bool,
}

/// How closely a search follows the number of moves. Each way is slower than the one before, so a
/// search starts over in the next only when it meets the need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Care {
    /// Every move raises the rank, so all the ways to a node are known when its batch comes.
    Batches,
    /// Some moves are free, so the nodes of one rank are left in the order of their moves.
    Steps,
    /// The limit on moves binds. A dearer but shorter way still counts, so a node may be left again.
    Ways,
}

pub(super) enum Outcome<K> {
    /// The cheapest goal, if any is within the limits, and the greatest total.
    Done {
        goal: Option<Node>,
        total: K,
        totals: Totals<K>,
    },
    Needs(Care),
}

/// The memory of a search.
#[derive(Debug, Default)]
pub(crate) struct Best {
    radix: Radix,
    pub(super) aimed: Aimed,
    batch: Vec<Entry>,
    /// The entries of the rank under way that are to be left, and their nodes.
    taken: Vec<Entry>,
    repeats: Vec<Entry>,
    origins: Vec<Arrival>,
    landings: Arrivals,
    pub(super) labels: Labels,
    /// The final nodes, while they are few or all are wanted, and the number of all.
    pub(super) order: Vec<Node>,
    count: usize,
    /// Every arrival taken, with the index of the one before; and under a limit on moves, by node the
    /// fewest moves of any.
    trail: Vec<(Node, u32)>,
    fewest: Labels,
}

impl Best {
    /// Searches a graph that has just been reset.
    pub(super) fn run<C: Cell, K: Arithmetic>(
        &mut self,
        graph: &mut Graph<'_, C>,
        terms: Terms<'_, '_, C, K>,
    ) -> Result<Outcome<K>> {
        let mut radix = std::mem::take(&mut self.radix);
        let queue = if K::IS_KEYED && !terms.bound_breaks_ties {
            radix.clear();
            Queue::Radix(&mut radix)
        } else {
            Queue::Ladder(Ladder::default())
        };
        graph.weigh(if K::IS_KEYED && size_of::<K>() <= 4 { 9 } else { 13 });
        self.order.clear();
        self.trail.clear();
        self.count = 0;
        let is_plain =
            terms.bound.is_none() && terms.care != Care::Ways && terms.want != Want::Routes;
        let claims = is_plain && terms.tariff.is_by_cell;
        let most_listed = if terms.want == Want::Field { graph.len() / Record::SPARSE } else { 0 };
        let most_listed = if terms.want == Want::Routes { usize::MAX } else { most_listed };
        let (totals, overflows, free, cells, costs) = Default::default();
        // One route is cheaper to keep as a list that only grows than by node.
        let has_trail =
            terms.care == Care::Ways || (terms.want == Want::Route && terms.bound.is_none());
        let (rank, greatest) = (None, K::nothing());
        let run = Run {
            best: self,
            graph,
            terms,
            queue,
            claims,
            most_listed,
            totals,
            rank,
            greatest,
            free,
            cells,
            costs,
            has_trail,
            overflows,
        };
        let outcome = run.run();
        self.radix = radix;
        outcome
    }

    /// The nodes from a final one back to its root.
    pub(super) fn trace(&self, node: Node) -> impl Iterator<Item = Node> {
        record::trace(node, |node| Some(self.labels.links[node as usize]), &self.trail)
    }

    /// The final nodes of the last search for a field.
    pub(super) fn record<C: Cell>(&mut self, graph: &Graph<'_, C>) -> Result<Record> {
        let (trail, labels) = (std::mem::take(&mut self.trail), &mut self.labels);
        if self.order.len() == self.count {
            let entry = |&node: &Node| (node, labels.get(node), labels.links[node as usize]);
            return Record::new([self.count, graph.len()], self.order.iter().map(entry), trail);
        }
        labels.links.truncate(graph.len());
        for (link, mark) in labels.links.iter_mut().zip(&graph.marks.bytes) {
            // Writing to every link would map the pages that the search never touched.
            if *link != 0 && mark & FINAL == 0 {
                *link = 0;
            }
        }
        Ok(Record::dense(std::mem::take(labels), trail))
    }
}

struct Run<'a, 'b, 'c, 'd, C, K> {
    best: &'a mut Best,
    graph: &'a mut Graph<'b, C>,
    terms: Terms<'c, 'd, C, K>,
    queue: Queue<'a, K>,
    /// Whether the first way to a node is the cheapest.
    claims: bool,
    most_listed: usize,
    totals: Totals<K>,
    /// The rank under way, and the total of the last node made final.
    rank: Option<K>,
    greatest: K,
    /// The entries that free moves have added to that rank.
    free: Vec<Entry>,
    /// Scratch: the cells of a batch, the origin and the landing of each move from it, and their costs.
    cells: [Vec<C>; 3],
    costs: Vec<K>,
    /// Whether a link is an index into the trail, and not a node.
    has_trail: bool,
    /// The ways whose totals did not fit.
    overflows: Vec<Entry>,
}

impl<C: Cell, K: Arithmetic> Run<'_, '_, '_, '_, C, K> {
    fn run(mut self) -> Result<Outcome<K>> {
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
            let (visits, budget) = match care {
                Care::Ways => (self.best.trail.len(), query.limits.budget.unwrap_or(MAX_WAYS)),
                _ => (self.best.count, query.limits.visits()),
            };
            if visits as u64 > budget {
                return Err(Error::budget_spent(budget));
            }
            if want != Want::Field
                && self.best.taken.iter().any(|entry| self.graph.is_goal(entry.node))
            {
                let goals = self.best.taken.extract_if(.., |entry| self.graph.is_goal(entry.node));
                let nearest = goals.min_by_key(|entry| entry.moves);
                goal = goal.or(nearest.map(|entry| entry.node));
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
            if goal.is_some() && (tariff.is_length || (tariff.is_by_cell && query.goals.len() == 1))
            {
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
        for &root in query.roots(side) {
            let node = self.graph.node(root)?;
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
        let Best { labels, trail, fewest, taken, repeats, order, count, .. } = &mut *self.best;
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
        if *want == Want::Field || (*want == Want::Route && !self.has_trail) {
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
        }
        *count += firsts;
        if firsts > 0 {
            self.greatest = rank;
        }
        Ok(())
    }

    /// Takes the moves from the nodes taken.
    #[inline]
    fn leave(&mut self, rank: K) -> Result<()> {
        let taken = std::mem::take(&mut self.best.taken);
        // Unclaimed, a rider's landings are too many to list at once.
        let chunk = if self.claims { usize::MAX } else { 256 };
        taken.chunks(chunk).try_for_each(|taken| self.leave_some(taken, rank))?;
        self.best.taken = taken;
        Ok(())
    }

    #[inline]
    fn leave_some(&mut self, taken: &[Entry], rank: K) -> Result<()> {
        let (side, step) = (self.terms.side, u32::from(self.terms.counts_moves));
        self.list(taken)?;
        let (mut landings, mut costs) =
            (std::mem::take(&mut self.best.landings), std::mem::take(&mut self.costs));
        let measured = if self.terms.tariff.uses_length { landings.items().len() } else { 0 };
        for square in &mut landings.squares[..measured] {
            *square = if self.terms.snaps_lengths { snapped_root(*square) } else { square.sqrt() };
        }
        // All are priced before any is queued, so that no load waits for the queue's stores.
        let [batch, here, there] = &mut self.cells;
        self.graph.cells(landings.items(), there);
        if !self.terms.tariff.is_by_cell || side == Side::Behind {
            self.graph.cells(&self.best.origins, batch);
            here.clear();
            here.extend(landings.items().iter().map(|it| batch[it.from as usize]));
        }
        let ends = match side {
            Side::Ahead => {
                [if self.terms.tariff.is_by_cell { &there[..] } else { &here[..] }, &there[..]]
            }
            Side::Behind => [&there[..], &here[..]],
        };
        self.terms.tariff.price(ends, &landings.squares[..measured], &mut costs)?;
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
            if !is_countable(costs[index]) && !is_way_back(landings.items()[index].node) {
                return Err(self
                    .terms
                    .tariff
                    .uncountable(ends.map(|cells| cells[index]), costs[index]));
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

    /// Lists the landings from some entries that are worth a look.
    #[inline]
    fn list(&mut self, entries: &[Entry]) -> Result<()> {
        let (Terms { side, want, care, counts_moves, .. }, Best { origins, landings, .. }) =
            (&self.terms, &mut *self.best);
        origins.clear();
        origins.extend(entries.iter().map(|entry| Arrival { node: entry.node, from: 0 }));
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
    fn reach_behind(&mut self, batch: &mut Vec<Entry>) -> Result<()> {
        self.list(batch)?;
        let step = u32::from(self.terms.counts_moves);
        let reached = self.best.landings.items().iter().map(|&Arrival { node, from }| {
            self.graph.marks.set(node, seen(Side::Behind));
            Entry {
                node,
                link: batch[from as usize].link,
                moves: batch[from as usize].moves + step,
            }
        });
        self.best.taken.clear();
        self.best.taken.extend(reached);
        std::mem::swap(batch, &mut self.best.taken);
        Ok(())
    }

    fn wait_behind(&mut self, total: K) -> Result<()> {
        let (origins, cells) = (&mut self.best.origins, &mut self.cells[0]);
        origins.clear();
        origins.extend(self.best.taken.iter().map(|entry| Arrival { node: entry.node, from: 0 }));
        self.graph.cells(origins, cells);
        self.terms.tariff.price([cells, cells], &[], &mut self.costs)?;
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
    fn offer(&mut self, entry @ Entry { node, .. }: Entry, total: K) -> Result<()> {
        let (Best { labels, fewest, .. }, marks) = (&mut *self.best, &mut *self.graph.marks);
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
                return Ok(());
            }
            labels.set(node, self.totals.label(total)?)?;
            if self.terms.counts_moves {
                labels.links[node as usize] = entry.moves;
            }
        }
        let Some(bound) = self.terms.bound else { return self.push(total, None, entry) };
        let Some((rest, tie)) = bound(self.graph.cell(node)) else { return Ok(()) };
        self.within_limit(total.plus(rest), entry)
            .map_or(Ok(()), |rank| self.push(rank, tie, entry))
    }

    #[inline(always)]
    fn push(&mut self, rank: K, tie: Option<i64>, entry: Entry) -> Result<()> {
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
