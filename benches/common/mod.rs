//! The workloads and the contestants that both benchmarks use.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod flat;
pub mod peers;
pub mod queue;
pub mod workloads;

/// A cell as `(row, col)`, or an offset.
pub type Cell = (i32, i32);

/// Answers one pair after another, on one board.
pub type Solver<'a> = Box<dyn FnMut(Cell, Cell) -> Option<u64> + 'a>;

pub const fn leaper(m: i32, n: i32) -> [Cell; 8] {
    [(-m, -n), (-m, n), (-n, -m), (-n, m), (n, -m), (n, m), (m, -n), (m, n)]
}

pub const KNIGHT: [Cell; 8] = leaper(2, 1);
pub const WAZIR: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const KING: [Cell; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The border that padded boards need for these pieces.
pub const PAD: i32 = 3;

/// gridleap itself.
pub fn ours<'a>(
    grid: &'a gridleap::Grid,
    piece: impl gridleap::MoveSet<gridleap::Grid> + 'a,
) -> Solver<'a> {
    let mut search = gridleap::Search::new(grid, piece);
    Box::new(move |from, to| search.distance(from, to).unwrap())
}

/// A knight contestant's name, and its set-up, which is timed.
pub type Contestant<'a> = (&'static str, Box<dyn Fn() -> Solver<'a> + 'a>);

/// Every other way to find knight distances, the likely winners first.
pub fn rivals<'a>(
    rows: &'a [Vec<bool>],
    padded: &'a peers::Padded,
    graph: &'a peers::Graph<'a>,
) -> [Contestant<'a>; 7] {
    let ready = |name, solve: fn(&peers::Padded, Cell, Cell) -> _| -> Contestant<'a> {
        (name, Box::new(move || Box::new(move |from, to| solve(padded, from, to))))
    };
    let flat = move || -> Solver<'a> {
        let mut flat = flat::Flat::new(rows, KNIGHT);
        Box::new(move |from, to| flat.distance(from, to))
    };
    [
        ("flat", Box::new(flat)),
        ready("pathfinding astar", peers::Padded::astar),
        ready("pathfinding bfs_bidirectional", peers::Padded::bfs_bidirectional),
        ready("pathfinding bfs", peers::Padded::bfs),
        ("queue", Box::new(move || Box::new(move |from, to| queue::distance(rows, from, to)))),
        ("petgraph astar", Box::new(move || Box::new(move |from, to| graph.astar(from, to)))),
        ("petgraph dijkstra", Box::new(move || Box::new(move |from, to| graph.dijkstra(from, to)))),
    ]
}
