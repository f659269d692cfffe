//! The files that a run reads.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use gridleap::read::parts::{Diagnosis, Fix};
use gridleap::read::{self, BoardFile, Note, Reader};
use same_file::Handle;

use crate::cell::Written;
use crate::failure::{Failure, Result, refuse};
use crate::list::{self, Entry, Shape};
use crate::output::{self, harmless};
use crate::progress;

const WAYS_TO_A_BOARD: &str =
    "name a file, pipe one in, give `-` to paste one, or use --board TEXT or --size 8x8";
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Where a board or a list comes from.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    File(&'a Path),
    /// Standard input, for want of a file.
    Piped,
    /// Standard input, asked for with `-`, so that it may be a terminal.
    Dash,
    /// The value of `--board`.
    Argument(&'a str),
}

/// The cells of a file, in order.
pub struct List<'a>(Input<'a>, list::List);

impl<'a> Input<'a> {
    pub fn named(path: &'a Path) -> Self {
        if path == Path::new("-") { Self::Dash } else { Self::File(path) }
    }

    pub fn is_piped(self) -> bool {
        matches!(self, Self::Piped | Self::Dash)
    }

    /// Reads a board, and passes on what the reader skipped or guessed. An error names `--costs`
    /// only if the command `takes_costs`.
    pub fn board(self, reader: &Reader, takes_costs: bool) -> Result<BoardFile> {
        let is_typed = self.is_piped() && io::stdin().is_terminal();
        let file = match self {
            Self::File(path) => progress::spin("reading", || reader.read_path(path)),
            // Few shells make it easy to type a line break.
            Self::Argument(text) if text.lines().count() == 1 => {
                reader.read(text.replace("\\n", "\n").as_bytes())
            }
            Self::Argument(text) => reader.read(text.as_bytes()),
            Self::Piped if is_typed => refuse!("no board was given; {WAYS_TO_A_BOARD}"),
            _ if is_typed => reader.read_from(stdin("board")),
            _ if io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty) => {
                refuse!("no board: standard input is empty; {WAYS_TO_A_BOARD}")
            }
            _ => progress::spin("reading", || reader.read_from(stdin("board"))),
        };
        let file = file.map_err(|error| {
            self.unreadable(&error, error.hint().map(|fix| options(fix, takes_costs)))
        })?;
        self.pass_on(file.notes());
        Ok(file)
    }

    pub fn list(self, shape: Shape) -> Result<List<'a>> {
        let list = match self {
            Self::File(path) => match File::open(path) {
                Ok(mut file) => list::List::read(&mut file, shape),
                Err(error) => refuse!("{self}: cannot read the file: {error}"),
            },
            _ => list::List::read(&mut stdin("list"), shape),
        };
        let list = list.map_err(|error| self.unreadable(&error, None))?;
        self.pass_on(&list.notes);
        Ok(List(self, list))
    }

    fn handle(self) -> Option<Handle> {
        match self {
            Self::File(path) => plain_file(path),
            Self::Piped | Self::Dash => Handle::stdin().ok(),
            Self::Argument(_) => None,
        }
    }

    fn pass_on(self, notes: &[Note]) {
        for note in notes {
            output::note(format_args!("{self}: {note}"));
        }
    }

    fn unreadable(self, error: &read::Error, options: Option<String>) -> Failure {
        let place =
            error.line().zip(error.column()).map(|(line, column)| format!(":{line}:{column}"));
        let excerpt = error.excerpt().map(|excerpt| format!("\n{excerpt}"));
        let options = options.map(|options| format!(" ({options})"));
        let [place, excerpt, options] = [place, excerpt, options].map(Option::unwrap_or_default);
        Failure::Refused(format!("{self}{place}: {}{options}{excerpt}", error.message()))
    }
}

/// Refuses a picture that would replace a file which this run reads or writes, by whatever links
/// or spelling.
pub fn check_picture(picture: Option<&Path>, inputs: &[Input<'_>]) -> Result<()> {
    let Some(picture) = picture.and_then(plain_file) else { return Ok(()) };
    let inputs = inputs.iter().map(|input| (input.handle(), format!("an input ({input})")));
    let outputs = [(Handle::stdout(), "standard output"), (Handle::stderr(), "standard error")]
        .map(|(handle, name)| (handle.ok(), format!("the file that {name} goes to")));
    match inputs.chain(outputs).find(|(handle, _)| handle.as_ref() == Some(&picture)) {
        Some((_, name)) => refuse!("--draw would overwrite {name}; choose another name"),
        None => Ok(()),
    }
}

/// Opening anything but a plain file may wait for ever.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Standard input, with a prompt if someone is to type `what`.
fn stdin(what: &str) -> io::StdinLock<'static> {
    if io::stdin().is_terminal() {
        output::note(format_args!("paste the {what}, then press {END_OF_INPUT} on a new line"));
    }
    io::stdin().lock()
}

/// The options that settle an error.
fn options(fix: Fix, takes_costs: bool) -> String {
    match fix {
        Fix::SkipLines(lines) => format!("--skip-lines {lines}"),
        Fix::HeadingOrRow(first, last) => {
            format!("--skip-lines {last}, or --skip-lines {} if it is a row", first - 1)
        }
        Fix::Format(format) => format!("--format {format}"),
        Fix::TableOr(format) => format!("--format table or --format {format}"),
        Fix::Layered => "--3d".into(),
        Fix::Obstacles => "--blocked CHARS".into(),
        Fix::SymbolsOrCosts if takes_costs => {
            "--blocked CHARS or --open CHARS, or --costs numbers".into()
        }
        Fix::Symbols | Fix::SymbolsOrCosts => "--blocked CHARS or --open CHARS".into(),
        Fix::Colours => "--blocked COLOURS or --open COLOURS, or --threshold N".into(),
        Fix::ListOfWalls => "--size RxC with --block-file FILE".into(),
    }
}

impl List<'_> {
    pub fn entries(&self) -> &[Entry] {
        &self.1.entries
    }

    pub fn cells(&self) -> impl Iterator<Item = Written> {
        self.entries().iter().map(|entry| entry.cell)
    }

    /// The rows and columns of the map, if this is a Moving AI scenario.
    pub fn scenario(&self) -> Option<[u64; 2]> {
        self.1.scenario
    }

    pub fn place(&self, entry: &Entry) -> String {
        format!("{}:{}:{}", self.0, entry.line, entry.column)
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&harmless(&path.to_string_lossy())),
            Self::Piped | Self::Dash => f.write_str("standard input"),
            Self::Argument(_) => f.write_str("--board"),
        }
    }
}
