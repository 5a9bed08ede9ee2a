//! The tables in `tests/habits`: what each is asked, and what it gives once the answers are in a map.

use std::fs;
use std::path::{Path, PathBuf};

use import::{Import, Map};
use serde::Deserialize;
use study::Progress;
use study::protocol::Template;

use crate::lab::Lab;

#[derive(Deserialize)]
struct Cases {
    /// The name of its file. Without one, it is the standard template.
    protocol: Option<String>,
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    what: String,
    /// A table that is imported first, by itself.
    earlier: Option<String>,
    /// Text, or the name of a file in `workbooks`.
    tables: Vec<String>,
    #[serde(default)]
    map: String,
    /// In turn, a part of a question and a part of the answer's label. Without any, nothing may be asked.
    #[serde(default)]
    asks: Vec<(String, String)>,
    /// Such as `P1 fun=3 score_plain=100; P2 fun=1 (left out)`.
    gives: Option<String>,
    /// A part of the message, where only another file will do.
    refused: Option<String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/habits")
}

fn check_all(topic: &str) {
    let text = fs::read_to_string(folder().join(topic).with_extension("toml")).unwrap();
    let cases: Cases = toml::from_str(&text).unwrap();
    let own = cases
        .protocol
        .map(|name| fs::read_to_string(folder().join(name)).unwrap());
    let protocol = own.unwrap_or_else(|| Template::Standard.text());
    let failure = |case: &Case| Some(format!("{}: {}", case.what, check(case, &protocol).err()?));
    let failures: Vec<_> = cases.case.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn check(case: &Case, protocol: &str) -> Result<(), String> {
    let mut lab = Lab::new(protocol);
    if let Some(earlier) = &case.earlier {
        lab.accepts(earlier, "");
    }
    let file = |(number, table): (u32, &String)| {
        if table.contains('\n') {
            lab.file(&format!("{number}.csv"), table)
        } else {
            folder().join("workbooks").join(table)
        }
    };
    let files: Vec<_> = (1..).zip(&case.tables).map(file).collect();
    // The command line pastes each answer into the map, and the app applies it.
    let mut pasted = case.map.clone();
    let mut chosen = Import {
        files: files.clone(),
        map: Map::read(&lab.file("first.toml", &case.map)).unwrap(),
        ..Import::default()
    };
    for (question, answer) in &case.asks {
        let problems = lab.import(&files, &pasted).problems;
        let mut asked = problems
            .iter()
            .filter(|it| it.to_string().contains(question));
        let fixes = asked.next().map_or(&[][..], |problem| &problem.fixes);
        let fix = fixes.iter().find(|fix| fix.label().contains(answer));
        let fix = fix.ok_or(format!("no `{answer}` to `{question}` in {problems:?}"))?;
        pasted = format!("{fix}  # {}\n{pasted}", fix.label());
        chosen.map.apply(fix);
    }
    chosen.map.write(&lab.file("saved.toml", "")).unwrap();
    assert_eq!(
        Map::read(&lab.folder.path().join("saved.toml")).unwrap(),
        chosen.map
    );
    let in_app = chosen.preview(&lab.study(), &Progress::default());
    let preview = lab.import(&files, &pasted);
    assert_eq!(in_app.tally, preview.tally, "{}", case.what);

    let problems: Vec<_> = preview.problems.iter().map(ToString::to_string).collect();
    let is_right = match &case.refused {
        Some(cause) => problems.concat().contains(cause),
        None => problems.is_empty() && Some(people(&lab)) == case.gives,
    };
    is_right
        .then_some(())
        .ok_or(format!("{problems:?} {}", people(&lab)))
}

fn people(lab: &Lab) -> String {
    let values = lab.values();
    let mut people = Vec::new();
    for session in lab.study().sessions {
        let own = values
            .iter()
            .filter(|((code, _), _)| code == session.code.as_str());
        let mut parts = vec![session.code.to_string()];
        parts.extend(session.arm.iter().map(|arm| format!("arm={arm}")));
        parts.extend(session.language.iter().map(|tag| format!("language={tag}")));
        parts.extend(own.map(|((_, column), value)| format!("{column}={value}")));
        parts.extend((!session.counts()).then(|| "(left out)".to_owned()));
        people.push(parts.join(" "));
    }
    people.sort();
    people.join("; ")
}

#[test]
fn the_code_is_certain() {
    check_all("codes");
}

#[test]
fn no_column_is_left_behind() {
    check_all("columns");
}

#[test]
fn a_value_fits_its_question() {
    check_all("values");
}

#[test]
fn a_row_is_a_person_who_took_part() {
    check_all("rows");
}

#[test]
fn an_experiment_is_read_as_each_survey_tool_writes_it() {
    check_all("experiment/answers");
}

#[test]
fn arms_languages_and_screening_are_read() {
    check_all("experiment/people");
}

#[test]
fn ordinary_files_are_read() {
    check_all("files");
}

#[test]
fn a_code_that_is_nearly_a_withdrawn_one_is_asked_about() {
    let mut lab = super::thesis();
    lab.accepts("code,feedback\nP01,Fun\n", "");
    lab.store
        .withdraw(&crate::lab::code("P01"), &Progress::default())
        .unwrap();
    let hints = ["`P1` may be the same person as `P01`", "withdrawn"];
    lab.refuses("code,score_classical\nP1,100\n", "", &hints);
}

#[test]
fn a_withdrawal_of_format_1_is_recognised_in_any_unicode_form() {
    use sha2::{Digest, Sha256};

    // Format 1 hashed the code in lower case, and otherwise as it was typed.
    for (typed, in_file) in [("zoe\u{308}", "Zoë"), ("zoë", "Zoe\u{308}"), ("ｐ７", "P7")] {
        let mut study = super::thesis().study();
        let hash = Sha256::digest(format!("{}:{typed}", study.id));
        let hash = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        study.retired.withdrawn.insert(hash);
        assert!(study.is_withdrawn(&crate::lab::code(in_file)), "{typed}");
        assert!(!study.is_withdrawn(&crate::lab::code("Zoe")));
    }
}
