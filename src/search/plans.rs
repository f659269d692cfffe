//! Which engine takes which job.

use crate::engine::plan::{Engine, Need};
use crate::{
    Board, Grid, Grid3, Hex, HexLayout, MoveSet, Piece, Point, Search, Sparse, ValueGrid, Wrap,
    Wrapped, from_fn,
};

/// The first letters of the engines for a distance, a route, a flood and costs: `u` for tiny.
fn plans<B: Board>(
    mut search: Search<impl std::ops::Deref<Target = B>, impl MoveSet<B>>,
) -> String {
    let letter = |need| match search.ask(None, |engines, query| engines.plan(query, need)) {
        Engine::Tiny => 'u',
        Engine::Tiles => 't',
        Engine::Mesh(_) => 'm',
        Engine::Tolls(_) => 'w',
        Engine::Jumps(_) => 'j',
        Engine::Far => 'f',
        Engine::Rides => 'r',
        Engine::Nodes => 'n',
    };
    [Need::Distance, Need::Route, Need::Flood, Need::Moves].map(letter).into_iter().collect()
}

fn grid(side: usize) -> Grid {
    Grid::new(side, side).unwrap()
}

#[test]
fn by_piece() {
    let board = grid(100);
    let expected = [
        ("N", "tttm"),
        ("nN", "tttm"),
        ("R3", "tttm"),
        ("(14,15)", "tttm"),
        ("rose", "tttm"),
        ("Q", "tttn"),
        ("(20,21)", "mmmm"),
        ("R40", "nnnn"),
        ("gQ", "nnnn"),
    ];
    for (piece, expected) in expected {
        assert_eq!(
            plans(Search::new(&board, piece.parse::<Piece>().unwrap())),
            expected,
            "{piece}"
        );
    }
    assert_eq!(plans(Search::new(&board, [(1, 2), (2, 1)])), "tttm");
    assert_eq!(plans(Search::new(&board, from_fn(|at: Point| [at]))), "nnnn");
    assert_eq!(plans(Search::new(&board, Piece::knight()).filter(|_, _| true)), "mmmm");
    assert_eq!(
        plans(Search::new(&board, Piece::knight()).carry(|state: u8, _, _| Some(state))),
        "nnnn"
    );
}

#[test]
fn by_board() -> crate::Result<()> {
    let (wazir, values) = (Piece::wazir(), ValueGrid::from_fn(100, 100, |_, _| 0)?);
    let maze = Grid::from_fn(100, 100, |row, col| row % 2 == 1 && col % 2 == 1)?;
    assert_eq!(plans(Search::new(&grid(8), &wazir)), "uttm");
    assert_eq!(plans(Search::new(&grid(20), Piece::queen())), "tntn");
    assert_eq!(plans(Search::new(&maze, &wazir)), "mmmm");
    assert_eq!(plans(Search::new(&maze, Piece::knight())), "tttm");
    assert_eq!(plans(Search::new(&values, &wazir)), "tttm");
    for layout in [HexLayout::Axial, HexLayout::OddR, HexLayout::EvenQ] {
        let hexagons = Hex::new(values.clone(), layout);
        assert_eq!(plans(Search::new(&hexagons, &wazir)), "tttm");
        assert_eq!(plans(Search::new(&Wrapped::new(hexagons, Wrap::Torus)?, &wazir)), "mmmm");
    }
    assert_eq!(plans(Search::new(&Wrapped::new(grid(100), Wrap::Klein)?, &wazir)), "mmmm");
    assert_eq!(plans(Search::new(&Grid3::from_sheet(values, 10)?, &wazir)), "mmmm");
    let sparse = Sparse::new(1000, 1000)?;
    assert_eq!(plans(Search::new(&Sparse::endless(), &wazir)), "ffnn");
    assert_eq!(plans(Search::new(&sparse, Piece::rook())), "nnnn");
    assert_eq!(plans(Search::new(&Sparse::new(3, 5000)?, Piece::rook())), "rrnn");
    assert_eq!(plans(Search::new(&Wrapped::new(sparse.clone(), Wrap::Torus)?, &wazir)), "ffnn");
    assert_eq!(plans(Search::new(&Grid3::from_sheet(sparse, 10)?, &wazir)), "ffnn");
    Ok(())
}

