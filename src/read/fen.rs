//! Chess positions in Forsyth-Edwards notation: `8/8/2p5/8/1P6/8/2k5/N7 w - - 0 1`.

use super::ends::{Ends, is_aside};
use super::legend::Legend;
use super::note::Notes;
use super::options::Options;
use super::rows::{Rows, check_size};
use super::symbol::is_prose;
use super::text::{Quoted, end_of, filled_lines, offset_in};
use super::{BoardFile, Cause, Error, Format, Result};

/// Whether the text has ranks, and nothing else that could be a row.
pub(super) fn is_fen(text: &str) -> bool {
    let lines = || filled_lines(text).filter(|line| !is_aside(line));
    lines().all(|line| if line.contains('/') { ranks_in(line).is_some() } else { is_prose(line) })
        && lines().last().and_then(ranks_in).is_some()
}

/// The field of a line that looks like ranks. Other fields, and quotes, may stand around it.
fn ranks_in(line: &str) -> Option<&str> {
    let is_rank = |rank: &str| {
        !rank.is_empty() && rank.chars().all(|c| c.is_ascii_alphanumeric() || "*+~".contains(c))
    };
    let field =
        line.split([' ', '\t', '"', '\'', '=', '[', ',']).find(|field| field.contains('/'))?;
    let is_likely = field.contains(char::is_numeric) || field.matches('/').count() > 2;
    (is_likely && field.strip_suffix('/').unwrap_or(field).split('/').all(is_rank)).then_some(field)
}

/// Lichess writes the pieces in hand as a ninth rank below a board of 8 x 8. It may be empty.
fn without_pocket<'a>(ranks: &'a str, notes: &mut Notes) -> &'a str {
    let width = |c: char| c.to_digit(10).unwrap_or(c.is_ascii_alphabetic().into());
    let is_chess =
        |board: &str| board.split('/').map(|rank| rank.chars().map(width).sum::<u32>()).eq([8; 8]);
    match ranks.rsplit_once('/') {
        Some((board, "")) => board,
        Some((board, pocket)) if is_chess(board) && pocket.chars().all(char::is_alphabetic) => {
            notes.skipped("pocket", pocket);
            board
        }
        _ => ranks,
    }
}

pub(super) fn read(text: &str, options: &Options, notes: &mut Notes) -> Result<BoardFile> {
    let legend = &Legend::new(options, Format::Fen, text);
    if options.numbers_are_costs {
        let message = "a FEN's numbers are no costs; put each row of costs on a line";
        return Err(Error::new(Cause::Unsupported, message));
    }
    let mut found = filled_lines(text).filter_map(|line| Some((line, ranks_in(line)?)));
    let first_field = || filled_lines(text).find_map(|line| Some((line, line.split(' ').next()?)));
    let (line, ranks) = found.next().or_else(first_field).ok_or_else(Error::empty)?;
    if let Some((_, second)) = found.next() {
        return Err(Error::malformed(second, "a second board begins here; keep one"));
    }
    let fields = &line[offset_in(line, ranks)..];
    let ranks = without_pocket(ranks, notes);
    let (mut rows, height) = (Rows::new(legend), ranks.split('/').count() as u64);
    for rank in ranks.split('/') {
        let (mut rest, mut len) = (rank, 0u64);
        while let Some(first) = rest.chars().next() {
            let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            let (item, after) = rest.split_at(digits.max(first.len_utf8()));
            match first {
                '1'..='9' => {
                    let run = item.parse().unwrap_or(u64::MAX);
                    len = len.saturating_add(run);
                    check_size(item, height, len)?;
                    rows.push_run(true, 1.0, run as usize)?;
                }
                // Shogi and crazyhouse flag a promoted piece so.
                '+' | '~' => {}
                'a'..='z' | 'A'..='Z' | '*' => rows.push(item)?,
                _ => {
                    let why = "is no piece and no count of open cells in a FEN";
                    let fix = "correct it, or put each row on a line";
                    return Err(Error::malformed(item, format!("{} {why}; {fix}", Quoted(item))));
                }
            }
            rest = after;
        }
        rows.end_row(std::iter::empty(), end_of(rank))?;
    }
    let ends = Ends::new(options.layered).beside(text, fields, notes)?;
    Ok(BoardFile { ends, ..rows.finish(Format::Fen, ranks)? })
}
