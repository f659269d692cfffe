//! Other boards and pieces than the knight on a flat grid.

use gridleap::knight::shortest_path;
use gridleap::{
    Board, Grid, Grid3, Hex, HexLayout, MoveSet, Piece, Point, Search, ValueGrid, Wrap, Wrapped,
};
use itertools::Either::{Left, Right};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, bfs_reach};

use crate::common::flat::Flat;
use crate::common::workloads::{self, Workload, random_grid};
use crate::common::{Cell, KNIGHT, WAZIR, leaper, ours, queue};
use crate::report::Report;

const SIDE: i32 = 700;
const PAIRS: usize = 40;

fn board() -> Workload {
    Workload::new("", random_grid(SIDE as usize, 25), PAIRS)
}

fn is_open(rows: &[Vec<bool>], (row, col): Cell) -> bool {
    rows.get(row as usize).and_then(|cells| cells.get(col as usize)) == Some(&false)
}

fn paths<B: Board, C: Copy + gridleap::Ends<B::Cell>>(
    mut search: Search<&B, impl MoveSet<B>>,
    pairs: &[(C, C)],
) -> Vec<Option<usize>> {
    pairs
        .iter()
        .map(|&(from, to)| search.path(from, to).unwrap().map(|route| route.len()))
        .collect()
}

/// `path` against each search of `pathfinding`, given the moves to and from a cell and a bound.
fn against_searches<
    C: Copy + Eq + std::hash::Hash,
    I: Iterator<Item = C>,
    J: Iterator<Item = C>,
>(
    report: &mut Report,
    (job, target): (&str, f64),
    pairs: &[(C, C)],
    mine: impl Fn() -> Vec<Option<usize>>,
    (onward, back): (impl Fn(C) -> I, impl Fn(C) -> J),
    bound: impl Fn(C, C) -> u32,
) {
    let each = |solve: &dyn Fn(C, C) -> Option<Vec<C>>| {
        Vec::from_iter(pairs.iter().map(|&(from, to)| Some(solve(from, to)?.len())))
    };
    let one_way = || each(&|from, to| bfs(&from, |&at| onward(at), |&at| at == to));
    let two_way = || {
        each(&|from, to| {
            bfs_bidirectional(&from, &to, |&at| Left(onward(at)), |&at| Right(back(at)))
        })
    };
    let guided = || {
        each(&|from, to| {
            Some(
                astar(
                    &from,
                    |&at| onward(at).map(|to| (to, 1)),
                    |&at| bound(at, to),
                    |&at| at == to,
                )?
                .0,
            )
        })
    };
    report.duel(
        job,
        target,
        &mine,
        &[("`bfs_bidirectional`", &two_way), ("`astar`", &guided), ("`bfs`", &one_way)],
    );
}

pub fn classic(report: &mut Report) {
    for (side, count, target) in [(8, 2000, 1.0), (30, 500, 2.0), (300, 20, 8.0)] {
        let mut random = fastrand::Rng::with_seed(side as u64);
        let mut case = || {
            let mut rows: Vec<Vec<bool>> =
                (0..side).map(|_| (0..side).map(|_| random.u8(..4) == 0).collect()).collect();
            let ends = [(); 2].map(|()| (random.i32(0..side), random.i32(0..side)));
            ends.iter().for_each(|&(row, col)| rows[row as usize][col as usize] = false);
            (rows, ends)
        };
        let cases: Vec<_> = (0..count).map(|_| case()).collect();
        let mine = || {
            Vec::from_iter(
                cases.iter().map(|(rows, [from, to])| shortest_path(rows, *from, *to).unwrap()),
            )
        };
        let usual = || {
            Vec::from_iter(cases.iter().map(|(rows, [from, to])| {
                queue::distance(rows, *from, *to).map_or(-1, u64::cast_signed)
            }))
        };
        report.duel(
            &format!("`knight::shortest_path`, a new {side}² board each call"),
            target,
            &mine,
            &[("queue", &usual)],
        );
    }
}

