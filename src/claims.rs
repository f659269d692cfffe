//! Testing what a board and a piece tell a search about themselves.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::board::{Board, Ground, Indexer, Layout, Space};
use crate::error::{Error, ErrorKind, Result};
use crate::piece::{Leap, MoveSet, Ray};
use crate::point::{IntoCell, Point3};

/// The most landings of one move, and the most numbers of a dense index that are tried.
const MAX_LANDINGS: usize = 1 << 14;
const MAX_NUMBERS: usize = 1 << 20;

/// Checks on some cells that a board and a piece keep the claims of their optional methods.
///
/// [`Board::shift`], [`Board::is_open`] and [`MoveSet::moves`] define every answer. A search trusts
/// the other methods to agree with those, so call this in a test of your own board or piece.
///
/// | Claim | What must hold |
/// | --- | --- |
/// | [`dense`](Board::dense) | it numbers the open cells and their landings, one to one |
/// | [`as_flat`](Board::as_flat) | a shift by each of the piece's `leaps` is a sum, and the obstacles are the grid's |
/// | [`leaps`](MoveSet::leaps) | they land where `moves` does |
/// | [`possible_leaps`](MoveSet::possible_leaps) | every move is one of them |
/// | [`estimate`](MoveSet::estimate) | it is 0 from a cell to itself, and at most 1 to a landing |
/// | [`reversed`](MoveSet::reversed) | it takes back each move, and nothing else |
/// | [`rays`](MoveSet::rays) | they land where `moves` does, and end only where they are covered |
/// | [`shifts_add`](crate::Lattice::shifts_add) | a [`Piece`](crate::Piece)'s `reversed` and `rays`, which rest on it |
/// | [`longest_line`](crate::Lattice::longest_line) | on a flat board, a rider's `leaps` go no farther than its `moves` |
///
/// A board is checked only as far as this piece uses it, so try a rider too. A cell takes time
/// quadratic in its landings.
///
/// ```
/// use gridleap::{Board, Grid, MoveSet, Point, check_claims};
///
/// struct Pawn;
///
/// impl MoveSet<Grid> for Pawn {
///     fn moves(&self, board: &Grid, from: Point) -> impl Iterator<Item = Point> {
///         board.shift(from, Point::new(-1, 0)).into_iter()
///     }
///
///     fn reversed(&self, _: &Grid) -> Option<impl MoveSet<Grid>> {
///         Some(self) // but a pawn cannot go back
///     }
/// }
///
/// let error = check_claims(&Grid::new(8, 8)?, Pawn, [(6, 0)]).unwrap_err();
/// assert!(error.to_string().starts_with("`reversed`"));
/// # Ok::<(), gridleap::Error>(())
/// ```
///
/// # Errors
/// The first counter-example, as [`ErrorKind::InvalidBoard`] or [`ErrorKind::InvalidPiece`].
/// Also `OffBoard` if one of the cells is off the board, `Unsupported` if the board cannot host the
/// piece, and `TooLarge` for a move with more than 16,384 landings.
pub fn check_claims<B: Board>(
    board: &B,
    piece: impl MoveSet<B>,
    cells: impl IntoIterator<Item: IntoCell<B::Cell>>,
) -> Result<()> {
    piece.check(board)?;
    let (leaps, possible_leaps) = (piece.leaps(), piece.possible_leaps());
    let reversed = piece.reversed(board);
    for from in cells {
        let from = from.into_cell()?;
        board.check(from)?;
        let landings = Landings::of(board, &piece, from)?;
        for &cell in [from].iter().chain(&landings.list) {
            check_number(board, cell)?;
            check_obstacle(board, cell)?;
        }
        if let Some(leaps) = &leaps {
            leaps.iter().try_for_each(|leap| check_sums(board, from, leap))?;
            check_leaps(board, from, leaps, &landings)?;
        } else if let Some(leaps) = &possible_leaps {
            check_possible_leaps(board, from, leaps, &landings)?;
        }
        check_estimates(&piece, from, &landings)?;
        if let Some(reversed) = reversed.as_ref().filter(|_| board.is_open(from)) {
            check_reversed(board, &piece, reversed, from)?;
            check_rays(board, reversed, from, "`rays` of `reversed`")?;
        }
        check_rays(board, &piece, from, "`rays`")?;
    }
    check_numbering(board)
}

/// The landings from one cell that a search keeps, in the order in which they came.
struct Landings<C> {
    list: Vec<C>,
    set: FxHashSet<C>,
}

