//! Everything that fixes a turn-based game apart from its seed.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::{Versioned, rules_version};

/// No game has more moves than this.
pub const MAX_MOVES: u32 = 10_000;

/// Who sits in a seat. The rules never ask: the computer's moves are inputs like a person's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    #[default]
    Person,
    /// With the id of its level.
    Computer(LevelId),
}

impl Player {
    /// The computer at the level with this id.
    pub fn computer(level: &str) -> Self {
        Self::Computer(LevelId(
            level
                .chars()
                .filter(|c| !c.is_control())
                .take(LevelId::MAX_CHARS)
                .collect(),
        ))
    }

    /// Both seats: a person in `seat`, and the computer in the other.
    pub fn against(seat: Seat, level: &str) -> [Self; 2] {
        match seat {
            Seat::First => [Self::Person, Self::computer(level)],
            Seat::Second => [Self::computer(level), Self::Person],
        }
    }

    /// The id of the computer's level.
    pub fn level(&self) -> Option<&str> {
        if let Self::Computer(LevelId(id)) = self {
            Some(id)
        } else {
            None
        }
    }
}

/// The id of a level: short, and on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct LevelId(String);

impl LevelId {
    const MAX_CHARS: usize = 100;
}

/// Text that cannot be the id of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is one line of up to {} characters", LevelId::MAX_CHARS)]
pub struct NotALevel;

impl TryFrom<String> for LevelId {
    type Error = NotALevel;

    fn try_from(id: String) -> Result<Self, NotALevel> {
        let is_sound = id.chars().count() <= Self::MAX_CHARS && !id.contains(char::is_control);
        if is_sound {
            Ok(Self(id))
        } else {
            Err(NotALevel)
        }
    }
}

/// The settings of one game, whose rules are an `R`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup<R> {
    pub rules: R,
    /// The first seat's, then the second's.
    pub players: [Player; 2],
    /// The game ends after so many moves of both seats together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<NonZeroU32>,
    /// The version of the rules that the game is played under.
    #[serde(
        default = "rules_version::first",
        skip_serializing_if = "rules_version::is_first"
    )]
    pub rules_version: u32,
}

impl<R: Versioned + Default> Default for Setup<R> {
    fn default() -> Self {
        Self::new(R::default())
    }
}

impl<R: Versioned> Setup<R> {
    /// Two people and no limit, under the newest version of the rules.
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            players: Default::default(),
            max_moves: None,
            rules_version: R::NEWEST_VERSION,
        }
    }

    /// A person in `seat` against the computer, and no limit.
    pub fn against(rules: R, seat: Seat, level: &str) -> Self {
        Self {
            players: Player::against(seat, level),
            ..Self::new(rules)
        }
    }

    /// For a new game with the settings of an earlier one.
    #[must_use]
    pub fn under_newest_rules(self) -> Self {
        Self {
            rules_version: R::NEWEST_VERSION,
            ..self
        }
    }
}

impl<R> Setup<R> {
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// The seat of a person who plays the computer.
    pub fn person(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| {
            self.player(seat).level().is_none() && self.player(seat.other()).level().is_some()
        })
    }

    /// The level of the computer that one person plays.
    pub fn opponent(&self) -> Option<&str> {
        self.player(self.person()?.other()).level()
    }
}
