//! Choosing among equally good routes: all of them, or the straightest.

mod all;
mod straight;

pub(crate) use all::{Routes, Stops};
pub(super) use straight::{Layers, Straightness, Tracer, straighten};
