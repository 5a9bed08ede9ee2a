//! Which game, as a value.

use crate::seat::Seat;

/// Which turn-based game. [`with_turn_based!`](crate::with_turn_based) leads from it to the game's
/// type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub id: &'static str,
    pub label: &'static str,
    pub(crate) seats: &'static [&'static str; 2],
    /// The newest version of its rules.
    pub rules_version: u32,
}

impl Kind {
    /// What the game calls a seat.
    pub fn seat(self, seat: Seat) -> &'static str {
        self.seats[seat.index()]
    }
}

/// Which game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Tetris,
    Turns(Kind),
}

impl GameKind {
    /// The name in files.
    pub fn id(self) -> &'static str {
        match self {
            Self::Tetris => "tetris",
            Self::Turns(kind) => kind.id,
        }
    }

    /// The name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Tetris => "Quantum Tetris",
            Self::Turns(kind) => kind.label,
        }
    }
}
