//! Cells, pieces and routes through serde.

use gridleap::{
    Grid, Grid3, Hex, HexLayout, Lattice, MoveSet, Piece, Point, Point3, Result, Route, Search,
    StateCell,
};
use serde_json::{from_str, to_string};

#[test]
fn cells_are_lists_of_their_coordinates() {
    let at = StateCell { cell: Point3::new(1, -2, i64::MAX), state: 'k' };
    let text = r#"[[1,-2,9223372036854775807],"k"]"#;
    assert_eq!((to_string(&at).unwrap().as_str(), from_str(text).ok()), (text, Some(at)));
    assert!(from_str::<Point>("[1,2,3]").is_err() && from_str::<Point>("[1]").is_err());
}

#[test]
fn pieces_are_their_text() {
    assert_eq!(to_string(&Piece::knight()).unwrap(), r#""knight""#);
    let built = [
        Piece::leaper(2, 7),
        Piece::king().limited_rider(3),
        Piece::from_offsets([(1, 2)]),
        Piece::wazir().slider(),
        Piece::lame((2, 2), [(0, 1)]),
        Piece::from_offsets3([(1, 0, 2)]),
    ];
    for piece in Piece::catalogue().chain(built.map(Result::unwrap)) {
        assert_eq!(from_str::<Piece>(&to_string(&piece).unwrap()).unwrap(), piece);
    }
    let error = from_str::<Piece>(r#""knigt""#).unwrap_err();
    assert!(error.to_string().contains("did you mean `knight`"), "{error}");
}

/// A piece's moves from a cell, in order; `None` if the board cannot host it.
fn moves<B: Lattice>(piece: &Piece, board: &B, from: B::Cell) -> Option<Vec<B::Cell>> {
    piece.check(board).ok().map(|()| piece.moves(board, from).collect())
}

fn saved(piece: &Piece) -> Piece {
    from_str(&to_string(piece).unwrap()).unwrap()
}

fn random_piece(rng: &mut fastrand::Rng, depth: u32) -> Result<Piece> {
    let mut offset = || (rng.i64(-2..=2), rng.i64(-2..=2));
    let [a, b, c] = [offset(), offset(), offset()];
    if depth == 0 {
        return match rng.u8(..6) {
            0 => Piece::from_offsets([a, b, c]),
            1 => Piece::from_offsets3([(a.0, b.0, c.0), (a.1, b.1, c.1)]),
            2 => Piece::lame(a, [b, c]),
            3 => Ok(rng.choice(Piece::catalogue().collect::<Vec<_>>()).unwrap()),
            _ => rng.choice(["wazir", "knight", "king", "bishop"]).unwrap().parse(),
        };
    }
    let piece = random_piece(rng, depth - 1)?;
    match rng.u8(..9) {
        0 => Ok(piece.reflected()),
        1 => piece.rider(),
        2 => piece.limited_rider(2),
        3 => piece.cannon(),
        4 => piece.grasshopper(),
        5 => piece.slider(),
        6 => piece.then(&random_piece(rng, depth - 1)?),
        _ => Ok(piece | random_piece(rng, depth - 1)?),
    }
}

#[test]
fn a_saved_piece_keeps_its_moves_and_their_order_on_every_kind_of_cell() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let squares = Grid::from_fn(9, 9, |_, _| rng.u8(..6) == 0)?;
    let hexagons = Hex::new(squares.clone(), HexLayout::Axial);
    let cubes = Grid3::from_sheet(Grid::from_fn(49, 7, |_, _| rng.u8(..6) == 0)?, 7)?;
    let meaning = |piece: &Piece| {
        let flat = [moves(piece, &squares, (4, 4).into()), moves(piece, &hexagons, (4, 4).into())];
        (piece.name(), flat, moves(piece, &cubes, (3, 3, 3).into()))
    };
    let pieces = Vec::from_iter((0..1000).filter_map(|it| random_piece(&mut rng, it % 4).ok()));
    assert!(pieces.len() > 400);
    for piece in pieces {
        let read = saved(&piece);
        assert_eq!((meaning(&read), &read), (meaning(&piece), &piece), "{piece:#}");
    }
    Ok(())
}

#[test]
fn a_piece_at_the_limits_is_saved_too() -> Result<()> {
    let far = Piece::from_offsets([(Piece::MAX_LEAP, Piece::MAX_LEAP)])?.reflected();
    let plane = Hex::new(gridleap::Sparse::endless(), HexLayout::Axial);
    let landings = moves(&saved(&far), &plane, Point::new(0, 0)).unwrap();
    assert!(landings.len() == 6 && landings.contains(&Point::new(200_000, -100_000)));

    // Together these have more offsets than a short text may stand for.
    let via = Vec::from_iter((1..=600).map(|col| format!("(0,{col})"))).join(" ");
    let half = |row: u8| {
        let landings = Vec::from_iter((1..=900).map(|col| format!("({row},{col})"))).join(" ");
        format!("leaps via {via} to {landings}").parse::<Piece>()
    };
    let large = half(1)? | half(2)?;
    assert!(saved(&large) == large);
    Ok(())
}

#[test]
fn pieces_that_version_0_1_stored_still_open() -> Result<()> {
    let stored = [
        ("knight", Piece::knight()),
        ("brW", Piece::from_offsets([(0, 1), (1, 0)])?),
        ("vNlNfrN", "fbN".parse::<Piece>()? | "llfrN".parse()?),
        ("t[NB]", Piece::knight().then(&Piece::bishop())?),
        ("slides (-1,0) (0,-1) (0,1) (1,0)", Piece::wazir().slider()?),
        ("leaps via (0,1) to (2,2)", Piece::lame((2, 2), [(0, 1)])?),
        ("leaps (1,0,2)", Piece::from_offsets3([(1, 0, 2)])?),
        ("no move", Piece::leaper(1, 2)? | "unicorn".parse()?),
    ];
    for (text, piece) in stored {
        assert_eq!(from_str::<Piece>(&format!("{text:?}")).unwrap(), piece);
    }
    Ok(())
}

#[test]
fn routes_are_their_cells_and_never_empty() {
    let grid = Grid::new(3, 3).unwrap();
    let route = Search::new(&grid, Piece::knight()).path((2, 0), (2, 2)).unwrap();
    let text = "[[2,0],[0,1],[2,2]]";
    assert_eq!((to_string(&route).unwrap().as_str(), from_str(text).ok()), (text, route));
    let error = from_str::<Route<Point>>("[]").unwrap_err();
    assert!(error.to_string().contains("at least its start"), "{error}");
}
