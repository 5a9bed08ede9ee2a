//! The analyses that the protocol chose, and then all the others.

use analysis::{Grouping, Outcome};
use rayon::prelude::*;

use super::{Subject, order};
use crate::outcome::{self, Detail};
use crate::{Result, Section};

type Analysis<'a> = (&'a Outcome, Option<&'a Grouping>, Detail);

pub(super) fn primary(subject: &Subject) -> Result<Vec<Section>> {
    let (dataset, grouping) = (subject.dataset, subject.dataset.grouping(None)?);
    let outcomes = dataset.primary_outcomes();
    sections(
        subject,
        outcomes
            .flat_map(|outcome| ways(grouping).map(move |by| (outcome, by, Detail::Full)))
            .collect(),
    )
}

pub(super) fn exploratory(subject: &Subject) -> Result<Vec<Section>> {
    let Subject {
        dataset, grouping, ..
    } = *subject;
    let detail = |outcome| {
        if dataset.reported().any(|it| it.id == outcome) {
            Detail::Compact
        } else {
            Detail::Brief
        }
    };
    let mut analyses = Vec::new();
    for outcome in dataset.tested() {
        analyses.extend(ways(grouping).map(|by| (outcome, by, detail(outcome.id.as_str()))));
    }
    let others = dataset
        .background()
        .filter(|&other| Some(other) != grouping);
    analyses.extend(others.map(|other| (dataset.main_outcome(), Some(other), Detail::Brief)));
    // The chapter on other games describes a task that only one condition sets.
    let is_alone = |outcome: &Outcome| {
        !outcome.is_rating()
            && matches!(&outcome.samples[..], [only] if only.condition.task().is_some())
    };
    analyses.retain(|&(outcome, by, _)| {
        !dataset.is_planned(outcome, by) && (by.is_some() || !is_alone(outcome))
    });
    let introduction = Section::default().say(
        "The protocol did not name these analyses as primary. Holm’s correction covers each table, but not the many \
         tables, so expect some findings to be chance, and take them as questions for another study. The files \
         tests.csv and further_tests.csv have every test in full.",
    );
    Ok([
        vec![introduction],
        sections(subject, analyses)?,
        vec![order::section(dataset)],
    ]
    .concat())
}

/// By condition, and by the grouping if there is one.
fn ways(grouping: Option<&Grouping>) -> impl Iterator<Item = Option<&Grouping>> {
    std::iter::once(None).chain(grouping.map(Some))
}

fn sections(subject: &Subject, analyses: Vec<Analysis>) -> Result<Vec<Section>> {
    let section = |(it, by, detail): Analysis| {
        subject.progress.check()?;
        outcome::section(subject.dataset, it, by, detail)
    };
    analyses.into_par_iter().map(section).collect()
}
