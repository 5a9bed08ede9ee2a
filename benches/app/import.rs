//! The memory that importing a large table takes.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::commands::Bench;
use crate::table::{Target, row};

const TABLE_BYTES: usize = 15_000_000;

/// Repeats the invented people of `clean.csv` under new codes.
pub(crate) fn measure(bench: &Bench) -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sample = csv::Reader::from_path(here.join("../data/import/tests/samples/clean.csv"))?;
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(sample.headers()?)?;
    let people = sample.records().collect::<Result<Vec<_>, _>>()?;
    for (number, person) in people.iter().cycle().enumerate() {
        if table.get_ref().len() >= TABLE_BYTES {
            break;
        }
        table.write_field(format!("P{number:06}"))?;
        table.write_record(person.iter().skip(1))?;
    }
    let table = table.into_inner()?;
    fs::write(bench.scratch.join("large.csv"), &table)?;

    bench.qtetris(&["new", "imported.sqlite"])?;
    let cost = bench.qtetris(&["import", "imported.sqlite", "large.csv", "--simulated"])?;
    row(
        "`import` of a 15 MB table: memory against its size",
        Target::Under(15.0, "x"),
        cost.megabytes * 1e6 / table.len() as f64,
        &format!("{:.0} MB", cost.megabytes),
    )
}