impl<C: Copy + Eq + Hash + std::fmt::Debug> Landings<C> {
    fn new(board: &impl Board<Cell = C>, from: C, mut list: Vec<C>) -> Result<Self> {
        if list.len() > MAX_LANDINGS {
            let message = format!(
                "a move from {from:?} has too many landings to check: the limit is \
                 {MAX_LANDINGS}; use a smaller board"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let mut set = FxHashSet::default();
        list.retain(|&to| to != from && board.is_open(to) && set.insert(to));
        Ok(Self { list, set })
    }

    fn of<B: Board<Cell = C>>(board: &B, piece: &impl MoveSet<B>, from: C) -> Result<Self> {
        // Unlike `moves`, rays can be stopped before they have walked a huge board.
        Self::of_rays(board, piece, from, None)?;
        Self::new(board, from, piece.moves(board, from).take(MAX_LANDINGS + 1).collect())
    }

    /// Those of the rays, which are told that one cell is `covered`.
    fn of_rays<B: Board<Cell = C>>(
        board: &B,
        piece: &impl MoveSet<B>,
        from: C,
        covered: Option<C>,
    ) -> Result<Self> {
        let mut list = Vec::new();
        piece.rays(board, from, |to| {
            list.push(to);
            match list.len() {
                ..=MAX_LANDINGS if covered == Some(to) => Ray::Covered,
                ..=MAX_LANDINGS => Ray::Continue,
                _ => Ray::Stop,
            }
        });
        Self::new(board, from, list)
    }

    fn not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = C> {
        self.list.iter().copied().filter(|cell| !other.set.contains(cell))
    }

    /// Checks that these, which a `claim` gave, are the landings of `moves`.
    fn must_be(&self, moves: &Self, from: C, claim: &str, advice: &str) -> Result<()> {
        let extra = self.not_in(moves).map(|to| (to, "lead", "does not"));
        let missing = moves.not_in(self).map(|to| (to, "do not lead", "does"));
        extra.chain(missing).next().map_or(Ok(()), |(to, lead, does)| {
            piece_fault(format!(
                "{claim} {lead} from {from:?} to {to:?}, and `moves` {does}; {advice}"
            ))
        })
    }
}

fn board_fault(message: String) -> Result<()> {
    Err(Error::new(ErrorKind::InvalidBoard, message))
}

fn piece_fault(message: String) -> Result<()> {
    Err(Error::new(ErrorKind::InvalidPiece, message))
}

fn check_number<B: Board>(board: &B, cell: B::Cell) -> Result<()> {
    let Some(dense) = board.dense() else { return Ok(()) };
    let fault = match dense.index(cell) {
        None if board.is_open(cell) => "no number, though it is open".into(),
        Some(index) if index >= dense.count() => {
            format!("the number {index}, though it counts {} cells", dense.count())
        }
        Some(index) if dense.cell(index) != Some(cell) => {
            format!("the number {index}, whose cell is {:?}", dense.cell(index))
        }
        _ => return Ok(()),
    };
    board_fault(format!("`dense` gives {cell:?} {fault}; number every open cell, one to one"))
}

/// The other way round from [`check_number`]: a cell may stand behind two numbers.
fn check_numbering<B: Board>(board: &B) -> Result<()> {
    let Some(dense) = board.dense() else { return Ok(()) };
    let strays = |&index: &usize| dense.cell(index).and_then(|it| dense.index(it)) != Some(index);
    (0..dense.count().min(MAX_NUMBERS)).find(strays).map_or(Ok(()), |index| {
        board_fault(format!(
            "`dense` gives the number {index} to {:?}, which does not lead back to it; \
             number the cells one to one",
            dense.cell(index)
        ))
    })
}

fn check_obstacle<B: Board>(board: &B, cell: B::Cell) -> Result<()> {
    let Some(Layout { shape, ground: Ground::Grid(grid), chart, .. }) = board.engine_layout()
    else {
        return Ok(());
    };
    let at = (chart.point)(cell);
    let (is_open, on_grid) = (board.is_open(cell), grid.is_open(shape.on_sheet(at)));
    if is_open == (shape.contains(at) && on_grid) {
        return Ok(());
    }
    board_fault(format!(
        "`as_flat` gives a grid that differs at {cell:?}, where `is_open` is {is_open}; \
         give a grid with the board's obstacles, or `Flat::plane()`"
    ))
}

/// The cells at some multiples of an offset, as the engines work them out from the board's layout.
fn line<B: Board>(
    layout: &Layout<'_, B>,
    from: B::Cell,
    by: B::Offset,
    range: u32,
) -> impl Iterator<Item = B::Cell> {
    let (from, by): (Point3, Point3) = ((layout.chart.point)(from), (layout.offset)(by));
    (1..=range.into()).map_while(move |n| layout.shape.shift(from, by * n)).map(layout.chart.cell)
}

fn check_sums<B: Board>(board: &B, from: B::Cell, leap: &Leap<B::Offset>) -> Result<()> {
    let Some(layout) = board.engine_layout() else { return Ok(()) };
    for &by in [leap.offset].iter().chain(&leap.via) {
        let (shifted, sum) = (board.shift(from, by), line(&layout, from, by, 1).next());
        sum.map_or(Ok(()), |cell| check_obstacle(board, cell))?;
        let open = |cell: Option<B::Cell>| cell.filter(|&cell| board.is_open(cell));
        if open(shifted) != open(sum) {
            return board_fault(format!(
                "`as_flat` claims that a shift is a sum, but from {from:?} the offset ({}) leads \
                 to {shifted:?} and not to {sum:?}; return `None` from it",
                (layout.offset)(by).flat()
            ));
        }
    }
    Ok(())
}

fn check_leaps<B: Board>(
    board: &B,
    from: B::Cell,
    leaps: &[Leap<B::Offset>],
    moves: &Landings<B::Cell>,
) -> Result<()> {
    let is_open = |cell: &B::Cell| board.is_open(*cell);
    let is_clear = |&by: &B::Offset| board.shift(from, by).as_ref().is_some_and(is_open);
    let (layout, mut list) = (board.engine_layout(), Vec::new());
    for leap in leaps.iter().filter(|leap| leap.via.iter().all(is_clear)) {
        match &layout {
            _ if leap.range == 1 => list.extend(board.shift(from, leap.offset)),
            Some(layout) => {
                // Across a mirrored seam a line may pass its origin once before it starts over.
                let mut passes = 0;
                let goes_on = |&cell: &B::Cell| {
                    passes += u8::from(cell == from);
                    passes <= u8::from(layout.shape.is_mirrored())
                };
                let line = line(layout, from, leap.offset, leap.range).take_while(is_open);
                let mut seen = FxHashSet::default();
                list.extend(
                    line.take_while(goes_on).take(MAX_LANDINGS).filter(|&it| seen.insert(it)),
                );
            }
            // Only a layout lets anything multiply an offset, so no engine reads these leaps.
            None => return Ok(()),
        }
    }
    let advice = match leaps.iter().any(|leap| leap.range > 1) {
        true => "if they are a `Piece`'s, the board's `longest_line` or `as_flat` is wrong",
        false => "return `None` unless the moves are the same from every cell",
    };
    Landings::new(board, from, list)?.must_be(moves, from, "`leaps`", advice)
}

/// Obstacles aside, each move must be a leap or a ride of the list.
fn check_possible_leaps<B: Board>(
    board: &B,
    from: B::Cell,
    leaps: &[Leap<B::Offset>],
    moves: &Landings<B::Cell>,
) -> Result<()> {
    // Only on a board with a shape does a search read them.
    let Some(Space { shape, offset, .. }) = board.engine_space() else { return Ok(()) };
    let line = |leap: &Leap<B::Offset>| {
        let (from, by) = (board.engine_point(from), offset(leap.offset));
        (1..=leap.range.into())
            .map_while(move |times| shape.shift(from, by * times))
            .take(MAX_LANDINGS)
    };
    let possible: FxHashSet<Point3> = leaps.iter().flat_map(line).collect();
    // A move that stays in place only changes the state.
    let is_stray = |to: Point3| to != board.engine_point(from) && !possible.contains(&to);
    moves.list.iter().find(|&&to| is_stray(board.engine_point(to))).map_or(Ok(()), |to| {
        piece_fault(format!("`possible_leaps` lack the move from {from:?} to {to:?}; list every leap, or return `None`"))
    })
}

fn check_estimates<B: Board>(
    piece: &impl MoveSet<B>,
    from: B::Cell,
    moves: &Landings<B::Cell>,
) -> Result<()> {
    let mut goals = [(from, 0)].into_iter().chain(moves.list.iter().map(|&to| (to, 1)));
    goals.try_for_each(|(goal, moves)| match piece.estimate(from, goal) {
        Some(estimate) if estimate > moves => piece_fault(format!(
            "`estimate` is {estimate} from {from:?} to {goal:?}, where the distance is {moves}; it must never be too high"
        )),
        _ => Ok(()),
    })
}

const LAW: &str = "if the piece is a `Piece`, the board must not claim `shifts_add`";

fn check_reversed<B: Board>(
    board: &B,
    piece: &impl MoveSet<B>,
    reversed: &impl MoveSet<B>,
    cell: B::Cell,
) -> Result<()> {
    for to in Landings::of(board, piece, cell)?.list {
        if !Landings::of(board, reversed, to)?.set.contains(&cell) {
            return piece_fault(format!(
                "`reversed` does not take back the move from {cell:?} to {to:?}; {LAW}"
            ));
        }
    }
    for from in Landings::of(board, reversed, cell)?.list {
        if !Landings::of(board, piece, from)?.set.contains(&cell) {
            return piece_fault(format!(
                "`reversed` takes back a move from {from:?} to {cell:?} that `moves` lacks; {LAW}"
            ));
        }
    }
    Ok(())
}

fn check_rays<B: Board>(
    board: &B,
    piece: &impl MoveSet<B>,
    from: B::Cell,
    claim: &str,
) -> Result<()> {
    let moves = Landings::of(board, piece, from)?;
    let advice = "make the two agree, or leave `rays` out";
    Landings::of_rays(board, piece, from, None)?.must_be(&moves, from, claim, advice)?;
    for &covered in &moves.list {
        let cut = Landings::of_rays(board, piece, from, Some(covered))?;
        if moves.not_in(&cut).next().is_none() {
            continue;
        }
        let onward = Landings::of(board, piece, covered)?;
        if let Some(lost) =
            moves.not_in(&cut).find(|&to| to != covered && !onward.set.contains(&to))
        {
            return piece_fault(format!(
                "{claim} from {from:?} end at {covered:?} if that is `Covered`, and so miss \
                 {lost:?}, which is no move from there; {LAW}"
            ));
        }
    }
    Ok(())
}
