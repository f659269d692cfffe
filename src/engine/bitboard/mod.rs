//! Bitboards: breadth-first search on 16 x 16 cells at a time, for leapers and riders on a flat grid.

mod awake;
mod beam;
mod bfs;
mod flood;
mod kernel;
mod layer;
mod pair;
mod rides;
mod trail;
mod word;

pub(super) use kernel::Kernels;
pub(super) use pair::Bitboards;
pub(super) use word::WordKernel;
