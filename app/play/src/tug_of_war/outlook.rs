//! Where the qubit is going.

use bots::tug_of_war::probability;
use games::tug_of_war::{Card, Qubit};
use games::turns::Seat;

/// The states that a move can leave, each with its probability.
pub(super) struct Outlook(pub(super) Vec<(f32, Qubit)>);

impl Outlook {
    /// With no card, that of a pass.
    pub(super) fn of(qubit: Qubit, card: Option<Card>) -> Self {
        match card.map_or(Some(qubit), |card| qubit.after(card)) {
            Some(certain) => Self(vec![(1.0, certain)]),
            None => {
                let results = Seat::BOTH
                    .map(|team| (probability(qubit.odds(team)) as f32, qubit.collapsed(team)));
                Self(
                    results
                        .into_iter()
                        .filter(|(chance, _)| *chance > 0.0)
                        .collect(),
                )
            }
        }
    }

    /// A team's odds after so many rounds in which nobody plays a card.
    pub(super) fn odds(&self, team: Seat, rounds: u16) -> f32 {
        self.0
            .iter()
            .map(|(chance, qubit)| chance * probability(qubit.turned(rounds).odds(team)) as f32)
            .sum()
    }

    /// Those odds in words. Only what is certain reads 0% or 100%.
    pub(super) fn percent(&self, team: Seat, rounds: u16) -> String {
        let odds = self.odds(team, rounds);
        let percent = if odds > 0.0 && odds < 1.0 {
            (100.0 * odds).clamp(1.0, 99.0)
        } else {
            100.0 * odds
        };
        format!("{percent:.0}%")
    }
}
