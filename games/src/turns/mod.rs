//! Games in which two seats take turns.

mod any_match;
mod game;
mod setup;
pub mod trace;

use std::fmt::{Debug, Display};

pub use any_match::AnyMatch;
pub use game::{Input, Match, Played, View};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use setup::{MAX_MOVES, Player, Setup};

pub use crate::kind::Kind;
pub use crate::seat::{Seat, points};
use crate::{Checksum, Refused, Seed, Versioned};

/// The rules of a game of two seats. The same rules, seed and moves always give the same game.
pub trait TurnBased: Clone + Debug + Send + Sync + 'static {
    /// The name in commands and files.
    const ID: &'static str;
    /// The name on screen.
    const LABEL: &'static str;
    /// What the two seats are called.
    const SEATS: [&'static str; 2];

    /// The settings. Reading them refuses any that cannot work, and fills in those that are left
    /// out.
    type Rules: Versioned
        + Clone
        + Debug
        + Default
        + PartialEq
        + Serialize
        + DeserializeOwned
        + Send
        + Sync;
    /// A move has a number below 2^24, which is how files hold it, and a short notation.
    type Move: Copy + Debug + Eq + Display + Into<u32> + TryFrom<u32> + Send + Sync;
    /// What can be known of the game: no seed and no future.
    type View: Clone + Send + Sync + 'static;

    /// A game under the newest version of the rules.
    fn new(rules: &Self::Rules, seed: Seed) -> Self;
    /// A game under any version. Only rules that have more than one need to say how.
    fn under_version(_version: u32, rules: &Self::Rules, seed: Seed) -> Self {
        Self::new(rules, seed)
    }
    /// `None` once the game is over. A seat may move twice in a row.
    fn to_move(&self) -> Option<Seat>;
    /// Every move that the seat to move may make, in a fixed order. Empty only once the game is
    /// over.
    fn moves(&self) -> Vec<Self::Move>;
    /// Makes a move for the seat to move, and says in a few words what came of it. A refused move
    /// changes nothing.
    fn play(&mut self, chosen: Self::Move) -> Result<String, Refused>;
    /// What `seat` knows. With no seat, what both know together, as a replay shows it.
    fn view(&self, seat: Option<Seat>) -> Self::View;
    /// Each seat's points so far, in halves: a plain win is 2 to 0.
    fn half_points(&self) -> [u32; 2];
    fn checksum(&self) -> Checksum;
}

impl Kind {
    pub const fn of<T: TurnBased>() -> Self {
        Self {
            id: T::ID,
            label: T::LABEL,
            seats: &T::SEATS,
            rules_version: T::Rules::NEWEST_VERSION,
        }
    }
}
