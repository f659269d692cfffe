//! Best-first search on a graph: Dijkstra's algorithm, or A* where there is a bound.
//!
//! Nodes of equal rank are left together, so the graph is asked once for a whole batch. Where a move
//! costs what its landing does, the first batch to reach a node is the cheapest, and the node is
//! never looked at again.

mod leave;
mod queue;
mod take;

use self::queue::{Entry, Ladder, Queue, Radix};
use super::amount::{Arithmetic, Totals};
use super::graph::Graph;
use super::graph::marks::{Arrival, Arrivals, FINAL, Node, seen};
use super::record::{self, Labels, Record};
use super::{Side, Tariff};
use crate::error::Result;
use crate::point::Point3;

/// The node has a label, which may yet fall.
const LABELLED: u8 = seen(Side::Ahead);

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
        self.ties = (terms.want == Want::Routes && !graph.has_reverse()).then(Vec::new);
        let is_plain =
            terms.bound.is_none() && terms.care != Care::Ways && terms.want != Want::Routes;
        let claims = is_plain && terms.tariff.is_by_cell;
        let most_listed = if terms.want == Want::Field { graph.len() / Record::SPARSE } else { 0 };
        let most_listed = if terms.want == Want::Routes { usize::MAX } else { most_listed };
        let (totals, overflows, free, costs) = Default::default();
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
            costs,
            has_trail,
            overflows,
        };
        let outcome = run.run();
        self.radix = radix;
        outcome
    }

    /// Lists the nodes taken as origins.
    #[inline]
    fn name_taken(&mut self) {
        self.origins.clear();
        self.origins
            .extend((0..).zip(&self.taken).map(|(from, it)| Arrival { node: it.node, from }));
    }

    /// The nodes from a final one back to its root.
    pub(super) fn trace(&self, node: Node) -> impl Iterator<Item = Node> {
        record::trace(node, |node| Some(self.labels.links[node as usize]), &self.trail)
    }

    /// After a search for all the routes, drops nodes from `order` that the ties show to be on none.
    pub(super) fn narrow(&mut self, graph: &mut Graph<'_>) {
        const WANTED: u8 = seen(Side::Behind);
        let (Some(mut ties), Some(&last)) = (self.ties.take(), self.order.last()) else { return };
        ties.sort_unstable();
        let is_last = |&node: &Node| self.labels.get(node) == self.labels.get(last);
        let dearest = self.order.iter().rev().copied().take_while(is_last);
        let mut nodes = Vec::from_iter(dearest.filter(|&node| graph.is_goal(node)));
        while let Some(node) = nodes.pop() {
            if graph.marks.set(node, WANTED) {
                let own = ties[ties.partition_point(|tie| tie.0 < node)..].iter();
                nodes.extend(own.take_while(|tie| tie.0 == node).map(|tie| tie.1));
                nodes.push(self.labels.links[node as usize] - 1);
            }
        }
        self.order.retain(|&node| graph.marks.has(node, WANTED));
    }

    /// The final nodes of the last search for a field.
    pub(super) fn record(&mut self, graph: &Graph<'_>) -> Result<Record> {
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

/// One search under way.
struct Run<'a, 'b, 'c, 'd, K> {
    best: &'a mut Best,
    graph: &'a mut Graph<'b>,
    terms: Terms<'c, 'd, K>,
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
    /// Scratch: the costs of the moves from a batch.
    costs: Vec<K>,
    /// Whether a link is an index into the trail, and not a node.
    has_trail: bool,
    /// The ways whose totals did not fit.
    overflows: Vec<Entry>,
}
