//! Numbers for every state of the qubit and every hand, so that a plan can be a table.

use games::tug_of_war::{Card, Hand, Qubit, Rules};
use games::turns::Seat;

use super::probability;

/// Where each card and the turning take each state. A state and its negative count as one.
pub(super) struct States {
    pub(super) all: Vec<Qubit>,
    /// The odds of measuring each team's state.
    pub(super) odds: [Vec<f32>; 2],
    /// By card. Empty for Measure.
    after: [Vec<usize>; 5],
    turned: Vec<usize>,
}

impl States {
    pub(super) fn new(rules: &Rules) -> Self {
        let start = Qubit::new(rules);
        let ways = [start.after(Card::Reverse), Some(start)]
            .into_iter()
            .flatten();
        let all: Vec<_> = ways
            .flat_map(|way| (0..start.half_turn()).map(move |angle| way.at(angle)))
            .collect();
        Self {
            odds: Seat::BOTH.map(|team| {
                all.iter()
                    .map(|qubit| probability(qubit.odds(team)) as f32)
                    .collect()
            }),
            after: Card::ALL.map(|card| {
                all.iter()
                    .filter_map(|qubit| qubit.after(card))
                    .map(Self::number)
                    .collect()
            }),
            turned: all
                .iter()
                .map(|qubit| Self::number(qubit.turned(1)))
                .collect(),
            all,
        }
    }

    pub(super) fn number(qubit: Qubit) -> usize {
        usize::from(
            qubit.angle() % qubit.half_turn() + u16::from(qubit.forwards()) * qubit.half_turn(),
        )
    }

    /// What `state` is worth before a card, given what each state is worth after it.
    pub(super) fn before_card(&self, card: Card, worth: &[f32], state: usize) -> f32 {
        if let Some(&next) = self.after[card as usize].get(state) {
            return worth[next];
        }
        let share = |team: Seat| {
            self.odds[team.index()][state] * worth[Self::number(self.all[state].collapsed(team))]
        };
        share(Seat::First) + share(Seat::Second)
    }

    /// What each state is worth before it turns.
    pub(super) fn before_turning(&self, worth: &[f32]) -> Vec<f32> {
        self.turned.iter().map(|&next| worth[next]).collect()
    }
}

/// Every hand of at most `most` cards, in order.
pub(super) fn hands(most: usize) -> Vec<Hand> {
    let mut hands = vec![Hand::default()];
    for _ in 0..most {
        let larger: Vec<_> = hands
            .iter()
            .flat_map(|hand| Card::ALL.map(|card| hand.with(card)))
            .collect();
        hands.extend(larger);
        hands.sort();
        hands.dedup();
    }
    hands
}
