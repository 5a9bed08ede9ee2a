//! The tests of any outcome, each with whom it rests on. docs/statistics.md defines them.

mod by_group;
mod comparison;
mod finding;
mod midpoint;
mod order;
mod people;

use rayon::prelude::*;

pub use by_group::{ByGroup, GroupEffect};
pub use comparison::{Comparison, Median, Pair};
pub use finding::{Caution, Finding, Kind};
pub use midpoint::AgainstMidpoint;
pub use order::OrderEffect;
pub(crate) use people::Used;
pub use people::{Omission, Omitted};

use crate::{Dataset, Grouping, Outcome};

/// Everything that is tested about one outcome. Each part can also be made alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The outcome's id.
    pub outcome: String,
    /// Whether it is one of the protocol's primary outcomes.
    pub primary: bool,
    pub comparison: Comparison,
    /// By the chosen grouping, if there is one.
    pub by_group: Option<ByGroup>,
    /// For the main outcome: by each other [background question](Dataset::background).
    pub by_background: Vec<ByGroup>,
    /// One for each condition if the outcome is a rating, else empty.
    pub midpoint: Vec<AgainstMidpoint>,
    /// One for each condition.
    pub order: Vec<OrderEffect>,
}

impl Findings {
    pub fn new(dataset: &Dataset, outcome: &Outcome, grouping: Option<&Grouping>) -> Self {
        let others = dataset
            .background()
            .filter(|&other| outcome.id == dataset.main_outcome().id && Some(other) != grouping);
        Self {
            outcome: outcome.id.clone(),
            primary: dataset.is_primary(outcome, None),
            comparison: Comparison::new(dataset, outcome),
            by_group: grouping.map(|grouping| ByGroup::new(dataset, outcome, grouping)),
            by_background: others
                .map(|other| ByGroup::new(dataset, outcome, other))
                .collect(),
            midpoint: AgainstMidpoint::of_outcome(dataset, outcome),
            order: OrderEffect::of_outcome(dataset, outcome),
        }
    }

    /// For each of [`Dataset::tested`] and [`Dataset::measured`].
    pub fn all(dataset: &Dataset, grouping: Option<&Grouping>) -> Vec<Self> {
        let outcomes: Vec<_> = dataset.tested().chain(dataset.measured()).collect();
        outcomes
            .into_par_iter()
            .map(|outcome| Self::new(dataset, outcome, grouping))
            .collect()
    }
}
