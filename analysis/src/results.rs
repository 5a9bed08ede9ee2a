//! Every test of a report, worked out once for the page and for its tables.

use stats::Defined;

use crate::conclusions::{self, Conclusion, Evidence};
use crate::models::{ArmEffect, GroupModel, Learning, Reliability, WithinGame};
use crate::{Dataset, Findings, Grouping, Outcome, ScaleScores};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// For each of [`Dataset::tested`] and [`Dataset::measured`].
    pub findings: Vec<Findings>,
    /// By the id of each of [`Dataset::tested`] that is about the conditions.
    pub reliability: Vec<(String, Defined<Reliability>)>,
    /// By the id of the protocol's grouping, and of the chosen one.
    pub(crate) models: Vec<(String, Defined<GroupModel>)>,
    pub learning: Defined<Learning>,
    pub within_game: Defined<WithinGame>,
    /// Of [`Dataset::as_assigned`].
    pub arms: Vec<ArmEffect>,
    pub scales: Vec<ScaleScores>,
    pub conclusions: Vec<Conclusion>,
}

impl Results {
    /// `grouping` is the one that was asked for, or else the protocol's.
    pub fn new(dataset: &Dataset, grouping: Option<&Grouping>) -> Self {
        let planned = dataset.planned_grouping();
        let groupings = planned
            .into_iter()
            .chain(grouping.filter(|_| grouping != planned));
        let mut results = Self {
            findings: Findings::all(dataset, grouping),
            reliability: dataset
                .tested()
                .filter(|it| !it.is_personal())
                .map(|it| (it.id.clone(), Reliability::new(dataset, it)))
                .collect(),
            models: groupings
                .map(|it| (it.id.clone(), GroupModel::new(dataset, it)))
                .collect(),
            learning: Learning::new(dataset),
            within_game: WithinGame::new(dataset),
            arms: ArmEffect::all(dataset.as_assigned()),
            scales: ScaleScores::all(dataset),
            conclusions: Vec::new(),
        };
        let evidence = Evidence {
            findings: &results.findings,
            reliability: &results.reliability,
            model: planned.and_then(|grouping| results.model(grouping)),
            learning: &results.learning,
            scales: &results.scales,
        };
        results.conclusions = [
            conclusions::of_arms(dataset.as_assigned(), &results.arms),
            evidence.conclude(dataset),
        ]
        .concat();
        results.conclusions.push(conclusions::of_strategy(dataset));
        results
    }

    pub fn of(&self, outcome: &Outcome) -> Option<&Findings> {
        self.findings.iter().find(|it| it.outcome == outcome.id)
    }

    pub fn model(&self, grouping: &Grouping) -> Option<&Defined<GroupModel>> {
        let (_, model) = self.models.iter().find(|(id, _)| *id == grouping.id)?;
        Some(model)
    }
}
