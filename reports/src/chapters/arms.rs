//! What the arm changes, with people taken as they were assigned.

use analysis::models::{ArmEffect, ArmModel};
use analysis::stats::ALPHA;
use analysis::stats::mixed::JointTest;
use analysis::words::{rough, signed_rough};
use analysis::{Arms, Dataset, Defined, Outcome};

use super::ReportData;
use crate::outcome::descriptives;
use crate::words::{counted, fixed, sentences};
use crate::{Figure, Result, Role, Section, Table, apa};

/// Those of the outcomes that the protocol names, or else those of the others.
pub(super) fn sections(data: &ReportData, planned: bool) -> Result<Vec<Section>> {
    let dataset = data.dataset.as_assigned();
    let mut sections = Vec::new();
    for effect in &data.results.arms {
        let outcome = dataset
            .outcome(&effect.outcome)
            .filter(|it| dataset.is_planned(it, None) == planned);
        if let Some((arms, outcome)) = dataset.arms.as_ref().zip(outcome) {
            sections.push(section(dataset, arms, outcome, effect)?);
        }
    }
    Ok(sections)
}

fn section(
    dataset: &Dataset,
    arms: &Arms,
    outcome: &Outcome,
    effect: &ArmEffect,
) -> Result<Section> {
    let mut section = Section::new(format!("The effect of the arm on {}", outcome.noun));
    section.role = Some(if effect.primary {
        Role::Primary
    } else {
        Role::Exploratory
    });
    let is_planned = dataset.is_planned(outcome, None);
    let title = format!("{} by arm, as assigned", outcome.label);
    let mut values = outcome.samples.iter().flat_map(|sample| &sample.values);
    if values.any(|value| arms.grouping.members[value.person].is_some()) {
        let mut figure = Figure::boxes(dataset, &title, outcome, Some(&arms.grouping))?;
        figure.id = format!("{}-arms", outcome.id);
        section.figures.push(figure);
    }
    match &effect.model {
        Err(why) => section = section.say(format!("It could not be tested, because {why}.")),
        Ok(model) => {
            if is_planned {
                section = section.say(fitted(dataset, outcome, model));
                section
                    .figures
                    .extend(Figure::arm_differences(dataset, arms, outcome, model)?);
            }
            section = section
                .say(tests(outcome, model))
                .table(differences(arms, outcome, model));
        }
    }
    let shown = if is_planned {
        section.figures.len() + section.tables.len()
    } else {
        0
    };
    Ok(section
        .table(descriptives::by_group(&title, outcome, &arms.grouping))
        .folded_after(shown))
}

/// Whom the model takes, and what of them.
fn fitted(dataset: &Dataset, outcome: &Outcome, model: &ArmModel) -> String {
    let armless = dataset.people.iter().filter(|it| it.arm.is_none()).count();
    let imported = dataset
        .people
        .iter()
        .filter(|it| it.arm.is_some() && it.is_imported)
        .count();
    sentences([
        Some(format!(
            "The model takes {} of {}, each in the arm that they were assigned to.",
            outcome.modelled_noun(),
            counted(model.people, "participant")
        )),
        (model.dropouts > 0).then(|| {
            format!("Of these, {} did not finish, and count with the games and answers that they completed.", model.dropouts)
        }),
        (model.strata > 1).then(|| format!("It allows for the {} strata within which the arms were drawn.", model.strata)),
        (armless > 0).then(|| format!("It leaves out {} with no arm.", counted(armless, "participant"))),
        (imported > 0).then(|| {
            format!("For {}, the arm was imported, so it is not known here that chance decided it.", counted(imported, "participant"))
        }),
        outcome.is_censored().then(|| "Games reached their limit, so it compares the rounds survived within the limit.".to_owned()),
    ])
}

fn tests(outcome: &Outcome, model: &ArmModel) -> String {
    let told = |test: Defined<JointTest>, found: &str, open: &str| match test {
        Err(why) => format!("Whether {open} could not be tested, because {why}."),
        Ok(test) if test.p < ALPHA => format!("{found}, {}.", apa::joint(test)),
        Ok(test) => format!("Whether {open} is inconclusive, {}.", apa::joint(test)),
    };
    let has_conditions = !model.shifts.is_empty();
    let scope = if has_conditions {
        " in any condition"
    } else {
        ""
    };
    let found = if has_conditions {
        " in at least one condition"
    } else {
        ""
    };
    let rejects = |p: f64| p < ALPHA;
    let is_diffuse = model.effect.is_ok_and(|it| rejects(it.p))
        && !model
            .differences
            .iter()
            .any(|it| it.p_adjusted.is_some_and(rejects));
    let is_bent = outcome.log_offset().is_some() && model.interaction.is_ok_and(|it| it.p < ALPHA);
    sentences([
        Some(told(model.effect, &format!("The arms differed{found}"), &format!("the arms differ{scope}"))),
        is_diffuse.then(|| "That test takes a person’s conditions together, and so can find what no single row of the table shows.".to_owned()),
has_conditions.then(|| told(model.interaction, "Their gap depended on the condition", "their gap depends on the condition")),
        is_bent.then(|| {
            "Skill shows less in some conditions than in others, so a change in general skill can cause that too.".to_owned()
        }),
    ])
}

fn differences(arms: &Arms, outcome: &Outcome, model: &ArmModel) -> Table {
    let rows = model.differences.iter().map(|difference| {
        let (size, interval) = difference.size_among(1);
        vec![
            difference.arms.map(|arm| arms.name(arm)).join(" − "),
            difference.place.heading(),
            difference.people.map(|count| count.to_string()).join(", "),
            signed_rough(size),
            apa::interval(Ok(interval), rough),
            fixed(difference.estimate.t(), 2),
            apa::p_cell(difference.p_adjusted),
        ]
    });
    let logged = outcome
        .log_offset()
        .map(|_| "The model’s ratio is given as what it adds to the second arm’s geometric mean.");
    let averaged = (!model.shifts.is_empty())
        .then_some("Holm’s correction covers the averages apart from the other rows.");
    Table::new(
        format!("{}: differences between the arms", outcome.label),
        &["Arms", "Condition"],
        &["n", "Difference", "95% CI", "t", "p (Holm)"],
        rows,
    )
    .nested()
    .noting(logged)
    .noting(averaged)
    .noting(["Errors are the jackknife’s over people. Intervals have no correction."])
}
