//! Breadth-first search on a graph of numbered cells. It takes any board and any piece.

use std::ops::Range;

use super::graph::marks::{Arrival, Arrivals, FINAL, Marks, Node, seen};
use super::graph::{Corridors, Graph, Sieve};
use super::meet::{self, Frontiers};
use super::steps::Ruler;
use super::{Found, Goal, Side, Spot, Terrain};
use crate::error::{Error, Result, reserve, zeroed};

/// A search from one side that grows a layer at a time.
#[derive(Debug, Default)]
pub(super) struct Wave {
    pub layer: Arrivals,
    spare: Arrivals,
    /// Once it has taken over, it holds the last layer, and `layer` is empty.
    pub corridors: Corridors,
    /// The layers before, if they are kept, and where each begins.
    past: Vec<Arrival>,
    firsts: Vec<usize>,
    pub keeps: bool,
    pub depth: u64,
    /// The cells of all its layers.
    pub reached: u64,
}

impl Wave {
    /// Starts over, with the query's roots as layer 0. Routes need a wave that `keeps` its layers.
    pub fn plant(&mut self, graph: &mut Graph<'_>, side: Side, keeps: bool) -> Result<()> {
        self.layer.clear();
        for index in 0..graph.query.roots(side) {
            self.layer.push(Arrival { node: graph.root(side, index)?, from: 0 })?;
        }
        self.begin(graph.marks, side, keeps);
        Ok(())
    }

    fn begin(&mut self, marks: &mut Marks, side: Side, keeps: bool) {
        // An obstacle may count as seen from the first, so another flag finds the repeats.
        self.layer.retain(0, |root| marks.set(root.node, FINAL));
        for root in self.layer.items() {
            marks.unset(root.node, FINAL);
            marks.set(root.node, seen(side));
        }
        self.corridors.clear();
        self.past.clear();
        self.firsts.clear();
        (self.keeps, self.depth, self.reached) = (keeps, 0, self.layer.items().len() as u64);
    }

    /// Moves on to the next layer, and says whether it has any cell.
    #[inline]
    pub fn grow(&mut self, graph: &mut Graph<'_>, side: Side, stop_at: u8) -> Result<bool> {
        if self.keeps {
            self.keep()?;
        } else if !self.corridors.is_in_use() {
            self.corridors.take_over(graph, side, &mut self.layer, self.reached)?;
        }
        if self.corridors.is_in_use() {
            self.corridors.grow()?;
        } else {
            graph.claim(side, self.layer.items(), &mut self.spare, stop_at)?;
            std::mem::swap(&mut self.layer, &mut self.spare);
        }
        self.depth += 1;
        self.reached += self.size() as u64;
        Ok(self.size() > 0)
    }

    /// The number of nodes in the last layer.
    #[inline]
    pub fn size(&self) -> usize {
        self.layer.items().len() + self.corridors.size
    }

