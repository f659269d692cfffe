//! The knight on every board up to 3 x 4, between every two cells.

use gridleap::{Grid, Piece, Point, Search};
use itertools::{Itertools, iproduct};

use crate::oracle::{Topology, World, leaper};
use crate::{Place, Plain};

#[test]
fn every_board_up_to_three_by_four() {
    for (rows, cols) in iproduct!(1..=4, 1..=4).filter(|&size| size != (4, 4)) {
        for pattern in 0..1u32 << (rows * cols) {
            let blocked = (0..rows * cols).map(|cell| pattern >> cell & 1 == 1).collect_vec();
            let grid = Grid::from_rows(blocked.chunks(cols as usize)).unwrap();
            let world = World { size: [1, rows, cols], topology: Topology::Flat, blocked };
            let graph = world.graph(&leaper(1, 2));
            let mut fast = Search::new(&grid, Piece::knight());
            let mut plain = Search::new(&grid, Plain(Piece::knight()));
            for from in world.cells() {
                let distances = graph.distances(from);
                for to in world.cells() {
                    let (start, goal, expected) =
                        (Point::of(from), Point::of(to), distances.get(&to));
                    assert_eq!(fast.distance(start, goal), Ok(expected.copied()), "{grid:?}");
                    for route in [fast.path(start, goal).unwrap(), plain.path(start, goal).unwrap()]
                    {
                        assert_eq!(route.is_some(), expected.is_some(), "{grid:?}");
                        if let Some(route) = route {
                            let cells = route.into_iter().map(Place::at).collect_vec();
                            graph.assert_route(&cells, from, to, distances[&to]);
                        }
                    }
                }
            }
        }
    }
}
