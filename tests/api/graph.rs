//! petgraph's own algorithms on a board.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::RandomState;

use gridleap::graph::MoveGraph;
use gridleap::{
    Board, Grid, Lattice, MoveSet, Piece, Point, Result, Search, Wrap, Wrapped, from_fn,
};
use itertools::Itertools;
use petgraph::algo::{self, astar, dijkstra, kosaraju_scc, tarjan_scc, toposort};
use petgraph::dot::Dot;
use petgraph::visit::{
    Bfs, Dfs, EdgeRef, IntoEdgeReferences, IntoNeighbors, IntoNeighborsDirected, NodeCount,
    NodeIndexable, Topo, Walker,
};
use petgraph::{Direction, Graph};

use crate::claims::{Portals, cells_of};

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

/// What every algorithm that accepts a `MoveGraph` says of a graph, with nodes as their indices.
macro_rules! answers {
    ($graph:expr) => {{
        let graph = $graph;
        let (ix, count) = (|node| graph.to_index(node), graph.node_count());
        let (first, last) = (graph.from_index(0), graph.from_index(count - 1));
        let all = |nodes: Vec<_>| nodes.into_iter().map(ix).collect_vec();
        let set = |nodes: Vec<_>| BTreeSet::from_iter(all(nodes));
        let groups = |groups: Vec<Vec<_>>| BTreeSet::from_iter(groups.into_iter().map(set));
        let by_node = |map: Vec<(_, usize)>| {
            BTreeMap::from_iter(map.into_iter().map(|(node, value)| (ix(node), value)))
        };
        let by_pair = |map: Vec<((_, _), usize)>| {
            BTreeMap::from_iter(map.into_iter().map(|((a, b), value)| ((ix(a), ix(b)), value)))
        };
        let pairs = |pairs: Vec<(_, _)>| {
            pairs.into_iter().map(|(a, b)| (ix(a), ix(b))).sorted().collect_vec()
        };
        let incoming =
            |to| set(graph.neighbors_directed(graph.from_index(to), Direction::Incoming).collect());
        let dominators = algo::dominators::simple_fast(graph, first);
        let dominator = |at| dominators.immediate_dominator(graph.from_index(at)).map(ix);
        let (colors, color_count) = algo::dsatur_coloring(graph);
        let ends = [last].into_iter().collect();
        let answers: [&dyn std::fmt::Debug; _] = [
            &(graph.node_bound(), (0..count).map(incoming).collect_vec()),
            &all(Bfs::new(graph, first).iter(graph).collect()),
            &all(Dfs::new(graph, first).iter(graph).collect()),
            &all(Topo::new(graph).iter(graph).collect()),
            &by_node(dijkstra(graph, first, None, |_| 1).into_iter().collect()),
            &algo::bidirectional_dijkstra(graph, first, last, |_| 1),
            &astar(graph, first, |at| at == last, |_| 1, |_| 0).map(|(moves, at)| (moves, all(at))),
            &by_node(algo::k_shortest_path(graph, first, None, 3, |_| 1).into_iter().collect()),
            &algo::spfa(graph, first, |_| 1).map(|paths| paths.distances),
            &algo::johnson(graph, |_| 1).map(|map| by_pair(map.into_iter().collect())),
            &algo::floyd_warshall(graph, |_| 1).map(|map| by_pair(map.into_iter().collect())),
            &(groups(tarjan_scc(graph)), groups(kosaraju_scc(graph))),
            &toposort(graph, None).map(all).ok(),
            &(algo::is_cyclic_directed(graph), algo::is_cyclic_undirected(graph)),
            &(algo::connected_components(graph), algo::is_bipartite_undirected(graph, first)),
            &algo::has_path_connecting(graph, first, last, None),
            &algo::all_simple_paths::<_, _, RandomState>(graph, first, last, 0, Some(4))
                .map(all)
                .collect_vec(),
            &algo::all_simple_paths_multi::<_, _, RandomState>(graph, first, &ends, 0, Some(4))
                .map(all)
                .collect_vec(),
            &(0..count).map(dominator).collect_vec(),
            &algo::page_rank(graph, 0.85f64, 5),
            &set(algo::articulation_points::articulation_points(graph).into_iter().collect()),
            &pairs(algo::bridges(graph).map(|edge| (edge.source(), edge.target())).collect()),
            &pairs(algo::greedy_matching(graph).edges().collect()),
            &(by_node(colors.into_iter().collect()), color_count),
            &algo::min_spanning_tree(graph).count(),
            &algo::min_spanning_tree_prim(graph).count(),
        ];
        answers.map(|answer| format!("{answer:?}"))
    }};
}

/// The graph built from `moves` alone. A `Graph` lists a node's edges from the newest.
fn copy<B: Board>(board: &B, piece: &impl MoveSet<B>) -> Graph<B::Cell, ()> {
    let mut graph = Graph::new();
    let open = cells_of(board).into_iter().filter(|&cell| board.is_open(cell));
    let nodes = open.map(|cell| (cell, graph.add_node(cell))).collect_vec();
    for &(from, origin) in &nodes {
        let landings = piece.moves(board, from).filter(|&to| to != from).unique().collect_vec();
        for to in landings.into_iter().rev() {
            for &(_, landing) in nodes.iter().filter(|node| node.0 == to) {
                graph.add_edge(origin, landing, ());
            }
        }
    }
    graph
}

fn compare<B: Lattice>(board: &B, piece: &Piece) -> Result<()> {
    let (ours, copy) = (MoveGraph::new(board, piece)?, copy(board, piece));
    for (line, (ours, copy)) in answers!(&ours).into_iter().zip(answers!(&copy)).enumerate() {
        assert_eq!(ours, copy, "answer {line} for {piece}");
    }
    // This one takes edges to run both ways.
    if copy.edge_references().all(|edge| copy.contains_edge(edge.target(), edge.source())) {
        assert_eq!(algo::maximum_matching(&ours).len(), algo::maximum_matching(&copy).len());
    }
    Ok(())
}

#[test]
fn algorithms_agree_with_a_copied_graph() -> Result<()> {
    let grid = Grid::from_fn(5, 6, |row, col| (row * 5 + col * col) % 7 % 3 == 0 && col != 3)?;
    let portals = Portals::new(grid.clone(), false);
    for piece in ["N", "W", "fhN", "nN", "gQ", "R", "fsW"] {
        compare(&grid, &piece.parse()?)?;
        compare(&portals, &piece.parse()?)?;
    }
    Ok(())
}

#[test]
fn a_blocked_cell_is_no_node() -> Result<()> {
    let lane = Grid::from_rows([[0, 1, 0, 0]])?;
    let (graph, wall) = (MoveGraph::new(&lane, Piece::wazir())?, Point::new(0, 1));
    assert_eq!((graph.node_bound(), graph.to_index(Point::new(0, 2))), (3, 1));
    assert_eq!((graph.to_index(wall), graph.neighbors(wall).count()), (3, 0));
    assert_eq!(graph.neighbors_directed(wall, Direction::Incoming).count(), 0);
    Ok(())
}
