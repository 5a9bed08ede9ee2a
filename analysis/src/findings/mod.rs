//! The tests of any outcome, each with whom it rests on. docs/statistics.md defines them.

mod by_group;
mod comparison;
mod finding;
mod midpoint;
mod order;
mod people;

pub use by_group::{ByGroup, GroupEffect, NoEquivalence};
pub use comparison::{Comparison, Median, Pair};
use finding::Bootstrap;
pub use finding::{Caution, Finding, TestKind};
pub use midpoint::AgainstMidpoint;
pub use order::OrderEffect;
pub(crate) use people::UsedPeople;
pub use people::{Omission, Omitted};
use rayon::prelude::*;

use crate::{Dataset, Grouping, Outcome};

/// Everything that is tested about one outcome.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The outcome's id.
    pub(crate) outcome: String,
    /// Whether it is one of the protocol's primary outcomes.
    pub(crate) primary: bool,
    pub comparison: Comparison,
    /// By the chosen grouping, if there is one.
    pub by_group: Option<ByGroup>,
    /// By the protocol's grouping if another was chosen, and for the main outcome by each other
    /// [background question](Dataset::background).
    pub(crate) by_others: Vec<ByGroup>,
    /// One for each condition if the outcome is a rating, else empty.
    pub midpoint: Vec<AgainstMidpoint>,
    /// One for each condition if the outcome is primary, else empty.
    pub order: Vec<OrderEffect>,
}

impl Findings {
    pub fn new(dataset: &Dataset, outcome: &Outcome, chosen: Option<&Grouping>) -> Self {
        let is_main = outcome.id == dataset.main_outcome().id;
        let is_reported = dataset.reported().any(|it| it.id == outcome.id);
        let is_wanted = |other: &&Grouping| {
            let is_planned = dataset.protocol.group_by.as_ref() == Some(&other.id);
            is_reported && is_planned || is_main && other.ordered && other.background
        };
        let others = dataset
            .groupings
            .iter()
            .filter(is_wanted)
            .filter(|&other| Some(other) != chosen && other.id != outcome.id);
        // Of ordered groups, a report gives only the trend, unless the outcome is reported in full.
        let by = |grouping: &Grouping| {
            let is_planned = dataset.protocol.group_by.as_ref() == Some(&grouping.id);
            let is_full = is_reported && (is_planned || Some(grouping) == chosen);
            let resampling = if is_full || !grouping.ordered {
                Bootstrap::Run
            } else {
                Bootstrap::Skip
            };
            ByGroup::new(dataset, outcome, grouping, resampling)
        };
        let mut findings = Self::with(dataset, outcome, None, Bootstrap::Run);
        findings.by_group = chosen.filter(|it| it.id != outcome.id).map(by);
        findings.by_others = others.map(by).collect();
        if dataset.is_planned(outcome, None) && !outcome.is_censored() && !outcome.is_personal() {
            findings.order = OrderEffect::of_outcome(dataset, outcome);
        }
        findings
    }

    /// By condition and by one grouping, with every interval.
    pub fn in_full(dataset: &Dataset, outcome: &Outcome, grouping: Option<&Grouping>) -> Self {
        Self::with(dataset, outcome, grouping, Bootstrap::Run)
    }

    /// Only what a conclusion rests on, which is quick.
    pub(crate) fn essential(dataset: &Dataset, outcome: &Outcome) -> Self {
        Self::with(
            dataset,
            outcome,
            dataset.planned_grouping(),
            Bootstrap::Skip,
        )
    }

    fn with(
        dataset: &Dataset,
        outcome: &Outcome,
        grouping: Option<&Grouping>,
        resampling: Bootstrap,
    ) -> Self {
        Self {
            outcome: outcome.id.clone(),
            primary: dataset.is_primary(outcome, None),
            comparison: Comparison::new(dataset, outcome, resampling),
            by_group: grouping
                // A score follows its own groups perfectly.
                .filter(|grouping| grouping.id != outcome.id)
                .map(|grouping| ByGroup::new(dataset, outcome, grouping, resampling)),
            by_others: Vec::new(),
            midpoint: AgainstMidpoint::of_outcome(dataset, outcome),
            order: Vec::new(),
        }
    }

    /// For each of [`Dataset::tested`]. A measure of play is only described, so it has just its medians.
    pub(crate) fn all(dataset: &Dataset, grouping: Option<&Grouping>) -> Vec<Self> {
        let tested = dataset.tested().map(|outcome| (outcome, grouping));
        let outcomes: Vec<_> = tested
            .chain(dataset.measured().map(|outcome| (outcome, None)))
            .collect();
        outcomes
            .into_par_iter()
            .map(|(outcome, grouping)| Self::new(dataset, outcome, grouping))
            .collect()
    }

    /// Its tests by this grouping, if it has any.
    pub fn by(&self, grouping: &Grouping) -> Option<&ByGroup> {
        let mut all = self.by_group.iter().chain(&self.by_others);
        all.find(|found| found.grouping == grouping.id)
    }
}
