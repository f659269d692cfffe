//! Which engine takes which job.

use super::plan::{Engine, GraphKind, Question};
use super::query::{Endpoints, Options};
use super::{Job, Memory};
use crate::{
    Board, Grid, Grid3, Hex, HexLayout, MoveSet, Piece, Point, Point3, Result, Sparse, Wrap,
    Wrapped, filter, from_fn,
};

/// The plans for a distance, a field, costs and a length. An engine on a padded grid has a `+`.
fn plans<B: Board>(board: &B, piece: impl MoveSet<B>, [start, goal]: [B::Cell; 2]) -> String {
    let ends = Endpoints { starts: vec![start], goals: vec![goal], restate: None };
    let mut memory = Memory::default();
    let mut job = Job::new((board, &piece), &ends, Options::default(), &mut memory).unwrap();
    let name = |question| {
        let plan = job.plan(question, job.listed_goals());
        let padded = if matches!(plan.graph, GraphKind::Padded(..)) { "+" } else { "" };
        let probe = match plan.probe {
            Some(_) => "A*,",
            None if plan.has_beam => "beam,",
            None => "",
        };
        probe.to_string()
            + &match plan.engine {
                Engine::Bfs => format!("bfs{padded}"),
                Engine::Bidirectional => format!("both{padded}"),
                Engine::BestFirst => format!("best{padded}"),
                Engine::Word(..) => "word".into(),
                Engine::Bitboards(..) => "bits".into(),
                Engine::JumpPoints(..) => "jps".into(),
                Engine::EqualMoves(_) => "moves".into(),
                Engine::FarLeaps(..) | Engine::FarRides(_) => "empty".into(),
                Engine::Hopeless => "none".into(),
            }
    };
    [Question::Distance, Question::Field, Question::Costs, Question::Length].map(name).join(" ")
}

const NEAR: [Point; 2] = [Point::new(0, 0), Point::new(1, 1)];
const FAR: [Point; 2] = [Point::new(0, 0), Point::new(499, 481)];

#[test]
fn by_piece() -> Result<()> {
    let board = Grid::new(1000, 1000)?;
    for (piece, expected) in [
        ("N", "bits bits best+ moves"),
        ("K", "bits bits best+ jps"),
        ("octile", "bits bfs+ best+ jps"),
        ("R3", "bits best+ best+ best+"),
        ("Q", "bits bits best best"),
        ("gQ", "both bfs best best"),
        ("D", "none none none none"),
    ] {
        assert_eq!(plans(&board, piece.parse::<Piece>()?, NEAR), expected, "{piece}");
    }
    assert_eq!(plans(&board, Piece::knight(), FAR), "beam,bits bits best+ moves");
    assert_eq!(plans(&board, Piece::leaper(20, 21)?, FAR), "A*,both+ bfs+ best+ moves");
    assert_eq!(plans(&board, filter(Piece::king(), |_, _| true), FAR), "A*,both bfs best best");
    assert_eq!(plans(&board, from_fn(|at: Point| [at]), FAR), "bfs bfs best best");
    Ok(())
}

#[test]
fn by_board() -> Result<()> {
    let (wazir, grid) = (Piece::wazir(), Grid::new(1000, 1000)?);
    let maze = Grid::from_fn(100, 100, |row, col| row % 2 == 1 && col % 2 == 1)?;
    assert_eq!(plans(&Grid::new(8, 8)?, &wazir, NEAR), "word bits best+ moves");
    assert_eq!(plans(&maze, &wazir, NEAR), "A*,both+ bits best+ moves");
    let horse: Piece = "xiangqi-horse".parse()?;
    assert_eq!(plans(&maze, horse, [NEAR[0], Point::new(90, 90)]), "A*,both+ bfs+ best+ moves");
    assert_eq!(
        plans(&Hex::new(grid.clone(), HexLayout::OddR), &wazir, NEAR),
        "bits bits best+ moves"
    );
    assert_eq!(
        plans(&Wrapped::new(grid.clone(), Wrap::Torus)?, &wazir, FAR),
        "A*,both+ bfs+ best+ moves"
    );
    assert_eq!(
        plans(&Wrapped::new(grid.clone(), Wrap::Klein)?, &wazir, FAR),
        "A*,both bfs best moves"
    );
    let corners = [Point3::new(0, 0, 0), Point3::new(9, 99, 99)];
    assert_eq!(plans(&Grid3::from_sheet(grid, 10)?, &wazir, corners), "A*,both+ bfs+ best+ moves");
    assert_eq!(plans(&Sparse::endless(), &wazir, FAR), "empty bfs best best");
    assert_eq!(plans(&Sparse::new(3, 5000)?, Piece::rook(), NEAR), "empty best best best");
    Ok(())
}
