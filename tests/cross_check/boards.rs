//! Random pieces of every kind on random boards of every kind.

use gridleap::{
    Board, Grid, Grid3, Hex, HexLayout, Indexer, Lattice, MoveSet, Piece, Point, Point3, Ray,
    Sheet, Sparse, ValueGrid, Wrap, Wrapped, filter, indexer,
};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{At, Graph, Leg, Move, TABLE_REACH, Topology, World, bent_pieces};
use crate::questions::Case;
use crate::{Place, Plain, effort};

fn offset(layers: i64, reach: i64) -> impl Strategy<Value = At> {
    [-layers..=layers, -reach..=reach, -reach..=reach].prop_filter("a move", |by| *by != [0; 3])
}

fn moves(layers: i64) -> impl Strategy<Value = Vec<Move>> {
    let step = move || prop_oneof![4 => offset(layers.min(1), 1), 1 => offset(layers, 2)];
    let legs = if layers == 0 { 2 } else { 0 };
    let leap = move || {
        (offset(layers, 3), vec(offset(0, 2), 0..=legs)).prop_map(|(by, via)| Move::Leap(by, via))
    };
    let ride =
        move || (step(), prop::option::of(1..5u32)).prop_map(|(by, range)| Move::Ride(by, range));
    let line = move || {
        let via = move || prop_oneof![3 => Just(vec![]), 1 => vec(step(), 1..3)];
        let parts =
            (vec((step(), via()), 0..3), vec(step(), 1..3), via(), prop::option::of(1..6u32));
        parts.prop_map(|(head, steps, via, range)| {
            let steps = steps.into_iter().take(range.unwrap_or(2) as usize);
            let cycle = steps.map(|by| (by, via.clone())).collect();
            Move::Line { head, cycle, range }
        })
        // A head that ends as the cycle begins is part of it, which on a table moves the joint.
        .prop_filter("a bend", |line| !matches!(line, Move::Line { head, cycle, .. } if head.last() == cycle.first()))
    };
    let any = prop_oneof![
        line(),
        (step(), 2..5u32).prop_map(|(by, range)| Move::ShortCannon(by, range)),
        (step(), 2..5u32).prop_map(|(by, range)| Move::ShortGrasshop(by, range)),
        leap(),
        ride(),
        step().prop_map(Move::Cannon),
        step().prop_map(Move::Grasshop),
        step().prop_map(Move::Slide),
    ];
    prop_oneof![vec(leap(), 1..9), vec(ride(), 1..7), vec(line(), 1..6), vec(any, 1..9)]
}

fn piece(moves: &[Move], is_cubic: bool) -> Piece {
    let leap = |by: At| match is_cubic {
        true => Piece::from_offsets3([Point3::of(by)]),
        false => Piece::from_offsets([Point::of(by)]),
    };
    let offset = |by: At| match is_cubic {
        true => format!("({})", Point3::of(by)),
        false => format!("({})", Point::of(by)),
    };
    let via = |(_, via): &Leg| match via[..] {
        [] => String::new(),
        _ => format!("via {} to", via.iter().map(|&by| offset(by)).join(" ")),
    };
    let hop =
        |kind, by, range| format!("hops like a {kind} up to {range} along {}", offset(by)).parse();
    let part = |rule: &Move| match *rule {
        Move::Leap(by, ref via) if via.is_empty() => leap(by),
        Move::Leap(by, ref via) => {
            Piece::lame(Point::of(by), via.iter().map(|&leg| Point::of(leg)))
        }
        Move::Ride(by, None) => leap(by)?.rider(),
        Move::Ride(by, Some(range)) => leap(by)?.limited_rider(range),
        Move::Cannon(by) => leap(by)?.cannon(),
        Move::Grasshop(by) => leap(by)?.grasshopper(),
        Move::Slide(by) => leap(by)?.slider(),
        Move::ShortCannon(by, range) => hop("cannon", by, range),
        Move::ShortGrasshop(by, range) => hop("grasshopper", by, range),
        Move::Line { ref head, ref cycle, range } => {
            let head = head.iter().map(|leg| format!("leaps {} {} then ", via(leg), offset(leg.0)));
            let range = range.map_or(String::new(), |range| format!("up to {range} of"));
            let steps = cycle.iter().map(|leg| offset(leg.0)).join("/");
            format!("{}rides {range} {} {steps}", head.format(""), via(&cycle[0])).parse()
        }
    };
    moves.iter().map(|rule| part(rule).unwrap()).reduce(|a, b| a | b).unwrap()
}

/// The world's obstacles on both kinds of sheet, layer under layer.
fn sheets(world: &World) -> (Grid, Sparse) {
    let (rows, cols) = ((world.size[0] * world.size[1]) as usize, world.size[2] as usize);
    let mut sparse = Sparse::new(rows as u64, cols as u64).unwrap();
    let grid = Grid::from_fn(rows, cols, |row, col| {
        world.blocked[row * cols + col] && sparse.block((row, col)).is_ok()
    });
    (grid.unwrap(), sparse)
}

