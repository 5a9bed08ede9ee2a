//! The exact solver of puzzles. `docs/other-games.md` says what its answers mean.
//!
//! Call one value for each draw of a puzzle, collapses and random ages, a *world*. All worlds are
//! equally likely, so the search counts those that the best play wins, and never divides.

mod bounds;
mod chance;
mod draws;
mod key;
mod review;
mod rounds;
mod search;

pub use chance::Chance;
pub use review::Judged;
pub use search::{SearchEffort, Solver, Stopped, WinningLine};
