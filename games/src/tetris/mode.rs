//! What a game of free play is played for.

use serde::{Deserialize, Serialize};

use super::{Limit, Rules, Setup};

/// The numbers are part of challenge codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The highest score, until the field is full.
    #[default]
    Marathon = 0,
    /// The least time to clear [`Mode::SPRINT_ROWS`].
    Sprint = 1,
    /// The highest score in [`Mode::TIMED_SECONDS`].
    Timed = 2,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Marathon, Self::Sprint, Self::Timed];
    /// Half of the usual forty, since a quantum version is lost much sooner than the classical one.
    pub const SPRINT_ROWS: u32 = 20;
    pub const TIMED_SECONDS: u32 = 120;

    /// The name in commands and files.
    pub fn id(self) -> &'static str {
        match self {
            Self::Marathon => "marathon",
            Self::Sprint => "sprint",
            Self::Timed => "timed",
        }
    }

    /// The name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Marathon => "Marathon",
            Self::Sprint => "Sprint",
            Self::Timed => "Timed",
        }
    }

    pub fn setup(self, rules: Rules) -> Setup {
        let limit = Limit {
            seconds: (self == Self::Timed).then_some(Self::TIMED_SECONDS),
            rounds: None,
            rows: (self == Self::Sprint).then_some(Self::SPRINT_ROWS),
        };
        Setup::new(rules)
            .with_limit(limit)
            .expect("every mode's limit is within range")
    }

    /// A puzzle has none, nor has a game with a board, a script or another limit.
    pub fn of(setup: &Setup) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|mode| mode.setup(*setup.rules()) == *setup)
    }
}
