//! petgraph's own algorithms on a board.

use gridleap::graph::MoveGraph;
use gridleap::{Grid, Piece, Point, Result, Search, Wrap, Wrapped, from_fn};
use itertools::Itertools;
use petgraph::algo::{astar, dijkstra, kosaraju_scc, tarjan_scc, toposort};
use petgraph::dot::Dot;
use petgraph::visit::{IntoEdgeReferences, NodeCount};

#[test]
fn algorithms_agree_with_a_search() -> Result<()> {
    let grid = Grid::from_fn(9, 12, |row, col| (row * 5 + col * col) % 7 == 3)?;
    for piece in ["N", "fhN", "nN", "gQ", "B"] {
        let piece: Piece = piece.parse()?;
        let (graph, mut search) = (MoveGraph::new(&grid, &piece)?, Search::new(&grid, &piece));
        let (from, to) = (Point::new(8, 0), Point::new(0, 2));
        let distances = dijkstra(&graph, from, None, |_| 1).into_iter().sorted();
        assert!(distances.eq(search.field(from)?.iter().sorted()));
        let found = astar(&graph, from, |cell| cell == to, |_| 1, |_| 0);
        assert_eq!(found.map(|(moves, _)| moves), search.distance(from, to)?);
        for groups in [tarjan_scc(&graph), kosaraju_scc(&graph)] {
            let sizes = groups.iter().map(|group| group.len() as u64).sorted().rev();
            assert_eq!(sizes.collect_vec(), search.regions()?.sizes());
        }
    }
    Ok(())
}

#[test]
fn nodes_are_open_cells_and_edges_are_distinct() -> Result<()> {
    let torus = Wrapped::new(Grid::new(4, 4)?, Wrap::Torus)?;
    assert_eq!(MoveGraph::new(&torus, Piece::knight())?.edge_references().count(), 16 * 4);
    let lane = Grid::from_rows([[0, 0, 0, 1]])?;
    let graph = MoveGraph::new(&lane, from_fn(|at: Point| [at + (0, 1)]))?;
    assert_eq!(graph.node_count(), 3);
    assert_eq!(toposort(&graph, None).ok(), Some([(0, 0), (0, 1), (0, 2)].map(Point::from).into()));
    assert_eq!(format!("{:?}", Dot::new(&graph)).matches("->").count(), 2);
    Ok(())
}
