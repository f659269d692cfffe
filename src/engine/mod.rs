//! The algorithms.
//!
//! Three of them answer every question: [`bfs`], [`bidirectional`] BFS, and [`best_first`], which
//! is both Dijkstra's algorithm and A*. Each runs on any [`graph::Graph`]. Three accelerators take
//! over where they can: [`bitboard`], [`jps`] and [`empty_board`].
//!
//! A [`Job`] is one question with all that it needs, and [`plan`] chooses its engine.

pub(crate) mod amount;
mod best_first;
mod bfs;
mod bidirectional;
mod bitboard;
pub(crate) mod cost;
mod empty_board;
mod graph;
mod guide;
mod heuristic;
mod job;
mod jps;
mod leaps;
mod memory;
mod plan;
mod profile;
mod query;
mod questions;
pub(crate) mod routes;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use job::Job;
pub(crate) use memory::Memory;
pub(crate) use query::{Direction, Endpoints, Found, GoalTest, Options};
pub(crate) use questions::{Components, Layered, WalkGraph};
pub(crate) use tree::Tree;
