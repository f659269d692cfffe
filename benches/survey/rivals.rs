//! What a user would do without gridleap: call `pathfinding`, or write a textbook search over arrays.

use crate::world::*;
use pathfinding::prelude as pf;
use std::{cmp::Reverse, collections::BinaryHeap};

/// Real costs are whole numbers of this unit, which spares the rivals an ordered float.
pub const UNIT: f64 = (1u64 << 24) as f64;

impl Job {
    /// The cell without its state, which is kept as a layer.
    #[inline(always)]
    fn place(&self, at: Cell) -> Cell {
        let (_, row, col) = at.parts();
        if self.form == Form::State { Cell::new(0, row, col) } else { at }
    }

    #[inline(always)]
    fn value(&self, at: Cell) -> u64 {
        self.values[self.index(self.place(at))] as u64
    }

    /// Each move from a cell, or with `sign` -1 each move to it.
    #[inline(always)]
    fn each(&self, from: Cell, sign: i32, mut land: impl FnMut(Cell)) {
        let ((layer, row, col), (layers, rows, cols)) = (from.parts(), self.size);
        let open = |l: i32, r: i32, c: i32| {
            (l as u32) < layers as u32
                && (r as u32) < rows as u32
                && (c as u32) < cols as u32
                && !self.blocked[((l * rows + r) * cols + c) as usize]
        };
        let offsets = self.offsets.iter().map(|&(l, r, c)| (l * sign, r * sign, c * sign));
        macro_rules! keep {
            ($to:expr) => {{
                let to = $to;
                let (low, high) = if sign > 0 { (from, to) } else { (to, from) };
                if self.form != Form::Filter || self.value(high) <= self.value(low) + 5 {
                    land(to)
                }
            }};
        }
        match (self.shape, self.kind) {
            _ if self.form == Form::State => {
                for (_, r, c) in offsets {
                    let to = || Cell::new((layer + 1) % PHASES, row + r, col + c);
                    if open(0, row + r, col + c) && self.value(to()) as i32 != (layer + 1) % PHASES
                    {
                        keep!(to())
                    }
                }
            }
            (Shape::Torus, _) => {
                for (_, r, c) in offsets {
                    let wrap = |at: i32, end: i32| {
                        if at < 0 {
                            at + end
                        } else if at >= end {
                            at - end
                        } else {
                            at
                        }
                    };
                    let (r, c) = (wrap(row + r, rows), wrap(col + c, cols));
                    if open(0, r, c) {
                        keep!(Cell::new(0, r, c))
                    }
                }
            }
            (Shape::Hex, _) => {
                for (_, r, q) in offsets {
                    let c = col - (row >> 1) + q + ((row + r) >> 1);
                    if open(0, row + r, c) {
                        keep!(Cell::new(0, row + r, c))
                    }
                }
            }
            (_, Kind::Rook | Kind::Queen | Kind::Slider) => {
                for (_, r, c) in offsets {
                    let mut at = (row, col);
                    while open(0, at.0 + r, at.1 + c) {
                        at = (at.0 + r, at.1 + c);
                        if self.kind != Kind::Slider {
                            keep!(Cell::new(0, at.0, at.1))
                        }
                    }
                    if self.kind == Kind::Slider && at != (row, col) {
                        keep!(Cell::new(0, at.0, at.1))
                    }
                }
            }
            (_, Kind::Horse) => {
                for (_, r, c) in offsets {
                    let leg = if sign > 0 {
                        (row + r / 2, col + c / 2)
                    } else {
                        (row + r - r / 2, col + c - c / 2)
                    };
                    if open(0, row + r, col + c) && open(0, leg.0, leg.1) {
                        keep!(Cell::new(0, row + r, col + c))
                    }
                }
            }
            _ => {
                for (l, r, c) in offsets {
                    if open(layer + l, row + r, col + c) {
                        keep!(Cell::new(layer + l, row + r, col + c))
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn cost(&self, from: Cell, to: Cell) -> u64 {
        match self.ask {
            Ask::CellCost | Ask::CostField => self.value(to),
            Ask::MoveCost => 1 + self.value(to).abs_diff(self.value(from)),
            Ask::RealCost => {
                let (_, r, c) = self.apart(from, to);
                let length = if self.shape == Shape::Hex {
                    1.0
                } else {
                    ((r * r + c * c).max(1) as f64).sqrt()
                };
                (real(self.value(to) as u8) * length * UNIT) as u64
            }
            _ => 1,
        }
    }

    #[inline(always)]
    fn apart(&self, a: Cell, b: Cell) -> (i32, i32, i32) {
        let (a, b) = (self.place(a).parts(), self.place(b).parts());
        let (l, r, c) = ((a.0 - b.0).abs(), (a.1 - b.1).abs(), (a.2 - b.2).abs());
        if self.shape == Shape::Torus {
            (l, r.min(self.size.1 - r), c.min(self.size.2 - c))
        } else {
            (l, r, c)
        }
    }

    /// The usual heuristic for the piece and the board.
    #[inline(always)]
    pub fn least_moves(&self, at: Cell, goal: Cell) -> u64 {
        let (l, r, c) = self.apart(at, goal);
        let moves = match (self.shape, self.kind) {
            (Shape::Hex, _) => {
                let (a, b) = (at.parts(), goal.parts());
                let q = (a.2 - (a.1 >> 1)) - (b.2 - (b.1 >> 1));
                r.max(q.abs()).max((q + a.1 - b.1).abs())
            }
            (_, Kind::Wazir) => l + r + c,
            (_, Kind::King) => r.max(c),
            (_, Kind::Knight | Kind::Horse | Kind::Crab) => {
                ((r.max(c) + 1) / 2).max((r + c + 2) / 3)
            }
            (_, Kind::Zebra) => ((r.max(c) + 2) / 3).max((r + c + 4) / 5),
            _ => 0,
        };
        moves as u64
    }

    /// No move costs less than 1.
    #[inline(always)]
    fn bound(&self, at: Cell, goal: Cell) -> u64 {
        self.least_moves(at, goal) * if self.ask == Ask::RealCost { UNIT as u64 } else { 1 }
    }

    #[inline(always)]
    fn is_goal(&self, at: Cell, goal: Cell) -> bool {
        match self.ask {
            Ask::Nearest => self.targets[self.index(at)],
            Ask::Field | Ask::CostField | Ask::Range => false,
            _ => self.place(at) == goal,
        }
    }

    fn has_one_goal(&self) -> bool {
        !matches!(self.ask, Ask::Nearest | Ask::Field | Ask::CostField | Ask::Range)
    }
    pub fn has_bound(&self) -> bool {
        self.has_one_goal() && !matches!(self.kind, Kind::Rook | Kind::Queen | Kind::Slider)
    }
    fn answer(&self, total: Option<u64>) -> f64 {
        total
            .map_or(-1.0, |total| total as f64 / if self.ask == Ask::RealCost { UNIT } else { 1.0 })
    }

    /// A leaper's moves stay on the stack; only a rider's are allocated.
    #[inline(always)]
    fn list(&self, from: Cell, sign: i32) -> smallvec::SmallVec<[Cell; 8]> {
        let mut all = smallvec::SmallVec::new();
        self.each(
            from,
            sign,
            #[inline(always)]
            |to| all.push(to),
        );
        all
    }
}

pub fn real(value: u8) -> f64 {
    0.63 + 0.37 * value as f64
}

pub type Rival<'a> = Box<dyn FnMut() -> Vec<f64> + 'a>;

/// Every search of `pathfinding` that can do the job.
pub fn pathfinding(job: &Job) -> Vec<Rival<'_>> {
    fn each<'a>(job: &'a Job, ask: impl Fn(Cell, Cell) -> f64 + 'a) -> Rival<'a> {
        Box::new(move || job.pairs.iter().map(|&(a, b)| ask(a, b)).collect())
    }
    let priced =
        move |&at: &Cell| job.list(at, 1).into_iter().map(move |to| (to, job.cost(at, to)));
    let moves =
        move |route: Option<Vec<Cell>>| job.answer(route.map(|route| route.len() as u64 - 1));
    let mut rivals = Vec::new();
    match job.ask {
        Ask::Field | Ask::CostField => rivals.push(each(job, move |a, b| {
            job.answer(
                if a == b { Some(0) } else { None }
                    .or(pf::dijkstra_all(&a, priced).get(&b).map(|it| it.1)),
            )
        })),
        Ask::Range => rivals.push(each(job, move |a, _| {
            pf::dijkstra_reach(&a, priced).take_while(|it| it.total_cost <= RANGE).count() as f64
        })),
        ask if ask.has_costs() => rivals.push(each(job, move |a, b| {
            job.answer(pf::dijkstra(&a, priced, |&at| job.is_goal(at, b)).map(|it| it.1))
        })),
        ask => {
            rivals.push(each(job, move |a, b| {
                moves(pf::bfs(&a, |&at| job.list(at, 1), |&at| job.is_goal(at, b)))
            }));
            if ask != Ask::Nearest && job.form != Form::State && job.kind != Kind::Slider {
                rivals.push(each(job, move |a, b| {
                    moves(pf::bfs_bidirectional(
                        &a,
                        &b,
                        |&at| job.list(at, 1),
                        |&at| job.list(at, -1),
                    ))
                }));
            }
        }
    }
    if job.has_bound() {
        rivals.push(each(job, move |a, b| {
            job.answer(
                pf::astar(&a, priced, |&at| job.bound(at, b), |&at| job.is_goal(at, b))
                    .map(|it| it.1),
            )
        }));
    }
    rivals
}

/// Arrays by cell, which a stamp clears between queries.
struct Arrays {
    stamp: u32,
    seen: Vec<u32>,
    total: Vec<u64>,
    origin: Vec<Cell>,
    queue: Vec<Cell>,
    heap: BinaryHeap<(Reverse<u64>, u64, Cell)>,
}

impl Arrays {
    fn new(job: &Job) -> Self {
        let cells = job.blocked.len() * if job.form == Form::State { PHASES as usize } else { 1 };
        Arrays {
            stamp: 0,
            seen: vec![0; cells],
            total: vec![0; cells],
            origin: vec![Cell::new(0, 0, 0); cells],
            queue: Vec::new(),
            heap: BinaryHeap::new(),
        }
    }

    fn start(&mut self, job: &Job, from: Cell) {
        self.stamp += 1;
        (self.seen[job.index(from)], self.total[job.index(from)]) = (self.stamp, 0);
    }

    fn total(&self, job: &Job, at: Cell) -> Option<u64> {
        (self.seen[job.index(at)] == self.stamp).then(|| self.total[job.index(at)])
    }

    fn arrive(&self, job: &Job, from: Cell, goal: Cell) -> f64 {
        if job.ask != Ask::Distance {
            let route: Vec<_> = std::iter::successors(Some(goal), |&at| {
                (at != from).then(|| self.origin[job.index(at)])
            })
            .collect();
            std::hint::black_box(route);
        }
        job.answer(self.total(job, goal))
    }

    fn breadth_first(&mut self, job: &Job, from: Cell, goal: Cell) -> f64 {
        self.start(job, from);
        self.queue.clear();
        self.queue.push(from);
        let mut next = 0;
        while let Some(&at) = self.queue.get(next) {
            next += 1;
            let moves = self.total[job.index(at)];
            if job.is_goal(at, goal) {
                return self.arrive(job, from, at);
            }
            if job.ask == Ask::Range && moves == RANGE {
                break;
            }
            job.each(
                at,
                1,
                #[inline(always)]
                |to| {
                    let i = job.index(to);
                    if self.seen[i] != self.stamp {
                        (self.seen[i], self.total[i], self.origin[i]) = (self.stamp, moves + 1, at);
                        self.queue.push(to);
                    }
                },
            );
        }
        match job.ask {
            Ask::Range => self.queue.len() as f64,
            Ask::Field => job.answer(self.total(job, goal)),
            _ => -1.0,
        }
    }

    fn best_first(&mut self, job: &Job, from: Cell, goal: Cell, is_guided: bool) -> f64 {
        self.start(job, from);
        self.heap.clear();
        self.heap.push((Reverse(0), 0, from));
        while let Some((_, total, at)) = self.heap.pop() {
            if total > self.total[job.index(at)] {
                continue;
            }
            if job.is_goal(at, goal) {
                return self.arrive(job, from, at);
            }
            job.each(
                at,
                1,
                #[inline(always)]
                |to| {
                    let (i, total) = (job.index(to), total + job.cost(at, to));
                    if self.seen[i] != self.stamp || total < self.total[i] {
                        (self.seen[i], self.total[i], self.origin[i]) = (self.stamp, total, at);
                        self.heap.push((
                            Reverse(total + if is_guided { job.bound(to, goal) } else { 0 }),
                            total,
                            to,
                        ));
                    }
                },
            );
        }
        if job.ask == Ask::CostField { job.answer(self.total(job, goal)) } else { -1.0 }
    }
}

/// A queue or a binary heap over arrays, with and without the heuristic.
pub fn by_hand(job: &Job) -> Vec<Rival<'_>> {
    let run = move |is_guided: bool| -> Rival<'_> {
        Box::new(move || {
            let mut arrays = Arrays::new(job);
            job.pairs
                .iter()
                .enumerate()
                .map(|(turn, &(from, goal))| {
                    if job.is_one_off && turn > 0 {
                        arrays = Arrays::new(job);
                    }
                    if is_guided || job.ask.has_costs() {
                        arrays.best_first(job, from, goal, is_guided)
                    } else {
                        arrays.breadth_first(job, from, goal)
                    }
                })
                .collect()
        })
    };
    if job.has_bound() { vec![run(false), run(true)] } else { vec![run(false)] }
}
