//! The games that a model of score is fitted to, and how far its errors can be trusted.

use stats::mixed::{MixedModel, Observation};
use stats::{ALPHA, Defined, Estimate, Interval};

use crate::dataset::SCORE_OFFSET;
use crate::{Condition, Dataset};

/// One counted game that was played for a score.
pub(super) struct ScoredGame {
    pub(super) person: usize,
    /// Its condition's index.
    pub(super) condition: usize,
    /// Its place in the session, from 1. That of an imported game is unknown.
    pub(super) position: Option<f64>,
    /// Its place among the person's counted games of its condition, from 1.
    pub(super) number: f64,
    pub(super) log_score: f64,
}

pub(super) fn scored_games(dataset: &Dataset) -> Vec<ScoredGame> {
    let mut games = Vec::new();
    for (index, person) in dataset.people.iter().enumerate() {
        for condition in dataset.scored().filter(|it| it.applies_to(person)) {
            for (game, number) in condition.games(person).zip(1..) {
                games.extend(game.score().map(|score| ScoredGame {
                    person: index,
                    condition: condition.index,
                    position: game.played.as_ref().map(|_| game.position.into()),
                    number: number.into(),
                    log_score: (f64::from(score) + SCORE_OFFSET).ln(),
                }));
            }
        }
    }
    games
}

/// The conditions that have any of `games`. The first is the reference.
pub(super) fn conditions_of<'a>(dataset: &'a Dataset, games: &[ScoredGame]) -> Vec<&'a Condition> {
    dataset
        .scored()
        .filter(|condition| games.iter().any(|game| game.condition == condition.index))
        .collect()
}

/// The geometric mean of score plus the offset. A change of 1% on the model's scale is 1% of this, in points.
pub(super) fn typical<'a>(games: impl Iterator<Item = &'a ScoredGame>) -> f64 {
    let logs: Vec<f64> = games.map(|game| game.log_score).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

impl ScoredGame {
    /// The intercept's 1, and a 0 or 1 for each condition after the reference, each times `factor`.
    pub(super) fn by_condition(&self, conditions: &[&Condition], factor: f64) -> Vec<f64> {
        let others = conditions[1..].iter();
        let others = others.map(|it| {
            if it.index == self.condition {
                factor
            } else {
                0.0
            }
        });
        std::iter::once(factor).chain(others).collect()
    }

    /// The predictors of `condition * by`, for a person at this `level`.
    pub(super) fn crossed(&self, conditions: &[&Condition], level: f64) -> Vec<f64> {
        [
            self.by_condition(conditions, 1.0),
            self.by_condition(conditions, level),
        ]
        .concat()
    }

    pub(super) fn observed(&self, predictors: Vec<f64>) -> Observation {
        Observation {
            person: self.person,
            predictors,
            value: self.log_score,
        }
    }
}

/// One term, as the model has it and as the jackknife over people does. The less certain of the two is believed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckedEstimate {
    pub(crate) model: Estimate,
    pub(crate) jackknife: Estimate,
}

impl CheckedEstimate {
    pub(super) fn of(model: &MixedModel, term: usize) -> Defined<Self> {
        Ok(Self {
            model: model.estimate(term)?,
            jackknife: model.jackknife().estimate(term)?,
        })
    }

    pub fn cautious(self) -> Estimate {
        if self.jackknife.p() > self.model.p() {
            self.jackknife
        } else {
            self.model
        }
    }

    pub(crate) fn is_significant(self) -> bool {
        self.cautious().p() < ALPHA
    }

    /// What it adds to `base`, which is on the scale before the logarithm, with its interval.
    pub(crate) fn change_of(self, base: f64) -> (f64, Interval) {
        let estimate = self.cautious();

        let change = |log: f64| base * log.exp_m1();
        (change(estimate.value), estimate.interval().map(change))
    }
}
