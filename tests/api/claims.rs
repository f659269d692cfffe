//! The checker of claims passes all that we ship, and catches a liar of each kind.

use gridleap::ErrorKind::{InvalidBoard, InvalidPiece, OffBoard, TooLarge, Unsupported};
use gridleap::{
    Board, Flat, Grid, Grid3, Hex, HexLayout, Indexer, Lattice, Leap, MoveSet, Piece, Point,
    Point3, Ray, Result, Search, Sparse, ValueGrid, Wrap, Wrapped, check_claims, filter, from_fn,
    indexer,
};
use itertools::iproduct;

use crate::assert_error;

pub fn cells_of<B: Board>(board: &B) -> Vec<B::Cell> {
    let dense = board.dense().unwrap();
    (0..dense.count()).filter_map(|index| dense.cell(index)).collect()
}

fn rocks(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |row, col| (row * 5 + col * col) % 7 == 3).unwrap()
}

/// Checks every piece that the board can host, and gives their number.
fn check_pieces<B: Lattice>(board: &B, cells: &[B::Cell]) -> usize {
    let built = ["R3", "fB", "frB", "fhNN"].map(str::parse).into_iter().chain([
        Piece::king().slider(),
        Piece::wazir().cannon(),
        Piece::from_offsets([(1, 2), (0, -1)]).and_then(|piece| piece.rider()),
    ]);
    let pieces = Piece::catalogue().chain(built.map(Result::unwrap));
    let check = |piece: Piece| assert_eq!(check_claims(board, &piece, cells), Ok(()), "{piece}");
    pieces.filter(|piece| piece.check(board).is_ok()).map(check).count()
}

fn check_flat<B: Lattice<Cell = Point, Offset = Point>>(board: &B) {
    let cells = cells_of(board);
    assert!(check_pieces(board, &cells) >= 9);
    assert_eq!(check_claims(board, [(1, 2), (0, 0), (-3, 1)], &cells), Ok(()));
}

#[test]
fn shipped_boards_and_pieces_keep_their_claims() -> Result<()> {
    for grid in [rocks(5, 6), rocks(1, 2), Grid::new(2, 1)?, Grid::new(3, 4)?] {
        check_flat(&grid);
        for wrap in [Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein] {
            check_flat(&Wrapped::new(grid.clone(), wrap)?);
        }
    }
    use HexLayout::{Axial, EvenQ, EvenR, OddQ, OddR};
    for layout in [OddR, EvenR, OddQ, EvenQ, Axial] {
        check_flat(&Hex::new(rocks(5, 7), layout));
        for wrap in [Wrap::Cylinder, Wrap::Torus] {
            check_flat(&Wrapped::new(Hex::new(rocks(4, 6), layout), wrap)?);
        }
    }
    check_flat(&ValueGrid::from_text("..#.\n#...\n....")?.block_where(|it| it == '#'));
    let cube = Grid3::from_sheet(rocks(12, 4), 3)?;
    assert!(check_pieces(&cube, &cells_of(&cube)) >= 9);
    for mut sparse in [Sparse::new(6, 8)?, Sparse::endless()] {
        [(1, 1), (3, 4), (3, 5)].into_iter().try_for_each(|cell| sparse.block(cell))?;
        assert!(check_pieces(&sparse, &cells_of(&rocks(6, 8))) >= 20);
    }
    Ok(())
}

#[test]
fn adaptors_keep_their_claims() -> Result<()> {
    let grid = rocks(6, 8);
    let cells = cells_of(&grid);
    check_claims(&grid, filter(Piece::queen(), |a: Point, b: Point| b.row != a.col), &cells)?;
    check_claims(&grid, (Piece::rook(), [(1, 2)]), &cells)?;
    check_claims(&grid, from_fn(|at: Point| [at * 2, at + (0, 1)]), &cells)?;
    let turns = Search::new(&grid, Piece::rook()).carry(|turn: bool, _, _| Some(!turn));
    check_claims(turns.board(), turns.piece(), iproduct!(cells, [false, true]))
}

/// A grid on which a shift to (1,1) ends on (3,4).
pub struct Portals {
    grid: Grid,
    claims_the_law: bool,
}

impl Portals {
    pub fn new(grid: Grid, claims_the_law: bool) -> Self {
        Self { grid, claims_the_law }
    }
}

impl Board for Portals {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        let to = self.grid.shift(from, by)?;
        Some(if to == Point::new(1, 1) { Point::new(3, 4) } else { to })
    }

    fn is_open(&self, cell: Point) -> bool {
        self.grid.is_open(cell)
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        self.grid.dense()
    }
}

impl Lattice for Portals {
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn shifts_add(&self) -> bool {
        self.claims_the_law
    }
}

