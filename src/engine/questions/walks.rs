//! The moves that walks of a given length can take.

use std::hash::BuildHasher;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::board::Board;
use crate::engine::graph::{Edge, Edges, Graph, Listing, NodeSet};
use crate::engine::job::Job;
use crate::engine::query::Direction;
use crate::error::{Error, ErrorKind, Result, collect, push};
use crate::piece::MoveSet;

/// The default limit on the additions of one count: about a minute's worth for a primitive type.
const MAX_ADDITIONS: u64 = 50_000_000_000;

/// An addition of big integers allocates, which takes as long as so many plain additions.
const ALLOCATION: u64 = 32;
/// The most moves that a graph keeps: a gigabyte. A rider on a large board has far more.
const MAX_LANDINGS: usize = 1 << 28;

/// The cells within reach, in the order of their distances, and the distinct moves among them.
pub(crate) struct WalkGraph<C> {
    pub cells: Vec<C>,
    /// The number of cells within each distance.
    pub within: Vec<usize>,
    /// For each cell but those that are reached only by a walk's last move, its share of `landings`.
    pub moves: Vec<Range<usize>>,
    pub landings: Vec<u32>,
}

impl<B: Board, M: MoveSet<B>> Job<'_, B, M> {
    /// The graph for walks of so many moves from the starts. If they are counted in big integers,
    /// an addition weighs more against the limit.
    #[inline(never)]
    pub fn walk_graph(&mut self, length: u64, is_big: bool) -> Result<WalkGraph<B::Cell>> {
        let most = self.options.limits.budget.unwrap_or(MAX_ADDITIONS);
        let (graph, bfs, edges) =
            (&mut self.graphs.board(None), &mut self.engines.bfs[0], &mut self.engines.edges);
        let (mut moves, mut landings, mut own) = (Vec::new(), Vec::new(), Vec::new());
        bfs.start(graph, Direction::Forward, &self.ends.starts)?;
        let (mut within, mut additions) = (vec![bfs.queue().len()], 0u64);
        let mut weight = 1;
        while bfs.depth < length && !bfs.frontier().is_empty() {
            // Each move from this layer is taken once for each move that the walks have left.
            let turns = length - bfs.depth;
            // Counting up to the limit takes seconds, so a layer that is well past it is refused at once.
            let expected = landings.len() as u64 + sample_moves(graph, bfs.frontier(), edges)?;
            if expected > MAX_LANDINGS as u64 * 5 / 4 {
                return Err(too_many_moves());
            }
            bfs.step(graph, NodeSet::default())?;
            for visit in &bfs.queue()[moves.len()..within[within.len() - 1]] {
                own.clear();
                graph.moves(visit.node, Direction::Forward, Listing::default(), edges)?;
                own.extend(edges.as_slice().iter().filter_map(|edge| bfs.marks.get(edge.node)));
                own.sort_unstable();
                own.dedup();
                additions = additions.saturating_add(turns.saturating_mul(own.len() as u64));
                if is_big {
                    weight = weight.max(big_weight(length, own.len()));
                }
                if additions.saturating_mul(weight) > most {
                    return Err(too_long(length, most, weight));
                }
                if landings.len() + own.len() > MAX_LANDINGS {
                    return Err(too_many_moves());
                }
                let first = landings.len();
                own.iter().try_for_each(|&landing| push(&mut landings, landing))?;
                push(&mut moves, first..landings.len())?;
            }
            push(&mut within, bfs.queue().len())?;
        }
        let cells = collect(bfs.queue().iter().map(|visit| graph.cell(visit.node)))?;
        Ok(WalkGraph { cells, within, moves, landings })
    }
}

/// About how many moves a large layer has, by a sample. A small one counts as having none.
fn sample_moves(graph: &mut impl Graph, layer: &[Edge], edges: &mut Edges) -> Result<u64> {
    const SAMPLES: usize = 1024;
    let (stride, mut moves) = (layer.len() / SAMPLES, 0u64);
    if stride < 16 {
        return Ok(0);
    }
    for (sample, part) in layer.chunks_exact(stride).enumerate() {
        // An uneven step cannot keep time with a pattern in the board.
        let visit = part[FxBuildHasher.hash_one(sample) as usize % stride];
        graph.moves(visit.node, Direction::Forward, Listing::default(), edges)?;
        moves += edges.as_slice().iter().map(|edge| edge.node).unique().count() as u64;
    }
    Ok(moves * stride as u64)
}

/// How many plain additions one of big integers is worth, if no cell has more than so many `moves`.
/// A count then gains at most log2(moves) bits a move, and on average has half of its final words.
fn big_weight(length: u64, moves: usize) -> u64 {
    let bits = length.saturating_mul(moves.next_power_of_two().ilog2().into());
    ALLOCATION + bits / 128
}

#[cold]
fn too_many_moves() -> Error {
    let message = format!(
        "the cells within reach have too many moves to count walks: the limit is {MAX_LANDINGS}; \
         use shorter walks, a smaller board or a piece of shorter range"
    );
    Error::new(ErrorKind::TooLarge, message)
}

#[cold]
fn too_long(length: u64, most: u64, weight: u64) -> Error {
    let big = match weight {
        1 => String::new(),
        _ => format!(", where one of big integers counts as {weight}"),
    };
    let message = format!(
        "counting walks of {length} moves takes more than the limit of {most} additions{big}; \
         shorten them, or raise the limit with `with_budget`"
    );
    Error::new(ErrorKind::BudgetSpent, message)
}
