//! Each kind of question, put to the engine that the plan names.

mod cheapest;
mod far;
mod fields;
mod layers;
mod pockets;
mod regions;
mod repair;
mod rides;
mod shortest;
mod walks;

pub(crate) use layers::Layered;
pub(crate) use regions::Components;
pub(crate) use walks::WalkGraph;
