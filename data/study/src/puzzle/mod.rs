//! A puzzle: a board, a sequence of pieces, rules and a goal, read from TOML. `docs/other-games.md` is its reference.

mod drawing;
mod file;
mod sequence;
mod set;

pub use bots::puzzle::{Chance, Judged};
use games::tetris::Setup;

use crate::definition::ProtocolError;

/// A checked puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The TOML that it was read from.
    pub text: String,
    pub title: String,
    /// What it teaches, if it says.
    pub lesson: String,
    /// The best chance of success, as its author states it.
    pub chance: Option<Chance>,
    /// It has a goal, and leaves the collapses to the seed.
    pub setup: Setup,
}

impl Puzzle {
    pub const MAX_BYTES: usize = 1 << 20;
    /// The title of one whose file gives none.
    pub const UNTITLED: &str = "Puzzle";

    pub fn parse(text: &str) -> Result<Self, ProtocolError> {
        file::read(text)
    }
}
