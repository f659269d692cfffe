//! Questions about a pair of cells. Each time includes the contestant's set-up.

use std::time::Instant;

use gridleap::{Board, Grid, MoveSet, Piece, Point, Search};

use crate::STANDARD;
use crate::common::flat::Flat;
use crate::common::peers::{Graph, Padded};
use crate::common::workloads::{self, Workload};
use crate::common::{Cell, KNIGHT, Solver, WAZIR, ours, queue, rivals};
use crate::report::{Report, header, show, time};

type Timed = (f64, Vec<Option<u64>>);

/// The seconds, and the answers. It stops early once it has clearly taken more than `to_beat`.
fn run<'a>(pairs: &[(Cell, Cell)], to_beat: f64, set_up: impl Fn() -> Solver<'a>) -> Timed {
    let (seconds, answers) = time(|| {
        let (began, mut solve, mut answers) = (Instant::now(), set_up(), Vec::new());
        // The clock is slower than the fastest queries, so it is read only once in a while.
        for pairs in pairs.chunks(1 + pairs.len() / 256) {
            answers.extend(pairs.iter().map(|&(from, to)| solve(from, to)));
            if began.elapsed().as_secs_f64() > to_beat * 1.2 {
                break;
            }
        }
        answers
    });
    (seconds, answers)
}

fn all<'a>(pairs: &[(Cell, Cell)], set_up: impl Fn() -> Solver<'a>) -> Timed {
    run(pairs, f64::MAX, set_up)
}

/// Prints a row, checks the answers, and gives how many times faster the first is.
fn compare(name: &str, (mine, answers): Timed, (theirs, expected): Timed) -> f64 {
    assert_eq!(answers, expected, "on {name}");
    let [mine, theirs] = [mine, theirs].map(|seconds| seconds / answers.len() as f64);
    println!("| {name} | {} | {} | {:.2} |", show(mine), show(theirs), theirs / mine);
    theirs / mine
}

fn against_fastest(workloads: &[Workload]) -> Vec<f64> {
    header(&["Workload (fastest rival)", "gridleap", "Rival", "Ratio"]);
    let race = |Workload { name, grid, rows, pairs }: &Workload| {
        let mine = all(pairs, || ours(grid, Piece::knight()));
        let padded = Padded::new(rows);
        let graph = Graph::new(&padded);
        let (mut winner, mut best) = ("", (f64::MAX, Vec::new()));
        for (rival, set_up) in rivals(rows, &padded, &graph) {
            let (seconds, answers) = run(pairs, best.0, set_up);
            assert!(mine.1.starts_with(&answers), "{rival} disagrees on {name}");
            if seconds < best.0 {
                (winner, best) = (rival, (seconds, answers));
            }
        }
        compare(&format!("{name} ({winner})"), mine, best)
    };
    workloads.iter().map(race).collect()
}

pub fn distance(report: &mut Report) {
    let job = "Knight `distance`, times the fastest rival";
    report.ratios(job, &against_fastest(&STANDARD), 15.0, Some(3.0));
}

pub fn awkward(_: &mut Report) {
    against_fastest(&workloads::awkward());
}

pub fn path(report: &mut Report) {
    header(&["Workload", "`distance`", "`path`", "Ratio"]);
    let race = |Workload { name, grid, pairs, .. }: &Workload| {
        let paths = all(pairs, || {
            let mut search = Search::new(grid, Piece::knight());
            Box::new(move |from, to| search.path(from, to).unwrap().map(|route| route.distance()))
        });
        compare(name, all(pairs, || ours(grid, Piece::knight())), paths)
    };
    let worst = STANDARD.iter().map(race).fold(0.0, f64::max);
    report.at_most("Knight `path`, time over `distance`: worst", worst, 2.0);
}

/// The slow contestants get the first pairs only.
fn first(pairs: &[(Cell, Cell)]) -> &[(Cell, Cell)] {
    &pairs[..pairs.len() / 5]
}