pub fn topologies(report: &mut Report) {
    let Workload { grid, rows, pairs, .. } = &board();
    let torus = Wrapped::new(grid.clone(), Wrap::Torus).unwrap();
    let moves = |(row, col): Cell| {
        let landings = KNIGHT.iter().map(move |(down, right)| {
            ((row + down).rem_euclid(SIDE), (col + right).rem_euclid(SIDE))
        });
        landings.filter(|&to| is_open(rows, to))
    };
    let bound = |from: Cell, to: Cell| {
        let [x, y] =
            [from.0.abs_diff(to.0), from.1.abs_diff(to.1)].map(|gap| gap.min(SIDE as u32 - gap));
        x.max(y).div_ceil(2).max((x + y).div_ceil(3))
    };
    let mine = || paths(Search::new(&torus, Piece::knight()), pairs);
    against_searches(report, ("Knight on a 700² torus", 20.0), pairs, mine, (moves, moves), bound);
    let sizes =
        || Search::new(&torus, Piece::knight()).layer_sizes(pairs[0].0).unwrap().iter().sum();
    let reach = || bfs_reach(pairs[0].0, |&at| moves(at)).count() as u64;
    report.duel("The same, `layer_sizes`", 10.0, &sizes, &[("`bfs_reach`", &reach)]);

    let hexagons = Hex::new(grid.clone(), HexLayout::OddR);
    let moves = |(row, col): Cell| {
        let shove = row & 1;
        let steps = [(-1, shove - 1), (-1, shove), (0, -1), (0, 1), (1, shove - 1), (1, shove)];
        steps
            .into_iter()
            .map(move |(down, right)| (row + down, col + right))
            .filter(|&to| is_open(rows, to))
    };
    let bound = |from: Cell, to: Cell| {
        let (r, q) = (to.0 - from.0, (to.1 - (to.0 >> 1)) - (from.1 - (from.0 >> 1)));
        r.abs().max(q.abs()).max((r + q).abs()) as u32
    };
    let mine = || paths(Search::new(&hexagons, Piece::wazir()), pairs);
    against_searches(
        report,
        ("Wazir on 700² odd-r hexagons", 15.0),
        pairs,
        mine,
        (moves, moves),
        bound,
    );
    let sizes =
        || Search::new(&hexagons, Piece::wazir()).layer_sizes(pairs[0].0).unwrap().iter().sum();
    let reach = || bfs_reach(pairs[0].0, |&at| moves(at)).count() as u64;
    report.duel("The same, `layer_sizes`", 10.0, &sizes, &[("`bfs_reach`", &reach)]);

    let mut random = fastrand::Rng::with_seed(80);
    let Workload { grid, rows, pairs, .. } =
        &Workload::new("", Grid::from_fn(80 * 80, 80, |_, _| random.u8(..4) == 0).unwrap(), PAIRS);
    let cube = Grid3::from_sheet(grid.clone(), 80).unwrap();
    let lift = |(row, col): Cell| (row / 80, row % 80, col);
    let pairs = &Vec::from_iter(pairs.iter().map(|&(from, to)| (lift(from), lift(to))));
    let moves = |(z, y, x): (i32, i32, i32)| {
        let steps = [
            (z - 1, y, x),
            (z, y - 1, x),
            (z, y, x - 1),
            (z, y, x + 1),
            (z, y + 1, x),
            (z + 1, y, x),
        ];
        steps
            .into_iter()
            .filter(|&(z, y, x)| (0..80).contains(&y) && is_open(rows, (z * 80 + y, x)))
    };
    let bound = |a: (i32, i32, i32), b: (i32, i32, i32)| {
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1) + a.2.abs_diff(b.2)
    };
    let mine = || paths(Search::new(&cube, Piece::wazir()), pairs);
    against_searches(report, ("Wazir in an 80³ cube", 10.0), pairs, mine, (moves, moves), bound);
    let sizes = || Search::new(&cube, Piece::wazir()).layer_sizes(pairs[0].0).unwrap().iter().sum();
    let reach = || bfs_reach(pairs[0].0, |&at| moves(at)).count() as u64;
    report.duel("The same, `layer_sizes`", 10.0, &sizes, &[("`bfs_reach`", &reach)]);
}

fn leaps<const N: usize>(
    rows: &[Vec<bool>],
    offsets: [Cell; N],
    (row, col): Cell,
) -> impl Iterator<Item = Cell> {
    offsets
        .into_iter()
        .map(move |(down, right)| (row + down, col + right))
        .filter(|&to| is_open(rows, to))
}

fn manhattan(from: Cell, to: Cell) -> u32 {
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}

