//! Why a run ends with no answer.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use gridleap::ErrorKind;

use crate::output;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// Bad arguments or input, or output that cannot be written.
    Refused(String),
    /// A refusal that may hang on how the board is held.
    Unserved(String),
    /// The arguments do not parse. The text is whole, as clap words it.
    Usage(String),
    BudgetSpent(String),
    /// Nobody reads standard output any more.
    PipeClosed,
}

/// Returns a refusal with a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::failure::Failure::Refused(format!($($message)+)))
    };
}

pub(crate) use refuse;

impl Failure {
    /// Says first where the fault lies: in an option, or at a place in a file.
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Refused(message) => Self::Refused(format!("{place}: {message}")),
            Self::Unserved(message) => Self::Unserved(format!("{place}: {message}")),
            Self::BudgetSpent(message) => Self::BudgetSpent(format!("{place}: {message}")),
            Self::Usage(_) | Self::PipeClosed => self,
        }
    }

    pub fn report(self) -> ExitCode {
        match &self {
            Self::Refused(message) | Self::Unserved(message) | Self::BudgetSpent(message) => {
                output::error(message)
            }
            Self::Usage(text) => output::say("", text.trim_end()),
            Self::PipeClosed => return ExitCode::SUCCESS,
        }
        ExitCode::from(if matches!(self, Self::BudgetSpent(_)) { 3 } else { 2 })
    }
}

impl From<gridleap::Error> for Failure {
    fn from(error: gridleap::Error) -> Self {
        let message = error.to_string();
        // After the semicolon comes advice, which for some kinds names the library's calls and types.
        let what = message.split(';').next().unwrap_or_default();
        match error.kind() {
            ErrorKind::BudgetSpent => Self::BudgetSpent(format!(
                "{what}; raise it with --budget N, or limit any route with --max-moves K"
            )),
            ErrorKind::Overflow if what != message => {
                Self::Refused(format!("{what}, which has 64 bits; use smaller costs"))
            }
            // A footprint takes the last rows and columns off a sparse board, but not off a grid.
            ErrorKind::Unsupported | ErrorKind::TooLarge | ErrorKind::OffBoard => {
                Self::Unserved(message)
            }
            _ => Self::Refused(message),
        }
    }
}

/// Only for writes to standard output. Other files name themselves in their errors.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Refused(format!("cannot write the output: {error}")),
        }
    }
}
