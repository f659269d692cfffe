//! A* on a mesh towards one goal, where a move costs 1 or its length.
//!
//! With a close bound, ranks are nearly all different or nearly all equal, and batches are no help.
//! So this takes one node at a time, the newest first, from a ring of buckets. A bucket is a little
//! wide, so a node may be left a second time.

use crate::board::{Grid, Shape};
use crate::engine::graph::Graph;
use crate::engine::graph::marks::{Marks, Node, WALL, seen};
use crate::engine::graph::mesh::Mesh;
use crate::engine::steps::Steps;
use crate::engine::{Query, Side, Spot, ones};
use crate::error::{Result, zeroed};
use crate::point::Point3;

const RING: usize = 256;
const MAX_LEAPS: usize = 32;
/// Totals that are closer than this differ only by rounding.
const HAIR: f64 = 1e-7;
const LABELLED: u8 = seen(Side::Ahead);

/// The goal, the bound, and when to give up.
pub(crate) struct Aim {
    shape: Shape,
    goal: Point3,
    /// The bound is the greatest of these forms of the offset to the goal.
    forms: Vec<[f64; 3]>,
    /// Whether signs do not matter, so that the offset may be taken across a seam.
    is_folded: bool,
    /// If a move costs 1: whether each changes the colour of a chessboard's square.
    alternates: Option<bool>,
    buckets_a_unit: f64,
    most: f64,
    /// The nodes that may be left, and how far the rank may rise.
    patience: (u64, f64),
}

impl Aim {
    /// For a goal that is at least so many moves away. It gives up when floods would be quicker.
    pub fn by_moves(query: &Query<'_>, steps: &Steps, at_least: u64) -> Option<Self> {
        let walls = steps.bounds()?.walls.iter().filter(|wall| wall.pace > 0);
        let forms = walls.map(|wall| {
            [wall.normal.layer, wall.normal.row, wall.normal.col]
                .map(|it| it as f64 / wall.pace as f64)
        });
        let aim = Self::new(query, steps, forms.collect(), query.limits.max_moves as f64)?;
        let size = aim.shape.size?;
        let is_odd = |by: Point3| (by.layer + by.row + by.col) & 1 == 1;
        let is_chequered = aim.shape.wrap.is_none() || (size.row | size.col) & 1 == 0;
        let alternates = Some(
            is_chequered && steps.leaps.iter().all(|leap| leap.range == 1 && is_odd(leap.offset)),
        );
        let flood = at_least
            .saturating_pow(if size.layer > 1 { 3 } else { 2 })
            .min((size.layer * size.row * size.col) as u64 / 16);
        Some(Self {
            alternates,
            patience: (aim.patience.0.min(flood / 2), 8.0 + at_least as f64 / 16.0),
            ..aim
        })
    }

    pub fn by_length(query: &Query<'_>, steps: &Steps) -> Option<Self> {
        let aim = Self::new(
            query,
            steps,
            steps.gauge().chords.iter().map(|&[row, col]| [0.0, row, col]).collect(),
            f64::MAX,
        )?;
        let shortest = steps
            .leaps
            .iter()
            .map(|leap| aim.shape.square(leap.offset))
            .fold(f64::MAX, f64::min)
            .sqrt();
        Some(Self { buckets_a_unit: 8.0 / shortest, ..aim })
    }

    fn new(query: &Query<'_>, steps: &Steps, mut forms: Vec<[f64; 3]>, most: f64) -> Option<Self> {
        let terrain = query.terrain?;
        let &[goal] = terrain.ends[1] else { return None };
        let (shape, is_folded) = (terrain.shape, steps.is_mirror_proof());
        forms.retain(|form| !is_folded || form.iter().all(|&part| part >= 0.0));
        let fits =
            !steps.is_filtered && !forms.is_empty() && steps.unrolled.as_ref()?.len() <= MAX_LEAPS;
        let (goal, patience) = (shape.axial(goal), (query.limits.visits(), f64::MAX));
        (fits && !shape.is_mirrored() && (is_folded || shape.wrap.is_none())).then_some(Self {
            shape,
            goal,
            forms,
            is_folded,
            alternates: None,
            buckets_a_unit: 1.0,
            most,
            patience,
        })
    }

    #[inline(always)]
    fn bound(&self, cell: Point3) -> f64 {
        let at = self.shape.axial(cell);
        let [mut layer, mut row, mut col] =
            [self.goal.layer - at.layer, self.goal.row - at.row, self.goal.col - at.col];
        if self.is_folded {
            [layer, row, col] = [layer.abs(), row.abs(), col.abs()];
        }
        if let (Some(wrap), Some(size)) = (self.shape.wrap, self.shape.size) {
            col = col.min(size.col - col);
            row = if wrap.glues_rows() { row.min(size.row - row) } else { row };
        }
        let forms = self
            .forms
            .iter()
            .map(|it| it[0] * layer as f64 + it[1] * row as f64 + it[2] * col as f64);
        let bound = forms.fold(0.0, |most, form| if form > most { form } else { most });
        let Some(alternates) = self.alternates else { return bound };
        let moves = (bound + (1.0 - 1e-4)) as i64;
        (moves + ((moves + layer + row + col) & i64::from(alternates))) as f64
    }
}

