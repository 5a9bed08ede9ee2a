//! The comparison of the arms, and the values that it is made from.

use polars_core::prelude::{DataFrame, df};
use stats::Defined;
use stats::mixed::JointTest;

use super::{column, guarded, marked, role};
use crate::models::{ArmDifference, ArmEffect};
use crate::{Dataset, Question, Result};

struct ArmRow<'a> {
    effect: &'a ArmEffect,
    term: &'static str,
    test: Option<Defined<JointTest>>,
    difference: Option<&'a ArmDifference>,
}

/// For each outcome, a row for each of its two tests, and one for each difference between two arms.
pub fn arms(dataset: &Dataset, effects: &[ArmEffect]) -> Result<DataFrame> {
    let mut rows = Vec::new();
    for effect in effects {
        let model = effect.model.as_ref().map_err(|why| *why);
        for (question, test) in [
            (Question::Arms, model.and_then(|it| it.effect)),
            (
                Question::ArmsByCondition,
                model.and_then(|it| it.interaction),
            ),
        ] {
            rows.push(ArmRow {
                effect,
                term: question.id(),
                test: Some(test),
                difference: None,
            });
        }
        let Ok(model) = model else { continue };
        let differences = model.differences.iter().map(|it| ("difference", it));
        let shifts = model.shifts.iter().map(|(it, _)| ("shift", it));
        rows.extend(differences.chain(shifts).map(|(term, it)| ArmRow {
            effect,
            term,
            test: None,
            difference: Some(it),
        }));
    }
    let ids = dataset
        .as_assigned()
        .arms
        .as_ref()
        .map_or(&[][..], |arms| &arms.ids);
    let of_difference =
        |read: fn(&ArmDifference) -> f64| column(&rows, |row| row.difference.map(read));
    let of_either = |of_test: fn(JointTest) -> f64, of_difference: fn(&ArmDifference) -> f64| {
        column(&rows, |row| {
            row.test
                .and_then(|it| it.ok())
                .map(of_test)
                .or(row.difference.map(of_difference))
        })
    };
    let people = |row: &ArmRow| match row.difference {
        Some(difference) => Some(difference.people.iter().sum::<usize>() as u32),
        None => Some(row.effect.model.as_ref().ok()?.people as u32),
    };
    let table = df!(
        "outcome" => column(&rows, |row| row.effect.outcome.as_str()),
        "term" => column(&rows, |row| row.term),
        "contrast" => column(&rows, |row| Some(row.difference?.arms.map(|arm| ids[arm].as_str()).join("-"))),
        "condition" => column(&rows, |row| row.difference?.place.id()),
        "n" => column(&rows, people),
        "estimate" => of_difference(|it| it.estimate.value),
        "se" => of_difference(|it| it.estimate.error),
        "statistic" => of_either(|it| it.f, |it| it.estimate.t()),
        "terms" => column(&rows, |row| Some(row.test?.ok()?.terms as u32)),
        "df" => of_either(|it| it.df, |it| it.estimate.df),
        "p" => of_either(|it| it.p, |it| it.estimate.p()),
        "p_adjusted" => column(&rows, |row| row.difference?.p_adjusted),
        "size" => of_difference(|it| it.size_among(1).0),
        "ci_low" => of_difference(|it| it.size_among(1).1.low),
        "ci_high" => of_difference(|it| it.size_among(1).1.high),
        "role" => column(&rows, |row| role(row.effect.primary)),
        "note" => column(&rows, |row| row.test?.err().map(|why| format!("undefined: {why}"))),
    )?;
    marked(table, dataset)
}

/// A row for each value that the arms are compared on, those of people who did not finish included.
pub fn assigned(dataset: &Dataset) -> Result<DataFrame> {
    marked(guarded(assigned_frame(dataset)?.drop("person")?)?, dataset)
}

/// With the codes as they were typed, and each person's index in [`Dataset::as_assigned`].
pub(crate) fn assigned_frame(dataset: &Dataset) -> Result<DataFrame> {
    let dataset = dataset.as_assigned();
    let mut rows = Vec::new();
    for outcome in ArmEffect::outcomes(dataset) {
        for sample in &outcome.samples {
            let values = sample
                .values
                .iter()
                .map(|value| (outcome, sample, value, &dataset.people[value.person]));
            rows.extend(values.filter(|(.., person)| person.arm.is_some()));
        }
    }
    let stratum = |person: usize| Some(dataset.arms.as_ref()?.strata[person] as u32 + 1);
    Ok(df!(
        "person" => column(&rows, |(_, _, value, _)| value.person as u32),
        "participant" => column(&rows, |(.., person)| person.code.as_str()),
        "arm" => column(&rows, |(.., person)| person.arm.as_deref()),
        "stratum" => column(&rows, |(_, _, value, _)| stratum(value.person)),
        "finished" => column(&rows, |(.., person)| person.finished),
        "outcome" => column(&rows, |(outcome, ..)| outcome.id.as_str()),
        "condition" => column(&rows, |(_, sample, ..)| sample.condition.cell()),
        "value" => column(&rows, |(_, _, value, _)| value.value),
    )?)
}
