//! Every contestant under criterion, on the boards of 1024² and the maps: for work on one engine.
//! The `speed` benchmark prints the ratios.

mod common;

use std::hint::black_box;

use common::peers::{Graph, Padded};
use common::workloads::{self, Workload};
use common::{Contestant, KNIGHT, flat::Flat, ours, queue, rivals};
use criterion::{Criterion, SamplingMode};
use gridleap::{Piece, Search};

fn distance(criterion: &mut Criterion, Workload { name, grid, rows, pairs }: &Workload) {
    let padded = Padded::new(rows);
    let graph = Graph::new(&padded);
    let answers = |contestant: &Contestant<'_>| {
        let mut solve = contestant.1();
        pairs[..10].iter().map(|&(from, to)| solve(from, to)).collect::<Vec<_>>()
    };
    let gridleap: Contestant<'_> = ("gridleap", Box::new(|| ours(grid, Piece::knight())));
    let expected = answers(&gridleap);
    let mut group = criterion.benchmark_group(format!("distance/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    for contestant in [gridleap].into_iter().chain(rivals(rows, &padded, &graph)) {
        group.bench_function(contestant.0, |timer| {
            timer.iter(|| assert_eq!(answers(&contestant), expected))
        });
    }
}

fn layer_sizes(criterion: &mut Criterion, Workload { name, grid, rows, pairs }: &Workload) {
    let (mut search, mut flat) = (Search::new(grid, Piece::knight()), Flat::new(rows, KNIGHT));
    let (from, expected) = (pairs[0].0, queue::layer_sizes(rows, pairs[0].0));
    let contestants: [(_, &mut dyn FnMut() -> Vec<u64>); 3] = [
        ("gridleap", &mut || search.layer_sizes(from).unwrap()),
        ("flat", &mut || flat.layer_sizes(from)),
        ("queue", &mut || queue::layer_sizes(rows, from)),
    ];
    let mut group = criterion.benchmark_group(format!("layer_sizes/{name}"));
    for (name, run) in contestants {
        group.bench_function(name, |timer| timer.iter(|| assert_eq!(black_box(run()), expected)));
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let boards = [0, 20, 40, 60].map(|percent| Workload::random(1024, percent));
    for workload in boards.into_iter().chain(workloads::maps()) {
        distance(&mut criterion, &workload);
        layer_sizes(&mut criterion, &workload);
    }
    criterion.final_summary();
}
