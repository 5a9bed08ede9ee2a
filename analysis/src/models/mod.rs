//! Models that take every game of a person. docs/statistics.md defines them.

mod arms;
mod by_group;
mod contrasts;
mod design;
mod learning;
mod reliability;
mod within_game;

pub use arms::{ArmDifference, ArmEffect, ArmModel};
pub use by_group::{GroupModel, Term};
pub use contrasts::ContrastPlace;
pub use design::CheckedEstimate;
pub use learning::{CurvePoint, Learning};
pub use reliability::Reliability;
pub use within_game::WithinGame;
