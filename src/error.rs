//! The error that boards, pieces and searches report.

use std::collections::TryReserveError;
use std::fmt;

/// A result whose error is gridleap's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question has no answer. "There is no route" is an answer, and never an error.
///
/// Match on [`kind`](Self::kind). The message is for people, and its wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

// Boxed so that a `Result` stays small in the engines' inner loops.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A start, a goal or an obstacle is not on the board.
    OffBoard,
    /// The input is no board: it is empty or ragged, or holds an unknown value.
    InvalidBoard,
    /// The input is no piece: an unknown name, bad notation, or a leap that is zero or too long.
    InvalidPiece,
    /// The cost of a move is negative or not a number, or a heuristic has estimated too much.
    InvalidCost,
    /// The board cannot host this piece, or cannot serve this question.
    Unsupported,
    /// A board or a search needs more memory than it may have.
    TooLarge,
    /// A distance, a count or a cost does not fit its type.
    Overflow,
    /// The search spent its budget before the answer was known.
    BudgetSpent,
}

impl Error {
    /// An error of your own, for [`Board::check`](crate::Board::check) or
    /// [`MoveSet::check`](crate::MoveSet::check).
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string() }))
    }

    /// What went wrong, for programs.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    #[cold]
    pub(crate) fn off_board(cell: impl fmt::Display, board: impl fmt::Display) -> Self {
        let message = format!("cell ({cell}) is off the board, which has {board}, counted from 0");
        Self::new(ErrorKind::OffBoard, message)
    }

    #[cold]
    pub(crate) fn budget_spent(cells: u64) -> Self {
        let message = format!(
            "the budget of {cells} cells ran out before the answer was known; \
             raise it with `with_budget`, or limit the number of moves"
        );
        Self::new(ErrorKind::BudgetSpent, message)
    }

    #[cold]
    pub(crate) fn out_of_memory() -> Self {
        let message = "too large for the memory available; use a smaller or a sparse board";
        Self::new(ErrorKind::TooLarge, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Makes room for `more` items, or reports that memory has run out.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
        items.try_reserve(more).map_err(|_: TryReserveError| Error::out_of_memory())
    }
    if more > items.capacity() - items.len() { grow(items, more) } else { Ok(()) }
}

/// Adds an item, or reports that memory has run out.
#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Collects items, or reports that memory has run out.
#[inline]
pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    reserve(&mut all, items.len())?;
    all.extend(items);
    Ok(all)
}

/// `len` zeros. The system maps their pages on first use, so untouched ones cost nothing.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::out_of_memory())
}
