//! Puzzles with state, all through `carry` with no hint.

use gridleap::{Board, Piece, Point, Search, ValueGrid, any_state, from_fn};
use itertools::Itertools;
use pathfinding::prelude::{astar_bag, bfs, dijkstra};

use crate::common::{Cell, WAZIR};
use crate::costs::Terrain;
use crate::report::{Job, Report};

fn compare(
    report: &mut Report,
    job: &str,
    target: f64,
    mine: Job<'_, Option<u64>>,
    rival: (&str, Job<'_, Option<u64>>),
) {
    report.duel(job, target, &|| Some(mine().expect("a route")), &[rival]);
    report.weigh(job, 0.5, [mine, rival.1]);
}

fn neighbours(rows: &[Vec<u8>], (row, col): Cell) -> impl Iterator<Item = (Cell, u8)> {
    let cells = WAZIR.iter().map(move |(down, right)| (row + down, col + right));
    cells.filter_map(|(row, col)| Some(((row, col), *rows.get(row as usize)?.get(col as usize)?)))
}

fn random_rows(side: usize, mut value: impl FnMut(&mut fastrand::Rng) -> u8) -> Vec<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(side as u64);
    (0..side).map(|_| (0..side).map(|_| value(&mut random)).collect()).collect()
}

fn moves<T>(route: Option<Vec<T>>) -> Option<u64> {
    route.map(|cells| cells.len() as u64 - 1)
}

fn walls(report: &mut Report) {
    let rows = random_rows(300, |random| u8::from(random.u8(..100) < 36));
    let walls = ValueGrid::from_rows(&rows).unwrap();
    let mine = || {
        let mut search = Search::new(&walls, Piece::wazir())
            .carry(|left: u8, _, to| left.checked_sub(walls[to]));
        moves(search.path(((0, 0), 10), any_state((299, 299))).unwrap().map(Vec::from))
    };
    let onward = |&(at, left): &(Cell, u8)| {
        neighbours(&rows, at).filter_map(move |(to, wall)| Some((to, left.checked_sub(wall)?)))
    };
    let rival = || moves(bfs(&((0, 0), 10), onward, |&(at, _)| at == (299, 299)));
    compare(report, "Break through up to ten walls on 300²", 4.0, &mine, ("`bfs`", &rival));
}

fn keys(report: &mut Report) {
    const WALL: u8 = 11;
    let mut rows = random_rows(61, |random| if random.u8(..100) < 15 { WALL } else { 0 });
    (1..=10).for_each(|key| rows[usize::from(key) * 17 % 61][usize::from(key) * 29 % 61] = key);
    let map = ValueGrid::from_rows(&rows).unwrap().block_where(|value| value == WALL);
    let take = |keys: u16, value: u8| keys | 1 << value >> 1;
    let mine = || {
        let mut search =
            Search::new(&map, Piece::wazir()).carry(|keys, _, to| Some(take(keys, map[to])));
        moves(search.path_where(((30, 30), 0), |at| at.state == 1023).unwrap().map(Vec::from))
    };
    let onward = |&(at, keys): &(Cell, u16)| {
        neighbours(&rows, at)
            .filter(|&(_, value)| value != WALL)
            .map(move |(to, value)| (to, take(keys, value)))
    };
    let rival = || moves(bfs(&((30, 30), 0), onward, |&(_, keys)| keys == 1023));
    compare(report, "Collect ten keys on 61²", 4.0, &mine, ("`bfs`", &rival));
}

