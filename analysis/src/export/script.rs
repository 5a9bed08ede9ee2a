//! `analysis.R`, which repeats the report's primary results from the exported tables.

use super::Format;
use crate::{ByGroup, Dataset, Outcome};

const SCRIPT: &str = include_str!("analysis.R");
/// The line of the script that gives way to the study's own plan.
const PLAN: &str = "plan <- list()\n";

/// It holds only ids and numbers, so nobody's text can become code.
pub(super) fn text(dataset: &Dataset, format: Format) -> String {
    let grouping = dataset.planned_grouping();
    let codes = grouping.into_iter().flat_map(|grouping| &grouping.groups);
    let outcomes = dataset
        .primary_outcomes()
        .filter(|it| it.has_values())
        .map(|it| of_outcome(dataset, it));
    let lines = [
        format!("format = {:?}", format.id()),
        format!("simulated = {}", logical(dataset.simulated)),
        format!(
            "group_codes = {}",
            vector(codes.map(|group| group.code.to_string()))
        ),
        format!(
            "ordered = {}",
            logical(grouping.is_some_and(|it| it.ordered))
        ),
        format!(
            "outcomes = list(\n    {}\n  )",
            outcomes.collect::<Vec<_>>().join(",\n    ")
        ),
        format!(
            "scored = {}",
            vector(dataset.scored().map(|it| format!("{:?}", it.id)))
        ),
    ];
    SCRIPT.replacen(
        PLAN,
        &format!("plan <- list(\n  {}\n)\n", lines.join(",\n  ")),
        1,
    )
}

fn of_outcome(dataset: &Dataset, outcome: &Outcome) -> String {
    let compared = outcome
        .comparable(dataset)
        .into_iter()
        .map(|it| format!("{:?}", it.condition.id));
    let bound = dataset
        .planned_grouping()
        .and_then(|by| ByGroup::smallest_effect(dataset, outcome, by).ok());
    format!(
        "{:?} = list(compared = {}, smallest_effect = {})",
        outcome.id,
        vector(compared),
        bound.map_or("NA".to_owned(), |bound| bound.to_string())
    )
}

fn vector(items: impl Iterator<Item = String>) -> String {
    format!("c({})", items.collect::<Vec<_>>().join(", "))
}

fn logical(is_so: bool) -> &'static str {
    if is_so { "TRUE" } else { "FALSE" }
}