#[derive(Debug)]
struct Setting {
    size: At,
    percent: u32,
    moves: Vec<Move>,
    seed: u64,
}

fn setting(layers: i64, side: i64) -> impl Strategy<Value = Setting> {
    let parts = (
        [1..=layers, 1..=side, 1..=side],
        select(&[0, 5, 15, 30, 50, 90][..]),
        moves((layers - 1).min(2)),
        any::<u64>(),
    );
    parts.prop_map(|(size, percent, moves, seed)| Setting { size, percent, moves, seed })
}

impl Setting {
    fn world(&self, topology: Topology) -> World {
        World::random(self.size, topology, self.percent, &mut fastrand::Rng::with_seed(self.seed))
    }

    /// Checks the piece on a board made from each kind of sheet, with its hooks and without.
    fn check<A: Lattice<Cell: Place>, B: Lattice<Cell: Place>>(
        &self,
        topology: Topology,
        boards: impl Fn(Grid, Sparse) -> (A, B),
    ) {
        let world = self.world(topology);
        let (graph, (grid, sparse)) = (world.graph(&self.moves), sheets(&world));
        let case = Case { world: &world, graph: &graph, seed: self.seed };
        let piece = piece(&self.moves, A::GEOMETRY == gridleap::Geometry::Cubic);
        let (dense, sparse) = boards(grid, sparse);
        case.check(&dense, &piece);
        case.check(&dense, Plain(&piece));
        case.check(&sparse, &piece);
    }

    fn check_table(&self, is_dense: bool) {
        let world = self.world(Topology::Table(self.seed));
        let case = Case { world: &world, graph: &world.graph(&self.moves), seed: self.seed };
        case.check(&Table { world: &world, is_dense }, piece(&self.moves, false));
    }
}

fn wrapped<S: Sheet>(sheet: S, wrap: Wrap) -> Wrapped<S> {
    Wrapped::new(sheet, wrap).unwrap()
}

/// A user's board that obeys no law: its shifts are the world's random table.
struct Table<'a> {
    world: &'a World,
    is_dense: bool,
}

impl Board for Table<'_> {
    type Cell = Point;
    type Offset = Point;

    fn shift(&self, from: Point, by: Point) -> Option<Point> {
        self.world.shift(from.at(), by.at()).map(Point::of)
    }

    fn is_open(&self, cell: Point) -> bool {
        self.world.is_open(cell.at())
    }

    fn dense(&self) -> Option<impl Indexer<Point>> {
        let cols = self.world.size[2];
        let index = move |cell: Point| usize::try_from(cell.row * cols + cell.col).ok();
        let cell = move |index: usize| Point::new(index as i64 / cols, index as i64 % cols);
        self.is_dense.then(|| indexer(self.world.blocked.len(), index, cell))
    }
}

impl Lattice for Table<'_> {
    fn offset(by: Point3) -> Point {
        by.flat()
    }

    fn longest_line(&self) -> Option<u64> {
        Some(2 * TABLE_REACH as u64)
    }
}

const WRAPS: [(Wrap, Topology); 4] = [
    (Wrap::Cylinder, Topology::Glued { rows: false, mirrored: false }),
    (Wrap::Torus, Topology::Glued { rows: true, mirrored: false }),
    (Wrap::Mobius, Topology::Glued { rows: false, mirrored: true }),
    (Wrap::Klein, Topology::Glued { rows: true, mirrored: true }),
];

const LAYOUTS: [(HexLayout, Topology); 5] = [
    (HexLayout::OddR, Topology::Shoved { axis: 1, sign: -1 }),
    (HexLayout::EvenR, Topology::Shoved { axis: 1, sign: 1 }),
    (HexLayout::OddQ, Topology::Shoved { axis: 2, sign: -1 }),
    (HexLayout::EvenQ, Topology::Shoved { axis: 2, sign: 1 }),
    (HexLayout::Axial, Topology::Flat),
];

