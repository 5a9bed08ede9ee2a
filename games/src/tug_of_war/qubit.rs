//! One qubit with real amplitudes, as a whole number of steps around a circle.

use super::{Card, Odds, Rules};
use crate::turns::Seat;

/// The state `(cos a, sin a)` with `a = π angle / half_turn`, and the way that it turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Qubit {
    angle: u16,
    half_turn: u16,
    /// What a round adds to the angle or takes from it.
    step: u16,
    forwards: bool,
}

impl Qubit {
    /// |+>, turning forwards.
    pub fn new(rules: &Rules) -> Self {
        // The least common multiple of 4 and the period: the gates need eighths of the circle.
        let step = [1, 4, 2, 4][usize::from(rules.period % 4)];
        let half_turn = rules.period * step;
        Self {
            angle: half_turn / 4,
            half_turn,
            step,
            forwards: true,
        }
    }

    /// From 0 to twice [`Self::half_turn`], that excluded.
    pub fn angle(self) -> u16 {
        self.angle
    }

    /// The angle of π, which changes the state's sign and nothing that can be measured.
    pub fn half_turn(self) -> u16 {
        self.half_turn
    }

    /// Whether it turns from |0> towards |1>.
    pub fn forwards(self) -> bool {
        self.forwards
    }

    #[must_use]
    pub fn at(self, angle: u16) -> Self {
        Self {
            angle: angle % (2 * self.half_turn),
            ..self
        }
    }

    /// The odds that a measurement now gives this team's state.
    pub fn odds(self, team: Seat) -> Odds {
        let zero = Odds::cosine_squared(self.angle, self.half_turn);
        if team == Seat::First {
            zero
        } else {
            zero.against()
        }
    }

    /// After this card. `None` for Measure, which leaves one of the two [`Self::collapsed`] states.
    pub fn after(self, card: Card) -> Option<Self> {
        let mirrored = |sum: u16| self.at(sum + 2 * self.half_turn - self.angle);
        match card {
            Card::Measure => None,
            Card::X => Some(mirrored(self.half_turn / 2)),
            Card::Z => Some(mirrored(0)),
            Card::H => Some(mirrored(self.half_turn / 4)),
            Card::Reverse => Some(Self {
                forwards: !self.forwards,
                ..self
            }),
        }
    }

    /// After a measurement that gave this team's state.
    #[must_use]
    pub fn collapsed(self, team: Seat) -> Self {
        self.at(if team == Seat::First {
            0
        } else {
            self.half_turn / 2
        })
    }

    /// After the turning of so many rounds.
    #[must_use]
    pub fn turned(self, rounds: u16) -> Self {
        let circle = 2 * u32::from(self.half_turn);
        let way = u32::from(self.step) * u32::from(rounds) % circle;
        self.at(self.angle + if self.forwards { way } else { circle - way } as u16)
    }
}
