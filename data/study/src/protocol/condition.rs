//! A condition: one version of Quantum Tetris or another game, with its settings, limit, practice and briefing.

use games::tetris::Rules;
use games::{AnySettings, Seed};

use super::audience::Audience;
use crate::task::Task;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    pub id: String,
    /// What participants and reports call it.
    pub name: String,
    pub briefing: String,
    /// The rules and limit of its games.
    pub setup: AnySettings,
    /// The same for its practice game, if it has one.
    pub practice: Option<AnySettings>,
    /// How many games count.
    pub games: u32,
    /// One seed for everyone, in place of the protocol's.
    pub seed: Option<Seed>,
    /// Whether it is played before the conditions, outside their order, and compared with none of them.
    pub primer: bool,
    pub audience: Audience,
}

impl Condition {
    /// `None` if it is played for a Tetris score.
    pub fn task(&self) -> Option<Task> {
        Task::of(&self.setup)
    }

    /// Whether the games of both can be analysed together.
    pub fn is_played_like(&self, other: &Self) -> bool {
        (&self.setup, self.primer) == (&other.setup, other.primer)
    }

    /// Its rules, if it is Quantum Tetris.
    pub fn tetris_rules(&self) -> Option<Rules> {
        self.setup.tetris().map(|setup| *setup.rules())
    }
}
