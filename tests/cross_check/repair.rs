//! Repaired fields against new ones, over long runs of edits.

use fastrand::Rng;
use gridleap::cost::Amount;
use gridleap::{
    Board, Field, Hex, HexLayout, Lattice, MoveSet, Piece, Point, Search, ValueGrid, Wrap, Wrapped,
    any, filter,
};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::effort;

/// The two fields must agree, and each step must be a move to a cell as good as the new field's.
fn assert_same<B: Board<Cell = Point>, K: Amount>(
    (board, piece): (&B, &impl MoveSet<B>),
    (repaired, new): (&Field<Point, K>, &Field<Point, K>),
    cells: &[Point],
    (is_forward, counts_moves): (bool, bool),
) {
    assert_eq!(
        (repaired.iter().count(), repaired.max_distance()),
        (new.iter().count(), new.max_distance())
    );
    for &at in cells {
        assert_eq!(repaired.get(at), new.get(at), "at {at}");
        let moves = |field: &Field<Point, K>| field.path(at).map(|route| route.distance());
        assert_eq!(moves(repaired), moves(new), "at {at}");
        assert_eq!(repaired.step(at).is_some(), new.step(at).is_some(), "at {at}");
        if let Some(next) = repaired.step(at) {
            let (from, to) = if is_forward { (next, at) } else { (at, next) };
            assert!(!board.is_open(to) || piece.moves(board, from).contains(&to), "{from} to {to}");
            assert!(!counts_moves || repaired.get(next) == new.step(at).and_then(|it| new.get(it)));
        }
    }
}

fn check<B: Lattice<Cell = Point>>(
    make: impl Fn(&ValueGrid<u8>) -> B,
    names: &[&str],
    is_filtered: bool,
    random: &mut Rng,
) {
    let (rows, cols) = (2 * random.usize(1..9), 2 * random.usize(1..12));
    let cells = iproduct!(0..rows as i64, 0..cols as i64).map(Point::from).collect_vec();
    let mut map =
        ValueGrid::from_fn(rows, cols, |_, _| random.u8(..6)).unwrap().block_where(|it| it == 5);
    let piece: Piece = random.choice(names).unwrap().parse().unwrap();
    let sources = (0..random.usize(1..3)).map(|_| cells[random.usize(..cells.len())]).collect_vec();
    let (is_forward, occupies, limit) =
        (random.bool(), random.bool(), (random.u8(..3) == 0).then(|| random.u8(..9)));
    let (mut fields, mut changed) = (None, Vec::new());
    for _ in 0..25 {
        let board = make(&map);
        macro_rules! compare {
            ($piece:expr) => {{
                let piece = $piece;
                let mut search = Search::new(&board, &piece);
                search.set_occupied_goal(occupies);
                let mut priced = search
                    .clone()
                    .with_move_costs(|from, to| f64::from(map[to] + map[from] / 3) / 10.0);
                search.set_max_moves(limit.map(u64::from));
                priced.set_max_cost(limit.map(|limit| f64::from(limit) / 5.0));
                let (moves, costs) = match is_forward {
                    true => {
                        (search.field(any(&sources)).unwrap(), priced.field(any(&sources)).unwrap())
                    }
                    false => (
                        search.field_to(any(&sources)).unwrap(),
                        priced.field_to(any(&sources)).unwrap(),
                    ),
                };
                let (old_moves, old_costs) =
                    fields.get_or_insert_with(|| (moves.clone(), costs.clone()));
                search.repair(old_moves, &changed).unwrap();
                priced.repair(old_costs, &changed).unwrap();
                assert_same((&board, &piece), (old_moves, &moves), &cells, (is_forward, true));
                assert_same((&board, &piece), (old_costs, &costs), &cells, (is_forward, false));
            }};
        }
        match is_filtered {
            true => compare!(filter(&piece, |from: Point, to: Point| map[to] <= map[from] + 2)),
            false => compare!(&piece),
        }
        changed = (0..random.usize(1..4)).map(|_| cells[random.usize(..cells.len())]).collect_vec();
        for &at in &changed {
            map[at] = random.u8(..5);
            if random.u8(..3) == 0 { map.block(at) } else { map.unblock(at) }.unwrap();
        }
    }
}

const PIECES: [&str; 13] =
    ["W", "K", "N", "octile", "nN", "R", "Q", "R3", "fhN", "fRlW", "NN", "rose", "gQ"];

proptest! {
    #![proptest_config(effort(100))]

    #[test]
    fn on_a_grid(seed: u64, is_filtered: bool) {
        check(|map| map.grid().clone(), &PIECES, is_filtered, &mut Rng::with_seed(seed));
    }

    #[test]
    fn across_seams(seed: u64) {
        let wrap = [Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein][seed as usize % 4];
        check(|map| Wrapped::new(map.grid().clone(), wrap).unwrap(), &PIECES, false, &mut Rng::with_seed(seed));
    }

    #[test]
    fn on_hexagons(seed: u64) {
        let layout = [HexLayout::OddR, HexLayout::EvenQ, HexLayout::Axial][seed as usize % 3];
        check(|map| Hex::new(map.grid().clone(), layout), &["wazir", "knight", "queen"], false, &mut Rng::with_seed(seed));
    }
}
