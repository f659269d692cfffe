//! Huge boards, many ends and many offsets. A small budget shows that none of them is searched.

use gridleap::{
    ErrorKind, Grid, Grid3, Hex, HexLayout, Piece, Point, Result, Search, Sparse, Wrap, Wrapped,
    any,
};

use crate::assert_error;

const BUDGET: u64 = 400_000;

#[test]
fn far_pairs_on_empty_boards_of_every_shape() -> Result<()> {
    let (side, knight) = (100_000_000i64, Piece::knight());
    let sheet = Sparse::new(side as u64, side as u64)?;
    let mut flat = Search::new(&sheet, &knight).with_budget(BUDGET);
    assert_eq!(flat.distance((0, 0), (side - 1, side - 1))?, Some(66_666_666));
    assert_eq!(flat.distance((0, 0), (0, side - 4))?, Some(49_999_998));
    assert_error(flat.path((0, 0), (0, side - 4)), ErrorKind::BudgetSpent, "budget");
    let lane = Sparse::new(3, 1_000_000_000)?;
    assert_eq!(
        Search::new(&lane, &knight).with_budget(BUDGET).distance((0, 0), (0, 999_999_996))?,
        Some(499_999_998)
    );
    for (wrap, row) in [(Wrap::Torus, 0), (Wrap::Klein, side - 1)] {
        let glued = Wrapped::new(sheet.clone(), wrap)?;
        assert_eq!(
            Search::new(&glued, &knight).with_budget(BUDGET).distance((0, 0), (row, 60_000_000))?,
            Some(20_000_000)
        );
    }
    let hexagons = Hex::new(sheet.clone(), HexLayout::OddR);
    assert_eq!(
        Search::new(&hexagons, Piece::wazir())
            .with_budget(BUDGET)
            .distance((0, 0), (side - 2, 0))?,
        Some(99_999_998)
    );
    let cube = Grid3::from_sheet(Sparse::new(1_000_000_000_000, 1_000_000)?, 1_000_000)?;
    for (piece, moves) in [(knight, 999_999), (Piece::king(), 999_999), (Piece::wazir(), 2_999_997)]
    {
        assert_eq!(
            Search::new(&cube, piece)
                .with_budget(BUDGET)
                .distance((0, 0, 0), (999_999, 999_999, 999_999))?,
            Some(moves)
        );
    }
    Ok(())
}

#[test]
fn a_rider_crosses_a_huge_board_in_a_few_moves() -> Result<()> {
    let last = Sparse::MAX_COORDINATE as i64 - 1;
    let mut board = Sparse::new(Sparse::MAX_COORDINATE, Sparse::MAX_COORDINATE)?;
    board.block((0, last / 2))?;
    let cases = [
        ("rook", (5, 7), Some(2)),
        ("rook", (last, last), Some(2)),
        ("rook", (0, last), Some(3)),
        ("queen", (last, last), Some(1)),
        ("queen", (0, last), Some(2)),
        ("bishop", (0, last - 1), Some(2)),
        ("bishop", (0, last), None),
        ("NN", (last, last), Some(2)),
    ];
    for (piece, goal, moves) in cases {
        let mut search = Search::new(&board, piece.parse::<Piece>()?).with_budget(BUDGET);
        assert_eq!(search.distance((0, 0), goal)?, moves, "{piece} to {goal:?}");
    }
    let route = Search::new(&board, Piece::rook()).path((0, 0), (0, last))?.unwrap();
    assert_eq!(route[..], [(0, 0), (1, 0), (1, last), (0, last)].map(Point::from));
    // A ride up to the obstacle and a leap over it beat the way round.
    let mut leaper = Search::new(&board, "RD".parse::<Piece>()?).with_budget(BUDGET);
    assert_eq!(leaper.distance((0, 0), (0, last / 2 + 1))?, Some(2));
    let mut limited = Search::new(&board, "R100000".parse::<Piece>()?).with_budget(1000);
    assert_eq!(limited.distance((0, 0), (0, 150_000))?, Some(2));
    // Only a search finds 20 leaps of 19 and 18 of 41, so three moves are no answer.
    let strides: Piece = "rides (0,19) (0,41)".parse()?;
    assert_eq!(Search::new(&Sparse::new(1, 5000)?, &strides).distance((0, 0), (0, 1118))?, Some(2));
    let hexagons = Hex::new(board, HexLayout::EvenR);
    assert_eq!(Search::new(&hexagons, Piece::rook()).distance((last, 0), (last, last))?, Some(1));
    let cube = Grid3::from_sheet(Sparse::new(1 << 60, 1 << 30)?, 1 << 30)?;
    let far = (1 << 29, 1 << 28, 1 << 27);
    assert_eq!(Search::new(&cube, Piece::rook()).distance((0, 0, 0), far)?, Some(3));
    Ok(())
}

#[test]
fn an_obstacle_on_a_very_long_route_is_passed() -> Result<()> {
    let (mut plane, far) = (Sparse::endless(), 1_000_000_000_000i64);
    plane.block((far / 2, far / 2))?;
    assert_eq!(
        Search::new(&plane, Piece::wazir()).with_budget(BUDGET).distance((0, 0), (far, far))?,
        Some(2 * far as u64)
    );
    Ok(())
}

#[test]
fn a_large_budget_makes_no_far_pair_slow() -> Result<()> {
    let (mut plane, far) = (Sparse::endless(), 1_000_000_000_000u64);
    plane.block((0, 3))?;
    assert_eq!(
        Search::new(&plane, Piece::wazir()).with_budget(u64::MAX).distance((0, 0), (0, far))?,
        Some(far + 2)
    );
    Ok(())
}

#[test]
fn many_ends_and_many_offsets() -> Result<()> {
    let mut plane = Sparse::endless();
    plane.block((500, 500))?;
    let mut knight = Search::new(&plane, Piece::knight()).with_budget(BUDGET);
    let goals = (1..=40).map(|n| (100_000 + 7 * n, 30_000 + 13 * n));
    assert_eq!(knight.distance((0, 0), any(goals))?, Some(50_004));
    let line = |row: i64| any((0..10_000).map(move |n| (row + n % 7, 3 * n)));
    assert_eq!(knight.distance(line(0), line(1_000_006))?, Some(500_000));
    let queen = "Q200".parse::<Piece>()?;
    assert_eq!(
        Search::new(&Sparse::endless(), queen).distance((0, 0), (100_001, 77_777))?,
        Some(501)
    );
    let offsets: Vec<_> = (0..10_000).map(|n| Point::new(n / 100 - 50, n % 100 - 50)).collect();
    assert_eq!(Search::new(&plane, &offsets).distance((0, 0), (4900, -17))?, Some(100));
    assert_eq!(Search::new(&Grid::new(120, 120)?, &offsets).distance((0, 0), (119, 119))?, Some(3));
    Ok(())
}

/// Nothing that a search keeps between queries counts them in 8 or 16 bits.
#[test]
fn old_marks_never_come_back() -> Result<()> {
    let torus = Wrapped::new(Grid::new(40, 40)?, Wrap::Torus)?;
    let (mut meshed, mut asked) = (
        Search::new(&torus, Piece::wazir()),
        Search::new(&torus, Piece::wazir()).filter(|_, _| true),
    );
    for round in 0..66_000 {
        let (to, moves) = if [0, 255, 256, 65_535, 65_536].contains(&round) {
            ((20, 20), 40)
        } else {
            ((0, 1), 1)
        };
        assert_eq!(
            (meshed.distance((0, 0), to)?, asked.distance((0, 0), to)?),
            (Some(moves), Some(moves))
        );
    }
    Ok(())
}
