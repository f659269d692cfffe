//! Questions with costs.

use gridleap::{Piece, Point, Search, ValueGrid};
use pathfinding::prelude::{astar, dijkstra, dijkstra_all, dijkstra_reach};

use crate::common::workloads::{self, Workload};
use crate::common::{Cell, KING, WAZIR};
use crate::report::{Job, Report};

/// A board with a random cost in each cell.
pub struct Terrain {
    pub rows: Vec<Vec<u32>>,
    pub tolls: ValueGrid<u32>,
    pub corner: Cell,
}

impl Terrain {
    pub fn new(side: i32, costs: std::ops::RangeInclusive<u32>) -> Self {
        let mut random = fastrand::Rng::with_seed(side as u64);
        let rows: Vec<Vec<u32>> =
            (0..side).map(|_| (0..side).map(|_| random.u32(costs.clone())).collect()).collect();
        Self { tolls: ValueGrid::from_rows(&rows).unwrap(), rows, corner: (side - 1, side - 1) }
    }

    pub fn toll(&self, (row, col): Cell) -> Option<u32> {
        self.rows.get(row as usize)?.get(col as usize).copied()
    }

    fn moves(&self, (row, col): Cell) -> impl Iterator<Item = (Cell, u32)> {
        WAZIR
            .iter()
            .map(move |(down, right)| (row + down, col + right))
            .filter_map(|to| Some((to, self.toll(to)?)))
    }
}

pub fn terrain(report: &mut Report) {
    for (side, costs, short_form, target) in
        [(500, 1..=9, 2.5, 10.0), (700, 0..=1, 2.5, 15.0), (500, 1..=250, 1.5, 8.0)]
    {
        let name = format!("Costs {} to {} on {side}²", costs.start(), costs.end());
        let terrain @ Terrain { tolls, corner, .. } = &Terrain::new(side, costs);
        let search = || Search::new(tolls, Piece::wazir());
        let priced = || search().with_cell_costs(|at| tolls[at]);
        let rival =
            || dijkstra(&(0, 0), |&at| terrain.moves(at), |at| at == corner).map(|(_, cost)| cost);
        let jobs: [(&str, f64, Job<'_, Option<u32>>); 3] = [
            ("`cost`", target, &|| priced().cost((0, 0), corner).unwrap()),
            ("`path`", target, &|| priced().path((0, 0), corner).unwrap().map(|(_, cost)| cost)),
            ("`cheapest`", short_form, &|| {
                search().cheapest((0, 0), corner, |_, to| tolls[to]).unwrap().map(|(_, cost)| cost)
            }),
        ];
        for (call, target, job) in jobs {
            report.duel(&format!("{name}, {call}"), target, job, &[("`dijkstra`", &rival)]);
        }
    }
    let terrain @ Terrain { tolls, corner, .. } = &Terrain::new(500, 1..=9);
    let priced = || Search::new(tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]);
    let all = || dijkstra_all(&(0, 0), |&at| terrain.moves(at)).get(corner).map(|&(_, cost)| cost);
    report.duel(
        "A whole `field`, 1 to 9 on 500²",
        10.0,
        &|| priced().field((0, 0)).unwrap().get(corner),
        &[("`dijkstra_all`", &all)],
    );

    let units = workloads::random_pairs(tolls.grid(), 2000);
    let ranges = || {
        let mut search = priced().with_max_cost(30);
        Vec::from_iter(units.iter().map(|&(at, _)| search.field(at).unwrap().iter().count()))
    };
    let reach = |at: &Cell| {
        dijkstra_reach(at, |&at| terrain.moves(at)).take_while(|it| it.total_cost <= 30).count()
    };
    let reaches = || Vec::from_iter(units.iter().map(|(at, _)| reach(at)));
    report.duel(
        "2,000 ranges of 30 points on that board",
        3.0,
        &ranges,
        &[("`dijkstra_reach`", &reaches)],
    );
}

pub fn octile(report: &mut Report) {
    // The rival needs costs that are `Ord`. Whole ones are its fastest, and break its ties best.
    const STRAIGHT: u64 = 1 << 30;
    const DIAGONAL: u64 = 1_518_500_250;
    for Workload { name, grid, rows, pairs } in
        workloads::maps().iter().filter(|it| !it.name.starts_with("maze"))
    {
        let pairs = &pairs[..40];
        let is_open = |row: i32, col: i32| {
            rows.get(row as usize).and_then(|it| it.get(col as usize)) == Some(&false)
        };
        let moves = |&(row, col): &Cell| {
            let steps = KING.iter().filter(move |(down, right)| {
                is_open(row + down, col + right)
                    && is_open(row + down, col)
                    && is_open(row, col + right)
            });
            steps.map(move |&(down, right)| {
                ((row + down, col + right), if down * right == 0 { STRAIGHT } else { DIAGONAL })
            })
        };
        let solve = |&(from, to): &(Cell, Cell)| {
            let bound = |at: &Cell| {
                let [x, y] = [at.0.abs_diff(to.0), at.1.abs_diff(to.1)].map(u64::from);
                x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
            };
            astar(&from, moves, bound, |&at| at == to).map(|(route, _)| route.len())
        };
        let mine = || {
            let mut search = Search::new(grid, Piece::octile()).with_length_costs();
            let solve = |&(from, to): &(Cell, Cell)| {
                search.path(Point::from(from), to).unwrap().map(|(route, _)| route.len())
            };
            Vec::from_iter(pairs.iter().map(solve))
        };
        report.duel(
            &format!("`octile` with lengths on {name}"),
            4.0,
            &mine,
            &[("`astar`", &|| Vec::from_iter(pairs.iter().map(solve)))],
        );
    }
}
