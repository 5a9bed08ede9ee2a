//! The computer's side of a turn-based game.

use games::Random;
use games::turns::TurnBased;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// The name in commands and files.
    pub id: &'static str,
    /// The name on screen.
    pub label: &'static str,
}

/// A game that the computer can play. Its moves are recorded as inputs, so it may change without
/// breaking a replay.
pub trait Opponent: TurnBased {
    /// Weakest first. The first is quick enough to stand in for a simulated person.
    const LEVELS: &'static [Level];

    /// A legal move for the seat to move, from that seat's view. `level` is a place in
    /// [`Self::LEVELS`].
    fn choose(level: usize, view: &Self::View, random: &mut Random) -> Self::Move;
}

/// The levels of a game, weakest first.
pub fn levels(kind: games::turns::Kind) -> &'static [Level] {
    games::with_turn_based!(kind, T => T::LEVELS)
}
