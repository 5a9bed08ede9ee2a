//! How much of each outcome is the person, and how much is noise.

use analysis::models::Reliability;

use super::ReportData;
use crate::words::{sentences, some};
use crate::{Section, Table, apa, notes};

pub(super) fn section(data: &ReportData) -> Option<Section> {
    let outcomes = data.results.reliability.iter();
    let all: Vec<_> = outcomes
        .filter_map(|(id, found)| Some((data.dataset.outcome(id)?, *found)))
        .collect();
    let known = || {
        all.iter()
            .filter_map(|(outcome, found)| Some((*outcome, found.ok()?)))
    };
    known().next()?;
    let rows = known().map(|(outcome, it)| {
        vec![
            outcome.label.clone(),
            it.people.to_string(),
            it.values.to_string(),
            apa::bounded(it.icc),
            apa::interval(Ok(it.interval), apa::bounded),
        ]
    });
    let missing = all.iter().map(|(outcome, found)| {
        let clause = found
            .err()
            .map(|why| format!("there is no estimate, because {why}"));
        (outcome.noun.clone(), Vec::from_iter(clause))
    });
    let table = Table::new(
        "Reliability of each outcome",
        &["Outcome"],
        &["n", "Values", "ICC", "95% CI"],
        rows,
    )
    .noting([
        "The ICC is that of one game or answer, with the differences between conditions taken out.",
    ])
    .noting(notes::gathered(missing.collect()));
    let poor = known().filter(|(_, it)| it.icc < Reliability::POOR);
    let poor = some(poor.map(|(outcome, _)| &outcome.noun)).map(|names| {
        format!(
            "It is below {} for {names}. Noise weakens every trend, so “equivalent” then speaks of the outcome as it \
             was measured, and not of the skill or the taste behind it.",
            apa::bounded(Reliability::POOR)
        )
    });
    let meaning = "The intraclass correlation (ICC) says how alike two values of one person are, from 0 to 1.";
    Some(
        Section::new("Reliability")
            .say(sentences([Some(meaning.to_owned()), poor]))
            .table(table),
    )
}
