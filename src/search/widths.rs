//! The tiles at every vector width that this processor has, against petgraph.

#[path = "../../tests/cross_check/oracle.rs"]
mod oracle;

use fearless_simd::Level;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use self::oracle::{At, Move, Topology, World, leaper, seeded};
use super::Memory;
use crate::{Grid, Piece, Point, Search};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    levels.into_iter().unique_by(std::mem::discriminant).collect()
}

fn side() -> impl Strategy<Value = i64> {
    prop_oneof![select(&[1, 2, 8, 9, 15, 16, 17, 31, 32, 33, 47, 48, 49][..]), 1..100i64]
}

fn offset(reach: i64) -> impl Strategy<Value = At> {
    [0..=0, -reach..=reach, -reach..=reach].prop_filter("a move", |by| *by != [0; 3])
}

/// One piece for each kernel: the compiled-in ones, plain leaps up to the longest, lame ones,
/// and rides.
fn piece() -> impl Strategy<Value = Vec<Move>> {
    let leaps = |reach, legs| {
        let leap = (offset(reach), prop::collection::vec(offset(3), 0..=legs));
        prop::collection::vec(leap.prop_map(|(by, via)| Move::Leap(by, via)), 1..10)
    };
    prop_oneof![
        3 => Just(leaper(1, 2)),
        1 => Just(leaper(0, 1)),
        1 => Just([leaper(0, 1), leaper(1, 1)].concat()),
        1 => (1..15i64, 2..=15i64).prop_map(|(m, n)| leaper(m, n)),
        1 => leaps(3, 0),
        1 => leaps(15, 0),
        1 => leaps(4, 2),
        2 => (leaps(2, 1), prop::collection::vec(prop_oneof![offset(1), offset(15)], 1..6), 0..3usize).prop_map(|(leaps, steps, kept)| {
            steps.into_iter().map(|by| Move::Ride(by, None)).chain(leaps.into_iter().take(kept)).collect()
        }),
    ]
}

fn point([_, row, col]: At) -> Point {
    Point::new(row, col)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_width_agrees_with_petgraph(rows in side(), cols in side(), percent in 0..=90u32, moves in piece(), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let world = World::random([1, rows, cols], Topology::Flat, percent, random);
        let grid = Grid::from_fn(rows as usize, cols as usize, |row, col| !world.is_open([0, row as i64, col as i64]))?;
        let parts = moves.iter().map(|rule| match rule {
            Move::Leap(by, via) => Piece::lame(point(*by), via.iter().map(|&leg| point(leg))).unwrap(),
            Move::Ride(by, _) => Piece::from_offsets([point(*by)]).unwrap().rider().unwrap(),
            _ => unreachable!(),
        });
        let (piece, graph) = (parts.reduce(|a, b| a | b).unwrap(), world.graph(&moves));
        let mut searches = levels().into_iter().map(|level| {
            Search { memory: Memory::with_level(level), ..Search::new(&grid, &piece) }
        }).collect_vec();
        for _ in 0..3 {
            let from = world.any_cell(random);
            let expected = graph.distances(from);
            let sizes = expected.values().counts().into_iter().sorted().map(|(_, size)| size as u64).collect_vec();
            for search in &mut searches {
                prop_assert_eq!(&search.layer_sizes(point(from))?, &sizes);
                let field = search.field(point(from))?;
                prop_assert!(world.cells().all(|to| field.get(point(to)) == expected.get(&to).copied()));
            }
            for to in (0..12).map(|_| world.any_cell(random)) {
                let mut routes = Vec::new();
                for search in &mut searches {
                    prop_assert_eq!(search.distance(point(from), point(to))?, expected.get(&to).copied());
                    routes.push(search.path(point(from), point(to))?);
                }
                prop_assert!(routes.iter().all_equal());
                prop_assert_eq!(routes[0].is_some(), expected.contains_key(&to));
                if let Some(route) = &routes[0] {
                    graph.assert_route(&route.iter().map(|at| [0, at.row, at.col]).collect_vec(), from, to, expected[&to]);
                }
            }
        }
    }
}
