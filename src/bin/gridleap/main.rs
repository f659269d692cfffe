//! The command line: arguments in, library calls, output.

mod args;
mod cell;
mod columns;
mod commands;
mod costs;
mod diagram;
mod failure;
mod footprint;
mod input;
mod json;
mod list;
mod matrix;
mod memory;
mod notation;
mod output;
mod piece;
mod progress;
mod residue;
mod setting;
mod size;
mod threads;
mod total;
mod usage;

use std::io::Write;
use std::process::ExitCode;

use output::Output;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    usage::color_choice(&arguments).write_global();
    let mut out = Output::new();
    let done = match usage::parse(&arguments) {
        Ok(command) => commands::run(&command, &mut out),
        Err(error) => usage::explain(&error, &mut out),
    };
    match done.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
