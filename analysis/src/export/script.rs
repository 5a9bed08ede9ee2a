//! `analysis.R`, which repeats the report's primary results from the exported tables.

use super::Format;
use crate::{ByGroup, Dataset, Form, Outcome, Source};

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
        format!("arms = {}", of_arms(dataset.as_assigned())),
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
        "{:?} = list(compared = {}, smallest_effect = {}, is_gain = {})",
        outcome.id,
        vector(compared),
        bound.map_or("NA".to_owned(), |bound| bound.to_string()),
        logical(
            outcome.is_personal()
                && matches!(
                    outcome.source,
                    Source::Question {
                        form: Form::Gain,
                        ..
                    }
                )
        )
    )
}

/// Which conditions each arm plays, which pairs are compared, and the offset of each primary outcome's logarithm.
fn of_arms(dataset: &Dataset) -> String {
    let Some(arms) = &dataset.arms else {
        return "NULL".to_owned();
    };
    let plays = arms.ids.iter().map(|arm| {
        let conditions = dataset.conditions.iter().filter(|it| it.is_for(arm));
        format!(
            "{arm:?} = {}",
            vector(conditions.map(|it| format!("{:?}", it.id)))
        )
    });
    let pairs = arms
        .pairs
        .iter()
        .map(|pair| vector(pair.iter().map(|&arm| format!("{:?}", arms.ids[arm]))));
    let offsets = dataset.primary_outcomes().map(|it| {
        format!(
            "{:?} = {}",
            it.id,
            it.log_offset()
                .map_or("NA".to_owned(), |offset| offset.to_string())
        )
    });
    format!(
        "list(\n    plays = list({}),\n    pairs = list({}),\n    offsets = {}\n  )",
        plays.collect::<Vec<_>>().join(", "),
        pairs.collect::<Vec<_>>().join(", "),
        vector(offsets)
    )
}

fn vector(items: impl Iterator<Item = String>) -> String {
    format!("c({})", items.collect::<Vec<_>>().join(", "))
}

fn logical(is_so: bool) -> &'static str {
    if is_so { "TRUE" } else { "FALSE" }
}
