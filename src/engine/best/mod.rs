//! Best-first search on a graph: Dijkstra's algorithm, or A* where there is a bound.
//!
//! A node's rank is its cost so far, plus any bound on the rest. Nodes of equal rank are left
//! together as a *batch*, so the graph is asked once for all their moves. Where a move's cost
//! depends on its landing alone, the first batch to reach a node is the cheapest: it *claims* the
//! node, which is never looked at again.

mod queue;
mod run;
mod take;

use self::queue::{Entry, Ladder, Queue, Radix};
use self::run::Run;
use super::amount::{Arithmetic, Totals};
use super::graph::Graph;
use super::graph::marks::{Arrival, Arrivals, FINAL, Node, seen};
use super::record::{self, Labels, Record};
use super::{Side, Tariff};
use crate::error::Result;
use crate::point::Point3;

/// The node has a label, which may yet fall.
const LABELLED: u8 = seen(Side::Ahead);
/// In a search for all the routes: the node is final, and cheaper than the batch under way.
const PAST: u8 = seen(Side::Behind);

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Want {
    #[default]
    Cost,
    Route,
    Field,
    /// Every node no dearer than the goal, in order. Costs must be whole and above zero.
    Routes,
}

/// A lower bound on the cost from a cell to the goals, which changes by at most the cost of a move,
/// and perhaps a way to break ties; `None` if no route passes there.
pub(super) type Bound<'a, K> = &'a dyn Fn(Point3) -> Option<(K, Option<i64>)>;

pub(super) struct Terms<'a, 'b, K> {
    pub tariff: &'a mut Tariff<'b, K>,
    pub side: Side,
    pub want: Want,
    pub bound: Option<Bound<'a, K>>,
    /// Whether the bound breaks ties.
    pub bound_breaks_ties: bool,
    /// Whether the fewest moves do.
    pub counts_moves: bool,
    pub care: Care,
    /// Whether routes of equal length may differ in their moves, so that rounding must not part them.
    pub snaps_lengths: bool,
}

/// How closely a search follows the number of moves. Each way is slower than the one before, so a
/// search starts over in the next only when it meets the need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Care {
    /// Every move raises the rank, so all the ways to a node are known when its batch comes.
    #[default]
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

/// How a search goes about its job, whatever the type of cost.
#[derive(Clone, Copy, Debug, Default)]
struct Manner {
    side: Side,
    want: Want,
    care: Care,
    counts_moves: bool,
    wants_squares: bool,
    /// Whether the first way to a node is the cheapest.
    claims: bool,
    /// Whether a link is an index into the trail, and not a node.
    has_trail: bool,
    /// The most final nodes that are listed in order.
    most_listed: usize,
}

impl Manner {
    /// From the goals, every move back from a node pays for that node. So with costs by cell, a
    /// node is queued under its total plus its own cost, and the nodes that it then reaches are
    /// final at once.
    #[inline]
    fn waits_behind(self) -> bool {
        self.claims && self.side == Side::Behind
    }
}

/// The memory of a search.
#[derive(Debug, Default)]
pub(crate) struct Best {
    manner: Manner,
    radix: Radix,
    batch: Vec<Entry>,
    /// The other entries of its rank: those with more moves, and those that free moves have added.
    later: Vec<Entry>,
    free: Vec<Entry>,
    /// The ways whose totals did not fit.
    overflows: Vec<Entry>,
    goal: Option<Node>,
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
    /// Each way that was as cheap as the best so far: its landing and its origin. They are kept for
    /// all the routes on a graph with no reverse moves, while they are few.
    ties: Option<Vec<(Node, Node)>>,
}

