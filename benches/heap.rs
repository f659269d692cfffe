//! The peak memory of searches with costs or state. It is a program of its own, because an allocator
//! that counts would distort the times of the `speed` benchmark.

#![allow(dead_code, reason = "it uses a part of the other benchmark")]

mod common;
#[path = "speed/costs.rs"]
mod costs;
#[path = "speed/report.rs"]
mod report;
#[path = "speed/state.rs"]
mod state;

use gridleap::{Piece, Search};

fn peak(job: &dyn Fn()) -> u64 {
    allocation_counter::measure(job).bytes_max
}

fn main() {
    let mut report = report::Report::default();
    report.peak = Some(peak);
    state::puzzles(&mut report);
    let tolls = &costs::Terrain::new(500, 1..=9).tolls;
    let field = || Search::new(tolls, Piece::wazir()).with_cell_costs(|at| tolls[at]).field((0, 0));
    report.at_most(
        "Peak bytes a cell for a field of costs 1 to 9",
        peak(&|| drop(field())) as f64 / 250_000.0,
        10.0,
    );
    report.print();
}
