//! A dataset as tidy data frames, and those as CSV.

mod findings;

use polars::prelude::{Column, CsvWriter, DataFrame, DataType, SerWriter, df};

pub use self::findings::{further_tests, medians, tests};
use crate::{Dataset, Descriptives, Grouping, Result, Sample};

/// A row for each described outcome, condition and group that has a value.
pub fn descriptives(dataset: &Dataset, grouping: Option<&Grouping>) -> Result<DataFrame> {
    let mut rows = Vec::new();
    for outcome in dataset.described() {
        for sample in &outcome.samples {
            let groups = grouping
                .into_iter()
                .flat_map(|grouping| grouping.split(sample));
            let groups = groups.map(|(group, part)| (group.code.to_string(), part.descriptives()));
            for (group, numbers) in
                std::iter::once(("all".to_owned(), sample.descriptives())).chain(groups)
            {
                rows.extend(numbers.map(|numbers| {
                    (
                        outcome.id.as_str(),
                        sample.condition.id.as_str(),
                        group,
                        numbers,
                    )
                }));
            }
        }
    }
    let numbers = |read: fn(&Descriptives) -> f64| column(&rows, |(.., numbers)| read(numbers));
    let outliers = |numbers: &Descriptives| {
        (!numbers.outliers.is_empty())
            .then(|| column(&numbers.outliers, |&value| number(value)).join(" "))
    };
    let table = df!(
        "outcome" => column(&rows, |row| row.0),
        "condition" => column(&rows, |row| row.1),
        "group" => column(&rows, |row| row.2.clone()),
        "n" => column(&rows, |row| row.3.n as u32),
        "mean" => numbers(|numbers| numbers.mean),
        "sd" => column(&rows, |row| row.3.sd),
        "min" => numbers(|numbers| numbers.min),
        "q1" => numbers(|numbers| numbers.q1),
        "median" => numbers(|numbers| numbers.median),
        "q3" => numbers(|numbers| numbers.q3),
        "max" => numbers(|numbers| numbers.max),
        "whisker_low" => numbers(|numbers| numbers.whisker_low),
        "whisker_high" => numbers(|numbers| numbers.whisker_high),
        "outliers" => column(&rows, |row| outliers(&row.3)),
    )?;
    marked(table, dataset)
}

/// The points of the figures: a row for each described outcome, condition and person.
pub fn values(dataset: &Dataset, grouping: Option<&Grouping>) -> Result<DataFrame> {
    let mut rows = Vec::new();
    for outcome in dataset.described() {
        for Sample { condition, values } in &outcome.samples {
            rows.extend(
                values
                    .iter()
                    .map(|value| (outcome.id.as_str(), condition.id.as_str(), value)),
            );
        }
    }
    let group = |person: usize| {
        grouping.and_then(|grouping| Some(grouping.groups[grouping.members[person]?].code))
    };
    let table = df!(
        "participant" => column(&rows, |row| data::files::formula::guard(dataset.people[row.2.person].code.as_str()).into_owned()),
        "outcome" => column(&rows, |row| row.0),
        "condition" => column(&rows, |row| row.1),
        "group" => column(&rows, |row| group(row.2.person)),
        "value" => column(&rows, |row| row.2.value),
        "based_on" => column(&rows, |row| row.2.count as u32),
        "at_limit" => column(&rows, |row| row.2.at_limit),
    )?;
    marked(table, dataset)
}

/// UTF-8, with numbers to 12 significant digits and nothing for a missing value.
pub fn csv(table: &DataFrame) -> Result<Vec<u8>> {
    let written = |column: &Column| {
        if column.dtype() != &DataType::Float64 {
            return Ok(column.clone());
        }
        let texts: Vec<_> = column
            .f64()?
            .iter()
            .map(|value| value.map(number))
            .collect();
        Ok(Column::new(column.name().clone(), texts))
    };
    let mut table = DataFrame::new(
        table.height(),
        table.columns().iter().map(written).collect::<Result<_>>()?,
    )?;
    let mut bytes = Vec::new();
    CsvWriter::new(&mut bytes).finish(&mut table)?;
    Ok(bytes)
}

/// A table of simulated people says so in every row.
fn marked(mut table: DataFrame, dataset: &Dataset) -> Result<DataFrame> {
    if dataset.simulated {
        table.with_column(Column::new(
            "origin".into(),
            vec![data::study::Origin::Simulated.id(); table.height()],
        ))?;
    }
    Ok(table)
}

fn column<R, T>(rows: &[R], cell: impl Fn(&R) -> T) -> Vec<T> {
    rows.iter().map(cell).collect()
}

fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-5..1e15).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
