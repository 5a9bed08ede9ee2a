//! A game in a few figures.

use games::Tick;

use super::{Luck, RoundReview};

/// Means over the rounds of a game, unless said otherwise. A mean of nothing is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The mean of [`super::Decision::accuracy`], in percent: 100 for always the best placement.
    pub accuracy: Option<f64>,
    /// The share of the rounds with a choice in which no placement was better, from 0 to 1.
    pub best_share: Option<f64>,
    pub regret: Option<f64>,
    /// Over the rounds that dealt a superposition.
    pub risk: Option<f64>,
    /// The total.
    pub luck: Luck,
    /// The number of collapses; an entangled pair has one.
    pub collapses: u32,
    /// Over the rounds with a press.
    pub seconds_to_first_key: Option<f64>,
    pub seconds_to_lock: Option<f64>,
    pub extra_presses: Option<f64>,
    /// The share of rounds with a soft or a hard drop, from 0 to 1.
    pub drop_share: Option<f64>,
}

impl Summary {
    /// Of any run of rounds, such as a whole game or its first half.
    pub(crate) fn of(rounds: &[RoundReview]) -> Self {
        let mean = |of: &dyn Fn(&RoundReview) -> Option<f64>| {
            let (sum, count) = rounds
                .iter()
                .filter_map(of)
                .fold((0.0, 0), |(sum, count), x| (sum + x, count + 1));
            (count > 0).then(|| sum / f64::from(count))
        };
        let total =
            |of: fn(&Luck) -> f64| rounds.iter().fold(0.0, |sum, round| sum + of(&round.luck));
        let seconds = |ticks| f64::from(ticks) / f64::from(Tick::PER_SECOND);
        Self {
            accuracy: mean(&|round| round.decision.accuracy()).map(|share| 100.0 * share),
            best_share: mean(&|round| {
                let decision = &round.decision;
                (decision.choices > 1).then(|| f64::from(decision.best == decision.chosen))
            }),
            regret: mean(&|round| Some(round.decision.regret)),
            risk: mean(&|round| round.deal.is_superposition().then_some(round.decision.risk)),
            luck: Luck {
                value: total(|luck| luck.value),
                rows: total(|luck| luck.rows),
            },
            collapses: rounds.iter().map(|round| round.forks.len() as u32).sum(),
            seconds_to_first_key: mean(&|round| round.keys.ticks_to_first_key.map(seconds)),
            seconds_to_lock: mean(&|round| Some(seconds(round.keys.ticks_to_lock))),
            extra_presses: mean(&|round| Some(round.keys.extra_presses.into())),
            drop_share: mean(&|round| {
                Some(f64::from(round.keys.soft_drop || round.keys.hard_drop))
            }),
        }
    }
}
