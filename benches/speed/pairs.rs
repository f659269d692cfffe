//! Questions about a pair of cells. Each time includes the contestant's set-up.

use std::time::Instant;

use gridleap::{Board, Grid, MoveSet, Piece, Point, Search};

use crate::STANDARD;
use crate::common::peers::{Graph, Padded};
use crate::common::workloads::{self, Workload};
use crate::common::{Cell, KNIGHT, Solver, ours, queue, rivals};
use crate::report::{Report, header, race, show, time};

/// A contestant's set-up.
type Entrant<'a, 'b> = &'b dyn Fn() -> Solver<'a>;

/// Prints a row, checks the answers, and gives how many times faster the first is than the second.
fn compare(name: &str, pairs: &[(Cell, Cell)], entrants: [Entrant<'_, '_>; 2]) -> f64 {
    print_row(name, seconds_a_pair(name, pairs, entrants))
}

fn print_row(name: &str, [mine, theirs]: [f64; 2]) -> f64 {
    println!("| {name} | {} | {} | {:.2} |", show(mine), show(theirs), theirs / mine);
    theirs / mine
}

fn seconds_a_pair<const N: usize>(
    name: &str,
    pairs: &[(Cell, Cell)],
    entrants: [Entrant<'_, '_>; N],
) -> [f64; N] {
    let results = race(entrants.map(|set_up| {
        move || {
            let mut solve = set_up();
            pairs.iter().map(|&(from, to)| solve(from, to)).collect::<Vec<_>>()
        }
    }));
    results.iter().for_each(|(_, answers)| assert_eq!(*answers, results[0].1, "on {name}"));
    results.map(|(seconds, _)| seconds / pairs.len() as f64)
}

/// The answers, up to where they have taken more than `limit` seconds.
fn heat(pairs: &[(Cell, Cell)], limit: f64, set_up: Entrant<'_, '_>) -> Vec<Option<u64>> {
    let (began, mut solve) = (Instant::now(), set_up());
    // The clock is slower than the fastest queries, so it is read only once in a while.
    let chunks = pairs.chunks(1 + pairs.len() / 256);
    let in_time = chunks.take_while(|_| began.elapsed().as_secs_f64() < limit);
    in_time.flatten().map(|&(from, to)| solve(from, to)).collect()
}

fn against_fastest(workloads: &[Workload]) -> Vec<f64> {
    header(&["Workload (fastest rival)", "gridleap", "Rival", "Ratio"]);
    let row = |Workload { name, grid, rows, pairs }: &Workload| {
        let padded = Padded::new(rows);
        let graph = Graph::new(&padded);
        let (mine, rivals) = (|| ours(grid, Piece::knight()), rivals(rows, &padded, &graph));
        let answers = heat(pairs, f64::MAX, &mine);
        let (mut best, mut winner) = (f64::MAX, &rivals[0]);
        for rival @ (rival_name, set_up) in &rivals {
            let (seconds, theirs) = time(|| heat(pairs, 1.2 * best, set_up));
            assert!(answers.starts_with(&theirs), "{rival_name} disagrees on {name}");
            if seconds < best {
                (best, winner) = (seconds, rival);
            }
        }
        compare(&format!("{name} ({})", winner.0), pairs, [&mine, &winner.1])
    };
    workloads.iter().map(row).collect()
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
    let row = |Workload { name, grid, pairs, .. }: &Workload| {
        let paths = || -> Solver<'_> {
            let mut search = Search::new(grid, Piece::knight());
            Box::new(move |from, to| search.path(from, to).unwrap().map(|route| route.distance()))
        };
        compare(name, pairs, [&|| ours(grid, Piece::knight()), &paths])
    };
    let worst = STANDARD.iter().map(row).fold(0.0, f64::max);
    report.at_most("Knight `path`, time over `distance`: worst", worst, 2.0);
}

/// The slow contestants get the first pairs only.
fn first(pairs: &[(Cell, Cell)]) -> &[(Cell, Cell)] {
    &pairs[..pairs.len() / 5]
}

fn usual(rows: &[Vec<bool>]) -> Solver<'_> {
    Box::new(|from, to| queue::distance(rows, from, to))
}

pub fn chessboard(report: &mut Report) {
    header(&["Workload", "gridleap", "queue", "Ratio"]);
    let Workload { name, grid, rows, pairs } = &Workload::new("8²", Grid::new(8, 8).unwrap(), 4096);
    let ratio = compare(name, pairs, [&|| ours(grid, Piece::knight()), &|| usual(rows)]);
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
    let row = |Workload { name, grid, rows, pairs }: &Workload| {
        let (padded, pairs) = (Padded::new(rows), first(pairs));
        let bfs = || -> Solver<'_> { Box::new(|from, to| padded.bfs(from, to)) };
        let entrants: [Entrant<'_, '_>; 3] =
            [&|| ours(grid, Custom::<true>), &|| ours(grid, Custom::<false>), &bfs];
        let [testing, lean, bfs] = seconds_a_pair(name, pairs, entrants);
        let testing = print_row(&format!("{name}, testing for obstacles"), [testing, bfs]);
        (testing, print_row(name, [lean, bfs]))
    };
    let (testing, lean): (Vec<_>, Vec<_>) = STANDARD.iter().map(row).unzip();
    report.ratios("A user's `MoveSet`, times `pathfinding::bfs`", &lean, 5.0, None);
    report.ratios("The same if it tests for obstacles itself", &testing, 5.0, None);
}