proptest! {
    #![proptest_config(effort(300))]

    #[test]
    fn flat_boards(setting in setting(1, 20)) {
        setting.check(Topology::Flat, |grid, sparse| (grid, sparse));
    }

    #[test]
    fn wrapped_boards(setting in setting(1, 9), (wrap, topology) in select(&WRAPS[..])) {
        setting.check(topology, |grid, sparse| (wrapped(grid, wrap), wrapped(sparse, wrap)));
    }

    #[test]
    fn hex_boards(setting in setting(1, 12), (layout, topology) in select(&LAYOUTS[..])) {
        setting.check(topology, |grid, sparse| (Hex::new(grid, layout), Hex::new(sparse, layout)));
    }

    #[test]
    fn wrapped_hex_boards(mut setting in setting(1, 8), (layout, topology) in select(&LAYOUTS[..]), rows: bool) {
        let topology = match topology {
            Topology::Shoved { axis, sign } => {
                // Shoved lines meet across a seam only if there is an even number of them.
                setting.size[axis] += if rows || axis == 2 { setting.size[axis] % 2 } else { 0 };
                Topology::ShovedAndGlued { axis, sign, rows }
            }
            _ => Topology::Glued { rows, mirrored: false },
        };
        let wrap = if rows { Wrap::Torus } else { Wrap::Cylinder };
        setting.check(topology, |grid, sparse| {
            (Wrapped::new(Hex::new(grid, layout), wrap).unwrap(), Wrapped::new(Hex::new(sparse, layout), wrap).unwrap())
        });
    }

    #[test]
    fn lawless_boards(setting in setting(1, 6)) {
        setting.check_table(true);
    }

    #[test]
    fn lawless_boards_that_do_not_list_their_cells(setting in setting(1, 6)) {
        setting.check_table(false);
    }

    #[test]
    fn no_ray_is_cut_short_on_a_lawless_board(setting in setting(1, 6)) {
        let (world, piece) = (setting.world(Topology::Table(setting.seed)), piece(&setting.moves, false));
        for from in world.cells() {
            let mut landings = Vec::new();
            piece.rays(&Table { world: &world, is_dense: false }, Point::of(from), |to| {
                landings.push(to.at());
                Ray::Covered
            });
            let expected = world.landings(from, &setting.moves);
            prop_assert!(landings.iter().sorted().dedup().eq(expected.iter().sorted().dedup()));
        }
    }

    #[test]
    fn well_known_bent_pieces(setting in setting(1, 12), (name, moves) in select(bent_pieces()), wrap in prop::option::of(select(&WRAPS[..]))) {
        let world = setting.world(wrap.map_or(Topology::Flat, |(_, topology)| topology));
        let case = Case { world: &world, graph: &world.graph(&moves), seed: setting.seed };
        let (piece, (grid, _)) = (name.parse::<Piece>()?, sheets(&world));
        match wrap {
            Some((wrap, _)) => case.check(&wrapped(grid, wrap), &piece),
            None => case.check(&grid, &piece),
        }
    }

    #[test]
    fn cubic_boards(setting in setting(5, 5)) {
        let layers = setting.size[0] as u64;
        setting.check(Topology::Flat, |grid, sparse| {
            (Grid3::from_sheet(grid, layers).unwrap(), Grid3::from_sheet(sparse, layers).unwrap())
        });
    }

    /// Leaps past 15 cells are too long for the tiles.
    #[test]
    fn lists_of_offsets(setting in setting(1, 24), offsets in vec(prop_oneof![6 => offset(0, 3), 1 => offset(0, 18)], 1..9)) {
        let world = setting.world(Topology::Flat);
        let graph = world.graph(&offsets.iter().map(|&by| Move::Leap(by, vec![])).collect::<Vec<_>>());
        let case = Case { world: &world, graph: &graph, seed: setting.seed };
        let (offsets, (grid, sparse)) = (offsets.iter().map(|by| (by[1], by[2])).collect::<Vec<_>>(), sheets(&world));
        case.check(&grid, &offsets);
        case.check(&sparse, offsets.split_at(offsets.len() / 2));
    }

    #[test]
    fn filtered_pieces_on_values(setting in setting(1, 10)) {
        let world = setting.world(Topology::Flat);
        let ((grid, _), mut graph) = (sheets(&world), world.graph(&setting.moves).0);
        let height = |row: usize, col: usize| if grid.is_open(Point::new(row as i64, col as i64)) { (row * 7 + col * col) % 4 } else { 9 };
        let hills = ValueGrid::from_fn(grid.rows(), grid.cols(), height)?.block_where(|height| height == 9);
        let keep = |from: Point, to: Point| hills.get(to) <= hills.get(from).map(|height| height + 1);
        for (from, to) in graph.all_edges().map(|(from, to, _)| (from, to)).collect::<Vec<_>>() {
            if !keep(Point::of(from), Point::of(to)) {
                graph.remove_edge(from, to);
            }
        }
        let case = Case { world: &world, graph: &Graph(graph), seed: setting.seed };
        case.check(&hills, filter(piece(&setting.moves, false), keep));
    }

    #[test]
    fn every_piece_prints_as_text_that_parses_back((is_cubic, moves) in any::<bool>().prop_flat_map(|is_cubic| (Just(is_cubic), moves(is_cubic.into()))), is_reflected: bool) {
        let piece = piece(&moves, is_cubic);
        let piece = if is_reflected { piece.reflected() } else { piece };
        prop_assert_eq!(&piece.to_string().parse::<Piece>()?, &piece);
        if let Some(text) = piece.to_betza() {
            prop_assert_eq!(text.parse::<Piece>()?, piece);
        }
    }
}
