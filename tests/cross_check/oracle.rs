//! The oracle: petgraph, on a graph from a move generator that shares nothing with the library.
//!
//! The library adds up a move's offset and folds it once. This walks step by step instead, and
//! turns over at each mirrored seam.

#![allow(dead_code, reason = "the library's own tests use a part")]

use std::collections::HashMap;

use petgraph::algo::dijkstra;
use petgraph::graphmap::DiGraphMap;

/// `[layer, row, col]`.
pub type At = [i64; 3];

#[derive(Clone, Debug)]
pub enum Move {
    /// The landing, and the cells that must be open.
    Leap(At, Vec<At>),
    Ride(At, Option<u32>),
    Cannon(At),
    Grasshop(At),
    Slide(At),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Flat,
    Glued {
        rows: bool,
        mirrored: bool,
    },
    /// Offset hexagons: the axis that is shoved, and -1 if its odd lines are, 1 if its even ones.
    Shoved {
        axis: usize,
        sign: i64,
    },
}

#[derive(Clone, Debug)]
pub struct World {
    pub size: At,
    pub topology: Topology,
    pub blocked: Vec<bool>,
}

impl World {
    pub fn random(size: At, topology: Topology, percent: u32, random: &mut fastrand::Rng) -> Self {
        let blocked =
            (0..size.iter().product()).map(|_: i64| random.u32(..100) < percent).collect();
        Self { size, topology, blocked }
    }

    pub fn cells(&self) -> impl Iterator<Item = At> + use<> {
        let [layers, rows, cols] = self.size;
        itertools::iproduct!(0..layers, 0..rows, 0..cols).map(At::from)
    }

    pub fn any_cell(&self, random: &mut fastrand::Rng) -> At {
        self.size.map(|side| random.i64(0..side))
    }

    pub fn is_open(&self, [layer, row, col]: At) -> bool {
        !self.blocked[((layer * self.size[1] + row) * self.size[2] + col) as usize]
    }

    /// One step: where it lands, and the direction in which a ray goes on.
    fn step(&self, from: At, mut by: At) -> Option<(At, At)> {
        let mut to: At = std::array::from_fn(|axis| from[axis] + by[axis]);
        let [_, height, width] = self.size;
        match self.topology {
            Topology::Flat => {}
            Topology::Shoved { axis, sign } => {
                let shove = |line: i64| (line + sign * (line & 1)) / 2;
                to[3 - axis] += shove(to[axis]) - shove(from[axis]);
            }
            Topology::Glued { rows, mirrored } => {
                while !(0..width).contains(&to[2]) {
                    to[2] += if to[2] < 0 { width } else { -width };
                    if mirrored {
                        (to[1], by[1]) = (height - 1 - to[1], -by[1]);
                    }
                }
                while rows && !(0..height).contains(&to[1]) {
                    to[1] += if to[1] < 0 { height } else { -height };
                }
            }
        }
        (0..3).all(|axis| (0..self.size[axis]).contains(&to[axis])).then_some((to, by))
    }

    pub fn landings(&self, from: At, piece: &[Move]) -> Vec<At> {
        let ray = |by: At| {
            let states = std::iter::successors(self.step(from, by), |&(at, by)| self.step(at, by));
            states.take_while(move |&state| state != (from, by))
        };
        let open = |&(at, _): &(At, At)| self.is_open(at);
        let mut all = Vec::new();
        for rule in piece {
            match *rule {
                Move::Leap(by, ref via) => {
                    let is_free = |&leg| self.step(from, leg).is_some_and(|state| open(&state));
                    all.extend(self.step(from, by).filter(|_| via.iter().all(is_free)));
                }
                Move::Ride(by, range) => {
                    all.extend(ray(by).take_while(open).take(range.unwrap_or(u32::MAX) as usize));
                }
                Move::Cannon(by) => all.extend(ray(by).skip_while(open).skip(1).take_while(open)),
                Move::Grasshop(by) => all.extend(ray(by).skip_while(open).nth(1)),
                Move::Slide(by) => {
                    let is_stopped =
                        |&(at, by): &_| self.step(at, by).is_none_or(|next| !open(&next));
                    all.extend(ray(by).take_while(open).find(is_stopped));
                }
            }
        }
        all.into_iter().filter(open).map(|(at, _)| at).filter(|&at| at != from).collect()
    }

    /// Every cell is a node, since a piece may leave a blocked start.
    pub fn graph(&self, piece: &[Move]) -> Graph {
        let mut graph = DiGraphMap::default();
        for from in self.cells() {
            graph.add_node(from);
            for to in self.landings(from, piece) {
                graph.add_edge(from, to, ());
            }
        }
        Graph(graph)
    }
}

pub struct Graph(pub DiGraphMap<At, (), rustc_hash::FxBuildHasher>);

impl Graph {
    pub fn distances(&self, from: At) -> HashMap<At, u64> {
        dijkstra(&self.0, from, None, |_| 1).into_iter().collect()
    }

    #[track_caller]
    pub fn assert_route(&self, route: &[At], from: At, to: At, distance: u64) {
        assert_eq!(
            (route[0], route[route.len() - 1], route.len() as u64),
            (from, to, distance + 1)
        );
        assert!(route.windows(2).all(|pair| self.0.contains_edge(pair[0], pair[1])), "{route:?}");
    }
}

/// The leaps `(±m, ±n)` and `(±n, ±m)`.
pub fn leaper(m: i64, n: i64) -> Vec<Move> {
    let leaps = itertools::iproduct!([[m, n], [n, m]], [1, -1], [1, -1]);
    leaps
        .map(|([row, col], down, right)| Move::Leap([0, row * down, col * right], vec![]))
        .collect()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
