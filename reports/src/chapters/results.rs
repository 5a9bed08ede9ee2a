//! The analyses that the protocol chose, and then all the others.

use analysis::{Grouping, Outcome};
use rayon::prelude::*;

use super::{ReportData, arms, model};
use crate::outcome::{self, Detail};
use crate::{Result, Section};

type Analysis<'a> = (&'a Outcome, Option<&'a Grouping>, Detail);

pub(super) fn primary(data: &ReportData) -> Result<Vec<Section>> {
    let dataset = data.dataset;
    let grouping = dataset.planned_grouping();
    let outcomes = dataset.primary_outcomes();
    let analyses =
        outcomes.flat_map(|outcome| ways(grouping).map(move |by| (outcome, by, Detail::Full)));
    Ok([
        arms::sections(data, true)?,
        sections(data, analyses.collect())?,
    ]
    .concat())
}

pub(super) fn exploratory(data: &ReportData) -> Result<Vec<Section>> {
    let ReportData {
        dataset, grouping, ..
    } = *data;
    // Only a reported outcome by condition, or by a grouping that was asked for, has a figure in view.
    let detail = |outcome, by: Option<&Grouping>| {
        if dataset.reported().any(|it| it.id == outcome)
            && (by.is_none() || by != dataset.planned_grouping())
        {
            Detail::Compact
        } else {
            Detail::Brief
        }
    };
    let mut analyses = Vec::new();
    for outcome in dataset.tested() {
        analyses.extend(ways(grouping).map(|by| (outcome, by, detail(outcome.id.as_str(), by))));
    }
    let others = dataset
        .background()
        .filter(|&other| Some(other) != grouping);
    analyses.extend(others.map(|other| (dataset.main_outcome(), Some(other), Detail::Brief)));
    // Other chapters describe a score that is about no condition, and a task that only one condition sets.
    let is_alone = |outcome: &Outcome| {
        outcome.is_personal()
            || !outcome.is_rating()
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
        arms::sections(data, false)?,
        model::sections(data)?,
        sections(data, analyses)?,
    ]
    .concat())
}

/// By condition, and by the grouping if there is one.
fn ways(grouping: Option<&Grouping>) -> impl Iterator<Item = Option<&Grouping>> {
    std::iter::once(None).chain(grouping.map(Some))
}

fn sections(data: &ReportData, analyses: Vec<Analysis>) -> Result<Vec<Section>> {
    let section = |(it, by, detail): Analysis| {
        let findings = data
            .results
            .of(it)
            .filter(|_| by.is_none_or(|by| by.id != it.id))?;
        let checked = data.progress.check().map_err(Into::into);
        Some(checked.and_then(|()| outcome::section(data.dataset, it, findings, by, detail)))
    };
    analyses.into_par_iter().filter_map(section).collect()
}
