//! The engine for leapers and riders on a grid: breadth-first search on tiles of 16 x 16 bits.

mod awake;
mod depths;
mod fence;
mod flood;
mod kernel;
mod layer;
mod pair;
mod rides;
mod tiny;
mod trace;
mod trail;
mod window;

pub(crate) use depths::Depths;
pub(crate) use flood::Flood;
pub(crate) use kernel::{Kernel, MAX_REACH};
pub(crate) use pair::{PairQuery, Tiles};
pub(crate) use tiny::Tiny;
