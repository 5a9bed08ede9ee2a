//! The section for one outcome, by condition or by people's answers to a question.

pub(crate) mod comparison;
pub(crate) mod descriptives;
mod ratings;

pub(crate) mod trends;

use analysis::{ByGroup, Dataset, Findings, Form, Grouping, Outcome, Source};

use crate::words::slider;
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
    let title = match by {
        Some(grouping) => format!("{} by {}", outcome.label, grouping.noun),
        None if outcome.is_personal() => outcome.label.clone(),
        None => format!("{} by condition", outcome.label),
    };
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
            None => Ok(section.say("A score cannot be tested against itself.")),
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
    if !outcome.is_rating() || !section.figures.is_empty() {
        section.tables.push(descriptives::by_condition(
            dataset, &title, outcome, comparison,
        ));
    }

    section.figures.extend(own);
    section = section.say(asked(outcome));

    Ok(section
        .say(comparison::overall(outcome, comparison))
        .say(comparison::pairs(dataset, outcome, comparison))
        .say(ratings::leanings(outcome, &findings.midpoint))
        .table(ratings::table(dataset, outcome, &findings.midpoint))
        .table(comparison::table(dataset, outcome, comparison)))
}

/// Empty for a score, which the chapter on the scales defines.
fn asked(outcome: &Outcome) -> String {
    let Source::Question {
        text, domain, form, ..
    } = &outcome.source
    else {
        return String::new();
    };
    match form {
        Form::Answer => format!("The question was: “{text}”"),
        Form::Slider(ends) => format!("The question was: “{text}” {}.", slider(domain, ends)),
        Form::Score | Form::Gain => String::new(),
    }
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
        let shown = section.figures.len() + 1;
        section = section
            .table(descriptives::by_group(&title, outcome, grouping))
            .folded_after(shown);
    }
    Ok(section)
}
