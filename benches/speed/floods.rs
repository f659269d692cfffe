//! Questions about the whole board. Each time includes the contestant's set-up.

use std::fmt::Debug;
use std::hint::black_box;

use gridleap::{Grid, Piece, Search};

use crate::STANDARD;
use crate::common::flat::Flat;
use crate::common::workloads::{Workload, random_grid, random_pairs};
use crate::common::{Cell, KNIGHT};
use crate::report::{Job, Report, header, race, show, time};

/// The starts of a workload's floods.
fn starts(Workload { pairs, .. }: &Workload) -> impl ExactSizeIterator<Item = Cell> {
    pairs[..pairs.len() / 8].iter().map(|&(from, _)| from)
}

/// A contestant's answer for each start.
fn ask<S, T>(load: &Workload, mut state: S, ask: impl Fn(&mut S, Cell) -> T) -> Vec<T> {
    starts(load).map(|from| ask(&mut state, from)).collect()
}

/// Checks the answers, and gives the first job's time for one start and how many times faster it is.
fn compare<T: PartialEq + Debug>(load: &Workload, jobs: [Job<'_, T>; 2]) -> (String, f64) {
    let [(mine, answers), (theirs, expected)] = race(jobs);
    assert_eq!(answers, expected, "on {}", load.name);
    (show(mine / starts(load).len() as f64), theirs / mine)
}

pub fn knight(report: &mut Report) {
    header(&["Workload", "`layer_sizes`", "times flat", "`field`", "times flat"]);
    let mut ratios = [(); 2].map(|()| Vec::new());
    for load in STANDARD.iter() {
        let probes = || load.pairs.iter().map(|&(_, to)| to);
        let field = || {
            ask(load, Search::new(&load.grid, Piece::knight()), |search, from| {
                let field = search.field(from).unwrap();
                probes().map(|cell| field.get(cell)).collect::<Vec<_>>()
            })
        };
        let flat_field = || {
            ask(load, Flat::new(&load.rows, KNIGHT), |flat, from| {
                probes().map(flat.field(from)).collect::<Vec<_>>()
            })
        };
        let sizes = || {
            ask(load, Search::new(&load.grid, Piece::knight()), |search, from| {
                search.layer_sizes(from).unwrap()
            })
        };
        let flat_sizes = || ask(load, Flat::new(&load.rows, KNIGHT), Flat::layer_sizes);
        let (sizes, a) = compare(load, [&sizes, &flat_sizes]);
        let (field, b) = compare(load, [&field, &flat_field]);
        println!("| {} | {sizes} | {a:.1} | {field} | {b:.1} |", load.name);
        ratios.iter_mut().zip([a, b]).for_each(|(ratios, ratio)| ratios.push(ratio));
    }
    report.ratios("Knight `layer_sizes`, times flat", &ratios[0], 5.0, Some(2.0));
    report.ratios("Knight `field`, times flat", &ratios[1], 3.5, Some(1.5));
}

pub fn rook(report: &mut Report) {
    header(&["Open board", "Rook `field`"]);
    let grids = [500, 1000, 2000, 4000].map(|side| Grid::new(side, side).unwrap());
    let times = race(grids.each_ref().map(|grid| {
        move || Search::new(grid, Piece::rook()).field((0, 0)).unwrap().max_distance()
    }));
    for (grid, &(seconds, farthest)) in grids.iter().zip(&times) {
        assert_eq!(farthest, 2);
        println!("| {}² | {} |", grid.rows(), show(seconds));
    }
    let worst = times.windows(2).map(|pair| pair[1].0 / pair[0].0).fold(0.0, f64::max);
    report.at_most("Rook `field`, time for four times the cells: worst", worst, 6.0);
}

/// How the cost grows with the board, beside the least that any program must spend.
pub fn growth(_: &mut Report) {
    header(&[
        "Cells, 20% blocked",
        "`distance`",
        "Flood a cell",
        "Over one pass",
        "Field a cell",
        "Over one fill",
    ]);
    for side in [100, 316, 1000, 3162, 10_000, 31_623] {
        let (grid, cells) = (random_grid(side, 20), side * side);
        let (pairs, mut search) = (random_pairs(&grid, 20), Search::new(&grid, Piece::knight()));
        let distance = time(|| {
            pairs.iter().filter_map(|&(from, to)| search.distance(from, to).unwrap()).count()
        });
        let flood = time(|| search.layer_sizes(pairs[0].0).unwrap()).0;
        let field = time(|| search.field(pairs[0].0).unwrap().max_distance()).0;
        let bitmap = vec![1u64; cells / 64];
        let pass = time(|| black_box(&bitmap).iter().fold(0, |all, word| all ^ word)).0;
        let fill = time(|| black_box(vec![1u8; cells]).len()).0;
        let a_cell = |seconds: f64| format!("{:.2} ns", seconds * 1e9 / cells as f64);
        let (power, distance) =
            ((cells as f64).log10().round(), show(distance.0 / pairs.len() as f64));
        let (over_pass, over_fill) = (flood / pass, field / fill);
        let (flood, field) = (a_cell(flood), a_cell(field));
        println!(
            "| 10^{power} | {distance} | {flood} | {over_pass:.0}x | {field} | {over_fill:.1}x |"
        );
    }
}
