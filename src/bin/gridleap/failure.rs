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
            Self::BudgetSpent(message) => Self::BudgetSpent(format!("{place}: {message}")),
            Self::Usage(_) | Self::PipeClosed => self,
        }
    }

    pub fn report(self) -> ExitCode {
        match &self {
            Self::Refused(message) | Self::BudgetSpent(message) => output::error(message),
            Self::Usage(text) => output::say("", text.trim_end()),
            Self::PipeClosed => return ExitCode::SUCCESS,
        }
        ExitCode::from(if matches!(self, Self::BudgetSpent(_)) { 3 } else { 2 })
    }
}

impl From<gridleap::Error> for Failure {
    fn from(error: gridleap::Error) -> Self {
        match error.kind() {
            ErrorKind::BudgetSpent => {
                Self::BudgetSpent(format!("{error} (--budget N, --max-moves K)"))
            }
            _ => Self::Refused(error.to_string()),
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
