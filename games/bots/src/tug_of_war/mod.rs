//! The computer's side of Qubit Tug-of-War.

mod amplitudes;
mod plan;
mod table;

use games::Random;
use games::tug_of_war::{Card, Move, Odds, TugOfWar, View};
use games::turns::Seat;

use crate::noise::chance;
use crate::{Level, Opponent};
pub use amplitudes::amplitudes;
use plan::Plan;

/// How often `random` plays a card when it holds one.
const EAGERNESS: f64 = 0.2;

impl Opponent for TugOfWar {
    const LEVELS: &'static [Level] = &[
        Level {
            id: "random",
            label: "Random",
        },
        Level {
            id: "weird",
            label: "Weird",
        },
        Level {
            id: "strong",
            label: "Strong",
        },
    ];

    fn choose(level: usize, view: &View, random: &mut Random) -> Move {
        let hand = view.holding().hand;
        let Some(team) = view.to_move() else {
            return Move::Pass;
        };
        let card = match level {
            _ if hand.size() == 0 => None,
            0 => chance(random, EAGERNESS)
                .then(|| hand.cards().nth(random.below(hand.size())))
                .flatten(),
            1 => Some(if team == Seat::First {
                Card::X
            } else {
                Card::Measure
            })
            .filter(|&card| hand.count(card) > 0),
            _ => Plan::of(view, team).choose(view),
        };
        card.map_or(Move::Pass, Move::Play)
    }
}

/// From 0 to 1, exactly.
pub fn probability(odds: Odds) -> f64 {
    odds.parts() as f64 / Odds::CERTAIN.parts() as f64
}