impl Best {
    /// Searches a graph that has just been reset.
    pub(super) fn run<K: Arithmetic>(
        &mut self,
        graph: &mut Graph<'_>,
        terms: Terms<'_, '_, K>,
    ) -> Result<Outcome<K>> {
        let Terms { side, want, care, counts_moves, .. } = terms;
        let is_plain = terms.bound.is_none() && care != Care::Ways && want != Want::Routes;
        let (claims, wants_squares) =
            (is_plain && terms.tariff.is_by_cell, terms.tariff.uses_length);
        // Only a claim cuts a rider's rays short, and with moves to count it needs equal ones.
        if claims && counts_moves && care == Care::Batches && !graph.is_meshed() {
            return Ok(Outcome::Needs(Care::Steps));
        }
        // With no labels to keep, one route is cheaper as a list that only grows than by node.
        let has_trail = care == Care::Ways || (want == Want::Route && claims);
        let most_listed = match want {
            Want::Field => graph.len() / Record::SPARSE,
            Want::Routes => usize::MAX,
            Want::Cost | Want::Route => 0,
        };
        self.begin(
            graph,
            Manner {
                side,
                want,
                care,
                counts_moves,
                wants_squares,
                claims,
                has_trail,
                most_listed,
            },
        )?;
        graph.weigh(if K::IS_KEYED && size_of::<K>() <= 4 { 9 } else { 13 });
        let mut radix = std::mem::take(&mut self.radix);
        let queue = match K::IS_KEYED && !terms.bound_breaks_ties {
            true => Queue::Radix(&mut radix),
            false => Queue::Ladder(Ladder::default()),
        };
        let outcome =
            Run { best: self, graph, terms, queue, totals: Totals::default(), rank: None }.run();
        self.radix = radix;
        outcome
    }

    fn begin(&mut self, graph: &mut Graph<'_>, manner: Manner) -> Result<()> {
        [&mut self.taken, &mut self.later, &mut self.free, &mut self.overflows]
            .into_iter()
            .for_each(Vec::clear);
        self.radix.clear();
        self.order.clear();
        self.trail.clear();
        (self.manner, self.count, self.goal) = (manner, 0, None);
        self.ties = (manner.want == Want::Routes && !graph.has_reverse()).then(Vec::new);
        if manner.want == Want::Field { Ok(()) } else { graph.mark_goals(manner.side) }
    }

    #[inline]
    fn note_tie(&mut self, way: Entry) {
        if let Some(ties) = &mut self.ties {
            ties.push((way.node, way.link));
            self.ties.take_if(|ties| ties.len() > 4 * self.count + 1024);
        }
    }

    /// The nodes from a final one back to its root.
    pub(super) fn trace(&self, node: Node) -> impl Iterator<Item = Node> {
        record::trace(node, |node| Some(self.labels.link(node)), &self.trail)
    }

    /// After a search for all the routes, drops nodes from `order` that the ties show to be on none.
    pub(super) fn narrow(&mut self, graph: &mut Graph<'_>) {
        const WANTED: u8 = PAST;
        self.order.iter().for_each(|&node| graph.marks.unset(node, PAST));
        let (Some(mut ties), Some(&last)) = (self.ties.take(), self.order.last()) else { return };
        ties.sort_unstable();
        let is_last = |&node: &Node| self.labels.get(node) == self.labels.get(last);
        let dearest = self.order.iter().rev().copied().take_while(is_last);
        let mut nodes = Vec::from_iter(dearest.filter(|&node| graph.is_goal(node)));
        while let Some(node) = nodes.pop() {
            if graph.marks.set(node, WANTED) {
                let own = ties[ties.partition_point(|tie| tie.0 < node)..].iter();
                nodes.extend(own.take_while(|tie| tie.0 == node).map(|tie| tie.1));
                nodes.push(self.labels.link(node) - 1);
            }
        }
        self.order.retain(|&node| graph.marks.has(node, WANTED));
    }

    /// The final nodes of the last search for a field.
    pub(super) fn record(&mut self, graph: &Graph<'_>) -> Result<Record> {
        let (trail, labels) = (std::mem::take(&mut self.trail), &mut self.labels);
        if self.order.len() == self.count {
            let entry = |&node: &Node| (node, labels.get(node), labels.link(node));
            return Record::new([self.count, graph.len()], self.order.iter().map(entry), trail);
        }
        labels.unlink(|node| graph.marks.bytes.get(node).is_some_and(|mark| mark & FINAL != 0));
        Ok(Record::dense(std::mem::take(labels), trail))
    }
}