#[test]
fn tolls_are_for_leapers_on_boards_with_no_seam() -> crate::Result<()> {
    fn takes_tolls<B: Board>(mut search: Search<&B, impl MoveSet<B>>) -> bool {
        let engine = search.ask(None, |engines, query| engines.plan(query, Need::Tolls));
        matches!(engine, Engine::Tolls(_))
    }

    let (board, wazir) = (grid(100), Piece::wazir());
    assert!(takes_tolls(Search::new(&board, &wazir).with_budget(500)));
    assert!(takes_tolls(Search::new(&board, Piece::octile())));
    assert!(takes_tolls(Search::new(&Hex::new(grid(100), HexLayout::OddQ), &wazir)));
    assert!(takes_tolls(Search::new(&Grid3::from_sheet(grid(100), 10)?, &wazir)));
    assert!(!takes_tolls(Search::new(&board, &wazir).with_max_moves(9)));
    assert!(!takes_tolls(Search::new(&board, Piece::rook())));
    assert!(!takes_tolls(Search::new(&Wrapped::new(grid(100), Wrap::Torus)?, &wazir)));
    Ok(())
}

#[test]
fn jumps_are_for_kings_between_two_cells() -> crate::Result<()> {
    let board = grid(100);
    let jumps = |piece: Piece, goals: &[(i32, i32)]| -> crate::Result<bool> {
        let mut search = Search::new(&board, piece);
        search.set_ends((0, 0), crate::any(goals))?;
        let engine = search.ask(None, |engines, query| engines.plan(query, Need::Length));
        Ok(matches!(engine, Engine::Jumps(_)))
    };
    assert!(jumps(Piece::king(), &[(9, 9)])? && jumps(Piece::octile(), &[(9, 9)])?);
    assert!(!jumps(Piece::queen(), &[(9, 9)])? && !jumps(Piece::king(), &[(9, 9), (5, 5)])?);
    Ok(())
}

#[test]
fn levels_are_for_far_pairs_among_few_obstacles() -> crate::Result<()> {
    fn takes_levels<B: Board>(mut search: Search<&B, impl MoveSet<B>>, ends: [B::Cell; 2]) -> bool {
        search.distance(ends[0], ends[1]).unwrap();
        search.memory.engines.get().has_levelled()
    }

    let scattered = |percent: u8| {
        let mut random = fastrand::Rng::with_seed(1);
        Grid::from_fn(400, 400, |row, col| random.u8(..100) < percent && row % 10 + col % 10 > 0)
    };
    let (board, knight, wazir) = (scattered(20)?, Piece::knight(), Piece::wazir());
    let far = [Point::new(10, 10), Point::new(130, 310)];
    assert!(takes_levels(Search::new(&board, &knight), far));
    assert!(takes_levels(Search::new(&board, &knight).with_budget(100_000), far));
    assert!(takes_levels(Search::new(&Wrapped::new(board.clone(), Wrap::Torus)?, &wazir), far));
    assert!(takes_levels(Search::new(&Hex::new(board.clone(), HexLayout::OddQ), &wazir), far));
    let cube = Grid3::from_sheet(board.clone(), 10)?;
    assert!(takes_levels(
        Search::new(&cube, &wazir),
        [(0, 10, 10), (1, 30, 90)].map(crate::Point3::from)
    ));
    assert!(!takes_levels(Search::new(&board, &knight), [far[0], Point::new(10, 30)]));
    assert!(!takes_levels(Search::new(&board, Piece::leaper(2, 3)?), far));
    assert!(!takes_levels(Search::new(&scattered(40)?, &knight), far));
    Ok(())
}

#[test]
fn corridors_are_for_large_searches_that_keep_no_layer() -> crate::Result<()> {
    // One corridor winds from side to side, so that no route is straight.
    let maze = Grid::from_fn(200, 200, |row, col| row % 2 == 1 && col != [199, 0][row / 2 % 2])?;
    let takes_corridors = |piece: Piece, ask: fn(&mut Search<&Grid, Piece>) -> bool| {
        let mut search = Search::new(&maze, piece);
        assert!(ask(&mut search));
        search.memory.engines.get().has_followed_corridors()
    };
    assert!(takes_corridors(Piece::wazir(), |it| it.layer_sizes((0, 0)).is_ok()));
    assert!(takes_corridors(Piece::wazir(), |it| it.distance((0, 0), (198, 198)).is_ok()));
    assert!(!takes_corridors(Piece::wazir(), |it| it.distance((0, 199), (2, 190)).is_ok()));
    assert!(!takes_corridors(Piece::wazir(), |it| it.path((0, 0), (198, 198)).is_ok()));
    assert!(!takes_corridors(Piece::king(), |it| it.layer_sizes((0, 0)).is_ok()));
    Ok(())
}

#[test]
fn limits_change_no_engine() {
    let board = grid(100);
    let search = || Search::new(&board, Piece::knight());
    for search in
        [search().with_budget(500), search().with_max_moves(9), search().with_occupied_goal()]
    {
        assert_eq!(plans(search), "tttm");
    }
}
