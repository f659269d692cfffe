//! Questions about the whole board. Each time includes the contestant's set-up.

use std::fmt::Debug;
use std::hint::black_box;

use gridleap::{Grid, Piece, Search};

use crate::STANDARD;
use crate::common::flat::Flat;
use crate::common::workloads::{Workload, random_grid, random_pairs};
use crate::common::{CAMEL, Cell, KING, KNIGHT, WAZIR, ZEBRA, queue};
use crate::report::{Report, header, show, time};

/// The seconds a start, and the answers.
fn run<S, T>(
    Workload { pairs, .. }: &Workload,
    set_up: impl Fn() -> S,
    ask: impl Fn(&mut S, Cell) -> T,
) -> (f64, Vec<T>) {
    let starts = &pairs[..pairs.len() / 8];
    let (seconds, answers) = time(|| {
        let mut state = set_up();
        starts.iter().map(|&(from, _)| ask(&mut state, from)).collect()
    });
    (seconds / starts.len() as f64, answers)
}

fn ratio<T: PartialEq + Debug>(mine: &(f64, T), theirs: &(f64, T)) -> f64 {
    assert_eq!(mine.1, theirs.1);
    theirs.0 / mine.0
}

fn layer_sizes<const N: usize>(load: &Workload, offsets: [Cell; N]) -> [(f64, Vec<Vec<u64>>); 2] {
    let search = || Search::new(&load.grid, Piece::from_offsets(offsets).unwrap());
    let mine = run(load, search, |search, from| search.layer_sizes(from).unwrap());
    [mine, run(load, || Flat::new(&load.rows, offsets), Flat::layer_sizes)]
}

pub fn knight(report: &mut Report) {
    header(&["Workload", "`layer_sizes`", "times flat", "times queue", "`field`", "times flat"]);
    let mut ratios = [(); 3].map(|()| Vec::new());
    for load in STANDARD.iter() {
        let [sizes, flat_sizes] = layer_sizes(load, KNIGHT);
        let queue_sizes = run(load, || (), |(), from| queue::layer_sizes(&load.rows, from));
        let probes = || load.pairs.iter().map(|&(_, to)| to);
        let field = run(
            load,
            || Search::new(&load.grid, Piece::knight()),
            |search, from| {
                let field = search.field(from).unwrap();
                probes().map(|cell| field.get(cell)).collect::<Vec<_>>()
            },
        );
        let flat_field = run(
            load,
            || Flat::new(&load.rows, KNIGHT),
            |flat, from| probes().map(flat.field(from)).collect::<Vec<_>>(),
        );
        let row =
            [ratio(&sizes, &flat_sizes), ratio(&sizes, &queue_sizes), ratio(&field, &flat_field)];
        let (name, sizes, field, [a, b, c]) = (&load.name, show(sizes.0), show(field.0), row);
        println!("| {name} | {sizes} | {a:.1} | {b:.1} | {field} | {c:.1} |");
        ratios.iter_mut().zip(row).for_each(|(ratios, ratio)| ratios.push(ratio));
    }
    report.ratios("Knight `layer_sizes`, times flat", &ratios[0], 5.0, Some(2.0));
    report.ratios("Knight `layer_sizes`, times queue", &ratios[1], 8.0, None);
    report.ratios("Knight `field`, times flat", &ratios[2], 3.5, Some(1.5));
}

pub fn leapers(report: &mut Report) {
    let names = ["King", "Wazir", "Camel", "Zebra"];
    header(&[&["`layer_sizes`, times flat"], &names[..]].concat());
    let race = |load: &Workload| {
        let [king, camel, zebra] = [KING, CAMEL, ZEBRA].map(|piece| layer_sizes(load, piece));
        let row =
            [king, layer_sizes(load, WAZIR), camel, zebra].map(|[mine, flat]| ratio(&mine, &flat));
        println!("| {} | {} |", load.name, row.map(|ratio| format!("{ratio:.1}")).join(" | "));
        row
    };
    let rows: Vec<_> = STANDARD.iter().map(race).collect();
    for (piece, name) in names.iter().enumerate() {
        let ratios: Vec<_> = rows.iter().map(|row| row[piece]).collect();
        report.ratios(&format!("{name} `layer_sizes`, times flat"), &ratios, 2.0, None);
    }
}

pub fn rook(report: &mut Report) {
    header(&["Open board", "Rook `field`"]);
    let seconds = [500, 1000, 2000, 4000].map(|side| {
        let grid = Grid::new(side, side).unwrap();
        let field = || Search::new(&grid, Piece::rook()).field((0, 0)).unwrap().max_distance();
        let (seconds, farthest) = time(field);
        assert_eq!(farthest, 2);
        println!("| {side}² | {} |", show(seconds));
        seconds
    });
    let worst = seconds.windows(2).map(|pair| pair[1] / pair[0]).fold(0.0, f64::max);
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