pub fn against_queue(report: &mut Report) {
    header(&["Workload", "gridleap", "queue", "Ratio"]);
    let race = |Workload { name, grid, rows, pairs }: &Workload| {
        let queue = all(first(pairs), || Box::new(|from, to| queue::distance(rows, from, to)));
        compare(name, all(first(pairs), || ours(grid, Piece::knight())), queue)
    };
    let ratios: Vec<_> = STANDARD.iter().map(race).collect();
    report.ratios("Knight `distance`, times queue", &ratios, 8.0, None);
}

pub fn corridors(report: &mut Report) {
    header(&["Workload", "gridleap", "flat", "Ratio"]);
    for Workload { name, grid, rows, pairs } in &workloads::maps() {
        let flat = all(pairs, || {
            let mut flat = Flat::new(rows, WAZIR);
            Box::new(move |from, to| flat.distance(from, to))
        });
        let ratio = compare(name, all(pairs, || ours(grid, Piece::wazir())), flat);
        if name.starts_with("maze") {
            report.at_least(&format!("Wazir `distance` in {name}, times flat"), ratio, 1.0);
        }
    }
}

pub fn chessboard(report: &mut Report) {
    header(&["Workload", "gridleap", "queue", "Ratio"]);
    let Workload { name, grid, rows, pairs } = &Workload::new("8²", Grid::new(8, 8).unwrap(), 4096);
    let queue = all(pairs, || Box::new(|from, to| queue::distance(rows, from, to)));
    let ratio = compare(name, all(pairs, || ours(grid, Piece::knight())), queue);
    report.at_least("Knight `distance` on 8 x 8, times queue", ratio, 3.0);
}

/// A knight as a user would write it, with the one required method. It may test for obstacles, or
/// leave that to the search.
struct Custom<const TESTS: bool>;

impl<const TESTS: bool> MoveSet<Grid> for Custom<TESTS> {
    fn moves(&self, board: &Grid, from: Point) -> impl Iterator<Item = Point> {
        let landings = KNIGHT.into_iter().filter_map(move |by| board.shift(from, by.into()));
        landings.filter(|&to| !TESTS || board.is_open(to))
    }
}

pub fn custom_piece(report: &mut Report) {
    header(&["Workload", "gridleap", "pathfinding bfs", "Ratio"]);
    let race = |Workload { name, grid, rows, pairs }: &Workload| {
        let (padded, pairs) = (Padded::new(rows), first(pairs));
        let bfs = all(pairs, || Box::new(|from, to| padded.bfs(from, to)));
        let testing = all(pairs, || ours(grid, Custom::<true>));
        let testing = compare(&format!("{name}, testing for obstacles"), testing, bfs.clone());
        (testing, compare(name, all(pairs, || ours(grid, Custom::<false>)), bfs))
    };
    let (testing, lean): (Vec<_>, Vec<_>) = STANDARD.iter().map(race).unzip();
    report.ratios("A user's `MoveSet`, times `pathfinding::bfs`", &lean, 5.0, None);
    report.ratios("The same if it tests for obstacles itself", &testing, 5.0, None);
}

pub fn cheapest(_: &mut Report) {
    header(&["Workload", "`cheapest`", "pathfinding dijkstra", "Ratio"]);
    let toll = |(row, col): Cell| 1 + ((31 * row) ^ (17 * col)) as u32 % 9;
    for side in [256, 1024] {
        let Workload { name, grid, rows, pairs } = &Workload::random(side, 20);
        let (padded, pairs) = (Padded::new(rows), &pairs[..10]);
        let mine = all(pairs, || {
            let mut search = Search::new(grid, Piece::knight());
            let cost = move |_, to: Point| toll((to.row as i32, to.col as i32));
            Box::new(move |from, to| Some(search.cheapest(from, to, cost).unwrap()?.1.into()))
        });
        compare(name, mine, all(pairs, || Box::new(|from, to| padded.dijkstra(from, to, toll))));
    }
}
