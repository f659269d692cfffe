//! Parsing the arguments, and what is said when that gives no command.

use std::ffi::OsString;
use std::io::Write;

use anstream::ColorChoice;
use clap::Parser;
use clap::error::ErrorKind;
use itertools::Itertools;

use crate::args::{Cli, Command};
use crate::failure::{Failure, Result};
use crate::output::{Output, harmless};

pub fn parse(arguments: &[OsString]) -> Result<Command, clap::Error> {
    Cli::try_parse_from(arguments).map(|cli| cli.command).map_err(|error| {
        // An error quotes the arguments, so it is made again from a copy that is safe to show.
        let shown = arguments.iter().map(|word| harmless(&word.to_string_lossy()));
        Cli::try_parse_from(shown)
            .err()
            .filter(|again| again.kind() == error.kind())
            .unwrap_or(error)
    })
}

/// The value of the last `--color`. It is needed even for help, and for arguments that do not parse.
pub fn color_choice(arguments: &[OsString]) -> ColorChoice {
    let words = arguments.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
    let pairs = words.flat_map(|word| word.splitn(2, '=')).tuple_windows();
    match pairs.filter_map(|(option, value)| (option == "--color").then_some(value)).last() {
        Some("always") => ColorChoice::Always,
        Some("never") => ColorChoice::Never,
        _ => ColorChoice::Auto,
    }
}

/// Prints the help or the version that was asked for, or refuses the arguments.
pub fn explain(error: &clap::Error, out: &mut Output) -> Result<()> {
    let text = error.render();
    match (error.use_stderr(), out.has_color) {
        (true, _)
            if error.kind() == ErrorKind::ArgumentConflict
                && text.to_string().contains("'[FILE]'") =>
        {
            let tip = "a word on its own is read as the board's file; write a cell as ROW,COL, \
                       and put a list of moves in quotes";
            Err(Failure::Usage(text.to_string().replacen('\n', &format!("\n\n  tip: {tip}\n"), 1)))
        }
        (true, _) => Err(Failure::Usage(text.to_string())),
        (false, true) => Ok(write!(out, "{}", text.ansi())?),
        (false, false) => Ok(write!(out, "{text}")?),
    }
}
