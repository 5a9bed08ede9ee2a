//! A turn-based game as a value.

use super::{Seat, TurnBased};

/// Which turn-based game. [`with_turn_based!`](crate::with_turn_based) leads from it to the game's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub id: &'static str,
    pub label: &'static str,
    seats: &'static [&'static str; 2],
    pub(crate) rules_version: u32,
}

impl Kind {
    pub const ALL: &[Self] = crate::listed!();

    pub const fn of<T: TurnBased>() -> Self {
        Self {
            id: T::ID,
            label: T::LABEL,
            seats: &T::SEATS,
            rules_version: T::RULES_VERSION,
        }
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.id == id)
    }

    /// What the game calls a seat.
    pub fn seat(self, seat: Seat) -> &'static str {
        self.seats[seat.index()]
    }

    /// Files name only listed games, so this is a mistake in the code.
    #[doc(hidden)]
    pub fn unlisted<R>(self) -> R {
        panic!("add `{}` to the list in games/src/list.rs", self.id)
    }
}
