//! What the engines hear from a piece, against its plain `moves`.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use itertools::iproduct;

use crate::piece::Watcher;
use crate::{Grid, Hex, HexLayout, Lattice, MoveSet, Piece, Point, Ray, Wrap, Wrapped};

/// A random piece in words.
fn words(random: &mut Rng) -> String {
    fn offset(random: &mut Rng) -> String {
        let reach = 1 + i64::from(random.u8(..4) == 0);
        match (random.i64(-reach..=reach), random.i64(-reach..=reach)) {
            (0, 0) => offset(random),
            (row, col) => format!("({row},{col})"),
        }
    }
    const KINDS: [&str; 14] = [
        "leaps @",
        "leaps via @ to @",
        "rides @",
        "rides up to 3 of @",
        "rides via @ to @",
        "rides @/@",
        "rides up to 5 of via @ to @/@",
        "leaps @ then rides @",
        "leaps via @ to @ then leaps @ then rides @/@",
        "leaps @ then rides up to 3 of @",
        "hops like a cannon along @",
        "hops like a cannon up to 3 along @",
        "hops like a grasshopper along @",
        "slides @",
    ];
    let kinds: Vec<_> = (0..random.usize(1..4)).filter_map(|_| random.choice(KINDS)).collect();
    kinds.join("; ").chars().map(|c| if c == '@' { offset(random) } else { c.into() }).collect()
}

/// A search that hears of every landing, and has taken some cells already.
#[derive(Default)]
struct Notes {
    occupied: Option<Point>,
    taken: BTreeSet<Point>,
    landings: Vec<(Point, f64)>,
    calls: usize,
}

impl Watcher<Point> for Notes {
    fn land(&mut self, cell: Point, square: Option<f64>) -> Ray {
        self.landings.push((cell, square.unwrap()));
        if self.takes_first(cell) { Ray::Covered } else { Ray::Continue }
    }

    fn is_occupied(&mut self, blocked: Point) -> bool {
        self.occupied == Some(blocked)
    }

    fn takes_first(&mut self, cell: Point) -> bool {
        self.calls += 1;
        self.taken.contains(&cell)
    }
}

trait Flat: Lattice<Cell = Point, Offset = Point> {}

impl<B: Lattice<Cell = Point, Offset = Point>> Flat for B {}

/// The least square of a move from `from` that lands on `to`, which may be occupied.
fn square<B: Flat>(
    board: &B,
    piece: &impl MoveSet<B>,
    from: Point,
    to: Point,
    goal: Point,
) -> Option<f64> {
    let mut notes = Notes { occupied: Some(goal), ..Notes::default() };
    piece.engine_rays(board, from, &mut notes);
    assert!(notes.landings.iter().all(|&(cell, _)| cell != from));
    notes.landings.iter().filter(|it| it.0 == to).map(|it| it.1).reduce(f64::min)
}

/// The distances from a cell, and how often the piece called the search. With `helps`, the search
/// says which cells it takes first.
fn flood<B: Flat>(
    board: &B,
    piece: &impl MoveSet<B>,
    start: Point,
    helps: bool,
) -> (BTreeMap<Point, u32>, usize) {
    let (mut distances, mut layer) = (BTreeMap::from([(start, 0)]), vec![start]);
    let mut notes = Notes::default();
    for depth in 1.. {
        notes.taken.extend(layer.iter().filter(|_| helps));
        layer.drain(..).for_each(|from| piece.engine_rays(board, from, &mut notes));
        for (cell, _) in notes.landings.drain(..).filter(|it| board.is_open(it.0)) {
            distances.entry(cell).or_insert_with(|| {
                layer.push(cell);
                depth
            });
        }
        if layer.is_empty() {
            break;
        }
    }
    (distances, notes.calls)
}

