//! The columns of an export and of a report's tables, as the program writes them.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{assert_page_has, code_list, table};
use crate::cli::Folder;

/// With no questions, so that nearly every column is one that all studies have.
const BARE_PROTOCOL: &str = r#"
format = 1
title = "Bare"
target_participants = 1
consent = { version = "1", title = "Consent", text = "Consent" }
debrief = { title = "Debrief", text = "Debrief" }
condition = [{ id = "classical", name = "Classical", version = "classical" }]
"#;

/// With these, a report has every table.
const ARMS_AND_A_SCALE: &str = r#"
arm = [{ id = "a", name = "A" }, { id = "b", name = "B" }]
scale = [{ id = "mood", label = "Mood", items = ["calm", "glad"] }]

[[questionnaire]]
title = "Mood"
when = "end"
question = [
    { id = "calm", text = "Calm?", kind = "scale" },
    { id = "glad", text = "Glad?", kind = "scale" },
]
"#;

#[test]
fn it_lists_every_column_of_an_export() {
    assert_page_has("export.md", &[("columns", export())]);
}

#[test]
fn it_lists_every_column_of_a_report() {
    assert_page_has("statistics.md", &[("columns", report())]);
}

/// Psych-DS is the format that says what each table is.
fn export() -> String {
    let folder = Folder::new();
    folder.write("protocol.toml", BARE_PROTOCOL);
    folder.run("new study.sqlite --protocol protocol.toml", 0);
    folder.run("export study.sqlite --out out --format psych-ds", 0);
    let data = folder.0.path().join("out/data");
    let mut rows = Vec::new();
    for stem in csv_stems(&data) {
        let name = stem.trim_start_matches("description-");
        let name = name.trim_end_matches("_data");
        let about = fs::read_to_string(data.join(format!("{stem}.json"))).unwrap();
        let about: Value = serde_json::from_str(&about).unwrap();
        let meaning = about["description"].as_str().unwrap().to_owned();
        rows.push([format!("`{name}`"), meaning, headings(&data, &stem)]);
    }
    table(["Table", "Rows", "Columns"], &rows)
}

fn report() -> String {
    let folder = Folder::new();
    let protocol = format!("{BARE_PROTOCOL}{ARMS_AND_A_SCALE}");
    folder.write("protocol.toml", &protocol);
    folder.run("new study.sqlite --protocol protocol.toml", 0);
    folder.run("simulate study.sqlite --participants 4", 0);
    folder.run("report study.sqlite --out out", 0);
    let tables = folder.0.path().join("out/tables");
    let rows: Vec<_> = csv_stems(&tables)
        .iter()
        .map(|stem| [format!("`{stem}.csv`"), headings(&tables, stem)])
        .collect();
    table(["File", "Columns"], &rows)
}

fn csv_stems(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut stems: Vec<_> = names
        .filter_map(|name| Some(name.strip_suffix(".csv")?.to_owned()))
        .collect();
    stems.sort();
    stems
}

fn headings(folder: &Path, stem: &str) -> String {
    let mut reader = csv::Reader::from_path(folder.join(format!("{stem}.csv"))).unwrap();
    code_list(reader.headers().unwrap())
}
