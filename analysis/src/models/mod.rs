//! Models that take every game of a person. docs/statistics.md defines them.

mod by_group;
mod design;
mod learning;
mod reliability;
mod within_game;

pub use by_group::{GroupModel, Term};
pub use design::{Checked, SCORE_OFFSET};
pub use learning::{CurvePoint, Learning};
pub use reliability::Reliability;
pub use within_game::WithinGame;