/// The memory of the search.
#[derive(Debug, Default)]
pub(crate) struct Aimed {
    /// By node, where it is `LABELLED`: its total, and the node before.
    totals: Vec<f64>,
    links: Vec<Node>,
    /// Each node that waits, with its total and its rank.
    ring: Vec<Vec<(Node, f64, f64)>>,
}

/// A route, if it is wanted, and its total.
type Answer = Option<(Vec<Spot>, f64)>;

impl Aimed {
    /// Searches a mesh that has just been reset; `None` if it gives up.
    pub fn run(
        &mut self,
        graph: &mut Graph<'_>,
        aim: &Aim,
        wants_route: bool,
    ) -> Result<Option<Answer>> {
        graph.mark_goals(Side::Ahead)?;
        let goal = graph.root(Side::Behind, 0)?;
        let starts: Vec<Node> = (0..graph.query.starts)
            .map(|index| graph.root(Side::Ahead, index))
            .collect::<Result<_>>()?;
        if self.totals.len() < graph.len() {
            (self.totals, self.links) = (zeroed(graph.len())?, zeroed(graph.len())?);
        }
        let Some(total) = graph
            .mesh()
            .and_then(|(mesh, grid)| self.search(mesh, grid, graph.marks, aim, &starts, goal))
        else {
            return Ok(None);
        };
        let back = std::iter::successors(Some(goal), |&node| {
            Some(self.links[node as usize]).filter(|&before| before != node)
        });
        let mut route = Vec::from_iter(
            back.take_while(|_| wants_route && total <= aim.most).map(|node| graph.spot(node)),
        );
        route.reverse();
        Ok(Some((total <= aim.most).then_some((route, total))))
    }

    /// The goal's total, which is infinite if it has no route.
    fn search(
        &mut self,
        mesh: &Mesh,
        grid: &Grid,
        marks: &mut Marks,
        aim: &Aim,
        starts: &[Node],
        goal: Node,
    ) -> Option<f64> {
        let Self { totals, links, ring } = self;
        ring.resize_with(RING, Vec::new);
        ring.iter_mut().for_each(Vec::clear);
        let (bound, bucket) = (
            |node| aim.bound(mesh.frame.point(node)),
            |rank: f64| (rank * aim.buckets_a_unit + HAIR) as i64 as usize,
        );
        let first = starts.iter().map(|&start| bound(start)).fold(f64::MAX, f64::min);
        let (mut now, mut last, mut left) = (bucket(first), 0, aim.patience.0);
        let mut best = if starts.contains(&goal) { 0.0 } else { f64::INFINITY };
        for &start in starts {
            last = last.max(bucket(bound(start)));
            marks.set(start, LABELLED);
            (totals[start as usize], links[start as usize]) = (0.0, start);
            ring[bucket(bound(start)) % RING].push((start, 0.0, bound(start)));
        }
        let mut landings = [(0, 0.0); 2 * MAX_LEAPS];
        while now <= last && now <= bucket(best.min(aim.most).min(1e15)) {
            if last - now >= RING || now as f64 / aim.buckets_a_unit - first > aim.patience.1 {
                return None;
            }
            while let Some((node, total, rank)) = ring[now % RING].pop() {
                if totals[node as usize] < total || rank > best - HAIR {
                    continue;
                }
                left = left.checked_sub(1)?;
                let (mut count, mut better) = (0, 0u64);
                mesh.landings(
                    grid,
                    marks,
                    node,
                    #[inline(always)]
                    |to, mark, is_free, length| {
                        let total = total + if aim.alternates.is_some() { 1.0 } else { length };
                        let is_better =
                            (mark & LABELLED == 0) | (total + HAIR < totals[to as usize]);
                        landings[count % (2 * MAX_LEAPS)] = (to, total);
                        better |=
                            u64::from(is_free & (mark & WALL == 0) & is_better) << (count % 64);
                        count += 1;
                    },
                );
                for (to, total) in ones(better).map(|index| landings[index]) {
                    // On a small torus two leaps may share a landing.
                    if !marks.set(to, LABELLED) && totals[to as usize] <= total {
                        continue;
                    }
                    (totals[to as usize], links[to as usize]) = (total, node);
                    best = if to == goal { total } else { best };
                    let rank = total + bound(to);
                    last = last.max(bucket(rank));
                    ring[bucket(rank).max(now) % RING].push((to, total, rank));
                }
                if last - now >= RING {
                    return None;
                }
            }
            now += 1;
        }
        Some(best)
    }
}
