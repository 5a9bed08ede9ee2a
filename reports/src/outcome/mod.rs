//! The section for one outcome, by condition or by people's answers to a question.

pub(crate) mod comparison;
pub(crate) mod descriptives;
mod ratings;
mod survival;
pub(crate) mod trends;

use analysis::{ByGroup, Dataset, Findings, Grouping, Outcome, Source};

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
        let mut section = section(
            dataset,
            outcome,
            &Findings::in_full(dataset, outcome, by),
            by,
            Detail::Full,
        )?;
        section.label(dataset)?;
        Ok(section)
    }
}

pub(crate) fn section(
    dataset: &Dataset,
    outcome: &Outcome,
    findings: &Findings,
    by: Option<&Grouping>,
    detail: Detail,
) -> Result<Section> {
    let title = format!(
        "{} by {}",
        outcome.label,
        by.map_or("condition", |grouping| &grouping.noun)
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
        Some(grouping) => match findings.by(grouping) {
            Some(found) => by_group(section, dataset, outcome, grouping, found, detail),
            None => Ok(section),
        },
        None => by_condition(section, dataset, outcome, findings, detail),
    }
}

fn by_condition(
    mut section: Section,
    dataset: &Dataset,
    outcome: &Outcome,
    findings: &Findings,
    detail: Detail,
) -> Result<Section> {
    let comparison = &findings.comparison;
    let title = section.title.clone();
    // The figure that suits this outcome better than boxes do, if there is one.
    let own = match Figure::likert(dataset, outcome)? {
        None if outcome.is_survival() => Some(Figure::survival(dataset, outcome)?),
        bars => bars,
    };
    if own.is_none() || detail == Detail::Full && !outcome.is_censored() {
        section
            .figures
            .push(Figure::boxes(dataset, &title, outcome, None)?);
    }
    if outcome.is_censored() {
        section.tables.push(survival::by_condition(&title, outcome));
    } else if !outcome.is_rating() || !section.figures.is_empty() {
        section.tables.push(descriptives::by_condition(
            dataset, &title, outcome, comparison,
        ));
    }
    section.figures.extend(own);
    if let Source::Question { text, .. } = &outcome.source {
        section = section.say(format!("The question was: “{text}”"));
    }
    Ok(section
        .say(comparison::overall(outcome, comparison))
        .say(comparison::pairs(dataset, outcome, comparison))
        .say(ratings::leanings(outcome, &findings.midpoint))
        .table(ratings::table(dataset, outcome, &findings.midpoint))
        .table(comparison::table(dataset, outcome, comparison)))
}

fn by_group(
    mut section: Section,
    dataset: &Dataset,
    outcome: &Outcome,
    grouping: &Grouping,
    found: &ByGroup,
    detail: Detail,
) -> Result<Section> {
    let title = section.title.clone();
    section
        .figures
        .push(Figure::boxes(dataset, &title, outcome, Some(grouping))?);
    section = section.say(trends::conclusion(outcome, grouping, found));
    if grouping.ordered {
        section = section.table(trends::trend_table(dataset, &title, outcome, found));
    }
    if detail > Detail::Brief && !outcome.is_censored() {
        section
            .figures
            .extend(Figure::forest(dataset, outcome, grouping, found)?);
    }
    if detail == Detail::Full || !grouping.ordered {
        section = section.table(trends::difference_table(dataset, &title, outcome, found));
    }
    if detail == Detail::Full {
        let described = if outcome.is_censored() {
            survival::by_group
        } else {
            descriptives::by_group
        };
        let shown = section.figures.len() + 1;
        section = section
            .table(described(&title, outcome, grouping))
            .folded_after(shown);
    }
    Ok(section)
}
