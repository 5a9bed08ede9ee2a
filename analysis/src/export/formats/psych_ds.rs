//! A Psych-DS dataset (psych-ds.github.io): CSV files in `data/`, described in JSON-LD.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use study::Study;

use super::csv::Csv;
use crate::export::table::{ColumnSpec, TableSpec};
use crate::{Folder, Result};

pub(super) fn begin<'a>(
    study: &Study,
    table_specs: &[TableSpec],
    folder: &mut Folder,
    out: &'a Path,
) -> Result<Csv<'a>> {
    // A column such as `score` differs from table to table, so each file has a description of its own as well.
    for table_spec in table_specs {
        let variables: Vec<_> = table_spec.columns.iter().map(variable).collect();
        let sidecar = json!({ "description": table_spec.meaning, "variableMeasured": variables });
        folder.write(
            &format!("{}.json", stem(table_spec.name)),
            format!("{sidecar:#}\n").as_bytes(),
        )?;
    }
    let dataset = json!({
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": study.protocol().title,
        "description": super::description(study),
        "variableMeasured": all_variables(table_specs),
    });
    folder.write(
        "dataset_description.json",
        format!("{dataset:#}\n").as_bytes(),
    )?;
    Csv::begin(
        table_specs,
        |name| format!("{}.csv", stem(name)),
        folder,
        out,
    )
}

/// `description` is the standard's keyword for what none of its others fits.
fn stem(table: &str) -> String {
    format!("data/description-{table}_data")
}

/// Each name once. One that differs between tables gets the meaning that it has in each.
fn all_variables(table_specs: &[TableSpec]) -> Vec<Value> {
    let mut uses = BTreeMap::<&str, Vec<(&str, &ColumnSpec)>>::new();
    for table_spec in table_specs {
        table_spec.columns.iter().for_each(|spec| {
            uses.entry(&spec.name)
                .or_default()
                .push((table_spec.name, spec))
        });
    }
    let merged = |(name, uses): (&str, Vec<(&str, &ColumnSpec)>)| {
        let first = variable(uses[0].1);
        if uses.iter().all(|(_, spec)| variable(spec) == first) {
            return first;
        }
        let meanings: Vec<_> = uses
            .iter()
            .map(|(table, spec)| format!("In {table}: {}", spec.meaning))
            .collect();
        json!({ "@type": "PropertyValue", "name": name, "description": meanings.join(" ") })
    };
    uses.into_iter().map(merged).collect()
}

fn variable(spec: &ColumnSpec) -> Value {
    let labelled = [
        ("Question", spec.question.clone()),
        ("Levels", spec.levels_text()),
    ];
    let more = labelled
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("\n{label}: {text}"));
    let description: String = std::iter::once(spec.meaning.clone()).chain(more).collect();
    let mut variable =
        json!({ "@type": "PropertyValue", "name": spec.name, "description": description });
    if !spec.units.is_empty() {
        variable["unitText"] = spec.units.into();
    }
    if let Some((min, max)) = spec.range {
        variable["minValue"] = min.into();
        variable["maxValue"] = max.into();
    }
    variable
}