#[test]
fn portals_may_not_claim_that_shifts_add() -> Result<()> {
    let [honest, liar] = [false, true].map(|claim| Portals::new(rocks(6, 8), claim));
    assert!(check_pieces(&honest, &cells_of(&honest)) >= 38);
    for piece in [Piece::knight(), Piece::rook()] {
        assert_error(check_claims(&liar, piece, cells_of(&liar)), InvalidPiece, "`shifts_add`");
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Lie {
    Nothing,
    Unnumbered,
    SharedNumber,
    TwoNumbers,
    Conveyor,
    HiddenWall,
    HiddenDoor,
    ShortLine,
}

/// A flat grid of 4 x 4, but for one lie.
struct Liar(Grid, Lie);

impl Board for Liar {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.0.shift(from, by + (0, i64::from(self.1 == Lie::Conveyor && from.row == 2)))
    }

    fn is_open(&self, cell: Point) -> bool {
        match self.1 {
            Lie::HiddenWall if cell == Point::new(0, 1) => false,
            Lie::HiddenDoor if cell == Point::new(3, 4) => true,
            _ => self.0.is_open(cell),
        }
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        let count = match self.1 {
            Lie::Unnumbered => 15,
            Lie::TwoNumbers => 17,
            _ => 16,
        };
        let stride = if self.1 == Lie::SharedNumber { 3 } else { 4 };
        let index = move |at: Point| Some((at.row * stride + at.col) as usize);
        Some(indexer(count, index, |index| Point::new(index as i64 / 4 % 4, index as i64 % 4)))
    }

    fn as_flat(&self) -> Option<Flat<'_, Self>> {
        Some(Flat::grid(&self.0))
    }
}

impl Lattice for Liar {
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        Some(if self.1 == Lie::ShortLine { 2 } else { 4 })
    }
}

#[test]
fn each_lie_of_a_board_is_named() -> Result<()> {
    let grid = Grid::new(4, 4)?;
    let check = |lie, cell| check_claims(&Liar(grid.clone(), lie), Piece::rook(), [cell]);
    cells_of(&grid).into_iter().try_for_each(|cell| check(Lie::Nothing, cell))?;
    for (lie, cell, kind, words) in [
        (Lie::Unnumbered, (3, 0), InvalidBoard, "`dense` gives Point { row: 3, col: 3 } no number"),
        (Lie::SharedNumber, (1, 0), InvalidBoard, "the number 3, whose cell is"),
        (Lie::TwoNumbers, (0, 0), InvalidBoard, "`dense` gives the number 16 to"),
        (Lie::Conveyor, (2, 0), InvalidBoard, "`as_flat` claims that a shift is a sum"),
        (Lie::HiddenWall, (0, 0), InvalidBoard, "differs at Point { row: 0, col: 1 }"),
        (Lie::HiddenDoor, (3, 4), InvalidBoard, "Point { row: 3, col: 4 }"),
        (Lie::ShortLine, (0, 0), InvalidPiece, "`longest_line`"),
    ] {
        assert_error(check(lie, cell.into()), kind, words);
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Stepper {
    Honest,
    ExtraLeap,
    MissingLeap,
    MissingReverse,
    ExtraReverse,
    MissingRay,
    EndsEarly,
}

/// It goes one or three cells to the right.
impl MoveSet<Grid> for Stepper {
    fn moves(&self, _: &Grid, from: Point) -> impl Iterator<Item = Point> {
        [from + (0, 1), from + (0, 3)].into_iter()
    }

    fn leaps(&self) -> Option<Vec<Leap<Point>>> {
        let cols = self.cols(Self::MissingLeap, Self::ExtraLeap);
        Some(cols.map(|col| Leap::new(Point::new(0, col))).collect())
    }

    fn reversed(&self, _: &Grid) -> Option<impl MoveSet<Grid>> {
        let cols = self.cols(Self::MissingReverse, Self::ExtraReverse);
        Some(cols.map(|col| (0, -col)).collect::<Vec<_>>())
    }

    fn rays(&self, _: &Grid, from: Point, mut land: impl FnMut(Point) -> Ray) {
        let is_cut = land(from + (0, 1)) == Ray::Covered && *self == Self::EndsEarly;
        if !is_cut && *self != Self::MissingRay {
            land(from + (0, 3));
        }
    }
}

impl Stepper {
    fn cols(self, missing: Self, extra: Self) -> impl Iterator<Item = i64> {
        [1, 3, 2].into_iter().take(2 + usize::from(self == extra) - usize::from(self == missing))
    }
}

#[test]
fn each_lie_of_a_piece_is_named() -> Result<()> {
    let lane = Grid::new(1, 6)?;
    check_claims(&lane, Stepper::Honest, cells_of(&lane))?;
    for (liar, words) in [
        (
            Stepper::ExtraLeap,
            "`leaps` lead from Point { row: 0, col: 0 } to Point { row: 0, col: 2",
        ),
        (Stepper::MissingLeap, "`leaps` do not lead"),
        (Stepper::MissingReverse, "`reversed` does not take back"),
        (Stepper::ExtraReverse, "that `moves` lacks"),
        (Stepper::MissingRay, "`rays` do not lead"),
        (Stepper::EndsEarly, "and so miss Point { row: 0, col: 3 }"),
    ] {
        assert_error(check_claims(&lane, liar, cells_of(&lane)), InvalidPiece, words);
    }
    Ok(())
}

#[test]
fn what_cannot_be_checked_is_refused() -> Result<()> {
    let (grid, huge) = (Grid::new(3, 3)?, Sparse::new(1 << 60, 1 << 60)?);
    assert_error(check_claims(&grid, Piece::king(), [(0, 3)]), OffBoard, "3 x 3");
    assert_error(check_claims(&Sparse::endless(), Piece::rook(), [(0, 0)]), Unsupported, "range");
    assert_error(check_claims(&huge, Piece::rook(), [(0, 0)]), TooLarge, "16384");
    Ok(())
}