fn three_in_a_line(report: &mut Report) {
    let terrain @ Terrain { tolls, corner, .. } = &Terrain::new(141, 1..=9);
    let steer = |(heading, run): ((i8, i8), u8), step: (i8, i8)| match step {
        _ if step == heading => (run < 3).then_some((step, run + 1)),
        _ => (step != (-heading.0, -heading.1)).then_some((step, 1)),
    };
    let mine = || {
        let step = |by: Point| (by.row as i8, by.col as i8);
        let mut search = Search::new(tolls, Piece::wazir())
            .carry(|state, from, to| steer(state, step(to - from)));
        let found = search.cheapest_where(
            ((0, 0), ((0, 0), 0)),
            |at| at.cell == Point::from(*corner),
            |_, to| tolls[to.cell],
        );
        found.unwrap().map(|(_, cost)| cost.into())
    };
    let onward = |&((row, col), state): &(Cell, _)| {
        WAZIR.iter().filter_map(move |&(down, right)| {
            let to = (row + down, col + right);
            Some(((to, steer(state, (down as i8, right as i8))?), terrain.toll(to)?))
        })
    };
    let rival = || {
        dijkstra(&((0, 0), ((0, 0), 0)), onward, |(at, _)| at == corner)
            .map(|(_, cost)| cost.into())
    };
    compare(
        report,
        "Costs 1 to 9, at most three steps in a line, on 141²",
        2.0,
        &mine,
        ("`dijkstra`", &rival),
    );
}

fn every_cheapest_route(report: &mut Report) {
    let mut rows = random_rows(141, |random| u8::from(random.u8(..100) < 25));
    itertools::iproduct!(0..3, 0..3)
        .for_each(|(row, col)| (rows[row][col], rows[140 - row][140 - col]) = (0, 0));
    let maze = ValueGrid::from_rows(&rows).unwrap().block_where(|wall| wall == 1);
    let mine = || {
        let mut search = Search::new(&maze, Piece::wazir())
            .carry(|_: Point, from, to| Some(to - from))
            .with_move_costs(|from, to| if from.state == to.state { 1u32 } else { 1001 });
        let mut routes = search.paths(((0, 0), Point::new(0, 1)), any_state((140, 140))).unwrap();
        std::hint::black_box(routes.cells().count());
        moves(routes.next().map(Vec::from))
    };
    let onward = |&(at, heading): &(Cell, Cell)| {
        let steps = neighbours(&rows, at)
            .filter(|&(_, wall)| wall == 0)
            .map(move |(to, _)| (to, (to.0 - at.0, to.1 - at.1)));
        steps.map(move |(to, step)| ((to, step), if step == heading { 1u32 } else { 1001 }))
    };
    let bound = |&(at, _): &(Cell, Cell)| (280 - at.0 - at.1) as u32;
    let rival = || {
        moves(astar_bag(&((0, 0), (0, 1)), onward, bound, |&(at, _)| at == (140, 140))?.0.next())
    };
    compare(
        report,
        "The cells on every cheapest route, turns at 1000, on 141²",
        2.0,
        &mine,
        ("`astar_bag`", &rival),
    );
}

fn eight_puzzle(report: &mut Report) {
    struct Positions;

    impl Board for Positions {
        type Cell = [u8; 9];
        type Offset = ();

        fn shift(&self, from: [u8; 9], (): ()) -> Option<[u8; 9]> {
            Some(from)
        }

        fn is_open(&self, _: [u8; 9]) -> bool {
            true
        }
    }

    let slides = |tiles: [u8; 9]| {
        let gap = tiles.iter().find_position(|&&tile| tile == 0).map_or(0, |(gap, _)| gap);
        let beside = [
            (gap >= 3, gap + 6),
            (gap % 3 > 0, gap + 8),
            (gap % 3 < 2, gap + 1),
            (gap < 6, gap + 3),
        ];
        beside.into_iter().filter(|(fits, _)| *fits).map(move |(_, other)| {
            let mut tiles = tiles;
            tiles.swap(gap, other % 9);
            tiles
        })
    };
    let (start, goal) = ([8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let mine = || {
        moves(Search::new(&Positions, from_fn(slides)).path(start, goal).unwrap().map(Vec::from))
    };
    let rival = || moves(bfs(&start, |&tiles| slides(tiles), |&tiles| tiles == goal));
    report.duel(
        "The eight puzzle as hashed cells, through `from_fn`",
        1.0,
        &mine,
        &[("`bfs`", &rival)],
    );
}

pub fn puzzles(report: &mut Report) {
    [walls, keys, three_in_a_line, every_cheapest_route, eight_puzzle]
        .iter()
        .for_each(|puzzle| puzzle(report));
}
