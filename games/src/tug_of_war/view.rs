//! What a team can know.

use std::sync::Arc;

use super::{Card, Hand, Move, Qubit, Rules};
use crate::turns::Seat;

/// A move that has been made. Both teams know all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// From 1.
    pub round: u16,
    pub team: Seat,
    pub played: Move,
    /// Whose state a Measure card gave.
    pub measured: Option<Seat>,
    pub before: Qubit,
    /// After the card, and before the round's turning.
    pub after: Qubit,
}

/// What only one team knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    pub hand: Hand,
    /// How many cards it has been dealt.
    pub dealt: u16,
    /// The card that it was dealt since its last turn.
    pub fresh: Option<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub rules: Rules,
    /// At the end, as it was before the last measurement.
    pub qubit: Qubit,
    /// Every move so far. Views share it, as bots take one for each move.
    pub turns: Arc<Vec<Turn>>,
    /// `None` for a team whose cards are hidden. Not even their number is known.
    pub holdings: [Option<Holding>; 2],
    /// Whose state the last measurement gave.
    pub winner: Option<Seat>,
}

impl View {
    pub fn to_move(&self) -> Option<Seat> {
        self.winner
            .is_none()
            .then_some(Seat::BOTH[self.turns.len() % 2])
    }

    /// From 1. At the end, the last.
    pub fn round(&self) -> u16 {
        (self.turns.len() as u16 / 2 + 1).min(self.rules.rounds)
    }

    /// How many times the qubit has still to turn.
    pub fn rounds_left(&self) -> u16 {
        self.rules.rounds - self.turns.len() as u16 / 2
    }

    /// The cards of the team to move, or none if they are hidden.
    pub fn holding(&self) -> Holding {
        self.to_move()
            .and_then(|team| self.holdings[team.index()])
            .unwrap_or_default()
    }
}