    /// Those nodes.
    #[inline]
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.layer.items().iter().map(|it| it.node).chain(self.corridors.nodes())
    }

    /// Adds the last layer to those kept, unless it is there.
    #[inline]
    pub fn keep(&mut self) -> Result<()> {
        if self.firsts.len() as u64 == self.depth {
            reserve(&mut self.past, self.layer.items().len())?;
            self.firsts.push(self.past.len());
            self.past.extend_from_slice(self.layer.items());
        }
        Ok(())
    }

    fn range(&self, depth: usize) -> Range<usize> {
        let first = |depth| self.firsts.get(depth).copied().unwrap_or(self.past.len());
        first(depth)..first(depth + 1)
    }

    /// Every node kept, with its depth and the node before it. A root comes after itself.
    pub fn arrivals(&self) -> impl DoubleEndedIterator<Item = (Node, u64, Node)> {
        (0..self.firsts.len()).flat_map(move |depth| {
            let before = &self.past[self.range(depth.saturating_sub(1))];
            self.past[self.range(depth)].iter().map(move |&Arrival { node, from }| {
                (node, depth as u64, if depth == 0 { node } else { before[from as usize].node })
            })
        })
    }

    /// The nodes from one that was kept back to its root.
    pub fn trace(&self, node: Node) -> impl Iterator<Item = Node> {
        let at = self.position(node);
        let depth = self.firsts.partition_point(|&first| Some(first) <= at);
        (0..depth).rev().scan(at, |at, depth| {
            let Arrival { node, from } = self.past[(*at)?];
            *at = Some(self.firsts[depth.saturating_sub(1)] + from as usize);
            Some(node)
        })
    }

    fn position(&self, node: Node) -> Option<usize> {
        self.past.iter().rposition(|arrival| arrival.node == node)
    }

    /// Whether the moves from some nodes differ in length.
    pub fn is_uneven(&mut self, graph: &mut Graph<'_>, side: Side) -> Result<bool> {
        const SAMPLES: usize = 24;
        let origins = &self.past[..self.firsts.last().copied().unwrap_or(0)];
        let (sieve, mut length) = (Sieve { wants_squares: true, ..Sieve::default() }, None);
        for origin in origins.iter().step_by(origins.len() / SAMPLES + 1) {
            graph.list_one(side, origin.node, sieve, &mut self.spare)?;
            for &square in
                self.spare.squares[..self.spare.items().len()].iter().filter(|&&it| it > 0.0)
            {
                if *length.get_or_insert(square) != square {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Gives each node kept the origin that makes its route shortest by the ruler, and returns
    /// those lengths for the last layer.
    pub fn straighten(&mut self, graph: &mut Graph<'_>, side: Side) -> Result<Vec<f64>> {
        // By node: its index in its layer. It may be stale, so the layer is checked.
        let mut indices = zeroed::<u32>(graph.len())?;
        let mut lengths = vec![0.0; self.range(0).len()];
        let sieve =
            Sieve { skip: FINAL, cover: Some(FINAL), wants_squares: true, ..Sieve::default() };
        for depth in 1..self.firsts.len() {
            let (origins, layer) = (self.range(depth - 1), self.range(depth));
            let (origins, layer) = self.past[origins.start..layer.end].split_at_mut(origins.len());
            origins.iter().for_each(|origin| _ = graph.marks.set(origin.node, FINAL));
            (0..).zip(&*layer).for_each(|(index, arrival)| indices[arrival.node as usize] = index);
            let mut next = vec![f64::INFINITY; layer.len()];
            for (lengths, (first, origins)) in
                lengths.chunks(64).zip((0..).step_by(64).zip(origins.chunks(64)))
            {
                graph.list(side, origins, sieve, &mut self.spare)?;
                for (to, square) in self.spare.items().iter().zip(&self.spare.squares) {
                    let index = indices.get(to.node as usize).map_or(usize::MAX, |&it| it as usize);
                    // A move of unknown length, such as through a portal, counts as none.
                    let length = lengths[to.from as usize] + square.max(0.0).sqrt();
                    if layer.get(index).is_some_and(|it| it.node == to.node)
                        && length < next[index] - 1e-9
                    {
                        (next[index], layer[index].from) = (length, first + to.from);
                    }
                }
            }
            lengths = next;
        }
        self.past.iter().for_each(|arrival| graph.marks.unset(arrival.node, FINAL));
        Ok(lengths)
    }
}

struct Both<'a, 'b> {
    graph: &'a mut Graph<'b>,
    waves: &'a mut [Wave; 2],
    is_two_way: bool,
    /// The side that grew last, and the first cell of it that the other has reached.
    last: Side,
    middle: Option<Node>,
}

impl Both<'_, '_> {
    #[inline]
    fn find_middle(&mut self) -> bool {
        let (graph, theirs) = (&*self.graph, seen(self.last.other()));
        let [grown, other] = [self.last, self.last.other()].map(|it| &self.waves[it as usize]);
        let (layer, bytes) = (grown.layer.items(), &graph.marks.bytes[..]);
        self.middle = match graph.query.goal {
            Goal::Listed if other.corridors.is_in_use() => {
                grown.nodes().find(|&it| other.corridors.has_seen(it))
            }
            Goal::Listed => grown.nodes().find(|&it| bytes[it as usize] & theirs != 0),
            Goal::Test => graph.find_goal(layer).map(|index| layer[index].node),
        };
        self.middle.is_some()
    }

    /// The cell where the straightest route passes from one side to the other.
    fn straightest(&mut self, middle: Node, ruler: Option<Ruler>) -> Result<Node> {
        let (query, graph) = (self.graph.query, &mut *self.graph);
        let [ahead, behind] = &mut *self.waves;
        let (grown, other) =
            if self.last == Side::Ahead { (ahead, behind) } else { (behind, ahead) };
        let is_listed = query.goal == Goal::Listed;
        let middles: Vec<_> = (grown.layer.items().iter().enumerate())
            .filter(|(_, it)| {
                it.node == middle || is_listed && graph.marks.has(it.node, seen(self.last.other()))
            })
            .map(|(index, it)| (it.node, index))
            .collect();
        let length: Box<dyn Fn(Node, usize) -> f64> = match (ruler, query.terrain) {
            (Some(Ruler::Unit | Ruler::Even), ..) => return Ok(middle),
            (Some(Ruler::King), _) if query.goals == 0 => return Ok(middle),
            (Some(Ruler::King), Some(Terrain { shape, ends: [&[start], &[goal]], .. })) => {
                Box::new(move |node, _| {
                    let length = |end| shape.square_between(end, graph.point(node)).sqrt();
                    length(start) + length(goal)
                })
            }
            _ if !(ruler.is_some() || grown.is_uneven(graph, self.last)?) => return Ok(middle),
            _ => {
                let near = grown.straighten(graph, self.last)?;
                let far = other.straighten(graph, self.last.other())?;
                let far: rustc_hash::FxHashMap<_, _> =
                    other.layer.items().iter().map(|it| it.node).zip(far).collect();
                Box::new(move |node, index| near[index] + far.get(&node).unwrap_or(&0.0))
            }
        };
        let lengths = middles.into_iter().map(|(node, index)| (length(node, index), node));
        Ok(lengths.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(middle, |(_, node)| node))
    }
}

impl Frontiers for Both<'_, '_> {
    #[inline]
    fn width(&self, side: Side) -> Option<usize> {
        (self.is_two_way || side == Side::Ahead).then(|| self.waves[side as usize].size())
    }

    #[inline]
    fn grow(&mut self, side: Side) -> Result<bool> {
        let budget = self.graph.query.limits.visits();
        if self.waves[0].reached + self.waves[1].reached > budget {
            return Err(Error::budget_spent(budget));
        }
        let theirs = if self.graph.query.goals == 0 { 0 } else { seen(side.other()) };
        self.waves[side as usize].grow(self.graph, side, theirs)
    }

    #[inline]
    fn have_met(&mut self, side: Side, _: u64) -> Result<bool> {
        self.last = side;
        Ok(self.find_middle())
    }
}

/// Searches from the starts, and from the goals too if `is_two_way`.
/// On a terrain no listed goal may be a start.
///
/// A route needs `ruler`, which is `Some(None)` if nothing is known of the moves' lengths.
pub(super) fn meet(
    graph: &mut Graph<'_>,
    waves: &mut [Wave; 2],
    is_two_way: bool,
    ruler: Option<Option<Ruler>>,
) -> Result<Option<Found<Spot>>> {
    let query = graph.query;
    graph.mark_goals(Side::Ahead)?;
    for side in Side::BOTH {
        waves[side as usize].plant(graph, side, ruler.is_some())?;
    }
    let is_listed = query.goal == Goal::Listed;
    let mut both =
        Both { graph, waves, is_two_way: is_two_way && is_listed, last: Side::Ahead, middle: None };
    let distance = match (!is_listed || query.terrain.is_none()) && both.find_middle() {
        true => Some(0),
        false => meet::meet(&mut both, query.limits.max_moves)?,
    };
    let (Some(distance), Some(middle)) = (distance, both.middle) else { return Ok(None) };
    let Some(ruler) = ruler else { return Ok(Some(Found::bare(distance))) };
    both.waves.iter_mut().try_for_each(Wave::keep)?;
    // To straighten is to ask about moves that the search may have been spared.
    let middle = both.straightest(middle, ruler).unwrap_or(middle);
    let mut nodes: Vec<_> = waves[0].trace(middle).collect();
    nodes.reverse();
    nodes.extend(waves[1].trace(middle).skip(1));
    Ok(Some(Found { distance, route: nodes.into_iter().map(|node| graph.spot(node)).collect() }))
}
