//! A dataset as tidy data frames, and those as CSV.

mod arms;
mod findings;
mod models;
mod scales;
mod values;

use polars_core::prelude::{Column, DataFrame, DataType};
use polars_io::prelude::{CsvWriter, SerWriter};
use store::files::formula;

pub(crate) use self::arms::assigned_frame;
pub use self::arms::{arms, assigned};
pub use self::findings::{further_tests, medians, tests};
pub use self::models::{conclusions, learning, models, reliability};
pub use self::scales::scales;
pub use self::values::Values;
use crate::{Dataset, Result};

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
            vec![study::Origin::Simulated.id(); table.height()],
        ))?;
    }
    Ok(table)
}

/// For a CSV file, in which no participant's code may be taken for a formula.
fn guarded(mut table: DataFrame) -> Result<DataFrame> {
    let codes = table["participant"].str()?.iter().flatten();
    let codes: Vec<_> = codes
        .map(|code| formula::guard(code).into_owned())
        .collect();
    table.with_column(Column::new("participant".into(), codes))?;
    Ok(table)
}

fn role(primary: bool) -> &'static str {
    if primary { "primary" } else { "exploratory" }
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