fn check<B: Flat>(random: &mut Rng, build: impl Fn(Grid) -> B) {
    let (rows, cols, percent) = (random.usize(1..8), random.usize(1..8), random.u8(..40));
    let mut grid = Grid::from_fn(rows, cols, |_, _| random.u8(..100) < percent).unwrap();
    let cells: Vec<_> = iproduct!(0..rows as i64, 0..cols as i64).map(Point::from).collect();
    let (text, is_reflected, goal) =
        (words(random), random.bool(), *random.choice(&cells).unwrap());
    let parse = |text: &str| {
        let piece: Piece = text.parse().unwrap();
        if is_reflected { piece.reflected() } else { piece }
    };
    let (piece, board) = (parse(&text), build(grid.clone()));
    let (back, case) = (piece.reversed(&board).unwrap(), format!("{piece} to {goal} on {grid:?}"));

    // A slider runs onto an occupied goal as a rider would.
    let onto =
        if board.is_open(goal) { piece.clone() } else { parse(&text.replace("slides", "rides")) };
    grid.unblock(goal).unwrap();
    let opened = build(grid);
    for &from in cells.iter().filter(|&&from| from != goal) {
        let forwards = square(&board, &piece, from, goal, goal);
        let lands = onto.moves(&opened, from).any(|to| to == goal);
        assert_eq!(forwards.is_some(), lands, "{case} from {from}");
        if board.is_open(from) {
            assert_eq!(square(&board, &back, goal, from, goal), forwards, "{case} from {from}");
        }
    }

    assert_eq!(flood(&board, &piece, goal, true).0, flood(&board, &piece, goal, false).0, "{case}");
    assert_eq!(flood(&board, &back, goal, true).0, flood(&board, &back, goal, false).0, "{case}");

    let Some(leaps) = MoveSet::<B>::leaps(&piece) else { return };
    for from in cells {
        let open = |by: Point| board.shift(from, by).filter(|&to| board.is_open(to));
        let mut landings = BTreeSet::new();
        for leap in leaps.iter().filter(|leap| leap.via.iter().all(|&by| open(by).is_some())) {
            assert!(leap.range == 1 || leap.via.is_empty());
            let steps = 1..=i64::from(leap.range.min(100));
            landings.extend(
                steps.map_while(|steps| open(leap.offset * steps)).filter(|&to| to != from),
            );
        }
        assert_eq!(landings, piece.moves(&board, from).collect(), "{case} from {from}");
    }
}

#[test]
fn goals_lengths_shortcuts_and_leaps_agree_with_the_moves() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..1000 {
        check(random, |grid| grid);
        check(random, |grid| Hex::new(grid, HexLayout::OddR));
        for wrap in [Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein] {
            check(random, |grid| Wrapped::new(grid, wrap).unwrap());
        }
    }
}

#[test]
fn a_move_is_measured_from_origin_to_landing_before_any_seam() {
    let ring = Wrapped::new(Grid::new(4, 4).unwrap(), Wrap::Cylinder).unwrap();
    let (piece, to) = ("leaps (1,1) then rides (0,1)".parse::<Piece>().unwrap(), Point::new(1, 0));
    assert_eq!(square(&ring, &piece, Point::new(0, 0), to, to), Some(17.0));
    let (hex, to) = (Hex::new(Grid::new(4, 4).unwrap(), HexLayout::Axial), Point::new(2, 2));
    assert_eq!(square(&hex, &Piece::bishop(), Point::new(0, 0), to, to), Some(12.0));
}

#[test]
fn a_bishop_never_lands_on_its_origin() {
    let strip = Wrapped::new(Grid::new(2, 1).unwrap(), Wrap::Mobius).unwrap();
    assert_eq!(Piece::bishop().moves(&strip, Point::new(0, 0)).count(), 0);
}

#[test]
fn a_flood_takes_time_linear_in_the_board() {
    for (name, side) in iproduct!(["queen", "gryphon", "manticore", "zB", "zR", "nNN"], [20, 100]) {
        let (piece, grid) = (name.parse::<Piece>().unwrap(), Grid::new(side, side).unwrap());
        let (back, start) = (piece.reversed(&grid).unwrap(), Point::new(3, 4));
        for (cells, calls) in [flood(&grid, &piece, start, true), flood(&grid, &back, start, true)]
        {
            assert!(calls <= 50 * cells.len(), "{name}: {calls} calls for {} cells", cells.len());
        }
    }
}