pub fn pieces(report: &mut Report) {
    let Workload { grid, rows, pairs, .. } = &board();
    let moves = |at| leaps(rows, leaper(20, 21), at);
    let mine = || paths(Search::new(grid, Piece::leaper(20, 21).unwrap()), pairs);
    let bound =
        |from: Cell, to: Cell| from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).div_ceil(21);
    against_searches(report, ("A (20,21) leaper on 700²", 6.0), pairs, mine, (moves, moves), bound);

    let slides = |&from: &Cell| {
        WAZIR.map(|(down, right)| {
            let mut at = from;
            while is_open(rows, (at.0 + down, at.1 + right)) {
                at = (at.0 + down, at.1 + right);
            }
            at
        })
    };
    let starts = || pairs[..4].iter().map(|&(from, _)| from);
    let sizes = || {
        let mut search = Search::new(grid, Piece::wazir().slider().unwrap());
        Vec::from_iter(starts().map(|from| search.layer_sizes(from).unwrap().iter().sum::<u64>()))
    };
    let reach = || Vec::from_iter(starts().map(|from| bfs_reach(from, slides).count() as u64));
    report.duel("A wazir slider's `layer_sizes` on 700²", 2.0, &sizes, &[("`bfs_reach`", &reach)]);

    let mut random = fastrand::Rng::with_seed(4);
    let heights: Vec<Vec<u8>> =
        (0..SIDE).map(|_| (0..SIDE).map(|_| random.u8(..4)).collect()).collect();
    let (hills, open) =
        (ValueGrid::from_rows(&heights).unwrap(), &vec![vec![false; SIDE as usize]; SIDE as usize]);
    let climbs = |from: Cell, to: Cell| {
        heights[to.0 as usize][to.1 as usize] <= heights[from.0 as usize][from.1 as usize] + 1
    };
    let onward = |from| leaps(open, WAZIR, from).filter(move |&to| climbs(from, to));
    let back = |to| leaps(open, WAZIR, to).filter(move |&from| climbs(from, to));
    let mine = || {
        paths(
            Search::new(&hills, Piece::wazir())
                .filter(|from: Point, to| hills[to] <= hills[from] + 1),
            pairs,
        )
    };
    against_searches(
        report,
        ("Wazir with a `filter` (heights 0 to 3, climb by one) on 700²", 5.0),
        pairs,
        mine,
        (onward, back),
        manhattan,
    );
}

pub fn corridors(report: &mut Report) {
    for Workload { name, grid, rows, pairs } in
        workloads::maps().iter().filter(|it| it.name.starts_with("maze"))
    {
        let (moves, few) = (|at| leaps(rows, WAZIR, at), &pairs[..PAIRS]);
        let mine = || paths(Search::new(grid, Piece::wazir()), few);
        against_searches(
            report,
            (&format!("Wazir in {name}"), 6.0),
            few,
            mine,
            (moves, moves),
            manhattan,
        );
        let mine = || {
            let mut solve = ours(grid, Piece::wazir());
            Vec::from_iter(pairs.iter().map(|&(from, to)| solve(from, to)))
        };
        let flat = || {
            let mut flat = Flat::new(rows, WAZIR);
            Vec::from_iter(pairs.iter().map(|&(from, to)| flat.distance(from, to)))
        };
        report.duel("The same, `distance`", 1.0, &mine, &[("flat", &flat)]);
        let mine = || {
            let mut search = Search::new(grid, Piece::wazir());
            Vec::from_iter(few.iter().map(|&(from, _)| search.layer_sizes(from).unwrap()))
        };
        let flat = || {
            let mut flat = Flat::new(rows, WAZIR);
            Vec::from_iter(few.iter().map(|&(from, _)| flat.layer_sizes(from)))
        };
        report.duel("The same, `layer_sizes`", 1.0, &mine, &[("flat", &flat)]);
    }
}

/// What a small change to a question costs.
pub fn cliffs(report: &mut Report) {
    let Workload { grid, pairs, .. } = &Workload::random(1024, 20);
    let run = |search: Search<&Grid, Piece>, more: &[Cell]| {
        let mut search = search;
        let answers = pairs.iter().map(|&(from, to)| {
            search.distance(from, gridleap::any([to].iter().chain(more))).unwrap()
        });
        answers.count()
    };
    let knight = || Search::new(grid, Piece::knight());
    let changes: [(&str, &dyn Fn() -> usize); 3] = [
        ("with a budget", &|| run(knight().with_budget(500_000), &[])),
        ("with a limit on moves", &|| run(knight().with_max_moves(5000), &[])),
        ("with one more goal", &|| run(knight(), &[pairs[0].0])),
    ];
    for (change, job) in changes {
        report.duel(
            &format!("Knight `distance` on 1024², 20%, {change}"),
            0.5,
            job,
            &[("without", &|| run(knight(), &[]))],
        );
    }
}
