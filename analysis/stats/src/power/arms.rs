//! The report's two tests of the arms, on a simulated study.

use std::collections::BTreeMap;

use super::PersonValues;
use crate::mixed::CellMeans;
use crate::{ALPHA, MIN_GROUP};

pub(super) struct ArmMeans {
    means: CellMeans,
    arms: usize,
    conditions: usize,
}

impl ArmMeans {
    /// `None` unless two arms are large enough for the report to test.
    pub(super) fn of(people: &[PersonValues]) -> Option<Self> {
        let mut arms = BTreeMap::<_, Vec<&[f64]>>::new();
        for person in people {
            arms.entry(person.group).or_default().push(&person.values);
        }
        let arms: Vec<_> = arms
            .into_values()
            .filter(|it| it.len() >= MIN_GROUP)
            .collect();
        (arms.len() > 1).then(|| Self {
            means: CellMeans::of_complete(&arms),
            arms: arms.len(),
            conditions: people[0].values.len(),
        })
    }

    pub(super) fn differ(&self) -> bool {
        self.rejects(None)
    }

    pub(super) fn differ_by_condition(&self) -> bool {
        self.rejects(Some(0))
    }

    /// Tests each later arm less the first in each condition, less the same in the condition `against`.
    fn rejects(&self, against: Option<usize>) -> bool {
        let mut contrasts = Vec::new();
        for arm in 1..self.arms {
            for condition in (0..self.conditions).filter(|&it| Some(it) != against) {
                let mut weights = vec![0.0; self.arms * self.conditions];
                for (at, sign) in [(condition, 1.0)]
                    .into_iter()
                    .chain(against.zip(Some(-1.0)))
                {
                    weights[arm * self.conditions + at] = sign;
                    weights[at] = -sign;
                }
                contrasts.push(weights);
            }
        }
        self.means.test(&contrasts).is_ok_and(|test| test.p < ALPHA)
    }
}
