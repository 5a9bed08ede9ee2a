//! A Psych-DS dataset (psych-ds.github.io): CSV files in `data/`, described in JSON-LD.

use std::collections::BTreeMap;
use std::path::Path;

use data::Study;
use serde_json::{Value, json};

use super::csv::Csv;
use crate::export::table::{About, Outline};
use crate::{Folder, Result};

pub(super) fn begin<'a>(
    study: &Study,
    outlines: &[Outline],
    folder: &mut Folder,
    out: &'a Path,
) -> Result<Csv<'a>> {
    // A column such as `score` differs from table to table, so each file has a description of its own as well.
    for outline in outlines {
        let variables: Vec<_> = outline.columns.iter().map(variable).collect();
        let sidecar = json!({ "description": outline.meaning, "variableMeasured": variables });
        folder.write(
            &format!("{}.json", stem(outline.name)),
            format!("{sidecar:#}\n").as_bytes(),
        )?;
    }
    let dataset = json!({
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": study.protocol().title,
        "description": super::description(study),
        "variableMeasured": all_variables(outlines),
    });
    folder.write(
        "dataset_description.json",
        format!("{dataset:#}\n").as_bytes(),
    )?;
    Csv::begin(outlines, |name| format!("{}.csv", stem(name)), folder, out)
}

/// `description` is the standard's keyword for what none of its others fits.
fn stem(table: &str) -> String {
    format!("data/description-{table}_data")
}

/// Each name once. One that differs between tables gets the meaning that it has in each.
fn all_variables(outlines: &[Outline]) -> Vec<Value> {
    let mut uses = BTreeMap::<&str, Vec<(&str, &About)>>::new();
    for outline in outlines {
        outline.columns.iter().for_each(|about| {
            uses.entry(&about.name)
                .or_default()
                .push((outline.name, about))
        });
    }
    let merged = |(name, uses): (&str, Vec<(&str, &About)>)| {
        let first = variable(uses[0].1);
        if uses.iter().all(|(_, about)| variable(about) == first) {
            return first;
        }
        let meanings: Vec<_> = uses
            .iter()
            .map(|(table, about)| format!("In {table}: {}", about.meaning))
            .collect();
        json!({ "@type": "PropertyValue", "name": name, "description": meanings.join(" ") })
    };
    uses.into_iter().map(merged).collect()
}

fn variable(about: &About) -> Value {
    let labelled = [
        ("Question", about.question.clone()),
        ("Levels", about.levels_text()),
    ];
    let more = labelled
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("\n{label}: {text}"));
    let description: String = std::iter::once(about.meaning.clone()).chain(more).collect();
    let mut variable =
        json!({ "@type": "PropertyValue", "name": about.name, "description": description });
    if !about.units.is_empty() {
        variable["unitText"] = about.units.into();
    }
    if let Some((min, max)) = about.range {
        (variable["minValue"], variable["maxValue"]) = (min.into(), max.into());
    }
    variable
}
