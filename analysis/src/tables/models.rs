//! The conclusions and the mixed models as data frames.

use polars_core::prelude::{DataFrame, df};
use stats::Estimate;

use super::{column, marked, role};
use crate::measures::PlayMeasure;
use crate::models::GroupModel;
use crate::{Conclusion, Dataset, Result, Results};

/// A row for each question that the summary answers.
pub fn conclusions(dataset: &Dataset, rows: &[Conclusion]) -> Result<DataFrame> {
    let table = df!(
        "question" => column(rows, |row| row.question.id()),
        "outcome" => column(rows, |row| Some(row.outcome.clone()).filter(|id| !id.is_empty())),
        "role" => column(rows, |row| role(row.primary)),
        "verdict" => column(rows, |row| row.verdict.id()),
        "sentence" => column(rows, |row| row.sentence.clone()),
    )?;
    marked(table, dataset)
}

#[derive(Default)]
struct TermRow<'a> {
    term: &'a str,
    estimate: Option<f64>,
    error: Option<f64>,
    df: Option<f64>,
    statistic: Option<f64>,
    p: Option<f64>,
}

impl<'a> TermRow<'a> {
    fn new(term: &'a str, estimate: Estimate) -> Self {
        Self {
            term,
            estimate: Some(estimate.value),
            error: Some(estimate.error),
            df: Some(estimate.df),
            statistic: Some(estimate.t()),
            p: Some(estimate.p()),
        }
    }
}

/// A row for each term of the model of score. Without a model it has only its headings.
pub fn models(dataset: &Dataset, model: Option<&GroupModel>) -> Result<DataFrame> {
    let mut rows = Vec::new();
    if let Some(model) = model {
        rows.extend(
            model
                .terms
                .iter()
                .map(|term| TermRow::new(&term.id, term.estimate)),
        );
        rows.extend(model.interaction.map(|test| TermRow {
            term: "condition:by",
            df: Some(test.df),
            statistic: Some(test.f),
            p: Some(test.p),
            ..TermRow::default()
        }));
        for (term, sd) in [
            ("sd_person", model.sd_person),
            ("sd_residual", model.sd_residual),
        ] {
            rows.push(TermRow {
                term,
                estimate: Some(sd),
                ..TermRow::default()
            });
        }
    }
    terms(
        dataset,
        &column(&rows, |_| dataset.score().id.as_str()),
        &rows,
    )
}

/// The changes over a session, with the less certain of their two errors, and those within a game.
pub fn learning(dataset: &Dataset, results: &Results) -> Result<DataFrame> {
    let mut rows = Vec::new();
    if let Ok(learning) = &results.learning {
        rows.push(TermRow::new("position", learning.gain.cautious()));
        let by_group = learning.by_group.and_then(|it| it.ok());
        rows.extend(by_group.map(|it| TermRow::new("position:by", it.cautious())));
    }
    let mut outcomes = column(&rows, |_| dataset.score().id.as_str());
    if let Ok(within) = &results.within_game {
        rows.push(TermRow::new("round", within.gain));
        let by_group = within.by_group.and_then(|it| it.ok());
        rows.extend(by_group.map(|it| TermRow::new("round:by", it)));
    }
    let accuracy = PlayMeasure::ACCURACY.id();
    outcomes.resize(rows.len(), &accuracy);
    terms(dataset, &outcomes, &rows)
}

fn terms(dataset: &Dataset, outcomes: &[&str], rows: &[TermRow]) -> Result<DataFrame> {
    let table = df!(
        "outcome" => outcomes,
        "term" => column(rows, |row| row.term),
        "estimate" => column(rows, |row| row.estimate),
        "se" => column(rows, |row| row.error),
        "df" => column(rows, |row| row.df),
        "statistic" => column(rows, |row| row.statistic),
        "p" => column(rows, |row| row.p),
    )?;
    marked(table, dataset)
}

/// A row for each tested outcome.
pub fn reliability(dataset: &Dataset, results: &Results) -> Result<DataFrame> {
    let rows = &results.reliability;
    let table = df!(
        "outcome" => column(rows, |(id, _)| id.clone()),
        "n" => column(rows, |(_, it)| it.ok().map(|it| it.people as u32)),
        "values" => column(rows, |(_, it)| it.ok().map(|it| it.values as u32)),
        "icc" => column(rows, |(_, it)| it.ok().map(|it| it.icc)),
        "ci_low" => column(rows, |(_, it)| it.ok().map(|it| it.interval.low)),
        "ci_high" => column(rows, |(_, it)| it.ok().map(|it| it.interval.high)),
        "note" => column(rows, |(_, it)| it.err().map(|why| format!("undefined: {why}"))),
    )?;
    marked(table, dataset)
}
