//! How much of an outcome is the person, and how much is noise.

use stats::mixed::{MixedModel, Observation};
use stats::{Defined, Interval, Undefined};

use super::design::{ScoredGame, conditions_of, scored_games};
use crate::{Dataset, Outcome};

/// The intraclass correlation of `value ~ condition + (1 | participant)`: how alike two values of one person are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reliability {
    pub people: usize,
    pub values: usize,
    pub icc: f64,
    pub interval: Interval,
}

impl Reliability {
    /// Koo and Li (2016) call anything below this poor.
    pub const POOR: f64 = 0.5;

    pub(crate) fn new(dataset: &Dataset, outcome: &Outcome) -> Defined<Self> {
        let observations = if outcome.is_censored() {
            return Err(Undefined::Censored);
        } else if outcome.id == dataset.score().id {
            of_each_game(dataset)
        } else {
            of_each_value(outcome)
        };
        let model = MixedModel::fit(&observations)?;
        let (icc, interval) = model.icc()?;
        Ok(Self {
            people: model.people(),
            values: model.observations(),
            icc,
            interval,
        })
    }
}

fn of_each_game(dataset: &Dataset) -> Vec<Observation> {
    let games = scored_games(dataset);
    let conditions = conditions_of(dataset, &games);
    let observe = |game: &ScoredGame| game.observed(game.by_condition(&conditions, 1.0));
    games.iter().map(observe).collect()
}

fn of_each_value(outcome: &Outcome) -> Vec<Observation> {
    let mut observations = Vec::new();
    for (index, sample) in outcome.samples.iter().enumerate() {
        observations.extend(sample.values.iter().map(|value| {
            Observation {
                person: value.person,
                predictors: (0..outcome.samples.len())
                    .map(|term| (term == index).into())
                    .collect(),
                value: outcome.modelled(value.value),
            }
        }));
    }
    observations
}
