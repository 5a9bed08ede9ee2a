//! The awkward files in `tests/samples/cases`, each with its right result.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use study::protocol::Template;

use super::sample;
use crate::lab::Lab;

/// Of the cases that may be read or refused, those that are refused.
const ASKED: [&str; 1] = ["hidden-rows"];

#[derive(Deserialize)]
struct Case {
    outcome: String,
    #[serde(default)]
    people: BTreeMap<String, BTreeMap<String, String>>,
}

#[test]
fn every_case_gives_its_result() {
    let folders: Vec<_> = fs::read_dir(sample("cases")).unwrap().collect();
    assert_eq!(folders.len(), 23);
    for folder in folders {
        check(&folder.unwrap().path());
    }
}

fn check(folder: &Path) {
    let name = folder.file_name().unwrap().to_str().unwrap();
    let case = fs::read_to_string(folder.join("case.toml")).unwrap();
    let case: Case = toml::from_str(&case).unwrap();
    let map = fs::read_to_string(folder.join("map.toml")).unwrap_or_default();
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().unwrap() != "toml");
    files.sort();

    let mut lab = Lab::new(&Template::Standard.protocol().text);
    let problems = lab.import(&files, &map).problems;
    if case.outcome == "refuse" || ASKED.contains(&name) {
        assert!(!problems.is_empty(), "{name}");
        for problem in problems {
            let is_helpful = problem.place.row.is_some() && !problem.fixes.is_empty();
            assert!(is_helpful, "{name}: {problem}");
        }
        assert_eq!(lab.study().sessions, []);
        return;
    }
    assert_eq!(problems, [], "{name}");
    assert_eq!(lab.study().sessions.len(), case.people.len(), "{name}");
    let values = lab.values();
    for (code, expected) in case.people {
        for (column, expected) in expected {
            let stored = match column.as_str() {
                "counts" => Some(u8::from(lab.session(&code).counts()).to_string()),
                _ => values.get(&(code.clone(), column.clone())).cloned(),
            };
            assert_eq!(
                stored.unwrap_or_default(),
                expected,
                "{name}: {code} {column}"
            );
        }
    }
}
