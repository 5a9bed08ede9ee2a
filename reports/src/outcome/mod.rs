//! The section for one outcome, by condition or by people's answers to a question.

pub(crate) mod comparison;
pub(crate) mod descriptives;
mod ratings;
pub(crate) mod trends;

use analysis::{AgainstMidpoint, ByGroup, Comparison, Dataset, Grouping, Outcome, Source};

use crate::words::in_sentence;
use crate::{Figure, Result, Role, Section};

/// How much of an analysis is shown. The sentences and the tests behind them are the same in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// One figure and the main test, both folded away.
    Brief,
    /// Without what only repeats a figure or a CSV file. Its first figure is in view.
    Compact,
    Full,
}

impl Section {
    /// Any outcome by condition, or by a grouping with a panel for each condition. The first figure shows each person.
    pub fn of_outcome(dataset: &Dataset, outcome: &Outcome, by: Option<&Grouping>) -> Result<Self> {
        let mut section = section(dataset, outcome, by, Detail::Full)?;
        section.label(dataset)?;
        Ok(section)
    }
}

/// What an outcome is called in a sentence, as a singular.
pub(crate) fn noun(outcome: &Outcome) -> String {
    let article = match outcome.source {
        Source::Games if outcome.is_share => "the ",
        Source::Games if outcome.id != "score" => "the number of ",
        _ => "",
    };
    format!("{article}{}", in_sentence(&outcome.label))
}

pub(crate) fn section(
    dataset: &Dataset,
    outcome: &Outcome,
    by: Option<&Grouping>,
    detail: Detail,
) -> Result<Section> {
    let title = format!(
        "{} by {}",
        outcome.label,
        in_sentence(by.map_or("condition", |grouping| &grouping.label))
    );
    let mut section = match detail {
        Detail::Brief => Section::new(title).folded_after(0),
        Detail::Compact => Section::new(title).folded_after(1),
        Detail::Full => Section::new(title),
    };
    section.role = Some(if dataset.is_primary(outcome, by) {
        Role::Primary
    } else {
        Role::Exploratory
    });
    let section = if let Source::Measure(measure) = outcome.source {
        section.say(measure.meaning)
    } else {
        section
    };
    let mut values = outcome.samples.iter().flat_map(|sample| &sample.values);
    match by {
        _ if !outcome.has_values() => Ok(section.say("Nobody has a value for this.")),
        Some(grouping) if values.all(|value| grouping.members[value.person].is_none()) => {
            Ok(section.say("Nobody with a value gave an answer to group by."))
        }
        Some(grouping) => by_group(section, dataset, outcome, grouping, detail),
        None => by_condition(section, dataset, outcome, detail),
    }
}

fn by_condition(
    mut section: Section,
    dataset: &Dataset,
    outcome: &Outcome,
    detail: Detail,
) -> Result<Section> {
    let (comparison, signs) = (
        Comparison::new(dataset, outcome),
        AgainstMidpoint::of_outcome(dataset, outcome),
    );
    let (title, bars) = (section.title.clone(), Figure::likert(dataset, outcome)?);
    if bars.is_none() || detail == Detail::Full {
        section
            .figures
            .push(Figure::boxes(dataset, &title, outcome, None)?);
        section.tables.push(descriptives::by_condition(
            dataset,
            &title,
            outcome,
            &comparison,
        ));
    }
    section.figures.extend(bars);
    if let Source::Question { text, .. } = &outcome.source {
        section = section.say(format!("The question was: “{text}”"));
    }
    Ok(section
        .say(comparison::overall(outcome, &comparison))
        .say(comparison::pairs(dataset, outcome, &comparison))
        .say(ratings::leanings(outcome, &signs))
        .table(ratings::table(dataset, outcome, &signs))
        .table(comparison::table(dataset, outcome, &comparison)))
}

fn by_group(
    mut section: Section,
    dataset: &Dataset,
    outcome: &Outcome,
    grouping: &Grouping,
    detail: Detail,
) -> Result<Section> {
    let (found, title) = (
        ByGroup::new(dataset, outcome, grouping),
        section.title.clone(),
    );
    section
        .figures
        .push(Figure::boxes(dataset, &title, outcome, Some(grouping))?);
    section = section
        .say(trends::conclusion(outcome, grouping, &found))
        .say(trends::adjusted(&found));
    if grouping.ordered {
        section = section.table(trends::trend_table(dataset, &title, &found));
    }
    if detail > Detail::Brief {
        section
            .figures
            .extend(Figure::forest(dataset, outcome, grouping, &found)?);
    }
    if detail == Detail::Full || !grouping.ordered {
        section = section.table(trends::difference_table(dataset, &title, &found));
    }
    if detail == Detail::Full {
        let (adjusted, shown) = (
            trends::adjusted_table(dataset, &title, grouping, &found),
            section.figures.len() + 1,
        );
        section = section
            .table(adjusted)
            .table(descriptives::by_group(&title, outcome, grouping))
            .folded_after(shown);
    }
    Ok(section)
}
