//! The questions that a report's summary answers, each with a verdict and a sentence.

mod arms;
mod conclusion;
mod conditions;
mod gain;
mod of_models;
mod trend;

use stats::Defined;

pub(crate) use self::arms::conclusions as of_arms;
use self::conclusion::plain_answer;
pub use self::conclusion::{Conclusion, Question};
use crate::models::{ArmEffect, GroupModel, Learning, Reliability};
use crate::{Dataset, Findings, Outcome, ScaleScores, strategy};

/// The rows of `conclusions.csv`, without the tests and intervals that no verdict needs.
pub fn conclusions(dataset: &Dataset) -> Vec<Conclusion> {
    let assigned = dataset.as_assigned();
    let mut all = of_arms(assigned, &ArmEffect::all(assigned));
    all.extend(of_outcomes(dataset));
    all.push(of_strategy(dataset));
    all
}

/// A planned outcome stands alone, and another is one of several tries.
fn tries(dataset: &Dataset, outcome: &Outcome) -> usize {
    if dataset.is_planned(outcome, None) {
        1
    } else {
        dataset.reported().count()
    }
}

/// Without the arms, which take other people, and strategy, which alone needs the recordings.
pub(crate) fn of_outcomes(dataset: &Dataset) -> Vec<Conclusion> {
    let findings: Vec<_> = dataset
        .reported()
        .map(|outcome| Findings::essential(dataset, outcome))
        .collect();
    let reliability: Vec<_> = dataset
        .reported()
        .map(|outcome| (outcome.id.clone(), Reliability::new(dataset, outcome)))
        .collect();
    let model = dataset
        .planned_grouping()
        .map(|grouping| GroupModel::new(dataset, grouping));
    let evidence = Evidence {
        findings: &findings,
        reliability: &reliability,
        model: model.as_ref(),
        learning: &Learning::new(dataset),
        scales: &ScaleScores::all(dataset),
    };
    evidence.conclude(dataset)
}

/// What the conclusions about the outcomes are drawn from.
pub(crate) struct Evidence<'a> {
    pub(crate) findings: &'a [Findings],
    pub(crate) reliability: &'a [(String, Defined<Reliability>)],
    /// By the protocol's grouping, if it has one.
    pub(crate) model: Option<&'a Defined<GroupModel>>,
    pub(crate) learning: &'a Defined<Learning>,
    pub(crate) scales: &'a [ScaleScores],
}

impl Evidence<'_> {
    /// The primary outcomes come first.
    pub(crate) fn conclude(&self, dataset: &Dataset) -> Vec<Conclusion> {
        let is_other =
            |outcome: &&Outcome| !dataset.is_planned(outcome, None) && outcome.has_values();
        let grouping = dataset.planned_grouping();
        let mut all = Vec::new();
        for outcome in dataset
            .primary_outcomes()
            .chain(dataset.reported().filter(is_other))
        {
            let Some(findings) = self.findings.iter().find(|it| it.outcome == outcome.id) else {
                continue;
            };
            let tries = tries(dataset, outcome);
            if let Some(gain) = gain::conclusion(dataset, outcome, self.scales) {
                all.push(gain);
            } else if !outcome.is_personal() || dataset.is_planned(outcome, None) {
                all.push(conditions::conclusion(dataset, outcome, findings, tries));
            }

            if let Some(grouping) = grouping
                && let Some(found) = findings.by(grouping)
            {
                let reliability = self.reliability.iter().find(|(id, _)| *id == outcome.id);
                all.push(trend::conclusion(
                    outcome,
                    grouping,
                    found,
                    reliability.and_then(|(_, it)| it.ok()),
                    tries,
                ));
            }
        }
        if dataset.score().has_values() {
            all.extend(
                grouping
                    .zip(self.model)
                    .map(|(grouping, model)| of_models::interaction(dataset, grouping, model)),
            );
            all.push(of_models::learning(dataset, self.learning));
        }
        all
    }
}

pub(crate) fn of_strategy(dataset: &Dataset) -> Conclusion {
    let found = strategy::conclusion(dataset);
    let verdict = found.verdict;
    Conclusion {
        question: Question::Strategy,
        outcome: String::new(),
        primary: false,
        verdict,
        asked: "Do people change their strategy in the quantum versions?".to_owned(),
        answer: plain_answer(verdict),
        sentence: found.sentence,
    }
}
