//! Players of Quantum Tetris, and the review of a game. `docs/bot.md` describes the bots,
//! `docs/measures.md` the review and `docs/simulation.md` how a simulated person plays.

mod appraisal;
mod bot;
mod drops;
mod evaluator;
mod feature_cache;
mod features;
mod habits;
mod judge;
pub mod literature;
mod lookahead;
mod offer;
mod open_collapses;
mod outline;
mod outlook;
mod performance;
mod person;
mod pose_set;
mod reach;
pub mod review;
mod situation;
mod steering;
mod style;
mod traits;
pub mod twin;
mod weights;

pub use appraisal::Appraisal;
pub use bot::{Bot, Policy, UnknownPolicy};
pub use evaluator::Evaluator;
pub use features::Features;
pub use habits::{Habits, Strategies};
pub use performance::Performance;
pub use person::{PlayerAction, SimulatedPlayer};
pub use reach::{Hands, Reach, RouteStep};
pub use situation::Situation;
pub use style::{Habit, Style};
pub use traits::Traits;
pub use weights::Weights;
