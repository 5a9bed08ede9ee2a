//! Whether people choose better as a game goes on.

use stats::{Defined, Estimate, MIN_GROUP, Undefined};

use super::CurvePoint;
use crate::Dataset;
use crate::measures::{ROUNDS_IN_STAGE, STAGES};

/// Accuracy through the opening of the games that lasted. The field fills meanwhile, so this need not be learning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WithinGame {
    pub people: usize,
    /// The mean of people's own slopes, in points of accuracy for ten rounds.
    pub gain: Estimate,
    /// How that slope changes with each step of the protocol's grouping, if it has one.
    pub by_group: Option<Defined<Estimate>>,
    pub curve: Vec<CurvePoint>,
}

impl WithinGame {
    pub fn new(dataset: &Dataset) -> Defined<Self> {
        let courses: Vec<_> = (0..dataset.people.len())
            .filter_map(|person| Some((person, course(dataset, person)?)))
            .collect();
        if courses.len() < MIN_GROUP {
            return Err(Undefined::TooFew(MIN_GROUP));
        }
        let slopes: Vec<f64> = courses.iter().map(|(_, course)| slope(course)).collect();
        let by_group = dataset.planned_grouping().map(|grouping| {
            let grouped = courses.iter().zip(&slopes);
            let grouped: Vec<_> = grouped
                .filter_map(|((person, _), &slope)| Some((grouping.members[*person]?, slope)))
                .collect();
            if grouping.ordered {
                Estimate::slope(&grouped)
            } else {
                Err(Undefined::Unordered)
            }
        });
        let point = |stage: usize| {
            let values: Vec<f64> = courses.iter().map(|(_, course)| course[stage]).collect();
            let mean = Estimate::mean(&values).ok()?;
            let before = (stage * ROUNDS_IN_STAGE) as u32;
            Some(CurvePoint {
                span: (before + 1, before + ROUNDS_IN_STAGE as u32),
                people: values.len(),
                value: mean.value,
                interval: mean.interval(),
            })
        };
        Ok(Self {
            people: courses.len(),
            gain: Estimate::mean(&slopes)?,
            by_group,
            curve: (0..STAGES).filter_map(point).collect(),
        })
    }
}

/// A person's accuracy in each stage, on average over their games that lasted.
fn course(dataset: &Dataset, person: usize) -> Option<Vec<f64>> {
    let games = dataset.people[person].games.iter();
    let games: Vec<_> = games
        .filter_map(|game| dataset.summaries.get(&game.id)?.accuracy_by_stage())
        .collect();
    let mean =
        |stage: usize| games.iter().map(|game| game[stage]).sum::<f64>() / games.len() as f64;
    (!games.is_empty()).then(|| (0..STAGES).map(mean).collect())
}

/// By least squares, for ten rounds.
fn slope(course: &[f64]) -> f64 {
    let middle = (STAGES - 1) as f64 / 2.0;
    let tens = (0..STAGES).map(|stage| (stage as f64 - middle) * ROUNDS_IN_STAGE as f64 / 10.0);
    let spread: f64 = tens.clone().map(|ten| ten * ten).sum();
    tens.zip(course)
        .map(|(ten, accuracy)| ten * accuracy)
        .sum::<f64>()
        / spread
}
