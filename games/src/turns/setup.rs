//! Everything that fixes a turn-based game apart from its seed.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Seat;

/// No game has more moves than this.
pub const MAX_MOVES: u32 = 10_000;

/// Who sits in a seat. The rules never ask: the computer's moves are inputs like a person's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    #[default]
    Person,
    /// With the id of its level.
    Computer(Level),
}

impl Player {
    /// The computer at the level with this id.
    pub fn computer(level: &str) -> Self {
        Self::Computer(Level(
            level
                .chars()
                .filter(|c| !c.is_control())
                .take(Level::MAX_CHARS)
                .collect(),
        ))
    }

    /// The id of the computer's level.
    pub fn level(&self) -> Option<&str> {
        if let Self::Computer(Level(id)) = self {
            Some(id)
        } else {
            None
        }
    }
}

/// The id of a level: short, and on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Level(String);

impl Level {
    const MAX_CHARS: usize = 100;
}

impl TryFrom<String> for Level {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let is_sound = id.chars().count() <= Self::MAX_CHARS && !id.contains(char::is_control);
        if is_sound {
            Ok(Self(id))
        } else {
            Err(format!(
                "a level is one line of up to {} characters",
                Self::MAX_CHARS
            ))
        }
    }
}

/// The settings of one game, whose rules are an `R`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup<R> {
    pub rules: R,
    /// The first seat's, then the second's.
    pub players: [Player; 2],
    /// The game ends after so many moves of both seats together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<NonZeroU32>,
}

impl<R> Setup<R> {
    /// Two people, and no limit.
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            players: Default::default(),
            max_moves: None,
        }
    }

    /// A person in `seat` against the computer, and no limit.
    pub fn against(rules: R, seat: Seat, level: &str) -> Self {
        let mut setup = Self::new(rules);
        setup.players[seat.other().index()] = Player::computer(level);
        setup
    }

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
