//! Every speed and memory target, as ratios measured side by side. Arguments pick sections by name.

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod costs;
mod floods;
mod pairs;
mod report;
mod state;
mod system;

use std::sync::LazyLock;

use common::workloads::{self, Workload};
use report::Report;

static STANDARD: LazyLock<Vec<Workload>> = LazyLock::new(workloads::standard);

type Section = (&'static str, fn(&mut Report));

const SECTIONS: [Section; 19] = [
    ("distance", pairs::distance),
    ("awkward", pairs::awkward),
    ("path", pairs::path),
    ("chessboard", pairs::chessboard),
    ("custom", pairs::custom_piece),
    ("classic", boards::classic),
    ("topologies", boards::topologies),
    ("pieces", boards::pieces),
    ("corridors", boards::corridors),
    ("cliffs", boards::cliffs),
    ("terrain", costs::terrain),
    ("octile", costs::octile),
    ("state", state::puzzles),
    ("floods", floods::knight),
    ("rook", floods::rook),
    ("growth", floods::growth),
    ("batch", system::batch),
    ("file", system::whole_run),
    ("memory", system::memory),
];

fn main() {
    if system::serve_as_child() {
        return;
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut report = Report::default();
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run(&mut report);
        }
    }
    report.print();
}
