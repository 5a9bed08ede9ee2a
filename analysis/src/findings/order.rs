//! Whether those who played a condition later in their session did better or worse in it.

use stats::{ALPHA, Trend, Undefined};

use super::finding::adjust;
use super::people::UsedPeople;
use super::{Finding, Omission, TestKind};
use crate::{Condition, Dataset, Outcome, Sample};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrderEffect {
    pub condition: Condition,
    /// Across the positions of people's first counted game of the condition.
    pub trend: Finding,
}

impl OrderEffect {
    /// One for each condition.
    pub fn of_outcome(dataset: &Dataset, outcome: &Outcome) -> Vec<Self> {
        let mut all: Vec<_> = outcome
            .samples
            .iter()
            .map(|sample| Self::new(dataset, outcome, sample))
            .collect();
        adjust(all.iter_mut().map(|one| &mut one.trend));
        all
    }

    fn new(dataset: &Dataset, outcome: &Outcome, sample: &Sample) -> Self {
        let used = UsedPeople::new(dataset, outcome, &[sample], |person, values| {
            let first = sample
                .condition
                .games(&dataset.people[person])
                .next()
                .ok_or(Omission::NoGame)?;
            first
                .played
                .as_ref()
                .map(|_| (first.position as usize, values[0].value))
                .ok_or(Omission::Imported)
        });
        let trend = match Trend::of(&used.rows) {
            Err(Undefined::OneGroup) => Err(Undefined::SamePosition),
            trend => trend,
        };
        Self {
            condition: sample.condition.clone(),
            trend: Finding::between(
                TestKind::Order,
                &used,
                &used.rows,
                trend.map(|trend| trend.test),
                trend.and_then(|trend| trend.interval(1.0 - ALPHA)),
            ),
        }
    }
}
