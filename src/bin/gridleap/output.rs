//! Standard output for results, and standard error for all else.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::AnsiColor;
use gridleap::draw::Terminal;
use itertools::Itertools;

/// The room for a drawing in a file or a pipe. A terminal scrolls, so it has as many lines.
const COLUMNS: usize = 120;
const LINES: usize = 100;

/// Buffered standard output.
pub struct Output {
    writer: BufWriter<AutoStream<StdoutLock<'static>>>,
    pub has_color: bool,
    pub is_terminal: bool,
}

impl Output {
    pub fn new() -> Self {
        let stdout = io::stdout();
        let has_color = AutoStream::choice(&stdout) != ColorChoice::Never;
        // Without colour no escape code is written, so none has to be searched for and stripped.
        let choice = if has_color { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let writer = BufWriter::with_capacity(1 << 16, AutoStream::new(stdout.lock(), choice));
        Self { writer, has_color, is_terminal: stdout.is_terminal() }
    }

    pub fn terminal(&self) -> Terminal {
        Terminal::new(columns(), LINES).color(self.has_color)
    }

    /// The most cells that a drawing can show.
    pub fn room(&self) -> usize {
        columns() * LINES
    }

    /// Writes a whole number, several times faster than `write!` does.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        self.write_all(itoa::Buffer::new().format(number).as_bytes())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn columns() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(COLUMNS, |(width, _)| width.0.into())
}

pub fn note(message: impl Display) {
    say(&label("note", AnsiColor::Cyan), &message.to_string());
}

pub fn error(message: impl Display) {
    say(&label("error", AnsiColor::Red), &message.to_string());
}

fn label(kind: &str, color: AnsiColor) -> String {
    let style = color.on_default().bold();
    format!("{style}{kind}:{style:#} ")
}

/// Writes a message to standard error, as harmless text.
pub fn say(label: &str, message: &str) {
    let message = message.split('\n').map(harmless).join("\n");
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{label}{message}");
}

/// A user's text, with each character that a terminal would act on or hide spelled out.
pub fn harmless(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
