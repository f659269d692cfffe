//! What to suggest after a fault. The file is read again with each option that might mend it, and
//! only those that do are named.

use super::doubt::{Doubt, Top};
use super::error::Fault;
use super::legend::number;
use super::prices::is_infinity;
use super::text::{filled_lines, place};
use super::{BoardFile, Cause, Error, Fix, Reader};

impl Reader {
    pub(super) fn advise<'a>(&self, file: &'a str, mut fault: Fault<'a>) -> Error {
        let works = |reader: Self| match reader.read_text(file) {
            Ok(_) => true,
            Err(fault) => matches!(reader.with_any_symbol(file, &fault), Some(Ok(_))),
        };
        let formats = fault.formats.into_iter().flatten();
        let formats = formats.filter(|&format| works(self.clone().format(format)));
        let mut fixes: Vec<_> = formats.map(Fix::Format).collect();
        if fault.cause == Cause::Layered && works(self.clone().layered(true)) {
            fixes.push(Fix::Layered);
        }

        let lenient = self.with_any_symbol(file, &fault);
        // An unknown symbol among the rows is no reason to doubt a heading that reads well.
        let is_to_blame = |top: &Top| match &lenient {
            Some(Ok(board)) => {
                board.notes().iter().any(|note| note.fix() == Some(Fix::SkipLines(top.lines)))
                    || fault.at.is_some_and(|at| at.as_ptr() < top.board.as_ptr())
            }
            _ => fault.cause != Cause::TooLarge,
        };
        let top = Top::of(file, filled_lines(self.rest(file)))
            .filter(|top| is_to_blame(top) && works(self.clone().skip_lines(top.lines)));
        // A legend would make cells of such numbers, and of the spaces between them.
        let is_under_numbers = top.as_ref().is_some_and(|top| top.doubt == Doubt::Numbers);
        match lenient {
            _ if is_under_numbers => {}
            Some(Ok(_)) => {
                fault.message += ", or say which symbols are open or blocked";
                fixes.push(Fix::Symbols);
            }
            Some(Err(Fault { at, message, .. })) if top.is_none() => {
                let line = at.map(|at| format!(", in line {}", place(file, at).0));
                fault.message += &format!(". Besides{}: {message}", line.unwrap_or_default());
            }
            _ => {}
        }
        if self.key.prices.is_empty()
            && !is_under_numbers
            && fault.at.is_some_and(|cell| number(cell).is_some() || is_infinity(cell))
            && matches!(fault.cause, Cause::UnknownSymbol | Cause::Malformed)
            && works(self.clone().numbers_as_costs())
        {
            fixes.push(Fix::Costs);
        }
        if let Some(top) = top {
            fault.message += &format!("; {top}");
            fixes.push(Fix::SkipLines(top.lines));
        }
        fault.locate(file, fixes)
    }

    /// Reads the file with a meaning for every symbol, if the fault is that one has none.
    fn with_any_symbol<'a>(
        &self,
        file: &'a str,
        fault: &Fault,
    ) -> Option<Result<BoardFile, Fault<'a>>> {
        let symbol = fault.at.filter(|_| fault.cause == Cause::UnknownSymbol)?;
        // Not `symbol` itself, since to list a space or a bar is to say that it separates nothing.
        let lenient = match self.key.prices.has_numbers {
            true => self.clone().open("."),
            false => self.clone().blocked("1#Xx@"),
        };
        Some(lenient.read_text(file).and_then(|board| {
            if board.grid().rows() == 1 && " /\\|".contains(symbol) {
                return Err(Fault::nowhere(Cause::Malformed, "each row needs a line of its own"));
            }
            Ok(board)
        }))
    }
}
