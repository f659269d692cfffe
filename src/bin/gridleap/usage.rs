//! Parsing the arguments, and what is said when that gives no command.

use std::ffi::OsString;
use std::io::Write;

use anstream::ColorChoice;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};
use itertools::Itertools;

use crate::args::{Cli, Command};
use crate::failure::{Result, refuse};
use crate::output::Output;

/// Why two options cannot go together. The first pair that matches counts.
const CLASHES: [(&str, &str, &str); 9] = [
    ("--size", "[FILE]", "each gives a board"),
    ("--size", "", "an empty board has no file to read symbols from"),
    ("--piece", "--moves", "each gives a piece"),
    ("[PIECE]", "--moves", "each gives a piece"),
    ("--open", "--blocked", "either one decides about every symbol"),
    ("--wrap", "", "only a flat board of squares can be glued"),
    ("--hex", "--3d", "the cells of a 3D board are cubes"),
    ("--draw", "", "a picture shows one route"),
    ("--queries", "", "the file gives the starts and the goals"),
];

pub fn parse(arguments: &[OsString]) -> Result<Command, clap::Error> {
    Cli::try_parse_from(arguments).map(|cli| cli.command)
}

/// The value of `--color`. It is needed even for help, and for arguments that do not parse.
pub fn color_choice(arguments: &[OsString]) -> ColorChoice {
    let words = arguments.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
    let mut words =
        words.flat_map(|word| word.splitn(2, '=')).skip_while(|&word| word != "--color");
    match words.nth(1) {
        Some("always") => ColorChoice::Always,
        Some("never") => ColorChoice::Never,
        _ => ColorChoice::Auto,
    }
}

/// Prints the help or the version that was asked for, or refuses the arguments.
pub fn explain(error: &clap::Error, arguments: &[OsString], out: &mut Output) -> Result<()> {
    let text = error.render();
    match error.kind() {
        _ if !error.use_stderr() && out.has_color => return Ok(write!(out, "{}", text.ansi())?),
        _ if !error.use_stderr() => return Ok(write!(out, "{text}")?),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            refuse!("name a command\n\n{}", text.to_string().trim_end())
        }
        _ => {}
    }
    let reason = match error.kind() {
        ErrorKind::UnknownArgument => misplaced(error, arguments),
        ErrorKind::ArgumentConflict => clash(error),
        _ => None,
    };
    let text = text.to_string();
    refuse!("{}", reason.as_deref().unwrap_or(text.trim_start_matches("error: ").trim_end()))
}

/// The reason to refuse an option that other commands take.
fn misplaced(error: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let (option, cli) = (option(error, ContextKind::InvalidArg)?, Cli::command());
    let (long, command) = (
        option.strip_prefix("--")?,
        arguments.iter().skip(1).find_map(|word| cli.find_subcommand(word))?,
    );
    let takes_it =
        |other: &&clap::Command| other.get_arguments().any(|arg| arg.get_long() == Some(long));
    let others = cli.get_subcommands().filter(takes_it).map(clap::Command::get_name).join(", ");
    let name = command.get_name();
    match takes_it(&command) {
        true => Some(format!("{option} belongs after the command: gridleap {name} {option} ...")),
        false if others.is_empty() => None,
        false => Some(format!("`{name}` has no use for {option}, which serves: {others}")),
    }
}

fn clash(error: &clap::Error) -> Option<String> {
    let (one, other) =
        (option(error, ContextKind::InvalidArg)?, option(error, ContextKind::PriorArg)?);
    let is_there = |name: &str| name.is_empty() || name == one || name == other;
    let (.., why) = CLASHES.iter().find(|(a, b, _)| one != other && is_there(a) && is_there(b))?;
    let clash = format!("{one} cannot go with {other}: {why}; leave one out");
    Some(clash.replace("[FILE]", "a file").replace("[PIECE]", "a named piece"))
}

/// The name of an option that an error is about.
fn option(error: &clap::Error, role: ContextKind) -> Option<&str> {
    let usage = match error.get(role)? {
        ContextValue::String(usage) => usage,
        ContextValue::Strings(usages) => usages.first()?,
        _ => return None,
    };
    usage.split(' ').next()
}
