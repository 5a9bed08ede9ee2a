//! The scores of the scales as a data frame.

use polars_core::prelude::{DataFrame, df};
use stats::{Alpha, Test};

use super::{column, marked};
use crate::{Dataset, Descriptives, Result, ScaleSample, ScaleScores};

struct ScaleRow<'a> {
    scale: &'a ScaleScores,
    /// `None` is everyone.
    arm: Option<&'a str>,
    sample: &'a ScaleSample,
}

/// For each score and gain, a row for everyone and one for each arm.
pub fn scales(dataset: &Dataset, scales: &[ScaleScores]) -> Result<DataFrame> {
    let mut rows = Vec::new();
    for scale in scales {
        rows.push(ScaleRow {
            scale,
            arm: None,
            sample: &scale.everyone,
        });
        let arms = dataset
            .arms
            .iter()
            .flat_map(|arms| &arms.ids)
            .zip(&scale.arms);
        rows.extend(arms.map(|(id, sample)| ScaleRow {
            scale,
            arm: Some(id),
            sample,
        }));
    }
    let numbers =
        |read: fn(&Descriptives) -> f64| column(&rows, |row| row.sample.numbers.as_ref().map(read));
    let alpha_of = |row: &ScaleRow| row.scale.alpha.filter(|_| row.arm.is_none());
    let alpha = |read: fn(Alpha) -> f64| column(&rows, |row| alpha_of(row)?.ok().map(read));
    let change = |read: fn(Test) -> f64| column(&rows, |row| row.sample.change?.ok().map(read));
    let note = |row: &ScaleRow| {
        let why = alpha_of(row)
            .and_then(|it| it.err())
            .or(row.sample.change.and_then(|it| it.err()))?;
        Some(format!("undefined: {why}"))
    };
    let table = df!(
        "scale" => column(&rows, |row| row.scale.item.question.written_id.as_str()),
        "score" => column(&rows, |row| row.scale.item.id.as_str()),
        "condition" => column(&rows, |row| row.scale.item.condition.as_deref()),
        "arm" => column(&rows, |row| row.arm),
        "n" => column(&rows, |row| row.sample.numbers.as_ref().map_or(0, |it| it.n as u32)),
        "mean" => numbers(|it| it.mean),
        "sd" => column(&rows, |row| row.sample.numbers.as_ref()?.sd),
        "median" => numbers(|it| it.median),
        "ci_low" => column(&rows, |row| Some(row.sample.mean.ok()?.interval().low)),
        "ci_high" => column(&rows, |row| Some(row.sample.mean.ok()?.interval().high)),
        "items" => alpha(|it| it.items as f64),
        "alpha" => alpha(|it| it.value),
        "alpha_low" => alpha(|it| it.interval.low),
        "alpha_high" => alpha(|it| it.interval.high),
        "statistic" => change(|it| it.statistic),
        "rank_biserial" => change(|it| it.effect),
        "p" => change(|it| it.p),
        "note" => column(&rows, note),
    )?;
    marked(table, dataset)
}
