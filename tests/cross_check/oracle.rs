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
    /// Hoppers that land within so many steps.
    ShortCannon(At, u32),
    ShortGrasshop(At, u32),
    /// Some legs once, and then up to `range` legs of a cycle.
    Line {
        head: Vec<Leg>,
        cycle: Vec<Leg>,
        range: Option<u32>,
    },
}

/// A step, and the cells that must be open, both from where the leg begins.
pub type Leg = (At, Vec<At>);

/// How far a move has come.
#[derive(Clone, Copy)]
struct Spot {
    origin: At,
    /// The sum of the steps so far. Only a table looks at it.
    total: At,
    at: At,
    is_turned: bool,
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
    /// Offset hexagons on a cylinder, or with `rows` on a torus.
    ShovedAndGlued {
        axis: usize,
        sign: i64,
        rows: bool,
    },
    /// No law holds: each cell and whole offset lead to a cell that this seed picks, or to none.
    Table(u64),
}

/// In a table, no longer offset leads anywhere.
pub const TABLE_REACH: i64 = 12;

#[derive(Clone, Debug)]
pub struct World {
    pub size: At,
    pub topology: Topology,
    pub blocked: Vec<bool>,
}

impl Spot {
    fn start(origin: At) -> Self {
        Self { origin, total: [0; 3], at: origin, is_turned: false }
    }
}

