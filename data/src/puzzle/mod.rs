//! A puzzle: a board, a sequence of pieces, rules and a goal, read from TOML. `docs/puzzles.md` is its reference.

mod drawing;
mod file;
mod sequence;
mod set;
mod solving;

use std::path::Path;

pub use bots::puzzle::{Chance, Judged};
use games::tetris::Setup;

pub use solving::{Answer, Limit, Limits, Solved, review};

use crate::protocol::ProtocolError;
use crate::{Error, FileProblem};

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

    /// The file at `path`, or if there is none, the puzzle of [`Puzzle::set`] with that name.
    pub fn open(path: &Path) -> crate::Result<Self> {
        if let Some(name) = path
            .to_str()
            .filter(|name| !path.exists() && !name.contains(['.', '/', '\\']))
        {
            let unknown = || {
                format!("`{name}` is no file, and none of the puzzles in `qtetris solve --list`.")
            };
            return Self::named(name)
                .cloned()
                .ok_or_else(|| Error::refused(unknown()));
        }
        let text = crate::files::read_text(path, Self::MAX_BYTES)?;
        Self::parse(&text)
            .map_err(|mistake| Error::file(path, FileProblem::Other(mistake.to_string())))
    }
}
