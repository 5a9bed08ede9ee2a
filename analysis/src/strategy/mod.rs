//! How people played, from the measures of their recordings. `docs/measures.md` defines all of it.

mod changes;
mod conclusion;
mod placements;
mod statements;
mod tendency;

pub use changes::{Departure, SelfReport, StrategyChanges, TendencyTest};
pub use conclusion::{StrategyConclusion, conclusion};
pub use placements::HeatMap;
pub use tendency::{PersonAndTwin, Tendency};