fn sum(one: At, other: At) -> At {
    std::array::from_fn(|axis| one[axis] + other[axis])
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

    /// Where one offset leads.
    pub fn shift(&self, from: At, by: At) -> Option<At> {
        self.step(Spot::start(from), by).map(|spot| spot.at)
    }

    fn step(&self, from: Spot, mut by: At) -> Option<Spot> {
        let (total, mut is_turned) = (sum(from.total, by), from.is_turned);
        by[1] *= if is_turned { -1 } else { 1 };
        let mut to = sum(from.at, by);
        let [_, height, width] = self.size;
        let (shoved, glued) = match self.topology {
            Topology::Flat => (None, None),
            Topology::Shoved { axis, sign } => (Some((axis, sign)), None),
            Topology::Glued { rows, mirrored } => (None, Some((rows, mirrored))),
            Topology::ShovedAndGlued { axis, sign, rows } => {
                (Some((axis, sign)), Some((rows, false)))
            }
            Topology::Table(seed) => {
                let mix =
                    |seed, &number: &i64| fastrand::Rng::with_seed(seed ^ number as u64).u64(..);
                let random =
                    &mut fastrand::Rng::with_seed(from.origin.iter().chain(&total).fold(seed, mix));
                let is_near = total.iter().all(|axis| axis.abs() <= TABLE_REACH);
                to = if is_near && random.u8(..8) > 0 {
                    self.any_cell(random)
                } else {
                    return None;
                };
                (None, None)
            }
        };
        if let Some((axis, sign)) = shoved {
            let shove = |line: i64| (line + sign * (line & 1)) / 2;
            to[3 - axis] += shove(to[axis]) - shove(from.at[axis]);
        }
        if let Some((rows, mirrored)) = glued {
            while !(0..width).contains(&to[2]) {
                to[2] += if to[2] < 0 { width } else { -width };
                if mirrored {
                    (to[1], is_turned) = (height - 1 - to[1], !is_turned);
                }
            }
            while rows && !(0..height).contains(&to[1]) {
                to[1] += if to[1] < 0 { height } else { -height };
            }
        }
        let is_on_board = (0..3).all(|axis| (0..self.size[axis]).contains(&to[axis]));
        is_on_board.then_some(Spot { total, at: to, is_turned, ..from })
    }

    /// The end of a leg, if nothing is in the way.
    fn take(&self, from: Spot, (by, via): &Leg) -> Option<Spot> {
        let open = |&by: &At| self.step(from, by).filter(|spot| self.is_open(spot.at));
        open(by).filter(|_| via.iter().all(|by| open(by).is_some()))
    }

    fn line(&self, mut spot: Spot, head: &[Leg], cycle: &[Leg], range: Option<u32>) -> Vec<Spot> {
        let mut stops = Vec::new();
        for leg in head {
            let Some(next) = self.take(spot, leg) else { return stops };
            spot = next;
            stops.push(spot);
        }
        // By then a line has been in every state that it ever will be.
        let most = range.unwrap_or((2 * cycle.len() * self.blocked.len()).max(100) as u32);
        let (joint, is_table) = (spot.at, matches!(self.topology, Topology::Table(_)));
        for (legs, leg) in (1..=most as usize).zip(cycle.iter().cycle()) {
            let Some(next) = self.take(spot, leg) else { break };
            // On any other board the line only repeats itself from here.
            if is_table && legs % cycle.len() == 0 && next.at == joint {
                break;
            }
            spot = next;
            stops.push(spot);
        }
        stops
    }

    pub fn landings(&self, from: At, piece: &[Move]) -> Vec<At> {
        let start = Spot::start(from);
        let ray = |by: At, range: u32| {
            let spots = std::iter::successors(self.step(start, by), move |&at| self.step(at, by));
            let is_new = move |spot: &Spot| spot.at != from || spot.is_turned && by[1] != 0;
            spots.take_while(is_new).take(range as usize)
        };
        let open = |spot: &Spot| self.is_open(spot.at);
        let hop = |by, range| ray(by, range).skip_while(open).skip(1).take_while(open);
        let mut all = Vec::new();
        for rule in piece {
            match *rule {
                Move::Leap(by, ref via) => all.extend(self.take(start, &(by, via.clone()))),
                Move::Ride(by, range) => {
                    all.extend(ray(by, range.unwrap_or(u32::MAX)).take_while(open))
                }
                Move::Cannon(by) => all.extend(hop(by, u32::MAX)),
                Move::Grasshop(by) => all.extend(hop(by, u32::MAX).next()),
                Move::ShortCannon(by, range) => all.extend(hop(by, range)),
                Move::ShortGrasshop(by, range) => all.extend(hop(by, range).next()),
                Move::Slide(by) => {
                    let is_stopped = |&at: &Spot| self.step(at, by).is_none_or(|next| !open(&next));
                    all.extend(ray(by, u32::MAX).take_while(open).find(is_stopped));
                }
                Move::Line { ref head, ref cycle, range } => {
                    all.extend(self.line(start, head, cycle, range))
                }
            }
        }
        all.into_iter().map(|spot| spot.at).filter(|&at| at != from).collect()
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

/// The well-known pieces of several legs, by name or notation, each from one of its lines.
pub fn bent_pieces() -> Vec<(&'static str, Vec<Move>)> {
    let plain = |steps: &[(i64, i64)]| steps.iter().map(|&step| (step, vec![])).collect::<Vec<_>>();
    let rose = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];
    let lines = [
        ("gryphon", plain(&[(1, 1)]), plain(&[(1, 0)]), None),
        ("manticore", plain(&[(1, 0)]), plain(&[(1, 1)]), None),
        ("t[NB2]", plain(&[(2, 1)]), plain(&[(1, 1)]), Some(2)),
        ("t[WzB]", plain(&[(1, 0)]), plain(&[(1, 1), (1, -1)]), None),
        ("crooked-bishop", vec![], plain(&[(1, 1), (1, -1)]), None),
        ("crooked-rook", vec![], plain(&[(1, 0), (0, 1)]), None),
        ("zR3", vec![], plain(&[(1, 0), (0, 1)]), Some(3)),
        ("rose", plain(&rose), plain(&[(-2, 1)]), Some(1)),
        ("moa", vec![], vec![((2, 1), vec![(1, 1)])], Some(1)),
        ("nNN", vec![], vec![((2, 1), vec![(1, 0)])], None),
        ("n[W]F", vec![], vec![((1, 1), vec![(1, 0), (0, 1)])], Some(1)),
    ];
    let images = |head: &[_], cycle: &[_], range| {
        let image = |(swaps, down, right): (bool, i64, i64)| {
            let turn =
                |(a, b)| if swaps { [0, b * down, a * right] } else { [0, a * down, b * right] };
            let leg =
                |(by, via): &(_, Vec<_>)| (turn(*by), via.iter().copied().map(turn).collect());
            Move::Line {
                head: head.iter().map(leg).collect(),
                cycle: cycle.iter().map(leg).collect(),
                range,
            }
        };
        itertools::iproduct!([false, true], [1, -1], [1, -1]).map(image).collect::<Vec<_>>()
    };
    let mut pieces: Vec<_> =
        lines.map(|(name, head, cycle, range)| (name, images(&head, &cycle, range))).into();
    // These two have a second kind of line: one that turns the other way first.
    let mut add = |name, more| pieces.iter_mut().find(|it| it.0 == name).unwrap().1.extend(more);
    add("t[WzB]", images(&plain(&[(1, 0)]), &plain(&[(1, 1), (-1, 1)]), None));
    add(
        "rose",
        images(
            &plain(&[(2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1)]),
            &plain(&[(-1, 2)]),
            Some(1),
        ),
    );
    pieces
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
