//! Whether ratings lean to one side of their scale.

use stats::Signs;
use study::protocol::Domain;

use super::finding::adjust;
use super::people::UsedPeople;
use super::{Finding, TestKind};
use crate::{Condition, Dataset, Outcome, Source};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgainstMidpoint {
    pub condition: Condition,
    /// Halfway between the scale's ends.
    pub midpoint: f64,
    pub signs: Signs,
    pub sign_test: Finding,
}

impl AgainstMidpoint {
    /// One for each condition. Empty unless the outcome is a rating on ordered levels.
    pub(crate) fn of_outcome(dataset: &Dataset, outcome: &Outcome) -> Vec<Self> {
        let Source::Question { domain, .. } = &outcome.source else {
            return Vec::new();
        };
        let Some(midpoint) = midpoint(domain) else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for sample in &outcome.samples {
            let used =
                UsedPeople::new(dataset, outcome, &[sample], |_, values| Ok(values[0].value));
            all.push(Self::new(sample.condition.clone(), midpoint, &used));
        }
        adjust(all.iter_mut().map(|one| &mut one.sign_test));
        all
    }

    fn new(condition: Condition, midpoint: f64, used: &UsedPeople<f64>) -> Self {
        let signs = Signs::count(&used.rows, midpoint);
        let sign_test = Finding::new(
            TestKind::Sign,
            used,
            signs.below + signs.above,
            signs.test(),
            signs.interval(),
        );
        Self {
            condition,
            midpoint,
            signs,
            sign_test,
        }
    }
}

fn midpoint(domain: &Domain) -> Option<f64> {
    let Domain::Levels {
        levels,
        ordered: true,
    } = domain
    else {
        return None;
    };
    let codes = || levels.iter().map(|level| level.code);
    Some(f64::from(codes().min()?).midpoint(codes().max()?.into()))
}
